/* What the decoration brush paints: one tile of a theme, as pins. */
#pragma once

#include "model/pin.h"
#include "theme/theme.h"

typedef struct {
    RsTheme *theme; /* or NULL */
    RsPin pin;      /* its place does not count; a NULL `tile` paints nothing */
} RsDecoration;

/* With a NULL `tile` the brush can only erase that theme's pins. `theme` may be NULL too. */
void rs_decoration_set(RsDecoration *decoration, const RsTheme *theme, const char *tile);
