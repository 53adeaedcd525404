/* A level's gates, passages and keys: architects only say which links and rooms have them, and here
 * they become `at:` lines and objects. */
#pragma once

#include "dungeon/plan.h"

extern const RsSetting rs_setting_spent;

/* Adds a link that is a passage, as the link numbered `place`. Its path stays empty for now. */
RsLink *rs_level_insert_passage(RsLevel *level, guint place, int from, int to);
/* Puts a key in the room `node`. Its cell is chosen later. */
void rs_level_add_key(RsLevel *level, int node, const char *name);

/* Bars each link as its `kind` says, and finds each passage and key a cell. The level has its
 * start. It fails when a room has no floor left. */
gboolean rs_locks_place(RsLevel *level, const RsPlan *plan, GError **error);
