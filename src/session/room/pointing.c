#include "session/room/pointing.h"

#include "base/error.h"
#include "model/ids.h"
#include "session/room/object_outline.h"

#include <math.h>

static const RsRoom *room_of(const RsPointing *pointing)
{
    return rs_room_document_room(pointing->objects->document);
}

/* `entity` is of `room`, which has the document's objects in their places. */
static gboolean may_name(const RsPointing *pointing, const RsRoom *room, const RsEntity *entity)
{
    if (entity->object) {
        guint place = entity->object - (const RsObject *)(gpointer)room->objects->data;
        if (!rs_object_selection_shows(pointing->objects, place) ||
            (pointing->owner.type == RS_OWNER_OBJECTS &&
             rs_object_selection_has(pointing->objects, place)))
            return FALSE;
    }
    for (const char *const *name = pointing->field->to; name && *name; name++)
        if (rs_entity_is(entity, *name))
            return TRUE;
    return !pointing->field->to;
}

RsPointing *rs_pointing_new(RsObjectSelection *objects, const RsOwner *owner, const RsField *field)
{
    const RsRoom *room = rs_room_document_room(objects->document);
    RsPointing *pointing = g_new(RsPointing, 1);
    *pointing = (RsPointing){objects,
                             rs_owner_copy(owner),
                             rs_kinds_ref(room->markers->kinds),
                             field,
                             g_array_new(FALSE, FALSE, sizeof(RsPlace)),
                             g_array_new(FALSE, FALSE, sizeof(RsBox)),
                             rs_owner_value(owner, room, field, NULL)};
    g_autoptr(GArray) entities = field->type == RS_FIELD_REF ? rs_room_entities(room) : NULL;
    for (guint i = 0; entities && i < entities->len; i++)
        if (may_name(pointing, room, &g_array_index(entities, RsEntity, i)))
            g_array_append_val(pointing->targets, g_array_index(entities, RsEntity, i).box);
    return pointing;
}

void rs_pointing_free(RsPointing *pointing)
{
    rs_owner_clear(&pointing->owner);
    rs_kinds_unref(pointing->kinds);
    g_array_unref(pointing->stops);
    g_array_unref(pointing->targets);
    g_free(pointing->before);
    g_free(pointing);
}

/* "a door or a chest". The caller frees it. */
static char *describe_targets(const RsField *field)
{
    g_autofree char *names = field->to ? g_strjoinv(" or ", (GStrv)field->to) : NULL;
    return g_strconcat("the ", names ? names : "object, door or spawn", NULL);
}

/* The smallest that lies there, and of those the last. */
static const RsEntity *target_at(const RsPointing *pointing, const RsRoom *room,
                                 const GArray *entities, RsPlace place)
{
    const RsEntity *best = NULL;
    RS_ARRAY_EACH (const RsEntity, entity, entities) {
        RsBox box = entity->box;
        gboolean is_there = place.x >= box.x && place.x < box.x + box.width && place.y >= box.y &&
                            place.y < box.y + box.height;
        if (is_there && may_name(pointing, room, entity) &&
            (!best || box.width * box.height <= best->box.width * best->box.height))
            best = entity;
    }
    return best;
}

/* The list `text`, which may be NULL, with `item` added; or without it, if it `toggles`. */
static char *list_with(const RsField *field, const char *text, const char *item, gboolean toggles)
{
    g_auto(GStrv) old = text ? rs_field_items(field, text) : NULL;
    g_autoptr(GPtrArray) items = g_ptr_array_new();
    gboolean had_it = FALSE;
    for (int i = 0; old && old[i]; i++) {
        gboolean goes = toggles && g_str_equal(old[i], item);
        had_it |= goes;
        if (!goes)
            g_ptr_array_add(items, old[i]);
    }
    if (!had_it)
        g_ptr_array_add(items, (gpointer)item);
    g_ptr_array_add(items, NULL);
    return rs_field_join(field, (const char *const *)items->pdata);
}

static char *name_target(const RsPointing *pointing, RsRoom *room, RsPlace place, GError **error)
{
    const RsField *field = pointing->field;
    g_autoptr(GArray) entities = rs_room_entities(room);
    const RsEntity *target = target_at(pointing, room, entities, place);
    if (!target) {
        g_autofree char *wanted = describe_targets(field);
        rs_error_at(error, NULL, 0, 0, "click %s that it names, or press Esc", wanted);
        return NULL;
    }
    g_autofree char *id = rs_room_give_id(room, target);
    g_autofree char *now = rs_owner_value(&pointing->owner, room, field, NULL);
    return field->is_list ? list_with(field, now, id, TRUE) : g_steal_pointer(&id);
}

/* NULL when the click was on the last stop again. */
static char *add_stop(RsPointing *pointing, RsPlace place)
{
    const RsField *field = pointing->field;
    GArray *stops = pointing->stops;
    double bias = field == &rs_object_outline_corners ? 0.5 : 0;
    RsPlace stop = {floor(place.x + bias), floor(place.y + bias)};
    const RsPlace *last = stops->len ? &g_array_index(stops, RsPlace, stops->len - 1) : NULL;
    if (last && last->x == stop.x && last->y == stop.y)
        return NULL;
    g_array_append_val(stops, stop);
    g_autoptr(GString) text = g_string_new(NULL);
    rs_places_append(text, stops);
    return field->type == RS_FIELD_PATH && field->is_list
               ? list_with(field, pointing->before, text->str, FALSE)
               : g_strdup(text->str);
}

gboolean rs_pointing_click(RsPointing *pointing, RsPlace place, GError **error)
{
    const RsField *field = pointing->field;
    g_autoptr(RsRoom) room = rs_room_copy(room_of(pointing));
    gboolean is_ref = field->type == RS_FIELD_REF;
    g_autofree char *text =
        is_ref ? name_target(pointing, room, place, error) : add_stop(pointing, place);
    if (!text)
        return is_ref;
    /* A polygon takes its corners once they make one. */
    if (rs_owner_set(&pointing->owner, room, field, text, NULL)) {
        pointing->is_editing = TRUE;
        rs_room_document_replace(pointing->objects->document, field->name, g_steal_pointer(&room));
        pointing->is_editing = FALSE;
    }
    return field->is_list || field->type == RS_FIELD_PATH;
}

char *rs_pointing_hint(const RsPointing *pointing)
{
    const RsField *field = pointing->field;
    g_autofree char *targets = describe_targets(field);
    if (field->type == RS_FIELD_REF)
        return g_strdup_printf("Click %s for %s · Esc ends", targets, field->name);
    if (field->type == RS_FIELD_CELL && !field->is_list)
        return g_strdup_printf("Click a cell for %s · Esc ends", field->name);
    return g_strdup_printf("Click each stop of %s · Esc or the last stop again ends", field->name);
}
