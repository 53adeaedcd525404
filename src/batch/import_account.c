/* What an import leaves out of its maps, and what is doubtful about its legend. */
#include "batch/import_room.h"

#include "formats/import/source.h"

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

void rs_import_account_for(const RsSource *source, const RsSourceGrid *grid, const RsMarks *marks,
                           gboolean keeps_art, RsTally *left_out)
{
    if (!grid->map || grid->header_is_whole)
        return;
    RS_PTR_ARRAY_EACH (const RsMapLayer, layer, grid->map->layers) {
        gboolean is_read = (marks && marks->is_whole && !source->layers_were_named) ||
                           g_ptr_array_find(grid->read_layers, layer, NULL);
        gboolean is_learned = keeps_art && layer->visible;
        gint64 beyond = 0, tiles = count_tiles(grid->map, layer, &beyond);
        rs_tally_add(left_out, layer->problem != NULL, "layer", "that could not be read",
                     layer->name);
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
            rs_tally_add(left_out, 1, "layer property", "", property->name);
    }
}

void rs_import_account_for_tiles(const RsSource *source, RsTally *left_out)
{
    rs_tally_merge(left_out, source->left_out);
    if (((const RsSourceGrid *)source->grids->pdata[0])->header_is_whole)
        return;
    for (guint i = 1; i < source->catalogue->tiles->len; i++) {
        const RsMapTile *tile = source->catalogue->tiles->pdata[i];
        rs_tally_add(left_out, tile->colliders->len, "collision shape", "of tiles",
                     tile->tileset->name);
        RS_PTR_ARRAY_EACH (const RsMapProperty, property, tile->properties)
            rs_tally_add(left_out, !g_str_equal(property->name, "marker"), "tile property", "",
                         property->name);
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
