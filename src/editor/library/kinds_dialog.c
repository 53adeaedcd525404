#include "editor/library/dialogs.h"

#include "editor/display.h"
#include "editor/kind_icon.h"
#include "editor/library/changes.h"
#include "editor/library/kinds_form.h"
#include "editor/text_list.h"
#include "io/file.h"

#define ICON_SIZE 20

typedef struct {
    RsDialog *dialog;
    RsWorkspace *workspace;
    RsKindsDocument *document;
    RsKindsForm form;
    GtkStringList *effects;
    gboolean is_listing, wants_save;
    RsBulk *bulk; /* the plan of `change`, or NULL */

    /* The worker's, while there is one. */
    char *root;
    RsKindsChange *change;
    RsBulk *planned;
    GError *error;
} Editing;

static void editing_free(gpointer data)
{
    Editing *editing = data;
    g_signal_handlers_disconnect_by_data(editing->document, editing);
    g_object_unref(editing->document);
    rs_kinds_form_clear(&editing->form);
    rs_bulk_free(editing->bulk);
    rs_bulk_free(editing->planned);
    rs_kinds_change_free(editing->change);
    g_clear_error(&editing->error);
    g_free(editing->root);
    g_free(editing);
}

static RsKindsPart part_of(gpointer row)
{
    return GPOINTER_TO_INT(g_object_get_data(row, "part"));
}

static void on_row_selected(Editing *editing, GtkListBoxRow *row)
{
    if (!row || editing->is_listing)
        return;
    g_autofree char *name = g_strdup(g_object_get_data(G_OBJECT(row), "name"));
    RsKindsPart part = part_of(row);
    rs_kinds_form_commit(&editing->form);
    rs_kinds_form_show(&editing->form, part, name, FALSE);
    gtk_list_box_select_row(rs_dialog_get(editing->dialog, "subjects"), row);
}

static void head_row(GtkListBoxRow *row, GtkListBoxRow *before, gpointer unused)
{
    static const char *const titles[] = {"Kinds", "Rooms", "Enums"};
    GtkWidget *title = NULL;
    if (!before || part_of(before) != part_of(row))
        title = g_object_new(
            GTK_TYPE_LABEL, "label", titles[part_of(row)], "xalign", 0.0, "css-classes",
            (const char *[]){"caption-heading", "dim-label", "section", NULL}, NULL);
    gtk_list_box_row_set_header(row, title);
}

/* Rows are used again, so that a click which ends some typing still lands on its row. */
static void list_subject(Editing *editing, int *place, RsKindsPart part, const char *name,
                         int depth)
{
    GtkListBox *list = rs_dialog_get(editing->dialog, "subjects");
    GtkListBoxRow *row = gtk_list_box_get_row_at_index(list, (*place)++);
    if (!row) {
        row = GTK_LIST_BOX_ROW(gtk_list_box_row_new());
        gtk_list_box_append(list, GTK_WIDGET(row));
    }
    g_object_set_data(G_OBJECT(row), "part", GINT_TO_POINTER(part));
    g_object_set_data_full(G_OBJECT(row), "name", g_strdup(name), g_free);
    GtkBox *box = g_object_new(GTK_TYPE_BOX, "spacing", 8, "margin-start", MIN(depth, 4) * 12,
                               "can-target", FALSE, NULL);
    if (part == RS_KINDS_KIND)
        gtk_box_append(
            box, rs_kind_icon_new(rs_kinds_document_kinds(editing->document), name, ICON_SIZE));
    gtk_box_append(box, g_object_new(GTK_TYPE_LABEL, "label", name ? name : "Room fields",
                                     "ellipsize", PANGO_ELLIPSIZE_END, NULL));
    gtk_list_box_row_set_child(row, GTK_WIDGET(box));
    if (part == editing->form.part && g_strcmp0(name, editing->form.name) == 0)
        gtk_list_box_select_row(list, row);
}

static void list_children(Editing *editing, int *place, const RsKind *parent, int depth)
{
    const RsKinds *kinds = rs_kinds_document_kinds(editing->document);
    RS_PTR_ARRAY_EACH (const RsKind, kind, kinds->kinds) {
        if (kind->parent == parent && !kind->is_built_in)
            list_subject(editing, place, RS_KINDS_KIND, kind->name, depth);
        if (kind->parent == parent)
            list_children(editing, place, kind, depth + !kind->is_built_in);
    }
}

