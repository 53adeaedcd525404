#include "play/action.h"

#include "play/grid_mode.h"
#include "play/keyword.h"
#include "play/populate.h"
#include "play/waves.h"

const RsModeRules *rs_action_rules(const RsGame *game)
{
    return game->options.mode == RS_MODE_CARDS ? &rs_card_rules : &rs_grid_rules;
}

void rs_action_free(RsGame *game, RsEvent event)
{
    game->state = RS_STATE_PLAYER_TURN;
    rs_event_add(game, rs_event_begin(game), event);
}

void rs_action_turn(RsGame *game, RsEvent event, gboolean answered)
{
    game->turns++;
    rs_action_free(game, event);
    if (answered)
        rs_event_add(game, game->graph.current,
                     (RsEvent){rs_action_rules(game)->monsters_turn, rs_game_first_in_play(game)});
}

gboolean rs_action_begin_monsters(RsGame *game)
{
    if (game->turns == game->arrival_turn)
        return FALSE;
    game->state = RS_STATE_MONSTER_TURN;
    return TRUE;
}

void rs_action_stand(RsGame *game, RsThing *thing)
{
    RsZone zone = RS_ZONE_BOARD;
    if (thing->kind->role == RS_ROLE_MONSTER && game->options.peaceful)
        zone = RS_ZONE_NONE;
    else if (thing->kind->role == RS_ROLE_MONSTER && game->options.mode == RS_MODE_GRID &&
             !rs_grid_make_way(game, thing))
        zone = RS_ZONE_GRAVEYARD;
    rs_thing_put(game, thing, zone);
}

/* Keys stay behind, and what is carried on forgets the level that it came from. */
static void leave_level(RsGame *game)
{
    for (guint i = game->level_start; i < game->things->len; i++) {
        RsThing *thing = g_ptr_array_index(game->things, i);
        if (thing->opens && thing->zone == RS_ZONE_INVENTORY)
            rs_thing_put(game, thing, RS_ZONE_NONE);
        if (thing != game->player && thing->zone != RS_ZONE_INVENTORY)
            thing->zone = RS_ZONE_GRAVEYARD;
        thing->entity = NULL;
        thing->wave = NULL;
        thing->opens = NULL;
        thing->key = -1;
    }
    g_clear_pointer(&game->cards.chambers, rs_chambers_free);
    g_clear_pointer(&game->board, rs_board_free);
    g_clear_pointer(&game->flood, rs_flood_free);
    g_clear_pointer(&game->waves, rs_waves_free);
    g_array_set_size(game->patrols, 0);
    g_array_set_size(game->cards.choices, 0);
    g_hash_table_remove_all(game->inert_names);
    GPtrArray *const lists[] = {game->in_play, game->graveyard,  game->hunters,
                                game->inert,   game->cards.deck, game->cards.discards};
    for (gsize i = 0; i < G_N_ELEMENTS(lists); i++)
        g_ptr_array_set_size(lists[i], 0);
}

void rs_action_load_level(RsGame *game, int depth)
{
    const RsLevel *level = rs_dungeon_level(game->dungeon, depth);
    leave_level(game);
    game->level_start = game->things->len;
    game->depth = depth;
    game->arrival_turn = game->turns;
    game->board = rs_board_new(level);
    game->flood = rs_flood_new(level->room);
    game->waves = rs_waves_new();
    game->player->cell = level->start;
    rs_populate(game);
}

static void enter_level(RsGame *game, RsEvent *event)
{
    game->state = RS_STATE_NEXT_LEVEL;
    if (game->dungeon->levels->len > 1)
        rs_game_say(game, "You arrive on level %d.", event->amount);
    rs_action_load_level(game, event->amount - 1);
    rs_event_add(game, event, (RsEvent){rs_action_rules(game)->arrive, game->player});
}

const RsEventType rs_event_enter_level = {"enter level {amount}", enter_level};

