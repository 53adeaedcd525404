/* The objects of our own Tiled and LDtk exports, with what was done to them there. */
#include "batch/import_room.h"

#include "formats/export/tiled.h"
#include "io/json.h"

#include <math.h>

#define LDTK_LINE "roomsmith_object"
#define LDTK_ID "roomsmith_id"

static gboolean ldtk_gives_ids(const RsMapCatalogue *catalogue)
{
    RS_PTR_ARRAY_EACH (const RsMapClass, declared, catalogue->classes) {
        if (rs_map_property_find(declared->fields, LDTK_ID))
            return TRUE;
    }
    return FALSE;
}

gboolean rs_import_is_exported(const RsSourceGrid *grid, const RsMapLayer *layer,
                               const RsMapObject *object)
{
    if (!grid->header_is_whole)
        return FALSE;
    if (((const RsMapLayer *)grid->read_layers->pdata[0])->values)
        return rs_map_property_text(object->properties, LDTK_ID) ||
               g_str_equal(layer->name, "Colliders") || !ldtk_gives_ids(grid->map->catalogue);
    for (int i = 0; i < RS_TILED_LAYER_COUNT; i++) {
        if (i != RS_TILED_ENTITIES && g_str_equal(layer->name, rs_tiled_layer_names[i]))
            return TRUE;
    }
    /* What a marker or the theme gives is named as its class is. */
    return rs_map_property_find(object->properties, RS_GIVEN_PROPERTY) ||
           (object->class_name && (g_str_has_prefix(object->class_name, "roomsmith:") ||
                                   g_strcmp0(object->name, object->class_name) == 0));
}

static char *path_text(const RsTileMap *map, const RsMapObject *line)
{
    g_autoptr(GArray) places = g_array_new(FALSE, FALSE, sizeof(RsPlace));
    for (guint i = 0; i < MAX(line->points->len, 1); i++) {
        RsPlace place = rs_import_place(
            map, line,
            line->points->len ? g_array_index(line->points, RsMapPoint, i) : line->pivot);
        g_array_append_val(places, place);
    }
    GString *text = g_string_new(NULL);
    rs_places_append(text, places);
    return g_string_free(text, FALSE);
}

/* `by_id` holds the map's objects. `field` may be NULL. NULL for no value. */
static char *tiled_value(const RsTileMap *map, GHashTable *by_id, const RsField *field,
                         const RsMapProperty *property)
{
    const char *text = property->values->len > 0 ? property->values->pdata[0] : NULL;
    if (!text || !field)
        return g_strdup(text);
    if (property->type == RS_MAP_REF) {
        const RsMapObject *target = g_hash_table_lookup(by_id, text);
        const char *id = target ? rs_map_property_text(target->properties, "roomsmith:id") : NULL;
        if (target && field->type == RS_FIELD_PATH)
            return path_text(map, target);
        return g_strdup(id || !target ? id : target->name);
    }
    gboolean is_json =
        field->is_list || field->type == RS_FIELD_CELL || field->type == RS_FIELD_PATH;
    g_autoptr(RsJsonFile) json = is_json ? rs_json_parse(text, strlen(text), NULL, NULL) : NULL;
    char *clean = json ? rs_field_text_of_json(field, rs_json_root(json).node)
                       : rs_import_field_text(field, property);
    return clean ? clean : g_strdup(text);
}

static gboolean differs(const RsField *field, const char *text, const char *other)
{
    g_autofree char *a = rs_field_clean(field, text, NULL);
    g_autofree char *b = other ? rs_field_clean(field, other, NULL) : NULL;
    return a && g_strcmp0(a, b) != 0;
}

