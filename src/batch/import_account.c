/* What an import leaves out of its maps, and what is doubtful about its legend. */
#include "batch/import_room.h"

#include "formats/import/source.h"

#define TO_MARKERS "to markers, as the legend says"

static gint64 count_tiles(const RsTileMap *map, const RsMapLayer *layer, gint64 *beyond)
{
    gint64 count = layer->stacked->len;
    for (int i = 0; layer->cells && i < layer->width * layer->height; i++) {
        if (!layer->cells[i].tile)
            continue;
        RsPoint cell = rs_map_layer_cell(
            map, layer,
            (RsPoint){i % layer->width * layer->cell_width, i / layer->width * layer->cell_height});
        count++;
        *beyond += !rs_rect_contains((RsRect){0, 0, map->width, map->height}, cell.x, cell.y);
    }
    return count;
}

/* A property that a sign asks about has been read, whatever the answer. */
static void count_property(const RsLegend *signs, const RsMapProperty *property, const char *noun,
                           RsImportReport *report)
{
    const char *value = property->values->len > 0 ? property->values->pdata[0] : "";
    g_autofree char *plain = g_strconcat("property:", property->name, NULL);
    g_autofree char *exact = g_strconcat(plain, "=", value, NULL);
    gboolean is_read = rs_legend_get(signs, plain) || rs_legend_get(signs, exact);
    rs_tally_add(is_read ? report->changed : report->left_out, 1, noun, is_read ? TO_MARKERS : "",
                 property->name);
}

static gboolean reads_layer(const RsSource *source, const RsSourceGrid *grid,
                            const RsMapLayer *layer, gboolean by_signs)
{
    return (by_signs && !source->layers_were_named) ||
           g_ptr_array_find(grid->read_layers, layer, NULL);
}

void rs_import_account_for(const RsSource *source, const RsSourceGrid *grid, const RsLegend *legend,
                           gboolean keeps_art, RsImportReport *report)
{
    RsTally *left_out = report->left_out;
    const gboolean by_signs = rs_signs_read_layers(legend, source);
    if (!grid->map || grid->header_is_whole)
        return;
    RS_PTR_ARRAY_EACH (const RsMapLayer, layer, grid->map->layers) {
        gboolean is_read = reads_layer(source, grid, layer, by_signs);
        gboolean is_learned = keeps_art && layer->visible;
        gint64 beyond = 0, tiles = count_tiles(grid->map, layer, &beyond);
        rs_tally_add(left_out, layer->problem != NULL, "layer", "that could not be read",
                     layer->name);
        rs_tally_add(report->changed, !layer->visible && layer->objects->len > 0,
                     "hidden object layer", "to objects that are not hidden", layer->name);
        rs_tally_add(left_out, layer->image != NULL, "image layer", "", layer->name);
        rs_tally_add(left_out, layer->values && !is_read, "IntGrid layer",
                     "that the legend did not read", layer->name);
        rs_tally_add(left_out, tiles > 0 && !is_read && !is_learned, "tile layer",
                     "that the legend did not read", layer->name);
        rs_tally_add(left_out, is_learned ? 0 : tiles, "tile",
                     keeps_art ? "of hidden layers, as art" : "as art, which --learn would keep",
                     NULL);
        rs_tally_add(left_out, is_read ? beyond : 0, "tile", "beyond the room's edge", layer->name);
        RS_PTR_ARRAY_EACH (const RsMapProperty, property, layer->properties)
            count_property(by_signs && is_read && (tiles || layer->values) ? legend : NULL,
                           property, "layer property", report);
    }
}

enum {
    IS_PAINTED = 1,
    IS_READ = 2,  /* it is on a layer that the legend reads */
    IS_OBJECT = 4 /* an object has it, and its properties as fields */
};

