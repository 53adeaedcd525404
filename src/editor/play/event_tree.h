/* The event graph as it runs: a label for each event, joined to its parent's by a line. */
#pragma once

#include "play/event.h"

#include <gtk/gtk.h>

#define RS_TYPE_EVENT_TREE (rs_event_tree_get_type())
G_DECLARE_FINAL_TYPE(RsEventTree, rs_event_tree, RS, EVENT_TREE, GtkBox)

/* It keeps nothing of `graph`. */
void rs_event_tree_show(RsEventTree *self, const RsEventGraph *graph);
