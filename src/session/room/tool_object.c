/* Places objects of the chosen kind, and selects, moves and resizes those that are there. */
#include "session/room/painter.h"

#include <math.h>

#define NONE G_MAXUINT

typedef enum {
    PLACING,
    SELECTING,
    MOVING,
    RESIZING,
    REROUTING,
} Mode;

typedef struct {
    Mode mode;
    RsPlace start;
    RsPoint edges;     /* being resized: see rs_painter_edges() */
    guint value, stop; /* being rerouted */
    guint next;        /* selected alone if the press turns out to be a click */
} State;

static const RsKind *chosen_kind(const RsGesture *gesture)
{
    const char *name = gesture->painter->kind;
    return name ? rs_kinds_find(gesture->room->markers->kinds, name) : NULL;
}

/* While a kind is chosen, an area that is not selected is taken only by its first cell, so that
 * things can be placed in it. */
static gboolean is_under_pointer(const RsGesture *gesture, guint place, gboolean as_area)
{
    const RsObject *object = &g_array_index(gesture->room->objects, RsObject, place);
    RsPlace at = gesture->exact;
    RsBox box = object->box;
    if (at.x < box.x || at.y < box.y || at.x >= box.x + box.width || at.y >= box.y + box.height ||
        rs_object_view_is_area(gesture->room, object) != as_area ||
        !rs_object_selection_shows(gesture->objects, place))
        return FALSE;
    gboolean by_all =
        !chosen_kind(gesture) || gesture->shift || rs_object_selection_has(gesture->objects, place);
    return (at.x < box.x + 1 && at.y < box.y + 1) ||
           (by_all && rs_object_covers(object, at.x, at.y));
}

/* The places (guint) of the objects there, from the top down: points lie over areas. */
static GArray *under_pointer(const RsGesture *gesture)
{
    GArray *places = g_array_new(FALSE, FALSE, sizeof(guint));
    for (int as_area = 0; as_area < 2 && !places->len; as_area++)
        for (guint place = gesture->room->objects->len; place-- > 0;)
            if (is_under_pointer(gesture, place, as_area))
                g_array_append_val(places, place);
    return places;
}

static int edge_near(double at, double start, double length, double reach)
{
    return fabs(at - start - length) <= reach ? 1 : fabs(at - start) <= reach ? -1 : 0;
}

static RsPoint edges(RsGesture *gesture)
{
    const RsObject *object = rs_object_selection_single(gesture->objects);
    if (!object || !rs_object_view_is_area(gesture->room, object))
        return (RsPoint){0};
    RsBox box = object->box;
    RsPlace at = gesture->exact;
    double reach = gesture->reach;
    if (at.x < box.x - reach || at.x > box.x + box.width + reach || at.y < box.y - reach ||
        at.y > box.y + box.height + reach)
        return (RsPoint){0};
    return (RsPoint){edge_near(at.x, box.x, box.width, reach),
                     edge_near(at.y, box.y, box.height, reach)};
}

/* The stops (RsPlace) of a value that is a cell or a path; else NULL. */
static GArray *stops_of(const RsGesture *gesture, const RsObject *object, guint index)
{
    const RsValue *value = &g_array_index(object->values, RsValue, index);
    const RsField *field =
        rs_kind_field(rs_object_kind(object, gesture->room->markers->kinds), value->key);
    gboolean has_stops = field && (field->type == RS_FIELD_CELL ||
                                   (field->type == RS_FIELD_PATH && !field->is_list));
    return has_stops ? rs_places_parse(value->value) : NULL;
}

/* A stop under the object itself cannot be taken. */
static gboolean find_stop(const RsGesture *gesture, State *state)
{
    const RsObject *object = rs_object_selection_single(gesture->objects);
    if (!object ||
        rs_point_equal(gesture->to, rs_place_cell((RsPlace){object->box.x, object->box.y})))
        return FALSE;
    for (state->value = 0; state->value < object->values->len; state->value++) {
        g_autoptr(GArray) stops = stops_of(gesture, object, state->value);
        for (state->stop = 0; stops && state->stop < stops->len; state->stop++)
            if (rs_point_equal(rs_place_cell(g_array_index(stops, RsPlace, state->stop)),
                               gesture->to))
                return TRUE;
    }
    return FALSE;
}

/* What a press would begin. `*top` gets the object that it would take, or NONE. */
static State judge(RsGesture *gesture, guint *top)
{
    State state = {chosen_kind(gesture) ? PLACING : SELECTING, gesture->exact, .next = NONE};
    *top = NONE;
    if (gesture->control && state.mode == PLACING)
        return state;
    g_autoptr(GArray) places = under_pointer(gesture);
    const guint *stack = (guint *)(gpointer)places->data;
    *top = places->len ? stack[0] : NONE;
    state.edges = edges(gesture);
    if (gesture->shift)
        state.mode = SELECTING;
    else if (state.edges.x || state.edges.y)
        state.mode = RESIZING;
    else if (find_stop(gesture, &state))
        state.mode = REROUTING;
    else if (places->len)
        state.mode = MOVING;
    /* Each click on a stack takes the next object in it. */
    for (guint i = 0; state.mode == MOVING && i < places->len && state.next == NONE; i++) {
        if (rs_object_selection_has(gesture->objects, stack[i])) {
            *top = stack[i];
            state.next = stack[(i + (gesture->objects->places->len == 1)) % places->len];
        }
    }
    return state;
}

static void deselect(RsGesture *gesture)
{
    rs_object_selection_set(gesture->objects, 0, 0);
}

