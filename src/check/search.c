#include "check/search.h"

#define WORD_BITS 32

static gboolean has_bit(const RsStateWord *state, guint bit)
{
    return state[1 + bit / WORD_BITS] >> bit % WORD_BITS & 1;
}

static gboolean is_opened(const RsSearch *search, const RsStateWord *state, int gate)
{
    return has_bit(state, search->gates->keys->len + gate);
}

static gboolean is_spent(const RsSearch *search, int name)
{
    return name != RS_NO_LOCK && rs_gates_name(search->gates, name)->is_spent;
}

void rs_search_init(RsSearch *search, const RsGates *gates, gint64 most_work)
{
    guint regions = gates->regions->len;
    *search = (RsSearch){gates,
                         .words = 2 + (int)(gates->keys->len + gates->gates->len) / WORD_BITS,
                         .work_left = most_work,
                         .held = g_new(int, gates->names->len + 1),
                         .shut = g_new(int, gates->names->len + 1),
                         .places = g_malloc0(regions),
                         .reached = g_new(int, regions),
                         .queue = g_new(int, regions)};
    search->looked = g_new(RsStateWord, search->words);
    RS_ARRAY_EACH (const RsGate, gate, gates->gates)
        search->has_one_way |= gate->is_one_way;
}

void rs_search_clear(RsSearch *search)
{
    g_free(search->held);
    g_free(search->shut);
    g_free(search->places);
    g_free(search->reached);
    g_free(search->queue);
    g_free(search->looked);
}

RsStateWord *rs_search_begin(const RsSearch *search, int region)
{
    RsStateWord *state = g_new0(RsStateWord, search->words);
    state[0] = region;
    return state;
}

void rs_search_apply(const RsSearch *search, RsStateWord *state, RsSearchMove move)
{
    guint bit = move.index + (move.kind == RS_STEP_OPEN ? search->gates->keys->len : 0);
    if (move.kind == RS_STEP_PASS)
        state[0] = move.region;
    else
        state[1 + bit / WORD_BITS] |= 1U << bit % WORD_BITS;
}

static void count_keys(RsSearch *search, const RsStateWord *state)
{
    const RsGates *gates = search->gates;
    memset(search->held, 0, gates->names->len * sizeof(int));
    memset(search->shut, 0, gates->names->len * sizeof(int));
    for (int i = 0; i < (int)gates->keys->len; i++)
        search->held[rs_gates_key(gates, i)->name] += has_bit(state, i);
    for (int i = 0; i < (int)gates->gates->len; i++) {
        const RsGate *gate = rs_gates_gate(gates, i);
        if (gate->lock == RS_NO_LOCK)
            continue;
        int opened = is_opened(search, state, i);
        search->held[gate->lock] -= opened;
        if (search->with_secrets || !gate->is_secret)
            search->shut[gate->lock] += 1 - opened;
    }
    search->work_left -= gates->keys->len + gates->gates->len;
}

/* Whether nothing but its lock bars it. */
static gboolean is_unbarred(const RsSearch *search, const RsGate *gate)
{
    return (search->with_secrets || !gate->is_secret) &&
           (gate->lever == RS_NO_LOCK || search->held[gate->lever] > 0);
}

static gboolean can_enter(const RsSearch *search, const RsStateWord *state, int region)
{
    int index = rs_gates_region(search->gates, region)->gate;
    if (index < 0)
        return TRUE;
    const RsGate *gate = rs_gates_gate(search->gates, index);
    return is_unbarred(search, gate) &&
           (gate->lock == RS_NO_LOCK ||
            (is_spent(search, gate->lock) ? is_opened(search, state, index)
                                          : search->held[gate->lock] > 0));
}

static void begin_flood(RsSearch *search, int from, guint8 mark)
{
    for (int i = 0; i < search->reached_count; i++)
        search->places[search->reached[i]] = 0;
    search->has_looked = FALSE;
    search->reached[0] = from;
    search->reached_count = 1;
    search->places[from] = mark;
}

static void find_reach(RsSearch *search, const RsStateWord *state)
{
    const RsGates *gates = search->gates;
    begin_flood(search, (int)state[0], RS_IN_REACH);
    search->end = -1;
    for (int i = 0; i < search->reached_count; i++) {
        const RsWalkRegion *region = rs_gates_region(gates, search->reached[i]);
        if (region->is_end && search->end < 0)
            search->end = search->reached[i];
        for (int edge = region->first; edge < region->split; edge++) {
            int next = gates->neighbours[edge];
            if (!search->places[next] && can_enter(search, state, next)) {
                search->places[next] = RS_IN_REACH;
                search->reached[search->reached_count++] = next;
            }
        }
        search->work_left -= 1 + region->last - region->first;
    }
}

