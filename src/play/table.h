/* Spawn and drop tables: kinds with weights by depth. */
#pragma once

#include "io/json.h"
#include "play/game_data.h"

/* An empty table, which `data` owns. */
RsTable *rs_table_new(RsGameData *data);
void rs_table_free(RsTable *table);
/* Adds `kind` with a weight of 1 at every depth. */
void rs_table_add(RsTable *table, const RsThingKind *kind);

/* Fills `table` from an object of kinds' names and weights. */
gboolean rs_table_read_rows(RsTable *table, const RsGameData *data, RsJson rows, GError **error);
/* Reads the name of a table or kind, or a table written in place. Absent leaves `table` alone. */
gboolean rs_table_read(RsGameData *data, RsJson value, const RsTable **table, GError **error);

/* The entry `name` of `named`, or NULL with an error at `place` that calls it an unknown `what`
 * and suggests the nearest. */
gpointer rs_table_find_named(GHashTable *named, const char *what, const char *name, RsJson place,
                             GError **error);

/* A kind, or NULL for nothing. Depth counts from 0. `table` may be NULL. */
const RsThingKind *rs_table_roll(const RsTable *table, int depth, RsRandom *random);
