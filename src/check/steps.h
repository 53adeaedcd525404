/* Moves of the search as steps that people can read, for proof.c. */
#pragma once

#include "check/search.h"

/* An empty array of RsOrderStep that frees their texts. */
GArray *rs_steps_new(void);
void rs_steps_add(GArray *steps, const RsGates *gates, RsSearchMove move);
