#include "dungeon/corridor.h"

#define STEP_COST 2
#define BEND_COST 7
/* A sidestep of a cell or two looks like a mistake, and so do two doors back to back. */
#define AWKWARD_COST 10
#define JOG_LENGTH 2
/* How far a way round strays from the straight one, at most. */
#define MAX_DETOUR 24

/* Two doors as the first sees them: x runs out of it and y to its right. */
typedef struct {
    RsPoint target;
    RsDirection target_facing; /* with the first door facing east */
    int stub, target_stub;
} View;

typedef struct {
    RsSite *site;
    int link;
    const RsLinkEnd *ends;
    RsDirection facing;
    int width;
    RsPoint range;
    View view;
} Route;

static RsDirection right_of(RsDirection direction)
{
    return (RsDirection)((direction + 1) % 4);
}

static View view_from(const RsPort *a, RsPoint from, const RsPort *b, RsPoint to)
{
    RsPoint way = rs_point_subtract(to, from), out = rs_direction_step(a->facing);
    return (View){{way.x * out.x + way.y * out.y, way.y * out.x - way.x * out.y},
                  (RsDirection)((b->facing - a->facing + 5) % 4),
                  rs_corridor_stub(a),
                  rs_corridor_stub(b)};
}

gboolean rs_corridor_counts_tunnels(const RsSite *site, const RsPort *a, const RsPort *b)
{
    return a->tunnel + b->tunnel + (site->least > 0) <= site->most;
}

RsPoint rs_corridor_range(const RsSite *site, const RsPort *a, const RsPort *b)
{
    int tunnels = rs_corridor_counts_tunnels(site, a, b) ? a->tunnel + b->tunnel : 0;
    return (RsPoint){MAX(site->least - tunnels, site->least > 0), site->most - tunnels};
}

static void pick_lanes(RsPlacedPort a, RsPlacedPort b, guint32 luck, RsPoint *lanes)
{
    RsRect before_b = rs_rect_walk(b.lanes, b.port->facing, rs_corridor_stub(b.port));
    RsPoint first = rs_rect_nearest(a.lanes, (RsPoint){before_b.x, before_b.y});
    RsPoint last = rs_rect_nearest(
        a.lanes, (RsPoint){before_b.x + before_b.width - 1, before_b.y + before_b.height - 1});
    /* The mean of two throws favours the middle of the stretch that the walls have in common. */
    int share = (int)(luck & 127) + (int)(luck >> 7 & 127);
    lanes[0] = (RsPoint){first.x + (last.x - first.x + 1) * share / 255,
                         first.y + (last.y - first.y + 1) * share / 255};
    lanes[1] =
        rs_rect_nearest(b.lanes, rs_point_walk(lanes[0], a.port->facing, rs_corridor_stub(a.port)));
}

/* The fewest bends between the doors; -1 when one stands in the other's way. */
static int count_bends(View view, int width)
{
    RsPoint before = rs_point_walk(view.target, view.target_facing, view.target_stub);
    int side = ABS(view.target.y);
    if (view.target_facing == RS_EAST)
        return side > width ? 2 : -1;
    if (view.target_facing == RS_WEST) {
        if (side == 0)
            return view.target.x >= 0 ? 0 : -1;
        return before.x >= view.stub ? 2 : 4;
    }
    gboolean faces_the_line = view.target_facing == RS_NORTH ? before.y >= 0 : before.y <= 0;
    return faces_the_line && before.x >= view.stub ? 1 : 3;
}

