/* No command writes over a source that it was not asked to change, or writes what cannot be read.
 */
#include "batch/journal.h"
#include "io/file.h"
#include "io/lock.h"
#include "support/support.h"

#include <gio/gio.h>
#include <unistd.h>

#define ROOM "#####\n#S.E#\n#####\n"
#define MARKERS                                                                             \
    "{\"markers\": [{\"character\": \"g\", \"name\": \"goblin\", \"colour\": \"#00ff00\", " \
    "\"behaves_as\": \"floor\", \"entity\": \"goblin\"}]}"

#define assert_runs(...) \
    assert_runs_argv((const char *const[]){built_path("roomsmith"), __VA_ARGS__, NULL})
static void assert_runs_argv(const char *const *argv)
{
    g_auto(Run) run = run_argv(argv);
    ck_assert_msg(run.status == 0, "%s", run.err);
}

/* The command fails, names the file, and leaves it as it was. */
#define assert_spares(path, ...) \
    assert_spares_argv(path, (const char *const[]){built_path("roomsmith"), __VA_ARGS__, NULL})
static void assert_spares_argv(const char *path, const char *const *argv)
{
    g_autoptr(GBytes) before = rs_file_read_bytes(path, NULL);
    g_auto(Run) run = run_argv(argv);
    ck_assert_msg(run.status == 1 && rs_file_holds(path, before), "%s: %s", path, run.err);
    assert_contains(run.err, path);
}

static void copy(const char *from, const char *to)
{
    g_auto(Run) run = run_program("cp", "-r", from, to);
    ck_assert_int_eq(run.status, 0);
}

static GSubprocess *start_tagging(const char *path, const char *tag)
{
    return g_subprocess_new(G_SUBPROCESS_FLAGS_STDOUT_SILENCE, NULL, built_path("roomsmith"),
                            "edit", path, "--add-tag", tag, NULL);
}

START_TEST(edits_started_together_all_land_in_their_own_rooms)
{
    write_file("lib/a.room", "");
    ck_assert_int_eq(symlink("lib/deep", "link"), 0);
    const char *const paths[] = {"lib", "lib/deep", "link", "lib/deep/b.room"};
    const char *const tags[] = {"one", "two", "three", "four"};
    for (int round = 0; round < 8; round++) {
        write_file("lib/a.room", "name: A\n---\n" ROOM);
        write_file("lib/deep/b.room", "name: B\n---\n" ROOM);
        GSubprocess *edits[G_N_ELEMENTS(paths)];
        for (gsize i = 0; i < G_N_ELEMENTS(paths); i++)
            edits[i] = start_tagging(paths[i], tags[i]);
        for (gsize i = 0; i < G_N_ELEMENTS(paths); i++) {
            ck_assert(g_subprocess_wait_check(edits[i], NULL, NULL));
            g_object_unref(edits[i]);
        }
        g_autofree char *first = read_file("lib/a.room");
        ck_assert_str_eq(first, "name: A\ntags: one\n---\n" ROOM);
        g_autoptr(RsRoom) second = rs_room_load("lib/deep/b.room", NULL, NULL);
        ck_assert_str_eq(second->name, "B");
        ck_assert_uint_eq(g_strv_length(second->tags), G_N_ELEMENTS(tags));
    }
}
END_TEST

START_TEST(a_running_edit_is_not_called_interrupted)
{
    write_file("lib/deep/a.room", ROOM);
    write_file("lib/" RS_JOURNAL_FILE, "{\"format\": 1, \"files\": []}");
    RsLock *running = rs_lock_take("lib", 1, NULL);
    g_auto(Run) during = run_roomsmith("list", "lib/deep");
    ck_assert_str_eq(during.err, "");
    rs_lock_release(running);
    g_auto(Run) after = run_roomsmith("list", "lib/deep");
    assert_contains(after.err, "was interrupted");
}
END_TEST

START_TEST(outputs_spare_every_kind_of_source_by_any_name)
{
    write_file("a.room", ROOM);
    write_file("lib/other.room", "not even readable");
    write_file("lib/plain.txt", ROOM);
    write_file("lib/markers.json", MARKERS);
    write_file("lib/roomsmith.json", "{}");
    write_file("lib/kinds.json", "{ half typed");
    write_file("lib/symbols.json", "{\"x\": \"wall\"}");
    copy(source_path("rooms/game.json"), "lib");
    copy(source_path("rooms/default.dungeon.json"), "lib/cave.json");
    copy(source_path("themes/forest"), "lib/unused");
    ck_assert_int_eq(symlink("lib/other.room", "soft"), 0);
    ck_assert_int_eq(link("lib/game.json", "hard"), 0);
    const char *const sources[] = {
        "lib/other.room",       "lib/plain.txt",  "lib/markers.json",
        "lib/roomsmith.json",   "lib/kinds.json", "lib/symbols.json",
        "lib/game.json",        "lib/cave.json",  "lib/unused/theme.json",
        "lib/unused/tiles.png", "soft",           "hard"};
    for (gsize i = 0; i < G_N_ELEMENTS(sources); i++) {
        assert_spares(sources[i], "play", "a.room", "--keys", "l", "--record", sources[i]);
        assert_spares(sources[i], "play", "a.room", "--keys", "l", "--graph", sources[i]);
        assert_spares(sources[i], "sheet", "a.room", "--out", sources[i]);
    }
    write_file("lib/game.room", ROOM);
    assert_spares("lib/game.json", "export", "lib/game.room", "-t", "dungeon", "-f", "json", "-o",
                  "lib");
    write_file("lib/unused/theme.json",
               "{\"sheets\": {\"a\": {\"image\": \"tiles.png\" half typed");
    write_file("tiles.room", ROOM);
    assert_spares("lib/unused/tiles.png", "export", "tiles.room", "-t", "dungeon", "-f", "png",
                  "-o", "lib/unused");
}
END_TEST

