/* A level's pool of rooms as a shuffled deck, for architects that drop rooms at random. A room
 * comes up again only when all the others have been used or would not fit. */
#pragma once

#include "dungeon/plan.h"

typedef struct RsDeck RsDeck;

/* It borrows both. */
RsDeck *rs_deck_new(const RsPlan *plan, RsRandom *random);
void rs_deck_free(RsDeck *deck);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RsDeck, rs_deck_free)

/* Tries to add a room as `node`, with its centre somewhere in `area` and `margin` cells free all
 * round. The higher `tries` is, the deeper in the deck it looks. */
gboolean rs_deck_drop(RsDeck *deck, RsSite *site, int node, RsRect area, int margin, int tries);

/* Puts the room that was dropped last at the bottom of the deck. */
void rs_deck_keep(RsDeck *deck);