static void add_tiled_object(RsRoom *room, const RsTileMap *map, GHashTable *by_id,
                             const RsMapObject *from, const char *given)
{
    RsObject object = rs_import_object_shape(map, from);
    const RsKind *kind = rs_kinds_find(room->markers->kinds, object.kind);
    const char *offset = rs_map_property_text(from->properties, RS_OFFSET_PROPERTY);
    RsPlace by;
    if (offset && *offset++ == '[' && rs_place_take(&offset, ',', &by)) {
        object.box.x = rs_place_round(object.box.x - by.x / map->cell_width);
        object.box.y = rs_place_round(object.box.y - by.y / map->cell_height);
    }
    g_auto(GStrv) keys = g_strsplit(given, " ", -1);
    for (char **key = keys; *key; key++) {
        const RsMapProperty *property = rs_map_property_find(from->properties, *key);
        g_autofree char *text = property
                                    ? tiled_value(map, by_id, rs_kind_field(kind, *key), property)
                                    : g_strdup(g_str_equal(*key, "id") ? from->name : NULL);
        if (text)
            rs_object_set(&object, *key, text);
    }
    /* A default that was changed in Tiled is now the object's own. */
    RS_PTR_ARRAY_EACH (const RsMapProperty, property, from->properties) {
        const RsField *field = rs_kind_field(kind, property->name);
        g_autofree char *text = field ? tiled_value(map, by_id, field, property) : NULL;
        if (text && !rs_object_get(&object, field->name) && differs(field, text, field->fallback))
            rs_object_set(&object, field->name, text);
    }
    g_array_append_val(room->objects, object);
}

/* The line has what LDtk cannot hold. Moves by whole cells and plain values are taken over it. */
static void add_ldtk_object(RsRoom *room, const RsTileMap *map, const RsMapObject *from,
                            const char *line, RsTally *left_out)
{
    g_autofree char *text = g_strdup_printf("format: 2\n%s\n---\n#\n", line);
    g_autoptr(RsRoom) holder = rs_room_parse(text, strlen(text), NULL, room->markers, NULL);
    if (!holder || holder->objects->len != 1) {
        rs_tally_add(left_out, 1, "object", "whose " LDTK_LINE " field is damaged", line);
        return;
    }
    RsObject object = rs_object_copy(&g_array_index(holder->objects, RsObject, 0));
    RsPlace now = rs_import_place(
        map, from, (RsMapPoint){from->x + from->width / 2, from->y + from->height / 2});
    /* Less than a cell may be the theme's offset. */
    double dx = now.x + 0.5 - object.box.x - object.box.width / 2;
    double dy = now.y + 0.5 - object.box.y - object.box.height / 2;
    object.box.x = rs_place_round(object.box.x + (fabs(dx) > 0.75 ? round(dx) : 0));
    object.box.y = rs_place_round(object.box.y + (fabs(dy) > 0.75 ? round(dy) : 0));
    const RsKind *kind = rs_kinds_find(room->markers->kinds, object.kind);
    RS_PTR_ARRAY_EACH (const RsMapProperty, property, from->properties) {
        const RsField *field = rs_kind_field(kind, property->name);
        if (!field || property->values->len == 0 ||
            (field->type > RS_FIELD_TEXT && field->type != RS_FIELD_ENUM))
            continue;
        const char *was = rs_object_get(&object, field->name);
        was = was ? was : field->fallback;
        g_autofree char *value = rs_import_field_text(field, property);
        if (value && differs(field, value, !was && field->type == RS_FIELD_BOOL ? "false" : was))
            rs_object_set(&object, field->name, value);
    }
    g_array_append_val(room->objects, object);
}

void rs_import_add_exported(RsRoom *room, const RsImportRoom *plan, RsTally *left_out)
{
    const RsTileMap *map = plan->grid->map;
    g_autoptr(GHashTable) by_id = g_hash_table_new(g_str_hash, g_str_equal);
    RS_PTR_ARRAY_EACH (const RsMapLayer, layer, map->layers) {
        RS_PTR_ARRAY_EACH (RsMapObject, object, layer->objects) {
            if (object->id)
                g_hash_table_insert(by_id, object->id, object);
        }
    }
    RS_PTR_ARRAY_EACH (const RsMapLayer, layer, map->layers) {
        RS_PTR_ARRAY_EACH (const RsMapObject, object, layer->objects) {
            const char *given = rs_map_property_text(object->properties, RS_GIVEN_PROPERTY);
            const char *line = rs_map_property_text(object->properties, LDTK_LINE);
            if (plan->is_piece || room->objects->len >= RS_ROOM_MAX_NOTES)
                rs_tally_add(left_out, (given || line) && plan->part.x + plan->part.y == 0,
                             "object", "of an export that was split, or has too many", NULL);
            else if (given)
                add_tiled_object(room, map, by_id, object, given);
            else if (line)
                add_ldtk_object(room, map, object, line, left_out);
        }
    }
}
