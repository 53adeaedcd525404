/* The nodes of a Godot scene that are no tile layers, as objects. */
#include "base/error.h"
#include "formats/import/godot.h"
#include "io/file.h"

static gboolean is_among(const char *words, const char *word)
{
    g_autofree char *spaced = g_strconcat(" ", word, " ", NULL);
    return strstr(words, spaced) != NULL;
}

/* What our export makes of the room's markers and theme. */
static gboolean is_derived(const RsGodotNode *node)
{
    while (node->parent && node->parent->parent)
        node = node->parent;
    return is_among(" Colliders Navigation Occluders Paths ", node->path);
}

static void read_values(RsSource *source, const RsGodotNode *node, RsMapObject *object)
{
    static const char placing[] = " position rotation scale visible script z_index y_sort_enabled "
                                  "curve polygon metadata/type metadata/id metadata/properties "
                                  "metadata/seal_tiles tile_map_data tile_set ";
    const RsGodotSection *section = node->section;
    const cJSON *value, *exported = rs_godot_get(section, "metadata/properties");
    gboolean has_variables = *rs_godot_scene_name(section) || rs_godot_get(section, "script");
    cJSON_ArrayForEach (value, exported)
        rs_godot_set_property(source, object->properties, value->string ? value->string : "", value,
                              node->path);
    if (exported)
        rs_godot_set_property(source, object->properties, "roomsmith_id",
                              rs_godot_get(section, "metadata/id"), node->path);
    g_autoptr(GPtrArray) values = rs_godot_values(section);
    RS_PTR_ARRAY_EACH (const cJSON, own, values) {
        const char *key = own->string;
        gboolean is_metadata = g_str_has_prefix(key, "metadata/");
        if (is_among(placing, key) || g_str_has_prefix(key, "metadata/_"))
            continue;
        if (is_metadata || has_variables)
            rs_godot_set_property(source, object->properties,
                                  key + (is_metadata ? strlen("metadata/") : 0), own, node->path);
        else if (!exported)
            rs_tally_add(source->left_out, 1, "setting", "of Godot's own on objects", key);
    }
}

/* Gives the object the shape of a CollisionShape2D, a CollisionPolygon2D or a Path2D. */
static gboolean read_shape(const RsGodotNode *node, RsAffine to_map, RsMapObject *object)
{
    const RsAffine affine = rs_affine_join(to_map, node->affine);
    const RsGodotSection *shape = rs_godot_resource(node->section, "shape");
    const RsGodotSection *curve = rs_godot_resource(node->section, "curve");
    const cJSON *polygon = rs_godot_get(node->section, "polygon");
    const char *type = rs_godot_head(shape, "type");
    double width = 2 * rs_scene_number(rs_godot_get(shape, "radius"), 10);
    double height = rs_scene_number(rs_godot_get(shape, "height"), 30);
    if (curve || polygon) {
        rs_godot_points(curve ? rs_scene_get(rs_godot_get(curve, "_data"), "points") : polygon,
                        curve ? 3 : 1, object->points);
        rs_scene_set_outline(object, curve ? RS_MAP_POLYLINE : RS_MAP_POLYGON, affine);
    } else if (g_str_equal(type, "RectangleShape2D")) {
        rs_scene_set_box(object, RS_MAP_RECTANGLE, rs_godot_pair(rs_godot_get(shape, "size"), 20),
                         affine);
    } else if (is_among(" CircleShape2D CapsuleShape2D ", type)) {
        rs_scene_set_box(object, RS_MAP_ELLIPSE,
                         (RsMapPoint){width, g_str_has_prefix(type, "Circle") ? width : height},
                         affine);
    } else {
        return FALSE;
    }
    return TRUE;
}

static RsMapObject *add_object(RsSource *source, const RsGodotNode *node, RsAffine to_map,
                               RsMapLayer *layer)
{
    const RsGodotSection *section = node->section;
    const char *name = rs_godot_head(section, "name");
    const char *kind = cJSON_GetStringValue(rs_godot_get(section, "metadata/type"));
    const char *scene = rs_godot_scene_name(section);
    RsMapObject *object = rs_map_object_add(layer->objects);
    object->id = g_strdup(node->path);
    object->class_name = kind     ? g_strdup(kind)
                         : *scene ? rs_file_stem(scene)
                                  : rs_scene_class_name(name);
    object->name = *name && g_strcmp0(name, object->class_name) != 0 ? g_strdup(name) : NULL;
    object->visible = node->visible;
    if (!read_shape(node, to_map, object))
        rs_scene_set_box(object, RS_MAP_POINT, (RsMapPoint){0},
                         rs_affine_join(to_map, node->affine));
    read_values(source, node, object);
    return object;
}

