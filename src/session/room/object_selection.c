#include "session/room/object_selection.h"

#include "model/region.h"
#include "session/signal.h"

G_DEFINE_FINAL_TYPE(RsObjectSelection, rs_object_selection, G_TYPE_OBJECT)

static const RsRoom *room_of(const RsObjectSelection *self)
{
    return rs_room_document_room(self->document);
}

static RsObject *object_in(const RsRoom *room, guint place)
{
    return &g_array_index(room->objects, RsObject, place);
}

static void announce(RsObjectSelection *self)
{
    self->revision++;
    g_signal_emit_by_name(self, "changed");
}

static void on_room_changed(RsObjectSelection *self, const RsRect *cells)
{
    const RsRoom *room = room_of(self);
    gboolean same_objects = room->objects->len == self->object_count;
    self->revision += !cells || room->properties->len != self->property_count;
    self->object_count = room->objects->len;
    self->property_count = room->properties->len;
    if (!same_objects)
        rs_object_selection_set(self, 0, 0);
}

void rs_object_selection_set_document(RsObjectSelection *self, RsRoomDocument *document)
{
    if (self->document)
        g_signal_handlers_disconnect_by_data(self->document, self);
    g_set_object(&self->document, document);
    g_array_set_size(self->places, 0);
    g_clear_pointer(&self->view.only_by, g_free);
    g_clear_pointer(&self->view.only, g_free);
    if (document) {
        rs_follow(self, document, "changed", on_room_changed);
        on_room_changed(self, NULL);
    }
    announce(self);
}

void rs_object_selection_set_view(RsObjectSelection *self, RsObjectView view)
{
    RsObjectView old = self->view;
    self->view = (RsObjectView){g_strdup(view.label_by), g_strdup(view.colour_by),
                                g_strdup(view.only_by), g_strdup(view.only), view.is_hidden};
    rs_object_view_clear(&old);
    for (guint i = self->places->len; i-- > 0;)
        if (!rs_object_view_shows(&self->view, room_of(self),
                                  object_in(room_of(self), g_array_index(self->places, guint, i))))
            g_array_remove_index(self->places, i);
    announce(self);
}

static int compare_places(gconstpointer a, gconstpointer b)
{
    return (*(const guint *)a > *(const guint *)b) - (*(const guint *)a < *(const guint *)b);
}

gboolean rs_object_selection_has(const RsObjectSelection *self, guint place)
{
    return g_array_binary_search(self->places, &place, compare_places, NULL);
}

gboolean rs_object_selection_shows(const RsObjectSelection *self, guint place)
{
    return rs_object_selection_has(self, place) ||
           rs_object_view_shows(&self->view, room_of(self), object_in(room_of(self), place));
}

const RsObject *rs_object_selection_single(const RsObjectSelection *self)
{
    return self->places->len == 1 ? object_in(room_of(self), g_array_index(self->places, guint, 0))
                                  : NULL;
}

GArray *rs_object_selection_objects(const RsObjectSelection *self)
{
    GArray *objects = rs_objects_new();
    RS_ARRAY_EACH (const guint, place, self->places) {
        RsObject copy = rs_object_copy(object_in(room_of(self), *place));
        g_array_append_val(objects, copy);
    }
    return objects;
}

void rs_object_selection_set(RsObjectSelection *self, guint first, guint count)
{
    if (!count && !self->places->len)
        return;
    g_array_set_size(self->places, 0);
    for (guint place = first; place < MIN(first + count, self->object_count); place++)
        g_array_append_val(self->places, place);
    announce(self);
}

void rs_object_selection_toggle(RsObjectSelection *self, guint place)
{
    guint index = 0;
    if (g_array_binary_search(self->places, &place, compare_places, &index))
        g_array_remove_index(self->places, index);
    else if (place < self->object_count)
        g_array_sort(g_array_append_val(self->places, place), compare_places);
    announce(self);
}

