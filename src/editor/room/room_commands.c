#include "editor/room/room_commands.h"

#include "base/error.h"
#include "editor/chooser.h"
#include "editor/widget.h"
#include "session/room/clip.h"

typedef struct {
    GSimpleActionGroup *group;
    RsRoomEditing *editing;
    RsPainter *painter;
    RsCanvas *canvas;
} Commands;

static Commands *commands_of(gpointer page)
{
    return g_object_get_data(page, "room-commands");
}

static gboolean is(GSimpleAction *action, const char *name)
{
    return g_str_equal(g_action_get_name(G_ACTION(action)), name);
}

static void on_option(GSimpleAction *action, GVariant *state, gpointer page)
{
    RsPainter *painter = commands_of(page)->painter;
    RsPainterOptions options = painter->options;
    if (is(action, "tool"))
        options.tool = rs_tool_find(g_variant_get_string(state, NULL));
    else if (is(action, "filled"))
        options.filled = g_variant_get_boolean(state);
    else if (is(action, "mirror-x"))
        options.mirror_x = g_variant_get_boolean(state);
    else if (is(action, "mirror-y"))
        options.mirror_y = g_variant_get_boolean(state);
    else
        options.size += g_variant_get_int32(state);
    rs_painter_set_options(painter, options);
}

static void on_marker(GSimpleAction *action, GVariant *marker, gpointer page)
{
    rs_painter_choose_marker(commands_of(page)->painter, g_variant_get_int32(marker));
}

static void on_roll(GSimpleAction *action, GVariant *character, gpointer page)
{
    rs_painter_choose_roll(commands_of(page)->painter, g_variant_get_uint32(character));
}

static void on_kind(GSimpleAction *action, GVariant *kind, gpointer page)
{
    const char *name = g_variant_get_string(kind, NULL);
    gtk_widget_grab_focus(page);
    rs_painter_choose_kind(commands_of(page)->painter, *name ? name : NULL);
}

/* A field that is being typed in hands over its text when it loses the focus. */
static RsRoomDocument *settled_document(gpointer page)
{
    gtk_widget_grab_focus(page);
    return commands_of(page)->painter->document;
}

static void on_save(GSimpleAction *action, GVariant *parameter, gpointer page)
{
    rs_workspace_save(commands_of(page)->editing->workspace, settled_document(page));
}

static void on_save_path(const char *const *paths, gpointer page)
{
    RsWorkspace *workspace = commands_of(page)->editing->workspace;
    RsRoomDocument *document = workspace->session->document;
    g_autofree char *path = rs_room_file_name(paths[0]);
    g_autoptr(GError) error = NULL;
    if (!g_str_equal(path, paths[0]) && g_file_test(path, G_FILE_TEST_EXISTS))
        rs_error_file(&error, path, "save the room", "a room of that name is there already");
    else if (document && rs_document_save_as(document, path, &error))
        rs_session_rescan(workspace->session);
    if (error)
        rs_workspace_report(workspace, "Could Not Save", error);
}

static void on_save_as(GSimpleAction *action, GVariant *parameter, gpointer page)
{
    const char *path = rs_room_document_room(settled_document(page))->path;
    g_autofree char *folder = g_path_get_dirname(path);
    g_autofree char *name = g_filename_display_basename(path);
    rs_chooser_ask(page,
                   &(RsChooser){RS_CHOOSE_SAVE, "Save Room As", folder, name, "Rooms", "room"},
                   on_save_path, page);
}

static void on_history(GSimpleAction *action, GVariant *parameter, gpointer page)
{
    rs_document_step(settled_document(page), is(action, "undo") ? -1 : 1);
}

static void on_turn(GSimpleAction *action, GVariant *parameter, gpointer page)
{
    RsTurn turn = is(action, "flip-x") ? RS_TURN_FLIP_X : RS_TURN_FLIP_Y;
    if (is(action, "rotate-right") || is(action, "rotate-left"))
        turn = is(action, "rotate-right") ? RS_TURN_90 : RS_TURN_270;
    rs_painter_turn(commands_of(page)->painter, turn);
}

static void on_escape(GSimpleAction *action, GVariant *parameter, gpointer page)
{
    commands_of(page)->editing->has_mark = FALSE;
    gtk_widget_grab_focus(page);
    rs_painter_escape(commands_of(page)->painter);
}

