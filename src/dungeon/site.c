#include "dungeon/site.h"

/* Cores are filed by the squares of 32 cells that they meet, in a table that wraps around. */
#define SQUARE_SHIFT 5
#define TABLE_SIDE 64
/* Added to a coordinate, so that it is never negative when shifted. */
#define BIAS (1 << 24)
#define NOBODY G_MININT

/* An owner is a node, or -1 - link. */
typedef struct {
    RsRect rect;
    int owner;
    int next; /* 0 ends a list */
} Entry;

struct RsSiteIndex {
    int heads[TABLE_SIDE * TABLE_SIDE];
    GArray *entries;
    int spare; /* the list of entries to use again */
};

static RsRect squares_of(RsRect rect)
{
    int x = (rect.x + BIAS) >> SQUARE_SHIFT, y = (rect.y + BIAS) >> SQUARE_SHIFT;
    return (RsRect){x, y, ((rect.x + rect.width - 1 + BIAS) >> SQUARE_SHIFT) - x + 1,
                    ((rect.y + rect.height - 1 + BIAS) >> SQUARE_SHIFT) - y + 1};
}

static int *head_of(const RsSite *site, RsPoint square)
{
    return &site->index
                ->heads[(square.y & (TABLE_SIDE - 1)) * TABLE_SIDE + (square.x & (TABLE_SIDE - 1))];
}

static Entry *entry_at(const RsSite *site, int place)
{
    return &g_array_index(site->index->entries, Entry, place);
}

static void file_core(RsSite *site, RsRect rect, int owner)
{
    struct RsSiteIndex *index = site->index;
    RsRect squares = squares_of(rect);
    RS_RECT_EACH (square, squares) {
        int place = index->spare;
        if (place) {
            index->spare = entry_at(site, place)->next;
        } else {
            place = index->entries->len;
            g_array_set_size(index->entries, place + 1);
        }
        *entry_at(site, place) = (Entry){rect, owner, *head_of(site, square)};
        *head_of(site, square) = place;
    }
}

static void forget_cores(RsSite *site, RsRect rect, int owner)
{
    RsRect squares = squares_of(rect);
    RS_RECT_EACH (square, squares) {
        for (int *place = head_of(site, square); *place;) {
            Entry *entry = entry_at(site, *place);
            if (entry->owner != owner) {
                place = &entry->next;
                continue;
            }
            int freed = *place;
            *place = entry->next;
            entry->next = site->index->spare;
            site->index->spare = freed;
        }
    }
}

/* Whether `rect` keeps a wall between it and any corridor, and `room_walls` between it and any room
 * but the two that are excused. */
static gboolean is_clear(const RsSite *site, RsRect rect, int room_walls, int excused, int also)
{
    RsRect near = rs_rect_grow(rect, 1), far = rs_rect_grow(rect, room_walls);
    if (site->limits.width > 0 && !rs_rect_holds(site->limits, near))
        return FALSE;
    RsRect squares = squares_of(far);
    RS_RECT_EACH (square, squares) {
        for (int place = *head_of(site, square); place;) {
            const Entry *entry = entry_at(site, place);
            if (rs_rect_meets(entry->rect, entry->owner < 0 ? near : far) &&
                entry->owner != excused && entry->owner != also)
                return FALSE;
            place = entry->next;
        }
    }
    return TRUE;
}

RsSite *rs_site_new(int node_count, int link_count, RsPoint corridor)
{
    RsSite *site = g_new0(RsSite, 1);
    site->least = corridor.x;
    site->most = corridor.y;
    site->node_count = node_count;
    site->link_count = link_count;
    site->rooms = g_new0(RsSiteRoom, node_count);
    site->corridors = g_new0(RsCorridor, link_count);
    site->index = g_new0(struct RsSiteIndex, 1);
    site->index->entries = g_array_new(FALSE, FALSE, sizeof(Entry));
    g_array_set_size(site->index->entries, 1);
    return site;
}

void rs_site_free(RsSite *site)
{
    g_array_unref(site->index->entries);
    g_free(site->index);
    g_free(site->rooms);
    g_free(site->corridors);
    g_free(site);
}

gboolean rs_site_is_free(const RsSite *site, RsRect rect)
{
    return is_clear(site, rect, 1, NOBODY, NOBODY);
}

gboolean rs_site_room_fits(const RsSite *site, const RsFootprint *footprint, RsPoint at)
{
    RsRect grid = {at.x, at.y, footprint->width, footprint->height};
    if (site->limits.width > 0 && !rs_rect_holds(site->limits, grid))
        return FALSE;
    for (int i = 0; i < footprint->core_count; i++)
        if (!is_clear(site, rs_rect_move(footprint->core[i], at), site->least > 0 ? 2 : 1, NOBODY,
                      NOBODY))
            return FALSE;
    return TRUE;
}

