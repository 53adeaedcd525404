#include "base/hash.h"
#include "io/png_read.h"
#include "io/png_write.h"
#include "render/render.h"
#include "session/theme/studio.h"
#include "session/theme/theme_json.h"
#include "session/theme/theme_marker.h"
#include "session/theme/theme_picture.h"
#include "session/theme/theme_save.h"
#include "session/theme/theme_sheet.h"
#include "support/support.h"

#define TYPED_THEME                                                                             \
    "// Mine.\n{\n\t\"Format\": 1,\n\t\"sheets\": {\"s\": {\"image\": \"sheet.png\"}},\n"       \
    "\t\"tiles\": {\"slab\": {\"at\": [0, 0], \"comment\": \"worn\"}},\n"                       \
    "\t\"markers\": {\n\t\t/* plain */ \"floor\": {\"tile\": \"slab\", \"entity\": {\"type\": " \
    "\"x\"}},\n\t},\n}\n"

static RsStudio *new_studio(void)
{

    g_autoptr(RsMarkers) markers = rs_markers_for_folder(source_path("rooms"), NULL);
    return rs_studio_new(markers);
}

static RsStudio *start_studio(void)
{
    RsStudio *studio = new_studio();
    write_test_sheet("cave_art.png", 256, 128);
    ck_assert(rs_studio_start(studio, "cave_art.png", "lib", NULL));
    rs_theme_sheet_set_grid(studio->document, studio->sheet, (RsSheetGrid){16, 16});
    return studio;
}

static RsStudio *open_studio(const char *path)
{
    RsStudio *studio = new_studio();
    g_autoptr(GError) error = NULL;
    RsThemeDocument *document = rs_theme_document_open(path, &error);
    assert_ok(error);
    rs_studio_set_document(studio, document);
    return studio;
}

static RsStudio *open_typed_theme(void)
{
    write_file("t/theme.json", TYPED_THEME);
    write_test_sheet("t/sheet.png", 64, 64);
    return open_studio("t/theme.json");
}

static void pick(RsStudio *studio, int column, int row, RsPick how)
{
    rs_studio_pick(studio, (RsRect){column, row, 1, 1}, how);
    assert_ok(studio->document->error);
}

static void set_field(RsStudio *studio, RsThemePart part, const char *key, const char *text)
{
    g_autoptr(GError) error = NULL;
    rs_theme_field_set(studio->document, studio->markers, part, rs_theme_field_find(part.type, key),
                       text, &error);
    assert_ok(error);
    rs_studio_changed(studio);
}

static void assert_saved_as(RsStudio *studio, const char *expected)
{
    g_autoptr(GError) error = NULL;
    RsDocument *document = RS_DOCUMENT(studio->document);
    if (!document->root)
        document->root = g_strdup("lib");
    rs_document_save(document, &error);
    assert_ok(error);
    g_autofree char *spec = rs_theme_save_spec(studio->document, "lib");
    ck_assert_str_eq(spec, expected);
    ck_assert(!rs_document_is_unsaved(studio->document));
}

static RsImage *draw(const RsTheme *theme, const RsRoom *room, RsRect cells)
{
    g_autoptr(RsFinished) finished = rs_resolve(room, theme);
    return rs_render(finished, cells);
}

static void assert_cell_shows(const RsTheme *theme, const RsRoom *room, RsPoint cell, RsPoint tile)
{
    g_autoptr(RsImage) sheet = rs_png_load("cave_art.png", NULL);
    g_autoptr(RsImage) expected = rs_image_new(16, 16);
    rs_image_copy(expected, 0, 0, sheet, (RsRect){16 * tile.x, 16 * tile.y, 16, 16});
    g_autoptr(RsImage) got = draw(theme, room, (RsRect){cell.x, cell.y, 1, 1});
    assert_same_image(got, expected);
}

/* ' stands for ". */
static void assert_json(const cJSON *value, const char *expected)
{
    g_autofree char *text = g_strdelimit(cJSON_PrintUnformatted(value), "\"", '\'');
    ck_assert_str_eq(text, expected);
}

