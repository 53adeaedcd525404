/* `grow`: library rooms, grown outwards from the start by tag rules. Rooms are added one at a time
 * at a free door, and loops are closed on the way. Its time is in proportion to the rooms. */
#include "dungeon/paint.h"
#include "dungeon/rules.h"

/* In the units of RsSite.work. A room is charged for besides, so that every attempt costs. */
#define BASE_WORK 4000000
#define WORK_A_ROOM 100
#define WORK_A_WANTED_ROOM 2000
#define TRIES_A_ROOM 400
/* When the last unused rooms have not fitted in this many tries, others may repeat. */
#define PATIENCE 48
/* A room at whose doors this many tries have failed is taken for walled in. */
#define TRIES_A_PARENT 6
#define USE_COST 40
#define ANY_RULE (-1)

static const RsSetting rooms_setting = {
    "rooms",       "Rooms",      "How many rooms the level has.", RS_SETTING_NUMBER, .least = 1,
    .most = 10000, .usual = {20}};
static const RsSetting loops_setting = {
    "loops",          "Loops",   "Links that close a loop, as a share of the rooms.",
    RS_SETTING_SHARE, .most = 1, .usual = {0.15}};
static const RsSetting rules_setting = {
    "rules", "Rules", "Which rooms go where, how many of them, and how often.", RS_SETTING_RULES};

typedef struct {
    int parent;
    int partner;     /* the earlier node that it closes a loop with, or -1 */
    int depth;       /* in links from the start */
    int failures;    /* to add a room at its doors */
    gboolean closed; /* it takes no more links */
} Node;

typedef struct {
    const RsPlan *plan;
    const RsRules *rules;
    RsRandom *random;
    RsSite *site;
    Node *nodes;
    int count, links;
    int loops, loops_wanted;
    GArray *frontier;              /* int: nodes that may still get a neighbour */
    int *uses;                     /* by stock index */
    int misfits[1 + RS_MAX_RULES]; /* tries since an unused room fitted: for any rule, then each */
    int counts[RS_MAX_RULES];
    guint64 full_rules;
    int size;    /* of a usual room */
    RsPoint sum; /* of the rooms' centres */
    int stuck_rule;
    RsRect bounds;
    gint64 work_left;
} Growth;

/* What the next room must be. */
typedef struct {
    int rule;
    int doors;
    gboolean closes_loop;
} Order;

static int chance(Growth *growth, int one_in)
{
    return rs_random_between(growth->random, 1, one_in) == 1;
}

static gboolean suits(const Growth *growth, const RsStockRoom *room, Order order, int depth)
{
    const RsRoomRules *rules = &growth->rules->rooms[room->index];
    gboolean has_place =
        order.rule != ANY_RULE && growth->rules->rules[order.rule].place <= RS_PLACE_END;
    int doors = rules->place == RS_PLACE_DEAD_END && !has_place ? 1 : room->capacity;
    return doors >= order.doors && !(rules->rules & growth->full_rules) &&
           depth >= rules->depth[0] && depth <= rules->depth[1] &&
           (has_place || rules->place > RS_PLACE_END) &&
           (order.rule != ANY_RULE || rules->weight > 0);
}

/* Only unused rooms, for as long as there are some that may yet fit. */
static RsShortlist shortlist(Growth *growth, Order order, int depth, guint64 widths)
{
    const GPtrArray *rooms =
        order.rule == ANY_RULE ? growth->rules->pool : growth->rules->rules[order.rule].rooms;
    RsShortlist unused = {0}, any = {0};
    gboolean one_waits = FALSE;
    guint32 luck = rs_random_next(growth->random);
    for (guint i = 0; i < rooms->len; i++) {
        const RsStockRoom *room = rooms->pdata[i];
        if (!suits(growth, room, order, depth))
            continue;
        int uses = growth->uses[room->index];
        one_waits |= uses == 0;
        gboolean is_dead_end = growth->rules->rooms[room->index].place == RS_PLACE_DEAD_END;
        if (!(room->widths & widths) || (is_dead_end && order.closes_loop))
            continue;
        gint64 cost = ((gint64)uses * USE_COST + rs_hash_mix(luck + i) % (4 * USE_COST)) *
                      RS_USUAL_WEIGHT / MAX(growth->rules->rooms[room->index].weight, 1);
        rs_shortlist_offer(&any, room, (int)cost);
        if (uses == 0)
            rs_shortlist_offer(&unused, room, (int)cost);
    }
    return one_waits && growth->misfits[order.rule + 1] < PATIENCE ? unused : any;
}

