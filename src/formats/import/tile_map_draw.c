/* A tile map's pictures. */
#include "formats/import/tile_map.h"

#include "base/error.h"
#include "io/png_read.h"

#define MAX_PIXELS (8192 * 8192)

struct RsMapPictures {
    GHashTable *images; /* "colour key/path" -> RsImage */
};

RsMapPictures *rs_map_pictures_new(void)
{
    RsMapPictures *pictures = g_new0(RsMapPictures, 1);
    pictures->images =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)rs_image_free);
    return pictures;
}

void rs_map_pictures_free(RsMapPictures *pictures)
{
    if (!pictures)
        return;
    g_hash_table_unref(pictures->images);
    g_free(pictures);
}

static void clear_colour(RsImage *image, guint32 colour)
{
    const RsPixel key = rs_pixel_from_colour(colour);
    for (gsize i = 0; i < (gsize)image->width * image->height; i++) {
        if (memcmp(&image->pixels[i], &key, sizeof key) == 0)
            image->pixels[i] = (RsPixel){0};
    }
}

const RsImage *rs_map_pictures_get(RsMapPictures *pictures, const RsMapTile *tile, RsRect *rect,
                                   GError **error)
{
    const RsMapTileset *tileset = tile->tileset;
    if (!tile->image) {
        rs_error_at(error, NULL, 0, 0, "tile %d of the tileset \"%s\" has no picture", tile->id,
                    tileset->name);
        return NULL;
    }
    g_autofree char *key = g_strdup_printf(
        "%d/%s", tileset->has_colour_key ? (int)tileset->colour_key : -1, tile->image);
    RsImage *image = g_hash_table_lookup(pictures->images, key);
    if (!image) {
        image = rs_png_load(tile->image, error);
        if (!image)
            return NULL;
        if (tileset->has_colour_key)
            clear_colour(image, tileset->colour_key);
        g_hash_table_insert(pictures->images, g_steal_pointer(&key), image);
    }
    *rect = rs_rect_is_empty(tile->rect) ? rs_image_bounds(image)
                                         : rs_rect_intersect(tile->rect, rs_image_bounds(image));
    return image;
}

/* A copy of a part of `image`, multiplied by `tint`. */
static RsImage *tinted(const RsImage *image, RsRect rect, RsPixel tint)
{
    RsImage *copy = rs_image_new(rect.width, rect.height);
    rs_image_copy(copy, 0, 0, image, rect);
    rs_image_multiply(copy, tint);
    return copy;
}

static gboolean draw_layer(RsImage *target, const RsTileMap *map, const RsMapLayer *layer,
                           RsMapPictures *pictures, GError **error)
{
    g_autoptr(GArray) placements = rs_map_layer_placements(map, layer);
    RS_ARRAY_EACH (const RsMapPlacement, placed, placements) {
        RsRect rect;
        const RsImage *image =
            rs_map_pictures_get(pictures, rs_tile_map_tile(map, placed->cell), &rect, error);
        if (!image)
            return FALSE;
        if (rs_rect_is_empty(rect))
            continue;
        RsPixel tint = layer->tint;
        tint.a = (guint8)(tint.a * layer->opacity * placed->opacity);
        gboolean is_plain = (tint.r & tint.g & tint.b & tint.a) == 255;
        g_autoptr(RsImage) copy = is_plain ? NULL : tinted(image, rect, tint);
        rs_image_draw(target, placed->at.x, placed->at.y, copy ? copy : image,
                      copy ? rs_image_bounds(copy) : rect, placed->cell.turn);
    }
    return TRUE;
}

RsImage *rs_tile_map_draw(const RsTileMap *map, RsMapPictures *pictures, GError **error)
{
    gint64 width = (gint64)map->width * map->cell_width;
    gint64 height = (gint64)map->height * map->cell_height;
    if (width * height > MAX_PIXELS) {
        rs_error_at(error, NULL, 0, 0, "the map is too large to draw");
        return NULL;
    }
    g_autoptr(RsImage) image = rs_image_new((int)width, (int)height);
    for (guint i = 0; i < map->layers->len; i++) {
        const RsMapLayer *layer = map->layers->pdata[i];
        if (layer->visible && !draw_layer(image, map, layer, pictures, error))
            return NULL;
    }
    return g_steal_pointer(&image);
}
