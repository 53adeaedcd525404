/* Finished rooms straight to PNG, quickly. A library has few different stacks of tiles, so each is
 * blended once and then only copied. The pixels are those of render.h. */
#pragma once

#include "base/buffer.h"
#include "render/render.h"

#define RS_PRINTER_MAX_SIDE 131072

/* For one theme, which it borrows, and one thread. */
typedef struct RsPrinter RsPrinter;

RsPrinter *rs_printer_new(const RsTheme *theme);
void rs_printer_free(RsPrinter *printer);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RsPrinter, rs_printer_free)

/* Bit N of `layers` shows layer N. The bytes do not depend on what was printed before, and the
 * memory grows with the room's width but not with its height. */
void rs_printer_write_png(RsPrinter *printer, const RsFinished *finished, guint64 layers, int scale,
                          RsBuffer *out);
