/* The method of Demoucron, Malgrange and Pertuiset, one block at a time: draw a link, then add
 * paths between drawn nodes, each into a face that touches all that its part of the graph must
 * reach. A part with only one such face goes first. The blocks are then hung into each other. */
#include "dungeon/planar.h"

#include "base/union_find.h"

#define OUTSIDE_SPACE (1 << 28)

typedef struct {
    int length;
    int space; /* for more rooms, once the blocks are hung */
    int hits;
} Face;

/* A part of the graph that is not drawn yet and meets the block at two nodes or more. */
typedef struct {
    int half;   /* the middle of its shortest path between two of them */
    int length; /* of that path */
    int faces;  /* that could hold it */
    int face;   /* the longest of them */
} Part;

typedef struct {
    const RsGraph *graph;
    RsRandom *random;
    RsEmbedding *embedding;
    int *face_of, *block_of; /* by half; -1 until drawn */
    Face *faces;
    int face_count;
    int *block_sizes, block_count;
    /* By node. */
    int *drawn_half;            /* one that leaves it in the block being drawn, or -1 */
    int *source, *depth, *back; /* the nearest drawn node, how far, and the half towards it */
    int *seen, stamp;
    int *queue, *feet;
    /* The links that share a loop make a group, which is drawn as one block. */
    int *group_of, *next_in_group; /* by link, and by half; the halves are in their order */
    int *first_in_group;
    int group;           /* that is being drawn */
    int *visited, visit; /* by link */
} Embedder;

static int first_half(const Embedder *embedder)
{
    return embedder->first_in_group[embedder->group];
}

static gboolean is_in_group(const Embedder *embedder, int half)
{
    return embedder->group_of[half / 2] == embedder->group;
}

/* Each link that closes a loop unites the links of that loop, which it finds in a spanning tree. */
static void find_groups(Embedder *embedder)
{
    const RsGraph *graph = embedder->graph;
    g_autofree int *depths = rs_graph_depths(graph, 0, -1);
    int *up = embedder->back, *groups = embedder->group_of;
    for (int half = 0; half < 2 * graph->link_count; half++) {
        groups[half / 2] = half / 2;
        embedder->first_in_group[half / 2] = -1;
        if (depths[rs_graph_target(graph, half)] < depths[graph->origins[half]])
            up[graph->origins[half]] = half;
    }
    for (int link = 0; link < graph->link_count; link++) {
        for (int ends[] = {graph->origins[2 * link], graph->origins[2 * link + 1]};
             ends[0] != ends[1];) {
            int *deeper = &ends[depths[ends[1]] > depths[ends[0]]];
            rs_union_find_unite(groups, link, up[*deeper] / 2);
            *deeper = rs_graph_target(graph, up[*deeper]);
        }
    }
    for (int half = 2 * graph->link_count; half-- > 0;) {
        int group = groups[half / 2] = rs_union_find_root(groups, half / 2);
        embedder->next_in_group[half] = embedder->first_in_group[group];
        embedder->first_in_group[group] = half;
    }
}

static void set_face(Embedder *embedder, int first, int face)
{
    int half = first;
    embedder->faces[face].length = 0;
    do {
        embedder->face_of[half] = face;
        embedder->faces[face].length++;
        half = rs_embedding_follow(embedder->embedding, half);
    } while (half != first);
}

static int half_before(const int *next, int half)
{
    int before = half;
    while (next[before] != half)
        before = next[before];
    return before;
}

/* Joins two rings of halves around one node, with `guest` and its ring just before `host`. */
static void splice(int *next, int guest, int host)
{
    int before_guest = half_before(next, guest), before_host = half_before(next, host);
    next[before_host] = guest;
    next[before_guest] = host;
}

static void draw_half(Embedder *embedder, int half, int face)
{
    int node = embedder->graph->origins[half], host = embedder->drawn_half[node];
    int *next = embedder->embedding->next;
    next[half] = half;
    embedder->block_of[half] = embedder->block_count;
    embedder->block_sizes[embedder->block_count]++;
    if (host < 0) {
        embedder->drawn_half[node] = half;
        return;
    }
    while (embedder->depth[node] == 0 && embedder->face_of[host] != face)
        host = next[host];
    splice(next, half, host);
}

static void draw_path(Embedder *embedder, const Part *part)
{
    for (int side = 0; side < 2; side++) {
        int half = part->half ^ side;
        draw_half(embedder, half, part->face);
        while (embedder->depth[embedder->graph->origins[half]] > 0) {
            int back = embedder->back[embedder->graph->origins[half]];
            draw_half(embedder, back, part->face);
            half = back ^ 1;
            draw_half(embedder, half, part->face);
        }
    }
    set_face(embedder, part->half, part->face);
    set_face(embedder, part->half ^ 1, embedder->face_count++);
}

