/* The rules as data: game.json (docs/playtest.md). A library's own file is laid over the bundled
 * one, entry by entry. It never changes once loaded, so threads may share it. */
#pragma once

#include "base/hash.h"

#define RS_GAME_FILE "game.json"
#define RS_GAME_MAX_NUMBER 1000000
#define RS_GAME_MAX_ENTRIES 2000 /* of kinds, of tables and of keywords */
#define RS_GAME_MAX_SIGHT 32

typedef enum {
    RS_ROLE_PLAYER,
    RS_ROLE_MONSTER,
    RS_ROLE_ITEM,
    RS_ROLE_FEATURE,
} RsKindRole;

typedef struct RsTable RsTable;

/* What a thing is: a rat, a healing potion, spikes. */
typedef struct RsThingKind {
    char *name;
    char *title; /* as it reads in a sentence: "healing potion" */
    char *sprite;
    char *text; /* for its card, or NULL */
    RsKindRole role;
    int health, attack, power, sight;
    int pace;                          /* a monster acts every `pace` turns; never at 0 */
    gboolean is_fallback;              /* only for objects that no other thing fits */
    int most_in_deck;                  /* how many of those in a room become cards */
    GPtrArray *keywords;               /* RsKeyword, borrowed */
    const RsTable *drops;              /* or NULL */
    const struct RsThingKind *upgrade; /* or NULL */
} RsThingKind;

typedef struct {
    const RsThingKind *kind; /* NULL for "nothing" */
    GArray *weights;         /* double, by depth; the last goes on for deeper levels */
} RsTableRow;

/* Kinds with weights. */
struct RsTable {
    GArray *rows; /* RsTableRow */
};

typedef struct {
    int track;          /* how many cards show */
    int cells_per_card; /* floor cells for each floor card */
    int most_floor;     /* floor cards in one deck */
    int own;            /* how many cards the player can own */
    int reward_kills;   /* monsters to slay for each reward */
} RsCardRules;

/* Things that the rules themselves know. */
typedef enum {
    RS_PART_KEY,
    RS_PART_LEVER,
    RS_PART_TRIGGER,
    RS_PARTS
} RsPlayPart;

#define RS_TABLE_SPAWN "spawn"
#define RS_TABLE_FLOOR "floor"
#define RS_TABLE_REWARD "reward"

typedef struct {
    const RsThingKind *player;
    RsThingKind parts[RS_PARTS];
    int fullness;
    double deeper_health, deeper_attack; /* what a monster gains with each level */
    RsCardRules cards;
    /* By name. Every kind is also a table of that one kind, unless a table has its name. */
    GHashTable *kinds, *tables, *keywords;
    GPtrArray *all_tables; /* owns them */
} RsGameData;

/* The bundled data under the file `path`, or alone when that is NULL. */
RsGameData *rs_game_data_load(const char *path, GError **error);
/* The data for rooms in `folder`: the nearest game.json at or above it in its library. */
RsGameData *rs_game_data_for_folder(const char *folder, GError **error);
void rs_game_data_unref(RsGameData *data);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RsGameData, rs_game_data_unref)

static inline const RsThingKind *rs_game_data_kind(const RsGameData *data, const char *name)
{
    return g_hash_table_lookup(data->kinds, name);
}

static inline const RsTable *rs_game_data_table(const RsGameData *data, const char *name)
{
    return g_hash_table_lookup(data->tables, name);
}

/* Whether the table of that name is just the thing of that name, and that is a fallback. */
gboolean rs_game_data_is_fallback(const RsGameData *data, const char *name);
/* Whether the rules roll on it themselves, so that no kind of object is named after it. */
gboolean rs_game_data_is_rule_table(const char *name);
