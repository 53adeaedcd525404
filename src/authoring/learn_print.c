/* Writes what was learned in the theme language. */
#include "authoring/learn_names.h"

#include "io/json.h"
#include "theme/roles.h"

#include <math.h>

typedef struct {
    RsLearner *learner;
    RsLearnNames names;
    cJSON *markers, *rules;
    GHashTable *rule_names;
} Printer;

static const char *tile_name(Printer *printer, int look, const char *wanted)
{
    return look ? rs_learn_names_tile(&printer->names, look, wanted) : RS_PIN_BLANK;
}

/* With `chance`, the share of "none" goes there. */
static cJSON *spell_choice(Printer *printer, const GArray *choice, const char *name, double *chance)
{
    cJSON *weights = cJSON_CreateObject();
    double drawn = 0, all = 0;
    RS_ARRAY_EACH (const RsLookCount, entry, choice) {
        all += entry->count;
        if (chance && !entry->look)
            continue;
        drawn += entry->count;
        cJSON_AddNumberToObject(weights, tile_name(printer, entry->look, name), entry->count);
    }
    if (chance)
        *chance = MAX(round(1000 * drawn / all), 1) / 1000;
    if (cJSON_GetArraySize(weights) > 1)
        return weights;
    cJSON *only = cJSON_CreateString(weights->child->string);
    cJSON_Delete(weights);
    return only;
}

/* `step` is what the compiler names the slots' tiles after. */
static void spell_block(Printer *printer, GArray *const *choices, RsLayoutKind kind,
                        const char *step, cJSON *drawing)
{
    RsLearnBlock block = rs_learner_block(printer->learner, choices, kind);
    cJSON_AddStringToObject(drawing, "layout", block.stock->name);
    cJSON_AddStringToObject(drawing, "sheet",
                            block.image
                                ? rs_learn_names_new_sheet(&printer->names, step, block.image)
                                : rs_learn_names_sheet(&printer->names, block.sheet));
    cJSON_AddItemToObject(drawing, "at", cJSON_CreateIntArray((int[]){block.at.x, block.at.y}, 2));
    cJSON *slots = NULL;
    for (int slot = 0; slot < 256; slot++) {
        g_hash_table_insert(printer->learner->looks_by_name, g_strdup_printf("%s.%d", step, slot),
                            GINT_TO_POINTER(block.looks[rs_layout_slot(kind, slot)]));
        if (!choices[slot] || (choices[slot]->len == 1 && block.looks[slot] >= 0))
            continue;
        g_autofree char *key = g_strdup_printf("%d", slot);
        g_autofree char *name = g_strdup_printf("%s-slot-%d", step, slot);
        slots = slots ? slots : cJSON_AddObjectToObject(drawing, "slots");
        cJSON_AddItemToObject(slots, key, spell_choice(printer, choices[slot], name, NULL));
    }
    printer->names.learned->layout_count++;
}

/* The commonest role is also the default. */
static void spell_roles(Printer *printer, GArray *const *choices, const char *step, cJSON *roles)
{
    const GArray *usual = NULL;
    for (int situation = 0; situation < 256; situation++) {
        const GArray *choice = choices[situation];
        if (!choice)
            continue;
        g_auto(GStrv) suited = rs_roles_for(RS_ROLES_DOOR, situation);
        g_autofree char *name = g_strjoin("-", step, *suited, NULL);
        cJSON_AddItemToObject(roles, *suited, spell_choice(printer, choice, name, NULL));
        if (!usual || g_array_index(choice, RsLookCount, 0).count >
                          g_array_index(usual, RsLookCount, 0).count)
            usual = choice;
    }
    if (usual)
        cJSON_AddItemToObject(roles, "default", spell_choice(printer, usual, step, NULL));
    printer->names.learned->layout_count++;
}

