#include "support/support.h"

#include "io/json.h"

#define HALL "#####\n#S+.#\n#~#E#\n#####\n"

/* The output as JSON on one line. The caller frees it. */
static char *compact(const Run *run)
{
    ck_assert_msg(run->status == 0, "%s", run->err);
    g_autoptr(cJSON) parsed = cJSON_ParseWithOpts(run->out, NULL, TRUE);
    ck_assert_ptr_nonnull(parsed);
    char *text = cJSON_PrintUnformatted(parsed);
    char *copy = g_strdelimit(g_strdup(text), "\"", '\'');
    cJSON_free(text);
    return copy;
}

START_TEST(json_holds_the_state_after_the_keys_and_nothing_else)
{
    write_file("hall.room", HALL);
    g_auto(Run) run = run_roomsmith("play", "hall.room", "--seed", "3", "--keys", "jl.l", "--json");
    g_autofree char *json = compact(&run);
    ck_assert_str_eq(json, "{'state':'awaiting_input','level':1,'turns':3,'health':10,"
                           "'x':3,'y':1,'inventory':[]}");
    ck_assert_str_eq(run.err, "");
}
END_TEST

START_TEST(the_bots_record_replays_to_the_same_output_in_both_modes)
{
    const char *recipe = source_path("rooms/default.dungeon.json");
    const char *const modes[] = {"grid", "cards"};
    for (gsize i = 0; i < G_N_ELEMENTS(modes); i++) {
        g_auto(Run) bot = run_roomsmith("play", recipe, "--seed", "5", "--bot", "--mode", modes[i],
                                        "--record", "keys", "--graph", "bot.mmd", "--json");
        g_autofree char *keys = read_file("keys");
        g_auto(Run) again = run_roomsmith("play", recipe, "--seed", "5", "--keys", keys, "--mode",
                                          modes[i], "--graph", "again.mmd", "--json");
        ck_assert(bot.status == 0 && !strstr(bot.out, "awaiting_input"));
        ck_assert_str_eq(again.out, bot.out);
        g_autofree char *chart = read_file("bot.mmd"), *chart_again = read_file("again.mmd");
        ck_assert(g_str_has_prefix(chart, "flowchart TD\n    root --> "));
        ck_assert_str_eq(chart_again, chart);
    }
}
END_TEST

START_TEST(runs_report_deaths_by_level_and_by_room)
{
    write_file("markers.json", "{\"markers\": [{\"character\": \"^\", \"name\": \"spikes\","
                               " \"behaves_as\": \"floor\", \"entity\": \"spikes\"}]}");
    write_file("nails.room", "S^^^^^^^^^^E\n");
    g_auto(Run) run = run_roomsmith("play", "nails.room", "--bot", "--runs", "4", "--json");
    g_autofree char *json = compact(&run);
    ck_assert_str_eq(json, "{'runs':4,'wins':0,'deaths':4,'win_rate':0,'mean_turns':10,"
                           "'deaths_by_level':[4],'deaths_by_room':{'nails.room':4},"
                           "'deaths_by_cause':{'spikes':4}}");
    g_auto(Run) calm = run_roomsmith("play", "nails.room", "--bot", "--runs", "4", "--peaceful");
    ck_assert_str_eq(calm.out, "Won 4 of 4 (100.0%)\nMean turns: 11\n");
}
END_TEST

START_TEST(a_room_with_no_start_says_so_and_can_be_played_from_a_cell)
{
    write_file("a.room", "#..E\n");
    g_auto(Run) none = run_roomsmith("play", "a.room", "--seed", "1", "--bot");
    ck_assert_int_eq(none.status, 1);
    assert_contains(none.err, "a.room:1:1: error: the room has no start");
    g_auto(Run) wall = run_roomsmith("play", "a.room", "--bot", "--at", "0,0");
    ck_assert_int_eq(wall.status, 1);
    g_auto(Run) there = run_roomsmith("play", "a.room", "--bot", "--at", "1,0");
    assert_contains(there.out, "victory: level 1, turn 2, at 3,0");
}
END_TEST

START_TEST(bad_game_data_above_the_room_is_an_error_with_its_place)
{
    write_file("roomsmith.json", "{}");
    write_file("game.json", "{\n  \"monstres\": {}\n}\n");
    write_file("halls/hall.room", HALL);
    g_auto(Run) run = run_roomsmith("play", "halls/hall.room", "--bot", "--json");
    ck_assert(run.status == 1 && !*run.out);
    assert_contains(run.err, "game.json:2:3: error:");
    assert_contains(run.err, "\"monsters\"");
}
END_TEST

START_TEST(wrong_usage_exits_with_2)
{
    write_file("a.room", HALL);
    const char *const cases[][3] = {
        {"--json", "--seed", "1"},   {"--bot", "--keys", "l"},      {"--json", "--keys", "lx"},
        {"--bot", "--mode", "dice"}, {"--bot", "--runs", "0"},      {"--bot", "--seed", "-1"},
        {"--bot", "--at", "here"},   {"--bot", "--json", "b.room"},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_auto(Run) run = run_roomsmith("play", "a.room", cases[i][0], cases[i][1], cases[i][2]);
        ck_assert_msg(run.status == 2 && !*run.out, "%s %s", cases[i][1], cases[i][2]);
    }
}
END_TEST

TEST_SUITE(json_holds_the_state_after_the_keys_and_nothing_else,
           the_bots_record_replays_to_the_same_output_in_both_modes,
           runs_report_deaths_by_level_and_by_room,
           a_room_with_no_start_says_so_and_can_be_played_from_a_cell,
           bad_game_data_above_the_room_is_an_error_with_its_place, wrong_usage_exits_with_2)
