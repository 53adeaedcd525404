/* What holds for every room: seeded rooms, in a theme that uses the whole language and in each
 * bundled one. */
#include "picture.h"

#include "base/hash.h"
#include "resolve/entities.h"
#include "resolve/explain.h"

/* Outside, the built-in six and the six that the first release bundled. */
#define ALL_MARKERS 13

static GPtrArray *all_themes(void)
{
    GPtrArray *themes = g_ptr_array_new_with_free_func((GDestroyNotify)rs_theme_unref);
    g_ptr_array_add(themes, everything_theme());
    g_auto(GStrv) names = rs_theme_list(NULL);
    for (char **name = names; *name; name++)
        g_ptr_array_add(themes, bundled_theme(*name));
    ck_assert_int_ge(themes->len, 5);
    return themes;
}

static void pin_at_random(RsRoom *room, const RsTheme *theme, RsRandom *random, int x, int y)
{
    rs_room_set_pin(
        room, x, y, theme->id,
        theme->tiles[rs_random_between(random, 0, MIN(theme->tile_count, 30) - 1)].name);
}

/* With pins, tags and, for odd seeds, a placed room. */
static RsRoom *busy_room(guint32 seed, int width, int height, const RsTheme *theme)
{
    RsRoom *room = random_room(seed, width, height, ALL_MARKERS);
    RsRandom random = rs_random_new(seed, 1);
    rs_room_set_tag(room, "cellar", TRUE);
    room->origin = (RsPoint){7, 3};
    for (int i = 0; i < 12; i++) {
        int x = rs_random_between(&random, 0, width - 1);
        pin_at_random(room, theme, &random, x, rs_random_between(&random, 0, height - 1));
    }
    if (seed % 2) {
        RsPlacement placed = {.bounds = {width / 3, 2, width / 2, height / 2},
                              .seed = 99,
                              .origin = {width / 3, 2},
                              .tags = rs_tags_parse("dry, boss")};
        g_array_append_val(room->placements, placed);
    }
    return room;
}

static char *entities_of(const RsFinished *finished)
{
    g_autoptr(GArray) entities = rs_finished_entities(finished);
    GString *text = g_string_new(NULL);
    for (guint i = 0; i < entities->len; i++) {
        const RsEntity *entity = &g_array_index(entities, RsEntity, i);
        g_string_append_printf(text, "%s %d,%d; ", entity->type, entity->x, entity->y);
    }
    return g_string_free(text, FALSE);
}

static RsRect edit_at_random(RsRoom *room, const RsTheme *theme, RsRandom *random)
{
    static const guint8 likely[] = {RS_WALL, RS_WALL, RS_FLOOR, RS_FLOOR, RS_DOOR, RS_OUTSIDE};
    RsRect area = {0};
    area.x = rs_random_between(random, -1, room->width);
    area.y = rs_random_between(random, -1, room->height);
    area.width = rs_random_between(random, 1, 3);
    area.height = rs_random_between(random, 1, 3);
    int roll = rs_random_between(random, 0, 8);
    if (roll == 8)
        pin_at_random(room, theme, random, area.x, area.y);
    int marker = roll < 6 ? likely[roll] : rs_random_between(random, 0, room->markers->count - 1);
    for (int i = 0; roll < 8 && i < area.width * area.height; i++)
        rs_room_set(room, area.x + i % area.width, area.y + i / area.width, marker);
    return area;
}

static void assert_same_outside(const RsFinished *a, const RsFinished *b, RsRect spared)
{
    for (int layer = 0; layer < a->theme->layer_count; layer++)
        for (int i = 0; i < a->width * a->height; i++)
            if (a->layers[layer][i] != b->layers[layer][i] &&
                !rs_rect_contains(spared, i % a->width, i / a->width))
                ck_abort_msg("%d,%d changed unannounced", i % a->width, i / a->width);
}

