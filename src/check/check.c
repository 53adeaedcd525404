#include "check/check.h"

#include "check/inspection.h"
#include "check/rolls.h"

/* A part's outline and walking are judged only in the rooms that use it. */
#define OF_PARTS                                                                            \
    (RS_PROBLEM_BIT(RS_PROBLEM_SEVERAL_STARTS) | RS_PROBLEM_BIT(RS_PROBLEM_UNKNOWN_CHECK) | \
     RS_PROBLEM_BIT(RS_PROBLEM_UNKNOWN_KIND) | RS_PROBLEM_BIT(RS_PROBLEM_BAD_FIELD) |       \
     RS_PROBLEM_BIT(RS_PROBLEM_DANGLING_REF) | RS_PROBLEM_BIT(RS_PROBLEM_DUPLICATE_ID) |    \
     RS_PROBLEM_BIT(RS_PROBLEM_OBJECT_MISPLACED) | RS_PROBLEM_BIT(RS_PROBLEM_BAD_PART) |    \
     RS_PROBLEM_BIT(RS_PROBLEM_ROLL_UNPROVEN) | RS_PROBLEM_BIT(RS_PROBLEM_MISSPELT_KEY) |   \
     RS_PROBLEM_BIT(RS_PROBLEM_MISSPELT_LIST) | RS_PROBLEM_BIT(RS_PROBLEM_PROPERTY_UNUSED))

static const struct {
    void (*inspect)(RsInspection *inspection);
    RsProblemSet codes;
} checks[] = {
    {rs_inspect_outline, RS_PROBLEM_BIT(RS_PROBLEM_OPEN_OUTLINE)},
    {rs_inspect_corners, RS_PROBLEM_BIT(RS_PROBLEM_DOOR_IN_CORNER)},
    {rs_inspect_blind_doors, RS_PROBLEM_BIT(RS_PROBLEM_DOOR_LEADS_NOWHERE)},
    {rs_inspect_reach, RS_PROBLEM_BIT(RS_PROBLEM_DOOR_UNREACHABLE) |
                           RS_PROBLEM_BIT(RS_PROBLEM_END_UNREACHABLE) |
                           RS_PROBLEM_BIT(RS_PROBLEM_FLOOR_UNREACHABLE) |
                           RS_PROBLEM_BIT(RS_PROBLEM_OBJECT_UNREACHABLE)},
    {rs_inspect_winnable,
     RS_PROBLEM_BIT(RS_PROBLEM_UNWINNABLE) | RS_PROBLEM_BIT(RS_PROBLEM_SOFT_LOCK) |
         RS_PROBLEM_BIT(RS_PROBLEM_UNPROVEN) | RS_PROBLEM_BIT(RS_PROBLEM_NEVER_ENTERED)},
    {rs_inspect_starts, RS_PROBLEM_BIT(RS_PROBLEM_SEVERAL_STARTS)},
    {rs_inspect_objects, RS_PROBLEM_BIT(RS_PROBLEM_UNKNOWN_KIND) |
                             RS_PROBLEM_BIT(RS_PROBLEM_DUPLICATE_ID) |
                             RS_PROBLEM_BIT(RS_PROBLEM_OBJECT_MISPLACED)},
    {rs_inspect_fields,
     RS_PROBLEM_BIT(RS_PROBLEM_BAD_FIELD) | RS_PROBLEM_BIT(RS_PROBLEM_DANGLING_REF)},
    {rs_inspect_format, RS_PROBLEM_BIT(RS_PROBLEM_NEEDS_FORMAT_2)},
};

static RsProblemSet switched_off(const RsRoom *room)
{
    return rs_problem_set_from_names(room->checks_off) | (room->is_part ? ~OF_PARTS : 0);
}

static void run_checks(RsInspection *inspection)
{
    for (gsize i = 0; i < G_N_ELEMENTS(checks); i++)
        if (checks[i].codes & ~inspection->off)
            checks[i].inspect(inspection);
    rs_inspection_clear(inspection);
}

