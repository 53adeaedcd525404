#include "session/recipe/graph_edits.h"

#include "dungeon/unusable.h"
#include "session/play/replay.h"
#include "session/recipe/graph_json.h"
#include "session/recipe/recipe_json.h"
#include "session/recipe/typed_value.h"
#include "support/support.h"

#define RECIPE "lib/default.dungeon.json"
#define HALL "####+####\n#.......#\n#.......#\n+.......+\n#.......#\n#.......#\n####+####\n"
#define ROW "{'levels': [{'graph': {'rooms': 3, 'links': [[0, 1], [1, 2]]}}]}"
/* The one key can be wasted on node 1. */
#define SOFT_LOCK                                                                             \
    "{'spent': ['k'], 'levels': [{'graph': {'rooms': [{'gives': ['k']}, {}, {'end': true}], " \
    "'links': [{'from': 0, 'to': 1, 'lock': 'k'}, {'from': 0, 'to': 2, 'lock': 'k'}]}}]}"

static char *quoted(const char *text)
{
    return g_strdelimit(g_strdup(text), "'", '"');
}

static void assert_json(const cJSON *got, const char *expected)
{
    g_autofree char *source = quoted(expected), *text = rs_json_print(got);
    g_autoptr(cJSON) wanted = cJSON_Parse(source);
    ck_assert_msg(cJSON_Compare(got, wanted, TRUE), "%s", text);
}

static void assert_graph(RsRecipeEditing *editing, const char *expected)
{
    g_autoptr(cJSON) copy = cJSON_Duplicate(rs_recipe_editing_graph_json(editing), TRUE);
    rs_graph_json_tidy(copy);
    assert_json(copy, expected);
}

static RsRecipeEditing *edit(const char *recipe)
{
    g_autofree char *text = quoted(recipe), *room = NULL;
    write_file("lib/hall.room", "tags: hall\n---\n" HALL);
    write_file("lib/vault.room", "tags: vault\n---\n" HALL);
    write_file(RECIPE, text);
    g_autoptr(RsSession) session = rs_session_new();
    ck_assert(rs_session_open(session, "lib", &room, NULL));
    return rs_recipe_editing_new(session);
}

static const RsPreviewLevel *build(RsRecipeEditing *editing)
{
    rs_recipe_editing_set_shown(editing, TRUE);
    while (editing->building)
        g_main_context_iteration(NULL, TRUE);
    rs_recipe_editing_set_shown(editing, FALSE);
    return rs_recipe_editing_built_level(editing);
}

START_TEST(a_dropped_key_and_its_lock_reach_the_level)
{
    g_autoptr(RsRecipeEditing) editing = edit(ROW);
    rs_recipe_editing_set_node(editing, 1);
    rs_graph_edit_drop_key(editing, "");
    g_autofree char *name = rs_graph_edit_lock_name(editing);
    rs_recipe_editing_set_link(editing, 1);
    rs_graph_edit_drop_key(editing, name);
    rs_graph_edit_set_spent(editing, name, TRUE);
    ck_assert_int_eq(editing->link, 1);
    assert_graph(editing, "{'rooms': [{}, {'gives': ['red']}, {}], "
                          "'links': [[0, 1], {'from': 1, 'to': 2, 'lock': 'red'}]}");
    const RsLevel *level = build(editing)->level;
    ck_assert_int_eq(g_array_index(level->keys, RsLevelKey, 0).node, 1);
    ck_assert_str_eq(level->room->spent[0], "red");
    ck_assert_int_eq(g_array_index(level->rooms, RsLevelRoom, 2).stage, 1);

    g_autofree char *next = rs_graph_edit_lock_name(editing);
    ck_assert_str_eq(next, "blue");
    for (int step = 0; step < 3; step++)
        rs_document_step(editing->document, -1);
    assert_json(editing->document->json, ROW);
}
END_TEST

