#include "play/cards.h"

#include "io/file.h"
#include "play/course.h"
#include "play/game.h"
#include "play/table.h"

#define FLOOR_TABLE "floor"
#define REWARD_TABLE "reward"
#define NEW_CARDS_OFFERED 2
#define OFFER_TRIES 8

void rs_cards_init(RsCards *cards)
{
    *cards = (RsCards){
        .visited = g_array_new(FALSE, TRUE, sizeof(gboolean)),
        .homes = g_array_new(FALSE, FALSE, sizeof(int)),
        .deck = g_ptr_array_new(),
        .own = g_ptr_array_new(),
        .choices = g_array_new(FALSE, FALSE, sizeof(RsCardChoice)),
    };
}

void rs_cards_clear(RsCards *cards)
{
    g_array_unref(cards->visited);
    g_array_unref(cards->homes);
    g_ptr_array_unref(cards->deck);
    g_ptr_array_unref(cards->own);
    g_array_unref(cards->choices);
}

static int nearest_node(const RsLevel *level, RsPoint cell)
{
    return level->links->len ? rs_course_nearest_node(level, cell) : 0;
}

RsRect rs_cards_bounds(const RsLevel *level, int node)
{
    return level->links->len ? rs_level_placement(level, node)->bounds
                             : rs_room_bounds(level->room);
}

int rs_cards_divide(RsGame *game)
{
    RsCards *cards = &game->cards;
    const RsLevel *level = game->board->level;
    g_array_set_size(g_array_set_size(cards->visited, 0), MAX(level->rooms->len, 1));
    g_array_set_size(cards->homes, 0);
    for (guint i = game->level_start; i < game->things->len; i++) {
        int node = nearest_node(level, ((RsThing *)game->things->pdata[i])->cell);
        g_array_append_val(cards->homes, node);
    }
    cards->end_node = level->way < 0 ? -1 : nearest_node(level, level->end);
    return nearest_node(level, game->player->cell);
}

static GArray *floor_of(const RsGame *game, int node)
{
    const RsLevel *level = game->board->level;
    RsRect bounds = rs_cards_bounds(level, node);
    GArray *cells = g_array_new(FALSE, FALSE, sizeof(RsPoint));
    RS_RECT_EACH (cell, bounds)
        if (rs_room_behaviour(level->room, cell.x, cell.y) == RS_FLOOR &&
            nearest_node(level, cell) == node)
            g_array_append_val(cells, cell);
    if (!cells->len)
        g_array_append_val(cells, game->player->cell);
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
        if (g_array_index(cards->homes, int, i) != cards->node || thing->zone != RS_ZONE_BOARD)
            continue;
        int count = GPOINTER_TO_INT(g_hash_table_lookup(copies, thing->kind)) + 1;
        g_hash_table_insert(copies, (gpointer)thing->kind, GINT_TO_POINTER(count));
        rs_thing_put(game, thing, count <= thing->kind->most_in_deck ? RS_ZONE_DECK : RS_ZONE_NONE);
    }
}

static void add_new_room_cards(RsGame *game, const GArray *cells)
{
    const RsCardRules *rules = &game->data->cards;
    int count = MIN(((int)cells->len - 1) / rules->cells_per_card + 1, rules->most_floor);
    const RsTable *floor = rs_game_data_table(game->data, FLOOR_TABLE);
    for (int i = 0; i < count; i++)
        add_card(game, rs_table_roll(floor, game->depth, &game->random), cells);
    for (guint i = 0; i < game->cards.own->len; i++)
        add_card(game, g_ptr_array_index(game->cards.own, i), cells);
}

void rs_cards_build_deck(RsGame *game, int node)
{
    RsCards *cards = &game->cards;
    g_autoptr(GArray) cells = floor_of(game, node);
    if (node != nearest_node(game->board->level, game->player->cell))
        game->player->cell = any_cell(game, cells);
    cards->node = node;
    rs_board_reveal(game->board, rs_cards_bounds(game->board->level, node));
    g_array_set_size(cards->choices, 0);
    add_what_stands(game);
    if (!g_array_index(cards->visited, gboolean, node))
        add_new_room_cards(game, cells);
    g_array_index(cards->visited, gboolean, node) = TRUE;
    rs_random_shuffle(&game->random, cards->deck);
}

/* Says whether it was not on offer yet. */
static gboolean offer(RsCards *cards, RsCardChoice choice)
{
    RS_ARRAY_EACH (const RsCardChoice, other, cards->choices)
        if (other->type == choice.type && other->node == choice.node && other->kind == choice.kind)
            return FALSE;
    g_array_append_val(cards->choices, choice);
    return TRUE;
}

static void offer_rewards(RsGame *game)
{
    RsCards *cards = &game->cards;
    const RsTable *rewards = rs_game_data_table(game->data, REWARD_TABLE);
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
    const GArray *links = game->board->level->links;
    if (cards->node == cards->end_node)
        offer(cards, (RsCardChoice){RS_CHOICE_END});
    for (gboolean visited = FALSE; visited <= TRUE; visited++) {
        for (guint i = 0; i < links->len; i++) {
            int node = rs_cards_beyond(&g_array_index(links, RsLink, i), cards->node);
            if (node >= 0 && g_array_index(cards->visited, gboolean, node) == visited)
                offer(cards, (RsCardChoice){RS_CHOICE_DOOR, node});
        }
    }
}

void rs_cards_offer(RsGame *game)
{
    RsCards *cards = &game->cards;
    g_array_set_size(cards->choices, 0);
    cards->chosen = 0;
    gboolean last_deck = cards->node == cards->end_node && rs_game_on_last_level(game);
    if (cards->kills >= game->data->cards.reward_kills && !last_deck) {
        cards->kills = 0;
        offer_rewards(game);
    }
    if (!cards->choices->len)
        offer_ways(game);
}

char *rs_cards_room_title(const RsLevel *level, int node)
{
    if (!level->links->len)
        return g_strdup(level->room->name ? level->room->name : "the whole level");
    const char *file = rs_level_placement(level, node)->file;
    return file ? g_strdelimit(rs_file_stem(file), "-_", ' ')
                : g_strdup_printf("room %d", node + 1);
}
