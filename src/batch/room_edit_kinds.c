/* Carries a room over to other kinds. */
#include "base/error.h"
#include "batch/kinds_change.h"
#include "batch/room_edit.h"
#include "io/text.h"
#include "model/ids.h"

typedef struct {
    const RsKindsChange *change;
    RsRoom *room;
    GPtrArray *notes;
} Carrying;

/* `kind` declares `old`, or is NULL for a room field. A value that goes is left NULL. Returns
 * whether it has another key now. */
static gboolean carry_value(const Carrying *carrying, const char *kind, const RsField *old,
                            RsValue *value)
{
    const RsKindsChange *change = carrying->change;
    const char *name = rs_kinds_change_field(change, kind, old->name);
    if (!name) {
        g_clear_pointer(&value->value, g_free);
        return FALSE;
    }
    const RsField *now =
        kind ? rs_kind_field(rs_kinds_find(change->now, rs_kinds_change_kind(change, kind)), name)
             : rs_fields_find(change->now->room, name);
    gboolean loses = FALSE;
    g_autofree char *text = value->value;
    value->value = now ? rs_kinds_change_value(change, old, now, text, &loses) : g_strdup(text);
    if (loses) {
        g_autofree char *fate =
            value->value ? g_strdup_printf("becomes \"%s\"", value->value) : g_strdup("is removed");
        g_autofree char *note =
            g_strdup_printf("%s \"%s\" does not fit any more, and %s", name, text, fate);
        rs_room_edit_note(carrying->notes, carrying->room, value->line, value->column,
                          g_strdelimit(note, "\r\n", ' '));
    }
    return !g_str_equal(name, old->name) && rs_text_set(&value->key, name);
}

static gboolean refuse_clash(const RsRoom *room, const RsValue *value, GError **error)
{
    return rs_error_at(error, room->path, value->line, value->column,
                       "there is a \"%s\" here already; remove it, or choose another name",
                       value->key);
}

/* The first of `kinds` (RsKind) that has a field decides. With NULL they are the header's. */
static gboolean carry_values(const Carrying *carrying, const GPtrArray *kinds, GArray *values,
                             GError **error)
{
    g_autoptr(GPtrArray) renamed = g_ptr_array_new();
    RS_ARRAY_EACH (RsValue, value, values) {
        const RsKind *kind = NULL;
        const RsField *field =
            kinds ? NULL : rs_kinds_room_field(carrying->change->old, value->key);
        for (guint i = 0; kinds && !field && i < kinds->len; i++)
            field = rs_kind_field(kind = kinds->pdata[i], value->key);
        if (field && carry_value(carrying, kind ? kind->name : NULL, field, value))
            g_ptr_array_add(renamed, value);
    }
    RS_PTR_ARRAY_EACH (const RsValue, value, renamed)
        RS_ARRAY_EACH (const RsValue, other, values)
            if (value->value && other->value && !g_ptr_array_find(renamed, other, NULL) &&
                (kinds ? g_str_equal(other->key, value->key)
                       : rs_text_same(other->key, value->key)))
                return refuse_clash(carrying->room, other, error);
    for (guint i = values->len; i-- > 0;)
        if (!g_array_index(values, RsValue, i).value)
            g_array_remove_index(values, i);
    return TRUE;
}

/* Renames each of "grunt*3|eel". One that goes becomes "nothing", so that the others keep their
 * odds. `kinds` receives the old RsKind of those that stay. Returns whether any does. */
static gboolean carry_kinds(const RsKindsChange *change, RsObject *object, GPtrArray *kinds,
                            GPtrArray *gone)
{
    g_auto(GStrv) choices = g_strsplit(object->kind, "|", -1);
    gboolean stays = FALSE;
    for (GStrv choice = choices; *choice; choice++) {
        g_autofree char *old = g_strndup(*choice, strcspn(*choice, "*"));
        const char *name = rs_kinds_change_kind(change, old);
        const RsKind *kind = rs_kinds_find(change->old, old);
        stays |= name && !g_str_equal(name, RS_NOTHING);
        if (kind)
            g_ptr_array_add(name ? kinds : gone, (gpointer)kind);
        g_autofree char *word = g_strconcat(name ? name : RS_NOTHING, *choice + strlen(old), NULL);
        rs_text_set(choice, word);
    }
    g_free(object->kind);
    object->kind = g_strjoinv("|", choices);
    return stays || gone->len == 0;
}

