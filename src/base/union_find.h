/* Sets that can be united. `parents[N]` starts as N: each member is a set of its own. */
#pragma once

#include <glib.h>

static inline int rs_union_find_root(int *parents, int member)
{
    while (parents[member] != member)
        member = parents[member] = parents[parents[member]];
    return member;
}

/* FALSE when the two were in one set already. */
static inline gboolean rs_union_find_unite(int *parents, int a, int b)
{
    a = rs_union_find_root(parents, a);
    b = rs_union_find_root(parents, b);
    parents[a] = b;
    return a != b;
}
