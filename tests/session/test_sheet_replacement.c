#include "base/hash.h"
#include "io/png_read.h"
#include "render/render.h"
#include "session/theme/sheet_replacement.h"
#include "session/theme/theme_save.h"
#include "session/theme/theme_sheet.h"
#include "support/support.h"

static const char theme_text[] =
    "{'format': 1, 'name': 'Crypt', 'sheets': {'s': {'image': '../../art.png'}},\n"
    " 'tiles': {'slab': {'at': [0, 8]}, 'gate': {'frames': [[1, 8], [2, 8]]},\n"
    "           'oak': {'at': [3, 8], 'size': [2, 2]}, 'pin': {'rect': [83, 130, 9, 9]}},\n"
    " // a remark\n"
    " 'markers': {'wall': {'layout': 'godot-12x4', 'at': [0, 0]}, 'floor': {'tile': 'slab'},\n"
    "             'door': {'tile': 'gate'}, 'start': {'tile': 'pin'}, 'end': {'tile': 'oak'},\n"
    "             'pit': {'layout': 'box-3x3', 'at': [0, 4], 'inner': [3, 4]}},\n"
    " 'rules': [{'name': 'moss', 'on': 'floor', 'chance': 0.5, 'layout': 'rpgmaker-a2',\n"
    "            'frames': [[6, 4], [8, 4]], 'variants': [{'at': [10, 4]}]}]}\n";

static RsThemeDocument *open_crypt(void)
{
    g_autofree char *text = g_strdelimit(g_strdup(theme_text), "'", '"');
    write_file("themes/crypt/theme.json", text);
    write_test_sheet("art.png", 12 * 16, 10 * 16);
    g_autoptr(GError) error = NULL;
    RsThemeDocument *document = rs_theme_document_open("themes/crypt/theme.json", &error);
    assert_ok(error);
    return document;
}

/* With no seed the cells keep their order, two columns to the right and a row down. */
static RsImage *rearrange(const RsImage *old, RsSheetGrid grid, guint32 seed, RsSheetGrid wanted)
{
    RsPoint count = rs_sheet_grid_count(grid, old);
    g_autoptr(GPtrArray) places = g_ptr_array_new();
    for (int i = 0; i < count.x * count.y; i++)
        g_ptr_array_add(places, GINT_TO_POINTER(i));
    RsRandom random = rs_random_new(seed, 0);
    if (seed)
        rs_random_shuffle(&random, places);
    RsRect all = rs_sheet_grid_area(wanted, (RsRect){0, 0, count.x + 2, count.y + 1});
    RsImage *image = rs_image_new(all.width + 2 * all.x, all.height + 2 * all.y);
    for (int i = 0; i < count.x * count.y; i++) {
        int place = GPOINTER_TO_INT(places->pdata[i]);
        RsRect to =
            rs_sheet_grid_area(wanted, (RsRect){place % count.x + 2, place / count.x + 1, 1, 1});
        rs_image_copy(image, to.x, to.y, old,
                      rs_sheet_grid_area(grid, (RsRect){i % count.x, i / count.x, 1, 1}));
    }
    return image;
}

static RsSheetReplacement *plan(RsThemeDocument *document, const char *sheet, guint32 seed,
                                int spacing, const char *path)
{
    g_autoptr(RsImage) old = rs_theme_sheet_load(document, sheet, NULL);
    g_autoptr(RsImage) image = rearrange(old, rs_theme_sheet_grid(document, sheet), seed,
                                         (RsSheetGrid){16, 16, 0, spacing});
    write_png(image, path);
    g_autoptr(GError) error = NULL;
    RsSheetReplacement *replacement = rs_sheet_replacement_plan(document, sheet, path, &error);
    assert_ok(error);
    return replacement;
}

static void apply(RsSheetReplacement *replacement)
{
    g_autoptr(GError) error = NULL;
    rs_sheet_replacement_apply(replacement, &error);
    assert_ok(error);
    assert_ok(replacement->document->error);
}

START_TEST(any_rearrangement_leaves_every_tile_as_it_was)
{
    g_autoptr(RsThemeDocument) document = open_crypt();
    g_autoptr(RsTheme) original = rs_theme_ref(document->theme);
    for (guint32 seed = 0; seed < 4; seed++) {
        g_autofree char *path = g_strdup_printf("new-%u.png", seed);
        g_autoptr(RsSheetReplacement) replacement = plan(document, "s", seed, (int)seed % 2, path);
        ck_assert_uint_eq(replacement->changed->len, 0);
        apply(replacement);
        assert_same_image(document->theme->atlas, original->atlas);
        ck_assert_int_eq(strstr(rs_json_document_text(&document->parent), "\"moved\"") != NULL,
                         seed > 0);
    }
    rs_document_step(document, -1);
    assert_contains(rs_json_document_text(&document->parent), "new-2.png");
}
END_TEST

START_TEST(the_bundled_themes_survive_a_shuffled_sheet)
{
    g_auto(GStrv) names = rs_theme_list(NULL);
    for (GStrv name = names; *name; name++) {
        g_autoptr(RsTheme) original = bundled_theme(*name);
        g_autoptr(RsThemeDocument) document = rs_theme_document_open(original->path, NULL);
        g_auto(GStrv) sheets = rs_theme_sheet_list(document);
        g_autoptr(RsSheetReplacement) replacement = plan(document, sheets[0], 7, 0, "new.png");
        ck_assert_uint_eq(replacement->changed->len, 0);
        apply(replacement);
        assert_same_image(document->theme->atlas, original->atlas);
    }
}
END_TEST

