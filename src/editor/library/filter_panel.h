/* The filters that do not fit beside the grid: size, doors, markers, problems and unwanted tags.
 * They fill a popover, which is built when it first opens. */
#pragma once

#include "batch/filter.h"
#include "editor/workspace.h"

typedef struct RsFilterPanel RsFilterPanel;

/* `button` owns the panel, and shows how many filters are set. */
RsFilterPanel *rs_filter_panel_attach(GtkMenuButton *button, RsWorkspace *workspace,
                                      void (*changed)(gpointer data), gpointer data);

/* Sets its conditions in `filter`, which then borrows from the panel until it changes, adds those
 * on tags to `tags`, and says whether there are any. */
gboolean rs_filter_panel_read(RsFilterPanel *panel, RsFilter *filter, GStrvBuilder *tags);
void rs_filter_panel_clear(RsFilterPanel *panel);

/* Shows only the rooms that have a problem. */
void rs_filter_panel_show_problems(RsFilterPanel *panel);
