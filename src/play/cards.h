/* Card mode's decks. Each room of a level is one: what stands in it and in the corridors nearest to
 * it, cards for its floor, and the player's own cards. A level whose rooms are not linked, or that
 * has none, is a single deck. */
#pragma once

#include "dungeon/dungeon.h"
#include "play/thing.h"

typedef enum {
    RS_CHOICE_END,
    RS_CHOICE_DOOR,
    RS_CHOICE_ADD,
    RS_CHOICE_UPGRADE,
} RsCardChoiceType;

typedef struct {
    RsCardChoiceType type;
    int node;           /* where a door leads */
    const RsThingKind *kind; /* the card to add or to upgrade */
} RsCardChoice;

typedef struct {
    int node;        /* the room being played */
    int end_node;    /* the room with the stairs; -1 when they cannot be reached */
    GArray *visited; /* gboolean, by node */
    GArray *homes;   /* int: the node of each thing that came with the level, in their order */
    GPtrArray *deck; /* RsThing, the top card last */
    GPtrArray *own;  /* RsThingKind: shuffled into every new deck */
    int kills;       /* since the last reward */
    GArray *choices; /* RsCardChoice; empty until the deck and the track have run out */
    guint chosen;
} RsCards;

void rs_cards_init(RsCards *cards);
void rs_cards_clear(RsCards *cards);

/* Sorts a fresh board's things into rooms, and returns the node of the player's. */
int rs_cards_divide(RsGame *game);
/* Makes `node` the room being played, and builds its deck. */
void rs_cards_build_deck(RsGame *game, int node);
/* Fills `choices` with a reward, if one is due, and else with the ways on. */
void rs_cards_offer(RsGame *game);

/* The room that `link` leads to from `node`, or -1. */
static inline int rs_cards_beyond(const RsLink *link, int node)
{
    return link->from == node ? link->to : link->to == node ? link->from : -1;
}

/* The cells of the deck `node`. */
RsRect rs_cards_bounds(const RsLevel *level, int node);
/* "flooded hall", for the file halls/flooded-hall.room. The caller frees it. */
char *rs_cards_room_title(const RsLevel *level, int node);
