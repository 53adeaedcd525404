/* A room's entities as Godot's nodes. */
#include "formats/export/godot_scene.h"
#include "formats/export/values.h"

/* A door's children are in the room's pixels. The seal's shapes and occluders are switched off. */
static void write_seal(RsGodotScene *scene, guint place, const char *path, const RsSeal *seal)
{
    const RsEntity *door = &g_array_index(rs_export_room_entities(scene->export), RsEntity, place);
    RsBuffer *out = &scene->nodes;
    double x = 0.0 - door->x, y = 0.0 - door->y;
    rs_buffer_text(out, "metadata/seal_tiles = ");
    rs_godot_write_patch(scene, seal->tiles);
    rs_buffer_format(out,
                     "\n\n[node name='Seal' type='StaticBody2D' parent='%s']\n"
                     "position = Vector2(%g, %g)\n",
                     path, x, y);
    g_autofree char *body = g_strconcat(path, "/Seal", NULL);
    for (guint i = 0; i < seal->colliders->len; i++) {
        rs_godot_write_polygon(scene, &g_array_index(seal->colliders, RsShape, i), i + 1, body);
        rs_buffer_text(out, "disabled = true\n");
    }
    rs_buffer_format(
        out,
        "\n[node name='Navigation' type='NavigationRegion2D' parent='%s']\n"
        "position = Vector2(%g, %g)\nnavigation_polygon = SubResource('navigation_%u')\n"
        "\n[node name='Occluders' type='Node2D' parent='%s']\n"
        "visible = false\nposition = Vector2(%g, %g)\n",
        path, x, y, place + 1, path, x, y);
    g_autofree char *occluders = g_strconcat(path, "/Occluders", NULL);
    rs_godot_write_occluders(scene, seal->colliders, occluders);
}

static void write_entity(RsGodotScene *scene, guint place)
{
    RsExportRoom *export = scene->export;
    RsBuffer *out = &scene->nodes;
    const RsEntity *entity = &g_array_index(rs_export_room_entities(export), RsEntity, place);
    g_autofree char *word = rs_export_identifier(entity->type);
    g_autofree char *name = g_strdup_printf("%s_%u", word, place + 1);
    g_autofree char *path = g_strconcat("Entities/", name, NULL);
    rs_buffer_format(out,
                     "\n[node name='%s' type='Marker2D' parent='Entities']\n"
                     "position = Vector2(%d, %d)\nmetadata/type = %j\nmetadata/properties = ",
                     name, entity->x, entity->y, entity->type);
    g_autoptr(GArray) properties =
        rs_export_entity_properties(export, place, RS_PROPERTIES_FIXED | RS_PROPERTIES_OWN);
    rs_export_json_properties(properties, out);
    rs_buffer_text(out, "\n");
    const RsSeal *seal = rs_export_room_seal(export, place);
    if (seal)
        write_seal(scene, place, path, seal);
}

void rs_godot_write_entities(RsGodotScene *scene)
{
    rs_buffer_format(&scene->nodes,
                     "\n[node name='Entities' type='Node2D' parent='.']\ny_sort_enabled = true\n");
    for (guint i = 0; i < rs_export_room_entities(scene->export)->len; i++)
        write_entity(scene, i);
}
