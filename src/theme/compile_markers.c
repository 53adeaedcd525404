/* The entries of a theme's "markers". */
#include "theme/compiler.h"

#include "base/error.h"

#define MOST_ENTRIES 256
#define BUILT_IN_NAMES 8

/* A theme is compiled without a marker set, so it goes by these names, or by an entry's "like". */
static const struct {
    const char *name;
    guint8 like;
} usual[] = {
    {"wall", RS_WALL},     {"floor", RS_FLOOR},      {"pit", RS_PIT},      {"door", RS_DOOR},
    {"start", RS_FLOOR},   {"end", RS_FLOOR},        {"amulet", RS_FLOOR}, {"outside", RS_FLOOR},
    {"obstacle", RS_WALL}, {"locked-door", RS_DOOR}, {"water", RS_PIT},    {"spikes", RS_FLOOR},
    {"chest", RS_FLOOR},   {"monster", RS_FLOOR},
};

static RsEntry *entry_at(const RsCompiler *compiler, guint place)
{
    return &g_array_index(compiler->program->entries, RsEntry, place);
}

static const RsMerged *source_at(const RsCompiler *compiler, guint place)
{
    return &g_array_index(compiler->entries, RsMerged, place);
}

/* Built-in names are keys of the format, and so ignore letter case. */
static const char *plain_name(const char *name)
{
    for (int i = 0; i < BUILT_IN_NAMES; i++)
        if (g_ascii_strcasecmp(name, usual[i].name) == 0)
            return usual[i].name;
    return name;
}

gboolean rs_compiler_knows_marker(const RsCompiler *compiler, const char *name)
{
    for (gsize i = 0; i < G_N_ELEMENTS(usual); i++)
        if (g_str_equal(name, usual[i].name))
            return TRUE;
    return rs_program_entry(compiler->program, name) != NULL;
}

void rs_compiler_list_marker_names(const RsCompiler *compiler, GStrvBuilder *names)
{
    for (gsize i = 0; i < G_N_ELEMENTS(usual); i++)
        if (!rs_program_entry(compiler->program, usual[i].name))
            g_strv_builder_add(names, usual[i].name);
    for (guint i = 0; i < compiler->program->entries->len; i++)
        g_strv_builder_add(names, entry_at(compiler, i)->name);
}

/* Any name may be a library's own marker, so a slip shows only by the built-in entry it leaves out.
 */
static gboolean check_not_typo(RsCompiler *compiler, guint place)
{
    const char *name = entry_at(compiler, place)->name;
    for (int i = 0; i < BUILT_IN_NAMES; i++)
        if (rs_error_is_typo(name, usual[i].name) &&
            !rs_program_entry(compiler->program, usual[i].name))
            return rs_json_fail(source_at(compiler, place)->parts[0], compiler->error,
                                "unknown marker \"%s\"; did you mean \"%s\"? If it is your own "
                                "marker, add an entry \"%s\": {} as well",
                                name, usual[i].name, usual[i].name);
    return TRUE;
}

static gboolean list_entry(RsCompiler *compiler, const RsMerged *source)
{
    static const char *const keys[] = {RS_DRAWING_KEYS, "joins",    "ground", "under", "layer",
                                       "face",          "collider", "entity", "like",  NULL};
    for (int i = 0; i < source->count; i++)
        if (!rs_json_check_object(source->parts[i], keys, compiler->error))
            return FALSE;
    const char *name = plain_name(source->name);
    if (rs_program_entry(compiler->program, name))
        return rs_json_fail(source->parts[0], compiler->error,
                            "duplicate key \"%s\"; spell it \"%s\" everywhere", source->name, name);
    if (compiler->program->entries->len == MOST_ENTRIES)
        return rs_json_fail(source->parts[0], compiler->error, "more markers than the limit of %d",
                            MOST_ENTRIES);
    gboolean has_drawing = rs_merged_drawing(source).count > 0;
    if (!has_drawing && (rs_merged_get(source, "at").node || rs_merged_get(source, "sheet").node))
        return rs_json_fail(source->parts[0], compiler->error,
                            "\"layout\" is missing; add it, or name a \"tile\" instead");
    RsEntry entry = {
        .name = rs_program_keep(compiler->program, name),
        .draws = has_drawing || rs_merged_get(source, "under").node,
        .pin_track = -1,
        .collider = -1,
        .joins = -1,
    };
    g_array_append_val(compiler->program->entries, entry);
    return TRUE;
}

