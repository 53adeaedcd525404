/* A legend as rows to fill in: each symbol or sign of an import, and the marker that it becomes. */
#pragma once

#include "batch/import.h"
#include "editor/viewport.h"

/* Replaces the rows of `list`. They offer the markers of `sets` (RsMarkers), and write to `legend`;
 * `changed` is called after that. The rows borrow `import` and `legend`, so fill the list again,
 * with a NULL `import` to empty it, before freeing either. */
void rs_legend_list_fill(GtkListBox *list, const RsImport *import, RsLegend *legend,
                         RsMapPictures *pictures, GPtrArray *sets, void (*changed)(gpointer data),
                         gpointer data);
/* Brings a filled list up to date with its legend. */
void rs_legend_list_update(GtkListBox *list, const RsImport *import, RsMapPictures *pictures);

/* For the overlay of a preview, `made` of `room`: shows the symbols that have no marker yet, in the
 * colours of their rows. */
void rs_legend_list_draw_blanks(RsViewport *view, GtkSnapshot *snapshot, const RsImportRoom *room,
                                const RsRoom *made, const RsLegend *legend);
