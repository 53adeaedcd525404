/* unwinnable, soft-lock, unproven and never-entered: what the proof says of a room with gates. What
 * is cut off even with every gate open is left to reach.c. */
#include "base/union_find.h"
#include "check/inspection.h"

/* The regions as sets, joined by every gate whatever bars it. The caller frees them. */
static int *join_regions(const RsGates *gates, const int *stages)
{
    int *sets = g_new(int, gates->regions->len);
    for (int i = 0; i < (int)gates->regions->len; i++)
        sets[i] = i;
    for (int i = 0; i < (int)gates->regions->len; i++) {
        const RsWalkRegion *region = rs_gates_region(gates, i);
        for (int edge = region->first; edge < region->split; edge++)
            if (!stages || (stages[i] < 0 && stages[gates->neighbours[edge]] < 0))
                rs_union_find_unite(sets, i, gates->neighbours[edge]);
    }
    return sets;
}

static gboolean has_way_out(const RsInspection *inspection)
{
    RS_ARRAY_EACH (const RsDoor, door, inspection->doors)
        if (door->leads_out)
            return TRUE;
    return inspection->room->doors_any;
}

/* One warning for each stretch of regions, and none for the one that holds an end. */
static void inspect_regions(RsInspection *inspection, const RsGates *gates, const RsProof *proof,
                            int *joined)
{
    g_autofree int *shut = join_regions(gates, proof->stages);
    g_autofree guint8 *reported = g_malloc0(gates->regions->len);
    for (int i = 0; i < (int)gates->regions->len; i++) {
        const RsWalkRegion *region = rs_gates_region(gates, i);
        int stretch = rs_union_find_root(shut, i);
        if (proof->stages[i] >= 0 || region->gate >= 0 || reported[stretch] ||
            rs_union_find_root(joined, i) != rs_union_find_root(joined, gates->start))
            continue;
        reported[stretch] = TRUE;
        if (!region->is_end || proof->verdict != RS_UNWINNABLE)
            rs_inspection_report(inspection, RS_PROBLEM_NEVER_ENTERED, region->cell, "the floor",
                                 "can never be entered, in any order of play; give its gate a key "
                                 "that can be reached");
    }
}

void rs_inspect_winnable(RsInspection *inspection)
{
    const RsGates *gates = rs_inspection_gates(inspection);
    /* With no end and a way out, it is one room of many, and its keys may lie in the others. */
    if (!gates || !gates->gates->len || gates->start < 0 ||
        (!gates->has_end && has_way_out(inspection)))
        return;
    g_autoptr(RsProof) proof = rs_prove(gates, RS_PROOF_MAX_WORK);
    g_autofree int *joined = join_regions(gates, NULL);
    gboolean has_end = FALSE;
    for (int i = 0; i < (int)gates->regions->len; i++)
        has_end |= rs_gates_region(gates, i)->is_end &&
                   rs_union_find_root(joined, i) == rs_union_find_root(joined, gates->start);
    RsPoint cell;
    g_autofree char *message = has_end ? rs_proof_describe(proof, gates, &cell) : NULL;
    RsProblemCode code = rs_problem_code_of_verdict(proof->verdict);
    if (message && !(inspection->off & RS_PROBLEM_BIT(code)))
        rs_problems_add(inspection->problems, code, inspection->room, cell.x, cell.y, "%s",
                        message);
    inspect_regions(inspection, gates, proof, joined);
}
