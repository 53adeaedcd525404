#include "dungeon/rules.h"

#include "dungeon/where.h"

#define MAX_WEIGHT 1000
/* Of needs. Graphs count from 0, and each rule has one of its own below this. */
#define FILLING_SOURCE (-1)

const char *const rs_place_names[] = {"start", "before-end", "end", "dead-end", "anywhere", NULL};

/* A rule that names no tag and no room cannot call in rooms that the level keeps out. */
static GPtrArray *all_rooms(const RsPlan *plan, const RsRule *rule)
{
    GPtrArray *rooms = g_ptr_array_new();
    for (int i = 0; i < plan->stock->count; i++)
        if (!plan->bars[i] && (rule->least == 0 || !plan->refusals[i]))
            g_ptr_array_add(rooms, &plan->stock->rooms[i]);
    return rooms;
}

static gboolean find_rooms(const RsPlan *plan, RsJson json, RsRule *rule, GError **error)
{
    const char *room = NULL;
    g_auto(GStrv) tags = NULL;
    RsJson where = rs_json_get(json, "where");
    if (!rs_json_read_string(rs_json_get(json, "room"), &room, error) ||
        !rs_json_read_strings(rs_json_get(json, "tag"), &tags, error) ||
        !rs_where_check(where, plan->stock, error))
        return FALSE;
    gboolean has_tags = tags && *tags, has_field = where.node && where.node->child;
    if (room ? has_tags : !has_tags && !has_field && !rs_json_get(json, "unique").node)
        return rs_json_fail(json, error,
                            "a rule needs either a \"tag\" or a \"room\", or a \"where\"");
    g_autofree char *subject = has_tags ? g_strjoinv(", ", tags)
                                        : g_strdup(room        ? room
                                                   : has_field ? where.node->child->string
                                                               : "unique");
    rule->label = g_strdup_printf("the rule for \"%s\"", subject);
    rule->rooms = room || has_tags ? rs_plan_find_rooms(plan, room, tags, json, "a rule", error)
                                   : all_rooms(plan, rule);
    if (!rule->rooms)
        return FALSE;
    for (guint i = rule->rooms->len; i-- > 0;)
        if (!rs_where_holds(where, ((RsStockRoom *)rule->rooms->pdata[i])->room))
            g_ptr_array_remove_index(rule->rooms, i);
    if (rule->rooms->len == 0 && rule->least == 0 && where.node)
        rs_plan_warn(plan, where, "no room meets %s", rule->label);
    return rule->rooms->len > 0 || rule->least == 0 ||
           rs_json_fail(where.node ? where : json, error,
                        "no room meets %s: ease it, or add a room", rule->label);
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
    gboolean unique = FALSE;
    if (!rs_json_read_bool(rs_json_get(json, "unique"), &unique, error) ||
        !rs_json_read_number(rs_json_get(json, "weight"), 0, MAX_WEIGHT, &weight, error) ||
        !rs_json_read_ints(range, 2, 0, G_MAXINT, depth, error))
        return FALSE;
    if (depth[0] > depth[1])
        return rs_json_fail(range, error, "\"depth\" is the least and then the most");
    rules->has_depths |= range.node != NULL;
    for (guint i = 0; i < rule->rooms->len; i++) {
        RsRoomRules *room = &rules->rooms[((RsStockRoom *)rule->rooms->pdata[i])->index];
        room->rules |= (guint64)1 << (rules->count - 1);
        room->is_unique |= unique;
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
    return needed == 0 || rs_json_fail(json, error, "%s needs a room with %s: paint one more",
                                       rule->label, needed == 2 ? "two doors" : "a door");
}

static gboolean read_rule(RsRules *rules, const RsPlan *plan, RsJson json, GError **error)
{
    static const char *const keys[] = {"tag",    "room",  "place", "count",  "least", "most",
                                       "weight", "depth", "where", "unique", NULL};
    if (rules->count == RS_MAX_RULES)
        return rs_json_fail(json, error, "a level has at most %d rules", RS_MAX_RULES);
    RsRule *rule = &rules->rules[rules->count++];
    int place = RS_PLACE_ANYWHERE;
    if (!rs_json_check_object(json, keys, error) ||
        !rs_json_read_choice(rs_json_get(json, "place"), rs_place_names, &place, error))
        return FALSE;
    rule->place = (RsRulePlace)place;
    if (place <= RS_PLACE_END && rules->by_place[place] >= 0)
        return rs_json_fail(json, error, "two rules claim the place \"%s\": remove one",
                            rs_place_names[place]);
    if (place <= RS_PLACE_END)
        rules->by_place[place] = rules->count - 1;
    return read_counts(json, rule, error) && find_rooms(plan, json, rule, error) &&
           apply_to_rooms(rules, json, error) && check_doors(rule, json, error);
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
        if (banned && !wanted && !plan->bars[i]) {
            plan->refusals[i] = "a rule gives it no weight or no count";
            plan->is_unusable[i] = FALSE;
        }
        if (!plan->refusals[i] && room->place > RS_PLACE_END)
            g_ptr_array_add(rules->pool, &plan->stock->rooms[i]);
    }
}

