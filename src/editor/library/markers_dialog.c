#include "editor/library/dialogs.h"

#include "base/error.h"
#include "editor/dialog.h"
#include "editor/display.h"
#include "editor/drawing.h"
#include "editor/library/changes.h"
#include "editor/widget.h"
#include "io/file.h"
#include "session/library/library_markers.h"
#include "session/library/markers_document.h"

#include <math.h>

typedef struct Editing Editing;

typedef struct {
    Editing *editing;
    GtkBuilder *builder;
    int place;        /* in the old set, or -1 */
    gunichar offered; /* a new marker's character follows its name while it is still this one */
} Row;

struct Editing {
    RsDialog *dialog;
    RsWorkspace *workspace;
    char *root;
    RsMarkersDocument *document;
    RsMarkers *old;              /* as its file had it */
    guint users[RS_MARKERS_MAX]; /* how many rooms have each old marker */
    GPtrArray *rows;
    gboolean is_stepping;

    /* The form as it was last read. */
    RsMarker markers[RS_MARKERS_MAX];
    int places[RS_MARKERS_MAX];
    GStringChunk *words;

    RsLibraryChange *change;
    GError *error;
};

static void row_free(gpointer data)
{
    g_object_unref(((Row *)data)->builder);
    g_free(data);
}

static void editing_free(gpointer data)
{
    Editing *editing = data;
    g_signal_handlers_disconnect_by_data(editing->document, editing);
    g_object_unref(editing->document);
    g_free(editing->root);
    rs_markers_unref(editing->old);
    g_ptr_array_unref(editing->rows);
    g_string_chunk_free(editing->words);
    rs_library_change_free(editing->change);
    g_clear_error(&editing->error);
    g_free(editing);
}

static char *read_word(Row *row, const char *id)
{
    return g_strstrip(g_string_chunk_insert(row->editing->words,
                                            gtk_editable_get_text(rs_built(row->builder, id))));
}

static RsMarker read_row(Row *row)
{
    GdkRGBA colour;
    gtk_color_chooser_get_rgba(rs_built(row->builder, "colour"), &colour);
    char *entity = read_word(row, "entity");
    return (RsMarker){
        .character = g_utf8_get_char(read_word(row, "character")),
        .name = read_word(row, "name"),
        .colour = (guint32)lroundf(colour.red * 255) << 16 |
                  (guint32)lroundf(colour.green * 255) << 8 | (guint32)lroundf(colour.blue * 255),
        .behaves_as = RS_WALL + gtk_drop_down_get_selected(rs_built(row->builder, "behaves")),
        .entity = *entity ? entity : NULL,
    };
}

static void read_form(Editing *editing)
{
    g_string_chunk_clear(editing->words);
    editing->markers[RS_OUTSIDE] = editing->old->markers[RS_OUTSIDE];
    for (int i = RS_WALL; i < RS_MARKERS_MAX; i++)
        editing->places[i] = -1;
    for (guint i = 0; i < editing->rows->len; i++) {
        Row *row = editing->rows->pdata[i];
        editing->markers[RS_WALL + i] = read_row(row);
        if (row->place >= 0)
            editing->places[row->place] = RS_WALL + (int)i;
    }
}

static int marker_count(const Editing *editing)
{
    return RS_WALL + (int)editing->rows->len;
}

/* What saving will do to the rooms, or NULL. */
static char *describe_effects(const Editing *editing)
{
    GString *text = g_string_new(NULL);
    gboolean renames = FALSE;
    for (int i = RS_BUILT_IN_MARKERS; i < editing->old->count; i++) {
        const RsMarker *old = &editing->old->markers[i];
        const RsMarker *now = editing->places[i] < 0 ? NULL : &editing->markers[editing->places[i]];
        guint users = editing->users[i];
        g_autofree char *rooms = g_strdup_printf("%u room%s", users, rs_text_plural(users));
        if (users > 0 && !now)
            g_string_append_printf(text, "%s becomes %s in %s. ", old->name,
                                   editing->old->markers[old->behaves_as].name, rooms);
        else if (users > 0 && now->character != old->character)
            g_string_append_printf(text, "%s gets its new character in %s. ", now->name, rooms);
        renames |= now && !g_str_equal(now->name, old->name);
    }
    if (renames)
        g_string_append(text, "The library’s own themes, kinds and rolls take the new name. The "
                              "bundled themes know only the old one.");
    g_strchomp(text->str);
    return g_string_free(text, text->len == 0);
}

