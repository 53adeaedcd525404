#include "model/library.h"
#include "render/render.h"
#include "support/support.h"

#define CELL 16
#define CELL_PIXELS (CELL * CELL)

static const char *const THEMES[] = {"dungeon", "forest", "station", "temple"};

static RsImage *draw(const RsRoom *room, const RsTheme *theme)
{
    g_autoptr(RsFinished) finished = rs_resolve(room, theme);
    return rs_render(finished, rs_room_bounds(room));
}

static RsPixel cell_pixel(const RsImage *image, int x, int y, int index)
{
    return *rs_image_at(image, x * CELL + index % CELL, y * CELL + index / CELL);
}

static int count_alpha(const RsImage *image, int x, int y, int alpha)
{
    int count = 0;
    for (int i = 0; i < CELL_PIXELS; i++)
        count += cell_pixel(image, x, y, i).a == alpha;
    return count;
}

static int count_different(const RsImage *a, const RsImage *b, int x, int y)
{
    int count = 0;
    for (int i = 0; i < CELL_PIXELS; i++) {
        RsPixel one = cell_pixel(a, x, y, i), other = cell_pixel(b, x, y, i);
        count += memcmp(&one, &other, sizeof one) != 0;
    }
    return count;
}

/* Cells are opaque. Outside is empty, but for the top of a tall obstacle, which is never half
 * transparent. */
static void assert_covered(const RsRoom *room, const RsTheme *theme)
{
    g_autoptr(RsImage) image = draw(room, theme);
    int obstacle = rs_markers_by_name(room->markers, "obstacle");
    for (int y = 0; y < room->height; y++) {
        for (int x = 0; x < room->width; x++) {
            gboolean outside = rs_room_get(room, x, y) == RS_OUTSIDE;
            int right = count_alpha(image, x, y, outside ? 0 : 255);
            if (outside && rs_room_get(room, x, y + 1) == obstacle)
                right += count_alpha(image, x, y, 255);
            if (right != CELL_PIXELS)
                ck_abort_msg("%s: %d pixels at %d,%d of %s are %s", theme->id, CELL_PIXELS - right,
                             x, y, room->path ? room->path : "the room",
                             outside ? "drawn outside" : "see-through");
        }
    }
}

/* All 256 neighbourhoods of `marker`, four cells apart on `ground`. */
static RsRoom *neighbourhoods(const RsMarkers *markers, guint8 marker, guint8 ground)
{
    static const RsPoint steps[] = {{0, -1}, {1, -1}, {1, 0},  {1, 1},
                                    {0, 1},  {-1, 1}, {-1, 0}, {-1, -1}};
    RsRoom *room = rs_room_new(65, 65, markers);
    memset(room->cells, ground, (gsize)room->width * room->height);
    for (int mask = 0; mask < 256; mask++) {
        int x = mask % 16 * 4 + 2, y = mask / 16 * 4 + 2;
        rs_room_set(room, x, y, marker);
        for (int bit = 0; bit < 8; bit++)
            if (mask >> bit & 1)
                rs_room_set(room, x + steps[bit].x, y + steps[bit].y, marker);
    }
    return room;
}

START_TEST(the_bundled_themes_are_the_ones_tested_here)
{
    g_auto(GStrv) names = rs_theme_list(NULL);
    ck_assert_uint_eq(g_strv_length(names), G_N_ELEMENTS(THEMES));
    for (gsize i = 0; i < G_N_ELEMENTS(THEMES); i++)
        ck_assert_str_eq(names[i], THEMES[i]);
}
END_TEST

START_TEST(every_neighbourhood_is_drawn_and_opaque)
{
    g_autoptr(RsRoom) sample = room_from_rows("#~WO");
    g_autoptr(RsRoom) bare = neighbourhoods(sample->markers, RS_FLOOR, RS_FLOOR);
    for (gsize t = 0; t < G_N_ELEMENTS(THEMES); t++) {
        g_autoptr(RsTheme) theme = bundled_theme(THEMES[t]);
        g_autoptr(RsImage) floor = draw(bare, theme);
        for (int m = 0; m < sample->width; m++) {
            g_autoptr(RsRoom) room = neighbourhoods(sample->markers, sample->cells[m], RS_FLOOR);
            g_autoptr(RsImage) image = draw(room, theme);
            assert_covered(room, theme);
            for (int mask = 0; mask < 256; mask++)
                ck_assert_int_gt(
                    count_different(image, floor, mask % 16 * 4 + 2, mask / 16 * 4 + 2),
                    CELL_PIXELS / 2);
        }
        g_autoptr(RsRoom) adrift = neighbourhoods(sample->markers, RS_WALL, RS_OUTSIDE);
        assert_covered(adrift, theme);
    }
}
END_TEST

START_TEST(random_rooms_are_covered_whatever_their_tags)
{
    static const char *const tags[] = {"start", "boss", "treasure", "arena", "hall"};
    g_autoptr(RsRoom) solid = room_from_rows("####", "####", "####", "####");
    for (gsize t = 0; t < G_N_ELEMENTS(THEMES); t++) {
        g_autoptr(RsTheme) theme = bundled_theme(THEMES[t]);
        assert_covered(solid, theme);
        for (guint32 seed = 0; seed < 20; seed++) {
            g_autoptr(RsRoom) room = random_room(seed, 24, 18, solid->markers->count);
            rs_room_set_tag(room, tags[seed % G_N_ELEMENTS(tags)], TRUE);
            assert_covered(room, theme);
        }
    }
}
END_TEST

