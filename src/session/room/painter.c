#include "session/room/painter.h"

#include "session/room/clip.h"

#include <stdlib.h>

typedef enum {
    IDLE,
    STROKING, /* inside an undo step */
    SHAPING,
    SELECTING,
    MOVING,
    PICKING,
} Phase;

/* Points count from the room's origin, so that they stay on their cells when the room grows. */
struct _RsPainter {
    GObject parent;
    RsRoomDocument *document;
    RsSelection *selection;
    RsPainterOptions options;
    RsRoom *stamp;
    Phase phase;
    RsPoint pointer, pressed, last_painted;
    gboolean has_pointer, has_painted, shift;
    RsPoint mirror_sum; /* of a point and its mirror image */
};

enum {
    OPTIONS_CHANGED,
    GHOST_CHANGED,
    INSPECT,
    SIGNALS,
};
static guint signals[SIGNALS];

static const RsRect everywhere = {-RS_ROOM_MAX_SIDE, -RS_ROOM_MAX_SIDE, 3 * RS_ROOM_MAX_SIDE,
                                  3 * RS_ROOM_MAX_SIDE};

G_DEFINE_FINAL_TYPE(RsPainter, rs_painter, G_TYPE_OBJECT)

static const RsRoom *room_of(RsPainter *self)
{
    return rs_room_document_room(self->document);
}

static RsPoint cell_of(RsPainter *self, RsPoint point)
{
    RsPoint origin = room_of(self)->origin;
    return (RsPoint){point.x + origin.x, point.y + origin.y};
}

static void announce_ghost(RsPainter *self)
{
    g_signal_emit(self, signals[GHOST_CHANGED], 0);
}

static void announce_options(RsPainter *self)
{
    g_signal_emit(self, signals[OPTIONS_CHANGED], 0);
    announce_ghost(self);
}

/* Keeps what a stroke has painted, and forgets any other gesture. */
static void stop_gesture(RsPainter *self)
{
    Phase phase = self->phase;
    self->phase = IDLE;
    if (phase == STROKING)
        rs_room_document_end(self->document);
}

static void drop_document(RsPainter *self)
{
    stop_gesture(self);
    g_clear_pointer(&self->selection, rs_selection_free);
    if (self->document)
        g_signal_handlers_disconnect_by_data(self->document, self);
    g_clear_object(&self->document);
}

static void rs_painter_finalize(GObject *object)
{
    RsPainter *self = RS_PAINTER(object);
    drop_document(self);
    g_clear_pointer(&self->stamp, rs_room_free);
    G_OBJECT_CLASS(rs_painter_parent_class)->finalize(object);
}

static void rs_painter_class_init(RsPainterClass *class)
{
    G_OBJECT_CLASS(class)->finalize = rs_painter_finalize;
    signals[OPTIONS_CHANGED] = g_signal_new("options-changed", RS_TYPE_PAINTER, G_SIGNAL_RUN_LAST,
                                            0, NULL, NULL, NULL, G_TYPE_NONE, 0);
    signals[GHOST_CHANGED] = g_signal_new("ghost-changed", RS_TYPE_PAINTER, G_SIGNAL_RUN_LAST, 0,
                                          NULL, NULL, NULL, G_TYPE_NONE, 0);
    signals[INSPECT] = g_signal_new("inspect", RS_TYPE_PAINTER, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                    NULL, G_TYPE_NONE, 2, G_TYPE_INT, G_TYPE_INT);
}

static void rs_painter_init(RsPainter *self)
{
    self->options =
        (RsPainterOptions){.tool = &rs_tool_brush, .marker = RS_WALL, .size = 1, .filled = TRUE};
}

RsPainter *rs_painter_new(void)
{
    return g_object_new(RS_TYPE_PAINTER, NULL);
}

static void centre_mirrors(RsPainter *self)
{
    if (!self->document || !(self->options.mirror_x || self->options.mirror_y))
        return;
    const RsRoom *room = room_of(self);
    RsRect box = rs_clip_content(room);
    box = rs_rect_shift(rs_rect_is_empty(box) ? rs_room_bounds(room) : box, -room->origin.x,
                        -room->origin.y);
    self->mirror_sum = (RsPoint){2 * box.x + box.width - 1, 2 * box.y + box.height - 1};
}