static RsSelection *take_select_tool(Commands *commands)
{
    rs_painter_choose_tool(commands->painter, &rs_tool_select);
    return commands->painter->selection;
}

static void on_select_all(GSimpleAction *action, GVariant *parameter, gpointer page)
{
    Commands *commands = commands_of(page);
    RsRect all = rs_room_bounds(rs_room_editing_room(commands->editing));
    if (commands->painter->options.tool == &rs_tool_object)
        rs_object_selection_add_in(commands->painter->objects, all);
    else
        rs_selection_set(take_select_tool(commands), all);
}

static void on_duplicate(GSimpleAction *action, GVariant *parameter, gpointer page)
{
    settled_document(page);
    rs_object_selection_duplicate(commands_of(page)->painter->objects);
}

/* With nothing selected, Copy takes the whole room. */
static void on_copy(GSimpleAction *action, GVariant *parameter, gpointer page)
{
    Commands *commands = commands_of(page);
    const RsRoom *room = rs_room_document_room(settled_document(page));
    g_autoptr(RsRoom) clip = rs_selection_copy(commands->painter->selection);
    if (!clip)
        clip = rs_object_selection_copy(commands->painter->objects);
    if (!clip && is(action, "copy"))
        clip = rs_clip_take(room, rs_room_bounds(room));
    if (clip && !is(action, "delete")) {
        g_autofree char *text = rs_clip_print(clip);
        gdk_clipboard_set_text(gtk_widget_get_clipboard(page), text);
    }
    if (!is(action, "copy"))
        rs_painter_erase(commands->painter, is(action, "cut") ? "Cut" : "Delete");
    rs_canvas_redraw(commands->canvas);
}

static void paste(Commands *commands, const char *text)
{
    RsRect selected = rs_selection_cells(commands->painter->selection);
    RsPoint at = {selected.x, selected.y};
    g_autoptr(GError) error = NULL;
    rs_painter_pointer(commands->painter, &at);
    g_autoptr(RsRoom) clip = rs_room_parse(text, strlen(text), NULL,
                                           rs_room_editing_room(commands->editing)->markers, NULL);
    if (clip && clip->objects->len && rs_rect_is_empty(rs_clip_content(clip))) {
        rs_painter_choose_kind(commands->painter, NULL);
        rs_object_selection_paste(commands->painter->objects, clip, at);
    } else if (!rs_selection_paste(take_select_tool(commands), text, at, &error)) {
        rs_workspace_toast(commands->editing->workspace, "%s", error->message);
    }
    rs_canvas_redraw(commands->canvas);
}

static void on_clipboard_read(GObject *clipboard, GAsyncResult *result, gpointer data)
{
    g_autoptr(GtkWidget) page = data;
    g_autofree char *text = gdk_clipboard_read_text_finish(GDK_CLIPBOARD(clipboard), result, NULL);
    Commands *commands = commands_of(page);
    if (!gtk_widget_get_root(page) || !rs_room_editing_room(commands->editing))
        return;
    if (text)
        paste(commands, text);
    else
        rs_workspace_toast(commands->editing->workspace, "The clipboard holds no text");
}

static void on_paste(GSimpleAction *action, GVariant *parameter, gpointer page)
{
    gdk_clipboard_read_text_async(gtk_widget_get_clipboard(page), NULL, on_clipboard_read,
                                  g_object_ref(page));
}

static void on_zoom(GSimpleAction *action, GVariant *steps, gpointer page)
{
    RsViewport *view = rs_canvas_viewport(commands_of(page)->canvas);
    if (steps)
        rs_viewport_zoom_by(view, g_variant_get_int32(steps));
    else
        rs_viewport_fit(view);
}

static void on_step(GSimpleAction *action, GVariant *step, gpointer page)
{
    RsWorkspace *workspace = commands_of(page)->editing->workspace;
    const RsLibrary *library = rs_session_library(workspace->session);
    int count = (int)library->entries->len, now = 0;
    while (now < count && !g_str_equal(rs_library_entry(library, now)->path,
                                       rs_session_room(workspace->session)->path))
        now++;
    if (count > 0)
        rs_workspace_open_room(
            workspace,
            rs_library_entry(library, (now + count + g_variant_get_int32(step)) % count)->path,
            NULL);
}

