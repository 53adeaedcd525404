/* A room's entities as Godot's nodes. */
#include "formats/export/godot_scene.h"
#include "formats/export/values.h"

/* All physics layers but those of pits and other colliders, 2 and 3. */
#define AREA_MASK (G_MAXUINT32 & ~6U)

/* What is said of one entity's properties. */
typedef struct {
    RsBuffer metadata;
    RsBuffer variables, node_paths; /* of an instanced scene's script */
} Fields;

/* Ends the node at `path` with the patch's tiles, and adds its shapes and occluders, switched off.
 * They are in the room's pixels. */
static void write_patch(RsGodotScene *scene, const RsEntity *door, const char *path,
                        const RsSeal *patch)
{
    RsBuffer *out = &scene->nodes;
    rs_buffer_text(out, "metadata/seal_tiles = ");
    rs_godot_write_patch(scene, patch->tiles);
    rs_buffer_format(out,
                     "\n\n[node name='Seal' type='StaticBody2D' parent='%s']\n"
                     "position = Vector2(%g, %g)\n",
                     path, 0 - door->middle.x, 0 - door->middle.y);
    g_autofree char *body = g_strconcat(path, "/Seal", NULL);
    for (guint i = 0; i < patch->colliders->len; i++) {
        rs_godot_write_polygon(scene, &g_array_index(patch->colliders, RsShape, i), i + 1, body);
        rs_buffer_text(out, "disabled = true\n");
    }
    rs_buffer_format(out,
                     "\n[node name='Occluders' type='Node2D' parent='%s']\n"
                     "visible = false\nposition = Vector2(%g, %g)\n",
                     path, 0 - door->middle.x, 0 - door->middle.y);
    g_autofree char *occluders = g_strconcat(path, "/Occluders", NULL);
    rs_godot_write_occluders(scene, patch->colliders, occluders);
}

/* The names of the doors that begin on `cells`. Doors are the first entities. */
static void write_door_names(const GArray *entities, const GArray *cells, RsBuffer *out)
{
    const char *comma = "";
    RS_ARRAY_EACH (const RsPoint, cell, cells) {
        guint place = 0;
        while (!rs_point_equal(g_array_index(entities, RsEntity, place).cell, *cell))
            place++;
        g_autofree char *name =
            rs_godot_entity_name(&g_array_index(entities, RsEntity, place), place);
        rs_buffer_format(out, "%sNodePath('../../%s')", comma, name);
        comma = ", ";
    }
}

static void write_seal(RsGodotScene *scene, guint place, const char *path, const RsSeal *seal)
{
    const GArray *entities = rs_export_room_entities(scene->export);
    const RsEntity *door = &g_array_index(entities, RsEntity, place);
    RsBuffer *out = &scene->nodes;
    write_patch(scene, door, path, seal);
    rs_buffer_format(
        out,
        "\n[node name='Navigation' type='NavigationRegion2D' parent='%s']\n"
        "position = Vector2(%g, %g)\nnavigation_polygon = SubResource('navigation_%u')\n",
        path, 0 - door->middle.x, 0 - door->middle.y, place + 1);
    for (guint i = 0; seal->with && i < seal->with->len; i++) {
        const RsSeal *more = &g_array_index(seal->with, RsSeal, i);
        rs_buffer_format(out,
                         "\n[node name='With%u' type='Node2D' parent='%s']\nmetadata/doors = [",
                         i + 1, path);
        write_door_names(entities, more->doors, out);
        rs_buffer_text(out, "]\n");
        g_autofree char *own = g_strdup_printf("%s/With%u", path, i + 1);
        write_patch(scene, door, own, more);
    }
}

/* Fields with these names would undo the node itself, so they are only in its metadata. */
static gboolean is_variable(const char *name)
{
    static const char *const kept[] = {
        "name",      "owner",           "script",           "position",
        "transform", "global_position", "global_transform", NULL};
    return !g_strv_contains(kept, name);
}

