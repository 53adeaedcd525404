/* What the pads share: a drawing area with the studio's selected tile on the middle cell. */
#pragma once

#include "editor/studio/pane.h"

typedef struct {
    double scale; /* of a sheet's pixel */
    double x, y;  /* the middle cell's top left, in the widget */
} RsPadPlace;

/* Where the cell lies when `cells` of them fit the widget's height. */
RsPadPlace rs_pad_place(GtkWidget *pad, const RsTheme *theme, double cells);
/* Draws `tile`, which may be NULL, and the outline of its cell. */
void rs_pad_draw(GtkWidget *pad, cairo_t *cairo, const RsTheme *theme, const char *tile,
                 RsPadPlace place, gint64 time_ms);
