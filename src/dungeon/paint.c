#include "dungeon/paint.h"

#include "dungeon/rolling.h"
#include "dungeon/shared_doors.h"
#include "model/region.h"

typedef struct {
    RsLevel *level;
    const RsSite *site;
    RsPoint shift;
    RsRoom **rolled; /* by node; NULL for a room that does not roll */
} Painter;

static const RsRoom *room_of(const Painter *painter, int node)
{
    return painter->rolled[node] ? painter->rolled[node]
                                 : painter->site->rooms[node].footprint->source->room;
}

static RsPoint on_site(const RsSite *site, int node, RsPoint in_room)
{
    const RsSiteRoom *placed = &site->rooms[node];
    const RsRoom *room = placed->footprint->source->room;
    return rs_point_add(placed->at,
                        rs_turn_point(placed->footprint->turn, in_room, room->width, room->height));
}

RsPoint rs_paint_heart(const RsSite *site, int node)
{
    return on_site(site, node, site->rooms[node].footprint->source->heart);
}

static void paint_room(const Painter *painter, int node)
{
    const RsFootprint *footprint = painter->site->rooms[node].footprint;
    g_autoptr(RsRoom) room = rs_room_copy(footprint->source->sealed);
    const RsRoom *rolled = painter->rolled[node];
    for (int i = 0; rolled && i < room->width * room->height; i++)
        if (room->cells[i] == footprint->source->room->cells[i])
            room->cells[i] = rolled->cells[i];
    rs_room_turn(room, footprint->turn);
    RsPoint at = rs_point_add(painter->site->rooms[node].at, painter->shift);
    RsPlacement placement = {
        .file = g_strdup(footprint->source->file),
        .bounds = rs_rect_move(rs_room_bounds(room), at),
        .seed = room_of(painter, node)->seed,
        .origin = rs_point_add(room->origin, at),
        .tags = g_strdupv(room->tags),
    };
    g_autoptr(GArray) parts = rs_footprint_parts(room);
    RsRoom *level = painter->level->room;
    RS_ARRAY_EACH (RsRect, part, parts) {
        for (int y = part->y; y < part->y + part->height; y++)
            memcpy(level->cells + (at.y + y) * level->width + at.x + part->x,
                   room->cells + y * room->width + part->x, part->width);
        *part = rs_rect_move(*part, at);
    }
    if (memchr(room->cells, RS_OUTSIDE, (gsize)room->width * room->height))
        placement.parts = g_steal_pointer(&parts);
    rs_level_add_room(painter->level, placement, footprint->turn);
}

/* Opens a door through the whole wall, with `tunnel` between the painted door and the outline. */
static void paint_door(const Painter *painter, RsLinkEnd end, guint8 tunnel)
{
    RsRoom *level = painter->level->room;
    const RsRoom *source = room_of(painter, end.node);
    const RsPort *port = rs_site_port(painter->site, end);
    RsRect mouth = rs_lane_across(rs_point_add(end.at, painter->shift), port->facing, port->width);
    for (int deep = 0; deep < port->depth; deep++) {
        RsRect row = rs_rect_walk(mouth, port->facing, -deep);
        RS_RECT_EACH (cell, row) {
            RsPoint own = rs_level_cell_in_room(painter->level, end.node, cell);
            guint8 marker = rs_room_get(source, own.x, own.y);
            if (port->cut)
                marker = deep == 0 ? RS_DOOR : RS_FLOOR;
            else if (deep < port->tunnel)
                marker = tunnel;
            /* On a shared wall a door beats a tunnel, and a special door a plain one. */
            if (marker >= RS_BUILT_IN_MARKERS ||
                rs_room_behaviour(level, cell.x, cell.y) != RS_DOOR)
                rs_room_set(level, cell.x, cell.y, marker);
        }
    }
}

static void wall_in(RsRoom *level, RsRect core)
{
    RsRect around = rs_rect_grow(core, 1);
    RS_RECT_EACH (cell, around) {
        if (!rs_rect_contains(core, cell.x, cell.y) &&
            rs_room_get(level, cell.x, cell.y) == RS_OUTSIDE)
            rs_room_set(level, cell.x, cell.y, RS_WALL);
    }
}

static void paint_corridor(const Painter *painter, const RsCorridor *corridor)
{
    const RsSite *site = painter->site;
    RsRoom *level = painter->level->room;
    RsRect floor[RS_CORRIDOR_MAX_POINTS];
    for (int i = rs_site_corridor_floor(site, corridor, floor); i-- > 0;) {
        RsRect stretch = rs_rect_move(floor[i], painter->shift);
        RS_RECT_EACH (cell, stretch) {
            rs_room_set(level, cell.x, cell.y, RS_FLOOR);
        }
        wall_in(level, stretch);
    }

    const RsPort *ports[] = {rs_site_port(site, corridor->ends[0]),
                             rs_site_port(site, corridor->ends[1])};
    gboolean counts_tunnels = rs_corridor_counts_tunnels(site, ports[0], ports[1]);
    RsPoint points[RS_CORRIDOR_MAX_POINTS];
    for (int i = 0; i < corridor->point_count; i++)
        points[i] = rs_point_add(corridor->points[i], painter->shift);
    for (int i = 0; i < 2; i++) {
        RsPoint *end = &points[i * (corridor->point_count - 1)];
        *end = rs_point_walk(*end, ports[i]->facing, counts_tunnels ? -ports[i]->tunnel : 0);
        paint_door(painter, corridor->ends[i], counts_tunnels ? RS_FLOOR : RS_DOOR);
    }
    RsLink *link = rs_level_add_link(painter->level, corridor->ends[0].node, corridor->ends[1].node,
                                     points, corridor->point_count);
    link->width = ports[0]->width;
}

