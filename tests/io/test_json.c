#include "support/support.h"

#include "io/json.h"

#include <locale.h>

static RsJsonFile *parse(const char *text, GError **error)
{
    return rs_json_parse(text, strlen(text), "a.json", error);
}

START_TEST(comments_and_trailing_commas_are_passed_over)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(RsJsonFile) file =
        parse("// top\n{\"a\": [1, 2, /* two */], \"url\": \"x//y/*z*/\", // end\n}\n", &error);
    assert_ok(error);
    g_autofree char *text = rs_json_print(rs_json_root(file).node);
    ck_assert_str_eq(text, "{\n  \"a\": [1, 2],\n  \"url\": \"x//y/*z*/\"\n}\n");
}
END_TEST

START_TEST(each_fault_is_named_at_its_place)
{
    static const char *const cases[][2] = {
        {"{\"a\": 1,\n \"a\": 2}", "a.json:2:2: error: duplicate key \"a\""},
        {"{\"a\": 1} {}", "a.json:1:10: error: there is more after"},
        {"{\"é\": 1 \"b\": 2}", "a.json:1:9: error: expected , or }"},
        {"[\"C:\\art\"]", "a.json:1:5: error: bad escape"},
        {"[\"\\u0000\"]", "a.json:1:3: error: this \\u escape"},
        {"[\"\\ud800x\"]", "a.json:1:3: error: this \\u escape"},
        {"[\"\xff\"]", "a.json:1:3: error: this is not UTF-8"},
        {"[1,\r\n2", "a.json:2:2: error: the file ends too soon"},
        {"[1.]", "a.json:1:2: error: this is not a number"},
        {"[,]", "a.json:1:2: error: expected a value"},
        {"{\n<<<<<<< HEAD\n}", "a.json:2:1: error: a merge conflict"},
        {"[/* x", "a.json:1:2: error: this comment is never closed"},
        {"", "a.json:1:1: error: the file ends too soon"},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GError) error = NULL;
        ck_assert_ptr_null(parse(cases[i][0], &error));
        assert_contains(error->message, cases[i][1]);
    }
}
END_TEST

START_TEST(every_value_knows_its_place)
{
    g_autoptr(RsJsonFile) file = parse("{ /* é */\n  \"list\": [1,\r\n    true, \"x\"]}", NULL);
    RsJson list = rs_json_get(rs_json_root(file), "LIST");
    g_autoptr(GString) places = g_string_new(NULL);
    int line, column;
    rs_json_place(list, &line, &column);
    g_string_append_printf(places, "%d:%d", line, column);
    RS_JSON_EACH (item, list) {
        rs_json_place(item, &line, &column);
        g_string_append_printf(places, " %d:%d", line, column);
    }
    ck_assert_str_eq(places->str, "2:3 2:12 3:5 3:11");
}
END_TEST

START_TEST(a_key_in_two_cases_is_a_duplicate_and_a_near_one_is_suggested)
{
    static const char *const keys[] = {"spacing", NULL};
    g_autoptr(RsJsonFile) twice = parse("{\"Spacing\": 1, \"spacing\": 2}", NULL);
    g_autoptr(RsJsonFile) slip = parse("{\"spaceing\": 1}", NULL);
    g_autoptr(GError) duplicate = NULL;
    g_autoptr(GError) unknown = NULL;
    ck_assert(!rs_json_check_object(rs_json_root(twice), keys, &duplicate));
    assert_contains(duplicate->message, "duplicate key");
    ck_assert(!rs_json_check_object(rs_json_root(slip), keys, &unknown));
    assert_contains(unknown->message, "did you mean \"spacing\"?");
}
END_TEST

START_TEST(a_decimal_comma_in_the_locale_changes_nothing)
{
    need_program("localedef");
    g_auto(Run) made = run_program("localedef", "-i", "de_DE", "-f", "UTF-8", "./de_DE.UTF-8");
    g_autofree char *here = g_get_current_dir();
    g_setenv("LOCPATH", here, TRUE);
    if (made.status > 1 || !setlocale(LC_ALL, "de_DE.UTF-8"))
        skip_test("the locales package is not installed");
    ck_assert_str_eq(localeconv()->decimal_point, ",");
    g_autoptr(RsJsonFile) file = parse("[0.5, 4294967295, 0.1]", NULL);
    g_autofree char *text = rs_json_print(rs_json_root(file).node);
    ck_assert_str_eq(text, "[0.5, 4294967295, 0.1]\n");
}
END_TEST

START_TEST(a_number_beyond_a_double_is_written_as_the_largest)
{
    g_autoptr(RsJsonFile) file = parse("[1e999, -1e999]", NULL);
    g_autofree char *text = rs_json_print(rs_json_root(file).node);
    ck_assert_str_eq(text, "[1.7976931348623157e+308, -1.7976931348623157e+308]\n");
}
END_TEST

TEST_SUITE(comments_and_trailing_commas_are_passed_over,
           a_number_beyond_a_double_is_written_as_the_largest, each_fault_is_named_at_its_place,
           every_value_knows_its_place,
           a_key_in_two_cases_is_a_duplicate_and_a_near_one_is_suggested,
           a_decimal_comma_in_the_locale_changes_nothing)
