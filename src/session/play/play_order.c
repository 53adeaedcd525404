#include "session/play/play_order.h"

#include "base/error.h"
#include "io/file.h"
#include "session/session.h"

static void replace(RsPlayOrder *order, RsPlayOrder fresh)
{
    g_free(order->path);
    g_free(order->text);
    *order = fresh;
}

void rs_play_order_set_room(RsPlayOrder *order, const RsRoom *room, const RsPoint *start)
{
    replace(order, (RsPlayOrder){room ? g_strdup(room->path) : NULL, .has_start = room && start});
    if (room && start)
        order->start = rs_point_subtract(*start, room->origin);
}

void rs_play_order_set_recipe(RsPlayOrder *order, const char *path, const char *text)
{
    replace(order, (RsPlayOrder){g_strdup(path), g_strdup(text), .is_recipe = TRUE});
}

void rs_play_order_clear(RsPlayOrder *order)
{
    replace(order, (RsPlayOrder){0});
}

void rs_dungeon_choice_set(RsDungeonChoice *choice, const char *path, const char *text,
                           guint32 seed)
{
    const RsPlayOrder *old = &choice->order;
    if (old->is_recipe && choice->seed == seed && !g_strcmp0(old->path, path) &&
        !g_strcmp0(old->text, text))
        return;
    rs_play_order_set_recipe(&choice->order, path, text);
    choice->seed = seed;
    choice->is_fresh = TRUE;
}

static char *find_recipe(const char *folder)
{
    g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
    g_autofree char *best = NULL;
    for (const char *name; listing && (name = g_dir_read_name(listing));) {
        if (!g_str_has_suffix(name, RS_RECIPE_SUFFIX) || g_strcmp0(best, RS_DEFAULT_RECIPE) == 0)
            continue;
        if (!best || g_str_equal(name, RS_DEFAULT_RECIPE) || strcmp(name, best) < 0) {
            g_free(best);
            best = g_strdup(name);
        }
    }
    return best ? g_build_filename(folder, best, NULL) : NULL;
}

char *rs_play_order_find_recipe(const RsLibrary *library)
{
    char *found = find_recipe(library->folder);
    return found ? found : find_recipe(library->root);
}

static RsCourse *open_recipe(const RsPlayOrder *order, const RsRoomSource *rooms, GError **error)
{
    gsize size = order->text ? strlen(order->text) : 0;
    g_autofree char *saved = order->text ? NULL : rs_file_read(order->path, &size, error);
    if (!order->text && !saved)
        return NULL;
    g_autoptr(RsRecipe) recipe =
        rs_recipe_parse(saved ? saved : order->text, size, order->path, rooms, error);
    return recipe ? rs_course_new_for_recipe(recipe, error) : NULL;
}

RsCourse *rs_play_order_open(const RsPlayOrder *order, RsSession *session, RsRoom **startless,
                             GError **error)
{
    g_autoptr(RsRoomSource) rooms = rs_session_rooms(session);
    if (order->is_recipe) {
        RsCourse *course = open_recipe(order, rooms, error);
        if (course)
            course->is_draft = order->is_draft;
        return course;
    }
    const RsRoom *current = rs_session_room(session);
    g_autoptr(RsRoom) room = order->path ? rs_room_source_load(rooms, order->path, NULL, error)
                             : current   ? rs_room_copy(current)
                                         : NULL;
    const GError *no_theme = rs_session_theme(session) ? NULL : session->open_library->theme_error;
    if (!room && !order->path)
        rs_error_at(error, NULL, 0, 0, "no room is open; choose one in the library");
    else if (room && no_theme)
        g_propagate_error(error, g_error_copy(no_theme));
    if (!room || no_theme)
        return NULL;
    RsPoint start = rs_point_add(order->start, room->origin);
    if (!(order->has_start &&
          rs_markers_walkable(room->markers, rs_room_get(room, start.x, start.y))) &&
        !rs_room_find_start(room, &start)) {
        *startless = g_steal_pointer(&room);
        return NULL;
    }
    g_autofree char *folder =
        room->path ? g_path_get_dirname(room->path) : g_strdup(rs_session_library(session)->folder);
    return rs_course_new_for_room(room, folder, &start, error);
}
