/* What an architect needs to know of a room: the space it takes and where it can be linked.
 *
 * One rule keeps a level sound. A room's core is all of it but its outer wall, and a corridor's is
 * its floor. Cores never touch, even at a corner, so a wall always stands between two. */
#pragma once

#include "model/room.h"

/* Ports beyond these are left out. */
#define RS_MAX_PORTS 64

/* A painted door that leads out, or a stretch of wall in which `doors: any` allows one. */
typedef struct {
    RsRect mouth; /* on the outline; for a stretch, every cell that may become the door */
    RsDirection facing;
    int width;
    int depth;          /* from the mouth inwards, the cells that a link opens */
    int tunnel;         /* from the mouth inwards, the wall cells before the painted door */
    gboolean cut;       /* a stretch of wall */
    const char *socket; /* the room's own text, or NULL */
} RsPort;

typedef struct {
    const struct RsStockRoom *source;
    RsTurn turn;
    int width, height;
    RsRect extent; /* the core and the wall around it */
    int core_count, port_count;
    RsRect *core;
    RsPort *ports;
} RsFootprint;

/* Measures `room` as it is painted. `sealed` becomes a copy of it with every outer door walled up,
 * and `heart` its start, or else the floor cell nearest the middle of its largest part that no gate
 * shuts in. Neither it nor a cut door's floor is among the cells that `doubtful`, which may be
 * NULL, marks. A room that would break a level gives NULL, with a phrase in `why_not`. The caller
 * frees both. */
RsFootprint *rs_footprint_measure(const RsRoom *room, const guint8 *doubtful, RsRoom **sealed,
                                  RsPoint *heart, char **why_not);
RsFootprint *rs_footprint_turn(const RsFootprint *plain, RsTurn turn);
void rs_footprint_free(RsFootprint *footprint);

/* The rectangles (RsRect) that together are the cells of `room` other than outside. */
GArray *rs_footprint_parts(const RsRoom *room);

/* Whether a link may join the two. */
static inline gboolean rs_ports_match(const RsPort *a, const RsPort *b)
{
    return a->width == b->width && (a->socket == b->socket || g_strcmp0(a->socket, b->socket) == 0);
}

/* A set of widths has a bit for each width of a plain door, up to this one, and the rest for doors
 * with a socket. Ports that match have the same bit. */
#define RS_WIDTH_BITS 24

static inline guint64 rs_width_bit(int width)
{
    return (guint64)1 << (MIN(width, RS_WIDTH_BITS) - 1);
}

static inline guint64 rs_port_bit(const RsPort *port)
{
    if (!port->socket)
        return rs_width_bit(port->width);
    return (guint64)1 << (RS_WIDTH_BITS +
                          (g_str_hash(port->socket) + port->width) % (64 - RS_WIDTH_BITS));
}

/* The most links that doors of the `widths` in a set can serve. */
int rs_footprint_capacity(const RsFootprint *footprint, guint64 widths);

static inline RsPoint rs_footprint_centre(const RsFootprint *footprint)
{
    return rs_rect_centre(footprint->extent);
}

/* A wide door or corridor is named by one lane, this far from its top or left. */
static inline int rs_lane(int width)
{
    return (width - 1) / 2;
}

/* The cells at which the lane of a link through `port` can cross the outline. */
static inline RsRect rs_port_lanes(const RsPort *port)
{
    RsRect mouth = port->mouth;
    if (port->facing == RS_NORTH || port->facing == RS_SOUTH)
        return (RsRect){mouth.x + rs_lane(port->width), mouth.y, mouth.width - port->width + 1, 1};
    return (RsRect){mouth.x, mouth.y + rs_lane(port->width), 1, mouth.height - port->width + 1};
}

/* The cells of a door or corridor across `facing`, around the cell of its lane. */
static inline RsRect rs_lane_across(RsPoint lane, RsDirection facing, int width)
{
    if (facing == RS_NORTH || facing == RS_SOUTH)
        return (RsRect){lane.x - rs_lane(width), lane.y, width, 1};
    return (RsRect){lane.x, lane.y - rs_lane(width), 1, width};
}
