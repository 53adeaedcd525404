#include "play/cards.h"

#include "io/file.h"
#include "play/game.h"
#include "play/table.h"

#define BLANK_STREAM 0x626c616eU
#define BLANK_TRIES 32
#define NEW_CARDS_OFFERED 2
#define OFFER_TRIES 8

void rs_cards_init(RsCards *cards)
{
    *cards = (RsCards){
        .homes = g_array_new(FALSE, FALSE, sizeof(int)),
        .deck = g_ptr_array_new(),
        .discards = g_ptr_array_new(),
        .own = g_ptr_array_new(),
        .choices = g_array_new(FALSE, FALSE, sizeof(RsCardChoice)),
    };
}

void rs_cards_clear(RsCards *cards)
{
    g_clear_pointer(&cards->chambers, rs_chambers_free);
    g_ptr_array_unref(cards->discards);
    g_array_unref(cards->homes);
    g_ptr_array_unref(cards->deck);
    g_ptr_array_unref(cards->own);
    g_array_unref(cards->choices);
}

/* Only a monster or a lever can be met where nobody walks. */
static int home_of(const RsGame *game, const RsThing *thing)
{
    gboolean is_met = rs_board_can_walk(game->board, thing->cell) || thing->key >= 0 ||
                      thing->kind->role == RS_ROLE_MONSTER;
    return is_met ? rs_chambers_at(game->cards.chambers, thing->cell) : -1;
}

int rs_cards_divide(RsGame *game)
{
    RsCards *cards = &game->cards;
    cards->chambers = rs_chambers_new(game->board, game->player->cell);
    g_array_set_size(cards->homes, 0);
    for (guint i = game->level_start; i < game->things->len; i++) {
        int home = home_of(game, g_ptr_array_index(game->things, i));
        g_array_append_val(cards->homes, home);
    }
    return cards->chamber = rs_chambers_at(cards->chambers, game->player->cell);
}

gboolean rs_cards_is_here(const RsGame *game, const RsThing *thing)
{
    return g_array_index(game->cards.homes, int, thing->id - game->level_start) ==
           game->cards.chamber;
}

static GArray *floor_of(const RsGame *game, int index)
{
    const RsChamber *chamber = rs_chambers_get(game->cards.chambers, index);
    GArray *cells = g_array_new(FALSE, FALSE, sizeof(RsPoint));
    RS_RECT_EACH (cell, chamber->bounds)
        if (rs_room_behaviour(game->board->room, cell.x, cell.y) == RS_FLOOR &&
            rs_chambers_at(game->cards.chambers, cell) == index)
            g_array_append_val(cells, cell);
    if (!cells->len)
        g_array_append_val(cells, chamber->cell);
    return cells;
}

static RsPoint any_cell(RsGame *game, const GArray *cells)
{
    return g_array_index(cells, RsPoint, rs_random_between(&game->random, 0, (int)cells->len - 1));
}

static void add_card(RsGame *game, const RsThingKind *kind, const GArray *cells)
{
    RsThing *card = rs_thing_new(game, kind, any_cell(game, cells));
    if (card && !(game->options.peaceful && rs_thing_is_monster(card)))
        rs_thing_put(game, card, RS_ZONE_DECK);
}

static void add_what_stands(RsGame *game)
{
    const RsCards *cards = &game->cards;
    g_autoptr(GHashTable) copies = g_hash_table_new(NULL, NULL); /* by kind */
    for (guint i = 0; i < cards->homes->len; i++) {
        RsThing *thing = g_ptr_array_index(game->things, game->level_start + i);
        if (!rs_cards_is_here(game, thing) || thing->zone != RS_ZONE_BOARD)
            continue;
        int count = GPOINTER_TO_INT(g_hash_table_lookup(copies, thing->kind)) + 1;
        g_hash_table_insert(copies, (gpointer)thing->kind, GINT_TO_POINTER(count));
        gboolean fits = count <= thing->kind->most_in_deck || thing->key >= 0;
        rs_thing_put(game, thing, fits ? RS_ZONE_DECK : RS_ZONE_NONE);
    }
}

static gboolean is_blank(const RsThingKind *kind)
{
    return kind && kind->role == RS_ROLE_FEATURE && !kind->keywords->len;
}