gboolean rs_compiler_list_entries(RsCompiler *compiler)
{
    if (!(compiler->entries = rs_compiler_members(compiler, "markers")))
        return FALSE;
    for (guint i = 0; i < compiler->entries->len; i++)
        if (!list_entry(compiler, source_at(compiler, i)))
            return FALSE;
    for (guint i = 0; i < compiler->entries->len; i++)
        if (!check_not_typo(compiler, i))
            return FALSE;
    return TRUE;
}

/* What is worked out about an entry before its steps are made. */
typedef struct {
    int like;
    int under; /* an entry's place, or -1 */
    int layer; /* -1 until settled */
    int cells; /* the set that it is drawn on */
} Plan;

static gboolean read_plan(RsCompiler *compiler, guint place, Plan *plan)
{
    static const char *const likes[] = {"wall", "floor", "pit", "door", NULL};
    const RsMerged *source = source_at(compiler, place);
    const char *name = entry_at(compiler, place)->name, *under_name = NULL;
    int like = RS_FLOOR - RS_WALL;
    for (gsize i = 0; i < G_N_ELEMENTS(usual); i++)
        if (g_str_equal(name, usual[i].name))
            like = usual[i].like - RS_WALL;
    RsJson under = rs_merged_get(source, "under");
    if (!rs_json_read_choice(rs_merged_get(source, "like"), likes, &like, compiler->error) ||
        !rs_json_read_string(under, &under_name, compiler->error))
        return FALSE;
    *plan = (Plan){like + RS_WALL, -1, -1, rs_compiler_set_drawn_as(compiler, name)};
    if (!under_name || g_str_equal(under_name, "none"))
        return TRUE;
    g_autofree const char **names = g_new0(const char *, compiler->entries->len + 1);
    for (guint i = 0; i < compiler->entries->len; i++) {
        names[i] = entry_at(compiler, i)->name;
        if (g_str_equal(names[i], plain_name(under_name)))
            plan->under = (int)i;
    }
    return plan->under >= 0 ||
           rs_json_fail_unknown(under, "entry of \"markers\"", under_name, names, compiler->error);
}

static gboolean settle_layer(RsCompiler *compiler, Plan *plans, int place, guint depth)
{
    Plan *plan = &plans[place];
    const RsMerged *source = source_at(compiler, place);
    RsJson under = rs_merged_get(source, "under");
    if (plan->layer >= 0)
        return TRUE;
    if (depth > compiler->entries->len)
        return rs_json_fail(under, compiler->error, "\"under\" goes in a circle; remove one");
    if (plan->under >= 0 && !settle_layer(compiler, plans, plan->under, depth + 1))
        return FALSE;
    int lowest = plan->under >= 0 ? plans[plan->under].layer + 1 : 0;
    gboolean stands = plan->like == RS_WALL || plan->like == RS_DOOR;
    plan->layer = MAX(rs_compiler_usual_layer(compiler, stands ? "walls" : "ground"), lowest);
    if (!rs_compiler_read_layer(compiler, rs_merged_get(source, "layer"), &plan->layer))
        return FALSE;
    return (plan->layer >= lowest && plan->layer < (int)g_strv_length(compiler->layers)) ||
           rs_json_fail(under, compiler->error,
                        "what lies under a marker must be on a lower layer; change a \"layer\"");
}

