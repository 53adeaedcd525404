#include "formats/import/tile_map.h"

#include <math.h>

static void property_free(gpointer data)
{
    RsMapProperty *property = data;
    g_free(property->name);
    g_free(property->enum_name);
    g_ptr_array_unref(property->values);
    g_free(property);
}

GPtrArray *rs_map_properties_new(void)
{
    return g_ptr_array_new_with_free_func(property_free);
}

const RsMapProperty *rs_map_property_find(const GPtrArray *properties, const char *name)
{
    for (guint i = 0; i < properties->len; i++) {
        const RsMapProperty *property = properties->pdata[i];
        if (g_str_equal(property->name, name))
            return property;
    }
    return NULL;
}

const char *rs_map_property_text(const GPtrArray *properties, const char *name)
{
    const RsMapProperty *property = rs_map_property_find(properties, name);
    return property && property->values->len > 0 ? property->values->pdata[0] : NULL;
}

RsMapProperty *rs_map_property_set(GPtrArray *properties, const char *name, RsMapType type,
                                   const char *value)
{
    RsMapProperty *property = g_new0(RsMapProperty, 1);
    property->name = g_strdup(name);
    property->type = type;
    property->values = g_ptr_array_new_with_free_func(g_free);
    if (value)
        g_ptr_array_add(property->values, g_strdup(value));
    const RsMapProperty *old = rs_map_property_find(properties, name);
    if (old)
        g_ptr_array_remove(properties, (gpointer)old);
    g_ptr_array_add(properties, property);
    return property;
}

void rs_map_properties_inherit(GPtrArray *properties, const GPtrArray *from)
{
    for (guint i = 0; i < from->len; i++) {
        const RsMapProperty *original = from->pdata[i];
        if (rs_map_property_find(properties, original->name))
            continue;
        RsMapProperty *copy = rs_map_property_set(properties, original->name, original->type, NULL);
        copy->enum_name = g_strdup(original->enum_name);
        copy->is_list = original->is_list;
        for (guint value = 0; value < original->values->len; value++)
            g_ptr_array_add(copy->values, g_strdup(original->values->pdata[value]));
    }
}

static void object_free(gpointer data)
{
    RsMapObject *object = data;
    g_free(object->id);
    g_free(object->name);
    g_free(object->class_name);
    g_array_unref(object->points);
    g_ptr_array_unref(object->properties);
    g_free(object);
}

RsMapObject *rs_map_object_add(GPtrArray *objects)
{
    RsMapObject *object = g_new0(RsMapObject, 1);
    object->points = g_array_new(FALSE, FALSE, sizeof(RsMapPoint));
    object->visible = TRUE;
    object->properties = rs_map_properties_new();
    g_ptr_array_add(objects, object);
    return object;
}

static RsMapPoint rotate(RsMapPoint point, RsMapPoint pivot, double degrees)
{
    if (degrees == 0)
        return point;
    double sine = sin(degrees * G_PI / 180), cosine = cos(degrees * G_PI / 180);
    double x = point.x - pivot.x, y = point.y - pivot.y;
    return (RsMapPoint){pivot.x + x * cosine - y * sine, pivot.y + x * sine + y * cosine};
}

RsMapPoint rs_map_object_rotate(const RsMapObject *object, RsMapPoint point)
{
    return rotate(point, object->pivot, object->rotation);
}

gboolean rs_map_object_contains(const RsMapObject *object, double x, double y)
{
    RsMapPoint at = rotate((RsMapPoint){x, y}, object->pivot, -object->rotation);
    if (object->shape == RS_MAP_POLYLINE || at.x < object->x || at.y < object->y ||
        at.x >= object->x + object->width || at.y >= object->y + object->height)
        return FALSE;
    if (object->shape == RS_MAP_ELLIPSE)
        return hypot((at.x - object->x) / object->width - 0.5,
                     (at.y - object->y) / object->height - 0.5) <= 0.5;
    gboolean inside = object->shape == RS_MAP_RECTANGLE;
    for (guint i = 0; i < object->points->len; i++) {
        RsMapPoint a = g_array_index(object->points, RsMapPoint, i);
        RsMapPoint b = g_array_index(object->points, RsMapPoint, (i + 1) % object->points->len);
        if ((a.y > at.y) != (b.y > at.y) && at.x < a.x + (at.y - a.y) / (b.y - a.y) * (b.x - a.x))
            inside = !inside;
    }
    return inside;
}

