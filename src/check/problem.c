#include "check/problem.h"

#include "base/error.h"

#define MOST_ROWS_SHOWN 40

static const RsProblemKind kinds[RS_PROBLEM_CODES] = {
    [RS_PROBLEM_UNREADABLE] = {"unreadable", "Cannot be read", TRUE},
    [RS_PROBLEM_OPEN_OUTLINE] = {"open-outline", "Open outline", TRUE},
    [RS_PROBLEM_DOOR_IN_CORNER] = {"door-in-corner", "Door in a corner", TRUE},
    [RS_PROBLEM_DOOR_LEADS_NOWHERE] = {"door-leads-nowhere", "Door leads nowhere", FALSE},
    [RS_PROBLEM_DOOR_UNREACHABLE] = {"door-unreachable", "Door is cut off", TRUE},
    [RS_PROBLEM_END_UNREACHABLE] = {"end-unreachable", "End is cut off", TRUE},
    [RS_PROBLEM_FLOOR_UNREACHABLE] = {"floor-unreachable", "Floor is cut off", FALSE},
    [RS_PROBLEM_SEVERAL_STARTS] = {"several-starts", "Several starts", TRUE},
    [RS_PROBLEM_DOOR_WIDTH_UNMATCHED] = {"door-width-unmatched", "No door to match", FALSE},
    [RS_PROBLEM_CELL_UNDRAWN] = {"cell-undrawn", "Not drawn by the theme", TRUE},
    [RS_PROBLEM_PIN_STALE] = {"pin-stale", "Stale pin", FALSE},
    [RS_PROBLEM_ART_CLIPPED] = {"art-clipped", "Art is cut off", FALSE},
    [RS_PROBLEM_MARKER_UNTHEMED] = {"marker-unthemed", "Marker has no art", FALSE},
    [RS_PROBLEM_COLLIDER_GAPS] = {"collider-gaps", "Gaps in the walls", FALSE},
    [RS_PROBLEM_TILE_UNUSED] = {"tile-unused", "Unused tile", FALSE},
    [RS_PROBLEM_UNKNOWN_CHECK] = {"unknown-check", "Unknown check", FALSE},
    [RS_PROBLEM_UNKNOWN_KIND] = {"unknown-kind", "Unknown kind", TRUE},
    [RS_PROBLEM_BAD_FIELD] = {"bad-field", "Bad field", TRUE},
    [RS_PROBLEM_DANGLING_REF] = {"dangling-ref", "Reference to nothing", TRUE},
    [RS_PROBLEM_DUPLICATE_ID] = {"duplicate-id", "Id used twice", TRUE},
    [RS_PROBLEM_OBJECT_MISPLACED] = {"object-misplaced", "Object on the wrong ground", TRUE},
    [RS_PROBLEM_OBJECT_UNREACHABLE] = {"object-unreachable", "Object is cut off", FALSE},
    [RS_PROBLEM_NEEDS_FORMAT_2] = {"needs-format-2", "Needs format 2", FALSE},
    [RS_PROBLEM_BAD_PART] = {"bad-part", "Part cannot be placed", TRUE},
    [RS_PROBLEM_ROLL_ON_OUTLINE] = {"roll-on-outline", "Roll changes the outline", TRUE},
    [RS_PROBLEM_ROLL_UNPROVEN] = {"roll-unproven", "Not every roll was judged", FALSE},
    [RS_PROBLEM_UNWINNABLE] = {"unwinnable", "Cannot be won", TRUE},
    [RS_PROBLEM_SOFT_LOCK] = {"soft-lock", "Player can get stuck", TRUE},
    [RS_PROBLEM_UNPROVEN] = {"unproven", "Too large to prove", FALSE},
    [RS_PROBLEM_NEVER_ENTERED] = {"never-entered", "Can never be entered", FALSE},
    [RS_PROBLEM_MISSPELT_KEY] = {"misspelt-key", "Key may be misspelt", FALSE},
    [RS_PROBLEM_MISSPELT_LIST] = {"misspelt-list", "List may be misspelt", FALSE},
    [RS_PROBLEM_PROPERTY_UNUSED] = {"property-unused", "Property of nothing", FALSE},
};

const RsProblemKind *rs_problem_kind(RsProblemCode code)
{
    return &kinds[code];
}

