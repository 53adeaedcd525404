/* The goals of objects, properties and keys. */
#include "check/roll_goals.h"

static const RsPossibleItem *find_item(RsRollState *state, guint64 key)
{
    if (!state->items) {
        state->items = g_hash_table_new(g_int64_hash, g_int64_equal);
        RS_ARRAY_EACH (RsPossibleItem, item, state->possible->items)
            g_hash_table_insert(state->items, &item->key, item);
    }
    return g_hash_table_lookup(state->items, &key);
}

static RsPoint cell_of(const RsPossibleItem *item)
{
    return rs_place_cell((RsPlace){item->box.x, item->box.y});
}

/* What must be chosen to know whether the item is there. A property goes with its cell. */
static int choice_of(const RsRollState *state, const RsPossibleItem *item)
{
    return item->property ? rs_roll_state_ask(state, cell_of(item), TRUE).choice : item->open;
}

static RsGoalStep step_ground(RsRollState *state, const RsGoal *goal, GArray *goals)
{
    const RsPossibleItem *item = find_item(state, goal->key);
    if (!item || item->ground == G_MAXUINT64)
        return RS_GOAL_CLEAR;
    RsGoalStep step = RS_GOAL_CLEAR;
    RsRect cells =
        rs_rect_intersect(rs_box_cells(item->box), rs_rect_grow(rs_room_bounds(state->room), 1));
    gboolean may_misfit = rs_rect_is_empty(cells);
    RS_RECT_EACH (cell, cells) {
        may_misfit |= (rs_possible_at(state->possible, cell) & ~item->ground) != 0;
        if (rs_roll_state_doubts(state, cell, item->ground))
            step = rs_roll_state_ask(state, cell, TRUE);
    }
    state->work += (gint64)cells.width * cells.height;
    if (may_misfit && item->open >= 0)
        return (RsGoalStep){FALSE, item->open, TRUE};
    step.try_roll = may_misfit && step.choice < 0;
    return step;
}

static RsGoalStep step_reach(RsRollState *state, const RsGoal *goal, GArray *goals)
{
    const RsPossibleItem *item = find_item(state, goal->key);
    if (!item || !item->is_point)
        return RS_GOAL_CLEAR;
    RsGoalStep step = rs_goal_reach(state, cell_of(item), state->sets->walkable, FALSE);
    return (step.try_roll || step.choice >= 0) && item->open >= 0
               ? (RsGoalStep){FALSE, item->open, TRUE}
               : step;
}

static const char *id_of(const RsPossibleItem *item)
{
    if (item->property)
        return item->property->is_reserved && g_str_equal(item->property->key, "id")
                   ? item->property->value
                   : NULL;
    return item->object ? item->object->id : NULL;
}

static gboolean may_name(const RsPossibleItem *item, const char *id)
{
    for (guint i = 0; item->object && i < item->object->values->len; i++)
        if (strstr(g_array_index(item->object->values, RsValue, i).value, id))
            return TRUE;
    return g_strcmp0(id_of(item), id) == 0 || (item->property && strstr(item->property->value, id));
}

/* Its kind, its fields and what they name: a real roll tells, once all of those are known. */
static RsGoalStep step_fields(RsRollState *state, const RsGoal *goal, GArray *goals)
{
    const RsPossibleItem *item = find_item(state, goal->key);
    int choice = item ? choice_of(state, item) : -1;
    for (guint i = 0; item && choice < 0 && i < state->possible->items->len; i++, state->work++) {
        const RsPossibleItem *other = &g_array_index(state->possible->items, RsPossibleItem, i);
        if (id_of(other) && may_name(item, id_of(other)))
            choice = choice_of(state, other);
    }
    return (RsGoalStep){choice < 0, choice, TRUE};
}

static RsGoalStep step_slot(RsRollState *state, const RsGoal *goal, GArray *goals)
{
    const RsPossibleItem *item = find_item(state, goal->key);
    if (item && item->open < 0)
        rs_goals_of_items(state, item->key, goals);
    return (RsGoalStep){FALSE, item ? item->open : -1, TRUE};
}