static void spell_drawing(Printer *printer, const RsLearnRule *rule, const char *name,
                          cJSON *drawing)
{
    const RsLearnLayout *layout = rule->layout;
    if (!layout) {
        double chance = 1;
        cJSON *tile = spell_choice(printer, rule->choice, name, rule->by_chance ? &chance : NULL);
        if (chance < 1)
            cJSON_AddNumberToObject(drawing, "chance", chance);
        cJSON_AddItemToObject(drawing, "tile", tile);
        return;
    }
    if (layout->by_roles) {
        spell_roles(printer, layout->choices, name, cJSON_AddObjectToObject(drawing, "roles"));
        return;
    }
    cJSON_AddItemToObject(drawing, "joins",
                          rs_marker_list_spell(&printer->learner->markers, layout->joins));
    spell_block(printer, layout->choices, layout->kind, name, drawing);
    if (!layout->has_face)
        return;
    cJSON *face = cJSON_AddObjectToObject(drawing, "face");
    g_autofree char *step = g_strconcat(name, ".face", NULL);
    cJSON_AddNumberToObject(face, "height", 1);
    if (layout->keep_top)
        cJSON_AddTrueToObject(face, "keep_top");
    spell_block(printer, layout->choices + RS_LEARN_FACE, RS_LAYOUT_SIDES, step, face);
}

static const RsLearnRule *entry_for(const RsLearner *learner, int behaviour)
{
    RS_ARRAY_EACH (const RsLearnRule, rule, learner->rules)
        if (rule->is_entry && rule->pattern.sets[RS_VIEW_CENTRE] >> behaviour & 1)
            return rule;
    return NULL;
}

/* Adds a layer that the maps do not have, at the bottom or the top. */
static const char *add_layer(const RsLearner *learner, cJSON *layers, const char *wanted, int place)
{
    g_autoptr(GHashTable) taken = g_hash_table_new(g_str_hash, g_str_equal);
    RS_ARRAY_EACH (const RsLearnLayer, layer, learner->layers)
        rs_learn_name((RsLearner *)learner, taken, layer->name);
    const char *name = rs_learn_name((RsLearner *)learner, taken, wanted);
    cJSON_InsertItemInArray(layers, place, cJSON_CreateString(name));
    return name;
}

static void spell_markers(Printer *printer, cJSON *layers)
{
    RsLearner *learner = printer->learner;
    const RsMarkerList *list = &learner->markers;
    for (int behaviour = RS_WALL; behaviour <= RS_DOOR; behaviour++) {
        const char *name = rs_learn_name(learner, printer->rule_names, list->names[behaviour]);
        cJSON *entry = cJSON_AddObjectToObject(printer->markers, name);
        const RsLearnRule *rule = entry_for(learner, behaviour);
        gboolean is_shown = rs_learner_shows(learner, behaviour);
        if (behaviour == RS_DOOR && !is_shown) {
            /* Its own tile, once it is given one, needs a layer above the floor's. */
            cJSON_AddStringToObject(entry, "layer", add_layer(learner, layers, "doors", G_MAXINT));
            cJSON_AddStringToObject(entry, "under", "floor");
        } else if (rule) {
            cJSON_AddStringToObject(entry, "layer", rs_learner_layer(learner, rule->layer)->name);
            spell_drawing(printer, rule, name, entry);
        } else {
            int look = learner->backdrops[behaviour];
            if (is_shown && !learner->backdrop_layer)
                learner->backdrop_layer = add_layer(learner, layers, "backdrop", 0);
            cJSON_AddStringToObject(entry, "layer",
                                    is_shown ? learner->backdrop_layer
                                             : rs_learner_layer(learner, 0)->name);
            cJSON_AddStringToObject(
                entry, "tile", rs_learn_names_tile(&printer->names, look, look ? name : "clear"));
        }
    }
    for (int i = RS_VIEW_BEHAVIOURS; i < list->count; i++) {
        rs_learn_name(learner, printer->rule_names, list->names[i]);
        cJSON_AddObjectToObject(printer->markers, list->names[i]);
    }
}

static cJSON *begin_rule(Printer *printer, const char *wanted, int layer, const char **name)
{
    cJSON *rule = cJSON_CreateObject();
    cJSON_AddItemToArray(printer->rules, rule);
    *name = rs_learn_name(printer->learner, printer->rule_names, wanted);
    cJSON_AddStringToObject(rule, "name", *name);
    cJSON_AddStringToObject(rule, "layer", rs_learner_layer(printer->learner, layer)->name);
    return rule;
}

