/* What names a room, tag, marker, tile or theme follows its new name, and undo restores each byte.
 */
#include "support/support.h"

#include "base/array.h"
#include "session/library/library_markers.h"
#include "session/library/library_plan.h"
#include "session/library/library_rename.h"
#include "session/library/starter.h"
#include "session/session.h"

#include <glib/gstdio.h>

#define CAVES "lib/themes/caves/theme.json"
#define ICE "lib/themes/ice/theme.json"
#define RECIPE "lib/plans/first.dungeon.json"
#define HALL "lib/halls/hall.room"
#define VAULT "lib/vault.room"
#define ROLLED "lib/rolled.room"
#define GRID "---\n##+##\n#...#\n+.W.+\n#...#\n##+##\n"

static const char *const files[][2] = {
    {"lib/roomsmith.json", "{'theme': 'caves', 'export': {'themes': ['ice', 'themes/caves']}}\n"},
    {"lib/markers.json",
     "{'markers': [{'character': 'W', 'name': 'water', 'behaves_as': 'pit'}]}\n"},
    {"lib/kinds.json", "{'kinds': {'eel': {'on': 'water'}, 'rat': {'on': ['any', '!water']}}}\n"},
    {CAVES, "{'name': 'Deep Caves', 'sheets': {'main': {'image': 'caves.png'}},\n"
            " 'tiles': {\n"
            "  // the first\n"
            "  'brick': {'at': [0, 0]},\n"
            "  'slab': {'at': [1, 0]}},\n"
            " 'markers': {'wall': {'roles': {'default': 'brick'}}, 'door': {'tile': 'slab'},\n"
            "  'floor': {'tile': {'slab': 3, 'brick': 1}}, 'pit': {'tile': ['slab', 'brick']},\n"
            "  'water': {'layout': 'sides-4x4', 'at': [0, 4], 'joins': ['water', 'wall'],\n"
            "            'slots': {'0': 'water.1'}}},\n"
            " 'legend': {'w': 'water'},\n"
            " 'rules': [{'tile': 'brick', 'on': 'floor', 'chance': 0.5, 'tags': ['!boss']}]}\n"},
    {ICE, "{'name': 'Ice', 'extends': '../caves', 'sprites': {'player': 'brick'}}\n"},
    {"lib/themes/own/theme.json", "{'name': 'Own', 'extends': 'dungeon'}\n"},
    {RECIPE, "{'library': '..', 'theme': 'caves', // mine\n"
             " 'levels': [{'graph': {'rooms': ['halls/hall.room', {'room': 'great hall'},\n"
             "  {'rooms': ['halls/hall']}, 'Boss', ['boss'], {'name': 'boss', 'tag': 'boss'}],\n"
             "  'links': [[0, 1], [1, 2], [2, 3], [3, 4], [4, 'boss']]}},\n"
             " {'theme': '../themes/caves/theme.json', 'rooms': 3, 'avoid': ['boss'],\n"
             "  'rules': [{'tag': 'boss', 'place': 'end'}]}]}\n"},
    {"lib/wells/well.room", "format: 2\ntags: part, altar\n---\n.\n"},
    {ROLLED, "format: 2\nroll: 1 all water*2 floor\npart: 1,1 1x1 tag=altar when=1:water\n"
             "part: 3,1 1x1 room=wells/well\nobject: rat 1,3 when=1:floor|water\n"
             "---\n##+##\n#...#\n+.1.+\n#...#\n##+##\n"},
    {HALL, "name: Great Hall\ntags: wide\npin: 1,1 caves brick\npin: 3,1 ice brick\n"
           "pin: 1,3 caves water.4\n" GRID},
    {VAULT, "tags: Boss, small\npin: 1,1 \"deep caves\" brick\npin: 1,3 dungeon brick\n" GRID},
};

static char *root;

static char *quoted(const char *text)
{
    return g_strdelimit(g_strdup(text), "'", '"');
}

static void write_library(void)
{
    for (gsize i = 0; i < G_N_ELEMENTS(files); i++) {
        g_autofree char *text = quoted(files[i][1]);
        write_file(files[i][0], text);
    }
    write_test_sheet("lib/themes/caves/caves.png", 128, 128);
    root = g_canonicalize_filename("lib", NULL);
}

static void assert_says(const char *path, const char *part)
{
    g_autofree char *text = read_file(path);
    g_autofree char *wanted = quoted(part);
    assert_contains(text, wanted);
}