void rs_object_selection_add_in(RsObjectSelection *self, RsRect cells)
{
    const RsRoom *room = room_of(self);
    g_autoptr(GArray) places = g_array_new(FALSE, FALSE, sizeof(guint));
    for (guint place = 0; place < room->objects->len; place++) {
        const RsObject *object = object_in(room, place);
        if (rs_object_selection_has(self, place) ||
            ((rs_region_holds(room, cells, object) ||
              rs_rect_holds(cells, rs_box_cells(object->box))) &&
             rs_object_view_shows(&self->view, room, object)))
            g_array_append_val(places, place);
    }
    g_array_append_vals(g_array_set_size(self->places, 0), places->data, places->len);
    announce(self);
}

/* Takes `room`, and selects the objects that it has gained. */
static void take_new_objects(RsObjectSelection *self, const char *label, RsRoom *room)
{
    guint first = self->object_count, count = room->objects->len - first;
    rs_room_document_replace(self->document, label, room);
    rs_object_selection_set(self, first, count);
}

void rs_object_selection_place(RsObjectSelection *self, RsObject *object)
{
    RsRoom *room = rs_room_copy(room_of(self));
    g_array_append_vals(room->objects, object, 1);
    *object = (RsObject){0};
    take_new_objects(self, "Place", room);
}

void rs_object_selection_replace(RsObjectSelection *self, const char *label, const GArray *objects)
{
    if (!objects->len || objects->len != self->places->len)
        return;
    RsRoom *room = rs_room_copy(room_of(self));
    for (guint i = 0; i < objects->len; i++) {
        RsObject *object = object_in(room, g_array_index(self->places, guint, i));
        rs_object_clear(object);
        *object = rs_object_copy(&g_array_index(objects, RsObject, i));
    }
    rs_room_document_replace(self->document, label, room);
}

static void keep_cells(RsObject *object, const GArray *old_values, const RsKinds *kinds)
{
    const RsKind *kind = rs_object_kind(object, kinds);
    RS_ARRAY_EACH (const RsValue, old, old_values) {
        const RsField *field = rs_kind_field(kind, old->key);
        if (field && field->type == RS_FIELD_CELL)
            rs_values_set(object->values, old->key, old->value);
    }
}

void rs_object_carry(RsObject *object, const RsKinds *kinds, const RsMove *move)
{
    g_autoptr(GArray) old_values = rs_values_copy(object->values);
    rs_object_move(object, kinds, move);
    keep_cells(object, old_values, kinds);
}

void rs_object_resize(RsObject *object, RsBox box)
{
    RsBox old = object->box;
    for (guint i = 0; object->points && i < object->points->len; i++) {
        RsPlace *corner = &g_array_index(object->points, RsPlace, i);
        corner->x = old.width > 0 ? rs_place_round(corner->x * box.width / old.width) : 0;
        corner->y = old.height > 0 ? rs_place_round(corner->y * box.height / old.height) : 0;
    }
    object->shape = object->shape == RS_OBJECT_POINT ? RS_OBJECT_RECTANGLE : object->shape;
    object->box = (RsBox){rs_place_round(box.x), rs_place_round(box.y), rs_place_round(box.width),
                          rs_place_round(box.height)};
}

void rs_object_selection_move(RsObjectSelection *self, int dx, int dy)
{
    g_autoptr(GArray) objects = rs_object_selection_objects(self);
    RS_ARRAY_EACH (RsObject, object, objects)
        rs_object_carry(object, room_of(self)->markers->kinds, &(RsMove){.shift = {dx, dy}});
    rs_object_selection_replace(self, "Move", objects);
}

static RsRect cells_of(const GArray *objects)
{
    RsRect cells = {0};
    RS_ARRAY_EACH (const RsObject, object, objects)
        cells = rs_rect_union(cells, rs_box_cells(object->box));
    return cells;
}

