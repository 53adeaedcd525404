/* The rolls of a room's cells: each, all, pick and shuffle, each after those that chain to it. */
#include "roll/throw.h"

enum {
    NAME_COUNT = 0x200000, /* past every character */
    NAME_PLACE,
};

/* A roll, with its outcomes looked up. */
typedef struct {
    const RsRoll *roll;
    guint64 own; /* a bit for each of its characters */
    guint64 key;
    double weights[RS_ROLL_MAX];
    RsThrownCell outcomes[RS_ROLL_MAX];
    RsOpenChoice choice; /* but for its key */
} Table;

static int place_of(const RsThrow *throw, gunichar character)
{
    for (int i = 0; character && i < throw->character_count; i++)
        if (throw->characters[i].character == character)
            return i;
    return -1;
}

static guint64 bit_of(const RsThrow *throw, gunichar character)
{
    int place = place_of(throw, character);
    return place < 0 ? 0 : (guint64)1 << place;
}

static guint64 own_characters(const RsThrow *throw, const RsRoll *roll)
{
    guint64 own = 0;
    for (const char *at = roll->characters; *at; at = g_utf8_next_char(at))
        own |= bit_of(throw, g_utf8_get_char(at));
    return own;
}

static void fill_table(const RsThrow *throw, const RsRoll *roll, Table *table)
{
    const RsMarkers *markers = throw->markers;
    table->roll = roll;
    table->own = own_characters(throw, roll);
    table->key = rs_choice_key(throw->key, g_utf8_get_char(roll->characters), 0, 0);
    table->choice = (RsOpenChoice){0, (int)roll->outcomes->len,
                                   rs_choice_weights(roll->outcomes, table->weights)};
    guint seen = 0; /* the behaviours so far on this side of a pick, with start and end apart */
    for (guint i = 0; i < roll->outcomes->len; i++) {
        const char *name = g_array_index(roll->outcomes, RsOdds, i).name;
        guint64 chained = bit_of(throw, rs_room_chained_character(throw->room, name));
        int marker = chained ? -1 : rs_markers_by_name(markers, name);
        marker = marker < 0 ? RS_FLOOR : marker;
        table->outcomes[i] = (RsThrownCell){chained ? 0 : (guint64)1 << marker, -1, chained};
        guint behaviour =
            1U << (marker < RS_BUILT_IN_MARKERS ? marker : markers->behaves_as[marker]);
        seen = i == roll->picked ? 0 : seen;
        table->choice.distinct |= (guint64)(chained || !(seen & behaviour)) << i;
        table->choice.blocking |= (guint64)(chained || !rs_markers_walkable(markers, marker)) << i;
        seen |= chained || !table->weights[i] ? 0 : behaviour;
    }
}

/* Gives the cell, in place of the roll's characters, the outcome `value`, or any of `allowed`. */
static void settle(const Table *table, RsThrownCell *cell, int value, guint64 allowed, int open)
{
    cell->characters &= ~table->own;
    cell->open = cell->open < 0 ? open : cell->open;
    for (int i = 0; i < table->choice.count; i++) {
        if (value == RS_OPEN ? allowed >> i & 1 : value == i) {
            cell->markers |= table->outcomes[i].markers;
            cell->characters |= table->outcomes[i].characters;
        }
    }
}

static guint64 cell_key(const RsThrow *throw, const Table *table, guint place)
{
    const RsRolledCell *cell = &g_array_index(throw->room->rolled, RsRolledCell, place);
    RsPoint origin = throw->room->origin;
    return rs_choice_key(table->key, 0, (int)((guint)cell->x - origin.x),
                         (int)((guint)cell->y - origin.y));
}

static void roll_cell(RsThrow *throw, const Table *table, guint place, guint64 allowed)
{
    RsThrownCell *cell = &throw->cells[place];
    RsOpenChoice choice = table->choice;
    choice.key = cell_key(throw, table, place);
    choice.allowed &= allowed;
    int open = -1;
    int value = cell->open < 0 ? rs_choose(throw->roller, choice, table->weights, &open) : RS_OPEN;
    settle(table, cell, value, choice.allowed, open);
}

static void roll_each(RsThrow *throw, const Table *table)
{
    for (guint i = 0; i < throw->room->rolled->len; i++)
        if (throw->cells[i].characters & table->own)
            roll_cell(throw, table, i, G_MAXUINT64);
}

/* Makes one choice for all the cells with one of `characters`. */
static int roll_together(RsThrow *throw, const Table *table, guint64 characters,
                         RsOpenChoice choice, const double *weights)
{
    int open = -1;
    choice.distinct = 0; /* a `when` tells like outcomes apart */
    int value = rs_choose(throw->roller, choice, weights, &open);
    for (int i = 0; i < throw->character_count; i++) {
        if (characters >> i & 1) {
            throw->characters[i].outcome = value;
            throw->characters[i].open = open;
        }
    }
    for (guint i = 0; i < throw->room->rolled->len; i++) {
        RsThrownCell *cell = &throw->cells[i];
        guint64 others = cell->characters & table->own & ~characters;
        if (cell->characters & characters) {
            settle(table, cell, value, choice.allowed, open);
            cell->characters |= others;
        }
    }
    return value;
}

static void roll_all(RsThrow *throw, const Table *table)
{
    RsOpenChoice choice = table->choice;
    choice.key = table->key;
    roll_together(throw, table, table->own, choice, table->weights);
}

