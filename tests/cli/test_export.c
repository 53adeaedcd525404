#include "support/support.h"

#include "io/png_read.h"

#include <gio/gio.h>
#include <glib/gstdio.h>
#include <unistd.h>

#define ROOM "##+#\n#..#\n####\n"
#define OTHER_ROOM "##+##\n#.~.#\n#####\n"

#define export_to(out, ...) run_roomsmith("export", "-t", "dungeon", "-o", out, __VA_ARGS__)
#define assert_exported(...)                                     \
    do {                                                         \
        g_auto(Run) exported = export_to(__VA_ARGS__);           \
        ck_assert_msg(exported.status == 0, "%s", exported.err); \
    } while (0)

static gboolean exists(const char *path)
{
    return g_file_test(path, G_FILE_TEST_EXISTS);
}

static void make_library(void)
{
    write_file("lib/a.room", ROOM);
    write_file("lib/halls/b.room", OTHER_ROOM);
}

static void assert_picture_size(const char *path, int width, int height)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(RsImage) image = rs_png_load(path, &error);
    assert_ok(error);
    ck_assert_msg(image->width == width && image->height == height, "%dx%d", image->width,
                  image->height);
}

START_TEST(a_library_keeps_its_folders_and_several_themes_get_one_each)
{
    make_library();
    assert_exported("one", "lib", "-f", "png");
    assert_picture_size("one/halls/b.png", 5 * 16, 3 * 16);
    assert_exported("two", "lib", "-f", "tmx,ldtk", "-t", "forest");
    ck_assert(exists("two/dungeon/halls/b.tmx") && exists("two/forest/tilesets/forest.tsx"));
    ck_assert(exists("two/forest/library.ldtk"));
    assert_exported("lone", "lib/halls/b.room", "-f", "json,ldtk");
    ck_assert(exists("lone/b.json") && exists("lone/b.ldtk") && !exists("lone/library.index.json"));
}
END_TEST

START_TEST(pictures_can_be_enlarged_and_split_into_layers)
{
    make_library();
    assert_exported("out", "lib", "-f", "png", "--scale", "3", "--split-layers");
    assert_picture_size("out/a.png", 4 * 48, 3 * 48);
    assert_picture_size("out/a.ground.png", 4 * 48, 3 * 48);
    write_file("wide.room", "size: 4096x1\n---\n#\n");
    g_auto(Run) run = export_to("out", "wide.room", "-f", "png", "--scale", "3");
    ck_assert_int_eq(run.status, 1);
    assert_contains(run.err, "wide.room: error: its picture would be 196608x48 pixels");
}
END_TEST

START_TEST(a_bad_room_is_reported_once_and_the_rest_are_written)
{
    make_library();
    write_file("lib/bad.room", "###\n#?#\n");
    g_auto(Run) run = export_to("out", "lib", "missing", "-f", "png,json", "-t", "forest");
    ck_assert_int_eq(run.status, 1);
    assert_contains(run.err, "missing: error: cannot open it");
    assert_contains(run.err, "lib/bad.room:2:2: error:");
    ck_assert_ptr_eq(strstr(run.err, "bad.room"), g_strrstr(run.err, "bad.room"));
    ck_assert(exists("out/forest/halls/b.png") && !exists("out/forest/bad.png"));
}
END_TEST

START_TEST(a_huge_door_is_sealed_like_any_other)
{
    g_autofree char *doors = g_strnfill(400, '+');
    g_autoptr(GString) text = g_string_new(NULL);
    for (int row = 0; row < 300; row++)
        g_string_append_printf(text, "%s\n", doors);
    write_file("a.room", g_string_append(text, ".\n")->str);
    assert_exported("out", "a.room", "-f", "json", "-t", "temple");
    g_autofree char *json = read_file("out/temple/a.json");
    assert_contains(json, "\"rect\": [0, 0, 6400, 4800]");
}
END_TEST

