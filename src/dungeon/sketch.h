/* A rough drawing of a graph, to aim its rooms at: no links cross, linked rooms are near each other
 * and mostly in line, and every room has space. */
#pragma once

#include "base/grid.h"
#include "dungeon/planar.h"

typedef struct {
    const int *sizes; /* by node: about how many cells across its room is */
    int gap;          /* between linked rooms, at best */
    int longest_gap;
    int clearance;     /* between rooms that are not linked */
    int squeeze;       /* from 0 to 4: how hard the drawing is pressed into a compact box */
    gboolean may_fold; /* a long, thin graph is drawn as a folded strip */
} RsSketchScale;

/* The centre of each node. The caller frees it. */
RsPoint *rs_sketch(const RsGraph *graph, const RsEmbedding *embedding, const RsSketchScale *scale,
                   RsRandom *random);
