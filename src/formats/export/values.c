#include "formats/export/values.h"

#include "io/file.h"
#include "model/room_header.h"

/* Keeps the text in `buffer` for as long as the room, and empties the buffer. */
static const char *keep(RsExportRoom *export, RsBuffer *buffer)
{
    const char *text = g_string_chunk_insert(export->strings, rs_buffer_string(buffer));
    buffer->length = 0;
    return text;
}

static void add(GArray *properties, const char *name, RsValueType type, const char *text)
{
    g_array_append_vals(properties, &(RsProperty){name, type, text}, 1);
}

/* The first of each name stays. */
static GArray *drop_repeats(GArray *properties)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    RsProperty *all = (RsProperty *)properties->data;
    guint kept = 0;
    for (guint i = 0; i < properties->len; i++)
        if (g_hash_table_add(seen, (gpointer)all[i].name))
            all[kept++] = all[i];
    return g_array_set_size(properties, kept);
}

GArray *rs_export_room_properties(RsExportRoom *export, RsPropertyKinds kinds)
{
    const RsRoom *room = export->room;
    GArray *properties = g_array_sized_new(FALSE, FALSE, sizeof(RsProperty), 4);
    if (kinds & RS_PROPERTIES_FIXED) {
        g_autofree char *tags = g_strjoinv(", ", room->tags);
        const char *slash = strrchr(export->name, '/');
        const char *stem = slash ? slash + 1 : export->name;
        add(properties, "name", RS_VALUE_STRING, room->name ? room->name : stem);
        add(properties, "tags", RS_VALUE_STRING, g_string_chunk_insert(export->strings, tags));
        /* Half of all seeds are too large for the signed integers of Tiled and LDtk. */
        g_auto(RsBuffer) seed = {0};
        rs_buffer_int(&seed, room->seed);
        add(properties, "seed", RS_VALUE_STRING, keep(export, &seed));
        if (export->rolled_from)
            add(properties, "room", RS_VALUE_STRING, export->rolled_from);
        const int *margin = export->margin;
        if (export->group->margin) {
            rs_buffer_format(&seed, "[%d, %d, %d, %d]", margin[0], margin[1], margin[2], margin[3]);
            add(properties, "margin", RS_VALUE_STRING, keep(export, &seed));
        }
    }
    if (!(kinds & RS_PROPERTIES_OWN) ||
        (!room->extra_keys->len && !room->markers->kinds->room->len))
        return properties;
    g_autoptr(GArray) own = rs_room_values(room);
    RS_ARRAY_EACH (const RsProperty, value, own) {
        RsProperty kept = *value;
        kept.text = g_string_chunk_insert(export->strings, value->text);
        kept.owned = NULL;
        g_array_append_val(properties, kept);
    }
    return drop_repeats(properties);
}

static void add_door(RsExportRoom *export, GArray *properties, const RsDoor *door, RsBuffer *text)
{
    add(properties, "facing", RS_VALUE_STRING, rs_direction_name(door->facing));
    rs_buffer_int(text, door->width);
    add(properties, "width", RS_VALUE_INT, keep(export, text));
    add(properties, "leads_out", RS_VALUE_BOOL, door->leads_out ? "true" : "false");
    rs_buffer_points(text, (RsPoint *)door->cells->data, door->cells->len, (RsPoint){0});
    add(properties, "cells", RS_VALUE_STRING, keep(export, text));
}

GArray *rs_export_entity_properties(RsExportRoom *export, guint entity, RsPropertyKinds kinds)
{
    const RsEntity *owner = &g_array_index(rs_export_room_entities(export), RsEntity, entity);
    GArray *properties = g_array_sized_new(FALSE, FALSE, sizeof(RsProperty), 8);
    g_auto(RsBuffer) text = {0};
    if (kinds & RS_PROPERTIES_FIXED && owner->door.cells)
        add_door(export, properties, &owner->door, &text);
    else if (kinds & RS_PROPERTIES_FIXED && owner->facing != RS_NO_FACING)
        add(properties, "facing", RS_VALUE_STRING, rs_direction_name(owner->facing));
    const RsSeal *seal = kinds & RS_PROPERTIES_SEAL ? rs_export_room_seal(export, entity) : NULL;
    if (seal) {
        rs_export_json_seal(export->theme, seal, &text);
        add(properties, "seal", RS_VALUE_STRING, keep(export, &text));
    }
    if (seal && seal->with) {
        rs_export_json_seal_with(export->theme, seal, &text);
        add(properties, "seal_with", RS_VALUE_STRING, keep(export, &text));
    }
    if (!(kinds & RS_PROPERTIES_OWN) || !owner->properties->len)
        return properties;
    gboolean may_repeat = properties->len > 0;
    g_array_append_vals(properties, owner->properties->data, owner->properties->len);
    return may_repeat ? drop_repeats(properties) : properties;
}

