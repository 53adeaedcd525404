#include "dungeon/growth.h"

#include "dungeon/paint.h"
#include "dungeon/progression.h"

/* In the units of RsSite.work. A room is charged for besides, so that every attempt costs. */
#define BASE_WORK 4000000
#define WORK_A_ROOM 100
#define WORK_A_WANTED_ROOM 2000
#define TRIES_A_ROOM 400
/* A room at whose doors this many tries have failed is taken for walled in. */
#define TRIES_A_PARENT 6

void rs_growth_record(RsGrowth *growth, int parent, int partner)
{
    int node = growth->count++;
    const RsStockRoom *room = growth->site->rooms[node].footprint->source;
    growth->sum = rs_point_add(growth->sum, rs_site_centre(growth->site, node));
    growth->bounds = rs_rect_union(growth->bounds, rs_site_extent(growth->site, node));
    rs_rule_tally_count(&growth->tally, room, 1);
    growth->nodes[node] = (RsGrownNode){parent, -1, partner};
    if (parent < 0)
        return;
    growth->nodes[node].link = growth->links;
    growth->nodes[node].limb = growth->nodes[parent].limb;
    growth->nodes[node].depth = growth->nodes[parent].depth + 1;
    growth->nodes[node].closed = growth->plan->rules->rooms[room->index].place == RS_PLACE_DEAD_END;
    growth->kinds[growth->links++] = RS_GROWN_BRANCH;
    if (partner >= 0)
        growth->kinds[growth->links++] = RS_GROWN_LOOP;
}

void rs_growth_undo(RsGrowth *growth)
{
    int node = --growth->count;
    growth->sum = rs_point_subtract(growth->sum, rs_site_centre(growth->site, node));
    rs_rule_tally_count(&growth->tally, growth->site->rooms[node].footprint->source, -1);
    while (growth->links > growth->nodes[node].link)
        rs_site_remove_corridor(growth->site, --growth->links);
    rs_site_remove_room(growth->site, node);
}

gboolean rs_growth_may_loop(const RsGrowth *growth, int depth, int limb, int other)
{
    /* A short cut would cut a long loop short, or change the depths that rooms were chosen by. */
    const RsGrownNode *node = &growth->nodes[other];
    int earlier = MIN(limb, node->limb), later = MAX(limb, node->limb);
    return !node->closed &&
           (earlier == later || (earlier > 0 && growth->nodes[later].parent == earlier)) &&
           (!growth->plan->rules->has_depths || ABS(depth - node->depth) <= 1);
}

GArray *rs_growth_rooms_near(const RsGrowth *growth, RsRect rect)
{
    return rs_site_find_rooms(growth->site, rs_rect_grow(rect, MIN(growth->site->most, 24) + 2));
}

int rs_growth_remoteness(const RsGrowth *growth, RsPoint point)
{
    int across = ABS(point.x - growth->sum.x / growth->count);
    int down = ABS(point.y - growth->sum.y / growth->count);
    return MAX(across * 3 / 4, down);
}

/* Links the node to an earlier one nearby, by a corridor that costs at most `dearest`. */
static void close_loop(RsGrowth *growth, int node, int dearest)
{
    RsGrownNode *own = &growth->nodes[node];
    if (own->closed || own->partner >= 0)
        return;
    g_autoptr(GArray) near = rs_growth_rooms_near(growth, rs_site_extent(growth->site, node));
    RS_ARRAY_EACH (const int, other, near) {
        if (*other >= node || *other == own->parent || growth->nodes[*other].zone != own->zone ||
            !rs_growth_may_loop(growth, own->depth, own->limb, *other) ||
            !growth->grower->join(growth, *other, node, dearest))
            continue;
        own->partner = *other;
        growth->kinds[growth->links++] = RS_GROWN_LOOP;
        growth->loops++;
        return;
    }
}

static void close_loops(RsGrowth *growth)
{
    for (int dearest = 32; dearest < 4 * (growth->site->most + 32); dearest *= 2)
        for (int node = growth->count; node-- > 0 && growth->loops < growth->loops_wanted;)
            close_loop(growth, node, dearest);
}

static int remoteness_on_frontier(const RsGrowth *growth, int place)
{
    return rs_growth_remoteness(
        growth, rs_site_centre(growth->site, g_array_index(growth->frontier, int, place)));
}

/* The newest room makes the level deep, and one near the middle keeps it compact. */
static guint choose_parent(RsGrowth *growth)
{
    int last = (int)growth->frontier->len - 1, best = last;
    gint64 far = remoteness_on_frontier(growth, last);
    gboolean strays = 4 * far * far > (gint64)growth->size * growth->size * (growth->count + 2);
    for (int i = 0; (strays || i > 0 || rs_random_between(growth->random, 1, 3) == 1) && i < 4;
         i++) {
        int place = rs_random_between(growth->random, 0, last);
        if (i == 0 || remoteness_on_frontier(growth, place) < remoteness_on_frontier(growth, best))
            best = place;
    }
    return best;
}

