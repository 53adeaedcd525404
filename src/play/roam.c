#include "play/roam.h"

#include "resolve/colliders.h"

#include <math.h>

#define RADIUS_IN_CELLS 0.3
/* A collider may reach this many cells beyond its own. */
#define REACH 4
#define SETTLE_PASSES 3
#define MOST_CORNERS 24

G_STATIC_ASSERT(MOST_CORNERS >= RS_SHAPE_MAX_POINTS);

RsRoamer rs_roam_body(const RsTheme *theme, RsPoint cell)
{
    return (RsRoamer){(cell.x + 0.5) * theme->tile_width, (cell.y + 0.5) * theme->tile_height,
                      RADIUS_IN_CELLS * MIN(theme->tile_width, theme->tile_height)};
}

RsPoint rs_roam_cell(const RsRoamer *body, const RsTheme *theme)
{
    return (RsPoint){(int)floor(body->x / theme->tile_width),
                     (int)floor(body->y / theme->tile_height)};
}

/* `points` gets x and y in turn, and the number of corners is returned. */
static int outline(const RsShape *shape, double points[2 * MOST_CORNERS])
{
    RsRect rect = shape->rect;
    const RsPoint box[] = {{0, 0}, {rect.width, 0}, {rect.width, rect.height}, {0, rect.height}};
    if (shape->type == RS_SHAPE_ELLIPSE) {
        for (int i = 0; i < MOST_CORNERS; i++) {
            double angle = 2 * G_PI * i / MOST_CORNERS;
            points[2 * i] = rect.x + rect.width * (1 + cos(angle)) / 2;
            points[2 * i + 1] = rect.y + rect.height * (1 + sin(angle)) / 2;
        }
        return MOST_CORNERS;
    }
    gboolean polygon = shape->type == RS_SHAPE_POLYGON;
    const RsPoint *corners = polygon ? shape->points : box;
    int count = polygon ? shape->point_count : 4;
    for (int i = 0; i < count; i++) {
        points[2 * i] = rect.x + corners[i].x;
        points[2 * i + 1] = rect.y + corners[i].y;
    }
    return count;
}

static void push_off_edge(RsRoamer *body, const double *from, const double *to)
{
    double along_x = to[0] - from[0], along_y = to[1] - from[1];
    double length_squared = along_x * along_x + along_y * along_y;
    double reach = (body->x - from[0]) * along_x + (body->y - from[1]) * along_y;
    double share = length_squared > 0 ? CLAMP(reach / length_squared, 0, 1) : 0;
    double away_x = body->x - from[0] - share * along_x;
    double away_y = body->y - from[1] - share * along_y;
    double distance = hypot(away_x, away_y);
    if (distance > 0 && distance < body->radius) {
        body->x += away_x * (body->radius / distance - 1);
        body->y += away_y * (body->radius / distance - 1);
    }
}

static void settle(RsRoamer *body, const GArray *shapes)
{
    for (guint i = 0; i < SETTLE_PASSES * shapes->len; i++) {
        double points[2 * MOST_CORNERS];
        int count = outline(&g_array_index(shapes, RsShape, i % shapes->len), points);
        for (int corner = 0; corner < count; corner++)
            push_off_edge(body, points + 2 * corner, points + 2 * ((corner + 1) % count));
    }
}

void rs_roam_move(RsRoamer *body, const RsFinished *finished, double dx, double dy)
{
    const RsTheme *theme = finished->theme;
    /* Steps this short cannot carry the body's middle across an edge. */
    int steps = (int)ceil(hypot(dx, dy) / (body->radius / 3));
    for (int i = 0; i < steps; i++) {
        RsRoamer moved = {body->x + dx / steps, body->y + dy / steps, body->radius};
        RsPoint cell = rs_roam_cell(&moved, theme);
        RsRect around = rs_rect_intersect(rs_rect_grow((RsRect){cell.x, cell.y, 1, 1}, REACH),
                                          rs_room_bounds(finished->room));
        g_autoptr(GArray) shapes = rs_finished_colliders(finished, around);
        settle(&moved, shapes);
        cell = rs_roam_cell(&moved, theme);
        if (rs_room_get(finished->room, cell.x, cell.y) != RS_OUTSIDE)
            *body = moved;
    }
}
