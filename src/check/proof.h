/* The proof that a room or a level can be won, whatever the player does: a search over the orders
 * in which keys are taken, spent keys are used and points of no return are passed. The player may
 * leave any key lying, and finds no secret. */
#pragma once

#include "check/gates.h"
#include "check/problem.h"

/* The work after which a search gives up: about one unit for each look at a region or a key. */
#define RS_PROOF_MAX_WORK 50000000

typedef enum {
    RS_PROVEN,     /* every order leaves the end in reach; or there is no start or no end */
    RS_UNWINNABLE, /* no order reaches the end */
    RS_SOFT_LOCK,  /* some order leaves it out of reach */
    RS_UNPROVEN,   /* it took too much work to say */
} RsProofVerdict;

typedef enum {
    RS_STEP_TAKE, /* take a key */
    RS_STEP_PULL, /* pull a lever */
    RS_STEP_OPEN, /* use up a spent key on a gate; a lock with a kept key takes no step */
    RS_STEP_PASS, /* go through a one-way gate that leaves no way back for now */
    RS_STEP_END,  /* go to the end */
} RsOrderStepKind;

/* Between two steps the player walks, through open gates and passages, but opens no lock that uses
 * up a key and does not step on an end. A step borrows nothing. */
typedef struct {
    RsOrderStepKind kind;
    int index;      /* the place of its key or its gate in the RsGates; for the end, -1 */
    RsPoint cell;   /* of the key, the gate or the end */
    RsPoint beyond; /* for RS_STEP_PASS, a cell of the region that it leads to; else `cell` */
    char *text;     /* "take the key "small" at 2,2" */
} RsOrderStep;

typedef struct {
    RsProofVerdict verdict;
    GArray *winning; /* RsOrderStep: an order that reaches the end; empty when none was found */
    GArray *losing;  /* RsOrderStep: for a soft-lock, an order that loses in the fewest steps */
    /* For each region, the order in which they open: 0 where no key or secret is needed, N behind
     * a gate that can be opened from stage N - 1, and -1 where no order leads, secrets included. */
    int *stages;
    int stage_count;
} RsProof;

/* It borrows nothing. `most_work` is RS_PROOF_MAX_WORK, but for tests. */
RsProof *rs_prove(const RsGates *gates, gint64 most_work);
void rs_proof_free(RsProof *proof);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RsProof, rs_proof_free)

/* The code of any verdict but RS_PROVEN. */
RsProblemCode rs_problem_code_of_verdict(RsProofVerdict verdict);

/* A game under way. */
typedef struct {
    RsPoint cell;
    const guint8 *taken;  /* for each key, whether it was taken or pulled; NULL for none */
    const guint8 *opened; /* for each gate, whether a spent key was used on it; NULL for none */
    gboolean with_secrets;
} RsProgressMade;

/* An order (RsOrderStep) that wins from there, or NULL when there is none or it takes too much
 * work. */
GArray *rs_find_winning_order(const RsGates *gates, const RsProgressMade *progress);

/* "take the key "small" at 2,2, then open the lock "small" at 8,2". The caller frees it. */
char *rs_steps_describe(const GArray *steps);
/* What is wrong, with the losing order, as a sentence with no full stop; NULL when it is proven.
 * `cell` gets the place to show. The caller frees it. */
char *rs_proof_describe(const RsProof *proof, const RsGates *gates, RsPoint *cell);
