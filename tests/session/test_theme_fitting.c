/* Art that does not fit the cells: wide doors, narrow and thin walls, and rings. */
#include "support/support.h"

#include "io/png_read.h"
#include "render/render.h"
#include "session/theme/studio.h"
#include "session/theme/theme_wall.h"

#define SIDE 16
#define PLAIN "'floor': {'tile': 'slab'}, 'pit': {'tile': 'slab'}, 'door': {'tile': 'slab'}"

typedef struct {
    RsStudio *studio;
    RsImage *sheet, *picture;
    RsRect bounds; /* of the picture, in the room's cells */
} Scene;

static void scene_clear(Scene *scene)
{
    g_object_unref(scene->studio);
    rs_image_free(scene->sheet);
    g_clear_pointer(&scene->picture, rs_image_free);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Scene, scene_clear)

/* Every pixel of its sheet differs. */
static Scene open_scene(const char *markers)
{
    g_autofree char *text = g_strdup_printf(
        "{'name': 'T', 'sheets': {'main': {'image': 'sheet.png'}}, 'tiles': {'slab': "
        "{'at': [15, 15]}, 'brick': {'at': [14, 15]}}, 'markers': {%s}}",
        markers);
    write_file("t/theme.json", g_strdelimit(text, "'", '"'));
    write_test_sheet("t/sheet.png", 256, 256);
    g_autoptr(RsRoom) any = room_from_rows("#");
    Scene scene = {rs_studio_new(any->markers), rs_png_load("t/sheet.png", NULL)};
    rs_studio_set_document(scene.studio, rs_theme_document_open("t/theme.json", NULL));
    return scene;
}

/* Takes `room`. */
static void draw(Scene *scene, RsRoom *room)
{
    assert_ok(scene->studio->document->error);
    const RsTheme *theme = scene->studio->document->theme;
    RsRect frame = {3, 3, room->width, room->height};
    scene->bounds = (RsRect){-3, -3, room->width + 6, room->height + 6};
    rs_room_reframe(room, scene->bounds);
    RsFinished *finished = rs_resolve_within(room, theme, frame);
    g_clear_pointer(&scene->picture, rs_image_free);
    scene->picture = rs_image_new(room->width * SIDE, room->height * SIDE);
    rs_render_cells(finished, rs_room_bounds(room), RS_ALL_LAYERS, 0, scene->picture, 0, 0);
    rs_finished_free(finished);
    rs_room_free(room);
}

static RsPixel pixel_at(const Scene *scene, double x, double y)
{
    return *rs_image_at(scene->picture, (int)((x - scene->bounds.x) * SIDE),
                        (int)((y - scene->bounds.y) * SIDE));
}

/* The place x,y of the room shows that place of the sheet. Both count in tiles. */
#define assert_shows(scene, x, y, column, row)                                                 \
    do {                                                                                       \
        RsPixel got = pixel_at(scene, x, y);                                                   \
        ck_assert_mem_eq(&got,                                                                 \
                         rs_image_at((scene)->sheet, (int)((column)*SIDE), (int)((row)*SIDE)), \
                         sizeof got);                                                          \
    } while (0)

static void pick_door(Scene *scene, const char *role, RsRect cells)
{
    rs_studio_select_marker(scene->studio, RS_DOOR);
    rs_studio_select_way(scene->studio, RS_WAY_ROLES);
    rs_studio_select_role(scene->studio, role);
    rs_studio_pick(scene->studio, cells, RS_PICK_REPLACE);
}

START_TEST(a_whole_door_fits_any_width_and_reaches_out_of_the_room)
{
    g_auto(Scene) scene = open_scene("'wall': {'tile': 'brick'}, " PLAIN);
    pick_door(&scene, "north-left", (RsRect){0, 0, 2, 2});
    pick_door(&scene, "south-right", (RsRect){4, 0, 3, 2});
    pick_door(&scene, "west-top", (RsRect){0, 4, 2, 2});
    pick_door(&scene, "south", (RsRect){8, 0, 1, 2});
    pick_door(&scene, "east-top", (RsRect){4, 4, 2, 4});
    draw(&scene,
         room_from_rows("#++#+++#", "#......#", "+......+", "+......+", "#......#", "#+#+++##"));
    assert_shows(&scene, 1, 0, 0, 1);
    assert_shows(&scene, 2, -1, 1, 0);
    assert_shows(&scene, 5, 0, 0.5, 1);
    assert_shows(&scene, 6, 0, 1, 1);
    assert_shows(&scene, 1, 5, 8, 0);
    assert_shows(&scene, 1, 6, 8, 1);
    assert_shows(&scene, 4, 6, 5, 1);
    assert_shows(&scene, 0, 2, 1, 4);
    assert_shows(&scene, -1, 3, 0, 5);
    assert_shows(&scene, 7, 2, 4, 5);
    assert_shows(&scene, 8, 4, 5, 7);
    assert_shows(&scene, 1, 4, 15, 15);
    assert_shows(&scene, 1, 2, 15, 15);
}
END_TEST

