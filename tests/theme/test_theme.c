#include "support/support.h"

#include "io/json.h"
#include "resolve/finished.h"
#include "theme/roles.h"

#define SHEET "'sheets': {'s': {'image': 'sheet.png'}}"
#define TILES SHEET ", 'tiles': {'slab': {'at': [0, 0]}}"

START_TEST(each_mistake_is_named_at_its_place_with_the_nearest_name)
{
    static const char *const cases[][2] = {
        {"{\n  'tils': {}}",
         "theme.json:2:3: error: unknown key \"tils\"; did you mean \"tiles\"?"},
        {"{'format': 2, 'future': 1}", "theme.json:1:2: error: format 2 is newer"},
        {"{'sheets': {'s':\n{'image': 'gone.png'}}}",
         "json:2:2: error: sheet test/gone.png: cannot"},
        {"{'sheets': {'s': {'image': 'theme.json'}}}", "this is not a PNG file"},
        {"{" SHEET ", 'tiles': {'a': {'sheet': 'z', 'at': [0, 0]}}}", "unknown sheet \"z\""},
        {"{" SHEET ", 'tiles': {'a': {}}}", "a tile has one of"},
        {"{" SHEET ", 'tiles': {'a': {'at': [0, 0], 'offset': [0, 999]}}}", "limit of 8 cells"},
        {"{" TILES ", 'markers': {'floor':\n{'tile': {'slap': 1}}}}",
         "json:2:11: error: unknown tile \"slap\"; did you mean \"slab\"?"},
        {"{" TILES ", 'markers': {'floor': {'tile': {'slab': 0}}}}", "no tile here with a weight"},
        {"{" TILES ", 'markers': {'flor': {'tile': 'slab'}}}", "did you mean \"floor\"?"},
        {"{" TILES ", 'markers': {'wall': {'layout': 'godot-12x3'}}}", "mean \"godot-12x4\"?"},
        {"{" TILES ", 'markers': {'wall': {'layout': 'godot-12x4', 'at': [5, 0]}}}",
         "column 16 is off the sheet"},
        {"{" TILES ", 'markers': {'wall': {'roles': {'nort': 'slab'}}}}", "mean \"north\"?"},
        {"{" TILES ", 'markers': {'wall': {'tile': 'slab', 'joins': ['wal']}}}", "mean \"wall\"?"},
        {"{" TILES ", 'markers': {'wall': {'tile': 'slab', 'roles': {}}}}", "give only one of"},
        {"{" TILES ", 'markers': {'wall': {'layout': 'sides-4x4', 'slots': {'2': 'slab'}}}}",
         "has no slot \"2\""},
        {"{" TILES ", 'markers': {'pit': {'under': 'floor'}, 'floor': {'under': 'pit'}}}",
         "circle"},
        {"{" TILES ", 'rules': [{'tile': 'slab', 'pattern': ['#x#']}]}", "unknown character 'x'"},
        {"{" TILES ", 'rules': [{'tile': 'slab', 'pattern': ['#.']}]}", "has no middle"},
        {"{" TILES ", 'rules': [{'tile': 'slab', 'pattern': ['###', '#']}]}", "has 1 cells"},
        {"{" TILES ", 'rules': [{'tile': 'slab', 'pattern': ['###########']}]}", "at most 9x9"},
        {"{" TILES ", 'rules': [{'tile': 'slab', 'pattern': ['[#']}]}", "this row ends"},
        {"{" TILES ", 'rules': [{'tile': 'slab', 'layer': 'decore'}]}", "mean \"decor\"?"},
        {"{" TILES ", 'rules': [{'tile': 'slab', 'chance': 30}]}", "number from 0 to 1"},
        {"{'extends': 'dungon'}", "json:1:2: error: cannot extend \"dungon\""},
        {"{'extends': 'dungon'}", "did you mean \"dungeon\"?"},
        {"{'extends': 'theme.json'}", "json:1:2: error: \"extends\" goes in a circle"},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GError) error = NULL;
        ck_assert_msg(!try_theme_from_text(cases[i][0], &error), "accepted: %s", cases[i][0]);
        assert_contains(error->message, cases[i][1]);
    }
}
END_TEST

START_TEST(two_themes_that_extend_each_other_are_an_error)
{
    write_file("other/theme.json", "{\n\"extends\": \"test\"}");
    g_autoptr(GError) error = NULL;
    ck_assert_ptr_null(try_theme_from_text("{'extends': '../other'}", &error));
    assert_contains(error->message, "other/theme.json:2:1: error: \"extends\" goes in a circle");
}
END_TEST

START_TEST(a_sheet_has_only_its_whole_columns)
{
    write_test_sheet("test/art/small.png", 50, 33);
    static const char format[] = "{'sheets': {'s': {'image': 'art\\\\small.png', 'spacing': 1}},"
                                 " 'tiles': {'a': {'at': [%d, 1]}}}";
    g_autofree char *inside = g_strdup_printf(format, 2), *beyond = g_strdup_printf(format, 3);
    g_autoptr(RsTheme) theme = theme_from_text(inside);
    RsPixel corner = *rs_image_at(theme->atlas, 0, 0);
    ck_assert(corner.r == 34 && corner.g == 17);
    g_autoptr(GError) error = NULL;
    ck_assert_ptr_null(try_theme_from_text(beyond, &error));
    assert_contains(error->message,
                    "column 3 is off the sheet \"s\", which has 3 columns and 2 rows");
}
END_TEST

