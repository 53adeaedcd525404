/* Tiled's objects, with their templates, and the collision shapes of its tiles. */
#include "base/error.h"
#include "formats/import/tiled.h"

#include <math.h>

static void replace_text(char **field, const char *text)
{
    if (text) {
        g_free(*field);
        *field = g_strdup(text);
    }
}

static gboolean read_points(RsTiledNode list, GArray *points, GError **error)
{
    g_array_set_size(points, 0);
    RS_JSON_EACH (item, list.json) {
        RsMapPoint point = {0};
        if (!rs_tiled_number((RsTiledNode){.json = item}, "x", &point.x, error) ||
            !rs_tiled_number((RsTiledNode){.json = item}, "y", &point.y, error))
            return FALSE;
        g_array_append_val(points, point);
    }
    for (const char *at = rs_xml_get(list.xml, "points"); at && *at;) {
        char *comma, *end = NULL;
        RsMapPoint point = {g_ascii_strtod(at, &comma), 0};
        if (*comma == ',')
            point.y = g_ascii_strtod(comma + 1, &end);
        if (!end || end == comma + 1 || !(fabs(point.x) + fabs(point.y) <= RS_TILED_MAX_COORDINATE))
            return rs_tiled_fail(list, "points are written as \"x,y x,y ...\"", error);
        g_array_append_val(points, point);
        for (at = end; g_ascii_isspace(*at);)
            at++;
    }
    return TRUE;
}

static gboolean has_mark(RsTiledNode node, const char *name)
{
    return rs_xml_child(node.xml, name) || rs_tiled_flag(node, name, FALSE);
}

static gboolean read_shape(RsTiledNode node, RsMapObject *object, GError **error)
{
    RsTiledNode polygon = rs_tiled_child(node, "polygon"), line = rs_tiled_child(node, "polyline");
    if (has_mark(node, "point"))
        object->shape = RS_MAP_POINT;
    if (has_mark(node, "ellipse") || has_mark(node, "capsule"))
        object->shape = RS_MAP_ELLIPSE;
    if (!rs_tiled_exists(polygon) && !rs_tiled_exists(line))
        return TRUE;
    object->shape = rs_tiled_exists(line) ? RS_MAP_POLYLINE : RS_MAP_POLYGON;
    return read_points(rs_tiled_exists(line) ? line : polygon, object->points, error);
}

/* Sets what `node` says, over what a template said. `template` is the file of `node`, if it is one.
 */
static gboolean read_values(RsTiledReader *reader, RsTiledNode template, RsTiledNode node,
                            RsMapObject *object, GError **error)
{
    replace_text(&object->name, rs_tiled_text(node, "name"));
    replace_text(&object->class_name, rs_tiled_text(node, "class"));
    replace_text(&object->class_name, rs_tiled_text(node, "type"));
    object->visible = rs_tiled_flag(node, "visible", object->visible);
    RsTiledNode text = rs_tiled_child(node, "text");
    if (rs_tiled_exists(text))
        rs_map_property_set(object->properties, "text", RS_MAP_TEXT,
                            text.xml ? rs_xml_text(text.xml) : rs_tiled_text(text, "text"));
    guint32 id = 0;
    double number = 0;
    if (!rs_xml_read_uint32(node.xml, "gid", &id, error) ||
        !rs_json_read_number(rs_json_get(node.json, "gid"), G_MININT32, G_MAXUINT32, &number,
                             error))
        return FALSE;
    id |= (guint32)(gint64)number;
    return (!reader || id == 0 || rs_tiled_cell(reader, template, id, &object->picture, error)) &&
           rs_tiled_number(node, "x", &object->x, error) &&
           rs_tiled_number(node, "y", &object->y, error) &&
           rs_tiled_number(node, "width", &object->width, error) &&
           rs_tiled_number(node, "height", &object->height, error) &&
           rs_tiled_number(node, "rotation", &object->rotation, error) &&
           read_shape(node, object, error) && rs_tiled_properties(node, object->properties, error);
}

