#include "editor/room/object_art.h"

#include <math.h>

#define SMALLEST_ICON 5
#define LARGEST_ICON 96
#define HANDLE 7

static const GdkRGBA shadow = {0.05F, 0.05F, 0.08F, 0.6F}, white = {1, 1, 1, 1};

graphene_rect_t rs_object_art_area(const RsObjectArt *art, RsBox box)
{
    graphene_size_t cell = art->cell.size;
    return GRAPHENE_RECT_INIT(art->cell.origin.x + box.x * cell.width,
                              art->cell.origin.y + box.y * cell.height, box.width * cell.width,
                              box.height * cell.height);
}

RsBox rs_object_art_anchor(const RsObject *object)
{
    RsBox box = object->box;
    return (RsBox){box.x, box.y, MIN(box.width, 1), MIN(box.height, 1)};
}

static graphene_point_t middle_of(const RsObjectArt *art, RsBox box)
{
    graphene_rect_t area = rs_object_art_area(art, box);
    graphene_point_t middle;
    graphene_rect_get_center(&area, &middle);
    return middle;
}

static double cell_side(const RsObjectArt *art)
{
    return MIN(art->cell.size.width, art->cell.size.height);
}

/* A dark line under the coloured one shows on any ground. */
static void stroke(cairo_t *cairo, GdkRGBA colour, double width)
{
    cairo_set_source_rgba(cairo, shadow.red, shadow.green, shadow.blue,
                          shadow.alpha * colour.alpha);
    cairo_set_line_width(cairo, width + 2);
    cairo_stroke_preserve(cairo);
    gdk_cairo_set_source_rgba(cairo, &colour);
    cairo_set_line_width(cairo, width);
    cairo_stroke(cairo);
}

static void fill(cairo_t *cairo, GdkRGBA colour)
{
    cairo_set_source_rgba(cairo, shadow.red, shadow.green, shadow.blue,
                          shadow.alpha * colour.alpha);
    cairo_set_line_width(cairo, 2);
    cairo_stroke_preserve(cairo);
    gdk_cairo_set_source_rgba(cairo, &colour);
    cairo_fill(cairo);
}

static GdkRGBA lighter(GdkRGBA colour)
{
    return (GdkRGBA){0.3F + 0.7F * colour.red, 0.3F + 0.7F * colour.green,
                     0.3F + 0.7F * colour.blue, colour.alpha};
}

void rs_object_art_shape(const RsObjectArt *art, const RsObject *object, GdkRGBA colour)
{
    cairo_t *cairo = art->cairo;
    graphene_rect_t area = rs_object_art_area(art, object->box);
    if (area.size.width < 1 || area.size.height < 1)
        return;
    if (object->points) {
        RS_ARRAY_EACH (const RsPlace, corner, object->points)
            cairo_line_to(cairo, area.origin.x + corner->x * art->cell.size.width,
                          area.origin.y + corner->y * art->cell.size.height);
    } else if (object->shape == RS_OBJECT_ELLIPSE) {
        cairo_save(cairo);
        cairo_translate(cairo, area.origin.x, area.origin.y);
        cairo_scale(cairo, area.size.width, area.size.height);
        cairo_arc(cairo, 0.5, 0.5, 0.5, 0, 2 * G_PI);
        cairo_restore(cairo);
    } else {
        cairo_rectangle(cairo, area.origin.x + 1, area.origin.y + 1, area.size.width - 2,
                        area.size.height - 2);
    }
    cairo_close_path(cairo);
    cairo_set_source_rgba(cairo, colour.red, colour.green, colour.blue, 0.22 * colour.alpha);
    cairo_fill_preserve(cairo);
    stroke(cairo, lighter(colour), 2);
}

static void trace_head(cairo_t *cairo, graphene_point_t tip, double angle, double length)
{
    cairo_move_to(cairo, tip.x, tip.y);
    cairo_line_to(cairo, tip.x - length * cos(angle - 0.55), tip.y - length * sin(angle - 0.55));
    cairo_line_to(cairo, tip.x - length * cos(angle + 0.55), tip.y - length * sin(angle + 0.55));
    cairo_close_path(cairo);
}

