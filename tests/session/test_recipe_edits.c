#include "session/document/json_document.h"

#include "session/recipe/dungeon_preview.h"
#include "session/recipe/graph_json.h"
#include "session/recipe/recipe_json.h"
#include "support/support.h"

static cJSON *json_of(const char *text)
{
    g_autofree char *quoted = g_strdelimit(g_strdup(text), "'", '"');
    return cJSON_Parse(quoted);
}

static void assert_json(const cJSON *got, const char *expected)
{
    g_autoptr(cJSON) wanted = json_of(expected);
    g_autofree char *text = rs_json_print(got);
    ck_assert_msg(cJSON_Compare(got, wanted, TRUE), "%s", text);
}

START_TEST(removing_a_node_renumbers_links_and_keeps_names)
{
    g_autoptr(cJSON) graph = json_of("{'rooms': ['a.room', 'hall', {'name': 'x'}, ['p', 'q']], "
                                     "'links': [[0, 1], [1, 'x'], ['x', 3], [3, 0]]}");
    rs_graph_json_remove_node(graph, 1);
    rs_graph_json_tidy(graph);
    assert_json(graph, "{'rooms': [{'room': 'a.room'}, {'name': 'x'}, {'tags': ['p', 'q']}], "
                       "'links': [['x', 2], [2, 0]]}");
}
END_TEST

START_TEST(renaming_a_node_keeps_its_links_and_only_one_is_the_start)
{
    g_autoptr(cJSON) graph = json_of(
        "{'rooms': [{'start': true}, {'name': 'x', 'comment': 'hi'}], 'links': [[0, 'x']]}");
    rs_graph_json_set_node(graph, 1, "name", cJSON_CreateString("y"));
    rs_graph_json_set_node(graph, 1, "start", cJSON_CreateTrue());
    rs_graph_json_tidy(graph);
    assert_json(
        graph, "{'rooms': [{}, {'name': 'y', 'comment': 'hi', 'start': true}], 'links': [[0, 1]]}");
}
END_TEST

START_TEST(nodes_stay_where_they_are_drawn_while_links_change)
{
    g_autoptr(cJSON) graph = json_of("{'rooms': 4, 'links': [[0, 1], [1, 2], [2, 3]]}");
    g_autoptr(RsDrawnGraph) before = rs_drawn_graph_read(graph);
    rs_graph_json_set_linked(graph, 2, 1, FALSE);
    rs_graph_json_set_linked(graph, 1, 0, TRUE);
    ck_assert_int_eq(rs_graph_json_add_node(graph, rs_drawn_graph_free_place(before, 3)), 4);
    g_autoptr(RsDrawnGraph) after = rs_drawn_graph_read(graph);
    assert_json(cJSON_GetObjectItem(graph, "links"), "[[0, 1], [2, 3]]");
    for (int node = 0; node < 4; node++) {
        RsPoint at = rs_drawn_graph_node(after, node)->at;
        ck_assert(rs_point_equal(rs_drawn_graph_node(before, node)->at, at));
        ck_assert(!rs_point_equal(rs_drawn_graph_node(after, 4)->at, at));
    }
}
END_TEST

START_TEST(a_graph_that_makes_no_sense_can_still_be_edited)
{
    static const char *const graphs[] = {
        "{}", "{'rooms': 'many', 'links': 3}", "{'rooms': -4}",
        "{'rooms': [7, null, {'at': 'here', 'tags': 1}], 'links': [[0], 'x', [9, 1], {}]}"};
    for (guint i = 0; i < G_N_ELEMENTS(graphs); i++) {
        g_autoptr(cJSON) graph = json_of(graphs[i]);
        int first = rs_graph_json_add_node(graph, (RsPoint){0, 0});
        int second = rs_graph_json_add_node(graph, (RsPoint){70, 0});
        rs_graph_json_set_linked(graph, first, second, TRUE);
        rs_graph_json_set_node(graph, second, "name", cJSON_CreateString("z"));
        g_autoptr(RsDrawnGraph) drawn = rs_drawn_graph_read(graph);
        ck_assert_int_eq(rs_drawn_graph_find_link(drawn, second, first), 0);
        ck_assert_int_eq(drawn->links->len, 1);
    }
}
END_TEST