START_TEST(bundled_rooms_are_covered)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(RsLibrary) library = rs_library_open(source_path("rooms"), &error);
    assert_ok(error);
    ck_assert_uint_gt(library->entries->len, 0);
    for (gsize t = 0; t < G_N_ELEMENTS(THEMES); t++) {
        g_autoptr(RsTheme) theme = bundled_theme(THEMES[t]);
        for (guint i = 0; i < library->entries->len; i++) {
            g_autoptr(RsRoom) room = rs_library_load_room(rs_library_entry(library, i), &error);
            assert_ok(error);
            assert_covered(room, theme);
        }
    }
}
END_TEST

/* How many of the 16 lines that enter a cell by the step dx,dy meet an outline within 4 pixels. */
static int count_outlined(const RsImage *image, int x, int y, int dx, int dy)
{
    int count = 0;
    for (int line = 0; line < CELL; line++) {
        gboolean dark = FALSE;
        for (int step = 0; step < 4; step++) {
            int inward = dx + dy > 0 ? step : CELL - 1 - step;
            RsPixel p = cell_pixel(image, x, y, dx ? line * CELL + inward : inward * CELL + line);
            dark |= 3 * p.r + 6 * p.g + p.b < 400;
        }
        count += dark;
    }
    return count;
}

START_TEST(thin_walls_show_both_edges)
{
    g_autoptr(RsRoom) room = room_from_rows("........", //
                                            "...###..", //
                                            "...#....", //
                                            "...#....", //
                                            "...#....", //
                                            "........");
    for (gsize t = 0; t < G_N_ELEMENTS(THEMES); t++) {
        g_autoptr(RsTheme) theme = bundled_theme(THEMES[t]);
        g_autoptr(RsImage) image = draw(room, theme);
        for (int step = -1; step <= 1; step += 2) {
            ck_assert_int_ge(count_outlined(image, 4, 1, 0, step), 10);
            ck_assert_int_ge(count_outlined(image, 3, 2, step, 0), 10);
        }
        ck_assert_int_eq(count_outlined(image, 6, 4, 1, 0), 0);
    }
}
END_TEST

START_TEST(every_marker_and_the_amulet_has_a_look_of_its_own)
{
    g_autoptr(RsRoom) room = room_from_rows("...", "#.#", "...");
    int count = room->markers->count;
    for (gsize t = 0; t < G_N_ELEMENTS(THEMES); t++) {
        g_autoptr(RsTheme) theme = bundled_theme(THEMES[t]);
        g_autoptr(GPtrArray) looks = g_ptr_array_new_with_free_func((GDestroyNotify)rs_image_free);
        for (int m = 0; m <= count; m++) {
            room->end_is_amulet = m == count;
            rs_room_set(room, 1, 1, m == count ? RS_END : m);
            g_ptr_array_add(looks, draw(room, theme));
            for (int other = 0; other < m; other++)
                ck_assert_msg(count_different(looks->pdata[m], looks->pdata[other], 1, 1) > 40,
                              "%s: markers %d and %d look alike", theme->id, m, other);
        }
    }
}
END_TEST

START_TEST(released_tile_names_can_still_be_pinned)
{
    g_autofree char *text = read_file(source_path("tests/fixtures/v1/bundled-tiles.txt"));
    g_auto(GStrv) lists = g_strsplit(g_strstrip(text), "\n\n", -1);
    ck_assert_uint_eq(g_strv_length(lists), G_N_ELEMENTS(THEMES));
    for (char **list = lists; *list; list++) {
        g_auto(GStrv) words = g_strsplit_set(*list, " \n", -1);
        g_autoptr(RsTheme) theme = bundled_theme(words[0]);
        for (char **name = words + 1; *name; name++) {
            const RsTile *tile = rs_theme_tile(theme, *name);
            ck_assert_msg(tile && tile->pinnable, "%s has lost \"%s\"", theme->id, *name);
        }
    }
}
END_TEST

START_TEST(gates_keys_and_passages_are_drawn_with_the_last_tiles)
{
    const char *rows = "---\n###########\n#.+.+.+...#\n###########";
    g_autoptr(RsRoom) plain = room_from_rows("format: 2", rows);
    g_autoptr(RsRoom) room =
        room_from_rows("format: 2", "at: 2,1 lock=a", "at: 4,1 secret=true", "at: 6,1 one_way=east",
                       "object: key 7,1 opens=a", "object: passage 8,1 to=a", rows);
    for (gsize i = 0; i < G_N_ELEMENTS(THEMES); i++) {
        g_autoptr(RsTheme) theme = bundled_theme(THEMES[i]);
        g_autoptr(RsImage) without = draw(plain, theme);
        g_autoptr(RsImage) with = draw(room, theme);
        for (const char *x = "24678"; *x; x++)
            ck_assert_int_gt(count_different(with, without, *x - '0', 1), 40);
        ck_assert_int_eq(count_different(with, without, 1, 1), 0);
        for (int tile = 1; tile < theme->tile_count; tile++)
            ck_assert(g_str_has_prefix(theme->tiles[tile].name, "overlay.") ||
                      !g_str_has_prefix(theme->tiles[tile - 1].name, "overlay."));
    }
}
END_TEST

TEST_SUITE(gates_keys_and_passages_are_drawn_with_the_last_tiles,
           the_bundled_themes_are_the_ones_tested_here, every_neighbourhood_is_drawn_and_opaque,
           random_rooms_are_covered_whatever_their_tags, bundled_rooms_are_covered,
           thin_walls_show_both_edges, every_marker_and_the_amulet_has_a_look_of_its_own,
           released_tile_names_can_still_be_pinned)
