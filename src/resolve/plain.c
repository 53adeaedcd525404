#include "resolve/stamps.h"
#include "theme/layout.h"

/* Writes the reason, unless `why` is NULL, and returns FALSE. */
G_GNUC_PRINTF(2, 3)
static gboolean refuse(GString *why, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    if (why)
        g_string_vprintf(why, format, arguments);
    va_end(arguments);
    return FALSE;
}

static gboolean cell_is(const RsResolver *resolver, int set, int x, int y, GString *why)
{
    const RsRoom *room = resolver->room;
    return rs_resolver_is_in(resolver, set, x, y) ||
           refuse(why, "%d,%d is %s, and it needs %s", x, y,
                  room->markers->markers[rs_room_get(room, x, y)].name,
                  g_array_index(resolver->program->sets, RsSet, set).label);
}

static gboolean is_in_grid(const RsResolver *resolver, int x, int y)
{
    return rs_rect_contains(resolver->frame, x, y);
}

/* A bit for each of the step's patterns that holds. The reason is the unturned one's. */
static guint matching_patterns(const RsResolver *resolver, const RsStep *step, int x, int y,
                               GString *why)
{
    guint matching = 0;
    for (int i = 0; i < step->pattern_count; i++) {
        const RsPattern *pattern = &step->patterns[i];
        gboolean holds = TRUE;
        for (int j = 0; holds && j < pattern->count; j++)
            holds = cell_is(resolver, pattern->tests[j].set, x + pattern->tests[j].dx,
                            y + pattern->tests[j].dy, i ? NULL : why);
        matching |= (guint)holds << i;
    }
    if (!matching && why && step->pattern_count > 1)
        g_string_append(why, "; no mirrored or rotated pattern fits either");
    return matching;
}

/* The same for a rule or stamp as a whole: 0 when it does not apply. */
static guint rule_matches(const RsResolver *resolver, const RsStep *step, int x, int y,
                          GString *why)
{
    if (!is_in_grid(resolver, x, y))
        return refuse(why, "%d,%d is beyond the grid", x, y);
    guint matching =
        cell_is(resolver, step->on, x, y, why) ? matching_patterns(resolver, step, x, y, why) : 0;
    if (!matching)
        return 0;
    if (step->top_row && is_in_grid(resolver, x, y - 1))
        return refuse(why, "it applies only on the top row");
    const RsPlacement *placement = rs_resolver_placement(resolver, x, y);
    if (!rs_step_suits_tags(step, placement)) {
        g_autofree char *tags = g_strjoinv(", ", step->tags);
        return refuse(why, "the room's tags do not fit: %s", tags);
    }
    if (!rs_step_is_due(step, placement, x, y))
        return refuse(why, "it applies only every %d across and %d down", step->every.x,
                      step->every.y);
    if (step->noise.size && !rs_step_is_in_patch(step, placement, x, y, &(RsNoiseSpan){0}))
        return refuse(why, "the cell is outside its noise patches");
    if (!rs_step_is_lucky(step, rs_placement_hash(placement, x, y)))
        return refuse(why, "it fits, but its chance of %d%% did not come up",
                      (int)((step->chance * 100 + G_MAXINT32) >> 32));
    return matching;
}

static gboolean is_face(const RsResolver *resolver, const RsFace *face, int x, int y)
{
    if (!face->height || !rs_resolver_is_in(resolver, face->wall, x, y))
        return FALSE;
    for (int beside = x - 1; face->keep_top && beside <= x + 1; beside++)
        if (rs_resolver_is_in(resolver, face->wall, beside, y) &&
            !rs_resolver_is_in(resolver, face->wall, beside, y - 1))
            return FALSE;
    for (int down = 1; down <= face->height; down++)
        if (!rs_resolver_is_in(resolver, face->wall, x, y + down))
            return !rs_resolver_is_in(resolver, RS_SET_OUTSIDE, x, y + down);
    return FALSE;
}

guint rs_plain_matches(const RsResolver *resolver, const RsStep *step, int x, int y, GString *why)
{
    if (step->kind == RS_STEP_RULE)
        return rule_matches(resolver, step, x, y, why);
    if (!is_in_grid(resolver, x, y) || !rs_resolver_is_in(resolver, step->on, x, y))
        return FALSE;
    return is_face(resolver, &step->face, x, y) == (step->kind == RS_STEP_FACE);
}

/* Whether the cell counts as a neighbour for the step's drawing. */
static gboolean counts(const RsResolver *resolver, const RsStep *step, int x, int y)
{
    gboolean faced = is_face(resolver, &step->face, x, y);
    if (step->kind == RS_STEP_FACE)
        return faced;
    if (step->by == RS_BY_GROUND)
        return faced || rs_resolver_is_in(resolver, step->ground, x, y);
    if (!faced && step->joins >= 0 && rs_resolver_is_in(resolver, step->joins, x, y))
        return TRUE;
    return (step->kind == RS_STEP_RULE || step->by == RS_BY_CORNERS) &&
           rs_plain_matches(resolver, step, x, y, NULL);
}

/* In the order of a mask's bits. */
static const RsPoint around_corner[4] = {{0, -1}, {0, 0}, {-1, 0}, {-1, -1}};

