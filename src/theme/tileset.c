#include "theme/tileset.h"

#include "io/text.h"

#include <stdlib.h>

static gboolean has_suffix(const char *path, const char *suffix)
{
    const char *dot = strrchr(path, '.');
    return dot && g_ascii_strcasecmp(dot, suffix) == 0;
}

static gboolean is_json(const char *path)
{
    return has_suffix(path, ".tsj") || has_suffix(path, ".json");
}

gboolean rs_tileset_is_file_name(const char *path)
{
    return is_json(path) || has_suffix(path, ".tsx") || has_suffix(path, ".xml");
}

static void clear_tile(RsTilesetTile *tile)
{
    g_array_unref(tile->frames);
}

static void clear_wang_set(RsWangSet *set)
{
    g_ptr_array_unref(set->colours);
    g_array_unref(set->tiles);
}

static int compare_ids(const void *a, const void *b)
{
    return ((const RsTilesetTile *)a)->id - ((const RsTilesetTile *)b)->id;
}

RsTileset *rs_tileset_load(const char *path, GError **error)
{
    g_autoptr(RsTileset) tileset = g_new0(RsTileset, 1);
    tileset->path = g_strdup(path);
    tileset->tiles = RS_ARRAY_NEW(RsTilesetTile, clear_tile);
    tileset->wang_sets = RS_ARRAY_NEW(RsWangSet, clear_wang_set);
    if (is_json(path))
        tileset->json = rs_json_load(path, error);
    else
        tileset->xml = rs_xml_load(path, error);
    if (tileset->json ? !rs_tileset_read_json(tileset, error)
                      : !tileset->xml || !rs_tileset_read_xml(tileset, error))
        return NULL;
    g_array_sort(tileset->tiles, compare_ids);
    return g_steal_pointer(&tileset);
}

void rs_tileset_free(RsTileset *tileset)
{
    if (!tileset)
        return;
    g_free(tileset->path);
    g_array_unref(tileset->tiles);
    g_array_unref(tileset->wang_sets);
    g_clear_pointer(&tileset->xml, xmlFreeDoc);
    g_clear_pointer(&tileset->json, rs_json_free);
    g_free(tileset);
}

const RsTilesetTile *rs_tileset_tile(const RsTileset *tileset, int id)
{
    if (tileset->tiles->len == 0)
        return NULL;
    return bsearch(&(RsTilesetTile){.id = id}, tileset->tiles->data, tileset->tiles->len,
                   sizeof(RsTilesetTile), compare_ids);
}

gboolean rs_tileset_fail(RsTilesetPlace place, GError **error, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return place.element ? rs_xml_fail(place.element, error, "%s", text)
                         : rs_json_fail(place.value, error, "%s", text);
}

RsImage *rs_tileset_tile_cut(const RsTilesetTile *tile, const RsImage *image)
{
    RsRect part = rs_rect_intersect(tile->part, rs_image_bounds(image));
    if (rs_rect_is_empty(part))
        part = rs_image_bounds(image);
    RsImage *picture = rs_image_new(part.width, part.height);
    rs_image_copy(picture, 0, 0, image, part);
    return picture;
}

RsTilesetTile *rs_tileset_add_tile(RsTileset *tileset, RsTilesetPlace place)
{
    RsTilesetTile tile = {place, .probability = 1,
                          .frames = g_array_new(FALSE, FALSE, sizeof(RsTilesetFrame))};
    g_array_append_val(tileset->tiles, tile);
    return &g_array_index(tileset->tiles, RsTilesetTile, tileset->tiles->len - 1);
}

RsWangSet *rs_tileset_add_wang_set(RsTileset *tileset, const char *name, const char *type)
{
    RsWangSet set = {name ? name : "", RS_LAYOUT_BLOB, g_ptr_array_new(),
                     g_array_new(FALSE, FALSE, sizeof(RsWangTile))};
    if (g_strcmp0(type, "corner") == 0)
        set.kind = RS_LAYOUT_CORNERS;
    else if (g_strcmp0(type, "edge") == 0)
        set.kind = RS_LAYOUT_SIDES;
    g_array_append_val(tileset->wang_sets, set);
    return &g_array_index(tileset->wang_sets, RsWangSet, tileset->wang_sets->len - 1);
}

void rs_tileset_read_key(RsTilesetImage *image, const char *text)
{
    g_autofree char *colour = g_strconcat(text && *text == '#' ? "" : "#", text, NULL);
    image->has_key = rs_text_parse_colour(colour, &image->key);
}
