/* Small steps that widgets take to show a value. */
#pragma once

#include <gtk/gtk.h>

/* Plain text for a GtkLabel. Bytes that are not UTF-8, as in a file's name, become U+FFFD. */
void rs_display_text(gpointer label, const char *format, ...) G_GNUC_PRINTF(2, 3);
/* Shows `text` with a capital first letter. */
void rs_display_title(GtkWidget *label, const char *text);
void rs_display_style(GtkWidget *widget, const char *style, gboolean on);

/* The tooltip of an Undo or Redo button: its verb, the `step` if there is one, and its keys. */
void rs_display_step(GtkWidget *button, const char *verb, const char *step, const char *keys);

/* Has a drop-down offer `choices`. It is left alone, selection and all, if it offers them already.
 */
void rs_display_choices(GtkDropDown *list, const char *const *choices);
/* Removes the rows from the place `first` on. */
void rs_display_drop_rows(GtkListBox *list, int first);

/* Scrolls a widget in a scrolled window into view, once it is laid out. */
void rs_display_reveal(GtkWidget *widget);
