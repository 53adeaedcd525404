#include "check/rolls.h"

#include "base/error.h"
#include "check/roll_goals.h"
#include "roll/roll.h"

/* What a real roll costs for each cell, and beside them. */
#define ROLL_WORK_A_CELL 2
#define ROLL_WORK 300
/* Of problems of one code that only some rolls have. */
#define MOST_EXAMPLES 20
/* How many more rolls must have a problem before it counts as one that all have. */
#define SAMPLES 16

typedef struct {
    const RsRoom *room;
    RsProblemSet off;
    GArray *(*check)(const RsRoom *plain, RsProblemSet off);
    RsMarkerSets sets;
    GHashTable *fixed;
    gint64 work;

    GArray *problems;
    GArray *sightings;  /* int: for each problem, the rolls that had it */
    GHashTable *places; /* a problem's code, cell and message -> its place in `problems` plus 1 */
    GHashTable *met;    /* a goal_key() for each */
    RsProblemSet codes;
    RsHome home;
    int rolls, examples[RS_PROBLEM_CODES];
} Proof;

static gpointer goal_key(const Proof *proof, RsProblemCode code, RsPoint cell)
{
    return GSIZE_TO_POINTER(
        ((gsize)(cell.y + 1) * (proof->room->width + 1) + cell.x + 1) * RS_PROBLEM_CODES + code);
}

static gboolean is_settled(const Proof *proof, const RsGoal *goal)
{
    RsProblemCode code = goal->type->code;
    if (code == RS_PROBLEM_CODES)
        return FALSE;
    if (proof->off & RS_PROBLEM_BIT(code) || proof->examples[code] >= MOST_EXAMPLES)
        return TRUE;
    /* A second pocket, or a second start, is worth a short search only. */
    if (goal->type->anywhere && proof->codes & RS_PROBLEM_BIT(code))
        return proof->examples[code] > 0 || proof->work > RS_ROLLS_MAX_WORK / 300;
    return g_hash_table_contains(proof->met, goal_key(proof, code, goal->cell));
}

/* Checks one real roll. With `only_counts`, it adds no problem. */
static void try_roll(Proof *proof, RsRoller roller, gboolean only_counts)
{
    RsRoom *plain = rs_roll_with(proof->room, &roller);
    g_autoptr(RsExample) example = rs_example_new(plain);
    plain->keeps_format_2 = TRUE;
    g_autoptr(GArray) found = proof->check(plain, proof->off);
    proof->work += ROLL_WORK + (gint64)ROLL_WORK_A_CELL * plain->width * plain->height +
                   20 * (gint64)plain->objects->len;
    proof->rolls++;
    g_autofree guint *origins = NULL;
    RS_ARRAY_EACH (RsProblem, problem, found) {
        g_autofree char *key = g_strdup_printf("%d %d %d %d %s", problem->code, problem->x,
                                               problem->y, problem->line, problem->message);
        guint place = GPOINTER_TO_UINT(g_hash_table_lookup(proof->places, key));
        if (place)
            g_array_index(proof->sightings, int, place - 1)++;
        if (place || only_counts ||
            (proof->rolls > 1 && proof->examples[problem->code] >= MOST_EXAMPLES))
            continue;
        proof->examples[problem->code] += proof->rolls > 1;
        proof->codes |= RS_PROBLEM_BIT(problem->code);
        g_hash_table_add(proof->met,
                         goal_key(proof, problem->code, (RsPoint){problem->x, problem->y}));
        problem->example = rs_example_ref(example);
        if (problem->object && !origins)
            origins = rs_roll_object_origins(proof->room, plain);
        if (problem->object)
            problem->object = origins[problem->object - 1];
        g_array_append_vals(proof->problems, problem, 1);
        *problem = (RsProblem){0};
        g_array_append_vals(proof->sightings, &(int){1}, 1);
        g_hash_table_insert(proof->places, g_steal_pointer(&key),
                            GUINT_TO_POINTER(proof->problems->len));
    }
}

/* The goals that wait on one choice. */
typedef struct {
    RsOpenChoice choice;
    gboolean exact;
    GArray *goals;
} Fork;

static void clear_fork(Fork *fork)
{
    g_array_unref(fork->goals);
}

