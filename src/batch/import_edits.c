/* The objects of our own LDtk and Godot exports. Each carries its line, which has what the other
 * tool cannot hold; what differs from the export of that line was edited there. */
#include "batch/import_room.h"

#include "formats/export/values.h"

#include <math.h>

typedef struct {
    RsRoom *room;
    const RsTileMap *map;
    GHashTable *by_id;    /* RsMapObject */
    GHashTable *exported; /* the set of the ids that our export gave */
    GHashTable *named;    /* the set of the RsMapObject that an edited reference names */
    RsTally *left_out;
    gboolean is_ldtk;
} Edits;

static const RsField facing_field = {"facing", RS_FIELD_ENUM, &rs_enum_direction};

static const char *our_id(const RsMapObject *object)
{
    return rs_map_property_text(object->properties, RS_IMPORT_OWN_ID);
}

/* LDtk's names are identifiers. */
static gboolean stands_for(const char *written, const char *name)
{
    g_autofree char *identifier = rs_export_identifier(name);
    return g_str_equal(written, name) || g_str_equal(written, identifier);
}

static const RsMapProperty *find_property(const GPtrArray *properties, const char *name)
{
    g_autofree char *identifier = rs_export_identifier(name);
    const RsMapProperty *exact = rs_map_property_find(properties, name);
    return exact ? exact : rs_map_property_find(properties, identifier);
}

static char *item_of(const Edits *edits, const RsField *field, RsMapType type, const char *value)
{
    const RsMapObject *target =
        type == RS_MAP_REF ? g_hash_table_lookup(edits->by_id, value) : NULL;
    if (target && field->type == RS_FIELD_PATH)
        return rs_import_path_text(edits->map, target);
    if (type == RS_MAP_REF)
        return g_strdup(target && our_id(target) ? our_id(target) : value);
    for (int i = 0; field->choices && field->choices->values[i]; i++) {
        if (stands_for(value, field->choices->values[i]) &&
            !g_strv_contains(field->choices->values, value))
            return g_strdup(field->choices->values[i]);
    }
    return rs_import_item_text(type, value);
}

/* The property as the field's text, clean or not; "" for no value. */
static char *text_of(const Edits *edits, const RsField *field, const RsMapProperty *property)
{
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    RS_PTR_ARRAY_EACH (const char, value, property->values) {
        g_autofree char *item = item_of(edits, field, property->type, value);
        g_strv_builder_add(builder, item);
    }
    g_auto(GStrv) items = g_strv_builder_end(builder);
    if (property->is_list && field->is_list)
        return rs_field_join(field, (const char *const *)items);
    return g_strjoinv(" ", items);
}

/* What is left of a value in LDtk: whole cells, opaque colours, and references that lead somewhere.
 * No value and an empty one are the same there, and so are none and false or black. */
static char *as_exported(const Edits *edits, const RsField *field, const char *text, gboolean whole)
{
    g_autofree char *clean = text && *text ? rs_field_clean(field, text, NULL) : NULL;
    if (!clean)
        return g_strdup(text ? text : "");
    if (whole)
        return g_steal_pointer(&clean);
    g_auto(GStrv) items = rs_field_items(field, clean);
    GString *left = g_string_new(NULL);
    for (char **item = items; *item; item++) {
        g_autoptr(GArray) places =
            field->type == RS_FIELD_CELL || (field->type == RS_FIELD_PATH && !field->is_list)
                ? rs_places_parse(*item)
                : NULL;
        for (guint i = 0; places && i < places->len; i++) {
            RsPoint cell = rs_place_cell(g_array_index(places, RsPlace, i));
            g_string_append_printf(left, "%d,%d ", cell.x, cell.y);
        }
        gboolean is_absent =
            (field->type == RS_FIELD_BOOL && g_str_equal(clean, "false")) ||
            (field->type == RS_FIELD_COLOUR && g_str_equal(clean, "#000000")) ||
            (field->type == RS_FIELD_REF && !g_hash_table_contains(edits->exported, *item) &&
             !g_hash_table_contains(edits->by_id, *item));
        if (!places && !is_absent)
            g_string_append_printf(left, "%.*s\n", field->type == RS_FIELD_COLOUR ? 7 : -1, *item);
    }
    return g_string_free(left, FALSE);
}

