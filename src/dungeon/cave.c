#include "dungeon/cave.h"

#include "base/union_find.h"
#include "dungeon/deck.h"
#include "dungeon/paint.h"

#define VAULT_TRIES 2000
/* Rock that is left around a vault, for the cave to pass by. */
#define VAULT_MARGIN 3
#define CUT_DOORS_A_VAULT 2
#define UNCLAIMED (-1)

gboolean rs_cave_prepare(RsPlan *plan, RsJson level, GError **error)
{
    return rs_plan_pair(plan, &rs_setting_vaults).y == 0 ||
           rs_deck_prepare(plan, level, &rs_setting_vaults, error);
}

static void open_vault(RsCave *cave, const RsSite *site, int node, GArray *doors, RsRandom *random)
{
    const RsSiteRoom *vault = &site->rooms[node];
    int count = vault->footprint->port_count, first = rs_random_between(random, 0, count - 1);
    for (int i = 0; i < count; i++) {
        int index = (first + i) % count;
        const RsPort *port = &vault->footprint->ports[index];
        if (port->cut && i >= CUT_DOORS_A_VAULT)
            continue;
        RsLinkEnd door = {node, index, rs_rect_centre(rs_placed_port(port, vault->at).lanes)};
        RsRect porch =
            rs_lane_across(rs_point_step(door.at, port->facing), port->facing, port->width);
        g_array_append_val(doors, door);
        RS_RECT_EACH (cell, porch) {
            g_array_append_val(cave->porches, cell);
        }
    }
    for (int i = 0; i < vault->footprint->core_count; i++) {
        RsRect walled = rs_rect_grow(rs_rect_move(vault->footprint->core[i], vault->at), 1);
        RS_RECT_EACH (cell, walled) {
            cave->fixed[cell.y * cave->level->room->width + cell.x] = TRUE;
        }
    }
}

static gboolean stamp_vaults(RsCave *cave, RsRandom *random, GError **error)
{
    const RsPlan *plan = cave->plan;
    int count = rs_plan_count(plan, &rs_setting_vaults, random);
    g_autoptr(RsSite) site = rs_site_new(count, 0, (RsPoint){0, 0});
    g_autoptr(GArray) doors = g_array_new(FALSE, FALSE, sizeof(RsLinkEnd));
    g_autoptr(RsDeck) deck = rs_deck_new(plan, count, random);
    site->limits = rs_room_bounds(cave->level->room);
    for (int node = 0; node < count; node++) {
        if (rs_deck_is_empty(deck))
            return rs_plan_fail(
                plan, error,
                "the rules leave no room for vault %d of %d: ease them, or lower \"vaults\"",
                node + 1, count);
        for (int tries = 0; !site->rooms[node].footprint; tries++) {
            if (tries == VAULT_TRIES)
                return rs_plan_fail(plan, error,
                                    "gave up: vault %d of %d would not fit; raise \"size\" or "
                                    "lower \"vaults\"",
                                    node + 1, count);
            rs_deck_drop(deck, site, node, site->limits, VAULT_MARGIN, tries);
        }
        rs_deck_keep(deck);
        open_vault(cave, site, node, doors, random);
    }
    rs_paint_site(cave->level, site, (RsPoint){0, 0}, doors, random);
    return TRUE;
}

gboolean rs_cave_init(RsCave *cave, const RsPlan *plan, RsRandom *random, GError **error)
{
    RsPoint size = rs_plan_pair(plan, &rs_setting_size);
    *cave = (RsCave){plan, rs_level_new(plan, size, RS_WALL), g_malloc((gsize)size.x * size.y),
                     g_array_new(FALSE, FALSE, sizeof(RsPoint))};
    memset(cave->fixed, TRUE, (gsize)size.x * size.y);
    for (int y = 1; y < size.y - 1; y++)
        memset(cave->fixed + y * size.x + 1, FALSE, size.x - 2);
    return !plan->pool || stamp_vaults(cave, random, error);
}

void rs_cave_clear(RsCave *cave)
{
    g_clear_pointer(&cave->level, rs_level_free);
    g_clear_pointer(&cave->fixed, g_free);
    g_clear_pointer(&cave->porches, g_array_unref);
}

typedef struct {
    RsCave *cave;
    guint8 *cells;
    int sides[4]; /* from a cell to the four beside it */
    int *hollows; /* by cell: the nearest hollow */
    guint8 *back; /* by cell: the side that it was reached from */
    int *queue, queued;
    GArray *parents; /* int, by hollow */
} Tunneller;

