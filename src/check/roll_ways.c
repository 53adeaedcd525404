/* The goals of walking. A cell that can be walked in some rolls only is doubtful. What can be
 * reached with every doubtful cell blocked can always be; for the rest, the next choice is that of
 * a doubtful cell on the easiest way there. */
#include "check/roll_goals.h"

#define START ((guint64)1 << RS_START)
#define END ((guint64)1 << RS_END)

void rs_roll_state_clear(RsRollState *state)
{
    g_free(state->from_home.cost);
    g_free(state->from_exits.cost);
    g_clear_pointer(&state->items, g_hash_table_unref);
}

void rs_home_clear(RsHome *home)
{
    g_free(home->cost);
    g_clear_pointer(&home->edge, g_array_unref);
    g_clear_pointer(&home->rest, g_array_unref);
}

static int area_of(const RsRollState *state)
{
    return state->possible->width * state->possible->height;
}

static gboolean may_walk(const RsRollState *state, int at)
{
    return (state->possible->markers[at] & state->sets->walkable) != 0;
}

static gboolean is_sure(const RsRollState *state, int at)
{
    return !(state->possible->markers[at] & ~state->sets->walkable);
}

/* The cells of the grid beside `at`, and how many. */
static int list_beside(const RsRollState *state, int at, int *beside)
{
    int width = state->possible->width, x = at % width, count = 0;
    if (at >= width)
        beside[count++] = at - width;
    if (x > 0)
        beside[count++] = at - 1;
    if (x < width - 1)
        beside[count++] = at + 1;
    if (at + width < area_of(state))
        beside[count++] = at + width;
    return count;
}

/* Every cost is -1. Its block has room for a queue after `via`. */
static RsWays new_ways(RsRollState *state)
{
    gsize area = area_of(state);
    int *block = g_new(int, 4 * area);
    memset(block, 0xff, 2 * area * sizeof(int));
    state->work += (gint64)area;
    return (RsWays){block, block + area};
}

/* Spreads from the `count` sure cells at the start of the queue, over all sure cells before any
 * doubtful one. */
static void spread(const RsRollState *state, RsWays ways, int count)
{
    int *sure = ways.via + area_of(state), *doubtful = sure + area_of(state), beside[4];
    int waiting = 0;
    for (int i = 0; i < count; i++)
        ways.cost[sure[i]] = 0;
    for (int next = 0, passed = 0; next < count || passed < waiting;) {
        gboolean is_doubtful = next == count;
        int at = is_doubtful ? doubtful[passed++] : sure[next++];
        for (int i = list_beside(state, at, beside); i-- > 0;) {
            int to = beside[i];
            if (ways.cost[to] >= 0 || !may_walk(state, to))
                continue;
            ways.cost[to] = ways.cost[at] + is_doubtful;
            ways.via[to] = is_doubtful ? at : ways.via[at];
            *(is_sure(state, to) ? &sure[count++] : &doubtful[waiting++]) = to;
        }
    }
}

typedef gboolean (*Joins)(const RsRollState *state, int at);

/* Gives `label` to the cells that `joins` and that are connected to `first`, and lists them in
 * `queue`. Returns how many. */
static int flood(const RsRollState *state, int first, Joins joins, int *labels, int label,
                 int *queue)
{
    int count = 1, beside[4];
    queue[0] = first;
    labels[first] = label;
    for (int next = 0; next < count; next++) {
        for (int i = list_beside(state, queue[next], beside); i-- > 0;) {
            if (labels[beside[i]] < 0 && joins(state, beside[i])) {
                labels[beside[i]] = label;
                queue[count++] = beside[i];
            }
        }
    }
    return count;
}

/* A cell of the largest part that can be walked for sure, or -1. */
static int find_largest(RsRollState *state, int *size)
{
    RsWays scratch = new_ways(state);
    int best = -1;
    for (int at = 0; at < area_of(state); at++) {
        int cells = scratch.cost[at] < 0 && is_sure(state, at)
                        ? flood(state, at, is_sure, scratch.cost, 0, scratch.via)
                        : 0;
        best = cells > *size ? at : best;
        *size = MAX(*size, cells);
    }
    g_free(scratch.cost);
    return best;
}

static gboolean may_be_apart(const RsRollState *state, int at)
{
    return may_walk(state, at) && state->from_home.cost[at] != 0;
}

/* The most cells that one part can have which is not joined to home. */
static int largest_rival(RsRollState *state)
{
    RsWays scratch = new_ways(state);
    int largest = 0;
    for (int at = 0; at < area_of(state); at++) {
        int cells = scratch.cost[at] < 0 && may_be_apart(state, at)
                        ? flood(state, at, may_be_apart, scratch.cost, 0, scratch.via)
                        : 0;
        largest = MAX(largest, cells);
    }
    g_free(scratch.cost);
    return largest;
}