START_TEST(a_link_is_a_pair_again_once_it_has_no_kind)
{
    g_autoptr(RsRecipeEditing) editing = edit(
        "{'levels': [{'graph': {'rooms': [{'name': 'a'}, {}], 'links': [[9, 9], ['a', 1]]}}]}");
    cJSON *graph = rs_recipe_editing_graph_json(editing);
    rs_graph_json_set_link(graph, 0, "one_way", cJSON_CreateTrue());
    rs_graph_json_reverse_link(graph, 0);
    assert_json(cJSON_GetObjectItem(graph, "links"),
                "[[9, 9], {'from': 1, 'to': 'a', 'one_way': true}]");
    rs_graph_json_set_link(graph, 0, "one_way", NULL);
    assert_json(cJSON_GetObjectItem(graph, "links"), "[[9, 9], [1, 'a']]");
}
END_TEST

START_TEST(edits_keep_every_key_that_they_are_not_about)
{
    g_autoptr(RsRecipeEditing) editing =
        edit("{'levels': [{'graph': {'passages': 'auto', 'comment': 'g', 'rooms': ['hall', "
             "{'name': 'a', 'rooms': ['Great Hall', 'b.room'], 'chance': 0.5, 'later': 1}, "
             "{'tag': 'x', 'gives': 'k', 'where': {'dark': true}, 'flip': false}], 'links': "
             "[[0, 1], {'from': 'a', 'to': 2, 'secret': true, 'comment': 'l'}]}}]}");
    rs_recipe_editing_set_node(editing, 0);
    rs_graph_edit_remove_chosen(editing);
    rs_graph_json_set_node(rs_recipe_editing_graph_json(editing), 0, "name",
                           cJSON_CreateString("b"));
    rs_recipe_editing_commit_graph(editing, NULL);
    rs_recipe_editing_set_node(editing, 1);
    rs_graph_edit_drop_key(editing, "k");
    rs_graph_edit_set_neighbours(editing, "0", NULL);
    ck_assert(rs_document_save(editing->document, NULL));
    g_autofree char *text = read_file(RECIPE);
    g_autoptr(cJSON) saved = cJSON_Parse(text);
    cJSON *graph = rs_recipe_json_graph(rs_recipe_json_level(saved, 0), 0);
    rs_graph_json_tidy(graph);
    assert_json(graph,
                "{'passages': 'auto', 'comment': 'g', 'rooms': ["
                "{'name': 'b', 'rooms': ['Great Hall', 'b.room'], 'chance': 0.5, 'later': 1}, "
                "{'tag': 'x', 'gives': ['k', 'k'], 'where': {'dark': true}, 'flip': false}], "
                "'links': [{'from': 0, 'to': 1, 'secret': true, 'comment': 'l'}]}");
}
END_TEST

START_TEST(a_node_asks_for_tags_a_room_or_several)
{
    static const char *const cases[][2] = {{"a, b", "{'tags': ['a', 'b']}"},
                                           {"a, b.room ", "{'room': 'a, b.room'}"},
                                           {"a.room, b.room,", "{'rooms': ['a.room', 'b.room']}"},
                                           {"a.room,", "{'rooms': ['a.room']}"},
                                           {" ", "{}"}};
    g_autoptr(cJSON) graph = cJSON_Parse("{\"rooms\": [{\"tag\": \"x\"}]}");
    for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
        rs_graph_json_set_asks(graph, 0, cases[i][0]);
        rs_graph_json_tidy(graph);
        assert_json(cJSON_GetObjectItem(graph, "rooms")->child, cases[i][1]);
    }
}
END_TEST

START_TEST(typed_values_read_back_as_they_print)
{
    const char *typed = "difficulty=3..5, biome=crypt|sewer, dark=false, size=0.5, mood=grim";
    g_autoptr(cJSON) where = rs_typed_where_read(typed);
    assert_json(where, "{'difficulty': [3, 5], 'biome': ['crypt', 'sewer'], 'dark': false, "
                       "'size': 0.5, 'mood': 'grim'}");
    g_autofree char *printed = rs_typed_where_print(where);
    ck_assert_str_eq(printed, typed);
    g_autoptr(cJSON) half = rs_typed_number_read(" 0,5"), word = rs_typed_number_read("50%");
    assert_json(half, "0.5");
    assert_json(word, "'50%'");
    ck_assert(!rs_typed_number_read(" ") && !rs_typed_where_read(","));
}
END_TEST

