/* The grid of symbols that a tile map gives. */
#include "base/error.h"
#include "formats/import/source.h"

char *rs_symbol_tile_sign(const RsMapTile *tile)
{
    return g_strdup_printf("tileset:%s:%d", tile->tileset->name, tile->id);
}

char *rs_symbol_tile_key(const RsMapTile *tile)
{
    return tile->tileset->first_id ? g_strdup_printf("%u", tile->tileset->first_id + tile->id)
                                   : rs_symbol_tile_sign(tile);
}

static const char *text_of(const RsMapTile *tile, const char *property)
{
    const char *text = rs_map_property_text(tile->properties, property);
    return text && *text ? text : NULL;
}

const char *rs_symbol_tile_marker(const RsMapTile *tile)
{
    return tile->tileset->is_markers && tile->class_name ? tile->class_name
                                                         : text_of(tile, "marker");
}

const char *rs_symbol_tile_name(const RsMapTile *tile)
{
    const char *name = tile->class_name ? tile->class_name : text_of(tile, "name");
    return name ? name : rs_symbol_tile_marker(tile);
}

/* The place of the symbol that equals `wanted`, which is added if new. 0 on failure. */
static guint16 find_symbol(RsSource *source, RsSymbol wanted, GError **error)
{
    g_autofree char *identity =
        g_strjoin("\n", wanted.key, wanted.name ? wanted.name : "", wanted.stated, NULL);
    guint place = GPOINTER_TO_UINT(g_hash_table_lookup(source->symbol_places, identity));
    if (place)
        return (guint16)place;
    RsSymbol *symbol = rs_source_add_symbol(source, g_strdup(wanted.key), error);
    if (!symbol)
        return 0;
    wanted.key = symbol->key;
    *symbol = wanted;
    symbol->name = g_strdup(wanted.name);
    symbol->stated = g_strdup(wanted.stated);
    symbol->sign = g_strdup(wanted.sign);
    place = source->symbols->len - 1;
    g_hash_table_insert(source->symbol_places, g_steal_pointer(&identity), GUINT_TO_POINTER(place));
    return (guint16)place;
}

/* `number` is a value of a value layer, or else a place among the tiles. */
static guint16 add_symbol(RsSource *source, const RsMapLayer *layer, guint32 number, GError **error)
{
    if (layer->values) {
        g_autofree char *key = g_strdup_printf("%u", number);
        RsSymbol symbol = {.key = key};
        RS_ARRAY_EACH (const RsMapValue, value, layer->value_names) {
            if (value->value == (int)number)
                symbol = (RsSymbol){key, value->name, .has_colour = value->has_colour,
                                    .colour = value->colour};
        }
        if (g_hash_table_size(source->marker_sets) > 0 && g_str_equal(layer->name, "Markers"))
            symbol.stated = number == 0 ? "outside" : symbol.name;
        return find_symbol(source, symbol, error);
    }
    const RsMapTile *tile = source->catalogue->tiles->pdata[number];
    if (!tile)
        return find_symbol(source, (RsSymbol){"0", .stated = "outside", .is_empty = TRUE}, error);
    g_autofree char *key = rs_symbol_tile_key(tile), *sign = rs_symbol_tile_sign(tile);
    return find_symbol(source,
                       (RsSymbol){key, (char *)rs_symbol_tile_name(tile),
                                  (char *)rs_symbol_tile_marker(tile), sign},
                       error);
}

/* `seen` holds the layer's numbers so far, with their symbols. An empty cell covers nothing. */
static gboolean put(RsSource *source, const RsMapLayer *layer, guint32 number, GHashTable *seen,
                    guint16 *cell, GError **error)
{
    if (number == 0 && *cell != 0)
        return TRUE;
    *cell = (guint16)GPOINTER_TO_UINT(g_hash_table_lookup(seen, GUINT_TO_POINTER(number)));
    if (*cell == 0) {
        *cell = add_symbol(source, layer, number, error);
        g_hash_table_insert(seen, GUINT_TO_POINTER(number), GUINT_TO_POINTER(*cell));
    }
    return *cell != 0;
}

static gboolean copy_layer(RsSource *source, RsSourceGrid *grid, const RsMapLayer *layer,
                           GError **error)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    const RsRect bounds = {0, 0, grid->width, grid->height};
    RS_RECT_EACH (cell, bounds) {
        int place = rs_map_layer_place(grid->map, layer, cell.x, cell.y);
        guint32 number = 0;
        if (place >= 0 && (layer->values || layer->cells))
            number = layer->values ? layer->values[place] : layer->cells[place].tile;
        if (!put(source, layer, number, seen, &grid->cells[cell.y * grid->width + cell.x], error))
            return FALSE;
    }
    RS_ARRAY_EACH (const RsMapPlacement, placed, layer->stacked) {
        RsPoint cell = rs_map_layer_cell(grid->map, layer, placed->at);
        if (!layer->values && rs_rect_contains(bounds, cell.x, cell.y) &&
            !put(source, layer, placed->cell.tile, seen,
                 &grid->cells[cell.y * grid->width + cell.x], error))
            return FALSE;
    }
    return TRUE;
}

