#include "model/object.h"

#include "io/text.h"
#include "model/rolls.h"

RsObject rs_object_new(const char *kind, RsPlace place)
{
    return (RsObject){.kind = g_strdup(kind),
                      .box = {rs_place_round(place.x), rs_place_round(place.y), 1, 1},
                      .facing = RS_NO_FACING,
                      .values = rs_values_new()};
}

RsObject rs_object_copy(const RsObject *object)
{
    RsObject copy = *object;
    copy.kind = g_strdup(object->kind);
    copy.points = object->points ? g_array_copy(object->points) : NULL;
    copy.id = g_strdup(object->id);
    copy.when = g_strdup(object->when);
    copy.values = rs_values_copy(object->values);
    return copy;
}

void rs_object_clear(RsObject *object)
{
    g_clear_pointer(&object->kind, g_free);
    g_clear_pointer(&object->points, g_array_unref);
    g_clear_pointer(&object->id, g_free);
    g_clear_pointer(&object->when, g_free);
    g_clear_pointer(&object->values, g_array_unref);
}

GArray *rs_objects_new(void)
{
    return RS_ARRAY_NEW(RsObject, rs_object_clear);
}

void rs_object_set_polygon(RsObject *object, const RsPlace *corners, guint count)
{
    RsPlace least = corners[0], most = corners[0];
    for (guint i = 0; i < count; i++) {
        least = (RsPlace){MIN(least.x, corners[i].x), MIN(least.y, corners[i].y)};
        most = (RsPlace){MAX(most.x, corners[i].x), MAX(most.y, corners[i].y)};
    }
    GArray *points =
        g_array_append_vals(g_array_new(FALSE, FALSE, sizeof(RsPlace)), corners, count);
    RS_ARRAY_EACH (RsPlace, point, points)
        *point = (RsPlace){rs_place_round(point->x - least.x), rs_place_round(point->y - least.y)};
    g_clear_pointer(&object->points, g_array_unref);
    object->points = points;
    object->shape = RS_OBJECT_POLYGON;
    object->box = (RsBox){rs_place_round(least.x), rs_place_round(least.y),
                          rs_place_round(most.x - least.x), rs_place_round(most.y - least.y)};
}

void rs_object_set(RsObject *object, const char *key, const char *value)
{
    if (g_str_equal(key, "id") || g_str_equal(key, "when")) {
        rs_text_set(*key == 'i' ? &object->id : &object->when, value && *value ? value : NULL);
        return;
    }
    if (g_str_equal(key, "facing")) {
        object->facing = value ? rs_direction_find(value) : RS_NO_FACING;
        value = object->facing == RS_NO_FACING ? value : NULL;
    }
    rs_values_set(object->values, key, value);
}

const char *rs_object_get(const RsObject *object, const char *key)
{
    if (g_str_equal(key, "id") || g_str_equal(key, "when"))
        return *key == 'i' ? object->id : object->when;
    if (g_str_equal(key, "facing") && object->facing != RS_NO_FACING)
        return rs_direction_name(object->facing);
    return rs_values_get(object->values, key);
}

gboolean rs_object_rolls(const RsObject *object)
{
    return object->when || strpbrk(object->kind, "*|") || g_str_equal(object->kind, RS_NOTHING);
}

const RsKind *rs_object_kind(const RsObject *object, const RsKinds *kinds)
{
    const RsKind *kind = rs_kinds_find(kinds, object->kind);
    g_autoptr(GArray) several =
        !kind && rs_object_rolls(object) ? rs_odds_split(object->kind) : NULL;
    for (guint i = 0; several && !kind && i < several->len; i++)
        kind = rs_kinds_find(kinds, g_array_index(several, RsOdds, i).name);
    return kind;
}

void rs_object_move(RsObject *object, const RsKinds *kinds, const RsMove *move)
{
    RsBox box = rs_move_box(move, object->box);
    for (guint i = 0; object->points && i < object->points->len; i++) {
        RsPlace *point = &g_array_index(object->points, RsPlace, i);
        RsBox to = rs_move_box(move, (RsBox){object->box.x + point->x, object->box.y + point->y});
        *point = (RsPlace){rs_place_round(to.x - box.x), rs_place_round(to.y - box.y)};
    }
    object->box = box;
    if (object->facing != RS_NO_FACING)
        object->facing = (int)rs_move_direction(move, object->facing);
    const RsKind *kind = rs_object_kind(object, kinds);
    RS_ARRAY_EACH (RsValue, value, object->values)
        rs_field_move(rs_kind_field(kind, value->key), move, &value->value);
}

/* A ray to the east crosses its sides an odd number of times. */
static gboolean polygon_covers(const GArray *points, double x, double y)
{
    gboolean inside = FALSE;
    for (guint i = 0, before = points->len - 1; i < points->len; before = i++) {
        RsPlace a = g_array_index(points, RsPlace, i), b = g_array_index(points, RsPlace, before);
        if ((a.y > y) != (b.y > y) && x < a.x + (y - a.y) / (b.y - a.y) * (b.x - a.x))
            inside = !inside;
    }
    return inside;
}

gboolean rs_object_covers(const RsObject *object, double x, double y)
{
    RsBox box = object->box;
    x -= box.x;
    y -= box.y;
    if (x < 0 || y < 0 || x >= box.width || y >= box.height)
        return FALSE;
    if (object->shape == RS_OBJECT_POLYGON)
        return polygon_covers(object->points, x, y);
    double across = 2 * x / box.width - 1, down = 2 * y / box.height - 1;
    return object->shape != RS_OBJECT_ELLIPSE || across * across + down * down <= 1;
}

const char *rs_object_shape_name(RsObjectShape shape)
{
    static const char *const names[] = {"point", "rect", "ellipse", "polygon"};
    return names[shape];
}