static void find_home(RsSearch *search, RsStateWord *state)
{
    const RsGates *gates = search->gates;
    if (!search->has_one_way && !rs_gates_region(gates, (int)state[0])->is_end) {
        for (int i = 0; i < search->reached_count; i++) {
            if (rs_gates_region(gates, search->reached[i])->is_end)
                continue;
            search->places[search->reached[i]] = RS_AT_HOME;
            state[0] = MIN(state[0], (RsStateWord)search->reached[i]);
        }
        return;
    }
    int count = 1;
    search->queue[0] = (int)state[0];
    search->places[state[0]] = RS_AT_HOME;
    for (int i = 0; i < count; i++) {
        const RsWalkRegion *region = rs_gates_region(gates, search->queue[i]);
        state[0] = MIN(state[0], (RsStateWord)search->queue[i]);
        for (int edge = region->split; edge < region->last; edge++) {
            int before = gates->neighbours[edge];
            if (search->places[before] == RS_IN_REACH) {
                search->places[before] = RS_AT_HOME;
                search->queue[count++] = before;
            }
        }
    }
}

void rs_search_look(RsSearch *search, RsStateWord *state)
{
    gsize size = search->words * sizeof(RsStateWord);
    count_keys(search, state);
    if (search->has_looked && memcmp(search->looked, state, size) == 0)
        return;
    find_reach(search, state);
    find_home(search, state);
    memcpy(search->looked, state, size);
    search->has_looked = TRUE;
}

static gboolean is_at_hand(const RsSearch *search, const RsStateWord *state, int index)
{
    const RsKey *key = rs_gates_key(search->gates, index);
    return !has_bit(state, index) && search->places[key->region] == RS_AT_HOME &&
           (is_spent(search, key->name) || search->held[key->name] == 0);
}

/* Whether it is shut, wants a spent key, and can be walked up to. */
static gboolean awaits_key(const RsSearch *search, const RsStateWord *state, int index)
{
    const RsGate *gate = rs_gates_gate(search->gates, index);
    if (!is_spent(search, gate->lock) || is_opened(search, state, index) ||
        !is_unbarred(search, gate))
        return FALSE;
    const RsWalkRegion *region = rs_gates_region(search->gates, gate->region);
    for (int edge = region->split; edge < region->last; edge++)
        if (search->places[search->gates->neighbours[edge]] == RS_AT_HOME)
            return TRUE;
    return FALSE;
}

static void make_move(const RsSearch *search, RsStateWord *state, RsSearchMove move, GArray *made)
{
    rs_search_apply(search, state, move);
    if (made)
        g_array_append_val(made, move);
}

void rs_search_gather(RsSearch *search, RsStateWord *state, gboolean stops_at_end, GArray *made)
{
    const RsGates *gates = search->gates;
    for (gboolean opened = TRUE; opened;) {
        rs_search_look(search, state);
        if ((stops_at_end && search->end >= 0) || (search->work_left < 0 && !made))
            return;
        opened = FALSE;
        for (int i = 0; i < (int)gates->keys->len; i++) {
            int name = rs_gates_key(gates, i)->name;
            if (!is_at_hand(search, state, i))
                continue;
            make_move(search, state, (RsSearchMove){RS_STEP_TAKE, i}, made);
            search->held[name]++;
            opened |= !is_spent(search, name);
        }
        for (int i = 0; i < (int)gates->gates->len; i++) {
            int name = rs_gates_gate(gates, i)->lock;
            if (name == RS_NO_LOCK || search->held[name] < search->shut[name] ||
                !awaits_key(search, state, i))
                continue;
            make_move(search, state, (RsSearchMove){RS_STEP_OPEN, i}, made);
            opened = TRUE;
        }
    }
}

static void list_ways_out(const RsSearch *search, GArray *moves)
{
    const RsGates *gates = search->gates;
    for (int i = 0; search->has_one_way && i < (int)gates->gates->len; i++) {
        const RsGate *gate = rs_gates_gate(gates, i);
        const RsWalkRegion *region = rs_gates_region(gates, gate->region);
        if (!gate->is_one_way || search->places[gate->region] != RS_AT_HOME)
            continue;
        for (int edge = region->first; edge < region->split; edge++) {
            RsSearchMove move = {RS_STEP_PASS, i, gates->neighbours[edge]};
            if (search->places[move.region] == RS_IN_REACH &&
                !rs_gates_region(gates, move.region)->is_end)
                g_array_append_val(moves, move);
        }
    }
}