void rs_site_add_room(RsSite *site, int node, const RsFootprint *footprint, RsPoint at)
{
    site->rooms[node] = (RsSiteRoom){footprint, at, 0};
    for (int i = 0; i < footprint->core_count; i++)
        file_core(site, rs_rect_move(footprint->core[i], at), node);
}

void rs_site_remove_room(RsSite *site, int node)
{
    forget_cores(site, rs_site_extent(site, node), node);
    site->rooms[node].footprint = NULL;
}

static RsRect door_of(const RsSite *site, RsLinkEnd end)
{
    const RsPort *port = rs_site_port(site, end);
    return rs_lane_across(end.at, port->facing, port->width);
}

gboolean rs_site_doors_fit(const RsSite *site, const RsLinkEnd *ends)
{
    if (rs_point_equal(ends[0].at, ends[1].at))
        return is_clear(site, door_of(site, ends[0]), 1, ends[0].node, ends[1].node);
    return is_clear(site, door_of(site, ends[0]), 1, ends[0].node, NOBODY) &&
           is_clear(site, door_of(site, ends[1]), 1, ends[1].node, NOBODY);
}

int rs_site_corridor_floor(const RsSite *site, const RsCorridor *corridor, RsRect *rects)
{
    int last = corridor->point_count - 1, width = rs_site_port(site, corridor->ends[0])->width;
    if (last == 1 && rs_point_distance(corridor->points[0], corridor->points[1]) < 2)
        return 0;
    RsRect before = {0};
    for (int i = 0; i <= last; i++) {
        RsPoint point = corridor->points[i];
        RsRect here = {point.x - rs_lane(width), point.y - rs_lane(width), width, width};
        if (i == 0 || i == last) {
            RsLinkEnd end = corridor->ends[i == last];
            here = rs_rect_walk(door_of(site, end), rs_site_port(site, end)->facing, 1);
        }
        if (i > 0)
            rects[i - 1] = rs_rect_union(before, here);
        before = here;
    }
    return last;
}

/* Its floor and both doors. */
static int corridor_cores(const RsSite *site, const RsCorridor *corridor, RsRect *rects)
{
    rects[0] = door_of(site, corridor->ends[0]);
    rects[1] = door_of(site, corridor->ends[1]);
    return 2 + rs_site_corridor_floor(site, corridor, rects + 2);
}

static void toggle_ports(RsSite *site, const RsCorridor *corridor)
{
    for (int i = 0; i < 2; i++) {
        RsLinkEnd end = corridor->ends[i];
        if (!rs_site_port(site, end)->cut)
            site->rooms[end.node].used_ports ^= (guint64)1 << end.port;
    }
}

void rs_site_add_corridor(RsSite *site, int link, const RsCorridor *corridor)
{
    RsRect rects[RS_CORRIDOR_MAX_POINTS + 1];
    site->corridors[link] = *corridor;
    for (int i = corridor_cores(site, corridor, rects); i-- > 0;)
        file_core(site, rects[i], -1 - link);
    toggle_ports(site, corridor);
}

void rs_site_remove_corridor(RsSite *site, int link)
{
    RsRect rects[RS_CORRIDOR_MAX_POINTS + 1];
    RsCorridor *corridor = &site->corridors[link];
    if (corridor->point_count == 0)
        return;
    for (int i = corridor_cores(site, corridor, rects); i-- > 0;)
        forget_cores(site, rects[i], -1 - link);
    toggle_ports(site, corridor);
    corridor->point_count = 0;
}

static gboolean is_listed(const GArray *nodes, int node)
{
    for (guint i = 0; i < nodes->len; i++)
        if (g_array_index(nodes, int, i) == node)
            return TRUE;
    return FALSE;
}

GArray *rs_site_find_rooms(const RsSite *site, RsRect rect)
{
    GArray *nodes = g_array_new(FALSE, FALSE, sizeof(int));
    RsRect squares = squares_of(rect);
    RS_RECT_EACH (square, squares) {
        for (int place = *head_of(site, square); place; place = entry_at(site, place)->next) {
            const Entry *entry = entry_at(site, place);
            if (entry->owner >= 0 && rs_rect_meets(entry->rect, rect) &&
                !is_listed(nodes, entry->owner))
                g_array_append_val(nodes, entry->owner);
        }
    }
    return nodes;
}
