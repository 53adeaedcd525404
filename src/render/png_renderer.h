/* Finished rooms straight to PNG, quickly. A library has few different stacks of tiles, so each is
 * blended once and then only copied. The pixels are those of render.h. */
#pragma once

#include "io/buffer.h"
#include "render/render.h"

#define RS_PNG_RENDERER_MAX_SIDE 131072

/* For one theme, which it borrows, and one thread. */
typedef struct RsPngRenderer RsPngRenderer;

RsPngRenderer *rs_png_renderer_new(const RsTheme *theme);
void rs_png_renderer_free(RsPngRenderer *renderer);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RsPngRenderer, rs_png_renderer_free)

/* How many threads share a huge picture. The default, 0, is one a core. */
void rs_png_renderer_set_jobs(RsPngRenderer *renderer, int jobs);

/* Bit N of `layers` shows layer N. The bytes do not depend on what was written before, and the
 * memory grows with the room's width but not with its height. */
void rs_png_renderer_write(RsPngRenderer *renderer, const RsFinished *finished, guint64 layers,
                           int scale, RsBuffer *out);