START_TEST(a_few_clicks_make_a_theme_that_the_library_finds)
{
    g_autoptr(RsStudio) studio = start_studio();
    pick(studio, 1, 1, RS_PICK_REPLACE);
    rs_studio_select_role(studio, "north");
    pick(studio, 9, 9, RS_PICK_REPLACE);
    pick(studio, 2, 1, RS_PICK_REPLACE);
    ck_assert(rs_studio_is_missing(studio, RS_START));
    rs_studio_select_marker(studio, RS_FLOOR);
    pick(studio, 3, 1, RS_PICK_REPLACE);
    ck_assert(!rs_studio_is_missing(studio, RS_START));
    rs_studio_select_marker(studio, RS_PIT);
    rs_studio_select_layout(studio, rs_layout_find("sides-4x4"));
    pick(studio, 15, 2, RS_PICK_REPLACE);
    assert_saved_as(studio, "cave-art");

    g_autoptr(RsTheme) theme = rs_theme_open("cave-art", "lib", NULL);
    g_autoptr(RsRoom) room = room_from_rows("####", "#.~#", "####");
    assert_cell_shows(theme, room, (RsPoint){0, 1}, (RsPoint){1, 1});
    assert_cell_shows(theme, room, (RsPoint){1, 0}, (RsPoint){2, 1});
    assert_cell_shows(theme, room, (RsPoint){1, 1}, (RsPoint){3, 1});
    assert_cell_shows(theme, room, (RsPoint){2, 1}, (RsPoint){12, 5});
    ck_assert_int_eq(
        cJSON_GetArraySize(cJSON_GetObjectItem(studio->document->parent.json, "tiles")), 3);
    assert_json(rs_theme_document_entry(studio->document, "sheets", "main"),
                "{'image':'cave_art.png'}");
}
END_TEST

START_TEST(a_drag_picks_a_tall_tile_that_stands_on_its_cell)
{
    g_autoptr(RsStudio) studio = start_studio();
    rs_studio_select_marker(studio, RS_DOOR);
    rs_studio_pick(studio, (RsRect){4, 2, 1, 2}, RS_PICK_REPLACE);
    g_autoptr(RsRoom) room = room_from_rows("...", "#+#", "...");
    assert_cell_shows(studio->document->theme, room, (RsPoint){1, 0}, (RsPoint){4, 2});
    assert_cell_shows(studio->document->theme, room, (RsPoint){1, 1}, (RsPoint){4, 3});
    pick(studio, 4, 2, RS_PICK_REPLACE);
    assert_cell_shows(studio->document->theme, room, (RsPoint){1, 1}, (RsPoint){4, 2});
}
END_TEST

START_TEST(floor_goes_under_a_tile_that_can_be_seen_through)
{
    g_autoptr(RsStudio) studio = new_studio();
    g_autoptr(RsImage) clear = rs_image_new(64, 64);
    write_png(clear, "dungeon.png");
    ck_assert(rs_studio_start(studio, "dungeon.png", "lib", NULL));
    rs_studio_select_marker(studio, RS_DOOR);
    pick(studio, 0, 0, RS_PICK_REPLACE);
    assert_json(rs_theme_slot_entry(studio->document, studio->slot),
                "{'under':'floor','tile':'door'}");
    assert_saved_as(studio, "dungeon-2");
}
END_TEST

START_TEST(variants_are_added_weighed_removed_and_undone)
{
    g_autoptr(RsStudio) studio = start_studio();
    rs_studio_select_marker(studio, RS_FLOOR);
    pick(studio, 0, 0, RS_PICK_REPLACE);
    pick(studio, 1, 0, RS_PICK_VARIANT);
    rs_theme_slot_weigh(studio->document, studio->slot, "floor-2", 0.5);
    assert_json(rs_theme_slot_entry(studio->document, studio->slot),
                "{'tile':{'floor':1,'floor-2':0.5}}");
    rs_theme_slot_weigh(studio->document, studio->slot, "floor-2", 0);
    assert_json(rs_theme_slot_entry(studio->document, studio->slot), "{'tile':'floor'}");
    ck_assert_ptr_null(rs_theme_tile(studio->document->theme, "floor-2"));
    rs_document_step(studio->document, -1);
    ck_assert_ptr_nonnull(rs_theme_tile(studio->document->theme, "floor-2"));
}
END_TEST

START_TEST(a_save_keeps_comments_and_keys_that_the_studio_does_not_know)
{
    g_autoptr(RsStudio) studio = open_typed_theme();
    rs_studio_select_marker(studio, RS_FLOOR);
    set_field(studio, rs_studio_entry(studio), "collider", "Ellipse");
    set_field(studio, rs_studio_entry(studio), "collider/ellipse", "1 2 3 4");
    assert_saved_as(studio, "../t/theme.json");
    g_autoptr(GString) expected = g_string_new(TYPED_THEME);
    g_string_replace(expected, "\"x\"}}", "\"x\"}, \"collider\": {\"ellipse\": [1, 2, 3, 4]}}", 1);
    g_autofree char *text = read_file("t/theme.json");
    ck_assert_str_eq(text, expected->str);
    ck_assert(rs_document_disk_state(studio->document) == RS_DISK_SAME);
    write_file("t/theme.json", TYPED_THEME);
    ck_assert(rs_document_disk_state(studio->document) == RS_DISK_CHANGED);
}
END_TEST

