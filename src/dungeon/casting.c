#include "dungeon/casting.h"

#include "dungeon/rules.h"

#define USE_COST 6
#define NEEDLESS_REPEAT_COST 60
#define NONE (-1)

struct RsCasting {
    const RsDemand *demand;
    const RsPlan *plan;
    const int *order;
    RsRandom *random;
    int *held, *taken;    /* by node: a stock index */
    int *holders, *uses;  /* by stock index */
    int *visited, search; /* by stock index */
    int held_count;
};

static void hold(RsCasting *casting, int node, int room)
{
    if (node != NONE)
        casting->held[node] = room;
    if (room != NONE)
        casting->holders[room] = node;
}

/* Finds the node a room to hold, moving other holders on if need be. */
static gboolean find_hold(RsCasting *casting, int node)
{
    const GPtrArray *rooms = casting->demand->pools[node]->rooms;
    guint first = rs_random_next(casting->random) % rooms->len;
    for (int displace = FALSE; displace <= TRUE; displace++) {
        for (guint i = 0; i < rooms->len; i++) {
            int room = ((RsStockRoom *)rooms->pdata[(first + i) % rooms->len])->index;
            if (casting->holders[room] != NONE) {
                if (!displace || casting->visited[room] == casting->search)
                    continue;
                casting->visited[room] = casting->search;
                if (!find_hold(casting, casting->holders[room]))
                    continue;
            }
            hold(casting, node, room);
            return TRUE;
        }
    }
    return FALSE;
}

static int *new_nones(int count)
{
    return memset(g_new(int, count), 0xff, count * sizeof(int));
}

static gboolean is_unique(const RsCasting *casting, int room)
{
    return rs_plan_use(casting->plan, &casting->plan->stock->rooms[room]) == RS_USE_ONCE;
}

static gboolean cannot_repeat(const RsCasting *casting, int node)
{
    RS_PTR_ARRAY_EACH (const RsStockRoom, room, casting->demand->pools[node]->rooms)
        if (!is_unique(casting, room->index))
            return FALSE;
    return TRUE;
}

RsCasting *rs_casting_new(const RsDemand *demand, const RsPlan *plan, const int *order,
                          RsRandom *random)
{
    const RsStock *stock = plan->stock;
    int nodes = demand->graph->node_count;
    RsCasting *casting = g_new(RsCasting, 1);
    *casting = (RsCasting){demand,
                           plan,
                           order,
                           random,
                           .held = new_nones(nodes),
                           .taken = new_nones(nodes),
                           .holders = new_nones(stock->count),
                           .uses = g_new0(int, stock->count),
                           .visited = new_nones(stock->count)};
    for (int must = TRUE; must >= FALSE; must--) {
        for (int i = nodes; i-- > 0;) {
            if (cannot_repeat(casting, order[i]) == must && find_hold(casting, order[i])) {
                casting->held_count++;
                casting->search++;
            }
        }
    }
    return casting;
}

void rs_casting_free(RsCasting *casting)
{
    g_free(casting->held);
    g_free(casting->taken);
    g_free(casting->holders);
    g_free(casting->uses);
    g_free(casting->visited);
    g_free(casting);
}

gboolean rs_casting_is_distinct(const RsCasting *casting)
{
    return casting->held_count == casting->demand->graph->node_count;
}

/* Whether the node can come to hold `room`, with its present holder holding the node's instead. */
static gboolean can_swap(const RsCasting *casting, int node, int room)
{
    int holder = casting->holders[room], own = casting->held[node];
    if (holder == NONE || holder == node)
        return TRUE;
    return casting->taken[holder] == NONE &&
           (own == NONE ? !is_unique(casting, room) : casting->demand->pools[holder]->holds[own]);
}

RsShortlist rs_casting_offer(RsCasting *casting, int node, gboolean may_repeat)
{
    const GPtrArray *rooms = casting->demand->pools[node]->rooms;
    RsShortlist list = {0};
    guint32 luck = rs_random_next(casting->random);
    for (guint i = 0; i < rooms->len; i++) {
        const RsStockRoom *room = rooms->pdata[i];
        if (is_unique(casting, room->index) &&
            (casting->uses[room->index] > 0 || !can_swap(casting, node, room->index)))
            continue;
        int weight = MAX(casting->plan->rules->rooms[room->index].weight, 1);
        gboolean needless = casting->held[node] != NONE && !can_swap(casting, node, room->index);
        if ((room->widths & ~casting->demand->widths[node]) == 0 && (may_repeat || !needless))
            rs_shortlist_offer(
                &list, room,
                USE_COST * casting->uses[room->index] + (needless ? NEEDLESS_REPEAT_COST : 0) +
                    (int)(rs_hash_mix(luck + i) % (2 * USE_COST * RS_USUAL_WEIGHT)) / weight);
    }
    return list;
}

/* Hands the room that a node holds to one that has taken it, or else to a late one that waits and
 * holds nothing. Without either it stays. */
static void pass_on(RsCasting *casting, int node)
{
    int room = casting->held[node], heir = NONE;
    if (room != NONE && is_unique(casting, room))
        return;
    for (int i = 0; room != NONE && i < casting->demand->graph->node_count; i++) {
        int other = casting->order[i];
        if (other == node || casting->held[other] != NONE)
            continue;
        if (casting->taken[other] == room) {
            heir = other;
            break;
        }
        if (casting->taken[other] == NONE && casting->demand->pools[other]->holds[room])
            heir = other;
    }
    if (heir != NONE) {
        hold(casting, heir, room);
        hold(casting, node, NONE);
    }
}

void rs_casting_take(RsCasting *casting, int node, const RsStockRoom *room)
{
    if (can_swap(casting, node, room->index)) {
        hold(casting, casting->holders[room->index], casting->held[node]);
        hold(casting, node, room->index);
    } else {
        pass_on(casting, node);
    }
    casting->taken[node] = room->index;
    casting->uses[room->index]++;
}

void rs_casting_give_back(RsCasting *casting, int node)
{
    casting->uses[casting->taken[node]]--;
    casting->taken[node] = NONE;
    pass_on(casting, node);
}
