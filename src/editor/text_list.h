/* Rows of plain text for a list view of any length. */
#pragma once

#include <gtk/gtk.h>

/* Gives `view` a single selection of an empty GtkStringList, which it returns, borrowed. A string's
 * first line is its row's title, and the rest is set small below that. */
GtkStringList *rs_text_list_attach(GtkListView *view);

/* Replaces the rows with `rows` (char *), whose bytes need not be valid UTF-8. */
void rs_text_list_set(GtkStringList *list, const GPtrArray *rows);
