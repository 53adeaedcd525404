#include "dungeon/steps.h"

static int *new_steps(const RsRoom *room)
{
    gsize cells = (gsize)room->width * room->height;
    return memset(g_new(int, cells), 0xff, cells * sizeof(int));
}

/* Returns how many cells it reached. */
static int flood(const RsRoom *room, int first, int *steps, int *queue)
{
    int width = room->width, cells = width * room->height, count = 0;
    steps[first] = 0;
    queue[count++] = first;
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
    return count;
}

int *rs_steps_from(const RsRoom *room, RsPoint from)
{
    int *steps = new_steps(room);
    g_autofree int *queue = g_new(int, room->width * room->height);
    flood(room, from.y * room->width + from.x, steps, queue);
    return steps;
}

RsPoint rs_steps_largest_part(const RsRoom *room)
{
    int cells = room->width * room->height, largest = 0;
    g_autofree int *steps = new_steps(room);
    g_autofree int *queue = g_new(int, cells);
    RsPoint found = {-1, -1};
    for (int cell = 0; cell < cells; cell++) {
        if (steps[cell] != RS_UNREACHED || !rs_markers_walkable(room->markers, room->cells[cell]))
            continue;
        int size = flood(room, cell, steps, queue);
        if (size > largest) {
            largest = size;
            found = (RsPoint){cell % room->width, cell / room->width};
        }
    }
    return found;
}
