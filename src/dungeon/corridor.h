/* Corridors between two doors. They take the shapes that a person draws: straight, L, Z or U, and
 * only then a way round with three or four bends. */
#pragma once

#include "base/hash.h"
#include "dungeon/site.h"

#define RS_NO_WAY (G_MAXINT / 4)

/* A port, and the cells on the site at which a link's lane can leave through it. */
typedef struct {
    const RsPort *port;
    RsRect lanes;
} RsPlacedPort;

static inline RsPlacedPort rs_placed_port(const RsPort *port, RsPoint room_at)
{
    return (RsPlacedPort){port, rs_rect_move(rs_port_lanes(port), room_at)};
}

/* The steps that a corridor goes straight on from a door before it can bend. */
static inline int rs_corridor_stub(const RsPort *port)
{
    int lane = rs_lane(port->width);
    return port->facing == RS_EAST || port->facing == RS_SOUTH ? lane + 1 : port->width - lane;
}

/* The least (x) and most (y) steps from the one room's outline to the other's. */
RsPoint rs_corridor_range(const RsSite *site, const RsPort *a, const RsPort *b);

/* Whether a link's steps are counted between its painted doors. When the walls in front of them are
 * thicker than the longest corridor, the doors go on to the outline and steps count from there. */
gboolean rs_corridor_counts_tunnels(const RsSite *site, const RsPort *a, const RsPort *b);

/* What the best corridor between two exits would cost if nothing stood in its way; or RS_NO_WAY.
 * `luck` picks among equally good lanes, which are put in `lanes`. */
int rs_corridor_cost(const RsSite *site, RsPlacedPort a, RsPlacedPort b, guint32 luck,
                     RsPoint *lanes);

/* Lays the corridor of `link` between the two `ends`, if there is a free way. */
gboolean rs_corridor_lay(RsSite *site, int link, const RsLinkEnd *ends);

/* The same between whichever free doors of two placed rooms serve best, at up to `dearest`. */
gboolean rs_corridor_join(RsSite *site, int link, int from, int to, int dearest, RsRandom *random);
