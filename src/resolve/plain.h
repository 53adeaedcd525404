/* The theme language read one cell at a time, in the most direct way: slow, and able to say why. */
#pragma once

#include "resolve/resolver.h"

typedef struct {
    gboolean applies;
    int art;
    RsTurn turn;
} RsOutcome;

/* What the step at `index` does at x,y if no earlier one took the cell. `why` gets the reason. */
RsOutcome rs_plain_try(const RsResolver *resolver, int index, int x, int y, GString *why);
