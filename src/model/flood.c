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
    static const RsPoint sides[] = {{0, -1}, {1, 0}, {0, 1}, {-1, 0}};
    const RsRoom *room = flood->room;
    int width = room->width, height = room->height, *marks = flood->marks, *queue = flood->queue;
    for (int i = flood->count; i-- > 0;)
        marks[queue[i]] = 0;
    queue[0] = from.y * width + from.x;
    marks[queue[0]] = flood->count = 1;
    for (int done = 0; done < flood->count && marks[queue[done]] <= reach; done++) {
        RsPoint here = {queue[done] % width, queue[done] / width};
        for (guint i = 0; i < 4; i++) {
            RsPoint cell = rs_point_add(here, sides[(first + i) % 4]);
            int next = cell.y * width + cell.x;
            if ((guint)cell.x >= (guint)width || (guint)cell.y >= (guint)height || marks[next])
                continue;
            RsFloodAnswer answer = ask ? ask(cell, data)
                                   : rs_markers_walkable(room->markers, room->cells[next])
                                       ? RS_FLOOD_OPEN
                                       : RS_FLOOD_BLOCKED;
            if (answer == RS_FLOOD_BLOCKED)
                continue;
            marks[next] = marks[queue[done]] + 1;
            queue[flood->count++] = next;
            if (answer == RS_FLOOD_GOAL) {
                *goal = cell;
                return TRUE;
            }
        }
    }
    return FALSE;
}
