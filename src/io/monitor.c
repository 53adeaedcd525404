/* What a watch cannot tell is polled: links, folders without a watch, and which folder a path leads
 * to. */
#include "io/monitor.h"

#include "io/watch.h"

/* A file is read once its writer has been quiet this long, or has gone on for the longer time. */
#define QUIET (100 * G_TIME_SPAN_MILLISECOND)
#define LONGEST_WAIT G_TIME_SPAN_SECOND
/* Between two polls lies this many times what the last one took, within these bounds. */
#define PAUSE_FACTOR 50
#define SHORTEST_PAUSE (500 * G_TIME_SPAN_MILLISECOND)
#define LONGEST_PAUSE (5 * G_TIME_SPAN_SECOND)

struct RsMonitor {
    GSource source;
    RsMonitorFunc changed;
    gpointer data;
    int queue;
    GHashTable *folders; /* Folder by path */
    GHashTable *watches; /* some of those, by watch */
    GHashTable *paths;   /* that changed */
    gint64 first_change, due;
    GError *warning;
    gboolean has_warned;
};

typedef struct {
    RsMonitor *monitor;
    char *path;
    gpointer stamp;
    int watch;          /* 0 for none */
    GHashTable *polled; /* stamps by path; NULL until it is first listed */
    gboolean had_event, lost_events;
} Folder;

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
    monitor->due = MIN(now + QUIET, monitor->first_change + LONGEST_WAIT);
    g_source_set_ready_time(&monitor->source, monitor->due);
}

static void stop_watching(Folder *folder)
{
    if (g_hash_table_remove(folder->monitor->watches, GINT_TO_POINTER(folder->watch)))
        rs_watch_remove(folder->monitor->queue, folder->watch);
    folder->watch = 0;
}

/* Of two paths to one folder, the second gets no watch. */
static void start_watching(Folder *folder)
{
    RsMonitor *monitor = folder->monitor;
    gboolean is_full = g_hash_table_size(monitor->watches) >= RS_MONITOR_MAX_FOLDERS;
    int watch = is_full ? RS_WATCH_RAN_OUT : rs_watch_add(monitor->queue, folder->path);
    if (watch > 0 && !g_hash_table_contains(monitor->watches, GINT_TO_POINTER(watch))) {
        folder->watch = watch;
        g_hash_table_insert(monitor->watches, GINT_TO_POINTER(watch), folder);
    } else if (watch == RS_WATCH_RAN_OUT && !monitor->has_warned) {
        monitor->has_warned = TRUE;
        g_set_error(&monitor->warning, G_FILE_ERROR, G_FILE_ERROR_NOSPC,
                    "Changes to files are noticed late: %s",
                    is_full ? "there are too many folders to watch"
                            : "the system has no inotify watches left");
        note_change(monitor, folder->path);
    }
}

typedef struct {
    Folder *folder;
    GHashTable *old;
    gboolean all_changed;
} Listing;

static void take_entry(const char *path, gpointer stamp, gboolean is_plain, gpointer data)
{
    const Listing *listing = data;
    Folder *folder = listing->folder;
    if (listing->all_changed || (listing->old && stamp != g_hash_table_lookup(listing->old, path)))
        note_change(folder->monitor, path);
    if (!folder->watch || !is_plain)
        g_hash_table_insert(folder->polled, g_strdup(path), stamp);
}

static void list_folder(Folder *folder, gboolean all_changed)
{
    g_autoptr(GHashTable) old = folder->polled;
    folder->polled = new_table(NULL);
    rs_watch_list(folder->path, !folder->watch || all_changed, take_entry,
                  &(Listing){folder, old, all_changed});
    g_autoptr(GList) before = old ? g_hash_table_get_keys(old) : NULL;
    for (const GList *path = before; path; path = path->next)
        if (!g_hash_table_contains(folder->polled, path->data))
            note_change(folder->monitor, path->data);
}

static void poll_folder(gpointer path, gpointer value, gpointer unused)
{
    Folder *folder = value;
    gpointer stamp = rs_watch_stamp(path);
    gboolean is_replaced = folder->polled && (stamp != folder->stamp || folder->lost_events);
    if (is_replaced) {
        stop_watching(folder);
        note_change(folder->monitor, path);
    }
    gboolean had_watch = folder->watch != 0;
    if (!had_watch && stamp)
        start_watching(folder);
    if (!had_watch || folder->had_event || g_hash_table_size(folder->polled) > 0)
        list_folder(folder, is_replaced || (folder->polled && !had_watch && folder->watch));
    folder->stamp = stamp;
    folder->had_event = folder->lost_events = FALSE;
}

static void lose_events(gpointer unused, gpointer value, gpointer monitor)
{
    Folder *folder = value;
    folder->lost_events = TRUE;
    note_change(monitor, folder->path);
}

