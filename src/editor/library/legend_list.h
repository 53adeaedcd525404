/* A legend as rows to fill in: each symbol of an import, and the marker that it becomes. */
#pragma once

#include "batch/import.h"

#include <gtk/gtk.h>

/* Replaces the rows of `list`. They offer the markers of `sets` (RsMarkers), and write to `legend`;
 * `changed` is called after that. The rows borrow `import` and `legend`, so fill the list again,
 * with a NULL `import` to empty it, before freeing either. */
void rs_legend_list_fill(GtkListBox *list, const RsImport *import, RsLegend *legend,
                         GPtrArray *sets, void (*changed)(gpointer data), gpointer data);