static void add_to_fork(GArray *forks, const RsOpenChoice *choice, const RsGoal *goal,
                        gboolean exact)
{
    guint place = forks->len;
    while (place > 0 && g_array_index(forks, Fork, place - 1).choice.key != choice->key)
        place--;
    if (!place)
        place = g_array_append_vals(
                    forks, &(Fork){*choice, FALSE, g_array_new(FALSE, FALSE, sizeof(RsGoal))}, 1)
                    ->len;
    Fork *fork = &g_array_index(forks, Fork, place - 1);
    fork->exact |= exact;
    g_array_append_vals(fork->goals, goal, 1);
}

/* Takes each goal one step on, and returns the forks that this leaves. `tried` says that a roll
 * with these fixed choices has been checked. */
static GArray *advance(Proof *proof, RsRollState *state, GArray *goals, gboolean tried)
{
    GArray *forks = RS_ARRAY_NEW(Fork, clear_fork);
    for (guint i = 0; i < goals->len && proof->work + state->work <= RS_ROLLS_MAX_WORK; i++) {
        RsGoal goal = g_array_index(goals, RsGoal, i);
        RsGoalStep step =
            is_settled(proof, &goal) ? RS_GOAL_CLEAR : goal.type->step(state, &goal, goals);
        if (step.try_roll && !tried) {
            try_roll(proof, (RsRoller){proof->room->seed, proof->fixed}, FALSE);
            tried = TRUE;
        }
        if (step.choice >= 0)
            add_to_fork(forks, &g_array_index(state->possible->choices, RsOpenChoice, step.choice),
                        &goal, step.exact);
        state->work += 1 + forks->len / 8;
    }
    proof->work += state->work;
    return forks;
}

static void search(Proof *proof, const GArray *forks);

static void search_value(Proof *proof, const Fork *fork, int value)
{
    g_autoptr(GArray) goals = g_array_new(FALSE, FALSE, sizeof(RsGoal));
    RS_ARRAY_EACH (const RsGoal, goal, fork->goals)
        if (!is_settled(proof, goal))
            g_array_append_vals(goals, goal, 1);
    if (!goals->len || proof->work > RS_ROLLS_MAX_WORK)
        return;
    g_hash_table_insert(proof->fixed, (gpointer)&fork->choice.key, GINT_TO_POINTER(value + 1));
    g_autoptr(GArray) forks = NULL;
    {
        g_autoptr(RsPossible) possible =
            rs_possible_new(proof->room, proof->fixed, TRUE, RS_ROLLS_MAX_WORK - proof->work);
        g_auto(RsRollState) state = {proof->room, &proof->sets, &proof->home, possible,
                                     .work = possible->work};
        forks = advance(proof, &state, goals, FALSE);
    }
    search(proof, forks);
    g_hash_table_remove(proof->fixed, &fork->choice.key);
}

/* What blocks comes first, since that is where problems are. */
static void search(Proof *proof, const GArray *forks)
{
    RS_ARRAY_EACH (const Fork, fork, forks) {
        const RsOpenChoice *choice = &fork->choice;
        guint64 values = fork->exact ? choice->allowed : choice->distinct;
        for (int pass = 0; pass < 2; pass++) {
            guint64 now = values & (pass ? ~choice->blocking : choice->blocking);
            for (int value = 0; value < choice->count; value++)
                if (value < 64 ? now >> value & 1 : (guint64)pass)
                    search_value(proof, fork, value);
        }
    }
}

static GArray *first_forks(Proof *proof, GArray *outline)
{
    const RsRoom *room = proof->room;
    g_autoptr(RsPossible) possible = rs_possible_new(room, NULL, TRUE, RS_ROLLS_MAX_WORK);
    g_auto(RsRollState) state = {room, &proof->sets, &proof->home, possible,
                                 .work = possible->work};
    g_autoptr(GArray) goals = g_array_sized_new(FALSE, FALSE, sizeof(RsGoal), 32);
    if (possible->work <= RS_ROLLS_MAX_WORK) {
        g_autoptr(RsPossible) own =
            room->slots->len ? rs_possible_new(room, NULL, FALSE, G_MAXINT64) : NULL;
        if (!(proof->off & RS_PROBLEM_BIT(RS_PROBLEM_ROLL_ON_OUTLINE)))
            rs_check_rolled_outline(&state, own ? own : possible, outline);
        rs_goals_of_cells(&state, goals);
        rs_goals_of_walking(&state, goals);
        rs_goals_of_items(&state, 0, goals);
    }
    return advance(proof, &state, goals, TRUE);
}

