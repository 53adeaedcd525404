#include "playing.h"

#include "play/bot.h"
#include "play/objects.h"

/* Every enemy falls to one blow, and does no harm. */
#define WEAK \
    "{'cards': {'most_floor': 0}, 'monsters': {'enemy': {'health': 1, 'attack': 0, 'sight': 2}}}"
#define EXAMPLE                                                                       \
    "at: 8,2 id=gate\nobject: grunt 2,1 wave=2 patrol=\"2,1 6,1 6,3\"\n"              \
    "object: eel 4,2 facing=west\nobject: trigger 1,1 3x2 starts=2\n"                 \
    "object: lever 7,3 opens=gate\nobject: chest 1.5,3 holds=\"coins, heart\"\n---\n" \
    "###########\n#......S###\n#...W...+E#\n#.......###\n###########\n"

static RsThing *thing_of(const RsGame *game, const char *type)
{
    RS_PTR_ARRAY_EACH (RsThing, thing, game->things)
        if (thing->entity && g_str_equal(thing->entity->type, type))
            return thing;
    ck_abort_msg("no %s", type);
}

START_TEST(the_example_of_the_manual_plays)
{
    g_auto(Playing) playing = play_text(GRID, EXAMPLE);
    RsGame *game = playing.game;
    ck_assert_str_eq(thing_of(game, "grunt")->kind->name, "grunt");
    ck_assert_int_eq(thing_of(game, "grunt")->zone, RS_ZONE_WAITING);
    ck_assert_ptr_null(rs_objects_inert_names(game));
    press(game, "jl");
    assert_happened(game, "the gate at 8,2 holds");
    assert_at(game->player, 7, 2);
    press(game, "j");
    assert_happened(game, " player pulls lever\n  the lever opens the door at 8,2\n");
    press(game, "hhhhhh");
    assert_names(game->inventory, "coins heart ");
    assert_at(thing_of(game, "eel"), 4, 2);
    press(game, "k");
    assert_happened(game, " player sets off trigger\n  wave 2 begins\n   grunt appears at 2,1\n");
    rs_bot_play(game, NULL, NULL);
    ck_assert_int_eq(game->state, RS_STATE_VICTORY);

    g_auto(Playing) cards = play_text(CARDS, EXAMPLE);
    rs_bot_play(cards.game, NULL, NULL);
    ck_assert_int_eq(cards.game->state, RS_STATE_VICTORY);
    ck_assert(rs_thing_is_gone(thing_of(cards.game, "grunt")));
    ck_assert(rs_thing_is_gone(thing_of(cards.game, "eel")));
    g_autofree char *carried = names(cards.game->inventory);
    assert_contains(carried, "coins");
}
END_TEST

START_TEST(an_object_is_the_thing_of_its_nearest_ancestor_and_a_fallback_comes_last)
{
    write_game_data(WEAK);
    g_auto(Playing) playing = play_text(
        GRID, "object: king-rat 5,0\nobject: grunt 5,0\nobject: statue 1,0\nobject: grunt 40,0\n"
              "object: chest 2,0 holds=\"crown, key\"\n---\nS......\n");
    RsGame *game = playing.game;
    ck_assert_str_eq(thing_of(game, "king-rat")->kind->name, "rat");
    ck_assert_str_eq(thing_of(game, "grunt")->kind->name, "enemy");
    assert_at(thing_of(game, "grunt"), 6, 0);
    g_autofree char *inert = rs_objects_inert_names(game);
    ck_assert_str_eq(inert, "crown, grunt, statue");
    press(game, "ll");
    assert_names(game->inventory, "key ");
}
END_TEST

START_TEST(a_marker_never_spawns_a_fallback_and_takes_only_declared_fields)
{
    write_file("markers.json",
               "{\"format\": 1, \"markers\": [{\"character\": \"G\", \"name\": \"grunt\","
               " \"colour\": \"#ff0000\", \"behaves_as\": \"floor\", \"entity\": \"enemy\"}]}");
    write_file("a.room", "at: 1,0 wave=2\n---\nSG\n");
    g_auto(Playing) bare = play_recipe(GRID, "a.room");
    assert_names(bare.game->in_play, "");
    write_game_data(WEAK);
    g_auto(Playing) named = play_recipe(GRID, "a.room");
    assert_names(named.game->in_play, "enemy ");
    g_auto(Playing) chest = play_text(GRID, "at: 1,0 holds=\"heart, coins\"\n---\nSC\n");
    press(chest.game, "l");
    assert_names(chest.game->inventory, "heart coins ");
}
END_TEST

START_TEST(waves_follow_each_other_in_both_modes)
{
    write_game_data(WEAK);
    for (RsMode mode = RS_MODE_GRID; mode <= RS_MODE_CARDS; mode++) {
        g_auto(Playing) playing = play_text(
            (RsGameOptions){1, mode},
            "object: grunt 1,0\nobject: grunt 1,0 wave=2\nobject: chest 1,0 wave=5\n---\n.E\nS.\n");
        RsGame *game = playing.game;
        if (mode == RS_MODE_GRID)
            press(game, "k");
        const char *strike = mode == RS_MODE_GRID ? "l" : "k";
        assert_names(game->in_play, "enemy ");
        press(game, strike);
        assert_happened(game, "wave 2 begins\n");
        assert_names(game->in_play, "enemy ");
        press(game, strike);
        assert_happened(game, "wave 5 begins\n");
        assert_names(game->in_play, "chest ");
    }
}
END_TEST

