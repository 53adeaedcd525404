/* The random choices of a roll. Each has a key, made from where it lies and what it is called, and
 * its value comes from a hash of that key and the seed. The check fixes some choices, and leaves
 * the others open to see all that they could give. */
#pragma once

#include "model/rolls.h"

/* The value of a choice that is left open. */
#define RS_OPEN (-1)

/* An open choice. Its masks have a bit for each value; with more than 64 values, all are allowed.
 */
typedef struct {
    guint64 key;
    int count;
    guint64 allowed;
    guint64 distinct; /* one allowed value for each way in which cells can come to behave */
    guint64 blocking; /* those that can put something in the way */
} RsOpenChoice;

typedef enum {
    RS_LEAN_NONE,
    RS_LEAN_BLOCKING,
    RS_LEAN_CLEAR,
} RsLean;

typedef struct {
    guint32 seed;
    GHashTable *fixed; /* a key (guint64 *) -> its value plus 1; may be NULL */
    GArray *open;      /* RsOpenChoice; with NULL every choice is made */
    RsLean lean;       /* which values to take where there are such */
} RsRoller;

static inline guint64 rs_choice_mask(int count)
{
    return count >= 64 ? G_MAXUINT64 : ((guint64)1 << count) - 1;
}

/* The key of a choice inside that of `parent`. These never change: rolls rest on them. */
guint64 rs_choice_key(guint64 parent, guint32 name, int x, int y);
/* From 0 up to but not including 1. */
double rs_choice_share(const RsRoller *roller, guint64 key);
/* Its fixed value, or RS_OPEN. */
int rs_choice_fixed(const RsRoller *roller, guint64 key);

/* Makes a choice of at most 64 values, by `weights` or, with NULL, evenly. When it stays open,
 * `*open` gets its place in the roller's list; else -1. */
int rs_choose(RsRoller *roller, RsOpenChoice choice, const double *weights, int *open);
/* Fills `weights`, and returns the values that have any. */
guint64 rs_choice_weights(const GArray *weighted, double *weights);
