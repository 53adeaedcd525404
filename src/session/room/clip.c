#include "session/room/clip.h"

#include "model/region.h"

RsRoom *rs_clip_take(const RsRoom *room, RsRect cells)
{
    RsRoom *clip = rs_room_new(cells.width, cells.height, room->markers);
    rs_region_copy(clip, room, &(RsRegion){cells});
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
    rs_region_clear(room, cells);
}

void rs_clip_put(RsRoom *room, const RsRoom *clip, RsPoint at)
{
    RsRect bounds = rs_room_bounds_with(room, rs_rect_shift(rs_clip_content(clip), at.x, at.y));
    rs_room_reframe(room, bounds);
    rs_region_copy(room, clip,
                   &(RsRegion){rs_room_bounds(clip), .at = {at.x - bounds.x, at.y - bounds.y}});
}

char *rs_clip_print(const RsRoom *clip)
{
    if (clip->pins->len || clip->properties->len || rs_room_format(clip) == 2) {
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