/* A form that is valid goes into the document. */
static gboolean check_form(Editing *editing, GError **error)
{
    for (int i = RS_BUILT_IN_MARKERS; i < marker_count(editing); i++) {
        if (!editing->markers[i].character || !*editing->markers[i].name)
            return rs_error_at(error, NULL, 0, 0, "every marker needs a character and a name");
    }
    g_autofree char *text = rs_markers_print(editing->markers, marker_count(editing));
    g_autoptr(RsMarkers) parsed = rs_markers_parse(text, strlen(text), NULL, error);
    if (parsed && parsed->count != marker_count(editing))
        return rs_error_at(error, NULL, 0, 0, "two markers have one name");
    g_autoptr(RsMarkers) before = rs_markers_document_edited(editing->document, NULL);
    if (parsed && !(before && rs_markers_equal(before, parsed))) {
        g_signal_handlers_block_matched(editing->document, G_SIGNAL_MATCH_DATA, 0, 0, NULL, NULL,
                                        editing);
        rs_markers_document_set(editing->document, parsed->markers, parsed->count);
        g_signal_handlers_unblock_matched(editing->document, G_SIGNAL_MATCH_DATA, 0, 0, NULL, NULL,
                                          editing);
    }
    return parsed != NULL;
}

static void on_form_changed(Editing *editing)
{
    if (rs_dialog_is_working(editing->dialog))
        return;
    read_form(editing);
    g_autoptr(GError) error = NULL;
    rs_dialog_set_ready(editing->dialog, check_form(editing, &error));
    gtk_widget_set_sensitive(rs_dialog_get(editing->dialog, "add"),
                             marker_count(editing) < RS_MARKERS_MAX);
    gtk_widget_set_sensitive(rs_dialog_get(editing->dialog, "undo"),
                             rs_document_step_label(editing->document, -1) != NULL);
    gtk_widget_set_sensitive(rs_dialog_get(editing->dialog, "redo"),
                             rs_document_step_label(editing->document, 1) != NULL);
    if (error) {
        /* The place is in a file that has not been written. */
        rs_dialog_complain(editing->dialog, &(GError){.message = (char *)rs_error_cause(error)});
    } else {
        g_autofree char *effects = describe_effects(editing);
        rs_dialog_say(editing->dialog, effects);
    }
}

static void on_remove(Row *row)
{
    Editing *editing = row->editing;
    gtk_widget_grab_focus(rs_dialog_get(editing->dialog, "add"));
    gtk_list_box_remove(rs_dialog_get(editing->dialog, "rows"), rs_built(row->builder, "row"));
    g_ptr_array_remove(editing->rows, row);
    on_form_changed(editing);
}

static Row *add_row(Editing *editing, const RsMarker *marker, int place)
{
    GtkBuilder *builder = rs_build("library_markers_dialog_row.ui");
    Row *row = g_memdup2(&(Row){editing, builder, place}, sizeof(Row));
    char character[8] = {0};
    g_unichar_to_utf8(marker->character, character);
    GdkRGBA colour = rs_drawing_colour(marker->colour, 1);
    gtk_color_chooser_set_rgba(rs_built(row->builder, "colour"), &colour);
    gtk_editable_set_text(rs_built(row->builder, "character"), character);
    gtk_editable_set_text(rs_built(row->builder, "name"), marker->name);
    gtk_editable_set_text(rs_built(row->builder, "entity"), marker->entity ? marker->entity : "");
    gtk_drop_down_set_selected(rs_built(row->builder, "behaves"), marker->behaves_as - RS_WALL);

    static const char *const fixed[] = {"character", "name", "behaves", "remove"};
    gboolean built_in = place >= 0 && place < RS_BUILT_IN_MARKERS;
    for (guint i = 0; i < G_N_ELEMENTS(fixed); i++)
        gtk_widget_set_sensitive(rs_built(row->builder, fixed[i]), !built_in);
    g_autofree char *remove =
        built_in ? g_strdup("Built in") : g_strdup_printf("Remove %s", marker->name);
    gtk_widget_set_tooltip_text(rs_built(row->builder, "remove"), remove);

    static const char *const controls[][2] = {{"colour", "color-set"},
                                              {"character", "changed"},
                                              {"name", "changed"},
                                              {"entity", "changed"},
                                              {"behaves", "notify::selected"}};
    for (guint i = 0; i < G_N_ELEMENTS(controls); i++)
        g_signal_connect_swapped(rs_built(row->builder, controls[i][0]), controls[i][1],
                                 G_CALLBACK(on_form_changed), editing);
    g_signal_connect_swapped(rs_built(row->builder, "remove"), "clicked", G_CALLBACK(on_remove),
                             row);
    gtk_list_box_append(rs_dialog_get(editing->dialog, "rows"), rs_built(row->builder, "row"));
    g_ptr_array_add(editing->rows, row);
    return row;
}

