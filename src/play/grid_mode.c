/* Grid mode: the player walks the level cell by cell. To walk over a thing is to discard it, and to
 * see it for the first time is to draw it. */
#include "play/grid_mode.h"

#include "play/action.h"
#include "play/effect.h"
#include "play/locks.h"
#include "play/sight.h"
#include "play/waves.h"

/* How far from its place a monster may appear, when that is taken. */
#define MOST_WAY_MADE 12

RsThing *rs_grid_monster_at(const RsGame *game, RsPoint cell)
{
    RsThing *thing = rs_board_things(game->board, cell);
    while (thing && !rs_thing_is_monster(thing))
        thing = thing->next_on_cell;
    return thing;
}

static gboolean is_ground(const RsBoard *board, const RsThing *monster, RsPoint cell)
{
    guint8 marker = rs_room_get(board->room, cell.x, cell.y);
    return (monster->ground ? marker != RS_OUTSIDE && monster->ground >> marker & 1
                            : rs_board_can_walk(board, cell)) &&
           !rs_board_is_shut(board, cell);
}

static gboolean is_taken(const RsGame *game, RsPoint cell)
{
    return rs_grid_monster_at(game, cell) || rs_point_equal(cell, game->player->cell);
}

gboolean rs_grid_is_free(const RsGame *game, const RsThing *monster, RsPoint cell)
{
    return is_ground(game->board, monster, cell) && !is_taken(game, cell);
}

typedef struct {
    const RsGame *game;
    const RsThing *monster;
} Newcomer;

static RsFloodAnswer ask_place(RsPoint cell, gconstpointer data)
{
    const Newcomer *comer = data;
    if (!is_ground(comer->game->board, comer->monster, cell))
        return RS_FLOOD_BLOCKED;
    return is_taken(comer->game, cell) ? RS_FLOOD_OPEN : RS_FLOOD_GOAL;
}

gboolean rs_grid_make_way(RsGame *game, RsThing *monster)
{
    return !is_taken(game, monster->cell) ||
           rs_flood_search(game->flood, monster->cell, MOST_WAY_MADE, RS_NORTH, ask_place,
                           &(Newcomer){game, monster}, &monster->cell);
}

static void step(RsGame *game, RsEvent *event)
{
    if (event->subject->zone == RS_ZONE_BOARD && rs_grid_is_free(game, event->subject, event->cell))
        rs_thing_move(game, event->subject, event->cell);
}

const RsEventType rs_event_monster_moves = {"{subject} moves to {cell}", step, RS_ON_MOVE};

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
    rs_locks_touch(game, parent, thing);
    rs_event_add(game, parent, (RsEvent){&discard, thing, game->player});
}

static void open_door(RsGame *game, RsEvent *event)
{
    rs_board_open(game->board, event->cell);
}

/* Looks around, and meets what is on the player's cell. */
static void settle(RsGame *game, RsEvent *event)
{
    RsPoint cell = game->player->cell;
    rs_event_add(game, event, (RsEvent){&look_type});
    for (RsThing *thing = rs_board_things(game->board, cell); thing; thing = thing->next_on_cell)
        walk_over(game, event, thing);
    rs_waves_tread(game, event);
    if (rs_board_is_end(game->board, cell))
        rs_event_add(game, event, (RsEvent){&rs_event_reach_end, game->player});
}

static void arrive(RsGame *game, RsEvent *event)
{
    look(game, event);
    for (RsThing *thing = rs_board_things(game->board, game->player->cell); thing;
         thing = thing->next_on_cell)
        if (thing->entity && thing->entity->object && !rs_thing_is_monster(thing))
            walk_over(game, event, thing);
    rs_waves_tread(game, event);
}

/* A monster on the far end changes places with the player. */
static void come_out(RsGame *game, RsEvent *event)
{
    RsThing *monster = rs_grid_monster_at(game, event->cell);
    if (monster)
        rs_thing_move(game, monster, game->player->cell);
    rs_thing_move(game, game->player, event->cell);
    settle(game, event);
}

static void try_passage(RsGame *game, RsEvent *event)
{
    static const RsEventType out = {"{subject} comes out of the passage at {cell}", come_out};
    RsPoint exit;
    int gate = rs_board_passage_at(game->board, event->cell, &exit);
    if (rs_locks_bar(game->board, gate) > RS_BAR_COSTS_KEY) {
        rs_event_add(game, event,
                     (RsEvent){&rs_event_gate_holds, .cell = event->cell, .amount = gate});
        return;
    }
    rs_locks_pass(game, event, gate);
    rs_event_add(game, event, (RsEvent){&out, game->player, .cell = exit});
}

static gboolean take_passage(RsGame *game, RsEvent *parent)
{
    static const RsEventType type = {"{subject} tries the passage at {cell}", try_passage};
    RsPoint cell = game->player->cell, exit;
    return rs_board_passage_at(game->board, cell, &exit) >= 0 &&
           rs_event_add(game, parent, (RsEvent){&type, game->player, .cell = cell});
}

