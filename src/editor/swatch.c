#include "editor/swatch.h"

#include "editor/texture.h"
#include "render/marker_art.h"

GtkWidget *rs_swatch_new(const RsMarkers *markers, guint8 marker, int size)
{
    g_autoptr(RsImage) image = rs_image_new(size, size);
    rs_marker_art_draw(markers, marker, image, rs_image_bounds(image));
    GtkWidget *swatch = rs_texture_widget_new(image, rs_image_bounds(image), size);
    gtk_widget_add_css_class(swatch, "swatch");
    gtk_widget_set_overflow(swatch, GTK_OVERFLOW_HIDDEN);
    return swatch;
}
