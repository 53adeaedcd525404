/* Where the Import dialog's legend comes from and goes: a guess, a stock one, or a file. */
#include "batch/guard.h"
#include "editor/chooser.h"
#include "editor/library/import_dialog.h"
#include "session/library/import_choices.h"

void rs_importing_use_legend(RsImporting *importing, RsLegend *legend)
{
    RsLegend *old = importing->legend;
    importing->legend = legend;
    rs_importing_show_legend(importing);
    rs_legend_free(old);
}

static void on_stock_chosen(RsImporting *importing)
{
    guint choice = adw_combo_row_get_selected(rs_dialog_get(importing->dialog, "legend"));
    rs_importing_use_legend(importing, choice ? rs_legend_new_stock(&rs_stock_legends()[choice - 1])
                                       : importing->import
                                           ? rs_import_choices_guess(importing->import)
                                           : rs_legend_new());
}

static void on_legend_to_open(const char *const *paths, gpointer data)
{
    RsImporting *importing = data;
    g_autoptr(GError) error = NULL;
    RsLegend *legend = rs_legend_load(paths[0], &error);
    if (!legend) {
        rs_dialog_complain(importing->dialog, error);
        return;
    }
    adw_combo_row_set_selected(rs_dialog_get(importing->dialog, "legend"), 0);
    rs_importing_use_legend(importing, legend);
}

static void on_legend_to_save(const char *const *paths, gpointer data)
{
    RsImporting *importing = data;
    if (!importing->import)
        return;
    g_autoptr(RsLegend) whole = rs_import_propose_legend(importing->import, importing->legend);
    g_autoptr(GError) error = NULL;
    g_autofree char *text = rs_legend_print(whole);
    if (rs_guard_save(paths[0], text, RS_SOURCE_LEGEND, &error))
        rs_dialog_say(importing->dialog, "The legend was saved.");
    else
        rs_dialog_complain(importing->dialog, error);
}

static void on_legend_button(RsImporting *importing, GtkWidget *button)
{
    gboolean saving = button == rs_dialog_get(importing->dialog, "save_legend");
    g_autofree char *folder = g_path_get_dirname(importing->paths[0]);
    RsChooser choice = {saving ? RS_CHOOSE_SAVE : RS_CHOOSE_FILE,
                        saving ? "Save Legend" : "Open Legend",
                        folder,
                        saving ? "legend.json" : NULL,
                        "Legends",
                        "json"};
    rs_chooser_ask(GTK_WIDGET(importing->dialog), &choice,
                   saving ? on_legend_to_save : on_legend_to_open, importing);
}

RsLegend *rs_importing_first_legend(const RsWorkspace *workspace, const char *path)
{
    const char *text = workspace->import_legend;
    RsLegend *legend = g_strcmp0(path, workspace->import_path) == 0
                           ? rs_legend_parse(text, strlen(text), NULL, NULL)
                           : NULL;
    return legend ? legend : rs_legend_new();
}

void rs_importing_connect_legend(RsImporting *importing)
{
    RsDialog *dialog = importing->dialog;
    for (const RsStockLegend *stock = rs_stock_legends(); stock->name; stock++)
        gtk_string_list_append(rs_dialog_get(dialog, "legend_names"), stock->name);
    rs_dialog_connect(dialog, "legend", "notify::selected", G_CALLBACK(on_stock_chosen));
    rs_dialog_connect(dialog, "open_legend", "clicked", G_CALLBACK(on_legend_button));
    rs_dialog_connect(dialog, "save_legend", "clicked", G_CALLBACK(on_legend_button));
}
