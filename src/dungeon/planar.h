/* How a graph lies in the plane with no crossing: the order of the links around each node. */
#pragma once

#include "base/hash.h"
#include "dungeon/graph.h"

typedef struct {
    int outer_half; /* one that runs along the outside */
    int next[];     /* by half: the one after it around the node that both leave */
} RsEmbedding;

/* Of the many embeddings it picks one that suits rooms: short loops inside, long ones around them,
 * and branches where there is most space. The graph needs a link. One that is not planar gives
 * NULL, with a link that would have to cross another in `crossing`. */
RsEmbedding *rs_embed(const RsGraph *graph, RsRandom *random, int *crossing);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RsEmbedding, g_free)

/* The half that follows `half` on the way round a face. */
static inline int rs_embedding_follow(const RsEmbedding *embedding, int half)
{
    return embedding->next[half ^ 1];
}
