/* A theme's rules, and the conditions that stamps share with them. */
#include "theme/compiler.h"

#include "base/hash.h"

#define WIDEST_SPACING 4096
#define NOISE_ONE 65536

/* A name that does not depend on the rule's place in the list, which adding a rule changes. */
static const char *default_name(RsJson rule)
{
    const cJSON *value = rs_json_get(rule, "tile").node;
    if (!value && (value = rs_json_get(rule, "roles").node))
        value = value->child;
    if (!value)
        value = rs_json_get(rs_json_get(rule, "entity"), "type").node;
    if (cJSON_IsString(value))
        return value->valuestring;
    if (!value || !value->child)
        return NULL;
    return cJSON_IsObject(value) ? value->child->string : cJSON_GetStringValue(value->child);
}

static gboolean read_noise(RsCompiler *compiler, RsJson value, RsStep *step)
{
    static const char *const keys[] = {"size", "above", "below", "name", NULL};
    if (!value.node)
        return TRUE;
    const char *name = step->name;
    double above = rs_json_get(value, "below").node ? 0 : 0.5, below = 1;
    step->noise.size = 6;
    if (!rs_json_check_object(value, keys, compiler->error) ||
        !rs_json_read_int(rs_json_get(value, "size"), 1, WIDEST_SPACING, &step->noise.size,
                          compiler->error) ||
        !rs_json_read_number(rs_json_get(value, "above"), 0, 1, &above, compiler->error) ||
        !rs_json_read_number(rs_json_get(value, "below"), 0, 1, &below, compiler->error) ||
        !rs_json_read_string(rs_json_get(value, "name"), &name, compiler->error))
        return FALSE;
    step->noise.salt = rs_hash_text(name);
    step->noise.above = (int)(above * NOISE_ONE);
    step->noise.below = (int)(below * NOISE_ONE);
    return TRUE;
}

RsPendingStep *rs_compiler_begin_rule(RsCompiler *compiler, RsStepKind kind, RsJson rule)
{
    const char *name = default_name(rule);
    if (!rs_json_read_string(rs_json_get(rule, "name"), &name, compiler->error))
        return NULL;
    if (!name) {
        gboolean makes_tiles = rs_json_get(rule, "layout").node || rs_json_get(rule, "wang").node;
        rs_json_fail(rule, compiler->error,
                     makes_tiles ? "\"name\" is missing; the layout's tiles are named after it"
                                 : "this gives nothing; add a \"tile\" or an \"entity\"");
        return NULL;
    }
    RsPendingStep *pending = rs_compiler_add_step(compiler, kind, name, rule);
    RsStep *step = pending->step;
    RsMerged alone = rs_merged_of(rule);
    pending->source = rs_merged_drawing(&alone);
    pending->layer = rs_compiler_usual_layer(compiler, "decor");
    RsJson entity = rs_json_get(rule, "entity");
    double chance = 1;
    if (!rs_compiler_read_layer(compiler, rs_json_get(rule, "layer"), &pending->layer) ||
        !rs_json_read_number(rs_json_get(rule, "chance"), 0, 1, &chance, compiler->error) ||
        !rs_compiler_read_pair(compiler, rs_json_get(rule, "every"), 1, WIDEST_SPACING,
                               &step->every) ||
        !rs_compiler_read_pair(compiler, rs_json_get(rule, "phase"), -WIDEST_SPACING,
                               WIDEST_SPACING, &step->phase) ||
        !read_noise(compiler, rs_json_get(rule, "noise"), step) ||
        !rs_json_read_strings(rs_json_get(rule, "tags"), &step->tags, compiler->error) ||
        !rs_compiler_read_spawn(compiler, entity, &step->spawn) ||
        !rs_json_require(entity, "type", compiler->error) ||
        (!entity.node && !pending->source.count && !rs_json_require(rule, "tile", compiler->error)))
        return NULL;
    step->chance = (gint64)(chance * 4294967296.0);
    return rs_compiler_begin_drawing(compiler, pending) ? pending : NULL;
}

void rs_compiler_add_pattern(RsCompiler *compiler, RsStep *step, const RsPatternGrid *grid,
                             RsPoint centre, RsTurn turn)
{
    RsPattern *pattern = &step->patterns[step->pattern_count++];
    pattern->turn = turn;
    pattern->tests =
        rs_program_alloc(compiler->program, sizeof(RsTest) * grid->width * grid->height);
    RS_RECT_EACH (at, ((RsRect){0, 0, grid->width, grid->height})) {
        RsPoint to = rs_turn_point(turn, (RsPoint){at.x - centre.x, at.y - centre.y}, 1, 1);
        if ((to.x || to.y) && grid->sets[at.y][at.x] != RS_SET_ANY)
            pattern->tests[pattern->count++] = (RsTest){to.x, to.y, grid->sets[at.y][at.x]};
    }
}