/* It is kept with the texture. */
static cairo_surface_t *surface_of(const RsObjectArt *art, const char *kind, int side)
{
    int size = side * art->scale;
    GdkTexture *texture = rs_kind_icons_get(art->icons, art->room->markers->kinds, kind, size);
    cairo_surface_t *surface = g_object_get_data(G_OBJECT(texture), "surface");
    if (!surface) {
        surface = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, size, size);
        gdk_texture_download(texture, cairo_image_surface_get_data(surface),
                             cairo_image_surface_get_stride(surface));
        cairo_surface_mark_dirty(surface);
        cairo_surface_set_device_scale(surface, art->scale, art->scale);
        g_object_set_data_full(G_OBJECT(texture), "surface", surface,
                               (GDestroyNotify)cairo_surface_destroy);
    }
    return surface;
}

void rs_object_art_icon(const RsObjectArt *art, const RsObject *object, const GdkRGBA *ring,
                        int depth, double opacity)
{
    cairo_t *cairo = art->cairo;
    double share = object->shape == RS_OBJECT_POINT ? (ring || depth ? 0.7 : 0.86) : 0.6;
    int side = (int)CLAMP(share * cell_side(art), SMALLEST_ICON, LARGEST_ICON);
    graphene_point_t middle = middle_of(art, rs_object_art_anchor(object));
    middle.x += MIN(depth, 3) * side / 5.0F;
    middle.y += MIN(depth, 3) * side / 8.0F;
    if (ring) {
        cairo_arc(cairo, middle.x, middle.y, side * 0.68, 0, 2 * G_PI);
        fill(cairo, *ring);
    }
    const RsKind *kind = rs_object_kind(object, art->room->markers->kinds);
    cairo_set_source_surface(cairo, surface_of(art, kind ? kind->name : object->kind, side),
                             round(middle.x - side / 2.0), round(middle.y - side / 2.0));
    cairo_paint_with_alpha(cairo, opacity);
    if (object->facing == RS_NO_FACING || side <= 2 * SMALLEST_ICON)
        return;
    RsPoint step = rs_direction_step(object->facing);
    trace_head(cairo,
               GRAPHENE_POINT_INIT(middle.x + step.x * side * 0.7, middle.y + step.y * side * 0.7),
               atan2(step.y, step.x), side * 0.28);
    fill(cairo, (GdkRGBA){1, 1, 1, (float)opacity});
}

void rs_object_art_frame(const RsObjectArt *art, RsBox box, GdkRGBA colour, gboolean handles)
{
    cairo_t *cairo = art->cairo;
    graphene_rect_t area = rs_object_art_area(art, box);
    graphene_rect_round_extents(&area, &area);
    cairo_rectangle(cairo, area.origin.x, area.origin.y, area.size.width, area.size.height);
    stroke(cairo, colour, 2);
    RS_RECT_EACH (at, ((RsRect){0, 0, 3, 3})) {
        if (!handles || (at.x == 1 && at.y == 1))
            continue;
        cairo_rectangle(cairo, roundf(area.origin.x + (at.x * area.size.width - HANDLE) / 2),
                        roundf(area.origin.y + (at.y * area.size.height - HANDLE) / 2), HANDLE,
                        HANDLE);
        fill(cairo, white);
    }
}

void rs_object_art_arrow(const RsObjectArt *art, RsBox from, RsBox to, GdkRGBA colour)
{
    cairo_t *cairo = art->cairo;
    graphene_point_t start = middle_of(art, from), end = middle_of(art, to);
    double dx = end.x - start.x, dy = end.y - start.y, length = hypot(dx, dy);
    double rim = 0.35 * cell_side(art), head = CLAMP(rim, 7, 13);
    if (length <= 2 * rim)
        return;
    /* It bows, so that it is told from a route and from an arrow the other way. */
    graphene_point_t bow = {start.x + dx / 2 + dy / 8, start.y + dy / 2 - dx / 8};
    double angle = atan2f(end.y - bow.y, end.x - bow.x);
    graphene_point_t tip = {end.x - rim * cos(angle), end.y - rim * sin(angle)};
    cairo_move_to(cairo, start.x, start.y);
    cairo_curve_to(cairo, (start.x + 2 * bow.x) / 3, (start.y + 2 * bow.y) / 3,
                   (tip.x + 2 * bow.x) / 3, (tip.y + 2 * bow.y) / 3, tip.x - head / 2 * cos(angle),
                   tip.y - head / 2 * sin(angle));
    stroke(cairo, lighter(colour), 2);
    trace_head(cairo, tip, angle, head);
    fill(cairo, lighter(colour));
}

