#include "editor/application.h"

#include "editor/main_window.h"
#include "editor/widget.h"
#include "io/process.h"
#include "io/system.h"
#include "session/library/starter.h"

#include <locale.h>

typedef struct {
    char *path; /* or NULL */
    RsWorkspace *workspace;
    int status;
} Start;

/* libadwaita loads style.css by itself. It would load a style-dark.css too, but warns about that
 * from 1.9 on, and the media queries that replace it are not in GTK 4.8. */
static void fill_styles(GtkCssProvider *provider)
{
    g_auto(GStrv) names = g_resources_enumerate_children(RS_RESOURCES, 0, NULL);
    g_autoptr(GString) all = g_string_new(NULL);
    gboolean dark = adw_style_manager_get_dark(adw_style_manager_get_default());
    for (char **name = names; *name; name++)
        if (g_str_has_suffix(*name, ".css") && !g_str_equal(*name, "style.css") &&
            (dark || !g_str_equal(*name, "style_when_dark.css")))
            g_string_append_printf(all, "@import url('resource://" RS_RESOURCES "%s');\n", *name);
    gtk_css_provider_load_from_data(provider, all->str, -1);
}

static void load_styles(void)
{
    g_autoptr(GtkCssProvider) provider = gtk_css_provider_new();
    fill_styles(provider);
    rs_follow(provider, adw_style_manager_get_default(), "notify::dark", fill_styles);
    /* Above style.css, whose accent colour the dark one replaces. */
    gtk_style_context_add_provider_for_display(gdk_display_get_default(),
                                               GTK_STYLE_PROVIDER(provider),
                                               GTK_STYLE_PROVIDER_PRIORITY_APPLICATION + 1);
}

static void look_for_an_icon(GTask *task, gpointer icons, gpointer data, GCancellable *cancellable)
{
    g_task_return_boolean(task, gtk_icon_theme_has_icon(icons, "image-missing"));
}

/* The first look-up reads the icon theme's index. GTK allows look-ups on any thread, so another
 * core does that while the window is built. */
static void index_icons(void)
{
    g_autoptr(GTask) task =
        g_task_new(gtk_icon_theme_get_for_display(gdk_display_get_default()), NULL, NULL, NULL);
    g_task_run_in_thread(task, look_for_an_icon);
}

static gboolean open_own_copy(RsWorkspace *workspace, const char *part, GError **error)
{
    gboolean temporary = FALSE;
    g_autofree char *folder = rs_starter_library(&temporary, error);
    g_autofree char *path = folder ? g_build_filename(folder, part, NULL) : NULL;
    if (!path || !rs_workspace_open(workspace, path, error))
        return FALSE;
    if (temporary)
        rs_workspace_toast(workspace,
                           "Your home folder cannot be written, so these rooms are in %s", folder);
    return TRUE;
}

static gboolean open_last(RsWorkspace *workspace, GError **error)
{
    const RsPreferences *preferences = workspace->session->preferences;
    g_autofree char *room = g_strdup(preferences->room);
    for (guint i = 0; i < preferences->recent->len; i++) {
        g_autofree char *folder = g_strdup(preferences->recent->pdata[i]);
        if (!rs_workspace_open(workspace, folder, NULL))
            continue;
        if (room && !workspace->session->document && g_str_has_prefix(room, folder) &&
            g_file_test(room, G_FILE_TEST_EXISTS))
            rs_workspace_open_room(workspace, room, NULL);
        return TRUE;
    }
    return open_own_copy(workspace, "", error);
}

static gboolean open_first(Start *start, GError **error)
{
    if (!start->path)
        return open_last(start->workspace, error);
    RsPreferences *preferences = start->workspace->session->preferences;
    if (!g_str_equal(preferences->view, "markers")) /* what was asked for shows on one canvas */
        rs_text_set(&preferences->view, "finished");
    g_autofree char *installed = rs_starter_installed_part(start->path);
    if (installed)
        return open_own_copy(start->workspace, installed, error);
    if (!g_file_test(start->path, G_FILE_TEST_EXISTS))
        return rs_workspace_open(start->workspace, start->path, error);
    /* Whoever started it from a file manager sees no terminal. */
    g_autoptr(GError) failure = NULL;
    if (rs_workspace_open(start->workspace, start->path, &failure))
        return TRUE;
    g_printerr("%s\n", failure->message);
    rs_workspace_report(start->workspace, "Could Not Open", failure);
    return open_last(start->workspace, error);
}

static void on_activate(GtkApplication *application, Start *start)
{
    index_icons();
    load_styles();
    gtk_window_set_default_icon_name(g_application_get_application_id(G_APPLICATION(application)));
    start->workspace = g_object_new(RS_TYPE_WORKSPACE, NULL);
    GtkWindow *window = rs_main_window_new(application, start->workspace);
    g_set_weak_pointer(&start->workspace->window, GTK_WIDGET(window));
    g_autoptr(GError) error = NULL;
    if (open_first(start, &error)) {
        rs_main_window_present(RS_MAIN_WINDOW(window), !start->path);
    } else {
        g_printerr("%s\n", error->message);
        start->status = 1;
        gtk_window_destroy(window);
    }
}

/* Nobody is there to ask: unsaved rooms stay behind as drafts. */
static gboolean on_terminate(gpointer data)
{
    g_autoptr(GList) windows = g_list_copy(gtk_application_get_windows(data));
    for (GList *window = windows; window; window = window->next)
        gtk_window_destroy(window->data);
    return G_SOURCE_CONTINUE;
}

static int run(Start *start)
{
    g_autoptr(AdwApplication) application =
        adw_application_new("app.roomsmith.Roomsmith", G_APPLICATION_NON_UNIQUE);
    g_signal_connect(application, "activate", G_CALLBACK(on_activate), start);
    rs_process_on_terminate(on_terminate, application);
    int status = g_application_run(G_APPLICATION(application), 0, NULL);
    if (start->workspace) {
        rs_session_close(start->workspace->session);
        g_object_unref(start->workspace);
    }
    return status ? status : start->status;
}

int rs_application_run(char **argv)
{
    setlocale(LC_ALL, "");
    g_set_prgname("roomsmith-editor");
    g_set_application_name("Roomsmith");
    gboolean version = FALSE;
    g_auto(GStrv) paths = NULL;
    const GOptionEntry options[] = {
        {"version", 0, 0, G_OPTION_ARG_NONE, &version, "Print the version"},
        {G_OPTION_REMAINING, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &paths, NULL, "[PATH]"},
        {NULL},
    };
    g_autoptr(GOptionContext) context = g_option_context_new(NULL);
    g_option_context_set_summary(context, "Opens a room or a library; else the last library.");
    g_option_context_add_main_entries(context, options, NULL);
    g_auto(GStrv) arguments = g_strdupv(argv);
    g_autoptr(GError) error = NULL;
    if (!g_option_context_parse_strv(context, &arguments, &error) || (paths && paths[1])) {
        g_printerr("roomsmith-editor: error: %s; see --help\n",
                   error ? error->message : "give one room or library");
        return 2;
    }
    if (version) {
        g_print("roomsmith-editor " RS_VERSION "\n");
        return 0;
    }
    if (!gtk_init_check()) {
        g_printerr("roomsmith-editor: error: no display; `roomsmith` works without one\n");
        return 1;
    }
    g_autofree char *path = paths ? rs_system_listed_path(paths[0]) : NULL;
    return run(&(Start){.path = path});
}