void rs_search_list_moves(RsSearch *search, const RsStateWord *state, GArray *moves)
{
    enum {
        UNWANTED,
        WANTED,
        LISTED
    };
    const RsGates *gates = search->gates;
    g_autofree guint8 *wishes = g_malloc0(gates->names->len + 1);
    guint before = moves->len;
    list_ways_out(search, moves);
    gboolean can_leave = moves->len > before;
    for (int i = 0; i < (int)gates->gates->len; i++) {
        int name = rs_gates_gate(gates, i)->lock;
        if (!awaits_key(search, state, i))
            continue;
        if (search->held[name] > 0)
            g_array_append_vals(moves, &(RsSearchMove){RS_STEP_OPEN, i}, 1);
        else
            wishes[name] = WANTED;
    }
    /* Keys of one name at home are as good as each other, so the first stands for all. */
    for (int i = 0; i < (int)gates->keys->len; i++) {
        int name = rs_gates_key(gates, i)->name;
        if (wishes[name] == LISTED ||
            search->shut[name] + rs_gates_name(gates, name)->is_lever == 0)
            continue;
        if ((can_leave || wishes[name] == WANTED || !is_spent(search, name)) &&
            is_at_hand(search, state, i)) {
            g_array_append_vals(moves, &(RsSearchMove){RS_STEP_TAKE, i}, 1);
            wishes[name] = LISTED;
        }
    }
    search->work_left -= gates->keys->len + gates->gates->len;
}

void rs_search_blur(RsSearch *search, RsStateWord *state, gboolean keeps_counts)
{
    const RsGates *gates = search->gates;
    int *counts = memset(search->held, 0, gates->names->len * sizeof(int));
    state[0] = gates->start;
    for (int i = 0; i < (int)gates->keys->len; i++) {
        counts[rs_gates_key(gates, i)->name] += has_bit(state, i);
        state[1 + i / WORD_BITS] &= ~(1U << i % WORD_BITS);
    }
    for (int i = 0; keeps_counts && i < (int)gates->keys->len; i++)
        if (counts[rs_gates_key(gates, i)->name]-- > 0)
            rs_search_apply(search, state, (RsSearchMove){RS_STEP_TAKE, i});
}

/* Floods from `from` through every gate but the secret ones and those that are `shut`. */
static void flood_past(RsSearch *search, int from, const guint8 *shut)
{
    const RsGates *gates = search->gates;
    begin_flood(search, from, RS_IN_REACH);
    for (int i = 0; i < search->reached_count; i++) {
        const RsWalkRegion *region = rs_gates_region(gates, search->reached[i]);
        for (int edge = region->first; edge < region->split; edge++) {
            int next = gates->neighbours[edge], gate = rs_gates_region(gates, next)->gate;
            if (search->places[next] ||
                (gate >= 0 && (shut[gate] || rs_gates_gate(gates, gate)->is_secret)))
                continue;
            search->places[next] = RS_IN_REACH;
            search->reached[search->reached_count++] = next;
        }
        search->work_left -= 1 + region->split - region->first;
    }
}

static gboolean is_locked(const RsGate *gate)
{
    return gate->lock != RS_NO_LOCK || gate->lever != RS_NO_LOCK;
}

/* Whoever stands in a one-way gate has opened the locks that every way to it leads through. If
 * those alone let the player back to the start, the gate is only a shortcut. */
static gboolean may_strand_at(RsSearch *search, const RsGate *one_way, guint8 *shut, guint8 *probe)
{
    const RsGates *gates = search->gates;
    for (int i = 0; i < (int)gates->gates->len && search->work_left >= 0; i++) {
        if (!is_locked(rs_gates_gate(gates, i)))
            continue;
        probe[i] = TRUE;
        flood_past(search, gates->start, probe);
        probe[i] = FALSE;
        shut[i] = search->places[one_way->region] != 0;
    }
    const RsWalkRegion *region = rs_gates_region(gates, one_way->region);
    for (int edge = region->first; edge < region->split; edge++) {
        if (rs_gates_region(gates, gates->neighbours[edge])->is_end)
            continue;
        flood_past(search, gates->neighbours[edge], shut);
        if (!search->places[gates->start])
            return TRUE;
    }
    return search->work_left < 0;
}

gboolean rs_search_may_strand(RsSearch *search)
{
    g_autofree guint8 *shut = g_malloc0(search->gates->gates->len);
    g_autofree guint8 *probe = g_malloc0(search->gates->gates->len);
    RS_ARRAY_EACH (const RsGate, gate, search->gates->gates)
        if (gate->is_one_way && !gate->is_secret && may_strand_at(search, gate, shut, probe))
            return TRUE;
    return FALSE;
}