static void tileset_free(gpointer data)
{
    RsMapTileset *tileset = data;
    g_free(tileset->name);
    g_free(tileset->image);
    g_ptr_array_unref(tileset->properties);
    g_free(tileset);
}

static void tile_free(gpointer data)
{
    RsMapTile *tile = data;
    if (!tile)
        return;
    g_free(tile->class_name);
    g_free(tile->image);
    g_ptr_array_unref(tile->properties);
    g_ptr_array_unref(tile->colliders);
    g_array_unref(tile->frames);
    g_free(tile);
}

static void class_free(gpointer data)
{
    RsMapClass *declared = data;
    g_free(declared->name);
    g_ptr_array_unref(declared->fields);
    g_ptr_array_unref(declared->tags);
    g_free(declared);
}

static void enum_free(gpointer data)
{
    RsMapEnum *declared = data;
    g_free(declared->name);
    g_ptr_array_unref(declared->values);
    g_free(declared);
}

static guint tile_hash(gconstpointer data)
{
    const RsMapTile *tile = data;
    return g_direct_hash(tile->tileset) + (guint)tile->id;
}

static gboolean tile_equal(gconstpointer first, gconstpointer second)
{
    const RsMapTile *a = first, *b = second;
    return a->tileset == b->tileset && a->id == b->id;
}

RsMapCatalogue *rs_map_catalogue_new(void)
{
    RsMapCatalogue *catalogue = g_new0(RsMapCatalogue, 1);
    catalogue->tilesets = g_ptr_array_new_with_free_func(tileset_free);
    catalogue->tiles = g_ptr_array_new_with_free_func(tile_free);
    catalogue->classes = g_ptr_array_new_with_free_func(class_free);
    catalogue->enums = g_ptr_array_new_with_free_func(enum_free);
    catalogue->map_fields = rs_map_properties_new();
    catalogue->places = g_hash_table_new(tile_hash, tile_equal);
    g_ptr_array_add(catalogue->tiles, NULL);
    return catalogue;
}

void rs_map_catalogue_free(RsMapCatalogue *catalogue)
{
    if (!catalogue)
        return;
    g_hash_table_unref(catalogue->places);
    g_ptr_array_unref(catalogue->tilesets);
    g_ptr_array_unref(catalogue->tiles);
    g_ptr_array_unref(catalogue->classes);
    g_ptr_array_unref(catalogue->enums);
    g_ptr_array_unref(catalogue->map_fields);
    g_free(catalogue);
}

RsMapTileset *rs_map_catalogue_add_tileset(RsMapCatalogue *catalogue, const char *name)
{
    RsMapTileset *tileset = g_new0(RsMapTileset, 1);
    tileset->name = g_strdup(name ? name : "");
    tileset->properties = rs_map_properties_new();
    g_ptr_array_add(catalogue->tilesets, tileset);
    return tileset;
}

guint32 rs_map_catalogue_tile(RsMapCatalogue *catalogue, const RsMapTileset *tileset, int id)
{
    const RsMapTile wanted = {.tileset = tileset, .id = id};
    guint32 place = GPOINTER_TO_UINT(g_hash_table_lookup(catalogue->places, &wanted));
    if (place)
        return place;
    RsMapTile *tile = g_memdup2(&wanted, sizeof wanted);
    tile->rect = (RsRect){0, 0, tileset->tile_width, tileset->tile_height};
    if (tileset->image && tileset->columns > 0) {
        gint64 x = (gint64)(id % tileset->columns) * (tileset->tile_width + tileset->spacing);
        gint64 y = (gint64)(id / tileset->columns) * (tileset->tile_height + tileset->spacing);
        tile->image = g_strdup(tileset->image);
        tile->rect.x = (int)MIN(tileset->margin + x, G_MAXINT / 2);
        tile->rect.y = (int)MIN(tileset->margin + y, G_MAXINT / 2);
    }
    tile->properties = rs_map_properties_new();
    tile->colliders = g_ptr_array_new_with_free_func(object_free);
    tile->frames = g_array_new(FALSE, FALSE, sizeof(RsMapFrame));
    place = catalogue->tiles->len;
    g_ptr_array_add(catalogue->tiles, tile);
    g_hash_table_insert(catalogue->places, tile, GUINT_TO_POINTER(place));
    return place;
}

