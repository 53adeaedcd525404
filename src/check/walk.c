#include "check/walk.h"

/* While the parts are being joined, `part` only points to an earlier run of the same part. */
static int find_first(RsWalkRun *runs, int run)
{
    while (runs[run].part != run) {
        runs[run].part = runs[runs[run].part].part;
        run = runs[run].part;
    }
    return run;
}

static void join(RsWalk *walk, int a, int b)
{
    a = find_first(walk->runs, a);
    b = find_first(walk->runs, b);
    if (a != b) {
        walk->runs[MAX(a, b)].part = MIN(a, b);
        walk->part_count--;
    }
}

static void add_row(RsWalk *walk, const RsRoom *room, int y, const guint8 *walkable)
{
    const guint8 *row = room->cells + y * room->width;
    /* Where walkable cells begin and end, in turn. Written with no branch, because the edges of a
     * room's walls cannot be predicted. */
    guint16 edges[RS_ROOM_MAX_SIDE + 2];
    int count = 0, inside = 0;
    for (int x = 0; x < room->width; x++) {
        edges[count] = x;
        count += walkable[row[x]] ^ inside;
        inside = walkable[row[x]];
    }
    edges[count] = room->width;
    for (int i = 0; i < count; i += 2) {
        walk->runs[walk->run_count] = (RsWalkRun){y, edges[i], edges[i + 1], walk->run_count};
        walk->run_count++;
        walk->part_count++;
    }
}

static void join_rows(RsWalk *walk, int above, int below)
{
    int above_end = below;
    while (above < above_end && below < walk->run_count) {
        const RsWalkRun *upper = &walk->runs[above], *lower = &walk->runs[below];
        if (upper->left < lower->right && lower->left < upper->right)
            join(walk, above, below);
        if (upper->right < lower->right)
            above++;
        else
            below++;
    }
}

static void settle(RsWalk *walk)
{
    for (int run = 0; run < walk->run_count; run++)
        walk->runs[run].part = walk->runs[walk->runs[run].part].part;
}

void rs_walk_init(RsWalk *walk, const RsRoom *room)
{
    guint8 walkable[RS_MARKERS_MAX];
    for (int marker = 0; marker < room->markers->count; marker++)
        walkable[marker] = rs_markers_walkable(room->markers, marker);
    int most_in_row = (room->width + 1) / 2, capacity = 0;
    *walk = (RsWalk){.row_starts = g_new(int, room->height + 1)};
    for (int y = 0; y < room->height; y++) {
        if (walk->run_count + most_in_row > capacity) {
            capacity = 2 * capacity + most_in_row + 2 * room->height;
            walk->runs = g_renew(RsWalkRun, walk->runs, capacity);
        }
        walk->row_starts[y] = walk->run_count;
        add_row(walk, room, y, walkable);
        if (y > 0)
            join_rows(walk, walk->row_starts[y - 1], walk->row_starts[y]);
    }
    walk->row_starts[room->height] = walk->run_count;
    settle(walk);
}

void rs_walk_join(RsWalk *walk, const GArray *ends)
{
    const RsPoint *cells = (const RsPoint *)ends->data;
    for (guint i = 0; i < ends->len; i += 2)
        join(walk, rs_walk_part_at(walk, cells[i]), rs_walk_part_at(walk, cells[i + 1]));
    settle(walk);
}

void rs_walk_clear(RsWalk *walk)
{
    g_free(walk->runs);
    g_free(walk->row_starts);
}

int rs_walk_part_at(const RsWalk *walk, RsPoint cell)
{
    int low = walk->row_starts[cell.y], high = walk->row_starts[cell.y + 1] - 1;
    while (low < high) {
        int middle = (low + high) / 2;
        if (walk->runs[middle].right <= cell.x)
            low = middle + 1;
        else
            high = middle;
    }
    return walk->runs[low].part;
}

int rs_walk_largest_part(const RsWalk *walk)
{
    g_autofree int *sizes = g_new0(int, walk->run_count);
    for (int i = 0; i < walk->run_count; i++)
        sizes[walk->runs[i].part] += walk->runs[i].right - walk->runs[i].left;
    int largest = 0;
    for (int part = 1; part < walk->run_count; part++)
        if (sizes[part] > sizes[largest])
            largest = part;
    return largest;
}