/* Whether the check of a kind and its fields could say anything about it, or it has a ref. */
static gboolean is_suspect(const RsObject *object, const RsKinds *kinds)
{
    g_autoptr(GArray) names = rs_odds_split(object->kind);
    RS_ARRAY_EACH (const RsOdds, name, names) {
        const RsKind *kind = rs_kinds_find(kinds, name->name);
        if (g_str_equal(name->name, RS_NOTHING))
            continue;
        if (!kind || kind->is_abstract)
            return TRUE;
        RS_PTR_ARRAY_EACH (const RsField, field, kind->fields)
            if (field->required)
                return TRUE;
        RS_ARRAY_EACH (const RsValue, value, object->values) {
            const RsField *field = rs_kind_field(kind, value->key);
            g_autofree char *clean =
                field ? rs_field_clean_in_range(field, value->value, NULL) : NULL;
            if (!clean || field->type == RS_FIELD_REF ||
                rs_values_get(object->values, value->key) != value->value)
                return TRUE;
        }
    }
    return object->id != NULL;
}

/* Whether it can be a key, a gate, a lever or a passage. */
static gboolean may_bar_or_open(const RsPossibleItem *item, const RsKinds *kinds)
{
    if (item->property)
        return item->property->is_reserved && !g_str_equal(item->property->key, "socket");
    return item->object && is_suspect(item->object, kinds);
}

/* Keys and locks: a real roll tells, once it is known which there are and which places are joined.
 */
static RsGoalStep step_keys(RsRollState *state, const RsGoal *goal, GArray *goals)
{
    gboolean matters = FALSE;
    RS_ARRAY_EACH (const RsPossibleItem, item, state->possible->items) {
        gboolean bars = may_bar_or_open(item, state->room->markers->kinds);
        int choice = bars || item->type == RS_ITEM_SLOT ? choice_of(state, item) : -1;
        if (choice < 0 && bars && rs_roll_state_doubts(state, cell_of(item), state->sets->walkable))
            choice = rs_roll_state_ask(state, cell_of(item), TRUE).choice;
        if (choice >= 0)
            return (RsGoalStep){FALSE, choice, TRUE};
        matters |= bars;
    }
    return matters ? rs_goal_regions(state) : RS_GOAL_CLEAR;
}

static gboolean may_have_end(const RsPossible *possible)
{
    guint64 all = 0;
    for (int i = 0; i < possible->width * possible->height; i++)
        all |= possible->markers[i];
    return all >> RS_START & 1 && all >> RS_END & 1;
}

void rs_goals_of_items(RsRollState *state, guint64 owner, GArray *goals)
{
    static const RsGoalType ground = {RS_PROBLEM_OBJECT_MISPLACED, FALSE, step_ground};
    static const RsGoalType reach = {RS_PROBLEM_OBJECT_UNREACHABLE, FALSE, step_reach};
    static const RsGoalType fields = {RS_PROBLEM_CODES, FALSE, step_fields};
    static const RsGoalType slot = {RS_PROBLEM_CODES, FALSE, step_slot};
    static const RsGoalType keys = {RS_PROBLEM_CODES, FALSE, step_keys};
    RS_ARRAY_EACH (const RsPossibleItem, item, state->possible->items) {
        if (item->owner != owner)
            continue;
        RsPoint cell = rs_rect_nearest(rs_room_bounds(state->room), cell_of(item));
        if (item->object)
            g_array_append_vals(
                goals, (RsGoal[]){{&ground, cell, item->key}, {&reach, cell, item->key}}, 2);
        if (!item->object || is_suspect(item->object, state->room->markers->kinds))
            g_array_append_vals(
                goals, &(RsGoal){item->type == RS_ITEM_SLOT ? &slot : &fields, cell, item->key}, 1);
    }
    if (!owner && state->possible->items->len && may_have_end(state->possible))
        g_array_append_vals(goals, &(RsGoal){&keys}, 1);
}
