/* The monsters' turn in grid mode. A monster hunts while it sees the player, and for a few turns
 * after. It opens no doors. */
#include "play/action.h"
#include "play/effect.h"
#include "play/grid_mode.h"
#include "play/patrol.h"
#include "play/sight.h"
#include "play/waves.h"

#define MEMORY_TURNS 5
/* A monster takes no way round that is longer than this many times the player's sight. */
#define DETOUR 3

static RsFloodAnswer ask_monster(RsPoint cell, gconstpointer board)
{
    return rs_board_can_walk(board, cell) && !rs_board_is_shut(board, cell) ? RS_FLOOD_OPEN
                                                                            : RS_FLOOD_BLOCKED;
}

/* One that keeps to its own ground comes as straight as that lets it. */
static gboolean close_in(RsGame *game, RsEvent *event)
{
    RsThing *monster = event->subject;
    for (int way = 0; way < 4; way++) {
        RsPoint cell = rs_point_step(monster->cell, (monster->id + way) % 4);
        if (rs_point_distance(cell, game->player->cell) < rs_thing_distance(game, monster) &&
            rs_grid_is_free(game, monster, cell)) {
            rs_event_add(game, event, (RsEvent){&rs_event_monster_moves, monster, .cell = cell});
            return TRUE;
        }
    }
    return FALSE;
}

static void chase(RsGame *game, RsEvent *event)
{
    RsThing *monster = event->subject;
    if (!rs_thing_is_monster(monster) || monster->zone != RS_ZONE_BOARD)
        return;
    if (rs_thing_distance(game, monster) == 1) {
        rs_event_add(game, event, (RsEvent){&rs_effect_attack.event, monster, game->player});
        return;
    }
    if (monster->ground && close_in(game, event))
        return;
    int steps = rs_flood_steps(game->flood, monster->cell);
    for (int way = 0; way < 4 && steps > 0; way++) {
        RsPoint cell = rs_point_step(monster->cell, (monster->id + way) % 4);
        if (rs_flood_steps(game->flood, cell) == steps - 1 &&
            rs_grid_is_free(game, monster, cell)) {
            rs_event_add(game, event, (RsEvent){&rs_event_monster_moves, monster, .cell = cell});
            return;
        }
    }
}

static void gather_hunters(RsGame *game)
{
    for (guint i = game->hunters->len; i > 0; i--) {
        RsThing *monster = g_ptr_array_index(game->hunters, i - 1);
        if (!rs_thing_is_alive(monster) || --monster->alert == 0)
            g_ptr_array_remove_index(game->hunters, i - 1);
    }
    RsPoint prey = game->player->cell;
    RS_PTR_ARRAY_EACH (RsThing, thing, game->in_play) {
        if (!rs_thing_is_monster(thing) || !thing->kind->pace ||
            !rs_sight_reaches(thing->cell.x - prey.x, thing->cell.y - prey.y, thing->kind->sight))
            continue;
        if (!thing->alert)
            g_ptr_array_add(game->hunters, thing);
        thing->alert = MEMORY_TURNS;
    }
}

/* The nearest goes first, so that a file of monsters moves as one. */
static int compare_hunters(gconstpointer a, gconstpointer b, gpointer flood)
{
    return rs_flood_steps(flood, (*(RsThing *const *)a)->cell) -
           rs_flood_steps(flood, (*(RsThing *const *)b)->cell);
}

static void send_hunters(RsGame *game, RsEvent *event)
{
    static const RsEventType hunts = {"{subject} hunts", chase};
    rs_flood_search(game->flood, game->player->cell, DETOUR * game->player->kind->sight, RS_NORTH,
                    ask_monster, game->board, NULL);
    g_ptr_array_sort_with_data(game->hunters, compare_hunters, game->flood);
    RS_PTR_ARRAY_EACH (RsThing, monster, game->hunters) {
        if (game->turns % monster->kind->pace == 0)
            rs_event_add(game, event, (RsEvent){&hunts, monster});
    }
}

/* The hunters go first, since they share one flood and each patrol makes its own. */
static void hunt(RsGame *game, RsEvent *event)
{
    static const RsEventType notice = {"see who came and went", rs_grid_notice};
    if (!rs_action_begin_monsters(game))
        return;
    gather_hunters(game);
    if (game->hunters->len)
        send_hunters(game, event);
    if (rs_patrols_walk(game, event) || game->hunters->len)
        rs_event_add(game, event, (RsEvent){&notice});
    rs_waves_follow(game, event);
}

const RsEventType rs_event_monsters_hunt = {"monsters' turn", hunt};
