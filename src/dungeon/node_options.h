/* What a node of a graph may say besides its name, its tags and its role. */
#pragma once

#include "dungeon/plan.h"

/* For the list of a node's keys. */
#define RS_NODE_OPTION_KEYS "chance", "avoid", "rooms", "where", "rotate", "flip", "spawns"

typedef struct {
    int chance;      /* a share: of the seeds that have the node */
    int spawn_share; /* -1 for the level's */
    RsTurns turns;
    gboolean names_rooms; /* it has "rooms" */
    char *filter;         /* equal for nodes whose options leave them the same rooms */
} RsNodeOptions;

/* Free what it fills in with rs_node_options_clear(), also after a failure. */
gboolean rs_node_options_read(RsNodeOptions *options, RsJson node, const RsPlan *plan,
                              GError **error);
void rs_node_options_clear(RsNodeOptions *options);

/* The rooms (RsStockRoom) that a node's "rooms" names. Failures name `who`. */
GPtrArray *rs_node_options_find_rooms(RsJson node, const RsPlan *plan, const char *who,
                                      GError **error);
/* Takes out of `rooms` those that its "avoid" and "where" do not let through, and fails if that is
 * all of them. */
gboolean rs_node_options_filter(RsJson node, GPtrArray *rooms, const char *who, GError **error);