static void take_event(int watch, const char *name, gpointer data)
{
    RsMonitor *monitor = data;
    Folder *folder = g_hash_table_lookup(monitor->watches, GINT_TO_POINTER(watch));
    if (watch == RS_WATCH_NONE) {
        g_hash_table_foreach(monitor->watches, lose_events, monitor);
    } else if (folder && !name) {
        lose_events(NULL, folder, monitor);
    } else if (folder && name[0] != '.') {
        g_autofree char *path = g_build_filename(folder->path, name, NULL);
        folder->had_event = TRUE;
        note_change(monitor, path);
    }
}

static gboolean dispatch(GSource *source, GSourceFunc callback, gpointer data)
{
    RsMonitor *monitor = (RsMonitor *)source;
    rs_watch_read(monitor->queue, take_event, monitor);
    gint64 now = g_get_monotonic_time();
    if (now < g_source_get_ready_time(source))
        return G_SOURCE_CONTINUE;
    g_hash_table_foreach(monitor->folders, poll_folder, NULL);
    if (now < monitor->due)
        return G_SOURCE_CONTINUE;
    gint64 pause = PAUSE_FACTOR * (g_get_monotonic_time() - now);
    g_source_set_ready_time(source, now + CLAMP(pause, SHORTEST_PAUSE, LONGEST_PAUSE));
    g_autoptr(GHashTable) paths = monitor->paths;
    monitor->paths = new_table(NULL);
    if (g_hash_table_size(paths) > 0)
        monitor->changed(paths, monitor->data);
    return G_SOURCE_CONTINUE;
}

static void folder_free(gpointer data)
{
    Folder *folder = data;
    stop_watching(folder);
    g_hash_table_unref(folder->polled);
    g_free(folder);
}

RsMonitor *rs_monitor_new(RsMonitorFunc changed, gpointer data)
{
    static const GSourceFuncs functions = {.dispatch = dispatch};
    RsMonitor *monitor = (RsMonitor *)g_source_new((GSourceFuncs *)&functions, sizeof *monitor);
    monitor->changed = changed;
    monitor->data = data;
    monitor->queue = rs_watch_open(&monitor->source);
    monitor->folders = new_table(folder_free);
    monitor->watches = g_hash_table_new(NULL, NULL);
    monitor->paths = new_table(NULL);
    g_source_set_ready_time(&monitor->source, g_get_monotonic_time() + SHORTEST_PAUSE);
    g_source_attach(&monitor->source, g_main_context_get_thread_default());
    return monitor;
}

void rs_monitor_free(RsMonitor *monitor)
{
    g_source_destroy(&monitor->source);
    g_hash_table_unref(monitor->folders);
    g_hash_table_unref(monitor->watches);
    g_hash_table_unref(monitor->paths);
    g_clear_error(&monitor->warning);
    rs_watch_close(monitor->queue);
    g_source_unref(&monitor->source);
}

static void add_folder(RsMonitor *monitor, const char *path, gboolean counts_as_changed)
{
    if (rs_monitor_has_folder(monitor, path))
        return;
    Folder *folder = g_new(Folder, 1);
    *folder = (Folder){monitor, g_strdup(path)};
    g_hash_table_insert(monitor->folders, folder->path, folder);
    poll_folder(folder->path, folder, NULL);
    if (counts_as_changed)
        note_change(monitor, path);
}

void rs_monitor_set_folders(RsMonitor *monitor, const GPtrArray *folders)
{
    GHashTable *old = monitor->folders;
    monitor->folders = new_table(folder_free);
    for (guint i = 0; i < folders->len; i++) {
        gpointer path = NULL, folder = NULL;
        if (g_hash_table_steal_extended(old, folders->pdata[i], &path, &folder))
            g_hash_table_insert(monitor->folders, path, folder);
    }
    g_hash_table_unref(old);
    gboolean kept_some = g_hash_table_size(monitor->folders) > 0;
    for (guint i = 0; i < folders->len; i++) {
        g_autofree char *above = g_path_get_dirname(folders->pdata[i]);
        add_folder(monitor, folders->pdata[i], kept_some && rs_monitor_has_folder(monitor, above));
    }
}

void rs_monitor_add_folder(RsMonitor *monitor, const char *folder)
{
    g_autofree char *path = g_canonicalize_filename(folder, NULL);
    add_folder(monitor, path, TRUE);
}

gboolean rs_monitor_has_folder(const RsMonitor *monitor, const char *folder)
{
    return g_hash_table_contains(monitor->folders, folder);
}

GError *rs_monitor_take_warning(RsMonitor *monitor)
{
    return g_steal_pointer(&monitor->warning);
}