static void record_room(Growth *growth, int parent, int by)
{
    int node = by > 0 ? growth->count++ : --growth->count;
    int room = growth->site->rooms[node].footprint->source->index;
    const RsRoomRules *rules = &growth->rules->rooms[room];
    RsPoint centre = rs_site_centre(growth->site, node);
    growth->sum = rs_point_add(growth->sum, (RsPoint){by * centre.x, by * centre.y});
    growth->bounds = rs_rect_union(growth->bounds, rs_site_extent(growth->site, node));
    growth->uses[room] += by;
    growth->nodes[node] = (Node){parent, -1, parent < 0 ? 0 : growth->nodes[parent].depth + 1,
                                 .closed = parent >= 0 && rules->place == RS_PLACE_DEAD_END};
    growth->full_rules = 0;
    for (int r = 0; r < growth->rules->count; r++) {
        growth->counts[r] += rules->rules >> r & 1 ? by : 0;
        if (growth->counts[r] >= growth->rules->rules[r].most)
            growth->full_rules |= (guint64)1 << r;
    }
}

static gboolean may_close_loop(const Growth *growth, int depth, int other)
{
    /* A short cut would change the depths that rooms were chosen by. */
    return !growth->nodes[other].closed &&
           (!growth->rules->has_depths || ABS(depth - growth->nodes[other].depth) <= 1);
}

static GArray *rooms_near(const Growth *growth, RsRect rect)
{
    return rs_site_find_rooms(growth->site, rs_rect_grow(rect, MIN(growth->site->most, 24) + 2));
}

/* A second neighbour for a room at `aim`, or -1. */
static int find_partner(Growth *growth, int parent, RsPoint aim)
{
    g_autoptr(GArray) near =
        rooms_near(growth, rs_rect_grow((RsRect){aim.x, aim.y, 1, 1}, growth->size / 2));
    int best = -1, nearest = G_MAXINT;
    for (guint i = 0; i < near->len; i++) {
        int other = g_array_index(near, int, i);
        int distance = rs_point_distance(aim, rs_site_centre(growth->site, other)) +
                       rs_random_between(growth->random, 0, growth->size);
        if (other != parent && distance < nearest &&
            may_close_loop(growth, growth->nodes[parent].depth + 1, other)) {
            nearest = distance;
            best = other;
        }
    }
    return best;
}

/* From the middle of the level so far, which is rather wide than tall. */
static int remoteness(const Growth *growth, RsPoint point)
{
    int across = ABS(point.x - growth->sum.x / growth->count);
    int down = ABS(point.y - growth->sum.y / growth->count);
    return MAX(across * 3 / 4, down);
}

/* Aims at the space before one of the parent's doors, inwards rather than out. NULL when there is
 * none. */
static const RsPort *choose_port(Growth *growth, int parent, RsPoint *aim)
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
        int cost = remoteness(growth, centre) +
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

