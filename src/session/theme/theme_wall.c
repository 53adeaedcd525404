#include "session/theme/theme_wall.h"

#include "base/error.h"
#include "session/theme/theme_json.h"
#include "session/theme/theme_marker.h"
#include "session/theme/theme_rule.h"
#include "session/theme/theme_sheet.h"

static char *trim_name(const char *marker, gboolean west)
{
    return g_strconcat(marker, west ? "-floor-west" : "-floor-east", NULL);
}

gboolean rs_theme_wall_can_trim(const RsThemeDocument *document, const char *marker)
{
    g_autofree char *west = trim_name(marker, TRUE), *east = trim_name(marker, FALSE);
    const cJSON *rules = cJSON_GetObjectItem(document->view, "rules");
    const cJSON *entry = rs_theme_document_entry(document, "markers", marker);
    return g_strcmp0(rs_theme_json_text(entry, "under"), "floor") == 0 &&
           !rs_theme_json_find_named(rules, west) && !rs_theme_json_find_named(rules, east);
}

static const cJSON *commonest_floor(const RsThemeDocument *document)
{
    g_autoptr(GArray) variants = rs_theme_slot_variants(document, (RsThemeSlot){"floor"});
    const RsTileWeight *best = NULL;
    RS_ARRAY_EACH (const RsTileWeight, variant, variants)
        best = !best || variant->weight > best->weight ? variant : best;
    return best ? rs_theme_document_entry(document, "tiles", best->tile) : NULL;
}

/* A rule on `layer` whose pattern has the marker as "w". */
static cJSON *new_rule(const char *name, const char *marker, const char *layer,
                       const char *const *pattern, int rows)
{
    cJSON *rule = cJSON_CreateObject();
    g_autofree char *set = g_strconcat(g_str_equal(marker, "wall") ? "=" : "", marker, NULL);
    cJSON_AddStringToObject(rule, "name", name);
    cJSON_AddStringToObject(rule, "layer", layer);
    cJSON_AddStringToObject(cJSON_AddObjectToObject(rule, "legend"), "w", set);
    cJSON_AddItemToObject(rule, "pattern", cJSON_CreateStringArray(pattern, rows));
    return rule;
}

/* `area` is the floor's tile on the sheet. */
static void add_half_floor(RsThemeDocument *document, const char *marker, const char *sheet,
                           RsRect area, gboolean west)
{
    int half = area.width / 2;
    g_autofree char *name = rs_theme_document_free_name(
        document, "tiles", west ? "floor-right-half" : "floor-left-half");
    cJSON *tile = rs_theme_document_own_entry(document, "tiles", name);
    int rect[] = {area.x + (west ? half : 0), area.y, west ? area.width - half : half, area.height};
    cJSON_AddStringToObject(tile, "sheet", sheet);
    rs_json_set(tile, "rect", cJSON_CreateIntArray(rect, 4));
    rs_theme_json_set_pair(tile, "offset", (RsPoint){west ? half : 0, 0});
    g_hash_table_add(document->made_tiles, g_strdup(name));

    g_autofree char *rule_name = trim_name(marker, west);
    g_auto(GStrv) layers = rs_theme_rule_layers(document);
    cJSON *rule = new_rule(rule_name, marker, layers[0], (const char *[]){west ? "_w?" : "?w_"}, 1);
    cJSON_AddStringToObject(rule, "tile", name);
    rs_theme_rule_prepend(document, rule);
}

gboolean rs_theme_wall_trim_floor(RsThemeDocument *document, const char *marker, GError **error)
{
    const cJSON *floor = commonest_floor(document);
    RsRect cells = rs_theme_sheet_cells_of(floor);
    if (rs_rect_is_empty(cells))
        return rs_error_at(error, NULL, 0, 0, "give the floor a tile under One Tile first");
    const char *sheet = rs_theme_sheet_of(document, floor);
    RsRect area =
        rs_sheet_grid_area(rs_theme_sheet_grid(document, sheet), (RsRect){cells.x, cells.y, 1, 1});
    add_half_floor(document, marker, sheet, area, FALSE);
    add_half_floor(document, marker, sheet, area, TRUE);
    rs_theme_document_commit(document);
    return TRUE;
}

