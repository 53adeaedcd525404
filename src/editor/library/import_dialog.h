/* What the files of the Import dialog share. It has two pages: the legend, and the learned look. */
#pragma once

#include "batch/import_learn.h"
#include "editor/dialog.h"
#include "editor/viewport.h"

typedef struct {
    RsDialog *dialog;
    RsWorkspace *workspace;
    GStrv paths;
    RsImport *import; /* NULL until the files are read */
    RsLegend *legend;
    gboolean has_guessed;
    RsRoom *preview;
    GHashTable *old_rooms; /* the paths that the library had before */

    /* The map of the room that shows. */
    RsMapPictures *pictures;
    const RsImportRoom *drawn;
    cairo_surface_t *original; /* or NULL */
    GError *drawing_error;
    char *hovered;         /* the key under the pointer, or NULL */
    GArray *hovered_cells; /* RsPoint: those that it fits */
    RsPoint dragged;       /* the last cell of a drag so far */

    RsImportTheme *theme; /* while the second page shows */
    RsRoom *sample;
    guint sample_number;

    /* The worker's, while there is one. */
    RsImportOptions options;
    char *layers[2];
    char *out, *root, *theme_name;
    RsImport *read;
    RsImportTheme *learned;
    RsImportReport *report;
    gboolean theme_is_in_the_way;
    GError *error;
} RsImporting;

/* In import_dialog.c. These show the legend's effect, and its rows with that. `data` is
 * the RsImporting. */
void rs_importing_show_preview(gpointer data);
void rs_importing_show_legend(RsImporting *importing);

/* In import_legend.c. */
void rs_importing_connect_legend(RsImporting *importing);
/* The one that the last import of `path` had, or else an empty one. */
RsLegend *rs_importing_first_legend(const RsWorkspace *workspace, const char *path);
/* Takes `legend` in place of the present one. */
void rs_importing_use_legend(RsImporting *importing, RsLegend *legend);

/* In import_views.c. */
void rs_importing_connect_views(RsImporting *importing);
/* The room that is chosen, or NULL. */
const RsImportRoom *rs_importing_room(RsImporting *importing);
/* Shows that room, made with `markers`; with NULL, nothing. */
void rs_importing_show_room(RsImporting *importing, const RsMarkers *markers);
/* Turns to the page of the look if there is a `theme`, and else to that of the legend. */
void rs_importing_turn_page(RsImporting *importing);
