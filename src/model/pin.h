/* A pin: a named tile fixed on a cell, for one theme. `pin: 3,2 crypt vase layer=decor flip=x`. */
#pragma once

#include "base/grid.h"

/* As a pin's tile, this blanks its layer, or with no layer the whole cell. */
#define RS_PIN_BLANK "none"

typedef struct {
    int x, y;
    char *theme;
    char *tile;
    char *layer; /* one of the theme's; NULL leaves it to the tile */
    RsTurn turn;
    gboolean has_flip; /* it states a flip, though that may be none */
    gboolean is_loose; /* it fits the walls around it, and goes when those are repainted */
} RsPin;

RsPin rs_pin_copy(const RsPin *pin);
void rs_pin_clear(RsPin *pin);
gboolean rs_pin_is_blank(const RsPin *pin);

/* Puts a copy of `pin` in `pins` (RsPin), in place of the one with its cell, theme and layer. A
 * NULL `tile` only removes that one. */
void rs_pins_put(GArray *pins, const RsPin *pin);

/* The same for a copy that lies on `cell`. */
void rs_pins_put_at(GArray *pins, const RsPin *pin, RsPoint cell);

/* The same for each of `fresh` (RsPin), which have tiles. That leaves `fresh` empty. */
void rs_pins_put_all(GArray *pins, GArray *fresh);

/* Turns the tile with its room. A pin that names neither a layer nor a flip stays upright. */
void rs_pin_turn(RsPin *pin, RsTurn turn);

/* The cells whose repainting takes a loose pin away. A wall's art reaches further up than aside. */
static inline RsRect rs_pin_reach(const RsPin *pin)
{
    return (RsRect){pin->x - 1, pin->y - 2, 3, 5};
}

/* Applies one word after the tile's name, such as "flip=x". FALSE when it is no such word. */
gboolean rs_pin_read_option(RsPin *pin, const char *word);
/* Appends the words for its turn and whether it is loose, each after a space. */
void rs_pin_append_options(const RsPin *pin, GString *line);

/* A turn as themes and pins spell it: a flip ("x", "y", "xy" or NULL), then `degrees` clockwise. */
const char *rs_turn_spell(RsTurn turn, int *degrees);
