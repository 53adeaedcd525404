/* `grow`: library rooms, grown outwards from the start by rules. A room is fitted at a free door,
 * with a corridor of any shape. Its time is in proportion to the rooms. */
#include "dungeon/long_loop.h"
#include "dungeon/progression.h"

#define MAX_LONG_LOOPS 8

static const RsSetting rooms_setting = {
    "rooms",       "Rooms",          "How many rooms the level has.", RS_SETTING_COUNT, .least = 1,
    .most = 10000, .usual = {20, 20}};
static const RsSetting loops_setting = {
    "loops",          "Loops",   "Links that close a loop, as a share of the rooms.",
    RS_SETTING_SHARE, .most = 1, .usual = {0.15}};
static const RsSetting long_loops_setting = {
    "long_loops", "Long loops", "Loops that lead far out and come back near the start.",
    RS_SETTING_NUMBER, .most = MAX_LONG_LOOPS};
static const RsSetting shortcuts_setting = {"shortcuts", "Shortcuts",
                                            "Long loops whose last link is a one-way door back.",
                                            RS_SETTING_NUMBER, .most = MAX_LONG_LOOPS};
static const RsSetting length_setting = {
    "loop_rooms", "Loop length",   "How many rooms a long loop has.", RS_SETTING_COUNT, .least = 4,
    .most = 100,  .usual = {6, 10}};

/* A second neighbour for a room at `aim`, or -1. */
static int find_partner(RsGrowth *growth, int parent, RsPoint aim)
{
    g_autoptr(GArray) near =
        rs_growth_rooms_near(growth, rs_rect_grow((RsRect){aim.x, aim.y, 1, 1}, growth->size / 2));
    int best = -1, nearest = G_MAXINT;
    for (guint i = 0; i < near->len; i++) {
        int other = g_array_index(near, int, i);
        int distance = rs_point_distance(aim, rs_site_centre(growth->site, other)) +
                       rs_random_between(growth->random, 0, growth->size);
        if (other != parent && distance < nearest &&
            rs_growth_may_loop(growth, growth->nodes[parent].depth + 1, growth->nodes[parent].limb,
                               other)) {
            nearest = distance;
            best = other;
        }
    }
    return best;
}

/* Aims at the space before one of the parent's doors, inwards rather than out. NULL when there is
 * none. */
static const RsPort *choose_port(RsGrowth *growth, int parent, RsPoint *aim)
{
    const RsSite *site = growth->site;
    const RsSiteRoom *room = &site->rooms[parent];
    /* With plenty of other places to grow, a cramped one is not worth a search. */
    gboolean takes_any = growth->frontier->len < 8 && growth->nodes[parent].failures > 1;
    const RsPort *best = NULL;
    int cheapest = G_MAXINT;
    for (int i = 0; i < room->footprint->port_count; i++) {
        const RsPort *port = &room->footprint->ports[i];
        if (room->used_ports >> i & 1)
            continue;
        int gap =
            site->least + rs_random_between(growth->random, 0, MIN(5, site->most - site->least));
        RsPoint centre = rs_point_walk(rs_rect_centre(rs_placed_port(port, room->at).lanes),
                                       port->facing, gap + growth->size / 2);
        RsRect space = rs_rect_grow((RsRect){centre.x, centre.y, 1, 1}, growth->size / 3);
        int cost = rs_growth_remoteness(growth, centre) +
                   rs_random_between(growth->random, 0,
                                     growth->size * (1 + growth->nodes[parent].failures));
        if (cost < cheapest && (takes_any || rs_site_is_free(site, space))) {
            cheapest = cost;
            best = port;
            *aim = centre;
        }
    }
    return best;
}

