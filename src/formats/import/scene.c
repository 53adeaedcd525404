#include "formats/import/scene.h"

#include "base/error.h"

#include <math.h>

RsAffine rs_affine_new(RsMapPoint move, double radians, RsMapPoint scale)
{
    double sine = sin(radians), cosine = cos(radians);
    return (RsAffine){cosine * scale.x, -sine * scale.y, sine * scale.x,
                      cosine * scale.y, move.x,          move.y};
}

RsAffine rs_affine_join(RsAffine outer, RsAffine inner)
{
    return (RsAffine){outer.xx * inner.xx + outer.xy * inner.yx,
                      outer.xx * inner.xy + outer.xy * inner.yy,
                      outer.yx * inner.xx + outer.yy * inner.yx,
                      outer.yx * inner.xy + outer.yy * inner.yy,
                      outer.xx * inner.x + outer.xy * inner.y + outer.x,
                      outer.yx * inner.x + outer.yy * inner.y + outer.y};
}

RsAffine rs_affine_invert(RsAffine affine)
{
    double area = affine.xx * affine.yy - affine.xy * affine.yx;
    if (!isnormal(area))
        return RS_AFFINE_NONE;
    return rs_affine_join(
        (RsAffine){affine.yy / area, -affine.xy / area, -affine.yx / area, affine.xx / area},
        (RsAffine){1, 0, 0, 1, -affine.x, -affine.y});
}

static double bounded(double pixels)
{
    return isnan(pixels) ? 0 : CLAMP(pixels, -RS_SCENE_MAX_PIXELS, RS_SCENE_MAX_PIXELS);
}

RsMapPoint rs_affine_apply(RsAffine affine, RsMapPoint point)
{
    return (RsMapPoint){bounded(affine.xx * point.x + affine.xy * point.y + affine.x),
                        bounded(affine.yx * point.x + affine.yy * point.y + affine.y)};
}

RsAffine rs_affine_of_turn(RsTurn turn)
{
    double x = turn & RS_TURN_FLIP_X ? -1 : 1, y = turn & RS_TURN_FLIP_Y ? -1 : 1;
    return turn & RS_TURN_DIAGONAL ? (RsAffine){0, x, y, 0} : (RsAffine){x, 0, 0, y};
}

gboolean rs_affine_is_turn(RsAffine affine, RsTurn *turn)
{
    for (int each = 0; each < 8; each++) {
        *turn = (RsTurn)each;
        RsAffine exact = rs_affine_of_turn(*turn);
        if (hypot(hypot(affine.xx - exact.xx, affine.xy - exact.xy),
                  hypot(affine.yx - exact.yx, affine.yy - exact.yy)) < 0.01)
            return TRUE;
    }
    *turn = RS_TURN_NONE;
    return FALSE;
}

double rs_scene_number(const cJSON *node, double otherwise)
{
    if (!node || !node->valuestring)
        return otherwise;
    char *end;
    double number = g_ascii_strtod(node->valuestring, &end);
    return end > node->valuestring && !*end && fabs(number) <= RS_SCENE_MAX_PIXELS ? number
                                                                                   : otherwise;
}

static guint8 channel(double share)
{
    return (guint8)lround(CLAMP(share, 0, 1) * 255);
}

RsPixel rs_scene_pixel(double red, double green, double blue, double alpha)
{
    return (RsPixel){channel(red), channel(green), channel(blue), channel(alpha)};
}

char *rs_scene_class_name(const char *name)
{
    gsize length = strlen(name);
    while (length > 0 && strchr("0123456789()_ ", name[length - 1]))
        length--;
    return length > 0 ? g_strndup(name, length) : g_strdup(*name ? name : NULL);
}

