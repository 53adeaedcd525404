/* Places between cells, and how a room's contents move when it is turned or shifted. */
#pragma once

#include "base/grid.h"

/* The furthest from 0, and the largest size, in cells. */
#define RS_PLACE_MAX 1000000

/* In cells, kept to a millionth of one. A place is the top left of something a cell large, so 2,1
 * stands in the middle of the cell 2,1. */
typedef struct {
    double x, y;
} RsPlace;

/* In cells, by its edges. */
typedef struct {
    double x, y, width, height;
} RsBox;

/* A turn of the whole grid, then a shift. */
typedef struct {
    RsTurn turn;
    int width, height; /* of the grid before the turn */
    RsPlace shift;
} RsMove;

/* `cells` to the nearest millionth. */
double rs_place_round(double cells);
/* The cell that it begins in. */
RsPoint rs_place_cell(RsPlace place);
/* Every cell that the box touches; at least one. */
RsRect rs_box_cells(RsBox box);

RsBox rs_move_box(const RsMove *move, RsBox box);
RsPlace rs_move_place(const RsMove *move, RsPlace place);
/* For a move by whole cells. */
RsRect rs_move_rect(const RsMove *move, RsRect rect);
RsDirection rs_move_direction(const RsMove *move, RsDirection direction);

/* Splits off a number of cells, such as "-1.5", and the blanks before it. */
gboolean rs_place_take_number(const char **text, double *cells);
/* The same for "X<separator>Y", which may have blanks around the separator. */
gboolean rs_place_take(const char **text, char separator, RsPlace *place);
void rs_place_append_number(GString *text, double cells);
/* Appends "X<separator>Y", whatever the locale. */
void rs_place_append(GString *text, char separator, RsPlace place);

/* "2,1 6,1" as an array of RsPlace; NULL when it is not that. */
GArray *rs_places_parse(const char *text);
void rs_places_append(GString *text, const GArray *places);

/* The direction of that name in any letter case, or -1. */
int rs_direction_find(const char *name);
