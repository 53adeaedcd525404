/* Edits of a room's header. */
#include "base/error.h"
#include "base/hash.h"
#include "batch/room_edit.h"

/* A room has any number of these lines, so setting one adds it. */
static const char *const repeating_keys[] = {"pin", "at", "placed", "object", "roll", "part", NULL};

static gboolean has_key(const char *line, const char *key)
{
    gsize length = strlen(key);
    return g_ascii_strncasecmp(line, key, length) == 0 && line[length] == ':';
}

/* The room's file with the line `key: value`, or for an empty value with no such line. */
static char *print_with(const RsRoom *room, const char *key, const char *value)
{
    RsRoom plain = *room;
    plain.source = NULL;
    g_autoptr(GBytes) bytes = rs_room_print(&plain);
    g_autofree char *text = g_strndup(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    g_autofree char *lower = g_ascii_strdown(key, -1);
    g_autofree char *wanted = g_strdup_printf("%s: %s", key, value);
    gboolean adds = *value && g_strv_contains(repeating_keys, lower);
    GStrv line = lines;
    GString *out = g_string_new(NULL);
    if (g_strv_contains((const char *const *)lines, "---")) {
        for (; !g_str_equal(*line, "---"); line++)
            if (adds ? !g_str_equal(*line, wanted) : !has_key(*line, key))
                g_string_append_printf(out, "%s\n", *line);
        line++;
    }
    g_autofree char *grid = g_strjoinv("\n", line);
    g_string_append_printf(out, "%s%s---\n%s", *value ? wanted : "", *value ? "\n" : "", grid);
    return g_string_free(out, FALSE);
}

/* The room's own reader judges the value, so every key means what it means in a file. */
gboolean rs_room_edit_set_header(const RsRoomEdit *edit, RsRoom *room, GPtrArray *notes,
                                 GError **error)
{
    g_autofree char *key = g_strstrip(g_strdup(edit->word));
    g_autofree char *value = g_strstrip(g_strdup(edit->other));
    if (!*key || strchr(key, ':') || !rs_room_edit_is_one_line(key) ||
        !rs_room_edit_is_one_line(value))
        return rs_error_at(
            error, room->path, 0, 0,
            "a header key and its value must be UTF-8 text on one line, and the key has no colon");
    g_autofree char *text = print_with(room, key, value);
    g_autoptr(GError) failure = NULL;
    g_autoptr(RsRoom) edited =
        rs_room_parse(text, strlen(text), room->path, room->markers, &failure);
    if (!edited)
        return rs_error_at(error, room->path, 0, 0, "%s", rs_error_cause(failure));
    RsRoom old = *room;
    GBytes *printed = edited->source;
    *room = *edited;
    room->source = old.source;
    room->grid_line = old.grid_line;
    *edited = old;
    edited->source = printed;
    return TRUE;
}

gboolean rs_room_edit_reseed(const RsRoomEdit *edit, RsRoom *room, GPtrArray *notes, GError **error)
{
    /* Not the whole path, so that the same library gets the same seeds wherever it lies. */
    g_autofree char *name = g_path_get_basename(room->path ? room->path : "room");
    guint32 seed = rs_hash_text(name) ^ rs_hash_mix(room->seed + 1);
    for (int i = 0; i < room->width * room->height; i++)
        seed = rs_hash_mix(seed + room->cells[i]);
    room->seed = seed == room->seed ? seed + 1 : seed;
    return TRUE;
}
