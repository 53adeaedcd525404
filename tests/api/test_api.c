#include "api/roomsmith.h"
#include "io/png_read.h"
#include "support/support.h"

#define ROOM "at: 2,0 key=red\n---\n##++#\n#S.~#\n#..E#\n#####\n"

static RoomsmithRoom *parse_room(void)
{
    RoomsmithRoom *room = roomsmith_room_parse(ROOM, strlen(ROOM), NULL, NULL);
    ck_assert_ptr_nonnull(room);
    return room;
}

static RoomsmithTheme *open_theme(void)
{
    char *error = NULL;
    RoomsmithTheme *theme = roomsmith_theme_open("dungeon", &error);
    ck_assert_msg(theme, "%s", error);
    return theme;
}

START_TEST(a_rooms_markers_can_be_read_and_changed)
{
    RoomsmithRoom *room = parse_room();
    ck_assert_int_eq(roomsmith_room_width(room), 5);
    ck_assert_int_eq(roomsmith_room_height(room), 4);
    ck_assert_str_eq(roomsmith_room_marker(room, 1, 1), "start");
    ck_assert_str_eq(roomsmith_room_marker(room, -1, 9), "outside");
    ck_assert(!roomsmith_room_walkable(room, 3, 1));
    ck_assert(roomsmith_room_set_marker(room, 3, 1, "floor"));
    ck_assert(roomsmith_room_walkable(room, 3, 1));
    ck_assert(!roomsmith_room_set_marker(room, 3, 1, "lava"));
    ck_assert(!roomsmith_room_set_marker(room, 5, 1, "wall"));
    roomsmith_room_free(room);
}
END_TEST

START_TEST(objects_have_ids_areas_and_typed_fields)
{
    RoomsmithRoom *room = roomsmith_room_load(source_path("tests/fixtures/v2/objects.room"), NULL);
    RoomsmithTheme *theme = open_theme();
    RoomsmithFinished *finished = roomsmith_resolve(room, theme);
    roomsmith_room_free(room);
    int lever = roomsmith_finished_find_entity(finished, "switch");
    int gate = roomsmith_finished_entity_value(finished, lever, "opens", 0)->entity;
    ck_assert_str_eq(roomsmith_finished_entity(finished, gate)->id, "gate");
    ck_assert(roomsmith_finished_entity_value(finished, gate, "speed", 0)->number == 0.5);
    ck_assert(roomsmith_finished_entity_value(finished, ROOMSMITH_ROOM, "difficulty", 0)->number ==
              3);
    ck_assert_int_eq(roomsmith_finished_find_entity(finished, "nobody"), -1);
    ck_assert_ptr_null(roomsmith_finished_entity_value(finished, -1, "difficulty", 0));

    ck_assert(roomsmith_finished_entity_is(finished, 1, "enemy"));
    const RoomsmithValue *patrol = roomsmith_finished_entity_value(finished, 1, "patrol", 0);
    ck_assert(patrol->cell_count == 3 && patrol->cells[2].x == 6 && patrol->cells[2].y == 3);
    const RoomsmithEntity *pool = roomsmith_finished_entity(finished, 4);
    ck_assert(g_str_equal(pool->shape, "ellipse") && pool->size.x == 40 && pool->middle.x == 100);
    ck_assert(roomsmith_finished_entity(finished, 5)->corners[1].x == 64);
    const RoomsmithField *holds = roomsmith_finished_entity_field(finished, 7, 0);
    ck_assert(g_str_equal(holds->type, "loot") && holds->is_list && holds->count == 2);
    ck_assert_str_eq(roomsmith_finished_entity_value(finished, 7, "holds", 1)->text, "heart");
    ck_assert_ptr_null(roomsmith_finished_entity_value(finished, 7, "holds", 2));
    ck_assert(roomsmith_finished_entity_value(finished, 8, "tint", 0)->number == 0xff000080U);
    roomsmith_finished_free(finished);
    roomsmith_theme_free(theme);
}
END_TEST

