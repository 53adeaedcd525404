/* Tells which files changed in a set of folders, a moment after they did. It is for one thread,
 * and calls back from the main context that was that thread's default when it was made. */
#pragma once

#include <glib.h>

/* The system's supply of watches is limited; folders beyond these are polled. */
#define RS_MONITOR_MAX_FOLDERS 2000

typedef struct RsMonitor RsMonitor;
/* `paths` is a set. Hidden files are left out. A symbolic link changes when its target does. A
 * folder that was replaced has changed, and so has all that it now holds. */
typedef void (*RsMonitorFunc)(GHashTable *paths, gpointer data);

RsMonitor *rs_monitor_new(RsMonitorFunc changed, gpointer data);
void rs_monitor_free(RsMonitor *monitor);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RsMonitor, rs_monitor_free)
/* Watches these folders from now on, and no others. A new subfolder counts as changed. */
void rs_monitor_set_folders(RsMonitor *monitor, const GPtrArray *folders);
/* Watches this one too. What is in it may have changed before, so a new one counts as changed. */
void rs_monitor_add_folder(RsMonitor *monitor, const char *folder);
gboolean rs_monitor_has_folder(const RsMonitor *monitor, const char *folder);
/* For the callback: what to tell the user, the first time a folder gets no watch; else NULL. */
GError *rs_monitor_take_warning(RsMonitor *monitor);
