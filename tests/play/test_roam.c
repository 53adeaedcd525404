#include "support/support.h"

#include "base/hash.h"
#include "play/roam.h"

#include <math.h>

#define PLAIN_THEME                                                                           \
    "{'tile_size': [16, 16], 'sheets': {'s': {'image': 'sheet.png'}},"                        \
    " 'tiles': {'t': {'sheet': 's', 'at': [0, 0]}}, 'markers': {"                             \
    " 'floor': {'tile': 't'}, 'wall': {'tile': 't'}, 'pit': {'tile': 't'}, 'door': {'tile': " \
    "'t'}}}"

START_TEST(the_body_stops_at_a_wall_slides_along_it_and_fits_a_door)
{
    g_autoptr(RsRoom) room = room_from_rows("#######", "#S.+..~", "#..####", "####");
    g_autoptr(RsTheme) theme = theme_from_text(PLAIN_THEME);
    g_autoptr(RsFinished) finished = rs_resolve(room, theme);
    RsRoamer body = rs_roam_body(theme, (RsPoint){1, 2});
    rs_roam_move(&body, finished, 0, -500);
    ck_assert_double_eq_tol(body.y, 16 + body.radius, 0.01);
    ck_assert_double_eq_tol(body.x, 24, 0.01);
    rs_roam_move(&body, finished, 500, -500);
    ck_assert_double_eq_tol(body.x, 96 - body.radius, 0.01);
    ck_assert_double_eq_tol(body.y, 16 + body.radius, 0.01);
}
END_TEST

START_TEST(a_random_walk_never_ends_inside_a_collider_or_outside)
{
    g_autoptr(RsTheme) theme = theme_from_text(PLAIN_THEME);
    g_autoptr(RsRoom) room =
        room_from_rows("####+###", "#S.~...#", "#.#.~#. ", "+...#..#", "########");
    g_autoptr(RsFinished) finished = rs_resolve(room, theme);
    RsRoamer body = rs_roam_body(theme, (RsPoint){1, 1});
    RsRandom random = rs_random_new(1, 0);
    double walked = 0;
    for (int i = 0; i < 1500; i++) {
        RsRoamer from = body;
        rs_roam_move(&body, finished, rs_random_between(&random, -20, 20),
                     rs_random_between(&random, -20, 20));
        walked += hypot(body.x - from.x, body.y - from.y);
        RsPoint cell = rs_roam_cell(&body, theme);
        if (!rs_markers_walkable(room->markers, rs_room_get(room, cell.x, cell.y)) || cell.x > 3)
            ck_abort_msg("step %d ends on %d,%d", i, cell.x, cell.y);
    }
    ck_assert(walked > 3000);
}
END_TEST

START_TEST(the_body_stops_at_the_outline_of_an_ellipse_or_a_polygon)
{
    static const struct {
        const char *collider;
        double left;
    } pits[] = {{"{'ellipse': [4, 2, 12, 12]}", 4},
                {"{'polygon': [[10, 0], [16, 0], [16, 16], [10, 16]]}", 10}};
    g_autoptr(RsRoom) room = room_from_rows("#####", "#S.~#", "#####");
    for (gsize i = 0; i < G_N_ELEMENTS(pits); i++) {
        g_autoptr(GString) text = g_string_new(PLAIN_THEME);
        g_autofree char *pit = g_strdup_printf("'pit': {'collider': %s, ", pits[i].collider);
        g_string_replace(text, "'pit': {", pit, 1);
        g_autoptr(RsTheme) theme = theme_from_text(text->str);
        g_autoptr(RsFinished) finished = rs_resolve(room, theme);
        RsRoamer body = rs_roam_body(theme, (RsPoint){1, 1});
        rs_roam_move(&body, finished, 20 + pits[i].left, 0);
        ck_assert_double_eq_tol(body.x, 3 * 16 + pits[i].left - body.radius, 0.1);
    }
}
END_TEST

TEST_SUITE(the_body_stops_at_a_wall_slides_along_it_and_fits_a_door,
           a_random_walk_never_ends_inside_a_collider_or_outside,
           the_body_stops_at_the_outline_of_an_ellipse_or_a_polygon)
