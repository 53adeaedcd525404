#include "model/flood.h"

RsFlood *rs_flood_new(const RsRoom *room)
{
    int cells = room->width * room->height;
    RsFlood *flood = g_new(RsFlood, 1);
    *flood = (RsFlood){room, g_new0(int, cells), g_new(int, cells)};
    return flood;
}

void rs_flood_free(RsFlood *flood)
{
    g_free(flood->marks);
    g_free(flood->queue);
    g_clear_pointer(&flood->jumps, g_hash_table_unref);
    g_free(flood);
}

void rs_flood_add_jump(RsFlood *flood, RsPoint from, RsPoint to)
{
    int width = flood->room->width;
    if (!flood->jumps)
        flood->jumps = g_hash_table_new(NULL, NULL);
    g_hash_table_insert(flood->jumps, GINT_TO_POINTER(from.y * width + from.x),
                        GINT_TO_POINTER(to.y * width + to.x + 1));
}

gboolean rs_flood_search(RsFlood *flood, RsPoint from, int reach, RsDirection first, RsFloodAsk ask,
                         gconstpointer data, RsPoint *goal)
{
    const RsRoom *room = flood->room;
    int width = room->width, cells = width * room->height;
    int *marks = flood->marks, *queue = flood->queue;
    for (int i = flood->count; i-- > 0;)
        marks[queue[i]] = 0;
    queue[0] = from.y * width + from.x;
    marks[queue[0]] = flood->count = 1;
    for (int done = 0; done < flood->count && marks[queue[done]] <= reach; done++) {
        int here = queue[done], x = here % width;
        int around[] = {here - width, x + 1 < width ? here + 1 : -1, here + width,
                        x > 0 ? here - 1 : -1};
        int jump =
            flood->jumps
                ? GPOINTER_TO_INT(g_hash_table_lookup(flood->jumps, GINT_TO_POINTER(here))) - 1
                : -1;
#pragma GCC unroll 5
        for (guint i = 0; i < 5; i++) {
            int next = i < 4 ? around[(first + i) % 4] : jump;
            if ((guint)next >= (guint)cells || marks[next])
                continue;
            RsFloodAnswer answer = ask ? ask((RsPoint){next % width, next / width}, data)
                                   : rs_markers_walkable(room->markers, room->cells[next])
                                       ? RS_FLOOD_OPEN
                                       : RS_FLOOD_BLOCKED;
            if (answer == RS_FLOOD_BLOCKED)
                continue;
            marks[next] = marks[here] + 1;
            queue[flood->count++] = next;
            if (answer == RS_FLOOD_GOAL) {
                *goal = (RsPoint){next % width, next / width};
                return TRUE;
            }
        }
    }
    return FALSE;
}
