#include "model/door.h"

/* What lies along one side of a door. */
typedef struct {
    int inside; /* cells of floor or pit */
    int walls;
} Side;

static Side look_at_side(const RsRoom *room, const RsDoor *door, RsDirection direction)
{
    Side side = {0};
    RS_ARRAY_EACH (const RsPoint, cell, door->cells) {
        guint8 behaviour = rs_room_behaviour_beside(room, *cell, direction);
        side.inside += rs_behaviour_is_ground(behaviour);
        side.walls += behaviour == RS_WALL;
    }
    return side;
}

static gboolean leads_out(const RsRoom *room, const RsDoor *door, RsDirection direction)
{
    RS_ARRAY_EACH (const RsPoint, cell, door->cells) {
        RsPoint beyond = rs_room_through_walls(room, *cell, direction);
        if (rs_room_behaviour_beside(room, *cell, direction) != RS_DOOR &&
            rs_room_behaviour(room, beyond.x, beyond.y) != RS_OUTSIDE)
            return FALSE;
    }
    return TRUE;
}

/* A door faces the way that is most like a passage: between two floors, else from a floor to the
 * outside, else away from a floor; and among equals, with the most wall to its left and right. */
static void find_facing(const RsRoom *room, RsDoor *door)
{
    static const RsDirection preferred[] = {RS_NORTH, RS_SOUTH, RS_WEST, RS_EAST};
    Side sides[4];
    for (int direction = 0; direction < 4; direction++)
        sides[direction] = look_at_side(room, door, direction);

    int best = -1;
    for (int i = 0; i < 4; i++) {
        RsDirection facing = preferred[i];
        gboolean behind = sides[rs_direction_opposite(facing)].inside > 0;
        gboolean ahead = sides[facing].inside > 0;
        gboolean out = !ahead && leads_out(room, door, facing);
        int jambs = (sides[(facing + 1) % 4].walls > 0) + (sides[(facing + 3) % 4].walls > 0);
        int kind = behind ? 2 + out + 2 * ahead : out;
        int score = (kind * 3 + jambs) * 2 + (sides[facing].walls == 0);
        if (score > best) {
            best = score;
            door->facing = facing;
            door->leads_out = out;
            door->has_floor = behind;
        }
    }
    gboolean across = door->facing == RS_NORTH || door->facing == RS_SOUTH;
    door->width = across ? door->bounds.width : door->bounds.height;
}

static int compare_cells(gconstpointer first, gconstpointer second)
{
    const RsPoint *a = first, *b = second;
    return a->y != b->y ? a->y - b->y : a->x - b->x;
}

static int compare_doors(gconstpointer first, gconstpointer second)
{
    const RsDoor *a = first, *b = second;
    return compare_cells(a->cells->data, b->cells->data);
}

/* The door cells met so far: a row of bits for each row that has any. */
typedef struct {
    guint8 **rows;
    int width;
} Seen;

static gboolean see(Seen *seen, int x, int y)
{
    if (!seen->rows[y])
        seen->rows[y] = g_new0(guint8, seen->width / 8 + 1);
    guint8 *byte = &seen->rows[y][x / 8], bit = 1 << x % 8;
    gboolean fresh = !(*byte & bit);
    *byte |= bit;
    return fresh;
}

static RsDoor flood_door(const RsRoom *room, RsPoint first, Seen *seen)
{
    RsDoor door = {.cells = g_array_new(FALSE, FALSE, sizeof(RsPoint))};
    g_array_append_val(door.cells, first);
    for (guint i = 0; i < door.cells->len; i++) {
        RsPoint cell = g_array_index(door.cells, RsPoint, i);
        for (int direction = 0; direction < 4; direction++) {
            RsPoint next = rs_point_step(cell, direction);
            if (rs_room_behaviour(room, next.x, next.y) == RS_DOOR && see(seen, next.x, next.y))
                g_array_append_val(door.cells, next);
        }
    }
    if (door.cells->len > 1)
        g_array_sort(door.cells, compare_cells);
    door.bounds = rs_rect_around(door.cells);
    find_facing(room, &door);
    return door;
}

static void clear_door(RsDoor *door)
{
    g_clear_pointer(&door->cells, g_array_unref);
}

static void find_doors(const RsRoom *room, RsRect region, guint8 marker, Seen *seen, GArray *doors)
{
    for (int y = region.y; y < region.y + region.height; y++) {
        const guint8 *row = room->cells + y * room->width, *end = row + region.x + region.width;
        for (const guint8 *at = row + region.x; (at = memchr(at, marker, end - at)); at++) {
            RsPoint cell = {(int)(at - row), y};
            if (!seen->rows)
                seen->rows = g_new0(guint8 *, room->height);
            if (see(seen, cell.x, cell.y)) {
                RsDoor door = flood_door(room, cell, seen);
                g_array_append_val(doors, door);
            }
        }
    }
}

GArray *rs_room_doors_in(const RsRoom *room, RsRect region)
{
    GArray *doors = RS_ARRAY_NEW(RsDoor, clear_door);
    region = rs_rect_intersect(region, rs_room_bounds(room));
    Seen seen = {NULL, room->width};
    for (int marker = RS_DOOR; marker < room->markers->count; marker++)
        if (room->markers->behaves_as[marker] == RS_DOOR)
            find_doors(room, region, marker, &seen, doors);
    for (int y = 0; seen.rows && y < room->height; y++)
        g_free(seen.rows[y]);
    g_free(seen.rows);
    g_array_sort(doors, compare_doors);
    return doors;
}

GArray *rs_room_doors(const RsRoom *room)
{
    return rs_room_doors_in(room, rs_room_bounds(room));
}
