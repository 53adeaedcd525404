#include "session/room/run.h"

GArray *rs_runs_new(void)
{
    return g_array_new(FALSE, FALSE, sizeof(RsRun));
}

void rs_runs_add(GArray *runs, int x, int y, int length, guint8 marker)
{
    if (length <= 0)
        return;
    RsRun *last = runs->len ? &g_array_index(runs, RsRun, runs->len - 1) : NULL;
    if (last && last->y == y && last->marker == marker && last->x + last->length == x) {
        last->length += length;
        return;
    }
    RsRun run = {x, y, length, marker};
    g_array_append_val(runs, run);
}

void rs_runs_add_rect(GArray *runs, RsRect rect, guint8 marker)
{
    for (int y = rect.y; y < rect.y + rect.height; y++)
        rs_runs_add(runs, rect.x, y, rect.width, marker);
}

void rs_runs_add_stamp(GArray *runs, const RsRoom *stamp, int x, int y)
{
    for (int row = 0; row < stamp->height; row++)
        for (int column = 0; column < stamp->width; column++) {
            guint8 marker = rs_room_get(stamp, column, row);
            if (marker != RS_OUTSIDE)
                rs_runs_add(runs, x + column, y + row, 1, marker);
        }
}
