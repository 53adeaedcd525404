#include "editor/library/dialogs.h"

#include "batch/contents.h"
#include "editor/dialog.h"
#include "editor/library/bulk_objects.h"
#include "editor/library/changes.h"
#include "editor/library/marker_choice.h"
#include "editor/text_list.h"
#include "editor/viewport.h"
#include "session/library/library_plan.h"

/* The changed cells of a larger room are not marked. */
#define MOST_MARKED_CELLS (128 * 128)

enum {
    BEFORE,
    AFTER,
};
static const char *const view_ids[] = {"before", "after"};

typedef struct {
    RsDialog *dialog;
    RsWorkspace *workspace;
    GtkStringList *list, *notes;
    RsBulkObjects *objects;
    RsBulk *bulk;     /* what the list shows, or NULL */
    RsRoom *sides[2]; /* of the room in the preview */

    /* The worker's, while there is one. */
    char *root;
    GPtrArray *rooms; /* RsLibraryEntry */
    GArray *edits;    /* RsRoomEdit */
    GStringChunk *words;
    GArray *where;
    RsBulk *planned;
    GError *error;
} Editing;

static void editing_free(gpointer data)
{
    Editing *editing = data;
    g_clear_pointer(&editing->bulk, rs_bulk_free);
    g_clear_pointer(&editing->planned, rs_bulk_free);
    g_clear_pointer(&editing->sides[BEFORE], rs_room_free);
    g_clear_pointer(&editing->sides[AFTER], rs_room_free);
    g_clear_error(&editing->error);
    g_free(editing->root);
    g_ptr_array_unref(editing->rooms);
    g_array_unref(editing->edits);
    g_string_chunk_free(editing->words);
    g_array_unref(editing->where);
    rs_bulk_objects_free(editing->objects);
    g_free(editing);
}

static void mark_changes(RsViewport *view, GtkSnapshot *snapshot, Editing *editing)
{
    const RsRoom *before = editing->sides[BEFORE], *after = editing->sides[AFTER];
    if (!before || !after || after->width * after->height > MOST_MARKED_CELLS ||
        !gtk_check_button_get_active(rs_dialog_get(editing->dialog, "mark")))
        return;
    RsPoint shift = {before->origin.x - after->origin.x, before->origin.y - after->origin.y};
    for (int y = 0; y < after->height; y++) {
        for (int x = 0; x < after->width; x++) {
            if (rs_room_get(after, x, y) != rs_room_get(before, x + shift.x, y + shift.y))
                rs_viewport_draw_box(view, snapshot, (RsRect){x, y, 1, 1}, NULL,
                                     &(GdkRGBA){0.35F, 0.75F, 1, 1});
        }
    }
}

static RsRoom *read_side(Editing *editing, int side)
{
    if (!editing->bulk || editing->bulk->changes->len == 0)
        return rs_library_load_room(editing->rooms->pdata[0], NULL);
    guint place = gtk_single_selection_get_selected(
        GTK_SINGLE_SELECTION(gtk_list_view_get_model(rs_dialog_get(editing->dialog, "rooms"))));
    const RsBulkChange *change = &g_array_index(editing->bulk->changes, RsBulkChange,
                                                place < editing->bulk->changes->len ? place : 0);
    gsize size;
    const void *bytes =
        g_bytes_get_data(side == BEFORE ? change->rewrite.before : change->rewrite.after, &size);
    return rs_room_parse(bytes, size, NULL, change->markers, NULL);
}

static void show_preview(Editing *editing)
{
    for (int side = BEFORE; side <= AFTER; side++) {
        RsViewport *view = rs_dialog_get(editing->dialog, view_ids[side]);
        RsRoom *old = editing->sides[side];
        editing->sides[side] = read_side(editing, side);
        rs_viewport_set_room(view, editing->sides[side]);
        g_clear_pointer(&old, rs_room_free);
        rs_viewport_set_show_markers(
            view, gtk_check_button_get_active(rs_dialog_get(editing->dialog, "markers")));
        rs_viewport_fit(view);
    }
}

/* A row for each note: its room, over what follows the note's place. */
static void show_notes(Editing *editing)
{
    const RsBulk *bulk = editing->bulk;
    g_autoptr(GPtrArray) rows = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; bulk && i < bulk->shortfalls->len; i++) {
        const RsBulkShortfall *room = &g_array_index(bulk->shortfalls, RsBulkShortfall, i);
        for (guint n = 0; n < room->note_count; n++) {
            const char *note = bulk->notes->pdata[room->first_note + n];
            const char *text = strstr(note + strlen(room->path), "warning: ");
            g_ptr_array_add(rows,
                            g_strdup_printf("%s\n%s", room->file, text + strlen("warning: ")));
        }
    }
    rs_text_list_set(editing->notes, rows);
    guint rooms = bulk ? bulk->shortfalls->len : 0;
    g_autofree char *heading =
        g_strdup_printf("%u warning%s in %u room%s, which will be selected afterwards", rows->len,
                        rs_text_plural(rows->len), rooms, rs_text_plural(rooms));
    gtk_label_set_text(rs_dialog_get(editing->dialog, "note_count"), heading);
    gtk_widget_set_visible(rs_dialog_get(editing->dialog, "note_box"), rows->len > 0);
}

