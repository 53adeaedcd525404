#include "playing.h"

#include "play/keyword.h"
#include "play/mermaid.h"

#define assert_outline(game, expected)         \
    do {                                       \
        g_autofree char *got_ = outline(game); \
        ck_assert_str_eq(got_, (expected));    \
    } while (0)

START_TEST(independent_keywords_take_food_from_a_monster_to_the_graveyard)
{
    write_game_data("{'monsters': {'rat': {'keywords': ['drops'], 'drops': {'meat': 1}}},"
                    " 'tables': {'monster': {'rat': 1}}}");
    g_auto(Playing) playing = play_rows(GRID, "SM");
    RsGame *game = playing.game;
    game->fullness = 50;
    press(game, "l");
    assert_outline(game, "player attacks rat\n"
                         " animation: strike\n"
                         " rat takes 1 damage\n"
                         "  rat dies\n"
                         "   !drops (rat)\n"
                         "    rat drops meat\n"
                         "     spawn meat\n"
                         "      draw meat\n"
                         "   animation: fall\n"
                         "   rat goes to the graveyard\n"
                         "monsters' turn\n");
    press(game, "l");
    assert_outline(game, "player moves east to 1,0\n"
                         " look around\n"
                         " discard meat\n"
                         "  !lootable (meat)\n"
                         "   meat goes to the inventory\n"
                         "monsters' turn\n");
    press(game, "1");
    assert_outline(game, "use meat\n"
                         " !edible (meat)\n"
                         "  fullness changes by 20\n"
                         " !consumable (meat)\n"
                         "  meat goes to the graveyard\n"
                         "monsters' turn\n");
    ck_assert_int_eq(game->fullness, 70);
    assert_names(game->graveyard, "rat meat ");
}
END_TEST

START_TEST(a_reaction_runs_before_its_event_and_can_forestall_it)
{
    write_game_data("{'monsters': {'urchin': {'health': 5, 'pace': 0, 'keywords': ['barbed']}},"
                    " 'tables': {'monster': {'urchin': 1}},"
                    " 'keywords': {'barbed': {'on': 'attack', 'when': 'target', 'effects':"
                    "   [{'do': 'damage', 'to': 'subject', 'amount': 10}]}}}");
    g_auto(Playing) playing = play_rows(GRID, "SM");
    press(playing.game, "l");
    ck_assert_int_eq(playing.game->state, RS_STATE_GAME_OVER);
    ck_assert_int_eq(rs_game_first_in_play(playing.game)->health, 5);
    const RsEvent *root = rs_event_root(&playing.game->graph);
    ck_assert(root->phase == RS_PHASE_COMPLETE && root->first_child->phase == RS_PHASE_STOPPED);
}
END_TEST

START_TEST(each_trigger_reaches_its_keywords)
{
    const char *const cases[][3] = {
        {"move", "any", "l"},      {"wait", "player", "."}, {"draw", "self", ""},
        {"attack", "target", "j"}, {"death", "self", "j"},  {"discard", "any", "l"},
        {"use", "any", "l1"},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *data = g_strdup_printf(
            "{'monsters': {'idol': {'pace': 0, 'keywords': ['k']}}, 'keywords': {'k': {'on': '%s',"
            " 'when': '%s', 'effects': [{'do': 'strengthen', 'to': 'player', 'amount': 4}]}}}",
            cases[i][0], cases[i][1]);
        write_game_data(data);
        g_auto(Playing) playing =
            play_rows(GRID, "at: 1,0 kind=bread", "at: 0,1 kind=idol", "---", "SC", "M.");
        press(playing.game, cases[i][2]);
        ck_assert_msg(playing.game->player->attack == 5, "%s", cases[i][0]);
    }
}
END_TEST

START_TEST(every_and_range_limit_a_keyword)
{
    write_game_data("{'features': {'vent': {'keywords': ['steam']}}, 'keywords': {'steam': {"
                    "'on': 'wait', 'every': 2, 'range': 2,"
                    "'effects': [{'do': 'damage', 'amount': 1}]}}}");
    g_auto(Playing) playing = play_rows(GRID, "at: 3,0 kind=vent", "---", "S..C");
    press(playing.game, "...l");
    ck_assert_int_eq(playing.game->player->health, 10);
    press(playing.game, "....");
    ck_assert_int_eq(playing.game->player->health, 8);
}
END_TEST

