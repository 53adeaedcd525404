#include "editor/swatch.h"

#include "editor/texture.h"
#include "render/marker_art.h"

static RsImage *draw(const RsMarkers *markers, guint8 marker, int width, int height)
{
    RsImage *image = rs_image_new(width, height);
    rs_marker_art_draw(markers, marker, image, rs_image_bounds(image));
    return image;
}

GdkTexture *rs_swatch_texture(const RsMarkers *markers, guint8 marker, int width, int height)
{
    g_autoptr(RsImage) image = draw(markers, marker, width, height);
    return rs_texture_new(image);
}

GtkWidget *rs_swatch_new(const RsMarkers *markers, guint8 marker, int size)
{
    g_autoptr(RsImage) image = draw(markers, marker, size, size);
    GtkWidget *swatch = rs_texture_widget_new(image, rs_image_bounds(image), size);
    gtk_widget_add_css_class(swatch, "swatch");
    gtk_widget_set_overflow(swatch, GTK_OVERFLOW_HIDDEN);
    return swatch;
}
