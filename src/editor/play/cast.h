/* The player and the things on the board as they are drawn: gliding from cell to cell, facing where
 * they go, lunging, flinching and falling. */
#pragma once

#include "editor/play/stage.h"

/* Those that have been drawn, by thing. Its values are freed with g_free(). */
typedef GHashTable RsCast;

/* Lets time pass, and says whether anyone moved. */
gboolean rs_cast_advance(RsCast *cast, const RsStage *stage, double seconds);
void rs_cast_flinch(RsCast *cast, const RsThing *thing);

/* The top left of the player's picture, in cells. */
graphene_point_t rs_cast_player_place(RsCast *cast, const RsStage *stage);

/* Draws everyone in `cells` onto `picture`, which shows those cells. */
void rs_cast_draw(RsCast *cast, const RsStage *stage, RsImage *picture, RsRect cells,
                  gint64 time_ms);
