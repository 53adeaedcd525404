/* One playtest of a dungeon. The same data, dungeon, options and keys always give the same game.
 * Everything may be read; only src/play changes it. */
#pragma once

#include "model/flood.h"
#include "play/board.h"
#include "play/cards.h"

/* West, south, north, east; wait; use a slot; skip the level; switch the monsters off or on. */
#define RS_GAME_KEYS "hjkl.123456789>p"
#define RS_KEY_WAIT '.'
#define RS_KEY_FIRST_SLOT '1'
#define RS_KEY_SKIP '>'
#define RS_KEY_PEACE 'p'

#define RS_GAME_MESSAGES 32

typedef enum {
    RS_MODE_GRID,
    RS_MODE_CARDS,
} RsMode;

typedef enum {
    RS_STATE_AWAITING_INPUT,
    RS_STATE_PLAYER_TURN,
    RS_STATE_MONSTER_TURN,
    RS_STATE_NEXT_LEVEL,
    RS_STATE_GAME_OVER,
    RS_STATE_VICTORY,
} RsGameState;

/* By value, and NULL-terminated. */
extern const char *const rs_mode_names[];
extern const char *const rs_state_names[];

typedef struct {
    guint32 seed; /* for the dice; the dungeon has its own */
    RsMode mode;
    gboolean peaceful; /* no monsters and no hunger, and nothing hurts the player */
    gboolean animated; /* the graph waits on animations until rs_game_go_on() */
} RsGameOptions;

typedef struct RsWaves RsWaves;

struct RsGame {
    RsGameData *data;
    const RsDungeon *dungeon;
    RsGameOptions options;
    RsGameState state;
    int depth; /* the level, from 0 */
    int turns;
    int arrival_turn; /* when this level began */
    RsBoard *board;

    RsThing *player;
    RsThing *weapon; /* in the inventory, or NULL */
    int fullness;
    const RsThingKind *last_hurt_by; /* the player's own kind for hunger */

    /* All of RsThing. */
    GPtrArray *things; /* by id; owns them */
    guint level_start; /* those from here on came with this level */
    GPtrArray *inventory;
    GPtrArray *stacks;  /* the same again, as a GPtrArray for each kind; keys stack apart */
    GPtrArray *in_play; /* what is in sight, or the track from its first card on */
    GPtrArray *graveyard;
    GPtrArray *hunters;
    RsCards cards;

    /* Of this level's objects. */
    RsWaves *waves;
    GArray *patrols;
    GPtrArray *inert;        /* RsEntity: those that do nothing in play */
    GHashTable *inert_names; /* their kinds, and the loot that is no thing */

    RsEventGraph graph;
    RsRandom random;
    RsFlood *flood;
    GString *keys;                    /* those that replay the game; NULL once none can */
    char *messages[RS_GAME_MESSAGES]; /* a ring; see rs_game_message() */
    guint message_count;
    /* Told of each event as it executes; or NULL. */
    void (*watch)(const RsEvent *event, gpointer data);
    gpointer watch_data;
};

/* On the first level's start. It borrows `dungeon`. */
RsGame *rs_game_new(const RsGameData *data, const RsDungeon *dungeon, RsGameOptions options);
/* `before`, carried over to edited data and an edited dungeon whose level has moved by `shift`. The
 * player stands on the same cell, or on the nearest that can be walked; what was seen stays seen,
 * and what was slain or taken stays gone. With a NULL `shift` the level begins afresh. */
RsGame *rs_game_resume(const RsGame *before, const RsGameData *data, const RsDungeon *dungeon,
                       const RsPoint *shift);
void rs_game_free(RsGame *game);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RsGame, rs_game_free)

/* Plays one of RS_GAME_KEYS, after cutting short any animation. A key that means nothing just now
 * does nothing. */
void rs_game_press(RsGame *game, char key);
/* The key of a direction. */
char rs_game_key(RsDirection direction);

/* Puts the player on a walkable cell, in grid mode, with no turn passing: for free walking.
 * A gate that holds leaves the player where it was. */
void rs_game_place(RsGame *game, RsPoint cell);

/* The animation that the graph waits on, or NULL. */
const RsEvent *rs_game_animation(const RsGame *game);
/* Ends that animation, and runs on to the next or to the end of the action. */
void rs_game_go_on(RsGame *game);

static inline gboolean rs_game_is_over(const RsGame *game)
{
    return game->state >= RS_STATE_GAME_OVER;
}

/* In card mode, the track's first card; or NULL. */
static inline RsThing *rs_game_first_in_play(const RsGame *game)
{
    return game->in_play->len ? g_ptr_array_index(game->in_play, 0) : NULL;
}

static inline gboolean rs_game_on_last_level(const RsGame *game)
{
    return game->depth + 1 == (int)game->dungeon->levels->len;
}

void rs_game_say(RsGame *game, const char *format, ...) G_GNUC_PRINTF(2, 3);
/* The message `age` messages ago, or NULL. */
const char *rs_game_message(const RsGame *game, guint age);
