/* A map's objects and properties, as a room's objects and fields. */
#include "batch/import_room.h"

#include "formats/import/source.h"

#include <math.h>

typedef struct {
    RsRoom *room;
    const RsImportRoom *plan;
    const RsTileMap *map;
    const RsMarks *marks;
    GHashTable *ids;        /* of the objects in this room -> the first RsMapObject with it */
    GHashTable *referenced; /* the set of ids that anything in the map refers to */
    RsTally *left_out, *changed;
} Adding;

gboolean rs_import_is_area(const RsTileMap *map, const RsMapObject *object)
{
    const RsMapTile *tile = rs_tile_map_tile(map, object->picture);
    if (tile && object->width == tile->rect.width && object->height == tile->rect.height)
        return FALSE;
    return object->shape != RS_MAP_POINT && object->shape != RS_MAP_POLYLINE &&
           !object->has_fixed_size && (object->shape != RS_MAP_POLYGON || object->points->len > 2);
}

gboolean rs_import_is_room_value(const RsSourceGrid *grid, const RsMapProperty *property)
{
    return !grid->header_is_whole && !rs_source_takes_property(property->name);
}

static RsPlace in_cells(const RsTileMap *map, const RsMapObject *object, RsMapPoint point)
{
    point = rs_map_object_rotate(object, point);
    return (RsPlace){
        rs_place_round(CLAMP(point.x / map->cell_width, -RS_PLACE_MAX / 4.0, RS_PLACE_MAX / 4.0)),
        rs_place_round(CLAMP(point.y / map->cell_height, -RS_PLACE_MAX / 4.0, RS_PLACE_MAX / 4.0))};
}

/* A place is the top left of something a cell large, whose middle is the point. */
RsPlace rs_import_place(const RsTileMap *map, const RsMapObject *object, RsMapPoint point)
{
    RsPlace middle = in_cells(map, object, point);
    return (RsPlace){middle.x - 0.5, middle.y - 0.5};
}

/* Whether its rotation is in its points or its box, and so needs no field. */
static gboolean shape_holds_rotation(const RsTileMap *map, const RsMapObject *object)
{
    if (object->points->len > 0 || object->rotation == 0)
        return TRUE;
    return rs_import_is_area(map, object) && !object->picture.tile &&
           (object->shape == RS_MAP_RECTANGLE || fmod(object->rotation, 90) == 0);
}

static gboolean has_path(const RsTileMap *map, const RsMapObject *object)
{
    return object->points->len > 0 &&
           (!rs_import_is_area(map, object) || object->points->len > RS_POLYGON_MAX_POINTS);
}

GPtrArray *rs_import_object_values(const RsTileMap *map, const RsMapLayer *layer,
                                   const RsMapObject *object, GPtrArray *made)
{
    char number[G_ASCII_DTOSTR_BUF_SIZE];
    const RsMapTile *tile = rs_tile_map_tile(map, object->picture);
    if (object->name)
        rs_map_property_set(made, "name", RS_MAP_TEXT, object->name);
    else if (!object->class_name && *layer->name)
        rs_map_property_set(made, "layer", RS_MAP_TEXT, layer->name);
    if (has_path(map, object)) {
        RsMapProperty *path = rs_map_property_set(made, "path", RS_MAP_CELL, NULL);
        path->is_list = TRUE;
        RS_ARRAY_EACH (const RsMapPoint, point, object->points) {
            GString *text = g_string_new(NULL);
            rs_place_append(text, ',', rs_import_place(map, object, *point));
            g_ptr_array_add(path->values, g_string_free(text, FALSE));
        }
    }
    if (tile) {
        g_autofree char *name = g_strdup_printf("%s:%d", tile->tileset->name, tile->id);
        rs_map_property_set(made, "tile", RS_MAP_TEXT, name);
    }
    if (object->picture.turn & RS_TURN_FLIP_X)
        rs_map_property_set(made, "flip_x", RS_MAP_BOOL, "true");
    if (object->picture.turn & RS_TURN_FLIP_Y)
        rs_map_property_set(made, "flip_y", RS_MAP_BOOL, "true");
    if (!shape_holds_rotation(map, object))
        rs_map_property_set(made, "rotation", RS_MAP_FLOAT,
                            g_ascii_formatd(number, sizeof number, "%.10g", object->rotation));
    if (!object->visible)
        rs_map_property_set(made, "hidden", RS_MAP_BOOL, "true");
    GPtrArray *values = g_ptr_array_new();
    RS_PTR_ARRAY_EACH (RsMapProperty, property, object->properties) {
        if (property->values->len > 0 || !g_str_has_prefix(property->name, "roomsmith_"))
            g_ptr_array_add(values, property);
    }
    g_ptr_array_extend(values, made, NULL, NULL);
    return values;
}

