/* A level's finished room as a game has left it: an opened door becomes floor, and so does a spawn
 * marker once its monster or chest has gone from it. A secret door is wall until it is found. */
#pragma once

#include "play/game.h"
#include "resolve/finished.h"

typedef struct {
    RsRoom *room; /* a copy of the level's */
    RsTheme *theme;
    RsFinished *finished;
    /* By marker: whether it spawns; whether the theme shows it as other than floor; and the kind of
     * thing, such as a chest, that its tile is a picture of, or NULL. */
    gboolean spawns[RS_MARKERS_MAX], drawn[RS_MARKERS_MAX];
    const RsThingKind *pictured[RS_MARKERS_MAX];
} RsScenery;

/* For the level that `game` is on. */
RsScenery *rs_scenery_new(const RsGame *game, const RsTheme *theme);
void rs_scenery_free(RsScenery *scenery);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RsScenery, rs_scenery_free)

/* Brings `cells` up to date with the game. */
void rs_scenery_update(RsScenery *scenery, const RsGame *game, RsRect cells);

/* Whether the theme's tile already shows the thing, which then needs no sprite. */
gboolean rs_scenery_shows(const RsScenery *scenery, const RsThing *thing);
/* The sprite for a door or an end there that the theme does not draw, or NULL. */
const char *rs_scenery_stand_in(const RsScenery *scenery, RsPoint cell);
