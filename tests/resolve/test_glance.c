#include "base/hash.h"
#include "resolve/glance.h"
#include "support/support.h"

#define SIDE 200

static void assert_same_in(const RsFinished *got, const RsFinished *expected, RsRect cells)
{
    cells = rs_rect_intersect(cells, rs_room_bounds(expected->room));
    for (int layer = 0; layer < expected->theme->layer_count; layer++) {
        RS_RECT_EACH (cell, cells) {
            int place = cell.y * expected->width + cell.x;
            if (got->layers[layer][place] != expected->layers[layer][place])
                ck_abort_msg("%s: layer %d at %d,%d", expected->theme->name, layer, cell.x, cell.y);
        }
    }
}

static RsRect some_cells(guint32 seed, int most)
{
    return (RsRect){(int)(rs_hash_cell(seed, 0, 0) % SIDE), (int)(rs_hash_cell(seed, 1, 0) % SIDE),
                    1 + (int)(rs_hash_cell(seed, 2, 0) % most),
                    1 + (int)(rs_hash_cell(seed, 3, 0) % most)};
}

static void paint(RsRoom *room, RsRect cells, guint8 marker)
{
    cells = rs_rect_intersect(cells, rs_room_bounds(room));
    RS_RECT_EACH (cell, cells)
        room->cells[cell.y * room->width + cell.x] = marker;
}

START_TEST(what_is_looked_at_equals_the_whole_room_through_any_edits)
{
    const char *themes[] = {"dungeon", "forest"};
    for (guint32 seed = 0; seed < 4; seed++) {
        g_autoptr(RsTheme) theme = bundled_theme(themes[seed % 2]);
        g_autoptr(RsRoom) room = random_room(seed, SIDE, SIDE, RS_DOOR + 1);
        g_autoptr(RsGlance) glance = rs_glance_new(room, theme, 1);
        for (guint32 step = seed * 100; step < seed * 100 + 10; step++) {
            RsRect edit = step % 10 == 6 ? (RsRect){20, 20, 150, 150} : some_cells(step + 50, 6);
            paint(room, edit, step % (RS_DOOR + 1));
            rs_glance_update(glance, edit);
            g_autoptr(RsFinished) whole = rs_resolve(room, theme);
            assert_same_in(rs_glance_at(glance, some_cells(step, 50)), whole, some_cells(step, 50));
            assert_same_in(rs_glance_at(glance, rs_rect_grow(edit, 9)), whole,
                           rs_rect_grow(edit, 9));
        }
    }
}
END_TEST

START_TEST(a_miniature_is_every_so_many_cells_finished)
{
    g_autoptr(RsTheme) theme = bundled_theme("dungeon");
    g_autoptr(RsRoom) room = random_room(1, SIDE, SIDE, RS_DOOR + 1);
    g_autoptr(RsGlance) glance = rs_glance_new(room, theme, 3);
    rs_glance_at(glance, rs_room_bounds(room));
    paint(room, (RsRect){100, 100, 20, 20}, RS_WALL);
    RsRect redrawn = rs_glance_update(glance, (RsRect){100, 100, 20, 20});
    ck_assert(rs_rect_contains(redrawn, 100, 100) && rs_rect_contains(redrawn, 119, 119));

    g_autoptr(RsRoom) small = rs_room_new(67, 67, room->markers);
    small->seed = room->seed;
    RS_RECT_EACH (cell, rs_room_bounds(small))
        small->cells[cell.y * small->width + cell.x] = rs_room_get(room, cell.x * 3, cell.y * 3);
    g_autoptr(RsFinished) whole = rs_resolve(small, theme);
    assert_same_in(rs_glance_at(glance, rs_room_bounds(room)), whole, rs_room_bounds(small));
}
END_TEST

TEST_SUITE(what_is_looked_at_equals_the_whole_room_through_any_edits,
           a_miniature_is_every_so_many_cells_finished)
