#include "dungeon/deck.h"

#include "dungeon/tally.h"

#define TRIES_A_CARD 12

struct RsDeck {
    RsRuleTally tally;
    int left;         /* to drop */
    GPtrArray *rooms; /* the unused ones at the top */
    GPtrArray *hand;  /* those of them that may come next */
    guint unused;     /* at the top of the hand */
    const RsStockRoom *dropped;
};

gboolean rs_deck_prepare(RsPlan *plan, RsJson level, const RsSetting *count, GError **error)
{
    return rs_plan_take_stock(plan, level, error) && rs_rules_read(plan, level, FALSE, error) &&
           rs_rules_check_count(plan, count, error);
}

/* When as many rooms are owed to the rules as are left to drop, it is their turn for certain. */
static void deal(RsDeck *deck)
{
    const RsRules *rules = deck->tally.plan->rules;
    int rule = deck->left > 0 ? rs_rule_tally_choose_rule(&deck->tally, deck->left) : RS_ANY_RULE;
    g_ptr_array_set_size(deck->hand, 0);
    deck->unused = 0;
    RS_PTR_ARRAY_EACH (RsStockRoom, room, deck->rooms) {
        if (!rs_rule_tally_allows(&deck->tally, room) ||
            !(rule == RS_ANY_RULE ? rules->rooms[room->index].weight > 0
                                  : rs_rules_name(rules, rule, room)))
            continue;
        g_ptr_array_add(deck->hand, room);
        deck->unused += deck->tally.uses[room->index] == 0;
    }
}

static int compare_lots(gconstpointer a, gconstpointer b, gpointer lots)
{
    return ((int *)lots)[(*(RsStockRoom *const *)a)->index] -
           ((int *)lots)[(*(RsStockRoom *const *)b)->index];
}

RsDeck *rs_deck_new(const RsPlan *plan, int count, RsRandom *random)
{
    RsDeck *deck = g_new(RsDeck, 1);
    *deck = (RsDeck){.left = count,
                     .rooms = g_ptr_array_copy(plan->rules->pool, NULL, NULL),
                     .hand = g_ptr_array_new()};
    rs_rule_tally_init(&deck->tally, plan, random);
    g_autofree int *lots = g_new(int, plan->stock->count);
    RS_PTR_ARRAY_EACH (const RsStockRoom, room, deck->rooms)
        lots[room->index] =
            rs_random_between(random, 0, 1 << 30) / MAX(plan->rules->rooms[room->index].weight, 1);
    g_ptr_array_sort_with_data(deck->rooms, compare_lots, lots);
    deal(deck);
    return deck;
}

void rs_deck_free(RsDeck *deck)
{
    rs_rule_tally_clear(&deck->tally);
    g_ptr_array_unref(deck->rooms);
    g_ptr_array_unref(deck->hand);
    g_free(deck);
}

gboolean rs_deck_drop(RsDeck *deck, RsSite *site, int node, RsRect area, int margin, int tries)
{
    if (rs_deck_is_empty(deck))
        return FALSE;
    /* The unused rooms get several rounds before a used one gets its turn. */
    guint card = tries / TRIES_A_CARD;
    gboolean insists = deck->unused > 0 && card < 3 * TRIES_A_CARD;
    deck->dropped = deck->hand->pdata[card % (insists ? deck->unused : deck->hand->len)];
    const RsTurns *turns = &deck->tally.plan->turns;
    RsRandom *random = deck->tally.random;
    const RsFootprint *footprint =
        deck->dropped->footprints[turns->turns[rs_random_between(random, 0, turns->count - 1)]];
    RsPoint centre = {area.x, area.y};
    centre.x += rs_random_between(random, 0, area.width - 1);
    centre.y += rs_random_between(random, 0, area.height - 1);
    RsPoint at = rs_point_subtract(centre, rs_footprint_centre(footprint));
    if (!rs_site_is_free(site, rs_rect_grow(rs_rect_move(footprint->extent, at), margin - 1)) ||
        !rs_site_room_fits(site, footprint, at))
        return FALSE;
    rs_site_add_room(site, node, footprint, at);
    return TRUE;
}

void rs_deck_keep(RsDeck *deck)
{
    g_ptr_array_remove(deck->rooms, (gpointer)deck->dropped);
    g_ptr_array_add(deck->rooms, (gpointer)deck->dropped);
    rs_rule_tally_count(&deck->tally, deck->dropped, 1);
    deck->left--;
    deal(deck);
}

gboolean rs_deck_is_empty(const RsDeck *deck)
{
    return deck->hand->len == 0;
}