static gboolean add_room(Growth *growth, int parent, Order order)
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
    fit.rooms = shortlist(growth, order, depth, rs_width_bit(port->width));
    if (!rs_fit_room(growth->site, &fit, growth->random)) {
        /* With few rooms to choose from, the fault may be theirs. */
        gboolean had_choice = fit.rooms.count >= 3;
        growth->misfits[order.rule + 1] += !order.closes_loop && !had_choice;
        if (!order.closes_loop && (had_choice || chance(growth, 8)))
            growth->nodes[parent].failures++;
        return FALSE;
    }
    if (growth->uses[growth->site->rooms[fit.node].footprint->source->index] == 0)
        growth->misfits[order.rule + 1] = 0;
    growth->links += fit.neighbour_count;
    growth->loops += order.closes_loop;
    record_room(growth, parent, 1);
    growth->nodes[fit.node].partner = neighbours[1].node;
    return TRUE;
}

/* Links the node to an earlier one nearby, by a corridor that costs at most `dearest`. */
static void close_loop(Growth *growth, int node, int dearest)
{
    if (growth->nodes[node].closed || growth->nodes[node].partner >= 0)
        return;
    g_autoptr(GArray) near = rooms_near(growth, rs_site_extent(growth->site, node));
    for (guint i = 0; i < near->len; i++) {
        int other = g_array_index(near, int, i);
        if (other >= node || other == growth->nodes[node].parent ||
            !may_close_loop(growth, growth->nodes[node].depth, other) ||
            !rs_corridor_join(growth->site, growth->links, other, node, dearest, growth->random))
            continue;
        growth->nodes[node].partner = other;
        growth->links++;
        growth->loops++;
        return;
    }
}

static int remoteness_on_frontier(const Growth *growth, int place)
{
    return remoteness(growth,
                      rs_site_centre(growth->site, g_array_index(growth->frontier, int, place)));
}

/* The newest room makes the level deep, and one near the middle keeps it compact. */
static guint choose_parent(Growth *growth)
{
    int last = (int)growth->frontier->len - 1, best = last;
    gint64 far = remoteness_on_frontier(growth, last);
    gboolean strays = 4 * far * far > (gint64)growth->size * growth->size * (growth->count + 2);
    for (int i = 0; (strays || i > 0 || chance(growth, 3)) && i < 4; i++) {
        int place = rs_random_between(growth->random, 0, last);
        if (i == 0 || remoteness_on_frontier(growth, place) < remoteness_on_frontier(growth, best))
            best = place;
    }
    return best;
}

/* A rule that is still owed a room and whose turn has come, or ANY_RULE. */
static int choose_rule(Growth *growth, int rooms_left)
{
    int owed = 0, rule = ANY_RULE;
    for (int r = 0; r < growth->rules->count; r++) {
        const RsRule *candidate = &growth->rules->rules[r];
        int lacking = candidate->least - growth->counts[r];
        if (candidate->place <= RS_PLACE_END || lacking <= 0)
            continue;
        owed += lacking;
        if (rs_random_between(growth->random, 1, owed) <= lacking)
            rule = r;
    }
    return rs_random_between(growth->random, 1, rooms_left) <= owed ? rule : ANY_RULE;
}

static gboolean owes_loops(const Growth *growth, int total)
{
    return (gint64)growth->loops * total * 4 < (gint64)growth->loops_wanted * growth->count * 5 &&
           growth->loops < growth->loops_wanted;
}

static gboolean grow_room(Growth *growth, int total)
{
    for (int tries = 0; tries < TRIES_A_ROOM && growth->frontier->len > 0; tries++) {
        guint place = choose_parent(growth);
        int parent = g_array_index(growth->frontier, int, place), node = growth->count;
        gboolean is_thin = growth->frontier->len < 4 && node + 1 < growth->site->node_count;
        Order order = {choose_rule(growth, total - node), is_thin && tries < 2 * PATIENCE ? 2 : 1,

                       .closes_loop = tries < 8 && node > 2 && owes_loops(growth, total)};
        growth->stuck_rule = order.rule;
        if (add_room(growth, parent, order)) {
            if (!growth->nodes[node].closed)
                g_array_append_val(growth->frontier, node);
            return TRUE;
        }
        if (growth->nodes[parent].failures >= TRIES_A_PARENT)
            g_array_remove_index_fast(growth->frontier, place);
    }
    return FALSE;
}

