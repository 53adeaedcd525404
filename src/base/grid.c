#include "base/grid.h"

RsRect rs_rect_intersect(RsRect a, RsRect b)
{
    int x = MAX(a.x, b.x), y = MAX(a.y, b.y);
    RsRect both = {x, y, MIN(a.x + a.width, b.x + b.width) - x,
                   MIN(a.y + a.height, b.y + b.height) - y};
    return rs_rect_is_empty(both) ? (RsRect){0} : both;
}

RsRect rs_rect_union(RsRect a, RsRect b)
{
    if (rs_rect_is_empty(a))
        return b;
    if (rs_rect_is_empty(b))
        return a;
    int x = MIN(a.x, b.x), y = MIN(a.y, b.y);
    return (RsRect){x, y, MAX(a.x + a.width, b.x + b.width) - x,
                    MAX(a.y + a.height, b.y + b.height) - y};
}

const char *rs_direction_name(RsDirection direction)
{
    static const char *const names[] = {"north", "east", "south", "west"};
    return names[direction];
}

RsPoint rs_turn_point(RsTurn turn, RsPoint point, int width, int height)
{
    RsRect cell = rs_turn_rect(turn, (RsRect){point.x, point.y, 1, 1}, width, height);
    return (RsPoint){cell.x, cell.y};
}

RsRect rs_turn_rect(RsTurn turn, RsRect rect, int width, int height)
{
    gboolean diagonal = turn & RS_TURN_DIAGONAL;
    if (diagonal)
        rect = (RsRect){rect.y, rect.x, rect.height, rect.width};
    if (turn & RS_TURN_FLIP_X)
        rect.x = (diagonal ? height : width) - rect.x - rect.width;
    if (turn & RS_TURN_FLIP_Y)
        rect.y = (diagonal ? width : height) - rect.y - rect.height;
    return rect;
}

RsTurn rs_turn_by_quarters(int count)
{
    static const RsTurn turns[] = {RS_TURN_NONE, RS_TURN_90, RS_TURN_180, RS_TURN_270};
    return turns[count];
}

RsTurn rs_turn_then(RsTurn first, RsTurn second)
{
    /* A later diagonal flip swaps the axes that the earlier flips were about. */
    if (second & RS_TURN_DIAGONAL)
        first = (first & RS_TURN_DIAGONAL) | (first & RS_TURN_FLIP_X ? RS_TURN_FLIP_Y : 0) |
                (first & RS_TURN_FLIP_Y ? RS_TURN_FLIP_X : 0);
    return first ^ second;
}

RsRect rs_rect_around(const GArray *cells)
{
    RsRect bounds = {0};
    RS_ARRAY_EACH (const RsPoint, cell, cells)
        bounds = rs_rect_union(bounds, (RsRect){cell->x, cell->y, 1, 1});
    return bounds;
}

gboolean rs_rect_next_block(RsRect area, int width, int height, RsRect *block)
{
    RsPoint at = {block->x + width, block->y};
    if (rs_rect_is_empty(*block))
        at = (RsPoint){area.x, area.y};
    else if (at.x >= area.x + area.width)
        at = (RsPoint){area.x, block->y + height};
    *block = rs_rect_intersect((RsRect){at.x, at.y, width, height}, area);
    return !rs_rect_is_empty(*block);
}

RsRect rs_rect_between(RsPoint from, RsPoint to)
{
    return (RsRect){MIN(from.x, to.x), MIN(from.y, to.y), ABS(to.x - from.x) + 1,
                    ABS(to.y - from.y) + 1};
}