static void assert_same_look(const char *before, const char *after)
{
    g_auto(Run) run = run_roomsmith("export", "lib", "--format", "png", "--out", after);
    ck_assert_msg(run.status == 0, "%s", run.err);
    const char *compare = "cat $(find $0 -name hall.png -o -name vault.png | sort) > a; "
                          "cat $(find $1 -name hall.png -o -name vault.png | sort) > b; "
                          "test -s a && cmp a b";
    g_auto(Run) same = run_program("sh", "-c", compare, before, after);
    ck_assert_msg(same.status == 0, "%s", same.out);
}

/* The command line is the judge of whether all still fits together. */
static void apply(RsLibraryChange *change, GError **error)
{
    assert_ok(*error);
    ck_assert(rs_library_change_toggle(change, error));
    g_auto(Run) dungeon = run_roomsmith("dungeon", RECIPE, "--out", "levels", "--format", "png");
    ck_assert_msg(dungeon.status == 0, "%s", dungeon.err);
    g_auto(Run) check = run_roomsmith("check", "lib", "--theme", "ice");
    ck_assert_msg(check.status < 2 && !strstr(check.out, "pin"), "%s%s", check.out, check.err);
}

static void undo(RsLibraryChange *change)
{
    ck_assert(rs_library_change_toggle(change, NULL));
    for (gsize i = 0; i < G_N_ELEMENTS(files); i++) {
        g_autofree char *text = read_file(files[i][0]);
        g_autofree char *wanted = quoted(files[i][1]);
        ck_assert_str_eq(text, wanted);
    }
}

START_TEST(recipes_follow_a_renamed_room_by_file_and_by_name)
{
    write_library();
    g_autoptr(RsLibrary) library = rs_library_open(root, NULL);
    g_autoptr(GPtrArray) rooms = g_ptr_array_new();
    g_ptr_array_add(rooms, (gpointer)rs_library_entry(library, 0));
    g_autoptr(GError) error = NULL;
    g_autoptr(RsLibraryChange) change = rs_library_plan_rename(root, rooms, "Nave", TRUE, &error);
    apply(change, &error);
    assert_says(RECIPE, "// mine\n 'levels': [{'graph': {'rooms': ['halls/nave.room', {'room': "
                        "'Nave'},\n  {'rooms': ['halls/nave']}");
    undo(change);

    g_autoptr(RsLibraryChange) moved = rs_library_plan_move(root, rooms, root, &error);
    apply(moved, &error);
    assert_says(RECIPE, "['hall.room', {'room': 'great hall'}");
    undo(moved);

    g_autofree char *halls = g_build_filename(root, "halls", NULL);
    g_autoptr(RsLibraryChange) folder = rs_library_plan_rename_folder(root, halls, "big", &error);
    apply(folder, &error);
    assert_says(RECIPE, "['big/hall.room'");
    undo(folder);
}
END_TEST

START_TEST(rooms_recipes_and_rules_follow_a_tag)
{
    write_library();
    g_autoptr(GError) error = NULL;
    g_autoptr(RsLibraryChange) change = rs_library_plan_rename_tag(root, "boss", " lair ", &error);
    apply(change, &error);
    assert_says(VAULT, "tags: lair, small\n");
    assert_says(RECIPE, "'lair', ['lair'], {'name': 'boss', 'tag': 'lair'}");
    assert_says(RECIPE, "'avoid': ['lair'],\n  'rules': [{'tag': 'lair'");
    assert_says(CAVES, "['!lair']");
    undo(change);

    g_autoptr(RsLibraryChange) merged = rs_library_plan_rename_tag(root, "boss", "small", &error);
    apply(merged, &error);
    assert_says(VAULT, "tags: small\n");
    ck_assert_ptr_null(rs_library_plan_rename_tag(root, "small", "a, b", NULL));
}
END_TEST

START_TEST(slots_follow_their_part_by_file_and_by_tag)
{
    write_library();
    g_autoptr(GError) error = NULL;
    g_autofree char *wells = g_build_filename(root, "wells", NULL);
    g_autoptr(RsLibraryChange) folder = rs_library_plan_rename_folder(root, wells, "bits", &error);
    apply(folder, &error);
    g_autoptr(RsLibraryChange) tag = rs_library_plan_rename_tag(root, "altar", "shrine", &error);
    apply(tag, &error);
    assert_says(ROLLED, "tag=shrine when=1:water\npart: 3,1 1x1 room=bits/well\n");
    ck_assert(rs_library_change_toggle(tag, NULL));
    undo(folder);
}
END_TEST