const char *rs_export_room_header(RsExportRoom *export)
{
    g_autoptr(GPtrArray) lines = rs_room_header_lines(export->room, RS_HEADER_WITHOUT_OBJECTS);
    g_auto(RsBuffer) header = {0};
    rs_buffer_text(&header, rs_room_format(export->room) == 2 ? "format: 2\n" : "");
    for (guint i = 0; i < lines->len; i++)
        rs_buffer_format(&header, "%s\n", g_ptr_array_index(lines, i));
    return keep(export, &header);
}

static gpointer print_kinds(const RsExportRoom *export)
{
    char *text = rs_kinds_print_without_icons(export->room->markers->kinds);
    cJSON_Minify(text);
    return text;
}

const char *rs_export_room_kinds(RsExportRoom *export)
{
    static const RsExportCache kinds = {print_kinds, g_free, TRUE};
    return rs_export_room_cached(export, &kinds);
}

const char *rs_export_entity_place(RsExportRoom *export, const RsEntity *entity)
{
    gboolean is_area = entity->shape != RS_OBJECT_POINT;
    g_auto(RsBuffer) text = {0};
    rs_buffer_format(&text, "%g,%g %g,%g", entity->middle.x, entity->middle.y,
                     is_area ? entity->box.width * export->theme->tile_width : 0.0,
                     is_area ? entity->box.height * export->theme->tile_height : 0.0);
    return keep(export, &text);
}

GArray *rs_export_map_properties(RsExportRoom *export)
{
    GArray *properties = rs_export_room_properties(export, RS_PROPERTIES_ALL);
    add(properties, RS_HEADER_PROPERTY, RS_VALUE_STRING, rs_export_room_header(export));
    return properties;
}

const char *rs_value_type_name(RsValueType type)
{
    static const char *const names[] = {"string", "int", "float", "bool"};
    return names[type];
}

void rs_export_shape_outline(const RsShape *shape, RsBuffer *out)
{
    if (shape->type == RS_SHAPE_POLYGON)
        rs_buffer_points(out, shape->points, shape->point_count,
                         (RsPoint){shape->rect.x, shape->rect.y});
    else
        rs_buffer_text(out, shape->type == RS_SHAPE_RECT ? "rect" : "ellipse");
}

void rs_export_layer_suffixes(const RsTheme *theme, const char *extension, GPtrArray *suffixes)
{
    for (int i = 0; i < theme->layer_count; i++) {
        g_autofree char *layer = rs_file_safe_name(theme->layers[i].name);
        g_ptr_array_add(suffixes, g_strconcat(".", layer, extension, NULL));
    }
}

void rs_export_json_value(const RsProperty *property, RsBuffer *out)
{
    rs_buffer_format(out, property->type == RS_VALUE_STRING ? "%j" : "%s", property->text);
}

void rs_export_json_properties(const GArray *properties, RsBuffer *out)
{
    rs_buffer_text(out, "{");
    for (guint i = 0; i < properties->len; i++) {
        const RsProperty *property = &g_array_index(properties, RsProperty, i);
        rs_buffer_format(out, i ? ", %j: " : "%j: ", property->name);
        rs_property_write_json(property, out);
    }
    rs_buffer_text(out, "}");
}

void rs_export_json_strings(GStrv strings, RsBuffer *out)
{
    rs_buffer_text(out, "[");
    for (int i = 0; strings[i]; i++)
        rs_buffer_format(out, i ? ", %j" : "%j", strings[i]);
    rs_buffer_text(out, "]");
}