static gboolean owes_loops(const RsGrowth *growth, int total)
{
    return (gint64)growth->loops * total * 4 < (gint64)growth->loops_wanted * growth->count * 5 &&
           growth->loops < growth->loops_wanted;
}

static gboolean grow_room(RsGrowth *growth, int total)
{
    for (int tries = 0; tries < TRIES_A_ROOM && growth->frontier->len > 0; tries++) {
        guint place = choose_parent(growth);
        int parent = g_array_index(growth->frontier, int, place), node = growth->count;
        gboolean is_thin = growth->frontier->len < 4 && node + 1 < growth->site->node_count;
        RsOrder order = {rs_rule_tally_choose_rule(&growth->tally, total - node),
                         is_thin && tries < 2 * RS_TALLY_PATIENCE ? 2 : 1,
                         .closes_loop = tries < 8 && node > 2 && owes_loops(growth, total)};
        growth->stuck_rule = order.rule;
        if (growth->grower->add_room(growth, parent, order)) {
            growth->loops += growth->nodes[node].partner >= 0;
            if (!growth->nodes[node].closed)
                g_array_append_val(growth->frontier, node);
            return TRUE;
        }
        if (growth->nodes[parent].failures >= TRIES_A_PARENT)
            g_array_remove_index_fast(growth->frontier, place);
    }
    return FALSE;
}

static gboolean plant(RsGrowth *growth)
{
    int count = growth->site->node_count;
    RsOrder order = {growth->plan->rules->by_place[RS_PLACE_START], MIN(count - 1, 2)};
    if (order.rule == RS_ANY_RULE)
        order.rule = rs_rule_tally_choose_rule(&growth->tally, count);
    else
        order.doors = MIN(order.doors, 1);
    growth->stuck_rule = order.rule;
    for (; order.doors >= 0; order.doors--)
        if (growth->grower->plant(growth, order))
            return TRUE;
    return FALSE;
}

static void settle_depths(RsGrowth *growth)
{
    for (gboolean changed = TRUE; changed;) {
        changed = FALSE;
        for (int half = 0; half < 2 * growth->links; half++) {
            if (growth->kinds[half / 2] == RS_GROWN_SHORTCUT)
                continue;
            const RsLinkEnd *ends = growth->site->corridors[half / 2].ends;
            int depth = growth->nodes[ends[half % 2].node].depth + 1;
            RsGrownNode *other = &growth->nodes[ends[1 - half % 2].node];
            changed |= depth < other->depth;
            other->depth = MIN(other->depth, depth);
        }
    }
}

static gboolean add_placed_room(RsGrowth *growth, int parent, RsRulePlace place)
{
    RsOrder order = {growth->plan->rules->by_place[place], place == RS_PLACE_END ? 1 : 2};
    growth->stuck_rule = order.rule;
    growth->nodes[parent].failures = 0;
    for (int tries = 0; tries < 6; tries++)
        if (growth->grower->add_room(growth, parent, order))
            return TRUE;
    return FALSE;
}

gboolean rs_growth_add_ending(RsGrowth *growth, int parent)
{
    int first = growth->count;
    gboolean has_two = growth->plan->rules->by_place[RS_PLACE_BEFORE_END] >= 0;
    if (has_two && !add_placed_room(growth, parent, RS_PLACE_BEFORE_END))
        return FALSE;
    if (!add_placed_room(growth, has_two ? first : parent, RS_PLACE_END)) {
        if (has_two)
            rs_growth_undo(growth);
        return FALSE;
    }
    growth->end = growth->count - 1;
    growth->nodes[first].closed = growth->nodes[growth->end].closed = TRUE;
    return TRUE;
}

/* The end, and the room before it, go as deep as there is space for them. */
static gboolean add_ending(RsGrowth *growth)
{
    int deepest = 0, count = growth->count;
    for (int node = 0; node < count; node++)
        deepest = MAX(deepest, growth->nodes[node].depth);
    for (int depth = deepest, tries = 0; depth >= 0 && tries < TRIES_A_ROOM; depth--) {
        for (int node = 0; node < count; node++) {
            if (growth->nodes[node].depth != depth || growth->nodes[node].closed)
                continue;
            tries++;
            if (rs_growth_add_ending(growth, node))
                return TRUE;
        }
    }
    return FALSE;
}

static gboolean is_too_large(const RsGrowth *growth)
{
    return MAX(growth->bounds.width, growth->bounds.height) > RS_ROOM_MAX_SIDE;
}