void rs_check_code_names(GStrv names, GArray *problems)
{
    for (int i = 0; names && names[i] && i < RS_PROBLEMS_MAX_OF_CODE; i++) {
        if (rs_problem_code_find(names[i]) >= 0)
            continue;
        g_autofree char *hint = rs_problem_code_suggest(names[i]);
        rs_problems_add(problems, RS_PROBLEM_UNKNOWN_CHECK, NULL, -1, -1,
                        "there is no check \"%s\" to switch off; %s", names[i], hint);
    }
}

/* `doors` may be NULL. */
static GArray *check_plain_and_doors(const RsRoom *room, const GArray *doors, RsProblemSet off)
{
    g_autoptr(GArray) found = doors ? NULL : rs_room_doors(room);
    RsInspection inspection = {room, rs_room_bounds(room), doors ? doors : found, off,
                               rs_problems_new()};
    run_checks(&inspection);
    return inspection.problems;
}

static GArray *check_plain(const RsRoom *room, RsProblemSet off)
{
    return check_plain_and_doors(room, NULL, off);
}

GArray *rs_check_room_and_doors(const RsRoom *room, const GArray *doors, RsProblemSet off)
{
    off |= switched_off(room);
    GArray *problems = rs_room_rolls(room) ? rs_check_rolls(room, off, check_plain)
                                           : check_plain_and_doors(room, doors, off);
    rs_inspect_near_misses(&(RsInspection){room, .off = off, .problems = problems});
    if (!(off & RS_PROBLEM_BIT(RS_PROBLEM_UNKNOWN_CHECK)))
        rs_check_code_names(room->checks_off, problems);
    rs_problems_sort(problems);
    return problems;
}

GArray *rs_check_room(const RsRoom *room, RsProblemSet off)
{
    return rs_check_room_and_doors(room, NULL, off);
}

static gboolean is_replaced(const RsProblem *problem, RsRect region)
{
    return (RS_PROBLEMS_LOCAL & RS_PROBLEM_BIT(problem->code)) &&
           rs_rect_contains(region, problem->x, problem->y);
}

/* Whether the sorted `fresh` are just the problems of `problems` that they would replace. */
static gboolean holds_already(const GArray *problems, RsRect region, const GArray *fresh)
{
    guint matched = 0;
    RS_ARRAY_EACH (const RsProblem, old, problems) {
        if (!is_replaced(old, region))
            continue;
        if (matched == fresh->len)
            return FALSE;
        const RsProblem *new = &g_array_index(fresh, RsProblem, matched++);
        if (old->code != new->code || !g_str_equal(old->message, new->message))
            return FALSE;
    }
    return matched == fresh->len;
}

gboolean rs_check_region(const RsRoom *room, RsProblemSet off, RsRect changed, GArray *problems)
{
    RsRect region = rs_rect_intersect(rs_rect_grow(changed, 1), rs_room_bounds(room));
    if (rs_rect_is_empty(changed) || rs_rect_is_empty(region) || room->rolls->len ||
        room->slots->len)
        return FALSE;
    g_autoptr(GArray) doors = rs_room_doors_in(room, region);
    g_autoptr(GArray) fresh = rs_problems_new();
    RsInspection inspection = {room, region, doors, off | switched_off(room) | ~RS_PROBLEMS_LOCAL,
                               fresh};
    RS_ARRAY_EACH (const RsProblem, problem, problems)
        inspection.counts[problem->code] += !is_replaced(problem, region);
    run_checks(&inspection);
    rs_problems_sort(fresh);
    if (holds_already(problems, region, fresh))
        return FALSE;

    for (guint i = problems->len; i-- > 0;)
        if (is_replaced(&g_array_index(problems, RsProblem, i), region))
            g_array_remove_index(problems, i);
    g_array_append_vals(problems, fresh->data, fresh->len);
    g_array_set_clear_func(fresh, NULL);
    rs_problems_sort(problems);
    return TRUE;
}
