#include "dungeon/level_proof.h"

#include "base/error.h"

const RsSetting rs_setting_checks_off = {
    "checks_off", "Checks off", "Build the level although it is unwinnable, or has a soft-lock.",
    RS_SETTING_TAGS};

gboolean rs_level_check_codes(RsJson checks_off, GError **error)
{
    g_auto(GStrv) codes = NULL;
    if (!rs_json_read_strings(checks_off, &codes, error))
        return FALSE;
    for (char **code = codes; code && *code; code++) {
        if (rs_problem_code_find(*code) >= 0)
            continue;
        g_autofree char *hint = rs_problem_code_suggest(*code);
        return rs_json_fail(checks_off, error, "there is no check \"%s\" to switch off; %s", *code,
                            hint);
    }
    return TRUE;
}

static RsFloodAnswer ask_without_secrets(RsPoint cell, gconstpointer gates)
{
    const RsRoom *room = ((const RsGates *)gates)->room;
    int gate = rs_gates_door_at(gates, cell);
    return rs_markers_walkable(room->markers, rs_room_get(room, cell.x, cell.y)) &&
                   (gate < 0 || !rs_gates_gate(gates, gate)->is_secret)
               ? RS_FLOOD_OPEN
               : RS_FLOOD_BLOCKED;
}

static gboolean has_passages(const RsRoom *room)
{
    RS_ARRAY_EACH (const RsObject, object, room->objects)
        if (rs_kind_is(rs_object_kind(object, room->markers->kinds), RS_KIND_PASSAGE))
            return TRUE;
    return FALSE;
}

RsFlood *rs_level_measure_steps(const RsLevel *level, gboolean with_secrets)
{
    RsFlood *steps = rs_flood_new(level->room);
    g_autoptr(RsGates) gates =
        !with_secrets || has_passages(level->room) ? rs_gates_new(level->room) : NULL;
    for (guint i = 0; gates && i < gates->gates->len; i++) {
        const RsGate *gate = rs_gates_gate(gates, (int)i);
        if (gate->to && (with_secrets || !gate->is_secret)) {
            rs_flood_add_jump(steps, gate->entity->cell, gate->to->cell);
            rs_flood_add_jump(steps, gate->to->cell, gate->entity->cell);
        }
    }
    rs_flood_search(steps, level->start, G_MAXINT, RS_NORTH,
                    with_secrets ? NULL : ask_without_secrets, gates, NULL);
    return steps;
}

/* Those that the architect placed are the last of the room's keys. */
static void list_own_keys(RsLevel *level, const RsGates *gates)
{
    guint own = 0, placed = level->keys->len;
    RS_ARRAY_EACH (const RsKey, key, gates->keys)
        own += !rs_gates_name(gates, key->name)->is_lever;
    RS_ARRAY_EACH (const RsKey, key, gates->keys) {
        const RsLockName *name = rs_gates_name(gates, key->name);
        if (name->is_lever || own-- <= placed)
            continue;
        RsLevelKey listed = {g_strdup(name->name),
                             rs_level_node_at(level, key->cell.x, key->cell.y), key->cell};
        g_array_append_val(level->keys, listed);
    }
}

/* The earliest stage of a room's floor; -1 when none of it is ever entered. */
static int find_stage(const RsLevel *level, const RsGates *gates, int node)
{
    const RsPlacement *placement = rs_level_placement(level, node);
    guint earliest = G_MAXUINT;
    gboolean follows_floor = FALSE;
    RS_RECT_EACH (cell, placement->bounds) {
        guint8 marker = rs_room_get(level->room, cell.x, cell.y);
        if (marker == RS_FLOOR && follows_floor && cell.x > placement->bounds.x)
            continue;
        gboolean counts = level->room->markers->behaves_as[marker] == RS_FLOOR &&
                          rs_placement_owns(placement, cell);
        if (counts)
            earliest = MIN(earliest, (guint)level->proof->stages[rs_gates_region_at(gates, cell)]);
        follows_floor = counts && marker == RS_FLOOR;
    }
    return (int)earliest;
}

static void find_stages(RsLevel *level, const RsGates *gates, gboolean warns)
{
    for (int node = 0; node < (int)level->rooms->len; node++) {
        RsLevelRoom *room = &g_array_index(level->rooms, RsLevelRoom, node);
        room->stage = find_stage(level, gates, node);
        if (room->stage < 0 && warns)
            g_ptr_array_add(level->warnings,
                            g_strdup_printf("node %d can never be entered, in any order of play "
                                            "[never-entered]",
                                            rs_level_number(level, node)));
    }
}

/* The recipe knows nodes and not cells, so each step says where it is. */
static void name_nodes(const RsLevel *level, GArray *steps)
{
    RS_ARRAY_EACH (RsOrderStep, step, steps) {
        int node = rs_level_node_at(level, step->cell.x, step->cell.y);
        g_autofree char *where = NULL;
        RS_ARRAY_EACH (const RsLink, link, level->links)
            RS_ARRAY_EACH (const RsPoint, cell, link->gate)
                if (!where && (step->kind == RS_STEP_OPEN || step->kind == RS_STEP_PASS) &&
                    rs_point_equal(*cell, step->cell))
                    where = g_strdup_printf("link %d-%d", rs_level_number(level, link->from),
                                            rs_level_number(level, link->to));
        if (!where && node >= 0)
            where = g_strdup_printf("node %d", rs_level_number(level, node));
        if (where) {
            g_autofree char *text = step->text;
            step->text = g_strdup_printf("%s (%s)", text, where);
        }
    }
}

void rs_level_prove(RsLevel *level, const RsPlan *plan)
{
    GStrv codes = rs_plan_tags(plan, &rs_setting_checks_off);
    RsProblemSet off = rs_problem_set_from_names(codes);
    if (codes) {
        g_strfreev(level->room->checks_off);
        level->room->checks_off = g_strdupv(codes);
    }
    g_autoptr(RsGates) gates =
        rs_room_may_have_gates(level->room) ? rs_gates_new(level->room) : NULL;
    if (gates)
        list_own_keys(level, gates);
    if (!gates || !gates->gates->len)
        return;
    RsProof *proof = level->proof = rs_prove(gates, RS_PROOF_MAX_WORK);
    find_stages(level, gates, !(off & RS_PROBLEM_BIT(RS_PROBLEM_NEVER_ENTERED)));
    name_nodes(level, proof->winning);
    name_nodes(level, proof->losing);
    RsPoint cell;
    RsProblemCode code = rs_problem_code_of_verdict(proof->verdict);
    g_autofree char *cause = rs_proof_describe(proof, gates, &cell);
    if (!cause || off & RS_PROBLEM_BIT(code))
        return;
    char *message = g_strdup_printf("%s [%s]", cause, rs_problem_kind(code)->code);
    if (proof->verdict == RS_UNPROVEN)
        g_ptr_array_add(level->warnings, message);
    else
        level->refusal = message;
}