int rs_corridor_cost(const RsSite *site, RsPlacedPort a, RsPlacedPort b, guint32 luck,
                     RsPoint *lanes)
{
    pick_lanes(a, b, luck, lanes);
    RsPoint range = rs_corridor_range(site, a.port, b.port);
    int steps = rs_point_distance(lanes[0], lanes[1]);
    if (steps > range.y)
        return RS_NO_WAY;
    View view = view_from(a.port, lanes[0], b.port, lanes[1]);
    int bends = count_bends(view, a.port->width);
    gboolean can_stretch = bends > 2 || view.target_facing == RS_EAST;
    if (can_stretch)
        steps = view.stub + view.target_stub +
                rs_point_distance((RsPoint){view.stub, 0},
                                  rs_point_walk(view.target, view.target_facing, view.target_stub));
    if (bends < 0 || steps > range.y || (steps < range.x && !can_stretch))
        return RS_NO_WAY;
    gboolean awkward = steps == 1 || (bends == 2 && ABS(view.target.y) <= JOG_LENGTH);
    return ABS(steps - site->ideal) * STEP_COST + (bends + can_stretch) * BEND_COST +
           (awkward ? AWKWARD_COST : 0);
}

/* Adds a point that shares a row or column with the last. FALSE when the way doubles back. */
static gboolean extend(RsCorridor *corridor, RsPoint point)
{
    RsPoint *last = &corridor->points[corridor->point_count - 1];
    if (rs_point_equal(*last, point))
        return TRUE;
    if (corridor->point_count > 1) {
        RsPoint before = rs_point_towards(last[-1], *last), after = rs_point_towards(*last, point);
        int agreement = before.x * after.x + before.y * after.y;
        if (agreement > 0)
            *last = point;
        if (agreement != 0)
            return agreement > 0;
    }
    corridor->points[corridor->point_count++] = point;
    return TRUE;
}

/* Whether a wall stands between any two stretches that do not simply follow on. */
static gboolean keeps_off_itself(const RsCorridor *corridor, const RsRect *floor, int count)
{
    const RsPoint *points = corridor->points;
    for (int i = 0; i < count; i++) {
        for (int j = i + 2; j < count; j++) {
            gboolean sidestep =
                j == i + 2 && rs_point_equal(rs_point_towards(points[i], points[i + 1]),
                                             rs_point_towards(points[j], points[j + 1]));
            if (!sidestep && rs_rect_meets(rs_rect_grow(floor[i], 1), floor[j]))
                return FALSE;
        }
    }
    return TRUE;
}

/* Lays the corridor that goes by the `count` points of `way`, given as the first door sees them. */
static gboolean try_way(const Route *route, const RsPoint *way, int count)
{
    RsPoint from = route->ends[0].at, to = route->ends[1].at;
    RsCorridor corridor = {{route->ends[0], route->ends[1]}, 1, {from}};
    route->site->work++;
    for (int i = 0; i < count; i++)
        if (!extend(&corridor, rs_point_walk(rs_point_walk(from, route->facing, way[i].x),
                                             right_of(route->facing), way[i].y)))
            return FALSE;
    if (!extend(&corridor, to))
        return FALSE;
    if (corridor.point_count == 1)
        corridor.points[corridor.point_count++] = to;
    int steps = 0;
    for (int i = 1; i < corridor.point_count; i++)
        steps += rs_point_distance(corridor.points[i - 1], corridor.points[i]);
    if (steps < route->range.x || steps > route->range.y)
        return FALSE;
    RsRect floor[RS_CORRIDOR_MAX_POINTS];
    int stretches = rs_site_corridor_floor(route->site, &corridor, floor);
    for (int i = 0; i < stretches; i++)
        if (!rs_site_is_free(route->site, floor[i]))
            return FALSE;
    if (!keeps_off_itself(&corridor, floor, stretches))
        return FALSE;
    rs_site_add_corridor(route->site, route->link, &corridor);
    return TRUE;
}

/* Goes out to `x`, across to `before`'s row, and on to `before`, the last cell ahead of the door.
 */
static gboolean try_crossing_at(const Route *route, int x, RsPoint before)
{
    return try_way(route, (RsPoint[]){{x, 0}, {x, before.y}, before}, 3);
}

/* 0, 1, -1, 2, -2 and so on. */
static int zigzag(int n)
{
    return n % 2 ? (n + 1) / 2 : -n / 2;
}

