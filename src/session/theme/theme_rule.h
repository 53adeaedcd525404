/* A document's rules and then its stamps, each known by its place in that one list. */
#pragma once

#include "model/markers.h"
#include "session/theme/theme_document.h"

int rs_theme_rule_count(const RsThemeDocument *document);
gboolean rs_theme_rule_is_stamp(const RsThemeDocument *document, int rule);
/* It borrows from the document's view; NULL when there is no such rule. */
const cJSON *rs_theme_rule_get(const RsThemeDocument *document, int rule);
/* The rule in the document's own JSON, to edit and commit. NULL for one that is inherited and has
 * no name to replace it by; the edits below leave such a rule alone. */
cJSON *rs_theme_rule_own(RsThemeDocument *document, int rule);

/* Adds a first rule or stamp, which matches some of the floor and has no tile yet, and returns its
 * place. */
int rs_theme_rule_add(RsThemeDocument *document, gboolean stamp);
/* Takes `rule`, and makes it the first. The caller commits. */
void rs_theme_rule_prepend(RsThemeDocument *document, cJSON *rule);
void rs_theme_rule_remove(RsThemeDocument *document, int rule);
/* It fails for a name that is empty or taken, and for an inherited rule, which its name ties to the
 * theme that it comes from. */
gboolean rs_theme_rule_rename(RsThemeDocument *document, int rule, const char *name,
                              GError **error);
/* Swaps a rule with the next. Inherited rules keep their order. */
gboolean rs_theme_rule_can_swap(const RsThemeDocument *document, int rule);
void rs_theme_rule_swap(RsThemeDocument *document, int rule);
/* Sets a key such as "chance". It takes `value`; NULL removes the key. */
void rs_theme_rule_set(RsThemeDocument *document, int rule, const char *key, cJSON *value);

/* The layers that a rule can draw on, and the sets that it can name. The caller frees the list. */
GStrv rs_theme_rule_layers(const RsThemeDocument *document);
GStrv rs_theme_rule_sets(const RsMarkers *markers);
