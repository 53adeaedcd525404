#include "dungeon/spawns.h"

#include "dungeon/stairs.h"
#include "model/door.h"

typedef struct {
    RsLevel *level;
    const RsFlood *steps;
    RsRandom *random;
    guint8 *taken; /* by cell: it has an object, or has been offered already */
} Spawner;

static gboolean can_spawn(const Spawner *spawner, RsPoint cell)
{
    const RsRoom *room = spawner->level->room;
    return rs_flood_steps_inside(spawner->steps, cell) > RS_SPAWN_DISTANCE &&
           !spawner->taken[cell.y * room->width + cell.x] &&
           !rs_point_equal(spawner->level->end, cell) && rs_stairs_is_plain(room, cell) &&
           !rs_room_touches(room, cell, RS_DOOR);
}

/* One place from each equal stretch of the floor, read row by row, so that they are spread out. */
static void spread(const Spawner *spawner, const RsPlacement *within, int share)
{
    int width = spawner->level->room->width;
    RsRect bounds = within ? within->bounds : rs_room_bounds(spawner->level->room);
    g_autofree int *cells = g_new(int, (gsize)bounds.width *bounds.height);
    gint64 count = 0;
    RS_RECT_EACH (cell, bounds) {
        if (can_spawn(spawner, cell) && (!within || rs_placement_owns(within, cell))) {
            cells[count++] = cell.y * width + cell.x;
            spawner->taken[cell.y * width + cell.x] = TRUE;
        }
    }
    int wanted = rs_share_of(share, (int)count);
    for (int i = 0; i < wanted; i++) {
        int cell = cells[rs_random_between(spawner->random, (int)(count * i / wanted),
                                           (int)(count * (i + 1) / wanted) - 1)];
        RsPoint spawn = {cell % width, cell / width};
        g_array_append_val(spawner->level->spawns, spawn);
    }
}

void rs_spawns_choose(RsLevel *level, const RsPlan *plan, const RsFlood *steps, RsRandom *random)
{
    g_autofree guint8 *taken = rs_stairs_find_objects(level->room);
    Spawner spawner = {level, steps, random, taken};
    for (int node = 0; node < (int)level->rooms->len; node++) {
        const RsLevelRoom *room = &g_array_index(level->rooms, RsLevelRoom, node);
        if (room->has_own_spawns)
            spread(&spawner, rs_level_placement(level, node), room->spawn_share);
    }
    spread(&spawner, NULL, rs_plan_number(plan, &rs_setting_spawns));
}
