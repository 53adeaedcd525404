#include "support/support.h"

#define KINDS                                                                                      \
    "{\n"                                                                                          \
    "  \"enums\": {\"loot\": [\"coins\", \"heart\", \"gem\"]},\n"                                  \
    "  \"room\": {\"difficulty\": {\"type\": \"int\", \"default\": 3}},\n"                         \
    "  \"kinds\": {\n"                                                                             \
    "    \"enemy\": {\"abstract\": true, \"fields\": {\"wave\": {\"type\": \"int\", \"default\": " \
    "1}}},\n"                                                                                      \
    "    // The commonest.\n"                                                                      \
    "    \"grunt\": {\"extends\": \"enemy\", /* late */ \"fields\": {\"wave\": {\"default\": "     \
    "2}}},\n"                                                                                      \
    "    \"eel\": {\"extends\": \"enemy\", \"on\": \"water\"},\n"                                  \
    "    \"lever\": {\"fields\": {\"wakes\": {\"type\": \"ref\", \"to\": \"grunt\"}}},\n"          \
    "    \"chest\": {\"fields\": {\"holds\": {\"type\": \"loot\", \"list\": true, \"default\": "   \
    "[\"coins\"]}}},\n"                                                                            \
    "    \"door\": {\"fields\": {\"speed\": \"float\"}}\n"                                         \
    "  }\n"                                                                                        \
    "}\n"
#define GRID "---\n#####\n+...#\n#...#\n#####\n"
#define FIGHT                                                                  \
    "format: 2\nDifficulty: 10\nat: 0,1 speed=1.5\nobject: grunt 1,1 id=boss " \
    "wave=10\nobject: lever 2,1 wakes=boss\nobject: chest 3,1 holds=\"coins, " \
    "heart\"\n" GRID
#define MIXED "format: 2\ndifficulty: 1\nobject: grunt*3|chest 1,1\n" GRID
#define THEME                                                                             \
    "{\"extends\": \"dungeon\", \"kinds\": {\"enemy\": {\"properties\": {\"wave\": 4}}, " \
    "\"grunt\": {\"scene\": \"res://g.tscn\"}}}\n"

static void write_library(void)
{
    write_file("kinds.json", KINDS);
    write_file(
        "markers.json",
        "{\"markers\": [{\"character\": \"W\", \"name\": \"water\", \"behaves_as\": \"pit\"}, "
        "{\"character\": \"r\", \"name\": \"rug\", \"behaves_as\": \"floor\"}, "
        "{\"character\": \"M\", \"name\": \"spawn\", \"behaves_as\": \"floor\", \"entity\": "
        "\"grunt\"}]}");
    write_file("fight.room", FIGHT);
    write_file("sub/mixed.room", MIXED);
    write_file("plain.room", "biome: ice\n" GRID);
    write_file("themes/own/theme.json", THEME);
}

static void assert_holds(const char *path, const char *part)
{
    g_autofree char *text = read_file(path);
    assert_contains(text, part);
}

static void assert_untouched(void)
{
    static const char *const files[][2] = {{"kinds.json", KINDS},
                                           {"fight.room", FIGHT},
                                           {"sub/mixed.room", MIXED},
                                           {"themes/own/theme.json", THEME}};
    for (gsize i = 0; i < G_N_ELEMENTS(files); i++) {
        g_autofree char *text = read_file(files[i][0]);
        ck_assert_str_eq(text, files[i][1]);
    }
}

START_TEST(filters_pick_by_kind_and_by_typed_fields)
{
    static const char *const cases[][3] = {
        {"--kind=enemy", "--jobs=1", "fight.room\nsub/mixed.room\n"},
        {"--kind=!chest", "--jobs=1", "plain.room\n"},
        {"--where=difficulty>=3", "--jobs=1", "fight.room\nplain.room\n"},
        {"--where=wave > 9", "--jobs=1", "fight.room\n"},
        {"--where=wave>2", "--where=wave<10", ""},
        {"--kind=grunt", "--where=wave=2", "sub/mixed.room\n"},
        {"--where=chest.holds=heart", "--jobs=1", "fight.room\n"},
        {"--where=holds!=heart", "--jobs=1", "sub/mixed.room\n"},
        {"--where=holds>coins", "--jobs=1", "fight.room\n"},
        {"--where=door.speed=1.50", "--jobs=1", "fight.room\n"},
        {"--where=biome=ICE", "--jobs=1", "plain.room\n"},
    };
    write_library();
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_auto(Run) run = run_roomsmith("list", ".", cases[i][0], cases[i][1]);
        ck_assert_msg(run.status == 0 && g_str_equal(run.out, cases[i][2]), "%s: %s%s", cases[i][0],
                      run.out, run.err);
    }
}
END_TEST