/* The layers to choose from: the value layers from the top down, or else the tile layers. */
static GPtrArray *list_layers(const RsTileMap *map)
{
    GPtrArray *layers = g_ptr_array_new();
    for (guint i = map->layers->len; i-- > 0;) {
        if (((RsMapLayer *)map->layers->pdata[i])->type == RS_MAP_VALUE_LAYER)
            g_ptr_array_add(layers, map->layers->pdata[i]);
    }
    gboolean has_values = layers->len > 0;
    for (guint i = 0; !has_values && i < map->layers->len; i++) {
        if (((RsMapLayer *)map->layers->pdata[i])->type == RS_MAP_TILE_LAYER)
            g_ptr_array_add(layers, map->layers->pdata[i]);
    }
    return layers;
}

static GPtrArray *choose_layers(RsSource *source, const RsTileMap *map, RsSourceChoice choice,
                                GError **error)
{
    g_autoptr(GPtrArray) layers = list_layers(map);
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    const char *kind = "tile";
    for (guint i = 0; i < layers->len; i++) {
        const RsMapLayer *layer = layers->pdata[i];
        g_ptr_array_add(names, layer->name);
        kind = layer->type == RS_MAP_VALUE_LAYER ? "IntGrid" : kind;
    }
    g_autoptr(GArray) places = rs_source_choose_layers(source, names, kind, choice, error);
    if (!places)
        return NULL;
    g_autoptr(GPtrArray) chosen = g_ptr_array_new();
    RS_ARRAY_EACH (const guint, place, places)
        g_ptr_array_add(chosen, layers->pdata[*place]);
    const GPtrArray *needed = choice.every_layer ? map->layers : chosen;
    for (guint i = 0; i < needed->len; i++) {
        const RsMapLayer *layer = needed->pdata[i];
        if (layer->problem) {
            g_propagate_error(error, g_error_copy(layer->problem));
            return NULL;
        }
    }
    return g_steal_pointer(&chosen);
}

static RsRect box_around_tiles(const RsTileMap *map, const GPtrArray *layers)
{
    RsRect box = {0};
    for (guint i = 0; i < layers->len; i++) {
        const RsMapLayer *layer = layers->pdata[i];
        for (int n = 0; layer->cells && n < layer->width * layer->height; n++) {
            RsPoint at = {n % layer->width * layer->cell_width,
                          n / layer->width * layer->cell_height};
            RsPoint cell = rs_map_layer_cell(map, layer, at);
            if (layer->cells[n].tile)
                box = rs_rect_union(box, (RsRect){cell.x, cell.y, 1, 1});
        }
        RS_ARRAY_EACH (const RsMapPlacement, placed, layer->stacked) {
            RsPoint cell = rs_map_layer_cell(map, layer, placed->at);
            box = rs_rect_union(box, (RsRect){cell.x, cell.y, 1, 1});
        }
    }
    return box;
}

static gboolean settle_extent(RsTileMap *map, const GPtrArray *layers, RsSourceChoice choice,
                              GError **error)
{
    const RsMapLayer *first = layers->pdata[0];
    if (first->type == RS_MAP_VALUE_LAYER) {
        map->cell_width = first->cell_width;
        map->cell_height = first->cell_height;
        map->width = first->width;
        map->height = first->height;
    } else if (map->width == 0) {
        rs_tile_map_set_extent(map,
                               box_around_tiles(map, choice.every_layer ? map->layers : layers));
    }
    return map->width > 0 ||
           rs_error_at(
               error, NULL, 0, 0,
               "the map is infinite and this layer has no tile, so there is no grid to import");
}

RsSourceGrid *rs_source_add_map(RsSource *source, const char *name, RsTileMap *map,
                                RsSourceChoice choice, GError **error)
{
    g_autoptr(RsTileMap) owned = map;
    g_autoptr(GPtrArray) layers = choose_layers(source, map, choice, error);
    if (!layers || !settle_extent(map, layers, choice, error))
        return NULL;
    RsSourceGrid *grid = rs_source_add_grid(source, name, map->width, map->height, error);
    if (!grid)
        return NULL;
    grid->map = g_steal_pointer(&owned);
    grid->read_layers = g_ptr_array_ref(layers);
    for (guint i = 0; i < map->properties->len; i++) {
        const RsMapProperty *property = map->properties->pdata[i];
        g_autoptr(GString) text = g_string_new(NULL);
        for (guint n = 0; n < property->values->len; n++)
            g_string_append_printf(text, "%s%s", n ? ", " : "", (char *)property->values->pdata[n]);
        if (property->values->len > 0)
            rs_source_take_property(source, grid, property->name, text->str);
    }
    for (guint i = 0; i < layers->len; i++) {
        if (!copy_layer(source, grid, layers->pdata[i], error))
            return NULL;
    }
    return grid;
}
