/* A graph to point at and drag. It only asks for edits; whoever owns the graph makes them. */
#pragma once

#include "session/recipe/graph_json.h"

#include <gtk/gtk.h>

#define RS_TYPE_GRAPH_CANVAS (rs_graph_canvas_get_type())
G_DECLARE_FINAL_TYPE(RsGraphCanvas, rs_graph_canvas, RS, GRAPH_CANVAS, GtkDrawingArea)

/* The argument of the signal "gesture". */
typedef struct {
    enum {
        RS_GRAPH_SELECT, /* `node`, which may be -1 */
        RS_GRAPH_ADD,    /* a node `at` */
        RS_GRAPH_MOVE,   /* `node` to `at` */
        RS_GRAPH_LINK,   /* `node` and `other`, or unlink them */
    } kind;
    int node, other;
    RsPoint at;
} RsGraphGesture;

/* Borrows `graph` until the next call. `chosen` is a node or -1. */
void rs_graph_canvas_show(RsGraphCanvas *self, const RsDrawnGraph *graph, int chosen);
