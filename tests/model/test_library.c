#include "support/support.h"

#include "model/library.h"

#include <unistd.h>

#define LAVA "{\"markers\": [{\"character\": \"l\", \"name\": \"lava\", \"behaves_as\": \"pit\"}]}"

static char *files_of(const char *path)
{
    g_autoptr(RsLibrary) library = rs_library_open(path, NULL);
    GString *files = g_string_new(NULL);
    for (guint i = 0; i < library->entries->len; i++)
        g_string_append_printf(files, "%s;", rs_library_entry(library, i)->file);
    return g_string_free(files, FALSE);
}

START_TEST(a_scan_skips_hidden_and_export_folders_and_survives_link_loops)
{
    static const char *const files[] = {"lib/b.room",      "lib/développement/部屋 1/a.ROOM",
                                        "lib/.git/x.room", "lib/out/level-1.room",
                                        "lib/notes.txt",   ("lib/out/" RS_EXPORT_RECORD),
                                        "far/c.room"};
    for (gsize i = 0; i < G_N_ELEMENTS(files); i++)
        write_file(files[i], "#\n");
    ck_assert(symlink(".", "lib/again") == 0 && symlink("../far", "lib/linked") == 0 &&
              symlink("développement", "lib/alias") == 0 && symlink("lib", "way-in") == 0);
    g_autofree char *found = files_of("way-in");
    ck_assert_str_eq(found, "b.room;développement/部屋 1/a.ROOM;linked/c.room;");
    g_autofree char *exported = files_of("lib/out");
    ck_assert_str_eq(exported, "level-1.room;");
}
END_TEST

START_TEST(the_nearest_marker_set_counts_up_to_the_root)
{
    write_file("markers.json", LAVA);
    write_file("loose/deep/a.room", "lL\n");
    write_file("rooted/" RS_SETTINGS_FILE, "");
    write_file("rooted/a.room", "l\n");
    write_file("broken/markers.json", "{");
    write_file("broken/a.room", "#\n");
    g_autoptr(RsLibrary) library = rs_library_open(".", NULL);
    g_autoptr(GError) broken = NULL;
    g_autoptr(GError) beyond_root = NULL;
    ck_assert_ptr_null(rs_library_load_room(rs_library_entry(library, 0), &broken));
    assert_contains(broken->message, "broken/markers.json:1:2");
    g_autoptr(RsRoom) room = rs_library_load_room(rs_library_entry(library, 1), NULL);
    ck_assert(rs_room_behaviour(room, 0, 0) == RS_PIT && room->cells[0] == room->cells[1]);
    ck_assert_ptr_null(rs_library_load_room(rs_library_entry(library, 2), &beyond_root));
    assert_contains(beyond_root->message, "unknown marker 'l'");
}
END_TEST

START_TEST(saving_settings_never_cuts_rooms_off_from_their_markers)
{
    write_file("markers.json", LAVA);
    write_file("deep/a.room", "l\n");
    g_autoptr(RsLibrary) library = rs_library_open("deep", NULL);
    ck_assert(rs_library_save_settings(library, NULL));
    g_autoptr(RsRoom) room = rs_room_load("deep/a.room", NULL, NULL);
    ck_assert_ptr_nonnull(room);
}
END_TEST

START_TEST(a_bad_marker_is_named)
{
    static const char *const cases[][2] = {
        {"{'character': '-', 'name': 'a'}", "other than - and :"},
        {"{'character': '#', 'name': 'a'}", "already the character of wall"},
        {"{'character': 'x', 'name': 'a', 'behaves_as': 'wal'}", "did you mean \"wall\"?"},
        {"{'character': 'x', 'name': 'a', 'colour': 'red'}", "write #rrggbb"},
        {"{'name': 'a'}", "\"character\" is missing"},
        {"{'name': 'wall', 'behaves_as': 'floor'}", "always behaves as wall"},
        {"{'character': 'x', 'name': 'a'}, {'character': 'y', 'name': 'a'}", "duplicate marker"},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *text =
            g_strdelimit(g_strdup_printf("{'markers': [%s]}", cases[i][0]), "'", '"');
        g_autoptr(GError) error = NULL;
        ck_assert_ptr_null(rs_markers_parse(text, strlen(text), "m.json", &error));
        assert_contains(error->message, "m.json:1:");
        assert_contains(error->message, cases[i][1]);
    }
}
END_TEST

