/* A toggle for each theme, for work that can be done in several at once. */
#pragma once

#include "editor/workspace.h"

/* Fills `box` with the workspace's themes and those in `chosen`, which may be NULL. */
void rs_theme_chips_fill(GtkFlowBox *box, RsWorkspace *workspace, GStrv chosen);
/* The chosen themes, or NULL when there is none. The caller frees the list. */
GStrv rs_theme_chips_chosen(GtkFlowBox *box);

/* A copy of `chosen`, or the workspace's theme when that is NULL or empty. */
GStrv rs_theme_chips_or_current(GStrv chosen, RsWorkspace *workspace);

/* Loads `specs` as rs_theme_open() does: an array of RsTheme. Safe from any thread. */
GPtrArray *rs_theme_chips_open(GStrv specs, const char *base, GError **error);
