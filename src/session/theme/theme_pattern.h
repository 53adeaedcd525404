/* The pattern of a rule or a stamp, as a square that is painted. */
#pragma once

#include "session/theme/theme_rule.h"

#define RS_RULE_SIDE 9

typedef struct {
    char cells[RS_RULE_SIDE][RS_RULE_SIDE][40]; /* as written: "?", "!#" or "[#+]" */
    RsRect own;                                 /* the rule's cell, or the stamp's cells */
} RsRulePattern;

void rs_theme_pattern_read(const RsThemeDocument *document, int rule, RsRulePattern *pattern);
/* The set that one character stands for in that rule, borrowed; NULL for a list of several. */
const char *rs_theme_pattern_meaning(const RsThemeDocument *document, int rule, const char *symbol);

/* Writes cells of the pattern, which is stored as small as it can be. */
void rs_theme_pattern_write(RsThemeDocument *document, int rule, RsRect cells, const char *symbol);
/* The same with one of rs_theme_rule_sets(), which gets a character in the rule's legend if it has
 * none. Cells whose first holds that already are cleared. What is painted on a rule's own cell
 * takes the place of its "on". */
void rs_theme_pattern_paint(RsThemeDocument *document, const RsMarkers *markers, int rule,
                            RsRect cells, const char *set, gboolean negated);
