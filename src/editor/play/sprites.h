/* The playtest's pictures: a theme's own where it has them, else the bundled ones. */
#pragma once

#include "theme/theme.h"

#include <gtk/gtk.h>

typedef struct RsSprites RsSprites;

/* It keeps a reference to `theme`. */
RsSprites *rs_sprites_new(const RsTheme *theme);
void rs_sprites_free(RsSprites *sprites);

/* One cell of the theme in size, and borrowed. An unknown name gets a question mark. */
const RsImage *rs_sprites_get(RsSprites *sprites, const char *name);

/* Shows the sprite crisply, at the image's pixel size. */
void rs_sprites_show(RsSprites *sprites, const char *name, GtkImage *image);