static void set_shape(const RsTileMap *map, const RsMapObject *from, RsObject *object)
{
    g_autoptr(GArray) corners = g_array_new(FALSE, FALSE, sizeof(RsPlace));
    gboolean is_tilted = shape_holds_rotation(map, from) && fmod(from->rotation, 90) != 0;
    for (guint i = 0; i < (from->points->len ? from->points->len : is_tilted ? 4 : 0); i++) {
        RsMapPoint corner = {from->x + (i == 1 || i == 2) * from->width,
                             from->y + (i >= 2) * from->height};
        RsPlace place = in_cells(
            map, from, from->points->len ? g_array_index(from->points, RsMapPoint, i) : corner);
        g_array_append_val(corners, place);
    }
    if (corners->len > 0) {
        rs_object_set_polygon(object, (RsPlace *)(void *)corners->data, corners->len);
        return;
    }
    gboolean swaps = shape_holds_rotation(map, from) && fmod(from->rotation, 180) != 0;
    /* A line has no height, and an area needs one. */
    double width = CLAMP((swaps ? from->height : from->width) / map->cell_width, 0.001, 100000);
    double height = CLAMP((swaps ? from->width : from->height) / map->cell_height, 0.001, 100000);
    object->shape = from->shape == RS_MAP_ELLIPSE ? RS_OBJECT_ELLIPSE : RS_OBJECT_RECTANGLE;
    object->box = (RsBox){rs_place_round(object->box.x + 0.5 - width / 2),
                          rs_place_round(object->box.y + 0.5 - height / 2), rs_place_round(width),
                          rs_place_round(height)};
}

/* The property without its references to what is not in this room. It is added to `made`. */
static const RsMapProperty *keep_near_refs(const Adding *adding, const RsMapProperty *property,
                                           GPtrArray *made)
{
    if (property->type != RS_MAP_REF)
        return property;
    RsMapProperty *near = rs_map_property_set(made, property->name, RS_MAP_REF, NULL);
    near->is_list = property->is_list;
    RS_PTR_ARRAY_EACH (const char, id, property->values) {
        if (g_hash_table_contains(adding->ids, id))
            g_ptr_array_add(near->values, g_strdup(id));
        else
            rs_tally_add(adding->left_out, 1, "reference", "to an object outside its room",
                         property->name);
    }
    return near;
}

static void note_name(const Adding *adding, const char *was, const char *now)
{
    g_autofree char *change = g_strdup_printf("%s\" to \"%s", was, now);
    rs_tally_add(adding->changed, !g_str_equal(was, now), "use",
                 "of a name that cannot be written, or is taken", change);
}

/* Appends the properties to `values` (RsValue), as fields of `kind` or else of the room. */
static void add_values(const Adding *adding, const RsKind *kind, const GPtrArray *properties,
                       GArray *values)
{
    const RsKinds *kinds = adding->room->markers->kinds;
    g_autoptr(GHashTable) used = g_hash_table_new(NULL, NULL);
    RS_PTR_ARRAY_EACH (const RsMapProperty, given, properties) {
        g_autoptr(GPtrArray) made = rs_map_properties_new();
        const RsMapProperty *property = keep_near_refs(adding, given, made);
        const RsField *field = NULL;
        g_autofree char *text = NULL;
        for (int attempt = 1; !text && (field || attempt == 1); attempt++) {
            g_autofree char *name = rs_import_field_name(property->name, !kind, attempt);
            field = kind ? rs_kind_field(kind, name) : rs_kinds_room_field(kinds, name);
            if (field && !g_hash_table_contains(used, field))
                text = rs_import_field_text(field, property);
        }
        if (!text) {
            rs_tally_add(adding->left_out, property->values->len > 0, "value",
                         "that no field could take", property->name);
            continue;
        }
        g_hash_table_add(used, (gpointer)field);
        if (!*text && !field->fallback)
            continue;
        if (!kind && strpbrk(text, "\r\n"))
            rs_tally_add(adding->changed, 1, "room field", "from several lines to one",
                         field->name);
        if (property->values->len > 0)
            rs_values_set(values, field->name,
                          kind ? text : g_strstrip(g_strdelimit(text, "\r\n", ' ')));
        note_name(adding, property->name, field->name);
    }
}