static gboolean try_ways_round(const Route *route, RsPoint before, int spare)
{
    View view = route->view;
    if (view.target_facing == RS_EAST || view.target_facing == RS_WEST) {
        for (int i = 0; i <= ABS(before.y) + 2 * spare; i++) {
            int y = before.y / 2 + zigzag(i);
            if (try_way(route, (RsPoint[]){{view.stub, 0}, {view.stub, y}, {before.x, y}, before},
                        4))
                return TRUE;
        }
        return FALSE;
    }
    for (int further = 0; further <= spare; further += 1 + further) {
        RsPoint wide = rs_point_walk(before, view.target_facing, further);
        for (int x = view.stub; x <= MAX(before.x, view.stub) + spare - further; x += 1 + x / 6)
            if (try_crossing_at(route, x, wide))
                return TRUE;
    }
    return FALSE;
}

gboolean rs_corridor_lay(RsSite *site, int link, const RsLinkEnd *ends)
{
    const RsPort *a = rs_site_port(site, ends[0]), *b = rs_site_port(site, ends[1]);
    View view = view_from(a, ends[0].at, b, ends[1].at);
    Route route = {site, link, ends, a->facing, a->width, rs_corridor_range(site, a, b), view};
    int bends = count_bends(view, a->width);
    if (bends < 0 || !rs_site_doors_fit(site, ends))
        return FALSE;
    if (bends == 0)
        return try_way(&route, NULL, 0);

    RsPoint before = rs_point_walk(view.target, view.target_facing, view.target_stub);
    int shortest =
        view.stub + view.target_stub + rs_point_distance((RsPoint){view.stub, 0}, before);
    int spare = MIN((route.range.y - shortest) / 2, MAX_DETOUR + route.range.x / 2);
    if (bends == 1 && try_way(&route, &(RsPoint){view.target.x, 0}, 1))
        return TRUE;
    if (bends == 2 && view.target_facing == RS_WEST) {
        int middle = (view.stub + before.x) / 2;
        for (int i = 0; i <= before.x - view.stub; i++)
            if (try_crossing_at(&route, middle + zigzag(i), before))
                return TRUE;
    }
    for (int further = 0; view.target_facing == RS_EAST && further <= spare; further++)
        if (try_crossing_at(&route, MAX(view.stub, before.x) + further, before))
            return TRUE;
    return try_ways_round(&route, before, spare);
}

gboolean rs_corridor_join(RsSite *site, int link, int from, int to, int dearest, RsRandom *random)
{
    const RsSiteRoom *a = &site->rooms[from], *b = &site->rooms[to];
    struct {
        int cost;
        RsLinkEnd ends[2];
    } best[4], offer;
    int count = 0;
    for (int i = 0; i < a->footprint->port_count; i++) {
        for (int j = 0; !(a->used_ports >> i & 1) && j < b->footprint->port_count; j++) {
            const RsPort *out = &a->footprint->ports[i], *in = &b->footprint->ports[j];
            if (b->used_ports >> j & 1 || !rs_ports_match(out, in))
                continue;
            RsPoint lanes[2];
            offer.cost = rs_corridor_cost(site, rs_placed_port(out, a->at),
                                          rs_placed_port(in, b->at), rs_random_next(random), lanes);
            offer.ends[0] = (RsLinkEnd){from, i, lanes[0]};
            offer.ends[1] = (RsLinkEnd){to, j, lanes[1]};
            if (offer.cost >= RS_NO_WAY || offer.cost > dearest)
                continue;
            if (count < (int)G_N_ELEMENTS(best))
                count++;
            else if (offer.cost >= best[count - 1].cost)
                continue;
            int place = count - 1;
            for (; place > 0 && best[place - 1].cost > offer.cost; place--)
                best[place] = best[place - 1];
            best[place] = offer;
        }
    }
    for (int i = 0; i < count; i++)
        if (rs_corridor_lay(site, link, best[i].ends))
            return TRUE;
    return FALSE;
}
