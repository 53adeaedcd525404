/* What the files of the viewport share. */
#pragma once

#include "editor/raster.h"
#include "editor/viewport.h"

struct _RsViewport {
    GtkWidget parent;
    const RsRoom *room;
    RsRoom *rolled;     /* the roll that shows, made when first needed; NULL for a plain room */
    RsExample *example; /* shown in its place, or NULL */
    guint32 rerolls;
    guint revision;
    RsTheme *theme;
    RsFinished *finished; /* made when first needed */
    RsMarkers *markers;   /* those that the raster drew */
    RsRaster *raster;
    gboolean show_markers, show_grid, movable;
    guint animation;
    gboolean is_preview;
    RsGlance *close_glance, *far_glance; /* with a stride of 1, and of more; or NULL */

    double cell;               /* its width in the widget's pixels */
    double middle_x, middle_y; /* the place in the middle of the widget, in cells */
    RsPoint origin;            /* the room's, when the middle was last set */
    gboolean fitted, fit_is_due;

    GtkEventController *root_keys;
    double pointer_x, pointer_y;
    guint button; /* that is down, or 0 */
    gboolean hovering, space_is_down, panning;
    double wheel, pinch_cell;
};

/* viewport.c */
/* Makes cells about `cell` pixels wide, and keeps what is at x,y there. */
void rs_viewport_zoom_to(RsViewport *self, double cell, double x, double y);
void rs_viewport_step_zoom(RsViewport *self, int steps, double x, double y);

/* viewport_glance.c */
gboolean rs_viewport_glances(RsViewport *self);
/* Fills in the style's `finished`, `glance` and `deadline`; FALSE when this frame has no time. */
gboolean rs_viewport_finish_style(RsViewport *self, RsRasterStyle *style);
/* Returns the cells to redraw. */
RsRect rs_viewport_update_glances(RsViewport *self, RsRect changed);
void rs_viewport_forget_glances(RsViewport *self);

/* viewport_input.c */
void rs_viewport_input_init(RsViewport *self);
