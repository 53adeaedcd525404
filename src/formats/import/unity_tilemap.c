/* A Unity Tilemap as a layer. Its cell x,y, with y upwards, is the layer's x,-y-1. */
#include "base/error.h"
#include "formats/import/unity.h"

#include <math.h>

/* The items of one of the arrays that tiles index. */
static GPtrArray *list_data(const cJSON *body, const char *key)
{
    GPtrArray *items = g_ptr_array_new();
    const cJSON *list = rs_scene_get(body, key), *item;
    cJSON_ArrayForEach (item, list)
        g_ptr_array_add(items, (gpointer)rs_scene_get(item, "m_Data"));
    return items;
}

static const cJSON *data_at(const GPtrArray *items, const cJSON *tile, const char *key)
{
    double index = rs_unity_number(tile, key, -1);
    return index >= 0 && index < items->len ? items->pdata[(guint)index] : NULL;
}

double rs_unity_tilemap_scale(RsUnityAssets *assets, const RsUnityTilemap *tilemap)
{
    const cJSON *list = rs_scene_get(tilemap->object->body, "m_TileSpriteArray"), *item;
    double scale = 0, most = 0;
    cJSON_ArrayForEach (item, list) {
        double uses = rs_unity_number(item, "m_RefCount", 1);
        double own = uses > most ? rs_unity_sprite_scale(assets, rs_scene_get(item, "m_Data")) : 0;
        scale = own > 0 ? own : scale;
        most = own > 0 ? uses : most;
    }
    return scale;
}

static RsPixel pixel_of(const cJSON *colour)
{
    return rs_scene_pixel(rs_unity_number(colour, "r", 1), rs_unity_number(colour, "g", 1),
                          rs_unity_number(colour, "b", 1), rs_unity_number(colour, "a", 1));
}

/* With y downwards. */
static RsAffine affine_of(const cJSON *matrix)
{
    return (RsAffine){rs_unity_number(matrix, "e00", 1),  -rs_unity_number(matrix, "e01", 0),
                      -rs_unity_number(matrix, "e10", 0), rs_unity_number(matrix, "e11", 1),
                      rs_unity_number(matrix, "e03", 0),  -rs_unity_number(matrix, "e13", 0)};
}

/* Newer files keep the collider's type in the top two bits of the flags. */
static gboolean has_collider(const cJSON *tile)
{
    if (rs_scene_get(tile, "m_ColliderType"))
        return rs_unity_number(tile, "m_ColliderType", 0) != 0;
    return (guint32)g_ascii_strtoll(rs_unity_text(tile, "m_AllTileFlags"), NULL, 10) >> 30 != 0;
}

gboolean rs_unity_read_tilemap(RsSource *source, RsUnityAssets *assets, RsTileMap *map,
                               const RsUnityTilemap *tilemap, RsAffine to_map, double scale,
                               GError **error)
{
    const cJSON *body = tilemap->object->body, *listed = rs_scene_get(body, "m_Tiles"), *item;
    RsMapLayer *layer = rs_tile_map_add_layer(map, tilemap->name, RS_MAP_TILE_LAYER);
    RsMapPoint size = rs_unity_pair(tilemap->grid, "m_CellSize", 1);
    RsMapPoint anchor = rs_unity_pair(body, "m_TileAnchor", 0.5);
    layer->visible = tilemap->visible;
    layer->tint = pixel_of(rs_scene_get(body, "m_Color"));
    layer->cell_width = (int)lround(CLAMP(size.x * scale, 1, RS_SCENE_MAX_TILE_SIDE));
    layer->cell_height = (int)lround(CLAMP(size.y * scale, 1, RS_SCENE_MAX_TILE_SIDE));
    layer->art_offset = (RsPoint){(int)lround(CLAMP(anchor.x - 0.5, -99, 99) * layer->cell_width),
                                  (int)lround(CLAMP(0.5 - anchor.y, -99, 99) * layer->cell_height)};
    g_autoptr(GPtrArray) tile_assets = list_data(body, "m_TileAssetArray");
    g_autoptr(GPtrArray) sprites = list_data(body, "m_TileSpriteArray");
    g_autoptr(GPtrArray) matrices = list_data(body, "m_TileMatrixArray");
    g_autoptr(GPtrArray) colours = list_data(body, "m_TileColorArray");
    g_autoptr(GPtrArray) prefabs = list_data(body, "m_TileObjectToInstantiateArray");
    g_autoptr(GArray) tiles = g_array_new(FALSE, FALSE, sizeof(RsSceneTile));
    cJSON_ArrayForEach (item, listed) {
        const cJSON *data = rs_scene_get(item, "second");
        const cJSON *asset = data_at(tile_assets, data, "m_TileIndex");
        const cJSON *sprite = data_at(sprites, data, "m_TileSpriteIndex");
        RsMapPoint at = rs_unity_pair(item, "first", NAN);
        if (isnan(at.x + at.y) || !asset)
            return rs_error_at(error, tilemap->object->path, tilemap->object->line, 1,
                               "tile %u of the Tilemap \"%s\" has no place or no asset",
                               tiles->len + 1, layer->name);
        guint32 place = rs_unity_tile(assets, map, asset, sprite,
                                      tilemap->collides && has_collider(data), error);
        if (!place)
            return FALSE;
        RsTurn turn;
        RsAffine matrix = affine_of(data_at(matrices, data, "m_TileMatrixIndex"));
        RsPixel tint = pixel_of(data_at(colours, data, "m_TileColorIndex"));
        double own_scale = rs_unity_sprite_scale(assets, sprite);
        rs_tally_add(source->left_out,
                     !rs_affine_is_turn(matrix, &turn) || hypot(matrix.x, matrix.y) > 0.001 ||
                         (own_scale > 0 && own_scale != scale),
                     "transform", "of single tiles that is no flip or quarter turn", layer->name);
        rs_tally_add(source->left_out, (tint.r & tint.g & tint.b & tint.a) != 255, "colour",
                     "of single tiles", layer->name);
        const cJSON *prefab = data_at(prefabs, data, "m_TileObjectToInstantiateIndex");
        prefab = prefab ? prefab : rs_scene_get(data, "m_ObjectToInstantiate");
        if (*rs_unity_text(prefab, "guid"))
            rs_tally_add(source->left_out, 1, "GameObject", "that a tile instantiates",
                         rs_unity_asset_name(assets, prefab));
        RsSceneTile tile = {{(int)at.x, -(int)at.y - 1}, {place, turn}};
        g_array_append_val(tiles, tile);
    }
    rs_tally_add(source->left_out, cJSON_GetArraySize(rs_scene_get(body, "m_AnimatedTiles")),
                 "animation", "of tiles, but for the first frame", layer->name);
    const RsAffine to_units = {1 / scale, 0, 0, -1 / scale};
    return rs_scene_fill_layer(source, layer, tiles,
                               rs_affine_join(to_map, rs_affine_join(tilemap->affine, to_units)),
                               error);
}