static void reach_end(RsGame *game, RsEvent *event)
{
    if (rs_game_on_last_level(game)) {
        rs_game_say(game, game->board->room->end_is_amulet ? "The amulet is yours!"
                                                           : "You have reached the stairs!");
        game->state = RS_STATE_VICTORY;
        return;
    }
    game->state = RS_STATE_NEXT_LEVEL;
    rs_event_animate(game, event, RS_ANIMATION_STAIRS);
    rs_event_add(game, event, (RsEvent){&rs_event_enter_level, .amount = game->depth + 2});
}

const RsEventType rs_event_reach_end = {"{subject} reaches the end", reach_end};

/* Monsters that are switched off wait in no zone, and come back to where they stood. */
static void switch_monsters(RsGame *game, RsEvent *event)
{
    gboolean peaceful = game->options.peaceful = !game->options.peaceful;
    g_ptr_array_set_size(game->hunters, 0);
    /* From the top, which is where a deck gives up a card at no cost. */
    GPtrArray *deck = game->cards.deck;
    g_autoptr(GPtrArray) kept = g_ptr_array_new();
    while (peaceful && deck->len) {
        RsThing *top = g_ptr_array_index(deck, deck->len - 1);
        rs_thing_put(game, top, RS_ZONE_NONE);
        if (!rs_thing_is_monster(top))
            g_ptr_array_add(kept, top);
    }
    for (guint i = kept->len; i > 0; i--)
        rs_thing_put(game, g_ptr_array_index(kept, i - 1), RS_ZONE_DECK);
    for (guint i = game->level_start; i < game->things->len; i++) {
        RsThing *thing = g_ptr_array_index(game->things, i);
        thing->alert = 0;
        if (!rs_thing_is_monster(thing) || thing->zone == RS_ZONE_INVENTORY ||
            thing->zone == RS_ZONE_WAITING)
            continue;
        if (!peaceful && thing->entity && thing->zone == RS_ZONE_NONE)
            rs_action_stand(game, thing);
        else if (peaceful || !rs_point_equal(thing->cell, game->player->cell))
            rs_thing_put(game, thing, peaceful ? RS_ZONE_NONE : RS_ZONE_BOARD);
    }
    rs_game_say(game, peaceful ? "The monsters are gone." : "The monsters are back.");
    rs_event_add(game, event, (RsEvent){rs_action_rules(game)->refresh});
}

static void use_slot(RsGame *game, int slot)
{
    static const RsEventType use = {"use {subject}", .trigger = RS_ON_USE};
    RsSlot slots[RS_INVENTORY_SLOTS];
    if (slot >= rs_thing_slots(game, slots))
        return;
    RsThing *thing = slots[slot].thing;
    if (rs_keyword_find_effect(game, thing, RS_ON_USE, NULL))
        rs_action_turn(game, (RsEvent){&use, thing, game->player}, TRUE);
    else
        rs_game_say(game, "You need only carry the %s.", thing->kind->title);
}

static void search(RsGame *game, RsEvent *event)
{
    rs_action_rules(game)->search(game, event);
}

void rs_action_press(RsGame *game, char key)
{
    static const RsEventType wait = {"{subject} waits", search, RS_ON_WAIT};
    static const RsEventType peace = {"switch the monsters", switch_monsters};
    if (key == RS_KEY_WAIT)
        rs_action_turn(game, (RsEvent){&wait, game->player}, TRUE);
    else if (key == RS_KEY_PEACE)
        rs_action_free(game, (RsEvent){&peace});
    else if (key == RS_KEY_SKIP && rs_game_on_last_level(game))
        rs_game_say(game, "This is the last level.");
    else if (key == RS_KEY_SKIP)
        rs_action_free(game, (RsEvent){&rs_event_reach_end, game->player});
    else if (key >= RS_KEY_FIRST_SLOT && key < RS_KEY_FIRST_SLOT + RS_INVENTORY_SLOTS)
        use_slot(game, key - RS_KEY_FIRST_SLOT);
}
