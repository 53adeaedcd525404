/* The run-based walk and the update of one region, against plain ways of doing the same. */
#include "base/hash.h"
#include "check/check.h"
#include "model/door.h"
#include "support/support.h"

/* Marks the cells that can be walked to from x,y with `label`, and counts them. */
static int flood(const RsRoom *room, int *labels, int x, int y, int label)
{
    if (!rs_markers_walkable(room->markers, rs_room_get(room, x, y)) || labels[y * room->width + x])
        return 0;
    labels[y * room->width + x] = label;
    return 1 + flood(room, labels, x + 1, y, label) + flood(room, labels, x - 1, y, label) +
           flood(room, labels, x, y + 1, label) + flood(room, labels, x, y - 1, label);
}

/* Labels each part with its first cell plus one, and returns the label that walking starts in. */
static int label_parts(const RsRoom *room, int *labels)
{
    int largest = 0, largest_size = 0, start = 0;
    for (int i = 0; i < room->width * room->height; i++) {
        int size = flood(room, labels, i % room->width, i / room->width, i + 1);
        largest = size > largest_size ? i + 1 : largest;
        largest_size = MAX(size, largest_size);
        start = !start && room->cells[i] == RS_START ? labels[i] : start;
    }
    return start ? start : largest;
}

static void expect_naively(const RsRoom *room, RsProblemSet *expected)
{
    int count = room->width * room->height;
    g_autofree int *labels = g_new0(int, count);
    int home = label_parts(room, labels);
    for (int i = 0; i < count; i++) {
        int x = i % room->width, y = i / room->width;
        if (rs_room_behaviour(room, x, y) == RS_FLOOR &&
            (!rs_room_get(room, x - 1, y) || !rs_room_get(room, x + 1, y) ||
             !rs_room_get(room, x, y - 1) || !rs_room_get(room, x, y + 1)))
            expected[i] |= RS_PROBLEM_BIT(RS_PROBLEM_OPEN_OUTLINE);
        if (!labels[i] || labels[i] == home)
            continue;
        if (labels[i] == i + 1)
            expected[i] |= RS_PROBLEM_BIT(RS_PROBLEM_FLOOR_UNREACHABLE);
        if (room->cells[i] == RS_END)
            expected[i] |= RS_PROBLEM_BIT(RS_PROBLEM_END_UNREACHABLE);
        if (room->cells[i] == RS_END || rs_room_behaviour(room, x, y) == RS_DOOR)
            expected[labels[i] - 1] &= ~RS_PROBLEM_BIT(RS_PROBLEM_FLOOR_UNREACHABLE);
    }
    g_autoptr(GArray) doors = rs_room_doors(room);
    for (guint d = 0; d < doors->len; d++) {
        RsPoint cell = g_array_index(g_array_index(doors, RsDoor, d).cells, RsPoint, 0);
        if (labels[cell.y * room->width + cell.x] != home)
            expected[cell.y * room->width + cell.x] |= RS_PROBLEM_BIT(RS_PROBLEM_DOOR_UNREACHABLE);
    }
}

/* A door in a corner is not reported as cut off too. */
static void excuse_corner_door(const RsRoom *room, const RsProblem *corner, RsProblemSet *expected)
{
    g_autoptr(GArray) doors = rs_room_doors_in(room, (RsRect){corner->x, corner->y, 1, 1});
    RsPoint cell = g_array_index(g_array_index(doors, RsDoor, 0).cells, RsPoint, 0);
    expected[cell.y * room->width + cell.x] &= ~RS_PROBLEM_BIT(RS_PROBLEM_DOOR_UNREACHABLE);
}

START_TEST(random_rooms_have_the_problems_that_a_plain_flood_finds)
{
    const RsProblemSet not_judged =
        RS_PROBLEM_BIT(RS_PROBLEM_SEVERAL_STARTS) | RS_PROBLEM_BIT(RS_PROBLEM_DOOR_LEADS_NOWHERE);
    RsProblemSet met = 0;
    for (guint32 seed = 0; seed < 1500; seed++) {
        g_autoptr(RsRoom) room = random_room(seed, 1 + seed % 37, 1 + seed % 23, 3 + seed % 11);
        int count = room->width * room->height;
        g_autofree RsProblemSet *expected = g_new0(RsProblemSet, count);
        g_autofree RsProblemSet *got = g_new0(RsProblemSet, count);
        expect_naively(room, expected);
        g_autoptr(GArray) problems = rs_check_room(room, not_judged);
        for (guint i = 0; i < problems->len; i++) {
            const RsProblem *problem = &g_array_index(problems, RsProblem, i);
            if (problem->code == RS_PROBLEM_DOOR_IN_CORNER)
                excuse_corner_door(room, problem, expected);
            else
                got[problem->y * room->width + problem->x] |= RS_PROBLEM_BIT(problem->code);
        }
        ck_assert_msg(memcmp(got, expected, count * sizeof *got) == 0, "seed %u", seed);
        met |= rs_problems_codes(problems);
    }
    ck_assert_int_eq(__builtin_popcount(met), 5);
}
END_TEST

static char *print_all(const GArray *problems)
{
    GString *text = g_string_new(NULL);
    for (guint i = 0; i < problems->len; i++)
        g_string_append_printf(text, "%s\n", g_array_index(problems, RsProblem, i).message);
    return g_string_free(text, FALSE);
}

START_TEST(updating_a_region_equals_a_fresh_check)
{
    for (guint32 seed = 0; seed < 60; seed++) {
        g_autoptr(RsRoom) room = random_room(seed, 1 + seed % 17, 1 + seed % 13, 7);
        g_autoptr(GArray) kept = rs_check_room(room, ~RS_PROBLEMS_LOCAL);
        RsRandom random = rs_random_new(seed, 1);
        for (int edit = 0; edit < 60; edit++) {
            RsRect cell = {rs_random_between(&random, 0, room->width - 1), 0, 1, 1};
            cell.y = rs_random_between(&random, 0, room->height - 1);
            rs_room_set(room, cell.x, cell.y, rs_random_between(&random, RS_OUTSIDE, RS_DOOR));
            g_autofree char *before = print_all(kept);
            gboolean changed = rs_check_region(room, 0, cell, kept);
            g_autoptr(GArray) fresh = rs_check_room(room, ~RS_PROBLEMS_LOCAL);
            g_autofree char *got = print_all(kept);
            g_autofree char *expected = print_all(fresh);
            ck_assert_str_eq(got, expected);
            ck_assert_int_eq(changed, !g_str_equal(before, got));
        }
    }
}
END_TEST

START_TEST(updating_a_region_keeps_the_other_problems)
{
    g_autoptr(RsRoom) room = room_from_rows("#####", "#S#E#", "#####");
    g_autoptr(GArray) problems = rs_check_room(room, 0);
    rs_room_set(room, 3, 0, RS_OUTSIDE);
    ck_assert(rs_check_region(room, 0, (RsRect){3, 0, 1, 1}, problems));
    ck_assert_uint_eq(rs_problems_codes(problems), RS_PROBLEM_BIT(RS_PROBLEM_OPEN_OUTLINE) |
                                                       RS_PROBLEM_BIT(RS_PROBLEM_END_UNREACHABLE));
}
END_TEST

TEST_SUITE(random_rooms_have_the_problems_that_a_plain_flood_finds,
           updating_a_region_equals_a_fresh_check, updating_a_region_keeps_the_other_problems)