START_TEST(an_update_equals_a_fresh_resolve_and_names_every_cell_it_changed)
{
    g_autoptr(GPtrArray) themes = all_themes();
    for (guint32 seed = 0; seed < 4 * themes->len; seed++) {
        const RsTheme *theme = themes->pdata[seed / 4];
        g_autoptr(RsRoom) room = busy_room(seed, seed % 4 ? 24 : 70, seed % 4 ? 18 : 60, theme);
        g_autoptr(RsFinished) updated = rs_resolve(room, theme);
        g_autoptr(RsFinished) before = rs_resolve(room, theme);
        RsRandom random = rs_random_new(seed, 2);
        for (int edit = 0; edit < 150; edit++) {
            RsRect redrawn = rs_finished_update(updated, edit_at_random(room, theme, &random));
            RsFinished *fresh = rs_resolve(room, theme);
            assert_same_layers(updated, fresh);
            assert_same_outside(before, fresh, redrawn);
            rs_finished_free(before);
            before = fresh;
        }
        g_autofree char *got = entities_of(updated), *expected = entities_of(before);
        ck_assert_msg(g_str_equal(got, expected), "the entities differ for seed %u", seed);
    }
}
END_TEST

START_TEST(a_door_follows_an_edit_at_the_far_side_of_a_thick_wall)
{
    g_autoptr(RsTheme) theme = theme_with_tiles(
        "out in", "'markers': {'door': {'roles': {'east': 'out', 'vertical': 'in'}}}");
    g_autoptr(RsRoom) room = room_from_rows("####", ".+####################", "####");
    g_autoptr(RsFinished) finished = rs_resolve(room, theme);
    ck_assert_str_eq(piece_name(finished, "walls", 1, 1), "out");
    rs_room_set(room, 21, 1, RS_FLOOR);
    rs_finished_update(finished, (RsRect){21, 1, 1, 1});
    ck_assert_str_eq(piece_name(finished, "walls", 1, 1), "in");
}
END_TEST

static void assert_explained(const RsFinished *finished, int x, int y)
{
    const RsTheme *theme = finished->theme;
    g_autoptr(GArray) verdicts = rs_finished_explain(finished, x, y);
    for (int layer = 0; layer < theme->layer_count; layer++) {
        RsCell expected = 0, got = finished->layers[layer][y * finished->width + x];
        for (guint i = 0; i < verdicts->len; i++)
            if (g_array_index(verdicts, RsVerdict, i).layer == theme->layers[layer].name)
                expected |= g_array_index(verdicts, RsVerdict, i).cell;
        if (got != expected)
            ck_abort_msg("%s, seed %u: %s at %d,%d is %d, but cell by cell %d", theme->id,
                         finished->room->seed, theme->layers[layer].name, x, y, got, expected);
    }
}

START_TEST(rows_of_bits_give_what_the_plain_reading_gives)
{
    g_autoptr(GPtrArray) themes = all_themes();
    g_ptr_array_add(themes,
                    theme_with_tiles("a", "'rules': [{'on': 'wall', 'top_row': true, 'layout': "
                                          "'sides-4x4', 'at': [0, 1], 'name': 'top'}]"));
    for (guint32 seed = 0; seed < 2 * themes->len; seed++) {
        /* The first two are long enough to cross a chunk's edge, the rest a block's. */
        static const RsPoint sizes[] = {{230, 14}, {14, 230}, {60, 12}, {12, 60}};
        RsPoint size = sizes[seed < 2 ? seed : 2 + seed % 2];
        const RsTheme *theme = themes->pdata[seed / 2];
        g_autoptr(RsRoom) room = busy_room(seed, size.x, size.y, theme);
        g_autoptr(RsFinished) finished = rs_resolve(room, theme);
        for (int i = 0; i < size.x * size.y; i++)
            assert_explained(finished, i % size.x, i / size.x);
    }
}
END_TEST

/* Compares `a` with the cells of `b` that lie `shift` further on, a few cells in from the edge. */
static void assert_same_inside(const RsFinished *a, const RsFinished *b, RsPoint shift, int inset)
{
    for (int layer = 0; layer < a->theme->layer_count; layer++)
        for (int y = inset; y < a->height - inset; y++)
            for (int x = inset; x < a->width - inset; x++)
                if (a->layers[layer][y * a->width + x] !=
                    b->layers[layer][(y + shift.y) * b->width + x + shift.x])
                    ck_abort_msg("%s: %s at %d,%d moved", a->theme->id,
                                 a->theme->layers[layer].name, x, y);
}

