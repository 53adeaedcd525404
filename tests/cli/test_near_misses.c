/* Header lines that are allowed, but probably do not say what was meant. */
#include "support/support.h"

#define GRID "---\n##+##\n#.1.#\n#####\n"

/* What `check` says of the room. The caller frees it. */
static char *check(const char *header)
{
    g_autofree char *text =
        g_strconcat("format: 2\n", header, "\n",
                    strstr(header, "roll: 1") ? "" : "roll: 1 all floor\n", GRID, NULL);
    write_file("lib/a.room", text);
    g_auto(Run) run = run_roomsmith("check", "lib");
    ck_assert_msg(run.status == 0, "%s", run.err);
    return g_strdup(run.err);
}

START_TEST(each_is_a_warning_with_the_nearest_right_form)
{
    static const char *const cases[][2] = {
        {"tag: boss", "did you mean \"tags\"? [misspelt-key]"},
        {"checks_off: open-outline", "did you mean \"checks-off\"? [misspelt-key]"},
        {"Checks Off: open-outline", "did you mean \"checks-off\"? [misspelt-key]"},
        {"nmae: Hall", "did you mean \"name\"? [misspelt-key]"},
        {"seed\xc2\xa0: 4", "did you mean \"seed\"? [misspelt-key]"},
        {"objects: rat 1,1", "did you mean \"object\"? [misspelt-key]"},
        {"dificulty: 2", "did you mean \"difficulty\"? [misspelt-key]"},
        {"tags: [boss, small]", "did you mean \"tags: boss, small\"? [misspelt-list]"},
        {"tags: boss; small", "did you mean \"tags: boss, small\"? [misspelt-list]"},
        {"tags: \"boss\", \"small\"", "did you mean \"tags: boss, small\"? [misspelt-list]"},
        {"spent: [small]", "did you mean \"spent: small\"? [misspelt-list]"},
        {"at: 1,1 key=red b=c", "no entity; did you mean \"at: 2,0\"? [property-unused]"},
        {"at: 2,-1 key=red", "beyond the room; did you mean \"at: 2,0\"? [property-unused]"},
        {"at: 40,40 key=red", "beyond the room; move the line"},
        {"at: 1,1 wave=2\nobject: rat 1,1", "put it on that object's line [property-unused]"},
    };
    write_file("lib/kinds.json", "{\"room\": {\"difficulty\": \"int\"}, \"kinds\": {\"rat\": {}}}");
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *said = check(cases[i][0]);
        assert_contains(said, "a.room:2:");
        assert_contains(said, cases[i][1]);
        ck_assert_msg(strchr(said, '\n')[1] == '\0', "%s", said);
    }
}
END_TEST

START_TEST(the_users_own_words_pass)
{
    g_autofree char *said = check("speed: 3\ngame: Crypt\nart: me\nparts: 3\nrole: boss\n"
                                  "door: north\nauthor: me\ntags: [wip] hall, a\nat: 2,0 key=red");
    ck_assert_str_eq(said, "");
}
END_TEST

START_TEST(a_no_break_space_in_a_tag_is_a_space)
{
    write_file("a.room", "tags:\xc2\xa0"
                         "boss,\xc2\xa0great\xc2\xa0hall\xc2\xa0\n---\n#\n");
    g_autoptr(RsRoom) room = rs_room_load("a.room", NULL, NULL);
    ck_assert(g_strv_equal((const char *const *)room->tags,
                           (const char *[]){"boss", "great hall", NULL}));
    write_file("b.room", "format: 2\nroll: 1\xc2\xa0"
                         "all floor\n---\n1\n");
    g_auto(Run) run = run_roomsmith("check", "b.room");
    assert_contains(run.err, "b.room:2:8: error: there is a no-break space");
}
END_TEST

START_TEST(a_cell_that_only_some_rolls_or_a_theme_give_an_entity_is_no_near_miss)
{
    write_file(
        "lib/markers.json",
        "{\"markers\": [{\"character\": \"C\", \"name\": \"chest\", \"entity\": \"chest\"}]}");
    g_autofree char *rolled = check("roll: 1 each floor*1000 chest\nat: 2,1 holds=gold");
    ck_assert_str_eq(rolled, "");

    write_file("lib/themes/lit/theme.json",
               "{\"extends\": \"dungeon\", \"rules\": [{\"name\": \"lamp\", \"pattern\": "
               "[\"+\", \".\", \"?\"], \"entity\": {\"type\": \"lamp\"}}]}");
    g_autofree char *unlit = check("at: 2,1 colour=red");
    assert_contains(unlit, "[property-unused]");
    g_auto(Run) named = run_roomsmith("check", "lib", "--theme", "lit");
    ck_assert_msg(named.status == 0 && !strstr(named.err, "property-unused"), "%s", named.err);
    write_file("lib/roomsmith.json", "{\"theme\": \"lit\"}");
    g_autofree char *lit = check("at: 2,1 colour=red");
    ck_assert_str_eq(lit, "");
}
END_TEST

TEST_SUITE(each_is_a_warning_with_the_nearest_right_form, the_users_own_words_pass,
           a_no_break_space_in_a_tag_is_a_space,
           a_cell_that_only_some_rolls_or_a_theme_give_an_entity_is_no_near_miss)
