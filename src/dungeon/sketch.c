/* Tutte's method gives a first drawing without crossings, and springs then even it out. No node
 * moves far enough in one step to cross a link.
 *
 * Only + - * / and sqrt are used, whose results IEEE 754 fixes to the bit, so a seed gives the same
 * sketch on every machine. */
#include "dungeon/sketch.h"

#include "dungeon/strip.h"

#include <math.h>

#define RING_PULL 0.3
#define SPRING 0.22
#define REPULSION 0.3
#define ALIGNMENT 0.1
#define GRAVITY 0.003
/* Half the side of the box that the drawing is pressed into, against the root of its area. */
#define PEN 0.52
#define PEN_ASPECT 1.15
#define PEN_PUSH 0.018
#define MOMENTUM 0.7
/* What happens in a strip is local, so it takes no more steps when it is longer. */
#define STRIP_SWEEPS 40
#define STRIP_STEPS 80
#define FOLDED_STEPS 12

typedef RsPlace Vector;

typedef struct {
    Vector at, push, speed;
    double radius;
    double leeway; /* how far it may move in this step */
} Body;

typedef struct {
    const RsGraph *graph;
    const RsEmbedding *embedding;
    const RsSketchScale *scale;
    Body *bodies;
    int *by_x;
    double unit;   /* the usual length of a link */
    double widest; /* radius */
    gboolean is_strip;
} Sketch;

static Vector between(Vector from, Vector to)
{
    return (Vector){to.x - from.x, to.y - from.y};
}

static double length_of(Vector vector)
{
    return sqrt(vector.x * vector.x + vector.y * vector.y) + 1e-12;
}

static void add(Vector *sum, Vector vector, double times)
{
    sum->x += vector.x * times;
    sum->y += vector.y * times;
}

/* A point on the unit circle, which `turns` from 0 to 1 goes round once. */
static Vector on_circle(double turns)
{
    double quarters = 4 * (turns - floor(turns)), part = quarters - floor(quarters);
    Vector point = {1 - part, part};
    for (int i = 0; i < (int)quarters; i++)
        point = (Vector){-point.y, point.x};
    double length = length_of(point);
    return (Vector){point.x / length, point.y / length};
}

/* Gives the corners of the outside their places, and marks them. */
static void pin_outer_corners(Sketch *sketch, Vector *corners, guint8 *pinned, RsRandom *random)
{
    const RsGraph *graph = sketch->graph;
    int count = 0;
    for (int half = sketch->embedding->outer_half; !pinned[half]; count++) {
        pinned[half] = TRUE;
        half = rs_embedding_follow(sketch->embedding, half);
    }
    g_autofree Vector *places = g_new(Vector, graph->node_count);
    sketch->is_strip = sketch->scale->may_fold &&
                       rs_strip_lay(graph, sketch->embedding, sketch->unit, places, corners);
    if (sketch->is_strip) {
        for (int half = 0; half < 2 * graph->link_count; half++) {
            sketch->bodies[graph->origins[half]].at = places[graph->origins[half]];
            corners[half] = pinned[half] ? corners[half] : places[graph->origins[half]];
        }
        return;
    }
    double radius = sketch->unit * 0.85 * sqrt(graph->node_count);
    double first = rs_random_share(random), way = rs_random_between(random, 0, 1) ? 1 : -1;
    for (int i = 0, half = sketch->embedding->outer_half; i < count; i++) {
        add(&corners[half], on_circle(first + way * i / count), radius);
        half = rs_embedding_follow(sketch->embedding, half);
    }
}

/* Each face gets a ring of corners, one a half, so that branches inside it do not collapse. Every
 * point then goes to the middle of those that it is tied to. */
