/* The core's pictures as GTK's. */
#pragma once

#include "base/image.h"

#include <gtk/gtk.h>

/* A copy of `image`. Safe from any thread. */
GdkTexture *rs_texture_new(const RsImage *image);
/* The part `from` of `source` at another size. Each new pixel is the mean of what it covers, so
 * pixel art stays crisp where a stretched texture would blur. Safe from any thread. */
RsImage *rs_texture_resample(const RsImage *source, RsRect from, int width, int height);

/* A widget, `size` pixels square, that shows the part `from` of `source`, crisp at any scale. */
GtkWidget *rs_texture_widget_new(const RsImage *source, RsRect from, int size);
