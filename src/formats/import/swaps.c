/* Turns swaps into rolls. What a symbol comes to is worked out from the last swap back, so that a
 * choice between symbols with one marker needs no roll. */
#include "formats/import/swaps.h"

#include "base/array.h"
#include "formats/import/source.h"

/* A result is a marker's place, or this plus a roll's character. */
#define ROLLED RS_MARKERS_MAX
#define UNKNOWN (-1)

typedef struct {
    const RsSource *source;
    const GArray *swaps;
    const int *table;
    RsRoom *room;
    GHashTable *known;                /* a swap's place and a key's -> the result plus 2 */
    guint shuffles[RS_SWAPS_MAX];     /* a swap's place in the room's rolls, plus 1 */
    const char *faults[RS_SWAPS_MAX]; /* why a swap was left out */
    int characters;
} Applying;

typedef struct {
    int result, weight;
} Weighed;

static void clear_share(RsSwapShare *share)
{
    g_array_unref(share->outcomes);
}

static void clear_swap(RsSwap *swap)
{
    g_array_unref(swap->keys);
    g_array_unref(swap->shares);
}

GArray *rs_swaps_new(void)
{
    return RS_ARRAY_NEW(RsSwap, clear_swap);
}

RsSwap *rs_swaps_add(GArray *swaps)
{
    RsSwap swap = {g_array_new(FALSE, FALSE, sizeof(guint16)),
                   RS_ARRAY_NEW(RsSwapShare, clear_share)};
    g_array_append_val(swaps, swap);
    return &g_array_index(swaps, RsSwap, swaps->len - 1);
}

RsSwapShare *rs_swap_add_share(RsSwap *swap, int count, gboolean is_same)
{
    RsSwapShare share = {count, is_same, g_array_new(FALSE, FALSE, sizeof(RsSwapOutcome))};
    g_array_append_val(swap->shares, share);
    return &g_array_index(swap->shares, RsSwapShare, swap->shares->len - 1);
}

static int result_of(Applying *applying, guint16 symbol, guint from);

static int leave_out(Applying *applying, guint place, const char *why)
{
    if (!applying->faults[place])
        applying->faults[place] = why;
    return UNKNOWN;
}

static void weigh(GArray *weighed, int result, int weight)
{
    RS_ARRAY_EACH (Weighed, old, weighed) {
        if (old->result == result) {
            old->weight += weight;
            return;
        }
    }
    g_array_append_vals(weighed, &(Weighed){result, weight}, 1);
}

static void add_outcomes(const RsRoom *room, RsRoll *roll, const GArray *weighed)
{
    int unit = 0;
    RS_ARRAY_EACH (const Weighed, one, weighed) {
        for (int other = one->weight; other;) {
            int rest = unit % other;
            unit = other;
            other = rest;
        }
    }
    unit = roll->mode == RS_ROLL_SHUFFLE ? 1 : MAX(unit, 1);
    RS_ARRAY_EACH (const Weighed, one, weighed) {
        gunichar character = one->result - ROLLED;
        RsOdds odds = {one->result < ROLLED ? g_strdup(room->markers->markers[one->result].name)
                                            : g_ucs4_to_utf8(&character, 1, NULL, NULL, NULL),
                       MIN((double)one->weight / unit, RS_PLACE_MAX)};
        g_array_append_val(roll->outcomes, odds);
    }
}

/* Gives the roll one more character: the symbol's own where that is free. */
static int add_character(Applying *applying, RsRoll *roll, guint16 symbol)
{
    const RsRoom *room = applying->room;
    const char *key = rs_source_symbol(applying->source, symbol)->key;
    gunichar character = g_utf8_get_char(key);
    if (!g_ascii_isgraph(*key) || strchr("-:|\\\",", *key) || rs_room_find_roll(room, character) ||
        rs_markers_by_character(room->markers, character) >= 0 ||
        rs_markers_by_name(room->markers, key) >= 0)
        character = rs_room_spare_character(room, NULL);
    g_autofree char *before = roll->characters;
    roll->characters =
        g_string_free(g_string_append_unichar(g_string_new(before), character), FALSE);
    applying->characters++;
    return ROLLED + (int)character;
}