START_TEST(a_key_that_the_recipe_spends_is_kept_in_one_level_alone)
{
    g_autoptr(RsRecipeEditing) editing = edit("{'spent': 'k', 'levels': [{}, {}]}");
    rs_graph_edit_set_spent(editing, "k", FALSE);
    assert_json(editing->document->json, "{'spent': 'k', 'levels': [{'spent': []}, {}]}");
    ck_assert(rs_recipe_json_is_spent(editing->document->json, 1, "k"));
}
END_TEST

START_TEST(each_of_several_graphs_is_edited_alone)
{
    g_autoptr(RsRecipeEditing) editing = edit(ROW);
    rs_graph_edit_add_graph(editing);
    rs_recipe_editing_set_link(editing, 1);
    rs_graph_edit_remove_chosen(editing);
    assert_json(rs_recipe_editing_level_json(editing),
                "{'graphs': [{'rooms': 3, 'links': [[0, 1], [1, 2]]}, "
                "{'rooms': 3, 'links': [[0, 1]]}]}");
    build(editing);
    ck_assert(rs_fault_has_node(rs_recipe_editing_graph_fault(editing), 2));
    rs_recipe_editing_set_graph(editing, 0);
    ck_assert_ptr_null(rs_recipe_editing_graph_fault(editing));
}
END_TEST

START_TEST(an_error_marks_its_level_and_its_node_or_link)
{
    g_autoptr(RsRecipeEditing) editing =
        edit("{'levels': [{'rooms': 2}, {'graph': {'rooms': [{}, {'chance': 7}, {}], 'links': "
             "[[0, 1], {'from': 1, 'to': 2, 'lock': 'a,b'}]}}], 'flip': true}");
    rs_recipe_editing_set_level(editing, 1);
    build(editing);
    ck_assert_ptr_null(rs_dungeon_preview_fault(editing->preview, 0));
    const RsFault *fault = rs_recipe_editing_graph_fault(editing);
    ck_assert(rs_fault_has_link(fault, 2, 1) && fault->nodes->len == 0);

    rs_graph_json_set_link(rs_recipe_editing_graph_json(editing), 1, "lock", NULL);
    rs_recipe_editing_commit_graph(editing, NULL);
    build(editing);
    fault = rs_recipe_editing_graph_fault(editing);
    ck_assert(rs_fault_has_node(fault, 1) && fault->nodes->len == 1 && fault->links->len == 0);
}
END_TEST

START_TEST(a_lock_that_never_opens_is_marked)
{
    g_autoptr(RsRecipeEditing) editing = edit(ROW);
    rs_graph_json_set_node(rs_recipe_editing_graph_json(editing), 2, "end", cJSON_CreateTrue());
    rs_recipe_editing_set_link(editing, 0);
    rs_graph_edit_drop_key(editing, "iron");
    const RsPreviewLevel *built = build(editing);
    assert_contains(built->error->message, "[unwinnable]");
    ck_assert(rs_fault_has_link(built->fault, 0, 1) && !rs_fault_has_link(built->fault, 1, 2));
}
END_TEST

START_TEST(no_two_keys_share_a_colour)
{
    static const char *const names[] = {"crown", "gold", "hook", "small"};
    g_autoptr(RsRecipeEditing) editing = edit(ROW);
    rs_recipe_editing_set_node(editing, 0);
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    rs_graph_edit_drop_key(editing, "gold");
    guint32 gold = rs_key_colours_get(editing->key_colours, "gold");
    for (guint i = 0; i < G_N_ELEMENTS(names); i++)
        rs_graph_edit_drop_key(editing, names[i]);
    for (guint i = 0; i < G_N_ELEMENTS(names); i++)
        ck_assert(g_hash_table_add(
            seen, GUINT_TO_POINTER(rs_key_colours_get(editing->key_colours, names[i]))));
    ck_assert_int_eq(rs_key_colours_get(editing->key_colours, "gold"), gold);
}
END_TEST

