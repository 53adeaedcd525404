#include "editor/dungeon/graph_picture.h"

#include "editor/dungeon/gate_art.h"

#include <math.h>

#define RADIUS 15
#define MARGIN 36
#define LARGEST_FIT 1.25
/* Below this, nodes lose their captions. */
#define SMALL_SCALE 0.55
/* How near a link a click must be. */
#define REACH 9
#define CURVE_PIECES 16

static int node_count(const RsGraphPicture *self)
{
    return (int)self->editing->drawn->nodes->len;
}

static const RsDrawnNode *node_of(const RsGraphPicture *self, int node)
{
    return rs_drawn_graph_node(self->editing->drawn, node);
}

void rs_graph_picture_fit(RsGraphPicture *self)
{
    RsRect bounds = {0};
    RS_ARRAY_EACH (const RsDrawnNode, node, self->editing->drawn->nodes)
        bounds = rs_rect_union(bounds, (RsRect){node->at.x, node->at.y, 1, 1});
    double width = gtk_widget_get_width(self->widget), height = gtk_widget_get_height(self->widget);
    double scale = MIN((width - 2 * MARGIN) / MAX(bounds.width, 1),
                       (height - 2 * MARGIN) / MAX(bounds.height, 1));
    self->scale = CLAMP(scale, 0.001, LARGEST_FIT);
    self->origin = GRAPHENE_POINT_INIT(width / 2 - (bounds.x + bounds.width / 2.0) * self->scale,
                                       height / 2 - (bounds.y + bounds.height / 2.0) * self->scale);
}

static double radius(const RsGraphPicture *self)
{
    return CLAMP(RS_GRAPH_SPACING * self->scale / 4, 3, RADIUS);
}

static graphene_point_t home_of(const RsGraphPicture *self, int node)
{
    RsPoint at = node_of(self, node)->at;
    return GRAPHENE_POINT_INIT(self->origin.x + at.x * self->scale,
                               self->origin.y + at.y * self->scale);
}

/* A dragged node follows the pointer, but goes home while that is on a node to link it to. */
static graphene_point_t place_of(const RsGraphPicture *self, int node)
{
    return node == self->dragged && self->target < 0 ? self->pointer : home_of(self, node);
}

RsPoint rs_graph_picture_place(const RsGraphPicture *self, graphene_point_t point)
{
    return (RsPoint){(int)lround((point.x - self->origin.x) / self->scale),
                     (int)lround((point.y - self->origin.y) / self->scale)};
}

int rs_graph_picture_node_at(const RsGraphPicture *self, graphene_point_t point)
{
    for (int node = node_count(self); node-- > 0;) {
        graphene_point_t home = home_of(self, node);
        if (node != self->dragged &&
            graphene_point_distance(&home, &point, NULL, NULL) <= radius(self) + 3)
            return node;
    }
    return -1;
}

typedef struct {
    graphene_point_t from;
    double dx, dy;
    double bow; /* how far its middle lies aside, as a share of its length */
} Curve;

/* A link that would run behind another node bows out, or it would seem to be two. */
static Curve curve_between(const RsGraphPicture *self, int a, int b)
{
    graphene_point_t from = place_of(self, a), to = place_of(self, b);
    double dx = to.x - from.x, dy = to.y - from.y, length = MAX(hypot(dx, dy), 1), bow = 0;
    for (int node = 0; node < node_count(self); node++) {
        graphene_point_t at = place_of(self, node);
        double along = ((at.x - from.x) * dx + (at.y - from.y) * dy) / length;
        double aside = ((at.y - from.y) * dx - (at.x - from.x) * dy) / length;
        if (node != a && node != b && along > 0 && along < length && fabs(aside) < radius(self) + 2)
            bow = (aside > 0 ? -2.25 : 2.25) * radius(self) / length;
    }
    return (Curve){from, dx, dy, bow};
}

static graphene_point_t point_on(const Curve *curve, double share)
{
    double aside = 4 * share * (1 - share) * curve->bow;
    return GRAPHENE_POINT_INIT(curve->from.x + curve->dx * share - curve->dy * aside,
                               curve->from.y + curve->dy * share + curve->dx * aside);
}

