/* The links by which rooms grew form a tree. A lock on one of them shuts off a branch, and the
 * rooms between one lock and the next are a zone. */
#include "dungeon/progression.h"

#include "dungeon/locks.h"

#define NEVER (G_MAXINT / 2)
#define NONE (-1)

const RsSetting rs_setting_locks = {
    "locks", "Locks", "Locked doors on the way to the end, each with a key of its own.",
    RS_SETTING_COUNT, .most = 50};
const RsSetting rs_setting_secrets = {"secrets", "Secret rooms", "Dead ends behind a secret door.",
                                      RS_SETTING_COUNT, .most = 50};

typedef struct {
    int height; /* in branches from the start */
    int cost;   /* of locking its link: the loops that would have to go, or NEVER */
    int links;
    int detour; /* in branches from the way to the end */
    gboolean is_behind_last_lock;
} Room;

typedef struct {
    RsGrowth *growth;
    Room *rooms;   /* by node */
    GArray *locks; /* int: the nodes behind them, in the order of opening */
} Design;

static void charge(Room *room, int cost)
{
    room->cost = MIN(room->cost + cost, NEVER);
}

/* A link that closes a loop leads round each branch of it. A shortcut does so only on the side that
 * it leads to. */
static void charge_loop(const Design *design, int link)
{
    const RsGrowth *growth = design->growth;
    const RsLinkEnd *ends = growth->site->corridors[link].ends;
    int costs[] = {growth->kinds[link] == RS_GROWN_LOOP       ? 1
                   : growth->kinds[link] == RS_GROWN_SHORTCUT ? 0
                                                              : NEVER,
                   growth->kinds[link] == RS_GROWN_LOOP ? 1 : NEVER};
    int nodes[] = {ends[0].node, ends[1].node};
    while (nodes[0] != nodes[1]) {
        int side = design->rooms[nodes[1]].height > design->rooms[nodes[0]].height;
        charge(&design->rooms[nodes[side]], costs[side]);
        nodes[side] = growth->nodes[nodes[side]].parent;
    }
}

static void measure(const Design *design)
{
    const RsGrowth *growth = design->growth;
    for (int node = 1; node < growth->count; node++)
        design->rooms[node] =
            (Room){design->rooms[growth->nodes[node].parent].height + 1, .detour = 1};
    for (int link = 0; link < growth->links; link++) {
        for (int end = 0; end < 2; end++)
            design->rooms[growth->site->corridors[link].ends[end].node].links++;
        if (growth->kinds[link] != RS_GROWN_BRANCH)
            charge_loop(design, link);
    }
    for (int node = growth->end; node > 0; node = growth->nodes[node].parent)
        design->rooms[node].detour = 0;
    for (int node = 1; node < growth->count; node++)
        if (design->rooms[node].detour > 0)
            design->rooms[node].detour += design->rooms[growth->nodes[node].parent].detour;
}

/* A room that the rules keep to dead ends is worth hiding, so it comes first. */
static gboolean hide_room(const Design *design)
{
    RsGrowth *growth = design->growth;
    int best = NONE, highest = 0;
    for (int node = 1; node < growth->count; node++) {
        int score = rs_random_between(growth->random, 1, 100) + 100 * growth->nodes[node].closed;
        if (design->rooms[node].links == 1 && node != growth->end &&
            !growth->nodes[node].is_secret && score > highest) {
            highest = score;
            best = node;
        }
    }
    if (best != NONE)
        growth->nodes[best].is_secret = growth->nodes[best].closed = TRUE;
    return best != NONE;
}

static void add_lock(const Design *design, int node)
{
    design->rooms[node].cost = NEVER;
    g_array_append_val(design->locks, node);
}

/* One in each equal stretch of the way to the end, as late in it as costs no more. The ending's two
 * rooms stay together, and the first key gets a room other than the start, if the way allows. */
static void lock_the_way(const Design *design, int wanted)
{
    const RsGrowth *growth = design->growth;
    g_autoptr(GArray) way = g_array_new(FALSE, FALSE, sizeof(int));
    for (int node = growth->end; node > 0; node = growth->nodes[node].parent)
        if (design->rooms[node].cost < NEVER)
            g_array_prepend_val(way, node);
    if ((int)way->len > wanted && rs_rules_ending_rooms(growth->plan->rules) == 2)
        g_array_set_size(way, way->len - 1);
    if ((int)way->len > wanted && design->rooms[g_array_index(way, int, 0)].height == 1)
        g_array_remove_index(way, 0);
    int count = MIN(wanted, (int)way->len);
    for (int i = 0; i < count; i++) {
        int best = NONE;
        for (guint place = way->len * i / count; place < way->len * (i + 1) / count; place++) {
            int node = g_array_index(way, int, place);
            best =
                best == NONE || design->rooms[node].cost <= design->rooms[best].cost ? node : best;
        }
        add_lock(design, best);
    }
}

static gboolean lock_a_side(const Design *design)
{
    const RsGrowth *growth = design->growth;
    int best = NONE;
    for (int node = 1; node < growth->count; node++) {
        const Room *room = &design->rooms[node];
        if (room->cost < (best == NONE ? NEVER : design->rooms[best].cost) &&
            !room->is_behind_last_lock && !growth->nodes[node].is_secret)
            best = node;
    }
    if (best != NONE)
        add_lock(design, best);
    return best != NONE;
}