static const GActionEntry room_entries[] = {
    {"tool", NULL, "s", "'brush'", on_option},
    {"filled", NULL, NULL, "true", on_option},
    {"mirror-x", NULL, NULL, "false", on_option},
    {"mirror-y", NULL, NULL, "false", on_option},
    {"resize-brush", on_option, "i"},
    {"marker", NULL, "i", "1", on_marker},
    {"roll", NULL, "u", "uint32 0", on_roll},
    {"kind", NULL, "s", "''", on_kind},
    {"duplicate", on_duplicate},
    {"save", on_save},
    {"save-as", on_save_as},
    {"undo", on_history},
    {"redo", on_history},
    {"flip-x", on_turn},
    {"flip-y", on_turn},
    {"rotate-right", on_turn},
    {"rotate-left", on_turn},
    {"escape", on_escape},
    {"select-all", on_select_all},
    {"cut", on_copy},
    {"copy", on_copy},
    {"delete", on_copy},
    {"paste", on_paste},
    {"zoom", on_zoom, "i"},
    {"fit", on_zoom},
    {"step", on_step, "i"},
};

static GSimpleAction *action_called(Commands *commands, const char *name)
{
    return G_SIMPLE_ACTION(g_action_map_lookup_action(G_ACTION_MAP(commands->group), name));
}

static void update_options(gpointer page)
{
    Commands *commands = commands_of(page);
    RsPainterOptions options = commands->painter->options;
    gboolean paints_marker =
        options.tool->flags & RS_TOOL_USES_MARKER && !rs_painter_stamp(commands->painter);
    const struct {
        const char *name;
        GVariant *state;
    } states[] = {
        {"tool", g_variant_new_string(options.tool->name)},
        {"marker",
         g_variant_new_int32(paints_marker && !options.roll ? options.marker : RS_OUTSIDE)},
        {"roll", g_variant_new_uint32(paints_marker ? options.roll : 0)},
        {"kind", g_variant_new_string(commands->painter->kind ? commands->painter->kind : "")},
        {"filled", g_variant_new_boolean(options.filled)},
        {"mirror-x", g_variant_new_boolean(options.mirror_x)},
        {"mirror-y", g_variant_new_boolean(options.mirror_y)},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(states); i++)
        g_simple_action_set_state(action_called(commands, states[i].name), states[i].state);
}

static void update_enabled(gpointer page)
{
    Commands *commands = commands_of(page);
    RsRoomDocument *document = commands->editing->workspace->session->document;
    for (gsize i = 0; i < G_N_ELEMENTS(room_entries); i++) {
        GSimpleAction *action = action_called(commands, room_entries[i].name);
        gboolean enabled = document != NULL;
        if (enabled && (is(action, "undo") || is(action, "redo")))
            enabled = rs_document_step_label(document, is(action, "undo") ? -1 : 1) != NULL;
        g_simple_action_set_enabled(action, enabled);
    }
}

static void commands_free(gpointer commands)
{
    g_object_unref(((Commands *)commands)->group);
    g_free(commands);
}

void rs_room_commands_add(GtkWidget *page, const GActionEntry *entries, int count)
{
    g_action_map_add_action_entries(G_ACTION_MAP(commands_of(page)->group), entries, count, page);
}

void rs_room_commands_install(GtkWidget *page, RsRoomEditing *editing, RsCanvas *canvas)
{
    Commands *commands = g_new(Commands, 1);
    *commands = (Commands){g_simple_action_group_new(), editing, editing->painter, canvas};
    g_object_set_data_full(G_OBJECT(page), "room-commands", commands, commands_free);
    rs_room_commands_add(page, room_entries, G_N_ELEMENTS(room_entries));
    gtk_widget_insert_action_group(page, "room", G_ACTION_GROUP(commands->group));
    rs_follow(page, editing->painter, "options-changed", update_options);
    rs_follow(page, editing->workspace->session, "current-room-changed", update_enabled);
    rs_follow(page, editing->workspace->session, "room-changed", update_enabled);
    update_enabled(page);
}