/* The marker and the stamp must be of the room's marker set. */
static void follow_markers(RsPainter *self)
{
    const RsMarkers *markers = room_of(self)->markers;
    if (self->stamp && self->stamp->markers != markers) {
        g_autofree char *text = rs_clip_print(self->stamp);
        rs_room_free(self->stamp);
        self->stamp = rs_room_parse(text, strlen(text), NULL, markers, NULL);
        announce_options(self);
    }
    if (self->options.marker >= markers->count)
        rs_painter_choose_marker(self, RS_WALL);
}

static void on_room_changed(RsPainter *self, const RsRect *cells)
{
    if (cells)
        return;
    follow_markers(self);
    if (self->phase == IDLE)
        centre_mirrors(self);
}

void rs_painter_set_document(RsPainter *self, RsRoomDocument *document)
{
    if (document == self->document)
        return;
    drop_document(self);
    self->has_pointer = self->has_painted = FALSE;
    if (document) {
        self->document = g_object_ref(document);
        self->selection = rs_selection_new(document);
        g_signal_connect_swapped(document, "changed", G_CALLBACK(on_room_changed), self);
        on_room_changed(self, NULL);
    }
    announce_ghost(self);
}

RsRoomDocument *rs_painter_document(RsPainter *self)
{
    return self->document;
}

RsSelection *rs_painter_selection(RsPainter *self)
{
    return self->selection;
}

RsPainterOptions rs_painter_options(RsPainter *self)
{
    return self->options;
}

void rs_painter_set_options(RsPainter *self, RsPainterOptions options)
{
    if (options.tool != self->options.tool) {
        stop_gesture(self);
        if (self->selection)
            rs_selection_set(self->selection, (RsRect){0});
    }
    options.size = CLAMP(options.size, 1, RS_BRUSH_MAX_SIZE);
    gboolean new_mirror =
        options.mirror_x != self->options.mirror_x || options.mirror_y != self->options.mirror_y;
    self->options = options;
    if (new_mirror)
        centre_mirrors(self);
    announce_options(self);
}

void rs_painter_choose_marker(RsPainter *self, guint8 marker)
{
    if (self->document && marker >= room_of(self)->markers->count)
        return;
    RsPainterOptions options = self->options;
    options.marker = marker;
    if (!(options.tool->flags & RS_TOOL_USES_MARKER))
        options.tool = &rs_tool_brush;
    g_clear_pointer(&self->stamp, rs_room_free);
    rs_painter_set_options(self, options);
}

const RsRoom *rs_painter_stamp(RsPainter *self)
{
    return self->options.tool->flags & RS_TOOL_USES_STAMP ? self->stamp : NULL;
}

RsPoint rs_painter_mirror_sum(RsPainter *self)
{
    return cell_of(self, cell_of(self, self->mirror_sum));
}

/* Mirror images are numbered by their bits: 1 flips x and 2 flips y. */
static gboolean paints_image(RsPainter *self, int image)
{
    return (!(image & 1) || self->options.mirror_x) && (!(image & 2) || self->options.mirror_y);
}

static RsPoint mirrored(RsPoint cell, RsPoint sum, int image)
{
    return (RsPoint){image & 1 ? sum.x - cell.x : cell.x, image & 2 ? sum.y - cell.y : cell.y};
}

static GArray *plan_image(RsPainter *self, RsPoint from, RsPoint to, int image, RsRect limit)
{
    const RsPainterOptions *options = &self->options;
    RsPoint sum = rs_painter_mirror_sum(self);
    RsGesture gesture = {
        room_of(self), cell_of(self, from), cell_of(self, to),      options->marker,
        options->size, options->filled,     rs_painter_stamp(self), limit};
    GArray *runs = rs_runs_new();
    if (options->tool->flags & RS_TOOL_READS_ROOM) {
        gesture.from = mirrored(gesture.from, sum, image);
        gesture.to = mirrored(gesture.to, sum, image);
        options->tool->plan(&gesture, runs);
        return runs;
    }
    options->tool->plan(&gesture, runs);
    for (guint i = 0; i < runs->len; i++) {
        RsRun *run = &g_array_index(runs, RsRun, i);
        RsPoint start = mirrored((RsPoint){run->x, run->y}, sum, image);
        run->x = image & 1 ? start.x - run->length + 1 : start.x;
        run->y = start.y;
    }
    return runs;
}