START_TEST(a_second_sheet_leaves_the_first_ones_tiles_alone)
{
    g_autoptr(RsStudio) studio = open_typed_theme();
    write_test_sheet("sheet.png", 32, 48);
    g_autofree char *name = rs_theme_sheet_add(studio->document, "sheet.png", NULL);
    ck_assert_str_eq(name, "sheet");
    assert_saved_as(studio, "../t/theme.json");
    g_autoptr(RsImage) first = rs_png_load("t/sheet.png", NULL);
    g_autoptr(RsImage) second = rs_png_load("t/sheet-2.png", NULL);
    ck_assert(first->width == 64 && second->width == 32);
}
END_TEST

START_TEST(a_document_that_does_not_compile_keeps_its_last_theme_and_is_not_saved)
{
    g_autoptr(RsStudio) studio = start_studio();
    pick(studio, 15, 7, RS_PICK_REPLACE);
    rs_theme_sheet_set_grid(studio->document, studio->sheet, (RsSheetGrid){32, 32});
    assert_contains(studio->document->error->message, "off the sheet");
    ck_assert_int_eq(studio->document->theme->tile_width, 16);
    ck_assert(!rs_document_save(studio->document, NULL));
    ck_assert(!g_file_test("lib", G_FILE_TEST_EXISTS));
}
END_TEST

START_TEST(each_bundled_theme_is_copied_whole_and_never_written_to)
{
    g_auto(GStrv) names = rs_theme_list(NULL);
    for (GStrv name = names; *name; name++) {
        g_autoptr(RsTheme) bundled = bundled_theme(*name);
        g_autofree char *before = read_file(bundled->path);
        g_autoptr(RsStudio) studio = open_studio(bundled->path);
        rs_json_set_text(studio->document->parent.json, "comment", "Mine");
        rs_theme_document_commit(studio->document);
        assert_saved_as(studio, *name);
        g_autofree char *after = read_file(bundled->path);
        ck_assert(g_str_equal(before, after));
        g_autoptr(RsTheme) copy = rs_theme_open(*name, "lib", NULL);
        g_autofree char *text = read_file(copy->path);
        assert_contains(text, "Mine");
        assert_same_image(copy->atlas, bundled->atlas);
    }
}
END_TEST

START_TEST(patterns_are_painted_and_stored_small)
{
    g_autoptr(RsStudio) studio = start_studio();
    RsThemeDocument *document = studio->document;
    rs_theme_rule_add(document, FALSE);
    rs_studio_select_rule(studio, 0);
    pick(studio, 5, 5, RS_PICK_REPLACE);
    rs_theme_pattern_write(document, 0, (RsRect){4, 3, 1, 1}, "#");
    rs_theme_pattern_write(document, 0, (RsRect){5, 4, 1, 1}, "![#+]");
    rs_theme_rule_set(document, 0, "chance", NULL);
    assert_json(rs_theme_rule_get(document, 0),
                "{'name':'decor','pattern':['?#?','?.![#+]','?\?\?'],'tile':'decor'}");
    g_autoptr(RsRoom) room = room_from_rows("####", "#..#", "####");
    assert_cell_shows(document->theme, room, (RsPoint){1, 1}, (RsPoint){5, 5});
    rs_theme_pattern_write(document, 0, (RsRect){5, 4, 1, 1}, "?");
    rs_theme_rule_add(document, FALSE);
    rs_theme_rule_swap(document, 0);
    assert_json(cJSON_GetObjectItem(rs_theme_rule_get(document, 0), "pattern"), "['#','.','?']");
}
END_TEST

START_TEST(inherited_rules_are_replaced_and_switched_off_by_name)
{
    write_file("t/theme.json", "{\"extends\": \"dungeon\"}");
    g_autoptr(RsStudio) studio = open_studio("t/theme.json");
    RsThemeDocument *document = studio->document;
    int count = rs_theme_rule_count(document);
    ck_assert(count > 2 && studio->image && !rs_theme_rule_can_swap(document, 0));
    rs_theme_rule_set(document, 1, "chance", cJSON_CreateNumber(0.25));
    rs_theme_rule_remove(document, 0);
    assert_ok(document->error);
    ck_assert_int_eq(rs_theme_rule_count(document), count - 1);
    ck_assert(rs_theme_json_number(rs_theme_rule_get(document, 0), "chance", 1) == 0.25);
    ck_assert_int_eq(cJSON_GetArraySize(cJSON_GetObjectItem(document->parent.json, "rules")), 2);
}
END_TEST

