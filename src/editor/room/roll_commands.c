#include "editor/dialog.h"
#include "editor/room/roll_panels.h"
#include "editor/room/room_commands.h"
#include "session/room/roll_edits.h"
#include "session/room/slot_edits.h"

static RsRoomEditing *editing_of(gpointer widget)
{
    return g_object_get_data(widget, "room-editing");
}

/* NULL while there is no room, or a gesture is under way. */
static const RsRoom *idle_room(RsRoomEditing *editing)
{
    return rs_painter_is_pressed(editing->painter) ? NULL : rs_room_editing_room(editing);
}

/* The selected cells that are in the room; NULL, after a toast, when there are none. */
static GArray *require_cells(RsRoomEditing *editing)
{
    g_autoptr(GArray) cells = rs_roll_cells_in(
        rs_room_editing_room(editing), rs_selection_cells(editing->painter->selection), RS_OUTSIDE);
    if (cells->len)
        return g_steal_pointer(&cells);
    rs_painter_choose_tool(editing->painter, &rs_tool_select);
    rs_workspace_toast(editing->workspace, "Select some cells of the room first");
    return NULL;
}

static void on_sometimes(GSimpleAction *action, GVariant *unused, gpointer page)
{
    RsRoomEditing *editing = editing_of(page);
    gtk_widget_grab_focus(page);
    const RsRoom *room = idle_room(editing);
    if (room && editing->painter->objects->places->len) {
        rs_roll_dialog_open_objects(page, editing);
        return;
    }
    g_autoptr(GArray) cells = room ? require_cells(editing) : NULL;
    if (cells)
        rs_roll_dialog_open(page, editing, rs_roll_shared_character(room, cells));
}

static void on_edit_roll(GSimpleAction *action, GVariant *character, gpointer page)
{
    if (idle_room(editing_of(page)))
        rs_roll_dialog_open(page, editing_of(page), g_variant_get_uint32(character));
}

static void on_roll_again(GSimpleAction *action, GVariant *steps, gpointer page)
{
    RsRoomEditing *editing = editing_of(page);
    RsReview *review = editing->review;
    gboolean is_dozen = g_str_equal(editing->workspace->session->preferences->view, "rolls");
    gint64 next =
        review->rerolls + (gint64)g_variant_get_int32(steps) * (is_dozen ? RS_CANVAS_ROLLS : 1);
    rs_review_set_rerolls(review, MAX(next, 0));
}

static void on_part_named(RsDialog *dialog)
{
    RsRoomEditing *editing = editing_of(dialog);
    RsPainter *painter = editing->painter;
    RsSession *session = editing->workspace->session;
    g_autofree char *name = g_strdup(gtk_editable_get_text(rs_dialog_get(dialog, "name")));
    g_autoptr(GError) error = NULL;
    if (!*g_strstrip(name)) {
        rs_dialog_say(dialog, "Give the part a name.");
    } else if (rs_slot_make_part(painter->document, rs_session_library(session)->root,
                                 rs_selection_cells(painter->selection), name, &error)) {
        rs_session_rescan(session);
        rs_painter_choose_tool(painter, &rs_tool_part);
        rs_painter_select_slot(painter, (int)rs_room_editing_room(editing)->slots->len - 1);
        gtk_window_destroy(GTK_WINDOW(dialog));
    } else {
        rs_dialog_complain(dialog, error);
    }
}

static void on_make_part(GSimpleAction *action, GVariant *unused, gpointer page)
{
    RsRoomEditing *editing = editing_of(page);
    g_autoptr(GArray) cells = idle_room(editing) ? require_cells(editing) : NULL;
    if (!cells)
        return;
    RsDialog *dialog = rs_dialog_new(page, "Make a Part", "Make", "room_part_dialog");
    g_object_set_data(G_OBJECT(dialog), "room-editing", editing);
    g_signal_connect(dialog, "confirm", G_CALLBACK(on_part_named), NULL);
    gtk_window_present(GTK_WINDOW(dialog));
    gtk_widget_grab_focus(rs_dialog_get(dialog, "name"));
}

/* Both are about the part that shows. */
static void on_slot(GSimpleAction *action, GVariant *unused, gpointer page)
{
    RsRoomEditing *editing = editing_of(page);
    RsPainter *painter = editing->painter;
    const RsRoom *room = idle_room(editing);
    if (!room || !rs_painter_slot(painter))
        return;
    guint32 seed = rs_viewport_shown(rs_canvas_viewport(g_object_get_data(page, "canvas")))->seed;
    const RsPart *part = rs_slot_part(room, painter->slot, seed, &(RsTurn){0});
    g_autofree char *path = part ? g_strdup(part->room->path) : NULL;
    if (!part)
        rs_workspace_toast(editing->workspace, "No part fits this slot: see Problems");
    else if (g_str_equal(g_action_get_name(G_ACTION(action)), "detach-part"))
        rs_slot_detach(painter->document, painter->slot, seed);
    else if (rs_workspace_open_room(editing->workspace, path, NULL))
        rs_painter_choose_tool(painter, &rs_tool_brush);
}

static void on_open(GSimpleAction *action, GVariant *path, gpointer page)
{
    rs_workspace_open_room(editing_of(page)->workspace, g_variant_get_bytestring(path), NULL);
}

void rs_roll_commands_install(GtkWidget *page, RsRoomEditing *editing, RsCanvas *canvas)
{
    static const GActionEntry entries[] = {
        {"sometimes", on_sometimes},
        {"edit-roll", on_edit_roll, "u"},
        {"roll-again", on_roll_again, "i"},
        {"make-part", on_make_part},
        {"edit-part", on_slot},
        {"detach-part", on_slot},
        {"open", on_open, "ay"},
    };
    g_object_set_data(G_OBJECT(page), "room-editing", editing);
    g_object_set_data(G_OBJECT(page), "canvas", canvas);
    rs_room_commands_add(page, entries, G_N_ELEMENTS(entries));
}
