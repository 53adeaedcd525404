/* The operating system's part of io/monitor.h. watch_unix.c and watch_windows.c each give all of
 * it. `queue` is what rs_watch_open() returned. */
#pragma once

#include <glib.h>

/* What rs_watch_add() returns in place of a watch, which is above 0. */
enum {
    RS_WATCH_NONE = 0,
    RS_WATCH_RAN_OUT = -1
};

/* Makes a queue of events, which wakes `source`. */
int rs_watch_open(GSource *source);
void rs_watch_close(int queue);
/* Two paths to one folder get the same watch. */
int rs_watch_add(int queue, const char *folder);
void rs_watch_remove(int queue, int watch);

/* `name` changed in the watched folder. For NULL, events were lost: of all folders, with
 * RS_WATCH_NONE. */
typedef void (*RsWatchFunc)(int watch, const char *name, gpointer data);
void rs_watch_read(int queue, RsWatchFunc function, gpointer data);

/* Differs when the path leads to another folder or file, or the file was written. NULL for none. */
gpointer rs_watch_stamp(const char *path);

/* `is_plain` when a watch on the folder would tell of this entry's changes. */
typedef void (*RsWatchEntryFunc)(const char *path, gpointer stamp, gboolean is_plain,
                                 gpointer data);
/* Lists the entries of `folder` that are not hidden; the plain ones only `with_plain`. */
void rs_watch_list(const char *folder, gboolean with_plain, RsWatchEntryFunc function,
                   gpointer data);
