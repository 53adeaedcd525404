#include "dungeon/locks.h"

#include "dungeon/free_floor.h"
#include "dungeon/level.h"
#include "model/ids.h"

const RsSetting rs_setting_spent = {
    "spent", "Spent keys", "One key of these names opens one lock, and is gone.", RS_SETTING_TAGS};

RsLink *rs_level_insert_passage(RsLevel *level, guint place, int from, int to)
{
    RsLink link = *rs_level_add_link(level, from, to, &level->start, 1);
    RsLink *links = (RsLink *)level->links->data;
    memmove(links + place + 1, links + place, (level->links->len - 1 - place) * sizeof link);
    g_array_set_size(link.path, 0);
    link.kind.is_passage = TRUE;
    links[place] = link;
    return &links[place];
}

void rs_level_add_key(RsLevel *level, int node, const char *name)
{
    RsLevelKey key = {g_strdup(name), node};
    g_array_append_val(level->keys, key);
}

static gboolean is_barred(const RsLinkKind *kind)
{
    return kind->lock || kind->is_one_way || kind->is_secret;
}

/* By node, how far it is from the start. A secret link is longer than any way without one. */
static int *measure_depths(const RsLevel *level, int secret_length)
{
    int *depths = g_new(int, level->rooms->len);
    for (int node = 0; node < (int)level->rooms->len; node++)
        depths[node] = node == level->start_node ? 0 : G_MAXINT / 2;
    for (gboolean changed = TRUE; changed;) {
        changed = FALSE;
        RS_ARRAY_EACH (const RsLink, link, level->links) {
            int length = link->kind.is_secret ? secret_length : 1;
            int *from = &depths[link->from], *to = &depths[link->to];
            int *further = *from < *to ? to : link->kind.is_one_way ? NULL : from;
            if (further && *further > MIN(*from, *to) + length) {
                *further = MIN(*from, *to) + length;
                changed = TRUE;
            }
        }
    }
    return depths;
}

static gboolean is_on(const RsDoor *door, RsPoint cell)
{
    RS_ARRAY_EACH (const RsPoint, own, door->cells)
        if (rs_point_equal(*own, cell))
            return TRUE;
    return FALSE;
}

/* The place among the room's properties of the door's reserved `key`, or -1. */
static int find_line(const RsRoom *room, const RsDoor *door, const char *key)
{
    for (int i = 0; i < (int)room->properties->len; i++) {
        const RsCellProperty *at = &g_array_index(room->properties, RsCellProperty, i);
        if (at->is_reserved && is_on(door, (RsPoint){at->x, at->y}) && g_str_equal(at->key, key))
            return i;
    }
    return -1;
}

static void set_line(RsLevel *level, const RsDoor *door, const char *key, const char *value)
{
    RsRoom *room = level->room;
    RsPoint cell = g_array_index(door->cells, RsPoint, 0);
    for (int i; (i = find_line(room, door, key)) >= 0; g_array_remove_index(room->properties, i)) {
        const char *own = g_array_index(room->properties, RsCellProperty, i).value;
        if (!g_str_equal(own, value))
            g_ptr_array_add(level->warnings,
                            g_strdup_printf("the door at %d,%d loses its room's %s=%s to its "
                                            "link's %s=%s",
                                            cell.x, cell.y, key, own, key, value));
    }
    RS_ARRAY_EACH (const RsPoint, own, door->cells) {
        RsCellProperty line = {own->x, own->y, g_strdup(key), g_strdup(value), TRUE};
        g_array_append_val(room->properties, line);
    }
}

static GArray *doors_at(const RsLevel *level, const RsLink *link, gboolean at_to)
{
    RsPoint cell = g_array_index(link->path, RsPoint, at_to ? link->path->len - 1 : 0);
    return rs_room_doors_in(level->room, (RsRect){cell.x, cell.y, 1, 1});
}

/* The gate is the door that the player comes to first, so that the corridor lies behind it. A
 * secret link that can be come upon from both sides is hidden on both. */
static void bar_corridor(RsLevel *level, RsLink *link, gboolean at_to, gboolean is_hidden_twice)
{
    const RsLinkKind *kind = &link->kind;
    g_autoptr(GArray) doors = doors_at(level, link, at_to);
    g_autoptr(GArray) others = doors_at(level, link, !at_to);
    const RsDoor *door = (RsDoor *)doors->data, *other = (RsDoor *)others->data;
    if (kind->lock && find_line(level->room, door, "lock") >= 0) {
        const RsDoor *locked = door;
        door = other;
        other = locked;
        at_to = !at_to;
    }
    RsDirection inwards = rs_link_inwards(level, link, at_to);
    if (kind->lock)
        set_line(level, door, "lock", kind->lock);
    if (kind->is_one_way)
        set_line(level, door, "one_way",
                 rs_direction_name(at_to ? inwards : rs_direction_opposite(inwards)));
    if (kind->is_secret)
        set_line(level, door, "secret", "true");
    g_array_append_vals(link->gate, door->cells->data, door->cells->len);
    if (is_hidden_twice && !is_on(door, g_array_index(other->cells, RsPoint, 0))) {
        set_line(level, other, "secret", "true");
        g_array_append_vals(link->gate, other->cells->data, other->cells->len);
    }
}