gboolean rs_rules_check_count(RsPlan *plan, const RsSetting *count, GError **error)
{
    const RsRules *rules = plan->rules;
    RsPoint range = rs_plan_pair(plan, count);
    int places = 0, most = 0;
    for (int r = 0; r < rules->count; r++) {
        if (rules->rules[r].place <= RS_PLACE_END)
            places++;
        else
            most = MAX(most, rules->rules[r].least);
    }
    gint64 needed = MAX((gint64)places + most, places ? 1 + rs_rules_ending_rooms(rules) : 0);
    if (needed > range.x)
        return rs_plan_fail(plan, error,
                            "the rules need %" G_GINT64_FORMAT " rooms or more: raise \"%s\"",
                            needed, count->key);
    if (rules->pool->len == 0 && places < range.y)
        return rs_plan_check_pool(plan, error) &&
               rs_plan_fail(plan, error,
                            "the rules leave no room to fill the level with: add rooms");
    rs_plan_need(plan, rules->pool, range.y - places, FILLING_SOURCE);
    return TRUE;
}

/* A rule of the whole recipe that is about places passes over a level that has none. */
static gboolean read_list(RsPlan *plan, RsJson owner, gboolean has_places, GError **error)
{
    RsJson list = rs_json_get(owner, rs_setting_rules.key);
    if (!rs_json_check_list(list, error))
        return FALSE;
    RS_JSON_EACH (rule, list) {
        gboolean is_idle =
            !has_places && (rs_json_get(rule, "place").node || rs_json_get(rule, "depth").node);
        if (is_idle && owner.node != plan->recipe.node)
            return rs_json_fail(rule, error,
                                "%s has no use for a rule's \"place\" or \"depth\": remove it",
                                plan->architect->name);
        if (!is_idle && !read_rule(plan->rules, plan, rule, error))
            return FALSE;
    }
    return TRUE;
}

gboolean rs_rules_read(RsPlan *plan, RsJson level, gboolean has_places, GError **error)
{
    RsRules *rules = plan->rules = g_new0(RsRules, 1);
    memset(rules->by_place, 0xff, sizeof rules->by_place);
    rules->pool = g_ptr_array_new();
    rules->rooms = g_new(RsRoomRules, plan->stock->count);
    for (int i = 0; i < plan->stock->count; i++)
        rules->rooms[i] = (RsRoomRules){0, RS_PLACE_ANYWHERE, RS_USUAL_WEIGHT, {0, G_MAXINT}};
    if (!read_list(plan, plan->recipe, has_places, error) ||
        !read_list(plan, level, has_places, error))
        return FALSE;
    gather_pool(rules, plan);
    for (int r = 0; r < rules->count; r++)
        rs_plan_need(plan, rules->rules[r].rooms, rules->rules[r].least,
                     FILLING_SOURCE - 1 - (rules->rules[r].place <= RS_PLACE_END ? 0 : 1 + r));
    return TRUE;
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
