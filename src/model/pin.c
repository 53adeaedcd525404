#include "model/pin.h"

#include "base/array.h"
#include "base/hash.h"
#include "io/text.h"

static const char *const flips[] = {"none", "y", "x", "xy"}; /* by RsTurn / 2 */

RsPin rs_pin_copy(const RsPin *pin)
{
    RsPin copy = *pin;
    copy.theme = g_strdup(pin->theme);
    copy.tile = g_strdup(pin->tile);
    copy.layer = g_strdup(pin->layer);
    return copy;
}

void rs_pin_clear(RsPin *pin)
{
    g_free(pin->theme);
    g_free(pin->tile);
    g_free(pin->layer);
}

gboolean rs_pin_is_blank(const RsPin *pin)
{
    return g_str_equal(pin->tile, RS_PIN_BLANK);
}

static guint hash_place(gconstpointer pin)
{
    return rs_hash_cell(0, ((const RsPin *)pin)->x, ((const RsPin *)pin)->y);
}

static gboolean share_place(gconstpointer first, gconstpointer second)
{
    const RsPin *a = first, *b = second;
    return a->x == b->x && a->y == b->y && rs_text_same(a->theme, b->theme) &&
           (a->layer && b->layer ? rs_text_same(a->layer, b->layer) : a->layer == b->layer);
}

void rs_pins_put(GArray *pins, const RsPin *pin)
{
    /* First, since `pin` may point into the one that it replaces. */
    RsPin fresh = rs_pin_copy(pin);
    guint place = 0;
    while (place < pins->len && !share_place(&g_array_index(pins, RsPin, place), &fresh))
        place++;
    if (place < pins->len)
        g_array_remove_index(pins, place);
    if (fresh.tile)
        g_array_insert_val(pins, place, fresh);
    else
        rs_pin_clear(&fresh);
}

void rs_pins_put_at(GArray *pins, const RsPin *pin, RsPoint cell)
{
    RsPin moved = *pin;
    moved.x = cell.x;
    moved.y = cell.y;
    rs_pins_put(pins, &moved);
}

void rs_pins_put_all(GArray *pins, GArray *fresh)
{
    rs_array_merge(pins, fresh, hash_place, share_place);
}

void rs_pin_turn(RsPin *pin, RsTurn turn)
{
    pin->has_flip |= pin->turn != RS_TURN_NONE;
    if ((pin->has_flip || pin->layer) && !rs_pin_is_blank(pin))
        pin->turn = rs_turn_then(pin->turn, turn);
}

gboolean rs_pin_read_option(RsPin *pin, const char *word)
{
    if (rs_text_same(word, "loose"))
        return pin->is_loose = TRUE;
    g_auto(GStrv) parts = g_strsplit(word, "=", 2);
    if (!parts[0] || !parts[1] || !*parts[1])
        return FALSE;
    if (rs_text_same(parts[0], "layer") && !pin->layer)
        return (pin->layer = g_strdup(parts[1])) != NULL;
    pin->has_flip = TRUE;
    /* The flip comes before the rotation, in whichever order they are written. */
    for (int i = 0; rs_text_same(parts[0], "flip") && i < 4; i++) {
        if (rs_text_same(parts[1], flips[i])) {
            pin->turn = rs_turn_then((RsTurn)(2 * i), pin->turn);
            return TRUE;
        }
    }
    guint64 degrees = 0;
    if (!rs_text_same(parts[0], "rotate") ||
        !g_ascii_string_to_unsigned(parts[1], 10, 0, 270, &degrees, NULL) || degrees % 90)
        return FALSE;
    pin->turn = rs_turn_then(pin->turn, rs_turn_by_quarters((int)degrees / 90));
    return TRUE;
}

const char *rs_turn_spell(RsTurn turn, int *degrees)
{
    *degrees = turn == RS_TURN_270 ? 270 : (turn & RS_TURN_DIAGONAL ? 90 : 0);
    RsTurn flip = rs_turn_then(turn, rs_turn_by_quarters((4 - *degrees / 90) % 4));
    return flip ? flips[flip / 2] : NULL;
}

void rs_pin_append_options(const RsPin *pin, GString *line)
{
    int degrees = 0;
    const char *flip = rs_turn_spell(pin->turn, &degrees);
    if (flip || (pin->has_flip && !degrees && !pin->layer))
        g_string_append_printf(line, " flip=%s", flip ? flip : flips[0]);
    if (degrees)
        g_string_append_printf(line, " rotate=%d", degrees);
    if (pin->is_loose)
        g_string_append(line, " loose");
}
