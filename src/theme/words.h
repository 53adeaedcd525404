/* Words of the theme language that both its compiler and the studio go by. */
#pragma once

/* An entry or a rule has one of these. */
#define RS_DRAWING_WAYS "tile", "layout", "roles", "wang"
/* These go with a layout or a Wang set. */
#define RS_LAYOUT_KEYS \
    "sheet", "at", "frames", "moved", "duration", "offset", "inner", "slots", "variants"
#define RS_DRAWING_KEYS RS_DRAWING_WAYS, RS_LAYOUT_KEYS

/* Of a theme that names none, from the bottom. */
#define RS_USUAL_LAYERS "ground", "detail", "shadows", "walls", "decor", "above"
