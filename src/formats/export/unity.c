/* TMX as SuperTiled2Unity needs it. docs/engines.md has its rules, and docs/examples/unity the
 * component that reads a door's `sealSteps`. */
#include "formats/export/tmx.h"

#include <math.h>

enum {
    SORTING_STEP = 10,
    ELLIPSE_CORNERS = 16,
    TILE_ID_MASK = 0x1fffffff,
};

static const char *physics_layer(const char *kind)
{
    return g_str_equal(kind, "wall") ? "Walls" : g_str_equal(kind, "pit") ? "Pits" : "Obstacles";
}

/* Orders leave out 0, which a sprite has by default. */
static void describe_layer(RsExportRoom *export, int layer, GArray *properties)
{
    int below = 0;
    while (below < export->theme->layer_count && !export->theme->layers[below].above)
        below++;
    int order = SORTING_STEP * (layer - below + (layer >= below));
    char text[16];
    g_snprintf(text, sizeof text, "%d", order);
    rs_tiled_add_property(properties, "unity:SortingOrder", "int",
                          g_string_chunk_insert(export->strings, text));
}

static void write_corners(const RsShape *shape, RsBuffer *out)
{
    RsRect rect = shape->rect;
    int right = rect.x + rect.width, bottom = rect.y + rect.height;
    if (shape->type == RS_SHAPE_RECT)
        rs_buffer_format(out, " %d %d %d %d %d %d %d %d", rect.x, rect.y, right, rect.y, right,
                         bottom, rect.x, bottom);
    for (int i = 0; shape->type == RS_SHAPE_POLYGON && i < shape->point_count; i++)
        rs_buffer_format(out, " %d %d", rect.x + shape->points[i].x, rect.y + shape->points[i].y);
    for (int i = 0; shape->type == RS_SHAPE_ELLIPSE && i < ELLIPSE_CORNERS; i++) {
        double turn = 2 * G_PI * i / ELLIPSE_CORNERS;
        rs_buffer_format(out, " %g %g", rect.x + round(rect.width * (1 + cos(turn)) * 8) / 16,
                         rect.y + round(rect.height * (1 + sin(turn)) * 8) / 16);
    }
}

static void write_steps(const RsSeal *seal, RsBuffer *out)
{
    RS_ARRAY_EACH (const RsPatchCell, patch, seal->tiles)
        rs_buffer_format(out, "tile %d %d %d %u;", patch->layer, patch->x, patch->y,
                         rs_cell_tiled_id(patch->cell));
    RS_ARRAY_EACH (const RsShape, shape, seal->colliders) {
        rs_buffer_format(out, "collider %s", physics_layer(shape->kind));
        write_corners(shape, out);
        rs_buffer_text(out, ";");
    }
}

/* Unity's own JSON reader takes no nested lists, so a door's seals are repeated as words. */
static void describe_seal(RsExportRoom *export, guint entity, GArray *properties)
{
    const RsSeal *seal = rs_export_room_seal(export, entity);
    if (!seal)
        return;
    RsPoint cell = g_array_index(rs_export_room_entities(export), RsEntity, entity).cell;
    g_auto(RsBuffer) steps = {0};
    rs_buffer_format(&steps, "door %d,%d;", cell.x, cell.y);
    write_steps(seal, &steps);
    for (guint i = 0; seal->with && i < seal->with->len; i++) {
        const RsSeal *more = &g_array_index(seal->with, RsSeal, i);
        rs_buffer_text(&steps, "with");
        RS_ARRAY_EACH (const RsPoint, door, more->doors)
            rs_buffer_format(&steps, " %d,%d", door->x, door->y);
        rs_buffer_text(&steps, ";");
        write_steps(more, &steps);
    }
    rs_tiled_add_property(properties, "sealSteps", NULL,
                          g_string_chunk_insert(export->strings, rs_buffer_string(&steps)));
}

/* Prefab replacement goes by type alone, and would put a second door in a door's collider's place.
 */
static const char *collider_type(RsExportRoom *export, const char *kind)
{
    RS_ARRAY_EACH (const RsEntity, entity, rs_export_room_entities(export))
        if (g_str_equal(entity->type, kind)) {
            g_autofree char *type = g_strconcat(kind, " collider", NULL);
            return g_string_chunk_insert(export->strings, type);
        }
    return kind;
}

static void write_object(RsExportRoom *export, RsTiledObject *object, RsBuffer *out)
{
    if (object->layer == RS_TILED_COLLIDERS || object->layer == RS_TILED_ENTITY_COLLIDERS) {
        rs_tiled_add_property(object->properties, "unity:layer", NULL, physics_layer(object->type));
        object->type = collider_type(export, object->type);
    } else if (object->shape != RS_TILED_POINT) {
        /* Every shape becomes a collider, and an area or a path must stop nothing. */
        rs_tiled_add_property(object->properties, "unity:IsTrigger", "bool", "true");
    }
    if (object->layer == RS_TILED_ENTITIES)
        describe_seal(export, object->entity, object->properties);
    rs_tmx_write_object(export, object, out);
}

static void write_tiles_of(const RsSeal *seal, const RsTheme *theme, GHashTable *written,
                           guint *next_id, RsBuffer *out)
{
    RS_ARRAY_EACH (const RsPatchCell, patch, seal->tiles) {
        guint tile = rs_cell_tiled_id(patch->cell) & TILE_ID_MASK;
        if (tile && g_hash_table_add(written, GUINT_TO_POINTER(tile)))
            rs_buffer_format(out,
                             "  <object id='%u' type='roomsmith:tile' gid='%u' x='0' y='%d' "
                             "width='%d' height='%d'/>\n",
                             (*next_id)++, tile, theme->tile_height, theme->tile_width,
                             theme->tile_height);
    }
    for (guint i = 0; seal->with && i < seal->with->len; i++)
        write_tiles_of(&g_array_index(seal->with, RsSeal, i), theme, written, next_id, out);
}

/* A running game can reach only the tiles that its prefab refers to. */
static void write_seal_tiles(RsExportRoom *export, guint *next_id, RsBuffer *out)
{
    g_autoptr(GHashTable) written = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < rs_export_room_entities(export)->len; i++) {
        const RsSeal *seal = rs_export_room_seal(export, i);
        if (seal)
            write_tiles_of(seal, export->theme, written, next_id, out);
    }
}

static const RsTmxStyle style = {
    .exporter = &rs_exporter_unity,
    .tileset_suffix = ".unity.tsx",
    .write_object = write_object,
    .describe_layer = describe_layer,
    .last_layer = "seal tiles",
    .write_last_layer = write_seal_tiles,
};

static void add_tilesets(const RsExportGroup *group, GHashTable *files)
{
    rs_tmx_add_tilesets(&style, group, files);
}

static void write_room(RsExportRoom *export, guint part, RsBuffer *out)
{
    rs_tmx_write_room(&style, export, out);
}

const RsExporter rs_exporter_unity = {
    .name = "unity",
    .title = "Unity (TMX)",
    .summary = "For Unity through SuperTiled2Unity",
    .suffix = ".tmx",
    .write_room = write_room,
    .extrude = 1,
    .add_tilesets = add_tilesets,
};