int rs_graph_picture_link_at(const RsGraphPicture *self, graphene_point_t point)
{
    const RsDrawnGraph *graph = self->editing->drawn;
    int nearest = -1;
    double least = REACH;
    for (int i = 0; i < (int)graph->links->len; i++) {
        const RsDrawnLink *link = rs_drawn_graph_link(graph, i);
        Curve curve = curve_between(self, link->from, link->to);
        double share = ((point.x - curve.from.x) * curve.dx + (point.y - curve.from.y) * curve.dy) /
                       MAX(curve.dx * curve.dx + curve.dy * curve.dy, 1);
        graphene_point_t foot = point_on(&curve, CLAMP(share, 0, 1));
        double distance = graphene_point_distance(&foot, &point, NULL, NULL);
        nearest = distance < least ? i : nearest;
        least = MIN(least, distance);
    }
    return nearest;
}

static void use_colour(GtkWidget *widget, cairo_t *cairo, const char *name, double alpha)
{
    GdkRGBA colour = {0.5F, 0.5F, 0.5F, 1};
    G_GNUC_BEGIN_IGNORE_DEPRECATIONS
    gtk_style_context_lookup_color(gtk_widget_get_style_context(widget), name, &colour);
    G_GNUC_END_IGNORE_DEPRECATIONS
    cairo_set_source_rgba(cairo, colour.red, colour.green, colour.blue, colour.alpha * alpha);
}

static void stroke_curve(const RsGraphPicture *self, cairo_t *cairo, const Curve *curve,
                         const char *colour, double alpha, double width)
{
    cairo_new_path(cairo);
    int pieces = curve->bow == 0 ? 1 : CURVE_PIECES;
    for (int i = 0; i <= pieces; i++) {
        graphene_point_t at = point_on(curve, (double)i / pieces);
        cairo_line_to(cairo, at.x, at.y);
    }
    use_colour(self->widget, cairo, colour, alpha);
    cairo_set_line_width(cairo, width);
    cairo_stroke(cairo);
}

static void draw_link(const RsGraphPicture *self, cairo_t *cairo, int index)
{
    const RsDrawnLink *link = rs_drawn_graph_link(self->editing->drawn, index);
    Curve curve = curve_between(self, link->from, link->to);
    gboolean lit = index == self->editing->link || index == self->target_link;
    if (rs_fault_has_link(rs_recipe_editing_graph_fault(self->editing), link->from, link->to))
        stroke_curve(self, cairo, &curve, "error_color", 0.4, 12);
    if (link->kind.is_passage || link->kind.is_secret)
        cairo_set_dash(cairo, (double[]){link->kind.is_passage ? 7 : 2, 3}, 2, 0);
    stroke_curve(self, cairo, &curve, lit ? "accent_bg_color" : "view_fg_color", lit ? 1 : 0.45,
                 lit ? 4 : 2);
    cairo_set_dash(cairo, NULL, 0, 0);
}

static double sign_size(const RsGraphPicture *self)
{
    return CLAMP(radius(self) * 0.7, 4, 9);
}

static void draw_signs(const RsGraphPicture *self, cairo_t *cairo, const RsDrawnLink *link)
{
    Curve curve = curve_between(self, link->from, link->to);
    /* On an upright link they keep clear of the caption under its upper node. */
    double share = 0.5 + 0.12 * curve.dy / MAX(hypot(curve.dx, curve.dy), 1);
    rs_gate_art_link(cairo, point_on(&curve, share), sign_size(self), atan2(curve.dy, curve.dx),
                     &link->kind, self->editing->key_colours);
}

static PangoLayout *new_text(const RsGraphPicture *self, const char *text, double size,
                             PangoRectangle *extent)
{
    PangoLayout *layout = gtk_widget_create_pango_layout(self->widget, text);
    g_autoptr(PangoAttrList) attributes = pango_attr_list_new();
    pango_attr_list_insert(attributes, pango_attr_scale_new(size));
    pango_layout_set_attributes(layout, attributes);
    pango_layout_set_ellipsize(layout, PANGO_ELLIPSIZE_END);
    pango_layout_set_width(layout, (int)(1.1 * RS_GRAPH_SPACING * self->scale * PANGO_SCALE));
    pango_layout_get_pixel_extents(layout, NULL, extent);
    return layout;
}

/* Whether a link leaves the node about straight down (1) or up (-1). */
static gboolean has_link_towards(const RsGraphPicture *self, int node, int down)
{
    RS_ARRAY_EACH (const RsDrawnLink, link, self->editing->drawn->links) {
        if (link->from != node && link->to != node)
            continue;
        RsPoint way = rs_point_subtract(node_of(self, link->from + link->to - node)->at,
                                        node_of(self, node)->at);
        if (way.y * down > ABS(way.x))
            return TRUE;
    }
    return FALSE;
}

