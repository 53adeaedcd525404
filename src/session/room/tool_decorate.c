#include "session/room/painter.h"

#include "io/text.h"
#include "resolve/finished.h"

void rs_decoration_set(RsDecoration *decoration, const RsTheme *theme, const char *tile)
{
    RsDecoration fresh = {0};
    if (theme)
        fresh = (RsDecoration){rs_theme_ref(theme),
                               {.theme = g_strdup(theme->id), .tile = g_strdup(tile)}};
    g_clear_pointer(&decoration->theme, rs_theme_unref);
    rs_pin_clear(&decoration->pin);
    *decoration = fresh;
}

/* A pin on a layer of its own stays under a new tile. */
static void remove_pins(RsRoom *room, const RsTheme *theme, RsPoint cell, gboolean all)
{
    for (guint i = room->pins->len; i-- > 0;) {
        const RsPin *pin = &g_array_index(room->pins, RsPin, i);
        if (pin->x == cell.x && pin->y == cell.y && (all || !pin->layer) &&
            rs_theme_is_called(theme, pin->theme) && (all || !rs_text_same(pin->theme, theme->id)))
            g_array_remove_index(room->pins, i);
    }
}

static void drag(RsGesture *gesture)
{
    const RsDecoration *decoration = &gesture->painter->decoration;
    RsPoint *last = gesture->state;
    gesture->from = *last;
    *last = gesture->to;
    if (!decoration->theme)
        return;
    g_autoptr(GArray) runs = rs_runs_new();
    rs_painter_plan(gesture, runs);
    RsRoom *room = rs_room_copy(gesture->room);
    RS_ARRAY_EACH (const RsRun, run, runs) {
        RsRect cells =
            rs_rect_intersect((RsRect){run->x, run->y, run->length, 1}, rs_room_bounds(room));
        RS_RECT_EACH (cell, cells) {
            if (gesture->shift) {
                remove_pins(room, decoration->theme, cell, TRUE);
            } else if (decoration->pin.tile && room->pins->len < RS_ROOM_MAX_NOTES) {
                remove_pins(room, decoration->theme, cell, FALSE);
                rs_pins_put_at(room->pins, &decoration->pin, cell);
            }
        }
    }
    rs_room_document_replace(gesture->painter->document, gesture->tool->label, room);
}

static void press(RsGesture *gesture)
{
    rs_room_document_begin(gesture->painter->document, gesture->tool->label);
    *(RsPoint *)gesture->state = gesture->to;
    drag(gesture);
}

static void end(RsGesture *gesture, gboolean cancelled)
{
    rs_freehand_hooks.end(gesture, cancelled);
}

/* A tile that its theme cannot turn so stays as it is. */
static gboolean turn(RsGesture *gesture, RsTurn by)
{
    RsDecoration *decoration = &gesture->painter->decoration;
    RsPin turned = decoration->pin;
    turned.turn = rs_turn_then(turned.turn, by);
    if (turned.tile && !rs_pin_fault(&turned, decoration->theme))
        decoration->pin = turned;
    return TRUE;
}

const RsTool rs_tool_decorate = {
    .name = "decorate",
    .label = "Decorate",
    .key = "d",
    .hint = "Pick a tile on the sheet · Shift erases pins · X, Y and Z turn it",
    .flags = RS_TOOL_USES_SIZE,
    .hooks =
        &(const RsToolHooks){
            .state_size = sizeof(RsPoint), .press = press, .drag = drag, .end = end, .turn = turn},
    .plan = rs_tool_plan_stroke,
};
