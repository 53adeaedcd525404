/* Tells which files changed in a set of folders, a moment after they did, on the main loop. */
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
gboolean rs_monitor_has_folder(const RsMonitor *monitor, const char *folder);
