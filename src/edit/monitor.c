#include "edit/monitor.h"

#include <gio/gio.h>

/* A file is read once its writer has been quiet this long, or has gone on for the longer time. */
#define QUIET_MS 120
#define LONGEST_WAIT_MS 1500

struct RsMonitor {
    RsMonitorFunc changed;
    gpointer data;
    GHashTable *watches; /* GFileMonitor by folder */
    GHashTable *paths;
    guint timer;
    gint64 first_event;
};

static void watch_free(gpointer watch)
{
    g_file_monitor_cancel(watch);
    g_object_unref(watch);
}

static GHashTable *new_table(GDestroyNotify free_value)
{
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, free_value);
}

RsMonitor *rs_monitor_new(RsMonitorFunc changed, gpointer data)
{
    RsMonitor *monitor = g_new(RsMonitor, 1);
    *monitor = (RsMonitor){changed, data, new_table(watch_free), new_table(NULL)};
    return monitor;
}

void rs_monitor_free(RsMonitor *monitor)
{
    g_clear_handle_id(&monitor->timer, g_source_remove);
    g_hash_table_unref(monitor->watches);
    g_hash_table_unref(monitor->paths);
    g_free(monitor);
}

static gboolean on_quiet(gpointer data)
{
    RsMonitor *monitor = data;
    g_autoptr(GHashTable) paths = monitor->paths;
    monitor->paths = new_table(NULL);
    monitor->timer = 0;
    monitor->changed(paths, monitor->data);
    return G_SOURCE_REMOVE;
}

static void on_event(RsMonitor *monitor, GFile *file)
{
    g_autofree char *name = g_file_get_basename(file);
    if (name[0] == '.')
        return;
    g_hash_table_add(monitor->paths, g_file_get_path(file));
    gint64 now = g_get_monotonic_time();
    if (!monitor->timer)
        monitor->first_event = now;
    else if (now - monitor->first_event > LONGEST_WAIT_MS * G_TIME_SPAN_MILLISECOND)
        return;
    g_clear_handle_id(&monitor->timer, g_source_remove);
    monitor->timer = g_timeout_add(QUIET_MS, on_quiet, monitor);
}

static GFileMonitor *watch_new(RsMonitor *monitor, const char *folder)
{
    g_autoptr(GFile) file = g_file_new_for_path(folder);
    GFileMonitor *watch = g_file_monitor_directory(file, G_FILE_MONITOR_NONE, NULL, NULL);
    if (watch)
        g_signal_connect_swapped(watch, "changed", G_CALLBACK(on_event), monitor);
    return watch;
}

void rs_monitor_set_folders(RsMonitor *monitor, const GPtrArray *folders)
{
    g_autoptr(GHashTable) old = monitor->watches;
    monitor->watches = new_table(watch_free);
    for (guint i = 0; i < MIN(folders->len, RS_MONITOR_MAX_FOLDERS); i++) {
        const char *folder = folders->pdata[i];
        gpointer key = NULL, watch = NULL;
        if (rs_monitor_has_folder(monitor, folder))
            continue;
        if (!g_hash_table_steal_extended(old, folder, &key, &watch))
            watch = watch_new(monitor, folder);
        g_free(key);
        if (watch)
            g_hash_table_insert(monitor->watches, g_strdup(folder), watch);
    }
}

gboolean rs_monitor_has_folder(const RsMonitor *monitor, const char *folder)
{
    return g_hash_table_contains(monitor->watches, folder);
}