RsMapClass *rs_map_catalogue_add_class(RsMapCatalogue *catalogue, const char *name)
{
    RsMapClass *declared = g_new0(RsMapClass, 1);
    declared->name = g_strdup(name);
    declared->fields = rs_map_properties_new();
    declared->tags = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_add(catalogue->classes, declared);
    return declared;
}

RsMapEnum *rs_map_catalogue_add_enum(RsMapCatalogue *catalogue, const char *name)
{
    RsMapEnum *declared = g_new0(RsMapEnum, 1);
    declared->name = g_strdup(name);
    declared->values = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_add(catalogue->enums, declared);
    return declared;
}

static void value_clear(gpointer data)
{
    g_free(((RsMapValue *)data)->name);
}

static void layer_free(gpointer data)
{
    RsMapLayer *layer = data;
    g_free(layer->name);
    g_ptr_array_unref(layer->properties);
    g_free(layer->cells);
    g_array_unref(layer->stacked);
    g_free(layer->values);
    g_array_unref(layer->value_names);
    g_ptr_array_unref(layer->objects);
    g_free(layer->image);
    g_clear_error(&layer->problem);
    g_free(layer);
}

RsTileMap *rs_tile_map_new(const RsMapCatalogue *catalogue, int cell_width, int cell_height)
{
    RsTileMap *map = g_new0(RsTileMap, 1);
    map->catalogue = catalogue;
    map->cell_width = cell_width;
    map->cell_height = cell_height;
    map->is_orthogonal = TRUE;
    map->layers = g_ptr_array_new_with_free_func(layer_free);
    map->properties = rs_map_properties_new();
    return map;
}

void rs_tile_map_free(RsTileMap *map)
{
    if (!map)
        return;
    g_ptr_array_unref(map->layers);
    g_ptr_array_unref(map->properties);
    g_free(map);
}

RsMapLayer *rs_tile_map_add_layer(RsTileMap *map, const char *name, RsMapLayerType type)
{
    RsMapLayer *layer = g_new0(RsMapLayer, 1);
    layer->name = g_strdup(name ? name : "");
    layer->type = type;
    layer->visible = TRUE;
    layer->opacity = 1;
    layer->tint = rs_pixel_from_colour(0xffffff);
    layer->properties = rs_map_properties_new();
    layer->cell_width = map->cell_width;
    layer->cell_height = map->cell_height;
    layer->stacked = g_array_new(FALSE, FALSE, sizeof(RsMapPlacement));
    layer->value_names = g_array_new(FALSE, FALSE, sizeof(RsMapValue));
    g_array_set_clear_func(layer->value_names, value_clear);
    layer->objects = g_ptr_array_new_with_free_func(object_free);
    g_ptr_array_add(map->layers, layer);
    return layer;
}

const char *rs_map_layer_short_name(const RsMapLayer *layer)
{
    const char *slash = strrchr(layer->name, '/');
    return slash ? slash + 1 : layer->name;
}

static void move_cell_properties(GPtrArray *properties, RsRect by)
{
    for (guint i = 0; i < properties->len; i++) {
        const RsMapProperty *property = properties->pdata[i];
        for (guint n = 0; property->type == RS_MAP_CELL && n < property->values->len; n++) {
            char *old = property->values->pdata[n], *rest;
            gint64 x = g_ascii_strtoll(old, &rest, 10);
            gint64 y = *rest ? g_ascii_strtoll(rest + 1, NULL, 10) : 0;
            property->values->pdata[n] =
                g_strdup_printf("%" G_GINT64_FORMAT ",%" G_GINT64_FORMAT, x - by.x, y - by.y);
            g_free(old);
        }
    }
}

static int clamp_pixels(double pixels)
{
    return (int)CLAMP(pixels, -G_MAXINT / 4.0, G_MAXINT / 4.0);
}

