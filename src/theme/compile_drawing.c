/* How a step picks its tiles: one tile or weighted variants of it, roles, and a layout's slots. */
#include "theme/compiler.h"

#include "base/hash.h"

RsPendingStep *rs_compiler_add_step(RsCompiler *compiler, RsStepKind kind, const char *name,
                                    RsJson place)
{
    RsStep *step = g_new0(RsStep, 1);
    step->kind = kind;
    step->name = rs_program_keep(compiler->program, name);
    step->salt = rs_hash_mix(rs_hash_text(name) + kind);
    step->chance = (gint64)1 << 32;
    step->every = (RsPoint){1, 1};
    step->joins = -1;
    step->ground = RS_SET_GROUND;
    rs_compiler_place(compiler, place, &step->path, &step->line, &step->column);
    g_ptr_array_add(compiler->program->steps, step);
    RsPendingStep pending = {.step = step, .family = RS_ROLES_EDGE};
    g_array_append_val(compiler->pending_steps, pending);
    return &g_array_index(compiler->pending_steps, RsPendingStep, compiler->pending_steps->len - 1);
}

RsChoice *rs_compiler_new_choice(RsCompiler *compiler, const char *label,
                                 const RsWeighted *variants, int count)
{
    RsChoice *choice =
        rs_program_alloc(compiler->program, sizeof(RsChoice) + count * sizeof(RsVariant));
    choice->label = rs_program_keep(compiler->program, label);
    double total = 0, so_far = 0;
    for (int i = 0; i < count; i++)
        total += variants[i].weight;
    for (int i = 0; i < count; i++) {
        so_far += variants[i].weight;
        if (variants[i].weight > 0)
            choice->variants[choice->count++] =
                (RsVariant){(guint32)(so_far / total * G_MAXUINT32), variants[i].art};
    }
    return choice;
}

/* By name, so that reordering a theme's keys changes no room. */
static int compare_variants(gconstpointer first, gconstpointer second, gpointer tiles)
{
    const RsWeighted *a = first, *b = second;
    if (!a->art || !b->art)
        return a->art - b->art;
    return strcmp(g_array_index((GArray *)tiles, RsTile, a->art - 1).name,
                  g_array_index((GArray *)tiles, RsTile, b->art - 1).name);
}

static gboolean add_variant(RsCompiler *compiler, GArray *variants, RsJson value, gboolean weighted)
{
    RsWeighted variant = {.weight = 1};
    const char *name = weighted ? value.node->string : "";
    if (weighted ? !rs_json_read_number(value, 0, RS_WEIGHT_MAX, &variant.weight, compiler->error)
                 : !rs_json_read_string(value, &name, compiler->error))
        return FALSE;
    if ((variant.art = rs_compiler_use_tile(compiler, name, value)) < 0)
        return FALSE;
    if (variant.weight > 0)
        g_array_append_val(variants, variant);
    return TRUE;
}

static RsChoice *read_choice(RsCompiler *compiler, RsJson value, const char *label)
{
    g_autoptr(GArray) variants = g_array_new(FALSE, FALSE, sizeof(RsWeighted));
    gboolean weighted = cJSON_IsObject(value.node);
    if (!weighted && !cJSON_IsArray(value.node) && !add_variant(compiler, variants, value, FALSE))
        return NULL;
    RS_JSON_EACH (item, value)
        if (!add_variant(compiler, variants, item, weighted))
            return NULL;
    if (!variants->len) {
        rs_json_fail(value, compiler->error, "there is no tile here with a weight above 0");
        return NULL;
    }
    g_array_sort_with_data(variants, compare_variants, compiler->tiles);
    return rs_compiler_new_choice(compiler, label, (RsWeighted *)variants->data,
                                  (int)variants->len);
}

