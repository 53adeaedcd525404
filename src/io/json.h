/* The one reader in front of cJSON. It takes comments, trailing commas and any encoding that
 * io/text.h does; refuses duplicate keys, bad escapes and trailing text; and knows the line and
 * column of every value. */
#pragma once

#include <cJSON.h>
#include <glib.h>

#define RS_JSON_MAX_DEPTH 100
#define RS_JSON_MAX_VALUES 6000000

typedef struct RsJsonFile RsJsonFile;

/* A value in a file, which it borrows. `node` is NULL for one that is absent. Read numbers from
 * `valuedouble`: `valueint` saturates. */
typedef struct {
    const RsJsonFile *file;
    const cJSON *node;
} RsJson;

RsJsonFile *rs_json_load(const char *path, GError **error);
/* `path` names the bytes in errors. */
RsJsonFile *rs_json_parse(const void *bytes, gsize size, const char *path, GError **error);
void rs_json_free(RsJsonFile *file);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RsJsonFile, rs_json_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(cJSON, cJSON_Delete)

RsJson rs_json_root(const RsJsonFile *file);
const char *rs_json_path(const RsJsonFile *file);

/* The member `key`, whatever its letter case; absent when `object` is absent or no object. */
RsJson rs_json_get(RsJson object, const char *key);

/* Each item of a list or member of an object; a member's key is `item.node->string`. */
#define RS_JSON_EACH(item, parent)                                                                \
    for (RsJson item = {(parent).file, (parent).node ? (parent).node->child : NULL}; (item).node; \
         (item).node = (item).node->next)

/* Sets an error at the value (at its key, for a member) and returns FALSE. */
gboolean rs_json_fail(RsJson value, GError **error, const char *format, ...) G_GNUC_PRINTF(3, 4);
/* Moves the error that is already set to the value, and returns FALSE. */
gboolean rs_json_locate(RsJson value, GError **error);
/* Sets `unknown WHAT "NAME"`, with the nearest of the NULL-terminated `known`; returns FALSE. */
gboolean rs_json_fail_unknown(RsJson value, const char *what, const char *name,
                              const char *const *known, GError **error);
/* Where rs_json_fail() would point; 1,1 for an absent value. */
void rs_json_place(RsJson value, int *line, int *column);

/* Everything below accepts an absent value, and then leaves its output alone. */

/* An object with only the NULL-terminated `keys`, each once in any letter case. "$schema" and
 * "comment" are always allowed. With NULL `keys`, any object. */
gboolean rs_json_check_object(RsJson value, const char *const *keys, GError **error);
gboolean rs_json_check_list(RsJson value, GError **error);
/* Refuses a "format" member newer than `newest`. */
gboolean rs_json_check_format(RsJson root, int newest, GError **error);
/* Fails when `object` lacks `key`. */
gboolean rs_json_require(RsJson object, const char *key, GError **error);

gboolean rs_json_read_bool(RsJson value, gboolean *out, GError **error);
gboolean rs_json_read_int(RsJson value, int least, int most, int *out, GError **error);
gboolean rs_json_read_number(RsJson value, double least, double most, double *out, GError **error);
/* A list of exactly `count` whole numbers. */
gboolean rs_json_read_ints(RsJson value, int count, int least, int most, int *out, GError **error);
/* `*out` borrows from the file. */
gboolean rs_json_read_string(RsJson value, const char **out, GError **error);
/* A string of the caller's own. The old `*out` is freed. */
gboolean rs_json_read_copy(RsJson value, char **out, GError **error);
/* "#rrggbb", as 0xrrggbb. */
gboolean rs_json_read_colour(RsJson value, guint32 *out, GError **error);
/* One string or a list of them. The old `*out` is freed, and the caller frees the new. */
gboolean rs_json_read_strings(RsJson value, GStrv *out, GError **error);
/* The place of a string among the NULL-terminated `choices`, whatever its letter case. */
gboolean rs_json_read_choice(RsJson value, const char *const *choices, int *out, GError **error);

/* JSON as a person would lay it out, short lists and objects on one line, with a final newline.
 * The locale does not matter. The caller frees it. */
char *rs_json_print(const cJSON *value);
/* rs_json_print() and rs_write_own() in one. */
gboolean rs_json_save(const cJSON *value, const char *path, GError **error);
/* Gives `object` the member `key`, in the place of one of that name in any letter case. It takes
 * `value`; NULL removes the member. */
void rs_json_set(cJSON *object, const char *key, cJSON *value);
/* The same for a text or a list of them. NULL, and one that is empty, removes the member. */
void rs_json_set_text(cJSON *object, const char *key, const char *text);
void rs_json_set_strings(cJSON *object, const char *key, GStrv strings);

/* A path is kept as a URI, since a file's name need not be UTF-8. Both give NULL for no path. */
cJSON *rs_json_new_path(const char *path);
char *rs_json_path_value(RsJson value);
