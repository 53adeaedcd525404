#include "play/course.h"

#include "base/error.h"
#include "dungeon/level.h"
#include "play/populate.h"
#include "roll/roll.h"

static RsCourse *course_new(const char *folder, GError **error)
{
    RsGameData *data = rs_game_data_for_folder(folder, error);
    if (!data)
        return NULL;
    RsCourse *course = g_atomic_rc_box_new0(RsCourse);
    course->data = data;
    return course;
}

RsCourse *rs_course_new_for_recipe(const RsRecipe *recipe, GError **error)
{
    RsCourse *course = course_new(recipe->library, error);
    if (course)
        course->recipe = g_atomic_rc_box_acquire((gpointer)recipe);
    return course;
}

static gboolean check_crowd(const RsCourse *course, GError **error)
{
    const RsRoom *room = course->room;
    gboolean spawns[RS_MARKERS_MAX] = {FALSE};
    for (int marker = 0; marker < room->markers->count; marker++)
        spawns[marker] = rs_populate_table(course->data, room->markers, marker) != NULL;
    int count = 0;
    for (int i = 0; i < room->width * room->height; i++)
        count += spawns[room->cells[i]];
    return count <= RS_COURSE_MAX_PAINTED ||
           rs_error_at(error, room->path, 0, 0,
                       "the room has %d spawn markers, and at most %d can be played", count,
                       RS_COURSE_MAX_PAINTED);
}

RsCourse *rs_course_new_for_room(const RsRoom *room, const char *folder, const RsPoint *start,
                                 GError **error)
{
    RsPoint cell = start ? *start : (RsPoint){0, 0};
    const RsRoom *source = room;
    g_autoptr(RsRoom) rolled = NULL;
    if (rs_room_rolls(room) && !(room = rolled = rs_roll(room, room->seed, error)))
        return NULL;
    if (!start && !rs_room_find_start(room, &cell)) {
        rs_error_at(error, room->path, MAX(room->grid_line, 1), 1,
                    "the room has no start; paint an S, or name a cell with --at X,Y");
        return NULL;
    }
    if (!rs_markers_walkable(room->markers, rs_room_get(room, cell.x, cell.y))) {
        rs_error_at(error, room->path, 0, 0, "nobody can stand on %d,%d; choose a floor cell",
                    cell.x, cell.y);
        return NULL;
    }
    g_autoptr(RsCourse) course = course_new(folder, error);
    if (!course)
        return NULL;
    course->room = rs_room_copy(source);
    course->has_start = start != NULL;
    course->start = cell;
    return check_crowd(course, error) ? g_steal_pointer(&course) : NULL;
}

RsCourse *rs_course_open(const char *path, const RsPoint *start, GError **error)
{
    if (rs_course_is_recipe(path)) {
        g_autoptr(RsRecipe) recipe = rs_recipe_load(path, error);
        return recipe ? rs_course_new_for_recipe(recipe, error) : NULL;
    }
    g_autofree char *folder = g_path_get_dirname(path);
    g_autoptr(RsRoom) room = rs_room_load(path, NULL, error);
    return room ? rs_course_new_for_room(room, folder, start, error) : NULL;
}

gboolean rs_course_is_recipe(const char *path)
{
    g_autofree char *lower = g_ascii_strdown(path, -1);
    return g_str_has_suffix(lower, ".json");
}

static void course_clear(gpointer pointer)
{
    RsCourse *course = pointer;
    rs_game_data_unref(course->data);
    g_clear_pointer(&course->recipe, rs_recipe_unref);
    g_clear_pointer(&course->room, rs_room_free);
}

void rs_course_unref(RsCourse *course)
{
    g_atomic_rc_box_release_full(course, course_clear);
}

static RsFloodAnswer ask_way(RsPoint cell, gconstpointer data)
{
    const RsRoom *room = data;
    guint8 marker = rs_room_get(room, cell.x, cell.y);
    if (marker == RS_END)
        return RS_FLOOD_GOAL;
    return rs_markers_walkable(room->markers, marker) ? RS_FLOOD_OPEN : RS_FLOOD_BLOCKED;
}

static RsLevel *level_of_room(const RsRoom *room, RsPoint start)
{
    RsLevel *level = rs_level_new_for_room(rs_room_copy(room));
    level->start = level->end = start;
    g_autoptr(RsFlood) flood = rs_flood_new(room);
    gboolean reached =
        rs_room_get(room, start.x, start.y) == RS_END ||
        rs_flood_search(flood, start, G_MAXINT, RS_NORTH, ask_way, room, &level->end);
    level->way = reached ? MAX(rs_flood_steps(flood, level->end), 0) : -1;
    return level;
}

RsDungeon *rs_course_build(const RsCourse *course, guint32 seed, GCancellable *cancellable,
                           GError **error)
{
    if (course->recipe)
        return (course->is_draft ? rs_dungeon_draft : rs_dungeon_build)(course->recipe, seed,
                                                                        cancellable, error);
    RsDungeon *dungeon = g_new0(RsDungeon, 1);
    dungeon->seed = seed;
    dungeon->levels = g_ptr_array_new_with_free_func((GDestroyNotify)rs_level_free);
    g_autoptr(RsRoom) rolled =
        rs_room_rolls(course->room) ? rs_roll_anyway(course->room, seed) : NULL;
    RsPoint start = course->start;
    if (rolled && !course->has_start)
        rs_room_find_start(rolled, &start);
    if (rolled && !rs_markers_walkable(rolled->markers, rs_room_get(rolled, start.x, start.y)))
        rs_room_set(rolled, start.x, start.y, RS_FLOOR);
    g_ptr_array_add(dungeon->levels, level_of_room(rolled ? rolled : course->room, start));
    return dungeon;
}

int rs_course_nearest_node(const RsLevel *level, RsPoint cell)
{
    int nearest = rs_level_node_at(level, cell.x, cell.y);
    if (nearest >= 0)
        return nearest;
    int least = G_MAXINT;
    for (int node = 0; node < (int)level->rooms->len; node++) {
        RsRect bounds = rs_level_placement(level, node)->bounds;
        int distance = rs_point_distance(cell, rs_rect_nearest(bounds, cell));
        if (distance < least) {
            least = distance;
            nearest = node;
        }
    }
    return nearest;
}
