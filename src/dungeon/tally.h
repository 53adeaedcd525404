/* The rooms that a level has taken so far, held against its rules: which may come next. */
#pragma once

#include "dungeon/rules.h"

#define RS_ANY_RULE (-1)
/* When the last unused rooms have not fitted in this many tries, others may repeat. */
#define RS_TALLY_PATIENCE 48

typedef struct {
    const RsPlan *plan;
    RsRandom *random;
    int *uses;                     /* by stock index */
    int misfits[1 + RS_MAX_RULES]; /* tries since an unused room fitted: for any rule, then each */
    int counts[RS_MAX_RULES];
    guint64 full_rules;
} RsRuleTally;

/* What the next room must be. */
typedef struct {
    int rule;
    int doors;
    gboolean closes_loop;
} RsOrder;

/* Says whether a room would fit at the place in question. */
typedef gboolean (*RsRoomFilter)(const RsStockRoom *room, gconstpointer data);

/* It borrows both. */
void rs_rule_tally_init(RsRuleTally *tally, const RsPlan *plan, RsRandom *random);
void rs_rule_tally_clear(RsRuleTally *tally);

/* Counts a room in, or with a `by` of -1 out. */
void rs_rule_tally_count(RsRuleTally *tally, const RsStockRoom *room, int by);

/* Whether one more of this room breaks no "most" and no "unique". */
gboolean rs_rule_tally_allows(const RsRuleTally *tally, const RsStockRoom *room);

/* Rooms for an order, `depth` links from the start and with a door of one of the `widths`. They
 * are unused ones, for as long as there are some that may yet fit. `filter` may be NULL. */
RsShortlist rs_rule_tally_offer(RsRuleTally *tally, RsOrder order, int depth, guint64 widths,
                                RsRoomFilter filter, gconstpointer data);

/* How many rooms the rules still ask for, those of the start and the ending aside. */
int rs_rule_tally_owed(const RsRuleTally *tally);
/* A rule that is still owed a room and whose turn has come, or RS_ANY_RULE. */
int rs_rule_tally_choose_rule(RsRuleTally *tally, int rooms_left);
/* The first rule that has too few rooms, or RS_ANY_RULE. */
int rs_rule_tally_unmet_rule(const RsRuleTally *tally);
