#include "dungeon/rules.h"

#define MAX_WEIGHT 1000

const char *const rs_place_names[] = {"start", "before-end", "end", "dead-end", "anywhere", NULL};

static gboolean find_rooms(const RsPlan *plan, RsJson json, RsRule *rule, GError **error)
{
    const char *room = NULL;
    g_auto(GStrv) tags = NULL;
    if (!rs_json_read_string(rs_json_get(json, "room"), &room, error) ||
        !rs_json_read_strings(rs_json_get(json, "tag"), &tags, error))
        return FALSE;
    if (!room == !(tags && *tags))
        return rs_json_fail(json, error, "a rule needs either a \"tag\" or a \"room\"");
    g_autofree char *subject = room ? g_strdup(room) : g_strjoinv(", ", tags);
    rule->label = g_strdup_printf("the rule for \"%s\"", subject);
    rule->rooms = rs_plan_find_rooms(plan, room, tags, json, "a rule", error);
    return rule->rooms != NULL;
}

static gboolean read_counts(RsJson json, RsRule *rule, GError **error)
{
    RsJson count = rs_json_get(json, "count");
    rule->most = G_MAXINT;
    if (!rs_json_read_int(count, 0, G_MAXINT, &rule->least, error) ||
        !rs_json_read_int(count, 0, G_MAXINT, &rule->most, error) ||
        !rs_json_read_int(rs_json_get(json, "least"), 0, G_MAXINT, &rule->least, error) ||
        !rs_json_read_int(rs_json_get(json, "most"), 0, G_MAXINT, &rule->most, error))
        return FALSE;
    if (rule->place <= RS_PLACE_END && (rule->least > 1 || rule->most < 1))
        return rs_json_fail(json, error, "exactly one room stands at the place \"%s\"",
                            rs_place_names[rule->place]);
    if (rule->place <= RS_PLACE_END)
        rule->least = rule->most = 1;
    return rule->least <= rule->most ||
           rs_json_fail(json, error, "\"least\" is more than \"most\": lower it");
}

static gboolean apply_to_rooms(RsRules *rules, RsJson json, GError **error)
{
    const RsRule *rule = &rules->rules[rules->count - 1];
    RsJson range = rs_json_get(json, "depth");
    int depth[] = {0, G_MAXINT};
    double weight = 1;
    if (!rs_json_read_number(rs_json_get(json, "weight"), 0, MAX_WEIGHT, &weight, error) ||
        !rs_json_read_ints(range, 2, 0, G_MAXINT, depth, error))
        return FALSE;
    if (depth[0] > depth[1])
        return rs_json_fail(range, error, "\"depth\" is the least and then the most");
    rules->has_depths |= range.node != NULL;
    for (guint i = 0; i < rule->rooms->len; i++) {
        RsRoomRules *room = &rules->rooms[((RsStockRoom *)rule->rooms->pdata[i])->index];
        room->rules |= (guint64)1 << (rules->count - 1);
        room->place = MIN(room->place, rule->place);
        room->weight = (int)CLAMP(room->weight * weight, weight > 0 && room->weight > 0,
                                  MAX_WEIGHT * RS_USUAL_WEIGHT);
        room->depth[0] = MAX(room->depth[0], depth[0]);
        room->depth[1] = MIN(room->depth[1], depth[1]);
    }
    return TRUE;
}

static gboolean check_doors(const RsRule *rule, RsJson json, GError **error)
{
    int needed = rule->place == RS_PLACE_BEFORE_END ? 2 : rule->least > 0;
    for (guint i = 0; i < rule->rooms->len; i++)
        if (((RsStockRoom *)rule->rooms->pdata[i])->capacity >= needed)
            return TRUE;
    return rs_json_fail(json, error, "%s needs a room with %s: paint one more", rule->label,
                        needed == 2 ? "two doors" : "a door");
}

