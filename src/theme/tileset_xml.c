/* A tileset in Tiled's XML. */
#include "io/png_read.h"
#include "theme/compiler.h"
#include "theme/tileset.h"

static gboolean read_image(const RsXml *owner, RsTilesetImage *image, GError **error)
{
    const RsXml *element = rs_xml_child(owner, "image");
    image->source = rs_xml_get(element, "source");
    rs_tileset_read_key(image, rs_xml_get(element, "trans"));
    return !element || rs_xml_require(element, "source", error);
}

static gboolean read_tile(RsTileset *tileset, const RsXml *element, GError **error)
{
    RsTilesetTile *tile = rs_tileset_add_tile(tileset, (RsTilesetPlace){element});
    tileset->shaped_tiles += rs_xml_child(rs_xml_child(element, "objectgroup"), "object") != NULL;
    RS_XML_EACH (child, rs_xml_child(element, "animation"), "frame") {
        RsTilesetFrame frame = {0};
        if (!rs_xml_read_int(child, "tileid", 0, G_MAXINT, &frame.id, error) ||
            !rs_xml_read_int(child, "duration", 0, G_MAXINT, &frame.duration, error))
            return FALSE;
        g_array_append_val(tile->frames, frame);
    }
    return rs_xml_require(element, "id", error) &&
           rs_xml_read_int(element, "id", 0, G_MAXINT, &tile->id, error) &&
           rs_xml_read_number(element, "probability", 0, RS_WEIGHT_MAX, &tile->probability,
                              error) &&
           rs_xml_read_int(element, "x", 0, RS_PNG_MAX_SIDE, &tile->part.x, error) &&
           rs_xml_read_int(element, "y", 0, RS_PNG_MAX_SIDE, &tile->part.y, error) &&
           rs_xml_read_int(element, "width", 0, RS_PNG_MAX_SIDE, &tile->part.width, error) &&
           rs_xml_read_int(element, "height", 0, RS_PNG_MAX_SIDE, &tile->part.height, error) &&
           read_image(element, &tile->image, error);
}

static gboolean read_wang_tile(RsWangSet *set, const RsXml *element, GError **error)
{
    RsWangTile tile = {{element}};
    if (!rs_xml_require(element, "wangid", error) ||
        !rs_xml_read_int(element, "tileid", 0, G_MAXINT, &tile.id, error))
        return FALSE;
    g_auto(GStrv) numbers = g_strsplit(rs_xml_get(element, "wangid"), ",", 9);
    gboolean sound = g_strv_length(numbers) == 8;
    for (int i = 0; sound && i < 8; i++) {
        guint64 colour = 0;
        sound = g_ascii_string_to_unsigned(g_strstrip(numbers[i]), 10, 0, RS_WANG_MAX_COLOURS,
                                           &colour, NULL);
        tile.colours[i] = (int)colour;
    }
    g_array_append_val(set->tiles, tile);
    return sound || rs_xml_fail(element, error,
                                "a wangid is eight colour numbers; save the tileset with Tiled 1.5 "
                                "or later");
}

static gboolean read_wang_set(RsTileset *tileset, const RsXml *element, GError **error)
{
    RsWangSet *set =
        rs_tileset_add_wang_set(tileset, rs_xml_get(element, "name"), rs_xml_get(element, "type"));
    RS_XML_EACH (colour, element, "wangcolor") {
        const char *name = rs_xml_get(colour, "name");
        g_ptr_array_add(set->colours, (gpointer)(name ? name : ""));
    }
    RS_XML_EACH (tile, element, "wangtile")
        if (!read_wang_tile(set, tile, error))
            return FALSE;
    return TRUE;
}

gboolean rs_tileset_read_xml(RsTileset *tileset, GError **error)
{
    const RsXml *root = xmlDocGetRootElement(tileset->xml);
    if (!g_str_equal(rs_xml_name(root), "tileset"))
        return rs_xml_fail(root, error, "this is no Tiled tileset; export the tileset from Tiled");
    const RsXml *turns = rs_xml_child(root, "transformations");
    tileset->has_offset = rs_xml_child(root, "tileoffset") != NULL;
    RsSheetGrid *grid = &tileset->grid;
    if (!rs_xml_read_int(root, "tilewidth", 1, RS_PNG_MAX_SIDE, &grid->tile_width, error) ||
        !rs_xml_read_int(root, "tileheight", 1, RS_PNG_MAX_SIDE, &grid->tile_height, error) ||
        !rs_xml_read_int(root, "margin", 0, RS_PNG_MAX_SIDE, &grid->margin, error) ||
        !rs_xml_read_int(root, "spacing", 0, RS_PNG_MAX_SIDE, &grid->spacing, error) ||
        !rs_xml_read_int(turns, "hflip", 0, 1, &tileset->may_flip_x, error) ||
        !rs_xml_read_int(turns, "vflip", 0, 1, &tileset->may_flip_y, error) ||
        !rs_xml_read_int(turns, "rotate", 0, 1, &tileset->may_rotate, error) ||
        !read_image(root, &tileset->image, error))
        return FALSE;
    RS_XML_EACH (tile, root, "tile")
        if (!read_tile(tileset, tile, error))
            return FALSE;
    RS_XML_EACH (set, rs_xml_child(root, "wangsets"), "wangset")
        if (!read_wang_set(tileset, set, error))
            return FALSE;
    return TRUE;
}
