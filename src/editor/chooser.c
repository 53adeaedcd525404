#include "editor/chooser.h"

typedef struct {
    GWeakRef parent;
    RsChosenFunc chosen;
    gpointer data;
} Request;

static GStrv chosen_paths(GtkFileChooser *chooser)
{
    g_autoptr(GListModel) files = gtk_file_chooser_get_files(chooser);
    g_autoptr(GStrvBuilder) paths = g_strv_builder_new();
    for (guint i = 0; i < g_list_model_get_n_items(files); i++) {
        g_autoptr(GFile) file = g_list_model_get_item(files, i);
        if (g_file_peek_path(file))
            g_strv_builder_add(paths, g_file_peek_path(file));
    }
    return g_strv_builder_end(paths);
}

static void on_response(GtkNativeDialog *dialog, int response, Request *request)
{
    g_autoptr(GtkWidget) parent = g_weak_ref_get(&request->parent);
    g_auto(GStrv) paths =
        response == GTK_RESPONSE_ACCEPT ? chosen_paths(GTK_FILE_CHOOSER(dialog)) : NULL;
    if (parent && paths && paths[0])
        request->chosen((const char *const *)paths, request->data);
    g_weak_ref_clear(&request->parent);
    g_free(request);
    g_object_unref(dialog);
}

static void add_filters(GtkFileChooser *chooser, const RsChooser *choice)
{
    g_autoptr(GtkFileFilter) some = gtk_file_filter_new();
    g_autoptr(GtkFileFilter) all = gtk_file_filter_new();
    g_auto(GStrv) suffixes = g_strsplit(choice->suffixes, " ", -1);
    for (char **suffix = suffixes; *suffix; suffix++)
        gtk_file_filter_add_suffix(some, *suffix);
    gtk_file_filter_set_name(some, choice->filter);
    gtk_file_filter_add_pattern(all, "*");
    gtk_file_filter_set_name(all, "All Files");
    gtk_file_chooser_add_filter(chooser, some);
    gtk_file_chooser_add_filter(chooser, all);
}

void rs_chooser_ask(GtkWidget *parent, const RsChooser *choice, RsChosenFunc chosen, gpointer data)
{
    GtkFileChooserAction action = GTK_FILE_CHOOSER_ACTION_OPEN;
    if (choice->kind == RS_CHOOSE_FOLDER)
        action = GTK_FILE_CHOOSER_ACTION_SELECT_FOLDER;
    else if (choice->kind == RS_CHOOSE_SAVE)
        action = GTK_FILE_CHOOSER_ACTION_SAVE;
    GtkFileChooserNative *dialog = gtk_file_chooser_native_new(
        choice->title, GTK_WINDOW(gtk_widget_get_root(parent)), action, NULL, NULL);
    GtkFileChooser *chooser = GTK_FILE_CHOOSER(dialog);
    gtk_file_chooser_set_select_multiple(chooser, choice->kind == RS_CHOOSE_FILES);
    if (choice->folder && g_file_test(choice->folder, G_FILE_TEST_IS_DIR)) {
        g_autoptr(GFile) folder = g_file_new_for_path(choice->folder);
        gtk_file_chooser_set_current_folder(chooser, folder, NULL);
    }
    if (choice->name)
        gtk_file_chooser_set_current_name(chooser, choice->name);
    if (choice->filter)
        add_filters(chooser, choice);

    Request *request = g_new(Request, 1);
    *request = (Request){.chosen = chosen, .data = data};
    g_weak_ref_init(&request->parent, parent);
    g_signal_connect(dialog, "response", G_CALLBACK(on_response), request);
    gtk_native_dialog_set_modal(GTK_NATIVE_DIALOG(dialog), TRUE);
    gtk_native_dialog_show(GTK_NATIVE_DIALOG(dialog));
}