static gboolean plant(Growth *growth)
{
    Order order = {growth->rules->by_place[RS_PLACE_START], MIN(growth->site->node_count - 1, 2)};
    RsFit fit = {.turns = growth->plan->turns, .rounds = 1};
    if (order.rule == ANY_RULE)
        order.rule = choose_rule(growth, growth->site->node_count);
    else
        order.doors = MIN(order.doors, 1);
    for (; fit.rooms.count == 0 && order.doors >= 0; order.doors--)
        fit.rooms = shortlist(growth, order, 0, G_MAXUINT64);
    fit.rooms.count = MIN(fit.rooms.count, 1);
    growth->stuck_rule = order.rule;
    if (!rs_fit_room(growth->site, &fit, growth->random))
        return FALSE;
    record_room(growth, -1, 1);
    g_array_append_val(growth->frontier, fit.node);
    return TRUE;
}

static void settle_depths(Growth *growth)
{
    for (gboolean changed = TRUE; changed;) {
        changed = FALSE;
        for (int half = 0; half < 2 * growth->links; half++) {
            const RsLinkEnd *ends = growth->site->corridors[half / 2].ends;
            int depth = growth->nodes[ends[half % 2].node].depth + 1;
            Node *other = &growth->nodes[ends[1 - half % 2].node];
            changed |= depth < other->depth;
            other->depth = MIN(other->depth, depth);
        }
    }
}

static gboolean add_placed_room(Growth *growth, int parent, RsRulePlace place)
{
    Order order = {growth->rules->by_place[place], place == RS_PLACE_END ? 1 : 2};
    growth->stuck_rule = order.rule;
    growth->nodes[parent].failures = 0;
    for (int tries = 0; tries < 6; tries++)
        if (add_room(growth, parent, order))
            return TRUE;
    return FALSE;
}

static gboolean add_ending_at(Growth *growth, int parent)
{
    if (growth->rules->by_place[RS_PLACE_BEFORE_END] < 0)
        return add_placed_room(growth, parent, RS_PLACE_END);
    if (!add_placed_room(growth, parent, RS_PLACE_BEFORE_END))
        return FALSE;
    if (add_placed_room(growth, growth->count - 1, RS_PLACE_END))
        return TRUE;
    record_room(growth, parent, -1);
    rs_site_remove_corridor(growth->site, --growth->links);
    rs_site_remove_room(growth->site, growth->count);
    return FALSE;
}

/* The end, and the room before it, go as deep as there is space for them. */
static gboolean add_ending(Growth *growth)
{
    settle_depths(growth);
    int deepest = 0, count = growth->count;
    for (int node = 0; node < count; node++)
        deepest = MAX(deepest, growth->nodes[node].depth);
    for (int depth = deepest, tries = 0; depth >= 0 && tries < TRIES_A_ROOM; depth--) {
        for (int node = 0; node < count; node++) {
            if (growth->nodes[node].depth != depth || growth->nodes[node].closed)
                continue;
            tries++;
            if (add_ending_at(growth, node))
                return TRUE;
        }
    }
    return FALSE;
}

static gboolean is_too_large(const Growth *growth)
{
    return MAX(growth->bounds.width, growth->bounds.height) > RS_ROOM_MAX_SIDE;
}

static gboolean grow(Growth *growth, GCancellable *cancellable)
{
    int total = growth->site->node_count - rs_rules_ending_rooms(growth->rules);
    if (!plant(growth))
        return FALSE;
    while (growth->count < total)
        if (g_cancellable_is_cancelled(cancellable) || is_too_large(growth) ||
            growth->site->work > growth->work_left || !grow_room(growth, total))
            return FALSE;
    for (int dearest = 32; dearest < 4 * (growth->site->most + 32); dearest *= 2)
        for (int node = total; node-- > 0 && growth->loops < growth->loops_wanted;)
            close_loop(growth, node, dearest);
    if (total < growth->site->node_count && !add_ending(growth))
        return FALSE;
    for (growth->stuck_rule = 0; growth->stuck_rule < growth->rules->count; growth->stuck_rule++)
        if (growth->counts[growth->stuck_rule] < growth->rules->rules[growth->stuck_rule].least)
            return FALSE;
    return TRUE;
}

