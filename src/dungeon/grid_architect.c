/* `grid`: rooms of whole modules, side by side, each with its own walls. It grows as `grow` does,
 * but a room stands only where its modules are free and a door meets one of its neighbour's. */
#include "dungeon/modules.h"
#include "dungeon/progression.h"

#define MAX_SIDE 100
/* In the units of RsSite.work. */
#define WORK_A_TRY 20
/* After this many failures, a room may get a neighbour that touches others too. */
#define FUSSY_TRIES 3
/* On the way down, one step in this many goes down when it could go sideways. */
#define DROP_ODDS 3
#define ANY_SIDE 0xf

static const RsSetting module_setting = {
    "module",        "Module",   "The width and height of the smallest room, with its walls.",
    RS_SETTING_SIZE, .least = 3, .most = RS_STOCK_MAX_SIDE,
    .usual = {15, 9}};
static const RsSetting size_setting = {"size",          "Size",     "Width and height, in modules.",
                                       RS_SETTING_SIZE, .least = 1, .most = MAX_SIDE,
                                       .usual = {8, 8}};
static const RsSetting rooms_setting = {
    "rooms",          "Rooms",    "How many rooms the level has.",
    RS_SETTING_COUNT, .least = 1, .most = MAX_SIDE * MAX_SIDE,
    .usual = {12, 12}};
static const RsSetting loops_setting = {"loops", "Loops",
                                        "Links that close a loop, as a share of the rooms.",
                                        RS_SETTING_SHARE, .most = 1};
static const RsSetting descend_setting = {
    "descend", "Descend", "The way leads from the top row to the bottom one, and never up.",
    RS_SETTING_SWITCH};

typedef struct {
    RsGrower grower; /* first, so that a growth leads here */
    const RsModules *modules;
    guint8 *taken; /* by module */
    int free;      /* modules */
    int marked;    /* the nodes that `taken` holds */
    int sides;     /* a bit for each RsDirection in which the next room may lie */
} Grid;

/* A free module, and the door that leads to it. For the start there is none. */
typedef struct {
    RsGrowth *growth;
    RsPoint module;
    int parent;
    const RsModuleDoor *exit;
} Opening;

typedef struct {
    const RsModuleShape *shape;
    RsPoint corner; /* in modules */
    RsLinkEnd ends[2];
} Spot;

static Grid *grid_of(const RsGrowth *growth)
{
    return (Grid *)growth->grower;
}

static const RsModuleShape *shape_of(const RsGrowth *growth, int node)
{
    const RsFootprint *footprint = growth->site->rooms[node].footprint;
    return rs_modules_shape(grid_of(growth)->modules, footprint->source, footprint->turn);
}

static RsPoint corner_of(const RsGrowth *growth, int node)
{
    RsPoint at = growth->site->rooms[node].at, module = grid_of(growth)->modules->module;
    return (RsPoint){at.x / module.x, at.y / module.y};
}

static RsPoint cell_of(const Grid *grid, RsPoint module)
{
    return (RsPoint){module.x * grid->modules->module.x, module.y * grid->modules->module.y};
}

static gboolean is_inside(const Grid *grid, RsPoint module)
{
    RsPoint size = grid->modules->size;
    return rs_rect_contains((RsRect){0, 0, size.x, size.y}, module.x, module.y);
}

static gboolean is_taken(const Grid *grid, RsPoint module)
{
    return is_inside(grid, module) && grid->taken[module.y * grid->modules->size.x + module.x];
}

/* Brings `taken` up to date. A room that was undone leaves more nodes marked than there are. */
static void mark_rooms(const RsGrowth *growth)
{
    Grid *grid = grid_of(growth);
    RsPoint size = grid->modules->size;
    if (grid->marked > growth->count || growth->count == 0) {
        grid->free = size.x * size.y;
        grid->marked = 0;
        memset(grid->taken, FALSE, grid->free);
    }
    for (; grid->marked < growth->count; grid->marked++) {
        const GArray *modules = shape_of(growth, grid->marked)->modules;
        RsPoint corner = corner_of(growth, grid->marked);
        grid->free -= (int)modules->len;
        RS_ARRAY_EACH (const RsPoint, module, modules)
            grid->taken[(corner.y + module->y) * size.x + corner.x + module->x] = TRUE;
    }
}

/* Whether the doors face each other in line. `ends` come with their nodes, and get the rest. */
static gboolean line_up(const RsSiteRoom *a, const RsModuleDoor *out, const RsSiteRoom *b,
                        const RsModuleDoor *in, RsLinkEnd *ends)
{
    const RsPort *theirs = &a->footprint->ports[out->port], *ours = &b->footprint->ports[in->port];
    if (ours->facing != rs_direction_opposite(theirs->facing) || !rs_ports_match(ours, theirs) ||
        a->used_ports >> out->port & 1 || b->used_ports >> in->port & 1)
        return FALSE;
    RsRect from = rs_rect_move(out->lanes, a->at), to = rs_rect_move(in->lanes, b->at);
    RsRect ahead = rs_rect_union(from, rs_rect_walk(from, theirs->facing, RS_ROOM_MAX_SIDE));
    if (!rs_rect_meets(ahead, to))
        return FALSE;
    ends[1] = (RsLinkEnd){ends[1].node, in->port, rs_rect_centre(rs_rect_intersect(ahead, to))};
    ends[0] = (RsLinkEnd){ends[0].node, out->port, rs_rect_nearest(from, ends[1].at)};
    return TRUE;
}

