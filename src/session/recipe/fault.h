/* The part of a recipe that an error is about, found from its place and from the nodes and links
 * that it names. */
#pragma once

#include "base/grid.h"

typedef struct {
    int level;     /* or -1 */
    int graph;     /* among the level's "graphs", or -1 when the error does not say */
    GArray *nodes; /* int */
    GArray *links; /* RsPoint: x and y are nodes */
} RsFault;

/* `text` is the recipe that gave `error`. */
RsFault *rs_fault_find(const char *text, const GError *error);
void rs_fault_free(RsFault *fault);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RsFault, rs_fault_free)

/* `fault` may be NULL. */
gboolean rs_fault_has_node(const RsFault *fault, int node);
gboolean rs_fault_has_link(const RsFault *fault, int a, int b);
