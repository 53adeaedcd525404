#include "editor/studio/tile_grid.h"

#include "editor/drawing.h"
#include "editor/keys.h"
#include "editor/texture.h"
#include "editor/widget.h"

#include <math.h>

#define LARGEST_FITTED_CELL 64.0
#define LARGEST_TEXTURE 4096.0
#define SMALLEST_LINED_CELL 8

struct _RsTileGrid {
    GtkWidget parent;
    RsImage *image;
    RsSheetGrid grid;
    GdkTexture *texture; /* the picture at the size that it was last drawn */
    GArray *marks;
    RsPoint reach;
    double zoom; /* 0 while fitted */
    RsPoint cursor;
    RsPoint anchor; /* where a drag began */
    double pointer_x, pointer_y;
    gboolean hovered, dragging;
};

RS_DEFINE_TEMPLATE_TYPE(RsTileGrid, rs_tile_grid, GTK_TYPE_WIDGET)

static double scale_to_fit(RsTileGrid *self, GtkWidget *space)
{
    double scale = MIN((double)gtk_widget_get_width(space) / self->image->width,
                       (double)gtk_widget_get_height(space) / self->image->height);
    return MIN(scale, LARGEST_FITTED_CELL / MAX(self->grid.tile_width, self->grid.tile_height));
}

/* Where pixels of the picture are in the widget. */
static graphene_rect_t place_of(RsTileGrid *self, RsRect pixels)
{
    GtkWidget *widget = GTK_WIDGET(self);
    double scale = self->zoom > 0 ? self->zoom : scale_to_fit(self, widget);
    double left = floor((gtk_widget_get_width(widget) - self->image->width * scale) / 2);
    double top = floor((gtk_widget_get_height(widget) - self->image->height * scale) / 2);
    double x = round(pixels.x * scale), y = round(pixels.y * scale);
    return GRAPHENE_RECT_INIT(left + x, top + y, round((pixels.x + pixels.width) * scale) - x,
                              round((pixels.y + pixels.height) * scale) - y);
}

static RsRect all_cells(RsTileGrid *self)
{
    RsPoint count = self->image ? rs_sheet_grid_count(self->grid, self->image) : (RsPoint){0};
    return (RsRect){0, 0, count.x, count.y};
}

static RsRect pointed_cells(RsTileGrid *self)
{
    return rs_rect_between(self->dragging ? self->anchor : self->cursor, self->cursor);
}

gboolean rs_tile_grid_cell_at(RsTileGrid *self, double x, double y, RsPoint *cell)
{
    if (!self->image)
        return FALSE;
    graphene_rect_t whole = place_of(self, rs_image_bounds(self->image));
    RsSheetGrid grid = self->grid;
    double across = (x - whole.origin.x) * self->image->width / MAX(whole.size.width, 1);
    double down = (y - whole.origin.y) * self->image->height / MAX(whole.size.height, 1);
    RsPoint found = {
        (int)floor((across - grid.margin) / (grid.tile_width + grid.spacing)),
        (int)floor((down - grid.margin - grid.extra_top) / (grid.tile_height + grid.spacing))};
    if (!rs_rect_contains(all_cells(self), found.x, found.y))
        return FALSE;
    *cell = found;
    return TRUE;
}

static void draw_picture(RsTileGrid *self, GtkSnapshot *snapshot, graphene_rect_t whole)
{
    int density = gtk_widget_get_scale_factor(GTK_WIDGET(self));
    int width = MAX((int)whole.size.width * density, 1),
        height = MAX((int)whole.size.height * density, 1);
    if (!self->texture || gdk_texture_get_width(self->texture) != width) {
        g_autoptr(RsImage) scaled =
            rs_texture_resample(self->image, rs_image_bounds(self->image), width, height);
        g_clear_object(&self->texture);
        self->texture = rs_texture_new(scaled);
    }
    gtk_snapshot_append_texture(snapshot, self->texture, &whole);
}