static void spread_from_block(Embedder *embedder)
{
    const RsGraph *graph = embedder->graph;
    int count = 0;
    embedder->stamp++;
    for (int half = first_half(embedder); half >= 0; half = embedder->next_in_group[half]) {
        int node = graph->origins[half];
        if (embedder->seen[node] == embedder->stamp)
            continue;
        embedder->seen[node] = embedder->stamp;
        embedder->depth[node] = embedder->drawn_half[node] >= 0 ? 0 : -1;
        embedder->source[node] = node;
        if (embedder->depth[node] == 0)
            embedder->queue[count++] = node;
    }
    for (int done = 0; done < count; done++) {
        int node = embedder->queue[done];
        for (int i = 0; i < rs_graph_degree(graph, node); i++) {
            int half = rs_graph_half(graph, node, i), next = rs_graph_target(graph, half);
            if (!is_in_group(embedder, half) || embedder->depth[next] >= 0)
                continue;
            embedder->depth[next] = embedder->depth[node] + 1;
            embedder->source[next] = embedder->source[node];
            embedder->back[next] = half ^ 1;
            embedder->queue[count++] = next;
        }
    }
}

/* Adds `by` to the hits of every face that the node touches. */
static void hit_faces(Embedder *embedder, int node, int by)
{
    int first = embedder->drawn_half[node], half = first;
    do {
        embedder->faces[embedder->face_of[half]].hits += by;
        half = embedder->embedding->next[half];
    } while (half != first);
}

static void find_faces(Embedder *embedder, Part *part, int foot_count)
{
    for (int i = 0; i < foot_count; i++)
        hit_faces(embedder, embedder->feet[i], 1);
    int first = embedder->drawn_half[embedder->feet[0]], half = first, longest = -1;
    do {
        const Face *face = &embedder->faces[embedder->face_of[half]];
        if (face->hits == foot_count) {
            int length = 2 * face->length + rs_random_between(embedder->random, 0, 3);
            part->faces++;
            if (length > longest) {
                longest = length;
                part->face = embedder->face_of[half];
            }
        }
        half = embedder->embedding->next[half];
    } while (half != first);
    for (int i = 0; i < foot_count; i++)
        hit_faces(embedder, embedder->feet[i], -1);
}

/* Walks the part that the undrawn `first` leads into from the block, and marks it `visited`. */
static Part survey_part(Embedder *embedder, int first)
{
    const RsGraph *graph = embedder->graph;
    Part part = {.length = G_MAXINT};
    int foot_count = 0, count = 0;
    embedder->stamp++;
    embedder->queue[count++] = first;
    embedder->seen[graph->origins[first]] = embedder->stamp;
    embedder->feet[foot_count++] = graph->origins[first];
    embedder->visited[first / 2] = embedder->visit;
    for (int done = 0; done < count; done++) {
        int half = embedder->queue[done];
        int from = graph->origins[half], to = rs_graph_target(graph, half);
        int length = embedder->depth[from] + embedder->depth[to] + 1;
        if (embedder->source[from] != embedder->source[to] && length < part.length)
            part = (Part){half, length};
        if (embedder->seen[to] == embedder->stamp)
            continue;
        embedder->seen[to] = embedder->stamp;
        if (embedder->depth[to] == 0) {
            embedder->feet[foot_count++] = to;
            continue;
        }
        for (int i = 0; i < rs_graph_degree(graph, to); i++) {
            int onward = rs_graph_half(graph, to, i);
            if (is_in_group(embedder, onward) && embedder->visited[onward / 2] != embedder->visit)
                embedder->queue[count++] = onward;
            embedder->visited[onward / 2] = embedder->visit;
        }
    }
    if (foot_count > 1)
        find_faces(embedder, &part, foot_count);
    return part;
}

/* Its length is G_MAXINT when the block is whole. */
static Part choose_part(Embedder *embedder)
{
    const RsGraph *graph = embedder->graph;
    embedder->visit++;
    Part best = {.length = G_MAXINT, .faces = 2};
    spread_from_block(embedder);
    for (int half = first_half(embedder); half >= 0; half = embedder->next_in_group[half]) {
        if (embedder->block_of[half] >= 0 || embedder->visited[half / 2] == embedder->visit ||
            embedder->depth[graph->origins[half]] > 0)
            continue;
        Part part = survey_part(embedder, half);
        int urgency = MIN(best.faces, 2) - MIN(part.faces, 2);
        if (part.length < G_MAXINT && (urgency > 0 || (urgency == 0 && part.length < best.length)))
            best = part;
    }
    return best;
}

/* Draws the block that holds `link`. Returns a link that will not go in, or -1. */
static int draw_block(Embedder *embedder, int link)
{
    embedder->group = embedder->group_of[link];
    for (int half = first_half(embedder); half >= 0; half = embedder->next_in_group[half])
        embedder->drawn_half[embedder->graph->origins[half]] = -1;
    draw_half(embedder, 2 * link, 0);
    draw_half(embedder, 2 * link + 1, 0);
    set_face(embedder, 2 * link, embedder->face_count++);
    for (Part part; (part = choose_part(embedder)).length < G_MAXINT;) {
        if (part.faces == 0)
            return part.half / 2;
        draw_path(embedder, &part);
    }
    embedder->block_count++;
    return -1;
}

