#include "io/monitor.h"

#include <gio/gio.h>

/* A file is read once its writer has been quiet this long, or has gone on for the longer time. */
#define QUIET (100 * G_TIME_SPAN_MILLISECOND)
#define LONGEST_WAIT G_TIME_SPAN_SECOND

struct RsMonitor {
    RsMonitorFunc changed;
    gpointer data;
    GMainContext *context;
    GHashTable *folders; /* GFileMonitor by path; NULL where the system gave none */
    GHashTable *deleted; /* some of those paths */
    GHashTable *paths;   /* that changed */
    GSource *timer;
    gint64 first_change;
};

static void stop_watching(gpointer folder)
{
    if (folder) {
        g_file_monitor_cancel(folder);
        g_object_unref(folder);
    }
}

static GHashTable *new_table(GDestroyNotify free_value)
{
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, free_value);
}

static void note_change(RsMonitor *monitor, const char *path)
{
    gint64 now = g_get_monotonic_time();
    if (g_hash_table_size(monitor->paths) == 0)
        monitor->first_change = now;
    g_hash_table_add(monitor->paths, g_strdup(path));
    g_source_set_ready_time(monitor->timer, MIN(now + QUIET, monitor->first_change + LONGEST_WAIT));
}

static void on_event(RsMonitor *monitor, GFile *file, GFile *other, GFileMonitorEvent event)
{
    g_autofree char *path = g_file_get_path(file);
    g_autofree char *name = g_file_get_basename(file);
    if (name[0] != '.')
        note_change(monitor, path);
    if (event == G_FILE_MONITOR_EVENT_DELETED && rs_monitor_has_folder(monitor, path))
        g_hash_table_add(monitor->deleted, g_steal_pointer(&path));
}

static GFileMonitor *start_watching(RsMonitor *monitor, const char *path)
{
    g_autoptr(GFile) file = g_file_new_for_path(path);
    g_main_context_push_thread_default(monitor->context);
    GFileMonitor *folder = g_file_monitor_directory(file, G_FILE_MONITOR_NONE, NULL, NULL);
    g_main_context_pop_thread_default(monitor->context);
    if (folder)
        g_signal_connect_swapped(folder, "changed", G_CALLBACK(on_event), monitor);
    return folder;
}

/* GLib takes seconds to notice that a deleted folder is back, as after switching branches. */
static gboolean watch_again(gpointer path, gpointer unused, gpointer data)
{
    RsMonitor *monitor = data;
    if (!g_file_test(path, G_FILE_TEST_IS_DIR))
        return FALSE;
    if (rs_monitor_has_folder(monitor, path))
        g_hash_table_insert(monitor->folders, g_strdup(path), start_watching(monitor, path));
    return TRUE;
}

static gboolean dispatch_timer(GSource *timer, GSourceFunc callback, gpointer data)
{
    RsMonitor *monitor = data;
    g_autoptr(GHashTable) paths = monitor->paths;
    monitor->paths = new_table(NULL);
    g_source_set_ready_time(timer, -1);
    g_hash_table_foreach_remove(monitor->deleted, watch_again, monitor);
    monitor->changed(paths, monitor->data);
    return G_SOURCE_CONTINUE;
}

RsMonitor *rs_monitor_new(RsMonitorFunc changed, gpointer data)
{
    static const GSourceFuncs timer = {.dispatch = dispatch_timer};
    RsMonitor *monitor = g_new(RsMonitor, 1);
    *monitor = (RsMonitor){changed,
                           data,
                           g_main_context_ref_thread_default(),
                           new_table(stop_watching),
                           new_table(NULL),
                           new_table(NULL),
                           g_source_new((GSourceFuncs *)&timer, sizeof(GSource))};
    g_source_set_callback(monitor->timer, NULL, monitor, NULL);
    g_source_attach(monitor->timer, monitor->context);
    return monitor;
}

void rs_monitor_free(RsMonitor *monitor)
{
    g_source_destroy(monitor->timer);
    g_source_unref(monitor->timer);
    g_hash_table_unref(monitor->folders);
    g_hash_table_unref(monitor->deleted);
    g_hash_table_unref(monitor->paths);
    g_main_context_unref(monitor->context);
    g_free(monitor);
}

void rs_monitor_set_folders(RsMonitor *monitor, const GPtrArray *folders)
{
    g_autoptr(GHashTable) old = monitor->folders;
    monitor->folders = new_table(stop_watching);
    for (guint i = 0; i < MIN(folders->len, RS_MONITOR_MAX_FOLDERS); i++) {
        const char *path = folders->pdata[i];
        gpointer key = NULL, folder = NULL;
        if (rs_monitor_has_folder(monitor, path))
            continue;
        g_hash_table_steal_extended(old, path, &key, &folder);
        g_free(key);
        g_hash_table_insert(monitor->folders, g_strdup(path),
                            folder ? folder : start_watching(monitor, path));
    }
}

void rs_monitor_add_folder(RsMonitor *monitor, const char *folder)
{
    g_autofree char *path = g_canonicalize_filename(folder, NULL);
    if (rs_monitor_has_folder(monitor, path))
        return;
    g_hash_table_insert(monitor->folders, g_strdup(path), start_watching(monitor, path));
    note_change(monitor, path);
}

gboolean rs_monitor_has_folder(const RsMonitor *monitor, const char *folder)
{
    return g_hash_table_contains(monitor->folders, folder);
}