START_TEST(widening_a_sheet_or_changing_the_case_of_keys_changes_nothing)
{
    g_autoptr(RsTheme) before =
        theme_from_text("{" TILES ", 'markers': {'wall': {'layout': 'godot-12x4', 'at': [1, 1]},"
                        " 'pit': {'roles': {'north': 'slab'}}}}");
    write_test_sheet("test/sheet.png", 288, 256);
    g_autoptr(RsTheme) after = theme_from_text(
        "{" TILES ", 'MARKERS': {'Wall': {'Layout': 'Godot-12x4', 'AT': [1, 1]}, // a note\r\n"
        " 'PIT': {'Roles': {'North': 'slab',},},},}");
    assert_same_image(after->atlas, before->atlas);
    g_autoptr(RsRoom) room = random_room(1, 20, 20, RS_BUILT_IN_MARKERS);
    g_autoptr(RsFinished) old = rs_resolve(room, before);
    g_autoptr(RsFinished) fresh = rs_resolve(room, after);
    ck_assert_int_eq(after->layer_count, 2);
    for (int layer = 0; layer < 2; layer++)
        ck_assert_mem_eq(fresh->layers[layer], old->layers[layer], sizeof(RsCell) * 20 * 20);
}
END_TEST

START_TEST(a_theme_that_extends_another_brings_only_what_differs)
{
    write_test_sheet("base/sheet.png", 256, 256);
    g_autofree char *base = g_strdelimit(
        g_strdup("{'name': 'Base', " SHEET
                 ", 'tiles': {'slab': {'at': [0, 0]}, 'moss': {'at': [1, 0]},"
                 " 'web': {'at': [2, 0]}}, 'markers': {'floor': {'tile': 'slab'},"
                 " 'wall': {'layout': 'sides-4x4', 'at': [0, 4]}}, 'rules': [{'name': 'moss',"
                 " 'on': 'floor', 'tile': 'moss'}, {'name': 'web', 'on': 'wall', 'tile': 'web'}]}"),
        "'", '"');
    write_file("base/theme.json", base);
    g_autoptr(RsTheme) theme =
        theme_from_text("{'extends': 'base', 'sheets': {'own': {'image': 'sheet.png'}},"
                        " 'tiles': {'moss': {'sheet': 'own', 'at': [9, 9]}}, 'markers': {'wall': "
                        "{'sheet': 's', 'at': [8, 4]}},"
                        " 'rules': [{'name': 'web', 'off': true}]}");
    ck_assert_str_eq(theme->name, "test");
    ck_assert(rs_theme_tile(theme, "moss")->used && !rs_theme_tile(theme, "web")->used);
    RsRect moss = theme->pieces[rs_theme_tile(theme, "moss")->piece - 1].rect;
    RsRect wall = theme->pieces[rs_theme_tile(theme, "wall.16")->piece - 1].rect;
    ck_assert_int_eq(rs_image_at(theme->atlas, moss.x, moss.y)->r, 9 * 16);
    ck_assert_int_eq(rs_image_at(theme->atlas, wall.x, wall.y)->r, 8 * 16);
    ck_assert_int_eq(theme->files->len, 4);
}
END_TEST

static Run validate(const char *path)
{
    Run run = run_program("/usr/bin/python3", "-m", "jsonschema", "--instance", path,
                          source_path("docs/schemas/theme.schema.json"));
    if (strstr(run.err, "No module named"))
        skip_test("python3-jsonschema is not installed");
    return run;
}

START_TEST(the_schema_takes_every_bundled_theme_and_every_role_and_refuses_a_slip)
{
    g_autoptr(GString) roles = g_string_new("{\"markers\": {\"wall\": {\"roles\": {");
    for (int family = RS_ROLES_WALL; family <= RS_ROLES_DOOR; family++) {
        g_auto(GStrv) names = rs_roles_list(family);
        for (char **name = names; *name; name++)
            g_string_append_printf(roles, "\"%s\": \"a\", ", *name);
    }
    write_file("roles.json", g_string_append(roles, "\"default\": \"a\"}}}}")->str);
    g_auto(Run) every_role = validate("roles.json");
    g_auto(Run) sample = validate(source_path("tests/fixtures/v1/theme.json"));
    ck_assert_msg(!every_role.status && !sample.status, "%.900s%.900s", every_role.err, sample.err);

    g_auto(GStrv) bundled = rs_theme_list(NULL);
    for (char **name = bundled; *name; name++) {
        g_autofree char *path = rs_theme_find(*name, NULL, NULL);
        g_autoptr(RsJsonFile) file = rs_json_load(path, NULL);
        ck_assert(rs_json_save(rs_json_root(file).node, "no-comments.json", NULL));
        g_auto(Run) run = validate("no-comments.json");
        ck_assert_msg(run.status == 0, "%s: %.2000s", *name, run.err);
    }
    write_file("slip.json", "{\"rules\": [{\"chanse\": 1}]}");
    g_auto(Run) slip = validate("slip.json");
    assert_contains(slip.err, "chanse");
}
END_TEST

TEST_SUITE(the_schema_takes_every_bundled_theme_and_every_role_and_refuses_a_slip,
           each_mistake_is_named_at_its_place_with_the_nearest_name,
           two_themes_that_extend_each_other_are_an_error, a_sheet_has_only_its_whole_columns,
           widening_a_sheet_or_changing_the_case_of_keys_changes_nothing,
           a_theme_that_extends_another_brings_only_what_differs)