/* Blank cards make up half of a deck at most. One more is rolled again, with dice of its own. */
static void add_new_room_cards(RsGame *game, const GArray *cells)
{
    const RsCardRules *rules = &game->data->cards;
    const RsCards *cards = &game->cards;
    int count = MIN(((int)cells->len - 1) / rules->cells_per_card + 1, rules->most_floor);
    int blanks_left = (int)(cards->deck->len + cards->own->len + count) / 2;
    RsRandom dice =
        rs_random_new(rs_hash_cell(game->options.seed, cards->chamber, game->depth), BLANK_STREAM);
    const RsTable *floor = rs_game_data_table(game->data, RS_TABLE_FLOOR);
    for (int i = 0; i < count; i++) {
        const RsThingKind *kind = rs_table_roll(floor, game->depth, &game->random);
        for (int tries = 0; !blanks_left && is_blank(kind) && tries < BLANK_TRIES; tries++) {
            const RsThingKind *other = rs_table_roll(floor, game->depth, &dice);
            if (other && other->role != RS_ROLE_MONSTER && !is_blank(other))
                kind = other;
        }
        blanks_left -= blanks_left && is_blank(kind);
        add_card(game, kind, cells);
    }
    for (guint i = 0; i < cards->own->len; i++)
        add_card(game, g_ptr_array_index(cards->own, i), cells);
}

void rs_cards_build_deck(RsGame *game, int chamber)
{
    RsCards *cards = &game->cards;
    RsChamber *entered = rs_chambers_get(cards->chambers, chamber);
    g_autoptr(GArray) cells = floor_of(game, chamber);
    if (chamber != cards->chamber)
        game->player->cell = any_cell(game, cells);
    cards->chamber = chamber;
    rs_board_reveal(game->board, entered->bounds);
    g_array_set_size(cards->choices, 0);
    add_what_stands(game);
    if (!entered->is_visited)
        add_new_room_cards(game, cells);
    entered->is_visited = TRUE;
    rs_random_shuffle(&game->random, cards->deck);
}

/* Says whether it was not on offer yet. */
static gboolean offer(RsCards *cards, RsCardChoice choice)
{
    RS_ARRAY_EACH (const RsCardChoice, other, cards->choices)
        if (other->type == choice.type && other->way == choice.way && other->kind == choice.kind)
            return FALSE;
    g_array_append_val(cards->choices, choice);
    return TRUE;
}

static void offer_rewards(RsGame *game)
{
    RsCards *cards = &game->cards;
    const RsTable *rewards = rs_game_data_table(game->data, RS_TABLE_REWARD);
    int wanted = (int)cards->own->len < game->data->cards.own ? NEW_CARDS_OFFERED : 0;
    for (int i = 0; i < OFFER_TRIES && wanted; i++) {
        const RsThingKind *kind = rs_table_roll(rewards, game->depth, &game->random);
        wanted -= kind && offer(cards, (RsCardChoice){RS_CHOICE_ADD, .kind = kind});
    }
    RS_PTR_ARRAY_EACH (const RsThingKind, kind, cards->own) {
        if (kind->upgrade)
            offer(cards, (RsCardChoice){RS_CHOICE_UPGRADE, .kind = kind});
    }
}

/* The stairs come first, then the rooms not yet seen. */
static void offer_ways(RsGame *game)
{
    RsCards *cards = &game->cards;
    const RsChamber *here = rs_chambers_get(cards->chambers, cards->chamber);
    if (here->has_end)
        offer(cards, (RsCardChoice){RS_CHOICE_END});
    for (gboolean visited = FALSE; visited <= TRUE; visited++)
        RS_ARRAY_EACH (const RsChamberWay, way, here->ways)
            if (rs_chambers_get(cards->chambers, way->to)->is_visited == visited &&
                !rs_board_hides(game->board, way->gate))
                offer(cards, (RsCardChoice){RS_CHOICE_DOOR, way});
}

void rs_cards_offer(RsGame *game)
{
    RsCards *cards = &game->cards;
    g_array_set_size(cards->choices, 0);
    cards->chosen = 0;
    gboolean last_deck =
        rs_chambers_get(cards->chambers, cards->chamber)->has_end && rs_game_on_last_level(game);
    if (cards->kills >= game->data->cards.reward_kills && !last_deck) {
        cards->kills = 0;
        offer_rewards(game);
    }
    if (!cards->choices->len)
        offer_ways(game);
}

static char *room_title(const RsLevel *level, int node)
{
    if (!level->links->len)
        return g_strdup(level->room->name ? level->room->name : "the whole level");
    const char *file = rs_level_placement(level, node)->file;
    return file ? g_strdelimit(rs_file_stem(file), "-_", ' ')
                : g_strdup_printf("room %d", node + 1);
}

char *rs_cards_title(const RsGame *game, int chamber)
{
    const RsChamber *named = rs_chambers_get(game->cards.chambers, chamber);
    const RsLevel *level = game->board->level;
    g_autofree char *room = room_title(level, named->node);
    return named->part ? g_strdup_printf("%s %d", level->links->len ? room : "area", named->part)
                       : g_steal_pointer(&room);
}
