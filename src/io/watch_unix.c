/* inotify is called directly because GFileMonitor does not say when it got no watch. */
#include "io/watch.h"

#include <dirent.h>
#include <errno.h>
#include <sys/inotify.h>
#include <sys/stat.h>
#include <unistd.h>

#define EVENTS (IN_MODIFY | IN_ATTRIB | IN_CREATE | IN_DELETE | IN_MOVE | IN_MOVE_SELF | IN_ONLYDIR)

int rs_watch_open(GSource *source)
{
    int queue = inotify_init1(IN_NONBLOCK | IN_CLOEXEC);
    if (queue >= 0)
        g_source_add_unix_fd(source, queue, G_IO_IN);
    return queue;
}

void rs_watch_close(int queue)
{
    if (queue >= 0)
        close(queue);
}

int rs_watch_add(int queue, const char *folder)
{
    int watch = inotify_add_watch(queue, folder, EVENTS);
    if (watch > 0)
        return watch;
    return queue < 0 || errno == ENOSPC ? RS_WATCH_RAN_OUT : RS_WATCH_NONE;
}

void rs_watch_remove(int queue, int watch)
{
    inotify_rm_watch(queue, watch);
}

void rs_watch_read(int queue, RsWatchFunc function, gpointer data)
{
    _Alignas(struct inotify_event) char events[16384];
    for (gssize at = 0, size = read(queue, events, sizeof events); at < size;) {
        const struct inotify_event *event = (gpointer)(events + at);
        if (event->mask & IN_Q_OVERFLOW)
            function(RS_WATCH_NONE, NULL, data);
        else if (event->mask & (IN_IGNORED | IN_MOVE_SELF))
            function(event->wd, NULL, data);
        else if (event->len > 0)
            function(event->wd, event->name, data);
        at += (gssize)(sizeof *event + event->len);
    }
}

gpointer rs_watch_stamp(const char *path)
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

void rs_watch_list(const char *folder, gboolean with_plain, RsWatchEntryFunc function,
                   gpointer data)
{
    DIR *listing = opendir(folder);
    if (!listing)
        return;
    for (const struct dirent *entry; (entry = readdir(listing));) {
        gboolean is_plain = entry->d_type != DT_LNK && entry->d_type != DT_UNKNOWN;
        if (entry->d_name[0] == '.' || (is_plain && !with_plain))
            continue;
        g_autofree char *path = g_build_filename(folder, entry->d_name, NULL);
        function(path, rs_watch_stamp(path), is_plain, data);
    }
    closedir(listing);
}
