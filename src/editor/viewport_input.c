/* The viewport's pointer, wheel, pinch and Space key. */
#include "editor/viewport_private.h"

#define WHEEL_STEP 64
#define TOUCHPAD_ZOOM_STEP 40

static void emit_pointer(RsViewport *self, RsPointerPhase phase, gpointer controller)
{
    if (!self->room)
        return;
    RsPointerEvent event = {
        .phase = phase,
        .cell = rs_viewport_cell_at(self, self->pointer_x, self->pointer_y),
        .x = self->pointer_x,
        .y = self->pointer_y,
        .button = self->button,
        .modifiers = gtk_event_controller_get_current_event_state(controller),
    };
    g_signal_emit_by_name(self, "pointer", &event);
}

static void show_pan_cursor(RsViewport *self)
{
    const char *name = self->space_is_down ? "grab" : NULL;
    gtk_widget_set_cursor_from_name(GTK_WIDGET(self), self->panning ? "grabbing" : name);
}

/* GTK repeats the last motion after a change of layout, which must not count as the user's. */
static void on_motion(RsViewport *self, double x, double y, GtkEventController *controller)
{
    gboolean is_repeat = self->hovering && x == self->pointer_x && y == self->pointer_y;
    self->hovering = TRUE;
    if (self->button || is_repeat)
        return;
    self->pointer_x = x;
    self->pointer_y = y;
    emit_pointer(self, RS_POINTER_HOVER, controller);
}

static void on_leave(RsViewport *self, GtkEventController *controller)
{
    self->hovering = FALSE;
    if (self->button)
        return;
    self->space_is_down = FALSE;
    show_pan_cursor(self);
    emit_pointer(self, RS_POINTER_LEAVE, controller);
}

static void on_drag_begin(RsViewport *self, double x, double y, GtkGestureSingle *gesture)
{
    guint button = gtk_gesture_single_get_current_button(gesture);
    if (button > GDK_BUTTON_SECONDARY)
        return;
    self->button = button;
    self->pointer_x = x;
    self->pointer_y = y;
    self->panning = button == GDK_BUTTON_MIDDLE || self->space_is_down;
    gtk_widget_grab_focus(GTK_WIDGET(self));
    if (self->panning)
        show_pan_cursor(self);
    else
        emit_pointer(self, RS_POINTER_PRESS, gesture);
}

static void drag_to(RsViewport *self, double x, double y, GtkGestureDrag *gesture)
{
    double dx = x - self->pointer_x, dy = y - self->pointer_y;
    if (!self->button || (dx == 0 && dy == 0))
        return;
    self->pointer_x = x;
    self->pointer_y = y;
    if (!self->panning)
        emit_pointer(self, RS_POINTER_DRAG, gesture);
    else if (self->movable)
        rs_viewport_pan(self, dx, dy);
}

/* Moves that come faster than frames arrive as one, with the way it took as its history. */
static void on_drag_update(RsViewport *self, double dx, double dy, GtkGestureDrag *gesture)
{
    double start_x = 0, start_y = 0, event_x = 0, event_y = 0;
    gtk_gesture_drag_get_start_point(gesture, &start_x, &start_y);
    double x = start_x + dx, y = start_y + dy;
    GdkEvent *event = gtk_event_controller_get_current_event(GTK_EVENT_CONTROLLER(gesture));
    if (event && gdk_event_get_event_type(event) == GDK_MOTION_NOTIFY &&
        gdk_event_get_position(event, &event_x, &event_y)) {
        guint count = 0;
        g_autofree GdkTimeCoord *history = gdk_event_get_history(event, &count);
        for (guint i = 0; i < count; i++)
            if (history[i].flags & GDK_AXIS_FLAG_X && history[i].flags & GDK_AXIS_FLAG_Y)
                drag_to(self, x + history[i].axes[GDK_AXIS_X] - event_x,
                        y + history[i].axes[GDK_AXIS_Y] - event_y, gesture);
    }
    drag_to(self, x, y, gesture);
}

static void on_drag_end(RsViewport *self, double dx, double dy, GtkGestureDrag *gesture)
{
    double start_x = 0, start_y = 0;
    if (gtk_gesture_drag_get_start_point(gesture, &start_x, &start_y))
        drag_to(self, start_x + dx, start_y + dy, gesture);
    if (self->button && !self->panning)
        emit_pointer(self, RS_POINTER_RELEASE, gesture);
    self->button = 0;
    if (self->panning) {
        self->panning = FALSE;
        show_pan_cursor(self);
    }
    emit_pointer(self, self->hovering ? RS_POINTER_HOVER : RS_POINTER_LEAVE, gesture);
}

