#include "session/theme/likeness.h"

#include "authoring/teach.h"
#include "base/hash.h"
#include "resolve/role.h"
#include "theme/layout.h"

#define REACH 2 /* of a taught rule */

gboolean rs_likeness_holds(const RsCorrection *correction, const RsRoom *room, RsPoint cell)
{
    guint8 behaviour = rs_room_behaviour(room, cell.x, cell.y);
    if (behaviour != rs_room_behaviour(correction->room, correction->cell.x, correction->cell.y))
        return FALSE;
    RsCellRole own = rs_role_in_room(correction->room, correction->cell);
    gboolean corners_count =
        rs_layout_slot(RS_LAYOUT_SIDES, own.situation) == (RS_N | RS_E | RS_S | RS_W);
    for (int i = 0; i < 8 && rs_behaviour_is_ground(behaviour); i += corners_count ? 1 : 2) {
        RsPoint here = rs_point_add(cell, rs_layout_neighbours[i]);
        RsPoint there = rs_point_add(correction->cell, rs_layout_neighbours[i]);
        if (rs_room_behaviour(room, here.x, here.y) !=
            rs_room_behaviour(correction->room, there.x, there.y))
            return FALSE;
    }
    return rs_roles_plainest(own.family, own.situation) ==
           rs_roles_plainest(own.family, rs_role_in_room(room, cell).situation);
}

static guint32 hash_around(const RsRoom *room, RsPoint cell)
{
    guint32 hash = 0;
    RS_RECT_EACH (at, rs_rect_grow((RsRect){cell.x, cell.y, 1, 1}, REACH))
        hash = rs_hash_mix(hash + 1 + rs_room_get(room, at.x, at.y));
    return hash;
}

void rs_likeness_add_variations(GArray *lessons, const RsCorrection *correction, GPtrArray *rooms)
{
    RsPoint middle = {REACH, REACH}, corner = rs_point_subtract(correction->cell, middle);
    g_autoptr(RsRoom) around = rs_room_new(2 * REACH + 1, 2 * REACH + 1, correction->room->markers);
    RS_RECT_EACH (at, rs_room_bounds(around))
        rs_room_set(around, at.x, at.y,
                    rs_room_get(correction->room, corner.x + at.x, corner.y + at.y));
    if (rs_room_behaviour(around, REACH, REACH) == RS_DOOR)
        return;
    RsLesson lesson = g_array_index(lessons, RsLesson, 0);
    RS_RECT_EACH (at, rs_room_bounds(around)) {
        for (int marker = RS_OUTSIDE; marker <= RS_DOOR && !rs_point_equal(at, middle); marker++) {
            RsRoom *room = rs_room_copy(around);
            g_ptr_array_add(rooms, room);
            rs_room_set(room, at.x, at.y, marker);
            if (rs_likeness_holds(correction, room, middle))
                g_array_append_vals(lessons, &(RsLesson){room, middle, lesson.tile}, 1);
        }
    }
}

void rs_likeness_add_cells(GArray *lessons, const RsTheme *theme, const RsCorrection *correction,
                           const RsRoom *room)
{
    const RsRoom *own = correction->room;
    const char *marker =
        own->markers->markers[rs_room_get(own, correction->cell.x, correction->cell.y)].name;
    g_autoptr(RsFinished) finished = rs_resolve(room, theme);
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    RsLesson lesson = g_array_index(lessons, RsLesson, 0);
    RS_RECT_EACH (cell, rs_room_bounds(room)) {
        if (!rs_likeness_holds(correction, room, cell) ||
            !g_hash_table_add(seen, GUINT_TO_POINTER(hash_around(room, cell))))
            continue;
        RsCellRole role = rs_role_at(finished, cell);
        gboolean is_same =
            g_str_equal(room->markers->markers[rs_room_get(room, cell.x, cell.y)].name, marker);
        if (is_same ||
            (g_str_equal(marker, "floor") &&
             (g_strcmp0(role.entry, marker) == 0 || g_strcmp0(role.layer, correction->layer) != 0)))
            g_array_append_vals(lessons, &(RsLesson){room, cell, lesson.tile}, 1);
    }
}
