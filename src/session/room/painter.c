#include "session/room/painter.h"

#include "io/text.h"
#include "model/parts.h"
#include "session/room/clip.h"
#include "session/room/slot_edits.h"
#include "session/signal.h"

static const RsRect everywhere = {-RS_ROOM_MAX_SIDE, -RS_ROOM_MAX_SIDE, 3 * RS_ROOM_MAX_SIDE,
                                  3 * RS_ROOM_MAX_SIDE};

G_DEFINE_FINAL_TYPE(RsPainter, rs_painter, G_TYPE_OBJECT)

static const RsRoom *room_of(RsPainter *self)
{
    return rs_room_document_room(self->document);
}

static RsPoint cell_of(RsPainter *self, RsPoint point)
{
    return rs_point_add(point, room_of(self)->origin);
}

static RsPoint point_of(RsPainter *self, RsPoint cell)
{
    return rs_point_subtract(cell, room_of(self)->origin);
}

static void announce_ghost(RsPainter *self)
{
    g_signal_emit_by_name(self, "ghost-changed");
}

static void announce_options(RsPainter *self)
{
    g_signal_emit_by_name(self, "options-changed");
    announce_ghost(self);
}

static const RsTool *tool_of(RsPainter *self)
{
    return self->held ? self->held : self->pointing ? &rs_tool_point : self->options.tool;
}

static RsGesture gesture_of(RsPainter *self)
{
    RsPoint cell = cell_of(self, self->pointer);
    return (RsGesture){
        .painter = self,
        .tool = tool_of(self),
        .room = room_of(self),
        .selection = self->selection,
        .from = cell_of(self, self->held ? self->pressed : self->pointer),
        .to = cell,
        .exact = {cell.x + self->within.x, cell.y + self->within.y},
        .reach = self->reach,
        .control = self->control,
        .objects = self->objects,
        .last = cell_of(self, self->has_painted ? self->last_painted : self->pointer),
        .pressed = self->held != NULL,
        .shift = self->shift,
        .state = self->state,
        .marker = self->options.roll ? rs_room_stand_in(room_of(self), self->options.roll)
                                     : self->options.marker,
        .size = self->options.size,
        .filled = self->options.filled,
        .stamp = rs_painter_stamp(self),
        .limit = everywhere,
    };
}

/* Calls a tool's hook, if it has that one and there is a room. */
#define CALL(self, tool, hook, ...)                              \
    do {                                                         \
        if ((self)->document && (tool) && (tool)->hooks->hook) { \
            RsGesture gesture = gesture_of(self);                \
            (tool)->hooks->hook(__VA_ARGS__);                    \
        }                                                        \
    } while (0)

static void end_gesture(RsPainter *self, gboolean cancelled)
{
    if (!self->held)
        return;
    RsGesture gesture = gesture_of(self);
    g_autofree gpointer state = g_steal_pointer(&self->state);
    self->held = NULL;
    if (gesture.tool->hooks->end)
        gesture.tool->hooks->end(&gesture, cancelled);
}

static void drop_document(RsPainter *self)
{
    end_gesture(self, FALSE);
    g_clear_pointer(&self->part, rs_room_free);
    self->slot = RS_NO_SLOT;
    self->options.roll = 0;
    g_clear_pointer(&self->pointing, rs_pointing_free);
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
    g_object_unref(self->objects);
    g_free(self->kind);
    g_free(self->part_file);
    rs_decoration_set(&self->decoration, NULL, NULL);
    G_OBJECT_CLASS(rs_painter_parent_class)->finalize(object);
}

static void rs_painter_class_init(RsPainterClass *class)
{
    G_OBJECT_CLASS(class)->finalize = rs_painter_finalize;
    RS_SIGNAL(class, "options-changed", 0);
    RS_SIGNAL(class, "ghost-changed", 0);
    RS_SIGNAL(class, "inspect", 2, G_TYPE_INT, G_TYPE_INT);
    RS_SIGNAL(class, "refused", 2, G_TYPE_STRING, G_TYPE_STRING);
}

static void stop_pointing(RsPainter *self)
{
    if (self->pointing && !self->pointing->is_editing)
        rs_painter_point(self, NULL, NULL);
}

