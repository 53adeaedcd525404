/* Properties as Godot's own types. A path becomes a Path2D, and it and a ref are NodePaths. */
#include "formats/export/godot_scene.h"
#include "formats/export/values.h"

#include <math.h>

char *rs_godot_entity_name(const RsEntity *entity, guint place)
{
    g_autofree char *word = rs_export_identifier(entity->type);
    return g_strdup_printf("%s_%u", word, place + 1);
}

static void write_colour(const char *text, RsBuffer *out)
{
    rs_buffer_text(out, "Color(");
    for (gsize i = 0; i < 4; i++) {
        const char *pair = 1 + 2 * i < strlen(text) ? text + 1 + 2 * i : "ff";
        rs_buffer_format(out, i < 3 ? "%g, " : "%g)",
                         (g_ascii_xdigit_value(pair[0]) * 16 + g_ascii_xdigit_value(pair[1])) /
                             255.0);
    }
}

static void write_cell(const char *text, RsBuffer *out)
{
    RsPlace at = {0};
    rs_place_take(&text, ',', &at);
    gboolean is_whole = at.x == floor(at.x) && at.y == floor(at.y);
    rs_buffer_format(out, "Vector2%s(%g, %g)", is_whole ? "i" : "", at.x, at.y);
}

/* It lies under Paths, so that it stays where it is when its owner moves. */
static void write_path(RsGodotScene *scene, const RsProperty *property, const char *text,
                       const char *to_root, RsBuffer *out)
{
    const RsTheme *theme = scene->export->theme;
    g_autoptr(GArray) places = rs_places_parse(text);
    guint id = ++scene->resource_count;
    rs_buffer_format(&scene->resources,
                     "\n[sub_resource type='Curve2D' id='%u']\n"
                     "_data = {'points': PackedVector2Array(",
                     id);
    const char *comma = "";
    RS_ARRAY_EACH (const RsPlace, at, places) {
        rs_buffer_format(&scene->resources, "%s0, 0, 0, 0, %g, %g", comma,
                         (at->x + 0.5) * theme->tile_width, (at->y + 0.5) * theme->tile_height);
        comma = ", ";
    }
    rs_buffer_format(&scene->resources, ")}\npoint_count = %u\n", places->len);
    g_autofree char *word = rs_export_identifier(property->name);
    guint number = ++scene->path_count;
    rs_buffer_format(&scene->paths,
                     "\n[node name='%s_%u' type='Path2D' parent='Paths']\n"
                     "curve = SubResource('%u')\n",
                     word, number, id);
    rs_buffer_format(out, "NodePath('%sPaths/%s_%u')", to_root, word, number);
}

/* An id that names nothing stays a string. */
static gboolean write_ref(RsGodotScene *scene, const char *id, const char *to_root, RsBuffer *out)
{
    int place = rs_export_room_entity_place(scene->export, id);
    if (place < 0) {
        rs_buffer_json(out, id);
        return FALSE;
    }
    const GArray *entities = rs_export_room_entities(scene->export);
    g_autofree char *name = rs_godot_entity_name(&g_array_index(entities, RsEntity, place), place);
    rs_buffer_format(out, "NodePath('%s%s')", *to_root ? "../" : "Entities/", name);
    return TRUE;
}

static gboolean write_item(RsGodotScene *scene, const RsProperty *property, const char *text,
                           const char *to_root, RsBuffer *out)
{
    RsFieldType type = property->field->type;
    if (type == RS_FIELD_REF)
        return write_ref(scene, text, to_root, out);
    if (type == RS_FIELD_PATH)
        write_path(scene, property, text, to_root, out);
    else if (type == RS_FIELD_CELL)
        write_cell(text, out);
    else if (type == RS_FIELD_COLOUR)
        write_colour(text, out);
    else if (type == RS_FIELD_TEXT || type == RS_FIELD_ENUM)
        rs_buffer_json(out, text);
    else
        rs_buffer_format(out, type == RS_FIELD_FLOAT && !strpbrk(text, ".e") ? "%s.0" : "%s", text);
    return type == RS_FIELD_PATH;
}

gboolean rs_godot_write_value(RsGodotScene *scene, const RsProperty *property, gboolean of_entity,
                              RsBuffer *out)
{
    if (!property->field) {
        rs_export_json_value(property, out);
        return FALSE;
    }
    g_auto(GStrv) items = rs_field_items(property->field, property->text);
    gboolean names_nodes = *items != NULL;
    rs_buffer_text(out, property->field->is_list ? "[" : "");
    for (char **item = items; *item; item++) {
        rs_buffer_text(out, item == items ? "" : ", ");
        names_nodes &= write_item(scene, property, *item, of_entity ? "../../" : "", out);
    }
    rs_buffer_text(out, property->field->is_list ? "]" : "");
    return names_nodes;
}
