/* `scatter`: rooms dropped at random, each joined to the next. Plain rectangles are joined centre
 * to centre by an L that cuts through whatever it meets; library rooms are joined door to door. */
#include "dungeon/deck.h"
#include "dungeon/paint.h"

#define LAYOUTS 40
#define TRIES_A_ROOM 600
#define SMALLEST_SIDE 5

static const RsSetting rooms_setting = {
    "rooms",      "Rooms",          "How many rooms the level has.", RS_SETTING_COUNT, .least = 1,
    .most = 1000, .usual = {12, 12}};
static const RsSetting sides_setting = {
    "room_size",
    "Room size",
    "The least and most cells across a plain room, with its walls.",
    RS_SETTING_RANGE,
    .least = SMALLEST_SIDE,
    .most = 200,
    .usual = {SMALLEST_SIDE, 14}};
static const RsSetting library_setting = {"library_rooms", "Library rooms",
                                          "Scatter rooms of the library, not plain rectangles.",
                                          RS_SETTING_SWITCH};

typedef struct {
    int count;
    RsRect *rooms;  /* with their walls */
    RsPoint *bends; /* of the corridor to each room from the one before */
    int grazes;     /* cells of room wall that corridors run along */
} Layout;

static gboolean drop_rectangle(Layout *layout, const RsPlan *plan, int wanted, RsRandom *random)
{
    RsPoint size = rs_plan_pair(plan, &rs_setting_size), sides = rs_plan_pair(plan, &sides_setting);
    for (int tries = 0; tries < TRIES_A_ROOM; tries++) {
        /* Rooms shrink, and then move closer, as space runs out. */
        int longest = MAX(sides.x, MIN(sides.y, wanted) - tries / 20);
        RsRect room;
        room.width = rs_random_between(random, sides.x, MIN(longest, size.x));
        room.height =
            rs_random_between(random, sides.x, MIN(longest - (longest - sides.x) / 4, size.y));
        room.x = rs_random_between(random, 0, size.x - room.width);
        room.y = rs_random_between(random, 0, size.y - room.height);
        RsRect spaced = rs_rect_grow(room, tries < TRIES_A_ROOM / 4);
        int other = 0;
        while (other < layout->count && !rs_rect_meets(spaced, layout->rooms[other]))
            other++;
        if (other == layout->count) {
            layout->rooms[layout->count++] = room;
            return TRUE;
        }
    }
    return FALSE;
}

/* From the leftmost room always on to the nearest, which keeps corridors short. */
static void order_rooms(Layout *layout)
{
    for (int i = 0; i < layout->count; i++) {
        int best = i, nearest = G_MAXINT;
        for (int j = i; j < layout->count; j++) {
            RsPoint centre = rs_rect_centre(layout->rooms[j]);
            int distance =
                i ? rs_point_distance(centre, rs_rect_centre(layout->rooms[i - 1])) : centre.x;
            best = distance < nearest ? j : best;
            nearest = MIN(nearest, distance);
        }
        RsRect room = layout->rooms[i];
        layout->rooms[i] = layout->rooms[best];
        layout->rooms[best] = room;
    }
}

static int count_grazes(const Layout *layout, RsRect line)
{
    int grazes = 0;
    for (int i = 0; i < layout->count; i++) {
        RsRect room = layout->rooms[i];
        if (rs_rect_meets(line, room) && !rs_rect_meets(line, rs_rect_grow(room, -1))) {
            RsRect shared = rs_rect_intersect(line, room);
            grazes += shared.width * shared.height;
        }
    }
    return grazes;
}