void rs_tile_map_set_extent(RsTileMap *map, RsRect cells)
{
    map->width = cells.width;
    map->height = cells.height;
    double dx = (double)cells.x * map->cell_width, dy = (double)cells.y * map->cell_height;
    move_cell_properties(map->properties, cells);
    for (guint i = 0; i < map->layers->len; i++) {
        RsMapLayer *layer = map->layers->pdata[i];
        layer->offset =
            (RsPoint){clamp_pixels(layer->offset.x - dx), clamp_pixels(layer->offset.y - dy)};
        for (guint n = 0; n < layer->objects->len; n++) {
            RsMapObject *object = layer->objects->pdata[n];
            object->x -= dx;
            object->y -= dy;
            object->pivot = (RsMapPoint){object->pivot.x - dx, object->pivot.y - dy};
            RS_ARRAY_EACH (RsMapPoint, point, object->points)
                *point = (RsMapPoint){point->x - dx, point->y - dy};
            move_cell_properties(object->properties, cells);
        }
    }
}

/* One axis of rs_map_layer_place(). A tie goes to the cell that has no offset. */
static int layer_index(int cell, int map_side, int offset, int layer_side)
{
    gint64 twice = (2 * (gint64)cell + 1) * map_side - 2 * (gint64)offset - (offset < 0);
    return twice < 0 ? -1 : (int)MIN(twice / (2 * (gint64)layer_side), G_MAXINT);
}

int rs_map_layer_place(const RsTileMap *map, const RsMapLayer *layer, int x, int y)
{
    x = layer_index(x, map->cell_width, layer->offset.x, layer->cell_width);
    y = layer_index(y, map->cell_height, layer->offset.y, layer->cell_height);
    return x >= 0 && y >= 0 && x < layer->width && y < layer->height ? y * layer->width + x : -1;
}

RsPoint rs_map_layer_cell(const RsTileMap *map, const RsMapLayer *layer, RsPoint at)
{
    return (RsPoint){
        rs_divide_down(at.x + layer->offset.x + (layer->cell_width - (layer->offset.x > 0)) / 2,
                       map->cell_width),
        rs_divide_down(at.y + layer->offset.y + (layer->cell_height - (layer->offset.y > 0)) / 2,
                       map->cell_height)};
}

static RsPoint centred(const RsMapLayer *layer, const RsMapTile *tile, RsTurn turn, RsPoint cell)
{
    RsMapPoint shift = tile->shift, size = {tile->rect.width, tile->rect.height};
    if (turn & RS_TURN_DIAGONAL) {
        shift = (RsMapPoint){shift.y, shift.x};
        size = (RsMapPoint){size.y, size.x};
    }
    double x = (cell.x + 0.5) * layer->cell_width + (turn & RS_TURN_FLIP_X ? -shift.x : shift.x);
    double y = (cell.y + 0.5) * layer->cell_height + (turn & RS_TURN_FLIP_Y ? -shift.y : shift.y);
    return (RsPoint){clamp_pixels(round(x - size.x / 2)), clamp_pixels(round(y - size.y / 2))};
}

GArray *rs_map_layer_placements(const RsTileMap *map, const RsMapLayer *layer)
{
    GArray *placements = g_array_new(FALSE, FALSE, sizeof(RsMapPlacement));
    for (int i = 0; layer->cells && i < layer->width * layer->height; i++) {
        int x = map->draws_leftwards ? layer->width - 1 - i % layer->width : i % layer->width;
        int y = map->draws_up ? layer->height - 1 - i / layer->width : i / layer->width;
        RsMapCell cell = layer->cells[y * layer->width + x];
        const RsMapTile *tile = rs_tile_map_tile(map, cell);
        if (!tile || tile->is_invisible)
            continue;
        int height = cell.turn & RS_TURN_DIAGONAL ? tile->rect.width : tile->rect.height;
        RsPoint at = {x * layer->cell_width,
                      (y + 1) * layer->cell_height - (height > 0 ? height : layer->cell_height)};
        if (tile->is_centred)
            at = centred(layer, tile, cell.turn, (RsPoint){x, y});
        RsMapPlacement placement = {cell, rs_point_add(at, tile->tileset->offset), 1};
        g_array_append_val(placements, placement);
    }
    g_array_append_vals(placements, layer->stacked->data, layer->stacked->len);
    RS_ARRAY_EACH (RsMapPlacement, placement, placements)
        placement->at = rs_point_add(placement->at, rs_point_add(layer->offset, layer->art_offset));
    return placements;
}