/* Whether the field, which `was` that or NULL, was edited. `*now` is then its text, or NULL. */
static gboolean find_edit(const Edits *edits, const RsField *field, const GPtrArray *properties,
                          const char *was, char **now)
{
    const RsMapProperty *property = find_property(properties, field->name);
    if (!property)
        return FALSE;
    was = was ? was : field->fallback;
    g_autofree char *text = text_of(edits, field, property);
    /* Godot holds fractions and alpha. */
    gboolean whole = !edits->is_ldtk && field->type != RS_FIELD_REF;
    g_autofree char *before = as_exported(edits, field, was, whole);
    g_autofree char *after = as_exported(edits, field, text, whole);
    if (g_str_equal(before, after))
        return FALSE;
    *now = *text ? rs_field_clean(field, text, NULL) : g_strdup(field->fallback ? "" : NULL);
    rs_tally_add(edits->left_out, *text && !*now, "edited value", "that its field does not take",
                 field->name);
    for (guint i = 0; field->type == RS_FIELD_REF && i < property->values->len; i++)
        g_hash_table_add(edits->named,
                         g_hash_table_lookup(edits->by_id, property->values->pdata[i]));
    return *now || !*text;
}

static void take_field(const Edits *edits, const RsField *field, const RsMapObject *from,
                       RsObject *object)
{
    g_autofree char *now = NULL;
    if (find_edit(edits, field, from->properties, rs_object_get(object, field->name), &now))
        rs_object_set(object, field->name, now);
}

/* How far the object was moved, in cells, and whether its size changed. */
static gboolean measure(const Edits *edits, const RsMapObject *from, RsPlace *by)
{
    const char *text = rs_map_property_text(from->properties, RS_IMPORT_OWN_PLACE);
    g_autoptr(GArray) was = text ? rs_places_parse(text) : NULL;
    *by = (RsPlace){0};
    if (!was || was->len != 2)
        return FALSE;
    RsPlace middle = g_array_index(was, RsPlace, 0), size = g_array_index(was, RsPlace, 1);
    double dx = from->x + from->width / 2 - middle.x, dy = from->y + from->height / 2 - middle.y;
    *by = (RsPlace){fabs(dx) > 0.5 ? dx / edits->map->cell_width : 0,
                    fabs(dy) > 0.5 ? dy / edits->map->cell_height : 0};
    return size.x > 0 && from->shape != RS_MAP_POINT &&
           (fabs(from->width - size.x) > 1 || fabs(from->height - size.y) > 1);
}

static double in_range(double cells)
{
    return rs_place_round(CLAMP(cells, -RS_PLACE_MAX / 2.0, RS_PLACE_MAX / 2.0));
}

static void take_place(const Edits *edits, const RsMapObject *from, RsObject *object)
{
    RsPlace by;
    gboolean is_resized = measure(edits, from, &by);
    RsBox was = object->box;
    double width = was.width, height = was.height;
    if (is_resized && object->shape != RS_OBJECT_POINT) {
        width = in_range(MAX(from->width / edits->map->cell_width, 0.001));
        height = in_range(MAX(from->height / edits->map->cell_height, 0.001));
    }
    rs_tally_add(edits->left_out, is_resized && object->shape == RS_OBJECT_POINT, "new size",
                 "of points", object->kind);
    rs_tally_add(edits->left_out, from->rotation != 0, "rotation", "of objects", object->kind);
    object->box = (RsBox){in_range(was.x + by.x - (width - was.width) / 2),
                          in_range(was.y + by.y - (height - was.height) / 2), width, height};
    for (guint i = 0; is_resized && object->points && i < object->points->len; i++) {
        RsPlace *corner = &g_array_index(object->points, RsPlace, i);
        *corner = (RsPlace){in_range(corner->x * width / MAX(was.width, 0.001)),
                            in_range(corner->y * height / MAX(was.height, 0.001))};
    }
}

static gboolean add_object(const Edits *edits, const RsMapObject *from, const char *line)
{
    g_autofree char *text = g_strdup_printf("format: 2\n%s\n---\n#\n", line);
    g_autoptr(RsRoom) holder = rs_room_parse(text, strlen(text), NULL, edits->room->markers, NULL);
    if (!holder || holder->objects->len != 1) {
        rs_tally_add(edits->left_out, 1, "object", "whose " RS_IMPORT_OWN_LINE " field is damaged",
                     line);
        return FALSE;
    }
    const RsObject *original = &g_array_index(holder->objects, RsObject, 0);
    RsObject object = rs_object_copy(original);
    const RsKind *kind = rs_kinds_find(edits->room->markers->kinds, object.kind);
    take_place(edits, from, &object);
    take_field(edits, &facing_field, from, &object);
    for (guint i = 0; kind && i < kind->fields->len; i++)
        take_field(edits, kind->fields->pdata[i], from, &object);
    RS_ARRAY_EACH (const RsValue, value, original->values) {
        if (!rs_kind_field(kind, value->key))
            take_field(edits, &(RsField){value->key, RS_FIELD_TEXT}, from, &object);
    }
    g_array_append_val(edits->room->objects, object);
    return TRUE;
}

