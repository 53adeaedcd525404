#include "editor/viewport_private.h"

#include "editor/drawing.h"
#include "roll/roll.h"
#include "session/signal.h"

#include <graphene-gobject.h>
#include <math.h>

#define PLAIN_TILE_SIDE 16
#define LARGEST_CELL 256.0
#define LARGEST_FITTED_CELL 64.0
#define SMALLEST_CELL (1.0 / 64)

G_DEFINE_FINAL_TYPE(RsViewport, rs_viewport, GTK_TYPE_WIDGET)

/* Where the room lies, in the screen's own pixels. */
typedef struct {
    RsRasterStyle style;
    int scale;
    double cell_width, cell_height;
    int left, top;
} Layout;

static int tile_width(RsViewport *self)
{
    return self->theme ? self->theme->tile_width : PLAIN_TILE_SIDE;
}

static double tile_aspect(RsViewport *self)
{
    return self->theme ? (double)self->theme->tile_height / self->theme->tile_width : 1;
}

/* A cell is a whole number of pixels, or a pixel a whole number of cells. */
static double snap_down(double pixels)
{
    return pixels >= 1 ? floor(pixels) : 1 / ceil(1 / MAX(pixels, SMALLEST_CELL));
}

static void fit_now(RsViewport *self)
{
    GtkWidget *widget = GTK_WIDGET(self);
    int scale = gtk_widget_get_scale_factor(widget);
    int width = gtk_widget_get_width(widget), height = gtk_widget_get_height(widget);
    if (!self->room || width == 0)
        return;
    int margin = self->movable ? CLAMP(MIN(width, height) / 8, 8, 56) : 12;
    double cell = MIN((double)(width - margin) / self->room->width,
                      (height - margin) / tile_aspect(self) / self->room->height);
    double pixels = snap_down(MIN(cell, LARGEST_FITTED_CELL) * scale);
    double whole_tiles = floor(pixels / tile_width(self)) * tile_width(self);
    self->cell = (whole_tiles >= 0.85 * pixels ? whole_tiles : pixels) / scale;
    self->middle_x = self->room->width / 2.0;
    self->middle_y = self->room->height / 2.0;
    self->fit_is_due = FALSE;
}

static Layout layout_of(RsViewport *self)
{
    GtkWidget *widget = GTK_WIDGET(self);
    if (self->fit_is_due)
        fit_now(self);
    Layout layout = {.scale = gtk_widget_get_scale_factor(widget)};
    double pixels = self->cell * layout.scale;
    int width = MAX(1, (int)round(pixels));
    layout.style = (RsRasterStyle){.room = self->room,
                                   .cell_width = width,
                                   .cell_height = MAX(1, (int)round(width * tile_aspect(self))),
                                   .stride = MAX(1, (int)round(1 / pixels)),
                                   .grid = self->show_grid,
                                   .dots = self->movable};
    layout.cell_width = (double)layout.style.cell_width / layout.style.stride;
    layout.cell_height = (double)layout.style.cell_height / layout.style.stride;
    layout.left = (int)floor(gtk_widget_get_width(widget) * layout.scale / 2.0 -
                             self->middle_x * layout.cell_width + 0.25);
    layout.top = (int)floor(gtk_widget_get_height(widget) * layout.scale / 2.0 -
                            self->middle_y * layout.cell_height + 0.25);
    return layout;
}

static gboolean on_next_frame(gpointer data)
{
    RS_VIEWPORT(data)->animation = 0;
    gtk_widget_queue_draw(data);
    return G_SOURCE_REMOVE;
}

static void draw_room(RsViewport *self, GtkSnapshot *snapshot, int width, int height)
{
    Layout layout = layout_of(self);
    layout.style.room = rs_viewport_shown(self);
    gboolean is_ready = self->show_markers || rs_viewport_finish_style(self, &layout.style);
    gint64 now = g_get_monotonic_time() / G_TIME_SPAN_MILLISECOND;
    gtk_snapshot_save(snapshot);
    gtk_snapshot_scale(snapshot, 1.0F / layout.scale, 1.0F / layout.scale);
    gtk_snapshot_translate(snapshot, &GRAPHENE_POINT_INIT(layout.left, layout.top));
    RsRect seen = {-layout.left, -layout.top, width * layout.scale, height * layout.scale};
    /* Cells too small to make out stand still. */
    gboolean moves = layout.cell_width >= 4;
    gint64 next =
        is_ready ? rs_raster_draw(self->raster, &layout.style, seen, moves ? now : 0, snapshot) : 0;
    gtk_snapshot_restore(snapshot);
    g_clear_handle_id(&self->animation, g_source_remove);
    if (next == 0 || (moves && next != G_MAXINT64))
        self->animation = g_timeout_add(MAX(next - now, 30), on_next_frame, self);
}