static void draw_caption(const RsGraphPicture *self, cairo_t *cairo, int node)
{
    const RsDrawnNode *drawn = node_of(self, node);
    const char *folder_end = strrchr(drawn->asks, '/');
    const char *caption = drawn->name ? drawn->name : folder_end ? folder_end + 1 : drawn->asks;
    if (!*caption || self->scale < SMALL_SCALE)
        return;
    PangoRectangle extent;
    g_autoptr(PangoLayout) layout = new_text(self, caption, 0.74, &extent);
    graphene_point_t at = place_of(self, node);
    double x = at.x - extent.width / 2.0, y = at.y + radius(self) + 1;
    if (has_link_towards(self, node, 1) && !has_link_towards(self, node, -1) && !*drawn->gives)
        y = at.y - radius(self) - 2 - extent.height;
    use_colour(self->widget, cairo, "view_bg_color", 0.85);
    cairo_rectangle(cairo, x - 2, y, extent.width + 4, extent.height);
    cairo_fill(cairo);
    use_colour(self->widget, cairo, "view_fg_color", 1);
    cairo_move_to(cairo, x, y);
    pango_cairo_show_layout(cairo, layout);
}

static void draw_number(const RsGraphPicture *self, cairo_t *cairo, int node, gboolean lit)
{
    graphene_point_t at = place_of(self, node);
    g_autofree char *number = g_strdup_printf("%d", node);
    PangoRectangle extent;
    g_autoptr(PangoLayout) layout =
        new_text(self, number, MAX(radius(self) / RADIUS * 0.9, 0.6), &extent);
    use_colour(self->widget, cairo, lit ? "accent_fg_color" : "view_fg_color", 1);
    cairo_move_to(cairo, at.x - extent.width / 2.0, at.y - extent.height / 2.0);
    pango_cairo_show_layout(cairo, layout);
}

static void draw_node(const RsGraphPicture *self, cairo_t *cairo, int node)
{
    const RsDrawnNode *drawn = node_of(self, node);
    gboolean lit = node == self->editing->node || node == self->target;
    graphene_point_t at = place_of(self, node);
    cairo_new_path(cairo);
    if (rs_fault_has_node(rs_recipe_editing_graph_fault(self->editing), node)) {
        cairo_arc(cairo, at.x, at.y, radius(self) + 8, 0, 2 * G_PI);
        use_colour(self->widget, cairo, "error_color", 0.4);
        cairo_fill(cairo);
    }
    cairo_arc(cairo, at.x, at.y, radius(self), 0, 2 * G_PI);
    use_colour(self->widget, cairo, lit ? "accent_bg_color" : "window_bg_color", 1);
    cairo_fill_preserve(cairo);
    gboolean special = drawn->start || drawn->end;
    use_colour(self->widget, cairo, drawn->start ? "success_color" : "view_fg_color",
               special ? 1 : 0.6);
    cairo_set_line_width(cairo, special ? 3 : 1.5);
    cairo_set_dash(cairo, (double[]){3}, drawn->is_optional, 0);
    cairo_stroke(cairo);
    cairo_set_dash(cairo, NULL, 0, 0);
    if (radius(self) >= 7)
        draw_number(self, cairo, node, lit);
    for (int i = 0; drawn->gives[i]; i++)
        rs_gate_art_key(cairo,
                        GRAPHENE_POINT_INIT(at.x + radius(self) + i * sign_size(self) * 1.3,
                                            at.y - radius(self)),
                        sign_size(self), drawn->gives[i], self->editing->key_colours);
}

void rs_graph_picture_draw(const RsGraphPicture *self, cairo_t *cairo)
{
    const RsDrawnGraph *graph = self->editing->drawn;
    for (int link = 0; link < (int)graph->links->len; link++)
        draw_link(self, cairo, link);
    if (self->dragged >= 0 && self->target >= 0) {
        gboolean unlinks = rs_drawn_graph_find_link(graph, self->dragged, self->target) >= 0;
        Curve curve = curve_between(self, self->dragged, self->target);
        stroke_curve(self, cairo, &curve, unlinks ? "error_color" : "accent_bg_color", 1, 4);
    }
    for (int node = 0; node < node_count(self); node++)
        draw_caption(self, cairo, node);
    RS_ARRAY_EACH (const RsDrawnLink, link, graph->links)
        draw_signs(self, cairo, link);
    for (int node = 0; node < node_count(self); node++)
        draw_node(self, cairo, node);
}
