/* Names for screen readers. */
#pragma once

#include <gtk/gtk.h>

void rs_access_name(GtkWidget *widget, const char *name);
/* Names `root` and each control below it that has a tooltip and no label after that tooltip, less
 * the key in brackets at its end. */
void rs_access_name_by_tooltips(GtkWidget *root);