/* What is fixed is dealt first. */
static void roll_shuffle(RsThrow *throw, const Table *table)
{
    double left[RS_ROLL_MAX];
    memcpy(left, table->weights, table->choice.count * sizeof(double));
    for (int pass = 0; pass < 2; pass++) {
        for (int i = 0; i < throw->character_count; i++) {
            RsOpenChoice choice = table->choice;
            choice.key = rs_choice_key(table->key, throw->characters[i].character, 0, 0);
            if (!(table->own >> i & 1) ||
                (rs_choice_fixed(throw->roller, choice.key) == RS_OPEN) != pass)
                continue;
            for (int value = 0; value < choice.count; value++)
                choice.allowed &= ~((guint64)(left[value] <= 0) << value);
            int dealt = roll_together(throw, table, (guint64)1 << i, choice, left);
            if (dealt != RS_OPEN)
                left[dealt]--;
        }
    }
}

typedef struct {
    guint place;
    double rank;
} Member;

static int compare_members(gconstpointer first, gconstpointer second)
{
    const Member *a = first, *b = second;
    return (a->rank > b->rank) - (a->rank < b->rank);
}

/* How many cells a pick takes, from `least` to `most`. */
static int draw_count(const RsThrow *throw, const Table *table)
{
    const RsRoll *roll = table->roll;
    gboolean picked_blocks = (table->choice.blocking & rs_choice_mask((int)roll->picked)) != 0;
    if (throw->roller->lean)
        return picked_blocks == (throw->roller->lean == RS_LEAN_BLOCKING) ? roll->most
                                                                          : roll->least;
    double share = rs_choice_share(throw->roller, rs_choice_key(table->key, NAME_COUNT, 0, 0));
    return roll->least + (int)(share * (roll->most - roll->least + 1));
}

/* The cells of the lowest ranks are taken, so that one more cell changes at most one other. */
static void roll_pick(RsThrow *throw, const Table *table)
{
    const RsRoll *roll = table->roll;
    guint64 first = rs_choice_mask((int)roll->picked);
    g_autoptr(GArray) free = g_array_new(FALSE, FALSE, sizeof(Member));
    int taken = 0, count = 0, open = -1;
    for (guint i = 0; i < throw->room->rolled->len; i++) {
        if (!(throw->cells[i].characters & table->own))
            continue;
        guint64 key = cell_key(throw, table, i);
        int fixed = rs_choice_fixed(throw->roller, key);
        Member member = {i, rs_choice_share(throw->roller, rs_choice_key(key, NAME_PLACE, 0, 0))};
        open = open < 0 ? throw->cells[i].open : open;
        count++;
        taken += fixed != RS_OPEN && fixed < (int)roll->picked;
        if (fixed == RS_OPEN)
            g_array_append_val(free, member);
        else
            roll_cell(throw, table, i, G_MAXUINT64);
    }
    int least = MIN(roll->least, count) - taken, most = roll->most - taken;
    int wanted = draw_count(throw, table) - taken;
    if (!throw->roller->open)
        g_array_sort(free, compare_members);
    for (int i = 0; i < (int)free->len; i++) {
        guint place = g_array_index(free, Member, i).place;
        if (open >= 0) /* it is not known yet which cells it has */
            settle(table, &throw->cells[place], RS_OPEN, table->choice.allowed, open);
        else if (throw->roller->open)
            roll_cell(throw, table, place,
                      (most > 0 ? first : 0) | (least < (int)free->len ? ~first : 0));
        else
            roll_cell(throw, table, place, i < wanted ? first : ~first);
    }
}

/* The characters that the roll's outcomes are. */
static guint64 chained_characters(const RsThrow *throw, const RsRoll *roll)
{
    guint64 chained = 0;
    RS_ARRAY_EACH (const RsOdds, outcome, roll->outcomes)
        chained |= bit_of(throw, rs_room_chained_character(throw->room, outcome->name));
    return chained;
}

void rs_throw_cells(RsThrow *throw)
{
    static void (*const modes[])(RsThrow *, const Table *) = {roll_each, roll_all, roll_pick,
                                                              roll_shuffle};
    const RsRoom *room = throw->room;
    const RsRoll *rolls = (RsRoll *)room->rolls->data;
    int count = MIN((int)room->rolls->len, RS_ROLL_MAX);
    guint64 feeds[RS_ROLL_MAX], waiting = rs_choice_mask(count);
    for (int i = 0; i < count; i++)
        for (const char *at = rolls[i].characters; *at && throw->character_count < RS_ROLL_MAX;
             at = g_utf8_next_char(at))
            throw->characters[throw->character_count++].character = g_utf8_get_char(at);
    for (int i = 0; i < count; i++)
        feeds[i] = chained_characters(throw, &rolls[i]);
    for (guint i = 0; i < room->rolled->len; i++)
        throw->cells[i] = (RsThrownCell){
            0, -1, bit_of(throw, g_array_index(room->rolled, RsRolledCell, i).character)};
    for (guint64 before = 0; waiting != before;) {
        guint64 fed = 0;
        before = waiting;
        for (int i = 0; i < count; i++)
            fed |= waiting >> i & 1 ? feeds[i] : 0;
        for (int i = 0; i < count; i++) {
            if (!(waiting >> i & 1) || own_characters(throw, &rolls[i]) & fed)
                continue;
            Table table;
            fill_table(throw, &rolls[i], &table);
            modes[rolls[i].mode](throw, &table);
            waiting &= ~((guint64)1 << i);
        }
    }
}
