#include "editor/library/dialogs.h"

#include "editor/chooser.h"
#include "editor/dialog.h"
#include "io/file.h"
#include "session/library/starter.h"

typedef struct {
    RsDialog *dialog;
    RsWorkspace *workspace;
    char *parent;
} Founding;

static void founding_free(gpointer data)
{
    g_free(((Founding *)data)->parent);
    g_free(data);
}

static char *typed_name(const Founding *founding)
{
    return g_strstrip(g_strdup(gtk_editable_get_text(rs_dialog_get(founding->dialog, "name"))));
}

static void on_changed(Founding *founding)
{
    g_autofree char *name = typed_name(founding);
    g_autofree char *shown = g_filename_display_name(founding->parent);
    adw_action_row_set_subtitle(rs_dialog_get(founding->dialog, "place"), shown);
    rs_dialog_set_ready(founding->dialog, *name);
    rs_dialog_say(founding->dialog, NULL);
}

static void on_chosen(const char *const *paths, gpointer data)
{
    Founding *founding = data;
    rs_text_set(&founding->parent, paths[0]);
    on_changed(founding);
}

static void on_choose(Founding *founding)
{
    RsChooser choice = {RS_CHOOSE_FOLDER, "Folder for the New Library", founding->parent};
    rs_chooser_ask(GTK_WIDGET(founding->dialog), &choice, on_chosen, founding);
}

static void on_confirm(Founding *founding)
{
    g_autofree char *name = typed_name(founding);
    g_autofree char *safe = rs_file_safe_name(name);
    g_autofree char *folder = g_build_filename(founding->parent, safe, NULL);
    gboolean markers = gtk_switch_get_active(rs_dialog_get(founding->dialog, "markers"));
    gboolean kinds = markers && gtk_switch_get_active(rs_dialog_get(founding->dialog, "kinds"));
    g_autoptr(GError) error = NULL;
    if (rs_starter_new_library(folder, markers, kinds, &error) &&
        rs_workspace_open(founding->workspace, folder, &error))
        gtk_window_destroy(GTK_WINDOW(founding->dialog));
    else
        rs_dialog_complain(founding->dialog, error);
}

void rs_new_library_dialog_open(GtkWidget *parent, RsWorkspace *workspace)
{
    RsDialog *dialog = rs_dialog_new(parent, "New Library", "C_reate", "library_new_dialog");
    Founding *founding =
        g_memdup2(&(Founding){dialog, workspace, g_strdup(g_get_home_dir())}, sizeof(Founding));
    rs_dialog_own(dialog, founding, founding_free);
    rs_dialog_connect(dialog, "name", "changed", G_CALLBACK(on_changed));
    rs_dialog_connect(dialog, "choose", "clicked", G_CALLBACK(on_choose));
    g_signal_connect_swapped(dialog, "confirm", G_CALLBACK(on_confirm), founding);
    on_changed(founding);
    gtk_window_present(GTK_WINDOW(dialog));
    gtk_widget_grab_focus(rs_dialog_get(dialog, "name"));
}
