/* Starting a game, leaving it for the room page, and taking it up again after edits. */
#include "editor/display.h"
#include "editor/play/page_parts.h"
#include "editor/viewport.h"
#include "editor/widget.h"
#include "session/play/replay.h"

#include <adwaita.h>

static void stop_loading(RsPlayPage *self)
{
    g_cancellable_cancel(self->loading);
    g_clear_object(&self->loading);
    g_clear_handle_id(&self->resume_source, g_source_remove);
    rs_viewport_set_room(RS_VIEWPORT(self->picker), NULL);
    g_clear_pointer(&self->startless, rs_room_free);
}

/* The game, if there is one, is kept: it can go on once the fault is mended. */
static void show_notice(RsPlayPage *self, const char *child)
{
    gtk_widget_set_sensitive(self->game_tools, FALSE);
    gtk_stack_set_visible_child_name(GTK_STACK(self->stack), child);
}

static void show_problem(RsPlayPage *self, const char *title, const char *text)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    g_autofree char *markup = g_markup_escape_text(valid, -1);
    g_object_set(self->notice, "title", title, "description", markup, "icon-name",
                 "dialog-warning-symbolic", NULL);
    show_notice(self, "notice");
}

static void ask_for_start(RsPlayPage *self, const RsRoom *room)
{
    RsViewport *picker = RS_VIEWPORT(self->picker);
    rs_viewport_set_theme(picker, rs_session_theme(self->workspace->session));
    rs_viewport_set_room(picker, room);
    rs_viewport_fit(picker);
    g_autofree char *label =
        g_strdup_printf("Play from the Pointer (%d,%d)", self->pointer.x, self->pointer.y);
    gtk_button_set_label(GTK_BUTTON(self->from_pointer), label);
    gtk_widget_set_visible(
        self->from_pointer,
        rs_markers_walkable(room->markers, rs_room_get(room, self->pointer.x, self->pointer.y)));
    show_notice(self, "picker");
}