static RsSite *make_attempt(Growth *growth, int count, GCancellable *cancellable)
{
    const RsPlan *plan = growth->plan;
    g_autoptr(RsSite) site = growth->site =
        rs_site_new(count, count + growth->loops_wanted, rs_plan_pair(plan, &rs_setting_corridor));
    g_autofree Node *nodes = growth->nodes = g_new0(Node, count);
    g_autofree int *uses = growth->uses = g_new0(int, plan->stock->count);
    g_autoptr(GArray) frontier = growth->frontier = g_array_new(FALSE, FALSE, sizeof(int));
    for (int r = 0; r < growth->rules->count; r++)
        growth->full_rules |= (guint64)(growth->rules->rules[r].most == 0) << r;
    growth->size = rs_stock_usual_size(growth->rules->pool);
    gboolean grown = grow(growth, cancellable);
    growth->work_left -= site->work + WORK_A_ROOM * (growth->count + 10);
    return grown ? g_steal_pointer(&site) : NULL;
}

/* The start room is the first node, and an end room that the rules ask for is the last. After a
 * fixed amount of work it gives up. */
static RsLevel *build(const RsPlan *plan, RsRandom *random, GCancellable *cancellable,
                      GError **error)
{
    const RsRules *rules = plan->prepared;
    int count = rs_plan_number(plan, &rooms_setting);
    int loops = rs_plan_share_of(plan, &loops_setting, count);
    int furthest = -1, stuck_rule = ANY_RULE;
    for (gint64 work_left = BASE_WORK + WORK_A_WANTED_ROOM * count; work_left > 0;) {
        Growth growth = {plan, rules, random, .loops_wanted = loops, .work_left = work_left};
        g_autoptr(RsSite) site = make_attempt(&growth, count, cancellable);
        RsLevel *level = site ? rs_paint_level(plan, site, 0, error) : NULL;
        if (level && rs_rules_ending_rooms(rules) > 0)
            level->end_node = count - 1;
        if (site || g_cancellable_set_error_if_cancelled(cancellable, error))
            return level;
        if (is_too_large(&growth)) {
            rs_plan_fail(plan, error,
                         "after %d rooms it is over the limit of %d cells a side: use fewer rooms "
                         "or shorter corridors",
                         growth.count, RS_ROOM_MAX_SIDE);
            return NULL;
        }
        work_left = growth.work_left;
        if (growth.count > furthest) {
            furthest = growth.count;
            stuck_rule = growth.stuck_rule;
        }
    }
    rs_plan_fail(plan, error,
                 "gave up after %d of %d rooms: %s%s would not fit; add rooms with more doors of "
                 "equal width, allow longer corridors or \"rotate\", or ease the rules",
                 furthest, count, stuck_rule == ANY_RULE ? "the next room" : "a room for ",
                 stuck_rule == ANY_RULE ? "" : rules->rules[stuck_rule].label);
    return NULL;
}

static gboolean prepare(RsPlan *plan, RsJson level, GError **error)
{
    if (!rs_plan_take_stock(plan, level, error))
        return FALSE;
    plan->prepared = rs_rules_read(plan, rs_json_get(level, rules_setting.key),
                                   rs_plan_number(plan, &rooms_setting), error);
    plan->free_prepared = (GDestroyNotify)rs_rules_free;
    return plan->prepared != NULL;
}

const RsArchitect rs_architect_grow = {"grow", "Library rooms, grown from the start by rules",
                                       (const RsSetting *const[]){&rooms_setting, &loops_setting,
                                                                  &rs_setting_corridor,
                                                                  &rules_setting, NULL},
                                       prepare, build};
