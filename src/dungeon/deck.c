#include "dungeon/deck.h"

#define TRIES_A_CARD 12

struct RsDeck {
    const RsPlan *plan;
    RsRandom *random;
    GPtrArray *rooms;
    guint unused; /* at the top */
    guint dropped;
};

RsDeck *rs_deck_new(const RsPlan *plan, RsRandom *random)
{
    RsDeck *deck = g_new(RsDeck, 1);
    *deck = (RsDeck){plan, random, g_ptr_array_copy(plan->pool, NULL, NULL), plan->pool->len};
    rs_random_shuffle(random, deck->rooms);
    return deck;
}

void rs_deck_free(RsDeck *deck)
{
    g_ptr_array_unref(deck->rooms);
    g_free(deck);
}

gboolean rs_deck_drop(RsDeck *deck, RsSite *site, int node, RsRect area, int margin, int tries)
{
    /* The unused rooms get several rounds before a used one gets its turn. */
    guint card = tries / TRIES_A_CARD;
    gboolean insists = deck->unused > 0 && card < 3 * TRIES_A_CARD;
    deck->dropped = card % (insists ? deck->unused : deck->rooms->len);
    const RsStockRoom *room = deck->rooms->pdata[deck->dropped];
    const RsTurns *turns = &deck->plan->turns;
    const RsFootprint *footprint =
        room->footprints[turns->turns[rs_random_between(deck->random, 0, turns->count - 1)]];
    RsPoint centre = {area.x, area.y};
    centre.x += rs_random_between(deck->random, 0, area.width - 1);
    centre.y += rs_random_between(deck->random, 0, area.height - 1);
    RsPoint at = rs_point_subtract(centre, rs_footprint_centre(footprint));
    if (!rs_site_is_free(site, rs_rect_grow(rs_rect_move(footprint->extent, at), margin - 1)) ||
        !rs_site_room_fits(site, footprint, at))
        return FALSE;
    rs_site_add_room(site, node, footprint, at);
    return TRUE;
}

void rs_deck_keep(RsDeck *deck)
{
    deck->unused -= deck->dropped < deck->unused;
    g_ptr_array_add(deck->rooms, g_ptr_array_steal_index(deck->rooms, deck->dropped));
}
