/* The libraries and themes that a verb's arguments name. Each function prints its own errors. */
#pragma once

#include "io/monitor.h"
#include "theme/theme.h"

/* An RsLibrary for each of the NULL-terminated `paths` that can be opened. `monitor`, if not NULL,
 * is given their folders. */
GPtrArray *rs_inputs_open_libraries(char **paths, RsMonitor *monitor);

/* The RsTheme for each of `specs`, or when that is NULL for the library's settings: which may be
 * none. NULL when one cannot be loaded. `monitor`, if not NULL, is given their files. */
GPtrArray *rs_inputs_open_themes(char **specs, const RsLibrary *library, RsMonitor *monitor);