static void enter_cell(RsGame *game, RsEvent *event)
{
    static const RsEventType open = {"open the door at {cell}", open_door};
    static const RsEventType shut = {"the one-way door at {cell} shuts"};
    const RsBoard *board = game->board;
    RsPoint from = game->player->cell;
    int left = rs_board_gate_at(board, from), gate = rs_board_gate_at(board, event->cell);
    if (rs_grid_monster_at(game, event->cell) ||
        rs_locks_bar_step(board, from, event->cell) > RS_BAR_COSTS_KEY)
        return;
    rs_thing_move(game, game->player, event->cell);
    if (left >= 0 && left != gate && rs_gates_gate(board->gates, left)->is_one_way)
        rs_event_add(game, event, (RsEvent){&shut, .cell = from});
    if (gate != left)
        rs_locks_pass(game, event, gate);
    if (rs_board_is_shut(board, event->cell))
        rs_event_add(game, event, (RsEvent){&open, .cell = event->cell});
    settle(game, event);
    take_passage(game, event);
}

const RsEventType rs_event_enter_cell = {"{subject} walks freely to {cell}", enter_cell};

static RsThing *lever_at(const RsGame *game, RsPoint cell)
{
    RsThing *thing = rs_board_things(game->board, cell);
    while (thing && (thing->key < 0 || thing->is_used))
        thing = thing->next_on_cell;
    return thing;
}

static void reach(RsGame *game, RsEvent *event)
{
    rs_locks_touch(game, event, event->target);
    rs_event_add(game, event, (RsEvent){&look_type});
}

static void press_direction(RsGame *game, RsDirection direction)
{
    static const RsEventType move = {"{subject} moves {word} to {cell}", enter_cell, RS_ON_MOVE};
    static const RsEventType reaches = {"{subject} reaches for {target}", reach};
    static const RsEventType bump = {"the way {word} is blocked"};
    const RsBoard *board = game->board;
    RsPoint cell = rs_point_step(game->player->cell, direction);
    RsThing *monster = rs_grid_monster_at(game, cell);
    const char *word = rs_direction_name(direction);
    if (monster)
        rs_action_turn(game, (RsEvent){&rs_effect_attack.event, game->player, monster}, TRUE);
    else if (rs_locks_bar_step(board, game->player->cell, cell) > RS_BAR_COSTS_KEY)
        rs_action_free(game, (RsEvent){&rs_event_gate_holds, .cell = cell,
                                       .amount = rs_board_gate_at(board, cell)});
    else if (rs_board_can_walk(board, cell))
        rs_action_turn(game, (RsEvent){&move, game->player, .cell = cell, .word = word}, TRUE);
    else if (lever_at(game, cell))
        rs_action_turn(game, (RsEvent){&reaches, game->player, lever_at(game, cell)}, TRUE);
    else
        rs_action_free(game, (RsEvent){&bump, .word = word});
}

static void search(RsGame *game, RsEvent *event)
{
    if (take_passage(game, event))
        return;
    for (RsDirection way = RS_NORTH; way <= RS_WEST; way++) {
        RsPoint cell = rs_point_step(game->player->cell, way), exit;
        rs_locks_find(game, event, rs_board_gate_at(game->board, cell));
        rs_locks_find(game, event, rs_board_passage_at(game->board, cell, &exit));
    }
}

static void join(RsGame *game, RsEvent *parent, RsThing *thing)
{
    if (rs_board_has(game->board, thing->cell, RS_SQUARE_IN_SIGHT))
        bring_into_play(game, parent, thing);
    if (rs_point_equal(thing->cell, game->player->cell))
        walk_over(game, parent, thing);
}

static gboolean place(RsGame *game, RsEvent *parent, RsThing *thing, const RsThing *beside)
{
    RsPoint middle = beside->zone == RS_ZONE_INVENTORY ? game->player->cell : beside->cell;
    /* What a swimmer or a flier drops lands by the player. */
    if (beside->ground && !rs_board_can_walk(game->board, middle))
        middle = game->player->cell;
    if (!rs_board_can_walk(game->board, middle))
        return FALSE;
    thing->cell = middle;
    for (int way = 0; rs_thing_is_monster(thing) && !rs_grid_is_free(game, thing, thing->cell);
         way++) {
        if (way > RS_WEST)
            return FALSE;
        thing->cell = rs_point_step(middle, way);
    }
    rs_thing_put(game, thing, RS_ZONE_BOARD);
    join(game, parent, thing);
    return TRUE;
}

static const RsEventType arrive_type = {"look around", arrive};

const RsModeRules rs_grid_rules = {
    .arrive = &arrive_type,
    .refresh = &look_type,
    .monsters_turn = &rs_event_monsters_hunt,
    .press_direction = press_direction,
    .place = place,
    .join = join,
    .search = search,
};
