/* Small steps that the play page's parts take to show a value. */
#pragma once

#include <gtk/gtk.h>

void rs_display_text(GtkWidget *label, const char *format, ...) G_GNUC_PRINTF(2, 3);
/* Shows `text` with a capital first letter. */
void rs_display_title(GtkWidget *label, const char *text);
void rs_display_style(GtkWidget *widget, const char *style, gboolean on);
