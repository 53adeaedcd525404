/* What varies in Crawl's vaults, Angband's templates and our own rooms comes in as rolls. */
#include "roll/roll.h"
#include "support/support.h"

#define SEEDS 2000

/* Imports the file, and returns what the import printed. The room is "out/a.room". */
static char *import(const char *file, const char *text, const char *legend)
{
    write_file(file, text);
    g_auto(Run) run =
        run_roomsmith("import", file, "--legend", legend, "--out", "out", "--replace");
    ck_assert_msg(run.status == 0, "%s", run.err);
    return g_strconcat(run.out, run.err, NULL);
}

/* `expected` is "ROW=PERCENT ROW=PERCENT": every first row that the room can have, and how often.
 */
static void assert_odds(const char *path, const char *expected)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(RsRoom) room = rs_room_load(path, NULL, &error);
    assert_ok(error);
    g_auto(GStrv) words = g_strsplit(expected, " ", -1);
    g_autofree int *counts = g_new0(int, g_strv_length(words));
    for (guint32 seed = 0; seed < SEEDS; seed++) {
        g_autoptr(RsRoom) plain = rs_roll(room, seed, NULL);
        g_autoptr(GString) row = g_string_new(NULL);
        rs_room_append_row(plain, 0, row);
        g_string_append_c(row, '=');
        guint i = 0;
        while (words[i] && !g_str_has_prefix(words[i], row->str))
            i++;
        ck_assert_msg(words[i], "%s is not among %s", row->str, expected);
        counts[i]++;
    }
    for (guint i = 0; words[i]; i++)
        ck_assert_msg(
            ABS(counts[i] * 100.0 / SEEDS - g_ascii_strtod(strchr(words[i], '=') + 1, NULL)) < 4,
            "%s came %d times in %d", words[i], counts[i], SEEDS);
}

START_TEST(crawls_lines_keep_their_odds)
{
    static const char *const cases[][3] = {
        {"SUBST: ? = x.", "??", "##=25 #.=25 .#=25 ..=25"},
        {"SUBST: ? : x:30 .", "??", "##=75 ..=25"},
        {"SUBST: ?! : xw", "?!", "##=50 ~~=50"},
        {"SUBST: ? = xcb., ! = w", "?!", "#~=75 .~=25"},
        {"SUBST: x = x.\nSUBST: . = .w", "x", "#=50 .=25 ~=25"},
        {"SUBST: . = w\nSUBST: x = x.", "x.", "#~=50 .~=50"},
        {"SUBST: = = +x", "=", "+=50 #=50"},
        {"SUBST: ? = x \\\n  w", "?", "#=50 ~=50"},
        {"NSUBST: ? = 1:w / *:x", "???", "~##=33 #~#=33 ##~=33"},
        {"NSUBST: ? = w / x / .", "??", "~#=50 #~=50"},
        {"NSUBST: ? = 2:xw / *=.", "??", "##=50 ~~=50"},
        {"NSUBST: x = 1:w", "xx", "~#=50 #~=50"},
        {"SUBST: ! = ?\nNSUBST: ? = 1:w / *:x", "?!", "~#=50 #~=50"},
        {"SHUFFLE: xw", "xxw", "##~=50 ~~#=50"},
        {"SHUFFLE: ABC\nSUBST: A = x, BC = .", "ABC", "#..=33 .#.=33 ..#=33"},
        {"SHUFFLE: AB/CD\nSUBST: AD = x, BC = .", "ABCD", "#..#=50 .##.=50"},
        {": if you.depth() > 2 then\nSUBST: x = w\n: end\nSUBST: . : .x", "x.", "#.=50 ##=50"},
        {"{{\nSUBST: x = w\n}}\n# SUBST: x = w", "x", "#=100"},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *text =
            g_strdup_printf("NAME: a\n%s\nMAP\n%s\nENDMAP\n", cases[i][0], cases[i][1]);
        g_free(import("a.des", text, "crawl"));
        assert_odds("out/a.room", cases[i][2]);
    }
}
END_TEST

START_TEST(a_choice_between_symbols_of_one_marker_is_no_roll)
{
    g_free(import("a.des", "NAME: a\nSUBST: ? = xcb\nSHUFFLE: 123\nMAP\n?1\nENDMAP\n", "crawl"));
    g_autofree char *text = read_file("out/a.room");
    assert_contains(text, "format: 1\n");
    assert_contains(text, "---\n#.\n");
}
END_TEST

