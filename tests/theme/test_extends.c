#include "support/support.h"
#include "theme/extends.h"

static void assert_flattens(const char *own, const char *parent, const char *grandparent,
                            const char *expected)
{
    g_autoptr(GPtrArray) ancestors = g_ptr_array_new_with_free_func((GDestroyNotify)cJSON_Delete);
    const char *texts[] = {own, parent, grandparent, expected};
    for (gsize i = 0; i < G_N_ELEMENTS(texts); i++) {
        g_autofree char *text = g_strdelimit(g_strdup(texts[i]), "'", '"');
        g_ptr_array_add(ancestors, cJSON_Parse(text));
    }
    g_autoptr(cJSON) wanted = g_ptr_array_steal_index(ancestors, 3);
    g_autoptr(cJSON) child = g_ptr_array_steal_index(ancestors, 0);
    g_autoptr(cJSON) flat = rs_extends_flatten(child, ancestors);
    g_autofree char *printed = rs_json_print(flat);
    ck_assert_msg(cJSON_Compare(flat, wanted, TRUE), "%s", printed);
}

START_TEST(a_rule_switched_on_again_keeps_its_place)
{
    assert_flattens("{'rules': [{'name': 'b', 'tile': 'new'}, {'name': 'c'}]}",
                    "{'rules': [{'name': 'b', 'off': true}, {'name': 'z', 'off': true}]}",
                    "{'rules': [{'name': 'a'}, {'name': 'b'}, {'name': 'z'}]}",
                    "{'rules': [{'name': 'c'}, {'name': 'a'}, {'name': 'b', 'tile': 'new'}]}");
}
END_TEST

START_TEST(stamps_are_inherited_as_rules_are)
{
    assert_flattens("{'stamps': [{'name': 'b'}]}", "{}", "{'stamps': [{'name': 'a'}]}",
                    "{'stamps': [{'name': 'b'}, {'name': 'a'}]}");
}
END_TEST

START_TEST(a_new_way_to_draw_drops_only_the_old_drawing)
{
    assert_flattens("{'markers': {'wall': {'layer': 'x'}}}", "{'markers': {'wall': {'tile': 't'}}}",
                    "{'markers': {'wall': {'layout': 'l', 'at': [1, 2], 'under': 'floor'}}}",
                    "{'markers': {'wall': {'tile': 't', 'under': 'floor', 'layer': 'x'}}}");
}
END_TEST

TEST_SUITE(a_rule_switched_on_again_keeps_its_place, stamps_are_inherited_as_rules_are,
           a_new_way_to_draw_drops_only_the_old_drawing)
