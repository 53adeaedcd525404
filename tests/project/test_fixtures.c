/* The samples in tests/fixtures/v2 open whole. Those of rooms' objects and rolls are opened by the
 * suites of the model and the command line. */
#include "support/support.h"

#include "io/png_read.h"
#include "model/settings.h"
#include "session/library/kinds_document.h"
#include "session/preferences.h"
#include "session/session.h"

#define FIXTURES "tests/fixtures/v2/"

static void copy_sample(const char *name, const char *to)
{
    g_autofree char *from = g_strconcat(FIXTURES, name, NULL);
    g_auto(Run) run = run_program("cp", "-r", source_path(from), to);
    ck_assert_int_eq(run.status, 0);
}

static void assert_done(Run run)
{
    ck_assert_msg(run.status == 0, "%s%s", run.out, run.err);
    run_clear(&run);
}

static void assert_holds(const char *path, const char *const *parts)
{
    g_autofree char *text = read_file(path);
    for (; *parts; parts++)
        assert_contains(text, *parts);
}
#define assert_file_holds(path, ...) assert_holds(path, (const char *const[]){__VA_ARGS__, NULL})

START_TEST(settings_and_preferences_keep_every_key)
{
    RsSettings settings = {0};
    ck_assert(rs_settings_load(&settings, source_path(FIXTURES "library/roomsmith.json"), NULL));
    ck_assert_str_eq(settings.export_engine, "own");
    ck_assert_int_eq(settings.export_extrude, 2);
    ck_assert(settings.export_margin && settings.export_shared_tiles);
    rs_settings_clear(&settings);
    g_autoptr(RsPreferences) preferences = rs_preferences_load(source_path(FIXTURES "editor.json"));
    ck_assert_int_eq(preferences->palette_height, 240);
}
END_TEST

START_TEST(a_theme_and_pins_with_layers_draw_as_they_did)
{
    copy_sample("library", ".");
    assert_done(run_roomsmith("check", "library", "--theme", "sample", "--strict"));
    assert_done(run_roomsmith("export", "library", "--format", "json,godot"));
    assert_file_holds("out/pins.json", "\"margin\": [0, 1, 0, 0]",
                      "0,0,1,1,0,1,0,",                 /* ground, with one cell blanked */
                      "3,2,2,2,2,2,2,",                 /* walls */
                      "0,2147483652,2684354564,8,7,0,", /* two turned pins, and two overlays */
                      "{\"kind\": \"wall\", \"rect\": [0, 5, 28, 3]}", "\"type\": \"skeleton\"",
                      "\"x\": 6, \"y\": 13", "\"rect\": [4, 13, 4, 2], \"shape\": \"ellipse\"",
                      "{\"prefab\": \"Skeleton\", \"wave\": 2}");
    assert_file_holds("out/pins.tscn", "res://skeleton.tscn");
    /* The sheet's red is ten times x, and `moved` takes the first tile from x = 20. */
    g_autoptr(RsImage) sheet = rs_png_load("out/tilesets/sample.png", NULL);
    ck_assert_int_eq(rs_image_at(sheet, 0, 0)->r, 200);
}
END_TEST

START_TEST(tile_ids_keep_a_tile_that_the_theme_has_lost)
{
    copy_sample("library", ".");
    g_mkdir_with_parents("out/tilesets", 0777);
    copy_sample("tiles.ids", "out/tilesets/.sample.ids");
    assert_done(run_roomsmith("export", "library"));
    assert_file_holds("out/pins.json", "4,3,3,3,3,3,3,");
    assert_file_holds("out/tilesets/sample.tiles.json", "[\n    {\"name\": \"removed\"");
}
END_TEST

START_TEST(an_undo_file_takes_its_edit_back)
{
    copy_sample("library", ".");
    assert_done(run_roomsmith("edit", "library", "--rename-kind", "grunt=orc"));
    copy_sample("roomsmith-undo", "library/.roomsmith-undo");
    assert_done(run_roomsmith("edit", "library", "--undo"));
    assert_done(run_program("diff", "-r", "-x", ".*", "library", source_path(FIXTURES "library")));
}
END_TEST

START_TEST(each_sign_of_a_legend_marks_its_cell)
{
    copy_sample("maps", ".");
    assert_done(
        run_roomsmith("import", "maps/signs.tmx", "--legend", "maps/legend.json", "--out", "out"));
    assert_file_holds("out/signs.room", "\nS~+E~##.\n");
}
END_TEST

START_TEST(a_recipe_with_locks_and_node_options_builds)
{
    copy_sample("dungeon", ".");
    g_auto(Run) run = run_roomsmith("dungeon", "dungeon/every-key.dungeon.json", "--out", "out");
    ck_assert_int_eq(run.status, 0);
    ck_assert_str_eq(run.err, "");
    assert_file_holds("out/dungeon.json", "\"graph\": 0", "{\"node\": 2, \"room\": \"hard.room\"",
                      "\"from\": 0, \"to\": 2, \"width\": 1, \"lock\": \"small\"",
                      "\"from\": 2, \"to\": 1, \"width\": 1, \"one_way\": true",
                      "\"from\": 1, \"to\": 3, \"width\": 1, \"secret\": true",
                      "\"lock\": \"crown\", \"passage\": true", "\"spent\": [\"small\"]",
                      "{\"key\": \"crown\"", "{\"key\": \"red\"", "\"architect\": \"grid\"");
}
END_TEST

START_TEST(a_draft_of_kinds_still_renames_in_the_rooms)
{
    copy_sample("library", ".");
    g_autofree char *root = g_canonicalize_filename("library", NULL), *room = NULL;
    g_autofree char *uri = g_filename_to_uri(root, NULL, NULL);
    g_autoptr(GString) draft = g_string_new(NULL);
    g_autofree char *sample = read_file(source_path(FIXTURES "kinds.draft.json"));
    g_string_replace(g_string_assign(draft, sample), "file:///library", uri, 0);
    g_autofree char *file = g_build_filename(g_get_user_state_dir(), "roomsmith", "drafts", "ended",
                                             "kinds.draft.json", NULL);
    write_file(file, draft->str);

    g_autoptr(RsSession) session = rs_session_new();
    ck_assert(rs_session_open(session, "library", &room, NULL));
    RsKindsDocument *document = rs_kinds_document_open(session->documents, root, root, NULL);
    g_autoptr(RsKindsChange) change = rs_kinds_document_change(document, NULL);
    g_autoptr(RsBulk) bulk = rs_kinds_change_plan(change, root, NULL);
    ck_assert(rs_bulk_apply(bulk, NULL));
    assert_file_holds("library/pins.room", "object: orc 1,2 wave=2");
    assert_file_holds("library/kinds.json", "{\"orc\": {\"fields\"");
}
END_TEST

TEST_SUITE(settings_and_preferences_keep_every_key, a_theme_and_pins_with_layers_draw_as_they_did,
           tile_ids_keep_a_tile_that_the_theme_has_lost, an_undo_file_takes_its_edit_back,
           each_sign_of_a_legend_marks_its_cell, a_recipe_with_locks_and_node_options_builds,
           a_draft_of_kinds_still_renames_in_the_rooms)