START_TEST(outputs_replace_their_own_earlier_outputs)
{
    for (int round = 0; round < 2; round++) {
        const char *keys = round ? ".l" : "...";
        write_file("lib/game.room", round ? ROOM : "####\n#SE#\n####\n");
        write_file(round ? "lib/more.room" : "lib/legend.room", ROOM);
        assert_runs("export", "lib", "-t", round ? "forest" : "dungeon", "-f",
                    "png,json,tmx,tmj,ldtk,godot,csv", "-o", "out");
        ck_assert_int_eq(unlink("out/.roomsmith-export"), 0);
        assert_runs("sheet", "lib", "--out", "lib/all.png");
        assert_runs("play", "lib/game.room", "--keys", keys, "--record", "lib/keys", "--graph",
                    "lib/chart");
    }
}
END_TEST

#define DUNGEON(seed, out) \
    "dungeon", source_path("rooms/default.dungeon.json"), "--seed", seed, "--out", out

START_TEST(a_dungeon_spares_a_folder_s_own_level_and_markers)
{
    write_file("one/level-2.room", ROOM);
    assert_spares("one/level-2.room", DUNGEON("1", "one"));
    ck_assert(!g_file_test("one/level-1.room", G_FILE_TEST_EXISTS));
    write_file("two/markers.json", MARKERS);
    assert_spares("two/markers.json", DUNGEON("1", "two"));
    write_file("three/dungeon.json", "{\"levels\": [{\"architect\": \"grow\"}]}");
    assert_spares("three/dungeon.json", DUNGEON("1", "three"));
    write_file("two/below/own.room", "#g#\n");
    g_auto(Run) run = run_roomsmith(DUNGEON("1", "two/below"));
    assert_contains(run.err, "would take the place of");
    ck_assert(!g_file_test("two/below/markers.json", G_FILE_TEST_EXISTS));
}
END_TEST

START_TEST(a_level_is_replaced_until_it_is_edited)
{
    for (int recorded = FALSE; recorded <= TRUE; recorded++) {
        const char *out = recorded ? "new" : "released";
        g_autofree char *record = g_build_filename(out, ".roomsmith-export", NULL);
        g_autofree char *level = g_build_filename(out, "level-1.room", NULL);
        for (int round = 0; round < 2; round++) {
            assert_runs(DUNGEON(round ? "2" : "1", out));
            if (!recorded)
                write_file(record, "{\"format\": 1, \"files\": {}}");
        }
        assert_runs("edit", level, "--add-tag", "mine");
        assert_spares(level, DUNGEON("3", out));
    }
}
END_TEST

START_TEST(an_edit_past_the_limit_on_entity_cells_is_refused)
{
    g_autoptr(GString) text = g_string_new(NULL);
    g_autofree char *row = g_strnfill(501, '.');
    for (int y = 0; y < 500; y++)
        g_string_append_printf(text, "%s\n", row);
    write_file("lib/big.room", text->str);
    write_file("lib/markers.json", MARKERS);
    assert_spares("lib/big.room", "edit", "lib", "--replace", "floor=goblin");
}
END_TEST

START_TEST(a_level_past_the_limit_on_pins_is_not_written)
{
    g_autoptr(GString) text = g_string_new("doors: any\n");
    for (int i = 0; i < RS_ROOM_MAX_NOTES * 3 / 4; i++)
        g_string_append_printf(text, "pin: 1,1 theme-%d slab\n", i);
    g_string_append(text, "---\n#######\n#.....#\n#.....#\n#.....#\n#.....#\n#######\n");
    write_file("lib/a.room", text->str);
    write_file("lib/b.room", text->str);
    write_file("lib/r.dungeon.json",
               "{\"levels\": [{\"architect\": \"grow\", \"theme\": \"dungeon\", \"rooms\": 2}]}");
    g_auto(Run) run = run_roomsmith("dungeon", "lib/r.dungeon.json", "--out", "out");
    assert_contains(run.err, "level-1.room: error: this room could not be read back");
    ck_assert(!g_file_test("out", G_FILE_TEST_EXISTS));
}
END_TEST

TEST_SUITE(a_level_past_the_limit_on_pins_is_not_written,
           edits_started_together_all_land_in_their_own_rooms,
           a_running_edit_is_not_called_interrupted, outputs_spare_every_kind_of_source_by_any_name,
           outputs_replace_their_own_earlier_outputs,
           a_dungeon_spares_a_folder_s_own_level_and_markers,
           a_level_is_replaced_until_it_is_edited,
           an_edit_past_the_limit_on_entity_cells_is_refused)