static void bar_corridors(RsLevel *level)
{
    int secret_length = (int)level->rooms->len;
    g_autofree int *depths = NULL;
    RS_ARRAY_EACH (RsLink, link, level->links) {
        if (link->kind.is_passage || !is_barred(&link->kind))
            continue;
        if (!depths)
            depths = measure_depths(level, secret_length);
        int from = depths[link->from], to = depths[link->to];
        bar_corridor(level, link, to < from && !link->kind.is_one_way,
                     link->kind.is_secret && !link->kind.is_one_way &&
                         MAX(from, to) < secret_length);
    }
}

static RsObject *add_object(RsLevel *level, const char *kind, RsPoint cell, const char *id)
{
    GArray *objects = level->room->objects;
    RsObject object = rs_object_new(kind, (RsPlace){cell.x, cell.y});
    rs_object_set(&object, "id", id);
    g_array_append_val(objects, object);
    return &g_array_index(objects, RsObject, objects->len - 1);
}

static gboolean fail_on_floor(const RsLevel *level, const RsPlan *plan, int node, GError **error)
{
    const char *file = rs_level_placement(level, node)->file;
    return rs_plan_fail(plan, error,
                        "node %d (%s) has no floor left for its keys and passages: ask for a "
                        "larger room",
                        rs_level_number(level, node), file ? file : "a generated room");
}

static gboolean place_passage(RsLevel *level, const RsPlan *plan, RsLink *link, RsFreeFloor *floor,
                              GHashTable *ids, GError **error)
{
    int nodes[] = {link->from, link->to};
    const char *names[2];
    for (int i = 0; i < 2; i++) {
        RsPoint cell;
        if (!rs_free_floor_take(floor, nodes[i], RS_FLOOR_ASIDE, &cell))
            return fail_on_floor(level, plan, nodes[i], error);
        g_array_append_val(link->path, cell);
        g_autofree char *id = g_strdup_printf("passage_%d_%d", rs_level_number(level, nodes[i]),
                                              rs_level_number(level, nodes[!i]));
        names[i] = rs_ids_take_unique(ids, id);
    }
    for (int i = 0; i < 2; i++) {
        RsObject *object =
            add_object(level, RS_KIND_PASSAGE, g_array_index(link->path, RsPoint, i), names[i]);
        rs_object_set(object, "to", names[!i]);
        rs_object_set(object, "lock", link->kind.lock);
        rs_object_set(object, "secret", link->kind.is_secret ? "true" : NULL);
        rs_object_set(object, "one_way", link->kind.is_one_way && i == 0 ? "true" : NULL);
    }
    if (is_barred(&link->kind))
        g_array_append_vals(link->gate, link->path->data, 2);
    return TRUE;
}

static gboolean has_objects_to_place(const RsLevel *level)
{
    RS_ARRAY_EACH (const RsLink, link, level->links)
        if (link->kind.is_passage)
            return TRUE;
    return level->keys->len > 0;
}

gboolean rs_locks_place(RsLevel *level, const RsPlan *plan, GError **error)
{
    for (char **name = rs_plan_tags(plan, &rs_setting_spent); name && *name; name++)
        rs_room_add_spent(level->room, *name);
    level->start_node = rs_level_node_at(level, level->start.x, level->start.y);
    bar_corridors(level);
    if (!has_objects_to_place(level))
        return TRUE;
    g_autoptr(RsFreeFloor) floor = rs_free_floor_new(level);
    g_autoptr(GHashTable) ids = rs_room_given_ids(level->room);
    RS_ARRAY_EACH (RsLink, link, level->links)
        if (link->kind.is_passage && !place_passage(level, plan, link, floor, ids, error))
            return FALSE;
    RS_ARRAY_EACH (RsLevelKey, key, level->keys) {
        if (!rs_free_floor_take(floor, key->node, RS_FLOOR_IN_VIEW, &key->at))
            return fail_on_floor(level, plan, key->node, error);
        g_autofree char *id = g_strdup_printf("key_%d", rs_level_number(level, key->node));
        rs_object_set(add_object(level, RS_KIND_KEY, key->at, rs_ids_take_unique(ids, id)), "opens",
                      key->name);
    }
    return TRUE;
}
