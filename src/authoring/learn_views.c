/* Reads the examples' rooms: what each cell sees. */
#include "authoring/learner.h"

#include "base/hash.h"
#include "resolve/resolver.h"
#include "theme/roles.h"

/* Rows between two examples. */
#define GAP 16

static guint hash_view(gconstpointer data)
{
    const RsView *view = data;
    guint32 hash = 0;
    for (int i = 0; i < RS_VIEW_SIZE; i++)
        hash = hash * 31 + view->at[i];
    return rs_hash_mix(hash);
}

static gboolean equal_views(gconstpointer first, gconstpointer second)
{
    return memcmp(first, second, sizeof(RsView)) == 0;
}

static gboolean floors_end_at_outside(const GPtrArray *rooms)
{
    gint64 counts[RS_VIEW_BEHAVIOURS] = {0};
    RS_PTR_ARRAY_EACH (const RsRoom, room, rooms)
        RS_RECT_EACH (at, rs_rect_grow(rs_room_bounds(room), -1))
            for (int side = 0; side < 4 && rs_room_behaviour(room, at.x, at.y) == RS_FLOOR; side++)
                counts[rs_room_behaviour_beside(room, at, side)]++;
    return counts[RS_OUTSIDE] * 3 > counts[RS_WALL];
}

/* Whether there are doors, and each has floor below it and wall above. */
static gboolean doors_are_in_faces(const GPtrArray *rooms)
{
    gboolean has_door = FALSE;
    RS_PTR_ARRAY_EACH (const RsRoom, room, rooms) {
        RS_RECT_EACH (at, rs_room_bounds(room)) {
            if (rs_room_behaviour(room, at.x, at.y) != RS_DOOR)
                continue;
            if (rs_room_behaviour_beside(room, at, RS_NORTH) != RS_WALL ||
                rs_room_behaviour_beside(room, at, RS_SOUTH) != RS_FLOOR)
                return FALSE;
            has_door = TRUE;
        }
    }
    return has_door;
}

/* They say nothing of doors that face another way, which are better drawn as gaps in the wall. */
static GArray *wall_up_doors(const GPtrArray *rooms)
{
    GArray *narrow = g_array_new(FALSE, FALSE, sizeof(guint32));
    guint32 first = 0;
    RS_PTR_ARRAY_EACH (RsRoom, room, rooms) {
        g_autoptr(GArray) doors = rs_room_doors(room);
        RS_ARRAY_EACH (const RsDoor, door, doors) {
            RS_ARRAY_EACH (const RsPoint, at, door->cells) {
                guint32 cell = at->y * room->width + at->x;
                room->cells[cell] = RS_WALL;
                if (door->cells->len == 1)
                    g_array_append_vals(narrow, &(guint32){first + cell}, 1);
            }
        }
        first += room->width * room->height;
    }
    return narrow;
}

/* For each cell. Situations whose best role is the same are made one. */
static guint8 *door_situations(const RsRoom *room)
{
    guint8 *situations = g_new0(guint8, (gsize)room->width * room->height);
    g_autoptr(GArray) doors = rs_room_doors(room);
    RS_ARRAY_EACH (const RsDoor, door, doors)
        RS_ARRAY_EACH (const RsPoint, cell, door->cells)
            situations[cell->y * room->width + cell->x] =
                (guint8)rs_roles_door_kin(rs_door_situation_in(room, door, *cell));
    return situations;
}

/* Fills the room's `cells`, from `first` on. */
static void read_room(RsLearner *learner, const RsRoom *room, int first, GHashTable *index)
{
    guint8 places[RS_MARKERS_MAX];
    rs_marker_list_add(&learner->markers, room, places);
    places[RS_OUTSIDE] = learner->outside_is_wall ? RS_WALL : RS_OUTSIDE;
    int top = first ? g_array_index(learner->cells, RsLearnCell, first - 1).at.y + GAP : 0;
    g_autofree guint8 *situations = door_situations(room);
    RS_RECT_EACH (at, rs_room_bounds(room)) {
        RsView view = rs_view_of(room, places, at);
        view.door = situations[at.y * room->width + at.x];
        guint place = GPOINTER_TO_UINT(g_hash_table_lookup(index, &view));
        if (!place) {
            place = g_array_append_val(learner->views, view)->len;
            g_hash_table_insert(index, g_memdup2(&view, sizeof view), GUINT_TO_POINTER(place));
        }
        RsLearnCell cell = {place - 1, .at = {at.x, top + at.y}};
        for (int side = 0; side < 4; side++) {
            RsPoint next = rs_point_step(at, side);
            cell.beside[side] = rs_rect_contains(rs_room_bounds(room), next.x, next.y)
                                    ? first + next.y * room->width + next.x
                                    : -1;
        }
        g_array_index(learner->cells, RsLearnCell, first + at.y * room->width + at.x) = cell;
        learner->shown |= rs_marker_bit(view.at[RS_VIEW_CENTRE]);
    }
}

void rs_learner_read_rooms(RsLearner *learner, const gboolean *walled)
{
    g_autoptr(GPtrArray) rooms = g_ptr_array_new_with_free_func((GDestroyNotify)rs_room_free);
    RS_ARRAY_EACH (const RsLearnExample, example, learner->examples) {
        RsRoom *room = rs_room_copy(example->room);
        g_ptr_array_add(rooms, room);
        for (int i = 0; walled && i < room->width * room->height; i++)
            room->cells[i] = *walled++ ? RS_WALL : room->cells[i];
    }
    g_clear_pointer(&learner->face_doors, g_array_unref);
    if (doors_are_in_faces(rooms))
        learner->face_doors = wall_up_doors(rooms);
    learner->floors_end_at_outside = floors_end_at_outside(rooms);
    learner->outside_is_wall = learner->floors_end_at_outside || walled;
    learner->shown = 0;
    g_array_set_size(learner->views, 0);
    g_autoptr(GHashTable) index = g_hash_table_new_full(hash_view, equal_views, g_free, NULL);
    int first = 0;
    RS_PTR_ARRAY_EACH (const RsRoom, room, rooms) {
        read_room(learner, room, first, index);
        first += room->width * room->height;
    }
}

guint64 rs_learner_complete(const RsLearner *learner, guint64 set)
{
    for (int behaviour = RS_PIT; behaviour <= RS_DOOR; behaviour++) {
        if (!rs_learner_shows(learner, behaviour))
            set = (set & ~rs_marker_bit(behaviour)) | (set >> RS_FLOOR & 1) << behaviour;
    }
    if (learner->outside_is_wall)
        set = (set & ~rs_marker_bit(RS_OUTSIDE)) | (set >> RS_WALL & 1) << RS_OUTSIDE;
    return set;
}