/* The half of `block` in its longest face, of those that leave `node` or, for -1, of all. */
static int outermost_half(const Embedder *embedder, int block, int node)
{
    int best = -1, longest = 0;
    const RsGraph *graph = embedder->graph;
    for (int i = 0; i < (node < 0 ? 2 * graph->link_count : rs_graph_degree(graph, node)); i++) {
        int half = node < 0 ? i : rs_graph_half(graph, node, i);
        int length = embedder->faces[embedder->face_of[half]].length;
        if (embedder->block_of[half] == block && length > longest) {
            longest = length;
            best = half;
        }
    }
    return best;
}

static int count_beyond(const RsGraph *graph, int half)
{
    g_autofree int *depths =
        rs_graph_depths(graph, rs_graph_target(graph, half), graph->origins[half]);
    int count = 0;
    for (int node = 0; node < graph->node_count; node++)
        count += depths[node] >= 0;
    return count;
}

/* Hangs the block of `guest` into the roomiest corner of the ring that `ring` is in. */
static void hang_block(Embedder *embedder, int guest, int ring)
{
    int *next = embedder->embedding->next;
    int host = ring, half = ring, most = G_MININT;
    do {
        int space = 8 * MIN(embedder->faces[embedder->face_of[half]].space, OUTSIDE_SPACE / 8) +
                    rs_random_between(embedder->random, 0, 7);
        if (space > most) {
            most = space;
            host = half;
        }
        half = next[half];
    } while (half != ring);

    int face = embedder->face_of[host], node = embedder->graph->origins[guest];
    guest = outermost_half(embedder, embedder->block_of[guest], node);
    if (embedder->faces[face].space < OUTSIDE_SPACE / 2)
        embedder->faces[face].space -= count_beyond(embedder->graph, guest);
    set_face(embedder, guest, face);
    splice(next, guest, host);
}

static void hang_blocks(Embedder *embedder)
{
    const RsGraph *graph = embedder->graph;
    int root = 0;
    for (int block = 0; block < embedder->block_count; block++)
        root = embedder->block_sizes[block] > embedder->block_sizes[root] ? block : root;
    for (Face *face = embedder->faces; face < embedder->faces + embedder->face_count; face++)
        face->space = face->length * face->length / 12 - face->length / 2;
    int outer = embedder->embedding->outer_half = outermost_half(embedder, root, -1);
    embedder->faces[embedder->face_of[outer]].space = OUTSIDE_SPACE;

    g_autofree guint8 *hung = g_new0(guint8, embedder->block_count);
    int count = 0;
    hung[root] = TRUE;
    embedder->queue[count++] = outer;
    embedder->seen[graph->origins[outer]] = ++embedder->stamp;
    for (int done = 0; done < count; done++) {
        int ring = embedder->queue[done], node = graph->origins[ring];
        for (int i = 0; i < rs_graph_degree(graph, node); i++) {
            int half = rs_graph_half(graph, node, i), next = rs_graph_target(graph, half);
            if (!hung[embedder->block_of[half]])
                hang_block(embedder, half, ring);
            hung[embedder->block_of[half]] = TRUE;
            if (embedder->seen[next] != embedder->stamp)
                embedder->queue[count++] = half ^ 1;
            embedder->seen[next] = embedder->stamp;
        }
    }
}

/* Takes `count` numbers from a block of them. */
static int *take(int **block, int count)
{
    *block += count;
    return *block - count;
}

RsEmbedding *rs_embed(const RsGraph *graph, RsRandom *random, int *crossing)
{
    int nodes = graph->node_count, links = graph->link_count, halves = 2 * links;
    g_autoptr(RsEmbedding) embedding = g_malloc0(sizeof(RsEmbedding) + halves * sizeof(int));
    g_autofree Face *faces = g_new0(Face, links);
    g_autofree int *numbers = g_new0(int, 7 * nodes + 11 * links);
    int *unused = numbers;
    Embedder embedder = {graph, random, embedding, .faces = faces};
    embedder.face_of = memset(take(&unused, halves), 0xff, halves * sizeof(int));
    embedder.block_of = memset(take(&unused, halves), 0xff, halves * sizeof(int));
    embedder.block_sizes = take(&unused, links);
    embedder.queue = take(&unused, nodes + links);
    embedder.group_of = take(&unused, links);
    embedder.first_in_group = take(&unused, links);
    embedder.next_in_group = take(&unused, halves);
    embedder.visited = take(&unused, links);
    int **by_node[] = {&embedder.drawn_half, &embedder.source, &embedder.depth,
                       &embedder.back,       &embedder.seen,   &embedder.feet};
    for (guint i = 0; i < G_N_ELEMENTS(by_node); i++)
        *by_node[i] = take(&unused, nodes);

    find_groups(&embedder);
    int first = rs_random_between(random, 0, links - 1);
    for (int i = 0; i < links; i++) {
        int link = (first + i) % links;
        *crossing = embedder.block_of[2 * link] < 0 ? draw_block(&embedder, link) : -1;
        if (*crossing >= 0)
            return NULL;
    }
    hang_blocks(&embedder);
    return g_steal_pointer(&embedding);
}
