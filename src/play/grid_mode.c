/* Grid mode: the player walks the level cell by cell. To walk over a thing is to discard it, and to
 * see it for the first time is to draw it. */
#include "play/grid_mode.h"

#include "play/action.h"
#include "play/effect.h"
#include "play/sight.h"

RsThing *rs_grid_monster_at(const RsGame *game, RsPoint cell)
{
    RsThing *thing = rs_board_things(game->board, cell);
    while (thing && !rs_thing_is_monster(thing))
        thing = thing->next_on_cell;
    return thing;
}

gboolean rs_grid_is_free(const RsGame *game, RsPoint cell)
{
    return rs_board_can_walk(game->board, cell) && !rs_board_is_shut(game->board, cell) &&
           !rs_grid_monster_at(game, cell) && !rs_point_equal(cell, game->player->cell);
}

static void bring_into_play(RsGame *game, RsEvent *parent, RsThing *thing)
{
    static const RsEventType draw = {"draw {subject}", .trigger = RS_ON_DRAW};
    g_ptr_array_add(game->in_play, thing);
    if (!thing->drawn)
        rs_event_add(game, parent, (RsEvent){&draw, thing});
    thing->drawn = TRUE;
}

void rs_grid_notice(RsGame *game, RsEvent *parent)
{
    g_ptr_array_set_size(game->in_play, 0);
    RS_ARRAY_EACH (const RsPoint, cell, game->board->in_sight) {
        for (RsThing *thing = rs_board_things(game->board, *cell); thing;
             thing = thing->next_on_cell)
            bring_into_play(game, parent, thing);
    }
}

static void look(RsGame *game, RsEvent *event)
{
    rs_board_open(game->board, game->player->cell);
    rs_sight_look(game->board, game->player->cell, game->player->kind->sight);
    rs_grid_notice(game, event);
}

static const RsEventType look_type = {"look around", look};

static void walk_over(RsGame *game, RsEvent *parent, RsThing *thing)
{
    static const RsEventType discard = {"discard {subject}", .trigger = RS_ON_DISCARD};
    thing->discarded = TRUE;
    rs_event_add(game, parent, (RsEvent){&discard, thing, game->player});
}

static void open_door(RsGame *game, RsEvent *event)
{
    rs_board_open(game->board, event->cell);
}

static void enter_cell(RsGame *game, RsEvent *event)
{
    static const RsEventType open = {"open the door at {cell}", open_door};
    if (rs_grid_monster_at(game, event->cell))
        return;
    rs_thing_move(game, game->player, event->cell);
    if (rs_board_is_shut(game->board, event->cell))
        rs_event_add(game, event, (RsEvent){&open, .cell = event->cell});
    rs_event_add(game, event, (RsEvent){&look_type});
    for (RsThing *thing = rs_board_things(game->board, event->cell); thing;
         thing = thing->next_on_cell)
        walk_over(game, event, thing);
    if (rs_board_is_end(game->board, event->cell))
        rs_event_add(game, event, (RsEvent){&rs_event_reach_end, game->player});
}

const RsEventType rs_event_enter_cell = {"{subject} walks freely to {cell}", enter_cell};

static void press_direction(RsGame *game, RsDirection direction)
{
    static const RsEventType move = {"{subject} moves {word} to {cell}", enter_cell, RS_ON_MOVE};
    static const RsEventType bump = {"the way {word} is blocked"};
    RsPoint cell = rs_point_step(game->player->cell, direction);
    RsThing *monster = rs_grid_monster_at(game, cell);
    const char *word = rs_direction_name(direction);
    if (monster)
        rs_action_turn(game, (RsEvent){&rs_effect_attack.event, game->player, monster}, TRUE);
    else if (rs_board_can_walk(game->board, cell))
        rs_action_turn(game, (RsEvent){&move, game->player, .cell = cell, .word = word}, TRUE);
    else
        rs_action_free(game, (RsEvent){&bump, .word = word});
}

static gboolean place(RsGame *game, RsEvent *parent, RsThing *thing, const RsThing *beside)
{
    RsPoint middle = beside->zone == RS_ZONE_INVENTORY ? game->player->cell : beside->cell;
    if (!rs_board_can_walk(game->board, middle))
        return FALSE;
    thing->cell = middle;
    for (int way = 0; rs_thing_is_monster(thing) && !rs_grid_is_free(game, thing->cell); way++) {
        if (way > RS_WEST)
            return FALSE;
        thing->cell = rs_point_step(middle, way);
    }
    rs_thing_put(game, thing, RS_ZONE_BOARD);
    if (rs_board_has(game->board, thing->cell, RS_SQUARE_IN_SIGHT))
        bring_into_play(game, parent, thing);
    if (rs_point_equal(thing->cell, game->player->cell))
        walk_over(game, parent, thing);
    return TRUE;
}

const RsModeRules rs_grid_rules = {
    .arrive = &look_type,
    .refresh = &look_type,
    .monsters_turn = &rs_event_monsters_hunt,
    .press_direction = press_direction,
    .place = place,
};