/* A problem keeps its example only if a roll without it is known. */
static void drop_needless_examples(Proof *proof)
{
    if (!proof->problems->len)
        return;
    try_roll(proof, (RsRoller){.lean = RS_LEAN_CLEAR}, FALSE);
    try_roll(proof, (RsRoller){.lean = RS_LEAN_BLOCKING}, FALSE);
    for (guint32 seed = 1; seed <= SAMPLES; seed++)
        try_roll(proof, (RsRoller){proof->room->seed + seed}, TRUE);
    for (guint i = 0; i < proof->problems->len; i++) {
        RsProblem *problem = &g_array_index(proof->problems, RsProblem, i);
        if (g_array_index(proof->sightings, int, i) >= proof->rolls)
            g_clear_pointer(&problem->example, rs_example_unref);
    }
}

static void add_line_problem(Proof *proof, RsProblemCode code, RsPoint cell, RsErrorPlace place,
                             const char *text)
{
    if (proof->off & RS_PROBLEM_BIT(code))
        return;
    cell = rs_rect_nearest(rs_room_bounds(proof->room), cell);
    RsProblem *problem =
        rs_problems_add(proof->problems, code, proof->room, cell.x, cell.y, "%s", text);
    if (place.line && proof->room->source) {
        problem->line = place.line;
        problem->column = place.column;
    }
}

static void add_faults(Proof *proof)
{
    const RsRoom *room = proof->room;
    RS_ARRAY_EACH (const RsPartSlot, slot, room->slots) {
        g_autofree char *fault = rs_slot_fault(room, slot);
        if (fault)
            add_line_problem(proof, RS_PROBLEM_BAD_PART, (RsPoint){slot->cells.x, slot->cells.y},
                             (RsErrorPlace){NULL, slot->line, slot->column}, fault);
    }
    RS_ARRAY_EACH (const RsObject, object, room->objects) {
        g_autofree char *fault = rs_when_fault(room, object->when);
        if (fault)
            add_line_problem(proof, RS_PROBLEM_BAD_FIELD,
                             rs_place_cell((RsPlace){object->box.x, object->box.y}),
                             (RsErrorPlace){NULL, object->line, object->column}, fault);
    }
}

GArray *rs_check_rolls(const RsRoom *room, RsProblemSet off,
                       GArray *(*check)(const RsRoom *plain, RsProblemSet off))
{
    g_autoptr(GHashTable) fixed = g_hash_table_new(g_int64_hash, g_int64_equal);
    g_autoptr(GHashTable) places = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) met = g_hash_table_new(NULL, NULL);
    g_autoptr(GArray) sightings = g_array_new(FALSE, FALSE, sizeof(int));
    g_autoptr(GArray) outline = rs_problems_new();
    Proof proof = {
        room,      off,    check, rs_marker_sets(room->markers), fixed, 0, rs_problems_new(),
        sightings, places, met};
    try_roll(&proof, (RsRoller){room->seed}, FALSE);
    gboolean is_small = room->width * room->height <= RS_ROLLS_MAX_AREA;
    if (is_small) {
        g_autoptr(GArray) forks = first_forks(&proof, outline);
        search(&proof, forks);
    }
    rs_home_clear(&proof.home);
    gboolean is_proven = is_small && proof.work <= RS_ROLLS_MAX_WORK;
    drop_needless_examples(&proof);
    g_array_append_vals(proof.problems, outline->data, outline->len);
    g_array_set_clear_func(outline, NULL);
    add_faults(&proof);
    if (!is_proven && !(off & RS_PROBLEM_BIT(RS_PROBLEM_ROLL_UNPROVEN)))
        rs_problems_add(proof.problems, RS_PROBLEM_ROLL_UNPROVEN, NULL, -1, -1,
                        "there are too many rolls to judge them all; paint a sure way between the "
                        "doors, or roll fewer cells that can block");
    return proof.problems;
}
