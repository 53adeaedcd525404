/* Patterns over the 5x5 cells around a cell, and their spelling in the theme language. Learning a
 * theme and teaching one rule share them. */
#pragma once

#include "model/room.h"

#include <cJSON.h>

#define RS_VIEW_REACH 2
#define RS_VIEW_SIDE (2 * RS_VIEW_REACH + 1)
#define RS_VIEW_CELLS (RS_VIEW_SIDE * RS_VIEW_SIDE)
#define RS_VIEW_CENTRE (RS_VIEW_CELLS / 2)
/* After the cells, a view says whether its column and its row are odd. */
#define RS_VIEW_SIZE (RS_VIEW_CELLS + 2)
#define RS_VIEW_REMOTENESSES 6
#define RS_VIEW_BEHAVIOURS (RS_DOOR + 1)

/* The markers of several rooms, by name. Those that others behave as keep their usual places. A
 * set of them is a bit for each place. */
typedef struct {
    int count;
    const char *names[RS_MARKERS_MAX]; /* borrowed from the rooms */
    guint8 behaves_as[RS_MARKERS_MAX];
} RsMarkerList;

/* What a cell sees: places in an RsMarkerList, row by row. */
typedef struct {
    guint8 at[RS_VIEW_SIZE];
    guint8 door; /* a door cell's situation, for its role. No pattern can ask for it. */
} RsView;

/* For each entry of a view, the set that it must be in. */
typedef struct {
    guint64 sets[RS_VIEW_SIZE];
} RsViewPattern;

static inline int rs_view_place(int dx, int dy)
{
    return RS_VIEW_CENTRE + dy * RS_VIEW_SIDE + dx;
}

static inline RsPoint rs_view_offset(int place)
{
    return (RsPoint){place % RS_VIEW_SIDE - RS_VIEW_REACH, place / RS_VIEW_SIDE - RS_VIEW_REACH};
}

static inline guint64 rs_marker_bit(int place)
{
    return (guint64)1 << place;
}

/* Adds the markers that the room uses to a list that began zeroed, and gives each one's place in
 * `places`, which has RS_MARKERS_MAX entries. */
void rs_marker_list_add(RsMarkerList *list, const RsRoom *room, guint8 *places);
/* The set of those that behave as one of `behaviours`, which is a bit for each. */
guint64 rs_marker_list_behaving(const RsMarkerList *list, guint behaviours);
/* A set as a theme writes it: a name, or a list of names. */
cJSON *rs_marker_list_spell(const RsMarkerList *list, guint64 set);

RsView rs_view_of(const RsRoom *room, const guint8 *places, RsPoint cell);
/* How far-fetched a test of that entry is: 0 for the cell itself, up to 5. */
int rs_view_remoteness(int place);

/* A pattern that asks only that the cell itself be in `on`. */
RsViewPattern rs_view_pattern_on(guint64 on);
gboolean rs_view_pattern_holds(const RsViewPattern *pattern, const RsView *view);
/* Adds "on", and what it needs of "pattern", "legend", "every" and "phase", to a rule. */
void rs_view_pattern_spell(const RsViewPattern *pattern, const RsMarkerList *list, cJSON *rule);
/* A name such as "wall-edge-n-w", from the nearest sides that are unlike the cell itself. The
 * caller frees it. */
char *rs_view_pattern_name(const RsViewPattern *pattern, const RsMarkerList *list);
