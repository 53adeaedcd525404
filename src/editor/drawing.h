/* The plain shapes that widgets add to a snapshot. */
#pragma once

#include <gtk/gtk.h>

/* `colour` is 0xrrggbb. */
GdkRGBA rs_drawing_colour(guint32 colour, float alpha);

void rs_drawing_fill(GtkSnapshot *snapshot, graphene_rect_t area, float radius, GdkRGBA colour);
/* A line `width` wide, just inside `area`. */
void rs_drawing_outline(GtkSnapshot *snapshot, graphene_rect_t area, float radius, float width,
                        GdkRGBA colour);
/* With its top left at x,y. */
void rs_drawing_text(GtkSnapshot *snapshot, PangoLayout *layout, double x, double y,
                     GdkRGBA colour);
