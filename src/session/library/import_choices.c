#include "session/library/import_choices.h"

#include "formats/import/signs.h"
#include "formats/import/source.h"

static gboolean has_values(const RsSourceGrid *grid)
{
    return grid->map && ((const RsMapLayer *)grid->read_layers->pdata[0])->values;
}

gboolean rs_import_choices_have_maps(const RsImport *import)
{
    RS_ARRAY_EACH (const RsImportRoom, room, import->rooms) {
        if (room->grid->map && !room->grid->header_is_whole)
            return TRUE;
    }
    return FALSE;
}

RsLegend *rs_import_choices_guess(const RsImport *import)
{
    RsLegend *legend = rs_legend_new();
    if (!rs_import_choices_have_maps(import) || rs_import_count_unmapped(import, NULL) == 0)
        return legend;
    g_autoptr(RsLegend) guess = rs_import_guess_legend(import);
    for (int i = 0; i < rs_legend_count(guess); i++) {
        const char *key = rs_legend_key(guess, i);
        gboolean is_plain =
            g_str_equal(key, "0") && g_strcmp0(rs_legend_get(guess, key), "outside") == 0;
        if (rs_legend_get(guess, key) && !is_plain)
            rs_legend_set(legend, key, rs_legend_get(guess, key));
    }
    return legend;
}

static void choice_clear(RsImportChoice *choice)
{
    g_free(choice->symbol.key);
}

/* A sign or a name -> a tile that it names. */
static GHashTable *index_tiles(const RsImport *import)
{
    GHashTable *tiles = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    RS_PTR_ARRAY_EACH (const RsSource, source, import->sources) {
        for (guint i = 1; i < source->catalogue->tiles->len; i++) {
            RsMapTile *tile = source->catalogue->tiles->pdata[i];
            g_hash_table_insert(tiles, rs_symbol_tile_sign(tile), tile);
            if (rs_symbol_tile_name(tile))
                g_hash_table_insert(tiles, g_strdup(rs_symbol_tile_name(tile)), tile);
        }
    }
    return tiles;
}

typedef struct {
    GArray *choices;
    GHashTable *places; /* a key -> its place, plus 1 */
    GHashTable *tiles;
    guint most;
} Listing;

/* A key that is listed already gains the count. */
static void add(Listing *listing, RsSymbol symbol, gboolean is_sign)
{
    guint place = GPOINTER_TO_UINT(g_hash_table_lookup(listing->places, symbol.key));
    if (place && is_sign) {
        g_array_index(listing->choices, RsImportChoice, place - 1).symbol.count += symbol.count;
    } else if (listing->choices->len < listing->most) {
        RsImportChoice choice = {
            symbol, g_hash_table_lookup(listing->tiles, symbol.sign ? symbol.sign : symbol.key),
            is_sign};
        choice.symbol.key = g_strdup(symbol.key);
        g_array_append_val(listing->choices, choice);
        g_hash_table_insert(listing->places, choice.symbol.key,
                            GUINT_TO_POINTER(listing->choices->len));
    }
}

static gboolean is_symbol(const RsImport *import, const char *key)
{
    RS_ARRAY_EACH (const RsSymbol, symbol, import->symbols) {
        if (g_str_equal(symbol->key, key) && !symbol->sign)
            return TRUE;
    }
    return g_str_equal(key, RS_LEGEND_REST);
}

