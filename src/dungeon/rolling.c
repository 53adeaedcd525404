#include "dungeon/rolling.h"

#include "check/check.h"
#include "roll/possible.h"
#include "roll/roll.h"

#define BREAKS_A_LEVEL                                                                  \
    (RS_PROBLEM_BIT(RS_PROBLEM_BAD_PART) | RS_PROBLEM_BIT(RS_PROBLEM_ROLL_ON_OUTLINE) | \
     RS_PROBLEM_BIT(RS_PROBLEM_DOOR_UNREACHABLE) | RS_PROBLEM_BIT(RS_PROBLEM_END_UNREACHABLE))

/* What every roll has is measured as in a plain room. */
static char *find_fault(const RsRoom *room)
{
    RsRoom judged = *room;
    judged.checks_off = NULL;
    g_autoptr(GArray) problems = rs_check_room(&judged, ~BREAKS_A_LEVEL);
    RS_ARRAY_EACH (const RsProblem, problem, problems)
        if (problem->example || problem->code == RS_PROBLEM_BAD_PART ||
            problem->code == RS_PROBLEM_ROLL_ON_OUTLINE)
            return g_strconcat(problem->example ? "in some rolls " : "", problem->message, NULL);
    return NULL;
}

void rs_rolling_prepare(RsStockRoom *entry)
{
    if (!rs_room_rolls(entry->room) || (entry->unfit = find_fault(entry->room)))
        return;
    const RsRoom *room = entry->rolling = entry->room;
    entry->room = rs_roll_with(room, &(RsRoller){room->seed, .lean = RS_LEAN_CLEAR});
    g_autoptr(RsPossible) possible = rs_possible_new(room, NULL, TRUE, G_MAXINT64);
    entry->doubtful = g_new(guint8, (gsize)room->width * room->height);
    for (int i = 0; i < room->width * room->height; i++) {
        entry->doubtful[i] = possible->open[i] >= 0;
        entry->rolled_markers |= possible->markers[i];
    }
}

RsRoom *rs_rolling_place(const RsStockRoom *entry, guint32 seed)
{
    RsRoom *room = rs_roll_anyway(entry->rolling, seed);
    guint8 places[RS_MARKERS_MAX];
    rs_part_places(&(RsPart){.room = entry->rolling}, entry->room->markers, places);
    rs_room_set_markers(room, entry->room->markers, places);
    return room;
}
