#include "editor/dungeon/graph_canvas.h"

#include "editor/keys.h"
#include "editor/widget.h"

#include <math.h>

#define RADIUS 15
#define MARGIN 46
#define LARGEST_SCALE 1.25
/* Below this, nodes lose their captions. */
#define SMALL_SCALE 0.55

struct _RsGraphCanvas {
    GtkDrawingArea parent;
    const RsDrawnGraph *graph;
    int chosen;
    double scale;
    graphene_point_t origin;  /* where the graph's 0,0 is */
    int dragged, target;      /* nodes, or -1 */
    graphene_point_t pointer; /* during a drag */
    gboolean moved;
};

G_DEFINE_FINAL_TYPE(RsGraphCanvas, rs_graph_canvas, GTK_TYPE_DRAWING_AREA)

static int node_count(const RsGraphCanvas *self)
{
    return self->graph ? (int)self->graph->nodes->len : 0;
}

static void fit(RsGraphCanvas *self)
{
    RsRect bounds = {0};
    for (int node = 0; node < node_count(self); node++) {
        RsPoint at = rs_drawn_graph_node(self->graph, node)->at;
        bounds = rs_rect_union(bounds, (RsRect){at.x, at.y, 1, 1});
    }
    double width = gtk_widget_get_width(GTK_WIDGET(self)),
           height = gtk_widget_get_height(GTK_WIDGET(self));
    double scale = MIN((width - 2 * MARGIN) / MAX(bounds.width, 1),
                       (height - 2 * MARGIN) / MAX(bounds.height, 1));
    self->scale = CLAMP(scale, 0.001, LARGEST_SCALE);
    self->origin = GRAPHENE_POINT_INIT(width / 2 - (bounds.x + bounds.width / 2.0) * self->scale,
                                       height / 2 - (bounds.y + bounds.height / 2.0) * self->scale);
}

static double radius(const RsGraphCanvas *self)
{
    return CLAMP(RS_GRAPH_SPACING * self->scale / 2.6, 3, RADIUS);
}

static graphene_point_t home_of(const RsGraphCanvas *self, int node)
{
    RsPoint at = rs_drawn_graph_node(self->graph, node)->at;
    return GRAPHENE_POINT_INIT(self->origin.x + at.x * self->scale,
                               self->origin.y + at.y * self->scale);
}

/* A dragged node follows the pointer, but goes home while that is on a node to link it to. */
static graphene_point_t place_of(const RsGraphCanvas *self, int node)
{
    return node == self->dragged && self->moved && self->target < 0 ? self->pointer
                                                                    : home_of(self, node);
}

static RsPoint in_graph(const RsGraphCanvas *self, graphene_point_t point)
{
    return (RsPoint){(int)lround((point.x - self->origin.x) / self->scale),
                     (int)lround((point.y - self->origin.y) / self->scale)};
}

static int node_at(const RsGraphCanvas *self, graphene_point_t point, int except)
{
    for (int node = node_count(self); node-- > 0;) {
        graphene_point_t home = home_of(self, node);
        if (node != except &&
            graphene_point_distance(&home, &point, NULL, NULL) <= radius(self) + 4)
            return node;
    }
    return -1;
}

static void use_colour(GtkWidget *widget, cairo_t *cairo, const char *name, double alpha)
{
    GdkRGBA colour = {0.5F, 0.5F, 0.5F, 1};
    G_GNUC_BEGIN_IGNORE_DEPRECATIONS
    gtk_style_context_lookup_color(gtk_widget_get_style_context(widget), name, &colour);
    G_GNUC_END_IGNORE_DEPRECATIONS
    cairo_set_source_rgba(cairo, colour.red, colour.green, colour.blue, colour.alpha * alpha);
}

