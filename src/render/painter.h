/* Finished rooms straight to PNG, quickly. A library has few different stacks of tiles, so each is
 * blended once and then only copied. The pixels are those of render.h. */
#pragma once

#include "base/buffer.h"
#include "render/render.h"

#define RS_PAINTER_MAX_SIDE 131072

/* For one theme, which it borrows, and one thread. */
typedef struct RsPainter RsPainter;

RsPainter *rs_painter_new(const RsTheme *theme);
void rs_painter_free(RsPainter *painter);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RsPainter, rs_painter_free)

/* Bit N of `layers` shows layer N. The bytes do not depend on what was painted before, and the
 * memory grows with the room's width but not with its height. */
void rs_painter_write_png(RsPainter *painter, const RsFinished *finished, guint64 layers, int scale,
                          RsBuffer *out);