static gboolean has_space(Applying *applying, guint place, guint outcomes)
{
    if (applying->characters < RS_ROLL_MAX && outcomes <= RS_ROLL_MAX)
        return TRUE;
    leave_out(applying, place, "past a room's limit on rolls");
    return FALSE;
}

static RsRoll *add_roll(RsRoom *room, RsRollMode mode, const GArray *weighed)
{
    RsRoll roll = {g_strdup(""), mode, rs_odds_new()};
    add_outcomes(room, &roll, weighed);
    g_array_append_val(room->rolls, roll);
    return &g_array_index(room->rolls, RsRoll, room->rolls->len - 1);
}

/* The results (Weighed) of a share's outcomes. One that is the same for all cells has one. NULL
 * when the swap is left out. */
static GArray *weigh_share(Applying *applying, guint place, const RsSwapShare *share, guint16 key)
{
    g_autoptr(GArray) weighed = g_array_new(FALSE, FALSE, sizeof(Weighed));
    RS_ARRAY_EACH (const RsSwapOutcome, outcome, share->outcomes) {
        int result = result_of(applying, outcome->symbol, place + 1);
        if (result == UNKNOWN) {
            leave_out(applying, place, "with an outcome that the legend lacks");
            return NULL;
        }
        weigh(weighed, result, outcome->weight);
    }
    if (share->is_same && weighed->len > 1) {
        if (!has_space(applying, place, weighed->len))
            return NULL;
        int result = add_character(applying, add_roll(applying->room, RS_ROLL_ALL, weighed), key);
        weigh(g_array_set_size(weighed, 0), result, 1);
    }
    return g_steal_pointer(&weighed);
}

/* Each share but the last is a pick, which hands the other cells on to the next. */
static int apply_shares(Applying *applying, guint place, guint16 key)
{
    const GArray *shares = g_array_index(applying->swaps, RsSwap, place).shares;
    g_autoptr(GArray) rest = NULL;
    for (guint i = shares->len; i-- > 0;) {
        const RsSwapShare *share = &g_array_index(shares, RsSwapShare, i);
        g_autoptr(GArray) own = weigh_share(applying, place, share, key);
        if (!own)
            return UNKNOWN;
        if (!rest) {
            rest = g_steal_pointer(&own);
        } else if (own->len + rest->len > 2 ||
                   ((Weighed *)own->data)->result != ((Weighed *)rest->data)->result) {
            if (!has_space(applying, place, own->len + rest->len))
                return UNKNOWN;
            RsRoll *roll = add_roll(applying->room, RS_ROLL_PICK, own);
            roll->least = roll->most = share->count;
            roll->picked = own->len;
            add_outcomes(applying->room, roll, rest);
            int result = add_character(applying, roll, key);
            weigh(g_array_set_size(rest, 0), result, 1);
        }
    }
    if (rest && rest->len == 1)
        return ((Weighed *)rest->data)->result;
    return rest && has_space(applying, place, rest->len)
               ? add_character(applying, add_roll(applying->room, RS_ROLL_EACH, rest), key)
               : UNKNOWN;
}

/* What the symbol at one place of each block comes to (int). */
static GArray *list_column(Applying *applying, guint place, guint column)
{
    const RsSwap *swap = &g_array_index(applying->swaps, RsSwap, place);
    const GArray *outcomes = ((RsSwapShare *)swap->shares->data)->outcomes;
    GArray *results = g_array_new(FALSE, FALSE, sizeof(int));
    for (guint i = column; i < outcomes->len; i += swap->block) {
        int result =
            result_of(applying, g_array_index(outcomes, RsSwapOutcome, i).symbol, place + 1);
        g_array_append_val(results, result);
    }
    return results;
}

static gboolean varies(const GArray *results)
{
    return memcmp(results->data, results->data + sizeof(int), (results->len - 1) * sizeof(int)) !=
           0;
}

/* One roll deals one column of the blocks. Another column can share it when it has the same
 * results, or with two blocks the same the other way round. */
