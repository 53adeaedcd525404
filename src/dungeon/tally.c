#include "dungeon/tally.h"

#define USE_COST 40

static void find_full_rules(RsRuleTally *tally)
{
    const RsRules *rules = tally->plan->rules;
    tally->full_rules = 0;
    for (int r = 0; r < rules->count; r++)
        tally->full_rules |= (guint64)(tally->counts[r] >= rules->rules[r].most) << r;
}

void rs_rule_tally_init(RsRuleTally *tally, const RsPlan *plan, RsRandom *random)
{
    *tally = (RsRuleTally){plan, random, g_new0(int, plan->stock->count)};
    find_full_rules(tally);
}

void rs_rule_tally_clear(RsRuleTally *tally)
{
    g_clear_pointer(&tally->uses, g_free);
}

void rs_rule_tally_count(RsRuleTally *tally, const RsStockRoom *room, int by)
{
    const RsRules *rules = tally->plan->rules;
    tally->uses[room->index] += by;
    for (int r = 0; r < rules->count; r++)
        tally->counts[r] += rs_rules_name(rules, r, room) ? by : 0;
    find_full_rules(tally);
}

gboolean rs_rule_tally_allows(const RsRuleTally *tally, const RsStockRoom *room)
{
    RsUse use = rs_plan_use(tally->plan, room);
    return !(tally->plan->rules->rooms[room->index].rules & tally->full_rules) &&
           (use == RS_USE_FREELY || (use == RS_USE_ONCE && tally->uses[room->index] == 0));
}

static gboolean suits(const RsRuleTally *tally, const RsStockRoom *room, RsOrder order, int depth)
{
    const RsRules *all = tally->plan->rules;
    const RsRoomRules *rules = &all->rooms[room->index];
    gboolean has_place = order.rule != RS_ANY_RULE && all->rules[order.rule].place <= RS_PLACE_END;
    int doors = rules->place == RS_PLACE_DEAD_END && !has_place ? 1 : room->capacity;
    return doors >= order.doors && rs_rule_tally_allows(tally, room) && depth >= rules->depth[0] &&
           depth <= rules->depth[1] && (has_place || rules->place > RS_PLACE_END) &&
           (order.rule != RS_ANY_RULE || rules->weight > 0);
}

RsShortlist rs_rule_tally_offer(RsRuleTally *tally, RsOrder order, int depth, guint64 widths,
                                RsRoomFilter filter, gconstpointer data)
{
    const RsRules *rules = tally->plan->rules;
    const GPtrArray *rooms =
        order.rule == RS_ANY_RULE ? rules->pool : rules->rules[order.rule].rooms;
    RsShortlist unused = {0}, any = {0};
    gboolean one_waits = FALSE;
    guint32 luck = rs_random_next(tally->random);
    for (guint i = 0; i < rooms->len; i++) {
        const RsStockRoom *room = rooms->pdata[i];
        if (!suits(tally, room, order, depth) || (filter && !filter(room, data)))
            continue;
        int uses = tally->uses[room->index];
        one_waits |= uses == 0;
        gboolean is_dead_end = rules->rooms[room->index].place == RS_PLACE_DEAD_END;
        if (!(room->widths & widths) || (is_dead_end && order.closes_loop))
            continue;
        gint64 cost = ((gint64)uses * USE_COST + rs_hash_mix(luck + i) % (4 * USE_COST)) *
                      RS_USUAL_WEIGHT / MAX(rules->rooms[room->index].weight, 1);
        rs_shortlist_offer(&any, room, (int)cost);
        if (uses == 0)
            rs_shortlist_offer(&unused, room, (int)cost);
    }
    return one_waits && tally->misfits[order.rule + 1] < RS_TALLY_PATIENCE ? unused : any;
}

static int lacking(const RsRuleTally *tally, int rule)
{
    const RsRule *asks = &tally->plan->rules->rules[rule];
    return asks->place <= RS_PLACE_END ? 0 : MAX(asks->least - tally->counts[rule], 0);
}

int rs_rule_tally_owed(const RsRuleTally *tally)
{
    int owed = 0;
    for (int r = 0; r < tally->plan->rules->count; r++)
        owed += lacking(tally, r);
    return owed;
}

int rs_rule_tally_choose_rule(RsRuleTally *tally, int rooms_left)
{
    int owed = 0, rule = RS_ANY_RULE;
    for (int r = 0; r < tally->plan->rules->count; r++) {
        int lacks = lacking(tally, r);
        owed += lacks;
        if (lacks > 0 && rs_random_between(tally->random, 1, owed) <= lacks)
            rule = r;
    }
    return rs_random_between(tally->random, 1, rooms_left) <= owed ? rule : RS_ANY_RULE;
}

int rs_rule_tally_unmet_rule(const RsRuleTally *tally)
{
    for (int r = 0; r < tally->plan->rules->count; r++)
        if (tally->counts[r] < tally->plan->rules->rules[r].least)
            return r;
    return RS_ANY_RULE;
}