static void show_plan(Editing *editing, RsBulk *bulk)
{
    g_clear_pointer(&editing->bulk, rs_bulk_free);
    editing->bulk = bulk;
    g_autoptr(GPtrArray) rows = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; bulk && i < bulk->changes->len; i++) {
        const RsBulkChange *change = &g_array_index(bulk->changes, RsBulkChange, i);
        g_ptr_array_add(rows, g_strdup_printf("%s\n%s", change->file, change->description));
    }
    rs_text_list_set(editing->list, rows);
    g_autofree char *count =
        rows->len ? g_strdup_printf("%u of %u will change", rows->len, editing->rooms->len)
                  : g_strdup(bulk ? "No room would change" : "Choose an edit to preview it");
    gtk_label_set_text(rs_dialog_get(editing->dialog, "count"), count);
    rs_dialog_set_ready(editing->dialog, rows->len > 0);
    show_notes(editing);
    rs_dialog_complain(editing->dialog, editing->error);
    g_clear_error(&editing->error);
    show_preview(editing);
}

static void add_edit(Editing *editing, RsRoomEditKind kind, const char *word, const char *other,
                     int amount)
{
    RsRoomEdit edit = {kind, word ? g_string_chunk_insert(editing->words, word) : NULL,
                       other ? g_string_chunk_insert(editing->words, other) : NULL, amount};
    g_array_append_val(editing->edits, edit);
}

static void add_tag_edits(Editing *editing, RsRoomEditKind kind, const char *id)
{
    g_auto(GStrv) tags = rs_tags_parse(gtk_editable_get_text(rs_dialog_get(editing->dialog, id)));
    for (int i = 0; tags[i]; i++)
        add_edit(editing, kind, tags[i], NULL, 0);
}

static void read_edits(Editing *editing)
{
    g_array_set_size(editing->edits, 0);
    g_string_chunk_clear(editing->words);
    if (!rs_bulk_objects_read(editing->objects, editing->edits, editing->words, editing->where,
                              &editing->error))
        return;
    if (gtk_check_button_get_active(rs_dialog_get(editing->dialog, "replace")))
        add_edit(editing, RS_ROOM_EDIT_REPLACE,
                 rs_marker_choice_get(rs_dialog_get(editing->dialog, "from")),
                 rs_marker_choice_get(rs_dialog_get(editing->dialog, "to")), 0);
    const char *key = gtk_editable_get_text(rs_dialog_get(editing->dialog, "key"));
    if (*key)
        add_edit(editing, RS_ROOM_EDIT_SET_HEADER, key,
                 gtk_editable_get_text(rs_dialog_get(editing->dialog, "value")), 0);
    if (gtk_check_button_get_active(rs_dialog_get(editing->dialog, "reseed")))
        add_edit(editing, RS_ROOM_EDIT_RESEED, NULL, NULL, 0);
    if (gtk_check_button_get_active(rs_dialog_get(editing->dialog, "close")))
        add_edit(editing, RS_ROOM_EDIT_CLOSE_OUTLINE, NULL, NULL, 0);
    gboolean inner = gtk_check_button_get_active(rs_dialog_get(editing->dialog, "inner"));
    if (gtk_check_button_get_active(rs_dialog_get(editing->dialog, "widen")))
        add_edit(editing, inner ? RS_ROOM_EDIT_WIDEN_ALL_DOORS : RS_ROOM_EDIT_WIDEN_DOORS, NULL,
                 NULL, gtk_spin_button_get_value_as_int(rs_dialog_get(editing->dialog, "width")));
    if (gtk_check_button_get_active(rs_dialog_get(editing->dialog, "thicken")))
        add_edit(editing, RS_ROOM_EDIT_THICKEN_WALLS, NULL, NULL,
                 gtk_spin_button_get_value_as_int(rs_dialog_get(editing->dialog, "thickness")));
    add_tag_edits(editing, RS_ROOM_EDIT_ADD_TAG, "add_tags");
    add_tag_edits(editing, RS_ROOM_EDIT_REMOVE_TAG, "remove_tags");
}

static void plan(RsJob *job, gpointer data)
{
    Editing *editing = data;
    editing->planned =
        rs_bulk_plan(editing->root, editing->rooms, (RsRoomEdit *)editing->edits->data,
                     (int)editing->edits->len, &editing->error);
}

static void on_planned(gpointer data)
{
    show_plan(data, g_steal_pointer(&((Editing *)data)->planned));
}

