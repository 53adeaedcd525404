/* inotify is called directly because GFileMonitor does not say when it got no watch. What a watch
 * cannot tell is polled: links, folders without a watch, and which folder a path leads to. */
#include "io/monitor.h"

#include <dirent.h>
#include <errno.h>
#include <sys/inotify.h>
#include <sys/stat.h>
#include <unistd.h>

/* A file is read once its writer has been quiet this long, or has gone on for the longer time. */
#define QUIET (100 * G_TIME_SPAN_MILLISECOND)
#define LONGEST_WAIT G_TIME_SPAN_SECOND
/* Between two polls lies this many times what the last one took, within these bounds. */
#define PAUSE_FACTOR 50
#define SHORTEST_PAUSE (500 * G_TIME_SPAN_MILLISECOND)
#define LONGEST_PAUSE (5 * G_TIME_SPAN_SECOND)
#define EVENTS (IN_MODIFY | IN_ATTRIB | IN_CREATE | IN_DELETE | IN_MOVE | IN_MOVE_SELF | IN_ONLYDIR)

struct RsMonitor {
    GSource source;
    RsMonitorFunc changed;
    gpointer data;
    int inotify;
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

/* Differs when the path leads to another folder or file, or the file was written. */
static gpointer stamp_of(const char *path)
{
    struct stat status;
    if (stat(path, &status) != 0)
        return NULL;
    gsize stamp = status.st_dev * 1000003 + status.st_ino;
    if (!S_ISDIR(status.st_mode))
        stamp = ((stamp * 1000003 + status.st_size) * 1000003 + status.st_ctim.tv_sec) * 1000003 +
                status.st_ctim.tv_nsec;
    return GSIZE_TO_POINTER(stamp);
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
        inotify_rm_watch(folder->monitor->inotify, folder->watch);
    folder->watch = 0;
}

/* Of two paths to one folder, the second gets no watch. */
static void start_watching(Folder *folder)
{
    RsMonitor *monitor = folder->monitor;
    gboolean is_full = g_hash_table_size(monitor->watches) >= RS_MONITOR_MAX_FOLDERS;
    int watch = is_full ? -1 : inotify_add_watch(monitor->inotify, folder->path, EVENTS);
    if (watch > 0 && !g_hash_table_contains(monitor->watches, GINT_TO_POINTER(watch))) {
        folder->watch = watch;
        g_hash_table_insert(monitor->watches, GINT_TO_POINTER(watch), folder);
    } else if (watch < 0 && !monitor->has_warned &&
               (is_full || monitor->inotify < 0 || errno == ENOSPC)) {
        monitor->has_warned = TRUE;
        g_set_error(&monitor->warning, G_FILE_ERROR, G_FILE_ERROR_NOSPC,
                    "Changes to files are noticed late: %s",
                    is_full ? "there are too many folders to watch"
                            : "the system has no inotify watches left");
        note_change(monitor, folder->path);
    }
}

static void list_folder(Folder *folder, gboolean all_changed)
{
    g_autoptr(GHashTable) old = folder->polled;
    folder->polled = new_table(NULL);
    DIR *listing = opendir(folder->path);
    for (const struct dirent *entry; listing && (entry = readdir(listing));) {
        gboolean is_polled =
            !folder->watch || entry->d_type == DT_LNK || entry->d_type == DT_UNKNOWN;
        if (entry->d_name[0] == '.' || !(is_polled || all_changed))
            continue;
        g_autofree char *path = g_build_filename(folder->path, entry->d_name, NULL);
        gpointer stamp = stamp_of(path);
        if (all_changed || (old && stamp != g_hash_table_lookup(old, path)))
            note_change(folder->monitor, path);
        if (is_polled)
            g_hash_table_insert(folder->polled, g_steal_pointer(&path), stamp);
    }
    if (listing)
        closedir(listing);
    g_autoptr(GList) before = old ? g_hash_table_get_keys(old) : NULL;
    for (const GList *path = before; path; path = path->next)
        if (!g_hash_table_contains(folder->polled, path->data))
            note_change(folder->monitor, path->data);
}

static void poll_folder(gpointer path, gpointer value, gpointer unused)
{
    Folder *folder = value;
    gpointer stamp = stamp_of(path);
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

static void take_event(RsMonitor *monitor, const struct inotify_event *event)
{
    Folder *folder = g_hash_table_lookup(monitor->watches, GINT_TO_POINTER(event->wd));
    if (event->mask & IN_Q_OVERFLOW) {
        g_hash_table_foreach(monitor->watches, lose_events, monitor);
    } else if (folder && event->mask & (IN_IGNORED | IN_MOVE_SELF)) {
        lose_events(NULL, folder, monitor);
    } else if (folder && event->len > 0 && event->name[0] != '.') {
        g_autofree char *path = g_build_filename(folder->path, event->name, NULL);
        folder->had_event = TRUE;
        note_change(monitor, path);
    }
}

static gboolean dispatch(GSource *source, GSourceFunc callback, gpointer data)
{
    RsMonitor *monitor = (RsMonitor *)source;
    _Alignas(struct inotify_event) char events[16384];
    for (gssize at = 0, size = read(monitor->inotify, events, sizeof events); at < size;) {
        const struct inotify_event *event = (gpointer)(events + at);
        take_event(monitor, event);
        at += (gssize)(sizeof *event + event->len);
    }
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
    monitor->inotify = inotify_init1(IN_NONBLOCK | IN_CLOEXEC);
    monitor->folders = new_table(folder_free);
    monitor->watches = g_hash_table_new(NULL, NULL);
    monitor->paths = new_table(NULL);
    if (monitor->inotify >= 0)
        g_source_add_unix_fd(&monitor->source, monitor->inotify, G_IO_IN);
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
    if (monitor->inotify >= 0)
        close(monitor->inotify);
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