static void rs_painter_init(RsPainter *self)
{
    self->options =
        (RsPainterOptions){.tool = &rs_tool_brush, .marker = RS_WALL, .size = 1, .filled = TRUE};
    self->slot = RS_NO_SLOT;
    self->objects = rs_object_selection_new();
    rs_follow(self, self->objects, "changed", stop_pointing);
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
    const RsKind *kind = self->kind ? rs_kinds_find(markers->kinds, self->kind) : NULL;
    if (self->kind && (!kind || kind->is_abstract)) {
        g_clear_pointer(&self->kind, g_free);
        announce_options(self);
    }
    if (self->options.marker >= markers->count)
        rs_painter_choose_marker(self, RS_WALL);
}

static void follow_rolls(RsPainter *self)
{
    const RsRoom *room = room_of(self);
    gboolean recounted = self->slot_count != room->slots->len;
    self->slot_count = room->slots->len;
    if ((recounted && self->slot != RS_NO_SLOT) ||
        (self->part && self->part->markers != room->markers))
        rs_painter_select_slot(self, RS_NO_SLOT);
    if (self->options.roll && !rs_room_find_roll(room, self->options.roll)) {
        self->options.roll = 0;
        announce_options(self);
    }
}

static void on_room_changed(RsPainter *self, const RsRect *cells)
{
    stop_pointing(self);
    if (cells)
        return;
    follow_rolls(self);
    follow_markers(self);
    if (!self->held)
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
    }
    rs_object_selection_set_document(self->objects, document);
    if (document) {
        g_signal_connect_swapped(document, "changed", G_CALLBACK(on_room_changed), self);
        on_room_changed(self, NULL);
    }
    announce_ghost(self);
}

void rs_painter_set_options(RsPainter *self, RsPainterOptions options)
{
    if (options.tool != self->options.tool) {
        end_gesture(self, FALSE);
        stop_pointing(self);
        CALL(self, self->options.tool, deselect, &gesture);
    }
    if (options.tool == &rs_tool_object && self->objects->view.is_hidden) {
        RsObjectView view = self->objects->view;
        view.is_hidden = FALSE;
        rs_object_selection_set_view(self->objects, view);
    }
    options.size = CLAMP(options.size, 1, RS_BRUSH_MAX_SIZE);
    options.roll = options.marker == self->options.marker ? options.roll : 0;
    gboolean new_mirror =
        options.mirror_x != self->options.mirror_x || options.mirror_y != self->options.mirror_y;
    self->options = options;
    if (new_mirror)
        centre_mirrors(self);
    announce_options(self);
}

void rs_painter_choose_tool(RsPainter *self, const RsTool *tool)
{
    RsPainterOptions options = self->options;
    options.tool = tool;
    rs_painter_set_options(self, options);
}

void rs_painter_choose_stamp(RsPainter *self, RsRoom *stamp)
{
    g_clear_pointer(&self->stamp, rs_room_free);
    self->stamp = stamp;
    rs_painter_choose_tool(self, &rs_tool_brush);
}

void rs_painter_choose_marker(RsPainter *self, guint8 marker)
{
    if (self->document && marker >= room_of(self)->markers->count)
        return;
    const RsTool *tool = self->options.tool;
    self->options.marker = marker;
    self->options.roll = 0;
    g_clear_pointer(&self->stamp, rs_room_free);
    rs_painter_choose_tool(self, tool->flags & RS_TOOL_USES_MARKER ? tool : &rs_tool_brush);
}

void rs_painter_choose_roll(RsPainter *self, gunichar character)
{
    if (!self->document || !rs_room_find_roll(room_of(self), character))
        return;
    rs_painter_choose_marker(self, self->options.marker);
    self->options.roll = character;
    announce_options(self);
}

void rs_painter_choose_part(RsPainter *self, const RsRoom *part, const char *file)
{
    guint8 places[RS_MARKERS_MAX];
    rs_painter_choose_tool(self, &rs_tool_part);
    rs_painter_select_slot(self, RS_NO_SLOT);
    self->part = rs_room_copy(part);
    rs_part_places(&(RsPart){.room = self->part}, room_of(self)->markers, places);
    rs_room_set_markers(self->part, room_of(self)->markers, places);
    rs_text_set(&self->part_file, file);
    announce_options(self);
}

