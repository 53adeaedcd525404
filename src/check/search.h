/* The states of a game and the moves between them, for proof.c.
 *
 * A state is a row of words: the player's region, then a bit for each key that is taken and for
 * each gate that a key was spent on. Its "home" is the regions that the player can go to and come
 * back from. Walking there changes nothing, so it is no move. */
#pragma once

#include "check/proof.h"

typedef guint32 RsStateWord;

typedef struct {
    RsOrderStepKind kind; /* RS_STEP_TAKE for a lever too */
    int index;            /* of the key or the gate */
    int region;           /* where RS_STEP_PASS leads */
} RsSearchMove;

typedef struct {
    const RsGates *gates;
    gboolean with_secrets, has_one_way;
    int words; /* of a state */
    gint64 work_left;

    /* Of the state that was last looked at. */
    int *held;      /* for each name, the keys in hand */
    int *shut;      /* for each spent name, the locks that are still shut */
    guint8 *places; /* for each region: 0, RS_IN_REACH or RS_AT_HOME */
    int *reached;   /* the regions in reach */
    int reached_count;
    int end; /* a region in reach that is an end, or -1 */

    /* Private. */
    int *queue;
    RsStateWord *looked; /* with `has_looked`, the state that `places` are for */
    gboolean has_looked;
} RsSearch;

enum {
    RS_IN_REACH = 1,
    RS_AT_HOME
};

void rs_search_init(RsSearch *search, const RsGates *gates, gint64 most_work);
void rs_search_clear(RsSearch *search);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(RsSearch, rs_search_clear)

/* A state in which nothing is done yet. The caller frees it. */
RsStateWord *rs_search_begin(const RsSearch *search, int region);
void rs_search_apply(const RsSearch *search, RsStateWord *state, RsSearchMove move);
/* Looks at a state, and moves its player to the first region of its home. */
void rs_search_look(RsSearch *search, RsStateWord *state);
/* Looks at it, and makes every move that cannot hurt: it takes the keys at home, and opens locks
 * when there is a key in hand for each. With `stops_at_end` it does no more once an end is in
 * reach. `made` (RsSearchMove) gets the moves, and may be NULL. */
void rs_search_gather(RsSearch *search, RsStateWord *state, gboolean stops_at_end, GArray *made);
/* Appends the moves (RsSearchMove) of the state last looked at. A spent key is taken only where it
 * can be used at once or carried off, since taking it earlier leads to the same. */
void rs_search_list_moves(RsSearch *search, const RsStateWord *state, GArray *moves);
/* For a player who can always walk back, makes states equal that differ only in where the player
 * stands and in which spent keys were taken; or, without `keeps_counts`, in any keys at all. */
void rs_search_blur(RsSearch *search, RsStateWord *state, gboolean keeps_counts);
/* Whether a player could get to where the start is out of reach. It may say so wrongly. */
gboolean rs_search_may_strand(RsSearch *search);