/* An area or a static body is an object for each of its shapes. */
static gboolean take_shape(RsSource *source, const RsGodotNode *node, RsMapObject *owner,
                           RsAffine to_map, RsMapLayer *layer)
{
    if (!g_str_has_prefix(rs_godot_head(node->section, "type"), "Collision") ||
        !is_among(" Area2D StaticBody2D ", rs_godot_head(node->parent->section, "type")))
        return FALSE;
    if (owner->shape != RS_MAP_POINT)
        owner = add_object(source, node->parent, to_map, layer);
    return read_shape(node, to_map, owner);
}

/* Of a node that is no object. The metadata of the root and of layers are their properties. */
static void count_values(RsSource *source, const RsGodotNode *node)
{
    rs_tally_add(source->left_out, rs_godot_resource(node->section, "script") != NULL, "script",
                 "on the room, its layers or its groups", rs_godot_head(node->section, "name"));
    g_autoptr(GPtrArray) values =
        rs_godot_values(node->parent && !node->is_layer ? node->section : NULL);
    RS_PTR_ARRAY_EACH (const cJSON, value, values) {
        const char *name = rs_godot_metadata_name(value);
        if (name)
            rs_tally_add(source->left_out, 1, "value", "in the metadata of a group", name);
    }
}

gboolean rs_godot_read_objects(RsSource *source, const GPtrArray *nodes, RsAffine to_map,
                               gboolean is_ours, RsTileMap *map, GError **error)
{
    RsMapLayer *layer = rs_tile_map_add_layer(map, "Objects", RS_MAP_OBJECT_LAYER);
    /* A node -> the object that it is, or is a part of. */
    g_autoptr(GHashTable) owners = g_hash_table_new(NULL, NULL);
    RS_PTR_ARRAY_EACH (RsGodotNode, node, nodes) {
        const char *type = rs_godot_head(node->section, "type");
        RsMapObject *owner = g_hash_table_lookup(owners, node->parent);
        gboolean is_instance = *rs_godot_scene_name(node->section) && !node->is_unpacked;
        gboolean is_group =
            is_among(" Node Node2D ", type) &&
            (node->children->len > 0 || (is_ours && is_among(" Actors Entities ", node->path)));
        if (!node->is_object && (node->holds_tiles || (is_group && !owner)) && !is_ours)
            count_values(source, node);
        if ((node->holds_tiles && !node->is_object) ||
            (is_ours && is_derived(node) && !g_str_equal(type, "Path2D")))
            continue;
        if (!rs_source_count_object(source, error))
            return rs_error_locate(error, node->section->file->path, node->section->line, 1);
        if (node->is_object) {
            RsMapObject *object = add_object(source, node, to_map, layer);
            g_hash_table_insert(owners, node, is_group ? NULL : object);
        } else if (owner && !is_instance) {
            g_hash_table_insert(owners, node, owner);
            gboolean is_exported = rs_map_property_find(owner->properties, "roomsmith_id") != NULL;
            gboolean is_own = g_strcmp0(owner->id, node->parent->path) == 0;
            if (!(is_own && take_shape(source, node, owner, to_map, layer)) && !is_exported)
                rs_tally_add(source->left_out, 1, "node", "inside an object",
                             *type ? type : node->path);
        } else if (is_instance ||
                   (!is_group && g_str_has_suffix(type, "2D") && !g_str_equal(type, "Camera2D"))) {
            RsMapObject *object = add_object(source, node, to_map, layer);
            if (is_ours && is_derived(node))
                rs_map_property_set(object->properties, "roomsmith_id", RS_MAP_TEXT, "");
            g_hash_table_insert(owners, node, object);
        } else {
            rs_tally_add(source->left_out, !is_group, "node", "with no place in the room",
                         *type ? type : node->path);
        }
    }
    return TRUE;
}
