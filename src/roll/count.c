/* How many ways a room's choices can fall. Cells that only a chain gives a roll are not counted. */
#include "model/parts.h"
#include "roll/roll.h"

#include <math.h>

static int count_outcomes(const GArray *weighted, guint from, guint to)
{
    int count = 0;
    for (guint i = from; i < to; i++)
        count += g_array_index(weighted, RsOdds, i).weight > 0;
    return count;
}

static double count_picks(const RsRoll *roll, int cells)
{
    double picked = count_outcomes(roll->outcomes, 0, roll->picked);
    double rest = count_outcomes(roll->outcomes, roll->picked, roll->outcomes->len);
    double total = 0, sets = 1;
    for (int taken = 0; taken <= MIN(roll->most, cells); taken++) {
        if (taken >= MIN(roll->least, cells))
            total += sets * pow(picked, taken) * pow(rest, cells - taken);
        sets = sets * (cells - taken) / (taken + 1);
    }
    return total;
}

/* `ways[n]` counts the different deals to n characters of the outcomes so far. */
static double count_deals(const RsRoll *roll)
{
    int characters = MIN((int)g_utf8_strlen(roll->characters, -1), RS_ROLL_MAX);
    double ways[RS_ROLL_MAX + 1] = {1};
    RS_ARRAY_EACH (const RsOdds, outcome, roll->outcomes) {
        for (int dealt = characters; dealt > 0; dealt--) {
            double places = 1;
            for (int copies = 1; copies <= MIN(outcome->weight, dealt); copies++) {
                places = places * (dealt - copies + 1) / copies;
                ways[dealt] += places * ways[dealt - copies];
            }
        }
    }
    return ways[characters];
}

static double count_roll(const RsRoom *room, const RsRoll *roll)
{
    int cells = 0, outcomes = count_outcomes(roll->outcomes, 0, roll->outcomes->len);
    RS_ARRAY_EACH (const RsRolledCell, cell, room->rolled)
        cells += g_utf8_strchr(roll->characters, -1, cell->character) != NULL;
    if (roll->mode == RS_ROLL_PICK)
        return count_picks(roll, cells);
    return roll->mode == RS_ROLL_SHUFFLE ? count_deals(roll)
                                         : pow(outcomes, roll->mode == RS_ROLL_ALL ? 1 : cells);
}

/* `counts` holds those of the parts met so far. */
static double count_room(const RsRoom *room, GHashTable *counts)
{
    double total = 1;
    RS_ARRAY_EACH (const RsRoll, roll, room->rolls)
        total *= count_roll(room, roll);
    RS_ARRAY_EACH (const RsObject, object, room->objects) {
        g_autoptr(GArray) kinds = rs_odds_split(object->kind);
        total *= MAX(count_outcomes(kinds, 0, kinds->len), 1);
    }
    RS_ARRAY_EACH (const RsPartSlot, slot, room->slots) {
        double ways = slot->chance < 1;
        for (guint i = 0; slot->parts && slot->chance > 0 && i < slot->parts->len; i++) {
            RsPart *part = slot->parts->pdata[i];
            if (!g_hash_table_contains(counts, part))
                g_hash_table_insert(
                    counts, part,
                    g_memdup2(&(double){count_room(part->room, counts)}, sizeof(double)));
            ways += __builtin_popcount(rs_part_turns(part, slot)) *
                    *(double *)g_hash_table_lookup(counts, part);
        }
        total *= MAX(ways, 1);
    }
    return total;
}

double rs_roll_count(const RsRoom *room)
{
    g_autoptr(GHashTable) counts = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    return count_room(room, counts);
}

char *rs_roll_describe_count(const RsRoom *room)
{
    double count = rs_roll_count(room);
    if (count < 1e9)
        return g_strdup_printf("%.0f possible room%s", count, count == 1 ? "" : "s");
    return isfinite(count) ? g_strdup_printf("about 10^%.0f possible rooms", log10(count))
                           : g_strdup("more than 10^300 possible rooms");
}
