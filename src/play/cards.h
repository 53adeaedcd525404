/* Card mode's decks. Each chamber of a level is one: what stands in it, cards for its floor, and
 * the player's own cards. */
#pragma once

#include "play/chambers.h"

typedef enum {
    RS_CHOICE_END,
    RS_CHOICE_DOOR,
    RS_CHOICE_ADD,
    RS_CHOICE_UPGRADE,
} RsCardChoiceType;

typedef struct {
    RsCardChoiceType type;
    const RsChamberWay *way; /* of a door */
    const RsThingKind *kind; /* the card to add or to upgrade */
} RsCardChoice;

typedef struct {
    RsChambers *chambers;
    int chamber;     /* the one being played */
    GArray *homes;   /* int: the chamber of each thing that came with the level, in their order */
    GPtrArray *deck; /* RsThing, the top card last */
    GPtrArray *discards; /* RsThing */
    GPtrArray *own;      /* RsThingKind: shuffled into every new deck */
    int kills;           /* since the last reward */
    GArray *choices;     /* RsCardChoice; empty until the deck and the track have run out */
    guint chosen;
} RsCards;

void rs_cards_init(RsCards *cards);
void rs_cards_clear(RsCards *cards);

/* Sorts a fresh board's things into chambers, and returns the player's. */
int rs_cards_divide(RsGame *game);
/* Makes `chamber` the one being played, and builds its deck. */
void rs_cards_build_deck(RsGame *game, int chamber);
/* Whether a thing that came with the level belongs to the chamber being played. */
gboolean rs_cards_is_here(const RsGame *game, const RsThing *thing);
/* Fills `choices` with a reward, if one is due, and else with the ways on. */
void rs_cards_offer(RsGame *game);

/* "flooded hall", for the file halls/flooded-hall.room. The caller frees it. */
char *rs_cards_title(const RsGame *game, int chamber);
