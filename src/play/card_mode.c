/* Card mode: the player goes along a track of cards. East moves on and north fights the first card.
 * At a choice, west and east point and north takes. */
#include "play/action.h"
#include "play/effect.h"
#include "play/locks.h"
#include "play/waves.h"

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

static const RsEventType deal_type;

/* A wave that is due comes first, so that the deck does not end before it. */
static void fill_track(RsGame *game, RsEvent *event)
{
    if (rs_waves_follow(game, event))
        rs_event_add(game, event, (RsEvent){&deal_type});
    else
        deal(game, event);
}

static const RsEventType deal_type = {"fill the track", fill_track};

static void open_deck(RsGame *game, RsEvent *event)
{
    rs_cards_build_deck(game, event->cell.x);
    deal(game, event);
}

/* The event's `cell` carries the chamber, as its `amount` is the room that the label names. */
static void enter_chamber(RsGame *game, RsEvent *parent, int chamber)
{
    static const RsEventType open = {"build the deck of room {amount}", open_deck};
    int node = rs_chambers_get(game->cards.chambers, chamber)->node;
    rs_event_add(game, parent, (RsEvent){&open, .cell = {chamber}, .amount = node});
}

static void arrive(RsGame *game, RsEvent *event)
{
    enter_chamber(game, event, rs_cards_divide(game));
}

static void put_under_deck(RsGame *game, RsThing *card)
{
    rs_thing_put(game, card, RS_ZONE_NONE);
    card->zone = RS_ZONE_DECK;
    g_ptr_array_insert(game->cards.deck, 0, card);
}

static void come_round(RsGame *game, RsEvent *event)
{
    put_under_deck(game, event->subject);
    rs_game_say(game, "The %s is on patrol, and will come round again.",
                event->subject->kind->title);
}

static void discard(RsGame *game, RsEvent *event)
{
    static const RsEventType round = {"{subject} patrols, and goes under the deck", come_round};
    RsThing *card = event->subject;
    if (card->zone == RS_ZONE_TRACK && card->patrols && !card->discarded)
        rs_event_add(game, event, (RsEvent){&round, card});
    else if (card->zone == RS_ZONE_TRACK)
        rs_thing_put(game, card, RS_ZONE_DISCARD);
    card->discarded = TRUE;
    rs_event_animate(game, event, RS_ANIMATION_DISCARD);
}

/* A monster that is passed by strikes as the player goes. */
static void move_on(RsGame *game, RsEvent *event)
{
    static const RsEventType discard_type = {"discard {subject}", discard, RS_ON_DISCARD};
    RsThing *card = rs_game_first_in_play(game);
    if (card) {
        if (rs_board_can_walk(game->board, card->cell) &&
            rs_board_gate_at(game->board, card->cell) < 0)
            game->player->cell = card->cell;
        rs_locks_touch(game, event, card);
        rs_waves_spring(game, event, card);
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
        game->player->cell = rs_chambers_get(game->cards.chambers, game->cards.chamber)->end;
        rs_event_add(game, event, (RsEvent){&rs_event_reach_end, game->player});
    } else if (choice.type == RS_CHOICE_DOOR) {
        rs_locks_pass(game, event, choice.way->gate);
        enter_chamber(game, event, choice.way->to);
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
    const RsChamberWay *way = g_array_index(cards->choices, RsCardChoice, cards->chosen).way;
    if (direction != RS_NORTH && (direction != RS_EAST || count > 1))
        cards->chosen = (cards->chosen + count + rs_direction_step(direction).x) % count;
    else if (way && rs_locks_bar(game->board, way->gate) > RS_BAR_COSTS_KEY)
        rs_action_free(
            game, (RsEvent){&rs_event_gate_holds, .amount = way->gate,
                            .cell = rs_gates_gate(game->board->gates, way->gate)->entity->cell});
    else
        rs_action_turn(game, (RsEvent){&take, game->player}, FALSE);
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

/* It goes to the top of the deck, unless it belongs to another chamber. */
static void join(RsGame *game, RsEvent *parent, RsThing *thing)
{
    if (!rs_cards_is_here(game, thing))
        return;
    rs_thing_put(game, thing, RS_ZONE_DECK);
    g_array_set_size(game->cards.choices, 0);
}

static void search(RsGame *game, RsEvent *event)
{
    RsCards *cards = &game->cards;
    RS_ARRAY_EACH (const RsChamberWay, way,
                   rs_chambers_get(cards->chambers, cards->chamber)->ways) {
        if (!rs_board_hides(game->board, way->gate))
            continue;
        rs_locks_find(game, event, way->gate);
        /* The ways on are offered again when the track is next filled. */
        if (cards->choices->len &&
            g_array_index(cards->choices, RsCardChoice, 0).type < RS_CHOICE_ADD)
            g_array_set_size(cards->choices, 0);
    }
}

static const RsEventType arrive_type = {"sort the level into decks", arrive};
static const RsEventType track_type = {"the track acts", track_acts};

const RsModeRules rs_card_rules = {
    .arrive = &arrive_type,
    .refresh = &deal_type,
    .monsters_turn = &track_type,
    .press_direction = press_direction,
    .place = place,
    .join = join,
    .search = search,
};
