/* Rooms are aimed at points around a square. Where one will not fit, the last few are taken back.
 */
#include "dungeon/long_loop.h"

#define SQUARES 12 /* that are compared */
#define RINGS 3    /* that are tried */
#define SETBACKS_A_ROOM 4
#define BLOCKED_COST 200

typedef struct {
    RsGrowth *growth;
    int anchor, length;
    gboolean is_shortcut;
    int step;   /* from room to room */
    int offset; /* of the anchor, along the square */
    int sense;  /* 1 for clockwise, or -1 */
} Ring;

static RsPoint on_square(int side, int along)
{
    RsPoint point = {0, 0};
    along = (along % (4 * side) + 4 * side) % (4 * side);
    for (RsDirection way = RS_NORTH; along > 0; way++, along -= side)
        point = rs_point_walk(point, way, MIN(along, side));
    return point;
}

/* Of the `nth` room after the anchor. */
static RsPoint aim_of(const Ring *ring, int nth)
{
    int side = MAX(ring->length * ring->step / 4, 1);
    int along = ring->sense * nth * 4 * side / ring->length;
    return rs_point_add(
        rs_site_centre(ring->growth->site, ring->anchor),
        rs_point_subtract(on_square(side, ring->offset + along), on_square(side, ring->offset)));
}

/* How far `aim` is from the space before the anchor's best free door. */
static int door_cost(const Ring *ring, RsPoint aim)
{
    const RsSiteRoom *room = &ring->growth->site->rooms[ring->anchor];
    int best = BLOCKED_COST;
    for (int i = 0; i < room->footprint->port_count; i++) {
        const RsPort *port = &room->footprint->ports[i];
        RsRect ahead =
            rs_rect_walk(rs_placed_port(port, room->at).lanes, port->facing, ring->step / 2);
        if (!(room->used_ports >> i & 1))
            best = MIN(best, rs_point_distance(rs_rect_nearest(ahead, aim), aim));
    }
    return best;
}

static void choose_square(Ring *ring)
{
    RsGrowth *growth = ring->growth;
    Ring trial = *ring;
    for (int i = 0, cheapest = G_MAXINT; i < SQUARES; i++) {
        trial.offset = rs_random_between(growth->random, 0, ring->length * ring->step);
        trial.sense = i % 2 ? 1 : -1;
        int cost = door_cost(&trial, aim_of(&trial, 1)) + door_cost(&trial, aim_of(&trial, -1));
        for (int nth = 1; nth < ring->length; nth++) {
            RsPoint aim = aim_of(&trial, nth);
            if (!rs_site_is_free(growth->site,
                                 rs_rect_grow(rs_rect_between(aim, aim), growth->size / 3)))
                cost += BLOCKED_COST;
        }
        if (cost < cheapest) {
            cheapest = cost;
            *ring = trial;
        }
    }
}

static guint64 free_widths(const RsSite *site, int node)
{
    const RsSiteRoom *room = &site->rooms[node];
    guint64 widths = 0;
    for (int i = 0; i < room->footprint->port_count; i++)
        widths |= room->used_ports >> i & 1 ? 0 : rs_port_bit(&room->footprint->ports[i]);
    return widths;
}

static gboolean add_ring_room(const Ring *ring, int nth)
{
    RsGrowth *growth = ring->growth;
    int parent = nth == 1 ? ring->anchor : growth->count - 1;
    gboolean closes = nth == ring->length - 1;
    int depth = growth->nodes[ring->anchor].depth +
                (ring->is_shortcut ? nth : MIN(nth, ring->length - nth));
    RsNeighbour neighbours[] = {{parent, growth->links}, {ring->anchor, growth->links + 1}};
    RsFit fit = {growth->count,
                 .turns = growth->plan->turns,
                 .aim = aim_of(ring, nth),
                 .spread = 3,
                 .rounds = closes ? 4 : 2,
                 .neighbour_count = 1 + closes,
                 .neighbours = neighbours};
    if (!closes)
        fit.wishes = (RsWishes){1, {{aim_of(ring, nth + 1), ring->step / 2, G_MAXUINT64}}};
    if (nth == 1)
        neighbours[0].wishes = (RsWishes){1, {{aim_of(ring, -1), ring->step / 2, G_MAXUINT64}}};
    fit.rooms = rs_rule_tally_offer(&growth->tally, (RsOrder){RS_ANY_RULE, 2, TRUE}, depth,
                                    free_widths(growth->site, parent), NULL, NULL);
    if (!rs_fit_room(growth->site, &fit, growth->random)) {
        growth->tally.misfits[0] += fit.rooms.count < 3 ? RS_TALLY_PATIENCE / 4 : 0;
        return FALSE;
    }
    rs_growth_record(growth, parent, closes ? ring->anchor : -1);
    growth->nodes[fit.node].depth = depth;
    growth->nodes[fit.node].limb = fit.node;
    return TRUE;
}

/* Corridors are laid from the older room to the newer one. */
static void turn_back(RsCorridor *corridor)
{
    RsCorridor laid = *corridor;
    corridor->ends[0] = laid.ends[1];
    corridor->ends[1] = laid.ends[0];
    for (int i = 0; i < laid.point_count; i++)
        corridor->points[i] = laid.points[laid.point_count - 1 - i];
}

static gboolean grow_ring(Ring *ring)
{
    RsGrowth *growth = ring->growth;
    int first = growth->count, setbacks = SETBACKS_A_ROOM * ring->length;
    choose_square(ring);
    while (growth->count - first < ring->length - 1) {
        if (add_ring_room(ring, growth->count - first + 1))
            continue;
        int back = --setbacks > 0 ? rs_random_between(growth->random, 0, 2) : ring->length;
        for (; back > 0 && growth->count > first; back--)
            rs_growth_undo(growth);
        if (setbacks == 0)
            return FALSE;
    }
    turn_back(&growth->site->corridors[growth->links - 1]);
    growth->kinds[growth->links - 1] = ring->is_shortcut ? RS_GROWN_SHORTCUT : RS_GROWN_LONG_LOOP;
    growth->tally.misfits[0] = 0;
    return TRUE;
}

/* The room nearest the start that has so many `doors` free, or -1. */
static int find_free_doors(const RsGrowth *growth, int doors)
{
    int best = -1;
    for (int node = 0; node < growth->count; node++) {
        int left = growth->site->rooms[node].footprint->source->capacity;
        for (int half = 0; half < 2 * growth->links; half++)
            left -= growth->site->corridors[half / 2].ends[half % 2].node == node;
        if (left >= doors && !growth->nodes[node].closed && growth->nodes[node].failures < 3 &&
            (best < 0 || growth->nodes[node].depth < growth->nodes[best].depth))
            best = node;
    }
    return best;
}

gboolean rs_long_loop_grow(RsGrowth *growth, int length, int spare, gboolean is_shortcut)
{
    const RsSite *site = growth->site;
    Ring ring = {growth, find_free_doors(growth, 2), length, is_shortcut,
                 growth->size + MIN(site->least + 2, site->most)};
    int parent = find_free_doors(growth, 1);
    if (parent >= 0 && spare >= length &&
        (ring.anchor < 0 || growth->nodes[ring.anchor].depth > growth->nodes[parent].depth + 1) &&
        growth->grower->add_room(growth, parent, (RsOrder){RS_ANY_RULE, 3}))
        ring.anchor = growth->count - 1;
    for (int tries = 0; ring.anchor >= 0 && tries < RINGS; tries++)
        if (grow_ring(&ring))
            return TRUE;
    return FALSE;
}
