/* What keywords can do. An effect is an event whose subject has the keyword and whose target is
 * what the effect is aimed at. Each is one effect_NAME.c and one row in effect.c. */
#pragma once

#include "io/json.h"
#include "play/event.h"

/* In the order of their names in game.json. */
typedef enum {
    RS_AIM_SELF,
    RS_AIM_PLAYER,
    RS_AIM_SUBJECT, /* of the event reacted to */
    RS_AIM_TARGET,
    RS_AIM_NEAREST,  /* monster, in sight or on the track */
    RS_AIM_MONSTERS, /* all of those */
} RsAim;

typedef enum {
    RS_AMOUNT_POWER,
    RS_AMOUNT_ATTACK,
    RS_AMOUNT_HEALTH,
    RS_AMOUNT_NUMBER,
} RsAmountSource;

typedef struct {
    const char *name;
    RsEventType event;
    RsAim aim; /* the default */
    gboolean takes_amount, takes_thing;
} RsEffectType;

typedef struct {
    const RsEffectType *type;
    RsAim aim;
    RsAmountSource source;
    int amount;           /* for RS_AMOUNT_NUMBER */
    const RsTable *thing; /* or NULL */
} RsEffect;

extern const RsEffectType rs_effect_add_card, rs_effect_attack, rs_effect_bury, rs_effect_damage,
    rs_effect_drop, rs_effect_feed, rs_effect_heal, rs_effect_loot, rs_effect_reveal,
    rs_effect_spawn, rs_effect_strengthen, rs_effect_upgrade_card, rs_effect_wield;

gboolean rs_effect_read(RsEffect *effect, RsGameData *data, RsJson json, GError **error);

/* Its amount for a thing with these numbers. */
int rs_effect_amount(const RsEffect *effect, const RsThing *owner);

/* Adds the effect's events, one for each thing that it is aimed at, under `reaction`. */
void rs_effect_add_events(const RsEffect *effect, RsGame *game, RsEvent *reaction);