START_TEST(the_version_1_marker_set_opens_whole)
{
    const char *path = source_path("tests/fixtures/v1/markers.json");
    g_autoptr(RsMarkers) markers = rs_markers_load(path, NULL);
    g_autofree char *file = read_file(path);
    g_autofree char *text = rs_markers_print(markers->markers, markers->count);
    ck_assert_str_eq(text, file);
    g_autoptr(RsRoom) room = rs_room_parse("≈≈#\n", strlen("≈≈#\n"), NULL, markers, NULL);
    ck_assert(room->width == 3 && rs_room_behaviour(room, 1, 0) == RS_PIT);
}
END_TEST

START_TEST(the_version_1_settings_open_whole)
{
    g_autoptr(RsLibrary) library = rs_library_open(source_path("tests/fixtures/v1/settings"), NULL);
    g_free(library->root);
    library->root = g_strdup(".");
    ck_assert(rs_library_save_settings(library, NULL));
    g_autofree char *file = read_file(source_path("tests/fixtures/v1/settings/" RS_SETTINGS_FILE));
    g_autofree char *saved = read_file(RS_SETTINGS_FILE);
    ck_assert_str_eq(saved, file);
}
END_TEST

START_TEST(saved_settings_keep_their_comments_and_spare_a_broken_file)
{
    write_file(RS_SETTINGS_FILE, "{\r\n // Ours\r\n \"format\": 1, \"Theme\": \"dungeon\",\r\n "
                                 "\"export\": {/* for the game */ \"out\": \"maps\"},\r\n}");
    g_autoptr(RsLibrary) library = rs_library_open(".", NULL);
    g_free(library->settings.theme);
    library->settings.theme = g_strdup("forest");
    ck_assert(rs_library_save_settings(library, NULL));
    g_autofree char *saved = read_file(RS_SETTINGS_FILE);
    ck_assert_str_eq(saved, "{\r\n // Ours\r\n \"format\": 1, \"Theme\": \"forest\",\r\n "
                            "\"export\": {/* for the game */ \"out\": \"maps\"},\r\n}");

    static const char *const broken[] = {"{\"theme\": ", "{\"format\": 2}", "<<<<<<< HEAD\n{}"};
    for (gsize i = 0; i < G_N_ELEMENTS(broken); i++) {
        write_file(RS_SETTINGS_FILE, broken[i]);
        ck_assert(!rs_library_save_settings(library, NULL));
        g_autofree char *left = read_file(RS_SETTINGS_FILE);
        ck_assert_str_eq(left, broken[i]);
    }
}
END_TEST

START_TEST(a_marker_set_is_reprinted_in_its_authors_form)
{
    static const char *const cases[][2] = {
        {"{'markers': [\n // hot\n {'char': 'L', 'name': 'lava', 'color': '#ff0000'},\n {'char': "
         "'x', 'name': 'gone'},\n]}",
         "{'markers': [\n // hot\n {'char': 'L', 'name': 'lava', 'color': '#00ff00'},\n "
         "{'character': 'n', 'name': 'new', 'colour': '#000001', 'behaves_as': 'pit'},\n]}"},
        {"{'Markers': {/* hot */ 'lava': {'character': 'L'}, 'gone': {'character': 'x'}}}",
         "{'Markers': {/* hot */ 'lava': {'character': 'L', 'colour': '#00ff00'}, 'new': "
         "{'character': 'n', 'name': 'new', 'colour': '#000001', 'behaves_as': 'pit'}}}"},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *before = g_strdelimit(g_strdup(cases[i][0]), "'", '"');
        write_file(RS_MARKERS_FILE, before);
        g_autoptr(RsMarkers) old = rs_markers_load(RS_MARKERS_FILE, NULL);
        RsMarkers edited = *old;
        edited.markers[RS_BUILT_IN_MARKERS].colour = 0x00ff00;
        edited.markers[RS_BUILT_IN_MARKERS + 1] = (RsMarker){'n', "new", 1, RS_PIT};
        g_autoptr(GBytes) bytes = rs_markers_reprint(RS_MARKERS_FILE, edited.markers, edited.count);
        g_autofree char *after = g_strndup(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));
        ck_assert_str_eq(g_strdelimit(after, "\"", '\''), cases[i][1]);
    }
}
END_TEST

TEST_SUITE(a_scan_skips_hidden_and_export_folders_and_survives_link_loops,
           the_nearest_marker_set_counts_up_to_the_root, a_bad_marker_is_named,
           saving_settings_never_cuts_rooms_off_from_their_markers,
           the_version_1_marker_set_opens_whole, the_version_1_settings_open_whole,
           saved_settings_keep_their_comments_and_spare_a_broken_file,
           a_marker_set_is_reprinted_in_its_authors_form)
