/* A document's rules, each known by its place in the order that they apply. */
#pragma once

#include "session/theme/theme_document.h"

#define RS_RULE_SIDE 9

/* A rule's pattern, with its cell in the middle. Each cell is as written: "?", "!#" or "[#+]". */
typedef struct {
    char cells[RS_RULE_SIDE][RS_RULE_SIDE][40];
} RsRulePattern;

int rs_theme_rule_count(const RsThemeDocument *document);
/* It borrows from the document's view; NULL when there is no such rule. */
const cJSON *rs_theme_rule_get(const RsThemeDocument *document, int rule);
/* The rule in the document's own JSON, to edit and commit. NULL for one that is inherited and has
 * no name to replace it by; the edits below leave such a rule alone. */
cJSON *rs_theme_rule_own(RsThemeDocument *document, int rule);

/* Adds a first rule, which matches some of the floor and has no tile yet. */
void rs_theme_rule_add(RsThemeDocument *document);
void rs_theme_rule_remove(RsThemeDocument *document, int rule);
/* Swaps a rule with the next. Inherited rules keep their order. */
gboolean rs_theme_rule_can_swap(const RsThemeDocument *document, int rule);
void rs_theme_rule_swap(RsThemeDocument *document, int rule);
/* Sets a key such as "chance". It takes `value`; NULL removes the key. */
void rs_theme_rule_set(RsThemeDocument *document, int rule, const char *key, cJSON *value);
/* The layers that a rule can draw on. The caller frees the list. */
GStrv rs_theme_rule_layers(const RsThemeDocument *document);

void rs_theme_rule_read_pattern(const RsThemeDocument *document, int rule, RsRulePattern *pattern);
/* Writes cells of the pattern, which is stored as small as it can be. */
void rs_theme_rule_paint(RsThemeDocument *document, int rule, RsRect cells, const char *symbol);
