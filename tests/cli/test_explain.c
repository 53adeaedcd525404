#include "support/support.h"

START_TEST(explain_names_the_winner_and_why_earlier_rules_lost)
{
    rs_theme_unref(theme_from_text(
        "{'sheets': {'s': {'image': 'sheet.png'}}, 'tiles': {'brick': {'at': [0, 0]}},\n"
        " 'markers': {'wall': {'roles': {'north': 'brick'}}}, 'rules': [\n"
        "{'name': 'drip', 'pattern': ['?', '#', '~'], 'tile': 'brick', 'layer': 'walls'},\n"
        "{'name': 'flag', 'tags': 'boss', 'tile': 'brick', 'layer': 'walls'}]}"));
    write_file("a.room", "###\n#.#\n###\n");
    g_auto(Run) run = run_roomsmith("explain", "a.room", "--theme", "test", "--at", "1,0");
    ck_assert_int_eq(run.status, 0);
    ck_assert_str_eq(run.out, "a.room at 1,0 is wall, in the theme test\n\nwalls\n"
                              "    rule \"drip\": 1,1 is floor, and it needs pit (theme.json:3)\n"
                              "    rule \"flag\": the room's tags do not fit: boss (theme.json:4)\n"
                              "  * marker \"wall\" gives \"brick\": role north (theme.json:2)\n");
}
END_TEST

START_TEST(wrong_usage_exits_with_2_and_bad_input_with_1)
{
    write_file("a.room", "#\n");
    g_auto(Run) beyond = run_roomsmith("explain", "a.room", "--at", "5,0");
    g_auto(Run) verb = run_roomsmith("exprot");
    g_auto(Run) theme = run_roomsmith("explain", "a.room", "--at", "0,0", "--theme", "forrest");
    g_auto(Run) version = run_roomsmith("--version");
    g_auto(Run) help = run_roomsmith("--help");
    ck_assert(beyond.status == 2 && verb.status == 2 && theme.status == 1 && help.status == 0);
    assert_contains(verb.err, "did you mean \"export\"?");
    assert_contains(theme.err, "did you mean \"forest\"?");
    assert_contains(help.out, "  explain ");
    ck_assert_str_eq(version.out, "roomsmith " RS_VERSION "\n");
}
END_TEST

TEST_SUITE(explain_names_the_winner_and_why_earlier_rules_lost,
           wrong_usage_exits_with_2_and_bad_input_with_1)
