/* Formats that no importer reads, so that such a file is named and never taken for a text grid. */
#pragma once

#include <glib.h>

/* Fails, with what the file is and what to do, on such a format. Where `expects_text`, it fails on
 * any binary file too. */
gboolean rs_other_formats_check(const char *path, const char *bytes, gsize size,
                                gboolean expects_text, GError **error);
/* Whether the file's extension is that of another tool's maps. */
gboolean rs_other_formats_have_maps(const char *path);