GArray *rs_import_choices_list(const RsImport *import, const RsLegend *legend, guint most)
{
    g_autoptr(GHashTable) places = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) tiles = index_tiles(import);
    Listing listing = {RS_ARRAY_NEW(RsImportChoice, choice_clear), places, tiles, most};
    const gboolean has_maps = rs_import_choices_have_maps(import);
    RS_ARRAY_EACH (const RsSymbol, symbol, import->symbols) {
        if (!symbol->hidden && (!has_maps || (!symbol->sign && !symbol->is_empty)))
            add(&listing, *symbol, FALSE);
    }
    if (!has_maps)
        return listing.choices;
    for (int i = 0; i < rs_legend_count(legend) && listing.choices->len < most; i++) {
        const char *key = rs_legend_key(legend, i);
        if (rs_legend_get(legend, key) && !is_symbol(import, key))
            add(&listing, (RsSymbol){(char *)key}, TRUE);
    }
    g_autoptr(GArray) signs = rs_signs_list(import->sources);
    RS_ARRAY_EACH (const RsSymbol, sign, signs)
        add(&listing, (RsSymbol){sign->key, .count = sign->count}, TRUE);
    RS_ARRAY_EACH (const RsSymbol, symbol, import->symbols) {
        if (symbol->sign)
            add(&listing, (RsSymbol){symbol->sign, symbol->name, .count = symbol->count}, TRUE);
    }
    return listing.choices;
}

static gboolean names_one_tile(const char *key)
{
    const char *colon = strrchr(key, ':');
    return g_str_has_prefix(key, "tileset:") && colon != strchr(key, ':') && colon[1] &&
           colon[1 + strspn(colon + 1, G_CSET_DIGITS)] == '\0';
}

char *rs_import_choice_title(const char *key)
{
    static const char *const words[][2] = {{"layer:", "Layer"},       {"tileset:", "Tileset"},
                                           {"object:", "Object"},     {"objects:", "Objects of"},
                                           {"outlines:", "Lines of"}, {"property:", "Tiles with"}};
    if (names_one_tile(key)) {
        const char *name = strchr(key, ':') + 1, *id = strrchr(key, ':') + 1;
        return g_strdup_printf("Tile %s of %.*s", id, (int)(id - 1 - name), name);
    }
    for (gsize i = 0; i < G_N_ELEMENTS(words); i++) {
        if (g_str_has_prefix(key, words[i][0]))
            return g_strconcat(words[i][1], " ", key + strlen(words[i][0]), NULL);
    }
    return g_strdup(g_str_equal(key, "collider") ? "Tiles that collide" : key);
}

static const RsMapTile *tile_at(const RsTileMap *map, const RsMapLayer *layer, RsPoint cell)
{
    int place = layer->cells ? rs_map_layer_place(map, layer, cell.x, cell.y) : -1;
    const RsMapTile *tile = place >= 0 ? rs_tile_map_tile(map, layer->cells[place]) : NULL;
    RS_ARRAY_EACH (const RsMapPlacement, placed, layer->stacked) {
        if (rs_point_equal(rs_map_layer_cell(map, layer, placed->at), cell))
            tile = rs_tile_map_tile(map, placed->cell);
    }
    return tile;
}

/* Of several, the smallest. */
static char *object_at(const RsTileMap *map, RsPoint cell)
{
    const RsMapPoint middle = {(cell.x + 0.5) * map->cell_width, (cell.y + 0.5) * map->cell_height};
    char *key = NULL;
    double least = G_MAXDOUBLE;
    RS_PTR_ARRAY_EACH (const RsMapLayer, layer, map->layers) {
        RS_PTR_ARRAY_EACH (const RsMapObject, object, layer->objects) {
            const char *name = object->class_name ? object->class_name : object->name;
            gboolean is_here =
                ABS(object->x + object->width / 2 - middle.x) * 2 <= map->cell_width &&
                ABS(object->y + object->height / 2 - middle.y) * 2 <= map->cell_height;
            if (object->width * object->height >= least ||
                !(is_here || rs_map_object_contains(object, middle.x, middle.y)))
                continue;
            least = object->width * object->height;
            g_free(key);
            key = name ? g_strconcat("object:", name, NULL)
                       : g_strconcat("objects:", layer->name, NULL);
        }
    }
    return key;
}

