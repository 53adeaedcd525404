#include "session/room/painter.h"
#include "session/room/roll_edits.h"

typedef struct {
    const RsRoom *room;
    RsRect area;
    guint8 marker;
    guint8 *taken;
    GArray *seeds; /* RsPoint */
} Flood;

static guint8 *taken_at(const Flood *flood, int x, int y)
{
    return flood->taken + (gsize)(y - flood->area.y) * flood->area.width + (x - flood->area.x);
}

static gboolean is_open(const Flood *flood, int x, int y)
{
    return rs_rect_contains(flood->area, x, y) && !*taken_at(flood, x, y) &&
           rs_room_get(flood->room, x, y) == flood->marker;
}

static void seed_row(Flood *flood, int left, int right, int y)
{
    gboolean was_open = FALSE;
    for (int x = left; x <= right; x++) {
        gboolean open = is_open(flood, x, y);
        RsPoint seed = {x, y};
        if (open && !was_open)
            g_array_append_val(flood->seeds, seed);
        was_open = open;
    }
}

/* The cells of a roll are a patch of their own, whatever their stand-in. */
static void keep_to_roll(Flood *flood, gunichar character)
{
    if (character && !rs_rect_is_empty(flood->area))
        memset(flood->taken, TRUE, (gsize)flood->area.width * flood->area.height);
    RS_ARRAY_EACH (const RsRolledCell, cell, flood->room->rolled)
        if (rs_rect_contains(flood->area, cell->x, cell->y))
            *taken_at(flood, cell->x, cell->y) = cell->character != character;
}

static void plan(const RsGesture *gesture, GArray *runs)
{
    const RsRoom *room = gesture->room;
    RsRect area = rs_rect_intersect(gesture->limit, rs_room_bounds(room));
    g_autofree guint8 *taken = g_malloc0((gsize)area.width * area.height);
    g_autoptr(GArray) seeds = g_array_new(FALSE, FALSE, sizeof(RsPoint));
    Flood flood = {room, area, rs_room_get(room, gesture->to.x, gesture->to.y), taken, seeds};
    keep_to_roll(&flood, rs_roll_character_at(room, gesture->to));
    g_array_append_val(seeds, gesture->to);
    while (seeds->len > 0) {
        RsPoint seed = g_array_index(seeds, RsPoint, seeds->len - 1);
        g_array_set_size(seeds, seeds->len - 1);
        if (!is_open(&flood, seed.x, seed.y))
            continue;
        int left = seed.x, right = seed.x;
        while (is_open(&flood, left - 1, seed.y))
            left--;
        while (is_open(&flood, right + 1, seed.y))
            right++;
        memset(taken_at(&flood, left, seed.y), TRUE, right - left + 1);
        rs_runs_add(runs, left, seed.y, right - left + 1, gesture->marker);
        seed_row(&flood, left, right, seed.y - 1);
        seed_row(&flood, left, right, seed.y + 1);
    }
}

const RsTool rs_tool_fill = {
    .name = "fill",
    .label = "Fill",
    .key = "f",
    .hint = "Click to fill a patch of one marker",
    .flags = RS_TOOL_USES_MARKER | RS_TOOL_READS_ROOM,
    .hooks = &(const RsToolHooks){.press = rs_painter_paint, .ghost = rs_painter_plan},
    .plan = plan,
};