/* The ways from the edge of what is known to be home, and from the cells with one of `also`. */
static RsWays ways_from_edge(RsRollState *state, guint64 also)
{
    const RsHome *home = state->home;
    RsWays ways = new_ways(state);
    int *queue = ways.via + area_of(state), count = (int)home->edge->len;
    memcpy(ways.cost, home->cost, area_of(state) * sizeof(int));
    for (int i = 0; i < count; i++)
        queue[i] = g_array_index(home->edge, int, i);
    RS_ARRAY_EACH (const int, at, home->rest)
        if (!(state->possible->markers[*at] & ~also))
            queue[count++] = *at;
    spread(state, ways, count);
    return ways;
}

static void keep_home(RsRollState *state)
{
    RsHome *home = state->home;
    int area = area_of(state), beside[4];
    *home = (RsHome){g_new(int, area), g_array_new(FALSE, FALSE, sizeof(int)),
                     g_array_new(FALSE, FALSE, sizeof(int))};
    for (int at = 0; at < area; at++) {
        home->cost[at] = state->from_home.cost[at] == 0 && is_sure(state, at) ? 0 : -1;
        if (home->cost[at] && may_walk(state, at))
            g_array_append_val(home->rest, at);
    }
    RS_ARRAY_EACH (const int, at, home->rest) {
        for (int i = list_beside(state, *at, beside); i-- > 0;) {
            if (home->cost[beside[i]] == 0)
                g_array_append_val(home->edge, beside[i]);
            home->cost[beside[i]] += home->cost[beside[i]] == 0; /* it is listed */
        }
    }
    RS_ARRAY_EACH (const int, at, home->edge)
        home->cost[*at] = 0;
}

/* Home is where the first start is, or with none the largest part. */
static void find_home(RsRollState *state)
{
    if (state->home->cost) {
        state->from_home = ways_from_edge(state, 0);
        state->home_is_sure = TRUE;
        return;
    }
    const RsPossible *possible = state->possible;
    int area = area_of(state), home = 0, size = 0, rest = 0, on_a_way = -1, any = -1, start = -1;
    while (home < area && possible->markers[home] != START)
        home++;
    gboolean has_start = home < area;
    home = has_start ? home : find_largest(state, &size);
    RsWays ways = state->from_home = new_ways(state);
    ways.via[area] = home;
    spread(state, ways, home >= 0);
    for (int at = 0; at < area; at++) {
        if (!may_walk(state, at))
            continue;
        any = is_sure(state, at) ? any : at;
        if (ways.cost[at] == 0)
            continue;
        rest++;
        on_a_way = on_a_way < 0 ? ways.via[at] : on_a_way;
        if (possible->markers[at] & START && (!has_start || at < home))
            start = at;
    }
    state->home_is_sure = start < 0 && (has_start || size > rest || size > largest_rival(state));
    int cell = start >= 0 ? start : (on_a_way >= 0 ? on_a_way : any);
    state->home_step =
        (RsGoalStep){start < 0 && on_a_way < 0, cell < 0 ? -1 : possible->open[cell]};
}

static RsWays ways_from_exits(RsRollState *state)
{
    if (state->from_exits.cost)
        return state->from_exits;
    if (state->home->cost)
        return state->from_exits = ways_from_edge(state, state->sets->behaving[RS_DOOR] | END);
    int area = area_of(state), count = 0;
    RsWays ways = state->from_exits = new_ways(state);
    for (int at = 0; at < area; at++)
        if (!(state->possible->markers[at] & ~(state->sets->behaving[RS_DOOR] | END)) ||
            (state->from_home.cost[at] == 0 && is_sure(state, at)))
            ways.via[area + count++] = at;
    spread(state, ways, count);
    return ways;
}

/* A cell that is cut off for sure may yet go unreported, for a door in its pocket or a corner. */
static RsGoalStep try_pocket(RsRollState *state, int first)
{
    RsWays scratch = new_ways(state);
    RsGoalStep step = RS_GOAL_TRY;
    int width = state->possible->width;
    for (int i = flood(state, first, may_walk, scratch.cost, 0, scratch.via); i-- > 0;) {
        RsRect around = {scratch.via[i] % width, scratch.via[i] / width, 1, 1};
        if (state->possible->markers[scratch.via[i]] & state->sets->behaving[RS_DOOR])
            around = rs_rect_grow(around, 1);
        RS_RECT_EACH (cell, around) {
            guint behaviours = rs_roll_state_behaviours(state, cell);
            if (behaviours & (behaviours - 1) || rs_roll_state_doubts(state, cell, END))
                step.choice = rs_roll_state_ask(state, cell, FALSE).choice;
        }
    }
    g_free(scratch.cost);
    return step;
}

