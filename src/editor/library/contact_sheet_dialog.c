#include "editor/library/dialogs.h"

#include "batch/contact_sheet.h"
#include "editor/chooser.h"
#include "editor/dialog.h"
#include "editor/library/theme_chips.h"

typedef struct {
    RsDialog *dialog;
    RsWorkspace *workspace;

    /* The worker's, while there is one. */
    char *root, *folder, *path;
    GHashTable *files; /* of the rooms wanted */
    GStrv themes;
    RsContactSheet sheet;
    GError *error;     /* why it was not begun */
    GPtrArray *errors; /* or what went wrong after that */
} Drawing;

static void drawing_free(gpointer data)
{
    Drawing *drawing = data;
    g_free(drawing->root);
    g_free(drawing->folder);
    g_free(drawing->path);
    g_hash_table_unref(drawing->files);
    g_strfreev(drawing->themes);
    g_clear_error(&drawing->error);
    g_clear_pointer(&drawing->errors, g_ptr_array_unref);
    g_free(drawing);
}

static void draw(RsJob *job, gpointer data)
{
    Drawing *drawing = data;
    g_autoptr(GPtrArray) themes =
        rs_theme_chips_open(drawing->themes, drawing->root, &drawing->error);
    g_autoptr(RsLibrary) library =
        themes ? rs_library_open(drawing->folder, &drawing->error) : NULL;
    if (!library)
        return;
    for (guint i = library->entries->len; i-- > 0;) {
        if (!g_hash_table_contains(drawing->files, rs_library_entry(library, i)->file))
            g_array_remove_index(library->entries, i);
    }
    g_autoptr(GPtrArray) libraries = g_ptr_array_new();
    g_ptr_array_add(libraries, library);
    RsContactSheet sheet = drawing->sheet;
    sheet.libraries = libraries;
    sheet.themes = themes;
    drawing->errors = rs_contact_sheet_write(&sheet, drawing->path);
}

static void on_drawn(gpointer data)
{
    Drawing *drawing = data;
    g_autoptr(GError) error = g_steal_pointer(&drawing->error);
    if (error)
        rs_dialog_complain(drawing->dialog, error);
    else if (drawing->errors->len > 0)
        rs_dialog_report(drawing->dialog, "The contact sheet is not whole", drawing->errors);
    else
        rs_dialog_finish(drawing->dialog, drawing->workspace, "The contact sheet was saved",
                         drawing->path);
}

static void on_path_chosen(const char *const *paths, gpointer data)
{
    static const RsJobKind kind = {"Drawing…", RS_JOB_CERTAIN, draw, on_drawn};
    Drawing *drawing = data;
    RsDialog *dialog = drawing->dialog;
    g_free(drawing->path);
    drawing->path = g_strdup(paths[0]);
    g_strfreev(drawing->themes);
    g_auto(GStrv) chosen = rs_theme_chips_chosen(rs_dialog_get(dialog, "themes"));
    drawing->themes = rs_theme_chips_or_current(chosen, drawing->workspace);
    int side = gtk_spin_button_get_value_as_int(rs_dialog_get(dialog, "size"));
    drawing->sheet = (RsContactSheet){
        .markers = gtk_switch_get_active(rs_dialog_get(dialog, "markers")),
        .columns = gtk_spin_button_get_value_as_int(rs_dialog_get(dialog, "columns")),
        .size = {side, side},
    };
    rs_dialog_run(dialog, &kind, drawing);
}

static void on_confirm(Drawing *drawing)
{
    RsChooser choice = {RS_CHOOSE_SAVE,      "Save Contact Sheet", drawing->root,
                        "contact-sheet.png", "PNG pictures",       "png"};
    rs_chooser_ask(GTK_WIDGET(drawing->dialog), &choice, on_path_chosen, drawing);
}

void rs_contact_sheet_dialog_open(GtkWidget *parent, RsWorkspace *workspace, const GPtrArray *items)
{
    const RsLibrary *library = rs_session_library(workspace->session);
    g_autofree char *title =
        g_strdup_printf("Contact Sheet of %u Room%s", items->len, rs_text_plural(items->len));
    RsDialog *dialog = rs_dialog_new(parent, title, "_Save…", "library_contact_sheet_dialog");
    Drawing *drawing = g_new(Drawing, 1);
    *drawing = (Drawing){dialog, workspace, g_strdup(library->root), g_strdup(library->folder),
                         .files = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
    rs_dialog_own(dialog, drawing, drawing_free);
    for (guint i = 0; i < items->len; i++)
        g_hash_table_add(drawing->files, g_strdup(RS_ROOM_ITEM(items->pdata[i])->entry->file));
    rs_theme_chips_fill(rs_dialog_get(dialog, "themes"), workspace, NULL);
    gtk_spin_button_set_range(rs_dialog_get(dialog, "size"), 0, RS_CONTACT_SHEET_MAX_SIDE);
    g_signal_connect_swapped(dialog, "confirm", G_CALLBACK(on_confirm), drawing);
    gtk_window_present(GTK_WINDOW(dialog));
}
