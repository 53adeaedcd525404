/* What the two modes share, and what each must bring. For src/play only. */
#pragma once

#include "play/game.h"

typedef struct {
    /* Sets the player up on a fresh board, or takes note of things that came or went. */
    const RsEventType *arrive, *refresh;
    const RsEventType *monsters_turn;
    void (*press_direction)(RsGame *game, RsDirection direction);
    /* Puts a new thing where `beside` is, and says whether there was room. */
    gboolean (*place)(RsGame *game, RsEvent *parent, RsThing *thing, const RsThing *beside);
    /* Takes in a thing that has just come onto the board. */
    void (*join)(RsGame *game, RsEvent *parent, RsThing *thing);
    /* What waiting does besides: it finds secrets. */
    void (*search)(RsGame *game, RsEvent *wait);
} RsModeRules;

extern const RsModeRules rs_grid_rules, rs_card_rules;
const RsModeRules *rs_action_rules(const RsGame *game);

/* The monsters' turn in grid mode. */
extern const RsEventType rs_event_monsters_hunt;
/* Stairs or amulet. */
extern const RsEventType rs_event_reach_end;
/* Puts the player on `cell`, in grid mode, without counting as a move. */
extern const RsEventType rs_event_enter_cell;
/* Enters level number `amount`. */
extern const RsEventType rs_event_enter_level;

/* Starts an action that takes no turn. */
void rs_action_free(RsGame *game, RsEvent event);
/* Starts an action that takes a turn; the monsters answer if `answered`. */
void rs_action_turn(RsGame *game, RsEvent event, gboolean answered);
/* Starts the monsters' turn, unless the player has only just come down the stairs. */
gboolean rs_action_begin_monsters(RsGame *game);

/* Puts a thing on the board, at its home. A monster takes the nearest free cell of its ground, and
 * stays in no zone while monsters are off. */
void rs_action_stand(RsGame *game, RsThing *thing);

/* Plays one of the keys that both modes share. */
void rs_action_press(RsGame *game, char key);
/* Makes the level at `depth` the board, with its things on it and the player on its start. */
void rs_action_load_level(RsGame *game, int depth);