static void draw_lines(RsTileGrid *self, GtkSnapshot *snapshot)
{
    static const GdkRGBA colour = {0.5F, 0.5F, 0.55F, 0.45F};
    RsRect cells = all_cells(self);
    graphene_rect_t all = place_of(self, rs_sheet_grid_area(self->grid, cells));
    if (rs_rect_is_empty(cells) || all.size.width < cells.width * SMALLEST_LINED_CELL)
        return;
    for (int i = 0; i <= MAX(cells.width, cells.height); i++) {
        graphene_rect_t cell = place_of(self, rs_sheet_grid_area(self->grid, (RsRect){i, i, 1, 1}));
        if (i <= cells.width)
            gtk_snapshot_append_color(
                snapshot, &colour,
                &GRAPHENE_RECT_INIT(cell.origin.x - 1, all.origin.y, 1, all.size.height));
        if (i <= cells.height)
            gtk_snapshot_append_color(
                snapshot, &colour,
                &GRAPHENE_RECT_INIT(all.origin.x, cell.origin.y - 1, all.size.width, 1));
    }
}

/* With a dark edge, so that it shows on any art. */
static void draw_outline(RsTileGrid *self, GtkSnapshot *snapshot, RsRect cells, GdkRGBA colour)
{
    graphene_rect_t area = place_of(self, rs_sheet_grid_area(self->grid, cells));
    rs_drawing_outline(snapshot, *graphene_rect_inset(&area, -2, -2), 0, 4,
                       (GdkRGBA){0, 0, 0, 0.8F});
    rs_drawing_outline(snapshot, *graphene_rect_inset(&area, 1, 1), 0, 2, colour);
}

static void snapshot_grid(GtkWidget *widget, GtkSnapshot *snapshot)
{
    RsTileGrid *self = RS_TILE_GRID(widget);
    if (!self->image)
        return;
    draw_picture(self, snapshot, place_of(self, rs_image_bounds(self->image)));
    draw_lines(self, snapshot);
    for (guint i = 0; self->marks && i < self->marks->len; i++)
        draw_outline(self, snapshot, g_array_index(self->marks, RsRect, i),
                     (GdkRGBA){1, 0.9F, 0.2F, 1});
    RsRect cells = all_cells(self);
    RsRect ghost = pointed_cells(self);
    if (self->reach.x * self->reach.y > 1)
        ghost = (RsRect){MIN(ghost.x, cells.width - self->reach.x),
                         MIN(ghost.y, cells.height - self->reach.y), self->reach.x, self->reach.y};
    if ((self->hovered || gtk_widget_has_visible_focus(widget)) && ghost.x >= 0 && ghost.y >= 0)
        draw_outline(self, snapshot, ghost, (GdkRGBA){1, 1, 1, 1});
}

static void measure(GtkWidget *widget, GtkOrientation orientation, int for_size, int *minimum,
                    int *natural, int *minimum_baseline, int *natural_baseline)
{
    RsTileGrid *self = RS_TILE_GRID(widget);
    int pixels = !self->image                                ? 0
                 : orientation == GTK_ORIENTATION_HORIZONTAL ? self->image->width
                                                             : self->image->height;
    *minimum = *natural = (int)ceil(pixels * self->zoom);
}

static void on_motion(RsTileGrid *self, double x, double y)
{
    /* GTK repeats the last motion after a redraw, which must not take the cursor from the keys. */
    if (self->hovered && x == self->pointer_x && y == self->pointer_y)
        return;
    self->pointer_x = x;
    self->pointer_y = y;
    RsPoint old = self->cursor;
    gboolean hovered = rs_tile_grid_cell_at(self, x, y, &self->cursor);
    if (hovered != self->hovered || old.x != self->cursor.x || old.y != self->cursor.y)
        gtk_widget_queue_draw(GTK_WIDGET(self));
    self->hovered = hovered;
}

static void on_leave(RsTileGrid *self)
{
    self->hovered = FALSE;
    gtk_widget_queue_draw(GTK_WIDGET(self));
}

static void pick(RsTileGrid *self, GdkModifierType modifiers)
{
    RsRect cells = pointed_cells(self);
    self->dragging = FALSE;
    if (rs_rect_contains(all_cells(self), cells.x, cells.y))
        g_signal_emit_by_name(self, "picked", &cells, (modifiers & GDK_SHIFT_MASK) != 0);
}

static void on_press(RsTileGrid *self, double x, double y)
{
    gtk_widget_grab_focus(GTK_WIDGET(self));
    self->dragging = rs_tile_grid_cell_at(self, x, y, &self->cursor);
    self->anchor = self->cursor;
}

