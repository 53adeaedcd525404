/* Each pair of doors allows a box of positions for the new room. A trial throws a point near the
 * aim, takes for each neighbour the pair whose box lies best, and narrows the boxes down to one
 * position. The cheapest trials of a round are then built, until one's corridors find a way. */
#include "dungeon/fit.h"

#define TRIALS_A_ROUND 16
#define ENOUGH_TRIALS 6 /* that fit */
#define AIM_COST 2      /* for each cell that the room stands off its aim */
#define BLOCKED_COST 40 /* for a door that is wanted later and has something right before it */
#define NO_DOOR_COST 400

typedef struct {
    const RsFootprint *footprint;
    RsPoint at;
    int cost;
    struct {
        guint8 theirs, ours;
    } ports[RS_MAX_DEGREE]; /* by neighbour */
} Trial;

typedef struct {
    RsSite *site;
    const RsFit *fit;
    RsRandom *random;
    /* By neighbour and port: what taking it costs that neighbour's later links; -1 when in use. */
    int port_costs[RS_MAX_DEGREE][RS_MAX_PORTS];
} Fitting;

void rs_shortlist_offer(RsShortlist *list, const RsStockRoom *room, int cost)
{
    if (list->count < RS_MAX_OFFERS)
        list->count++;
    else if (cost >= list->offers[RS_MAX_OFFERS - 1].cost)
        return;
    int place = list->count - 1;
    for (; place > 0 && list->offers[place - 1].cost > cost; place--)
        list->offers[place] = list->offers[place - 1];
    list->offers[place] = (RsOffer){room, cost};
}

/* A bit for each painted door before which no corridor could start. */
static guint64 blocked_ports(const RsSite *site, const RsSiteRoom *room)
{
    guint64 blocked = 0;
    for (int i = 0; i < room->footprint->port_count; i++) {
        const RsPort *port = &room->footprint->ports[i];
        if (!port->cut && !(room->used_ports >> i & 1) &&
            !rs_site_is_free(site,
                             rs_rect_walk(rs_rect_move(port->mouth, room->at), port->facing, 3)))
            blocked |= (guint64)1 << i;
    }
    return blocked;
}

/* How badly the room's free doors serve the links that it still has to make. */
static int wishes_cost(RsSiteRoom room, guint64 blocked, const RsWishes *wishes)
{
    int total = 0;
    for (int w = 0; w < wishes->count; w++) {
        const RsWish *wish = &wishes->wishes[w];
        int best = NO_DOOR_COST, taken = -1;
        for (int i = 0; i < room.footprint->port_count; i++) {
            const RsPort *port = &room.footprint->ports[i];
            if (room.used_ports >> i & 1 || !(rs_port_bit(port) & wish->widths))
                continue;
            RsRect ideal =
                rs_rect_walk(rs_placed_port(port, room.at).lanes, port->facing, wish->reach);
            int cost = rs_point_distance(rs_rect_nearest(ideal, wish->towards), wish->towards) +
                       (blocked >> i & 1 ? BLOCKED_COST : 0);
            if (cost < best) {
                best = cost;
                taken = i;
            }
        }
        if (taken >= 0 && !room.footprint->ports[taken].cut)
            room.used_ports |= (guint64)1 << taken;
        total += best;
    }
    return total;
}

static void price_ports(const RsSite *site, const RsNeighbour *neighbour, int *costs)
{
    RsSiteRoom room = site->rooms[neighbour->node];
    guint64 blocked = neighbour->wishes.count ? blocked_ports(site, &room) : 0;
    int as_it_is = wishes_cost(room, blocked, &neighbour->wishes);
    for (int i = 0; i < room.footprint->port_count; i++) {
        RsSiteRoom without = room;
        without.used_ports |= (guint64)1 << i;
        if (room.used_ports >> i & 1)
            costs[i] = -1;
        else if (room.footprint->ports[i].cut)
            costs[i] = 0;
        else
            costs[i] = 2 * MAX(0, wishes_cost(without, blocked, &neighbour->wishes) - as_it_is);
    }
}

/* The moves that bring a cell of `moved` onto one of `fixed`. */
static RsRect moves_onto(RsRect moved, RsRect fixed)
{
    return (RsRect){fixed.x - moved.x - moved.width + 1, fixed.y - moved.y - moved.height + 1,
                    fixed.width + moved.width - 1, fixed.height + moved.height - 1};
}

