/* A dungeon: the levels that a recipe and a seed give. It borrows nothing from the recipe.
 *
 * The recipe's rooms are read and measured once (stock, footprint). For each level a plan narrows
 * them down, an architect arranges rooms and corridors on a site, and the site is painted into one
 * large room. */
#pragma once

#include "check/proof.h"
#include "dungeon/recipe.h"

#include <gio/gio.h>

/* Generated spawn places are more than this many steps from the start. */
#define RS_SPAWN_DISTANCE 10

/* A room of a level, by node. `level->room->placements` lists the same rooms in the same order,
 * with their file in the library (NULL for a generated room), bounds and tags. */
typedef struct {
    char *name;  /* the node's name in the recipe, or NULL */
    RsTurn turn; /* how the library's room was turned or mirrored */
    int skipped; /* the optional nodes before it that were left out */
    gboolean has_own_spawns;
    int spawn_share; /* then in millionths */
    int stage;       /* when it opens, as RsProof counts; -1 for never */
} RsLevelRoom;

/* Its turn as a mirroring from left to right, if `flipped`, and then so many quarters clockwise. */
int rs_level_room_quarters(const RsLevelRoom *room, gboolean *flipped);

/* What a link has beyond its two ends. */
typedef struct {
    char *lock; /* the name of its key, or NULL */
    gboolean is_one_way, is_secret, is_passage;
} RsLinkKind;

typedef struct {
    int from, to; /* nodes */
    GArray *path; /* RsPoint, cell by cell from the door of `from` to that of `to` */
    int width;
    RsLinkKind kind; /* a passage's path is its two cells */
    GArray *gate;    /* RsPoint: the cells that bar it; empty for a link that nothing bars */
} RsLink;

typedef struct {
    char *name;
    int node; /* or -1 */
    RsPoint at;
} RsLevelKey;

typedef struct {
    RsRoom *room; /* the whole level, with exactly one start and one end */
    char *theme;  /* as the recipe names it */
    const char *architect;
    GArray *rooms;       /* RsLevelRoom; empty for a cave without vaults */
    GArray *links;       /* RsLink; vaults have none */
    GArray *spawns;      /* RsPoint: plain floor cells, never painted into the grid */
    GPtrArray *warnings; /* a sentence for each thing that was left out */
    RsPoint start, end;
    int start_node, end_node; /* the rooms that they lie in, or -1 */
    int graph;                /* which of the recipe's "graphs" it follows, or -1 */
    int way;                  /* the steps from start to end, with every gate open */
    GArray *keys;             /* RsLevelKey: those that the architect placed, then its rooms' own */
    /* NULL for a level with no gate. Its regions, keys and gates are those of rs_gates_new(room).
     */
    RsProof *proof;
    char *refusal; /* why it fails the proof, with the code; only a draft has one */
} RsLevel;

typedef struct {
    guint32 seed;
    GPtrArray *levels; /* RsLevel; the last one's room has `end_is_amulet` */
} RsDungeon;

/* Safe from any thread. `cancellable` may be NULL. A search that gives up fails with the part that
 * would not fit, and a cancelled one with G_IO_ERROR_CANCELLED. */
RsDungeon *rs_dungeon_build(const RsRecipe *recipe, guint32 seed, GCancellable *cancellable,
                            GError **error);
/* The same, but a level that fails the proof is kept, with its `refusal`, so that it can be shown.
 */
RsDungeon *rs_dungeon_draft(const RsRecipe *recipe, guint32 seed, GCancellable *cancellable,
                            GError **error);
void rs_dungeon_free(RsDungeon *dungeon);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RsDungeon, rs_dungeon_free)

static inline RsLevel *rs_dungeon_level(const RsDungeon *dungeon, guint index)
{
    return g_ptr_array_index(dungeon->levels, index);
}

/* Where the top left cell of a level lies, counted from that of the first, when each level's start
 * is right under the end of the one above. */
RsPoint rs_dungeon_offset(const RsDungeon *dungeon, guint index);

/* The level at `index` of that same dungeon, without building the others. */
RsLevel *rs_level_build(const RsRecipe *recipe, guint index, guint32 seed,
                        GCancellable *cancellable, GError **error);
RsLevel *rs_level_draft(const RsRecipe *recipe, guint index, guint32 seed,
                        GCancellable *cancellable, GError **error);
void rs_level_free(RsLevel *level);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RsLevel, rs_level_free)

static inline const RsPlacement *rs_level_placement(const RsLevel *level, int node)
{
    return &g_array_index(level->room->placements, RsPlacement, node);
}

/* The number that the recipe and dungeon.json know a room by. It is greater than `node`, its place
 * in `rooms`, once an optional node before it is left out. */
static inline int rs_level_number(const RsLevel *level, int node)
{
    return node + g_array_index(level->rooms, RsLevelRoom, node).skipped;
}

/* The node of the room that owns a cell; -1 in a corridor, a cave or outside. */
int rs_level_node_at(const RsLevel *level, int x, int y);

/* Where a cell of the level lies in the library's file of the room `node`. */
RsPoint rs_level_cell_in_room(const RsLevel *level, int node, RsPoint cell);
