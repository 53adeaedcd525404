#include "model/region.h"

#include "base/hash.h"
#include "model/ids.h"

typedef struct {
    RsRoom *to;
    const RsRoom *from;
    const RsRegion *region;
    RsMove move;
    RsRoom *copied;    /* the properties and objects, in their new places and under their new ids */
    GHashTable *taken; /* the ids of `to`, and the new ones */
    GHashTable *renamed; /* an id of `from` -> its new one */
} Copy;

gboolean rs_region_holds(const RsRoom *room, RsRect cells, const RsObject *object)
{
    if (rs_rect_holds(cells, rs_room_bounds(room)))
        return TRUE;
    RsBox box = object->box;
    if (object->shape == RS_OBJECT_POINT)
        box = (RsBox){box.x + 0.5, box.y + 0.5};
    RsRect on_grid = rs_rect_intersect(rs_box_cells(box), rs_room_bounds(room));
    return !rs_rect_is_empty(on_grid) && rs_rect_holds(cells, on_grid);
}

typedef struct {
    RsRect cells;
    const guint8 *mask; /* of the size of `cells`: only where it is not 0; or NULL */
} Cover;

static gboolean is_covered(const Cover *cover, int x, int y)
{
    RsRect cells = cover->cells;
    return rs_rect_contains(cells, x, y) &&
           (!cover->mask || cover->mask[(y - cells.y) * cells.width + x - cells.x]);
}

static gboolean covers_rolled(gconstpointer cell, gconstpointer cover)
{
    return is_covered(cover, ((const RsRolledCell *)cell)->x, ((const RsRolledCell *)cell)->y);
}

static gboolean covers_pin(gconstpointer pin, gconstpointer cover)
{
    return is_covered(cover, ((const RsPin *)pin)->x, ((const RsPin *)pin)->y);
}

static gboolean covers_property(gconstpointer at, gconstpointer cover)
{
    return is_covered(cover, ((const RsCellProperty *)at)->x, ((const RsCellProperty *)at)->y);
}

static void clear_cells(RsRoom *room, RsRect cells, const guint8 *mask)
{
    Cover cover = {cells, mask};
    rs_array_remove_if(room->rolled, covers_rolled, &cover);
    rs_array_remove_if(room->pins, covers_pin, &cover);
    rs_array_remove_if(room->properties, covers_property, &cover);
}

void rs_region_clear(RsRoom *room, RsRect cells)
{
    clear_cells(room, cells, NULL);
    for (guint i = room->objects->len; i-- > 0;)
        if (rs_region_holds(room, cells, &g_array_index(room->objects, RsObject, i)))
            g_array_remove_index(room->objects, i);
    for (guint i = room->slots->len; i-- > 0;)
        if (rs_rect_holds(cells, g_array_index(room->slots, RsPartSlot, i).cells))
            g_array_remove_index(room->slots, i);
}

static RsPoint landing(const Copy *copy, int x, int y)
{
    RsRect cell = rs_move_rect(&copy->move, (RsRect){x, y, 1, 1});
    return (RsPoint){cell.x, cell.y};
}

static void paint(const Copy *copy)
{
    RsRect cells = rs_move_rect(&copy->move, copy->region->cells);
    g_autofree guint8 *mask = g_new0(guint8, (gsize)cells.width * cells.height);
    RS_RECT_EACH (cell, copy->region->cells) {
        guint8 marker = rs_room_get(copy->from, cell.x, cell.y);
        if (marker == RS_OUTSIDE)
            continue;
        RsPoint to = landing(copy, cell.x, cell.y);
        mask[(to.y - cells.y) * cells.width + to.x - cells.x] = marker;
        rs_room_set(copy->to, to.x, to.y, marker);
    }
    clear_cells(copy->to, cells, mask);
}

/* Whether what is attached to the cell x,y is copied, and to where. */
static gboolean carries(const Copy *copy, int x, int y, RsPoint *to)
{
    if (!rs_rect_contains(copy->region->cells, x, y))
        return FALSE;
    *to = landing(copy, x, y);
    return rs_rect_contains(rs_room_bounds(copy->to), to->x, to->y) &&
           (!copy->region->is_painted ||
            rs_room_get(copy->to, to->x, to->y) == rs_room_get(copy->from, x, y));
}

static gboolean stays_a_door(const Copy *copy, int x, int y)
{
    RsPoint to = landing(copy, x, y);
    return rs_rect_contains(copy->region->cells, x, y) &&
           rs_room_behaviour(copy->from, x, y) == RS_DOOR &&
           rs_room_behaviour(copy->to, to.x, to.y) == RS_DOOR;
}

