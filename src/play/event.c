#include "play/event.h"

#include "play/game.h"
#include "play/keyword.h"

static const RsEventType root_type = {"root"};
const RsEventType rs_event_animation = {"animation: {word}"};

void rs_event_graph_init(RsEventGraph *graph)
{
    *graph = (RsEventGraph){
        .events = g_ptr_array_new_with_free_func(g_free),
        .muted = g_ptr_array_new(),
    };
}

void rs_event_graph_clear(RsEventGraph *graph)
{
    g_ptr_array_unref(graph->events);
    g_ptr_array_unref(graph->muted);
    g_free(graph->endless);
}

static RsEvent *store(RsEventGraph *graph, RsEvent event)
{
    if (graph->count == graph->events->len)
        g_ptr_array_add(graph->events, g_new(RsEvent, 1));
    RsEvent *stored = g_ptr_array_index(graph->events, graph->count);
    *stored = event;
    stored->id = (int)graph->count++;
    return stored;
}

RsEvent *rs_event_begin(RsGame *game)
{
    RsEventGraph *graph = &game->graph;
    graph->count = 0;
    graph->reactions = 0;
    g_ptr_array_set_size(graph->muted, 0);
    graph->current = store(graph, (RsEvent){&root_type, .phase = RS_PHASE_EXECUTED});
    return graph->current;
}

RsEvent *rs_event_add(RsGame *game, RsEvent *parent, RsEvent event)
{
    RsEvent *child = store(&game->graph, event);
    child->parent = parent;
    child->chain = parent->chain + (child->keyword != NULL);
    game->graph.reactions += child->keyword != NULL;
    if (parent->last_child)
        parent->last_child->next_sibling = child;
    else
        parent->first_child = child;
    parent->last_child = child;
    return child;
}

void rs_event_animate(RsGame *game, RsEvent *parent, RsAnimation animation)
{
    static const char *const names[] = {"strike", "fall", "discard", "stairs"};
    rs_event_add(game, parent,
                 (RsEvent){&rs_event_animation, parent->subject, parent->target,
                           .amount = animation, .word = names[animation]});
}

/* The event after `event`, without leaving the tree under `top`, which may be NULL. */
static RsEvent *next_under(const RsEvent *event, const RsEvent *top)
{
    if (event->first_child)
        return event->first_child;
    while (event && event != top && !event->next_sibling)
        event = event->parent;
    return event && event != top ? event->next_sibling : NULL;
}

const RsEvent *rs_event_next(const RsEvent *event)
{
    return next_under(event, NULL);
}

static void stop_tree(RsEvent *top)
{
    for (RsEvent *event = top; event; event = next_under(event, top))
        if (event->phase != RS_PHASE_COMPLETE)
            event->phase = RS_PHASE_STOPPED;
}

/* The reactions that lead to `last`, itself included, from the outermost in. */
static GPtrArray *chain_to(RsEvent *last)
{
    GPtrArray *chain = g_ptr_array_new();
    for (RsEvent *event = last; event; event = event->parent)
        if (event->keyword)
            g_ptr_array_insert(chain, 0, event);
    return chain;
}

/* Where the circle begins: at the first reaction whose keyword comes again. */
static guint circle_start(const GPtrArray *chain)
{
    RsEvent *const *reactions = (RsEvent *const *)chain->pdata;
    for (guint i = 0; i < chain->len; i++)
        for (guint later = i + 1; later < chain->len; later++)
            if (reactions[later]->keyword == reactions[i]->keyword)
                return i;
    return 0;
}