static void rs_viewport_snapshot(GtkWidget *widget, GtkSnapshot *snapshot)
{
    RsViewport *self = RS_VIEWPORT(widget);
    int width = gtk_widget_get_width(widget), height = gtk_widget_get_height(widget);
    if (self->theme && !self->show_markers) {
        GdkRGBA back = rs_drawing_colour(self->theme->background, 1);
        gtk_snapshot_append_color(snapshot, &back, &GRAPHENE_RECT_INIT(0, 0, width, height));
    }
    if (self->room) {
        draw_room(self, snapshot, width, height);
        g_signal_emit_by_name(self, "overlay", snapshot);
    }
}

static void rs_viewport_size_allocate(GtkWidget *widget, int width, int height, int baseline)
{
    RsViewport *self = RS_VIEWPORT(widget);
    self->fit_is_due |= self->fitted && !self->button;
}

static void rs_viewport_finalize(GObject *object)
{
    RsViewport *self = RS_VIEWPORT(object);
    g_clear_handle_id(&self->animation, g_source_remove);
    g_clear_pointer(&self->finished, rs_finished_free);
    g_clear_pointer(&self->rolled, rs_room_free);
    g_clear_pointer(&self->example, rs_example_unref);
    g_clear_pointer(&self->theme, rs_theme_unref);
    g_clear_pointer(&self->markers, rs_markers_unref);
    rs_viewport_forget_glances(self);
    rs_raster_free(self->raster);
    G_OBJECT_CLASS(rs_viewport_parent_class)->finalize(object);
}

static void rs_viewport_get_property(GObject *object, guint id, GValue *value, GParamSpec *spec)
{
    graphene_rect_t area = rs_viewport_area(RS_VIEWPORT(object), (RsRect){0, 0, 1, 1});
    g_value_set_boxed(value, &area);
}

static void rs_viewport_class_init(RsViewportClass *class)
{
    GObjectClass *object_class = G_OBJECT_CLASS(class);
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    object_class->finalize = rs_viewport_finalize;
    object_class->get_property = rs_viewport_get_property;
    widget_class->snapshot = rs_viewport_snapshot;
    widget_class->size_allocate = rs_viewport_size_allocate;
    gtk_widget_class_set_css_name(widget_class, "roomview");
    gtk_widget_class_set_accessible_role(widget_class, GTK_ACCESSIBLE_ROLE_IMG);
    g_object_class_install_property(object_class, 1,
                                    g_param_spec_boxed("first-cell", NULL, "Where the cell 0,0 is",
                                                       GRAPHENE_TYPE_RECT,
                                                       G_PARAM_READABLE | G_PARAM_STATIC_STRINGS));
    RS_SIGNAL(class, "overlay", 1, GTK_TYPE_SNAPSHOT);
    RS_SIGNAL(class, "pointer", 1, G_TYPE_POINTER);
    RS_SIGNAL(class, "moved", 0);
}

static void rs_viewport_init(RsViewport *self)
{
    self->raster = rs_raster_new();
    self->cell = PLAIN_TILE_SIDE;
    self->movable = self->fitted = self->fit_is_due = TRUE;
    gtk_widget_set_overflow(GTK_WIDGET(self), GTK_OVERFLOW_HIDDEN);
    rs_viewport_input_init(self);
}

static void redraw_all(RsViewport *self)
{
    g_clear_pointer(&self->finished, rs_finished_free);
    g_clear_pointer(&self->rolled, rs_room_free);
    self->revision++;
    rs_raster_invalidate(self->raster, NULL);
    rs_viewport_forget_glances(self);
    if (self->room && self->room->markers != self->markers) {
        g_clear_pointer(&self->markers, rs_markers_unref);
        self->markers = rs_markers_ref(self->room->markers);
        rs_raster_reset(self->raster);
    }
    gtk_widget_queue_draw(GTK_WIDGET(self));
}

void rs_viewport_set_room(RsViewport *self, const RsRoom *room)
{
    self->room = room;
    g_clear_pointer(&self->example, rs_example_unref);
    if (room)
        self->origin = room->origin;
    self->fit_is_due |= self->fitted;
    redraw_all(self);
}