static char *new_id(const Copy *copy, const char *id)
{
    const char *prefix = copy->region->id_prefix;
    g_autofree char *wanted = g_strconcat(prefix ? prefix : "", id, NULL);
    const char *fresh = rs_ids_take_unique(copy->taken, wanted);
    if (!g_hash_table_contains(copy->renamed, id))
        g_hash_table_insert(copy->renamed, (gpointer)id, (gpointer)fresh);
    return g_strdup(fresh);
}

static void take_properties(const Copy *copy)
{
    RS_ARRAY_EACH (const RsCellProperty, at, copy->from->properties) {
        RsPoint to;
        if (!carries(copy, at->x, at->y, &to) && !stays_a_door(copy, at->x, at->y))
            continue;
        to = landing(copy, at->x, at->y);
        gboolean is_id = at->is_reserved && g_str_equal(at->key, "id");
        RsCellProperty property = {to.x, to.y, g_strdup(at->key),
                                   is_id ? new_id(copy, at->value) : g_strdup(at->value),
                                   at->is_reserved};
        rs_field_move(rs_room_property_field(copy->from, at), &copy->move, &property.value);
        g_array_append_val(copy->copied->properties, property);
    }
}

static void take_objects(const Copy *copy)
{
    RS_ARRAY_EACH (const RsObject, source, copy->from->objects) {
        if (!rs_region_holds(copy->from, copy->region->cells, source))
            continue;
        RsObject object = rs_object_copy(source);
        object.line = 0;
        RS_ARRAY_EACH (RsValue, value, object.values)
            value->line = 0;
        rs_object_move(&object, copy->from->markers->kinds, &copy->move);
        if (source->id) {
            g_free(object.id);
            object.id = new_id(copy, source->id);
        }
        g_array_append_val(copy->copied->objects, object);
    }
}

static const char *follow(const char *id, gpointer data)
{
    const Copy *copy = data;
    const char *fresh = g_hash_table_lookup(copy->renamed, id);
    return fresh || copy->region->left_out ? fresh : id;
}

static gboolean has_value(gpointer old, gpointer fresh, gpointer wanted)
{
    return g_str_equal(fresh, wanted);
}

/* Whether a required ref of the object has lost all of its targets. */
static gboolean has_lost_its_point(Copy *copy, const RsObject *object, gboolean report_all)
{
    const RsKind *kind = rs_object_kind(object, copy->from->markers->kinds);
    gboolean lost = FALSE;
    RS_ARRAY_EACH (const RsValue, value, object->values) {
        const RsField *field = rs_kind_field(kind, value->key);
        if (!field || field->type != RS_FIELD_REF)
            continue;
        g_autofree char *text = g_strdup(value->value);
        gboolean cut = rs_field_retarget(field, &text, follow, copy) > 0;
        gboolean fatal = cut && field->required && (!text || !*text);
        if (fatal || (cut && report_all))
            g_ptr_array_add(
                copy->region->left_out,
                g_strdup_printf(fatal ? "a %s is left out: what its %s names (%s) is not there"
                                      : "a %s loses what its %s names (%s), which is not all there",
                                object->kind, value->key, value->value));
        lost |= fatal;
    }
    return lost;
}

/* Leaving one out may leave out another that names it. */
static void leave_out_pointless(Copy *copy)
{
    GArray *objects = copy->copied->objects;
    for (gboolean again = TRUE; again;) {
        again = FALSE;
        for (guint i = objects->len; i-- > 0;) {
            const RsObject *object = &g_array_index(objects, RsObject, i);
            if (!has_lost_its_point(copy, object, FALSE))
                continue;
            again |=
                object->id && g_hash_table_foreach_remove(copy->renamed, has_value, object->id);
            g_array_remove_index(objects, i);
        }
    }
    RS_ARRAY_EACH (const RsObject, object, objects)
        has_lost_its_point(copy, object, TRUE);
}

static void take_rolls(const Copy *copy)
{
    RsRoom *copied = copy->copied;
    RsPoint to;
    RS_ARRAY_EACH (const RsRolledCell, cell, copy->from->rolled)
        if (carries(copy, cell->x, cell->y, &to))
            g_array_append_vals(copied->rolled, &(RsRolledCell){to.x, to.y, cell->character}, 1);
    RS_ARRAY_EACH (const RsPartSlot, source, copy->from->slots) {
        if (!rs_rect_holds(copy->region->cells, source->cells))
            continue;
        RsPartSlot slot = rs_part_slot_copy(source);
        slot.cells = rs_move_rect(&copy->move, slot.cells);
        slot.turns = rs_turns_then(slot.turns, copy->move.turn);
        slot.line = 0;
        g_array_append_val(copied->slots, slot);
    }
    RS_ARRAY_EACH (const RsRoll, roll, copy->from->rolls)
        g_array_append_vals(copied->rolls, (RsRoll[]){rs_roll_copy(roll)}, 1);
    rs_room_drop_unused_rolls(copied);
}

