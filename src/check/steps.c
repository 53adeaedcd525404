#include "check/steps.h"

static void clear_step(RsOrderStep *step)
{
    g_free(step->text);
}

GArray *rs_steps_new(void)
{
    return RS_ARRAY_NEW(RsOrderStep, clear_step);
}

void rs_steps_add(GArray *steps, const RsGates *gates, RsSearchMove move)
{
    RsOrderStep step = {move.kind, move.index};
    GString *text = g_string_new(NULL);
    RsPoint shown;
    if (move.kind == RS_STEP_END) {
        shown = step.cell = rs_gates_region(gates, move.region)->cell;
        g_string_append(text, "go to the end");
    } else if (move.kind == RS_STEP_TAKE) {
        const RsKey *key = rs_gates_key(gates, move.index);
        const RsLockName *name = rs_gates_name(gates, key->name);
        step.cell = key->cell;
        shown = key->entity->cell;
        step.kind = name->is_lever ? RS_STEP_PULL : RS_STEP_TAKE;
        g_string_printf(text, name->is_lever ? "pull the lever for \"%s\"" : "take the key \"%s\"",
                        name->name);
    } else {
        const RsGate *gate = rs_gates_gate(gates, move.index);
        shown = step.cell = gate->entity->cell;
        if (move.kind == RS_STEP_OPEN)
            g_string_printf(text, "open the lock \"%s\"", rs_gates_name(gates, gate->lock)->name);
        else
            g_string_printf(text, "go through the one-way %s", gate->to ? "passage" : "door");
    }
    step.beyond = move.kind == RS_STEP_PASS ? rs_gates_region(gates, move.region)->cell : step.cell;
    g_string_append_printf(text, " at %d,%d", shown.x, shown.y);
    step.text = g_strdelimit(g_string_free(text, FALSE), "\r\n", ' ');
    g_array_append_val(steps, step);
}

char *rs_steps_describe(const GArray *steps)
{
    GString *text = g_string_new(NULL);
    RS_ARRAY_EACH (const RsOrderStep, step, steps)
        g_string_append_printf(text, "%s%s", text->len ? ", then " : "", step->text);
    return g_string_free(text, FALSE);
}

/* A gate that the player gets to and never through. */
static const RsGate *find_obstacle(const RsProof *proof, const RsGates *gates)
{
    const RsGate *found = NULL;
    RS_ARRAY_EACH (const RsGate, gate, gates->gates) {
        const RsWalkRegion *region = rs_gates_region(gates, gate->region);
        for (int edge = region->first; edge < region->last; edge++)
            if (proof->stages[gate->region] < 0 && proof->stages[gates->neighbours[edge]] >= 0 &&
                (!found || found->entity->door.leads_out))
                found = gate;
    }
    return found;
}

static char *explain_unwinnable(const RsProof *proof, const RsGates *gates, RsPoint end)
{
    if (proof->stages[rs_gates_region_at(gates, end)] >= 0)
        return g_strdup("every way to it needs a secret, or more keys than there are");
    const RsGate *gate = find_obstacle(proof, gates);
    if (!gate)
        return g_strdup("no way leads to it");
    RsPoint at = gate->entity->cell;
    if (gate->lock != RS_NO_LOCK)
        return g_strdelimit(g_strdup_printf("the lock \"%s\" at %d,%d can never be opened",
                                            rs_gates_name(gates, gate->lock)->name, at.x, at.y),
                            "\r\n", ' ');
    return g_strdup_printf(gate->lever != RS_NO_LOCK
                               ? "the lever for the gate at %d,%d is out of reach"
                               : "the one-way gate at %d,%d leads the other way",
                           at.x, at.y);
}

RsProblemCode rs_problem_code_of_verdict(RsProofVerdict verdict)
{
    return verdict == RS_UNWINNABLE  ? RS_PROBLEM_UNWINNABLE
           : verdict == RS_SOFT_LOCK ? RS_PROBLEM_SOFT_LOCK
                                     : RS_PROBLEM_UNPROVEN;
}

char *rs_proof_describe(const RsProof *proof, const RsGates *gates, RsPoint *cell)
{
    if (proof->verdict == RS_PROVEN)
        return NULL;
    *cell = (RsPoint){-1, 0};
    rs_room_find_next(gates->room, RS_END, cell);
    if (proof->verdict == RS_UNPROVEN)
        return g_strdup("there are too many orders of keys and gates to try them all, so the "
                        "player may be able to get stuck; use fewer spent keys or one-way gates");
    if (proof->verdict == RS_UNWINNABLE) {
        g_autofree char *cause = explain_unwinnable(proof, gates, *cell);
        return g_strdup_printf("no order of play reaches the end at %d,%d: %s", cell->x, cell->y,
                               cause);
    }
    if (!proof->losing->len)
        return g_strdup("the player can use up the keys and never reach the end, in more steps "
                        "than can be searched");
    *cell = g_array_index(proof->losing, RsOrderStep, proof->losing->len - 1).cell;
    g_autofree char *order = rs_steps_describe(proof->losing);
    return g_strdup_printf("the player can get stuck: %s, and the end is out of reach", order);
}