/* It must leave a module for each room that is still to come. */
static gboolean has_space(const RsGrowth *growth, const Spot *spot)
{
    const Grid *grid = grid_of(growth);
    RS_ARRAY_EACH (const RsPoint, module, spot->shape->modules) {
        RsPoint place = rs_point_add(spot->corner, *module);
        if (!is_inside(grid, place) || is_taken(grid, place))
            return FALSE;
    }
    return grid->free - (int)spot->shape->modules->len >=
           growth->site->node_count - growth->count - 1;
}

/* A way for the room to stand at the opening. `luck` says which is tried first. */
static gboolean find_spot(const Opening *opening, const RsStockRoom *room, guint32 luck, Spot *spot)
{
    const RsGrowth *growth = opening->growth;
    const Grid *grid = grid_of(growth);
    const RsTurns *turns = &growth->plan->turns;
    for (int t = 0; t < turns->count; t++) {
        const RsModuleShape *shape =
            rs_modules_shape(grid->modules, room, turns->turns[((luck & 0xff) + t) % turns->count]);
        for (guint i = 0; shape->modules && i < shape->exits->len; i++) {
            const RsModuleDoor *in =
                &g_array_index(shape->exits, RsModuleDoor, ((luck >> 8) + i) % shape->exits->len);
            *spot = (Spot){shape,
                           rs_point_subtract(opening->module, in->module),
                           {{opening->parent}, {growth->count}}};
            RsSiteRoom placed = {shape->footprint, cell_of(grid, spot->corner)};
            if ((!opening->exit || line_up(&growth->site->rooms[opening->parent], opening->exit,
                                           &placed, in, spot->ends)) &&
                has_space(growth, spot))
                return TRUE;
        }
    }
    return FALSE;
}

static gboolean fits(const RsStockRoom *room, gconstpointer opening)
{
    Spot spot;
    return find_spot(opening, room, 0, &spot);
}

static gboolean fill(const Opening *opening, RsOrder order)
{
    RsGrowth *growth = opening->growth;
    RsSite *site = growth->site;
    int depth = opening->exit ? growth->nodes[opening->parent].depth + 1 : 0;
    order.closes_loop = FALSE;
    RsShortlist list =
        rs_rule_tally_offer(&growth->tally, order, depth, G_MAXUINT64, fits, opening);
    site->work += WORK_A_TRY + growth->plan->rules->pool->len / 4;
    for (int i = 0; i < list.count; i++) {
        Spot spot;
        if (!find_spot(opening, list.offers[i].room, rs_random_next(growth->random), &spot))
            continue;
        rs_site_add_room(site, growth->count, spot.shape->footprint,
                         cell_of(grid_of(growth), spot.corner));
        if (!opening->exit || rs_corridor_lay(site, growth->links, spot.ends)) {
            rs_growth_record(growth, opening->parent, -1);
            return TRUE;
        }
        rs_site_remove_room(site, growth->count);
    }
    return FALSE;
}

/* In the top row of a level that descends; else in the middle, if that leaves space around it. */
static gboolean plant(RsGrowth *growth, RsOrder order)
{
    Grid *grid = grid_of(growth);
    RsPoint size = grid->modules->size;
    Opening opening = {growth, {size.x / 2, size.y / 2}, -1};
    mark_rooms(growth);
    grid->sides = ANY_SIDE;
    gboolean descends = rs_plan_number(growth->plan, &descend_setting);
    if (descends || 2 * growth->site->node_count > grid->free) {
        opening.module.x = rs_random_between(growth->random, 0, size.x - 1);
        opening.module.y = descends ? 0 : rs_random_between(growth->random, 0, size.y - 1);
    }
    return fill(&opening, order);
}

/* A module that touches no other room comes first, so that the level branches. */
static gboolean add_room(RsGrowth *growth, int parent, RsOrder order)
{
    const Grid *grid = grid_of(growth);
    const RsSiteRoom *room = &growth->site->rooms[parent];
    int *failures = &growth->nodes[parent].failures, cheapest = G_MAXINT;
    Opening opening = {growth, .parent = parent};
    mark_rooms(growth);
    RS_ARRAY_EACH (const RsModuleDoor, exit, shape_of(growth, parent)->exits) {
        RsDirection facing = room->footprint->ports[exit->port].facing;
        RsPoint module =
            rs_point_step(rs_point_add(corner_of(growth, parent), exit->module), facing);
        if (!(grid->sides >> facing & 1) || !is_inside(grid, module) || is_taken(grid, module))
            continue;
        int cost = rs_random_between(growth->random, 0, 99);
        for (RsDirection side = RS_NORTH; side <= RS_WEST && *failures < FUSSY_TRIES; side++)
            cost += 100 * is_taken(grid, rs_point_step(module, side));
        if (cost < cheapest) {
            cheapest = cost;
            opening.module = module;
            opening.exit = exit;
        }
    }
    gboolean waits = cheapest >= 200 && grid->sides == ANY_SIDE;
    if (opening.exit && !waits && fill(&opening, order))
        return TRUE;
    (*failures)++;
    return FALSE;
}