static gboolean read_centre(RsCompiler *compiler, RsJson rule, const RsPatternGrid *grid,
                            RsPoint *centre)
{
    RsJson value = rs_json_get(rule, "centre");
    *centre = (RsPoint){grid->width / 2, grid->height / 2};
    if (!grid->width)
        return TRUE;
    if (!value.node && (grid->width % 2 == 0 || grid->height % 2 == 0))
        return rs_json_fail(rs_json_get(rule, "pattern"), compiler->error,
                            "a %dx%d pattern has no middle; add \"centre\": [column, row], or fill "
                            "it out with ?",
                            grid->width, grid->height);
    if (!rs_compiler_read_point(compiler, value, 0, RS_PATTERN_REACH, centre))
        return FALSE;
    int right = grid->width - 1 - centre->x, below = grid->height - 1 - centre->y;
    return (MIN(right, below) >= 0 && MAX(right, below) <= RS_PATTERN_REACH) ||
           rs_json_fail(value, compiler->error,
                        "the centre must be in the pattern, at most %d cells from each edge",
                        RS_PATTERN_REACH);
}

static gboolean add_orientations(RsCompiler *compiler, RsJson rule, RsStep *step,
                                 const RsPatternGrid *grid, RsPoint centre)
{
    RsJson rotate = rs_json_get(rule, "rotate");
    RsTurn mirror = RS_TURN_NONE;
    gboolean rotates = FALSE;
    if (!rs_compiler_read_flip(compiler, rs_json_get(rule, "mirror"), &mirror) ||
        !rs_json_read_bool(rotate, &rotates, compiler->error))
        return FALSE;
    if (rotates && compiler->theme->tile_width != compiler->theme->tile_height)
        return rs_json_fail(rotate, compiler->error,
                            "only square tiles can be rotated; use \"mirror\" instead");
    int wanted = 0;
    for (int flip = RS_TURN_NONE; flip <= RS_TURN_180; flip += RS_TURN_FLIP_Y)
        for (int quarter = 0; !(flip & ~mirror) && quarter < (rotates ? 4 : 1); quarter++)
            wanted |= 1 << rs_turn_then(flip, rs_turn_by_quarters(quarter));
    for (int turn = 0; turn < 8; turn++)
        if (wanted >> turn & 1)
            rs_compiler_add_pattern(compiler, step, grid, centre, turn);
    return TRUE;
}

static gboolean read_rule(RsCompiler *compiler, RsJson rule)
{
    static const char *const keys[] = {RS_CONDITION_KEYS, RS_DRAWING_KEYS, "joins",   "centre",
                                       "mirror",          "rotate",        "top_row", NULL};
    RsPendingStep *pending = NULL;
    RsPatternGrid grid;
    RsPoint centre = {0, 0};
    int on = RS_SET_ANY;
    if (!rs_json_check_object(rule, keys, compiler->error) ||
        !(pending = rs_compiler_begin_rule(compiler, RS_STEP_RULE, rule)) ||
        !rs_compiler_read_pattern(compiler, rule, &grid) ||
        !read_centre(compiler, rule, &grid, &centre) ||
        !rs_json_read_bool(rs_json_get(rule, "top_row"), &pending->step->top_row,
                           compiler->error) ||
        !rs_compiler_read_set(compiler, rs_json_get(rule, "on"), &on) ||
        !rs_compiler_read_set(compiler, rs_json_get(rule, "joins"), &pending->step->joins))
        return FALSE;
    on = rs_compiler_set_combine(compiler, RS_SET_BOTH, on, grid.sets[centre.y][centre.x]);
    if (!g_array_index(compiler->program->sets, RsSet, on).names_outside)
        on = rs_compiler_set_combine(compiler, RS_SET_EXCEPT, on, RS_SET_OUTSIDE);
    pending->step->on = on;
    return add_orientations(compiler, rule, pending->step, &grid, centre);
}

gboolean rs_compiler_read_rules(RsCompiler *compiler)
{
    for (int i = 0; i < compiler->root.count; i++)
        if (!rs_compiler_check_legend(compiler, rs_json_get(compiler->root.parts[i], "legend")))
            return FALSE;
    g_autoptr(GArray) rules = rs_compiler_items(compiler, "rules");
    for (guint i = 0; rules && i < rules->len; i++)
        if (!read_rule(compiler, g_array_index(rules, RsJson, i)))
            return FALSE;
    return rules != NULL;
}