static void press(RsGesture *gesture)
{
    State *state = gesture->state;
    guint top = NONE;
    *state = judge(gesture, &top);
    if (state->mode == MOVING && state->next == NONE)
        rs_object_selection_set(gesture->objects, top, 1);
    else if (state->mode == SELECTING && !gesture->shift)
        deselect(gesture);
    else if (state->mode == SELECTING)
        state->next = top;
}

/* A new object has the value that the view shows, so that it does not vanish. */
static RsObject new_object(const RsGesture *gesture, const RsKind *kind)
{
    const RsObjectView *view = &gesture->objects->view;
    RsRect cells = rs_rect_between(gesture->from, gesture->to);
    RsPoint at = kind->is_area ? (RsPoint){cells.x, cells.y} : gesture->to;
    RsObject object = rs_object_new(kind->name, (RsPlace){at.x, at.y});
    RsPlace size =
        cells.width * cells.height > 1 ? (RsPlace){cells.width, cells.height} : kind->size;
    if (kind->is_area)
        rs_object_resize(&object, (RsBox){at.x, at.y, size.x, size.y});
    if (view->only_by && rs_kind_field(kind, view->only_by) &&
        !rs_object_view_shows(view, gesture->room, &object))
        rs_object_set(&object, view->only_by, view->only);
    return object;
}

static void stretch(double *start, double *length, int edge, double by)
{
    double fresh = MAX(*length + edge * round(by), MIN(*length, 1));
    *start -= edge < 0 ? fresh - *length : 0;
    *length = fresh;
}

static void reroute(const RsGesture *gesture, const State *state, RsObject *object)
{
    g_autoptr(GArray) stops =
        state->value < object->values->len ? stops_of(gesture, object, state->value) : NULL;
    if (!stops || state->stop >= stops->len || rs_point_equal(gesture->from, gesture->to))
        return;
    g_array_index(stops, RsPlace, state->stop) = (RsPlace){gesture->to.x, gesture->to.y};
    g_autoptr(GString) text = g_string_new(NULL);
    rs_places_append(text, stops);
    rs_object_set(object, g_array_index(object->values, RsValue, state->value).key, text->str);
}

static GArray *preview(RsGesture *gesture)
{
    guint top = NONE;
    State state = gesture->pressed ? *(State *)gesture->state : judge(gesture, &top);
    const RsKind *kind = chosen_kind(gesture);
    RsPoint by = rs_point_subtract(gesture->to, gesture->from);
    gboolean edits = gesture->pressed && (state.mode == RESIZING || state.mode == REROUTING ||
                                          (state.mode == MOVING && (by.x || by.y)));
    GArray *objects = edits ? rs_object_selection_objects(gesture->objects) : rs_objects_new();
    RS_ARRAY_EACH (RsObject, object, objects) {
        RsBox box = object->box;
        stretch(&box.x, &box.width, state.edges.x, gesture->exact.x - state.start.x);
        stretch(&box.y, &box.height, state.edges.y, gesture->exact.y - state.start.y);
        if (state.mode == RESIZING)
            rs_object_resize(object, box);
        else if (state.mode == REROUTING)
            reroute(gesture, &state, object);
        else
            rs_object_carry(object, gesture->room->markers->kinds,
                            &(RsMove){.shift = {by.x, by.y}});
    }
    if (state.mode == PLACING && kind)
        g_array_append_vals(objects, (RsObject[]){new_object(gesture, kind)}, 1);
    return objects;
}

static RsRect frame(RsGesture *gesture)
{
    const RsKind *kind = chosen_kind(gesture);
    Mode mode = ((State *)gesture->state)->mode;
    gboolean has_one = mode == SELECTING || (mode == PLACING && kind && kind->is_area);
    return has_one ? rs_rect_between(gesture->from, gesture->to) : (RsRect){0};
}

static void release(RsGesture *gesture)
{
    const State *state = gesture->state;
    gboolean is_click = rs_point_equal(gesture->from, gesture->to);
    g_autoptr(GArray) objects = preview(gesture);
    if (state->mode == SELECTING && !is_click)
        rs_object_selection_add_in(gesture->objects, frame(gesture));
    else if (state->mode == SELECTING && state->next != NONE)
        rs_object_selection_toggle(gesture->objects, state->next);
    else if (state->mode == MOVING && is_click && state->next != NONE)
        rs_object_selection_set(gesture->objects, state->next, 1);
    else if (state->mode == PLACING && objects->len)
        rs_object_selection_place(gesture->objects, &g_array_index(objects, RsObject, 0));
    else
        rs_object_selection_replace(gesture->objects, state->mode == RESIZING ? "Resize" : "Move",
                                    objects);
}

static gboolean turn(RsGesture *gesture, RsTurn how)
{
    rs_object_selection_turn(gesture->objects, how);
    return gesture->objects->places->len > 0;
}

static void erase(RsGesture *gesture, const char *label)
{
    rs_object_selection_delete(gesture->objects, label);
}

const RsTool rs_tool_object = {
    .name = "object",
    .label = "Objects",
    .key = "a",
    .hint = "Click or drag to select objects · Shift adds · Ctrl+D duplicates",
    .hooks = &(const RsToolHooks){.state_size = sizeof(State),
                                  .press = press,
                                  .release = release,
                                  .preview = preview,
                                  .edges = edges,
                                  .frame = frame,
                                  .turn = turn,
                                  .erase = erase,
                                  .deselect = deselect},
};
