/* What `extends` makes of a theme's JSON and that of the themes it extends. Nothing here fails:
 * the compiler refuses what is wrong, and the theme editor has to show it all the same. */
#pragma once

#include "io/json.h"

#define RS_EXTENDS_MAX 16

/* One object as a theme and those it extends give it, nearest first. */
typedef struct {
    const char *name;
    int count;
    RsJson parts[RS_EXTENDS_MAX];
} RsMerged;

RsMerged rs_merged_of(RsJson object);
RsJson rs_merged_get(const RsMerged *merged, const char *key);
/* How many of the ways to draw `object` names. */
int rs_merged_count_ways(RsJson object);
/* The parts of `merged` down to the first that says how to draw; with none, `count` is 0. */
RsMerged rs_merged_drawing(const RsMerged *merged);
/* The members (RsMerged) of the object `key`, the furthest ancestor's first. */
GArray *rs_merged_members(const RsMerged *merged, const char *key);
/* The items (RsJson) of the list `key` in the order they apply, without those that are "off". */
GArray *rs_merged_items(const RsMerged *merged, const char *key);

/* One new theme that says what `own` and its `ancestors` (cJSON, nearest first) say together.
 * Either may be NULL. */
cJSON *rs_extends_flatten(const cJSON *own, const GPtrArray *ancestors);
