#include "dungeon/planar.h"
#include "support/support.h"

#define SIDE 7

typedef struct {
    GString *links;
    int nodes;
} Text;

/* Some links get a node in their middle, which changes nothing about planarity. */
static void add_link(Text *text, int a, int b, RsRandom *random)
{
    if (rs_random_between(random, 0, 3) == 0) {
        g_string_append_printf(text->links, "[%d, %d],", a, text->nodes);
        a = text->nodes++;
    }
    g_string_append_printf(text->links, "[%d, %d],", a, b);
}

/* A connected part of a lattice of triangles. */
static Text planar_text(RsRandom *random)
{
    Text text = {g_string_new(NULL), SIDE * SIDE};
    int density = rs_random_between(random, 0, 10);
    for (int node = 1; node < SIDE * SIDE; node++) {
        int x = node % SIDE, y = node / SIDE;
        int needed = x == 0 ? 1 : y == 0 ? 0 : rs_random_between(random, 0, 2);
        int others[] = {x ? node - 1 : -1, y ? node - SIDE : -1, x && y ? node - SIDE - 1 : -1};
        for (int i = 0; i < 3; i++)
            if (others[i] >= 0 && (i == needed || rs_random_between(random, 0, 9) < density))
                add_link(&text, node, others[i], random);
    }
    return text;
}

static RsGraph *graph_of(Text text)
{
    g_autofree char *links = g_string_free(text.links, FALSE);
    g_autofree char *json = g_strdup_printf("{\"rooms\": %d, \"links\": [%s]}", text.nodes, links);
    g_autoptr(GError) error = NULL;
    g_autoptr(RsJsonFile) file = rs_json_parse(json, strlen(json), "graph", &error);
    RsGraph *graph = rs_graph_read(rs_json_root(file), &error);
    assert_ok(error);
    return graph;
}

/* The orbits of the halves under `next`, first turning each round if `along_faces`. */
static int count_orbits(const RsGraph *graph, const RsEmbedding *embedding, int along_faces)
{
    g_autofree guint8 *seen = g_new0(guint8, 2 * graph->link_count);
    int count = 0;
    for (int first = 0; first < 2 * graph->link_count; first++) {
        count += !seen[first];
        for (int half = first; !seen[half]; half = embedding->next[half ^ along_faces]) {
            ck_assert(graph->origins[embedding->next[half]] == graph->origins[half]);
            seen[half] = TRUE;
        }
    }
    return count;
}

START_TEST(planar_graphs_get_an_embedding_that_satisfies_euler)
{
    for (guint32 seed = 0; seed < 150; seed++) {
        RsRandom random = rs_random_new(seed, 0);
        g_autoptr(RsGraph) graph = graph_of(planar_text(&random));
        int crossing;
        g_autoptr(RsEmbedding) embedding = rs_embed(graph, &random, &crossing);
        ck_assert_msg(embedding, "seed %u", seed);
        ck_assert_int_eq(count_orbits(graph, embedding, FALSE), graph->node_count);
        ck_assert_int_eq(
            graph->node_count - graph->link_count + count_orbits(graph, embedding, TRUE), 2);
    }
}
END_TEST

START_TEST(a_kuratowski_graph_is_found_among_planar_parts)
{
    for (guint32 seed = 0; seed < 100; seed++) {
        RsRandom random = rs_random_new(seed, 0);
        Text text = planar_text(&random);
        int first = text.nodes, count = 5 + (int)(seed % 2);
        text.nodes += count;
        for (int a = 0; a < count; a++) {
            if (a < 3)
                add_link(&text, first + a, rs_random_between(&random, 0, first - 1), &random);
            for (int b = 0; b < a; b++)
                if (count == 5 || (a + b) % 2)
                    add_link(&text, first + a, first + b, &random);
        }
        g_autoptr(RsGraph) graph = graph_of(text);
        int crossing = -1;
        ck_assert_ptr_null(rs_embed(graph, &random, &crossing));
        ck_assert(crossing >= 0 && crossing < graph->link_count);
    }
}
END_TEST

TEST_SUITE(planar_graphs_get_an_embedding_that_satisfies_euler,
           a_kuratowski_graph_is_found_among_planar_parts)