START_TEST(what_a_vault_loses_is_said)
{
    g_autofree char *said = import("a.des",
                                   "NAME: a\nDEPTH: D\nKFEAT: O = altar\nSHUFFLE: xw/.x\n"
                                   "SUBST: ?\n: if x then\nSUBST: x = w\n: end\nMAP\nxw.\nENDMAP\n",
                                   "crawl");
    static const char *const lines[] = {
        "1 other line of vaults (\"DEPTH\")", "1 KFEAT line",
        "1 variation under a Lua condition",  "1 variation that no roll can say",
        "1 variation of blocks that differ",  "1 Lua script"};
    for (gsize i = 0; i < G_N_ELEMENTS(lines); i++)
        assert_contains(said, lines[i]);
    assert_odds("out/a.room", "#~.=100");

    write_file("legend.json", "{\"x\": \"wall\", \"w\": \"water\"}");
    g_autofree char *lacking =
        import("a.des", "NAME: a\nSUBST: x = xl\nSUBST: x = xw\nMAP\nx\nENDMAP\n", "legend.json");
    assert_contains(lacking, "1 variation with an outcome that the legend lacks");
    assert_odds("out/a.room", "#=50 W=50");
}
END_TEST

START_TEST(a_template_has_all_its_optional_walls_or_none_and_one_numbered_door)
{
    g_autofree char *said =
        import("a.txt", "name:a\ntype:1\ndoors:2\nD:xx()123\n", "angband-templates");
    assert_odds("out/a.room", "##.#+##=25 ##.##+#=25 ....+##=25 ....#+#=25");
    assert_contains(said, "2 optional doors that became an opening");
    g_free(import("a.txt", "name:a\ntype:Lesser vault\nD:#x1\n", "angband-vaults"));
    assert_odds("out/a.room", "#..=100");
}
END_TEST

START_TEST(a_no_break_space_in_a_grid_is_a_space)
{
    g_autofree char *said = import("a.txt", "\xc2\xa0x\xc2\xa0\nxx\n", "crawl");
    assert_contains(said, "no-break spaces");
    g_autofree char *text = read_file("out/a.room");
    assert_contains(text, "---\n #\n##\n");
    g_free(import("b.csv", "x\xc2\xa0,\xc2\xa0w\n", "crawl"));
    assert_odds("out/b.room", "#~=100");
}
END_TEST

START_TEST(a_spreadsheets_numbers_fit_the_legend_and_its_empty_rows_are_noted)
{
    write_file("legend.json", "{\"1\": \"wall\", \"*\": \"floor\"}");
    g_autofree char *said = import("a.csv", "1.0,1E+00,1.5\n,,\n1,1,1\n", "legend.json");
    assert_odds("out/a.room", "##.=100");
    assert_contains(said, "row 2 of the grid is empty");
}
END_TEST

START_TEST(our_rooms_keep_their_rolls_and_find_their_parts_where_they_land)
{
    write_file("from/markers.json", "{\"markers\": [{\"character\": \"L\", \"name\": \"lava\"}]}");
    write_file("from/a.room", "format: 2\nroll: 1 all floor*3 lava\n"
                              "part: 1,0 1x1 room=bits/p.room\n---\n1.\n");
    write_file("from/bits/p.room", "format: 2\ntags: part\n---\n~\n");
    write_file("lib/roomsmith.json", "{}");
    g_auto(Run) whole = run_roomsmith("import", "from", "--out", "lib/new");
    ck_assert_msg(whole.status == 0, "%s", whole.err);
    assert_odds("lib/new/a.room", ".~=75 L~=25");

    write_file("legend.json", "{\"lava\": \"wall\"}");
    g_auto(Run) alone =
        run_roomsmith("import", "from/a.room", "--legend", "legend.json", "--out", "out");
    g_autofree char *said = g_strconcat(alone.out, alone.err, NULL),
                    *text = read_file("out/a.room");
    assert_contains(said, "1 part that a room uses");
    assert_contains(text, "roll: 1 all floor*3 wall\n");
}
END_TEST

TEST_SUITE(crawls_lines_keep_their_odds, a_choice_between_symbols_of_one_marker_is_no_roll,
           what_a_vault_loses_is_said,
           a_template_has_all_its_optional_walls_or_none_and_one_numbered_door,
           a_no_break_space_in_a_grid_is_a_space,
           a_spreadsheets_numbers_fit_the_legend_and_its_empty_rows_are_noted,
           our_rooms_keep_their_rolls_and_find_their_parts_where_they_land)
