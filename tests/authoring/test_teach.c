/* Rules taught by example, judged by the resolver. */
#include "authoring/teach.h"
#include "io/json.h"
#include "resolve/finished.h"
#include "support/support.h"

static char *teach(const GArray *lessons, GError **error)
{
    cJSON *rules = rs_teach_rules(lessons, "decor", NULL, error);
    char *text = rules ? rs_json_print(rules) : NULL;
    cJSON_Delete(rules);
    return text;
}

START_TEST(one_test_is_enough_for_the_wall_above_floor)
{
    g_autoptr(RsRoom) room = room_from_rows("#####", "#...#", "#####");
    const RsLesson given[] = {
        {room, {2, 0}, "face"}, {room, {0, 0}}, {room, {0, 1}}, {room, {2, 2}}, {room, {2, 1}}};
    g_autoptr(GArray) lessons = g_array_new(FALSE, FALSE, sizeof(RsLesson));
    g_array_append_vals(lessons, given, G_N_ELEMENTS(given));
    g_autofree char *text = teach(lessons, NULL);
    assert_contains(text, "\"pattern\": [\"?\", \"?\", \".\"]");
    assert_contains(text, "\"name\": \"wall-edge-s\"");
}
END_TEST

START_TEST(a_librarys_own_marker_is_named_and_listed)
{
    g_autoptr(RsRoom) room = room_from_rows("#O.C");
    const RsLesson given[] = {{room, {1, 0}, "barrel"}, {room, {0, 0}}};
    g_autoptr(GArray) lessons = g_array_new(FALSE, FALSE, sizeof(RsLesson));
    g_auto(GStrv) markers = NULL;
    cJSON *rules = rs_teach_rules(g_array_append_vals(lessons, given, 2), "walls", &markers, NULL);
    ck_assert_str_eq(cJSON_GetStringValue(cJSON_GetObjectItem(rules->child, "on")), "obstacle");
    ck_assert_ptr_null(cJSON_GetObjectItem(rules->child, "pattern"));
    ck_assert(g_strv_equal((const char *const *)markers, (const char *const[]){"obstacle", NULL}));
    cJSON_Delete(rules);
}
END_TEST

START_TEST(cells_that_look_alike_are_variants_or_an_error)
{
    g_autoptr(RsRoom) room = room_from_rows("........");
    const RsLesson given[] = {{room, {3, 0}, "a"}, {room, {4, 0}, "b"}, {room, {5, 0}}};
    g_autoptr(GArray) lessons = g_array_new(FALSE, FALSE, sizeof(RsLesson));
    g_autofree char *text = teach(g_array_append_vals(lessons, given, 2), NULL);
    assert_contains(text, "{\"a\": 1, \"b\": 1}");
    g_autoptr(GError) error = NULL;
    ck_assert_ptr_null(teach(g_array_append_vals(lessons, given + 2, 1), &error));
    assert_contains(error->message, "from 5,0");
}
END_TEST

START_TEST(a_taught_rule_draws_the_corrected_cell_and_none_that_is_right)
{
    for (guint32 seed = 1; seed <= 40; seed++) {
        g_autoptr(RsRoom) room = random_room(seed, 14, 10, RS_BUILT_IN_MARKERS);
        g_autoptr(GArray) lessons = g_array_new(FALSE, FALSE, sizeof(RsLesson));
        g_array_append_vals(lessons, &(RsLesson){room, {(int)seed % 14, (int)seed % 10}, "a"}, 1);
        rs_teach_keep_unlike(lessons, room);
        ck_assert_int_gt(lessons->len, 1);
        g_autoptr(GError) error = NULL;
        g_autofree char *rules = teach(lessons, &error);
        assert_ok(error);
        g_autofree char *text = g_strdup_printf(
            "{'format': 1, 'name': 't', 'tile_size': [16, 16], 'tiles': {'a': {'at': [0, 0]}},"
            " 'sheets': {'main': {'image': 'sheet.png'}}, 'rules': %s}",
            rules);
        g_autoptr(RsTheme) theme = theme_from_text(text);
        g_autoptr(RsFinished) finished = rs_resolve(room, theme);
        RS_ARRAY_EACH (const RsLesson, lesson, lessons)
            ck_assert_int_eq(rs_finished_is_drawn(finished, lesson->cell.x, lesson->cell.y),
                             lesson->tile != NULL);
    }
}
END_TEST

TEST_SUITE(a_librarys_own_marker_is_named_and_listed, one_test_is_enough_for_the_wall_above_floor,
           cells_that_look_alike_are_variants_or_an_error,
           a_taught_rule_draws_the_corrected_cell_and_none_that_is_right)
