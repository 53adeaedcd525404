#include "batch/watch.h"

#include "io/monitor.h"
#include "model/room.h"

struct RsWatch {
    GMainContext *context;
    RsMonitor *monitor;
    gboolean changed;
};

static gboolean matters(const RsWatch *watch, const char *path)
{
    static const char *const extensions[] = {RS_ROOM_SUFFIX, ".json", ".png", ".tsx", NULL};
    const char *dot = strrchr(path, '.');
    g_autofree char *extension = g_ascii_strdown(dot ? dot : "", -1);
    return g_strv_contains(extensions, extension) || rs_monitor_has_folder(watch->monitor, path) ||
           g_file_test(path, G_FILE_TEST_IS_DIR);
}

static void on_changed(GHashTable *paths, gpointer data)
{
    RsWatch *watch = data;
    GHashTableIter each;
    g_hash_table_iter_init(&each, paths);
    for (gpointer path; g_hash_table_iter_next(&each, &path, NULL);)
        watch->changed = watch->changed || matters(watch, path);
}

RsWatch *rs_watch_new(void)
{
    RsWatch *watch = g_new0(RsWatch, 1);
    watch->context = g_main_context_new();
    g_main_context_push_thread_default(watch->context);
    watch->monitor = rs_monitor_new(on_changed, watch);
    g_main_context_pop_thread_default(watch->context);
    return watch;
}

void rs_watch_free(RsWatch *watch)
{
    rs_monitor_free(watch->monitor);
    g_main_context_unref(watch->context);
    g_free(watch);
}

void rs_watch_add_folder(RsWatch *watch, const char *path)
{
    rs_monitor_add_folder(watch->monitor, path);
}

void rs_watch_add_file(RsWatch *watch, const char *path)
{
    g_autofree char *folder = g_path_get_dirname(path);
    rs_watch_add_folder(watch, folder);
}

void rs_watch_wait(RsWatch *watch)
{
    while (!watch->changed)
        g_main_context_iteration(watch->context, TRUE);
    watch->changed = FALSE;
}
