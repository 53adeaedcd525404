/* Runs one function over many items on all cores. */
#pragma once

#include <gio/gio.h>

#define RS_PARALLEL_MAX_JOBS 256

/* `worker` is below rs_parallel_workers(), and no two calls with the same one overlap, so it can
 * pick memory to reuse. Worker 0 is the calling thread. Keep results by `index`: their order then
 * does not depend on the number of jobs, and they need no lock. */
typedef void (*RsParallelFunc)(guint index, guint worker, gpointer data);

/* How many workers share `count` items: at least 1. `jobs` of 0 means one a core. */
guint rs_parallel_workers(guint count, int jobs);

/* Calls `func` for each index below `count`, and returns when all calls have. Once `cancellable`
 * (which may be NULL) is cancelled no more begin, and the result is FALSE. */
gboolean rs_parallel_run(guint count, int jobs, RsParallelFunc func, gpointer data,
                         GCancellable *cancellable);
