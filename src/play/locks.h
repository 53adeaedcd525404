/* Gates in play, in both modes: keys, levers, locks, one-way doors, secrets and passages. What they
 * are comes from check/gates.h, so the playtest and the proof agree. */
#pragma once

#include "check/proof.h"
#include "play/game.h"

/* What stands between the player and the far side of a gate. */
typedef enum {
    RS_BAR_NONE,
    RS_BAR_COSTS_KEY, /* it opens, and uses up a key */
    RS_BAR_NEEDS_KEY,
    RS_BAR_NEEDS_LEVER,
    RS_BAR_WRONG_WAY,
} RsBar;

/* Whether it has a lock that no key has opened yet. */
gboolean rs_locks_is_locked(const RsBoard *board, int gate);
/* For a player who comes from a side that the gate can be entered from. `gate` may be -1. */
RsBar rs_locks_bar(const RsBoard *board, int gate);
/* For a step from a cell to one beside it. */
RsBar rs_locks_bar_step(const RsBoard *board, RsPoint from, RsPoint to);
/* Whether it can be passed there and back, at no cost, by a player who knows only what was found.
 */
gboolean rs_locks_is_harmless(const RsBoard *board, int gate);
/* "It needs the key "small"." for a gate that has a lock or a bar. The caller frees it. */
char *rs_locks_explain(const RsBoard *board, int gate, RsBar bar);

/* Each adds its events under `parent`, if there is anything to do. `gate` may be -1. */

/* Finds a secret gate. */
void rs_locks_find(RsGame *game, RsEvent *parent, int gate);
/* Finds and unlocks a gate that the player goes through. */
void rs_locks_pass(RsGame *game, RsEvent *parent, int gate);
/* Takes a key or pulls a lever. */
void rs_locks_touch(RsGame *game, RsEvent *parent, RsThing *thing);

/* The player is turned back by the gate `amount`, on the way to `cell`. */
extern const RsEventType rs_event_gate_holds;

/* Takes or pulls with no event, and gives a gate the state that it had, for a resumed game. */
void rs_locks_take(RsGame *game, RsThing *thing);
void rs_locks_restore(RsGame *game, int gate, RsGateState state);

/* An order (RsOrderStep) that wins from the player's cell, with no secret if it can; or NULL. */
GArray *rs_locks_winning_order(const RsGame *game);
/* Whether `step`, or one before it in `order`, uses up a key on that gate. */
gboolean rs_locks_order_opens(const GArray *order, const RsOrderStep *step, int gate);