/* A door, say, is its marker and its `at:` lines, which came back as they were. */
static void count_other_edits(const Edits *edits, const RsMapObject *from)
{
    RsPlace by;
    gboolean is_resized = measure(edits, from, &by);
    rs_tally_add(edits->left_out, is_resized || by.x != 0 || by.y != 0, "move",
                 "of entities that markers or the theme give", from->class_name);
    const RsKind *kind = from->class_name
                             ? rs_kinds_find_declared(edits->room->markers->kinds, from->class_name)
                             : NULL;
    for (guint i = 0; kind && i < kind->fields->len; i++) {
        const RsField *field = kind->fields->pdata[i];
        g_autofree char *now = NULL;
        gboolean is_edited = find_edit(edits, field, from->properties, NULL, &now);
        RS_ARRAY_EACH (const RsCellProperty, at, edits->room->properties) {
            g_clear_pointer(&now, g_free);
            if (is_edited && g_str_equal(at->key, field->name))
                is_edited = find_edit(edits, field, from->properties, at->value, &now);
        }
        rs_tally_add(edits->left_out, is_edited, "field",
                     "of entities that markers or the theme give", field->name);
    }
}

static void take_room_fields(const Edits *edits)
{
    RS_PTR_ARRAY_EACH (const RsField, field, edits->room->markers->kinds->room) {
        const char *key = field->name;
        RS_ARRAY_EACH (const RsValue, value, edits->room->extra_keys)
            key = g_ascii_strcasecmp(value->key, field->name) == 0 ? value->key : key;
        g_autofree char *now = NULL;
        if (find_edit(edits, field, edits->map->properties,
                      rs_values_get(edits->room->extra_keys, key), &now))
            rs_values_set(edits->room->extra_keys, key,
                          now ? g_strstrip(g_strdelimit(now, "\r\n", ' ')) : NULL);
    }
}

/* What a reference now names keeps the id that the export gave it. `place` is among the room's
 * objects, or -1. */
static void keep_id(const Edits *edits, const RsMapObject *from, int place)
{
    RsRoom *room = edits->room;
    if (place >= 0) {
        rs_object_set(&g_array_index(room->objects, RsObject, place), "id", our_id(from));
        return;
    }
    RS_ARRAY_EACH (const RsCellProperty, at, room->properties) {
        if (g_str_equal(at->key, "id") && g_str_equal(at->value, our_id(from)))
            return;
    }
    RsPoint cell = rs_rect_nearest(rs_room_bounds(room),
                                   (RsPoint){(int)(from->pivot.x / edits->map->cell_width),
                                             (int)(from->pivot.y / edits->map->cell_height)});
    rs_room_put_property(
        room, &(RsCellProperty){cell.x, cell.y, "id", (char *)our_id(from), .is_reserved = TRUE});
}

void rs_import_add_edited(RsRoom *room, const RsTileMap *map, GHashTable *by_id, RsTally *left_out)
{
    g_autoptr(GHashTable) exported = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) named = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) places = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) ours = g_ptr_array_new();
    const Edits edits = {
        room, map, by_id, exported, named, left_out, map->catalogue->map_fields->len > 0};
    RS_PTR_ARRAY_EACH (const RsMapLayer, layer, map->layers) {
        RS_PTR_ARRAY_EACH (RsMapObject, object, layer->objects) {
            if (!our_id(object) || !*our_id(object))
                continue;
            g_hash_table_add(exported, (gpointer)our_id(object));
            g_ptr_array_add(ours, object);
        }
    }
    RS_PTR_ARRAY_EACH (RsMapObject, object, ours) {
        const char *line = rs_map_property_text(object->properties, RS_IMPORT_OWN_LINE);
        if (!line)
            count_other_edits(&edits, object);
        else if (room->objects->len >= RS_ROOM_MAX_NOTES)
            rs_tally_add(left_out, 1, "object", "past the most that a room may have", NULL);
        else if (add_object(&edits, object, line))
            g_hash_table_insert(places, object, GINT_TO_POINTER(room->objects->len));
    }
    if (!rs_map_property_find(map->properties, RS_HEADER_PROPERTY))
        take_room_fields(&edits);
    RS_PTR_ARRAY_EACH (const RsMapObject, object, ours) {
        if (g_hash_table_contains(named, object))
            keep_id(&edits, object, GPOINTER_TO_INT(g_hash_table_lookup(places, object)) - 1);
    }
}