START_TEST(the_graph_waits_on_each_animation_in_its_state)
{
    write_game_data(
        "{'monsters': {'goblin': {'health': 5}}, 'tables': {'monster': {'goblin': 1}}}");
    g_auto(Playing) playing = play_rows(((RsGameOptions){.animated = TRUE}), "SM");
    RsGame *game = playing.game;
    const RsThing *goblin = rs_game_first_in_play(game);
    press(game, "l");
    const RsEvent *strike = rs_game_animation(game);
    ck_assert(strike->subject == game->player && strike->parent->phase == RS_PHASE_EXECUTED);
    ck_assert(game->state == RS_STATE_PLAYER_TURN && goblin->health == 5);
    rs_game_go_on(game);
    ck_assert(rs_game_animation(game)->subject == goblin);
    ck_assert(strike->parent->phase == RS_PHASE_COMPLETE);
    ck_assert(game->state == RS_STATE_MONSTER_TURN && goblin->health == 4);
    ck_assert(rs_event_root(&game->graph)->phase != RS_PHASE_COMPLETE);
    rs_game_go_on(game);
    ck_assert(!rs_game_animation(game) && game->state == RS_STATE_AWAITING_INPUT);
    ck_assert_int_eq(game->player->health, 9);
}
END_TEST

START_TEST(an_endless_chain_is_stopped_and_named_and_the_action_goes_on)
{
    write_game_data(
        "{'player': {'keywords': ['parry']}, 'tables': {'monster': {'duellist': 1}},"
        " 'monsters': {'duellist': {'health': 5, 'pace': 0, 'keywords': ['riposte']}},"
        " 'keywords': {"
        "  'parry': {'on': 'attack', 'when': 'target', 'effects':"
        "    [{'do': 'attack', 'to': 'subject'}, {'do': 'attack', 'to': 'subject'}]},"
        "  'riposte': {'on': 'attack', 'when': 'target', 'effects': [{'do': 'attack'}]}}}");
    g_auto(Playing) playing = play_rows(GRID, "SM");
    press(playing.game, "l");
    assert_contains(playing.game->graph.endless, "riposte -> parry -> riposte");
    ck_assert_int_eq(playing.game->state, RS_STATE_AWAITING_INPUT);
    ck_assert_int_eq(rs_game_first_in_play(playing.game)->health, 4);
    ck_assert_int_eq(playing.game->player->health, 10);
}
END_TEST

START_TEST(a_chain_that_is_wide_rather_than_deep_is_stopped_too)
{
    write_game_data("{'features': {'mould': {'keywords': ['spreads']}}, 'keywords': {'spreads': {"
                    "'on': 'draw', 'when': 'any', 'chance': 0.9,"
                    "'effects': [{'do': 'spawn', 'thing': 'mould'}]}}}");
    g_auto(Playing) playing = play_rows(GRID, "at: 2,0 kind=mould", "---", "S.C");
    assert_contains(playing.game->graph.endless, "spreads -> spreads");
    press(playing.game, "ll");
    assert_at(playing.game->player, 2, 0);
}
END_TEST

START_TEST(mermaid_has_an_edge_for_each_event_and_keeps_titles_as_text)
{
    write_game_data("{'items': {'gem': {'title': 'a\\\"]<b>#;\\n`x', 'keywords': ['lootable']}}}");
    g_auto(Playing) playing = play_rows(GRID, "at: 1,0 kind=gem", "---", "SC");
    press(playing.game, "l");
    g_autofree char *chart = rs_mermaid_print(&playing.game->graph);
#define GEM "a#34;#93;#60;b#62;#35;#59;#32;#96;x"
    ck_assert_str_eq(chart, "flowchart TD\n"
                            "    root --> e1[\"player moves east to 1,0\"]\n"
                            "    e1 --> e3[\"look around\"]\n"
                            "    e1 --> e4[\"discard " GEM "\"]\n"
                            "    e4 -->|will happen| e5[\"lootable (" GEM ")\"]\n"
                            "    e5 --> e6[\"" GEM " goes to the inventory\"]\n"
                            "    root --> e2[\"monsters' turn\"]\n");
}
END_TEST