static void gather_fields(RsGodotScene *scene, guint place, gboolean is_instance, Fields *fields)
{
    g_autoptr(GArray) properties =
        rs_export_entity_properties(scene->export, place, RS_PROPERTIES_FIXED | RS_PROPERTIES_OWN);
    g_auto(RsBuffer) value = {0};
    RS_ARRAY_EACH (const RsProperty, property, properties) {
        value.length = 0;
        gboolean names_nodes = rs_godot_write_value(scene, property, TRUE, &value);
        rs_buffer_format(&fields->metadata, fields->metadata.length ? ", %j: %s" : "%j: %s",
                         property->name, rs_buffer_string(&value));
        g_autofree char *word = is_instance ? rs_export_identifier(property->name) : NULL;
        if (!word || !is_variable(word))
            continue;
        rs_buffer_format(&fields->variables, "%s = %s\n", word, rs_buffer_string(&value));
        if (names_nodes)
            rs_buffer_format(&fields->node_paths, fields->node_paths.length ? ", %j" : "%j", word);
    }
}

/* Its number among the scenes that the room instances. */
static guint add_scene(RsGodotScene *scene, const char *path)
{
    guint place;
    if (g_ptr_array_find_with_equal_func(scene->scenes, path, g_str_equal, &place))
        return place + 1;
    g_ptr_array_add(scene->scenes, (gpointer)path);
    g_autofree char *whole = g_strconcat(strstr(path, "://") ? "" : "res://", path, NULL);
    rs_buffer_format(&scene->external, "[ext_resource type='PackedScene' path=%j id='scene_%u']\n",
                     whole, scene->scenes->len);
    return scene->scenes->len;
}

static void begin_node(RsGodotScene *scene, const RsEntity *entity, const char *name,
                       Fields *fields)
{
    RsBuffer *out = &scene->nodes;
    rs_buffer_format(out, "\n[node name='%s' ", name);
    if (entity->scene) {
        rs_buffer_format(out, "parent='Entities' ");
        if (fields->node_paths.length)
            rs_buffer_format(out, "node_paths=PackedStringArray(%s) ",
                             rs_buffer_string(&fields->node_paths));
        rs_buffer_format(out, "instance=ExtResource('scene_%u')]\nz_index = %d\n%s",
                         add_scene(scene, entity->scene), RS_GODOT_ABOVE,
                         rs_buffer_string(&fields->variables));
    } else if (entity->shape != RS_OBJECT_POINT) {
        rs_buffer_format(
            out, "type='Area2D' parent='Entities']\ncollision_layer = 0\ncollision_mask = %u\n",
            AREA_MASK);
    } else {
        rs_buffer_format(out, "type='Marker2D' parent='Entities']\n");
    }
}

static void write_entity(RsGodotScene *scene, guint place)
{
    RsExportRoom *export = scene->export;
    const RsEntity *entity = &g_array_index(rs_export_room_entities(export), RsEntity, place);
    g_autofree char *name = rs_godot_entity_name(entity, place);
    g_autofree char *path = g_strconcat("Entities/", name, NULL);
    Fields fields = {0};
    gather_fields(scene, place, entity->scene != NULL, &fields);
    begin_node(scene, entity, name, &fields);
    rs_buffer_format(&scene->nodes,
                     "position = Vector2(%g, %g)\nmetadata/type = %j\nmetadata/id = %j\n"
                     "metadata/properties = {%s}\n",
                     entity->middle.x, entity->middle.y, entity->type, entity->id,
                     rs_buffer_string(&fields.metadata));
    g_autofree char *line = entity->object ? rs_object_line(entity->object) : NULL;
    if (line)
        rs_buffer_format(&scene->nodes, "metadata/roomsmith_object = %j\n", line);
    rs_buffer_format(&scene->nodes, "metadata/roomsmith_place = %j\n",
                     rs_export_entity_place(export, entity));
    rs_buffer_clear(&fields.metadata);
    rs_buffer_clear(&fields.variables);
    rs_buffer_clear(&fields.node_paths);
    const RsSeal *seal = rs_export_room_seal(export, place);
    if (seal)
        write_seal(scene, place, path, seal);
    if (entity->shape != RS_OBJECT_POINT)
        rs_godot_write_area_shape(scene, entity, path);
    g_autoptr(GArray) colliders = entity->scene ? NULL : rs_entity_colliders(entity, export->theme);
    if (colliders)
        rs_godot_write_colliders(scene, colliders, path, entity->middle);
}

void rs_godot_write_entities(RsGodotScene *scene)
{
    rs_buffer_format(&scene->nodes,
                     "\n[node name='Entities' type='Node2D' parent='.']\ny_sort_enabled = true\n");
    for (guint i = 0; i < rs_export_room_entities(scene->export)->len; i++)
        write_entity(scene, i);
}
