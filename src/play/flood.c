#include "play/flood.h"

struct RsFlood {
    RsRect bounds;
    /* A cell holds `base` plus its steps. Raising `base` past them all forgets a search. */
    guint32 *marks;
    guint32 base, highest;
    GArray *front, *next; /* RsPoint */
};

RsFlood *rs_flood_new(int width, int height)
{
    RsFlood *flood = g_new0(RsFlood, 1);
    flood->bounds = (RsRect){0, 0, width, height};
    flood->marks = g_new0(guint32, width * height);
    flood->base = 1;
    flood->front = g_array_new(FALSE, FALSE, sizeof(RsPoint));
    flood->next = g_array_new(FALSE, FALSE, sizeof(RsPoint));
    return flood;
}

void rs_flood_free(RsFlood *flood)
{
    g_free(flood->marks);
    g_array_unref(flood->front);
    g_array_unref(flood->next);
    g_free(flood);
}

int rs_flood_steps(const RsFlood *flood, RsPoint cell)
{
    if (!rs_rect_contains(flood->bounds, cell.x, cell.y))
        return -1;
    guint32 mark = flood->marks[cell.y * flood->bounds.width + cell.x];
    return mark >= flood->base ? (int)(mark - flood->base) : -1;
}

static void reach_cell(RsFlood *flood, RsPoint cell, int steps)
{
    flood->highest = flood->base + steps;
    flood->marks[cell.y * flood->bounds.width + cell.x] = flood->highest;
    g_array_append_val(flood->next, cell);
}

static void forget(RsFlood *flood)
{
    if (flood->highest > G_MAXINT32) {
        memset(flood->marks, 0, sizeof *flood->marks * flood->bounds.width * flood->bounds.height);
        flood->highest = 0;
    }
    flood->base = flood->highest + 1;
    g_array_set_size(flood->next, 0);
}

gboolean rs_flood_search(RsFlood *flood, RsPoint from, int reach, RsDirection first, RsFloodAsk ask,
                         gconstpointer data, RsPoint *goal)
{
    forget(flood);
    reach_cell(flood, from, 0);
    for (int steps = 1; steps <= reach && flood->next->len; steps++) {
        GArray *front = flood->next;
        flood->next = g_array_set_size(flood->front, 0);
        flood->front = front;
        for (guint i = 0; i < front->len * 4; i++) {
            RsPoint cell = rs_point_step(g_array_index(front, RsPoint, i / 4), (first + i) % 4);
            if (!rs_rect_contains(flood->bounds, cell.x, cell.y) ||
                rs_flood_steps(flood, cell) >= 0)
                continue;
            RsFloodAnswer answer = ask(cell, data);
            if (answer != RS_FLOOD_BLOCKED)
                reach_cell(flood, cell, steps);
            if (answer == RS_FLOOD_GOAL) {
                if (goal)
                    *goal = cell;
                return TRUE;
            }
        }
    }
    return FALSE;
}