static RsLibraryChange *plan_lake(GError **error)
{
    g_autoptr(RsMarkers) old = rs_markers_for_folder(root, NULL);
    RsMarker markers[RS_MARKERS_MAX];
    memcpy(markers, old->markers, sizeof markers);
    markers[RS_BUILT_IN_MARKERS].name = (char *)"lake";
    static const int places[] = {0, 1, 2, 3, 4, 5, 6, 7};
    return rs_library_plan_markers(root, old, markers, old->count, places, error);
}

START_TEST(themes_kinds_and_pins_follow_a_marker)
{
    write_library();
    g_autoptr(GError) error = NULL;
    g_autoptr(RsLibraryChange) change = plan_lake(&error);
    apply(change, &error);
    assert_says("lib/kinds.json", "{'eel': {'on': 'lake'}, 'rat': {'on': ['any', '!lake']}}");
    assert_says(CAVES,
                "\n  'lake': {'layout': 'sides-4x4', 'at': [0, 4], 'joins': ['lake', "
                "'wall'],\n            'slots': {'0': 'lake.1'}}},\n 'legend': {'w': 'lake'}");
    assert_says(HALL, "pin: 1,3 caves lake.4\n");
    assert_says(ROLLED, "roll: 1 all lake*2 floor\npart: 1,1 1x1 tag=altar when=1:lake\n");
    assert_says(ROLLED, "when=1:floor|lake");
    g_auto(Run) check = run_roomsmith("check", "lib", "--theme", "own");
    ck_assert_msg(check.status < 2 && !strstr(check.out, "unthemed"), "%s%s", check.out, check.err);
    undo(change);
}
END_TEST

START_TEST(themes_keep_a_name_that_another_marker_set_still_has)
{
    write_library();
    g_autofree char *markers = read_file("lib/markers.json");
    write_file("lib/halls/markers.json", markers);
    g_autoptr(GError) error = NULL;
    g_autoptr(RsLibraryChange) change = plan_lake(&error);
    assert_ok(error);
    ck_assert(rs_library_change_toggle(change, NULL));
    g_auto(Run) check = run_roomsmith("check", "lib", "--theme", "caves");
    ck_assert_msg(check.status < 2 && !strstr(check.out, "unthemed"), "%s%s", check.out, check.err);
    assert_says(CAVES, "'w': ['water', 'lake']");
    assert_says(HALL, "caves water.4");
}
END_TEST

START_TEST(a_renamed_tile_changes_no_picture)
{
    write_library();
    g_auto(Run) before = run_roomsmith("export", "lib", "--format", "png", "--out", "before");
    ck_assert_int_eq(before.status, 0);
    g_autoptr(GError) error = NULL;
    g_autoptr(RsLibraryChange) change =
        rs_library_plan_rename_tile(root, CAVES, "brick", "cobble", &error);
    apply(change, &error);
    assert_same_look("before", "after");
    assert_says(CAVES, "// the first\n  'cobble': {'at': [0, 0]},");
    assert_says(ICE, "'player': 'cobble'");
    assert_says(HALL, "pin: 1,1 caves cobble\npin: 3,1 ice cobble\n");
    assert_says(VAULT, "'deep caves' cobble\npin: 1,3 dungeon brick\n");
    undo(change);
    ck_assert_ptr_null(rs_library_plan_rename_tile(root, CAVES, "brick", "slab", NULL));
    ck_assert_ptr_null(rs_library_plan_rename_tile(root, ICE, "brick", "cobble", NULL));
}
END_TEST

START_TEST(a_renamed_theme_takes_its_folder_pins_recipes_and_settings_along)
{
    write_library();
    g_auto(Run) before = run_roomsmith("export", "lib", "--format", "png", "--out", "before");
    ck_assert_int_eq(before.status, 0);
    g_autoptr(GError) error = NULL;
    g_autoptr(RsLibraryChange) change = rs_library_plan_rename_theme(root, CAVES, "Grotto", &error);
    apply(change, &error);
    assert_same_look("before", "after");
    assert_says("lib/themes/grotto/theme.json", "'name': 'Grotto'");
    assert_says("lib/roomsmith.json", "'grotto', 'export': {'themes': ['ice', 'themes/grotto']}");
    assert_says(ICE, "'../grotto'");
    assert_says(RECIPE, "'theme': 'grotto'");
    assert_says(RECIPE, "'../themes/grotto/theme.json'");
    assert_says(VAULT, "pin: 1,1 grotto brick\npin: 1,3 dungeon brick\n");
    undo(change);
}
END_TEST

