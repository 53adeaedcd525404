/* The studio's panes. Each shows an RsStudio, which it borrows, and is refreshed whenever that
 * changes. A refresh sets controls, so their handlers begin by asking rs_pane_takes_input(). */
#pragma once

#include "session/theme/studio.h"

#include <gtk/gtk.h>

/* A button for each marker, and one for the rules. */
GtkWidget *rs_marker_bar_new(RsStudio *studio);
/* How the selected marker is drawn, and its collider. */
GtkWidget *rs_marker_pane_new(RsStudio *studio);
GtkWidget *rs_rule_pane_new(RsStudio *studio);
/* The selected slot's tiles and their weights. */
GtkWidget *rs_variant_pane_new(RsStudio *studio);
GtkWidget *rs_sheet_pane_new(RsStudio *studio);
GtkWidget *rs_sample_pane_new(RsStudio *studio);

gboolean rs_pane_takes_input(const RsStudio *studio);

/* Gives a drop-down these NULL-terminated choices, and selects `chosen` if it is among them. */
void rs_pane_offer(GtkDropDown *list, const char *const *choices, const char *chosen);
/* The selected choice, borrowed, or NULL. */
const char *rs_pane_chosen(GtkDropDown *list);