static void choose_bends(Layout *layout, RsRandom *random)
{
    for (int i = 1; i < layout->count; i++) {
        RsPoint from = rs_rect_centre(layout->rooms[i - 1]), to = rs_rect_centre(layout->rooms[i]);
        RsPoint bends[] = {{from.x, to.y}, {to.x, from.y}};
        int grazes[2], pick = rs_random_between(random, 0, 1);
        for (int b = 0; b < 2; b++)
            grazes[b] = count_grazes(layout, rs_rect_between(from, bends[b])) +
                        count_grazes(layout, rs_rect_between(bends[b], to));
        pick = grazes[1 - pick] < grazes[pick] ? 1 - pick : pick;
        layout->bends[i] = bends[pick];
        layout->grazes += grazes[pick];
    }
}

static void dig(RsRoom *room, RsRect rect)
{
    for (int y = rect.y; y < rect.y + rect.height; y++)
        memset(room->cells + y * room->width + rect.x, RS_FLOOR, rect.width);
}

static void hang_door(RsRoom *room, RsPoint cell)
{
    int walls = 0;
    for (RsDirection side = RS_NORTH; side <= RS_WEST; side++) {
        RsPoint next = rs_point_step(cell, side);
        walls |= (rs_room_get(room, next.x, next.y) == RS_WALL) << side;
    }
    if (walls == (1 << RS_NORTH | 1 << RS_SOUTH) || walls == (1 << RS_EAST | 1 << RS_WEST))
        rs_room_set(room, cell.x, cell.y, RS_DOOR);
}

/* Cuts a path from centre to centre down to the part from wall to wall. */
static void trim_path(GArray *path, RsRect from, RsRect to)
{
    const RsPoint *cells = &g_array_index(path, RsPoint, 0);
    guint first = 0, last = path->len - 1;
    while (rs_rect_contains(from, cells[first + 1].x, cells[first + 1].y))
        first++;
    while (rs_rect_contains(to, cells[last - 1].x, cells[last - 1].y))
        last--;
    g_array_set_size(path, last + 1);
    g_array_remove_range(path, 0, first);
}

static RsLevel *paint_layout(const RsPlan *plan, const Layout *layout, RsRandom *random)
{
    RsLevel *level = rs_level_new(plan, rs_plan_pair(plan, &rs_setting_size), RS_WALL);
    for (int i = 0; i < layout->count; i++) {
        RsRect room = layout->rooms[i];
        RsPlacement placement = {
            .bounds = room, .seed = rs_random_next(random) >> 1, .origin = {room.x, room.y}};
        rs_level_add_room(level, placement, RS_TURN_NONE);
        dig(level->room, rs_rect_grow(room, -1));
        if (i == 0)
            continue;
        RsPoint way[] = {rs_rect_centre(layout->rooms[i - 1]), layout->bends[i],
                         rs_rect_centre(room)};
        dig(level->room, rs_rect_between(way[0], way[1]));
        dig(level->room, rs_rect_between(way[1], way[2]));
        trim_path(rs_level_add_link(level, i - 1, i, way, 3)->path, layout->rooms[i - 1], room);
    }
    for (guint i = 0; i < level->links->len; i++) {
        const GArray *path = g_array_index(level->links, RsLink, i).path;
        hang_door(level->room, g_array_index(path, RsPoint, 0));
        hang_door(level->room, g_array_index(path, RsPoint, path->len - 1));
    }
    level->start = rs_rect_centre(layout->rooms[0]);
    return level;
}

/* Of several layouts it takes the one whose corridors tear the least wall. */
static RsLevel *scatter_rectangles(const RsPlan *plan, int count, RsRandom *random, int *furthest)
{
    int fewest = G_MAXINT;
    int longest = rs_plan_pair(plan, &sides_setting).y;
    g_autofree RsRect *rooms = g_new(RsRect, count);
    g_autofree RsPoint *bends = g_new(RsPoint, count);
    RsLevel *level = NULL;
    for (int i = 0; i < LAYOUTS && fewest > 0 && !(level && i * count > 1000); i++) {
        Layout layout = {0, rooms, bends};
        while (layout.count < count && drop_rectangle(&layout, plan, longest, random))
            *furthest = MAX(*furthest, layout.count);
        if (layout.count < count) {
            longest = longest * 7 / 8;
            continue;
        }
        order_rooms(&layout);
        choose_bends(&layout, random);
        if (layout.grazes < fewest) {
            fewest = layout.grazes;
            rs_level_free(level);
            level = paint_layout(plan, &layout, random);
        }
    }
    return level;
}