/* Whether a gesture on the axis is its own mirror image, and must not be made twice. */
static gboolean repeats_itself(RsPainter *self, RsPoint from, RsPoint to, int image)
{
    RsPoint sum = self->mirror_sum;
    gboolean on_x = 2 * from.x == sum.x && 2 * to.x == sum.x;
    gboolean on_y = 2 * from.y == sum.y && 2 * to.y == sum.y;
    return self->options.tool->flags & RS_TOOL_READS_ROOM &&
           ((image & 1 && on_x) || (image & 2 && on_y));
}

static void paint(RsPainter *self, RsPoint from, RsPoint to)
{
    rs_room_document_begin(self->document, self->options.tool->label);
    for (int image = 0; image < 4; image++)
        if (paints_image(self, image) && !repeats_itself(self, from, to, image)) {
            g_autoptr(GArray) runs = plan_image(self, from, to, image, everywhere);
            rs_room_document_paint(self->document, runs);
        }
    self->last_painted = to;
    self->has_painted = TRUE;
    rs_room_document_end(self->document);
}

static RsPoint stroke_start(RsPainter *self)
{
    gboolean continues =
        self->shift && self->has_painted && self->options.tool->kind == RS_TOOL_FREEHAND;
    return continues ? self->last_painted : self->pointer;
}

static RsPoint shape_end(RsPainter *self)
{
    if (!self->shift || self->phase != SHAPING)
        return self->pointer;
    int dx = self->pointer.x - self->pressed.x, dy = self->pointer.y - self->pressed.y;
    gboolean is_line = self->options.tool->flags & RS_TOOL_IS_LINE;
    int side = MAX(abs(dx), abs(dy));
    int width = is_line && 2 * abs(dx) < side ? 0 : side;
    int height = is_line && 2 * abs(dy) < side ? 0 : side;
    return (RsPoint){self->pressed.x + (dx < 0 ? -width : width),
                     self->pressed.y + (dy < 0 ? -height : height)};
}

void rs_painter_move(RsPainter *self, RsPoint cell, gboolean shift)
{
    if (!self->document)
        return;
    const RsRoom *room = room_of(self);
    RsPoint point = {
        CLAMP(cell.x, room->width - RS_ROOM_MAX_SIDE, RS_ROOM_MAX_SIDE - 1) - room->origin.x,
        CLAMP(cell.y, room->height - RS_ROOM_MAX_SIDE, RS_ROOM_MAX_SIDE - 1) - room->origin.y};
    gboolean moved = !self->has_pointer || point.x != self->pointer.x || point.y != self->pointer.y;
    if (!moved && shift == self->shift)
        return;
    self->pointer = point;
    self->has_pointer = TRUE;
    self->shift = shift;
    if (moved && self->phase == STROKING)
        paint(self, self->last_painted, point);
    announce_ghost(self);
}

void rs_painter_leave(RsPainter *self)
{
    if (self->phase == IDLE && self->has_pointer) {
        self->has_pointer = FALSE;
        announce_ghost(self);
    }
}

static void press_tool(RsPainter *self)
{
    RsPoint cell = cell_of(self, self->pointer);
    switch (self->options.tool->kind) {
    case RS_TOOL_FREEHAND:
        self->phase = STROKING;
        rs_room_document_begin(self->document, self->options.tool->label);
        paint(self, stroke_start(self), self->pointer);
        break;
    case RS_TOOL_SHAPE:
        self->phase = SHAPING;
        break;
    case RS_TOOL_CLICK:
        paint(self, self->pointer, self->pointer);
        break;
    case RS_TOOL_SELECT:
        self->phase = rs_rect_contains(rs_selection_cells(self->selection), cell.x, cell.y)
                          ? MOVING
                          : SELECTING;
        if (self->phase == SELECTING)
            rs_selection_set(self->selection, (RsRect){0});
        break;
    case RS_TOOL_INSPECT:
        if (rs_rect_contains(rs_room_bounds(room_of(self)), cell.x, cell.y))
            g_signal_emit(self, signals[INSPECT], 0, cell.x, cell.y);
        break;
    }
}

