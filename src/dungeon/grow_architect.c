/* `grow`: library rooms, grown outwards from the start by tag rules. */
#include "dungeon/growth.h"
#include "dungeon/paint.h"

static const RsSetting rooms_setting = {
    "rooms",       "Rooms",      "How many rooms the level has.", RS_SETTING_NUMBER, .least = 1,
    .most = 10000, .usual = {20}};
static const RsSetting loops_setting = {
    "loops",          "Loops",   "Links that close a loop, as a share of the rooms.",
    RS_SETTING_SHARE, .most = 1, .usual = {0.15}};
static const RsSetting rules_setting = {
    "rules", "Rules", "Which rooms go where, how many of them, and how often.", RS_SETTING_RULES};

static RsLevel *build(const RsPlan *plan, RsRandom *random, GCancellable *cancellable,
                      GError **error)
{
    const RsRules *rules = plan->prepared;
    int count = rs_plan_number(plan, &rooms_setting);
    int loops = rs_plan_share_of(plan, &loops_setting, count);
    g_autoptr(RsSite) site = rs_grow(plan, rules, count, loops, random, cancellable, error);
    RsLevel *level = site ? rs_paint_level(plan, site, 0, error) : NULL;
    if (level && rs_rules_ending_rooms(rules) > 0)
        level->end_node = count - 1;
    return level;
}

static gboolean prepare(RsPlan *plan, RsJson level, GError **error)
{
    if (!rs_plan_take_stock(plan, level, error))
        return FALSE;
    plan->prepared = rs_rules_read(plan, rs_json_get(level, rules_setting.key),
                                   rs_plan_number(plan, &rooms_setting), error);
    plan->free_prepared = (GDestroyNotify)rs_rules_free;
    return plan->prepared != NULL;
}

const RsArchitect rs_architect_grow = {"grow", "Library rooms, grown from the start by rules",
                                       (const RsSetting *const[]){&rooms_setting, &loops_setting,
                                                                  &rs_setting_corridor,
                                                                  &rules_setting, NULL},
                                       prepare, build};