static gboolean has_clear_middle(RsMapPictures *pictures, const RsMapTile *tile)
{
    RsRect rect;
    const RsImage *image = rs_map_pictures_get(pictures, tile, &rect, NULL);
    RsPoint middle = image ? rs_rect_centre(rect) : (RsPoint){0, 0};
    return image && rs_rect_contains(rs_image_bounds(image), middle.x, middle.y) &&
           !rs_image_at(image, middle.x, middle.y)->a;
}

char *rs_import_choice_at(const RsImportRoom *room, RsMapPictures *pictures, RsPoint cell,
                          RsImportClick click)
{
    const RsSourceGrid *grid = room->grid;
    cell = rs_point_add(cell, (RsPoint){room->part.x, room->part.y});
    if (!grid->map || !rs_rect_contains(room->part, cell.x, cell.y))
        return NULL;
    if (click == RS_CLICK_OBJECT)
        return object_at(grid->map, cell);
    if (click == RS_CLICK_TILE && has_values(grid))
        return g_strdup(
            rs_source_symbol(room->source, grid->cells[cell.y * grid->width + cell.x])->key);
    const GPtrArray *layers =
        room->source->layers_were_named ? grid->read_layers : grid->map->layers;
    /* In three rounds: what fills the middle, what else shows, and what is hidden. */
    for (guint i = 3 * layers->len; i-- > 0;) {
        const RsMapLayer *layer = layers->pdata[i % layers->len];
        const RsMapTile *tile =
            layer->visible == (i >= layers->len) ? tile_at(grid->map, layer, cell) : NULL;
        if (tile && i >= 2 * layers->len && has_clear_middle(pictures, tile))
            continue;
        if (tile && click == RS_CLICK_LAYER)
            return g_strconcat("layer:", layer->name, NULL);
        if (tile)
            return click == RS_CLICK_TILE ? rs_symbol_tile_sign(tile)
                                          : g_strconcat("tileset:", tile->tileset->name, NULL);
    }
    return NULL;
}

/* `marks` may be NULL. */
static const char *marker_at(const RsLegend *legend, const RsMarks *marks, const RsImportRoom *room,
                             RsPoint cell)
{
    int place = (room->part.y + cell.y) * room->grid->width + room->part.x + cell.x;
    if (marks && (marks->cells[place] || marks->is_whole))
        return marks->cells[place];
    return rs_legend_marker(legend, rs_source_symbol(room->source, room->grid->cells[place]));
}

GArray *rs_import_choice_cells(const RsImportRoom *room, const char *key)
{
    GArray *cells = g_array_new(FALSE, FALSE, sizeof(RsPoint));
    g_autoptr(RsLegend) alone = rs_legend_new();
    rs_legend_set(alone, key, "it");
    g_autoptr(RsMarks) marks = rs_signs_mark(alone, room->source, room->grid);
    RS_RECT_EACH (cell, ((RsRect){0, 0, room->part.width, room->part.height})) {
        if (marker_at(alone, marks, room, cell) == rs_legend_get(alone, key))
            g_array_append_val(cells, cell);
    }
    return cells;
}

void rs_import_choice_set(RsLegend *legend, const char *key, const char *marker)
{
    gboolean is_new = !rs_legend_get(legend, key);
    rs_legend_set(legend, key, marker);
    if (!marker || !rs_sign_reads_layers(key))
        return;
    int place = 0;
    while (!names_one_tile(key) && names_one_tile(rs_legend_key(legend, place)))
        place++;
    if (g_str_equal(marker, "floor"))
        place = rs_legend_count(legend) - 1;
    if (is_new)
        rs_legend_move(legend, key, place);
}

void rs_import_choice_set_at(RsLegend *legend, const char *key, const char *marker,
                             const RsImportRoom *room, RsPoint cell)
{
    rs_import_choice_set(legend, key, marker);
    g_autoptr(RsMarks) marks = marker ? rs_signs_mark(legend, room->source, room->grid) : NULL;
    if (marks && g_strcmp0(marker_at(legend, marks, room, cell), marker) != 0)
        rs_legend_move(legend, key, 0);
}