/* A character of `copied` that a different roll of `to` has, or 0. */
static gunichar find_clash(const RsRoom *to, const RsRoom *copied)
{
    RS_ARRAY_EACH (const RsRoll, roll, copied->rolls) {
        for (const char *at = roll->characters; *at; at = g_utf8_next_char(at)) {
            const RsRoll *other = rs_room_find_roll(to, g_utf8_get_char(at));
            g_autofree char *line = other ? rs_roll_line(roll) : NULL;
            g_autofree char *other_line = other ? rs_roll_line(other) : NULL;
            if (g_strcmp0(line, other_line) != 0)
                return g_utf8_get_char(at);
        }
    }
    return 0;
}

/* A roll that `to` has already is shared. */
static void give_rolls(RsRoom *to, RsRoom *copied)
{
    for (gunichar clash; (clash = find_clash(to, copied));)
        rs_room_rename_character(copied, clash, rs_room_spare_character(to, copied));
    RS_ARRAY_EACH (RsRoll, roll, copied->rolls) {
        roll->line = 0;
        if (!rs_room_find_roll(to, g_utf8_get_char(roll->characters)))
            g_array_append_vals(to->rolls, (RsRoll[]){rs_roll_copy(roll)}, 1);
    }
    g_array_append_vals(to->rolled, copied->rolled->data, copied->rolled->len);
    g_array_append_vals(to->slots, copied->slots->data, copied->slots->len);
    g_array_set_clear_func(copied->slots, NULL);
}

static guint hash_property(gconstpointer element)
{
    const RsCellProperty *at = element;
    return rs_hash_cell(g_str_hash(at->key), at->x, at->y);
}

/* Two doors that become one keep both of their ids. */
static gboolean replaces_property(gconstpointer first, gconstpointer second)
{
    const RsCellProperty *a = first, *b = second;
    return a->x == b->x && a->y == b->y && a->is_reserved == b->is_reserved &&
           g_str_equal(a->key, b->key) && !(a->is_reserved && g_str_equal(a->key, "id"));
}

static gboolean has_no_value(gconstpointer at, gconstpointer data)
{
    return !((const RsCellProperty *)at)->value;
}

static void copy_entities(Copy *copy)
{
    RsRoom *to = copy->to;
    g_autoptr(GHashTable) taken = copy->taken = rs_room_given_ids(to);
    g_autoptr(GHashTable) renamed = copy->renamed = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(RsRoom) copied = copy->copied = rs_room_new(0, 0, copy->from->markers);
    take_properties(copy);
    take_objects(copy);
    take_rolls(copy);
    give_rolls(to, copied);
    if (copy->region->left_out)
        leave_out_pointless(copy);
    rs_room_retarget(copied, follow, copy);
    RS_ARRAY_EACH (RsCellProperty, at, copied->properties)
        rs_field_retarget(rs_room_property_field(to, at), &at->value, follow, copy);
    rs_array_remove_if(copied->properties, has_no_value, NULL);
    rs_array_merge(to->properties, copied->properties, hash_property, replaces_property);
    g_array_append_vals(to->objects, copied->objects->data, copied->objects->len);
    g_array_set_clear_func(copied->objects, NULL);
}

static void copy_pins(const Copy *copy)
{
    g_autoptr(GArray) pins = RS_ARRAY_NEW(RsPin, rs_pin_clear);
    RS_ARRAY_EACH (const RsPin, source, copy->from->pins) {
        RsPoint cell;
        if (!carries(copy, source->x, source->y, &cell))
            continue;
        RsPin pin = rs_pin_copy(source);
        rs_pin_turn(&pin, copy->region->turn);
        pin.x = cell.x;
        pin.y = cell.y;
        g_array_append_val(pins, pin);
    }
    rs_pins_put_all(copy->to->pins, pins);
}

void rs_region_copy(RsRoom *to, const RsRoom *from, const RsRegion *region)
{
    RsRect turned = rs_turn_rect(region->turn, region->cells, from->width, from->height);
    Copy copy = {to,
                 from,
                 region,
                 {region->turn,
                  from->width,
                  from->height,
                  {region->at.x - turned.x, region->at.y - turned.y}}};
    if (!region->is_painted)
        paint(&copy);
    if (from->pins->len)
        copy_pins(&copy);
    if (from->properties->len || from->objects->len || from->rolls->len || from->slots->len)
        copy_entities(&copy);
}