guint32 rs_scene_add_tile(RsSource *source, const RsMapTileset *tileset, int id, GError **error)
{
    RsMapCatalogue *catalogue = source->catalogue;
    guint32 next = catalogue->tiles->len;
    if (next > RS_SOURCE_MAX_TILES)
        return rs_error_at(error, NULL, 0, 0, "a file may use %d tiles", RS_SOURCE_MAX_TILES);
    if (rs_map_catalogue_tile(catalogue, tileset, id) == next)
        return next;
    RsMapTileset *twin = rs_map_catalogue_add_tileset(catalogue, tileset->name);
    RsMapTileset own = *twin;
    *twin = *tileset;
    twin->name = own.name;
    twin->properties = own.properties;
    twin->image = g_strdup(tileset->image);
    return rs_map_catalogue_tile(catalogue, twin, id);
}

void rs_scene_set_outline(RsMapObject *object, RsMapShape shape, RsAffine affine)
{
    RsMapPoint least = rs_affine_apply(affine, (RsMapPoint){0}), most = least;
    for (guint i = 0; i < object->points->len; i++) {
        RsMapPoint *point = &g_array_index(object->points, RsMapPoint, i);
        *point = rs_affine_apply(affine, *point);
        least = i ? (RsMapPoint){MIN(least.x, point->x), MIN(least.y, point->y)} : *point;
        most = i ? (RsMapPoint){MAX(most.x, point->x), MAX(most.y, point->y)} : *point;
    }
    object->shape = object->points->len > 0 ? shape : RS_MAP_POINT;
    object->pivot = least;
    object->x = least.x;
    object->y = least.y;
    object->width = most.x - least.x;
    object->height = most.y - least.y;
}

void rs_scene_set_box(RsMapObject *object, RsMapShape shape, RsMapPoint size, RsAffine affine)
{
    object->shape = shape;
    object->pivot = rs_affine_apply(affine, (RsMapPoint){0});
    object->width = bounded(fabs(size.x) * hypot(affine.xx, affine.yx));
    object->height = bounded(fabs(size.y) * hypot(affine.xy, affine.yy));
    object->x = object->pivot.x - object->width / 2;
    object->y = object->pivot.y - object->height / 2;
    double side = shape == RS_MAP_POINT && affine.xx * affine.yy < affine.xy * affine.yx ? -1 : 1;
    object->picture.turn = side < 0 ? RS_TURN_FLIP_X : RS_TURN_NONE;
    object->rotation =
        bounded(round(atan2(side * affine.yx + 0.0, side * affine.xx) * 18000 / G_PI) / 100);
}

static RsMapPoint scale_of(RsAffine affine)
{
    return (RsMapPoint){bounded(hypot(affine.xx, affine.yx)), bounded(hypot(affine.xy, affine.yy))};
}

/* Its turn, whatever its scale, if a grid of such cells can take it. */
static RsTurn turn_of_grid(RsAffine affine, int cell_width, int cell_height)
{
    RsMapPoint scale = scale_of(affine);
    RsTurn turn;
    rs_affine_is_turn(rs_affine_join(affine, rs_affine_invert((RsAffine){scale.x, 0, 0, scale.y})),
                      &turn);
    return turn & RS_TURN_DIAGONAL && cell_width != cell_height ? RS_TURN_NONE : turn;
}

RsAffine rs_scene_to_map(const RsTileMap *map, RsAffine first)
{
    RsTurn turn =
        map->is_orthogonal ? turn_of_grid(first, map->cell_width, map->cell_height) : RS_TURN_NONE;
    return rs_affine_join(rs_affine_of_turn(turn), rs_affine_invert(first));
}

static void turn_layer(RsMapLayer *layer, GArray *tiles, RsAffine turn)
{
    RsMapPoint art = rs_affine_apply(turn, (RsMapPoint){layer->art_offset.x, layer->art_offset.y});
    layer->art_offset = (RsPoint){(int)art.x, (int)art.y};
    RS_ARRAY_EACH (RsSceneTile, tile, tiles) {
        RsMapPoint middle = rs_affine_apply(turn, (RsMapPoint){tile->at.x + 0.5, tile->at.y + 0.5});
        RsTurn both;
        rs_affine_is_turn(rs_affine_join(turn, rs_affine_of_turn(tile->cell.turn)), &both);
        *tile =
            (RsSceneTile){{(int)floor(middle.x), (int)floor(middle.y)}, {tile->cell.tile, both}};
    }
}