static void draw_first(Sketch *sketch, RsRandom *random)
{
    const RsGraph *graph = sketch->graph;
    int halves = 2 * graph->link_count;
    g_autofree Vector *corners = g_new0(Vector, halves);
    g_autofree int *before = g_new(int, halves);
    g_autofree guint8 *pinned = g_new0(guint8, halves);
    pin_outer_corners(sketch, corners, pinned, random);
    for (int half = 0; half < halves; half++)
        before[rs_embedding_follow(sketch->embedding, half)] = half;
    for (int sweep = sketch->is_strip ? STRIP_SWEEPS : 20 + graph->node_count; sweep > 0; sweep--) {
        for (int node = 0; node < graph->node_count; node++) {
            Vector sum = {0, 0}, *at = &sketch->bodies[node].at;
            int degree = rs_graph_degree(graph, node);
            for (int i = 0; i < degree; i++) {
                int half = rs_graph_half(graph, node, i);
                add(&sum, between(*at, sketch->bodies[rs_graph_target(graph, half)].at), 1);
                add(&sum, between(*at, corners[half]), RING_PULL);
            }
            add(at, sum, 1.5 / (degree * (1 + RING_PULL)));
        }
        for (int half = 0; half < halves; half++) {
            if (pinned[half])
                continue;
            Vector *at = &corners[half], sum = between(*at, corners[before[half]]);
            add(&sum, between(*at, corners[rs_embedding_follow(sketch->embedding, half)]), 1);
            add(&sum, between(*at, sketch->bodies[graph->origins[half]].at), RING_PULL);
            add(at, sum, 1.5 / (2 + RING_PULL));
        }
    }
}

static void push_apart(Body *a, Body *b, Vector force, double times)
{
    add(&a->push, force, -times);
    add(&b->push, force, times);
}

/* Rooms are square, so their distance is nearer the longer side than the diagonal. */
static double square_length(Vector vector)
{
    double x = fabs(vector.x), y = fabs(vector.y);
    return MAX(x, y) + 0.15 * MIN(x, y) + 1e-12;
}

static void pull_link(const Sketch *sketch, Body *a, Body *b, double alignment)
{
    Vector way = between(a->at, b->at);
    double length = length_of(way), gap = length - a->radius - b->radius;
    double excess = gap - sketch->scale->gap + MAX(0, gap - sketch->scale->longest_gap);
    push_apart(a, b, way, -SPRING * excess / length);
    Vector askew = fabs(way.x) > fabs(way.y) ? (Vector){0, way.y} : (Vector){way.x, 0};
    push_apart(a, b, askew, -alignment);
}

static gboolean are_linked(const RsGraph *graph, int a, int b)
{
    for (int i = 0; i < rs_graph_degree(graph, a); i++)
        if (rs_graph_neighbour(graph, a, i) == b)
            return TRUE;
    return FALSE;
}

static void repel_rooms(const Sketch *sketch, int a, int b)
{
    Body *first = &sketch->bodies[a], *second = &sketch->bodies[b];
    Vector way = between(first->at, second->at);
    double length = square_length(way);
    double overlap = first->radius + second->radius + sketch->scale->clearance - length;
    if (overlap > 0 && !are_linked(sketch->graph, a, b))
        push_apart(first, second, way, REPULSION * overlap / length);
}

static void repel_from_link(Body *body, Body *a, Body *b, double reach)
{
    Vector way = between(a->at, b->at), off = between(a->at, body->at);
    double share = (off.x * way.x + off.y * way.y) / (way.x * way.x + way.y * way.y + 1e-24);
    share = CLAMP(share, 0, 1);
    add(&off, way, -share);
    if (off.x * off.x + off.y * off.y > reach * reach)
        return;
    double distance = length_of(off), leeway = 0.48 * distance;
    body->leeway = MIN(body->leeway, leeway);
    a->leeway = MIN(a->leeway, leeway);
    b->leeway = MIN(b->leeway, leeway);
    double force = REPULSION * MAX(0, body->radius + 3 - distance) / distance;
    push_apart(a, body, off, force * (1 - share));
    push_apart(b, body, off, force * share);
}

static double x_at(const Sketch *sketch, int place)
{
    return sketch->bodies[sketch->by_x[place]].at.x;
}

/* The order hardly changes from step to step. */
static void sort_by_x(Sketch *sketch)
{
    for (int i = 1; i < sketch->graph->node_count; i++) {
        int node = sketch->by_x[i], place = i;
        for (; place > 0 && x_at(sketch, place - 1) > sketch->bodies[node].at.x; place--)
            sketch->by_x[place] = sketch->by_x[place - 1];
        sketch->by_x[place] = node;
    }
}

/* Deals with the link from the node at `place` to `other`, which lies to its right. */
static void clear_link(const Sketch *sketch, int place, int other, double reach)
{
    int node = sketch->by_x[place];
    Body *a = &sketch->bodies[node], *b = &sketch->bodies[other];
    double top = MIN(a->at.y, b->at.y) - reach, bottom = MAX(a->at.y, b->at.y) + reach;
    while (place > 0 && x_at(sketch, place - 1) > a->at.x - reach)
        place--;
    for (; place < sketch->graph->node_count && x_at(sketch, place) < b->at.x + reach; place++) {
        Body *body = &sketch->bodies[sketch->by_x[place]];
        if (body->at.y > top && body->at.y < bottom && body != a && body != b)
            repel_from_link(body, a, b, reach);
    }
}

