/* A draft's rules, each known by its place in the order that they apply. */
#pragma once

#include "edit/theme_draft.h"

#define RS_RULE_SIDE 9

/* A rule's pattern, with its cell in the middle. Each cell is as written: "?", "!#" or "[#+]". */
typedef struct {
    char cells[RS_RULE_SIDE][RS_RULE_SIDE][40];
} RsRulePattern;

int rs_theme_rule_count(const RsThemeDraft *draft);
/* It borrows from the draft's view; NULL when there is no such rule. */
const cJSON *rs_theme_rule_get(const RsThemeDraft *draft, int rule);
/* The rule in the draft's own JSON, to edit and commit. NULL for one that is inherited and has no
 * name to replace it by; the edits below leave such a rule alone. */
cJSON *rs_theme_rule_own(RsThemeDraft *draft, int rule);

/* Adds a first rule, which matches some of the floor and has no tile yet. */
void rs_theme_rule_add(RsThemeDraft *draft);
void rs_theme_rule_remove(RsThemeDraft *draft, int rule);
/* Swaps a rule with the next. Inherited rules keep their order. */
gboolean rs_theme_rule_can_swap(const RsThemeDraft *draft, int rule);
void rs_theme_rule_swap(RsThemeDraft *draft, int rule);
/* Sets a key such as "chance". It takes `value`; NULL removes the key. */
void rs_theme_rule_set(RsThemeDraft *draft, int rule, const char *key, cJSON *value);
/* The layers that a rule can draw on. The caller frees the list. */
GStrv rs_theme_rule_layers(const RsThemeDraft *draft);

void rs_theme_rule_read_pattern(const RsThemeDraft *draft, int rule, RsRulePattern *pattern);
/* Writes cells of the pattern, which is stored as small as it can be. */
void rs_theme_rule_paint(RsThemeDraft *draft, int rule, RsRect cells, const char *symbol);