/* The values that only the `gone` ones of a weighted object's kinds had. */
static void drop_orphans(RsObject *object, const GPtrArray *kinds, const GPtrArray *gone)
{
    RS_PTR_ARRAY_EACH (const RsKind, kind, gone) {
        RS_PTR_ARRAY_EACH (const RsField, field, kind->fields) {
            gboolean is_needed = FALSE;
            RS_PTR_ARRAY_EACH (const RsKind, other, kinds)
                is_needed |= rs_kind_field(other, field->name) != NULL;
            if (!is_needed)
                rs_values_set(object->values, field->name, NULL);
        }
    }
}

static gboolean carry_objects(const Carrying *carrying, GHashTable *lost_ids, GError **error)
{
    GArray *objects = carrying->room->objects;
    for (guint i = 0; i < objects->len;) {
        RsObject *object = &g_array_index(objects, RsObject, i);
        g_autoptr(GPtrArray) kinds = g_ptr_array_new(), gone = g_ptr_array_new();
        if (!carry_kinds(carrying->change, object, kinds, gone)) {
            if (object->id)
                g_hash_table_add(lost_ids, g_strdup(object->id));
            g_array_remove_index(objects, i);
            continue;
        }
        drop_orphans(object, kinds, gone);
        if (!carry_values(carrying, kinds, object->values, error))
            return FALSE;
        i++;
    }
    return TRUE;
}

/* An entity whose kind got another name has none any more, and keeps its lines as they are. */
static gboolean carry_property(const Carrying *carrying, RsCellProperty *property)
{
    const RsRoom *room = carrying->room;
    const RsField *field = property->is_reserved ? NULL : rs_room_property_field(room, property);
    const RsMarker *marker = &room->markers->markers[rs_room_get(room, property->x, property->y)];
    const char *plain = marker->behaves_as == RS_DOOR ? "door" : marker->name;
    const char *kind = marker->entity ? marker->entity : plain;
    if (!field || g_strcmp0(rs_kinds_change_kind(carrying->change, kind), kind) != 0)
        return FALSE;
    RsValue value = {property->key, property->value, property->line, property->column};
    gboolean is_renamed = carry_value(carrying, kind, field, &value);
    property->key = value.key;
    property->value = value.value;
    return is_renamed;
}

static gboolean carry_properties(const Carrying *carrying, GError **error)
{
    GArray *properties = carrying->room->properties;
    g_autoptr(GPtrArray) renamed = g_ptr_array_new();
    RS_ARRAY_EACH (RsCellProperty, property, properties)
        if (carry_property(carrying, property) && property->value)
            g_ptr_array_add(renamed, property);
    RS_PTR_ARRAY_EACH (const RsCellProperty, at, renamed)
        RS_ARRAY_EACH (const RsCellProperty, other, properties)
            if (other != at && other->x == at->x && other->y == at->y && other->value &&
                g_str_equal(other->key, at->key))
                return refuse_clash(carrying->room,
                                    &(RsValue){at->key, NULL, other->line, other->column}, error);
    for (guint i = properties->len; i-- > 0;)
        if (!g_array_index(properties, RsCellProperty, i).value)
            g_array_remove_index(properties, i);
    return TRUE;
}

static const char *cut_if_lost(const char *id, gpointer lost_ids)
{
    return g_hash_table_contains(lost_ids, id) ? NULL : id;
}

gboolean rs_room_edit_change_kinds(const RsRoomEdit *edit, RsRoom *room, GPtrArray *notes,
                                   GError **error)
{
    Carrying carrying = {edit->change, room, notes};
    g_autoptr(GHashTable) lost_ids = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    if (!carry_objects(&carrying, lost_ids, error) || !carry_properties(&carrying, error) ||
        !carry_values(&carrying, NULL, room->extra_keys, error))
        return FALSE;
    g_autoptr(RsMarkers) old = room->markers;
    room->markers = rs_markers_with_kinds(old, edit->change->now);
    if (g_hash_table_size(lost_ids) > 0)
        rs_room_retarget(room, cut_if_lost, lost_ids);
    return TRUE;
}