/* Those bits for each place in the catalogue. The caller frees it. */
static guint8 *list_uses(const RsSource *source, gboolean by_signs)
{
    guint8 *uses = g_new0(guint8, source->catalogue->tiles->len);
    RS_PTR_ARRAY_EACH (const RsSourceGrid, grid, source->grids) {
        for (guint n = 0; grid->map && n < grid->map->layers->len; n++) {
            const RsMapLayer *layer = grid->map->layers->pdata[n];
            guint8 use = IS_PAINTED | (reads_layer(source, grid, layer, by_signs) ? IS_READ : 0);
            for (int i = 0; layer->cells && i < layer->width * layer->height; i++)
                uses[layer->cells[i].tile] |= use;
            RS_ARRAY_EACH (const RsMapPlacement, placed, layer->stacked)
                uses[placed->cell.tile] |= use;
            RS_PTR_ARRAY_EACH (const RsMapObject, object, layer->objects)
                uses[object->picture.tile] |= IS_OBJECT;
        }
    }
    return uses;
}

void rs_import_account_for_tiles(const RsSource *source, const RsLegend *legend,
                                 RsImportReport *report)
{
    rs_tally_merge(report->left_out, source->left_out);
    if (((const RsSourceGrid *)source->grids->pdata[0])->header_is_whole)
        return;
    const gboolean by_signs = rs_signs_read_layers(legend, source);
    RS_PTR_ARRAY_EACH (const RsMapClass, declared, source->catalogue->classes) {
        for (guint i = 0; i < declared->tags->len; i++)
            rs_tally_add(report->left_out, 1, "tag", "of kinds of entities",
                         declared->tags->pdata[i]);
    }
    RS_PTR_ARRAY_EACH (const RsMapTileset, tileset, source->catalogue->tilesets) {
        RS_PTR_ARRAY_EACH (const RsMapProperty, property, tileset->properties)
            rs_tally_add(report->left_out, !tileset->is_markers, "tileset property", "",
                         property->name);
    }
    g_autofree guint8 *uses = list_uses(source, by_signs);
    for (guint i = 1; i < source->catalogue->tiles->len; i++) {
        const RsMapTile *tile = source->catalogue->tiles->pdata[i];
        const RsLegend *signs = by_signs && uses[i] & IS_READ ? legend : NULL;
        const char *name = tile->class_name ? NULL : rs_symbol_tile_name(tile);
        gboolean is_named = name && uses[i] & IS_READ && rs_legend_get(legend, name);
        gboolean collides = rs_legend_get(signs, "collider") != NULL;
        rs_tally_add(collides ? report->changed : report->left_out,
                     uses[i] ? tile->colliders->len : 0, "collision shape",
                     collides ? "of tiles " TO_MARKERS : "of tiles", tile->tileset->name);
        RS_PTR_ARRAY_EACH (const RsMapProperty, property, tile->properties) {
            if (uses[i] & IS_PAINTED && !g_str_equal(property->name, "marker") &&
                !(is_named && g_str_equal(property->name, "name")))
                count_property(signs, property, "tile property", report);
        }
    }
}

void rs_import_warn_of_legend(const RsImport *import, const RsLegend *legend, GHashTable *fitted,
                              GPtrArray *notes)
{
    const char *path = rs_legend_path(legend) ? rs_legend_path(legend) : "the legend";
    g_autoptr(GHashTable) ambiguous = rs_import_ambiguous_ids(import);
    gboolean has_warned = FALSE, has_maps = FALSE;
    RS_ARRAY_EACH (const RsImportRoom, room, import->rooms)
        has_maps |= room->grid->map != NULL;
    RS_ARRAY_EACH (const RsSymbol, symbol, import->symbols) {
        if (symbol->name)
            g_hash_table_add(fitted, symbol->name);
    }
    for (int i = 0; has_maps && i < rs_legend_count(legend); i++) {
        const char *key = rs_legend_key(legend, i);
        const char *other = g_hash_table_lookup(ambiguous, key);
        if (!rs_legend_get(legend, key))
            continue;
        if (other && !has_warned)
            g_ptr_array_add(notes, g_strdup_printf("%s: warning: the maps number their tiles "
                                                   "differently, so \"%s\" is another tile here; "
                                                   "name tiles as \"tileset:NAME\" or "
                                                   "\"tileset:NAME:ID\" in the legend",
                                                   other, key));
        has_warned |= other != NULL;
        if ((rs_sign_reads_layers(key) || g_str_has_prefix(key, "object:")) &&
            !g_hash_table_contains(fitted, key))
            g_ptr_array_add(notes,
                            g_strdup_printf("%s: warning: \"%s\" fits nothing in these maps; "
                                            "import them with no legend to list their signs",
                                            path, key));
    }
}