static void spell_rule(Printer *printer, const RsLearnRule *rule)
{
    RsLearner *learner = printer->learner;
    g_autofree char *shape = rs_view_pattern_name(&rule->pattern, &learner->markers);
    g_autofree char *in_layer =
        g_strjoin("-", rs_learner_layer(learner, rule->layer)->name, shape, NULL);
    const char *name = NULL;
    gboolean is_plain = rule->layer == 0 && !cJSON_HasObjectItem(printer->markers, shape);
    const char *wanted = is_plain ? shape : in_layer;
    cJSON *entry = begin_rule(printer, rule->name ? rule->name : wanted, rule->layer, &name);
    rs_view_pattern_spell(&rule->pattern, &learner->markers, entry);
    if (rule->is_top_row)
        cJSON_AddTrueToObject(entry, "top_row");
    spell_drawing(printer, rule, name, entry);
    printer->names.learned->rule_count++;
}

/* Every tile of the maps can be pinned. Those that no rule draws are listed in one that never
 * applies, which also keeps a layer of props in the theme. */
static void spell_props(Printer *printer, int place)
{
    RsLearner *learner = printer->learner;
    const RsLearnLayer *layer = rs_learner_layer(learner, place);
    gboolean is_drawn_on = FALSE;
    RS_ARRAY_EACH (const RsLearnRule, rule, learner->rules)
        is_drawn_on |= rule->layer == place &&
                       (rule->layout || rule->choice->len > 1 || rs_choice_first(rule->choice));
    cJSON *tiles = cJSON_CreateArray();
    for (guint cell = 0; cell < learner->cells->len; cell++) {
        int base = rs_learner_look(learner, layer->looks[cell])->base;
        const RsLook *look = rs_learner_look(learner, base);
        if (!base || (look->name && (is_drawn_on || tiles->child)))
            continue;
        g_autofree char *wanted = g_strdup_printf("%s-%d", layer->name, look->id);
        cJSON_AddItemToArray(tiles, cJSON_CreateString(tile_name(printer, base, wanted)));
    }
    if (!tiles->child) {
        cJSON_Delete(tiles);
        return;
    }
    g_autofree char *wanted = g_strconcat(layer->name, "-pinned", NULL);
    const char *name = NULL;
    cJSON *rule = begin_rule(printer, wanted, place, &name);
    cJSON_AddStringToObject(rule, "comment", "Tiles for pins. Raise the chance to scatter them.");
    cJSON_AddStringToObject(rule, "on", "floor");
    cJSON_AddNumberToObject(rule, "chance", 0);
    cJSON_AddItemToObject(rule, "tile", tiles);
}

void rs_learner_print(RsLearner *learner, const char *name, RsLearned *learned)
{
    cJSON *theme = cJSON_CreateObject();
    cJSON_AddNumberToObject(theme, "format", 1);
    cJSON_AddStringToObject(theme, "name", name);
    cJSON_AddItemToObject(
        theme, "tile_size",
        cJSON_CreateIntArray((int[]){learner->cell_size.x, learner->cell_size.y}, 2));
    cJSON *layers = cJSON_AddArrayToObject(theme, "layers");
    RS_ARRAY_EACH (const RsLearnLayer, layer, learner->layers)
        cJSON_AddItemToArray(layers, cJSON_CreateString(layer->name));
    g_autoptr(GHashTable) rule_names = g_hash_table_new(g_str_hash, g_str_equal);
    Printer printer = {learner, rs_learn_names_begin(learner, learned, theme),
                       .rule_names = rule_names};
    printer.markers = cJSON_AddObjectToObject(theme, "markers");
    printer.rules = cJSON_AddArrayToObject(theme, "rules");
    spell_markers(&printer, layers);
    RS_ARRAY_EACH (const RsLearnRule, rule, learner->rules)
        if (!rule->is_entry)
            spell_rule(&printer, rule);
    for (int i = 0; i < (int)learner->layers->len; i++)
        spell_props(&printer, i);
    rs_learn_names_end(&printer.names);
    learned->text = rs_json_print(theme);
    cJSON_Delete(theme);
}
