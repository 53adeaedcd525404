/* Tells which files changed in a set of folders, a moment after they did. It is for one thread,
 * and calls back from the main context that was that thread's default when it was made. */
#pragma once

#include <glib.h>

/* The system's supply of watches is limited; folders beyond these are not watched. */
#define RS_MONITOR_MAX_FOLDERS 2000

typedef struct RsMonitor RsMonitor;
/* `paths` is a set. Hidden files are left out. */
typedef void (*RsMonitorFunc)(GHashTable *paths, gpointer data);

RsMonitor *rs_monitor_new(RsMonitorFunc changed, gpointer data);
void rs_monitor_free(RsMonitor *monitor);
/* Watches these folders from now on, and no others. */
void rs_monitor_set_folders(RsMonitor *monitor, const GPtrArray *folders);
/* Watches this one too. What is in it may have changed before, so a new one counts as changed. */
void rs_monitor_add_folder(RsMonitor *monitor, const char *folder);
gboolean rs_monitor_has_folder(const RsMonitor *monitor, const char *folder);
