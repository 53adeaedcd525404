/* Starting a game, leaving it for the room page, and taking it up again after edits. */
#include "base/error.h"
#include "editor/display.h"
#include "editor/play/page_parts.h"
#include "editor/viewport.h"
#include "editor/widget.h"
#include "io/file.h"

#include <adwaita.h>

#define CHOICE_KEY "play-dungeon"

/* What rs_play_choose_dungeon() was told. */
typedef struct {
    char *path, *text;
    guint32 seed;
    gboolean fresh; /* not played yet */
} Chosen;

typedef struct {
    RsCourse *course;
    RsTheme *theme; /* NULL when none loads, which a recipe can do without */
    RsGameOptions options;
    gboolean resumes;
} Job;

static void set_order(RsPlayPage *self, const char *path, const char *text, gboolean is_recipe,
                      const RsPoint *start)
{
    RsPlayOrder order = {g_strdup(path), g_strdup(text), is_recipe, start != NULL,
                         start ? *start : (RsPoint){0, 0}};
    g_free(self->order.path);
    g_free(self->order.text);
    self->order = order;
}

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

static void ask_for_start(RsPlayPage *self, RsRoom *room)
{
    self->startless = room;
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

static void job_free(gpointer pointer)
{
    Job *job = pointer;
    rs_course_unref(job->course);
    g_clear_pointer(&job->theme, rs_theme_unref);
    g_free(job);
}

static void build(GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
    const Job *job = data;
    GError *error = NULL;
    RsPlaytest *playtest =
        rs_playtest_new(job->course, job->theme, job->options, cancellable, &error);
    if (playtest)
        g_task_return_pointer(task, playtest, (GDestroyNotify)rs_playtest_free);
    else
        g_task_return_error(task, error);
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
    const Job *job = g_task_get_task_data(G_TASK(result));
    if (job->resumes && self->stage.playtest)
        rs_playtest_go_on_from(playtest, self->stage.playtest);
    self->stale = FALSE;
    rs_play_page_take(self, playtest);
}

static const RsRoom *unsaved_room(const char *path, gpointer data)
{
    RsWorkspace *workspace = data;
    g_autofree char *plain = g_canonicalize_filename(path, NULL);
    return rs_session_unsaved_room(workspace->session, plain);
}

static RsCourse *open_recipe(RsPlayPage *self, GError **error)
{
    const RsPlayOrder *order = &self->order;
    gsize size = order->text ? strlen(order->text) : 0;
    g_autofree char *saved = order->text ? NULL : rs_file_read(order->path, &size, error);
    if (!order->text && !saved)
        return NULL;
    g_autoptr(RsRecipe) recipe = rs_recipe_parse(saved ? saved : order->text, size, order->path,
                                                 unsaved_room, self->workspace, error);
    return recipe ? rs_course_new_for_recipe(recipe, error) : NULL;
}

/* With no error either, it has asked for a start. */
static RsCourse *open_room(RsPlayPage *self, GError **error)
{
    RsPlayOrder *order = &self->order;
    const RsRoom *current = rs_session_room(self->workspace->session);
    g_autoptr(RsRoom) room =
        order->path ? rs_session_copy_room(self->workspace->session, order->path, error)
        : current   ? rs_room_copy(current)
                    : NULL;
    const GError *no_theme =
        rs_session_theme(self->workspace->session)
            ? NULL
            : rs_open_library_theme_error(self->workspace->session->open_library);
    if (!room && !order->path)
        rs_error_at(error, NULL, 0, 0, "no room is open; choose one in the library");
    else if (room && no_theme)
        g_propagate_error(error, g_error_copy(no_theme));
    if (!room || no_theme)
        return NULL;
    RsPoint start = {order->start.x + room->origin.x, order->start.y + room->origin.y};
    if (!(order->has_start &&
          rs_markers_walkable(room->markers, rs_room_get(room, start.x, start.y))) &&
        !rs_room_find_start(room, &start)) {
        ask_for_start(self, g_steal_pointer(&room));
        return NULL;
    }
    g_autofree char *folder = room->path
                                  ? g_path_get_dirname(room->path)
                                  : g_strdup(rs_session_library(self->workspace->session)->folder);
    return rs_course_new_for_room(room, folder, &start, error);
}

static void launch(RsPlayPage *self, gboolean resumes)
{
    stop_loading(self);
    self->stale = TRUE;
    g_autofree char *name = self->order.path ? g_filename_display_basename(self->order.path) : NULL;
    rs_display_text(self->title, "%s", name ? name : "");
    g_autoptr(GError) error = NULL;
    RsCourse *course = self->order.is_recipe ? open_recipe(self, &error) : open_room(self, &error);
    if (error)
        show_problem(self, "Could Not Play", error->message);
    if (!resumes && (!course || self->order.is_recipe))
        rs_play_page_take(self, NULL);
    if (!course)
        return;
    const RsTheme *theme = rs_session_theme(self->workspace->session);
    Job *job = g_new(Job, 1);
    *job = (Job){course, theme ? rs_theme_ref(theme) : NULL, rs_controls_options(self), resumes};
    self->loading = g_cancellable_new();
    g_autoptr(GTask) task = g_task_new(self, self->loading, built, NULL);
    g_task_set_task_data(task, job, job_free);
    if (self->order.is_recipe) {
        show_notice(self, "loading");
        g_task_run_in_thread(task, build);
    } else {
        build(task, self, job, self->loading);
    }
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
    RsPoint start = {0, 0};
    if (cell)
        start = (RsPoint){cell->x - room->origin.x, cell->y - room->origin.y};
    set_order(self, room ? room->path : NULL, NULL, FALSE, cell ? &start : NULL);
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
    set_order(self, NULL, NULL, FALSE, NULL);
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

/* The default recipe in `folder`, or else the first by name; or NULL. */
static char *find_recipe(const char *folder)
{
    g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
    g_autofree char *best = NULL;
    for (const char *name; listing && (name = g_dir_read_name(listing));) {
        if (!g_str_has_suffix(name, RS_RECIPE_SUFFIX) || g_strcmp0(best, RS_DEFAULT_RECIPE) == 0)
            continue;
        if (!best || g_str_equal(name, RS_DEFAULT_RECIPE) || strcmp(name, best) < 0) {
            g_free(best);
            best = g_strdup(name);
        }
    }
    return best ? g_build_filename(folder, best, NULL) : NULL;
}

static void play_dungeon(GSimpleAction *action, GVariant *parameter, gpointer data)
{
    RsWorkspace *workspace = data;
    const RsLibrary *library = rs_session_library(workspace->session);
    g_autofree char *found = find_recipe(library->folder);
    if (!found)
        found = find_recipe(library->root);
    /* With no recipe at hand, the dungeon page finds or drafts one, and chooses it. */
    if (!found && !g_object_get_data(data, CHOICE_KEY))
        rs_workspace_show_page(workspace, "dungeon");
    Chosen *chosen = g_object_get_data(data, CHOICE_KEY);
    const char *path = chosen && chosen->path ? chosen->path : found;
    if (!path)
        return;
    gboolean left_off = FALSE;
    RsPlayPage *self = show_page(workspace, &left_off);
    if (left_off && self->order.is_recipe && !(chosen && chosen->fresh))
        return;
    if (chosen) {
        chosen->fresh = FALSE;
        rs_controls_set_seed(self, chosen->seed);
    }
    set_order(self, path, chosen ? chosen->text : NULL, TRUE, NULL);
    rs_launch_restart(self);
}

static void chosen_free(gpointer pointer)
{
    Chosen *chosen = pointer;
    g_free(chosen->path);
    g_free(chosen->text);
    g_free(chosen);
}

void rs_play_choose_dungeon(RsWorkspace *workspace, const char *path, const char *text,
                            guint32 seed)
{
    const Chosen *old = g_object_get_data(G_OBJECT(workspace), CHOICE_KEY);
    if (old && old->seed == seed && !g_strcmp0(old->path, path) && !g_strcmp0(old->text, text))
        return;
    Chosen chosen = {g_strdup(path), g_strdup(text), seed, TRUE};
    g_object_set_data_full(G_OBJECT(workspace), CHOICE_KEY, g_memdup2(&chosen, sizeof chosen),
                           chosen_free);
}

void rs_play_actions_install(GtkApplicationWindow *window, RsWorkspace *workspace)
{
    static const GActionEntry actions[] = {
        {"play-room", play_room},
        {"play-here", play_here},
        {"play-dungeon", play_dungeon},
    };
    g_action_map_add_action_entries(G_ACTION_MAP(window), actions, G_N_ELEMENTS(actions),
                                    workspace);
}