static RsRect straight_box(RsPlacedPort theirs, RsPlacedPort ours, RsPoint range)
{
    RsRect box = moves_onto(ours.lanes, theirs.lanes);
    return rs_rect_union(rs_rect_walk(box, theirs.port->facing, range.x),
                         rs_rect_walk(box, theirs.port->facing, range.y));
}

/* A bending corridor reaches a diamond of positions. This is the box in it that best suits `want`.
 */
static RsRect bent_box(RsPlacedPort theirs, RsPlacedPort ours, int slack, RsPoint want)
{
    RsRect box =
        moves_onto(rs_rect_walk(ours.lanes, ours.port->facing, rs_corridor_stub(ours.port)),
                   rs_rect_walk(theirs.lanes, theirs.port->facing, rs_corridor_stub(theirs.port)));
    RsPoint off = rs_point_subtract(want, rs_rect_nearest(box, want));
    int across = CLAMP((slack + ABS(off.x) - ABS(off.y)) / 2, 0, slack), down = slack - across;
    return (RsRect){box.x - across, box.y - down, box.width + 2 * across, box.height + 2 * down};
}

/* The pair of doors that is best so far for one neighbour. */
typedef struct {
    RsPoint want;
    RsRect allowed; /* by the neighbours before it */
    int cost;
    RsRect box;
} Pairing;

static gboolean improves(const RsSite *site, Pairing *pairing, RsPlacedPort theirs,
                         RsPlacedPort ours, RsRect box, int cost)
{
    if (!rs_rect_meets(box, pairing->allowed))
        return FALSE;
    box = rs_rect_intersect(box, pairing->allowed);
    RsPoint at = rs_rect_nearest(box, pairing->want), lanes[2];
    cost += AIM_COST * rs_point_distance(at, pairing->want);
    if (cost >= pairing->cost)
        return FALSE;
    ours.lanes = rs_rect_move(ours.lanes, at);
    cost += rs_corridor_cost(site, theirs, ours, 0, lanes);
    if (cost >= pairing->cost)
        return FALSE;
    pairing->cost = cost;
    pairing->box = box;
    return TRUE;
}

/* Picks the doors to the neighbour `n`, and narrows `pairing->allowed` to what they permit. */
static gboolean pair_doors(Fitting *fitting, Trial *trial, int n, guint64 used, Pairing *pairing)
{
    const RsSite *site = fitting->site;
    const RsSiteRoom *room = &site->rooms[fitting->fit->neighbours[n].node];
    guint32 luck = rs_random_next(fitting->random);
    pairing->cost = RS_NO_WAY;
    for (int i = 0; i < room->footprint->port_count; i++) {
        if (fitting->port_costs[n][i] < 0)
            continue;
        RsPlacedPort theirs = rs_placed_port(&room->footprint->ports[i], room->at);
        for (int j = 0; j < trial->footprint->port_count; j++) {
            const RsPort *port = &trial->footprint->ports[j];
            gboolean opposite = port->facing == rs_direction_opposite(theirs.port->facing);
            if (used >> j & 1 || !rs_ports_match(port, theirs.port) ||
                (!opposite && site->most < 3))
                continue;
            RsPlacedPort ours = rs_placed_port(port, (RsPoint){0, 0});
            RsPoint range = rs_corridor_range(site, theirs.port, port);
            int slack = range.y - rs_corridor_stub(port) - rs_corridor_stub(theirs.port);
            int cost = fitting->port_costs[n][i] + (int)(rs_hash_mix(luck++) & 15);
            gboolean better = opposite && improves(site, pairing, theirs, ours,
                                                   straight_box(theirs, ours, range), cost);
            if (slack > 0)
                better |= improves(site, pairing, theirs, ours,
                                   bent_box(theirs, ours, slack, pairing->want), cost);
            if (better) {
                trial->ports[n].theirs = i;
                trial->ports[n].ours = j;
            }
        }
    }
    pairing->allowed = pairing->box;
    return pairing->cost < RS_NO_WAY;
}

static int link_cost(const Fitting *fitting, const Trial *trial, int n, guint32 luck,
                     RsLinkEnd *ends)
{
    int node = fitting->fit->neighbours[n].node;
    const RsSiteRoom *room = &fitting->site->rooms[node];
    int theirs = trial->ports[n].theirs, ours = trial->ports[n].ours;
    RsPoint lanes[2];
    int cost =
        rs_corridor_cost(fitting->site, rs_placed_port(&room->footprint->ports[theirs], room->at),
                         rs_placed_port(&trial->footprint->ports[ours], trial->at), luck, lanes);
    ends[0] = (RsLinkEnd){node, theirs, lanes[0]};
    ends[1] = (RsLinkEnd){fitting->fit->node, ours, lanes[1]};
    return cost < RS_NO_WAY ? cost + fitting->port_costs[n][theirs] : RS_NO_WAY;
}

