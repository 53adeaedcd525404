#include "play/patrol.h"

#include "play/grid_mode.h"

/* The most steps that it adds to the straight way, to get round something. */
#define DETOUR 24

typedef struct {
    RsThing *monster;
    GArray *stops; /* RsPoint: one whole round */
    guint next;
} Patrol;

static void patrol_clear(Patrol *patrol)
{
    g_array_unref(patrol->stops);
}

GArray *rs_patrols_new(void)
{
    return RS_ARRAY_NEW(Patrol, patrol_clear);
}

void rs_patrol_add(RsGame *game, RsThing *monster, const char *route)
{
    g_autoptr(GArray) places = rs_places_parse(route);
    if (!places || !places->len)
        return;
    Patrol patrol = {monster, RS_ARRAY_NEW(RsPoint, NULL)};
    RS_ARRAY_EACH (const RsPlace, place, places) {
        RsPoint stop = rs_rect_nearest(rs_room_bounds(game->board->room), rs_place_cell(*place));
        g_array_append_val(patrol.stops, stop);
    }
    gboolean is_round = rs_point_equal(g_array_index(patrol.stops, RsPoint, 0),
                                       g_array_index(patrol.stops, RsPoint, places->len - 1));
    for (int i = (int)places->len - 2; !is_round && i > 0; i--) {
        RsPoint stop = g_array_index(patrol.stops, RsPoint, i);
        g_array_append_val(patrol.stops, stop);
    }
    monster->patrols = TRUE;
    g_array_append_val(game->patrols, patrol);
}

typedef struct {
    const RsGame *game;
    const RsThing *monster;
} Walker;

static RsFloodAnswer ask(RsPoint cell, gconstpointer data)
{
    const Walker *walker = data;
    if (rs_point_equal(cell, walker->monster->cell))
        return RS_FLOOD_GOAL;
    return rs_grid_is_free(walker->game, walker->monster, cell) ? RS_FLOOD_OPEN : RS_FLOOD_BLOCKED;
}

/* The free cell that leads on to `stop`. */
static gboolean find_step(RsGame *game, const RsThing *monster, RsPoint stop, RsPoint *step)
{
    RsPoint found;
    int distance = rs_point_distance(monster->cell, stop);
    if (!distance || !rs_flood_search(game->flood, stop, distance + DETOUR, RS_NORTH, ask,
                                      &(Walker){game, monster}, &found))
        return FALSE;
    int steps = rs_flood_steps(game->flood, monster->cell);
    for (RsDirection way = RS_NORTH; way <= RS_WEST; way++) {
        *step = rs_point_step(monster->cell, way);
        if (rs_flood_steps(game->flood, *step) == steps - 1 &&
            rs_grid_is_free(game, monster, *step))
            return TRUE;
    }
    return FALSE;
}

/* A stop that it stands on, or cannot get to, is passed over. */
static void walk(RsGame *game, RsEvent *event)
{
    Patrol *patrol = &g_array_index(game->patrols, Patrol, event->amount);
    RsThing *monster = event->subject;
    for (guint tries = 0; tries < MIN(patrol->stops->len, 4); tries++) {
        RsPoint step;
        if (find_step(game, monster, g_array_index(patrol->stops, RsPoint, patrol->next), &step)) {
            rs_event_add(game, event, (RsEvent){&rs_event_monster_moves, monster, .cell = step});
            return;
        }
        patrol->next = (patrol->next + 1) % patrol->stops->len;
    }
}

gboolean rs_patrols_walk(RsGame *game, RsEvent *parent)
{
    static const RsEventType type = {"{subject} patrols", walk};
    gboolean any = FALSE;
    for (guint i = 0; i < game->patrols->len; i++) {
        RsThing *monster = g_array_index(game->patrols, Patrol, i).monster;
        if (monster->zone == RS_ZONE_BOARD && !monster->alert && monster->kind->pace &&
            game->turns % monster->kind->pace == 0) {
            rs_event_add(game, parent, (RsEvent){&type, monster, .amount = (int)i});
            any = TRUE;
        }
    }
    return any;
}
