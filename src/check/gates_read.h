/* Finding a room's gates and keys among its entities, for gates.c. */
#pragma once

#include "check/gates.h"

/* Fills in `names`, `keys` and `gates`, but for their regions. */
void rs_gates_read(RsGates *gates);

/* For a table of places in an array, which gives -1 for a key that it lacks. */
static inline int find_place(GHashTable *places, gconstpointer key)
{
    return GPOINTER_TO_INT(g_hash_table_lookup(places, key)) - 1;
}

static inline void set_place(GHashTable *places, gconstpointer key, guint place)
{
    g_hash_table_insert(places, (gpointer)key, GUINT_TO_POINTER(place + 1));
}

static inline gpointer cell_key(const RsRoom *room, RsPoint cell)
{
    return GINT_TO_POINTER(cell.y * room->width + cell.x);
}

static inline gboolean is_walkable(const RsRoom *room, RsPoint cell)
{
    return rs_markers_walkable(room->markers, rs_room_get(room, cell.x, cell.y));
}
