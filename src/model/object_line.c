/* An object's line:
 *
 *   object: grunt 2,1 wave=2
 *   object: trigger 1,1 3x2
 *   object: pool 1,1 3x2 ellipse
 *   object: zone 1,1 polygon 0,0 3,0 0,2
 */
#include "model/room_header.h"
#include "model/words.h"

static gboolean ends_word(const char *at)
{
    return !*at || *at == ' ' || *at == '\t';
}

static gboolean take_place(const char **text, char separator, RsPlace *place)
{
    const char *at = *text;
    if (!rs_place_take(&at, separator, place) || !ends_word(at))
        return FALSE;
    *text = at;
    return TRUE;
}

static gboolean take_keyword(const char **text, const char *word)
{
    const char *at = *text + strspn(*text, " \t");
    if (g_ascii_strncasecmp(at, word, strlen(word)) != 0 || !ends_word(at + strlen(word)))
        return FALSE;
    *text = at + strlen(word);
    return TRUE;
}

static gboolean take_polygon(const char **text, RsObject *object, RsHeader *header)
{
    g_autoptr(GArray) corners = g_array_new(FALSE, FALSE, sizeof(RsPlace));
    const char *start = *text;
    for (RsPlace corner; take_place(text, ',', &corner);) {
        corner = (RsPlace){corner.x + object->box.x, corner.y + object->box.y};
        g_array_append_val(corners, corner);
    }
    if (corners->len < 3 || corners->len > RS_POLYGON_MAX_POINTS)
        return rs_room_header_refuse(header, start,
                                     "a polygon has 3 to " G_STRINGIFY(
                                         RS_POLYGON_MAX_POINTS) " corners, such as 0,0 3,0 0,2");
    rs_object_set_polygon(object, (RsPlace *)corners->data, corners->len);
    RsBox box = object->box;
    return MAX(MAX(ABS(box.x), ABS(box.y)), MAX(box.width, box.height)) <= RS_PLACE_MAX ||
           rs_room_header_refuse(header, start,
                                 "this polygon is past the limit of a million cells");
}

static gboolean take_shape(const char **text, RsObject *object, RsHeader *header)
{
    const char *start = *text;
    RsPlace size;
    if (!take_place(text, 'x', &size))
        return !take_keyword(text, "polygon") || take_polygon(text, object, header);
    object->box.width = size.x;
    object->box.height = size.y;
    object->shape = take_keyword(text, "ellipse") ? RS_OBJECT_ELLIPSE : RS_OBJECT_RECTANGLE;
    return MIN(size.x, size.y) > 0 ||
           rs_room_header_refuse(header, start, "an area's width and height are above 0");
}

/* Takes `value`. What cannot be the object's own id, facing or roll stays a value, for the check.
 */
static void add_value(RsObject *object, RsValue value)
{
    gboolean is_own =
        *value.value && (g_str_equal(value.key, "facing")
                             ? rs_direction_find(value.value) >= 0
                             : g_str_equal(value.key, "id") || g_str_equal(value.key, "when"));
    if (is_own && !rs_object_get(object, value.key)) {
        rs_object_set(object, value.key, value.value);
        g_free(value.key);
        g_free(value.value);
    } else {
        g_array_append_val(object->values, value);
    }
}

gboolean rs_object_line_read(RsRoom *room, RsHeader *header, const char *value)
{
    const char *start = value;
    g_autofree char *kind = rs_words_take(&value, NULL);
    RsPlace place;
    if (!kind || !*kind || take_place(&start, ',', &place))
        return FALSE;
    if (!take_place(&value, ',', &place))
        return rs_room_header_refuse(
            header, value,
            "an object's place in cells follows its kind, such as 2,1 or 1.5,3 (up to a million)");
    RsObject made = rs_object_new(kind, place);
    made.line = header->line;
    made.column = header->column;
    g_array_append_val(room->objects, made);
    RsObject *object = &g_array_index(room->objects, RsObject, room->objects->len - 1);
    if (!take_shape(&value, object, header))
        return FALSE;
    if (!rs_words_quotes_close(value))
        return rs_room_header_refuse(header, strrchr(value, '"'), "this quote is not closed");
    while (*value) {
        start = value + strspn(value, " \t");
        RsValue read;
        if (!rs_words_take_value(&value, &read))
            return rs_room_header_refuse(
                header, start,
                "this is no size, such as 3x2, and no field, such as "
                "wave=2 with no spaces around its = (a size goes up to a million)");
        read.line = header->line;
        read.column = rs_room_header_column(header, start);
        add_value(object, read);
    }
    return TRUE;
}

char *rs_object_line(const RsObject *object)
{
    GString *line = g_string_new("object: ");
    rs_words_append(line, object->kind);
    rs_place_append(g_string_append_c(line, ' '), ',', (RsPlace){object->box.x, object->box.y});
    if (object->shape == RS_OBJECT_POLYGON)
        rs_places_append(g_string_append(line, " polygon "), object->points);
    else if (object->shape != RS_OBJECT_POINT)
        rs_place_append(g_string_append_c(line, ' '), 'x',
                        (RsPlace){object->box.width, object->box.height});
    if (object->shape == RS_OBJECT_ELLIPSE)
        g_string_append(line, " ellipse");
    if (object->id)
        rs_words_append_value(line, "id", object->id);
    if (object->facing != RS_NO_FACING)
        rs_words_append_value(line, "facing", rs_direction_name(object->facing));
    if (object->when)
        rs_words_append_value(line, "when", object->when);
    RS_ARRAY_EACH (const RsValue, value, object->values)
        rs_words_append_value(line, value->key, value->value);
    return g_string_free(line, FALSE);
}
