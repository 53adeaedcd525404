/* Free walking: a round body that slides along a finished room's colliders, in pixels. */
#pragma once

#include "resolve/finished.h"

typedef struct {
    double x, y; /* its middle */
    double radius;
} RsRoamer;

/* A body in the middle of a cell, narrow enough for a door one cell wide. */
RsRoamer rs_roam_body(const RsTheme *theme, RsPoint cell);
RsPoint rs_roam_cell(const RsRoamer *body, const RsTheme *theme);

/* Moves the body by dx,dy as far as the colliders let it. Its middle never leaves the room. */
void rs_roam_move(RsRoamer *body, const RsFinished *finished, double dx, double dy);