static void gather_forces(Sketch *sketch, double stride, double alignment)
{
    const RsGraph *graph = sketch->graph;
    double reach = MAX(2.1 * stride, sketch->widest + 3);
    sort_by_x(sketch);
    for (int place = 0; place < graph->node_count; place++) {
        int node = sketch->by_x[place];
        Body *body = &sketch->bodies[node];
        double far = body->at.x + body->radius + sketch->widest + sketch->scale->clearance;
        for (int next = place + 1; next < graph->node_count && x_at(sketch, next) < far; next++)
            repel_rooms(sketch, node, sketch->by_x[next]);
        for (int i = 0; i < rs_graph_degree(graph, node); i++) {
            int other = rs_graph_neighbour(graph, node, i);
            double x = sketch->bodies[other].at.x;
            if (x < body->at.x || (x == body->at.x && other < node))
                continue;
            pull_link(sketch, body, &sketch->bodies[other], alignment);
            clear_link(sketch, place, other, reach);
        }
    }
}

static Vector pull_inwards(const Sketch *sketch, Vector at)
{
    double pen = sketch->unit * PEN * sqrt(sketch->graph->node_count);
    double across = pen * PEN_ASPECT, down = pen / PEN_ASPECT;
    Vector back = between(at, (Vector){CLAMP(at.x, -across, across), CLAMP(at.y, -down, down)});
    Vector pull = {0, 0};
    add(&pull, at, -GRAVITY * sketch->unit / length_of(at));
    add(&pull, back, PEN_PUSH * sketch->scale->squeeze * MIN(1, sketch->unit / length_of(back)));
    return pull;
}

/* The steps shorten from `vigour`, of at most 1, to nothing. */
static void relax(Sketch *sketch, int steps, double vigour)
{
    int count = sketch->graph->node_count;
    for (int step = 0; step < steps; step++) {
        double left = vigour * (1 - (double)step / steps),
               stride = sketch->unit * (0.05 + 0.3 * left);
        for (Body *body = sketch->bodies; body < sketch->bodies + count; body++) {
            body->push = sketch->is_strip ? (Vector){0, 0} : pull_inwards(sketch, body->at);
            body->leeway = stride;
        }
        gather_forces(sketch, stride, left < 0.6 ? ALIGNMENT : 0);
        for (Body *body = sketch->bodies; body < sketch->bodies + count; body++) {
            add(&body->push, body->speed, MOMENTUM);
            body->speed = (Vector){0, 0};
            add(&body->speed, body->push, MIN(1, body->leeway / length_of(body->push)));
            add(&body->at, body->speed, 1);
        }
    }
}

static void fold(Sketch *sketch, RsRandom *random)
{
    int count = sketch->graph->node_count;
    g_autofree Vector *places = g_new(Vector, count);
    for (int node = 0; node < count; node++)
        places[node] = sketch->bodies[node].at;
    rs_strip_fold(places, count, 2 * sketch->unit, random);
    for (int node = 0; node < count; node++)
        sketch->bodies[node] = (Body){places[node], .radius = sketch->bodies[node].radius};
    relax(sketch, FOLDED_STEPS, 0.4);
}

RsPoint *rs_sketch(const RsGraph *graph, const RsEmbedding *embedding, const RsSketchScale *scale,
                   RsRandom *random)
{
    int count = graph->node_count;
    g_autofree Body *bodies = g_new0(Body, count);
    g_autofree int *by_x = g_new(int, count);
    Sketch sketch = {graph, embedding, scale, bodies, by_x, .unit = scale->gap};
    for (int node = 0; node < count; node++) {
        by_x[node] = node;
        bodies[node].radius = scale->sizes[node] / 2.0;
        sketch.unit += (double)scale->sizes[node] / count;
        sketch.widest = MAX(sketch.widest, bodies[node].radius);
    }
    draw_first(&sketch, random);
    relax(&sketch, sketch.is_strip ? STRIP_STEPS : 30 + (int)(9 * sqrt(count)), 1);
    if (sketch.is_strip)
        fold(&sketch, random);
    RsPoint *centres = g_new(RsPoint, count);
    for (int node = 0; node < count; node++)
        centres[node] = (RsPoint){(int)floor(bodies[node].at.x), (int)floor(bodies[node].at.y)};
    return centres;
}
