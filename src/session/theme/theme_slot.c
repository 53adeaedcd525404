#include "session/theme/theme_slot.h"

#include "session/theme/theme_json.h"
#include "session/theme/theme_rule.h"

static const char *const way_keys[] = {
    [RS_WAY_TILE] = "tile", [RS_WAY_ROLES] = "roles", [RS_WAY_LAYOUT] = "slots"};

const cJSON *rs_theme_slot_entry(const RsThemeDocument *document, RsThemeSlot slot)
{
    if (!slot.marker)
        return rs_theme_rule_get(document, slot.rule);
    const cJSON *entry = rs_theme_document_entry(document, "markers", slot.marker);
    return slot.face ? cJSON_GetObjectItem(entry, "face") : entry;
}

cJSON *rs_theme_slot_own(RsThemeDocument *document, RsThemeSlot slot)
{
    if (!slot.marker)
        return rs_theme_rule_own(document, slot.rule);
    cJSON *entry = rs_theme_document_own_entry(document, "markers", slot.marker);
    if (!slot.face)
        return entry;
    cJSON *face = rs_theme_json_object(entry, "face");
    /* A face that was switched off comes back with its next tile. */
    if (rs_theme_json_number(face, "height", 1) == 0)
        rs_json_set(face, "height", NULL);
    return face;
}

char *rs_theme_slot_owner(const RsThemeDocument *document, RsThemeSlot slot)
{
    const char *name =
        slot.marker ? slot.marker : rs_theme_json_text(rs_theme_slot_entry(document, slot), "name");
    return g_strconcat(name ? name : "tile", slot.face ? ".face" : "", NULL);
}

const RsLayout *rs_theme_slot_layout(const RsThemeDocument *document, RsThemeSlot slot)
{
    const char *name = rs_theme_json_text(rs_theme_slot_entry(document, slot), "layout");
    return name ? rs_layout_find(name) : NULL;
}

void rs_theme_slot_place_layout(RsThemeDocument *document, RsThemeSlot slot, const RsLayout *layout,
                                const char *sheet, RsPoint cell)
{
    cJSON *entry = rs_theme_slot_own(document, slot);
    if (!entry)
        return;
    if (rs_theme_slot_layout(document, slot) != layout)
        rs_theme_json_drop_drawing(entry);
    rs_json_set(entry, "frames", NULL);
    rs_json_set(entry, "moved", NULL);
    rs_json_set(entry, "duration", NULL);
    rs_json_set(entry, "inner", NULL);
    rs_json_set(entry, "layout", cJSON_CreateString(layout->name));
    rs_json_set(entry, "sheet", cJSON_CreateString(sheet));
    rs_theme_json_set_pair(entry, "at", cell);
    if (!slot.marker && !cJSON_GetObjectItem(entry, "name")) {
        g_autofree char *name = rs_theme_document_free_name(document, "rules", "decor");
        cJSON_AddStringToObject(entry, "name", name);
    }
    if (g_strcmp0(slot.marker, "wall") == 0 && !slot.face && !cJSON_GetObjectItem(entry, "joins"))
        rs_json_set(entry, "joins", cJSON_CreateStringArray((const char *[]){"=wall", "door"}, 2));
    rs_theme_document_commit(document);
}

void rs_theme_slot_place_inner(RsThemeDocument *document, RsThemeSlot slot, RsPoint cell)
{
    cJSON *entry = rs_theme_slot_own(document, slot);
    if (entry)
        rs_theme_json_set_pair(entry, "inner", cell);
    rs_theme_document_commit(document);
}

void rs_theme_slot_toggle_block(RsThemeDocument *document, RsThemeSlot slot, const char *sheet,
                                RsPoint cell)
{
    cJSON *entry = rs_theme_slot_own(document, slot);
    if (!entry)
        return;
    cJSON *blocks = cJSON_GetObjectItem(entry, "variants");
    blocks = blocks ? blocks : cJSON_AddArrayToObject(entry, "variants");
    cJSON *block = blocks->child;
    for (; block; block = block->next) {
        const char *own = rs_theme_json_text(block, "sheet");
        if (rs_point_equal(rs_theme_json_pair(block, "at", (RsPoint){-1, -1}), cell) &&
            (!own || g_str_equal(own, sheet)))
            break;
    }
    if (block) {
        cJSON_Delete(cJSON_DetachItemViaPointer(blocks, block));
    } else {
        cJSON_AddItemToArray(blocks, block = cJSON_CreateObject());
        cJSON_AddStringToObject(block, "sheet", sheet);
        rs_theme_json_set_pair(block, "at", cell);
    }
    if (!blocks->child && !cJSON_HasObjectItem(document->parent.json, "extends"))
        rs_json_set(entry, "variants", NULL);
    rs_theme_document_commit(document);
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
    if (cJSON_IsString(choice) &&
        (slot.way != RS_WAY_TILE || !g_str_equal(choice->valuestring, "none")))
        add_variant(variants, choice->valuestring, 1);
    for (const cJSON *item = choice ? choice->child : NULL; item; item = item->next) {
        if (cJSON_IsObject(choice))
            add_variant(variants, item->string, item->valuedouble);
        else if (cJSON_IsString(item))
            add_variant(variants, item->valuestring, 1);
    }
    if (!choice && slot.way == RS_WAY_LAYOUT && cJSON_GetObjectItem(entry, "layout")) {
        g_autofree char *owner = rs_theme_slot_owner(document, slot);
        g_autofree char *own_tile = g_strconcat(owner, ".", slot.role, NULL);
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
    cJSON *entry = rs_theme_slot_own(document, slot);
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

/* A list may name a tile twice. */
static void add_weight(cJSON *weights, const char *tile, double weight)
{
    cJSON *earlier = cJSON_GetObjectItemCaseSensitive(weights, tile);
    if (earlier)
        cJSON_SetNumberHelper(earlier, earlier->valuedouble + weight);
    else
        cJSON_AddNumberToObject(weights, tile, weight);
}

static void write_weights(RsThemeDocument *document, RsThemeSlot slot, const cJSON *weights)
{
    if (!weights->child)
        write_choice(document, slot, NULL);
    else if (!weights->child->next && weights->child->valuedouble == 1)
        rs_theme_slot_set(document, slot, weights->child->string);
    else
        write_choice(document, slot, cJSON_Duplicate(weights, TRUE));
}

void rs_theme_slot_weigh(RsThemeDocument *document, RsThemeSlot slot, const char *tile,
                         double weight)
{
    g_autoptr(GArray) variants = rs_theme_slot_variants(document, slot);
    g_autoptr(cJSON) weights = cJSON_CreateObject();
    gboolean known = FALSE;
    RS_ARRAY_EACH (const RsTileWeight, variant, variants) {
        gboolean is_it = g_str_equal(variant->tile, tile);
        if (!is_it || (!known && weight > 0))
            add_weight(weights, variant->tile, is_it ? weight : variant->weight);
        known |= is_it;
    }
    if (!known && weight > 0)
        add_weight(weights, tile, weight);
    write_weights(document, slot, weights);
}

void rs_theme_slot_replace(RsThemeDocument *document, RsThemeSlot slot, const char *tile,
                           const char *other)
{
    g_autoptr(GArray) variants = rs_theme_slot_variants(document, slot);
    g_autoptr(cJSON) weights = cJSON_CreateObject();
    RS_ARRAY_EACH (const RsTileWeight, variant, variants)
        add_weight(weights, g_str_equal(variant->tile, tile) ? other : variant->tile,
                   variant->weight);
    write_weights(document, slot, weights);
}
