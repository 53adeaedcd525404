/* The guarded way to change a source file: a room, theme, recipe or anything else a person made. */
#pragma once

#include <glib.h>

#define RS_STAGED_PREFIX ".roomsmith-staged-"

/* Saves a source file if it still holds `expected`, or for NULL if it does not exist. That is
 * compared under the folder's lock, at the moment of replacing. Otherwise it fails with
 * RS_ERROR_CHANGED and leaves the file alone. After a crash the file is the old one or the new one.
 * Symbolic links and the mode are kept, and missing folders are made. */
gboolean rs_write_source(const char *path, GBytes *expected, GBytes *bytes, GError **error);

/* As safe, but with no lock and whatever the file holds: for the program's own files. */
gboolean rs_write_own(const char *path, const void *bytes, gsize size, GError **error);
/* Makes a file where the name is free. It is not synced, so it is quick in bulk. */
gboolean rs_write_new(const char *path, GBytes *bytes, GError **error);

/* rs_write_source() in two steps, for a caller that holds the lock. The first writes and syncs the
 * file `staged`. The second moves that into place, or removes it and fails. */
gboolean rs_write_stage(const char *path, const char *staged, GBytes *bytes, GError **error);
gboolean rs_write_commit(const char *path, const char *staged, GBytes *expected, GError **error);
/* A unique name for that, beside the file that `path` leads to. The caller frees it. */
char *rs_write_staged_path(const char *path);

/* Fails with RS_ERROR_CHANGED unless the file holds `expected`, or for NULL does not exist. */
gboolean rs_write_expect(const char *path, GBytes *expected, GError **error);
