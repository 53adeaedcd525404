/* A level's rooms as a shuffled deck, for architects that drop rooms at random. A room comes up
 * again only when all the others have been used or would not fit. */
#pragma once

#include "dungeon/plan.h"

typedef struct RsDeck RsDeck;

/* Loads the library and reads the rules, for a level that drops `count` rooms. */
gboolean rs_deck_prepare(RsPlan *plan, RsJson level, const RsSetting *count, GError **error);

/* For dropping `count` rooms. It borrows the others. */
RsDeck *rs_deck_new(const RsPlan *plan, int count, RsRandom *random);
void rs_deck_free(RsDeck *deck);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RsDeck, rs_deck_free)

/* Tries to add a room as `node`, with its centre somewhere in `area` and `margin` cells free all
 * round. The higher `tries` is, the deeper in the deck it looks. */
gboolean rs_deck_drop(RsDeck *deck, RsSite *site, int node, RsRect area, int margin, int tries);

/* Puts the room that was dropped last at the bottom of the deck. */
void rs_deck_keep(RsDeck *deck);

/* Whether the rules allow no further room. */
gboolean rs_deck_is_empty(const RsDeck *deck);
