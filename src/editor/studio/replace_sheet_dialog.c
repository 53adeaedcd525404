/* Replace Sheet: shows each tile that was not found again on both sheets, to be pointed out. */
#include "editor/studio/theme_dialogs.h"

#include "editor/chooser.h"
#include "editor/dialog.h"
#include "editor/prompts.h"
#include "editor/studio/tile_grid.h"
#include "editor/text_list.h"
#include "io/text.h"
#include "session/theme/sheet_replacement.h"

typedef struct {
    RsStudio *studio;
    RsSheetReplacement *replacement;
    RsDialog *dialog;
    GtkStringList *list;
} Replacing;

static void replacing_free(gpointer data)
{
    rs_sheet_replacement_free(((Replacing *)data)->replacement);
    g_free(data);
}

static GtkSingleSelection *selection_of(const Replacing *replacing)
{
    return GTK_SINGLE_SELECTION(
        gtk_list_view_get_model(rs_dialog_get(replacing->dialog, "questions")));
}

static RsChangedTile *selected(const Replacing *replacing)
{
    guint place = gtk_single_selection_get_selected(selection_of(replacing));
    const GArray *changed = replacing->replacement->changed;
    return place < changed->len ? &g_array_index(changed, RsChangedTile, place) : NULL;
}

static void show_sheet(RsTileGrid *view, const RsMatchedSheet *sheet, const RsPoint *cell)
{
    GArray *marks = g_array_new(FALSE, FALSE, sizeof(RsRect));
    if (cell)
        g_array_append_vals(marks, &(RsRect){cell->x, cell->y, 1, 1}, 1);
    rs_tile_grid_set_picture(view, sheet->image, sheet->grid, marks);
}

static void show_selected(Replacing *replacing)
{
    const RsSheetMatch *match = replacing->replacement->match;
    const RsChangedTile *tile = selected(replacing);
    show_sheet(rs_dialog_get(replacing->dialog, "old_sheet"), &match->before,
               tile ? &tile->before : NULL);
    show_sheet(rs_dialog_get(replacing->dialog, "new_sheet"), &match->after,
               tile ? &tile->after : NULL);
}

static char *describe(const RsChangedTile *tile, const char *certainty)
{
    return g_strdup_printf("%s\nWas at %d,%d; %s at %d,%d", tile->user, tile->before.x,
                           tile->before.y, certainty, tile->after.x, tile->after.y);
}

static void on_picked(Replacing *replacing, const RsRect *cells)
{
    RsChangedTile *tile = selected(replacing);
    if (!tile)
        return;
    tile->after = (RsPoint){cells->x, cells->y};
    guint place = gtk_single_selection_get_selected(selection_of(replacing));
    guint next = MIN(place + 1, replacing->replacement->changed->len - 1);
    g_autofree char *row = describe(tile, "now");
    gtk_string_list_splice(replacing->list, place, 1, (const char *const[]){row, NULL});
    gtk_single_selection_set_selected(selection_of(replacing), next);
    gtk_widget_activate_action(rs_dialog_get(replacing->dialog, "questions"), "list.scroll-to-item",
                               "u", next);
    show_selected(replacing);
}

static void on_confirm(Replacing *replacing)
{
    g_autoptr(GError) error = NULL;
    if (!rs_sheet_replacement_apply(replacing->replacement, &error)) {
        rs_dialog_complain(replacing->dialog, error);
        return;
    }
    rs_studio_changed(replacing->studio);
    gtk_window_destroy(GTK_WINDOW(replacing->dialog));
}

static void fill(Replacing *replacing)
{
    const RsSheetReplacement *replacement = replacing->replacement;
    g_autoptr(GPtrArray) rows = g_ptr_array_new_with_free_func(g_free);
    RS_ARRAY_EACH (const RsChangedTile, tile, replacement->changed)
        g_ptr_array_add(rows, describe(tile, "probably"));
    rs_text_list_set(replacing->list, rows);
    g_autoptr(GString) summary = g_string_new(NULL);
    g_string_printf(summary, "%d tile%s found again, %u changed.", replacement->found,
                    rs_text_plural(replacement->found), rows->len);
    if (rows->len > 0)
        g_string_append(summary,
                        " Each changed tile has a suggested place; correct those that are wrong.");
    gtk_label_set_text(rs_dialog_get(replacing->dialog, "summary"), summary->str);
    show_selected(replacing);
}

static void on_chosen(const char *const *paths, gpointer parent)
{
    RsStudio *studio = g_object_get_data(parent, "replacing-studio");
    g_autoptr(GError) error = NULL;
    RsSheetReplacement *replacement =
        rs_sheet_replacement_plan(studio->document, studio->sheet, paths[0], &error);
    if (!replacement) {
        rs_prompt_report(GTK_WINDOW(gtk_widget_get_root(parent)), "Could Not Replace the Sheet",
                         error->message);
        return;
    }
    RsDialog *dialog =
        rs_dialog_new(parent, "Replace Sheet", "_Replace", "studio_replace_sheet_dialog");
    Replacing *replacing = g_new(Replacing, 1);
    *replacing = (Replacing){studio, replacement, dialog,
                             rs_text_list_attach(rs_dialog_get(dialog, "questions"))};
    rs_dialog_own(dialog, replacing, replacing_free);
    fill(replacing);
    rs_dialog_connect(dialog, "new_sheet", "picked", G_CALLBACK(on_picked));
    g_signal_connect_swapped(selection_of(replacing), "selection-changed",
                             G_CALLBACK(show_selected), replacing);
    g_signal_connect_swapped(dialog, "confirm", G_CALLBACK(on_confirm), replacing);
    rs_dialog_set_ready(dialog, TRUE);
    gtk_window_present(GTK_WINDOW(dialog));
}

void rs_replace_sheet_dialog_open(GtkWidget *parent, RsStudio *studio)
{
    if (!studio->sheet)
        return;
    RsChooser choice = {RS_CHOOSE_FILE, "Replace Sheet", .filter = "PNG pictures",
                        .suffixes = "png"};
    g_object_set_data(G_OBJECT(parent), "replacing-studio", studio);
    rs_chooser_ask(parent, &choice, on_chosen, parent);
}