START_TEST(a_wave_waits_for_its_trigger_and_for_the_monsters_to_be_back)
{
    write_game_data(WEAK);
    g_auto(Playing) playing = play_text(
        GRID, "object: grunt 2,0 wave=2\nobject: trigger 2,0 1x1 starts=2\n---\nS.....\n");
    RsGame *game = playing.game;
    press(game, "ppl..");
    assert_names(game->in_play, "");
    press(game, "pl");
    assert_names(game->in_play, "");
    press(game, "p");
    assert_at(thing_of(game, "grunt"), 3, 0);
    assert_names(game->in_play, "enemy ");
}
END_TEST

START_TEST(a_patrol_goes_there_and_back_or_round)
{
    const char *const routes[][2] = {{"2,0 4,0 4,1", "3,0 4,0 4,1 4,0 3,0 2,0 3,0 "},
                                     {"2,0 3,0 3,1 2,1 2,0", "3,0 3,1 2,1 2,0 3,0 3,1 2,1 "}};
    for (gsize i = 0; i < G_N_ELEMENTS(routes); i++) {
        g_autofree char *text =
            g_strdup_printf("object: grunt 2,0 patrol=\"%s\"\n---\nS#...\n.#...\n", routes[i][0]);
        g_auto(Playing) playing = play_text(GRID, text);
        g_autoptr(GString) walked = g_string_new(NULL);
        for (int turn = 0; turn < 7; turn++) {
            press(playing.game, ".");
            assert_happened(playing.game, " grunt patrols\n  grunt moves to ");
            RsPoint cell = thing_of(playing.game, "grunt")->cell;
            g_string_append_printf(walked, "%d,%d ", cell.x, cell.y);
        }
        ck_assert_str_eq(walked->str, routes[i][1]);
    }
}
END_TEST

START_TEST(a_patrol_that_is_run_past_comes_round_once)
{
    write_game_data(WEAK);
    g_auto(Playing) playing = play_text(CARDS, "object: grunt 1,0 patrol=\"1,0 2,0\"\n---\nS..E\n");
    press(playing.game, "l");
    assert_names(playing.game->in_play, "enemy ");
    press(playing.game, "l");
    assert_names(playing.game->cards.discards, "enemy ");
    assert_names(playing.game->graveyard, "");
}
END_TEST

START_TEST(an_eel_follows_the_player_but_stays_in_its_water)
{
    g_auto(Playing) playing = play_text(GRID, "object: eel 4,1\n---\nS....\n..WWW\n");
    press(playing.game, "........");
    assert_at(thing_of(playing.game, "eel"), 2, 1);
    ck_assert_int_eq(playing.game->player->health, 10);
    press(playing.game, "ll..");
    ck_assert_int_lt(playing.game->player->health, 10);
}
END_TEST

START_TEST(the_bot_meets_all_that_is_in_each_bundled_encounter)
{
    g_autoptr(GDir) folder = g_dir_open(source_path("rooms/encounters"), 0, NULL);
    int count = 0;
    write_game_data("{'player': {'health': 500}}");
    for (const char *name; (name = g_dir_read_name(folder)); count++) {
        g_autofree char *path = g_build_filename(source_path("rooms/encounters"), name, NULL);
        RsRoom *room = rs_room_load(path, NULL, NULL);
        RsPoint door = {-1, 0};
        ck_assert(rs_room_find_next(room, RS_DOOR, &door));
        rs_room_set(room, door.x, door.y, RS_START);
        g_auto(Playing) playing = play_room(CARDS, room);
        rs_bot_play(playing.game, NULL, NULL);
        ck_assert_ptr_null(rs_objects_inert_names(playing.game));
        RS_PTR_ARRAY_EACH (const RsThing, thing, playing.game->things)
            ck_assert_msg(!thing->entity || thing->zone >= RS_ZONE_INVENTORY, "%s: %s", name,
                          thing->kind->name);
    }
    ck_assert_int_ge(count, 15);
}
END_TEST

START_TEST(a_level_never_starts_behind_a_levers_door)
{
    g_autofree char *recipe = g_strdup_printf(
        "{\"library\": \"%s\", \"levels\": [{\"architect\": \"graph\", \"tags\": [\"encounter\"],"
        " \"graph\": {\"rooms\": [{\"tags\": [\"treasure\"], \"start\": true}, {\"end\": true}], "
        "\"links\": [[0, 1]]}}]}",
        source_path("rooms"));
    write_file("a.dungeon.json", recipe);
    g_auto(Run) run =
        run_roomsmith("play", "a.dungeon.json", "--bot", "--peaceful", "--runs", "40");
    ck_assert_msg(strstr(run.out, "Won 40 of 40"), "%s%.1000s", run.out, run.err);
}
END_TEST

TEST_SUITE(a_level_never_starts_behind_a_levers_door, the_example_of_the_manual_plays,
           an_object_is_the_thing_of_its_nearest_ancestor_and_a_fallback_comes_last,
           a_marker_never_spawns_a_fallback_and_takes_only_declared_fields,
           waves_follow_each_other_in_both_modes,
           a_wave_waits_for_its_trigger_and_for_the_monsters_to_be_back,
           a_patrol_goes_there_and_back_or_round, a_patrol_that_is_run_past_comes_round_once,
           an_eel_follows_the_player_but_stays_in_its_water,
           the_bot_meets_all_that_is_in_each_bundled_encounter)
