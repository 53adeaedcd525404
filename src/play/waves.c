#include "play/waves.h"

#include "play/action.h"

struct RsWave {
    int room, number;
    gboolean has_trigger, has_begun;
    GPtrArray *members; /* RsThing */
    guint cleared;      /* the members before this place are out of the way */
};

typedef struct {
    RsThing *trigger;
    RsWave *wave;
} Tie;

struct RsWaves {
    GTree *all;        /* RsWave, by room and then number; owns them */
    GPtrArray *fronts; /* GTreeNode: for each room with waves to come, its first that is not over */
    GArray *ties;
};

static int compare_waves(gconstpointer a, gconstpointer b, gpointer data)
{
    const RsWave *first = a, *second = b;
    if (first->room != second->room)
        return first->room - second->room;
    return (first->number > second->number) - (first->number < second->number);
}

static void wave_free(gpointer wave)
{
    g_ptr_array_unref(((RsWave *)wave)->members);
    g_free(wave);
}

RsWaves *rs_waves_new(void)
{
    RsWaves *waves = g_new(RsWaves, 1);
    *waves = (RsWaves){g_tree_new_full(compare_waves, NULL, wave_free, NULL), g_ptr_array_new(),
                       RS_ARRAY_NEW(Tie, NULL)};
    return waves;
}

void rs_waves_free(RsWaves *waves)
{
    g_tree_unref(waves->all);
    g_ptr_array_unref(waves->fronts);
    g_array_unref(waves->ties);
    g_free(waves);
}

static RsWave *wave_at(RsGame *game, RsPoint cell, int number)
{
    const GArray *placements = game->board->room->placements;
    RsWave wanted = {(int)placements->len - 1, number};
    while (wanted.room >= 0 &&
           !rs_placement_owns(&g_array_index(placements, RsPlacement, wanted.room), cell))
        wanted.room--;
    RsWave *wave = g_tree_lookup(game->waves->all, &wanted);
    if (!wave) {
        wanted.members = g_ptr_array_new();
        wave = g_memdup2(&wanted, sizeof wanted);
        g_tree_insert(game->waves->all, wave, wave);
    }
    return wave;
}

void rs_waves_enlist(RsGame *game, RsThing *thing, int number)
{
    thing->wave = wave_at(game, thing->home, number);
    g_ptr_array_add(thing->wave->members, thing);
}

void rs_waves_tie(RsGame *game, RsThing *trigger, int number)
{
    Tie tie = {trigger, wave_at(game, trigger->home, number)};
    tie.wave->has_trigger = trigger->is_trigger = TRUE;
    g_array_append_val(game->waves->ties, tie);
}

static void bring_on(RsGame *game, RsWave *wave)
{
    wave->has_begun = TRUE;
    RS_PTR_ARRAY_EACH (RsThing, thing, wave->members)
        if (thing->zone == RS_ZONE_WAITING)
            rs_action_stand(game, thing);
}

void rs_waves_open(RsGame *game)
{
    const RsWave *last = NULL;
    for (GTreeNode *node = g_tree_node_first(game->waves->all); node;
         node = g_tree_node_next(node)) {
        RsWave *wave = g_tree_node_value(node);
        if (!last || last->room != wave->room) {
            g_ptr_array_add(game->waves->fronts, node);
            if (!wave->has_trigger)
                bring_on(game, wave);
        }
        last = wave;
    }
}

void rs_waves_restore(RsGame *game, const RsThing *thing)
{
    if (thing->wave && !thing->wave->has_begun)
        bring_on(game, thing->wave);
}

static void appear(RsGame *game, RsEvent *event)
{
    rs_action_stand(game, event->subject);
    if (event->subject->zone == RS_ZONE_BOARD)
        rs_action_rules(game)->join(game, event, event->subject);
}

static void announce(RsGame *game, RsEvent *event)
{
    if (event->target && event->target->kind->role == RS_ROLE_MONSTER)
        rs_game_say(game, "Wave %d begins.", event->amount);
    else if (event->target)
        rs_game_say(game, "Something appears: %s.", event->target->kind->title);
}

static void begin(RsGame *game, RsEvent *parent, RsWave *wave)
{
    static const RsEventType begins = {"wave {amount} begins", announce};
    static const RsEventType appears = {"{subject} appears at {cell}", appear};
    wave->has_begun = TRUE;
    RsEvent *event = rs_event_add(game, parent, (RsEvent){&begins, .amount = wave->number});
    RS_PTR_ARRAY_EACH (RsThing, thing, wave->members) {
        if (thing->zone != RS_ZONE_WAITING)
            continue;
        rs_event_add(game, event, (RsEvent){&appears, thing, .cell = thing->home});
        if (!event->target || thing->kind->role == RS_ROLE_MONSTER)
            event->target = thing;
    }
}

/* A monster in no zone is only switched off, or was left out of its deck. */
static gboolean is_cleared(const RsGame *game, RsWave *wave)
{
    for (; wave->cleared < wave->members->len; wave->cleared++) {
        const RsThing *thing = g_ptr_array_index(wave->members, wave->cleared);
        if (rs_thing_is_monster(thing) && thing->zone != RS_ZONE_INVENTORY &&
            (thing->zone != RS_ZONE_NONE || game->options.peaceful))
            return FALSE;
    }
    return TRUE;
}

gboolean rs_waves_follow(RsGame *game, RsEvent *parent)
{
    gboolean began = FALSE;
    GPtrArray *fronts = game->waves->fronts;
    for (guint i = 0; i < fronts->len; i++) {
        while (fronts->pdata[i]) {
            RsWave *wave = g_tree_node_value(fronts->pdata[i]);
            if (!wave->has_begun && !wave->has_trigger) {
                begin(game, parent, wave);
                began = TRUE;
            }
            if (!wave->has_begun || !is_cleared(game, wave))
                break;
            GTreeNode *next = g_tree_node_next(fronts->pdata[i]);
            gboolean goes_on = next && ((RsWave *)g_tree_node_value(next))->room == wave->room;
            fronts->pdata[i] = goes_on ? next : NULL;
        }
    }
    return began;
}

static void spring(RsGame *game, RsEvent *event)
{
    RS_ARRAY_EACH (const Tie, tie, game->waves->ties)
        if (tie->trigger == event->target && !tie->wave->has_begun)
            begin(game, event, tie->wave);
}

void rs_waves_spring(RsGame *game, RsEvent *parent, RsThing *thing)
{
    static const RsEventType type = {"{subject} sets off {target}", spring};
    if (thing->is_trigger && !thing->is_used) {
        thing->is_used = TRUE;
        rs_event_add(game, parent, (RsEvent){&type, game->player, thing});
    }
}

void rs_waves_tread(RsGame *game, RsEvent *parent)
{
    RsPoint cell = game->player->cell;
    RS_ARRAY_EACH (const Tie, tie, game->waves->ties)
        if (rs_point_equal(cell, tie->trigger->home) ||
            rs_object_covers(tie->trigger->entity->object, cell.x + 0.5, cell.y + 0.5))
            rs_waves_spring(game, parent, tie->trigger);
}
