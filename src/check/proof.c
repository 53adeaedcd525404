#include "check/proof.h"

#include "base/hash.h"
#include "check/search.h"
#include "check/steps.h"

/* What keeping a state costs, beside its words. It bounds the memory of a search. */
#define STATE_WORK 64

typedef struct State {
    const struct State *before; /* on the shortest way to it */
    RsSearchMove move;          /* that led here from there */
    gboolean wins;
    int count;
    RsStateWord words[];
} State;

/* A state on the way down, and its moves that are left to try. */
typedef struct {
    State *state;
    guint first_move;
} Frame;

typedef struct {
    RsSearch search;
    GArray *frames, *moves; /* Frame and RsSearchMove, for can_win() */
    GHashTable *known;      /* the set of State whose `wins` is known */
} Prover;

static guint hash_state(gconstpointer key)
{
    const State *state = key;
    guint32 hash = 0;
    for (int i = 0; i < state->count; i++)
        hash = rs_hash_mix(hash + state->words[i]);
    return hash;
}

static gboolean is_same_state(gconstpointer first, gconstpointer second)
{
    const State *a = first, *b = second;
    return memcmp(a->words, b->words, a->count * sizeof(RsStateWord)) == 0;
}

static GHashTable *new_states(void)
{
    return g_hash_table_new_full(hash_state, is_same_state, g_free, NULL);
}

/* Makes `state` a copy of `words`, after `move` unless that is NULL. */
static State *set_state(RsSearch *search, State *state, const RsStateWord *words,
                        const RsSearchMove *move)
{
    *state = (State){.count = search->words};
    memcpy(state->words, words, search->words * sizeof(RsStateWord));
    if (move) {
        state->move = *move;
        rs_search_apply(search, state->words, *move);
    }
    search->work_left -= STATE_WORK + 4 * search->words;
    return state;
}

static State *new_state(RsSearch *search, const RsStateWord *words, const RsSearchMove *move)
{
    State *state = g_malloc(sizeof(State) + search->words * sizeof(RsStateWord));
    return set_state(search, state, words, move);
}

static void prover_init(Prover *prover, const RsGates *gates, gint64 most_work)
{
    rs_search_init(&prover->search, gates, most_work);
    prover->known = new_states();
    prover->frames = RS_ARRAY_NEW(Frame, NULL);
    prover->moves = RS_ARRAY_NEW(RsSearchMove, NULL);
}

static void prover_clear(Prover *prover)
{
    rs_search_clear(&prover->search);
    g_hash_table_unref(prover->known);
    g_array_unref(prover->frames);
    g_array_unref(prover->moves);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Prover, prover_clear)

/* Whether the end can be reached from there; FALSE too when the work runs out. It goes depth first,
 * and never comes back to a state, since no move can be undone. */
static gboolean can_win(Prover *prover, const RsStateWord *words, const RsSearchMove *first)
{
    RsSearch *search = &prover->search;
    GArray *frames = g_array_set_size(prover->frames, 0),
           *moves = g_array_set_size(prover->moves, 0);
    State *state = new_state(search, words, first);
    for (;;) {
        rs_search_gather(search, state->words, TRUE, NULL);
        const State *known = g_hash_table_lookup(prover->known, state);
        gboolean wins = search->end >= 0 || (known && known->wins);
        if (wins || known) {
            g_free(state);
        } else {
            g_hash_table_add(prover->known, state);
            g_array_append_vals(frames, &(Frame){state, moves->len}, 1);
            rs_search_list_moves(search, state->words, moves);
        }
        if (wins) {
            RS_ARRAY_EACH (Frame, frame, frames)
                frame->state->wins = TRUE;
            return TRUE;
        }
        if (moves->len == 0 || search->work_left < 0)
            return FALSE;
        while (g_array_index(frames, Frame, frames->len - 1).first_move == moves->len)
            g_array_set_size(frames, frames->len - 1);
        state = new_state(search, g_array_index(frames, Frame, frames->len - 1).state->words,
                          &g_array_index(moves, RsSearchMove, moves->len - 1));
        g_array_set_size(moves, moves->len - 1);
    }
}

/* Follows the states that can_win() found to win, last move first as it tried them. */
static void trace_win(Prover *prover, RsStateWord *words, GArray *steps)
{
    RsSearch *search = &prover->search;
    gint64 work_left = search->work_left;
    g_autoptr(GArray) made = RS_ARRAY_NEW(RsSearchMove, NULL);
    g_autoptr(GArray) moves = RS_ARRAY_NEW(RsSearchMove, NULL);
    search->work_left = G_MAXINT64;
    for (rs_search_gather(search, words, TRUE, made); search->end < 0;
         rs_search_gather(search, words, TRUE, made)) {
        g_array_set_size(moves, 0);
        rs_search_list_moves(search, words, moves);
        const RsSearchMove *move = &g_array_index(moves, RsSearchMove, moves->len - 1);
        while (!can_win(prover, words, move))
            move--;
        rs_search_apply(search, words, *move);
        g_array_append_vals(made, move, 1);
    }
    RS_ARRAY_EACH (const RsSearchMove, move, made)
        rs_steps_add(steps, search->gates, *move);
    rs_steps_add(steps, search->gates, (RsSearchMove){RS_STEP_END, -1, search->end});
    search->work_left = work_left;
}