START_TEST(wrong_usage_exits_with_2)
{
    make_library();
    static const char *const cases[][2] = {
        {"-f", "pngg"}, {"--jobs", "0"}, {"--scale", "65"}, {"--bogus", "1"}, {"--out", ""}};
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_auto(Run) run = export_to("out", "lib", "-f", "png", cases[i][0], cases[i][1]);
        ck_assert_int_eq(run.status, 2);
    }
    g_auto(Run) no_theme = run_roomsmith("export", "lib", "-f", "png", "-o", "out");
    g_auto(Run) no_format = export_to("out", "lib");
    g_auto(Run) no_path = export_to("out", "-f", "png");
    ck_assert(no_theme.status == 2 && no_format.status == 2 && no_path.status == 2);
    ck_assert(!exists("out"));
}
END_TEST

START_TEST(settings_give_the_defaults_and_flags_override_them)
{
    make_library();
    write_file("lib/roomsmith.json", "{\"theme\": \"forest\", \"export\": {\"formats\": [\"png\", "
                                     "\"tmx\"], \"out\": \"../game\", \"scale\": 2}}");
    g_auto(Run) run = run_roomsmith("export", "lib");
    ck_assert_msg(run.status == 0, "%s", run.err);
    ck_assert(exists("game/tilesets/forest.tsx"));
    assert_picture_size("game/a.png", 128, 96);
    assert_exported("out", "lib", "-f", "png", "--scale", "1");
    assert_picture_size("out/a.png", 64, 48);
    ck_assert(!exists("out/a.tmx"));
}
END_TEST

static guint64 inode(const char *path)
{
    GStatBuf status;
    ck_assert_int_eq(g_stat(path, &status), 0);
    return status.st_ino;
}

START_TEST(only_files_whose_bytes_changed_are_written)
{
    make_library();
    write_file("lib/large.room", "size: 500x400\n---\n#\n");
    assert_exported("out", "lib", "-f", "tmx");
    guint64 small = inode("out/a.tmx"), large = inode("out/large.tmx");
    write_file("lib/halls/b.room", ROOM);
    g_auto(Run) run = export_to("out", "lib", "-f", "tmx");
    ck_assert_str_eq(run.out, "out: 3 rooms: 1 file written, 6 unchanged\n");
    ck_assert(inode("out/a.tmx") == small && inode("out/large.tmx") == large);

    g_autofree char *whole = read_file("out/large.tmx");
    g_autofree char *longer = g_strconcat(whole, " ", NULL);
    write_file("out/large.tmx", longer);
    ck_assert_int_eq(truncate("out/a.tmx", 10), 0);
    g_auto(Run) mending = export_to("out", "lib", "-f", "tmx");
    assert_contains(mending.out, "2 files written");
    g_autofree char *mended = read_file("out/large.tmx");
    ck_assert(g_str_equal(mended, whole));
}
END_TEST

START_TEST(two_outputs_with_one_name_stop_the_export)
{
    make_library();
    write_file("more/a.room", ROOM);
    g_auto(Run) run = export_to("out", "lib", "more", "-f", "png");
    ck_assert_int_eq(run.status, 1);
    assert_contains(run.err, "out/a.png: error: two outputs have this name, one from lib/a.room "
                             "and one from more/a.room");
    write_file("more/tilesets/dungeon.room", ROOM);
    g_auto(Run) sheet = export_to("out", "more", "-f", "png,tmx");
    assert_contains(sheet.err, "out/tilesets/dungeon.png: error: two outputs");
    ck_assert(!exists("out"));
}
END_TEST

