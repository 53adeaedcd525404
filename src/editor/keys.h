/* Every key of the editor, in one table that both binds them and fills the shortcuts window. */
#pragma once

#include "base/grid.h"

#include <gtk/gtk.h>

/* So many markers have a digit. */
#define RS_MARKER_KEYS 10

typedef enum {
    RS_KEYS_WINDOW,
    RS_KEYS_ROOM,
} RsKeyScope;

/* Makes the keys of `scope` work while `widget` shows, unless the focused control wants them. */
void rs_keys_bind(GtkWidget *widget, RsKeyScope scope);
void rs_keys_show(GtkWindow *parent);

/* Where an arrow key points; 0,0 for any other key. */
RsPoint rs_keys_arrow(guint key);