static RsMove move_to_part(const Adding *adding)
{
    return (RsMove){RS_TURN_NONE,
                    adding->map->width,
                    adding->map->height,
                    {-adding->plan->part.x, -adding->plan->part.y}};
}

static gboolean needs_id(const Adding *adding, const RsMapObject *object)
{
    return object->id && g_hash_table_contains(adding->referenced, object->id) &&
           g_hash_table_lookup(adding->ids, object->id) == object;
}

static RsMapPoint middle_of(const RsTileMap *map, const RsMapObject *object)
{
    return has_path(map, object)
               ? g_array_index(object->points, RsMapPoint, 0)
               : (RsMapPoint){object->x + object->width / 2, object->y + object->height / 2};
}

RsObject rs_import_object_shape(const RsTileMap *map, const RsMapObject *object)
{
    g_autofree char *name = rs_import_kind_name(object->class_name);
    RsObject shaped = rs_object_new(name, rs_import_place(map, object, middle_of(map, object)));
    if (rs_import_is_area(map, object) && !has_path(map, object))
        set_shape(map, object, &shaped);
    return shaped;
}

static void add_object(const Adding *adding, const RsMapLayer *layer, const RsMapObject *from)
{
    RsRoom *room = adding->room;
    g_autofree char *name = rs_import_kind_name(from->class_name);
    const RsKind *kind = rs_kinds_find(room->markers->kinds, name);
    if (!kind || room->objects->len >= RS_ROOM_MAX_NOTES) {
        rs_tally_add(adding->left_out, 1, "object", "past the most that a room may have", name);
        return;
    }
    note_name(adding, from->class_name ? from->class_name : name, name);
    RsObject object = rs_import_object_shape(adding->map, from);
    if (needs_id(adding, from))
        rs_object_set(&object, "id", from->id);
    g_autoptr(GPtrArray) made = rs_map_properties_new();
    g_autoptr(GPtrArray) values = rs_import_object_values(adding->map, layer, from, made);
    add_values(adding, kind, values, object.values);
    const RsMove move = move_to_part(adding);
    rs_object_move(&object, room->markers->kinds, &move);
    g_array_append_val(room->objects, object);
}

/* The cell of the map that an object became a marker on, or else that of its middle. */
static gboolean find_cell(const Adding *adding, const RsMapObject *object, RsPoint *cell)
{
    const RsTileMap *map = adding->map;
    int place =
        adding->marks ? GPOINTER_TO_INT(g_hash_table_lookup(adding->marks->objects, object)) : 0;
    *cell = place > 0
                ? (RsPoint){(place - 1) % map->width, (place - 1) / map->width}
                : rs_rect_nearest((RsRect){0, 0, map->width, map->height},
                                  rs_place_cell(in_cells(map, object, middle_of(map, object))));
    return place > 0;
}

/* Whether the room's marker on that cell of the map gives an entity, which can have properties. */
static gboolean has_entity(const Adding *adding, RsPoint cell)
{
    const RsRoom *room = adding->room;
    guint8 marker = rs_room_get(room, cell.x - adding->plan->part.x, cell.y - adding->plan->part.y);
    return marker == RS_START || marker == RS_END || room->markers->behaves_as[marker] == RS_DOOR ||
           room->markers->markers[marker].entity;
}

