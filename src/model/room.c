/* A room in memory. room_read.c and room_write.c do its files. */
#include "model/room.h"

#include "io/text.h"
#include "model/reserved.h"

static void clear_property(RsCellProperty *property)
{
    g_free(property->key);
    g_free(property->value);
}

static void clear_placement(RsPlacement *placement)
{
    g_free(placement->file);
    g_clear_pointer(&placement->parts, g_array_unref);
    g_strfreev(placement->tags);
}

RsRoom *rs_room_new(int width, int height, const RsMarkers *markers)
{
    RsRoom *room = g_new(RsRoom, 1);
    *room = (RsRoom){
        .width = width,
        .height = height,
        .cells = g_new0(guint8, (gsize)width * height),
        .markers = markers ? rs_markers_ref(markers) : rs_markers_new_built_in(),
        .tags = g_new0(char *, 1),
        .checks_off = g_new0(char *, 1),
        .spent = g_new0(char *, 1),
        .pins = RS_ARRAY_NEW(RsPin, rs_pin_clear),
        .properties = RS_ARRAY_NEW(RsCellProperty, clear_property),
        .placements = RS_ARRAY_NEW(RsPlacement, clear_placement),
        .objects = rs_objects_new(),
        .rolls = rs_rolls_new(),
        .rolled = g_array_new(FALSE, FALSE, sizeof(RsRolledCell)),
        .slots = rs_part_slots_new(),
        .extra_keys = rs_values_new(),
        .grid_line = 1,
    };
    return room;
}

static void copy_arrays(RsRoom *copy, const RsRoom *room)
{
    for (guint i = 0; i < room->pins->len; i++) {
        RsPin pin = rs_pin_copy(&g_array_index(room->pins, RsPin, i));
        g_array_append_val(copy->pins, pin);
    }
    for (guint i = 0; i < room->properties->len; i++) {
        RsCellProperty property = g_array_index(room->properties, RsCellProperty, i);
        property.key = g_strdup(property.key);
        property.value = g_strdup(property.value);
        g_array_append_val(copy->properties, property);
    }
    for (guint i = 0; i < room->placements->len; i++) {
        RsPlacement placement = g_array_index(room->placements, RsPlacement, i);
        placement.file = g_strdup(placement.file);
        placement.parts = placement.parts ? g_array_copy(placement.parts) : NULL;
        placement.tags = g_strdupv(placement.tags);
        g_array_append_val(copy->placements, placement);
    }
    g_array_append_vals(copy->objects, room->objects->data, room->objects->len);
    RS_ARRAY_EACH (RsObject, object, copy->objects)
        *object = rs_object_copy(object);
    RS_ARRAY_EACH (const RsRoll, roll, room->rolls)
        g_array_append_vals(copy->rolls, (RsRoll[]){rs_roll_copy(roll)}, 1);
    g_array_append_vals(copy->rolled, room->rolled->data, room->rolled->len);
    RS_ARRAY_EACH (const RsPartSlot, slot, room->slots)
        g_array_append_vals(copy->slots, (RsPartSlot[]){rs_part_slot_copy(slot)}, 1);
    g_array_unref(copy->extra_keys);
    copy->extra_keys = rs_values_copy(room->extra_keys);
}

RsRoom *rs_room_copy(const RsRoom *room)
{
    RsRoom *copy = rs_room_new(room->width, room->height, room->markers);
    memcpy(copy->cells, room->cells, (gsize)room->width * room->height);
    copy->name = g_strdup(room->name);
    g_strfreev(copy->tags);
    copy->tags = g_strdupv(room->tags);
    copy->seed = room->seed;
    copy->origin = room->origin;
    copy->doors_any = room->doors_any;
    copy->end_is_amulet = room->end_is_amulet;
    g_strfreev(copy->spent);
    copy->spent = g_strdupv(room->spent);
    g_strfreev(copy->checks_off);
    copy->checks_off = g_strdupv(room->checks_off);
    copy->is_part = room->is_part;
    copy->keeps_format_2 = room->keeps_format_2;
    copy_arrays(copy, room);
    copy->path = g_strdup(room->path);
    copy->source = room->source ? g_bytes_ref(room->source) : NULL;
    copy->grid_line = room->grid_line;
    return copy;
}

void rs_room_free(RsRoom *room)
{
    if (!room)
        return;
    g_free(room->cells);
    rs_markers_unref(room->markers);
    g_free(room->name);
    g_strfreev(room->tags);
    g_strfreev(room->checks_off);
    g_strfreev(room->spent);
    g_array_unref(room->pins);
    g_array_unref(room->properties);
    g_array_unref(room->placements);
    g_array_unref(room->objects);
    g_array_unref(room->rolls);
    g_array_unref(room->rolled);
    g_array_unref(room->slots);
    g_array_unref(room->extra_keys);
    g_free(room->path);
    g_clear_pointer(&room->source, g_bytes_unref);
    g_free(room);
}

int rs_room_format(const RsRoom *room)
{
    RS_ARRAY_EACH (const RsCellProperty, property, room->properties)
        if (property->is_reserved)
            return 2;
    return room->keeps_format_2 || *room->spent || room->is_part || room->objects->len ||
                   room->rolls->len || room->slots->len
               ? 2
               : 1;
}

RsPoint rs_room_through_walls(const RsRoom *room, RsPoint cell, RsDirection side)
{
    while (rs_room_behaviour_beside(room, cell, side) == RS_WALL)
        cell = rs_point_step(cell, side);
    return rs_point_step(cell, side);
}

