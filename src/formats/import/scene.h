/* What the readers of game engines' scenes share: nested transforms, and layers that list their
 * tiles by place. A map's pixels count from the first tile layer, whatever its own place and
 * scale. */
#pragma once

#include "formats/import/source.h"

#define RS_SCENE_MAX_PIXELS 1e8
#define RS_SCENE_MAX_TILE_SIDE 4096
#define RS_SCENE_USUAL_TILE_SIDE 16
#define RS_SCENE_MAX_DEPTH 200

/* It takes x,y to xx * x + xy * y + `x`, yx * x + yy * y + `y`. */
typedef struct {
    double xx, xy, yx, yy, x, y;
} RsAffine;

#define RS_AFFINE_NONE ((RsAffine){1, 0, 0, 1, 0, 0})

/* Scales, then rotates, then moves. */
RsAffine rs_affine_new(RsMapPoint move, double radians, RsMapPoint scale);
/* `inner`, and then `outer`. */
RsAffine rs_affine_join(RsAffine outer, RsAffine inner);
/* One that flattens everything has no inverse, and gives RS_AFFINE_NONE. */
RsAffine rs_affine_invert(RsAffine affine);
/* The result is finite, and within RS_SCENE_MAX_PIXELS. */
RsMapPoint rs_affine_apply(RsAffine affine, RsMapPoint point);
RsAffine rs_affine_of_turn(RsTurn turn);
/* Whether, but for its move, it is one of the eight turns. `*turn` is that one, or none. */
gboolean rs_affine_is_turn(RsAffine affine, RsTurn *turn);

static inline const cJSON *rs_scene_get(const cJSON *object, const char *key)
{
    return cJSON_IsObject(object) ? cJSON_GetObjectItemCaseSensitive(object, key) : NULL;
}

/* The number that a node's text is; `otherwise` for none, or one beyond RS_SCENE_MAX_PIXELS. */
double rs_scene_number(const cJSON *node, double otherwise);
/* From channels that run from 0 to 1. */
RsPixel rs_scene_pixel(double red, double green, double blue, double alpha);
/* A node's name without the number that an editor gives its copies. The caller frees it. */
char *rs_scene_class_name(const char *name);

/* Adds a tile of its own, and returns its place; 0 past the limit. Where the tileset has that `id`
 * already, as for the same sprite with another collider, the tile goes to a twin of the tileset. */
guint32 rs_scene_add_tile(RsSource *source, const RsMapTileset *tileset, int id, GError **error);
/* Makes the object the polygon or polyline of its `points`, once they are transformed. */
void rs_scene_set_outline(RsMapObject *object, RsMapShape shape, RsAffine affine);
/* Makes the object the shape of that size whose middle is the transform's origin. */
void rs_scene_set_box(RsMapObject *object, RsMapShape shape, RsMapPoint size, RsAffine affine);

typedef struct {
    RsPoint at;
    RsMapCell cell;
} RsSceneTile;

/* From a scene's pixels to the map's, where `first` is the transform of its first layer. A flip or
 * a quarter turn of that layer stays in the map. */
RsAffine rs_scene_to_map(const RsTileMap *map, RsAffine first);
/* Gives the layer its `tiles` (RsSceneTile), which it turns with it, and its place in the map. */
gboolean rs_scene_fill_layer(RsSource *source, RsMapLayer *layer, GArray *tiles, RsAffine affine,
                             GError **error);
/* rs_source_add_map(). A map with no size gets the box around all its layers. */
gboolean rs_scene_add_map(RsSource *source, RsTileMap *map, RsSourceChoice choice, GError **error);