gboolean rs_scene_fill_layer(RsSource *source, RsMapLayer *layer, GArray *tiles, RsAffine affine,
                             GError **error)
{
    if (tiles->len == 0)
        return TRUE;
    /* A scale moves the cells, though their pictures keep their size. */
    RsMapPoint scale = scale_of(affine);
    layer->cell_width = (int)lround(CLAMP(layer->cell_width * scale.x, 1, RS_SCENE_MAX_TILE_SIDE));
    layer->cell_height =
        (int)lround(CLAMP(layer->cell_height * scale.y, 1, RS_SCENE_MAX_TILE_SIDE));
    RsTurn exact, turn = turn_of_grid(affine, layer->cell_width, layer->cell_height);
    rs_tally_add(source->left_out, !rs_affine_is_turn(affine, &exact) || exact != turn, "tilt",
                 "of whole layers, or scale of their art", layer->name);
    if (turn)
        turn_layer(layer, tiles, rs_affine_of_turn(turn));
    RsRect box = {0};
    RS_ARRAY_EACH (const RsSceneTile, tile, tiles)
        box = rs_rect_union(box, (RsRect){tile->at.x, tile->at.y, 1, 1});
    if (!rs_source_count_layer(source, box.width, box.height, error))
        return FALSE;
    RsMapPoint corner =
        rs_affine_apply((RsAffine){layer->cell_width, 0, 0, layer->cell_height, affine.x, affine.y},
                        (RsMapPoint){box.x, box.y});
    layer->offset = (RsPoint){(int)lround(corner.x), (int)lround(corner.y)};
    layer->width = box.width;
    layer->height = box.height;
    layer->cells = g_new0(RsMapCell, (gsize)box.width * box.height);
    RS_ARRAY_EACH (const RsSceneTile, tile, tiles) {
        RsMapCell *cell = &layer->cells[(tile->at.y - box.y) * box.width + tile->at.x - box.x];
        rs_tally_add(source->left_out, cell->tile != 0, "tile", "under another of the same layer",
                     layer->name);
        *cell = tile->cell;
    }
    return TRUE;
}

gboolean rs_scene_add_map(RsSource *source, RsTileMap *map, RsSourceChoice choice, GError **error)
{
    RsRect box = {0};
    RS_PTR_ARRAY_EACH (const RsMapLayer, layer, map->layers) {
        /* A cell that is larger than the map's covers several. */
        RsMapLayer fine = *layer;
        fine.cell_width = MIN(layer->cell_width, map->cell_width);
        fine.cell_height = MIN(layer->cell_height, map->cell_height);
        RsPoint last = {layer->width * layer->cell_width - fine.cell_width,
                        layer->height * layer->cell_height - fine.cell_height};
        for (int end = 0; layer->cells && end < 2; end++) {
            RsPoint cell = rs_map_layer_cell(map, &fine, end ? last : (RsPoint){0});
            box = rs_rect_union(box, (RsRect){cell.x, cell.y, 1, 1});
        }
    }
    if (map->width == 0 && rs_rect_is_empty(box)) {
        rs_tile_map_free(map);
        source->only_part = "a scene whose tile layers are empty";
        return TRUE;
    }
    if (map->width == 0)
        rs_tile_map_set_extent(map, box);
    if (!map->is_orthogonal)
        rs_source_note(source, "the grid is not square; its cells were taken in rows and columns "
                               "as stored");
    return rs_source_add_map(source, NULL, map, choice, error) ||
           (rs_source_error_has_no_place(error) && rs_error_locate(error, source->path, 1, 1));
}