void rs_object_art_route(const RsObjectArt *art, const RsBox *from, const GArray *stops,
                         GdkRGBA colour, gboolean bold)
{
    cairo_t *cairo = art->cairo;
    graphene_point_t at = from ? middle_of(art, *from) : (graphene_point_t){0}, before = at;
    double radius = CLAMP(cell_side(art) * (bold ? 0.16 : 0.1), 1.5, 7);
    if (from)
        cairo_move_to(cairo, at.x, at.y);
    RS_ARRAY_EACH (const RsPlace, stop, stops) {
        before = at;
        at = middle_of(art, (RsBox){stop->x, stop->y, 1, 1});
        cairo_line_to(cairo, at.x, at.y);
    }
    cairo_set_dash(cairo, (double[]){7, 4}, 2, 0);
    stroke(cairo, lighter(colour), bold ? 3 : 2);
    cairo_set_dash(cairo, NULL, 0, 0);
    for (guint i = 0; i < stops->len; i++) {
        RsPlace stop = g_array_index(stops, RsPlace, i);
        graphene_point_t dot = middle_of(art, (RsBox){stop.x, stop.y, 1, 1});
        double angle = atan2f(at.y - before.y, at.x - before.x);
        if (i > 0 && i + 1 == stops->len)
            trace_head(cairo,
                       GRAPHENE_POINT_INIT(dot.x + 1.5 * radius * cos(angle),
                                           dot.y + 1.5 * radius * sin(angle)),
                       angle, 3.2 * radius);
        else
            cairo_arc(cairo, dot.x, dot.y, radius, 0, 2 * G_PI);
        fill(cairo, bold ? white : lighter(colour));
    }
}

void rs_object_art_value(const RsObjectArt *art, const RsBox *from, const RsField *field,
                         const char *text, GdkRGBA colour, gboolean bold)
{
    if (!field || (field->type != RS_FIELD_CELL && field->type != RS_FIELD_PATH))
        return;
    g_auto(GStrv) items = rs_field_items(field, text);
    for (int i = 0; items && items[i]; i++) {
        g_autoptr(GArray) stops = rs_places_parse(items[i]);
        if (stops)
            rs_object_art_route(art, from, stops, colour, bold);
    }
}

double rs_object_art_tag(const RsObjectArt *art, double x, double y, double align, const char *text,
                         const GdkRGBA *dot)
{
    cairo_t *cairo = art->cairo;
    int width = 0, height = 0;
    pango_layout_set_text(art->text, text, -1);
    pango_layout_get_pixel_size(art->text, &width, &height);
    double radius = height / 2.0, indent = dot ? height : 4, whole = indent + width + 4;
    whole = MAX(whole, height);
    x = round(x - align * whole);
    cairo_arc(cairo, x + radius, y + radius, radius, G_PI_2, 3 * G_PI_2);
    cairo_arc(cairo, x + whole - radius, y + radius, radius, -G_PI_2, G_PI_2);
    cairo_set_source_rgba(cairo, shadow.red, shadow.green, shadow.blue, 0.85);
    cairo_fill(cairo);
    if (dot) {
        cairo_arc(cairo, x + radius, y + radius, radius - 3, 0, 2 * G_PI);
        fill(cairo, *dot);
    }
    gdk_cairo_set_source_rgba(cairo, &white);
    cairo_move_to(cairo, dot ? x + indent : round(x + (whole - width) / 2), y);
    pango_cairo_show_layout(cairo, art->text);
    cairo_new_path(cairo);
    return whole;
}
