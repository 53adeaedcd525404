#include "base/hash.h"
#include "io/json_splice.h"
#include "support/support.h"

/* ' stands for ". */
static void assert_splice(const char *text, const char *wanted, const char *expected)
{
    g_autofree char *old = g_strdelimit(g_strdup(text), "'", '"');
    g_autofree char *new = g_strdelimit(g_strdup(wanted), "'", '"');
    g_autoptr(cJSON) value = cJSON_Parse(new);
    g_autofree char *got = g_strdelimit(rs_json_splice(old, value), "\"", '\'');
    ck_assert_str_eq(got, expected);
}

START_TEST(a_changed_value_leaves_comments_and_layout)
{
    assert_splice("// top\n{ 'a' : 1.50 /* x */, // y }\n\t'b': [ 1,2, ], }\n",
                  "{'a': 1.5, 'b': [1, 3]}",
                  "// top\n{ 'a' : 1.50 /* x */, // y }\n\t'b': [ 1,3, ], }\n");
}
END_TEST

START_TEST(members_come_and_go_in_the_files_own_style)
{
    assert_splice("{\r\n    'a': 1,\r\n    // gone\r\n    'b': {'x': 1}\r\n}",
                  "{'a': 1, 'c': {'y': [1, 2]}}",
                  "{\r\n    'a': 1,\r\n    'c': {'y': [1, 2]}\r\n}");
    assert_splice("{'a': 1}", "{'a': 1, 'b': 2}", "{'a': 1, 'b': 2}");
}
END_TEST

START_TEST(a_comment_follows_its_rule)
{
    assert_splice(
        "[\n // one\n {'name': 'a', 'n': 1},\n // two\n {'name': 'b'}\n]",
        "[{'name': 'new'}, {'name': 'b'}, {'name': 'a', 'n': 2}]",
        "[\n {'name': 'new'},\n // two\n {'name': 'b'},\n // one\n {'name': 'a', 'n': 2}\n]");
}
END_TEST

START_TEST(a_pair_keeps_its_spaces_and_a_renamed_key_its_comment)
{
    assert_splice("{'at': [0, 0]}", "{'at': [2, 0]}", "{'at': [2, 0]}");
    assert_splice("{'at': [1, 2]}", "{'at': [2, 1]}", "{'at': [2, 1]}");
    assert_splice("['a', 'b']", "['b', 'a']", "['b', 'a']");
    assert_splice("['a', 'b']", "['b']", "['b']");
    assert_splice("{'a': 1, 'b': 2}", "{'c': 3, 'a': 1}", "{'c': 3, 'a': 1}");
    assert_splice("{\n // x\n 'a' : {'n': 1}\n}", "{'b': {'n': 2}}",
                  "{\n // x\n 'b' : {'n': 2}\n}");
}
END_TEST

static cJSON *random_value(RsRandom *random, int depth)
{
    static const char *const words[] = {"a", "name", "]\"\\", "// b", "{,}"};
    int kind = rs_random_between(random, depth == 0 ? 3 : 0, depth < 4 ? 4 : 2);
    if (kind < 3)
        return kind == 0   ? cJSON_CreateNumber(rs_random_between(random, -1, 1))
               : kind == 1 ? cJSON_CreateString(words[rs_random_between(random, 0, 4)])
                           : cJSON_CreateNull();
    cJSON *value = kind == 3 ? cJSON_CreateArray() : cJSON_CreateObject();
    for (int count = rs_random_between(random, 0, 5); count > 0; count--) {
        if (kind == 3)
            cJSON_AddItemToArray(value, random_value(random, depth + 1));
        else
            rs_json_set(value, words[count - 1], random_value(random, depth + 1));
    }
    return value;
}

START_TEST(any_splice_reads_as_what_was_wanted)
{
    for (guint32 seed = 0; seed < 1000; seed++) {
        RsRandom random = rs_random_new(seed, 0);
        g_autoptr(cJSON) old = random_value(&random, 0);
        g_autoptr(cJSON) wanted = random_value(&random, 0);
        g_autofree char *printed = rs_json_print(old);
        g_autoptr(GString) text = g_string_new(printed);
        g_string_replace(text, "\n", " // ], \"\n", 0);
        g_autofree char *spliced = rs_json_splice(text->str, wanted);
        g_autoptr(RsJsonFile) file = rs_json_parse(spliced, strlen(spliced), "spliced", NULL);
        ck_assert_msg(file && cJSON_Compare(rs_json_root(file).node, wanted, TRUE), "seed %u",
                      seed);
    }
}
END_TEST

TEST_SUITE(a_changed_value_leaves_comments_and_layout, members_come_and_go_in_the_files_own_style,
           a_comment_follows_its_rule, a_pair_keeps_its_spaces_and_a_renamed_key_its_comment,
           any_splice_reads_as_what_was_wanted)