void rs_viewport_set_roll(RsViewport *self, guint32 rerolls, RsExample *example)
{
    if (rerolls == self->rerolls && example == self->example)
        return;
    g_clear_pointer(&self->example, rs_example_unref);
    self->example = example ? rs_example_ref(example) : NULL;
    self->rerolls = rerolls;
    redraw_all(self);
}

const RsRoom *rs_viewport_shown(RsViewport *self)
{
    const RsRoom *room = self->room;
    if (!self->rolled && room && rs_room_rolls(room))
        self->rolled = self->example && self->example->room->markers == room->markers
                           ? rs_room_copy(self->example->room)
                           : rs_roll_anyway(room, room->seed + self->rerolls);
    return self->rolled ? self->rolled : room;
}

guint rs_viewport_revision(RsViewport *self)
{
    return self->revision;
}

/* Returns the cells that are different: an edit can move a pick to a cell far away. */
static RsRect roll_in_place(RsViewport *self, RsRect changed)
{
    RsRoom *shown = self->rolled;
    g_autoptr(RsRoom) fresh = rs_roll_anyway(self->room, shown->seed);
    for (int y = 0; y < shown->height; y++) {
        gsize row = (gsize)y * shown->width;
        if (memcmp(shown->cells + row, fresh->cells + row, shown->width) == 0)
            continue;
        for (int x = 0; x < shown->width; x++)
            if (shown->cells[row + x] != fresh->cells[row + x])
                changed = rs_rect_union(changed, (RsRect){x, y, 1, 1});
    }
    RsRoom old = *shown;
    shown->cells = fresh->cells;
    shown->pins = fresh->pins;
    shown->properties = fresh->properties;
    fresh->cells = old.cells;
    fresh->pins = old.pins;
    fresh->properties = old.properties;
    return changed;
}

void rs_viewport_room_changed(RsViewport *self, const RsRect *cells)
{
    if (self->example)
        rs_viewport_set_roll(self, self->rerolls, NULL);
    if (cells) {
        RsRect changed = self->rolled ? roll_in_place(self, *cells) : *cells;
        RsRect redraw = self->finished ? rs_finished_update(self->finished, changed) : changed;
        redraw = rs_rect_union(redraw, changed);
        redraw = rs_rect_union(redraw, rs_viewport_update_glances(self, changed));
        rs_raster_invalidate(self->raster, &redraw);
        gtk_widget_queue_draw(GTK_WIDGET(self));
        return;
    }
    self->middle_x += self->room->origin.x - self->origin.x;
    self->middle_y += self->room->origin.y - self->origin.y;
    self->origin = self->room->origin;
    self->fit_is_due |= !self->movable;
    redraw_all(self);
}

void rs_viewport_set_theme(RsViewport *self, const RsTheme *theme)
{
    if (theme == self->theme)
        return;
    double aspect = tile_aspect(self);
    redraw_all(self);
    rs_raster_reset(self->raster);
    g_clear_pointer(&self->theme, rs_theme_unref);
    self->theme = theme ? rs_theme_ref(theme) : NULL;
    self->fit_is_due |= self->fitted && aspect != tile_aspect(self);
}

void rs_viewport_set_show_markers(RsViewport *self, gboolean show)
{
    self->show_markers = show;
    gtk_widget_queue_draw(GTK_WIDGET(self));
}

void rs_viewport_set_show_grid(RsViewport *self, gboolean show)
{
    self->show_grid = show;
    gtk_widget_queue_draw(GTK_WIDGET(self));
}

void rs_viewport_set_movable(RsViewport *self, gboolean movable)
{
    self->movable = movable;
    rs_viewport_fit(self);
}

const RsFinished *rs_viewport_finished(RsViewport *self)
{
    if (!self->finished && self->room && self->theme)
        self->finished = rs_resolve(rs_viewport_shown(self), self->theme);
    return self->finished;
}

static void moved(RsViewport *self, gboolean fitted)
{
    self->fitted = self->fit_is_due = fitted;
    if (self->room) {
        self->middle_x = CLAMP(self->middle_x, -8, self->room->width + 8);
        self->middle_y = CLAMP(self->middle_y, -8, self->room->height + 8);
    }
    gtk_widget_queue_draw(GTK_WIDGET(self));
    g_signal_emit_by_name(self, "moved");
}

void rs_viewport_fit(RsViewport *self)
{
    moved(self, TRUE);
}

gboolean rs_viewport_is_fitted(RsViewport *self)
{
    return self->fitted;
}

static void shift(RsViewport *self, double dx, double dy)
{
    Layout layout = layout_of(self);
    self->middle_x -= dx * layout.scale / layout.cell_width;
    self->middle_y -= dy * layout.scale / layout.cell_height;
}

