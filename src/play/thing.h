/* Things: the player, monsters, items and features. The game owns them all until it is freed, so
 * an event may go on pointing to one that has died. */
#pragma once

#include "check/gates.h"
#include "play/event.h"

#define RS_GAME_MAX_THINGS 500000
#define RS_INVENTORY_SLOTS 9

typedef enum {
    RS_ZONE_NONE,    /* the player, and a thing not yet placed */
    RS_ZONE_WAITING, /* for its wave */
    RS_ZONE_BOARD,
    RS_ZONE_DECK,
    RS_ZONE_TRACK,
    RS_ZONE_INVENTORY,
    RS_ZONE_DISCARD,   /* cards that were passed by */
    RS_ZONE_GRAVEYARD, /* what was slain or used up */
} RsZone;

typedef struct RsWave RsWave;

struct RsThing {
    int id;
    const RsThingKind *kind;
    RsZone zone;
    RsPoint cell;
    RsPoint home; /* the marker, object or spawn place that it came from, or -1,-1 */
    int health, most_health, attack;
    int alert; /* the turns for which a monster will go on hunting */
    gboolean drawn, discarded;
    RsThing *next_on_cell;

    /* What its object or its marker's fields give it. These last as long as its level. */
    const RsEntity *entity; /* or NULL */
    RsWave *wave;           /* or NULL */
    guint64 ground;         /* the markers that a monster keeps to; 0 for those that are walked */
    int key;                /* for a key or a lever, its first place among the gates' keys; or -1 */
    const RsLockName *opens; /* for a key, which then takes no slot; or NULL */
    gboolean patrols, is_trigger;
    gboolean is_used; /* a key was taken, a lever pulled, a trigger sprung */
};

/* Things of one kind in the inventory. */
typedef struct {
    RsThing *thing; /* the one that would be used */
    int count;
} RsSlot;

/* A thing's numbers at this depth, for showing a kind that is not in play. */
RsThing rs_thing_sample(const RsGame *game, const RsThingKind *kind);
/* In no zone yet. NULL when `kind` is, or when the game has RS_GAME_MAX_THINGS. */
RsThing *rs_thing_new(RsGame *game, const RsThingKind *kind, RsPoint cell);

/* Takes it from its zone and puts it last in `zone`; on the board, that is on its `cell`. The
 * player stays in none. */
void rs_thing_put(RsGame *game, RsThing *thing, RsZone zone);
/* Moves the player, or a thing on the board. */
void rs_thing_move(RsGame *game, RsThing *thing, RsPoint cell);

static inline gboolean rs_thing_is_gone(const RsThing *thing)
{
    return thing->zone >= RS_ZONE_DISCARD;
}

static inline gboolean rs_thing_is_alive(const RsThing *thing)
{
    return thing->health > 0 && !rs_thing_is_gone(thing);
}

/* A living monster. */
static inline gboolean rs_thing_is_monster(const RsThing *thing)
{
    return thing->kind->role == RS_ROLE_MONSTER && rs_thing_is_alive(thing);
}

/* Its kind's title, or for a key "small key". The caller frees it. */
char *rs_thing_title(const RsThing *thing);

/* From the player: steps as the crow walks, or places along the track from 1; 0 when carried. */
int rs_thing_distance(const RsGame *game, const RsThing *thing);
/* The damage that its attack does, with the player's weapon. */
int rs_thing_strength(const RsGame *game, const RsThing *thing);

/* Fills `slots` from the inventory, and returns how many are in use. */
int rs_thing_slots(const RsGame *game, RsSlot slots[RS_INVENTORY_SLOTS]);
/* Whether the inventory has a slot for it. */
gboolean rs_thing_fits(const RsGame *game, const RsThing *thing);
