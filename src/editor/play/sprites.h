/* The playtest's pictures: a theme's own where it has them, else the bundled ones. */
#pragma once

#include "play/thing.h"
#include "theme/theme.h"

#include <gtk/gtk.h>

typedef struct RsSprites RsSprites;

typedef struct {
    const char *name;
    gboolean is_kind; /* `name` is a kind of object, and its icon shows */
    guint32 tint;     /* 0xrrggbb, or 0 for none */
} RsSpriteLook;

/* The sprite `name` in the colour that goes with a key and its locks. */
RsSpriteLook rs_look_of_key(const char *name, const RsLockName *key);

/* It keeps a reference to `theme` and to `kinds`. */
RsSprites *rs_sprites_new(const RsTheme *theme, const RsKinds *kinds);
void rs_sprites_free(RsSprites *sprites);

/* Its sprite. For an object it is its kind's icon where there is no such sprite, or where the thing
 * is only an ancestor's. */
RsSpriteLook rs_sprites_look(const RsSprites *sprites, const RsThing *thing);

/* One cell of the theme in size, and borrowed. An unknown name gets a question mark. */
const RsImage *rs_sprites_get(RsSprites *sprites, RsSpriteLook look);

/* Shows it crisply, at the image's pixel size. */
void rs_sprites_show_look(RsSprites *sprites, RsSpriteLook look, GtkImage *image);
static inline void rs_sprites_show(RsSprites *sprites, const char *name, GtkImage *image)
{
    rs_sprites_show_look(sprites, (RsSpriteLook){name}, image);
}