static void list_subjects(Editing *editing)
{
    const RsKinds *kinds = rs_kinds_document_kinds(editing->document);
    GtkListBox *list = rs_dialog_get(editing->dialog, "subjects");
    int place = 0;
    editing->is_listing = TRUE;
    gtk_list_box_select_row(list, NULL);
    if (kinds)
        list_children(editing, &place, NULL, 0);
    for (guint i = 0; kinds && i < kinds->enums->len; i++)
        list_subject(editing, &place, RS_KINDS_ENUM, ((RsEnum *)kinds->enums->pdata[i])->name, 0);
    list_subject(editing, &place, RS_KINDS_FIELD, NULL, 0);
    rs_display_drop_rows(list, place);
    gtk_list_box_invalidate_headers(list);
    if (!gtk_list_box_get_selected_row(list)) {
        GtkListBoxRow *first = gtk_list_box_get_row_at_index(list, 0);
        gtk_list_box_select_row(list, first);
        rs_kinds_form_show(&editing->form, part_of(first),
                           g_object_get_data(G_OBJECT(first), "name"), FALSE);
    }
    editing->is_listing = FALSE;
}

static void show_effects(Editing *editing)
{
    const RsBulk *bulk = editing->bulk;
    g_autoptr(GPtrArray) rows = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; bulk && i < bulk->shortfalls->len; i++) {
        const RsBulkShortfall *file = &g_array_index(bulk->shortfalls, RsBulkShortfall, i);
        for (guint n = 0; n < file->note_count; n++) {
            const char *note = bulk->notes->pdata[file->first_note + n];
            g_ptr_array_add(rows, g_strdup_printf("⚠ %s\n%s", file->file,
                                                  strstr(note + strlen(file->path), "warning: ") +
                                                      strlen("warning: ")));
        }
    }
    guint warnings = rows->len, rooms = bulk ? rs_bulk_count_rooms(bulk) : 0;
    for (guint i = 0; bulk && i < bulk->changes->len; i++) {
        const RsBulkChange *change = &g_array_index(bulk->changes, RsBulkChange, i);
        g_ptr_array_add(rows, g_strdup_printf("%s\n%s", change->file, change->description));
    }
    rs_text_list_set(editing->effects, rows);
    GtkWidget *count = rs_dialog_get(editing->dialog, "count");
    if (rooms)
        rs_display_text(count, "%u room%s will change", rooms, rs_text_plural(rooms));
    else
        rs_display_text(count, "No room will change");
    GtkWidget *note_count = rs_dialog_get(editing->dialog, "note_count");
    rs_display_text(note_count, "%u warning%s", warnings, rs_text_plural(warnings));
    gtk_widget_set_visible(note_count, warnings > 0);
}

static void save(Editing *editing)
{
    RsWorkspace *workspace = editing->workspace;
    RsLibraryChange *change = rs_library_plan_kinds(editing->change, editing->bulk);
    gtk_window_destroy(GTK_WINDOW(editing->dialog));
    rs_changes_apply(workspace, change, NULL);
}

static void plan(RsJob *job, gpointer data)
{
    Editing *editing = data;
    editing->planned = rs_kinds_change_plan(editing->change, editing->root, &editing->error);
}

/* No room is rewritten before the list has shown it. */
static void on_planned(gpointer data)
{
    Editing *editing = data;
    g_autoptr(GError) error = g_steal_pointer(&editing->error);
    rs_bulk_free(editing->bulk);
    editing->bulk = g_steal_pointer(&editing->planned);
    gboolean wants_save = editing->wants_save;
    editing->wants_save = FALSE;
    show_effects(editing);
    if (error)
        rs_dialog_complain(editing->dialog, error);
    else if (wants_save && rs_bulk_count_rooms(editing->bulk) + editing->bulk->notes->len == 0)
        save(editing);
    else if (wants_save)
        rs_dialog_say(editing->dialog, "Look over what will change, and then save.");
}

static void start_plan(gpointer data)
{
    static const RsJobKind kind = {"Reading the rooms…", RS_JOB_ASIDE, plan, on_planned};
    Editing *editing = data;
    if (rs_dialog_supersede(editing->dialog, start_plan))
        return;
    g_clear_pointer(&editing->planned, rs_bulk_free);
    g_clear_error(&editing->error);
    rs_kinds_change_free(editing->change);
    editing->change = rs_kinds_document_change(editing->document, &editing->error);
    if (editing->change)
        rs_dialog_run(editing->dialog, &kind, editing);
    else
        on_planned(editing);
}

static void show_document(Editing *editing)
{
    list_subjects(editing);
    gtk_widget_set_sensitive(rs_dialog_get(editing->dialog, "undo"),
                             rs_document_step_label(editing->document, -1) != NULL);
    gtk_widget_set_sensitive(rs_dialog_get(editing->dialog, "redo"),
                             rs_document_step_label(editing->document, 1) != NULL);
}

static void on_settled(Editing *editing)
{
    rs_dialog_say(editing->dialog, NULL);
    show_document(editing);
    start_plan(editing);
}