static void on_new_name_typed(Row *row)
{
    Editing *editing = row->editing;
    guint index = 0;
    g_ptr_array_find(editing->rows, row, &index);
    RsMarker *marker = &editing->markers[RS_WALL + index];
    if (marker->character != row->offered || rs_dialog_is_working(editing->dialog))
        return;
    marker->character = 0;
    row->offered =
        rs_library_marker_character(editing->markers, marker_count(editing), marker->name);
    marker->character = row->offered;
    char text[8] = {0};
    g_unichar_to_utf8(row->offered, text);
    gtk_editable_set_text(rs_built(row->builder, "character"), text);
}

static void on_add(Editing *editing)
{
    int count = marker_count(editing);
    g_autofree char *name = g_strdup_printf("marker-%d", count);
    RsMarker marker = {rs_library_marker_character(editing->markers, count, ""), name,
                       rs_library_marker_colour(editing->markers, count), RS_FLOOR};
    Row *row = add_row(editing, &marker, -1);
    row->offered = marker.character;
    g_signal_connect_swapped(rs_built(row->builder, "name"), "changed",
                             G_CALLBACK(on_new_name_typed), row);
    gtk_widget_grab_focus(rs_built(row->builder, "name"));
    rs_display_reveal(rs_built(row->builder, "name"));
    on_form_changed(editing);
}

static void plan(RsJob *job, gpointer data)
{
    Editing *editing = data;
    editing->change =
        rs_library_plan_markers(editing->root, editing->old, editing->markers,
                                marker_count(editing), editing->places, &editing->error);
}

static void on_planned(gpointer data)
{
    Editing *editing = data;
    g_autoptr(GError) error = g_steal_pointer(&editing->error);
    editing->change =
        rs_changes_spare_unsaved(editing->workspace, editing->change, editing->document, &error);
    if (error) {
        rs_dialog_complain(editing->dialog, error);
        return;
    }
    gtk_window_destroy(GTK_WINDOW(editing->dialog));
    rs_changes_apply(editing->workspace, g_steal_pointer(&editing->change), NULL);
}

static void on_confirm(Editing *editing)
{
    static const RsJobKind kind = {"Reading the rooms…", RS_JOB_CERTAIN, plan, on_planned};
    if (rs_document_disk_state(editing->document) == RS_DISK_SAME)
        rs_dialog_run(editing->dialog, &kind, editing);
    else
        rs_workspace_save(editing->workspace, editing->document); /* which asks about it */
}

static void count_users(Editing *editing)
{
    memset(editing->users, 0, sizeof editing->users);
    const GPtrArray *items = rs_session_catalog(editing->workspace->session)->items;
    RS_PTR_ARRAY_EACH (const RsRoomItem, item, items) {
        if (!item->summary || !item->summary->markers ||
            g_strcmp0(item->summary->markers->path, editing->old->path) != 0)
            continue;
        for (int place = 0; place < editing->old->count; place++)
            editing->users[place] += item->summary->markers_used >> place & 1;
    }
}

/* Fills the form in afresh when the document was reloaded, or kept against another file. */
static void fill_form(Editing *editing)
{
    g_autoptr(RsMarkers) old = rs_markers_document_saved(editing->document, NULL);
    g_autoptr(RsMarkers) edited = rs_markers_document_edited(editing->document, NULL);
    if (!old || !edited || rs_dialog_is_working(editing->dialog) ||
        (editing->rows->len > 0 && !editing->is_stepping && rs_markers_equal(old, editing->old) &&
         rs_document_is_unsaved(editing->document)))
        return;
    rs_markers_unref(editing->old);
    editing->old = rs_markers_ref(old);
    count_users(editing);
    for (guint i = 0; i < editing->rows->len; i++)
        gtk_list_box_remove(rs_dialog_get(editing->dialog, "rows"),
                            rs_built(((Row *)editing->rows->pdata[i])->builder, "row"));
    g_ptr_array_set_size(editing->rows, 0);
    for (int i = RS_WALL; i < edited->count; i++)
        add_row(editing, &edited->markers[i], rs_markers_find_again(edited, i, old));
    on_form_changed(editing);
}