static gboolean read_face(RsCompiler *compiler, const RsMerged *source, RsPendingStep top,
                          RsFace *face)
{
    static const char *const keys[] = {RS_DRAWING_KEYS, "height", "keep_top", "layer", NULL};
    RsJson value = rs_merged_get(source, "face");
    const RsLayout *layout = NULL;
    if (rs_merged_get(&top.source, "layout").node &&
        !(layout = rs_compiler_layout(compiler, &top.source)))
        return FALSE;
    gboolean block_has_face = layout && layout->face;
    if (!value.node && !block_has_face)
        return TRUE;
    face->height = 1;
    if (!rs_json_check_object(value, keys, compiler->error) ||
        !rs_json_read_int(rs_json_get(value, "height"), 0, RS_FACE_MAX_HEIGHT, &face->height,
                          compiler->error) ||
        !rs_json_read_bool(rs_json_get(value, "keep_top"), &face->keep_top, compiler->error))
        return FALSE;
    if (!face->height)
        return TRUE;
    RsMerged alone = rs_merged_of(value), own = rs_merged_drawing(&alone);
    if (!own.count && !block_has_face)
        return rs_json_fail(value, compiler->error,
                            "a face needs a \"tile\", \"layout\" or \"roles\"");

    g_autofree char *name = g_strconcat(top.step->name, ".face", NULL);
    RsPendingStep *pending =
        rs_compiler_add_step(compiler, RS_STEP_FACE, name, value.node ? value : source->parts[0]);
    pending->source = own.count ? own : top.source;
    pending->in_top_block = !own.count;
    pending->layer = top.layer;
    pending->step->on = top.step->on;
    pending->step->face = *face;
    if (!rs_compiler_read_layer(compiler, rs_json_get(value, "layer"), &pending->layer) ||
        !rs_compiler_begin_drawing(compiler, pending))
        return FALSE;
    return pending->step->by != RS_BY_CORNERS ||
           rs_json_fail(value, compiler->error, "a face cannot be a dual grid; use another layout");
}

static gboolean add_steps(RsCompiler *compiler, guint place, const Plan *plan)
{
    const RsMerged *source = source_at(compiler, place);
    const char *name = entry_at(compiler, place)->name;
    RsMerged drawing = rs_merged_drawing(source);
    if (!drawing.count)
        return TRUE;
    RsPendingStep *pending = rs_compiler_add_step(compiler, RS_STEP_MARKER, name, source->parts[0]);
    RsStep *step = pending->step;
    pending->source = drawing;
    pending->layer = plan->layer;
    pending->under_plain = g_str_equal(name, "floor") || g_str_equal(name, "outside");
    if (plan->like == RS_WALL || plan->like == RS_DOOR)
        pending->family = plan->like == RS_WALL ? RS_ROLES_WALL : RS_ROLES_DOOR;

    step->on = step->joins = plan->cells;
    /* What stands on a floor does not cut an edge into it, and any door goes on in the next. */
    if (g_str_equal(name, "floor") || g_str_equal(name, "door"))
        step->joins =
            rs_compiler_set_combine(compiler, RS_SET_EITHER, step->joins,
                                    rs_compiler_set_behaving(compiler, 1 << plan->like, name));
    if (!rs_compiler_read_set(compiler, rs_merged_get(source, "joins"), &step->joins) ||
        !rs_compiler_read_set(compiler, rs_merged_get(source, "ground"), &step->ground) ||
        !rs_compiler_begin_drawing(compiler, pending))
        return FALSE;
    int joined = rs_compiler_set_combine(compiler, RS_SET_EITHER, step->on, step->joins);
    entry_at(compiler, place)->joins = joined;
    step->face.wall = rs_compiler_set_combine(compiler, RS_SET_EXCEPT, joined, RS_SET_OUTSIDE);
    return read_face(compiler, source, *pending, &step->face);
}

gboolean rs_compiler_read_markers(RsCompiler *compiler)
{
    guint count = compiler->entries->len;
    g_autofree Plan *plans = g_new(Plan, count);
    for (guint i = 0; i < count; i++)
        if (!read_plan(compiler, i, &plans[i]))
            return FALSE;
    for (guint i = 0; i < count; i++) {
        if (!settle_layer(compiler, plans, (int)i, 0))
            return FALSE;
        int own = rs_compiler_set_drawn_as(compiler, entry_at(compiler, i)->name);
        for (int below = plans[i].under; below >= 0; below = plans[below].under)
            plans[below].cells =
                rs_compiler_set_combine(compiler, RS_SET_EITHER, plans[below].cells, own);
    }
    for (guint i = 0; i < count; i++) {
        const RsMerged *source = source_at(compiler, i);
        RsEntry *entry = entry_at(compiler, i);
        if (!add_steps(compiler, i, &plans[i]) ||
            !rs_compiler_read_collider(compiler, rs_merged_get(source, "collider"),
                                       &entry->collider) ||
            !rs_compiler_read_spawn(compiler, rs_merged_get(source, "entity"), &entry->spawn))
            return FALSE;
    }
    return TRUE;
}
