/* A room's picture at the size it has on screen, in square textures that are kept from frame to
 * frame. Each distinct cell is scaled once, and an edit repaints only its own pixels, so the cost
 * of a frame does not grow with the room. Sizes are in the screen's own pixels. */
#pragma once

#include "resolve/glance.h"

#include <gtk/gtk.h>

typedef struct {
    const RsRoom *room;
    const RsFinished *finished; /* NULL shows markers */
    RsGlance *glance;           /* of the same stride, that `finished` comes from; or NULL */
    gint64 deadline; /* with a glance: the monotonic time after which no more is painted */
    int cell_width, cell_height;
    int stride; /* every so many cells are shown: more than 1 when cells are below a pixel */
    gboolean grid;
    gboolean dots; /* on empty cells */
} RsRasterStyle;

typedef struct RsRaster RsRaster;

RsRaster *rs_raster_new(void);
void rs_raster_free(RsRaster *raster);

/* Forgets everything, as it must when the room or theme is another. */
void rs_raster_reset(RsRaster *raster);
/* Forgets the picture of these cells, or of all when `cells` is NULL. */
void rs_raster_invalidate(RsRaster *raster, const RsRect *cells);

/* Draws the part `area` of the picture, one unit a pixel. Returns the time at which an animation
 * next changes it, or G_MAXINT64. While a deadline leaves it unfinished, that is `time_ms`. */
gint64 rs_raster_draw(RsRaster *raster, const RsRasterStyle *style, RsRect area, gint64 time_ms,
                      GtkSnapshot *snapshot);