static int apply_shuffle(Applying *applying, guint place, guint key)
{
    const RsSwap *swap = &g_array_index(applying->swaps, RsSwap, place);
    g_autoptr(GArray) dealt = NULL;
    guint block = key / swap->block;
    int plain = UNKNOWN;
    for (guint column = 0; column < swap->block; column++) {
        g_autoptr(GArray) results = list_column(applying, place, column);
        const int *own = (int *)results->data, *first = dealt ? (int *)dealt->data : own;
        gboolean is_keys = column == key % swap->block;
        if (!varies(results))
            plain = is_keys ? *own : plain;
        else if (!dealt)
            dealt = g_steal_pointer(&results);
        else if (results->len == 2 && own[0] == first[1] && own[1] == first[0])
            block ^= is_keys;
        else if (memcmp(own, first, results->len * sizeof(int)) != 0)
            return leave_out(applying, place, "of blocks that differ in several ways");
    }
    if (plain != UNKNOWN || !dealt)
        return plain;
    gpointer name = GUINT_TO_POINTER(1U << 31 | place << 16 | block);
    if (g_hash_table_contains(applying->known, name))
        return GPOINTER_TO_INT(g_hash_table_lookup(applying->known, name));
    g_autoptr(GArray) weighed = g_array_new(FALSE, FALSE, sizeof(Weighed));
    RS_ARRAY_EACH (const int, result, dealt) {
        if (*result == UNKNOWN)
            return leave_out(applying, place, "with an outcome that the legend lacks");
        weigh(weighed, *result, 1);
    }
    if (!has_space(applying, place, weighed->len))
        return UNKNOWN;
    GArray *rolls = applying->room->rolls;
    if (!applying->shuffles[place]) {
        add_roll(applying->room, RS_ROLL_SHUFFLE, weighed);
        applying->shuffles[place] = rolls->len;
    }
    int result =
        add_character(applying, &g_array_index(rolls, RsRoll, applying->shuffles[place] - 1),
                      g_array_index(swap->keys, guint16, key));
    g_hash_table_insert(applying->known, name, GINT_TO_POINTER(result));
    return result;
}

/* What a cell comes to that has `symbol` before the swap at `from`. */
static int result_of(Applying *applying, guint16 symbol, guint from)
{
    for (guint place = from; place < applying->swaps->len; place++) {
        const RsSwap *swap = &g_array_index(applying->swaps, RsSwap, place);
        guint key = 0;
        while (key < swap->keys->len && g_array_index(swap->keys, guint16, key) != symbol)
            key++;
        if (key == swap->keys->len)
            continue;
        gpointer name = GUINT_TO_POINTER(place << 16 | (swap->block ? key : 0));
        int result = GPOINTER_TO_INT(g_hash_table_lookup(applying->known, name)) - 2;
        if (result < UNKNOWN) {
            result = swap->block ? apply_shuffle(applying, place, key)
                                 : apply_shares(applying, place, symbol);
            g_hash_table_insert(applying->known, name, GINT_TO_POINTER(result + 2));
        }
        if (result != UNKNOWN)
            return result;
    }
    return applying->table[symbol];
}

static gboolean is_turned_off(const GArray *swaps, const int *table)
{
    RS_ARRAY_EACH (const RsSwap, swap, swaps)
        RS_ARRAY_EACH (const guint16, key, swap->keys)
            if (swap->like && table[*key] != table[swap->like])
                return TRUE;
    return FALSE;
}

void rs_swaps_apply(const RsSource *source, const RsSourceGrid *grid, const int *table,
                    RsRoom *room, RsTally *left_out)
{
    if (is_turned_off(grid->swaps, table)) {
        rs_tally_add(left_out, grid->swaps->len, "variation", "that the legend overrides",
                     grid->name);
        return;
    }
    g_autoptr(GHashTable) known = g_hash_table_new(NULL, NULL);
    Applying applying = {source, grid->swaps, table, room, known};
    RS_RECT_EACH (cell, rs_room_bounds(room)) {
        int result = result_of(&applying, grid->cells[cell.y * grid->width + cell.x], 0);
        if (result >= ROLLED)
            g_array_append_vals(room->rolled, &(RsRolledCell){cell.x, cell.y, result - ROLLED}, 1);
        else
            rs_room_set(room, cell.x, cell.y, MAX(result, RS_OUTSIDE));
    }
    rs_room_drop_unused_rolls(room);
    rs_room_refresh_stand_ins(room);
    for (guint i = 0; i < grid->swaps->len; i++)
        if (applying.faults[i])
            rs_tally_add(left_out, 1, "variation", applying.faults[i], grid->name);
}
