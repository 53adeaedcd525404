/* The "rules" of a level: which rooms go where, how many of them and how often. */
#pragma once

#include "dungeon/plan.h"

#define RS_MAX_RULES 64
/* The weight of a room that no rule weighs. */
#define RS_USUAL_WEIGHT 100

typedef enum {
    RS_PLACE_START,
    RS_PLACE_BEFORE_END,
    RS_PLACE_END,
    RS_PLACE_DEAD_END,
    RS_PLACE_ANYWHERE,
} RsRulePlace;

/* As a recipe writes them, NULL-terminated. */
extern const char *const rs_place_names[];

typedef struct {
    char *label;      /* for messages */
    GPtrArray *rooms; /* RsStockRoom */
    RsRulePlace place;
    int least, most;
} RsRule;

/* What the rules together say of one room. */
typedef struct {
    guint64 rules; /* a bit for each that names it */
    RsRulePlace place;
    int weight;
    int depth[2]; /* the least and most links from the start */
    gboolean is_unique;
} RsRoomRules;

typedef struct RsRules {
    int count;
    RsRule rules[RS_MAX_RULES];
    int by_place[RS_PLACE_END + 1]; /* the rule for each of the three single places, or -1 */
    gboolean has_depths;
    RsRoomRules *rooms; /* by stock index */
    GPtrArray *pool;    /* RsStockRoom: all that may stand somewhere other than those places */
} RsRules;

/* Reads the recipe's rules and then the level's into the plan, and updates its refusals. In a level
 * that `has_places` rooms are linked, so that "place" and "depth" mean something. */
gboolean rs_rules_read(RsPlan *plan, RsJson level, gboolean has_places, GError **error);
void rs_rules_free(RsRules *rules);

/* Refuses rules that the rooms of the setting `count` cannot meet. */
gboolean rs_rules_check_count(RsPlan *plan, const RsSetting *count, GError **error);

/* Whether a rule is about the room. */
static inline gboolean rs_rules_name(const RsRules *rules, int rule, const RsStockRoom *room)
{
    return (rules->rooms[room->index].rules >> rule & 1) != 0;
}

/* How many rooms the rules put at the end: its own, and the one before it. */
static inline int rs_rules_ending_rooms(const RsRules *rules)
{
    return rules->by_place[RS_PLACE_BEFORE_END] >= 0 ? 2 : rules->by_place[RS_PLACE_END] >= 0;
}