static gboolean drop_library_room(RsSite *site, RsDeck *deck, int node, int size, RsRandom *random)
{
    for (int tries = 0; tries < TRIES_A_ROOM; tries++) {
        RsRect area = site->limits;
        if (node > 0)
            area = rs_rect_intersect(
                area, rs_rect_grow(rs_site_extent(site, node - 1), size + tries / 8));
        if (!rs_deck_drop(deck, site, node, area, 2, tries))
            continue;
        int links = (node > 0) + (node + 1 < site->node_count);
        if (site->rooms[node].footprint->source->capacity >= links &&
            (node == 0 ||
             rs_corridor_join(site, node - 1, node - 1, node, 60 + tries / 2, random))) {
            rs_deck_keep(deck);
            return TRUE;
        }
        rs_site_remove_room(site, node);
    }
    return FALSE;
}

static RsLevel *scatter_library_rooms(const RsPlan *plan, int count, RsRandom *random,
                                      GCancellable *cancellable, int *furthest)
{
    int usual = rs_stock_usual_size(plan->pool);
    RsPoint size = rs_plan_pair(plan, &rs_setting_size);
    for (int rooms_left = 4 * count + 2000;
         rooms_left > 0 && !g_cancellable_is_cancelled(cancellable);) {
        g_autoptr(RsSite) site = rs_site_new(count, count, (RsPoint){2, size.x + size.y});
        g_autoptr(RsDeck) deck = rs_deck_new(plan, count, random);
        site->limits = (RsRect){0, 0, size.x, size.y};
        int placed = 0;
        while (placed < count && drop_library_room(site, deck, placed, usual, random))
            placed++;
        *furthest = MAX(*furthest, placed);
        rooms_left -= placed + 4;
        if (placed < count)
            continue;
        RsLevel *level = rs_level_new(plan, size, RS_WALL);
        rs_paint_site(level, site, (RsPoint){0, 0}, NULL, random);
        level->start = rs_paint_heart(site, 0);
        return level;
    }
    return NULL;
}

static RsLevel *build(const RsPlan *plan, RsRandom *random, GCancellable *cancellable,
                      GError **error)
{
    int furthest = 0, count = rs_plan_count(plan, &rooms_setting, random);
    RsLevel *level = plan->pool ? scatter_library_rooms(plan, count, random, cancellable, &furthest)
                                : scatter_rectangles(plan, count, random, &furthest);
    if (!level && !g_cancellable_set_error_if_cancelled(cancellable, error))
        rs_plan_fail(plan, error,
                     "gave up: room %d of %d would not fit; raise \"size\" or lower \"rooms\"",
                     furthest + 1, count);
    return level;
}

static gboolean prepare(RsPlan *plan, RsJson level, GError **error)
{
    if (rs_plan_number(plan, &library_setting))
        return rs_deck_prepare(plan, level, &rooms_setting, error);
    RsPoint size = rs_plan_pair(plan, &rs_setting_size);
    int side = rs_plan_pair(plan, &sides_setting).x, count = rs_plan_pair(plan, &rooms_setting).y;
    if (count > (size.x / side) * (size.y / side))
        return rs_plan_fail(plan, error,
                            "%d rooms of %dx%d or more cannot fit in %dx%d: raise \"size\", or "
                            "lower \"rooms\" or \"room_size\"",
                            count, side, side, size.x, size.y);
    return TRUE;
}

const RsArchitect rs_architect_scatter = {
    "scatter", "Rooms dropped at random, joined in a chain",
    (const RsSetting *const[]){&rs_setting_size, &rooms_setting, &sides_setting, &library_setting,
                               &rs_setting_rules, NULL},
    prepare, build};