static gboolean read_rule(RsRules *rules, const RsPlan *plan, RsJson json, GError **error)
{
    static const char *const keys[] = {"tag",  "room",   "place", "count", "least",
                                       "most", "weight", "depth", NULL};
    if (rules->count == RS_MAX_RULES)
        return rs_json_fail(json, error, "a level has at most %d rules", RS_MAX_RULES);
    RsRule *rule = &rules->rules[rules->count++];
    int place = RS_PLACE_ANYWHERE;
    if (!rs_json_check_object(json, keys, error) || !find_rooms(plan, json, rule, error) ||
        !rs_json_read_choice(rs_json_get(json, "place"), rs_place_names, &place, error))
        return FALSE;
    rule->place = (RsRulePlace)place;
    if (place <= RS_PLACE_END && rules->by_place[place] >= 0)
        return rs_json_fail(json, error, "two rules claim the place \"%s\": remove one",
                            rs_place_names[place]);
    if (place <= RS_PLACE_END)
        rules->by_place[place] = rules->count - 1;
    return read_counts(json, rule, error) && apply_to_rooms(rules, json, error) &&
           check_doors(rule, json, error);
}

static void gather_pool(RsRules *rules, RsPlan *plan)
{
    for (int i = 0; i < plan->stock->count; i++) {
        const RsRoomRules *room = &rules->rooms[i];
        gboolean wanted = FALSE, banned = room->weight == 0;
        for (int r = 0; r < rules->count; r++) {
            wanted |= room->rules >> r & 1 && rules->rules[r].least > 0;
            banned |= room->rules >> r & 1 && rules->rules[r].most == 0;
        }
        if (wanted && plan->stock->rooms[i].capacity > 0)
            plan->refusals[i] = NULL;
        if (banned && !wanted)
            plan->refusals[i] = "a rule gives it no weight or no count";
        if (!plan->refusals[i] && room->place > RS_PLACE_END)
            g_ptr_array_add(rules->pool, &plan->stock->rooms[i]);
    }
}

static gboolean check_room_count(const RsRules *rules, const RsPlan *plan, int room_count,
                                 GError **error)
{
    int places = 0, most = 0;
    for (int r = 0; r < rules->count; r++) {
        if (rules->rules[r].place <= RS_PLACE_END)
            places++;
        else
            most = MAX(most, rules->rules[r].least);
    }
    gint64 needed = MAX((gint64)places + most, 1 + rs_rules_ending_rooms(rules));
    if (needed > room_count)
        return rs_plan_fail(plan, error,
                            "the rules need %" G_GINT64_FORMAT " rooms or more: raise \"rooms\"",
                            needed);
    if (rules->pool->len == 0 && places < room_count)
        return rs_plan_check_pool(plan, error) &&
               rs_plan_fail(plan, error,
                            "the rules leave no room to fill the level with: add rooms");
    return TRUE;
}

RsRules *rs_rules_read(RsPlan *plan, RsJson json, int room_count, GError **error)
{
    g_autoptr(RsRules) rules = g_new0(RsRules, 1);
    memset(rules->by_place, 0xff, sizeof rules->by_place);
    rules->pool = g_ptr_array_new();
    rules->rooms = g_new(RsRoomRules, plan->stock->count);
    for (int i = 0; i < plan->stock->count; i++)
        rules->rooms[i] = (RsRoomRules){0, RS_PLACE_ANYWHERE, RS_USUAL_WEIGHT, {0, G_MAXINT}};
    if (!rs_json_check_list(json, error))
        return NULL;
    RS_JSON_EACH (rule, json) {
        if (!read_rule(rules, plan, rule, error))
            return NULL;
    }
    gather_pool(rules, plan);
    return check_room_count(rules, plan, room_count, error) ? g_steal_pointer(&rules) : NULL;
}

void rs_rules_free(RsRules *rules)
{
    for (int i = 0; i < rules->count; i++) {
        g_free(rules->rules[i].label);
        g_clear_pointer(&rules->rules[i].rooms, g_ptr_array_unref);
    }
    g_ptr_array_unref(rules->pool);
    g_free(rules->rooms);
    g_free(rules);
}
