/* A player that presses keys. It explores as a person would, fights what it meets, picks up what it
 * sees and uses it when it needs it. Once it has spent long on a level, or is hungry with nothing
 * to eat, it takes the shortest way to the end, so it always finds one that can be reached. It
 * explores only where it can come back at no cost, and passes other gates in an order that wins. */
#pragma once

#include "play/game.h"

typedef struct {
    const RsGame *game;
    RsRandom random;
    int depth;
    RsFlood *flood;
    GArray *way;    /* RsPoint: the cells to go, the next one last */
    GArray *errand; /* RsRouteMove: the rest of a step of that order; or NULL */
    guint noticed;  /* how much loot it knew of when it chose that way */
    gboolean waited;
} RsBot;

/* It borrows `game`, and never changes it. */
RsBot *rs_bot_new(const RsGame *game);
void rs_bot_free(RsBot *bot);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RsBot, rs_bot_free)

/* The key to press next; 0 when the game is over or the bot has given up. */
char rs_bot_key(RsBot *bot);

/* Plays `game` until then. `stepped`, which may be NULL, is called after each key. */
void rs_bot_play(RsGame *game, void (*stepped)(const RsGame *game, gpointer data), gpointer data);

/* Its halves, for each mode. */
char rs_bot_grid_key(RsBot *bot, gboolean hurried);
char rs_bot_cards_key(RsBot *bot, gboolean hurried);