RsGoalStep rs_goal_reach(RsRollState *state, RsPoint cell, guint64 wanted, gboolean exits_count)
{
    if (!(rs_possible_at(state->possible, cell) & wanted))
        return RS_GOAL_CLEAR;
    if (!state->from_home.cost)
        find_home(state);
    int at = cell.y * state->possible->width + cell.x;
    RsWays ways = state->from_home;
    if (exits_count && state->home_is_sure && ways.cost[at] != 0)
        ways = ways_from_exits(state);
    if (state->home_is_sure && ways.cost[at] == 0)
        return RS_GOAL_CLEAR;
    if (rs_roll_state_doubts(state, cell, wanted))
        return rs_roll_state_ask(state, cell, FALSE);
    if (ways.cost[at] > 0)
        return (RsGoalStep){FALSE, state->possible->open[ways.via[at]]};
    if (state->home_is_sure)
        return try_pocket(state, at);
    RsGoalStep step = state->home_step;
    step.choice = step.choice < 0 ? try_pocket(state, at).choice : step.choice;
    return step;
}

static gboolean is_sure_floor(const RsRollState *state, int at)
{
    return !(state->possible->markers[at] & ~state->sets->behaving[RS_FLOOR]);
}

static gboolean is_doubtful(const RsRollState *state, int at)
{
    return may_walk(state, at) && !is_sure(state, at);
}

RsGoalStep rs_goal_regions(RsRollState *state)
{
    const RsPossible *possible = state->possible;
    RsWays scratch = new_ways(state);
    int *labels = scratch.cost, *queue = scratch.via, choice = -1, beside[4];
    for (int at = 0; at < area_of(state); at++) {
        guint64 markers = possible->markers[at],
                special = state->sets->behaving[RS_DOOR] | START | END;
        if (markers & special && markers & (markers - 1) &&
            markers & ~state->sets->behaving[RS_DOOR])
            choice = possible->open[at];
        if (labels[at] < 0 && is_sure_floor(state, at))
            flood(state, at, is_sure_floor, labels, at, queue);
    }
    for (int at = 0; choice < 0 && at < area_of(state); at++) {
        int count = labels[at] < 0 && is_doubtful(state, at)
                        ? flood(state, at, is_doubtful, labels, at, queue)
                        : 0;
        for (int next = 0, touched = -1; next < count; next++) {
            for (int i = list_beside(state, queue[next], beside); i-- > 0;) {
                int label = labels[beside[i]] < 0 ? beside[i] : labels[beside[i]];
                if (!is_sure(state, beside[i]))
                    continue;
                choice = choice < 0 && touched >= 0 && touched != label
                             ? possible->open[queue[next]]
                             : choice;
                touched = label;
            }
        }
    }
    g_free(scratch.cost);
    return (RsGoalStep){choice < 0, choice};
}

static RsGoalStep step_door(RsRollState *state, const RsGoal *goal, GArray *goals)
{
    return rs_goal_reach(state, goal->cell, state->sets->behaving[RS_DOOR], FALSE);
}

static RsGoalStep step_end(RsRollState *state, const RsGoal *goal, GArray *goals)
{
    return rs_goal_reach(state, goal->cell, END, FALSE);
}

static RsGoalStep step_floor(RsRollState *state, const RsGoal *goal, GArray *goals)
{
    return rs_goal_reach(state, goal->cell, state->sets->behaving[RS_FLOOR] & ~END, TRUE);
}

void rs_goals_of_walking(RsRollState *state, GArray *goals)
{
    static const RsGoalType door = {RS_PROBLEM_DOOR_UNREACHABLE, FALSE, step_door};
    static const RsGoalType end = {RS_PROBLEM_END_UNREACHABLE, FALSE, step_end};
    static const RsGoalType floor = {RS_PROBLEM_FLOOR_UNREACHABLE, TRUE, step_floor};
    const RsPossible *possible = state->possible;
    const guint64 *behaving = state->sets->behaving;
    find_home(state);
    if (state->home_is_sure)
        keep_home(state);
    RS_RECT_EACH (cell, rs_room_bounds(state->room)) {
        int at = cell.y * possible->width + cell.x;
        guint64 markers = possible->markers[at];
        if (!may_walk(state, at) || (state->home_is_sure && state->from_home.cost[at] == 0))
            continue;
        /* One that follows its like for sure shares its fate, and is never the first of them. */
        guint64 west = rs_possible_at(possible, rs_point_step(cell, RS_WEST));
        guint64 north = rs_possible_at(possible, rs_point_step(cell, RS_NORTH));
        if (markers & behaving[RS_DOOR] && west & ~behaving[RS_DOOR] && north & ~behaving[RS_DOOR])
            g_array_append_vals(goals, &(RsGoal){&door, cell}, 1);
        if (markers & END)
            g_array_append_vals(goals, &(RsGoal){&end, cell}, 1);
        if (west & ~state->sets->walkable && north & ~state->sets->walkable)
            g_array_append_vals(goals, &(RsGoal){&floor, cell}, 1);
    }
}