START_TEST(another_seed_rolls_a_room_anew_and_keeps_what_was_set)
{
    static const char text[] =
        "format: 2\nroll: 1 all pit wall\npart: 2,0 1x1 tag=gate\n---\n11.\n";
    write_file("lib/gate.room", "format: 2\ntags: part, gate\n---\n+\n");
    char *error = NULL;
    ck_assert_ptr_null(roomsmith_room_parse(text, strlen(text), NULL, &error));
    assert_contains(error, "room:3:7: error: a part needs a library");
    roomsmith_free(error);
    RoomsmithRoom *room = roomsmith_room_parse(text, strlen(text), "lib", NULL);
    ck_assert(roomsmith_room_set_marker(room, 1, 0, "floor"));
    int pits = 0;
    for (uint32_t seed = 0; seed < 40; seed++) {
        roomsmith_room_set_seed(room, seed);
        pits += g_str_equal(roomsmith_room_marker(room, 0, 0), "pit");
        ck_assert_str_eq(roomsmith_room_marker(room, 1, 0), "floor");
        ck_assert_str_eq(roomsmith_room_marker(room, 2, 0), "door");
    }
    ck_assert(pits > 5 && pits < 35);
    roomsmith_room_free(room);
}
END_TEST

START_TEST(a_failure_gives_its_place_and_cause)
{
    write_file("a.room", "##\n#?\n");
    char *error = NULL;
    ck_assert_ptr_null(roomsmith_room_load("a.room", &error));
    assert_contains(error, "a.room:2:2: error:");
    roomsmith_free(error);
    ck_assert_ptr_null(roomsmith_theme_open("no-such-theme", NULL));
    ck_assert_ptr_null(roomsmith_dungeon_assemble("gone.dungeon.json", 1, NULL));
}
END_TEST

static RsImage *draw_as_a_game_would(const RoomsmithFinished *finished, const RoomsmithTheme *theme)
{
    RsImage atlas;
    atlas.pixels = (RsPixel *)roomsmith_theme_atlas(theme, &atlas.width, &atlas.height);
    int width = roomsmith_theme_tile_width(theme), height = roomsmith_theme_tile_height(theme);
    RsImage *picture = rs_image_new(5 * width, 4 * height);
    for (int layer = 0; roomsmith_theme_layer_name(theme, layer); layer++) {
        for (int i = 0; i < 5 * 4; i++) {
            uint32_t cell = roomsmith_finished_cell(finished, layer, i % 5, i / 5);
            const RoomsmithTile *tile = roomsmith_theme_tile(theme, cell);
            if (tile)
                rs_image_draw(picture, i % 5 * width, i / 5 * height, &atlas,
                              (RsRect){tile->x, tile->y, tile->width, tile->height},
                              (RsTurn)(cell / ROOMSMITH_FLIP_DIAGONAL));
        }
    }
    return picture;
}

START_TEST(cells_and_atlas_draw_what_export_draws)
{
    write_file("a.room", "seed: 99\n" ROOM);
    g_auto(Run) run =
        run_roomsmith("export", "a.room", "--theme", "dungeon", "--format", "png", "--out", "out");
    g_autoptr(RsImage) exported = rs_png_load("out/a.png", NULL);
    ck_assert_msg(exported, "%s", run.err);
    RoomsmithRoom *room = parse_room();
    RoomsmithTheme *theme = open_theme();
    roomsmith_room_set_seed(room, 99);
    RoomsmithFinished *finished = roomsmith_resolve(room, theme);
    g_autoptr(RsImage) drawn = draw_as_a_game_would(finished, theme);
    assert_same_image(drawn, exported);

    roomsmith_room_free(room);
    roomsmith_theme_free(theme);
    RsImage rendered;
    rendered.pixels =
        (RsPixel *)roomsmith_finished_render(finished, &rendered.width, &rendered.height);
    assert_same_image(&rendered, exported);
    ck_assert_uint_eq(roomsmith_finished_cell(finished, 999, 0, 0), 0);
    ck_assert_uint_eq(roomsmith_finished_cell(finished, 0, 5, 0), 0);
    roomsmith_free(rendered.pixels);
    roomsmith_finished_free(finished);
}
END_TEST