static void on_release(RsTileGrid *self, double across, double down, GtkGestureDrag *drag)
{
    double x = 0, y = 0;
    if (!self->dragging || !gtk_gesture_drag_get_start_point(drag, &x, &y))
        return;
    on_motion(self, x + across, y + down);
    /* A click that slips over a cell's edge is still a click. */
    if (!gtk_drag_check_threshold(GTK_WIDGET(self), 0, 0, (int)across, (int)down))
        self->cursor = self->anchor;
    pick(self, gtk_event_controller_get_current_event_state(GTK_EVENT_CONTROLLER(drag)));
}

static gboolean on_key(RsTileGrid *self, guint key, guint code, GdkModifierType modifiers)
{
    RsPoint step = rs_keys_arrow(key);
    if (key == GDK_KEY_space || key == GDK_KEY_Return)
        pick(self, modifiers);
    else if (!step.x && !step.y)
        return GDK_EVENT_PROPAGATE;
    RsRect cells = all_cells(self);
    self->cursor.x = CLAMP(self->cursor.x + step.x, 0, MAX(cells.width - 1, 0));
    self->cursor.y = CLAMP(self->cursor.y + step.y, 0, MAX(cells.height - 1, 0));
    gtk_widget_queue_draw(GTK_WIDGET(self));
    return GDK_EVENT_STOP;
}

static gboolean has_pixels_of(const RsImage *a, const RsImage *b)
{
    return a && b && a->width == b->width && a->height == b->height &&
           memcmp(a->pixels, b->pixels, sizeof(RsPixel) * a->width * a->height) == 0;
}

void rs_tile_grid_set_picture(RsTileGrid *self, const RsImage *image, RsSheetGrid grid,
                              GArray *marks)
{
    self->grid = grid;
    g_clear_pointer(&self->marks, g_array_unref);
    self->marks = marks;
    gtk_widget_queue_draw(GTK_WIDGET(self));
    if (has_pixels_of(self->image, image))
        return;
    g_clear_pointer(&self->image, rs_image_free);
    g_clear_object(&self->texture);
    self->zoom = 0;
    if (image) {
        self->image = rs_image_new(image->width, image->height);
        rs_image_copy(self->image, 0, 0, image, rs_image_bounds(image));
    }
    gtk_widget_queue_resize(GTK_WIDGET(self));
}

void rs_tile_grid_set_reach(RsTileGrid *self, RsPoint reach)
{
    self->reach = reach;
    gtk_widget_queue_draw(GTK_WIDGET(self));
}

void rs_tile_grid_zoom_by(RsTileGrid *self, int steps)
{
    if (!self->image)
        return;
    double fitted = scale_to_fit(self, gtk_widget_get_parent(GTK_WIDGET(self)));
    double now = self->zoom > 0 ? self->zoom : fitted;
    double most = MAX(floor(LARGEST_TEXTURE / MAX(self->image->width, self->image->height)), 1);
    double wanted = MIN(steps > 0 ? floor(now) + steps : ceil(now) + steps, MIN(most, 16));
    self->zoom = wanted > fitted ? wanted : 0;
    gtk_widget_queue_resize(GTK_WIDGET(self));
}

static void finalize(GObject *object)
{
    RsTileGrid *self = RS_TILE_GRID(object);
    g_clear_pointer(&self->image, rs_image_free);
    g_clear_object(&self->texture);
    g_clear_pointer(&self->marks, g_array_unref);
    G_OBJECT_CLASS(rs_tile_grid_parent_class)->finalize(object);
}

static void rs_tile_grid_class_init(RsTileGridClass *class)
{
    G_OBJECT_CLASS(class)->finalize = finalize;
    GTK_WIDGET_CLASS(class)->snapshot = snapshot_grid;
    GTK_WIDGET_CLASS(class)->measure = measure;
    gtk_widget_class_set_accessible_role(GTK_WIDGET_CLASS(class), GTK_ACCESSIBLE_ROLE_GRID);
    rs_template(class, "studio_tile_grid.ui");
    rs_template_handlers(class, on_motion, on_leave, on_press, on_release, on_key);
    g_signal_new("picked", RS_TYPE_TILE_GRID, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
                 2, G_TYPE_POINTER, G_TYPE_BOOLEAN);
}