/* A room may lack its corners, or have a pit at its edge. */
static void close_outline(const Painter *painter, int node)
{
    const RsSiteRoom *placed = &painter->site->rooms[node];
    RsRoom *level = painter->level->room;
    for (int i = 0; i < placed->footprint->core_count; i++) {
        RsRect core =
            rs_rect_move(placed->footprint->core[i], rs_point_add(placed->at, painter->shift));
        RS_RECT_EACH (cell, core) {
            if (!rs_rect_contains(rs_rect_grow(core, -1), cell.x, cell.y) &&
                rs_room_behaviour(level, cell.x, cell.y) > RS_WALL)
                wall_in(level, (RsRect){cell.x, cell.y, 1, 1});
        }
    }
}

static void copy_details(const Painter *painter, int node)
{
    const RsSiteRoom *placed = &painter->site->rooms[node];
    const RsStockRoom *source = placed->footprint->source;
    g_autofree char *prefix = g_strdup_printf("room%d_", node);
    g_autoptr(GPtrArray) left_out = g_ptr_array_new_with_free_func(g_free);
    rs_region_copy(painter->level->room, room_of(painter, node),
                   &(RsRegion){rs_room_bounds(source->room), placed->footprint->turn,
                               rs_point_add(placed->at, painter->shift), TRUE, prefix, left_out});
    for (guint i = 0; i < left_out->len; i++)
        g_ptr_array_add(
            painter->level->warnings,
            g_strdup_printf("in room %d (%s), %s", node, source->file, (char *)left_out->pdata[i]));
}

void rs_paint_site(RsLevel *level, const RsSite *site, RsPoint shift, const GArray *open_doors,
                   RsRandom *random)
{
    g_autoptr(GPtrArray) rolled = g_ptr_array_new_with_free_func((GDestroyNotify)rs_room_free);
    for (int node = 0; node < site->node_count; node++) {
        const RsStockRoom *source = site->rooms[node].footprint->source;
        g_ptr_array_add(
            rolled, source->rolling ? rs_rolling_place(source, rs_random_next(random) >> 1) : NULL);
    }
    Painter painter = {level, site, shift, (RsRoom **)rolled->pdata};
    for (int node = 0; node < site->node_count; node++)
        paint_room(&painter, node);
    for (int link = 0; link < site->link_count; link++)
        if (site->corridors[link].point_count > 0)
            paint_corridor(&painter, &site->corridors[link]);
    for (guint i = 0; open_doors && i < open_doors->len; i++)
        paint_door(&painter, g_array_index(open_doors, RsLinkEnd, i), RS_FLOOR);
    g_autoptr(GPtrArray) sources = g_ptr_array_new();
    for (int node = 0; node < site->node_count; node++) {
        close_outline(&painter, node);
        copy_details(&painter, node);
        g_ptr_array_add(sources, (gpointer)room_of(&painter, node));
        for (char **name = room_of(&painter, node)->spent; *name; name++)
            rs_room_add_spent(level->room, *name);
    }
    rs_shared_doors_merge(level, sources);
}

static RsRect site_bounds(const RsSite *site)
{
    RsRect bounds = {0}, floor[RS_CORRIDOR_MAX_POINTS];
    for (int node = 0; node < site->node_count; node++) {
        const RsSiteRoom *room = &site->rooms[node];
        RsRect grid = {room->at.x, room->at.y, room->footprint->width, room->footprint->height};
        bounds = rs_rect_union(bounds, rs_rect_union(grid, rs_site_extent(site, node)));
    }
    for (int link = 0; link < site->link_count; link++) {
        const RsCorridor *corridor = &site->corridors[link];
        for (int i = corridor->point_count ? rs_site_corridor_floor(site, corridor, floor) : 0;
             i-- > 0;)
            bounds = rs_rect_union(bounds, rs_rect_grow(floor[i], 1));
    }
    return bounds;
}

RsLevel *rs_paint_level(const RsPlan *plan, const RsSite *site, int start_node, RsRandom *random,
                        GError **error)
{
    RsRect bounds = site_bounds(site);
    if (MAX(bounds.width, bounds.height) > RS_ROOM_MAX_SIDE) {
        rs_plan_fail(plan, error,
                     "it comes to %dx%d cells, and the limit is %d a side: use fewer rooms or "
                     "shorter corridors",
                     bounds.width, bounds.height, RS_ROOM_MAX_SIDE);
        return NULL;
    }
    RsLevel *level = rs_level_new(plan, (RsPoint){bounds.width, bounds.height}, RS_OUTSIDE);
    RsPoint shift = {-bounds.x, -bounds.y};
    rs_paint_site(level, site, shift, NULL, random);
    level->start = rs_point_add(rs_paint_heart(site, start_node), shift);
    return level;
}
