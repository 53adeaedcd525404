/* Cells, rectangles and directions. x grows to the east and y to the south. */
#pragma once

#include "base/array.h"

typedef struct {
    int x, y;
} RsPoint;

/* Empty when either side is 0 or less. */
typedef struct {
    int x, y, width, height;
} RsRect;

typedef enum {
    RS_NORTH,
    RS_EAST,
    RS_SOUTH,
    RS_WEST,
} RsDirection;

/* One of the eight orientations, as Tiled's flip bits: the diagonal flip is applied first. */
typedef enum {
    RS_TURN_NONE = 0,
    RS_TURN_DIAGONAL = 1,
    RS_TURN_FLIP_Y = 2,
    RS_TURN_FLIP_X = 4,
    RS_TURN_90 = RS_TURN_DIAGONAL | RS_TURN_FLIP_X, /* clockwise */
    RS_TURN_180 = RS_TURN_FLIP_X | RS_TURN_FLIP_Y,
    RS_TURN_270 = RS_TURN_DIAGONAL | RS_TURN_FLIP_Y,
} RsTurn;

/* Each cell of a rectangle, row by row. `rect` is evaluated more than once. */
#define RS_RECT_EACH(cell, rect)                                                             \
    for (RsPoint cell = {(rect).x, (rect).y};                                                \
         (rect).width > 0 && (cell).y < (rect).y + (rect).height;                            \
         (cell) = (cell).x + 1 < (rect).x + (rect).width ? (RsPoint){(cell).x + 1, (cell).y} \
                                                         : (RsPoint){(rect).x, (cell).y + 1})

/* The cell that a pixel lies in, left of or above 0 too. */
static inline int rs_divide_down(int value, int by)
{
    return value / by - (value % by < 0);
}

static inline gboolean rs_rect_is_empty(RsRect rect)
{
    return rect.width <= 0 || rect.height <= 0;
}

static inline gboolean rs_rect_contains(RsRect rect, int x, int y)
{
    return x >= rect.x && y >= rect.y && x < rect.x + rect.width && y < rect.y + rect.height;
}

static inline RsRect rs_rect_grow(RsRect rect, int by)
{
    return (RsRect){rect.x - by, rect.y - by, rect.width + 2 * by, rect.height + 2 * by};
}

static inline RsRect rs_rect_shift(RsRect rect, int dx, int dy)
{
    return (RsRect){rect.x + dx, rect.y + dy, rect.width, rect.height};
}

/* All zero when the two do not meet. */
RsRect rs_rect_intersect(RsRect a, RsRect b);
/* The smallest rectangle that holds both. An empty one adds nothing. */
RsRect rs_rect_union(RsRect a, RsRect b);
/* The smallest rectangle that holds `cells` (RsPoint). */
RsRect rs_rect_around(const GArray *cells);
/* Steps `block` through `area`, which it tiles. Start it zeroed. */
gboolean rs_rect_next_block(RsRect area, int width, int height, RsRect *block);

static inline RsPoint rs_direction_step(RsDirection direction)
{
    return (RsPoint){(direction == RS_EAST) - (direction == RS_WEST),
                     (direction == RS_SOUTH) - (direction == RS_NORTH)};
}

static inline RsPoint rs_point_step(RsPoint from, RsDirection direction)
{
    RsPoint step = rs_direction_step(direction);
    return (RsPoint){from.x + step.x, from.y + step.y};
}

static inline gboolean rs_point_equal(RsPoint a, RsPoint b)
{
    return a.x == b.x && a.y == b.y;
}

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

/* The rectangle with these two cells at opposite corners. */
RsRect rs_rect_between(RsPoint from, RsPoint to);

static inline RsPoint rs_rect_centre(RsRect rect)
{
    return (RsPoint){rect.x + rect.width / 2, rect.y + rect.height / 2};
}

static inline RsDirection rs_direction_opposite(RsDirection direction)
{
    return (RsDirection)((direction + 2) % 4);
}

/* "north", "east", "south" or "west". */
const char *rs_direction_name(RsDirection direction);

/* Where the cell `point` of a grid of `width` x `height` lands when the grid is turned. With a
 * size of 1x1 this turns an offset about 0,0. */
RsPoint rs_turn_point(RsTurn turn, RsPoint point, int width, int height);
/* The same for a rectangle inside that grid. */
RsRect rs_turn_rect(RsTurn turn, RsRect rect, int width, int height);
/* From 0 to 3 quarter turns, clockwise. */
RsTurn rs_turn_by_quarters(int count);
/* The one turn that does `first` and then `second`. */
RsTurn rs_turn_then(RsTurn first, RsTurn second);