START_TEST(prune_removes_only_its_own_files_for_rooms_that_are_gone)
{
    make_library();
    write_file("lib/c.room", ROOM);
    write_file("lib/d.room", ROOM);
    assert_exported("out", "lib", "-f", "png,tmx");
    write_file("out/mine.png", "mine");
    write_file("out/c.png", "painted over");
    ck_assert(g_remove("lib/c.room") == 0 && g_remove("lib/halls/b.room") == 0);
    write_file("lib/d.room", "?");
    g_auto(Run) keeping = export_to("out", "lib", "-f", "png");
    g_auto(Run) mistyped = export_to("out", "lib", "lbi", "-f", "png", "--prune");
    ck_assert(keeping.status == 1 && mistyped.status == 1 && exists("out/halls/b.png"));
    g_auto(Run) run = export_to("out", "lib", "-f", "png", "--prune");
    assert_contains(run.out, "3 removed");
    ck_assert(!exists("out/halls") && !exists("out/c.tmx"));
    ck_assert(exists("out/mine.png") && exists("out/c.png") && exists("out/d.png"));
    ck_assert(exists("out/a.tmx") && exists("out/tilesets/dungeon.tsx"));
}
END_TEST

START_TEST(exporting_part_of_a_library_prunes_none_of_the_rest)
{
    make_library();
    assert_exported("out", "lib", "-f", "png");
    assert_exported("out", "lib/halls/b.room", "-f", "png", "--prune");
    assert_exported("out", "lib/halls", "-f", "png", "--prune");
    ck_assert(exists("out/a.png") && exists("out/halls/b.png"));
}
END_TEST

START_TEST(a_version_1_record_is_read_and_cannot_lead_out_of_the_folder)
{
    make_library();
    g_autofree char *record = read_file(source_path("tests/fixtures/v1/roomsmith-export"));
    write_file("out/.roomsmith-export", record);
    write_file("out/old/gone.csv", "1,1\n");
    write_file("victim.csv", "1,1\n");
    assert_exported("out", "lib", "-f", "png", "--prune");
    ck_assert(!exists("out/old") && exists("victim.csv"));
    write_file("out/.roomsmith-export", "{\"format\": 2}");
    g_auto(Run) run = export_to("out", "lib", "-f", "png");
    ck_assert_int_eq(run.status, 1);
    assert_contains(run.err, "delete it to start afresh");
}
END_TEST

START_TEST(sources_are_never_written_over)
{
    rs_theme_unref(theme_from_text("{'tile_size': [8, 8], 'sheets': {'s': {'image': 'sheet.png'}},"
                                   " 'tiles': {'a': {'at': [0, 0]}},"
                                   " 'markers': {'wall': {'tile': 'a'}}}"));
    write_file("test/sheet.room", ROOM);
    write_file("test/theme.room", ROOM);
    write_file("test/markers.room", ROOM);
    ck_assert_int_eq(symlink("test", "link"), 0);
    g_auto(Run) lone =
        run_roomsmith("export", "test/theme.room", "-t", "test", "-f", "json", "-o", "link");
    assert_contains(lone.err, "one of the sources (a theme)");
    ck_assert(!exists("test/tilesets") && !exists("test/.roomsmith-written"));
    g_auto(Run) run = run_roomsmith("export", "test", "-t", "test", "-f", "png,json", "-o", "link");
    ck_assert_int_eq(run.status, 1);
    assert_contains(run.err, "link/sheet.png: error: this is one of the sources");
    assert_contains(run.err, "link/theme.json: error: this is one of the sources");
    assert_contains(run.err, "link/markers.json: error:");
    assert_picture_size("test/sheet.png", 256, 256);
    ck_assert(!exists("test/markers.json") && exists("test/theme.png"));
}
END_TEST

START_TEST(a_refused_dungeon_writes_nothing)
{
    write_file("out/level-2.json", "{\"levels\": []}");
    g_auto(Run) run = run_roomsmith("dungeon", source_path("rooms/default.dungeon.json"), "-f",
                                    "json", "-o", "out");
    assert_contains(run.err, "level-2.json: error: this is one of the sources (a recipe)");
    ck_assert(g_remove("out/level-2.json") == 0 && g_rmdir("out") == 0);
}
END_TEST

