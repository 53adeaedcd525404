#include "dungeon/steps.h"

int *rs_steps_from(const RsRoom *room, RsPoint from)
{
    int width = room->width, cells = width * room->height, count = 0;
    int *steps = memset(g_new(int, cells), 0xff, cells * sizeof(int));
    g_autofree int *queue = g_new(int, cells);
    queue[count++] = from.y * width + from.x;
    steps[queue[0]] = 0;
    for (int done = 0; done < count; done++) {
        int cell = queue[done], x = cell % width;
        int around[] = {cell - width, x + 1 < width ? cell + 1 : -1, cell + width,
                        x > 0 ? cell - 1 : -1};
        for (int i = 0; i < 4; i++) {
            int next = around[i];
            if (next < 0 || next >= cells || steps[next] != RS_UNREACHED ||
                !rs_markers_walkable(room->markers, room->cells[next]))
                continue;
            steps[next] = steps[cell] + 1;
            queue[count++] = next;
        }
    }
    return steps;
}