static void trace_loss(const RsGates *gates, const State *state, GArray *steps)
{
    g_autoptr(GPtrArray) way = g_ptr_array_new();
    for (; state->before; state = state->before)
        g_ptr_array_add(way, (gpointer)state);
    for (guint i = way->len; i-- > 0;)
        rs_steps_add(steps, gates, ((const State *)way->pdata[i])->move);
}

typedef enum {
    EVERY_ORDER,
    /* For a player who can always walk back: keys left lying do not matter, and an end that is in
     * reach stays so. It skips moves, so it gives no order. */
    GATHERING,
} Orders;

/* Taking a key never loses. */
static gboolean took_key(const State *state)
{
    return state->before && state->move.kind == RS_STEP_TAKE;
}

/* Whether some order loses. It goes breadth first, so `steps` gets the shortest. */
static gboolean find_loss(Prover *prover, Orders orders, gboolean can_strand, GArray *steps)
{
    RsSearch *search = &prover->search;
    g_autoptr(GHashTable) seen = new_states();
    g_autoptr(GPtrArray) queue = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GArray) moves = RS_ARRAY_NEW(RsSearchMove, NULL);
    g_autofree RsStateWord *words = rs_search_begin(search, search->gates->start);
    gsize size = search->words * sizeof(RsStateWord);
    g_autofree RsStateWord *blurred = g_malloc(size);
    g_autofree State *like = new_state(search, words, NULL);
    g_ptr_array_add(queue, new_state(search, words, NULL));
    for (guint i = 0; i < queue->len && search->work_left >= 0; i++) {
        const State *state = queue->pdata[i];
        memcpy(words, state->words, size);
        if (orders == GATHERING)
            rs_search_gather(search, words, TRUE, NULL);
        else
            rs_search_look(search, words);
        gboolean is_in_reach = search->end >= 0;
        if (is_in_reach && !can_strand)
            continue;
        g_array_set_size(moves, 0);
        rs_search_list_moves(search, words, moves);
        /* Where every state has a move or the end in reach, every order wins. */
        if (!is_in_reach &&
            (orders == GATHERING ? !moves->len
                                 : !took_key(state) && !can_win(prover, words, NULL))) {
            if (search->work_left >= 0 && orders == EVERY_ORDER)
                trace_loss(search->gates, state, steps);
            return search->work_left >= 0;
        }
        /* A win that took no choice shows that there are keys for every lock on the way. */
        if (!can_strand && orders == EVERY_ORDER && !took_key(state) && search->end >= 0 &&
            !prover->frames->len)
            continue;
        gboolean has_blurred = FALSE;
        RS_ARRAY_EACH (const RsSearchMove, move, moves) {
            /* Opening a lock leaves a blurred state blurred, so one blur serves all such moves. */
            gboolean shares_blur = !can_strand && move->kind == RS_STEP_OPEN;
            if (shares_blur && !has_blurred) {
                rs_search_blur(search, memcpy(blurred, words, size), orders == EVERY_ORDER);
                has_blurred = TRUE;
            }
            set_state(search, like, shares_blur ? blurred : words, move);
            if (!can_strand && !shares_blur)
                rs_search_blur(search, like->words, orders == EVERY_ORDER);
            if (g_hash_table_contains(seen, like))
                continue;
            g_hash_table_add(seen, g_memdup2(like, sizeof(State) + size));
            State *next = new_state(search, words, move);
            next->before = state;
            g_ptr_array_add(queue, next);
        }
    }
    return FALSE;
}

static RsProofVerdict judge(const RsGates *gates, gint64 most_work, RsProof *proof)
{
    g_auto(Prover) prover;
    prover_init(&prover, gates, most_work);
    RsSearch *search = &prover.search;
    g_autofree RsStateWord *words = rs_search_begin(search, gates->start);
    if (!can_win(&prover, words, NULL))
        return search->work_left < 0 ? RS_UNPROVEN : RS_UNWINNABLE;
    trace_win(&prover, words, proof->winning);
    gboolean can_strand = rs_search_may_strand(search);
    gboolean loses = !can_strand && find_loss(&prover, GATHERING, FALSE, NULL);
    if (can_strand || loses)
        loses |= find_loss(&prover, EVERY_ORDER, can_strand, proof->losing);
    return loses ? RS_SOFT_LOCK : search->work_left < 0 ? RS_UNPROVEN : RS_PROVEN;
}

/* Whether the gate could open, if keys were never used up nor left behind. */
static gboolean could_open(const RsGate *gate, const guint8 *found)
{
    return (gate->lock == RS_NO_LOCK || found[gate->lock]) &&
           (gate->lever == RS_NO_LOCK || found[gate->lever]);
}

