/* Card mode: the player goes along a track of cards. East moves on and north fights the first card.
 * At a choice, west and east point and north takes. */
#include "play/action.h"
#include "play/effect.h"

static void end_deck(RsGame *game, RsEvent *event)
{
    rs_cards_offer(game);
    if (!game->cards.choices->len)
        rs_game_say(game, "There is no way on from here.");
}

static void deal(RsGame *game, RsEvent *parent);

static void draw(RsGame *game, RsEvent *event)
{
    if (event->subject->zone == RS_ZONE_DECK)
        rs_thing_put(game, event->subject, RS_ZONE_TRACK);
    event->subject->drawn = TRUE;
    deal(game, event->parent);
}

/* One card at a time, as each draw's reactions may change the track. */
static void deal(RsGame *game, RsEvent *parent)
{
    static const RsEventType draw_type = {"draw {subject}", draw, RS_ON_DRAW};
    static const RsEventType end_type = {"the deck ends", end_deck};
    const GPtrArray *deck = game->cards.deck;
    if (deck->len && (int)game->in_play->len < game->data->cards.track)
        rs_event_add(game, parent, (RsEvent){&draw_type, deck->pdata[deck->len - 1]});
    else if (!game->in_play->len && !game->cards.choices->len)
        rs_event_add(game, parent, (RsEvent){&end_type});
}

static const RsEventType deal_type = {"fill the track", deal};

static void open_deck(RsGame *game, RsEvent *event)
{
    rs_cards_build_deck(game, event->amount);
    deal(game, event);
}

static const RsEventType open_type = {"build the deck of room {amount}", open_deck};

static void arrive(RsGame *game, RsEvent *event)
{
    rs_event_add(game, event, (RsEvent){&open_type, .amount = rs_cards_divide(game)});
}

static void discard(RsGame *game, RsEvent *event)
{
    event->subject->discarded = TRUE;
    if (event->subject->zone == RS_ZONE_TRACK)
        rs_thing_put(game, event->subject, RS_ZONE_GRAVEYARD);
    rs_event_animate(game, event, RS_ANIMATION_DISCARD);
}

/* A monster that is passed by strikes as the player goes. */
static void move_on(RsGame *game, RsEvent *event)
{
    static const RsEventType discard_type = {"discard {subject}", discard, RS_ON_DISCARD};
    RsThing *card = rs_game_first_in_play(game);
    if (card) {
        game->player->cell = card->cell;
        if (rs_thing_is_monster(card) && card->kind->pace)
            rs_event_add(game, event, (RsEvent){&rs_effect_attack.event, card, game->player});
        rs_event_add(game, event, (RsEvent){&discard_type, card, game->player});
    }
    rs_event_add(game, event, (RsEvent){&deal_type});
}

/* Only a monster that was first when the turn began, the event's subject, gets to strike. */
static void track_acts(RsGame *game, RsEvent *event)
{
    RsThing *card = event->subject;
    if (rs_action_begin_monsters(game) && card && card == rs_game_first_in_play(game) &&
        rs_thing_is_monster(card) && card->kind->pace && game->turns % card->kind->pace == 0)
        rs_event_add(game, event, (RsEvent){&rs_effect_attack.event, card, game->player});
    rs_event_add(game, event, (RsEvent){&deal_type});
}

static void take_choice(RsGame *game, RsEvent *event)
{
    RsCardChoice choice = g_array_index(game->cards.choices, RsCardChoice, game->cards.chosen);
    g_array_set_size(game->cards.choices, 0);
    if (choice.type == RS_CHOICE_END) {
        game->player->cell = game->board->level->end;
        rs_event_add(game, event, (RsEvent){&rs_event_reach_end, game->player});
    } else if (choice.type == RS_CHOICE_DOOR) {
        rs_event_add(game, event, (RsEvent){&open_type, .amount = choice.node});
    } else {
        const RsEffectType *reward =
            choice.type == RS_CHOICE_ADD ? &rs_effect_add_card : &rs_effect_upgrade_card;
        rs_event_add(game, event,
                     (RsEvent){&reward->event, game->player, game->player, .kind = choice.kind});
        rs_event_add(game, event, (RsEvent){&deal_type});
    }
}

static void choose(RsGame *game, RsDirection direction)
{
    static const RsEventType take = {"{subject} chooses", take_choice};
    RsCards *cards = &game->cards;
    guint count = cards->choices->len;
    if (direction == RS_NORTH || (direction == RS_EAST && count == 1))
        rs_action_turn(game, (RsEvent){&take, game->player}, FALSE);
    else
        cards->chosen = (cards->chosen + count + rs_direction_step(direction).x) % count;
}

static void press_direction(RsGame *game, RsDirection direction)
{
    static const RsEventType move = {"{subject} moves on", move_on, RS_ON_MOVE};
    RsThing *card = rs_game_first_in_play(game);
    if (game->cards.choices->len)
        choose(game, direction);
    else if (card && direction == RS_EAST)
        rs_action_turn(game, (RsEvent){&move, game->player}, FALSE);
    else if (card && direction == RS_NORTH && rs_thing_is_monster(card))
        rs_action_turn(game, (RsEvent){&rs_effect_attack.event, game->player, card}, TRUE);
}

/* Just behind `beside`, or first when that is not on the track. */
static gboolean place(RsGame *game, RsEvent *parent, RsThing *thing, const RsThing *beside)
{
    guint index = 0;
    if (g_ptr_array_find(game->in_play, beside, &index))
        index++;
    thing->cell = beside->zone == RS_ZONE_TRACK ? beside->cell : game->player->cell;
    thing->zone = RS_ZONE_TRACK;
    thing->drawn = TRUE;
    g_ptr_array_insert(game->in_play, (int)index, thing);
    g_array_set_size(game->cards.choices, 0);
    return TRUE;
}

static const RsEventType arrive_type = {"sort the level into decks", arrive};
static const RsEventType track_type = {"the track acts", track_acts};

const RsModeRules rs_card_rules = {
    .arrive = &arrive_type,
    .refresh = &deal_type,
    .monsters_turn = &track_type,
    .press_direction = press_direction,
    .place = place,
};