START_TEST(bad_game_data_is_refused_with_its_place)
{
    const char *const cases[][2] = {
        {"{\n 'monsters': {'imp': {'helth': 2}}}", "game.json:2:23: error: unknown key \"helth\""},
        {"{'monsters': {'imp': {\n'keywords': ['lootible']}}}",
         "game.json:2:14: error: unknown keyword \"lootible\"; did you mean \"lootable\"?"},
        {"{'tables': {'monster': {\n'gobin': 1}}}", "game.json:2:1: error: unknown monster"},
        {"{'tables': {'monster': {\n'rat': []}}}", "game.json:2:1: error: give a weight"},
        {"{'monsters': {'imp': {\n'health': 0}}}", "game.json:2:1: error:"},
        {"{'items': {'imp': {}}, 'features': {\n'imp': {}}}",
         "game.json:2:1: error: \"imp\" is in"},
        {"{'keywords': {'k': {'effects': [],\n'on': 'jump'}}}", "game.json:2:1: error:"},
        {"{'keywords': {'k': {'on': 'use', 'effects': [\n{'do': 'heal'}]}}}", "game.json:2:1:"},
        {"{'keywords': {'k': {'on': 'use', 'effects': [{'do': 'bury',\n'amount': 1}]}}}",
         "game.json:2:1: error: \"bury\" takes no \"amount\""},
        {"{\n'format': 2}", "game.json:2:1: error:"},
        {"[]", "game.json:1:1: error:"},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        write_game_data(cases[i][0]);
        g_autoptr(GError) error = NULL;
        ck_assert_ptr_null(rs_game_data_load(RS_GAME_FILE, &error));
        assert_contains(error->message, cases[i][1]);
    }
}
END_TEST

START_TEST(version_1_game_data_opens_whole)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(RsGameData) data =
        rs_game_data_load(source_path("tests/fixtures/v1/game.json"), &error);
    assert_ok(error);
    const RsThingKind *imp = rs_game_data_kind(data, "imp");
    ck_assert(data->player->health == 12 && data->fullness == 40 && data->cards.track == 4);
    ck_assert(data->deeper_attack == 0.25 && imp->pace == 2 && imp->sight == 6);
    ck_assert_str_eq(imp->title, "fire imp");
    ck_assert_uint_eq(imp->drops->rows->len, 2);
    const RsKeyword *everything = g_ptr_array_index(imp->keywords, 0);
    ck_assert(everything->triggers == 127 && everything->chance == 0.5 && everything->range == 3);
    ck_assert_uint_eq(everything->effects->len, 13);
    ck_assert_ptr_eq(rs_game_data_kind(data, "ember")->upgrade, rs_game_data_kind(data, "coal"));
}
END_TEST

START_TEST(a_keyword_without_text_is_spelled_out_on_its_card)
{
    write_game_data("{'items': {'tea': {'power': 3, 'keywords': ['hot', 'edible', 'consumable']}},"
                    " 'keywords': {'hot': {'on': ['wait', 'use'], 'effects':"
                    "   [{'do': 'heal', 'amount': 'power'}, {'do': 'reveal'}]}}}");
    g_auto(Playing) playing = play_rows(GRID, "at: 1,0 kind=tea", "---", "SC");
    g_autofree char *text = rs_keyword_describe(playing.game, rs_game_first_in_play(playing.game));
    ck_assert_str_eq(text, "On wait or use: heal 3, reveal.\nUse: 3 fullness.");
}
END_TEST

START_TEST(the_manuals_example_plays)
{
    g_autofree char *manual = read_file(source_path("docs/playtest.md"));
    g_auto(GStrv) after = g_strsplit(manual, "```json", 2);
    *strstr(after[1], "```") = '\0';
    write_game_data(after[1]);
    g_auto(Playing) playing = play_rows(GRID, "at: 1,0 kind=puffball", "---", "SM");
    press(playing.game, "ll");
    ck_assert_int_eq(playing.game->player->health, 7);
}
END_TEST

START_TEST(every_bundled_thing_has_a_sprite)
{
    g_autoptr(RsGameData) data = rs_game_data_load(NULL, NULL);
    g_autofree char *list = read_file(source_path("ui/sprites/sprites.txt"));
    g_auto(GStrv) sprites = g_strsplit(list, "\n", -1);
    g_autoptr(GList) kinds =
        g_list_prepend(g_hash_table_get_values(data->kinds), (gpointer)data->player);
    for (const GList *each = kinds; each; each = each->next) {
        const RsThingKind *kind = each->data;
        ck_assert_msg(g_strv_contains((const char *const *)sprites, kind->sprite), "%s",
                      kind->name);
    }
}
END_TEST

TEST_SUITE(the_manuals_example_plays, every_bundled_thing_has_a_sprite,
           independent_keywords_take_food_from_a_monster_to_the_graveyard,
           a_reaction_runs_before_its_event_and_can_forestall_it, each_trigger_reaches_its_keywords,
           every_and_range_limit_a_keyword, the_graph_waits_on_each_animation_in_its_state,
           an_endless_chain_is_stopped_and_named_and_the_action_goes_on,
           a_chain_that_is_wide_rather_than_deep_is_stopped_too,
           mermaid_has_an_edge_for_each_event_and_keeps_titles_as_text,
           bad_game_data_is_refused_with_its_place, version_1_game_data_opens_whole,
           a_keyword_without_text_is_spelled_out_on_its_card)