static gboolean make_trial(Fitting *fitting, int spread, Trial *trial)
{
    const RsFit *fit = fitting->fit;
    RsRandom *random = fitting->random;
    int last = fit->rooms.count - 1;
    int first_throw = rs_random_between(random, 0, last);
    int second_throw = rs_random_between(random, 0, last);
    const RsOffer *choice = &fit->rooms.offers[MIN(first_throw, second_throw)];
    RsTurn turn = fit->turns.turns[rs_random_between(random, 0, fit->turns.count - 1)];
    trial->footprint = choice->room->footprints[turn];
    RsPoint aim = rs_point_subtract(fit->aim, rs_footprint_centre(trial->footprint));
    Pairing pairing = {aim, rs_rect_grow((RsRect){aim.x, aim.y, 1, 1}, 4 * RS_ROOM_MAX_SIDE)};
    pairing.want.x += rs_random_between(random, -spread, spread);
    pairing.want.y += rs_random_between(random, -spread, spread);

    RsSiteRoom room = {trial->footprint};
    int first = rs_random_between(random, 0, RS_MAX_DEGREE);
    for (int i = 0; i < fit->neighbour_count; i++) {
        int n = (first + i) % fit->neighbour_count;
        fitting->site->work += 4;
        if (!pair_doors(fitting, trial, n, room.used_ports, &pairing))
            return FALSE;
        if (!trial->footprint->ports[trial->ports[n].ours].cut)
            room.used_ports |= (guint64)1 << trial->ports[n].ours;
    }
    room.at = trial->at = rs_rect_nearest(pairing.allowed, pairing.want);
    fitting->site->work++;
    if (!rs_site_room_fits(fitting->site, trial->footprint, trial->at))
        return FALSE;
    trial->cost = choice->cost + AIM_COST * rs_point_distance(trial->at, aim);
    for (int n = 0; n < fit->neighbour_count; n++) {
        RsLinkEnd ends[2];
        trial->cost += link_cost(fitting, trial, n, 0, ends);
        if (trial->cost >= RS_NO_WAY)
            return FALSE;
    }
    if (fit->wishes.count > 0)
        trial->cost += wishes_cost(room, blocked_ports(fitting->site, &room), &fit->wishes);
    return TRUE;
}

static gboolean build_trial(Fitting *fitting, const Trial *trial)
{
    const RsFit *fit = fitting->fit;
    RsSite *site = fitting->site;
    rs_site_add_room(site, fit->node, trial->footprint, trial->at);
    int laid = 0;
    for (; laid < fit->neighbour_count; laid++) {
        RsLinkEnd ends[2];
        if (link_cost(fitting, trial, laid, rs_random_next(fitting->random), ends) == RS_NO_WAY ||
            !rs_corridor_lay(site, fit->neighbours[laid].link, ends))
            break;
    }
    if (laid == fit->neighbour_count)
        return TRUE;
    while (laid-- > 0)
        rs_site_remove_corridor(site, fit->neighbours[laid].link);
    rs_site_remove_room(site, fit->node);
    return FALSE;
}

static gboolean run_round(Fitting *fitting, int spread)
{
    Trial trials[ENOUGH_TRIALS];
    int count = 0;
    for (int i = 0; i < TRIALS_A_ROUND && count < ENOUGH_TRIALS; i++)
        count += make_trial(fitting, spread, &trials[count]);
    while (count > 0) {
        int best = 0;
        for (int i = 1; i < count; i++)
            best = trials[i].cost < trials[best].cost ? i : best;
        if (build_trial(fitting, &trials[best]))
            return TRUE;
        trials[best] = trials[--count];
    }
    return FALSE;
}

gboolean rs_fit_room(RsSite *site, const RsFit *fit, RsRandom *random)
{
    Fitting fitting;
    fitting.site = site;
    fitting.fit = fit;
    fitting.random = random;
    site->work++;
    /* Short corridors are best, but not all of one length. */
    site->ideal = site->least + MAX(0, rs_random_between(random, -2, 5));
    for (int n = 0; n < fit->neighbour_count; n++)
        price_ports(site, &fit->neighbours[n], fitting.port_costs[n]);
    for (int round = 0; fit->rooms.count > 0 && round < fit->rounds; round++)
        if (run_round(&fitting, fit->spread + 3 * round))
            return TRUE;
    return FALSE;
}
