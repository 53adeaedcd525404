/* Hashes and seeded random numbers that are the same on every machine. Which variant a cell gets
 * rests on the hashes, so they never change. */
#pragma once

#include <glib.h>

static inline guint32 rs_hash_mix(guint32 value)
{
    value = (value ^ (value >> 16)) * 0x7feb352dU;
    value = (value ^ (value >> 15)) * 0x846ca68bU;
    return value ^ (value >> 16);
}

static inline guint32 rs_hash_cell(guint32 seed, int x, int y)
{
    return rs_hash_mix(rs_hash_mix(seed + (guint32)y * 0x9e3779b1U) + (guint32)x * 0x85ebca77U);
}

guint32 rs_hash_text(const char *text);

/* A running generator, for architects and games. Copy the struct to fork it. */
typedef struct {
    guint64 state;
} RsRandom;

/* Generators with one seed and different `stream` numbers are unrelated. */
RsRandom rs_random_new(guint32 seed, guint32 stream);
guint32 rs_random_next(RsRandom *random);
/* From `least` to `most`, both included. */
int rs_random_between(RsRandom *random, int least, int most);
/* From 0 up to but not including 1. */
double rs_random_share(RsRandom *random);
void rs_random_shuffle(RsRandom *random, GPtrArray *items);
