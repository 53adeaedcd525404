/* Rooms for tests. */
#include "support.h"

#include "base/hash.h"
#include "io/write.h"

static RsMarkers *bundled_markers(void)
{
    g_autoptr(GError) error = NULL;
    RsMarkers *markers = rs_markers_load(source_path("rooms/" RS_MARKERS_FILE), &error);
    assert_ok(error);
    return markers;
}

RsRoom *room_from_row_list(const char *const *rows)
{
    g_autoptr(RsMarkers) markers = bundled_markers();
    g_autoptr(GString) text = g_string_new(NULL);
    for (; *rows; rows++)
        g_string_append_printf(text, "%s\n", *rows);
    g_autoptr(GError) error = NULL;
    RsRoom *room = rs_room_parse(text->str, text->len, "test.room", markers, &error);
    assert_ok(error);
    return room;
}

RsRoom *random_room(guint32 seed, int width, int height, int marker_count)
{
    g_autoptr(RsMarkers) markers = bundled_markers();
    RsRoom *room = rs_room_new(width, height, markers);
    room->seed = seed;
    RsRandom random = rs_random_new(seed, 0);
    memset(room->cells, RS_FLOOR, (gsize)width * height);
    for (int blots = width * height / 7 + 1; blots > 0; blots--) {
        int marker = rs_random_between(&random, 0, MIN(marker_count, markers->count) - 1);
        if (rs_random_between(&random, 0, 1))
            marker = rs_random_between(&random, RS_WALL, RS_FLOOR);
        int largest = marker == RS_WALL || marker == RS_FLOOR ? 6 : 3;
        RsRect blot;
        blot.x = rs_random_between(&random, -2, width);
        blot.y = rs_random_between(&random, -2, height);
        blot.width = rs_random_between(&random, 1, largest);
        blot.height = rs_random_between(&random, 1, largest);
        for (int y = blot.y; y < blot.y + blot.height; y++)
            for (int x = blot.x; x < blot.x + blot.width; x++)
                rs_room_set(room, x, y, marker);
    }
    return room;
}

gboolean save_room(const RsRoom *room, const char *path, GError **error)
{
    g_autoptr(GBytes) bytes = rs_room_print_checked(room, path, error);
    return bytes &&
           rs_write_source(path, g_strcmp0(path, room->path) ? NULL : room->source, bytes, error);
}

const char *property_at(const RsRoom *room, int x, int y, const char *key)
{
    for (guint i = 0; i < room->properties->len; i++) {
        const RsCellProperty *at = &g_array_index(room->properties, RsCellProperty, i);
        if (at->x == x && at->y == y && g_str_equal(at->key, key))
            return at->value;
    }
    return NULL;
}
