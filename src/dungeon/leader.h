/* Sets that can be united. `leaders[N]` starts as N: each member is a set of its own. */
#pragma once

#include <glib.h>

static inline int rs_leader_of(int *leaders, int member)
{
    while (leaders[member] != member)
        member = leaders[member] = leaders[leaders[member]];
    return member;
}

/* FALSE when the two were in one set already. */
static inline gboolean rs_leader_unite(int *leaders, int a, int b)
{
    a = rs_leader_of(leaders, a);
    b = rs_leader_of(leaders, b);
    leaders[a] = b;
    return a != b;
}