void rs_viewport_pan(RsViewport *self, double dx, double dy)
{
    shift(self, dx, dy);
    moved(self, FALSE);
}

void rs_viewport_zoom_to(RsViewport *self, double cell, double x, double y)
{
    GtkWidget *widget = GTK_WIDGET(self);
    double dx = x - gtk_widget_get_width(widget) / 2.0;
    double dy = y - gtk_widget_get_height(widget) / 2.0;
    shift(self, -dx, -dy);
    self->cell = CLAMP(cell, SMALLEST_CELL, MAX(LARGEST_CELL, tile_width(self)));
    rs_viewport_pan(self, dx, dy);
}

double rs_viewport_zoom(RsViewport *self)
{
    Layout layout = layout_of(self);
    return layout.cell_width / layout.scale / tile_width(self);
}

/* The steps are the powers of two and one and a half times each. */
static double next_zoom(double zoom, gboolean larger)
{
    double nudged = larger ? zoom * 1.01 : zoom / 1.01;
    double power = exp2(floor(log2(nudged)));
    if (larger)
        return nudged < 1.5 * power ? 1.5 * power : 2 * power;
    return nudged > 1.5 * power ? 1.5 * power : power;
}

void rs_viewport_step_zoom(RsViewport *self, int steps, double x, double y)
{
    layout_of(self);
    double zoom = self->cell / tile_width(self);
    for (int i = 0; i < ABS(steps); i++)
        zoom = next_zoom(zoom, steps > 0);
    rs_viewport_zoom_to(self, zoom * tile_width(self), x, y);
}

void rs_viewport_zoom_by(RsViewport *self, int steps)
{
    rs_viewport_step_zoom(self, steps, gtk_widget_get_width(GTK_WIDGET(self)) / 2.0,
                          gtk_widget_get_height(GTK_WIDGET(self)) / 2.0);
}

void rs_viewport_set_zoom(RsViewport *self, double zoom)
{
    if (self->fit_is_due && self->room) {
        self->middle_x = self->room->width / 2.0;
        self->middle_y = self->room->height / 2.0;
    }
    self->cell = CLAMP(zoom * tile_width(self), SMALLEST_CELL, MAX(LARGEST_CELL, tile_width(self)));
    moved(self, FALSE);
}

void rs_viewport_reveal(RsViewport *self, RsPoint cell)
{
    if (gtk_widget_get_width(GTK_WIDGET(self)) == 0 && self->fitted)
        return;
    graphene_rect_t area = rs_viewport_area(self, (RsRect){cell.x, cell.y, 1, 1});
    graphene_rect_t all = GRAPHENE_RECT_INIT(0, 0, gtk_widget_get_width(GTK_WIDGET(self)),
                                             gtk_widget_get_height(GTK_WIDGET(self)));
    if (graphene_rect_contains_rect(&all, &area))
        return;
    self->middle_x = cell.x + 0.5;
    self->middle_y = cell.y + 0.5;
    moved(self, FALSE);
}

void rs_viewport_follow(RsViewport *self, RsViewport *other)
{
    self->cell = other->cell;
    self->middle_x = other->middle_x;
    self->middle_y = other->middle_y;
    self->fitted = self->fit_is_due = other->fitted;
    gtk_widget_queue_draw(GTK_WIDGET(self));
}

graphene_rect_t rs_viewport_area(RsViewport *self, RsRect cells)
{
    Layout at = layout_of(self);
    return GRAPHENE_RECT_INIT((at.left + cells.x * at.cell_width) / at.scale,
                              (at.top + cells.y * at.cell_height) / at.scale,
                              cells.width * at.cell_width / at.scale,
                              cells.height * at.cell_height / at.scale);
}

RsPoint rs_viewport_cell_at(RsViewport *self, double x, double y)
{
    Layout at = layout_of(self);
    return (RsPoint){(int)floor((x * at.scale - at.left) / at.cell_width),
                     (int)floor((y * at.scale - at.top) / at.cell_height)};
}

RsRect rs_viewport_visible(RsViewport *self)
{
    RsPoint first = rs_viewport_cell_at(self, 0, 0);
    RsPoint last = rs_viewport_cell_at(self, gtk_widget_get_width(GTK_WIDGET(self)),
                                       gtk_widget_get_height(GTK_WIDGET(self)));
    return (RsRect){first.x, first.y, last.x - first.x + 1, last.y - first.y + 1};
}