void rs_room_set_markers(RsRoom *room, const RsMarkers *markers, const guint8 *places)
{
    for (int i = 0; i < room->width * room->height; i++)
        room->cells[i] = places[room->cells[i]];
    RsMarkers *old = room->markers;
    room->markers = rs_markers_ref(markers);
    rs_markers_unref(old);
}

gboolean rs_tags_contain(GStrv tags, const char *tag)
{
    for (; tags && *tags; tags++)
        if (rs_text_same(*tags, tag))
            return TRUE;
    return FALSE;
}

GStrv rs_tags_parse(const char *text)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    g_auto(GStrv) words = g_strsplit_set(rs_text_plain_spaces(valid), ",\r\n", -1);
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GStrvBuilder) tags = g_strv_builder_new();
    for (char **word = words; *word; word++)
        if (*g_strstrip(*word) && g_hash_table_add(seen, g_utf8_casefold(*word, -1)))
            g_strv_builder_add(tags, *word);
    return g_strv_builder_end(tags);
}

void rs_room_add_spent(RsRoom *room, const char *name)
{
    if (rs_tags_contain(room->spent, name))
        return;
    guint count = g_strv_length(room->spent);
    room->spent = g_renew(char *, room->spent, count + 2);
    room->spent[count] = g_strdup(name);
    room->spent[count + 1] = NULL;
}

gboolean rs_room_set_tag(RsRoom *room, const char *tag, gboolean present)
{
    if (rs_tags_contain(room->tags, tag) == !!present)
        return FALSE;
    if (rs_text_same(tag, RS_PART_TAG))
        room->is_part = present && rs_room_format(room) == 2;
    g_autoptr(GString) list = g_string_new(NULL);
    for (char **old = room->tags; *old; old++)
        if (!rs_text_same(*old, tag))
            g_string_append_printf(list, "%s,", *old);
    if (present)
        g_string_append(list, tag);
    g_auto(GStrv) before = room->tags;
    room->tags = rs_tags_parse(list->str);
    return g_strv_length(before) != g_strv_length(room->tags);
}

void rs_room_set_pin(RsRoom *room, int x, int y, const char *theme, const char *tile)
{
    rs_pins_put(room->pins, &(RsPin){x, y, (char *)theme, (char *)tile});
}

static gboolean is_at(const RsCellProperty *property, int x, int y, const char *key)
{
    return property->x == x && property->y == y && g_str_equal(property->key, key);
}

void rs_room_put_property(RsRoom *room, const RsCellProperty *property)
{
    /* First, since `property` may point into the one that it replaces. */
    RsCellProperty fresh = {property->x, property->y, g_strdup(property->key),
                            g_strdup(property->value), property->is_reserved};
    guint place = 0;
    for (; place < room->properties->len; place++) {
        const RsCellProperty *old = &g_array_index(room->properties, RsCellProperty, place);
        if (is_at(old, fresh.x, fresh.y, fresh.key) && old->is_reserved == fresh.is_reserved) {
            g_array_remove_index(room->properties, place);
            break;
        }
    }
    if (fresh.value)
        g_array_insert_val(room->properties, place, fresh);
    else
        clear_property(&fresh);
}

void rs_room_set_property(RsRoom *room, int x, int y, const char *key, const char *value)
{
    gboolean is_reserved = rs_reserved_field(key) && rs_room_format(room) == 2;
    RS_ARRAY_EACH (const RsCellProperty, old, room->properties)
        if (is_at(old, x, y, key))
            is_reserved = old->is_reserved;
    rs_room_put_property(room, &(RsCellProperty){x, y, (char *)key, (char *)value, is_reserved});
}

const RsField *rs_room_property_field(const RsRoom *room, const RsCellProperty *property)
{
    if (property->is_reserved)
        return rs_reserved_field(property->key);
    const RsMarker *marker = &room->markers->markers[rs_room_get(room, property->x, property->y)];
    const char *type = marker->behaves_as == RS_DOOR ? "door" : marker->name;
    return rs_kind_field(
        rs_kinds_find_declared(room->markers->kinds, marker->entity ? marker->entity : type),
        property->key);
}

const char *rs_room_value(const RsRoom *room, const char *key)
{
    RS_ARRAY_EACH (const RsValue, extra, room->extra_keys)
        if (rs_text_same(extra->key, key))
            return extra->value;
    const RsField *field = rs_kinds_room_field(room->markers->kinds, key);
    return field ? field->fallback : NULL;
}

gboolean rs_placement_owns(const RsPlacement *placement, RsPoint cell)
{
    if (!rs_rect_contains(placement->bounds, cell.x, cell.y))
        return FALSE;
    for (guint i = 0; placement->parts && i < placement->parts->len; i++)
        if (rs_rect_contains(g_array_index(placement->parts, RsRect, i), cell.x, cell.y))
            return TRUE;
    return !placement->parts;
}

gboolean rs_room_find_next(const RsRoom *room, guint8 marker, RsPoint *cell)
{
    int from = cell->y * room->width + cell->x + 1;
    const guint8 *found = memchr(room->cells + from, marker, room->width * room->height - from);
    if (!found)
        return FALSE;
    int index = (int)(found - room->cells);
    *cell = (RsPoint){index % room->width, index / room->width};
    return TRUE;
}

gboolean rs_room_find_start(const RsRoom *room, RsPoint *start)
{
    RsPoint cell = {-1, 0};
    if (!rs_room_find_next(room, RS_START, &cell))
        return FALSE;
    *start = cell;
    return TRUE;
}

char *rs_room_file_name(const char *name)
{
    return g_strconcat(name, rs_room_is_file_name(name) ? "" : RS_ROOM_SUFFIX, NULL);
}
