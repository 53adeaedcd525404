#include "editor/dungeon/level_marks.h"

#include "editor/drawing.h"
#include "editor/dungeon/gate_art.h"

#include <math.h>

#define SIGN_SIZE 9

static graphene_point_t middle_of(RsViewport *viewport, RsPoint cell)
{
    graphene_rect_t area = rs_viewport_area(viewport, (RsRect){cell.x, cell.y, 1, 1});
    graphene_point_t middle;
    graphene_rect_get_center(&area, &middle);
    return middle;
}

static cairo_t *begin_drawing(RsViewport *viewport, GtkSnapshot *snapshot)
{
    GtkWidget *widget = GTK_WIDGET(viewport);
    return gtk_snapshot_append_cairo(
        snapshot,
        &GRAPHENE_RECT_INIT(0, 0, gtk_widget_get_width(widget), gtk_widget_get_height(widget)));
}

void rs_level_marks_stages(RsViewport *viewport, GtkSnapshot *snapshot, const RsLevel *level)
{
    static const guint32 tints[] = {0x33d17a, 0xf6d32d, 0xff7800, 0xdc5fd0, 0x3584e4, 0x33d1d1};
    RsRect visible = rs_viewport_visible(viewport);
    for (int node = 0; level->proof && node < (int)level->rooms->len; node++) {
        RsRect bounds = rs_level_placement(level, node)->bounds;
        if (rs_rect_is_empty(rs_rect_intersect(bounds, visible)))
            continue;
        int stage = g_array_index(level->rooms, RsLevelRoom, node).stage;
        GdkRGBA tint = stage < 0 ? rs_drawing_colour(0, 0.6F)
                                 : rs_drawing_colour(tints[stage % G_N_ELEMENTS(tints)], 0.3F);
        rs_viewport_draw_box(viewport, snapshot, bounds, &tint, NULL);
        graphene_rect_t area = rs_viewport_area(viewport, bounds);
        int number = stage + 1, last = number % 100 / 10 == 1 ? 0 : number % 10;
        g_autofree char *text = g_strdup_printf(
            "%d%s", number, (const char *[]){"th", "st", "nd", "rd"}[last <= 3 ? last : 0]);
        if (area.size.width > 30)
            rs_viewport_draw_tag(viewport, snapshot, area.origin.x + 20, area.origin.y + 11,
                                 stage < 0 ? "never" : text);
    }
}

static gboolean is_marked(const RsLink *link)
{
    return link->path->len > 0 && (link->gate->len > 0 || link->kind.is_passage);
}

static RsPoint path_cell(const RsLink *link, guint step)
{
    return g_array_index(link->path, RsPoint, MIN(step, link->path->len - 1));
}

static RsPoint sign_cell(const RsLink *link)
{
    return link->kind.is_passage ? path_cell(link, 0)
                                 : g_array_index(link->gate, RsPoint, link->gate->len / 2);
}

/* The way that the link leads at its gate. Where two rooms share the door, that is into `to`. */
static double angle_at_gate(const RsLevel *level, const RsLink *link)
{
    RsPoint gate = sign_cell(link);
    guint step = 0;
    for (guint i = 0; i < link->path->len; i++)
        if (rs_point_distance(path_cell(link, i), gate) <
            rs_point_distance(path_cell(link, step), gate))
            step = i;
    RsPoint way = rs_point_subtract(path_cell(link, step + 1), path_cell(link, MAX(step, 1) - 1));
    for (int side = 0; side < 4 && link->path->len == 1; side++) {
        RsPoint by = {(side == 0) - (side == 1), (side == 2) - (side == 3)};
        RsPoint next = rs_point_add(gate, by);
        if (rs_placement_owns(rs_level_placement(level, link->to), next) &&
            !rs_placement_owns(rs_level_placement(level, link->from), next))
            way = by;
    }
    return atan2(way.y, way.x);
}

static void draw_link(RsViewport *viewport, cairo_t *cairo, const RsLevel *level,
                      const RsLink *link, RsKeyColours *colours)
{
    graphene_point_t at = middle_of(viewport, sign_cell(link));
    if (link->kind.is_passage) {
        graphene_point_t far = middle_of(viewport, path_cell(link, 1));
        cairo_set_source_rgba(cairo, 1, 1, 1, 0.75);
        cairo_set_line_width(cairo, 1.5);
        cairo_set_dash(cairo, (double[]){6, 4}, 2, 0);
        cairo_move_to(cairo, at.x, at.y);
        cairo_line_to(cairo, far.x, far.y);
        cairo_stroke(cairo);
        rs_gate_art_link(cairo, far, SIGN_SIZE, 0, &(RsLinkKind){.is_passage = TRUE}, colours);
    }
    rs_gate_art_link(cairo, at, SIGN_SIZE, angle_at_gate(level, link), &link->kind, colours);
}

static void draw_name(RsViewport *viewport, GtkSnapshot *snapshot, RsPoint cell, const char *name)
{
    graphene_point_t at = middle_of(viewport, cell);
    rs_viewport_draw_tag(viewport, snapshot, at.x, at.y - SIGN_SIZE - 11, name);
}

void rs_level_marks_gates(RsViewport *viewport, GtkSnapshot *snapshot, const RsLevel *level,
                          RsKeyColours *colours, gboolean named)
{
    if (!level->proof && level->keys->len == 0)
        return;
    cairo_t *cairo = begin_drawing(viewport, snapshot);
    RS_ARRAY_EACH (const RsLink, link, level->links)
        if (is_marked(link))
            draw_link(viewport, cairo, level, link, colours);
    RS_ARRAY_EACH (const RsLevelKey, key, level->keys)
        rs_gate_art_key(cairo, middle_of(viewport, key->at), SIGN_SIZE, key->name, colours);
    cairo_destroy(cairo);
    if (!named)
        return;
    RS_ARRAY_EACH (const RsLink, link, level->links)
        if (is_marked(link) && link->kind.lock)
            draw_name(viewport, snapshot, sign_cell(link), link->kind.lock);
    RS_ARRAY_EACH (const RsLevelKey, key, level->keys)
        draw_name(viewport, snapshot, key->at, key->name);
}

void rs_level_marks_order(RsViewport *viewport, GtkSnapshot *snapshot, const RsLevel *level,
                          const GArray *order, int last)
{
    int count = last < 0 ? (int)order->len : MIN(last + 1, (int)order->len);
    cairo_t *cairo = begin_drawing(viewport, snapshot);
    graphene_point_t at = middle_of(viewport, level->start);
    cairo_move_to(cairo, at.x, at.y);
    for (int i = 0; i < count; i++) {
        at = middle_of(viewport, g_array_index(order, RsOrderStep, i).cell);
        cairo_line_to(cairo, at.x, at.y);
    }
    cairo_new_sub_path(cairo);
    cairo_arc(cairo, at.x, at.y, SIGN_SIZE + 5, 0, 2 * G_PI);
    cairo_set_source_rgb(cairo, 1, 0.3, 0.25);
    cairo_set_line_width(cairo, 3);
    cairo_set_line_join(cairo, CAIRO_LINE_JOIN_ROUND);
    cairo_stroke(cairo);
    cairo_destroy(cairo);
    for (int i = 0; i < count; i++) {
        g_autofree char *text = g_strdup_printf("step %d", i + 1);
        at = middle_of(viewport, g_array_index(order, RsOrderStep, i).cell);
        rs_viewport_draw_tag(viewport, snapshot, at.x, at.y + SIGN_SIZE + 16, text);
    }
}
