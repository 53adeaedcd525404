/* A tileset in Tiled's JSON. */
#include "io/png_read.h"
#include "theme/compiler.h"
#include "theme/tileset.h"

static gboolean read_int(RsJson object, const char *key, int least, int most, int *out,
                         GError **error)
{
    return rs_json_read_int(rs_json_get(object, key), least, most, out, error);
}

static const char *text_of(RsJson object, const char *key)
{
    return cJSON_GetStringValue(rs_json_get(object, key).node);
}

static gboolean read_image(RsJson owner, RsTilesetImage *image, GError **error)
{
    rs_tileset_read_key(image, text_of(owner, "transparentcolor"));
    return rs_json_read_string(rs_json_get(owner, "image"), &image->source, error);
}

static gboolean read_tile(RsTileset *tileset, RsJson value, GError **error)
{
    RsTilesetTile *tile = rs_tileset_add_tile(tileset, (RsTilesetPlace){.value = value});
    tileset->shaped_tiles +=
        cJSON_GetArraySize(rs_json_get(rs_json_get(value, "objectgroup"), "objects").node) > 0;
    RS_JSON_EACH (item, rs_json_get(value, "animation")) {
        RsTilesetFrame frame = {0};
        if (!read_int(item, "tileid", 0, G_MAXINT, &frame.id, error) ||
            !read_int(item, "duration", 0, G_MAXINT, &frame.duration, error))
            return FALSE;
        g_array_append_val(tile->frames, frame);
    }
    return rs_json_require(value, "id", error) &&
           read_int(value, "id", 0, G_MAXINT, &tile->id, error) &&
           rs_json_read_number(rs_json_get(value, "probability"), 0, RS_WEIGHT_MAX,
                               &tile->probability, error) &&
           read_int(value, "x", 0, RS_PNG_MAX_SIDE, &tile->part.x, error) &&
           read_int(value, "y", 0, RS_PNG_MAX_SIDE, &tile->part.y, error) &&
           read_int(value, "width", 0, RS_PNG_MAX_SIDE, &tile->part.width, error) &&
           read_int(value, "height", 0, RS_PNG_MAX_SIDE, &tile->part.height, error) &&
           read_image(value, &tile->image, error);
}

static gboolean read_wang_set(RsTileset *tileset, RsJson value, GError **error)
{
    RsWangSet *set =
        rs_tileset_add_wang_set(tileset, text_of(value, "name"), text_of(value, "type"));
    RS_JSON_EACH (colour, rs_json_get(value, "colors")) {
        const char *name = text_of(colour, "name");
        g_ptr_array_add(set->colours, (gpointer)(name ? name : ""));
    }
    RS_JSON_EACH (item, rs_json_get(value, "wangtiles")) {
        RsWangTile tile = {{.value = item}};
        if (!rs_json_require(item, "wangid", error) ||
            !read_int(item, "tileid", 0, G_MAXINT, &tile.id, error) ||
            !rs_json_read_ints(rs_json_get(item, "wangid"), 8, 0, RS_WANG_MAX_COLOURS, tile.colours,
                               error))
            return FALSE;
        g_array_append_val(set->tiles, tile);
    }
    return TRUE;
}

gboolean rs_tileset_read_json(RsTileset *tileset, GError **error)
{
    RsJson root = rs_json_root(tileset->json), turns = rs_json_get(root, "transformations");
    if (!rs_json_get(root, "tilewidth").node || rs_json_get(root, "layers").node)
        return rs_json_fail(root, error, "this is no Tiled tileset; export the tileset from Tiled");
    tileset->has_offset = rs_json_get(root, "tileoffset").node != NULL;
    RsSheetGrid *grid = &tileset->grid;
    if (!read_int(root, "tilewidth", 1, RS_PNG_MAX_SIDE, &grid->tile_width, error) ||
        !read_int(root, "tileheight", 1, RS_PNG_MAX_SIDE, &grid->tile_height, error) ||
        !read_int(root, "margin", 0, RS_PNG_MAX_SIDE, &grid->margin, error) ||
        !read_int(root, "spacing", 0, RS_PNG_MAX_SIDE, &grid->spacing, error) ||
        !rs_json_read_bool(rs_json_get(turns, "hflip"), &tileset->may_flip_x, error) ||
        !rs_json_read_bool(rs_json_get(turns, "vflip"), &tileset->may_flip_y, error) ||
        !rs_json_read_bool(rs_json_get(turns, "rotate"), &tileset->may_rotate, error) ||
        !rs_json_check_list(rs_json_get(root, "tiles"), error) ||
        !read_image(root, &tileset->image, error))
        return FALSE;
    RS_JSON_EACH (tile, rs_json_get(root, "tiles"))
        if (!read_tile(tileset, tile, error))
            return FALSE;
    RS_JSON_EACH (set, rs_json_get(root, "wangsets"))
        if (!read_wang_set(tileset, set, error))
            return FALSE;
    return TRUE;
}