static gboolean join(RsGrowth *growth, int from, int to, int dearest)
{
    const RsSiteRoom *a = &growth->site->rooms[from], *b = &growth->site->rooms[to];
    RS_ARRAY_EACH (const RsModuleDoor, out, shape_of(growth, from)->exits) {
        RsPoint beyond = rs_point_step(rs_point_add(corner_of(growth, from), out->module),
                                       a->footprint->ports[out->port].facing);
        RS_ARRAY_EACH (const RsModuleDoor, in, shape_of(growth, to)->exits) {
            RsLinkEnd ends[] = {{from}, {to}};
            if (rs_point_equal(beyond, rs_point_add(corner_of(growth, to), in->module)) &&
                line_up(a, out, b, in, ends) && rs_corridor_lay(growth->site, growth->links, ends))
                return TRUE;
        }
    }
    return FALSE;
}

static int rows_below(const RsGrowth *growth, int node)
{
    const GArray *modules = shape_of(growth, node)->modules;
    return grid_of(growth)->modules->size.y - 1 - corner_of(growth, node).y -
           g_array_index(modules, RsPoint, modules->len - 1).y;
}

/* The way from the start to the end comes first, and the other rooms then grow from it. */
static gboolean descend(RsGrowth *growth)
{
    const int down = 1 << RS_SOUTH, sideways = 1 << RS_EAST | 1 << RS_WEST;
    Grid *grid = grid_of(growth);
    int ending = MAX(rs_rules_ending_rooms(growth->plan->rules), 1);
    if (!rs_plan_number(growth->plan, &descend_setting) || growth->site->node_count == 1)
        return TRUE;
    growth->stuck = "the way down";
    for (;;) {
        int last = growth->count - 1, below = rows_below(growth, last);
        int left = growth->site->node_count - growth->count;
        gboolean must_drop = left - rs_rule_tally_owed(&growth->tally) <= MAX(below, ending);
        gboolean drops = must_drop || rs_random_between(growth->random, 1, DROP_ODDS) == 1;
        if (drops && (below == 0 || left <= ending)) {
            grid->sides = below > 0 ? down : sideways;
            break;
        }
        grid->sides = drops ? down : sideways;
        if (add_room(growth, last, (RsOrder){RS_ANY_RULE, 2}))
            continue;
        grid->sides = down | sideways;
        if (below == 0)
            break;
        if (!add_room(growth, last, (RsOrder){RS_ANY_RULE, 2}))
            return FALSE;
    }
    if (!rs_growth_add_ending(growth, growth->count - 1) || rows_below(growth, growth->end) > 0)
        return FALSE;
    grid->sides = ANY_SIDE;
    growth->stuck = NULL;
    return TRUE;
}

static RsLevel *build(const RsPlan *plan, RsRandom *random, GCancellable *cancellable,
                      GError **error)
{
    const RsModules *modules = plan->prepared;
    g_autofree guint8 *taken = g_malloc((gsize)modules->size.x * modules->size.y);
    Grid grid = {{&rooms_setting,
                  &loops_setting,
                  {1, 2 * MAX(modules->module.x, modules->module.y)},
                  "raise \"size\", add rooms whose doors line up on more sides",
                  plant,
                  add_room,
                  join,
                  descend},
                 modules,
                 taken};
    return rs_growth_build(plan, &grid.grower, random, cancellable, error);
}

static gboolean prepare(RsPlan *plan, RsJson level, GError **error)
{
    RsPoint module = rs_plan_pair(plan, &module_setting), size = rs_plan_pair(plan, &size_setting);
    RsPoint rooms = rs_plan_pair(plan, &rooms_setting);
    if (rooms.y > size.x * size.y)
        return rs_plan_fail(
            plan, error, "%d rooms cannot fit in %dx%d modules: raise \"size\" or lower \"rooms\"",
            rooms.y, size.x, size.y);
    if (!rs_plan_take_stock(plan, level, error))
        return FALSE;
    plan->prepared = rs_modules_measure(plan, module, size);
    plan->free_prepared = (GDestroyNotify)rs_modules_free;
    return rs_growth_prepare(plan, level, &rooms_setting, 0, error);
}

const RsArchitect rs_architect_grid = {
    "grid", "Rooms of whole modules, side by side",
    (const RsSetting *const[]){&module_setting, &size_setting, &rooms_setting, &loops_setting,
                               &descend_setting, &rs_setting_locks, &rs_setting_secrets,
                               &rs_setting_rules, NULL},
    prepare, build};
