/* Reading whole files, and working with paths. io/write.h changes them. */
#pragma once

#include <glib/gstdio.h>

#define RS_FILE_MAX_SIZE (128 * 1024 * 1024)

/* Reads a regular file of at most RS_FILE_MAX_SIZE bytes. A NUL follows the `size` bytes. */
char *rs_file_read(const char *path, gsize *size, GError **error);
GBytes *rs_file_read_bytes(const char *path, GError **error);
/* Whether the file can be read, and has just these bytes. */
gboolean rs_file_holds(const char *path, GBytes *bytes);

/* The file that `path` ends at when it is a symbolic link; else `path`. The caller frees it. */
char *rs_file_follow_links(const char *path);

/* Whether both paths lead to one file, by whichever letter case or link. */
gboolean rs_file_is_same(const char *a, const char *b);

/* When the file was last written, in microseconds; 0 for NULL or no file. */
guint64 rs_file_time(const char *path);

/* Makes a folder and those above it. */
gboolean rs_file_make_folder(const char *path, GError **error);

/* The way from the folder `from` to `to`, with "/" as the separator; "." when they are the same.
 * On another drive, `to` stays absolute. */
char *rs_file_relative(const char *from, const char *to);

/* Whether `relative` stays below a folder: it is not absolute, and has no empty, "." or ".." part.
 */
gboolean rs_file_stays_below(const char *relative);

/* The file that `reference`, written in the file `owner`, means. Either separator works. */
char *rs_file_beside(const char *owner, const char *reference);

/* The base name without its last extension. */
char *rs_file_stem(const char *path);

/* Whether Windows keeps this name for a device, such as "con" or "COM1.txt". */
gboolean rs_file_is_reserved(const char *name);

/* Makes any text into one harmless path component: no separator, leading dot, control character or
 * name that Windows reserves, and never empty. */
char *rs_file_safe_name(const char *text);

/* The path of something bundled, such as "themes" or "rooms/game.json", in a checkout or an
 * installation. ROOMSMITH_DATA overrides where that is. */
char *rs_file_bundled(const char *relative);