START_TEST(only_repainted_tiles_are_asked_about)
{
    g_autoptr(RsThemeDocument) document = open_crypt();
    g_autoptr(RsImage) old = rs_png_load("art.png", NULL);
    RsPixel red = rs_pixel_from_colour(0xff0000);
    rs_image_fill(old, (RsRect){0, 8 * 16, 2, 2}, red);
    rs_image_fill(old, (RsRect){16, 16, 16, 16}, red);
    rs_image_fill(old, (RsRect){11 * 16, 9 * 16, 16, 16}, rs_pixel_from_colour(0x0000ff));
    g_autoptr(RsImage) image = rearrange(old, (RsSheetGrid){16, 16}, 0, (RsSheetGrid){16, 16});
    write_png(image, "new.png");
    g_autoptr(RsSheetReplacement) replacement =
        rs_sheet_replacement_plan(document, "s", "new.png", NULL);
    ck_assert_uint_eq(replacement->changed->len, 2);
    RsChangedTile *tiles = (RsChangedTile *)replacement->changed->data;
    ck_assert(g_str_equal(tiles[0].user, "slab") && tiles[0].after.x == 2 && tiles[0].after.y == 9);
    ck_assert(g_str_equal(tiles[1].user, "wall") && tiles[1].after.x == 3 && tiles[1].after.y == 2);
    tiles[0].after = (RsPoint){13, 10};
    apply(replacement);
    const RsTheme *theme = document->theme;
    RsRect slab = theme->pieces[rs_theme_tile(theme, "slab")->piece - 1].rect;
    ck_assert_int_eq(rs_image_at(theme->atlas, slab.x + 8, slab.y + 8)->b, 255);
}
END_TEST

START_TEST(a_copy_and_a_new_look_draw_as_the_original_and_leave_it_alone)
{
    g_autoptr(RsThemeDocument) document = open_crypt();
    g_autofree char *before = read_file("themes/crypt/theme.json");
    g_autoptr(GError) error = NULL;
    g_autofree char *copy = rs_theme_save_copy(document, "Crypt", "elsewhere", &error);
    assert_ok(error);
    g_autofree char *look = rs_theme_save_new_look(document, "Ice Crypt", ".", &error);
    assert_ok(error);
    g_autoptr(RsTheme) copied = rs_theme_load(copy, NULL), ice = rs_theme_load(look, NULL);
    assert_same_image(copied->atlas, document->theme->atlas);
    assert_same_image(ice->atlas, document->theme->atlas);
    g_autofree char *text = read_file(copy), *after = read_file("themes/crypt/theme.json");
    assert_contains(text, "// a remark");
    ck_assert_str_eq(after, before);

    g_autoptr(RsThemeDocument) child = rs_theme_document_open(look, NULL);
    g_autoptr(RsSheetReplacement) replacement = plan(child, "s", 5, 0, "new.png");
    apply(replacement);
    assert_same_image(child->theme->atlas, ice->atlas);
}
END_TEST

START_TEST(a_renamed_bundled_theme_does_not_hide_the_original)
{
    g_autoptr(RsTheme) dungeon = bundled_theme("dungeon");
    g_autoptr(RsThemeDocument) document = rs_theme_document_open(dungeon->path, NULL);
    g_free(RS_DOCUMENT(document)->root);
    RS_DOCUMENT(document)->root = g_get_current_dir();
    rs_theme_document_set_name(document, "Ice");
    ck_assert(rs_theme_save(RS_DOCUMENT(document), NULL));
    ck_assert(g_file_test("themes/ice/theme.json", G_FILE_TEST_EXISTS));
    ck_assert(!g_file_test("themes/dungeon", G_FILE_TEST_EXISTS));
}
END_TEST

START_TEST(a_maps_cell_is_set_apart_from_the_sheets_grid)
{
    g_autoptr(RsThemeDocument) document = rs_theme_document_new("Tall", ".");
    write_test_sheet("art.png", 128, 128);
    g_autofree char *sheet = rs_theme_sheet_add(document, "art.png", NULL);
    rs_theme_sheet_set_grid(document, sheet, (RsSheetGrid){16, 32});
    ck_assert(document->theme->tile_width == 16 && document->theme->tile_height == 16);
    rs_theme_sheet_set_cell_size(document, (RsPoint){8, 8});
    ck_assert_int_eq(rs_theme_sheet_grid(document, sheet).tile_height, 32);
    rs_theme_sheet_set_grid(document, sheet, (RsSheetGrid){24, 24});
    ck_assert_int_eq(document->theme->tile_width, 8);
}
END_TEST

TEST_SUITE(any_rearrangement_leaves_every_tile_as_it_was,
           the_bundled_themes_survive_a_shuffled_sheet, only_repainted_tiles_are_asked_about,
           a_copy_and_a_new_look_draw_as_the_original_and_leave_it_alone,
           a_renamed_bundled_theme_does_not_hide_the_original,
           a_maps_cell_is_set_apart_from_the_sheets_grid)
