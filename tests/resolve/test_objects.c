/* Colliders and entities. */
#include "picture.h"

#include "resolve/colliders.h"
#include "resolve/entities.h"
#include "resolve/seals.h"

static void assert_shapes(GArray *owned, const char *expected)
{
    static const char *const types[] = {"rect", "ellipse", "polygon"};
    g_autoptr(GArray) shapes = owned;
    g_autoptr(GString) text = g_string_new(NULL);
    for (guint i = 0; i < shapes->len; i++) {
        const RsShape *shape = &g_array_index(shapes, RsShape, i);
        g_string_append_printf(text, "%s %s %d,%d %dx%d", shape->kind, types[shape->type],
                               shape->rect.x, shape->rect.y, shape->rect.width, shape->rect.height);
        for (int j = 0; j < shape->point_count; j++)
            g_string_append_printf(text, " %d,%d", shape->points[j].x, shape->points[j].y);
        g_string_append(text, "; ");
    }
    ck_assert_str_eq(text->str, expected);
}

START_TEST(plain_colliders_cover_exactly_the_blocking_cells)
{
    g_autoptr(RsTheme) theme = theme_from_text("{'tile_size': 1}");
    for (guint32 seed = 0; seed < 20; seed++) {
        g_autoptr(RsRoom) room = random_room(seed, 30, 20, RS_MARKERS_MAX);
        g_autoptr(RsFinished) finished = rs_resolve(room, theme);
        g_autoptr(GArray) shapes = rs_finished_colliders(finished, rs_room_bounds(room));
        guint8 covered[20][30] = {{0}};
        for (guint i = 0; i < shapes->len; i++) {
            const RsShape *shape = &g_array_index(shapes, RsShape, i);
            for (int y = 0; y < shape->rect.height; y++)
                for (int x = 0; x < shape->rect.width; x++)
                    covered[shape->rect.y + y][shape->rect.x + x] +=
                        g_str_equal(shape->kind, "wall") ? 1 : 10;
        }
        static const guint8 expected[RS_DOOR + 1] = {[RS_WALL] = 1, [RS_PIT] = 10};
        for (int i = 0; i < 600; i++)
            if (covered[i / 30][i % 30] != expected[rs_room_behaviour(room, i % 30, i / 30)])
                ck_abort_msg("seed %u: cell %d,%d", seed, i % 30, i / 30);
    }
}
END_TEST

START_TEST(a_walled_room_has_four_colliders)
{
    g_autoptr(RsTheme) theme = theme_from_text("{}");
    g_autoptr(RsRoom) room = room_from_rows("####", "#..#", "#..#", "####");
    g_autoptr(RsFinished) finished = rs_resolve(room, theme);
    assert_shapes(rs_finished_colliders(finished, rs_room_bounds(room)),
                  "wall rect 0,0 64x16; wall rect 0,16 16x48; wall rect 48,16 16x48; "
                  "wall rect 16,48 32x16; ");
}
END_TEST

START_TEST(a_theme_shapes_colliders_by_marker_and_by_tile)
{
    g_autoptr(RsTheme) theme = theme_from_text(
        "{'sheets': {'s': {'image': 'sheet.png'}}, 'tiles': {'wedge': {'at': [0, 0],"
        " 'collider': {'polygon': [[0, 0], [8, 0], [0, 12]], 'kind': 'ramp'}}},"
        " 'markers': {'wall': {'collider': {'rect': [0, 4, 16, 12]}}, 'pit': {'collider': 'none'},"
        " 'obstacle': {'collider': {'ellipse': [2, 2, 12, 12]}}, 'door': {'collider': 'full'}},"
        " 'rules': [{'pattern': '~#?', 'mirror': 'x', 'tile': 'wedge'}]}");
    g_autoptr(RsRoom) room = room_from_rows("###~", "#O+L");
    g_autoptr(RsFinished) finished = rs_resolve(room, theme);
    assert_shapes(rs_finished_colliders(finished, rs_room_bounds(room)),
                  "wall rect 0,4 32x12; ramp polygon 40,0 8x12 8,0 0,0 8,12; wall rect 0,20 16x12; "
                  "wall ellipse 18,18 12x12; door rect 32,16 32x16; ");
    g_autoptr(GArray) doors = rs_room_doors(room);
    gboolean complete = FALSE;
    g_autoptr(GArray) seals = rs_finished_seals(finished, doors, &complete);
    assert_shapes(g_array_ref(g_array_index(seals, RsSeal, 0).colliders),
                  "wall rect 32,20 32x12; ");
}
END_TEST

