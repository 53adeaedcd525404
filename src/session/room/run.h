/* What a tool would paint: rows of cells, in order. They may reach beyond the room. */
#pragma once

#include "model/room.h"

/* A row of cells with one marker. */
typedef struct {
    int x, y, length;
    guint8 marker;
    gunichar roll; /* the character that they get, with `marker` as its stand-in; or 0 */
} RsRun;

/* An empty array of RsRun. */
GArray *rs_runs_new(void);
/* Joins the cells to the last run where they continue it. */
void rs_runs_add(GArray *runs, int x, int y, int length, guint8 marker);
void rs_runs_add_rect(GArray *runs, RsRect rect, guint8 marker);
/* The cells of `stamp` that are not outside, with its top left at x,y. */
void rs_runs_add_stamp(GArray *runs, const RsRoom *stamp, int x, int y);