void rs_export_json_corners(const RsTheme *theme, const RsEntity *entity, RsBuffer *out)
{
    g_autoptr(GArray) corners = rs_entity_corners(entity, theme);
    const char *before = "[";
    RS_ARRAY_EACH (const RsPlace, corner, corners) {
        rs_buffer_format(out, "%s[%g, %g]", before, corner->x, corner->y);
        before = ", ";
    }
    rs_buffer_text(out, "]");
}

void rs_export_json_collider(const RsShape *shape, RsBuffer *out)
{
    RsRect rect = shape->rect;
    rs_buffer_format(out, "{'kind': %j, 'rect': [%d, %d, %d, %d]", shape->kind, rect.x, rect.y,
                     rect.width, rect.height);
    if (shape->type == RS_SHAPE_ELLIPSE)
        rs_buffer_format(out, ", 'shape': 'ellipse'");
    if (shape->type == RS_SHAPE_POLYGON) {
        rs_buffer_format(out, ", 'shape': 'polygon', 'points': ");
        rs_export_shape_outline(shape, out);
    }
    rs_buffer_text(out, "}");
}

void rs_export_json_seal(const RsTheme *theme, const RsSeal *seal, RsBuffer *out)
{
    rs_buffer_text(out, "{");
    if (seal->doors) {
        rs_buffer_format(out, "'doors': ");
        rs_buffer_points(out, (RsPoint *)seal->doors->data, seal->doors->len, (RsPoint){0});
        rs_buffer_text(out, ", ");
    }
    rs_buffer_format(out, "'tiles': [");
    for (guint i = 0; i < seal->tiles->len; i++) {
        const RsPatchCell *patch = &g_array_index(seal->tiles, RsPatchCell, i);
        rs_buffer_format(out, "%s{'layer': %j, 'x': %d, 'y': %d, 'tile': %u}", i ? ", " : "",
                         theme->layers[patch->layer].name, patch->x, patch->y,
                         rs_cell_tiled_id(patch->cell));
    }
    rs_buffer_format(out, "], 'colliders': [");
    for (guint i = 0; i < seal->colliders->len; i++) {
        rs_buffer_text(out, i ? ", " : "");
        rs_export_json_collider(&g_array_index(seal->colliders, RsShape, i), out);
    }
    rs_buffer_text(out, "]}");
}

void rs_export_json_seal_with(const RsTheme *theme, const RsSeal *seal, RsBuffer *out)
{
    for (guint i = 0; i < seal->with->len; i++) {
        rs_buffer_text(out, i ? ", " : "[");
        rs_export_json_seal(theme, &g_array_index(seal->with, RsSeal, i), out);
    }
    rs_buffer_text(out, "]");
}

char *rs_export_identifier(const char *name)
{
    GString *word = g_string_new(g_ascii_isdigit(name[0]) || !name[0] ? "_" : "");
    for (const char *at = name; *at; at++)
        if ((*at & 0xc0) != 0x80)
            g_string_append_c(word, g_ascii_isalnum(*at) ? *at : '_');
    return g_string_free(word, FALSE);
}

GPtrArray *rs_export_identifiers(const GPtrArray *names)
{
    GPtrArray *words = g_ptr_array_new_full(names->len, g_free);
    g_autoptr(GHashTable) taken = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < names->len; i++) {
        char *word = rs_export_identifier(g_ptr_array_index(names, i));
        while (g_hash_table_contains(taken, word)) {
            g_autofree char *plain = word;
            word = g_strdup_printf("%s_%u", plain, i + 1);
        }
        g_hash_table_add(taken, word);
        g_ptr_array_add(words, word);
    }
    return words;
}

GPtrArray *rs_export_layer_identifiers(const RsTheme *theme, const char *const *taken)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (; *taken; taken++)
        g_ptr_array_add(names, (gpointer)*taken);
    guint taken_count = names->len;
    for (int i = 0; i < theme->layer_count; i++)
        g_ptr_array_add(names, theme->layers[i].name);
    return g_ptr_array_remove_range(rs_export_identifiers(names), 0, taken_count);
}