static gboolean on_scroll(RsViewport *self, double dx, double dy, GtkEventController *controller)
{
    if (!self->movable)
        return FALSE;
    GdkModifierType modifiers = gtk_event_controller_get_current_event_state(controller);
    gboolean is_wheel = gtk_event_controller_scroll_get_unit(
                            GTK_EVENT_CONTROLLER_SCROLL(controller)) == GDK_SCROLL_UNIT_WHEEL;
    double step = is_wheel ? WHEEL_STEP : 1;
    if (modifiers & GDK_CONTROL_MASK) {
        self->wheel -= is_wheel ? dy : dy / TOUCHPAD_ZOOM_STEP;
        int steps = (int)self->wheel;
        self->wheel -= steps;
        if (steps != 0)
            rs_viewport_step_zoom(self, steps, self->pointer_x, self->pointer_y);
    } else if (modifiers & GDK_SHIFT_MASK) {
        rs_viewport_pan(self, -dy * step, -dx * step);
    } else {
        rs_viewport_pan(self, -dx * step, -dy * step);
    }
    if (!self->panning)
        emit_pointer(self, self->button ? RS_POINTER_DRAG : RS_POINTER_HOVER, controller);
    return TRUE;
}

static void on_pinch_begin(RsViewport *self)
{
    self->pinch_cell = self->cell;
}

static void on_pinch(RsViewport *self, double factor, GtkGesture *gesture)
{
    double x = 0, y = 0;
    if (self->movable && gtk_gesture_get_bounding_box_center(gesture, &x, &y))
        rs_viewport_zoom_to(self, self->pinch_cell * factor, x, y);
}

static gboolean on_key_pressed(RsViewport *self, guint key)
{
    GtkWidget *focus = gtk_root_get_focus(gtk_widget_get_root(GTK_WIDGET(self)));
    if (key != GDK_KEY_space || !self->hovering || !self->movable || GTK_IS_EDITABLE(focus))
        return FALSE;
    self->space_is_down = TRUE;
    show_pan_cursor(self);
    return TRUE;
}

static void on_key_released(RsViewport *self, guint key)
{
    if (key == GDK_KEY_space && self->space_is_down) {
        self->space_is_down = FALSE;
        show_pan_cursor(self);
    }
}

/* Space works wherever the focus is, while the pointer is over the viewport. */
static void on_realize(RsViewport *self)
{
    self->root_keys = g_object_connect(gtk_event_controller_key_new(),
                                       "swapped-signal::key-pressed", on_key_pressed, self,
                                       "swapped-signal::key-released", on_key_released, self, NULL);
    gtk_event_controller_set_propagation_phase(self->root_keys, GTK_PHASE_CAPTURE);
    gtk_widget_add_controller(GTK_WIDGET(gtk_widget_get_root(GTK_WIDGET(self))), self->root_keys);
}

static void on_unrealize(RsViewport *self)
{
    gtk_widget_remove_controller(GTK_WIDGET(gtk_widget_get_root(GTK_WIDGET(self))),
                                 g_steal_pointer(&self->root_keys));
}

void rs_viewport_input_init(RsViewport *self)
{
    GtkWidget *widget = GTK_WIDGET(self);
    GtkGesture *drag = gtk_gesture_drag_new();
    gtk_gesture_single_set_button(GTK_GESTURE_SINGLE(drag), 0);
    gtk_widget_add_controller(
        widget, g_object_connect(drag, "swapped-signal::drag-begin", on_drag_begin, self,
                                 "swapped-signal::drag-update", on_drag_update, self,
                                 "swapped-signal::drag-end", on_drag_end, self, NULL));
    gtk_widget_add_controller(
        widget, g_object_connect(gtk_event_controller_motion_new(), "swapped-signal::enter",
                                 on_motion, self, "swapped-signal::motion", on_motion, self,
                                 "swapped-signal::leave", on_leave, self, NULL));
    gtk_widget_add_controller(
        widget,
        g_object_connect(gtk_event_controller_scroll_new(GTK_EVENT_CONTROLLER_SCROLL_BOTH_AXES),
                         "swapped-signal::scroll", on_scroll, self, NULL));
    gtk_widget_add_controller(
        widget, g_object_connect(gtk_gesture_zoom_new(), "swapped-signal::begin", on_pinch_begin,
                                 self, "swapped-signal::scale-changed", on_pinch, self, NULL));
    g_object_connect(self, "signal::realize", on_realize, NULL, "signal::unrealize", on_unrealize,
                     NULL, NULL);
}
