/* A room in memory. room_read.c and room_write.c do its files. */
#include "model/room.h"

#include "io/text.h"

static void clear_property(RsCellProperty *property)
{
    g_free(property->key);
    g_free(property->value);
}

static void clear_extra_key(RsExtraKey *extra)
{
    g_free(extra->key);
    g_free(extra->value);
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
        .pins = RS_ARRAY_NEW(RsPin, rs_pin_clear),
        .properties = RS_ARRAY_NEW(RsCellProperty, clear_property),
        .placements = RS_ARRAY_NEW(RsPlacement, clear_placement),
        .extra_keys = RS_ARRAY_NEW(RsExtraKey, clear_extra_key),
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
    for (guint i = 0; i < room->extra_keys->len; i++) {
        RsExtraKey extra = g_array_index(room->extra_keys, RsExtraKey, i);
        extra = (RsExtraKey){g_strdup(extra.key), g_strdup(extra.value)};
        g_array_append_val(copy->extra_keys, extra);
    }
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
    g_strfreev(copy->checks_off);
    copy->checks_off = g_strdupv(room->checks_off);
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
    g_array_unref(room->pins);
    g_array_unref(room->properties);
    g_array_unref(room->placements);
    g_array_unref(room->extra_keys);
    g_free(room->path);
    g_clear_pointer(&room->source, g_bytes_unref);
    g_free(room);
}

RsPoint rs_room_through_walls(const RsRoom *room, RsPoint cell, RsDirection side)
{
    while (rs_room_behaviour_beside(room, cell, side) == RS_WALL)
        cell = rs_point_step(cell, side);
    return rs_point_step(cell, side);
}

/* A turn of the whole grid, then a shift. */
typedef struct {
    RsTurn turn;
    int width, height; /* before the turn */
    RsPoint shift;
} Move;

static RsRect move_rect(const Move *move, RsRect rect)
{
    return rs_rect_move(rs_turn_rect(move->turn, rect, move->width, move->height), move->shift);
}

/* Says whether the cell lands inside `room`. */
static gboolean move_cell(const Move *move, const RsRoom *room, int *x, int *y)
{
    RsRect cell = move_rect(move, (RsRect){*x, *y, 1, 1});
    *x = cell.x;
    *y = cell.y;
    return rs_rect_contains(rs_room_bounds(room), *x, *y);
}

static void move_header(RsRoom *room, const Move *move)
{
    for (guint i = room->pins->len; i-- > 0;) {
        RsPin *pin = &g_array_index(room->pins, RsPin, i);
        rs_pin_turn(pin, move->turn);
        if (!move_cell(move, room, &pin->x, &pin->y))
            g_array_remove_index(room->pins, i);
    }
    for (guint i = room->properties->len; i-- > 0;) {
        RsCellProperty *property = &g_array_index(room->properties, RsCellProperty, i);
        if (!move_cell(move, room, &property->x, &property->y))
            g_array_remove_index(room->properties, i);
    }
    RS_ARRAY_EACH (RsPlacement, placement, room->placements) {
        placement->bounds = move_rect(move, placement->bounds);
        move_cell(move, room, &placement->origin.x, &placement->origin.y);
        for (guint j = 0; placement->parts && j < placement->parts->len; j++) {
            RsRect *part = &g_array_index(placement->parts, RsRect, j);
            *part = move_rect(move, *part);
        }
    }
    room->origin = rs_point_add(room->origin, move->shift);
}

static void replace_cells(RsRoom *room, guint8 *cells, int width, int height)
{
    g_free(room->cells);
    room->cells = cells;
    room->width = width;
    room->height = height;
}

void rs_room_reframe(RsRoom *room, RsRect bounds)
{
    Move move = {RS_TURN_NONE, room->width, room->height, {-bounds.x, -bounds.y}};
    guint8 *cells = g_new0(guint8, (gsize)bounds.width * bounds.height);
    RsRect kept = rs_rect_intersect(bounds, rs_room_bounds(room));
    for (int y = kept.y; y < kept.y + kept.height; y++)
        memcpy(cells + (y - bounds.y) * bounds.width + (kept.x - bounds.x),
               room->cells + y * room->width + kept.x, kept.width);
    replace_cells(room, cells, bounds.width, bounds.height);
    move_header(room, &move);
}

RsRect rs_room_bounds_with(const RsRoom *room, RsRect cells)
{
    RsRect all = rs_rect_union(rs_room_bounds(room), cells);
    int x = MAX(all.x, room->width - RS_ROOM_MAX_SIDE);
    int y = MAX(all.y, room->height - RS_ROOM_MAX_SIDE);
    return (RsRect){x, y, MIN(all.x + all.width - x, RS_ROOM_MAX_SIDE),
                    MIN(all.y + all.height - y, RS_ROOM_MAX_SIDE)};
}

void rs_room_set_markers(RsRoom *room, const RsMarkers *markers, const guint8 *places)
{
    for (int i = 0; i < room->width * room->height; i++)
        room->cells[i] = places[room->cells[i]];
    RsMarkers *old = room->markers;
    room->markers = rs_markers_ref(markers);
    rs_markers_unref(old);
}

void rs_room_turn(RsRoom *room, RsTurn turn)
{
    Move move = {turn, room->width, room->height, {0, 0}};
    RsRect bounds = move_rect(&move, rs_room_bounds(room));
    guint8 *cells = g_new0(guint8, (gsize)bounds.width * bounds.height);
    RS_RECT_EACH (cell, rs_room_bounds(room)) {
        RsPoint to = rs_turn_point(turn, cell, room->width, room->height);
        cells[to.y * bounds.width + to.x] = rs_room_get(room, cell.x, cell.y);
    }
    replace_cells(room, cells, bounds.width, bounds.height);
    move_header(room, &move);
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
    g_auto(GStrv) words = g_strsplit_set(valid, ",\r\n", -1);
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GStrvBuilder) tags = g_strv_builder_new();
    for (char **word = words; *word; word++)
        if (*g_strstrip(*word) && g_hash_table_add(seen, g_utf8_casefold(*word, -1)))
            g_strv_builder_add(tags, *word);
    return g_strv_builder_end(tags);
}

gboolean rs_room_set_tag(RsRoom *room, const char *tag, gboolean present)
{
    if (rs_tags_contain(room->tags, tag) == !!present)
        return FALSE;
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

void rs_room_set_property(RsRoom *room, int x, int y, const char *key, const char *value)
{
    RsCellProperty fresh = {x, y, value ? g_strdup(key) : NULL, g_strdup(value)};
    guint place = 0;
    for (; place < room->properties->len; place++) {
        const RsCellProperty *property = &g_array_index(room->properties, RsCellProperty, place);
        if (property->x == x && property->y == y && g_str_equal(property->key, key)) {
            g_array_remove_index(room->properties, place);
            break;
        }
    }
    if (fresh.value)
        g_array_insert_val(room->properties, place, fresh);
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