/* A link that would run behind another node bows out, or it would seem to be two. */
static void draw_link(const RsGraphCanvas *self, cairo_t *cairo, int a, int b)
{
    graphene_point_t from = place_of(self, a), to = place_of(self, b);
    double dx = to.x - from.x, dy = to.y - from.y, length = MAX(hypot(dx, dy), 1), bow = 0;
    for (int node = 0; node < node_count(self); node++) {
        graphene_point_t at = place_of(self, node);
        double along = ((at.x - from.x) * dx + (at.y - from.y) * dy) / length;
        double aside = ((at.y - from.y) * dx - (at.x - from.x) * dy) / length;
        if (node != a && node != b && along > 0 && along < length && fabs(aside) < radius(self) + 2)
            bow = (aside > 0 ? -3 : 3) * radius(self) / length;
    }
    cairo_move_to(cairo, from.x, from.y);
    cairo_rel_curve_to(cairo, dx / 5 - dy * bow, dy / 5 + dx * bow, dx * 4 / 5 - dy * bow,
                       dy * 4 / 5 + dx * bow, dx, dy);
    cairo_stroke(cairo);
}

static PangoLayout *new_text(RsGraphCanvas *self, const char *text, double size,
                             PangoRectangle *extent)
{
    PangoLayout *layout = gtk_widget_create_pango_layout(GTK_WIDGET(self), text);
    g_autoptr(PangoAttrList) attributes = pango_attr_list_new();
    pango_attr_list_insert(attributes, pango_attr_scale_new(size));
    pango_layout_set_attributes(layout, attributes);
    pango_layout_set_ellipsize(layout, PANGO_ELLIPSIZE_END);
    pango_layout_set_width(layout, (int)(1.1 * RS_GRAPH_SPACING * self->scale * PANGO_SCALE));
    pango_layout_get_pixel_extents(layout, NULL, extent);
    return layout;
}

static void draw_caption(RsGraphCanvas *self, cairo_t *cairo, int node)
{
    const RsNode *asks = &rs_drawn_graph_node(self->graph, node)->asks;
    g_autofree char *caption = asks->name   ? g_strdup(asks->name)
                               : asks->room ? g_path_get_basename(asks->room)
                               : asks->tags ? g_strjoinv(", ", asks->tags)
                                            : NULL;
    if (!caption || self->scale < SMALL_SCALE)
        return;
    PangoRectangle extent;
    g_autoptr(PangoLayout) layout = new_text(self, caption, 0.78, &extent);
    graphene_point_t at = place_of(self, node);
    double x = at.x - extent.width / 2.0, y = at.y + radius(self) + 2;
    use_colour(GTK_WIDGET(self), cairo, "view_bg_color", 0.85);
    cairo_rectangle(cairo, x - 2, y, extent.width + 4, extent.height);
    cairo_fill(cairo);
    use_colour(GTK_WIDGET(self), cairo, "view_fg_color", 1);
    cairo_move_to(cairo, x, y);
    pango_cairo_show_layout(cairo, layout);
}

static void draw_node(RsGraphCanvas *self, cairo_t *cairo, int node)
{
    GtkWidget *widget = GTK_WIDGET(self);
    const RsNode *asks = &rs_drawn_graph_node(self->graph, node)->asks;
    gboolean lit = node == self->chosen || node == self->target;
    graphene_point_t at = place_of(self, node);
    cairo_new_path(cairo);
    cairo_arc(cairo, at.x, at.y, radius(self), 0, 2 * G_PI);
    use_colour(widget, cairo, lit ? "accent_bg_color" : "window_bg_color", 1);
    cairo_fill_preserve(cairo);
    gboolean special = asks->start || asks->end;
    use_colour(widget, cairo,
               asks->start ? "success_color"
               : asks->end ? "error_color"
                           : "view_fg_color",
               special ? 1 : 0.6);
    cairo_set_line_width(cairo, special ? 3 : 1.5);
    cairo_stroke(cairo);
    if (radius(self) < 9)
        return;
    g_autofree char *number = g_strdup_printf("%d", node);
    PangoRectangle extent;
    g_autoptr(PangoLayout) layout = new_text(self, number, radius(self) / RADIUS * 0.9, &extent);
    use_colour(widget, cairo, lit ? "accent_fg_color" : "view_fg_color", 1);
    cairo_move_to(cairo, at.x - extent.width / 2.0, at.y - extent.height / 2.0);
    pango_cairo_show_layout(cairo, layout);
}