START_TEST(an_inset_is_taken_only_from_sides_that_do_not_join)
{
    g_autoptr(RsTheme) theme =
        theme_from_text("{'markers': {'wall': {'collider': {'inset': [4, 1, 0, 2]}}}}");
    g_autoptr(RsRoom) room = room_from_rows("###.#", "#....", "#....");
    g_autoptr(RsFinished) finished = rs_resolve(room, theme);
    assert_shapes(rs_finished_colliders(finished, rs_room_bounds(room)),
                  "wall rect 2,4 14x12; wall rect 16,4 16x12; wall rect 32,4 15x12; "
                  "wall rect 66,4 13x12; wall rect 2,16 13x32; ");
    assert_shapes(rs_finished_colliders(finished, (RsRect){1, 0, 1, 1}), "wall rect 16,4 16x12; ");
    gboolean across = FALSE;
    ck_assert_int_eq(rs_theme_wall_gap(theme, &across), 0);
}
END_TEST

START_TEST(an_inset_follows_the_joins_of_its_marker)
{
    g_autoptr(RsTheme) theme =
        theme_with_tiles("w", "'markers': {'wall': {'tile': 'w', 'joins': ['wall', 'door'], "
                              "'collider': {'inset': [4, 0, 0, 0]}}}");
    g_autoptr(RsRoom) room = room_from_rows("+.", "##");
    g_autoptr(RsFinished) finished = rs_resolve(room, theme);
    assert_shapes(rs_finished_colliders(finished, rs_room_bounds(room)),
                  "wall rect 0,16 16x16; wall rect 16,20 16x12; ");
    g_autoptr(GError) error = NULL;
    ck_assert(!try_theme_from_text("{'markers': {'wall': {'collider': {'inset': [8, 0, 8, 0]}}}}",
                                   &error));
    assert_contains(error->message, "leaves nothing of a cell of 16x16");
}
END_TEST

START_TEST(entities_come_from_markers_themes_rules_and_the_room)
{
    g_autoptr(RsTheme) theme = theme_from_text(
        "{'markers': {'door': {'entity': {'properties': {'prefab': 'Gate', 'key': 'none'}}},"
        " 'monster': {'entity': {'type': 'orc', 'offset': [0, 2], 'properties': {'hp': 3}}}},"
        " 'rules': [{'pattern': 'S.?', 'entity': {'type': 'light'}}]}");
    g_autoptr(RsRoom) room =
        room_from_rows("end: amulet", "at: 2,0 key=red", "---", "#++###", "#S.MEL", "######");
    g_autoptr(RsFinished) finished = rs_resolve(room, theme);
    g_autoptr(GArray) entities = rs_finished_entities(finished);
    g_autoptr(GString) text = g_string_new(NULL);
    for (guint i = 0; i < entities->len; i++) {
        const RsEntity *entity = &g_array_index(entities, RsEntity, i);
        g_auto(RsBuffer) properties = {0};
        RS_ARRAY_EACH (const RsProperty, property, entity->properties) {
            rs_buffer_format(&properties, "%s%j:", properties.length ? "," : "{", property->name);
            rs_property_write_json(property, &properties);
        }
        rs_buffer_text(&properties, properties.length ? "}" : "");
        g_string_append_printf(text, "%s %d,%d %d %s\n", entity->type, entity->x, entity->y,
                               entity->door.width,
                               g_strdelimit((char *)rs_buffer_string(&properties), "\"", '\''));
    }
    ck_assert_str_eq(text->str,
                     "door 32,8 2 {'prefab':'Gate','key':'red'}\n"
                     "door 88,24 1 {'prefab':'Gate','key':'none','marker':'locked-door'}\n"
                     "start 24,24 0 \n"
                     "orc 56,26 0 {'hp':3}\n"
                     "end 72,24 0 {'kind':'amulet'}\n"
                     "light 40,24 0 \n");
}
END_TEST

TEST_SUITE(an_inset_is_taken_only_from_sides_that_do_not_join,
           an_inset_follows_the_joins_of_its_marker,
           plain_colliders_cover_exactly_the_blocking_cells, a_walled_room_has_four_colliders,
           a_theme_shapes_colliders_by_marker_and_by_tile,
           entities_come_from_markers_themes_rules_and_the_room)