void rs_object_selection_turn(RsObjectSelection *self, RsTurn turn)
{
    g_autoptr(GArray) objects = rs_object_selection_objects(self);
    RsRect old = cells_of(objects);
    RsMove move = {turn, 1, 1};
    RsRect turned = rs_move_rect(&move, old);
    RsPoint to = {old.x + (old.width - turned.width) / 2, old.y + (old.height - turned.height) / 2};
    move.shift = (RsPlace){to.x - turned.x, to.y - turned.y};
    RS_ARRAY_EACH (RsObject, object, objects) {
        if (objects->len == 1 && turn & RS_TURN_DIAGONAL && object->facing == RS_NO_FACING &&
            !rs_object_view_is_area(room_of(self), object))
            rs_object_set(object, "facing", rs_direction_name(RS_NORTH));
        rs_object_carry(object, room_of(self)->markers->kinds, &move);
    }
    rs_object_selection_replace(self, turn & RS_TURN_DIAGONAL ? "Rotate" : "Flip", objects);
}

RsRoom *rs_object_selection_copy(const RsObjectSelection *self)
{
    if (!self->places->len)
        return NULL;
    RsRoom *clip = rs_room_new(1, 1, room_of(self)->markers);
    g_array_unref(clip->objects);
    clip->objects = rs_object_selection_objects(self);
    RsRect cells = cells_of(clip->objects);
    RS_ARRAY_EACH (RsObject, object, clip->objects)
        rs_object_move(object, clip->markers->kinds, &(RsMove){.shift = {-cells.x, -cells.y}});
    return clip;
}

static RsRoom *room_with(const RsObjectSelection *self, const RsRoom *clip, RsPoint at)
{
    RsRoom *room = rs_room_copy(room_of(self));
    rs_region_copy(room, clip, &(RsRegion){rs_room_bounds(clip), .at = at, .is_painted = TRUE});
    return room;
}

void rs_object_selection_paste(RsObjectSelection *self, const RsRoom *clip, RsPoint at)
{
    take_new_objects(self, "Paste", room_with(self, clip, at));
}

void rs_object_selection_duplicate(RsObjectSelection *self)
{
    g_autoptr(RsRoom) clip = rs_object_selection_copy(self);
    if (!clip)
        return;
    g_autoptr(GArray) originals = rs_object_selection_objects(self);
    RsRect cells = cells_of(originals);
    RsRoom *room = room_with(self, clip, (RsPoint){cells.x + 1, cells.y});
    for (guint i = 0; i < originals->len; i++)
        keep_cells(object_in(room, self->object_count + i),
                   g_array_index(originals, RsObject, i).values, room->markers->kinds);
    take_new_objects(self, "Duplicate", room);
}

void rs_object_selection_delete(RsObjectSelection *self, const char *label)
{
    if (!self->places->len)
        return;
    RsRoom *room = rs_room_copy(room_of(self));
    for (guint i = self->places->len; i-- > 0;)
        g_array_remove_index(room->objects, g_array_index(self->places, guint, i));
    rs_room_drop_unused_rolls(room);
    rs_room_document_replace(self->document, label, room);
}

static void rs_object_selection_finalize(GObject *object)
{
    RsObjectSelection *self = RS_OBJECT_SELECTION(object);
    g_clear_object(&self->document);
    g_array_unref(self->places);
    rs_object_view_clear(&self->view);
    G_OBJECT_CLASS(rs_object_selection_parent_class)->finalize(object);
}

static void rs_object_selection_class_init(RsObjectSelectionClass *class)
{
    G_OBJECT_CLASS(class)->finalize = rs_object_selection_finalize;
    RS_SIGNAL(class, "changed", 0);
}

static void rs_object_selection_init(RsObjectSelection *self)
{
    self->places = g_array_new(FALSE, FALSE, sizeof(guint));
}

RsObjectSelection *rs_object_selection_new(void)
{
    return g_object_new(RS_TYPE_OBJECT_SELECTION, NULL);
}
