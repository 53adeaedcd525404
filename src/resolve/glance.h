/* A finished room that is worked out only where it is looked at, for views of rooms too large to
 * resolve between two frames. It borrows the room and the theme.
 *
 * With a stride of 1 it shows what rs_resolve() would. With more, it finishes a miniature made of
 * every so many cells, without pins: right in colour, for cells that are smaller than a pixel. */
#pragma once

#include "resolve/finished.h"

typedef struct RsGlance RsGlance;

RsGlance *rs_glance_new(const RsRoom *room, const RsTheme *theme, int stride);
void rs_glance_free(RsGlance *glance);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RsGlance, rs_glance_free)

int rs_glance_stride(const RsGlance *glance);

/* The finished room or miniature, which is right in `cells` of the room and may lack the rest. */
const RsFinished *rs_glance_at(RsGlance *glance, RsRect cells);

/* As rs_finished_update(), in cells of the room. */
RsRect rs_glance_update(RsGlance *glance, RsRect changed);