static void on_step(Editing *editing, gpointer button)
{
    gtk_widget_grab_focus(rs_dialog_get(editing->dialog, "add"));
    editing->is_stepping = TRUE;
    if (!rs_dialog_is_working(editing->dialog))
        rs_document_step(editing->document,
                         button == rs_dialog_get(editing->dialog, "undo") ? -1 : 1);
    editing->is_stepping = FALSE;
}

/* However the dialog ends, its edits have been applied or given up. */
static void on_closed(Editing *editing)
{
    g_signal_handlers_disconnect_by_data(editing->document, editing);
    rs_documents_close(editing->workspace->session->documents, editing->document);
}

static RsMarkersDocument *open_document(RsSession *session, const RsMarkers *old, GError **error)
{
    g_autofree char *path = g_canonicalize_filename(old->path ? old->path : RS_MARKERS_FILE,
                                                    rs_session_library(session)->root);
    if (!old->path && !rs_documents_find(session->documents, RS_TYPE_MARKERS_DOCUMENT, path))
        rs_documents_add(
            session->documents,
            rs_json_document_new(RS_TYPE_MARKERS_DOCUMENT, path, cJSON_Parse("{\"markers\": []}")));
    return rs_documents_open(session->documents, RS_TYPE_MARKERS_DOCUMENT, path, error);
}

static RsMarkers *load_in_force(RsWorkspace *workspace, GError **error)
{
    const RsRoom *room = rs_session_room(workspace->session);
    const char *browsed = rs_session_catalog(workspace->session)->folder;
    gboolean by_room = !*browsed && room && room->path &&
                       rs_catalog_find(rs_session_catalog(workspace->session), room->path);
    g_autofree char *folder =
        by_room ? g_path_get_dirname(room->path)
                : g_build_filename(rs_session_library(workspace->session)->folder, browsed, NULL);
    return rs_markers_for_folder(folder, error);
}

void rs_markers_dialog_open(GtkWidget *parent, RsWorkspace *workspace)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(RsMarkers) old = load_in_force(workspace, &error);
    RsMarkersDocument *document = old ? open_document(workspace->session, old, &error) : NULL;
    if (!document) {
        rs_workspace_report(workspace, "Could Not Read the Markers", error);
        return;
    }
    const char *root = rs_session_library(workspace->session)->root;
    RsDialog *dialog = rs_dialog_new(parent, "Markers", "_Save", "library_markers_dialog");
    Editing *editing = g_new(Editing, 1);
    *editing = (Editing){dialog,
                         workspace,
                         g_strdup(root),
                         g_object_ref(document),
                         rs_markers_ref(old),
                         .rows = g_ptr_array_new_with_free_func(row_free),
                         .words = g_string_chunk_new(256)};
    rs_dialog_own(dialog, editing, editing_free);
    fill_form(editing);
    g_signal_connect_swapped(document, "settled", G_CALLBACK(fill_form), editing);
    g_signal_connect_swapped(dialog, "unrealize", G_CALLBACK(on_closed), editing);
    g_autofree char *file =
        old->path ? rs_file_relative(root, old->path) : g_strdup(RS_MARKERS_FILE);
    g_autofree char *shown = g_filename_display_name(file);
    rs_display_text(rs_dialog_get(dialog, "file"), "Kept in %s", shown);

    rs_dialog_connect(dialog, "add", "clicked", G_CALLBACK(on_add));
    rs_dialog_connect(dialog, "undo", "clicked", G_CALLBACK(on_step));
    rs_dialog_connect(dialog, "redo", "clicked", G_CALLBACK(on_step));
    g_signal_connect_swapped(dialog, "confirm", G_CALLBACK(on_confirm), editing);
    gtk_window_present(GTK_WINDOW(dialog));
    gtk_widget_grab_focus(rs_dialog_get(dialog, "add"));
}