static void on_replaced(Editing *editing)
{
    rs_kinds_form_show(&editing->form, editing->form.part, editing->form.name, FALSE);
}

static void on_confirm(Editing *editing)
{
    rs_kinds_form_commit(&editing->form);
    if (rs_document_disk_state(editing->document) != RS_DISK_SAME) {
        rs_workspace_save(editing->workspace, editing->document); /* which asks about it */
    } else if (editing->bulk && !rs_dialog_is_working(editing->dialog)) {
        save(editing);
    } else {
        editing->wants_save = TRUE;
        start_plan(editing);
    }
}

static void on_add(Editing *editing, gpointer button)
{
    RsKindsPart part =
        button == rs_dialog_get(editing->dialog, "add_kind") ? RS_KINDS_KIND : RS_KINDS_ENUM;
    g_autoptr(GError) error = NULL;
    g_autofree char *name = rs_kinds_document_add(editing->document, part, NULL, &error);
    rs_dialog_complain(editing->dialog, error);
    if (name)
        rs_kinds_form_show(&editing->form, part, name, TRUE);
    list_subjects(editing);
    rs_display_reveal(
        GTK_WIDGET(gtk_list_box_get_selected_row(rs_dialog_get(editing->dialog, "subjects"))));
}

static void on_step(Editing *editing, gpointer button)
{
    gtk_widget_grab_focus(rs_dialog_get(editing->dialog, "add_kind"));
    rs_document_step(editing->document, button == rs_dialog_get(editing->dialog, "undo") ? -1 : 1);
}

/* However the dialog ends, its edits have been applied or given up. */
static void on_closed(Editing *editing)
{
    editing->is_listing = TRUE;
    rs_kinds_form_clear(&editing->form);
    g_signal_handlers_disconnect_by_data(editing->document, editing);
    rs_documents_close(editing->workspace->session->documents, editing->document);
}

static char *folder_in_view(RsSession *session)
{
    const RsRoom *room = rs_session_room(session);
    RsCatalog *catalog = rs_session_catalog(session);
    if (!*catalog->folder && room && room->path && rs_catalog_find(catalog, room->path))
        return g_path_get_dirname(room->path);
    return g_build_filename(rs_session_library(session)->folder, catalog->folder, NULL);
}

void rs_kinds_dialog_open(GtkWidget *parent, RsWorkspace *workspace)
{
    const char *root = rs_session_library(workspace->session)->root;
    g_autofree char *folder = folder_in_view(workspace->session);
    g_autoptr(GError) error = NULL;
    RsKindsDocument *document =
        rs_kinds_document_open(workspace->session->documents, folder, root, &error);
    if (!document) {
        rs_workspace_report(workspace, "Could Not Read the Kinds", error);
        return;
    }
    RsDialog *dialog = rs_dialog_new(parent, "Kinds", "_Save", "library_kinds_dialog");
    Editing *editing = g_new(Editing, 1);
    *editing = (Editing){dialog,
                         workspace,
                         g_object_ref(document),
                         {dialog, document},
                         rs_text_list_attach(rs_dialog_get(dialog, "effects")),
                         .root = g_strdup(root)};
    rs_dialog_own(dialog, editing, editing_free);
    gtk_window_set_default_widget(GTK_WINDOW(dialog), NULL);
    gtk_list_box_set_header_func(rs_dialog_get(dialog, "subjects"), head_row, NULL, NULL);
    g_autofree char *file = rs_file_relative(root, RS_DOCUMENT(document)->path);
    rs_display_text(rs_dialog_get(dialog, "file"), "Kept in %s", file);
    show_document(editing);
    show_effects(editing);
    if (rs_document_is_unsaved(document))
        start_plan(editing);

    g_signal_connect_swapped(document, "changed", G_CALLBACK(on_replaced), editing);
    g_signal_connect_swapped(document, "settled", G_CALLBACK(on_settled), editing);
    g_signal_connect_swapped(dialog, "unrealize", G_CALLBACK(on_closed), editing);
    g_signal_connect_swapped(dialog, "confirm", G_CALLBACK(on_confirm), editing);
    rs_dialog_connect(dialog, "subjects", "row-selected", G_CALLBACK(on_row_selected));
    rs_dialog_connect(dialog, "add_kind", "clicked", G_CALLBACK(on_add));
    rs_dialog_connect(dialog, "add_enum", "clicked", G_CALLBACK(on_add));
    rs_dialog_connect(dialog, "undo", "clicked", G_CALLBACK(on_step));
    rs_dialog_connect(dialog, "redo", "clicked", G_CALLBACK(on_step));
    gtk_window_present(GTK_WINDOW(dialog));
    gtk_widget_grab_focus(rs_dialog_get(dialog, "add_kind"));
}