static void act_at_random(RsStudio *studio, RsRandom *random)
{
    RsRect cell = {rs_random_between(random, 0, 8), 0, 1, 1};
    cell.y = rs_random_between(random, 0, 8);
    cell.height += cell.y % 3 == 1;
    int action = rs_random_between(random, 0, 14);
    if (action < 2)
        rs_studio_select_marker(studio,
                                rs_random_between(random, RS_WALL, studio->markers->count - 1));
    else if (action == 2)
        rs_studio_select_rule(studio, cell.x);
    else if (action == 12 && studio->marker && studio->marker->behaves_as == RS_WALL)
        rs_studio_select_face(studio, cell.x % 2);
    else if (action == 13)
        rs_studio_select_rule(studio, rs_theme_rule_add(studio->document, cell.x % 2));
    else if (action == 14 && rs_studio_art(studio).type == RS_PART_TILE)
        rs_studio_pick(studio, cell, RS_PICK_FRAME);
    else if (action == 3 && studio->marker)
        rs_studio_select_way(studio, cell.x % 2);
    else if (action == 4 && studio->marker && !studio->slot.face)
        rs_studio_select_layout(studio, rs_layouts() + cell.x % 8);
    else if (action == 5 && studio->marker)
        set_field(studio, rs_studio_entry(studio), "collider",
                  (const char *[]){"", "None", "Whole Cell", "Polygon", "Ellipse"}[cell.x % 5]);
    else if (action == 6 && studio->marker && cell.x < 3)
        rs_theme_marker_clear(studio->document, studio->marker->name);
    else if (action < 7 && rs_studio_entry(studio).type == RS_PART_RULE)
        rs_theme_pattern_write(studio->document, studio->slot.rule, cell, "!#");
    else
        rs_studio_pick(studio, cell, action % 2);
}

START_TEST(random_clicks_never_break_a_theme_and_all_can_be_undone)
{
    g_auto(GStrv) names = rs_theme_list(NULL);
    for (guint seed = 0; seed < g_strv_length(names) + 4; seed++) {
        g_autofree char *path =
            seed < g_strv_length(names) ? rs_theme_find(names[seed], NULL, NULL) : NULL;
        g_autoptr(RsStudio) studio = path ? open_studio(path) : start_studio();
        RsRandom random = rs_random_new(seed, 0);
        g_autofree char *before = rs_json_print(studio->document->parent.json);
        int first = (int)studio->document->parent.state;
        for (int i = 0; i < 60; i++) {
            act_at_random(studio, &random);
            assert_ok(studio->document->error);
        }
        rs_document_step(studio->document, first - (int)studio->document->parent.state);
        g_autofree char *after = rs_json_print(studio->document->parent.json);
        ck_assert(g_str_equal(before, after));
    }
}
END_TEST

START_TEST(the_pictures_show_every_role_of_walls_and_edges)
{
    for (RsRoleFamily family = RS_ROLES_WALL; family <= RS_ROLES_EDGE; family++) {
        g_autoptr(GHashTable) shown = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
        RsPoint size = rs_theme_picture_size(family);
        for (int i = 0; i < size.x * size.y; i++) {
            g_auto(GStrv) roles = rs_theme_picture_roles(family, (RsPoint){i % size.x, i / size.x});
            if (roles)
                g_hash_table_add(shown, g_strdup(roles[0]));
        }
        g_auto(GStrv) all = rs_roles_list(family);
        for (GStrv role = all; role[1]; role++)
            ck_assert_msg(g_hash_table_contains(shown, *role), "%s", *role);
    }
}
END_TEST

TEST_SUITE(a_few_clicks_make_a_theme_that_the_library_finds,
           a_drag_picks_a_tall_tile_that_stands_on_its_cell,
           floor_goes_under_a_tile_that_can_be_seen_through,
           variants_are_added_weighed_removed_and_undone,
           a_save_keeps_comments_and_keys_that_the_studio_does_not_know,
           a_second_sheet_leaves_the_first_ones_tiles_alone,
           a_document_that_does_not_compile_keeps_its_last_theme_and_is_not_saved,
           each_bundled_theme_is_copied_whole_and_never_written_to,
           patterns_are_painted_and_stored_small,
           inherited_rules_are_replaced_and_switched_off_by_name,
           random_clicks_never_break_a_theme_and_all_can_be_undone,
           the_pictures_show_every_role_of_walls_and_edges)
