/* Reading and writing whole files so that none is ever left half written. */
#pragma once

#include <glib.h>
#include <glib/gstdio.h>

#define RS_FILE_MAX_SIZE (128 * 1024 * 1024)

/* Reads a regular file of at most RS_FILE_MAX_SIZE bytes. A NUL follows the `size` bytes. */
char *rs_file_read(const char *path, gsize *size, GError **error);
GBytes *rs_file_read_bytes(const char *path, GError **error);
/* Whether the file can be read, and has just these bytes. */
gboolean rs_file_holds(const char *path, GBytes *bytes);

/* Saves a source file: afterwards, even after a crash, it is the old one or the new one. Symbolic
 * links and the mode are kept, and missing folders are made. It syncs, so it is slow in bulk. */
gboolean rs_file_save(const char *path, const void *bytes, gsize size, GError **error);
gboolean rs_file_save_bytes(const char *path, GBytes *bytes, GError **error);

/* Makes a file, and the folders above it, where the name is free. It appears whole or not at all,
 * but is not synced. */
gboolean rs_file_create(const char *path, GBytes *bytes, GError **error);

/* The file that `path` ends at when it is a symbolic link; else `path`. The caller frees it. */
char *rs_file_follow_links(const char *path);

/* Text that is the same for a file by whichever path or link it was reached. The caller frees it.
 */
char *rs_file_identity(const GStatBuf *status);

/* Makes a folder and those above it. */
gboolean rs_file_make_folder(const char *path, GError **error);

/* The way from the folder `from` to `to`, with "/" as the separator; "." when they are the same. */
char *rs_file_relative(const char *from, const char *to);

/* Whether `relative` stays below a folder: it is not absolute, and has no empty, "." or ".." part.
 */
gboolean rs_file_stays_below(const char *relative);

/* The file that `reference`, written in the file `owner`, means. Either separator works. */
char *rs_file_beside(const char *owner, const char *reference);

/* The base name without its last extension. */
char *rs_file_stem(const char *path);

/* Makes any text into one harmless path component: no separator, leading dot, control character or
 * name that Windows reserves, and never empty. */
char *rs_file_safe_name(const char *text);

/* The path of something bundled, such as "themes" or "rooms/game.json", in a checkout or an
 * installation. ROOMSMITH_DATA overrides where that is. */
char *rs_file_bundled(const char *relative);
