#include "play/locks.h"

RsBar rs_locks_bar(const RsBoard *board, int gate)
{
    if (gate < 0)
        return RS_BAR_NONE;
    const RsGate *read = rs_gates_gate(board->gates, gate);
    if (read->lever != RS_NO_LOCK && !board->held[read->lever])
        return RS_BAR_NEEDS_LEVER;
    if (read->lock == RS_NO_LOCK || board->gate_states[gate].is_unlocked)
        return RS_BAR_NONE;
    if (!board->held[read->lock])
        return RS_BAR_NEEDS_KEY;
    return rs_gates_name(board->gates, read->lock)->is_spent ? RS_BAR_COSTS_KEY : RS_BAR_NONE;
}

RsBar rs_locks_bar_step(const RsBoard *board, RsPoint from, RsPoint to)
{
    int gate = rs_board_gate_at(board, to);
    if (gate < 0 || gate == rs_board_gate_at(board, from))
        return RS_BAR_NONE;
    const RsGate *read = rs_gates_gate(board->gates, gate);
    if (read->is_one_way && !rs_point_equal(rs_point_step(from, read->direction), to))
        return RS_BAR_WRONG_WAY;
    return rs_locks_bar(board, gate);
}

gboolean rs_locks_is_harmless(const RsBoard *board, int gate)
{
    return gate < 0 || (rs_locks_bar(board, gate) == RS_BAR_NONE && !rs_board_hides(board, gate) &&
                        !rs_gates_gate(board->gates, gate)->is_one_way);
}

char *rs_locks_explain(const RsBoard *board, int gate, RsBar bar)
{
    if (bar == RS_BAR_WRONG_WAY)
        return g_strdup("It opens only from the other side.");
    if (bar == RS_BAR_NEEDS_LEVER)
        return g_strdup("A lever opens it.");
    const char *name = rs_gates_name(board->gates, rs_gates_gate(board->gates, gate)->lock)->name;
    static const char *const verbs[] = {"opens to", "uses up", "needs"};
    return g_strdup_printf("It %s the key \"%s\".", verbs[bar], name);
}

static RsEvent gate_event(const RsGame *game, const RsEventType *type, int gate)
{
    const RsGate *read = rs_gates_gate(game->board->gates, gate);
    return (RsEvent){type, game->player, .cell = read->entity->cell, .amount = gate,
                     .word = read->to ? "passage" : "door"};
}

static void find(RsGame *game, RsEvent *event)
{
    game->board->gate_states[event->amount].is_found = TRUE;
    rs_game_say(game, "You find a secret %s.", event->word);
}

void rs_locks_find(RsGame *game, RsEvent *parent, int gate)
{
    static const RsEventType type = {"find the secret {word} at {cell}", find};
    if (rs_board_hides(game->board, gate))
        rs_event_add(game, parent, gate_event(game, &type, gate));
}

static void unlock(RsGame *game, int gate)
{
    RsBoard *board = game->board;
    int lock = rs_gates_gate(board->gates, gate)->lock;
    const RsLockName *name = rs_gates_name(board->gates, lock);
    board->gate_states[gate].is_unlocked = TRUE;
    for (guint i = game->inventory->len; name->is_spent && i > 0; i--) {
        RsThing *key = g_ptr_array_index(game->inventory, i - 1);
        if (key->opens == name) {
            board->held[lock]--;
            rs_thing_put(game, key, RS_ZONE_GRAVEYARD);
            return;
        }
    }
}

static void use_key(RsGame *game, RsEvent *event)
{
    const RsGates *gates = game->board->gates;
    const RsLockName *name = rs_gates_name(gates, rs_gates_gate(gates, event->amount)->lock);
    unlock(game, event->amount);
    rs_game_say(game, "The key \"%s\" unlocks the %s%s.", name->name, event->word,
                name->is_spent ? ", and is used up" : "");
}

gboolean rs_locks_is_locked(const RsBoard *board, int gate)
{
    return rs_gates_gate(board->gates, gate)->lock != RS_NO_LOCK &&
           !board->gate_states[gate].is_unlocked;
}

void rs_locks_pass(RsGame *game, RsEvent *parent, int gate)
{
    static const RsEventType type = {"unlock the {word} at {cell}", use_key};
    rs_locks_find(game, parent, gate);
    if (gate >= 0 && rs_locks_is_locked(game->board, gate))
        rs_event_add(game, parent, gate_event(game, &type, gate));
}