static int compare_locks(gconstpointer a, gconstpointer b, gpointer data)
{
    const Room *one = (Room *)data + *(const int *)a, *other = (Room *)data + *(const int *)b;
    return one->is_behind_last_lock != other->is_behind_last_lock
               ? one->is_behind_last_lock - other->is_behind_last_lock
               : one->height - other->height;
}

/* Where the way to the end is too short for them all, the rest shut side branches. */
static gboolean choose_locks(const Design *design, int wanted)
{
    RsGrowth *growth = design->growth;
    lock_the_way(design, wanted);
    if (design->locks->len == 0)
        return FALSE;
    int last = g_array_index(design->locks, int, design->locks->len - 1);
    for (int node = last; node < growth->count; node++)
        design->rooms[node].is_behind_last_lock =
            node == last || design->rooms[growth->nodes[node].parent].is_behind_last_lock;
    while ((int)design->locks->len < wanted)
        if (!lock_a_side(design))
            return FALSE;
    g_array_sort_with_data(design->locks, compare_locks, design->rooms);
    for (int i = 0; i < wanted; i++)
        growth->nodes[g_array_index(design->locks, int, i)].lock = i + 1;
    for (int node = 1; node < growth->count; node++) {
        RsGrownNode *own = &growth->nodes[node];
        own->zone = own->lock ? own->lock : growth->nodes[own->parent].zone;
    }
    return TRUE;
}

static void drop_loops_round_locks(RsGrowth *growth)
{
    for (int link = 0; link < growth->links; link++) {
        const RsLinkEnd *ends = growth->site->corridors[link].ends;
        if (growth->kinds[link] != RS_GROWN_LOOP ||
            growth->nodes[ends[0].node].zone == growth->nodes[ends[1].node].zone)
            continue;
        growth->nodes[MAX(ends[0].node, ends[1].node)].partner = NONE;
        growth->loops--;
        rs_site_remove_corridor(growth->site, link);
    }
}

/* A key lies in the zone that the lock before it opens, so that every lock must be opened, and
 * there as far off the way as can be. */
static void place_key(const Design *design, int zone)
{
    RsGrowth *growth = design->growth;
    int best = 0, highest = -1;
    for (int node = 0; node < growth->count; node++) {
        const Room *room = &design->rooms[node];
        if (growth->nodes[node].zone != zone || growth->nodes[node].is_secret)
            continue;
        int score = node == 0 ? 0
                              : 4 * room->detour + 2 * (room->links == 1) +
                                    rs_random_between(growth->random, 1, 4);
        if (score > highest) {
            highest = score;
            best = node;
        }
    }
    g_array_append_val(growth->keys, best);
}

gboolean rs_progression_choose(RsGrowth *growth)
{
    int locks = growth->locks_wanted, secrets = growth->secrets_wanted;
    if (locks + secrets == 0)
        return TRUE;
    if (growth->end < 0) {
        growth->end = 0;
        for (int node = 1; node < growth->count; node++)
            if (growth->nodes[node].depth >= growth->nodes[growth->end].depth)
                growth->end = node;
    }
    g_autofree Room *rooms = g_new0(Room, growth->count);
    g_autoptr(GArray) chosen = g_array_new(FALSE, FALSE, sizeof(int));
    Design design = {growth, rooms, chosen};
    measure(&design);
    growth->stuck = "a secret room, which needs a dead end,";
    for (int i = 0; i < secrets; i++)
        if (!hide_room(&design))
            return FALSE;
    growth->stuck = "the locks";
    if (locks > 0 && !choose_locks(&design, locks))
        return FALSE;
    drop_loops_round_locks(growth);
    for (int zone = 0; zone < locks; zone++)
        place_key(&design, zone);
    growth->stuck = NULL;
    return TRUE;
}

char *rs_progression_key_name(int lock)
{
    static const char *const names[] = {"red", "blue", "green", "gold", "silver", "purple"};
    return lock <= (int)G_N_ELEMENTS(names) ? g_strdup(names[lock - 1])
                                            : g_strdup_printf("key-%d", lock);
}

void rs_progression_mark(const RsGrowth *growth, RsLevel *level)
{
    RsLink *next = (RsLink *)level->links->data;
    for (int link = 0; link < growth->links; link++) {
        if (growth->site->corridors[link].point_count == 0)
            continue;
        const RsGrownNode *node = &growth->nodes[MAX(next->from, next->to)];
        next->kind.is_one_way = growth->kinds[link] == RS_GROWN_SHORTCUT;
        if (node->link == link) {
            next->kind.lock = node->lock ? rs_progression_key_name(node->lock) : NULL;
            next->kind.is_secret = node->is_secret;
        }
        next++;
    }
    for (guint i = 0; i < growth->keys->len; i++) {
        g_autofree char *name = rs_progression_key_name((int)i + 1);
        rs_level_add_key(level, g_array_index(growth->keys, int, i), name);
    }
}