/* Cuts the chain where it began to circle. Its keywords stay silent for the rest of the action. */
static void stop_chain(RsGame *game, RsEvent *last)
{
    RsEventGraph *graph = &game->graph;
    g_autoptr(GPtrArray) chain = chain_to(last);
    guint start = circle_start(chain);
    g_autoptr(GString) names = g_string_new(NULL);
    for (guint i = start; i < chain->len; i++) {
        const RsKeyword *keyword = ((RsEvent *)chain->pdata[i])->keyword;
        if (!g_ptr_array_find(graph->muted, keyword, NULL)) {
            g_ptr_array_add(graph->muted, (gpointer)keyword);
            g_string_append_printf(names, "%s -> ", keyword->name);
        }
    }
    RsEvent *first = chain->pdata[start];
    g_free(graph->endless);
    graph->endless = g_strdup_printf("an endless chain of reactions was stopped: %s%s", names->str,
                                     first->keyword->name);
    rs_game_say(game, "An%s.", graph->endless + 2);
    stop_tree(first);
    graph->current = first->parent;
}

static void begin_event(RsGame *game, RsEvent *event)
{
    RsEventGraph *graph = &game->graph;
    gboolean muted = event->keyword && g_ptr_array_find(graph->muted, event->keyword, NULL);
    if (muted || (rs_game_is_over(game) && event->type != &rs_event_animation)) {
        stop_tree(event);
        graph->current = event->parent;
    } else if (event->keyword &&
               (event->chain > RS_EVENT_MAX_CHAIN || graph->reactions > RS_EVENT_MAX_REACTIONS)) {
        stop_chain(game, event);
    } else {
        event->phase = RS_PHASE_REACTING;
        if (event->type->trigger && graph->reactions <= RS_EVENT_MAX_REACTIONS)
            rs_keyword_add_reactions(game, event);
    }
}

static void execute(RsGame *game, RsEvent *event)
{
    if (event->type == &rs_event_animation) {
        event->phase = game->options.animated ? RS_PHASE_ANIMATING : RS_PHASE_EXECUTED;
    } else if (rs_game_is_over(game)) {
        event->phase = RS_PHASE_STOPPED;
        game->graph.current = event->parent;
    } else {
        event->phase = RS_PHASE_EXECUTED;
        if (event->type->execute)
            event->type->execute(game, event);
        if (game->watch)
            game->watch(event, game->watch_data);
    }
}

static gboolean enter_next_child(RsEventGraph *graph, RsEvent *event)
{
    RsEvent *child = event->started_child ? event->started_child->next_sibling : event->first_child;
    if (child)
        graph->current = event->started_child = child;
    return child != NULL;
}

gboolean rs_event_run(RsGame *game)
{
    RsEventGraph *graph = &game->graph;
    if (graph->current && graph->current->phase == RS_PHASE_ANIMATING)
        graph->current->phase = RS_PHASE_EXECUTED;
    for (RsEvent *event; (event = graph->current);) {
        if (event->phase == RS_PHASE_ANIMATING)
            return FALSE;
        if (event->phase == RS_PHASE_PENDING) {
            begin_event(game, event);
        } else if (enter_next_child(graph, event)) {
            continue;
        } else if (event->phase == RS_PHASE_REACTING) {
            execute(game, event);
        } else {
            event->phase = RS_PHASE_COMPLETE;
            graph->current = event->parent;
        }
    }
    return TRUE;
}

static void append_field(GString *label, const char *field, const RsEvent *event)
{
    if (g_str_has_prefix(field, "{subject}"))
        g_string_append(label, event->subject->kind->title);
    else if (g_str_has_prefix(field, "{target}"))
        g_string_append(label, event->target->kind->title);
    else if (g_str_has_prefix(field, "{kind}"))
        g_string_append(label, event->kind ? event->kind->title : "nothing");
    else if (g_str_has_prefix(field, "{amount}"))
        g_string_append_printf(label, "%d", event->amount);
    else if (g_str_has_prefix(field, "{cell}"))
        g_string_append_printf(label, "%d,%d", event->cell.x, event->cell.y);
    else
        g_string_append(label, event->word);
}

char *rs_event_label(const RsEvent *event)
{
    GString *label = g_string_new(NULL);
    for (const char *at = event->type->label; *at; at++) {
        if (*at == '{') {
            append_field(label, at, event);
            at = strchr(at, '}');
        } else {
            g_string_append_c(label, *at);
        }
    }
    return g_string_free(label, FALSE);
}