/* Numbers the stages for such a player, and returns how many regions have one. */
static int find_stages(const RsGates *gates, RsProof *proof)
{
    g_autofree guint8 *found = g_malloc0(gates->names->len + 1);
    g_autofree guint8 *met = g_malloc0(gates->gates->len + 1);
    g_autofree int *queue = g_new(int, gates->regions->len);
    int count = 1, done = 0, *stages = proof->stages;
    stages[queue[0] = gates->start] = 0;
    for (; done < count; proof->stage_count++) {
        for (; done < count; done++) {
            const RsWalkRegion *region = rs_gates_region(gates, queue[done]);
            for (int edge = region->first; edge < region->split; edge++) {
                int next = gates->neighbours[edge], index = rs_gates_region(gates, next)->gate;
                const RsGate *gate = index < 0 ? NULL : rs_gates_gate(gates, index);
                if (gate &&
                    (gate->is_secret || gate->lock != RS_NO_LOCK || gate->lever != RS_NO_LOCK))
                    met[index] = TRUE;
                else if (stages[next] < 0)
                    stages[queue[count++] = next] = proof->stage_count;
            }
        }
        RS_ARRAY_EACH (const RsKey, key, gates->keys)
            found[key->name] |= stages[key->region] >= 0;
        for (int i = 0; i < (int)gates->gates->len; i++) {
            const RsGate *gate = rs_gates_gate(gates, i);
            if (met[i] && stages[gate->region] < 0 && could_open(gate, found))
                stages[queue[count++] = gate->region] = proof->stage_count + 1;
        }
    }
    return count;
}

/* Takes the stage from each region that no true order enters. When the work runs out first, they
 * all keep theirs. */
static void drop_stages(const RsGates *gates, gint64 most_work, RsProof *proof, int unentered)
{
    g_auto(Prover) prover;
    prover_init(&prover, gates, most_work);
    RsSearch *search = &prover.search;
    search->with_secrets = TRUE;
    g_autofree guint8 *entered = g_malloc0(gates->regions->len);
    g_autofree RsStateWord *words = rs_search_begin(search, gates->start);
    g_autoptr(GArray) moves = RS_ARRAY_NEW(RsSearchMove, NULL);
    g_autoptr(GPtrArray) stack = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_add(stack, new_state(search, words, NULL));
    while (stack->len && unentered && search->work_left >= 0) {
        g_autofree State *state = g_ptr_array_steal_index(stack, stack->len - 1);
        rs_search_gather(search, state->words, FALSE, NULL);
        if (g_hash_table_contains(prover.known, state))
            continue;
        for (int i = 0; i < search->reached_count; i++) {
            unentered -= !entered[search->reached[i]];
            entered[search->reached[i]] = TRUE;
        }
        g_array_set_size(moves, 0);
        rs_search_list_moves(search, state->words, moves);
        RS_ARRAY_EACH (const RsSearchMove, move, moves)
            g_ptr_array_add(stack, new_state(search, state->words, move));
        g_hash_table_add(prover.known, g_steal_pointer(&state));
    }
    for (guint i = 0; search->work_left >= 0 && i < gates->regions->len; i++)
        if (!entered[i])
            proof->stages[i] = -1;
}

RsProof *rs_prove(const RsGates *gates, gint64 most_work)
{
    RsProof *proof = g_new(RsProof, 1);
    *proof = (RsProof){RS_PROVEN, rs_steps_new(), rs_steps_new(), g_new(int, gates->regions->len)};
    for (guint i = 0; i < gates->regions->len; i++)
        proof->stages[i] = -1;
    if (gates->start < 0)
        return proof;
    if (gates->has_end)
        proof->verdict = judge(gates, most_work, proof);
    drop_stages(gates, most_work, proof, find_stages(gates, proof));
    return proof;
}

void rs_proof_free(RsProof *proof)
{
    if (!proof)
        return;
    g_array_unref(proof->winning);
    g_array_unref(proof->losing);
    g_free(proof->stages);
    g_free(proof);
}

GArray *rs_find_winning_order(const RsGates *gates, const RsProgressMade *progress)
{
    int region = rs_gates_region_at(gates, progress->cell);
    if (region < 0)
        return NULL;
    g_auto(Prover) prover;
    prover_init(&prover, gates, RS_PROOF_MAX_WORK);
    RsSearch *search = &prover.search;
    search->with_secrets = progress->with_secrets;
    g_autofree RsStateWord *words = rs_search_begin(search, region);
    for (int i = 0; progress->taken && i < (int)gates->keys->len; i++)
        if (progress->taken[i])
            rs_search_apply(search, words, (RsSearchMove){RS_STEP_TAKE, i});
    for (int i = 0; progress->opened && i < (int)gates->gates->len; i++) {
        int lock = rs_gates_gate(gates, i)->lock;
        if (progress->opened[i] && lock != RS_NO_LOCK && rs_gates_name(gates, lock)->is_spent)
            rs_search_apply(search, words, (RsSearchMove){RS_STEP_OPEN, i});
    }
    if (!can_win(&prover, words, NULL))
        return NULL;
    GArray *steps = rs_steps_new();
    trace_win(&prover, words, steps);
    return steps;
}
