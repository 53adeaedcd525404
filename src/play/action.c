#include "play/action.h"

#include "play/keyword.h"
#include "play/populate.h"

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

void rs_action_load_level(RsGame *game, int depth)
{
    const RsLevel *level = rs_dungeon_level(game->dungeon, depth);
    g_clear_pointer(&game->board, rs_board_free);
    g_clear_pointer(&game->flood, rs_flood_free);
    for (guint i = game->level_start; i < game->things->len; i++) {
        RsThing *thing = g_ptr_array_index(game->things, i);
        if (thing != game->player && thing->zone != RS_ZONE_INVENTORY)
            thing->zone = RS_ZONE_GRAVEYARD;
    }
    g_ptr_array_set_size(game->in_play, 0);
    g_ptr_array_set_size(game->graveyard, 0);
    g_ptr_array_set_size(game->hunters, 0);
    g_ptr_array_set_size(game->cards.deck, 0);
    game->level_start = game->things->len;
    game->depth = depth;
    game->arrival_turn = game->turns;
    game->board = rs_board_new(level);
    game->flood = rs_flood_new(level->room);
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
    for (guint i = game->level_start; i < game->things->len; i++) {
        RsThing *thing = g_ptr_array_index(game->things, i);
        thing->alert = 0;
        if (rs_thing_is_monster(thing) && thing->zone != RS_ZONE_INVENTORY &&
            (peaceful || !rs_point_equal(thing->cell, game->player->cell)))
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

void rs_action_press(RsGame *game, char key)
{
    static const RsEventType wait = {"{subject} waits", .trigger = RS_ON_WAIT};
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
