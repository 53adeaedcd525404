/* How bright each cell of a level looks. It eases towards what the player sees and remembers. */
#pragma once

#include "editor/play/stage.h"

typedef struct {
    RsRect bounds; /* the level's */
    guint8 *cells; /* 0 is dark */
} RsLighting;

/* Lets time pass for `cells`, and says whether any changed. */
gboolean rs_lighting_ease(RsLighting *lighting, const RsStage *stage, RsRect cells, double seconds);

/* Shades `picture`, which shows `cells` and is opaque, with soft edges between them. */
void rs_lighting_apply(const RsLighting *lighting, RsImage *picture, RsRect cells);
