/* The objects of our own exports, and what was done to them in Tiled. */
#include "batch/import_room.h"

#include "formats/export/tiled.h"
#include "io/json.h"

static gboolean ldtk_gives_ids(const RsMapCatalogue *catalogue)
{
    RS_PTR_ARRAY_EACH (const RsMapClass, declared, catalogue->classes) {
        if (rs_map_property_find(declared->fields, RS_IMPORT_OWN_ID))
            return TRUE;
    }
    return FALSE;
}

gboolean rs_import_is_exported(const RsSourceGrid *grid, const RsMapLayer *layer,
                               const RsMapObject *object)
{
    if (!grid->header_is_whole)
        return FALSE;
    if (rs_map_property_text(object->properties, RS_IMPORT_OWN_ID))
        return TRUE;
    if (((const RsMapLayer *)grid->read_layers->pdata[0])->values)
        return g_str_equal(layer->name, "Colliders") || !ldtk_gives_ids(grid->map->catalogue);
    if (!rs_map_property_find(grid->map->properties, RS_HEADER_PROPERTY))
        return FALSE;
    for (int i = 0; i < RS_TILED_LAYER_COUNT; i++) {
        if (i != RS_TILED_ENTITIES && g_str_equal(layer->name, rs_tiled_layer_names[i]))
            return TRUE;
    }
    /* What a marker or the theme gives is named as its class is. */
    return rs_map_property_find(object->properties, RS_GIVEN_PROPERTY) ||
           (object->class_name && (g_str_has_prefix(object->class_name, "roomsmith:") ||
                                   g_strcmp0(object->name, object->class_name) == 0));
}

char *rs_import_path_text(const RsTileMap *map, const RsMapObject *line)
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
            return rs_import_path_text(map, target);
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
            const char *line = rs_map_property_text(object->properties, RS_IMPORT_OWN_LINE);
            if (plan->is_piece || room->objects->len >= RS_ROOM_MAX_NOTES)
                rs_tally_add(left_out, (given || line) && plan->part.x + plan->part.y == 0,
                             "object", "of an export that was split, or has too many", NULL);
            else if (given)
                add_tiled_object(room, map, by_id, object, given);
        }
    }
    if (!plan->is_piece)
        rs_import_add_edited(room, map, by_id, left_out);
}
