#include "batch/watch.h"

#define PAUSE (80 * G_TIME_SPAN_MILLISECOND)
/* A steady stream of changes does not put the work off for ever. */
#define LONGEST_WAIT G_TIME_SPAN_SECOND

struct RsWatch {
    GMainContext *context;
    GHashTable *monitors; /* whole path -> GFileMonitor */
    GSource *timer;
    gint64 first_change; /* 0 when there was none */
    gboolean ready;
};

static gboolean dispatch_timer(GSource *source, GSourceFunc callback, gpointer data)
{
    g_source_set_ready_time(source, -1);
    return callback(data);
}

static gboolean on_pause(gpointer data)
{
    ((RsWatch *)data)->ready = TRUE;
    return G_SOURCE_CONTINUE;
}

static void free_monitor(gpointer monitor)
{
    g_file_monitor_cancel(monitor);
    g_object_unref(monitor);
}

RsWatch *rs_watch_new(void)
{
    static const GSourceFuncs timer_functions = {.dispatch = dispatch_timer};
    RsWatch *watch = g_new0(RsWatch, 1);
    watch->context = g_main_context_new();
    watch->monitors = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, free_monitor);
    watch->timer = g_source_new((GSourceFuncs *)&timer_functions, sizeof(GSource));
    g_source_set_callback(watch->timer, on_pause, watch, NULL);
    g_source_attach(watch->timer, watch->context);
    return watch;
}

void rs_watch_free(RsWatch *watch)
{
    g_hash_table_unref(watch->monitors);
    g_source_destroy(watch->timer);
    g_source_unref(watch->timer);
    g_main_context_unref(watch->context);
    g_free(watch);
}

static void note_change(RsWatch *watch)
{
    gint64 now = g_get_monotonic_time();
    if (!watch->first_change)
        watch->first_change = now;
    g_source_set_ready_time(watch->timer, MIN(now + PAUSE, watch->first_change + LONGEST_WAIT));
}

static gboolean matters(const RsWatch *watch, const char *path)
{
    static const char *const extensions[] = {".room", ".json", ".png", ".tsx", NULL};
    g_autofree char *name = g_path_get_basename(path);
    g_autofree char *extension = g_ascii_strdown(strchr(name, '.') ? strrchr(name, '.') : "", -1);
    return *name != '.' &&
           (g_strv_contains(extensions, extension) ||
            g_hash_table_contains(watch->monitors, path) || g_file_test(path, G_FILE_TEST_IS_DIR));
}

static void on_change(GFileMonitor *monitor, GFile *file, GFile *other, GFileMonitorEvent event,
                      gpointer data)
{
    RsWatch *watch = data;
    const char *path = g_file_peek_path(file);
    if (matters(watch, path))
        note_change(watch);
    /* A folder that is made again needs a new monitor at once; GLib would take seconds. */
    if (event == G_FILE_MONITOR_EVENT_DELETED)
        g_hash_table_remove(watch->monitors, path);
}

void rs_watch_add_folder(RsWatch *watch, const char *path)
{
    g_autoptr(GFile) folder = g_file_new_for_path(path);
    if (g_hash_table_contains(watch->monitors, g_file_peek_path(folder)))
        return;
    g_main_context_push_thread_default(watch->context);
    GFileMonitor *monitor = g_file_monitor_directory(folder, G_FILE_MONITOR_NONE, NULL, NULL);
    g_main_context_pop_thread_default(watch->context);
    if (!monitor)
        return;
    g_signal_connect(monitor, "changed", G_CALLBACK(on_change), watch);
    g_hash_table_insert(watch->monitors, g_file_get_path(folder), monitor);
    note_change(watch);
}

void rs_watch_add_file(RsWatch *watch, const char *path)
{
    g_autofree char *folder = g_path_get_dirname(path);
    rs_watch_add_folder(watch, folder);
}

static void wake(GCancellable *cancellable, gpointer context)
{
    g_main_context_wakeup(context);
}

gboolean rs_watch_wait(RsWatch *watch, GCancellable *cancellable)
{
    gulong handler =
        cancellable ? g_cancellable_connect(cancellable, G_CALLBACK(wake), watch->context, NULL)
                    : 0;
    while (!watch->ready && !g_cancellable_is_cancelled(cancellable))
        g_main_context_iteration(watch->context, TRUE);
    g_cancellable_disconnect(cancellable, handler);
    watch->ready = FALSE;
    watch->first_change = 0;
    return !g_cancellable_is_cancelled(cancellable);
}