void rs_painter_press(RsPainter *self, RsPress press)
{
    if (!self->has_pointer || self->phase != IDLE)
        return;
    self->pressed = self->pointer;
    if (press == RS_PRESS_PICK)
        self->phase = PICKING;
    else
        press_tool(self);
    announce_ghost(self);
}

static void pick(RsPainter *self, RsRect cells)
{
    const RsRoom *room = room_of(self);
    RsPainterOptions options = self->options;
    cells = rs_rect_intersect(cells, rs_room_bounds(room));
    guint8 marker = rs_rect_is_empty(cells) ? RS_OUTSIDE : rs_room_get(room, cells.x, cells.y);
    if (cells.width * cells.height > 1) {
        g_clear_pointer(&self->stamp, rs_room_free);
        self->stamp = rs_clip_take(room, cells);
        options.tool = &rs_tool_brush;
        rs_painter_set_options(self, options);
    } else if (marker == RS_OUTSIDE) {
        options.tool = &rs_tool_eraser;
        rs_painter_set_options(self, options);
    } else {
        rs_painter_choose_marker(self, marker);
    }
}

void rs_painter_release(RsPainter *self)
{
    RsRect dragged = rs_painter_dragged(self);
    if (self->phase == SHAPING)
        paint(self, self->pressed, shape_end(self));
    else if (self->phase == SELECTING)
        rs_selection_set(self->selection, dragged);
    else if (self->phase == MOVING)
        rs_selection_move(self->selection, self->pointer.x - self->pressed.x,
                          self->pointer.y - self->pressed.y);
    else if (self->phase == PICKING)
        pick(self, dragged);
    stop_gesture(self);
    announce_ghost(self);
}

gboolean rs_painter_is_pressed(RsPainter *self)
{
    return self->phase != IDLE;
}

void rs_painter_escape(RsPainter *self)
{
    Phase phase = self->phase;
    self->phase = IDLE;
    if (phase == STROKING)
        rs_room_document_cancel(self->document);
    else if (phase == IDLE && rs_painter_stamp(self))
        g_clear_pointer(&self->stamp, rs_room_free);
    else if (phase == IDLE && self->selection)
        rs_selection_set(self->selection, (RsRect){0});
    announce_options(self);
}

void rs_painter_turn(RsPainter *self, RsTurn turn)
{
    if (rs_painter_stamp(self)) {
        rs_room_turn(self->stamp, turn);
    } else if (!self->document || self->phase != IDLE) {
        return;
    } else if (!rs_rect_is_empty(rs_selection_cells(self->selection))) {
        rs_selection_turn(self->selection, turn);
    } else {
        RsRoom *room = rs_room_copy(room_of(self));
        rs_room_turn(room, turn);
        rs_room_document_replace(self->document, turn & RS_TURN_DIAGONAL ? "Rotate" : "Flip", room);
    }
    announce_options(self);
}

gboolean rs_painter_pointer(RsPainter *self, RsPoint *cell)
{
    if (self->has_pointer)
        *cell = cell_of(self, self->pointer);
    return self->has_pointer;
}

GArray *rs_painter_ghost(RsPainter *self, RsRect limit)
{
    GArray *ghost = rs_runs_new();
    if (self->phase == MOVING) {
        g_autoptr(RsRoom) clip = rs_selection_copy(self->selection);
        RsRect target = rs_painter_dragged(self);
        if (clip)
            rs_runs_add_stamp(ghost, clip, target.x, target.y);
    } else if (self->has_pointer && self->options.tool->plan &&
               (self->phase == IDLE || self->phase == SHAPING)) {
        RsPoint from = self->phase == SHAPING ? self->pressed : stroke_start(self);
        for (int image = 0; image < 4; image++)
            if (paints_image(self, image)) {
                g_autoptr(GArray) runs = plan_image(self, from, shape_end(self), image, limit);
                g_array_append_vals(ghost, runs->data, runs->len);
            }
    }
    return ghost;
}

RsRect rs_painter_dragged(RsPainter *self)
{
    if (self->phase == IDLE || self->phase == STROKING)
        return (RsRect){0};
    if (self->phase != MOVING)
        return rs_rect_between(cell_of(self, self->pressed), cell_of(self, shape_end(self)));
    return rs_rect_shift(rs_selection_cells(self->selection), self->pointer.x - self->pressed.x,
                         self->pointer.y - self->pressed.y);
}