START_TEST(a_link_in_the_way_is_replaced_not_written_through)
{
    make_library();
    write_file("precious", "mine");
    ck_assert(g_mkdir("out", 0777) == 0 && symlink("../precious", "out/a.png") == 0);
    assert_exported("out", "lib", "-f", "png");
    g_autofree char *text = read_file("precious");
    ck_assert_str_eq(text, "mine");
    assert_picture_size("out/a.png", 64, 48);
}
END_TEST

START_TEST(a_scan_skips_an_export_folder_but_never_one_with_source_rooms)
{
    make_library();
    write_file("lib/caves/deep/c.room", ROOM);
    assert_exported("lib/export", "lib", "-f", "png");
    write_file("lib/export/stray.room", ROOM);
    assert_exported("lib/halls", "lib/halls", "-f", "png");
    assert_exported("lib/caves", "lib/a.room", "-f", "png");
    g_auto(Run) run = export_to("out", "lib", "-f", "png");
    assert_contains(run.out, "3 rooms");
    ck_assert(exists("out/halls/b.png") && exists("out/caves/deep/c.png"));
}
END_TEST

START_TEST(progress_is_shown_only_on_a_terminal)
{
    need_program("script");
    make_library();
    g_auto(Run) piped = export_to("out", "lib", "-f", "png");
    ck_assert_str_eq(piped.err, "");
    g_setenv("PROGRAM", built_path("roomsmith"), TRUE);
    g_auto(Run) run = run_program(
        "script", "-qec", "\"$PROGRAM\" export lib -t dungeon -f png -o out -j 1", "/dev/null");
    assert_contains(run.out, "] 1/2 rooms");
}
END_TEST

static void await_file(const char *path, gboolean present)
{
    for (int tries = 0; exists(path) != present; tries++) {
        ck_assert_msg(tries < 3000, "%s %s", path, present ? "never came" : "never went");
        g_usleep(20000);
    }
}

/* Reads on until the program has printed a line that holds `part`. */
static void await_message(GSubprocess *program, const char *part)
{
    g_autoptr(GDataInputStream) lines =
        g_data_input_stream_new(g_subprocess_get_stderr_pipe(program));
    g_filter_input_stream_set_close_base_stream(G_FILTER_INPUT_STREAM(lines), FALSE);
    for (gboolean said = FALSE; !said;) {
        g_autofree char *line = g_data_input_stream_read_line(lines, NULL, NULL, NULL);
        ck_assert_msg(line, "it ended without a word of %s", part);
        said = strstr(line, part) != NULL;
    }
}

START_TEST(watch_follows_rooms_folders_and_the_theme)
{
    make_library();
    write_file("mine/theme.json", "{\"extends\": \"dungeon\"}");
    /* The time limit ends it even if this test fails. */
    g_autoptr(GSubprocess) watcher =
        g_subprocess_new(G_SUBPROCESS_FLAGS_STDOUT_SILENCE | G_SUBPROCESS_FLAGS_STDERR_PIPE, NULL,
                         "timeout", "200", built_path("roomsmith"), "export", "lib", "-t", "mine",
                         "-f", "png", "-o", "lib/out", "--watch", "--prune", NULL);
    await_file("lib/out/halls/b.png", TRUE);
    write_file("lib/new/deep/c.room", "?");
    write_file("lib/new/d.room", ROOM);
    await_file("lib/out/new/d.png", TRUE);
    write_file("lib/new/deep/c.room", ROOM);
    await_file("lib/out/new/deep/c.png", TRUE);
    ck_assert_int_eq(g_remove("lib/halls/b.room"), 0);
    await_file("lib/out/halls", FALSE);

    write_file("mine/theme.json", "{");
    await_message(watcher, "mine/theme.json:1:");
    ck_assert_int_eq(g_remove("lib/out/a.png"), 0);
    write_file("mine/theme.json", "{\"extends\": \"forest\"}");
    await_file("lib/out/a.png", TRUE);
    g_subprocess_send_signal(watcher, SIGTERM);
    ck_assert(g_subprocess_wait(watcher, NULL, NULL));
}
END_TEST