static void built(GObject *source, GAsyncResult *result, gpointer data)
{
    RsPlayPage *self = RS_PLAY_PAGE(source);
    g_autoptr(GError) error = NULL;
    RsPlaytest *playtest = g_task_propagate_pointer(G_TASK(result), &error);
    if (g_error_matches(error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
        return;
    g_clear_object(&self->loading);
    if (!playtest) {
        show_problem(self, "Could Not Build the Dungeon", error->message);
        return;
    }
    if (self->resumes && self->stage.playtest)
        rs_playtest_go_on_from(playtest, self->stage.playtest);
    self->stale = FALSE;
    if (self->replayed && !rs_playtest_replay_soft_lock(playtest, self->replayed - 1, &error))
        rs_workspace_report(self->workspace, "Could Not Replay the Soft-Lock", error);
    rs_play_page_take(self, playtest);
}

static void launch(RsPlayPage *self, gboolean resumes)
{
    stop_loading(self);
    self->stale = TRUE;
    self->replayed = 0;
    g_autofree char *name = self->order.path ? g_filename_display_basename(self->order.path) : NULL;
    rs_display_text(self->title, "%s", name ? name : "");
    g_autoptr(GError) error = NULL;
    g_autoptr(RsCourse) course =
        rs_play_order_open(&self->order, self->workspace->session, &self->startless, &error);
    if (self->startless)
        ask_for_start(self, self->startless);
    if (error)
        show_problem(self, "Could Not Play", error->message);
    if (!resumes && (!course || self->order.is_recipe))
        rs_play_page_take(self, NULL);
    if (!course)
        return;
    if (self->order.is_recipe)
        show_notice(self, "loading");
    self->resumes = resumes;
    self->loading = g_cancellable_new();
    g_autoptr(GTask) task = g_task_new(self, self->loading, built, NULL);
    rs_playtest_build(task, course, rs_session_theme(self->workspace->session),
                      rs_controls_options(self));
}

void rs_launch_restart(RsPlayPage *self)
{
    launch(self, FALSE);
}

static gboolean can_resume(RsPlayPage *self)
{
    return self->stage.playtest && !rs_game_is_over(self->stage.playtest->game);
}

static gboolean resume(gpointer data)
{
    RsPlayPage *self = data;
    self->resume_source = 0;
    if (self->stale && (self->stage.playtest || self->order.path))
        launch(self, can_resume(self));
    return G_SOURCE_REMOVE;
}

/* Not at once: an action that shows the page may go on to start another game. */
static void resume_soon(RsPlayPage *self)
{
    if (gtk_widget_get_mapped(GTK_WIDGET(self)) && !self->resume_source && !self->loading)
        self->resume_source = g_idle_add_full(G_PRIORITY_HIGH, resume, self, NULL);
}

static void go_stale(RsPlayPage *self)
{
    self->stale = TRUE;
    resume_soon(self);
}

static void theme_changed(RsPlayPage *self)
{
    const RsTheme *theme = rs_session_theme(self->workspace->session);
    if (!self->stage.playtest || self->order.is_recipe || !theme)
        return;
    g_ptr_array_set_size(self->stage.playtest->themes, 0);
    g_ptr_array_add(self->stage.playtest->themes, rs_theme_ref(theme));
    rs_play_page_refresh(self);
}

void rs_launch_leave(RsPlayPage *self)
{
    RsPoint cell;
    g_autofree char *path =
        self->stage.playtest ? rs_playtest_locate(self->stage.playtest, &cell) : NULL;
    stop_loading(self);
    if (!path || !rs_workspace_open_room(self->workspace, path, &cell))
        rs_workspace_show_page(self->workspace, self->order.is_recipe ? "dungeon" : "room");
}

static void play_room_from(RsPlayPage *self, const RsRoom *room, const RsPoint *cell)
{
    rs_play_order_set_room(&self->order, room, cell);
    rs_launch_restart(self);
}

static void play_from_pointer(RsPlayPage *self)
{
    play_room_from(self, self->startless, &self->pointer);
}

static void picked(RsViewport *picker, const RsPointerEvent *event, RsPlayPage *self)
{
    const RsRoom *room = self->startless;
    if (room && event->phase == RS_POINTER_RELEASE &&
        rs_markers_walkable(room->markers, rs_room_get(room, event->cell.x, event->cell.y)))
        play_room_from(self, room, &event->cell);
}

void rs_launch_connect(RsPlayPage *self)
{
    rs_follow(self, self->workspace->session, "room-changed", go_stale);
    rs_follow(self, self->workspace->session->open_library, "theme-changed", theme_changed);
    g_signal_connect_after(self, "map", G_CALLBACK(resume_soon), NULL);
    g_signal_connect(self->picker, "pointer", G_CALLBACK(picked), self);
    g_signal_connect_swapped(self->from_pointer, "clicked", G_CALLBACK(play_from_pointer), self);
}

void rs_launch_clear(RsPlayPage *self)
{
    g_signal_handlers_disconnect_by_data(self->workspace->session, self);
    g_signal_handlers_disconnect_by_data(self->workspace->session->open_library, self);
    stop_loading(self);
    rs_play_order_clear(&self->order);
}

/* Shows the page, noting where the pointer was, and says whether a game was left there. */
static RsPlayPage *show_page(RsWorkspace *workspace, gboolean *left_off)
{
    RsPoint pointer =
        workspace->session->has_pointer ? workspace->session->pointer : (RsPoint){-1, -1};
    RsPlayPage *self = RS_PLAY_PAGE(rs_workspace_show_page(workspace, "play"));
    self->pointer = pointer;
    gtk_toggle_button_set_active(GTK_TOGGLE_BUTTON(self->heat), FALSE);
    *left_off = self->resume_source && can_resume(self);
    return self;
}

static void play_room(GSimpleAction *action, GVariant *parameter, gpointer data)
{
    RsWorkspace *workspace = data;
    gboolean left_off = FALSE;
    RsPlayPage *self = show_page(workspace, &left_off);
    const RsRoom *room = rs_session_room(workspace->session);
    RsPoint cell;
    g_autofree char *stood_in = left_off ? rs_playtest_locate(self->stage.playtest, &cell) : NULL;
    if (!stood_in || !room || g_strcmp0(stood_in, room->path) != 0)
        play_room_from(self, room, NULL);
}

static void play_here(GSimpleAction *action, GVariant *parameter, gpointer data)
{
    RsWorkspace *workspace = data;
    const RsRoom *room = rs_session_room(workspace->session);
    RsPoint cell = workspace->session->pointer;
    gboolean left_off = FALSE;
    if (room && workspace->session->has_pointer &&
        rs_markers_walkable(room->markers, rs_room_get(room, cell.x, cell.y)))
        play_room_from(show_page(workspace, &left_off), room, &cell);
    else
        rs_workspace_toast(workspace, "Point at a floor cell of a room to play from there");
}

static void play_dungeon(GSimpleAction *action, GVariant *parameter, gpointer data)
{
    RsWorkspace *workspace = data;
    RsDungeonChoice *chosen = &workspace->session->dungeon_choice;
    g_autofree char *found = rs_play_order_find_recipe(rs_session_library(workspace->session));
    /* With no recipe at hand, the dungeon page finds or makes one, and chooses it. */
    if (!found && !chosen->order.is_recipe)
        rs_workspace_show_page(workspace, "dungeon");
    if (!found && !chosen->order.path)
        return;
    gboolean left_off = FALSE;
    RsPlayPage *self = show_page(workspace, &left_off);
    if (left_off && self->order.is_recipe && !chosen->is_fresh)
        return;
    chosen->is_fresh = FALSE;
    if (chosen->order.is_recipe)
        rs_controls_set_seed(self, chosen->seed);
    rs_play_order_set_recipe(&self->order, chosen->order.path ? chosen->order.path : found,
                             chosen->order.text);
    rs_launch_restart(self);
}

static void replay_soft_lock(GSimpleAction *action, GVariant *depth, gpointer data)
{
    RsWorkspace *workspace = data;
    RsDungeonChoice *chosen = &workspace->session->dungeon_choice;
    if (!chosen->order.path)
        return;
    gboolean left_off = FALSE;
    RsPlayPage *self = show_page(workspace, &left_off);
    rs_controls_set_seed(self, chosen->seed);
    rs_play_order_set_recipe(&self->order, chosen->order.path, chosen->order.text);
    self->order.is_draft = chosen->is_fresh = TRUE;
    rs_launch_restart(self);
    self->replayed = g_variant_get_int32(depth) + 1;
}

void rs_play_actions_install(GtkApplicationWindow *window, RsWorkspace *workspace)
{
    static const GActionEntry actions[] = {
        {"play-room", play_room},
        {"play-here", play_here},
        {"play-dungeon", play_dungeon},
        {"replay-soft-lock", replay_soft_lock, "i"},
    };
    g_action_map_add_action_entries(G_ACTION_MAP(window), actions, G_N_ELEMENTS(actions),
                                    workspace);
}