gboolean rs_theme_wall_can_raise(const RsThemeDocument *document, const char *marker)
{
    const cJSON *face = rs_theme_slot_entry(document, (RsThemeSlot){marker, .face = TRUE});
    return rs_theme_marker_has_face(document, marker) &&
           rs_theme_json_number(face, "height", 1) > 0 &&
           rs_theme_slot_layout(document, (RsThemeSlot){marker});
}

/* The layer just below the marker's. */
static char *layer_below(const RsThemeDocument *document, const cJSON *entry)
{
    const char *own = rs_theme_json_text(entry, "layer");
    g_auto(GStrv) layers = rs_theme_rule_layers(document);
    int place = 0;
    while (layers[place + 1] && !g_str_equal(layers[place + 1], own ? own : "walls"))
        place++;
    return g_strdup(layers[layers[place + 1] ? place : 0]);
}

/* Takes the face's rows out of a block that holds both. */
static void split_block(cJSON *entry, const RsLayout *layout, cJSON *rule, gboolean takes_face)
{
    RsRect block = rs_theme_sheet_cells_of(entry);
    if (takes_face) {
        rs_json_set_text(rule, "layout", layout->face);
        rs_json_set_text(rule, "sheet", rs_theme_json_text(entry, "sheet"));
        rs_theme_json_set_pair(rule, "at", (RsPoint){block.x, block.y + layout->face_row});
    }
    for (const RsLayout *top = rs_layouts(); top->name; top++)
        if (top->quarter == layout->quarter && !top->face)
            rs_json_set_text(entry, "layout", top->name);
}

void rs_theme_wall_raise_top(RsThemeDocument *document, const char *marker)
{
    const RsLayout *layout = rs_theme_slot_layout(document, (RsThemeSlot){marker});
    cJSON *entry = rs_theme_document_own_entry(document, "markers", marker);
    g_autofree char *stem = g_strconcat(marker, "-face", NULL);
    g_autofree char *name = rs_theme_document_free_name(document, "rules", stem);
    g_autofree char *layer = layer_below(document, entry);
    cJSON *rule = new_rule(name, marker, layer, (const char *[]){"?", "w", "o"}, 3);
    cJSON *legend = cJSON_GetObjectItem(rule, "legend");
    g_autofree char *open = g_strconcat("!", rs_theme_json_text(legend, "w"), NULL);
    cJSON_AddStringToObject(legend, "o", open);

    const cJSON *face = cJSON_GetObjectItem(entry, "face");
    gboolean draws = FALSE;
    for (const cJSON *key = face ? face->child : NULL; key; key = key->next) {
        if (g_regex_match_simple("^(height|keep_top|layer|slots)$", key->string, G_REGEX_CASELESS,
                                 0))
            continue;
        rs_json_set(rule, key->string, cJSON_Duplicate(key, TRUE));
        draws |=
            g_regex_match_simple("^(tile|roles|layout|wang)$", key->string, G_REGEX_CASELESS, 0);
    }
    if (layout->face)
        split_block(entry, layout, rule, !draws);
    const cJSON *inherited = cJSON_GetObjectItemCaseSensitive(
        cJSON_GetObjectItem(document->inherited, "markers"), marker);
    rs_json_set(entry, "face", inherited ? cJSON_Parse("{\"height\": 0}") : NULL);
    /* A door has no top, so the wall's ends beside it need their edges. */
    rs_json_set_text(entry, "joins", rs_theme_json_text(legend, "w"));
    RsPoint offset = rs_theme_json_pair(entry, "offset", (RsPoint){0, 0});
    offset.y -= rs_theme_sheet_cell_size(document).y / 2;
    rs_theme_json_set_pair(entry, "offset", offset);
    rs_theme_rule_prepend(document, rule);
    rs_theme_document_commit(document);
}
