/* A theme's "overlays": art for the gates and the objects of a room, placed as pins are. */
#include "resolve/resolver.h"

static int find_art(const RsProgram *program, const char *name, const char *state)
{
    g_autofree char *full = state ? g_strconcat(name, "-", state, NULL) : NULL;
    g_autofree char *lower = g_ascii_strdown(full ? full : name, -1);
    int art = GPOINTER_TO_INT(g_hash_table_lookup(program->overlays, full ? full : name));
    return art ? art : GPOINTER_TO_INT(g_hash_table_lookup(program->overlays, lower));
}

/* The one for that state, or else the plain one. */
static int find_best_art(const RsProgram *program, const char *name, const char *state)
{
    int art = state ? find_art(program, name, state) : 0;
    return art ? art : find_art(program, name, NULL);
}

static void place(const RsProgram *program, int art, RsPoint cell, GArray *placed)
{
    int track = art ? rs_program_art(program, art)->pin_track : -1;
    if (track >= 0)
        g_array_append_vals(placed, &(RsPlacedPin){cell.x, cell.y, track, art, .is_overlay = TRUE},
                            1);
}

static gboolean is_true(const char *text)
{
    return text && g_ascii_strcasecmp(text, "true") == 0;
}

/* Which way the wall runs, for a secret door. */
static const char *run_of(const RsRoom *room, RsPoint cell)
{
    return rs_behaviour_is_ground(rs_room_behaviour_beside(room, cell, RS_EAST)) ||
                   rs_behaviour_is_ground(rs_room_behaviour_beside(room, cell, RS_WEST))
               ? "vertical"
               : "horizontal";
}

static void place_gates(const RsResolver *resolver, RsRect region, const char *key,
                        const char *name, GArray *placed)
{
    const RsRoom *room = resolver->room;
    gboolean is_secret = g_str_equal(key, "secret");
    RS_ARRAY_EACH (const RsCellProperty, at, room->properties) {
        RsPoint cell = {at->x, at->y};
        if (at->is_reserved && rs_rect_contains(region, at->x, at->y) &&
            g_str_equal(at->key, key) && rs_room_behaviour(room, at->x, at->y) == RS_DOOR &&
            (is_secret ? is_true(at->value) : *at->value))
            place(
                resolver->program,
                find_best_art(resolver->program, name, is_secret ? run_of(room, cell) : at->value),
                cell, placed);
    }
}

static const char *state_of(const RsObject *object)
{
    if (is_true(rs_object_get(object, "secret")))
        return "secret";
    return rs_object_get(object, "lock") ? "lock" : rs_object_get(object, "opens");
}

void rs_resolver_add_overlays(const RsResolver *resolver, RsRect region, GArray *placed)
{
    const RsRoom *room = resolver->room;
    if (g_hash_table_size(resolver->program->overlays) == 0)
        return;
    region = rs_rect_intersect(region, rs_room_bounds(room));
    place_gates(resolver, region, "secret", "secret", placed);
    place_gates(resolver, region, "lock", "lock", placed);
    place_gates(resolver, region, "one_way", "one-way", placed);
    RS_ARRAY_EACH (const RsObject, object, room->objects) {
        RsPoint cell = rs_place_cell((RsPlace){object->box.x, object->box.y});
        if (object->shape == RS_OBJECT_POINT && !object->when &&
            rs_rect_contains(region, cell.x, cell.y))
            place(resolver->program,
                  find_best_art(resolver->program, object->kind, state_of(object)), cell, placed);
    }
}
