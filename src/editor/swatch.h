/* What a marker looks like, as a widget. */
#pragma once

#include "model/markers.h"

#include <gtk/gtk.h>

/* One cell with that marker, `size` pixels square. */
GtkWidget *rs_swatch_new(const RsMarkers *markers, guint8 marker, int size);