START_TEST(growing_a_room_or_placing_it_in_a_level_keeps_its_tiles)
{
    g_autoptr(GPtrArray) themes = all_themes();
    for (guint i = 0; i < themes->len; i++) {
        g_autoptr(RsRoom) room = busy_room(2 * i, 30, 24, themes->pdata[i]);
        g_autoptr(RsRoom) grown = rs_room_copy(room);
        rs_room_reframe(grown, (RsRect){-37, -5, 80, 40});
        g_autoptr(RsRoom) level = rs_room_copy(grown);
        RsPlacement placed = {NULL, {37, 5, 30, 24}, NULL, room->seed, grown->origin, level->tags};
        g_array_append_val(level->placements, placed);
        level->tags = rs_tags_parse("dry");
        level->seed = 12345;
        level->origin = (RsPoint){0, 0};

        g_autoptr(RsFinished) alone = rs_resolve(room, themes->pdata[i]);
        g_autoptr(RsFinished) as_grown = rs_resolve(grown, themes->pdata[i]);
        g_autoptr(RsFinished) as_placed = rs_resolve(level, themes->pdata[i]);
        assert_same_inside(alone, as_grown, (RsPoint){37, 5}, 0);
        assert_same_inside(alone, as_placed, (RsPoint){37, 5}, 1);
    }
}
END_TEST

START_TEST(a_new_rule_and_reordered_keys_reshuffle_nothing)
{
    g_autoptr(RsTheme) before =
        theme_with_tiles("a b c d", "'markers': {'floor': {'tile': {'a': 2, 'b': 1}}},"
                                    " 'rules': [{'on': 'floor', 'chance': 0.3, 'tile': 'c'}]");
    g_autoptr(RsTheme) after = theme_with_tiles(
        "d c b a", "'markers': {'floor': {'tile': {'b': 1, 'a': 2}}}, 'rules': [{'on': 'pit',"
                   " 'chance': 0.5, 'tile': 'd'}, {'on': 'floor', 'chance': 0.3, 'tile': 'c'}]");
    g_autoptr(RsRoom) room = random_room(3, 20, 20, RS_PIT);
    g_autoptr(RsFinished) old = rs_resolve(room, before);
    g_autoptr(RsFinished) fresh = rs_resolve(room, after);
    for (int i = 0; i < 400; i++) {
        ck_assert_str_eq(piece_name(fresh, "ground", i % 20, i / 20),
                         piece_name(old, "ground", i % 20, i / 20));
        ck_assert_str_eq(piece_name(fresh, "decor", i % 20, i / 20),
                         piece_name(old, "decor", i % 20, i / 20));
    }
}
END_TEST

/* Which variant a cell gets is a promise. If this fails, mend the code and not the sum. */
START_TEST(the_version_1_theme_makes_the_choices_it_always_made)
{
    g_autoptr(RsTheme) theme = everything_theme();
    g_autoptr(RsRoom) room = busy_room(11, 64, 48, theme);
    g_autoptr(RsFinished) finished = rs_resolve(room, theme);
    g_autoptr(GString) text = g_string_new(NULL);
    for (int layer = 0; layer < theme->layer_count; layer++) {
        const char *name = theme->layers[layer].name;
        for (int i = 0; i < 64 * 48; i++)
            if (finished->layers[layer][i])
                g_string_append_printf(text, "%s %d %s %d\n", name, i,
                                       piece_name(finished, name, i % 64, i / 64),
                                       rs_cell_turn(finished->layers[layer][i]));
    }
    g_autofree char *sum = g_compute_checksum_for_string(G_CHECKSUM_MD5, text->str, -1);
    ck_assert_str_eq(sum, "e78fa49736b9d1a6ab8b434276c5d454");
}
END_TEST

TEST_SUITE(an_update_equals_a_fresh_resolve_and_names_every_cell_it_changed,
           a_door_follows_an_edit_at_the_far_side_of_a_thick_wall,
           rows_of_bits_give_what_the_plain_reading_gives,
           growing_a_room_or_placing_it_in_a_level_keeps_its_tiles,
           a_new_rule_and_reordered_keys_reshuffle_nothing,
           the_version_1_theme_makes_the_choices_it_always_made)
