#include "playing.h"

void playing_clear(Playing *playing)
{
    rs_game_free(playing->game);
    rs_dungeon_free(playing->dungeon);
    rs_course_unref(playing->course);
}

void write_game_data(const char *text)
{
    g_autofree char *json = g_strdelimit(g_strdup(text), "'", '"');
    write_file("roomsmith.json", "{}");
    write_file(RS_GAME_FILE, json);
}

static Playing play_course(RsGameOptions options, RsCourse *course)
{
    g_autoptr(GError) error = NULL;
    RsDungeon *dungeon = rs_course_build(course, options.seed, NULL, &error);
    assert_ok(error);
    return (Playing){course, dungeon, rs_game_new(course->data, dungeon, options)};
}

Playing play_room(RsGameOptions options, RsRoom *room)
{
    g_autoptr(GError) error = NULL;
    RsCourse *course = rs_course_new_for_room(room, ".", NULL, &error);
    rs_room_free(room);
    assert_ok(error);
    return play_course(options, course);
}

Playing play_recipe(RsGameOptions options, const char *path)
{
    g_autoptr(GError) error = NULL;
    RsCourse *course = rs_course_open(path, NULL, &error);
    assert_ok(error);
    return play_course(options, course);
}

void press(RsGame *game, const char *keys)
{
    for (; *keys; keys++)
        rs_game_press(game, *keys);
}

char *outline(const RsGame *game)
{
    GString *text = g_string_new(NULL);
    for (const RsEvent *event = rs_event_root(&game->graph); (event = rs_event_next(event));) {
        for (const RsEvent *above = event->parent; above->parent; above = above->parent)
            g_string_append_c(text, ' ');
        g_autofree char *label = rs_event_label(event);
        g_string_append_printf(text, "%s%s\n", event->keyword ? "!" : "", label);
    }
    return g_string_free(text, FALSE);
}

char *names(const GPtrArray *things)
{
    GString *text = g_string_new(NULL);
    for (guint i = 0; i < things->len; i++)
        g_string_append_printf(text, "%s ", ((const RsThing *)things->pdata[i])->kind->name);
    return g_string_free(text, FALSE);
}
