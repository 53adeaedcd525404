/* What a player must get past in a room or a level: its gates, the keys to them, and the regions
 * that lie between. The check, the architects and the playtest all take them from here.
 *
 * A region is ground that can be walked with no gate in the way. Each gate is a region too, and so
 * is each end, which nobody walks on from. A gate is left on any side. */
#pragma once

#include "check/walk.h"
#include "model/entity.h"

#define RS_NO_LOCK (-1)

/* What keys and locks go by. */
typedef struct {
    const char *name;  /* for a lever's, the id of the gate */
    gboolean is_spent; /* one key opens one lock */
    gboolean is_lever;
} RsLockName;

/* A key or a lever. One that opens several gates, or can be reached from several sides, is listed
 * once for each. */
typedef struct {
    const RsEntity *entity;
    RsPoint cell; /* where to stand: its own cell, or beside a lever in a wall */
    int region;
    int name; /* a place in `names` */
} RsKey;

/* A door that is locked, one-way or secret, or any passage. Two passages that lead to each other
 * are one gate. */
typedef struct {
    const RsEntity *entity; /* the door, or the passage that is entered */
    const RsEntity *to;     /* where a passage comes out; NULL for a door */
    int region;
    int lock, lever; /* places in `names`, or RS_NO_LOCK; with both, it needs both */
    gboolean is_secret;
    gboolean is_one_way;   /* a passage then leads only from `entity` to `to` */
    RsDirection direction; /* of the only step that enters a one-way door */
} RsGate;

typedef struct {
    RsPoint cell; /* its first */
    int gate;     /* a place in `gates`, or -1 */
    gboolean is_end;
    /* Places in `neighbours`: from `first` to `split` the regions that it leads to, and from there
     * to `last` those that lead to it. */
    int first, split, last;
} RsWalkRegion;

typedef struct {
    GArray *entities; /* RsEntity: the room's */
    GArray *names;    /* RsLockName */
    GArray *keys;     /* RsKey */
    GArray *gates;    /* RsGate */
    GArray *regions;  /* RsWalkRegion */
    int *neighbours;
    int start; /* the region of the first start, or -1 */
    gboolean has_end;

    /* Private. */
    const RsRoom *room;
    RsWalk walk;
    int *region_of_part;
    GHashTable *region_of_cell; /* for the cells of doors that are gates, and of ends */
} RsGates;

/* FALSE for most rooms that have no gate, at next to no cost. */
gboolean rs_room_may_have_gates(const RsRoom *room);

gboolean rs_room_has_gates(const RsRoom *room);

/* It borrows `room`, which must not change meanwhile. */
RsGates *rs_gates_new(const RsRoom *room);
void rs_gates_free(RsGates *gates);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RsGates, rs_gates_free)

/* -1 for a cell that cannot be walked on. */
int rs_gates_region_at(const RsGates *gates, RsPoint cell);
/* The place in `gates` of the door on that cell, or -1. */
int rs_gates_door_at(const RsGates *gates, RsPoint cell);
/* The place in `gates` of the first passage that can be entered from that cell, or -1. `exit` gets
 * the cell where it comes out. */
int rs_gates_passage_at(const RsGates *gates, RsPoint cell, RsPoint *exit);

static inline const RsGate *rs_gates_gate(const RsGates *gates, int gate)
{
    return &g_array_index(gates->gates, RsGate, gate);
}

static inline const RsKey *rs_gates_key(const RsGates *gates, int key)
{
    return &g_array_index(gates->keys, RsKey, key);
}

static inline const RsLockName *rs_gates_name(const RsGates *gates, int name)
{
    return &g_array_index(gates->names, RsLockName, name);
}

static inline const RsWalkRegion *rs_gates_region(const RsGates *gates, int region)
{
    return &g_array_index(gates->regions, RsWalkRegion, region);
}
