/* Sums on cells and rectangles, small enough for the architects' inner loops. */
#pragma once

#include "base/grid.h"

/* Each cell of a rectangle, row by row. `rect` is evaluated more than once. */
#define RS_RECT_EACH(cell, rect)                                                             \
    for (RsPoint cell = {(rect).x, (rect).y};                                                \
         (rect).width > 0 && (cell).y < (rect).y + (rect).height;                            \
         (cell) = (cell).x + 1 < (rect).x + (rect).width ? (RsPoint){(cell).x + 1, (cell).y} \
                                                         : (RsPoint){(rect).x, (cell).y + 1})

static inline RsPoint rs_point_add(RsPoint a, RsPoint b)
{
    return (RsPoint){a.x + b.x, a.y + b.y};
}

static inline RsPoint rs_point_subtract(RsPoint a, RsPoint b)
{
    return (RsPoint){a.x - b.x, a.y - b.y};
}

static inline RsPoint rs_point_walk(RsPoint from, RsDirection direction, int steps)
{
    RsPoint step = rs_direction_step(direction);
    return (RsPoint){from.x + step.x * steps, from.y + step.y * steps};
}

/* In steps, with nothing in the way. */
static inline int rs_point_distance(RsPoint a, RsPoint b)
{
    return ABS(a.x - b.x) + ABS(a.y - b.y);
}

/* One step from `from` to `to`, which share a row or a column. */
static inline RsPoint rs_point_towards(RsPoint from, RsPoint to)
{
    return (RsPoint){(to.x > from.x) - (to.x < from.x), (to.y > from.y) - (to.y < from.y)};
}

static inline RsRect rs_rect_move(RsRect rect, RsPoint by)
{
    return rs_rect_shift(rect, by.x, by.y);
}

static inline RsRect rs_rect_walk(RsRect rect, RsDirection direction, int steps)
{
    return rs_rect_move(rect, rs_point_walk((RsPoint){0, 0}, direction, steps));
}

/* Whether two rectangles that are not empty share a cell. */
static inline gboolean rs_rect_meets(RsRect a, RsRect b)
{
    return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height &&
           b.y < a.y + a.height;
}

static inline gboolean rs_rect_holds(RsRect outer, RsRect inner)
{
    return rs_rect_contains(outer, inner.x, inner.y) &&
           rs_rect_contains(outer, inner.x + inner.width - 1, inner.y + inner.height - 1);
}

/* The cell of `rect` that is nearest to `point`. */
static inline RsPoint rs_rect_nearest(RsRect rect, RsPoint point)
{
    return (RsPoint){CLAMP(point.x, rect.x, rect.x + rect.width - 1),
                     CLAMP(point.y, rect.y, rect.y + rect.height - 1)};
}

static inline RsPoint rs_rect_centre(RsRect rect)
{
    return (RsPoint){rect.x + rect.width / 2, rect.y + rect.height / 2};
}
