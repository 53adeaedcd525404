/* damage: takes health. At none, the thing dies. */
#include "play/effect.h"
#include "play/game.h"

static void die(RsGame *game, RsEvent *event)
{
    RsThing *thing = event->subject;
    if (thing->health > 0)
        return; /* a reaction healed it in time */
    rs_event_animate(game, event, RS_ANIMATION_FALL);
    if (thing == game->player) {
        rs_game_say(game, "You die.");
        game->state = RS_STATE_GAME_OVER;
        return;
    }
    game->cards.kills += thing->kind->role == RS_ROLE_MONSTER;
    rs_event_add(game, event, (RsEvent){&rs_effect_bury.event, thing, thing});
}

static void tell_damage(RsGame *game, const RsEvent *event)
{
    if (event->target != game->player && event->amount >= event->target->health)
        rs_game_say(game, "The %s is slain.", event->target->kind->title);
    else if (event->target != game->player)
        rs_game_say(game, "The %s takes %d damage.", event->target->kind->title, event->amount);
    else if (event->subject != game->player)
        rs_game_say(game, "You take %d damage from the %s.", event->amount,
                    event->subject->kind->title);
    else
        rs_game_say(game, "You lose %d health.", event->amount);
}

static void damage(RsGame *game, RsEvent *event)
{
    static const RsEventType death = {"{subject} dies", die, RS_ON_DEATH};
    RsThing *target = event->target;
    if (!rs_thing_is_alive(target) || (target == game->player && game->options.peaceful))
        event->amount = 0;
    if (event->amount <= 0)
        return;
    tell_damage(game, event);
    if (target == game->player)
        game->last_hurt_by = event->subject->kind;
    target->health = MAX(0, target->health - event->amount);
    if (!target->health)
        rs_event_add(game, event, (RsEvent){&death, target, event->subject});
}

const RsEffectType rs_effect_damage = {
    "damage", {"{target} takes {amount} damage", damage}, RS_AIM_PLAYER, .takes_amount = TRUE};
