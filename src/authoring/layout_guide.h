/* A stock layout's block as plain shapes: what belongs in each of its tiles. */
#pragma once

#include "base/image.h"
#include "theme/layout.h"

/* A new picture of the block in shades of `colour` (0xrrggbb), with a dark rim wherever the marker
 * ends. With `numbered`, blob and side tiles carry the mask that names their slot. */
RsImage *rs_layout_guide_draw(const RsLayout *layout, int tile_width, int tile_height,
                              guint32 colour, gboolean numbered);