void rs_painter_select_slot(RsPainter *self, int place)
{
    g_clear_pointer(&self->part, rs_room_free);
    self->slot = MAX(place, RS_NO_SLOT);
    announce_options(self);
}

const RsPartSlot *rs_painter_slot(RsPainter *self)
{
    const GArray *slots = self->document ? room_of(self)->slots : NULL;
    return slots && self->slot >= 0 && (guint)self->slot < slots->len
               ? &g_array_index(slots, RsPartSlot, self->slot)
               : NULL;
}

void rs_painter_choose_kind(RsPainter *self, const char *kind)
{
    stop_pointing(self);
    if (kind)
        rs_object_selection_set(self->objects, 0, 0);
    rs_text_set(&self->kind, kind);
    rs_painter_choose_tool(self, &rs_tool_object);
}

void rs_painter_point(RsPainter *self, const RsOwner *owner, const RsField *field)
{
    if (field)
        end_gesture(self, TRUE);
    g_clear_pointer(&self->pointing, rs_pointing_free);
    self->pointing = field ? rs_pointing_new(self->objects, owner, field) : NULL;
    announce_options(self);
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
static RsPoint mirrored(RsPoint cell, RsPoint sum, int image)
{
    return (RsPoint){image & 1 ? sum.x - cell.x : cell.x, image & 2 ? sum.y - cell.y : cell.y};
}

/* Empty for a mirror that is off, and for a gesture on the axis that would undo itself. */
static GArray *plan_image(RsGesture gesture, int image)
{
    GArray *runs = rs_runs_new();
    const RsPainterOptions *options = &gesture.painter->options;
    RsPoint sum = rs_painter_mirror_sum(gesture.painter), from = gesture.from, to = gesture.to;
    gboolean anew = gesture.tool->flags & RS_TOOL_READS_ROOM;
    gboolean on_x = anew && 2 * from.x == sum.x && 2 * to.x == sum.x;
    gboolean on_y = anew && 2 * from.y == sum.y && 2 * to.y == sum.y;
    if ((image & 1 && (!options->mirror_x || on_x)) || (image & 2 && (!options->mirror_y || on_y)))
        return runs;
    gesture.from = mirrored(from, sum, anew ? image : 0);
    gesture.to = mirrored(to, sum, anew ? image : 0);
    gesture.tool->plan(&gesture, runs);
    if (gesture.tool->flags & RS_TOOL_USES_MARKER && !gesture.stamp)
        RS_ARRAY_EACH (RsRun, run, runs)
            run->roll = options->roll;
    for (guint i = 0; !anew && i < runs->len; i++) {
        RsRun *run = &g_array_index(runs, RsRun, i);
        RsPoint start = mirrored((RsPoint){run->x, run->y}, sum, image);
        run->x = image & 1 ? start.x - run->length + 1 : start.x;
        run->y = start.y;
    }
    return runs;
}

void rs_painter_plan(RsGesture *gesture, GArray *runs)
{
    for (int image = 0; image < 4; image++) {
        g_autoptr(GArray) own = plan_image(*gesture, image);
        g_array_append_vals(runs, own->data, own->len);
    }
}

void rs_painter_paint(RsGesture *gesture)
{
    RsPainter *self = gesture->painter;
    RsPoint from = point_of(self, gesture->from), to = point_of(self, gesture->to);
    rs_room_document_begin(self->document, gesture->tool->label);
    for (int image = 0; image < 4; image++) {
        gesture->from = cell_of(self, from); /* the image before may have grown the room */
        gesture->to = cell_of(self, to);
        g_autoptr(GArray) runs = plan_image(*gesture, image);
        if (runs->len > 0)
            rs_room_document_paint(self->document, runs);
    }
    self->last_painted = to;
    self->has_painted = TRUE;
    rs_room_document_end(self->document);
}

void rs_painter_move(RsPainter *self, RsPoint cell, gboolean shift)
{
    if (!self->document)
        return;
    const RsRoom *room = room_of(self);
    cell.x = CLAMP(cell.x, room->width - RS_ROOM_MAX_SIDE, RS_ROOM_MAX_SIDE - 1);
    cell.y = CLAMP(cell.y, room->height - RS_ROOM_MAX_SIDE, RS_ROOM_MAX_SIDE - 1);
    RsPoint point = point_of(self, cell);
    self->within = (RsPlace){0.5, 0.5};
    self->control = FALSE;
    gboolean moved = !self->has_pointer || !rs_point_equal(point, self->pointer);
    if (!moved && shift == self->shift)
        return;
    self->pointer = point;
    self->has_pointer = TRUE;
    self->shift = shift;
    if (moved)
        CALL(self, self->held, drag, &gesture);
    announce_ghost(self);
}

void rs_painter_aim(RsPainter *self, RsPlace within, double reach, gboolean control)
{
    self->within = within;
    self->reach = reach;
    self->control = control;
    if (tool_of(self)->hooks->preview)
        announce_ghost(self);
}

void rs_painter_leave(RsPainter *self)
{
    if (!self->held && self->has_pointer) {
        self->has_pointer = FALSE;
        announce_ghost(self);
    }
}

void rs_painter_press(RsPainter *self, const RsTool *tool)
{
    if (!self->has_pointer || self->held)
        return;
    if (tool && self->pointing) {
        stop_pointing(self);
        return;
    }
    self->held = tool = tool ? tool : tool_of(self);
    self->state = g_malloc0(tool->hooks->state_size);
    self->pressed = self->pointer;
    CALL(self, self->held, press, &gesture);
    if (!tool->hooks->drag && !tool->hooks->release)
        end_gesture(self, FALSE);
    announce_ghost(self);
}

void rs_painter_release(RsPainter *self)
{
    CALL(self, self->held, release, &gesture);
    end_gesture(self, FALSE);
    announce_ghost(self);
}

gboolean rs_painter_is_pressed(RsPainter *self)
{
    return self->held != NULL;
}

void rs_painter_escape(RsPainter *self)
{
    if (self->held)
        end_gesture(self, TRUE);
    else if (self->pointing)
        stop_pointing(self);
    else if (rs_painter_stamp(self))
        g_clear_pointer(&self->stamp, rs_room_free);
    else if (self->kind && self->options.tool == &rs_tool_object)
        g_clear_pointer(&self->kind, g_free);
    else
        CALL(self, self->options.tool, deselect, &gesture);
    announce_options(self);
}

void rs_painter_turn(RsPainter *self, RsTurn turn)
{
    if (rs_painter_stamp(self)) {
        rs_room_turn(self->stamp, turn);
    } else if (self->document && !self->held) {
        stop_pointing(self);
        RsGesture gesture = gesture_of(self);
        if (!gesture.tool->hooks->turn || !gesture.tool->hooks->turn(&gesture, turn)) {
            RsRoom *room = rs_room_copy(room_of(self));
            rs_room_turn(room, turn);
            rs_room_document_replace(self->document, turn & RS_TURN_DIAGONAL ? "Rotate" : "Flip",
                                     room);
        }
    }
    announce_options(self);
}

void rs_painter_erase(RsPainter *self, const char *label)
{
    CALL(self, self->options.tool, erase, &gesture, label);
}

gboolean rs_painter_pointer(RsPainter *self, RsPoint *cell)
{
    if (self->has_pointer)
        *cell = cell_of(self, self->pointer);
    return self->has_pointer;
}

GArray *rs_painter_ghost(RsPainter *self, RsRect limit)
{
    GArray *runs = rs_runs_new();
    if (self->has_pointer && tool_of(self)->hooks->ghost) {
        RsGesture gesture = gesture_of(self);
        gesture.limit = limit;
        gesture.tool->hooks->ghost(&gesture, runs);
    }
    return runs;
}

GArray *rs_painter_preview(RsPainter *self)
{
    if (!self->has_pointer || !tool_of(self)->hooks->preview)
        return rs_objects_new();
    RsGesture gesture = gesture_of(self);
    return gesture.tool->hooks->preview(&gesture);
}

RsPoint rs_painter_edges(RsPainter *self)
{
    if (!self->has_pointer || !tool_of(self)->hooks->edges)
        return (RsPoint){0};
    RsGesture gesture = gesture_of(self);
    return gesture.tool->hooks->edges(&gesture);
}

RsRect rs_painter_dragged(RsPainter *self)
{
    if (!self->held || !self->held->hooks->frame)
        return (RsRect){0};
    RsGesture gesture = gesture_of(self);
    return self->held->hooks->frame(&gesture);
}