START_TEST(a_mistake_is_named_and_changes_nothing)
{
    static const char *const cases[][3] = {
        {"list", "--kind=grnut", "did you mean \"grunt\""},
        {"list", "--where=dificulty>1", "did you mean \"difficulty\""},
        {"list", "--where=holds=haert", "did you mean \"heart\""},
        {"list", "--where=wave>many", "not a number"},
        {"list", "--where=wave", "difficulty>=3"},
        {"edit", "--rename-kind=grnut=a", "did you mean \"grunt\""},
        {"edit", "--rename-kind=grunt=eel", "exists already"},
        {"edit", "--rename-kind=grunt=a b", "one word"},
        {"edit", "--rename-kind=grunt", "takes OLD=NEW"},
        {"edit", "--rename-field=grunt.wave=round", "change enemy.wave"},
        {"edit", "--rename-field=room.difficulty=name", "has that key already"},
        {"edit", "--field-type=enemy.wave=flaot", "did you mean \"float\""},
        {"edit", "--set-field=grunt.wav=1", "did you mean \"wave\""},
        {"edit", "--set-field=grunt.wave=x", "not a whole number"},
        {"edit", "--to-objects=door", "must stay a marker"},
        {"edit", "--undo", "no edit"},
    };
    write_library();
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_auto(Run) run = run_roomsmith(cases[i][0], ".", cases[i][1]);
        ck_assert_int_ne(run.status, 0);
        assert_contains(run.err, cases[i][2]);
    }
    assert_untouched();
}
END_TEST

START_TEST(each_change_reaches_rooms_kinds_and_themes_and_is_undone)
{
    static const char *const cases[][7] = {
        {"--rename-kind=grunt=orc", "fight.room", "speed=1.5\nobject: orc 1,1 id=boss wave=10\n",
         "sub/mixed.room", "orc*3|chest", "kinds.json",
         "// The commonest.\n    \"orc\": {\"extends\": \"enemy\", /* late */"},
        {"--rename-kind=grunt=orc", "themes/own/theme.json", "\"orc\": {\"scene\"", "kinds.json",
         "\"to\": \"orc\""},
        {"--rename-field=enemy.wave=round", "fight.room", "round=10", "themes/own/theme.json",
         "{\"round\": 4}", "kinds.json", "{\"round\": {\"default\": 2}}"},
        {"--rename-field=door.speed=pace", "fight.room", "at: 0,1 pace=1.5\n"},
        {"--rename-field=room.difficulty=risk", "fight.room", "risk: 10\n"},
        {"--remove-field=enemy.wave", "fight.room", "id=boss\n", "themes/own/theme.json",
         "\"properties\": {}"},
        {"--remove-kind=grunt", "fight.room", "speed=1.5\nobject: lever 2,1\n", "sub/mixed.room",
         "nothing*3|chest"},
        {"--remove-kind=enemy", "kinds.json", "{\"wave\": {\"default\": 2, \"type\": \"int\"}}",
         "themes/own/theme.json", "\"res://g.tscn\", \"properties\": {\"wave\": 4}"},
        {"--field-type=door.speed=int", "fight.room", "speed=2\n"},
        {"--field-type=chest.holds=loot", "fight.room", "holds=coins\n", "kinds.json",
         "\"default\": \"coins\""},
        {"--field-type=enemy.wave=bool", "fight.room", "wave=true", "kinds.json",
         "{\"default\": true}", "themes/own/theme.json", "\"wave\": true"},
        {"--rename-value=loot.coins=gold", "fight.room", "holds=\"gold, heart\"", "kinds.json",
         "[\"gold\"]"},
        {"--remove-value=loot.coins", "fight.room", "holds=heart\n"},
        {"--rename-enum=loot=prize", "kinds.json", "\"type\": \"prize\""},
        {"--remove-enum=loot", "kinds.json", "\"type\": \"text\""},
        {"--set-field=enemy.wave=7", "fight.room", "wave=7\n"},
    };
    write_library();
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        const char *path = g_str_has_prefix(cases[i][0], "--set") ? "fight.room" : "sub";
        g_auto(Run) dry = run_roomsmith("edit", path, cases[i][0], "--dry-run");
        ck_assert_msg(dry.status == 0, "%s: %s", cases[i][0], dry.err);
        assert_untouched();
        g_auto(Run) run = run_roomsmith("edit", path, cases[i][0]);
        ck_assert_int_eq(run.status, 0);
        for (int n = 1; n < 7 && cases[i][n]; n += 2)
            assert_holds(cases[i][n], cases[i][n + 1]);
        g_auto(Run) check = run_roomsmith("check", "fight.room", "--theme", "own");
        ck_assert_msg(check.status == 0, "%s: %s%s", cases[i][0], check.out, check.err);
        g_auto(Run) undo = run_roomsmith("edit", ".", "--undo");
        ck_assert_msg(undo.status == 0, "%s", undo.err);
        assert_untouched();
    }
}
END_TEST