START_TEST(levels_are_added_moved_and_given_another_architect)
{
    g_autoptr(cJSON) recipe = json_of("{'levels': [{'rooms': 3, 'loops': 0}, {'theme': 'b'}]}");
    rs_recipe_json_add_level(recipe, 0);
    rs_recipe_json_set_architect(rs_recipe_json_level(recipe, 1), &rs_architect_scatter);
    rs_recipe_json_move_level(recipe, 2, 0);
    rs_recipe_json_remove_level(recipe, 1);
    assert_json(recipe, "{'levels': [{'theme': 'b'}, {'rooms': 3, 'architect': 'scatter'}]}");
}
END_TEST

static void set_number(RsJsonDocument *document, int number, gconstpointer editor)
{
    rs_json_set(document->json, "n", cJSON_CreateNumber(number));
    ck_assert(rs_json_document_commit(document, editor));
}

START_TEST(typing_is_one_undo_step_and_saving_keeps_comments)
{
    write_file("a.json", "{\n  // mine\n  \"n\":   1\n}\n");
    g_autoptr(RsJsonDocument) document = rs_document_open(RS_TYPE_JSON_DOCUMENT, "a.json", NULL);
    set_number(document, 2, NULL);
    set_number(document, 3, document);
    set_number(document, 34, document);
    rs_document_step(document, -1);
    assert_json(document->json, "{'n': 2}");
    rs_document_step(document, 1);
    ck_assert(!rs_document_step_label(document, 1) && rs_document_is_unsaved(document));
    ck_assert(rs_document_save(document, NULL) && !rs_document_is_unsaved(document));
    g_autofree char *text = read_file("a.json");
    ck_assert_str_eq(text, "{\n  // mine\n  \"n\":   34\n}\n");
}
END_TEST

START_TEST(another_programs_change_is_not_written_over_unasked)
{
    write_file("a.json", "{\"n\": 1}");
    g_autoptr(RsJsonDocument) document = rs_document_open(RS_TYPE_JSON_DOCUMENT, "a.json", NULL);
    set_number(document, 2, NULL);
    write_file("a.json", "{\"n\": 9}");
    ck_assert(!rs_document_save(document, NULL));
    g_autofree char *text = read_file("a.json");
    ck_assert_str_eq(text, "{\"n\": 9}");
    ck_assert(!rs_document_save(document, NULL));
    rs_document_keep(document);
    ck_assert(rs_document_save(document, NULL) && rs_document_disk_state(document) == RS_DISK_SAME);
}
END_TEST

START_TEST(a_preview_keeps_the_levels_that_work)
{
    const char *text = "{\"levels\": [{\"architect\": \"cellular\"}, {\"architect\": \"drunkard\", "
                       "\"theme\": \"nowhere\"}]}";
    g_autoptr(RsDungeonPreview) preview =
        rs_dungeon_preview_new(text, "a.dungeon.json", NULL, 1, NULL);
    ck_assert(rs_dungeon_preview_level(preview, 0)->theme && !preview->dungeon);
    ck_assert_ptr_nonnull(rs_dungeon_preview_level(preview, 1)->level);
    assert_contains(rs_dungeon_preview_level(preview, 1)->error->message, "nowhere");
}
END_TEST

TEST_SUITE(removing_a_node_renumbers_links_and_keeps_names,
           renaming_a_node_keeps_its_links_and_only_one_is_the_start,
           nodes_stay_where_they_are_drawn_while_links_change,
           a_graph_that_makes_no_sense_can_still_be_edited,
           levels_are_added_moved_and_given_another_architect,
           typing_is_one_undo_step_and_saving_keeps_comments,
           another_programs_change_is_not_written_over_unasked,
           a_preview_keeps_the_levels_that_work)