START_TEST(the_chosen_theme_follows_its_folder_in_a_library_with_no_settings)
{
    write_library();
    g_remove("lib/roomsmith.json");
    g_autofree char *state = g_canonicalize_filename("state", NULL);
    g_setenv("XDG_STATE_HOME", state, TRUE);
    g_autoptr(RsSession) session = rs_session_new();
    g_autofree char *room = NULL;
    ck_assert(rs_session_open(session, root, &room, NULL));
    rs_session_set_theme(session, "caves");
    RsLibraryChange *change = rs_library_plan_rename_theme(root, CAVES, "Grotto", NULL);
    for (int undone = 0; undone < 2; undone++) {
        ck_assert(rs_library_history_begin(session->history, change));
        rs_library_history_end(session->history, rs_library_change_toggle(change, NULL));
        ck_assert_str_eq(session->open_library->spec, undone ? "caves" : "grotto");
        assert_ok(session->open_library->theme_error);
    }
}
END_TEST

START_TEST(a_broken_file_is_in_the_way_only_if_it_mentions_the_name)
{
    write_library();
    write_file("lib/other.dungeon.json", "{\"tags\": [\"Boss\"");
    g_autoptr(GError) error = NULL;
    ck_assert_ptr_null(rs_library_plan_rename_tag(root, "boss", "lair", &error));
    assert_contains(error->message, "other.dungeon.json:1:");
    g_autoptr(RsLibraryChange) change = rs_library_plan_rename_tag(root, "wide", "broad", NULL);
    ck_assert_uint_eq(change->rewrites->len, 1);
}
END_TEST

START_TEST(new_markers_differ_in_character_and_colour_until_the_set_is_full)
{
    g_autoptr(RsMarkers) built_in = rs_markers_new_built_in();
    RsMarker markers[RS_MARKERS_MAX];
    memcpy(markers, built_in->markers, sizeof markers);
    ck_assert_int_eq(rs_library_marker_character(markers, built_in->count, "lava"), 'L');
    ck_assert_int_eq(rs_library_marker_character(markers, built_in->count, "spike-trap"), 'T');
    ck_assert_int_eq(rs_library_marker_character(markers, built_in->count, "sand"), 'A');
    for (int count = built_in->count; count < RS_MARKERS_MAX; count++) {
        markers[count] = (RsMarker){rs_library_marker_character(markers, count, "moss"), NULL,
                                    rs_library_marker_colour(markers, count)};
        ck_assert_int_ne(markers[count].character, 0);
        for (int i = 0; i < count; i++)
            ck_assert(markers[i].character != markers[count].character &&
                      markers[i].colour != markers[count].colour);
    }
}
END_TEST

START_TEST(a_new_library_has_what_was_asked_for_and_replaces_nothing)
{
    ck_assert(rs_starter_new_library("full", TRUE, TRUE, NULL));
    ck_assert(rs_starter_new_library("bare", FALSE, FALSE, NULL));
    g_autoptr(RsMarkers) full = rs_markers_for_folder("full", NULL);
    g_autoptr(RsMarkers) bundled = rs_markers_for_folder(source_path("rooms"), NULL);
    g_autoptr(RsMarkers) bare = rs_markers_for_folder("bare", NULL);
    ck_assert(rs_markers_and_kinds_equal(full, bundled));
    RS_PTR_ARRAY_EACH (const RsKind, kind, full->kinds->kinds)
        ck_assert(!kind->icon || g_file_test(kind->icon, G_FILE_TEST_EXISTS));
    ck_assert_int_eq(bare->count, RS_BUILT_IN_MARKERS);
    ck_assert(!rs_starter_new_library("bare", TRUE, TRUE, NULL));
}
END_TEST

TEST_SUITE(the_chosen_theme_follows_its_folder_in_a_library_with_no_settings,
           slots_follow_their_part_by_file_and_by_tag,
           recipes_follow_a_renamed_room_by_file_and_by_name, rooms_recipes_and_rules_follow_a_tag,
           themes_kinds_and_pins_follow_a_marker,
           themes_keep_a_name_that_another_marker_set_still_has, a_renamed_tile_changes_no_picture,
           a_renamed_theme_takes_its_folder_pins_recipes_and_settings_along,
           a_broken_file_is_in_the_way_only_if_it_mentions_the_name,
           new_markers_differ_in_character_and_colour_until_the_set_is_full,
           a_new_library_has_what_was_asked_for_and_replaces_nothing)
