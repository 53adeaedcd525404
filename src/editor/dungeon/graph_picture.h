/* A graph at some zoom: where its nodes and links are in a widget, and how they look. */
#pragma once

#include "session/recipe/recipe_editing.h"

#include <gtk/gtk.h>

typedef struct {
    GtkWidget *widget;
    const RsRecipeEditing *editing; /* has the graph, what is chosen and what is wrong */
    double scale;
    graphene_point_t origin;  /* where the graph's 0,0 is */
    int dragged;              /* the node that follows `pointer`, or -1 */
    int target, target_link;  /* what the pointer is on, or -1 */
    graphene_point_t pointer; /* during a drag */
} RsGraphPicture;

/* Sets `scale` and `origin` so that all of it shows. */
void rs_graph_picture_fit(RsGraphPicture *self);
/* A place in the widget, as a node's `at`. */
RsPoint rs_graph_picture_place(const RsGraphPicture *self, graphene_point_t point);
/* Both give -1 for none. The dragged node does not count. */
int rs_graph_picture_node_at(const RsGraphPicture *self, graphene_point_t point);
int rs_graph_picture_link_at(const RsGraphPicture *self, graphene_point_t point);

void rs_graph_picture_draw(const RsGraphPicture *self, cairo_t *cairo);