START_TEST(the_nodes_of_a_dense_graph_are_drawn_apart)
{
    g_autoptr(cJSON) graph = cJSON_Parse("{\"rooms\": 14, \"links\": [[0, 1]]}");
    for (int node = 2; node < 14; node++)
        for (int back = 1; back <= MIN(node, 3); back++)
            cJSON_AddItemToArray(cJSON_GetObjectItem(graph, "links"),
                                 cJSON_CreateIntArray((int[]){node, node - back}, 2));
    g_autoptr(RsDrawnGraph) drawn = rs_drawn_graph_read(graph);
    for (int a = 0; a < 14; a++)
        for (int b = 0; b < a; b++)
            ck_assert_int_ge(rs_point_distance(rs_drawn_graph_node(drawn, a)->at,
                                               rs_drawn_graph_node(drawn, b)->at),
                             RS_GRAPH_SPACING / 2);
}
END_TEST

START_TEST(a_soft_lock_is_shown_and_replayed_but_not_exported)
{
    g_autoptr(RsRecipeEditing) editing = edit(SOFT_LOCK);
    const RsPreviewLevel *built = build(editing);
    assert_contains(built->error->message, "[soft-lock]");
    ck_assert_int_eq(rs_preview_level_losing_order(built)->len, 2);
    ck_assert(rs_fault_has_node(built->fault, 0) && rs_fault_has_link(built->fault, 0, 1));
    ck_assert(!rs_fault_has_link(built->fault, 0, 2) && !editing->preview->dungeon);

    for (int is_draft = 0; is_draft < 2; is_draft++) {
        RsPlayOrder order = {editing->path, .is_recipe = TRUE, .is_draft = is_draft};
        g_autoptr(RsCourse) course = rs_play_order_open(&order, editing->session, NULL, NULL);
        g_autoptr(RsPlaytest) playtest =
            rs_playtest_new(course, NULL, (RsGameOptions){1}, NULL, NULL);
        ck_assert_int_eq(playtest && rs_playtest_replay_soft_lock(playtest, 0, NULL), is_draft);
    }
}
END_TEST

START_TEST(warnings_and_rooms_that_cannot_be_used_are_counted)
{
    write_file("lib/odd.room", "#+#\n+.+\n#+#\n");
    g_autoptr(RsRecipeEditing) editing =
        edit("{'levels': [{'architect': 'grid', 'module': [9, 7], 'rooms': 3, 'avoid': ['vaul']}, "
             "{'rooms': 2}]}");
    const RsPreviewLevel *built = build(editing);
    g_autofree char *counts = rs_preview_level_count_notes(built);
    ck_assert_str_eq(counts, "1 warning · 1 room cannot be used");
    assert_contains((char *)built->warnings->pdata[0], "vault");
    assert_contains(g_array_index(built->unusable, RsUnusable, 0).reason, "modules");
    ck_assert_int_eq(rs_dungeon_preview_level(editing->preview, 1)->warnings->len, 0);
}
END_TEST

TEST_SUITE(the_nodes_of_a_dense_graph_are_drawn_apart, no_two_keys_share_a_colour,
           a_lock_that_never_opens_is_marked, a_dropped_key_and_its_lock_reach_the_level,
           a_link_is_a_pair_again_once_it_has_no_kind, edits_keep_every_key_that_they_are_not_about,
           a_node_asks_for_tags_a_room_or_several, typed_values_read_back_as_they_print,
           a_key_that_the_recipe_spends_is_kept_in_one_level_alone,
           each_of_several_graphs_is_edited_alone, an_error_marks_its_level_and_its_node_or_link,
           a_soft_lock_is_shown_and_replayed_but_not_exported,
           warnings_and_rooms_that_cannot_be_used_are_counted)
