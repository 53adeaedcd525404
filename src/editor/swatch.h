/* What a marker looks like, on the canvas and wherever else it is shown. */
#pragma once

#include "model/markers.h"

#include <gtk/gtk.h>

/* One cell with that marker, `width` x `height` pixels. */
GdkTexture *rs_swatch_texture(const RsMarkers *markers, guint8 marker, int width, int height);
/* The same as a widget, `size` pixels square. */
GtkWidget *rs_swatch_new(const RsMarkers *markers, guint8 marker, int size);
