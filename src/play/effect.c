#include "play/effect.h"

#include "play/game.h"
#include "play/table.h"

static const RsEffectType *const effect_types[] = {
    &rs_effect_add_card, &rs_effect_attack, &rs_effect_bury,       &rs_effect_damage,
    &rs_effect_drop,     &rs_effect_feed,   &rs_effect_heal,       &rs_effect_loot,
    &rs_effect_reveal,   &rs_effect_spawn,  &rs_effect_strengthen, &rs_effect_upgrade_card,
    &rs_effect_wield,
};

static gboolean read_type(RsJson json, const RsEffectType **type, GError **error)
{
    const char *names[G_N_ELEMENTS(effect_types) + 1] = {NULL};
    for (gsize i = 0; i < G_N_ELEMENTS(effect_types); i++)
        names[i] = effect_types[i]->name;
    int index = 0;
    if (!rs_json_require(json, "do", error) ||
        !rs_json_read_choice(rs_json_get(json, "do"), names, &index, error))
        return FALSE;
    *type = effect_types[index];
    return TRUE;
}

static gboolean read_amount(RsEffect *effect, RsJson value, GError **error)
{
    static const char *const sources[] = {"power", "attack", "health", NULL};
    int source = RS_AMOUNT_NUMBER;
    gboolean read = cJSON_IsString(value.node)
                        ? rs_json_read_choice(value, sources, &source, error)
                        : rs_json_read_int(value, -RS_GAME_MAX_NUMBER, RS_GAME_MAX_NUMBER,
                                           &effect->amount, error);
    effect->source = source;
    return read;
}

/* A key that the effect needs must be there, and one that it does not must not. */
static gboolean check_key(const RsEffect *effect, RsJson json, const char *key, gboolean taken,
                          GError **error)
{
    RsJson value = rs_json_get(json, key);
    if (taken)
        return rs_json_require(json, key, error);
    return !value.node ||
           rs_json_fail(value, error, "\"%s\" takes no \"%s\"; remove it", effect->type->name, key);
}

gboolean rs_effect_read(RsEffect *effect, RsGameData *data, RsJson json, GError **error)
{
    static const char *const keys[] = {"do", "to", "amount", "thing", NULL};
    static const char *const aims[] = {"self",    "player",   "subject", "target",
                                       "nearest", "monsters", NULL};
    *effect = (RsEffect){0};
    if (!rs_json_check_object(json, keys, error) || !read_type(json, &effect->type, error))
        return FALSE;
    int aim = effect->type->aim;
    gboolean read = rs_json_read_choice(rs_json_get(json, "to"), aims, &aim, error) &&
                    check_key(effect, json, "amount", effect->type->takes_amount, error) &&
                    check_key(effect, json, "thing", effect->type->takes_thing, error) &&
                    read_amount(effect, rs_json_get(json, "amount"), error) &&
                    rs_table_read(data, rs_json_get(json, "thing"), &effect->thing, error);
    effect->aim = aim;
    return read;
}

int rs_effect_amount(const RsEffect *effect, const RsThing *owner)
{
    const int amounts[] = {owner->kind->power, owner->attack, owner->health, effect->amount};
    return amounts[effect->source];
}

static void add_event(const RsEffect *effect, RsGame *game, RsEvent *reaction, RsThing *target)
{
    if (target)
        rs_event_add(game, reaction,
                     (RsEvent){&effect->type->event, reaction->subject, target,
                               .kind = rs_table_roll(effect->thing, game->depth, &game->random),
                               .amount = rs_effect_amount(effect, reaction->subject)});
}

void rs_effect_add_events(const RsEffect *effect, RsGame *game, RsEvent *reaction)
{
    RsThing *const named[] = {reaction->subject, game->player, reaction->parent->subject,
                              reaction->parent->target};
    if (effect->aim < RS_AIM_NEAREST) {
        add_event(effect, game, reaction, named[effect->aim]);
        return;
    }
    RsThing *nearest = NULL;
    RS_PTR_ARRAY_EACH (RsThing, thing, game->in_play) {
        if (!rs_thing_is_monster(thing) || thing == reaction->subject)
            continue;
        if (effect->aim == RS_AIM_MONSTERS)
            add_event(effect, game, reaction, thing);
        else if (!nearest || rs_thing_distance(game, thing) < rs_thing_distance(game, nearest))
            nearest = thing;
    }
    add_event(effect, game, reaction, nearest);
}