int rs_plain_situation(const RsResolver *resolver, const RsStep *step, int x, int y)
{
    if (step->by == RS_BY_DOOR)
        return resolver->doors[y * resolver->room->width + x];
    int mask = 0;
    for (int i = 0; step->by == RS_BY_CORNERS && i < 4; i++)
        mask |= counts(resolver, step, x + around_corner[i].x, y + around_corner[i].y)
                << (2 * i + 1);
    for (int i = 0; (step->by == RS_BY_JOINS || step->by == RS_BY_GROUND) && i < 8; i++)
        mask |= counts(resolver, step, x + rs_layout_neighbours[i].x, y + rs_layout_neighbours[i].y)
                << i;
    return mask;
}

static gboolean find_candidate(const RsResolver *resolver, int index, int x, int y, GString *why,
                               RsCandidate *candidate)
{
    const RsStep *step = rs_program_step(resolver->program, index);
    if (!rule_matches(resolver, step, x, y, why))
        return FALSE;
    guint32 hash = rs_placement_hash(rs_resolver_placement(resolver, x, y), x, y);
    *candidate = (RsCandidate){index, x, y, hash, rs_step_draw(step, RS_DRAW_FOR_PRIORITY, hash)};
    g_autoptr(GArray) pins =
        rs_resolver_pins(resolver, rs_candidate_cells(resolver->program, candidate));
    return !rs_candidate_is_pinned(resolver->program, candidate, pins) ||
           refuse(why, "it would cover a pin");
}

/* The cells that a stamp's pattern can be about when it stands on one of `cells`. */
static RsRect centres_touching(const RsStep *step, RsRect cells)
{
    RsRect own = step->footprint;
    return (RsRect){cells.x - own.x - own.width + 1, cells.y - own.y - own.height + 1,
                    cells.width + own.width - 1, cells.height + own.height - 1};
}

static gboolean stands(const RsResolver *resolver, const RsCandidate *candidate, GString *why)
{
    const RsProgram *program = resolver->program;
    for (int index = 0; index < program->stamp_count; index++) {
        const RsStep *step = rs_program_step(program, index);
        RsRect centres = centres_touching(step, rs_candidate_cells(program, candidate));
        RS_RECT_EACH (at, centres) {
            RsCandidate rival;
            if (find_candidate(resolver, index, at.x, at.y, NULL, &rival) &&
                rs_candidate_beats(&rival, candidate))
                return refuse(why, "it fits, but gives way to a \"%s\" that could stand at %d,%d",
                              step->name, rival.x + step->footprint.x, rival.y + step->footprint.y);
        }
    }
    return TRUE;
}

static RsOutcome try_stamp(const RsResolver *resolver, int index, int x, int y, GString *why)
{
    const RsStep *step = rs_program_step(resolver->program, index);
    RsRect centres = centres_touching(step, (RsRect){x, y, 1, 1});
    gboolean fitted = FALSE;
    RS_RECT_EACH (at, centres) {
        RsCandidate candidate;
        if (!find_candidate(resolver, index, at.x, at.y, fitted ? NULL : why, &candidate))
            continue;
        fitted = TRUE;
        if (!stands(resolver, &candidate, why))
            continue;
        RsRect cells = rs_candidate_cells(resolver->program, &candidate);
        g_string_printf(why, "it stands on %dx%d cells from %d,%d", cells.width, cells.height,
                        cells.x, cells.y);
        int part = (y - cells.y) * cells.width + x - cells.x;
        return (RsOutcome){TRUE, rs_step_variant(step, step->choices[0], candidate.hash) + part};
    }
    return (RsOutcome){FALSE};
}

RsOutcome rs_plain_try(const RsResolver *resolver, int index, int x, int y, GString *why)
{
    const RsStep *step = rs_program_step(resolver->program, index);
    if (step->kind == RS_STEP_STAMP)
        return try_stamp(resolver, index, x, y, why);
    guint matching = rs_plain_matches(resolver, step, x, y, why);
    for (int i = 0; step->by == RS_BY_CORNERS && i < 4; i++)
        matching |=
            rs_plain_matches(resolver, step, x + around_corner[i].x, y + around_corner[i].y, NULL);
    if (!matching)
        return (RsOutcome){FALSE};

    const RsChoice *choice = step->choices[rs_plain_situation(resolver, step, x, y)];
    if (!choice) {
        g_string_assign(why, step->spawn ? "it spawns an entity" : "no role fits; add \"default\"");
        return (RsOutcome){TRUE};
    }
    guint32 hash = rs_placement_hash(rs_resolver_placement(resolver, x, y), x, y);
    g_string_assign(why, step->kind == RS_STEP_RULE ? "it matches" : "its tile");
    if (choice->label)
        g_string_assign(why, choice->label);
    if (choice->count > 1)
        g_string_append_printf(why, ", one of %d variants", choice->count);
    gboolean turns = step->pattern_count > 1 && step->by == RS_BY_NOTHING;
    return (RsOutcome){TRUE, rs_step_variant(step, choice, hash),
                       turns ? rs_step_turn(step, matching, hash) : RS_TURN_NONE};
}
