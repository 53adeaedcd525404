/* Art that reaches beyond a room's grid, which a viewport leaves out. */
#pragma once

#include "editor/viewport.h"

typedef struct RsOverhang RsOverhang;

/* NULL when there is none. It borrows the theme. */
RsOverhang *rs_overhang_new(const RsFinished *finished);
void rs_overhang_free(RsOverhang *overhang);
/* From the viewport's "overlay". */
void rs_overhang_draw(const RsOverhang *overhang, RsViewport *viewport, GtkSnapshot *snapshot);
