/* What the parts of the play page show: a playtest, dressed for the level that it is on. The page
 * owns it, and tells each part when it has changed. */
#pragma once

#include "editor/play/sprites.h"
#include "play/roam.h"
#include "session/play/playtest.h"
#include "session/play/scenery.h"

typedef struct {
    RsPlaytest *playtest; /* NULL before the first game; then so are the next two */
    RsScenery *scenery;
    RsSprites *sprites;
    int depth;      /* of the scenery */
    guint restarts; /* the playtest's, when the scenery was made */
    guint serial;   /* goes up with each new scenery */
    gboolean reveal;
    gboolean roaming;
    RsRoamer body; /* while roaming */
} RsStage;

/* Takes `playtest`, which may be NULL, in place of the last. */
void rs_stage_set(RsStage *stage, RsPlaytest *playtest);
/* Call it after the game went on: it follows the player to another level or theme. */
void rs_stage_follow(RsStage *stage);

/* Walks freely in the direction dx,dy, and says whether the game went on. */
gboolean rs_stage_roam(RsStage *stage, int dx, int dy, double seconds);

static inline gboolean rs_stage_knows(const RsStage *stage, RsPoint cell)
{
    return stage->reveal || rs_board_has(stage->playtest->game->board, cell, RS_SQUARE_SEEN);
}

/* Whether the thing, which is on the board, shows: a monster only while it is in sight. */
static inline gboolean rs_stage_shows(const RsStage *stage, const RsThing *thing)
{
    return stage->reveal ||
           rs_board_has(stage->playtest->game->board, thing->cell,
                        thing->kind->role == RS_ROLE_MONSTER ? RS_SQUARE_IN_SIGHT : RS_SQUARE_SEEN);
}