int rs_problem_code_find(const char *name)
{
    for (int code = 0; code < RS_PROBLEM_CODES; code++)
        if (g_ascii_strcasecmp(kinds[code].code, name) == 0)
            return code;
    return -1;
}

char *rs_problem_code_suggest(const char *name)
{
    const char *known[RS_PROBLEM_CODES + 1] = {NULL};
    for (int code = 0; code < RS_PROBLEM_CODES; code++)
        known[code] = kinds[code].code;
    return rs_error_suggest(name, known);
}

RsProblemSet rs_problem_set_from_names(GStrv names)
{
    RsProblemSet set = 0;
    for (; names && *names; names++) {
        int code = rs_problem_code_find(*names);
        if (code >= 0 && code != RS_PROBLEM_UNREADABLE)
            set |= RS_PROBLEM_BIT(code);
    }
    return set;
}

RsProblemSet rs_problem_set_off_in(const RsSettings *settings)
{
    return rs_problem_set_from_names(settings->checks_off) |
           (settings->export_margin ? RS_PROBLEM_BIT(RS_PROBLEM_ART_CLIPPED) : 0);
}

RsProblemSet rs_problem_set_errors(void)
{
    RsProblemSet set = 0;
    for (int code = 0; code < RS_PROBLEM_CODES; code++)
        if (kinds[code].is_error)
            set |= RS_PROBLEM_BIT(code);
    return set;
}

RsExample *rs_example_new(RsRoom *room)
{
    return g_atomic_rc_box_dup(sizeof(RsExample), &(RsExample){room});
}

RsExample *rs_example_ref(RsExample *example)
{
    return g_atomic_rc_box_acquire(example);
}

static void clear_example(gpointer example)
{
    rs_room_free(((RsExample *)example)->room);
}

void rs_example_unref(RsExample *example)
{
    g_atomic_rc_box_release_full(example, clear_example);
}

static void clear_problem(RsProblem *problem)
{
    g_free(problem->message);
    g_clear_pointer(&problem->example, rs_example_unref);
}

GArray *rs_problems_new(void)
{
    return RS_ARRAY_NEW(RsProblem, clear_problem);
}

RsProblem *rs_problems_add(GArray *problems, RsProblemCode code, const RsRoom *room, int x, int y,
                           const char *format, ...)
{
    RsProblem problem = {.code = code, .x = x, .y = y};
    if (room && room->source && rs_rect_contains(rs_room_bounds(room), x, y)) {
        problem.line = room->grid_line + y;
        problem.column = x + 1;
    }
    problem.message = RS_FORMAT_ARGUMENTS(format);
    g_array_append_val(problems, problem);
    return &g_array_index(problems, RsProblem, problems->len - 1);
}

static int compare_problems(gconstpointer first, gconstpointer second)
{
    const RsProblem *a = first, *b = second;
    if (a->y != b->y)
        return a->y < b->y ? -1 : 1;
    if (a->x != b->x)
        return a->x < b->x ? -1 : 1;
    return (int)a->code - (int)b->code;
}

void rs_problems_sort(GArray *problems)
{
    if (problems->len > 1)
        g_array_sort(problems, compare_problems);
}

RsProblemSet rs_problems_codes(const GArray *problems)
{
    RsProblemSet set = 0;
    for (guint i = 0; i < problems->len; i++)
        set |= RS_PROBLEM_BIT(g_array_index(problems, RsProblem, i).code);
    return set;
}

char *rs_problem_print(const RsProblem *problem, const char *path)
{
    const RsProblemKind *kind = &kinds[problem->code];
    GString *text = g_string_new(path);
    if (problem->line > 0)
        g_string_append_printf(text, ":%d:%d", problem->line, problem->column);
    const RsRoom *example = problem->example ? problem->example->room : NULL;
    g_string_append_printf(text, ": %s: %s%s [%s]", kind->is_error ? "error" : "warning",
                           example ? "in some rolls, " : "", problem->message, kind->code);
    for (int y = 0; example && example->height <= MOST_ROWS_SHOWN && y < example->height; y++)
        rs_room_append_row(example, y, g_string_append(text, "\n    "));
    return g_string_free(text, FALSE);
}