static void on_form_changed(gpointer data)
{
    static const RsJobKind kind = {"Trying the edit…", RS_JOB_ASIDE, plan, on_planned};
    Editing *editing = data;
    if (rs_dialog_supersede(editing->dialog, on_form_changed))
        return;
    g_clear_pointer(&editing->planned, rs_bulk_free);
    g_clear_error(&editing->error);
    read_edits(editing);
    if (editing->edits->len > 0 && !editing->error)
        rs_dialog_run(editing->dialog, &kind, editing);
    else
        show_plan(editing, NULL);
}

static void on_confirm(Editing *editing)
{
    RsWorkspace *workspace = editing->workspace;
    RsLibraryChange *change = rs_library_plan_bulk(editing->bulk, "Edited");
    gtk_window_destroy(GTK_WINDOW(editing->dialog));
    rs_changes_apply(workspace, change, NULL);
}

static void switch_on(GtkCheckButton *edit)
{
    gtk_check_button_set_active(edit, TRUE);
}

static void connect_form(Editing *editing)
{
    /* Setting an edit's value switches the edit on. */
    static const char *const controls[][3] = {
        {"replace", "toggled"},
        {"from", "notify::selected", "replace"},
        {"to", "notify::selected", "replace"},
        {"widen", "toggled"},
        {"width", "value-changed", "widen"},
        {"inner", "toggled", "widen"},
        {"close", "toggled"},
        {"reseed", "toggled"},
        {"key", "changed"},
        {"value", "changed"},
        {"thicken", "toggled"},
        {"thickness", "value-changed", "thicken"},
        {"add_tags", "changed"},
        {"remove_tags", "changed"},
    };
    RsDialog *dialog = editing->dialog;
    for (guint i = 0; i < G_N_ELEMENTS(controls); i++) {
        if (controls[i][2])
            g_signal_connect_swapped(rs_dialog_get(editing->dialog, controls[i][0]), controls[i][1],
                                     G_CALLBACK(switch_on),
                                     rs_dialog_get(editing->dialog, controls[i][2]));
        rs_dialog_connect(dialog, controls[i][0], controls[i][1], G_CALLBACK(on_form_changed));
    }
    rs_dialog_connect(dialog, "markers", "toggled", G_CALLBACK(show_preview));
    rs_dialog_connect(dialog, "mark", "toggled", G_CALLBACK(show_preview));
    g_signal_connect_swapped(gtk_list_view_get_model(rs_dialog_get(editing->dialog, "rooms")),
                             "selection-changed", G_CALLBACK(show_preview), editing);
    g_signal_connect(rs_dialog_get(editing->dialog, "after"), "overlay", G_CALLBACK(mark_changes),
                     editing);
    g_signal_connect_swapped(dialog, "confirm", G_CALLBACK(on_confirm), editing);
}

void rs_bulk_dialog_open(GtkWidget *parent, RsWorkspace *workspace, const GPtrArray *items)
{
    g_type_ensure(RS_TYPE_VIEWPORT);
    g_autofree char *title =
        g_strdup_printf("Edit %u Room%s", items->len, rs_text_plural(items->len));
    RsDialog *dialog = rs_dialog_new(parent, title, "_Apply", "library_bulk_dialog");
    Editing *editing = g_new(Editing, 1);
    *editing = (Editing){dialog,
                         workspace,
                         rs_text_list_attach(rs_dialog_get(dialog, "rooms")),
                         rs_text_list_attach(rs_dialog_get(dialog, "notes")),
                         .root = g_strdup(rs_session_library(workspace->session)->root),
                         .rooms = rs_room_items_copy_entries(items),
                         .edits = g_array_new(FALSE, TRUE, sizeof(RsRoomEdit)),
                         .words = g_string_chunk_new(64),
                         .where = rs_conditions_new()};
    rs_dialog_own(dialog, editing, editing_free);

    g_autoptr(GPtrArray) sets = rs_marker_choice_sets_new();
    for (guint i = 0; i < items->len; i++)
        rs_marker_choice_sets_add(sets, RS_ROOM_ITEM(items->pdata[i])->entry->markers);
    rs_marker_choice_fill(rs_dialog_get(editing->dialog, "from"), sets, NULL);
    rs_marker_choice_fill(rs_dialog_get(editing->dialog, "to"), sets, NULL);
    rs_marker_choice_set(rs_dialog_get(editing->dialog, "from"), "pit");
    rs_marker_choice_set(rs_dialog_get(editing->dialog, "to"), "floor");
    editing->objects = rs_bulk_objects_new(dialog, sets, on_form_changed, editing);
    for (int side = BEFORE; side <= AFTER; side++) {
        rs_viewport_set_movable(rs_dialog_get(editing->dialog, view_ids[side]), FALSE);
        rs_viewport_set_theme(rs_dialog_get(editing->dialog, view_ids[side]),
                              rs_session_theme(workspace->session));
    }
    connect_form(editing);
    show_plan(editing, NULL);
    gtk_window_present(GTK_WINDOW(dialog));
}