/* A template that cannot be read leaves the object with what the map says of it. */
static gboolean read_template(RsTiledReader *reader, RsTiledNode node, RsMapObject *object,
                              GError **error)
{
    const char *reference = reader ? rs_tiled_text(node, "template") : NULL;
    if (!reference)
        return TRUE;
    g_autoptr(GError) problem = NULL;
    RsTiledNode template = rs_tiled_open(reader, node, reference, &problem);
    if (!problem)
        return read_values(reader, template, rs_tiled_child(template, "object"), object, error);
    rs_source_note(reader->source, "the template \"%s\" is missing from its objects: %s", reference,
                   rs_error_cause(problem));
    rs_tally_add(reader->source->left_out, 1, "use", "of a template that could not be read",
                 reference);
    return TRUE;
}

static void take_from_tile(const RsTiledReader *reader, const RsMapTile *tile, RsMapObject *object)
{
    if (!object->class_name)
        object->class_name = g_strdup(tile->class_name);
    rs_map_properties_inherit(object->properties, tile->properties);
    if (object->width <= 0 || object->height <= 0) {
        object->width = tile->rect.width;
        object->height = tile->rect.height;
    }
    RsMapPoint anchor = rs_tiled_anchor(reader, tile);
    object->x += tile->tileset->offset.x - anchor.x * object->width;
    object->y += tile->tileset->offset.y - anchor.y * object->height;
}

/* Tiled gives points from the object's place, and an isometric map's places in tile heights. */
static void place(const RsTiledReader *reader, RsMapPoint offset, RsMapObject *object)
{
    double stretch = reader && reader->is_isometric
                         ? (double)reader->map->cell_width / reader->map->cell_height
                         : 1;
    object->pivot = (RsMapPoint){object->x * stretch + offset.x, object->y + offset.y};
    object->x = object->pivot.x;
    object->y = object->pivot.y;
    const RsMapTile *tile = reader ? rs_tile_map_tile(reader->map, object->picture) : NULL;
    if (tile)
        take_from_tile(reader, tile, object);
    else
        object->width *= stretch;
    RsMapPoint least = {G_MAXDOUBLE, G_MAXDOUBLE}, most = {-G_MAXDOUBLE, -G_MAXDOUBLE};
    RS_ARRAY_EACH (RsMapPoint, point, object->points) {
        *point = (RsMapPoint){object->pivot.x + point->x * stretch, object->pivot.y + point->y};
        least = (RsMapPoint){MIN(least.x, point->x), MIN(least.y, point->y)};
        most = (RsMapPoint){MAX(most.x, point->x), MAX(most.y, point->y)};
    }
    if (object->points->len > 0) {
        object->x = least.x;
        object->y = least.y;
        object->width = most.x - least.x;
        object->height = most.y - least.y;
    } else if (object->shape == RS_MAP_POINT || (object->width <= 0 && object->height <= 0)) {
        object->shape = RS_MAP_POINT;
        object->width = object->height = 0;
    }
}

gboolean rs_tiled_read_objects(RsTiledReader *reader, RsTiledNode group, RsMapPoint offset,
                               GPtrArray *objects, GError **error)
{
    RS_TILED_EACH (node, group, "object", "objects") {
        if (reader && !rs_source_count_object(reader->source, error))
            return rs_tiled_locate(node, error);
        RsMapObject *object = rs_map_object_add(objects);
        object->shape = RS_MAP_RECTANGLE;
        int id = 0;
        if (!rs_tiled_int(node, "id", 0, G_MAXINT, &id, error) ||
            !read_template(reader, node, object, error) ||
            !read_values(reader, (RsTiledNode){0}, node, object, error))
            return FALSE;
        object->id = id > 0 ? g_strdup_printf("%d", id) : NULL;
        place(reader, offset, object);
        if (reader && !rs_tiled_add_defaults(reader, object->class_name, object->properties, error))
            return FALSE;
    }
    return TRUE;
}