static gboolean read_roles(RsCompiler *compiler, RsPendingStep *pending, RsJson roles)
{
    static const RsDrawBy by[] = {[RS_ROLES_WALL] = RS_BY_GROUND,
                                  [RS_ROLES_EDGE] = RS_BY_JOINS,
                                  [RS_ROLES_DOOR] = RS_BY_DOOR};
    g_auto(GStrv) known = rs_roles_list(pending->family);
    if (!rs_json_check_object(roles, (const char *const *)known, compiler->error))
        return FALSE;
    g_autoptr(GHashTable) given = g_hash_table_new(g_str_hash, g_str_equal);
    for (char **role = known; *role; role++) {
        RsJson value = rs_json_get(roles, *role);
        g_autofree char *label = g_strconcat("role ", *role, NULL);
        const RsChoice *choice = value.node ? read_choice(compiler, value, label) : NULL;
        if (value.node && !choice)
            return FALSE;
        g_hash_table_insert(given, *role, (gpointer)choice);
    }
    RsStep *step = pending->step;
    step->by = by[pending->family];
    for (int situation = 0; situation < 256; situation++) {
        int plainest = rs_roles_plainest(pending->family, situation);
        g_auto(GStrv) suited =
            plainest == situation ? rs_roles_for(pending->family, situation) : NULL;
        step->choices[situation] = step->choices[plainest];
        for (char **role = suited; suited && *role && !step->choices[situation]; role++)
            step->choices[situation] = g_hash_table_lookup(given, *role);
    }
    return TRUE;
}

static gboolean read_slots(RsCompiler *compiler, RsStep *step, RsJson slots)
{
    if (!rs_json_check_object(slots, NULL, compiler->error))
        return FALSE;
    RS_JSON_EACH (slot, slots) {
        g_autofree char *label = g_strconcat("slot ", slot.node->string, NULL);
        RsChoice *choice = read_choice(compiler, slot, label);
        if (!choice)
            return FALSE;
        for (int i = 0; step->by == RS_BY_CORNERS && i < choice->count; i++) {
            int *art = &choice->variants[i].art;
            if ((*art = rs_compiler_corner_art(compiler, *art, slot)) < 0)
                return FALSE;
        }
        gboolean found = FALSE;
        for (int mask = 0; mask < 256; mask++) {
            if (step->choices[mask] && g_str_equal(step->choices[mask]->label, label)) {
                step->choices[mask] = choice;
                found = TRUE;
            }
        }
        if (!found)
            return rs_json_fail(slot, compiler->error,
                                "this layout has no slot \"%s\"; `roomsmith explain` names the "
                                "slot of any cell",
                                slot.node->string);
    }
    return TRUE;
}

gboolean rs_compiler_begin_drawing(RsCompiler *compiler, RsPendingStep *pending)
{
    const RsMerged *source = &pending->source;
    pending->draws = source->count > 0;
    if (!pending->draws)
        return TRUE;
    RsJson last = source->parts[source->count - 1];
    if (rs_merged_count_ways(last) > 1)
        return rs_json_fail(last, compiler->error,
                            "give only one of \"tile\", \"layout\", \"roles\" and \"wang\"");
    if (rs_json_get(last, "layout").node)
        return rs_compiler_read_layout(compiler, pending);
    if (rs_json_get(last, "wang").node)
        return rs_compiler_read_wang(compiler, pending);
    static const char *const for_layouts[] = {RS_LAYOUT_KEYS};
    for (gsize i = 0; i < G_N_ELEMENTS(for_layouts); i++) {
        RsJson stray = rs_merged_get(source, for_layouts[i]);
        if (stray.node)
            return rs_json_fail(stray, compiler->error,
                                "\"%s\" goes with \"layout\"; a single tile is placed in \"tiles\"",
                                for_layouts[i]);
    }
    return TRUE;
}

gboolean rs_compiler_finish_drawing(RsCompiler *compiler, RsPendingStep *pending)
{
    RsJson tile = rs_merged_get(&pending->source, "tile");
    RsJson roles = rs_merged_get(&pending->source, "roles");
    if (tile.node)
        return (pending->step->choices[0] = read_choice(compiler, tile, NULL)) != NULL;
    if (roles.node)
        return read_roles(compiler, pending, roles);
    return pending->in_top_block ||
           read_slots(compiler, pending->step, rs_merged_get(&pending->source, "slots"));
}
