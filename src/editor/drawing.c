#include "editor/drawing.h"

#include "base/image.h"

GdkRGBA rs_drawing_colour(guint32 colour, float alpha)
{
    RsPixel pixel = rs_pixel_from_colour(colour);
    return (GdkRGBA){pixel.r / 255.0F, pixel.g / 255.0F, pixel.b / 255.0F, alpha};
}

void rs_drawing_fill(GtkSnapshot *snapshot, graphene_rect_t area, float radius, GdkRGBA colour)
{
    GskRoundedRect outline;
    gsk_rounded_rect_init_from_rect(&outline, &area, radius);
    gtk_snapshot_push_rounded_clip(snapshot, &outline);
    gtk_snapshot_append_color(snapshot, &colour, &area);
    gtk_snapshot_pop(snapshot);
}

void rs_drawing_outline(GtkSnapshot *snapshot, graphene_rect_t area, float radius, float width,
                        GdkRGBA colour)
{
    GskRoundedRect outline;
    gsk_rounded_rect_init_from_rect(&outline, &area, radius);
    gtk_snapshot_append_border(snapshot, &outline, (float[]){width, width, width, width},
                               (GdkRGBA[]){colour, colour, colour, colour});
}

void rs_drawing_text(GtkSnapshot *snapshot, PangoLayout *layout, double x, double y, GdkRGBA colour)
{
    gtk_snapshot_save(snapshot);
    gtk_snapshot_translate(snapshot, &GRAPHENE_POINT_INIT(x, y));
    gtk_snapshot_append_layout(snapshot, layout, &colour);
    gtk_snapshot_restore(snapshot);
}
