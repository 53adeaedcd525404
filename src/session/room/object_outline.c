#include "session/room/object_outline.h"

#include "base/error.h"
#include "session/room/object_selection.h"

/* In the order of RsObjectShape, from the rectangle on. */
static const RsEnum shapes = {"shape",
                              (const char *const[]){"rectangle", "ellipse", "polygon", NULL}};
static const RsField place = {"place", RS_FIELD_TEXT}, size = {"size", RS_FIELD_TEXT};
static const RsField shape = {"shape", RS_FIELD_ENUM, &shapes, .required = TRUE};
const RsField rs_object_outline_corners = {"corners", RS_FIELD_PATH};

void rs_object_outline_add_fields(GPtrArray *fields, const RsRoom *room, const RsObject *object)
{
    g_ptr_array_add(fields, (gpointer)&place);
    if (rs_object_view_is_area(room, object)) {
        g_ptr_array_add(fields, (gpointer)&size);
        g_ptr_array_add(fields, (gpointer)&shape);
    }
    if (object->points)
        g_ptr_array_add(fields, (gpointer)&rs_object_outline_corners);
}

gboolean rs_object_outline_has(const RsField *field)
{
    return field == &place || field == &size || field == &shape ||
           field == &rs_object_outline_corners;
}

char *rs_object_outline_value(const RsObject *object, const RsField *field)
{
    GString *text = g_string_new(NULL);
    RsBox box = object->box;
    if (field == &place) {
        rs_place_append(text, ',', (RsPlace){box.x, box.y});
    } else if (field == &size) {
        rs_place_append(text, 'x', (RsPlace){box.width, box.height});
    } else if (field == &shape) {
        g_string_append(text, shapes.values[MAX((int)object->shape - RS_OBJECT_RECTANGLE, 0)]);
    } else if (object->points) {
        RS_ARRAY_EACH (const RsPlace, corner, object->points)
            rs_place_append(text->len ? g_string_append_c(text, ' ') : text, ',',
                            (RsPlace){box.x + corner->x, box.y + corner->y});
    }
    return g_string_free(text, FALSE);
}

static void set_shape(RsObject *object, const char *name)
{
    RsBox box = object->box;
    double right = box.x + box.width, bottom = box.y + box.height;
    if (g_strcmp0(name, "polygon") != 0) {
        g_clear_pointer(&object->points, g_array_unref);
        object->shape = g_strcmp0(name, "ellipse") == 0 ? RS_OBJECT_ELLIPSE : RS_OBJECT_RECTANGLE;
    } else if (!object->points) {
        rs_object_set_polygon(
            object, (RsPlace[]){{box.x, box.y}, {right, box.y}, {right, bottom}, {box.x, bottom}},
            4);
    }
}

static gboolean set_corners(RsObject *object, const char *text, GError **error)
{
    g_autoptr(GArray) corners = rs_places_parse(text);
    if (corners && corners->len >= 3 && corners->len <= RS_POLYGON_MAX_POINTS) {
        rs_object_set_polygon(object, (RsPlace *)(gpointer)corners->data, corners->len);
        if (object->box.width > 0 && object->box.height > 0)
            return TRUE;
    }
    return rs_error_at(error, NULL, 0, 0, "a polygon has 3 to %d corners, not all in one line",
                       RS_POLYGON_MAX_POINTS);
}

gboolean rs_object_outline_set(RsObject *object, const RsRoom *room, const RsField *field,
                               const char *text, GError **error)
{
    g_autofree char *lower = g_strstrip(g_ascii_strdown(text ? text : "", -1));
    const char *rest = lower;
    RsBox box = object->box;
    RsPlace pair = {0};
    gboolean is_pair = rs_place_take(&rest, field == &size ? 'x' : ',', &pair) && !*rest;
    if (field == &rs_object_outline_corners)
        return set_corners(object, lower, error);
    if (field == &shape)
        set_shape(object, text);
    else if (field == &place && is_pair)
        rs_object_carry(object, room->markers->kinds,
                        &(RsMove){.shift = {pair.x - box.x, pair.y - box.y}});
    else if (is_pair && pair.x > 0 && pair.y > 0)
        rs_object_resize(object, (RsBox){box.x, box.y, pair.x, pair.y});
    else
        return rs_error_at(error, NULL, 0, 0, "write it in cells, as %s",
                           field == &size ? "3x2 or 1.5x1" : "4,2 or 4.5,2");
    return TRUE;
}