START_TEST(a_value_that_no_longer_fits_is_named)
{
    write_library();
    g_auto(Run) run = run_roomsmith("edit", ".", "--field-type", "door.speed=colour");
    assert_contains(run.err, "fight.room:3:");
    assert_contains(run.err, "speed \"1.5\" does not fit any more, and is removed");
    assert_contains(run.out, "Changed 1 room and 1 other file.");
}
END_TEST

START_TEST(a_part_follows_and_its_room_gets_no_warning)
{
    write_library();
    write_file("nest.room", "format: 2\ntags: part, nest\nobject: lever 0,0\n---\n.\n");
    write_file("host.room", "format: 2\npart: 1,1 1x1 tag=nest\n" GRID);
    g_auto(Run) run = run_roomsmith("edit", ".", "--rename-kind", "lever=switch");
    ck_assert_str_eq(run.err, "");
    assert_holds("nest.room", "object: switch 0,0");
}
END_TEST

START_TEST(what_keeps_the_old_name_is_told)
{
    write_library();
    g_auto(Run) run =
        run_roomsmith("edit", ".", "--rename-kind=grunt=orc", "--rename-kind=chest=box");
    assert_contains(run.err, "the marker \"spawn\" still spawns \"grunt\"");
    assert_contains(run.err, "the playtest's \"chest\" keeps its name");
}
END_TEST

START_TEST(one_room_that_cannot_follow_stops_them_all)
{
    write_library();
    write_file("z.room", "format: 2\nobject: grunt 1,1 wave=1 round=2\n" GRID);
    g_auto(Run) clash = run_roomsmith("edit", ".", "--rename-field", "enemy.wave=round");
    assert_contains(clash.err, "z.room:2:26: error: there is a \"round\" here already");
    write_file("z.room", "#?#\n");
    g_auto(Run) unreadable = run_roomsmith("edit", ".", "--rename-kind", "grunt=orc");
    ck_assert_int_eq(unreadable.status, 1);
    assert_untouched();
}
END_TEST

START_TEST(a_field_is_set_only_on_the_objects_that_match)
{
    write_library();
    write_file("a.room", "format: 2\nobject: grunt 1,1\nobject: grunt 2,1 wave=5\n" GRID);
    g_auto(Run) run = run_roomsmith("edit", "a.room", "--where=wave=2", "--set-field=enemy.wave=3");
    ck_assert_int_eq(run.status, 0);
    assert_holds("a.room", "object: grunt 1,1 wave=3\nobject: grunt 2,1 wave=5\n");
}
END_TEST

START_TEST(a_marker_becomes_objects_on_the_ground_around_it)
{
    write_library();
    const char *room =
        "at: 2,2 wave=3\n---\n#########\n#rrr.WWW#\n+rMr.WMW#\n#rrr.WWW#\n#########\n";
    write_file("a.room", room);
    g_auto(Run) run = run_roomsmith("edit", "a.room", "--to-objects", "spawn");
    ck_assert_str_eq(run.err, "");
    assert_holds("a.room", "object: grunt 2,2 wave=3\nobject: grunt 6,2\n---");
    assert_holds("a.room", "+rrr.W.W#");
    g_autofree char *text = read_file("a.room");
    ck_assert_ptr_null(strstr(text, "\nat:"));
    write_file("a.room", room);
    g_auto(Run) eels = run_roomsmith("edit", "a.room", "--to-objects", "M=eel");
    ck_assert_int_eq(eels.status, 0);
    assert_holds("a.room", "object: eel 6,2\n");
    write_file("b.room", "format: 2\nroll: 1 each spawn*3 floor\n---\n#####\n+1M.#\n#####\n");
    g_auto(Run) rolled = run_roomsmith("edit", "b.room", "--to-objects", "spawn");
    assert_contains(rolled.err, "this roll still gives the marker");
    assert_holds("b.room", "floor\nobject: grunt 2,1\n---\n#####\n+1..#");
    assert_holds("a.room", ".WWW#\n#rrr.WWW#\n####");
}
END_TEST

TEST_SUITE(filters_pick_by_kind_and_by_typed_fields, a_mistake_is_named_and_changes_nothing,
           each_change_reaches_rooms_kinds_and_themes_and_is_undone,
           a_value_that_no_longer_fits_is_named, one_room_that_cannot_follow_stops_them_all,
           a_part_follows_and_its_room_gets_no_warning, what_keeps_the_old_name_is_told,
           a_field_is_set_only_on_the_objects_that_match,
           a_marker_becomes_objects_on_the_ground_around_it)