static void add_marker_values(const Adding *adding, const RsMapObject *object, RsPoint cell)
{
    static const RsField text_field = {"", RS_FIELD_TEXT}, path_field = {"", RS_FIELD_PATH};
    const RsMove move = move_to_part(adding);
    gboolean fits = has_entity(adding, cell) &&
                    adding->room->properties->len + object->properties->len < RS_ROOM_MAX_NOTES;
    RsCellProperty at = {cell.x - adding->plan->part.x, cell.y - adding->plan->part.y};
    rs_tally_add(adding->changed, 1, "object", "to markers, as the legend says",
                 object->class_name ? object->class_name : object->name);
    RS_PTR_ARRAY_EACH (const RsMapProperty, given, object->properties) {
        g_autoptr(GPtrArray) made = rs_map_properties_new();
        const RsMapProperty *property = keep_near_refs(adding, given, made);
        g_autofree char *key = rs_import_field_name(property->name, FALSE, 1);
        g_autofree char *text = rs_import_field_text(
            property->type == RS_MAP_CELL ? &path_field : &text_field, property);
        if (!text)
            text = rs_import_field_text(&text_field, property);
        if (property->type == RS_MAP_CELL)
            rs_field_move(&path_field, &move, &text);
        at.key = key;
        at.value = text;
        note_name(adding, property->name, key);
        if (*text && fits)
            rs_room_put_property(adding->room, &at);
        else if (*text)
            rs_tally_add(adding->left_out, 1, "property", "of objects that became plain ground",
                         property->name);
    }
    if (fits && needs_id(adding, object))
        rs_room_put_property(adding->room,
                             &(RsCellProperty){at.x, at.y, "id", object->id, .is_reserved = TRUE});
}

static void add_references(GHashTable *referenced, const GPtrArray *properties)
{
    RS_PTR_ARRAY_EACH (const RsMapProperty, property, properties) {
        for (guint i = 0; property->type == RS_MAP_REF && i < property->values->len; i++)
            g_hash_table_add(referenced, property->values->pdata[i]);
    }
}

static void list_ids(const Adding *adding)
{
    g_autoptr(GHashTable) cells = g_hash_table_new(NULL, NULL);
    add_references(adding->referenced, adding->map->properties);
    RS_PTR_ARRAY_EACH (const RsMapLayer, layer, adding->map->layers) {
        RS_PTR_ARRAY_EACH (RsMapObject, object, layer->objects) {
            RsPoint cell;
            gboolean is_marker = find_cell(adding, object, &cell);
            add_references(adding->referenced, object->properties);
            if (object->id && *object->id &&
                !rs_import_is_exported(adding->plan->grid, layer, object) &&
                !g_hash_table_contains(adding->ids, object->id) &&
                rs_rect_contains(adding->plan->part, cell.x, cell.y) &&
                (!is_marker ||
                 (has_entity(adding, cell) &&
                  g_hash_table_add(cells, GINT_TO_POINTER(cell.y * adding->map->width + cell.x)))))
                g_hash_table_insert(adding->ids, object->id, object);
        }
    }
}

static void add_room_values(const Adding *adding)
{
    g_autoptr(GPtrArray) values = g_ptr_array_new();
    RS_PTR_ARRAY_EACH (RsMapProperty, property, adding->map->properties) {
        if (rs_import_is_room_value(adding->plan->grid, property))
            g_ptr_array_add(values, property);
    }
    add_values(adding, NULL, values, adding->room->extra_keys);
}

void rs_import_add_objects(RsRoom *room, const RsImportRoom *plan, const RsMarks *marks,
                           RsImportReport *report)
{
    const RsTileMap *map = plan->grid->map;
    if (!map)
        return;
    if (plan->grid->header_is_whole)
        rs_import_add_exported(room, plan, report ? report->left_out : NULL);
    g_autoptr(GHashTable) ids = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) referenced = g_hash_table_new(g_str_hash, g_str_equal);
    const Adding adding = {room,
                           plan,
                           map,
                           marks,
                           ids,
                           referenced,
                           report ? report->left_out : NULL,
                           report ? report->changed : NULL};
    list_ids(&adding);
    add_room_values(&adding);
    RS_PTR_ARRAY_EACH (const RsMapLayer, layer, map->layers) {
        RS_PTR_ARRAY_EACH (const RsMapObject, object, layer->objects) {
            RsPoint cell;
            gboolean is_marker = find_cell(&adding, object, &cell);
            if (!rs_rect_contains(plan->part, cell.x, cell.y) ||
                rs_import_is_exported(plan->grid, layer, object))
                continue;
            if (is_marker)
                add_marker_values(&adding, object, cell);
            else
                add_object(&adding, layer, object);
        }
    }
}
