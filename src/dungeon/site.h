/* A building site: the rooms and corridors of a level while an architect still moves them about.
 * It has no grid and no edge, and answers "is this space free?" in constant time. */
#pragma once

#include "dungeon/footprint.h"

#define RS_CORRIDOR_MAX_POINTS 6

typedef struct {
    const RsFootprint *footprint; /* NULL while the node has no room */
    RsPoint at;                   /* of the footprint's 0,0 */
    guint64 used_ports;           /* a bit for each painted door that is linked */
} RsSiteRoom;

typedef struct {
    int node, port;
    RsPoint at; /* where the link's lane crosses the room's outline */
} RsLinkEnd;

typedef struct {
    RsLinkEnd ends[2];
    int point_count;                        /* 0 while the link has no corridor */
    RsPoint points[RS_CORRIDOR_MAX_POINTS]; /* the first end, each bend, the second end */
} RsCorridor;

typedef struct {
    int least, most; /* steps from door to door */
    int ideal;       /* the length that is preferred just now */
    RsRect limits;   /* everything stays inside, walls included; empty for anywhere */
    int node_count, link_count;
    RsSiteRoom *rooms;     /* by node */
    RsCorridor *corridors; /* by link */
    gint64 work;           /* counts what was tried here, so that a search can give up */
    struct RsSiteIndex *index;
} RsSite;

RsSite *rs_site_new(int node_count, int link_count, RsPoint corridor);
void rs_site_free(RsSite *site);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RsSite, rs_site_free)

/* Whether a core could lie on `rect`. */
gboolean rs_site_is_free(const RsSite *site, RsRect rect);

/* Rooms share walls only on a site whose corridors may be 0 steps long. */
gboolean rs_site_room_fits(const RsSite *site, const RsFootprint *footprint, RsPoint at);
void rs_site_add_room(RsSite *site, int node, const RsFootprint *footprint, RsPoint at);
/* Take its corridors away first. */
void rs_site_remove_room(RsSite *site, int node);

/* Whether the doors at both `ends` would open onto nothing else. */
gboolean rs_site_doors_fit(const RsSite *site, const RsLinkEnd *ends);
void rs_site_add_corridor(RsSite *site, int link, const RsCorridor *corridor);
/* Does nothing when the link has none. */
void rs_site_remove_corridor(RsSite *site, int link);

/* The floor between the two doors, as one rectangle for each straight stretch.
 * Returns how many. */
int rs_site_corridor_floor(const RsSite *site, const RsCorridor *corridor, RsRect *rects);

/* The nodes (int), once each, of the rooms whose cores meet `rect`. The caller frees them. */
GArray *rs_site_find_rooms(const RsSite *site, RsRect rect);

static inline const RsPort *rs_site_port(const RsSite *site, RsLinkEnd end)
{
    return &site->rooms[end.node].footprint->ports[end.port];
}

static inline RsRect rs_site_extent(const RsSite *site, int node)
{
    return rs_rect_move(site->rooms[node].footprint->extent, site->rooms[node].at);
}

static inline RsPoint rs_site_centre(const RsSite *site, int node)
{
    return rs_rect_centre(rs_site_extent(site, node));
}
