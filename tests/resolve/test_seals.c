/* Sealing any doors, in any order, against a fresh resolve of the room with walls there. */
#include "picture.h"

#include "base/hash.h"
#include "model/door.h"
#include "resolve/colliders.h"
#include "resolve/seals.h"

#define SIDE 16

static RsTheme *inset_theme(void)
{
    return theme_from_text("{'extends': 'dungeon', 'markers': {'wall': {'collider': "
                           "{'inset': [4, 2, 1, 3]}}}, 'rules': [{'pattern': '#.#', "
                           "'name': 'niche', 'tile': 'brazier'}]}");
}

/* Doors all over a wall that is one or two cells thick, with spurs of wall inside. */
static RsRoom *room_of_doors(RsRandom *random)
{
    int width = rs_random_between(random, 5, 11), height = rs_random_between(random, 5, 8);
    RsRoom *room = rs_room_new(width, height, NULL);
    room->seed = rs_random_between(random, 0, 9999);
    RS_RECT_EACH (at, rs_room_bounds(room)) {
        int depth = MIN(MIN(at.x, width - 1 - at.x), MIN(at.y, height - 1 - at.y));
        int roll = rs_random_between(random, 0, 19);
        rs_room_set(room, at.x, at.y,
                    roll < (depth ? 1 : 4) ? RS_DOOR
                    : !depth || roll < 6   ? RS_WALL
                                           : RS_FLOOR);
    }
    return room;
}

static void cover(guint8 *pixels, int width, const GArray *shapes)
{
    RS_ARRAY_EACH (const RsShape, shape, shapes)
        for (int y = shape->rect.y; y < shape->rect.y + shape->rect.height; y++)
            memset(pixels + y * width + shape->rect.x, 1, shape->rect.width);
}

static void apply(const RsSeal *seal, RsFinished *patched, guint8 *solid)
{
    RS_ARRAY_EACH (const RsPatchCell, cell, seal->tiles)
        patched->layers[cell->layer][cell->y * patched->width + cell->x] = cell->cell;
    cover(solid, patched->width * SIDE, seal->colliders);
}

/* As docs/export.md says it. Returns how many of `with` applied. */
static int seal_door(const RsSeal *seal, const RsRoom *walled, RsFinished *patched, guint8 *solid)
{
    int applied = 0;
    apply(seal, patched, solid);
    for (guint i = 0; seal->with && i < seal->with->len; i++) {
        const RsSeal *with = &g_array_index(seal->with, RsSeal, i);
        gboolean sealed = TRUE;
        RS_ARRAY_EACH (const RsPoint, at, with->doors)
            sealed &= rs_room_get(walled, at->x, at->y) == RS_WALL;
        if (sealed)
            apply(with, patched, solid);
        applied += sealed;
    }
    return applied;
}

static void cover_room(guint8 *pixels, const RsFinished *finished)
{
    g_autoptr(GArray) shapes = rs_finished_colliders(finished, rs_room_bounds(finished->room));
    cover(pixels, finished->width * SIDE, shapes);
}

static int seal_one_by_one(const RsRoom *room, const RsTheme *theme, RsRandom *random)
{
    g_autoptr(GArray) doors = rs_room_doors(room);
    g_autoptr(RsFinished) patched = rs_resolve(room, theme);
    gboolean complete = FALSE;
    g_autoptr(GArray) seals = rs_finished_seals(patched, doors, &complete);
    ck_assert(complete);
    gsize area = (gsize)room->width * room->height * SIDE * SIDE;
    g_autofree guint8 *solid = g_malloc0(area);
    cover_room(solid, patched);
    g_autofree guint8 *ever = g_memdup2(solid, area);
    g_autoptr(RsRoom) walled = rs_room_copy(room);
    int applied = 0;
    for (guint tries = 0; tries < 2 * doors->len; tries++) {
        int place = rs_random_between(random, 0, (int)doors->len - 1);
        const RsDoor *door = &g_array_index(doors, RsDoor, place);
        const RsPoint *first = (RsPoint *)door->cells->data;
        if (!door->leads_out || rs_room_get(walled, first->x, first->y) == RS_WALL)
            continue;
        RS_ARRAY_EACH (const RsPoint, at, door->cells)
            rs_room_set(walled, at->x, at->y, RS_WALL);
        applied += seal_door(&g_array_index(seals, RsSeal, place), walled, patched, solid);
        g_autoptr(RsFinished) expected = rs_resolve(walled, theme);
        assert_same_layers(patched, expected);
        cover_room(ever, expected);
        gboolean covered = TRUE;
        for (gsize i = 0; i < area; i++)
            covered &= solid[i] >= ever[i];
        ck_assert_msg(covered, "a wall lacks its collider");
        if (g_str_equal(theme->id, "dungeon"))
            ck_assert_mem_eq(solid, ever, area);
    }
    return applied;
}

START_TEST(any_doors_sealed_in_any_order_give_the_walled_room)
{
    g_autoptr(GPtrArray) themes = g_ptr_array_new_with_free_func((GDestroyNotify)rs_theme_unref);
    g_ptr_array_add(themes, everything_theme());
    g_ptr_array_add(themes, inset_theme());
    g_auto(GStrv) names = rs_theme_list(NULL);
    for (char **name = names; *name; name++)
        g_ptr_array_add(themes, bundled_theme(*name));
    for (guint i = 0; i < themes->len; i++) {
        int combinations = 0;
        for (guint32 seed = 0; seed < 40; seed++) {
            RsRandom random = rs_random_new(seed, i);
            g_autoptr(RsRoom) room = room_of_doors(&random);
            combinations += seal_one_by_one(room, themes->pdata[i], &random);
        }
        ck_assert_int_gt(combinations, 0);
    }
}
END_TEST

START_TEST(a_door_that_comes_to_lead_out_through_a_sealed_one_changes_too)
{
    g_autoptr(RsTheme) theme = theme_with_tiles(
        "w out in",
        "'markers': {'wall': {'tile': 'w'}, 'door': {'roles': {'north': 'out', 'default': 'in'}}}");
    g_autoptr(RsRoom) room =
        room_from_rows("##+##", "#####", "#####", "#####", "##+##", "#...#", "#####");
    for (guint32 seed = 0; seed < 4; seed++) {
        RsRandom random = rs_random_new(seed, 0);
        seal_one_by_one(room, theme, &random);
    }
}
END_TEST

START_TEST(doors_far_apart_need_nothing_but_their_seals)
{
    g_autoptr(RsTheme) theme = bundled_theme("dungeon");
    g_autoptr(RsRoom) room = room_from_rows("##+########+##", "#............#", "##############");
    g_autoptr(RsFinished) finished = rs_resolve(room, theme);
    g_autoptr(GArray) doors = rs_room_doors(room);
    gboolean complete = FALSE;
    g_autoptr(GArray) seals = rs_finished_seals(finished, doors, &complete);
    RS_ARRAY_EACH (const RsSeal, seal, seals)
        ck_assert(seal->tiles->len > 0 && seal->colliders->len == 1 && !seal->with);
}
END_TEST

TEST_SUITE(any_doors_sealed_in_any_order_give_the_walled_room,
           a_door_that_comes_to_lead_out_through_a_sealed_one_changes_too,
           doors_far_apart_need_nothing_but_their_seals)
