#include "play/resume.h"

#include "play/grid_mode.h"
#include "play/locks.h"
#include "play/waves.h"

void rs_resume_player(RsGame *game, const RsGame *before)
{
    game->turns = before->turns;
    game->random = before->random;
    game->fullness = MIN(before->fullness, game->data->fullness);
    game->player->health = MIN(before->player->health, game->player->most_health);
    game->player->attack += before->player->attack - before->player->kind->attack;
    RS_PTR_ARRAY_EACH (const RsThing, carried, before->inventory) {
        if (carried->opens)
            continue; /* it stays in its level */
        RsThing *thing =
            rs_thing_new(game, rs_game_data_kind(game->data, carried->kind->name), carried->cell);
        if (thing)
            rs_thing_put(game, thing, RS_ZONE_INVENTORY);
        if (carried == before->weapon)
            game->weapon = thing;
    }
    RS_PTR_ARRAY_EACH (const RsThingKind, own, before->cards.own) {
        const RsThingKind *kind = rs_game_data_kind(game->data, own->name);
        if (kind)
            g_ptr_array_add(game->cards.own, (gpointer)kind);
    }
}

static void carry_board(RsGame *game, const RsGame *before, RsPoint shift)
{
    RsBoard *board = game->board;
    const RsRoom *old_room = before->board->room;
    RsRect bounds = rs_room_bounds(old_room);
    RS_RECT_EACH (old, bounds) {
        RsPoint cell = rs_point_add(old, shift);
        if (rs_board_has(before->board, old, RS_SQUARE_SEEN) &&
            rs_room_get(board->room, cell.x, cell.y) == rs_room_get(old_room, old.x, old.y))
            rs_board_reveal(board, (RsRect){cell.x, cell.y, 1, 1});
        if (rs_board_has(before->board, old, RS_SQUARE_OPEN) &&
            rs_locks_is_harmless(board, rs_board_gate_at(board, cell)))
            rs_board_open(board, cell);
    }
}

static char *identify(const RsThing *thing, RsPoint shift)
{
    RsPoint home = rs_point_add(thing->home, shift);
    return g_strdup_printf("%d,%d %s", home.x, home.y, thing->kind->name);
}

static void carry_thing(RsGame *game, RsThing *thing, const RsThing *old)
{
    if (old->zone != RS_ZONE_WAITING && old->entity)
        rs_waves_restore(game, thing);
    if (old->is_used && thing->key >= 0)
        rs_locks_take(game, thing);
    thing->is_used |= old->is_used && thing->is_trigger;
    if ((rs_thing_is_gone(old) || old->zone == RS_ZONE_INVENTORY) && !thing->opens &&
        (thing->key < 0 || thing->is_used))
        rs_thing_put(game, thing, RS_ZONE_GRAVEYARD);
}

/* A thing is the same again when it is of the same kind and comes from the same cell. */
static void carry_things(RsGame *game, const RsGame *before, RsPoint shift)
{
    g_autoptr(GHashTable) olds =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_queue_free);
    for (guint i = before->level_start; i < before->things->len; i++) {
        RsThing *old = g_ptr_array_index(before->things, i);
        if (old->home.x < 0)
            continue;
        g_autofree char *name = identify(old, shift);
        if (!g_hash_table_contains(olds, name))
            g_hash_table_insert(olds, g_strdup(name), g_queue_new());
        g_queue_push_tail(g_hash_table_lookup(olds, name), old);
    }
    for (guint i = game->level_start; i < game->things->len; i++) {
        RsThing *thing = g_ptr_array_index(game->things, i);
        g_autofree char *name = identify(thing, (RsPoint){0, 0});
        GQueue *same = g_hash_table_lookup(olds, name);
        if (same && same->length)
            carry_thing(game, thing, g_queue_pop_head(same));
    }
}

static void carry_gates(RsGame *game, const RsGame *before, RsPoint shift)
{
    for (int old = 0; old < rs_board_gate_count(before->board); old++) {
        const RsGate *gate = rs_gates_gate(before->board->gates, old);
        RsPoint cell = rs_point_add(gate->entity->cell, shift), exit;
        int again = gate->to ? rs_board_passage_at(game->board, cell, &exit)
                             : rs_board_gate_at(game->board, cell);
        if (again >= 0)
            rs_locks_restore(game, again, before->board->gate_states[old]);
    }
}

static RsFloodAnswer ask_footing(RsPoint cell, gconstpointer board)
{
    return rs_board_can_walk(board, cell) && !rs_board_things(board, cell) ? RS_FLOOD_GOAL
                                                                           : RS_FLOOD_OPEN;
}

static void stand_near(RsGame *game, RsPoint cell)
{
    cell = rs_rect_nearest(rs_room_bounds(game->board->room), cell);
    if (rs_board_can_walk(game->board, cell) && !rs_grid_monster_at(game, cell))
        game->player->cell = cell;
    else
        rs_flood_search(game->flood, cell, G_MAXINT, RS_NORTH, ask_footing, game->board,
                        &game->player->cell);
}

void rs_resume_level(RsGame *game, const RsGame *before, RsPoint shift)
{
    carry_things(game, before, shift);
    carry_gates(game, before, shift);
    carry_board(game, before, shift);
    stand_near(game, rs_point_add(before->player->cell, shift));
}
