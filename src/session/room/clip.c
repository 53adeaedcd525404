#include "session/room/clip.h"

/* Copies the pins and properties that land on a painted cell of `to`. */
static void copy_notes(RsRoom *to, const RsRoom *from, int dx, int dy)
{
    RS_ARRAY_EACH (const RsPin, pin, from->pins)
        if (rs_rect_contains(rs_room_bounds(to), pin->x + dx, pin->y + dy))
            rs_pins_put_at(to->pins, pin, (RsPoint){pin->x + dx, pin->y + dy});
    RS_ARRAY_EACH (const RsCellProperty, at, from->properties)
        if (rs_rect_contains(rs_room_bounds(to), at->x + dx, at->y + dy))
            rs_room_set_property(to, at->x + dx, at->y + dy, at->key, at->value);
}

/* With a `mask`, only where that has a marker. */
static gboolean is_covered(RsRect cells, const RsRoom *mask, int x, int y)
{
    return rs_rect_contains(cells, x, y) &&
           (!mask || rs_room_get(mask, x - cells.x, y - cells.y) != RS_OUTSIDE);
}

static void drop_notes(RsRoom *room, RsRect cells, const RsRoom *mask)
{
    for (guint i = room->pins->len; i-- > 0;) {
        const RsPin *pin = &g_array_index(room->pins, RsPin, i);
        if (is_covered(cells, mask, pin->x, pin->y))
            g_array_remove_index(room->pins, i);
    }
    for (guint i = room->properties->len; i-- > 0;) {
        const RsCellProperty *at = &g_array_index(room->properties, RsCellProperty, i);
        if (is_covered(cells, mask, at->x, at->y))
            g_array_remove_index(room->properties, i);
    }
}

RsRoom *rs_clip_take(const RsRoom *room, RsRect cells)
{
    RsRoom *clip = rs_room_new(cells.width, cells.height, room->markers);
    for (int y = 0; y < cells.height; y++)
        for (int x = 0; x < cells.width; x++)
            rs_room_set(clip, x, y, rs_room_get(room, cells.x + x, cells.y + y));
    copy_notes(clip, room, -cells.x, -cells.y);
    return clip;
}

static gboolean is_surrounded(const RsRoom *room, RsRect cells)
{
    RsRect ring = rs_rect_grow(cells, 1);
    for (int y = ring.y; y < ring.y + ring.height; y++) {
        gboolean whole_row = y == ring.y || y == ring.y + ring.height - 1;
        for (int x = ring.x; x < ring.x + ring.width; x += whole_row ? 1 : ring.width - 1)
            if (rs_room_get(room, x, y) == RS_OUTSIDE)
                return FALSE;
    }
    return TRUE;
}

void rs_clip_clear(RsRoom *room, RsRect cells)
{
    guint8 marker = is_surrounded(room, cells) ? RS_FLOOR : RS_OUTSIDE;
    RS_RECT_EACH (cell, cells)
        rs_room_set(room, cell.x, cell.y, marker);
    drop_notes(room, cells, NULL);
}

void rs_clip_put(RsRoom *room, const RsRoom *clip, RsPoint at)
{
    RsRect bounds = rs_room_bounds_with(room, rs_rect_shift(rs_clip_content(clip), at.x, at.y));
    rs_room_reframe(room, bounds);
    RsRect cells = {at.x - bounds.x, at.y - bounds.y, clip->width, clip->height};
    for (int y = 0; y < clip->height; y++)
        for (int x = 0; x < clip->width; x++)
            if (rs_room_get(clip, x, y) != RS_OUTSIDE)
                rs_room_set(room, cells.x + x, cells.y + y, rs_room_get(clip, x, y));
    drop_notes(room, cells, clip);
    copy_notes(room, clip, cells.x, cells.y);
}

char *rs_clip_print(const RsRoom *clip)
{
    if (clip->pins->len > 0 || clip->properties->len > 0) {
        g_autoptr(GBytes) bytes = rs_room_print(clip);
        return g_strndup(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));
    }
    GString *text = g_string_new(NULL);
    for (int y = 0; y < clip->height; y++) {
        rs_room_append_row(clip, y, text);
        g_string_append_c(text, '\n');
    }
    return g_string_free(text, FALSE);
}

RsRect rs_clip_content(const RsRoom *room)
{
    RsRect content = {0};
    for (int y = 0; y < room->height; y++) {
        int left = 0, right = room->width;
        while (left < right && rs_room_get(room, left, y) == RS_OUTSIDE)
            left++;
        while (left < right && rs_room_get(room, right - 1, y) == RS_OUTSIDE)
            right--;
        content = rs_rect_union(content, (RsRect){left, y, right - left, 1});
    }
    return content;
}
