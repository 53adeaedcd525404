#include "session/theme/theme_slot.h"

#include "session/theme/theme_json.h"
#include "session/theme/theme_rule.h"

static const char *const way_keys[] = {
    [RS_WAY_TILE] = "tile", [RS_WAY_ROLES] = "roles", [RS_WAY_LAYOUT] = "slots"};

const cJSON *rs_theme_slot_entry(const RsThemeDocument *document, RsThemeSlot slot)
{
    return slot.marker ? rs_theme_document_entry(document, "markers", slot.marker)
                       : rs_theme_rule_get(document, slot.rule);
}

/* The slot's entry in the document's own JSON, to edit and commit; NULL as for rs_theme_rule_own().
 */
static cJSON *own_entry(RsThemeDocument *document, RsThemeSlot slot)
{
    return slot.marker ? rs_theme_document_own_entry(document, "markers", slot.marker)
                       : rs_theme_rule_own(document, slot.rule);
}

static void clear_variant(gpointer variant)
{
    g_free(((RsTileWeight *)variant)->tile);
}

static void add_variant(GArray *variants, const char *tile, double weight)
{
    RsTileWeight variant = {g_strdup(tile), weight};
    g_array_append_val(variants, variant);
}

GArray *rs_theme_slot_variants(const RsThemeDocument *document, RsThemeSlot slot)
{
    GArray *variants = RS_ARRAY_NEW(RsTileWeight, clear_variant);
    const cJSON *entry = rs_theme_slot_entry(document, slot);
    const cJSON *choice = cJSON_GetObjectItem(entry, way_keys[slot.way]);
    if (slot.way != RS_WAY_TILE)
        choice = cJSON_GetObjectItem(choice, slot.role);
    if (cJSON_IsString(choice) && !g_str_equal(choice->valuestring, "none"))
        add_variant(variants, choice->valuestring, 1);
    for (const cJSON *item = choice ? choice->child : NULL; item; item = item->next) {
        if (cJSON_IsObject(choice))
            add_variant(variants, item->string, item->valuedouble);
        else if (cJSON_IsString(item))
            add_variant(variants, item->valuestring, 1);
    }
    if (!choice && slot.way == RS_WAY_LAYOUT && cJSON_GetObjectItem(entry, "layout")) {
        g_autofree char *own_tile = g_strconcat(slot.marker, ".", slot.role, NULL);
        add_variant(variants, own_tile, 1);
    }
    return variants;
}

/* One tile becomes the default role. */
static void switch_way(cJSON *entry, RsWay way)
{
    if (way == RS_WAY_LAYOUT || cJSON_GetObjectItem(entry, way_keys[way]))
        return;
    cJSON *tile = cJSON_DetachItemFromObject(entry, "tile");
    rs_theme_json_drop_drawing(entry);
    if (tile)
        cJSON_AddItemToObject(rs_theme_json_object(entry, "roles"), "default", tile);
}

/* Takes `choice`, which is NULL for no tile. */
static void write_choice(RsThemeDocument *document, RsThemeSlot slot, cJSON *choice)
{
    cJSON *entry = own_entry(document, slot);
    if (!entry) {
        cJSON_Delete(choice);
    } else if (slot.way == RS_WAY_TILE) {
        switch_way(entry, slot.way);
        rs_json_set(entry, "tile", choice ? choice : cJSON_CreateString("none"));
    } else {
        switch_way(entry, slot.way);
        cJSON *places = rs_theme_json_object(entry, way_keys[slot.way]);
        if (slot.way == RS_WAY_ROLES && !places->child && choice)
            rs_json_set(places, "default", cJSON_Duplicate(choice, TRUE));
        rs_json_set(places, slot.role, choice);
    }
    rs_theme_document_commit(document);
}

void rs_theme_slot_set(RsThemeDocument *document, RsThemeSlot slot, const char *tile)
{
    write_choice(document, slot, cJSON_CreateString(tile));
}

void rs_theme_slot_weigh(RsThemeDocument *document, RsThemeSlot slot, const char *tile,
                         double weight)
{
    g_autoptr(GArray) variants = rs_theme_slot_variants(document, slot);
    g_autoptr(cJSON) weights = cJSON_CreateObject();
    gboolean known = FALSE;
    RS_ARRAY_EACH (const RsTileWeight, variant, variants) {
        gboolean is_it = g_str_equal(variant->tile, tile);
        known |= is_it;
        if (is_it && weight <= 0)
            continue;
        /* A list may name a tile twice. */
        cJSON *earlier = cJSON_GetObjectItemCaseSensitive(weights, variant->tile);
        if (!earlier)
            cJSON_AddNumberToObject(weights, variant->tile, is_it ? weight : variant->weight);
        else if (!is_it)
            cJSON_SetNumberHelper(earlier, earlier->valuedouble + variant->weight);
    }
    if (!known && weight > 0)
        cJSON_AddNumberToObject(weights, tile, weight);
    if (!weights->child)
        write_choice(document, slot, NULL);
    else if (!weights->child->next && weights->child->valuedouble == 1)
        rs_theme_slot_set(document, slot, weights->child->string);
    else
        write_choice(document, slot, g_steal_pointer(&weights));
}
