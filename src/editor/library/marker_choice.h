/* A drop-down of markers, each with its swatch. */
#pragma once

#include "model/markers.h"

#include <gtk/gtk.h>

/* An empty array of RsMarkers, for rs_marker_choice_fill(). */
GPtrArray *rs_marker_choice_sets_new(void);
/* Adds a reference to `markers`, which may be NULL, unless it is there already. */
void rs_marker_choice_sets_add(GPtrArray *sets, const RsMarkers *markers);

/* Offers each name in `sets` once, and "outside" last. Before them comes `blank`, which stands for
 * no marker, unless that is NULL. */
void rs_marker_choice_fill(GtkDropDown *choice, GPtrArray *sets, const char *blank);

/* The chosen marker's name, borrowed; NULL for the blank. */
const char *rs_marker_choice_get(GtkDropDown *choice);
/* A name that is not on offer is added. NULL chooses the blank. */
void rs_marker_choice_set(GtkDropDown *choice, const char *name);
