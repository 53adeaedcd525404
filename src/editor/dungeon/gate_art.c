#include "editor/dungeon/gate_art.h"

#include "editor/drawing.h"

#include <math.h>

static const GdkRGBA ground = {0.1F, 0.1F, 0.13F, 1};

/* Draws a dark disc, and leaves `cairo` saved, with the disc's middle at 0,0 and its radius 10. */
static void begin_sign(cairo_t *cairo, graphene_point_t at, double size, guint32 rgb)
{
    GdkRGBA colour = rs_drawing_colour(rgb, 1);
    cairo_save(cairo);
    cairo_translate(cairo, at.x, at.y);
    cairo_scale(cairo, size / 10, size / 10);
    cairo_set_dash(cairo, NULL, 0, 0);
    cairo_set_line_cap(cairo, CAIRO_LINE_CAP_ROUND);
    cairo_set_line_join(cairo, CAIRO_LINE_JOIN_ROUND);
    cairo_new_path(cairo);
    cairo_arc(cairo, 0, 0, 10, 0, 2 * G_PI);
    gdk_cairo_set_source_rgba(cairo, &ground);
    cairo_fill_preserve(cairo);
    gdk_cairo_set_source_rgba(cairo, &colour);
    cairo_set_line_width(cairo, 1);
    cairo_stroke(cairo);
    cairo_set_line_width(cairo, 2);
}

static void end_sign(cairo_t *cairo)
{
    cairo_stroke(cairo);
    cairo_restore(cairo);
}

void rs_gate_art_key(cairo_t *cairo, graphene_point_t at, double size, const char *name,
                     RsKeyColours *colours)
{
    begin_sign(cairo, at, size, rs_key_colours_get(colours, name));
    cairo_rotate(cairo, -G_PI / 4);
    cairo_arc(cairo, -4, 0, 2.8, 0, 2 * G_PI);
    cairo_line_to(cairo, 6.5, 0);
    cairo_rel_line_to(cairo, 0, 3);
    cairo_move_to(cairo, 3.2, 0);
    cairo_rel_line_to(cairo, 0, 2.4);
    end_sign(cairo);
}

static void trace_lock(cairo_t *cairo, double angle)
{
    cairo_rectangle(cairo, -5, -1, 10, 7);
    cairo_fill(cairo);
    cairo_move_to(cairo, -3, 0);
    cairo_arc(cairo, 0, -3.2, 3, G_PI, 0);
    cairo_line_to(cairo, 3, 0);
}

static void trace_secret(cairo_t *cairo, double angle)
{
    cairo_arc(cairo, 0, -2.8, 3.2, G_PI, G_PI / 2);
    cairo_line_to(cairo, 0, 2);
    cairo_move_to(cairo, 0, 5.6);
    cairo_line_to(cairo, 0, 5.8);
}

static void trace_stairs(cairo_t *cairo, double angle)
{
    cairo_move_to(cairo, -6, 4.5);
    for (int step = 0; step < 5; step++)
        cairo_rel_line_to(cairo, step % 2 ? 0 : 4, step % 2 ? -4.5 : 0);
}

static void trace_arrow(cairo_t *cairo, double angle)
{
    cairo_rotate(cairo, angle);
    cairo_move_to(cairo, -5.5, 0);
    cairo_line_to(cairo, 5.5, 0);
    cairo_move_to(cairo, 1, -4.5);
    cairo_line_to(cairo, 5.5, 0);
    cairo_line_to(cairo, 1, 4.5);
}

void rs_gate_art_link(cairo_t *cairo, graphene_point_t at, double size, double angle,
                      const RsLinkKind *kind, RsKeyColours *colours)
{
    void (*traces[4])(cairo_t *, double);
    int count = 0;
    if (kind->lock)
        traces[count++] = trace_lock;
    if (kind->is_secret)
        traces[count++] = trace_secret;
    if (kind->is_passage)
        traces[count++] = trace_stairs;
    if (kind->is_one_way)
        traces[count++] = trace_arrow;
    for (int i = 0; i < count; i++) {
        double along = (i - (count - 1) / 2.0) * 1.9 * size;
        begin_sign(cairo, GRAPHENE_POINT_INIT(at.x + along * cos(angle), at.y + along * sin(angle)),
                   size, rs_key_colours_get(colours, i == 0 ? kind->lock : NULL));
        traces[i](cairo, angle);
        end_sign(cairo);
    }
}