START_TEST(a_finished_room_has_its_doors_and_colliders)
{
    RoomsmithRoom *room = parse_room();
    RoomsmithTheme *theme = open_theme();
    RoomsmithFinished *finished = roomsmith_resolve(room, theme);
    const RoomsmithEntity *door = roomsmith_finished_entity(finished, 0);
    ck_assert_str_eq(door->type, "door");
    ck_assert_str_eq(door->facing, "north");
    ck_assert_int_eq(door->width, 2);
    ck_assert_int_eq(door->x, 3 * roomsmith_theme_tile_width(theme));
    ck_assert_str_eq(roomsmith_finished_entity_property(finished, 0, "key"), "red");
    ck_assert_ptr_null(roomsmith_finished_entity_property(finished, 1, "key"));
    ck_assert_ptr_null(roomsmith_finished_entity(finished, -1));
    int pits = 0;
    const RoomsmithCollider *collider;
    for (int i = 0; (collider = roomsmith_finished_collider(finished, i)); i++)
        pits += g_str_equal(collider->kind, "pit") &&
                collider->x / roomsmith_theme_tile_width(theme) == 3;
    ck_assert_int_eq(pits, 1);
    roomsmith_finished_free(finished);
    roomsmith_theme_free(theme);
    roomsmith_room_free(room);
}
END_TEST

START_TEST(a_dungeon_is_the_one_that_the_command_line_writes)
{
    write_file("a.dungeon.json",
               "{\"levels\": [{\"architect\": \"cellular\", \"theme\": \"forest\"}]}");
    g_auto(Run) run = run_roomsmith("dungeon", "a.dungeon.json", "--seed", "5", "--out", "out");
    RoomsmithRoom *written = roomsmith_room_load("out/level-1.room", NULL);
    ck_assert_msg(written, "%s", run.err);
    RoomsmithDungeon *dungeon = roomsmith_dungeon_assemble("a.dungeon.json", 5, NULL);
    const RoomsmithRoom *level = roomsmith_dungeon_level(dungeon, 0);
    ck_assert_int_eq(roomsmith_room_height(level), roomsmith_room_height(written));
    for (int y = 0; y < roomsmith_room_height(level); y++) {
        for (int x = 0; x < roomsmith_room_width(level); x++)
            ck_assert_str_eq(roomsmith_room_marker(level, x, y),
                             roomsmith_room_marker(written, x, y));
    }
    const RoomsmithPoint *spawn = roomsmith_dungeon_spawn(dungeon, 0, 0);
    ck_assert(roomsmith_room_walkable(level, spawn->x, spawn->y));
    RoomsmithTheme *theme = roomsmith_dungeon_open_theme(dungeon, 0, NULL);
    ck_assert_ptr_nonnull(theme);
    ck_assert_ptr_null(roomsmith_dungeon_level(dungeon, 1));
    ck_assert_ptr_null(roomsmith_dungeon_open_theme(dungeon, 1, NULL));
    roomsmith_theme_free(theme);
    roomsmith_dungeon_free(dungeon);
    roomsmith_room_free(written);
}
END_TEST

TEST_SUITE(another_seed_rolls_a_room_anew_and_keeps_what_was_set,
           objects_have_ids_areas_and_typed_fields, a_rooms_markers_can_be_read_and_changed,
           a_failure_gives_its_place_and_cause, cells_and_atlas_draw_what_export_draws,
           a_finished_room_has_its_doors_and_colliders,
           a_dungeon_is_the_one_that_the_command_line_writes)
