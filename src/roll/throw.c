#include "roll/throw.h"

#include "base/hash.h"

enum {
    NAME_OBJECT = 0x300000, /* past every character */
    NAME_SLOT,
    NAME_REPEAT,
    NAME_PART,
    NAME_TURN,
};

void rs_throw_init(RsThrow *throw, const RsRoom *room, const RsMarkers *markers, RsRoller *roller,
                   guint64 key)
{
    *throw = (RsThrow){room, markers, roller, key, g_new(RsThrownCell, room->rolled->len)};
    rs_throw_cells(throw);
}

void rs_throw_clear(RsThrow *throw)
{
    g_free(throw->cells);
    g_clear_pointer(&throw->repeats, g_hash_table_unref);
}

/* Two like lines on one cell are rolled apart. */
static guint64 unique_key(RsThrow *throw, guint32 name, const char *text, double x, double y)
{
    RsPoint origin = throw->room->origin;
    guint64 key =
        rs_choice_key(rs_choice_key(throw->key, name, 0, 0), rs_hash_text(text),
                      (int)(gint64)((x - origin.x) * 64), (int)(gint64)((y - origin.y) * 64));
    if (!throw->repeats)
        throw->repeats = g_hash_table_new(NULL, NULL);
    gpointer slot = GUINT_TO_POINTER((guint32)key);
    int repeat = GPOINTER_TO_INT(g_hash_table_lookup(throw->repeats, slot));
    g_hash_table_insert(throw->repeats, slot, GINT_TO_POINTER(repeat + 1));
    return repeat ? rs_choice_key(key, NAME_REPEAT, repeat, 0) : key;
}

/* Whether it can hold. `*open` gets the choice that decides it, or -1. */
static gboolean when_may_hold(const RsThrow *throw, const char *when, int *open)
{
    gunichar character = 0;
    guint64 outcomes = 0;
    *open = -1;
    if (!when || !rs_room_read_when(throw->room, when, &character, &outcomes, NULL))
        return TRUE;
    for (int i = 0; i < throw->character_count; i++) {
        int outcome = throw->characters[i].outcome;
        if (throw->characters[i].character != character)
            continue;
        *open = outcome == RS_OPEN ? throw->characters[i].open : -1;
        return outcome == RS_OPEN || outcomes >> outcome & 1;
    }
    return TRUE;
}

RsThrownObject rs_throw_object(RsThrow *throw, const RsObject *object)
{
    gboolean rolls = rs_object_rolls(object);
    RsThrownObject thrown = {.allowed = 1, .open = -1};
    if (rolls || throw->roller->open)
        thrown.key = unique_key(throw, rolls ? NAME_OBJECT : NAME_REPEAT, object->kind,
                                object->box.x, object->box.y);
    if (!rolls)
        return thrown;
    thrown.kinds = rs_odds_split(object->kind);
    double weights[RS_ROLL_MAX];
    RsOpenChoice choice = {thrown.key, (int)thrown.kinds->len,
                           rs_choice_weights(thrown.kinds, weights)};
    for (int i = 0; i < choice.count; i++)
        choice.blocking |=
            (guint64)!g_str_equal(g_array_index(thrown.kinds, RsOdds, i).name, RS_NOTHING) << i;
    int open = -1;
    int value = choice.allowed ? rs_choose(throw->roller, choice, weights, &open) : RS_OPEN;
    thrown.allowed = when_may_hold(throw, object->when, &thrown.open) ? choice.blocking : 0;
    thrown.allowed &= value == RS_OPEN ? choice.allowed : (guint64)1 << value;
    thrown.open = thrown.open < 0 ? open : thrown.open;
    return thrown;
}

guint64 rs_thrown_slot_key(const RsThrownSlot *slot, const RsPart *part)
{
    return rs_choice_key(slot->key, rs_hash_text(part->file), 0, 0);
}

/* The part of the lowest rank is taken, so that a new part takes only its own share of the rolls.
 */
static int choose_part(RsThrow *throw, const RsThrownSlot *thrown, const GPtrArray *parts,
                       int *open)
{
    RsRoller *roller = throw->roller;
    guint64 key = rs_choice_key(thrown->key, NAME_PART, 0, 0),
            all = rs_choice_mask((int)parts->len);
    int best = rs_choice_fixed(roller, key);
    if (best != RS_OPEN || parts->len == 1)
        return MAX(best, 0);
    if (roller->open)
        return rs_choose(roller, (RsOpenChoice){key, (int)parts->len, all}, NULL, open);
    double lowest = 1;
    for (guint i = 0; i < parts->len; i++) {
        double rank = rs_choice_share(roller, rs_thrown_slot_key(thrown, parts->pdata[i]));
        best = rank < lowest ? (int)i : best;
        lowest = MIN(rank, lowest);
    }
    return best;
}

RsThrownSlot rs_throw_slot(RsThrow *throw, const RsPartSlot *slot)
{
    RsThrownSlot thrown = {unique_key(throw, NAME_SLOT, "", slot->cells.x, slot->cells.y), TRUE};
    int opens[4] = {-1, -1, -1, -1};
    thrown.open = -1;
    if (!slot->parts || !rs_rect_holds(rs_room_bounds(throw->room), slot->cells) ||
        !when_may_hold(throw, slot->when, &opens[0]))
        return thrown;
    RsOpenChoice presence = {thrown.key, 2, (slot->chance < 1) | (slot->chance > 0) << 1,
                             .blocking = 2};
    int present =
        rs_choose(throw->roller, presence, (double[]){1 - slot->chance, slot->chance}, &opens[1]);
    if (!present)
        return thrown;
    thrown.may_be_filled = TRUE;
    thrown.may_be_empty = opens[0] >= 0 || present == RS_OPEN;
    thrown.part = choose_part(throw, &thrown, slot->parts, &opens[2]);
    thrown.turns = slot->turns;
    if (thrown.part != RS_OPEN) {
        const RsPart *part = slot->parts->pdata[thrown.part];
        RsOpenChoice turns = {rs_choice_key(rs_thrown_slot_key(&thrown, part), NAME_TURN, 0, 0), 8,
                              rs_part_turns(part, slot)};
        int turn = rs_choose(throw->roller, turns, NULL, &opens[3]);
        thrown.turns = turn == RS_OPEN ? turns.allowed : 1U << turn;
    }
    for (int i = G_N_ELEMENTS(opens); i-- > 0;)
        thrown.open = opens[i] < 0 ? thrown.open : opens[i];
    return thrown;
}
