/* A crisp view of a room, as markers or finished, that zooms and pans. The wheel scrolls,
 * Ctrl+wheel and a pinch zoom about the pointer, and the middle button or Space drags. In a
 * template its class is RsViewport, after g_type_ensure(RS_TYPE_VIEWPORT).
 *
 * Signals, with the arguments that follow the viewport:
 *   "overlay" (GtkSnapshot *)          Draw over the room; rs_viewport_area() says where cells are.
 *   "pointer" (const RsPointerEvent *)
 *   "moved" ()                         It was zoomed or panned. */
#pragma once

#include "check/problem.h"
#include "resolve/finished.h"

#include <gtk/gtk.h>

#define RS_TYPE_VIEWPORT (rs_viewport_get_type())
G_DECLARE_FINAL_TYPE(RsViewport, rs_viewport, RS, VIEWPORT, GtkWidget)

typedef enum {
    RS_POINTER_HOVER,
    RS_POINTER_LEAVE,
    RS_POINTER_PRESS,
    RS_POINTER_DRAG,
    RS_POINTER_RELEASE,
} RsPointerPhase;

typedef struct {
    RsPointerPhase phase;
    RsPoint cell; /* it may lie beyond the room */
    double x, y;  /* in the widget */
    guint button; /* GDK_BUTTON_PRIMARY or GDK_BUTTON_SECONDARY from press to release, else 0 */
    GdkModifierType modifiers;
} RsPointerEvent;

/* Borrows `room`, which may be NULL, until the next call. The zoom and position stay. */
void rs_viewport_set_room(RsViewport *self, const RsRoom *room);
/* Call it after editing the room: with the cells whose markers or pins changed, or with NULL after
 * any other change. Cells stay where they are on screen when the room grows. */
void rs_viewport_room_changed(RsViewport *self, const RsRect *cells);
/* A room that rolls shows its roll for its own seed plus `rerolls`; or, until it changes, an
 * `example` that is not NULL. */
void rs_viewport_set_roll(RsViewport *self, guint32 rerolls, RsExample *example);
/* The plain room that shows, or NULL. Borrowed until the room or the roll changes. */
const RsRoom *rs_viewport_shown(RsViewport *self);
/* Another number whenever more than some of its cells may be different. */
guint rs_viewport_revision(RsViewport *self);
/* Keeps a reference. With no theme, markers show. */
void rs_viewport_set_theme(RsViewport *self, const RsTheme *theme);
/* Shows markers although there is a theme. */
void rs_viewport_set_show_markers(RsViewport *self, gboolean show);
void rs_viewport_set_show_grid(RsViewport *self, gboolean show);
/* A viewport that is not movable keeps the room fitted, and leaves the wheel to its parent. */
void rs_viewport_set_movable(RsViewport *self, gboolean movable);

/* The finished room, or NULL with no room or theme. Borrowed until either changes. */
const RsFinished *rs_viewport_finished(RsViewport *self);
/* The same, but a preview may lack all that lies outside `cells`. */
const RsFinished *rs_viewport_finished_in(RsViewport *self, RsRect cells);
/* Call it before the first frame. A preview draws a large room over several frames, and only
 * roughly where cells are smaller than a pixel. */
void rs_viewport_set_preview(RsViewport *self);

/* Shows the whole room, and keeps it so when the widget is resized, until it is zoomed or panned.
 * A new viewport does this. */
void rs_viewport_fit(RsViewport *self);
gboolean rs_viewport_is_fitted(RsViewport *self);
/* Zooms in by `steps`, or out when that is negative, about the middle. */
void rs_viewport_zoom_by(RsViewport *self, int steps);
/* 1 is one sheet pixel to a pixel of the widget. */
double rs_viewport_zoom(RsViewport *self);
void rs_viewport_set_zoom(RsViewport *self, double zoom);
/* Moves the room by so many of the widget's pixels. */
void rs_viewport_pan(RsViewport *self, double dx, double dy);
/* Pans, if it must, so that the cell shows. */
void rs_viewport_reveal(RsViewport *self, RsPoint cell);
/* Takes the zoom and the middle of another viewport on the same room, without emitting "moved". */
void rs_viewport_follow(RsViewport *self, RsViewport *other);

/* Where cells are in the widget. */
graphene_rect_t rs_viewport_area(RsViewport *self, RsRect cells);
/* The cell at a place in the widget. */
RsPoint rs_viewport_cell_at(RsViewport *self, double x, double y);
/* The cells that show, whether or not the room reaches them. */
RsRect rs_viewport_visible(RsViewport *self);

/* For overlays: a tint over cells and a line just inside them. Either colour may be NULL. */
void rs_viewport_draw_box(RsViewport *self, GtkSnapshot *snapshot, RsRect cells,
                          const GdkRGBA *fill, const GdkRGBA *line);
/* For overlays: light text on a dark tag, with its middle at x,y in the widget. */
void rs_viewport_draw_tag(RsViewport *self, GtkSnapshot *snapshot, double x, double y,
                          const char *text);
/* For overlays: the colliders of the cells that show. It draws nothing when there is no theme. */
void rs_viewport_draw_colliders(RsViewport *self, GtkSnapshot *snapshot);
/* Outlines those in and next to `cells`, in the room's pixels: pits in blue, the rest in `solid`,
 * whose alpha is that of their filling. */
void rs_colliders_draw(cairo_t *cairo, const RsFinished *finished, RsRect cells, GdkRGBA solid);