static gboolean is_hollow(const Tunneller *tunneller, int cell)
{
    return !tunneller->cave->fixed[cell] && tunneller->cells[cell] == RS_FLOOR;
}

/* Queues the cells of the hollow at `first`, unless it is too small and is filled in. */
static void claim_hollow(Tunneller *tunneller, int first, int smallest)
{
    int hollow = (int)tunneller->parents->len, start = tunneller->queued;
    tunneller->hollows[first] = hollow;
    tunneller->queue[tunneller->queued++] = first;
    for (int done = start; done < tunneller->queued; done++) {
        for (int side = 0; side < 4; side++) {
            int next = tunneller->queue[done] + tunneller->sides[side];
            if (is_hollow(tunneller, next) && tunneller->hollows[next] == UNCLAIMED) {
                tunneller->hollows[next] = hollow;
                tunneller->queue[tunneller->queued++] = next;
            }
        }
    }
    if (tunneller->queued - start >= smallest) {
        g_array_append_val(tunneller->parents, hollow);
        return;
    }
    while (tunneller->queued > start) {
        int cell = tunneller->queue[--tunneller->queued];
        tunneller->cells[cell] = RS_WALL;
        tunneller->hollows[cell] = UNCLAIMED;
    }
}

static void dig_back(Tunneller *tunneller, int cell)
{
    for (; tunneller->cells[cell] != RS_FLOOR; cell -= tunneller->sides[tunneller->back[cell]])
        tunneller->cells[cell] = RS_FLOOR;
}

/* All hollows spread through the rock at once, and dig where two that are still apart meet. Returns
 * how many stay apart. */
static int join_hollows(Tunneller *tunneller, RsRandom *random)
{
    int *parents = &g_array_index(tunneller->parents, int, 0), apart = (int)tunneller->parents->len;
    for (int done = 0; done < tunneller->queued && apart > 1; done++) {
        int cell = tunneller->queue[done], first = rs_random_between(random, 0, 3);
        for (int i = 0; i < 4; i++) {
            int side = (first + i) % 4, next = cell + tunneller->sides[side];
            if (tunneller->cave->fixed[next])
                continue;
            if (tunneller->hollows[next] == UNCLAIMED) {
                tunneller->hollows[next] = tunneller->hollows[cell];
                tunneller->back[next] = side;
                tunneller->queue[tunneller->queued++] = next;
            } else if (rs_union_find_unite(parents, tunneller->hollows[cell],
                                           tunneller->hollows[next])) {
                dig_back(tunneller, cell);
                dig_back(tunneller, next);
                apart--;
            }
        }
    }
    return apart;
}

RsLevel *rs_cave_finish(RsCave *cave, int smallest, RsRandom *random, GError **error)
{
    RsRoom *room = cave->level->room;
    int count = room->width * room->height;
    g_autofree int *hollows = memset(g_new(int, count), 0xff, count * sizeof(int));
    g_autofree int *queue = g_new(int, count);
    g_autofree guint8 *back = g_malloc(count);
    g_autoptr(GArray) parents = g_array_new(FALSE, FALSE, sizeof(int));
    Tunneller tunneller = {
        cave, room->cells, {-room->width, 1, room->width, -1}, hollows, back, queue, 0, parents};
    const RsPoint *porches = (const RsPoint *)cave->porches->data;
    for (guint i = 0; i < cave->porches->len; i++)
        rs_room_set(room, porches[i].x, porches[i].y, RS_FLOOR);
    for (guint i = 0; i < cave->porches->len; i++)
        if (hollows[porches[i].y * room->width + porches[i].x] == UNCLAIMED)
            claim_hollow(&tunneller, porches[i].y * room->width + porches[i].x, 1);
    for (int cell = 0; cell < count; cell++)
        if (is_hollow(&tunneller, cell) && hollows[cell] == UNCLAIMED)
            claim_hollow(&tunneller, cell, smallest);

    int start = queue[rs_random_between(random, 0, tunneller.queued - 1)];
    cave->level->start = (RsPoint){start % room->width, start / room->width};
    if (join_hollows(&tunneller, random) == 1)
        return g_steal_pointer(&cave->level);
    rs_plan_fail(cave->plan, error, "gave up: no tunnel reaches a vault's door; try another seed");
    return NULL;
}
