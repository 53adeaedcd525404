/* What a kind of object looks like: its icon, or its initial on its colour where it has none or the
 * icon cannot be read. Below, `name` need not be a kind of `kinds`: it then gets a question mark.
 */
#pragma once

#include "base/image.h"
#include "model/kinds.h"

#include <gtk/gtk.h>

/* 0xrrggbb */
guint32 rs_kind_icon_colour(const RsKinds *kinds, const char *name);
/* `size` pixels square. Safe from any thread. */
RsImage *rs_kind_icon_image(const RsKinds *kinds, const char *name, int size);
GtkWidget *rs_kind_icon_new(const RsKinds *kinds, const char *name, int size);

/* Textures that are kept from frame to frame, until the kinds are others. */
typedef struct RsKindIcons RsKindIcons;
RsKindIcons *rs_kind_icons_new(void);
void rs_kind_icons_free(RsKindIcons *icons);
/* `size` is in the screen's own pixels. Borrowed until the next call. */
GdkTexture *rs_kind_icons_get(RsKindIcons *icons, const RsKinds *kinds, const char *name, int size);