static gboolean add_room(RsGrowth *growth, int parent, RsOrder order)
{
    RsNeighbour neighbours[] = {{parent, growth->links}, {-1, growth->links + 1}};
    RsFit fit = {growth->count, .turns = growth->plan->turns, .spread = 3,
                 .rounds = 2,   .neighbour_count = 1,         .neighbours = neighbours};
    const RsPort *port = choose_port(growth, parent, &fit.aim);
    int depth = growth->nodes[parent].depth + 1;
    if (!port) {
        growth->nodes[parent].failures++;
        return FALSE;
    }
    if (order.closes_loop)
        neighbours[1].node = find_partner(growth, parent, fit.aim);
    order.closes_loop = neighbours[1].node >= 0;
    fit.neighbour_count += order.closes_loop;
    fit.rooms = rs_rule_tally_offer(&growth->tally, order, depth, rs_port_bit(port), NULL, NULL);
    if (!rs_fit_room(growth->site, &fit, growth->random)) {
        /* With few rooms to choose from, the fault may be theirs. */
        gboolean had_choice = fit.rooms.count >= 3;
        growth->tally.misfits[order.rule + 1] += !order.closes_loop && !had_choice;
        if (!order.closes_loop && (had_choice || rs_random_between(growth->random, 1, 8) == 1))
            growth->nodes[parent].failures++;
        return FALSE;
    }
    if (growth->tally.uses[growth->site->rooms[fit.node].footprint->source->index] == 0)
        growth->tally.misfits[order.rule + 1] = 0;
    rs_growth_record(growth, parent, neighbours[1].node);
    return TRUE;
}

static gboolean plant(RsGrowth *growth, RsOrder order)
{
    RsFit fit = {.turns = growth->plan->turns, .rounds = 1};
    fit.rooms = rs_rule_tally_offer(&growth->tally, order, 0, G_MAXUINT64, NULL, NULL);
    fit.rooms.count = MIN(fit.rooms.count, 1);
    if (!rs_fit_room(growth->site, &fit, growth->random))
        return FALSE;
    rs_growth_record(growth, -1, -1);
    return TRUE;
}

static gboolean join(RsGrowth *growth, int from, int to, int dearest)
{
    return rs_corridor_join(growth->site, growth->links, from, to, dearest, growth->random);
}

static int count_long_loops(const RsPlan *plan)
{
    return rs_plan_number(plan, &long_loops_setting) + rs_plan_number(plan, &shortcuts_setting);
}

/* They come first, while there is space. Each leaves enough rooms for all that is still owed. */
static gboolean grow_long_loops(RsGrowth *growth)
{
    const RsPlan *plan = growth->plan;
    int shortest = rs_plan_pair(plan, &length_setting).x;
    growth->stuck = "a long loop";
    for (int left = count_long_loops(plan); left-- > 0;) {
        int spare = growth->site->node_count - growth->count - left * (shortest - 1) -
                    rs_rules_ending_rooms(plan->rules) -
                    MAX(rs_rule_tally_owed(&growth->tally), growth->secrets_wanted);
        int length = rs_plan_count(plan, &length_setting, growth->random);
        length = MAX(MIN(length, spare * 3 / 4), shortest);
        if (spare < length - 1 ||
            !rs_long_loop_grow(growth, length, spare,
                               left < rs_plan_number(plan, &shortcuts_setting)))
            return FALSE;
    }
    growth->stuck = NULL;
    return TRUE;
}

static RsLevel *build(const RsPlan *plan, RsRandom *random, GCancellable *cancellable,
                      GError **error)
{
    RsGrower grower = {
        &rooms_setting,
        &loops_setting,
        rs_plan_pair(plan, &rs_setting_corridor),
        "add rooms with more doors of equal width, allow longer corridors or \"rotate\"",
        plant,
        add_room,
        join,
        grow_long_loops};
    return rs_growth_build(plan, &grower, random, cancellable, error);
}

static gboolean prepare(RsPlan *plan, RsJson level, GError **error)
{
    int on_loops = count_long_loops(plan) * (rs_plan_pair(plan, &length_setting).x - 1);
    return rs_plan_take_stock(plan, level, error) &&
           rs_growth_prepare(plan, level, &rooms_setting, on_loops, error);
}

const RsArchitect rs_architect_grow = {
    "grow", "Library rooms, grown from the start by rules",
    (const RsSetting *const[]){&rooms_setting, &loops_setting, &long_loops_setting,
                               &shortcuts_setting, &length_setting, &rs_setting_locks,
                               &rs_setting_secrets, &rs_setting_corridor, &rs_setting_rules, NULL},
    prepare, build};