START_TEST(watch_follows_the_kinds_above_a_library)
{
    write_file("kinds.json", "{\"kinds\": {\"bat\": {}}}");
    write_file("lib/a.room", "format: 2\nobject: bat 1,1\n---\n###\n#.#\n###\n");
    g_autoptr(GSubprocess) watcher =
        g_subprocess_new(G_SUBPROCESS_FLAGS_STDOUT_SILENCE | G_SUBPROCESS_FLAGS_STDERR_PIPE, NULL,
                         "timeout", "200", built_path("roomsmith"), "export", "lib", "-t",
                         "dungeon", "-f", "json", "-o", "out/maps", "--watch", NULL);
    await_message(watcher, "Watching");
    ck_assert_int_eq(g_remove("out/maps/a.json"), 0);
    write_file(
        "kinds.json",
        "{\"kinds\": {\"bat\": {\"fields\": {\"wings\": {\"type\": \"int\", \"default\": 2}}}}}");
    await_file("out/maps/a.json", TRUE);
    g_autofree char *room = read_file("out/maps/a.json");
    assert_contains(room, "\"wings\": 2");
    g_subprocess_send_signal(watcher, SIGTERM);
    ck_assert(g_subprocess_wait(watcher, NULL, NULL));
}
END_TEST

START_TEST(watch_follows_a_replaced_library_and_a_link)
{
    make_library();
    g_autoptr(GSubprocess) watcher =
        g_subprocess_new(G_SUBPROCESS_FLAGS_STDOUT_SILENCE | G_SUBPROCESS_FLAGS_STDERR_SILENCE,
                         NULL, "timeout", "200", built_path("roomsmith"), "export", "lib", "-t",
                         "dungeon", "-f", "png", "-o", "out", "--watch", NULL);
    await_file("out/halls/b.png", TRUE);
    write_file("new/halls/c.room", ROOM);
    write_file("far.room", "?");
    ck_assert_int_eq(symlink("../far.room", "new/link.room"), 0);
    ck_assert(g_rename("lib", "old") == 0 && g_rename("new", "lib") == 0);
    await_file("out/halls/c.png", TRUE);
    write_file("lib/halls/d.room", ROOM);
    await_file("out/halls/d.png", TRUE);
    write_file("far.room", ROOM);
    await_file("out/link.png", TRUE);
    g_subprocess_send_signal(watcher, SIGTERM);
    ck_assert(g_subprocess_wait(watcher, NULL, NULL));
}
END_TEST

TEST_SUITE(watch_follows_the_kinds_above_a_library, a_refused_dungeon_writes_nothing,
           a_library_keeps_its_folders_and_several_themes_get_one_each,
           pictures_can_be_enlarged_and_split_into_layers,
           a_bad_room_is_reported_once_and_the_rest_are_written,
           a_huge_door_is_sealed_like_any_other, wrong_usage_exits_with_2,
           settings_give_the_defaults_and_flags_override_them,
           only_files_whose_bytes_changed_are_written, two_outputs_with_one_name_stop_the_export,
           prune_removes_only_its_own_files_for_rooms_that_are_gone,
           exporting_part_of_a_library_prunes_none_of_the_rest,
           a_version_1_record_is_read_and_cannot_lead_out_of_the_folder,
           sources_are_never_written_over, a_link_in_the_way_is_replaced_not_written_through,
           a_scan_skips_an_export_folder_but_never_one_with_source_rooms,
           progress_is_shown_only_on_a_terminal, watch_follows_rooms_folders_and_the_theme,
           watch_follows_a_replaced_library_and_a_link)