void rs_locks_restore(RsGame *game, int gate, RsGateState state)
{
    game->board->gate_states[gate].is_found = state.is_found;
    if (state.is_unlocked && rs_locks_is_locked(game->board, gate) &&
        rs_locks_bar(game->board, gate) <= RS_BAR_COSTS_KEY)
        unlock(game, gate);
}

static void hold(RsGame *game, RsEvent *event)
{
    const RsBoard *board = game->board;
    RsBar bar = rs_locks_bar(board, event->amount);
    if (game->options.mode == RS_MODE_GRID && rs_board_gate_at(board, event->cell) == event->amount)
        bar = rs_locks_bar_step(board, game->player->cell, event->cell);
    g_autofree char *why = rs_locks_explain(board, event->amount, bar);
    rs_locks_find(game, event, event->amount);
    rs_game_say(game, "The way is shut. %s", why);
}

const RsEventType rs_event_gate_holds = {"the gate at {cell} holds", hold};

void rs_locks_take(RsGame *game, RsThing *thing)
{
    RsBoard *board = game->board;
    const GArray *keys = board->gates->keys;
    for (guint i = (guint)thing->key; i < keys->len; i++) {
        const RsKey *key = rs_gates_key(board->gates, (int)i);
        if (key->entity != thing->entity)
            break;
        board->held[key->name] += !board->taken[i];
        board->taken[i] = TRUE;
    }
    thing->is_used = TRUE;
    if (thing->opens)
        rs_thing_put(game, thing, RS_ZONE_INVENTORY);
}

static void swing_open(RsGame *game, RsEvent *event)
{
    const RsGate *gate = rs_gates_gate(game->board->gates, event->amount);
    game->board->gate_states[event->amount].is_found = TRUE;
    if (!gate->to && !rs_locks_is_locked(game->board, event->amount))
        rs_board_open(game->board, event->cell);
}

static void take(RsGame *game, RsEvent *event)
{
    static const RsEventType release = {"the lever opens the {word} at {cell}", swing_open};
    const RsBoard *board = game->board;
    RsThing *thing = event->target;
    if (thing->opens)
        rs_game_say(game, "You pick up the key \"%s\".", thing->opens->name);
    else
        rs_game_say(game, "You pull the %s. A way opens.", thing->kind->title);
    g_autoptr(GArray) barred = RS_ARRAY_NEW(int, NULL);
    for (int gate = 0; gate < (int)board->gates->gates->len; gate++)
        if (rs_locks_bar(board, gate) == RS_BAR_NEEDS_LEVER)
            g_array_append_val(barred, gate);
    rs_locks_take(game, thing);
    RS_ARRAY_EACH (const int, gate, barred)
        if (rs_locks_bar(board, *gate) != RS_BAR_NEEDS_LEVER)
            rs_event_add(game, event, gate_event(game, &release, *gate));
}

void rs_locks_touch(RsGame *game, RsEvent *parent, RsThing *thing)
{
    static const RsEventType pick_up = {"{subject} takes the key {word}", take};
    static const RsEventType pull = {"{subject} pulls {target}", take};
    if (thing->key >= 0 && !thing->is_used)
        rs_event_add(game, parent,
                     (RsEvent){thing->opens ? &pick_up : &pull, game->player, thing,
                               .word = thing->opens ? thing->opens->name : NULL});
}

GArray *rs_locks_winning_order(const RsGame *game)
{
    const RsBoard *board = game->board;
    g_autofree guint8 *opened = g_malloc0(board->gates->gates->len + 1);
    for (guint i = 0; i < board->gates->gates->len; i++)
        opened[i] = board->gate_states[i].is_unlocked;
    RsProgressMade progress = {game->player->cell, board->taken, opened};
    GArray *order = rs_find_winning_order(board->gates, &progress);
    progress.with_secrets = TRUE;
    return order ? order : rs_find_winning_order(board->gates, &progress);
}

gboolean rs_locks_order_opens(const GArray *order, const RsOrderStep *step, int gate)
{
    for (const RsOrderStep *each = (const RsOrderStep *)order->data; each <= step; each++)
        if (each->kind == RS_STEP_OPEN && each->index == gate)
            return TRUE;
    return FALSE;
}