static gboolean grow(RsGrowth *growth, GCancellable *cancellable)
{
    if (!plant(growth) || !growth->grower->lead(growth))
        return FALSE;
    for (int node = 0; node < growth->count; node++) {
        growth->nodes[node].failures = 0;
        if (!growth->nodes[node].closed)
            g_array_append_val(growth->frontier, node);
    }
    int ending = growth->end < 0 ? rs_rules_ending_rooms(growth->plan->rules) : 0;
    int total = growth->site->node_count - ending;
    while (growth->count < total)
        if (g_cancellable_is_cancelled(cancellable) || is_too_large(growth) ||
            growth->site->work > growth->work_left || !grow_room(growth, total))
            return FALSE;
    close_loops(growth);
    settle_depths(growth);
    if (ending > 0 && !add_ending(growth))
        return FALSE;
    growth->stuck_rule = rs_rule_tally_unmet_rule(&growth->tally);
    if (growth->stuck_rule != RS_ANY_RULE || !rs_progression_choose(growth))
        return FALSE;
    if (growth->locks_wanted > 0)
        close_loops(growth);
    return TRUE;
}

static void start_attempt(RsGrowth *growth, int count)
{
    const RsPlan *plan = growth->plan;
    growth->loops_wanted = rs_plan_share_of(plan, growth->grower->loops, count);
    int links = 2 * (count + growth->loops_wanted);
    rs_rule_tally_init(&growth->tally, plan, growth->random);
    growth->site = rs_site_new(count, links, growth->grower->corridor);
    growth->nodes = g_new0(RsGrownNode, count);
    growth->kinds = g_new0(guint8, links);
    growth->frontier = g_array_new(FALSE, FALSE, sizeof(int));
    growth->keys = g_array_new(FALSE, FALSE, sizeof(int));
    growth->size = rs_stock_usual_size(plan->rules->pool);
    growth->end = -1;
}

static void rs_growth_clear(RsGrowth *growth)
{
    rs_rule_tally_clear(&growth->tally);
    rs_site_free(growth->site);
    g_free(growth->nodes);
    g_free(growth->kinds);
    g_array_unref(growth->frontier);
    g_array_unref(growth->keys);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(RsGrowth, rs_growth_clear)

static RsLevel *paint(const RsGrowth *growth, GError **error)
{
    RsLevel *level = rs_paint_level(growth->plan, growth->site, 0, growth->random, error);
    if (!level)
        return NULL;
    level->end_node = growth->end;
    rs_progression_mark(growth, level);
    return level;
}

static char *describe_stuck(const RsGrowth *growth)
{
    if (growth->stuck || growth->stuck_rule == RS_ANY_RULE)
        return g_strdup(growth->stuck ? growth->stuck : "the next room");
    return g_strconcat("a room for ", growth->plan->rules->rules[growth->stuck_rule].label, NULL);
}

RsLevel *rs_growth_build(const RsPlan *plan, const RsGrower *grower, RsRandom *random,
                         GCancellable *cancellable, GError **error)
{
    int count = rs_plan_count(plan, grower->rooms, random), furthest = -1;
    int locks = rs_plan_count(plan, &rs_setting_locks, random);
    int secrets = rs_plan_count(plan, &rs_setting_secrets, random);
    g_autofree char *stuck = NULL;
    for (gint64 work_left = BASE_WORK + WORK_A_WANTED_ROOM * count; work_left > 0;) {
        g_auto(RsGrowth) growth = {plan,
                                   grower,
                                   random,
                                   .locks_wanted = locks,
                                   .secrets_wanted = secrets,
                                   .work_left = work_left};
        start_attempt(&growth, count);
        if (grow(&growth, cancellable))
            return paint(&growth, error);
        if (g_cancellable_set_error_if_cancelled(cancellable, error))
            return NULL;
        if (is_too_large(&growth)) {
            rs_plan_fail(plan, error,
                         "after %d rooms it is over the limit of %d cells a side: use fewer rooms "
                         "or shorter corridors",
                         growth.count, RS_ROOM_MAX_SIDE);
            return NULL;
        }
        work_left -= growth.site->work + WORK_A_ROOM * (growth.count + 10);
        if (growth.count > furthest) {
            furthest = growth.count;
            g_free(stuck);
            stuck = describe_stuck(&growth);
        }
    }
    rs_plan_fail(plan, error,
                 "gave up after %d of %d rooms: %s would not fit; %s, or ease the rules", furthest,
                 count, stuck, grower->advice);
    return NULL;
}

gboolean rs_growth_prepare(RsPlan *plan, RsJson level, const RsSetting *rooms, int more,
                           GError **error)
{
    if (!rs_rules_read(plan, level, TRUE, error) || !rs_rules_check_count(plan, rooms, error))
        return FALSE;
    int locks = rs_plan_pair(plan, &rs_setting_locks).y;
    int secrets = rs_plan_pair(plan, &rs_setting_secrets).y;
    int ending = MAX(rs_rules_ending_rooms(plan->rules), locks + secrets > 0);
    int needed = 1 + secrets + MAX(more + ending, locks);
    return needed <= rs_plan_pair(plan, rooms).x ||
           rs_plan_fail(plan, error, "its settings need %d rooms or more: raise \"rooms\"", needed);
}
