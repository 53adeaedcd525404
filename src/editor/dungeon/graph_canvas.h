/* A graph to point at, drag, zoom and drop keys on. It chooses nodes and links itself, and only
 * asks for edits. */
#pragma once

#include "session/recipe/recipe_editing.h"

#include <gtk/gtk.h>

#define RS_TYPE_GRAPH_CANVAS (rs_graph_canvas_get_type())
G_DECLARE_FINAL_TYPE(RsGraphCanvas, rs_graph_canvas, RS, GRAPH_CANVAS, GtkDrawingArea)

/* The argument of the signal "gesture". */
typedef struct {
    enum {
        RS_GRAPH_ADD,  /* a node `at` */
        RS_GRAPH_MOVE, /* `node` to `at` */
        RS_GRAPH_LINK, /* `node` and `other`, or unlink them */
        RS_GRAPH_DROP, /* `key` on the node or link that is now chosen */
    } kind;
    int node, other;
    RsPoint at;
    const char *key;
} RsGraphGesture;

void rs_graph_canvas_follow(RsGraphCanvas *self, RsRecipeEditing *editing);
/* Shows all of the graph, and keeps it so until it is zoomed or panned. */
void rs_graph_canvas_fit(RsGraphCanvas *self);