static void draw(GtkDrawingArea *area, cairo_t *cairo, int width, int height, gpointer data)
{
    RsGraphCanvas *self = RS_GRAPH_CANVAS(area);
    if (!self->graph)
        return;
    fit(self);
    cairo_set_line_width(cairo, 2);
    use_colour(GTK_WIDGET(self), cairo, "view_fg_color", 0.45);
    RS_ARRAY_EACH (const RsPoint, link, self->graph->links)
        draw_link(self, cairo, link->x, link->y);
    if (self->target >= 0) {
        gboolean unlinks = rs_drawn_graph_links(self->graph, self->dragged, self->target);
        use_colour(GTK_WIDGET(self), cairo, unlinks ? "error_color" : "accent_bg_color", 1);
        cairo_set_line_width(cairo, 4);
        draw_link(self, cairo, self->dragged, self->target);
    }
    for (int node = 0; node < node_count(self); node++)
        draw_caption(self, cairo, node);
    for (int node = 0; node < node_count(self); node++)
        draw_node(self, cairo, node);
}

static void ask(RsGraphCanvas *self, RsGraphGesture gesture)
{
    g_signal_emit_by_name(self, "gesture", &gesture);
}

static void on_pressed(RsGraphCanvas *self, int count, double x, double y)
{
    graphene_point_t point = GRAPHENE_POINT_INIT(x, y);
    gtk_widget_grab_focus(GTK_WIDGET(self));
    if (count == 2 && node_at(self, point, -1) < 0)
        ask(self, (RsGraphGesture){RS_GRAPH_ADD, .at = in_graph(self, point)});
}

/* A press beside every node keeps the chosen one, for a double-click to link the new node to. */
static void on_drag_begin(RsGraphCanvas *self, double x, double y)
{
    int node = node_at(self, GRAPHENE_POINT_INIT(x, y), -1);
    if (node >= 0)
        ask(self, (RsGraphGesture){RS_GRAPH_SELECT, node});
    self->dragged = node;
    self->moved = FALSE;
}

static void on_drag_update(RsGraphCanvas *self, double dx, double dy, GtkGestureDrag *drag)
{
    double x, y;
    if (self->dragged < 0 || !gtk_gesture_drag_get_start_point(drag, &x, &y))
        return;
    self->moved |= fabs(dx) + fabs(dy) > 4;
    self->pointer = GRAPHENE_POINT_INIT(x + dx, y + dy);
    self->target = self->moved ? node_at(self, self->pointer, self->dragged) : -1;
    gtk_widget_queue_draw(GTK_WIDGET(self));
}

static void on_drag_end(RsGraphCanvas *self, double dx, double dy, GtkGestureDrag *drag)
{
    on_drag_update(self, dx, dy, drag);
    RsGraphGesture gesture = {self->target >= 0 ? RS_GRAPH_LINK : RS_GRAPH_MOVE, self->dragged,
                              self->target, in_graph(self, self->pointer)};
    self->dragged = self->target = -1;
    if (gesture.node >= 0 && self->moved)
        ask(self, gesture);
}

static gboolean on_key(RsGraphCanvas *self, guint key)
{
    RsPoint arrow = rs_keys_arrow(key);
    int step = arrow.x + arrow.y;
    int count = node_count(self);
    if (step == 0 || count == 0)
        return FALSE;
    ask(self, (RsGraphGesture){RS_GRAPH_SELECT,
                               self->chosen < 0 ? 0 : (self->chosen + step + count) % count});
    return TRUE;
}

void rs_graph_canvas_show(RsGraphCanvas *self, const RsDrawnGraph *graph, int chosen)
{
    if (graph != self->graph)
        self->dragged = self->target = -1;
    self->graph = graph;
    self->chosen = chosen;
    gtk_widget_queue_draw(GTK_WIDGET(self));
}

static void rs_graph_canvas_class_init(RsGraphCanvasClass *class)
{
    rs_template(class, "dungeon_graph_canvas.ui");
    rs_template_handlers(class, on_pressed, on_drag_begin, on_drag_update, on_drag_end, on_key);
    RS_SIGNAL(class, "gesture", 1, G_TYPE_POINTER);
}

static void rs_graph_canvas_init(RsGraphCanvas *self)
{
    self->chosen = self->dragged = self->target = -1;
    self->scale = 1;
    gtk_drawing_area_set_draw_func(GTK_DRAWING_AREA(self), draw, NULL, NULL);
    gtk_widget_init_template(GTK_WIDGET(self));
}
