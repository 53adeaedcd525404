#include "session/room/object_view.h"

static const RsKind *kind_of(const RsRoom *room, const RsObject *object)
{
    return rs_object_kind(object, room->markers->kinds);
}

void rs_object_view_clear(RsObjectView *view)
{
    g_free(view->label_by);
    g_free(view->colour_by);
    g_free(view->only_by);
    g_free(view->only);
    *view = (RsObjectView){0};
}

char *rs_object_view_value(const RsRoom *room, const RsObject *object, const char *field)
{
    const RsField *declared = rs_kind_field(kind_of(room, object), field);
    const char *text = rs_object_get(object, field);
    if (!text)
        return declared ? g_strdup(declared->fallback) : NULL;
    char *clean = declared ? rs_field_clean(declared, text, NULL) : NULL;
    return clean ? clean : g_strdup(text);
}

gboolean rs_object_view_dims(const RsObjectView *view, const RsRoom *room, const RsObject *object)
{
    return view->only_by && !rs_object_get(object, view->only_by) &&
           !rs_kind_field(kind_of(room, object), view->only_by);
}

gboolean rs_object_view_shows(const RsObjectView *view, const RsRoom *room, const RsObject *object)
{
    if (view->is_hidden || !view->only_by || rs_object_view_dims(view, room, object))
        return !view->is_hidden;
    g_autofree char *value = rs_object_view_value(room, object, view->only_by);
    return g_strcmp0(value, view->only) == 0;
}

static int compare_texts(gconstpointer first, gconstpointer second)
{
    const char *a = *(char *const *)first, *b = *(char *const *)second;
    double x = g_ascii_strtod(a, NULL), y = g_ascii_strtod(b, NULL);
    return x < y || x > y ? (x > y) - (x < y) : strcmp(a, b);
}

static GStrv sorted(GHashTable *texts)
{
    guint count = 0;
    g_autofree gpointer *keys = g_hash_table_get_keys_as_array(texts, &count);
    qsort(keys, count, sizeof *keys, compare_texts);
    return g_strdupv((GStrv)keys);
}

GStrv rs_object_view_fields(const RsRoom *room)
{
    g_autoptr(GHashTable) names = g_hash_table_new(g_str_hash, g_str_equal);
    RS_ARRAY_EACH (const RsObject, object, room->objects) {
        const RsKind *kind = kind_of(room, object);
        for (guint i = 0; kind && i < kind->fields->len; i++) {
            const RsField *field = kind->fields->pdata[i];
            if (field->type != RS_FIELD_CELL && field->type != RS_FIELD_PATH)
                g_hash_table_add(names, (gpointer)field->name);
        }
        if (object->id)
            g_hash_table_add(names, "id");
        if (object->facing != RS_NO_FACING)
            g_hash_table_add(names, "facing");
    }
    return sorted(names);
}

GStrv rs_object_view_values(const RsRoom *room, const char *field)
{
    g_autoptr(GHashTable) values = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    RS_ARRAY_EACH (const RsObject, object, room->objects) {
        char *value = rs_object_view_value(room, object, field);
        if (value)
            g_hash_table_add(values, value);
    }
    return sorted(values);
}

gboolean rs_object_view_is_area(const RsRoom *room, const RsObject *object)
{
    const RsKind *kind = kind_of(room, object);
    return object->shape != RS_OBJECT_POINT || (kind && kind->is_area);
}
