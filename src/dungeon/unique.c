#include "dungeon/unique.h"

#include "dungeon/rules.h"

#define NONE (-1)
/* Levels take the streams from 0 on. */
#define DEAL_STREAM RS_RECIPE_MAX_LEVELS

/* A level must be dealt one of these rooms. */
typedef struct {
    const RsPlan *plan;
    const GPtrArray *rooms;
    int source; /* of the last need that it met */
} Claim;

struct RsUnique {
    guint8 *is_unique; /* by stock index */
    GArray *claims;
};

typedef struct {
    const GArray *claims;
    RsRandom random;
    int *holders; /* by stock index: a claim */
    int *visited; /* by stock index: the claim for which it was last tried */
} Deal;

void rs_unique_free(RsUnique *unique)
{
    g_array_unref(unique->claims);
    g_free(unique->is_unique);
    g_free(unique);
}

static gboolean is_among(const GPtrArray *part, const GPtrArray *whole)
{
    for (guint i = 0; part != whole && i < part->len; i++)
        if (!g_ptr_array_find((GPtrArray *)whole, part->pdata[i], NULL))
            return FALSE;
    return TRUE;
}

/* One room can meet a need of each source: it is the graph's boss, and the rule's too. */
static void add_claim(GArray *claims, const RsPlan *plan, const RsNeed *need)
{
    RS_ARRAY_EACH (Claim, claim, claims) {
        if (claim->plan != plan || claim->source == need->source)
            continue;
        if (is_among(need->rooms, claim->rooms))
            claim->rooms = need->rooms;
        if (is_among(claim->rooms, need->rooms)) {
            claim->source = need->source;
            return;
        }
    }
    Claim claim = {plan, need->rooms, need->source};
    g_array_append_val(claims, claim);
}

static gboolean are_unique(const RsUnique *unique, const GPtrArray *rooms)
{
    RS_PTR_ARRAY_EACH (const RsStockRoom, room, rooms)
        if (!unique->is_unique[room->index])
            return FALSE;
    return rooms->len > 0;
}

/* Finds the claim a room, moving other claims on if need be. */
static gboolean meet(Deal *deal, int claim, int search)
{
    const GPtrArray *rooms = g_array_index(deal->claims, Claim, claim).rooms;
    guint first = rs_random_next(&deal->random) % rooms->len;
    for (guint i = 0; i < 2 * rooms->len; i++) {
        int room = ((RsStockRoom *)rooms->pdata[(first + i) % rooms->len])->index;
        if (deal->holders[room] != NONE) {
            if (i < rooms->len || deal->visited[room] == search)
                continue;
            deal->visited[room] = search;
            if (!meet(deal, deal->holders[room], search))
                continue;
        }
        deal->holders[room] = claim;
        return TRUE;
    }
    return FALSE;
}

/* The first claim that cannot be met, or NULL. The caller frees `deal->holders`. */
static const Claim *meet_all(Deal *deal, const RsRecipe *recipe, guint32 seed)
{
    gsize size = recipe->stock->count * sizeof(int);
    g_autofree int *visited = memset(g_malloc(size), 0xff, size);
    *deal = (Deal){recipe->unique->claims, rs_random_new(seed, DEAL_STREAM),
                   memset(g_malloc(size), 0xff, size), visited};
    for (int claim = 0; claim < (int)deal->claims->len; claim++)
        if (!meet(deal, claim, claim))
            return &g_array_index(deal->claims, Claim, claim);
    return NULL;
}

static guint8 *find_unique_rooms(const RsRecipe *recipe)
{
    guint8 *is_unique = NULL;
    RS_PTR_ARRAY_EACH (const RsPlan, plan, recipe->plans) {
        for (int i = 0; plan->rules && i < recipe->stock->count; i++) {
            if (!plan->rules->rooms[i].is_unique)
                continue;
            is_unique = is_unique ? is_unique : g_new0(guint8, recipe->stock->count);
            is_unique[i] = TRUE;
        }
    }
    return is_unique;
}

gboolean rs_unique_prepare(RsRecipe *recipe, GError **error)
{
    guint8 *is_unique = find_unique_rooms(recipe);
    if (!is_unique)
        return TRUE;
    RsUnique *unique = recipe->unique = g_new(RsUnique, 1);
    *unique = (RsUnique){is_unique, g_array_new(FALSE, FALSE, sizeof(Claim))};
    RS_PTR_ARRAY_EACH (const RsPlan, plan, recipe->plans) {
        RS_ARRAY_EACH (const RsNeed, need, plan->needs) {
            int count = are_unique(unique, need->rooms) ? need->count : 0;
            for (int i = 0; i < MIN(count, (int)need->rooms->len + 1); i++)
                add_claim(unique->claims, plan, need);
        }
    }
    Deal deal;
    const Claim *unmet = meet_all(&deal, recipe, 0);
    g_free(deal.holders);
    return !unmet || rs_plan_fail(unmet->plan, error,
                                  "the levels so far need more rooms like %s than there are, as "
                                  "those are unique: add some, or ask for fewer",
                                  ((RsStockRoom *)unmet->rooms->pdata[0])->file);
}

/* One of the levels that may use the room, or NULL. */
static const RsPlan *choose_level(const RsRecipe *recipe, int room, RsRandom *random)
{
    const RsPlan *chosen = NULL;
    int count = 0;
    RS_PTR_ARRAY_EACH (const RsPlan, plan, recipe->plans)
        if (plan->refusals && !plan->refusals[room] && rs_random_between(random, 0, count++) == 0)
            chosen = plan;
    return chosen;
}

guint8 *rs_unique_deal(const RsRecipe *recipe, guint index, guint32 seed)
{
    if (!recipe->unique)
        return NULL;
    Deal deal;
    meet_all(&deal, recipe, seed);
    g_autofree int *holders = deal.holders;
    guint8 *uses = g_new0(guint8, recipe->stock->count);
    for (int room = 0; room < recipe->stock->count; room++) {
        if (!recipe->unique->is_unique[room])
            continue;
        const RsPlan *owner = holders[room] == NONE
                                  ? choose_level(recipe, room, &deal.random)
                                  : g_array_index(deal.claims, Claim, holders[room]).plan;
        uses[room] = owner == recipe->plans->pdata[index] ? RS_USE_ONCE : RS_USE_NEVER;
    }
    return uses;
}
