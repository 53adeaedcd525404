/* What the fuzzer feeds, and what the kept inputs in inputs/NAME/ are replayed through. A target
 * may refuse its input; it aborts when the product breaks a promise. */
#pragma once

#include <glib.h>

typedef struct {
    const char *name;
    const char *file; /* what the input is called */
    /* Says whether the product took the input. */
    gboolean (*run)(const void *bytes, gsize size, const char *file, GError **error);
} FuzzTarget;

/* The table ends with a NULL name. */
const FuzzTarget *fuzz_targets(void);

/* Writes what inputs may refer to, a sheet and a small library, into the current folder. */
void fuzz_set_stage(void);
/* Runs the target, and checks that a refusal comes with a readable error. */
gboolean fuzz_run(const FuzzTarget *target, const void *bytes, gsize size);
