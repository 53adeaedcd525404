/* The signs for keys and for the kinds of link, the same in the graph and on the level. Each is
 * about 2 * `size` across, with its middle at `at`. */
#pragma once

#include "session/recipe/key_colours.h"

#include <gtk/gtk.h>

void rs_gate_art_key(cairo_t *cairo, graphene_point_t at, double size, const char *name,
                     RsKeyColours *colours);
/* A sign for each thing that `kind` has, in a row along `angle`: the way that the link leads. */
void rs_gate_art_link(cairo_t *cairo, graphene_point_t at, double size, double angle,
                      const RsLinkKind *kind, RsKeyColours *colours);
