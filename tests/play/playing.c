#include "playing.h"

#define KINDS                                                                                  \
    "{'format': 1, 'enums': {'loot': ['coins', 'heart', 'key', 'crown']}, 'kinds': {"          \
    "'enemy': {'abstract': true, 'fields': {'wave': {'type': 'int', 'default': 1}, 'patrol': " \
    "'path'}},"                                                                                \
    "'grunt': {'extends': 'enemy'}, 'eel': {'extends': 'enemy', 'on': 'water'},"               \
    "'rat': {'extends': 'enemy'}, 'king-rat': {'extends': 'rat'}, 'statue': {},"               \
    "'trigger': {'shape': 'area', 'fields': {'starts': 'int'}},"                               \
    "'lever': {'fields': {'opens': {'type': 'ref', 'to': 'door', 'required': true}}},"         \
    "'chest': {'fields': {'holds': {'type': 'loot', 'list': true}}}}}"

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

Playing play_text(RsGameOptions options, const char *text)
{
    g_autofree char *markers = read_file(source_path("rooms/markers.json"));
    g_autofree char *kinds = g_strdelimit(g_strdup(KINDS), "'", '"');
    g_autofree char *room = g_strconcat("format: 2\n", text, NULL);
    write_file("markers.json", markers);
    write_file("kinds.json", kinds);
    write_file("a.room", room);
    return play_recipe(options, "a.room");
}

void assert_happened(const RsGame *game, const char *events)
{
    g_autofree char *last = outline(game);
    assert_contains(last, events);
}