START_TEST(floor_stays_inside_narrow_walls)
{
    g_auto(Scene) scene = open_scene("'wall': {'tile': 'none', 'under': 'floor'}, " PLAIN);
    RsThemeDocument *document = scene.studio->document;
    ck_assert(rs_theme_wall_can_trim(document, "wall"));
    ck_assert(rs_theme_wall_trim_floor(document, "wall", NULL));
    ck_assert(!rs_theme_wall_can_trim(document, "wall"));
    draw(&scene, room_from_rows("###", "#.#", "###"));
    ck_assert_int_eq(pixel_at(&scene, 0.25, 1).a, 0);
    ck_assert_int_eq(pixel_at(&scene, 2.75, 1).a, 0);
    assert_shows(&scene, 0.75, 1, 15.75, 15);
    assert_shows(&scene, 2.25, 1, 15.25, 15);
}
END_TEST

START_TEST(a_raised_thin_wall_has_a_top_and_a_face)
{
    g_auto(Scene) scene = open_scene("'wall': {'layout': 'rpgmaker-a4', 'at': [0, 0]}, " PLAIN);
    ck_assert(rs_theme_wall_can_raise(scene.studio->document, "wall"));
    rs_theme_wall_raise_top(scene.studio->document, "wall");
    ck_assert(!rs_theme_wall_can_raise(scene.studio->document, "wall"));
    draw(&scene, room_from_rows("#####", "#...#", "#####"));
    assert_shows(&scene, 2, -0.5, 1, 1);
    assert_shows(&scene, 2, 0, 1, 2.5);
    assert_shows(&scene, 2, 0.5, 1, 4.5);
}
END_TEST

START_TEST(a_ring_draws_the_room_that_it_shows_and_thin_walls_from_both_sides)
{
    g_auto(Scene) scene = open_scene(
        "'wall': {'layout': 'ring-5x3', 'at': [0, 0], 'joins': ['wall', 'outside']}, " PLAIN);
    draw(&scene, room_from_rows("###", "#.#", "###"));
    RS_RECT_EACH (at, ((RsRect){0, 0, 3, 3})) {
        double x = at.x + (at.x == 0 ? 0.75 : 0.25), y = at.y + (at.y == 0 ? 0.75 : 0.25);
        if (at.x != 1 || at.y != 1)
            assert_shows(&scene, x, y, x, y);
    }
    draw(&scene, room_from_rows(".....", ".##..", ".##..", "...#.", "...#.", "...#.", "....."));
    assert_shows(&scene, 1, 1, 3, 0);
    assert_shows(&scene, 2.75, 2.75, 4.75, 1.75);
    assert_shows(&scene, 3, 4, 2, 1);
    assert_shows(&scene, 3.75, 4, 0.75, 1);
}
END_TEST

START_TEST(a_crate_on_the_floor_leaves_a_corner_square)
{
    g_auto(Scene) scene =
        open_scene("'wall': {'roles': {'north-west': 'brick', 'default': 'slab'}}, " PLAIN);
    *rs_image_at(scene.studio->image, 0, 0) = (RsPixel){0};
    rs_studio_select_marker(scene.studio, rs_markers_by_name(scene.studio->markers, "obstacle"));
    rs_studio_pick(scene.studio, (RsRect){0, 0, 1, 1}, RS_PICK_REPLACE);
    draw(&scene, room_from_rows("####", "#O.#", "#..#", "####"));
    assert_shows(&scene, 0, 0, 14, 15);
    assert_shows(&scene, 1, 0, 15, 15);
}
END_TEST

TEST_SUITE(a_whole_door_fits_any_width_and_reaches_out_of_the_room, floor_stays_inside_narrow_walls,
           a_raised_thin_wall_has_a_top_and_a_face,
           a_ring_draws_the_room_that_it_shows_and_thin_walls_from_both_sides,
           a_crate_on_the_floor_leaves_a_corner_square)
