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
    g_free(flood);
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
#pragma GCC unroll 4
        for (guint i = 0; i < 4; i++) {
            int next = around[(first + i) % 4];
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
