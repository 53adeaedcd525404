#include "dungeon/level.h"

#include "dungeon/level_proof.h"
#include "dungeon/locks.h"
#include "dungeon/spawns.h"
#include "dungeon/stairs.h"
#include "dungeon/unique.h"

static void clear_room(gpointer room)
{
    g_free(((RsLevelRoom *)room)->name);
}

static void clear_link(RsLink *link)
{
    g_array_unref(link->path);
    g_array_unref(link->gate);
    g_free(link->kind.lock);
}

static void clear_key(RsLevelKey *key)
{
    g_free(key->name);
}

RsLevel *rs_level_new_for_room(RsRoom *room)
{
    RsLevel *level = g_new0(RsLevel, 1);
    level->room = room;
    level->rooms = RS_ARRAY_NEW(RsLevelRoom, clear_room);
    level->links = RS_ARRAY_NEW(RsLink, clear_link);
    level->keys = RS_ARRAY_NEW(RsLevelKey, clear_key);
    level->spawns = g_array_new(FALSE, FALSE, sizeof(RsPoint));
    level->warnings = g_ptr_array_new_with_free_func(g_free);
    level->end_node = level->graph = -1;
    return level;
}

RsLevel *rs_level_new(const RsPlan *plan, RsPoint size, guint8 fill)
{
    RsLevel *level = rs_level_new_for_room(rs_room_new(size.x, size.y, plan->stock->markers));
    memset(level->room->cells, fill, (gsize)size.x * size.y);
    level->room->name = g_strdup_printf("Level %d", plan->number);
    rs_room_set_tag(level->room, RS_LEVEL_TAG, TRUE);
    level->theme = g_strdup(plan->theme);
    level->architect = plan->architect->name;
    return level;
}

void rs_level_free(RsLevel *level)
{
    if (!level)
        return;
    rs_room_free(level->room);
    g_array_unref(level->rooms);
    g_array_unref(level->links);
    g_array_unref(level->spawns);
    g_ptr_array_unref(level->warnings);
    g_array_unref(level->keys);
    rs_proof_free(level->proof);
    g_free(level->refusal);
    g_free(level->theme);
    g_free(level);
}

void rs_level_add_room(RsLevel *level, RsPlacement placement, RsTurn turn)
{
    RsLevelRoom room = {.turn = turn};
    g_array_append_val(level->rooms, room);
    g_array_append_val(level->room->placements, placement);
}

RsLink *rs_level_add_link(RsLevel *level, int from, int to, const RsPoint *points, int count)
{
    RsLink link = {from, to, g_array_new(FALSE, FALSE, sizeof(RsPoint)), 1,
                   .gate = RS_ARRAY_NEW(RsPoint, NULL)};
    RsPoint cell = points[0];
    g_array_append_val(link.path, cell);
    for (int i = 1; i < count; i++) {
        while (!rs_point_equal(cell, points[i])) {
            cell = rs_point_add(cell, rs_point_towards(cell, points[i]));
            g_array_append_val(link.path, cell);
        }
    }
    g_array_append_val(level->links, link);
    return &g_array_index(level->links, RsLink, level->links->len - 1);
}

int rs_level_room_quarters(const RsLevelRoom *room, gboolean *flipped)
{
    int way = 0;
    while (rs_turn_then(way % 2 ? RS_TURN_FLIP_X : RS_TURN_NONE, rs_turn_by_quarters(way / 2)) !=
           room->turn)
        way++;
    *flipped = way % 2;
    return way / 2;
}

int rs_level_node_at(const RsLevel *level, int x, int y)
{
    for (int node = (int)level->rooms->len; node-- > 0;)
        if (rs_placement_owns(rs_level_placement(level, node), (RsPoint){x, y}))
            return node;
    return -1;
}

RsPoint rs_level_cell_in_room(const RsLevel *level, int node, RsPoint cell)
{
    RsRect bounds = rs_level_placement(level, node)->bounds;
    RsTurn turn = g_array_index(level->rooms, RsLevelRoom, node).turn;
    RsTurn back = turn == RS_TURN_90 ? RS_TURN_270 : turn == RS_TURN_270 ? RS_TURN_90 : turn;
    return rs_turn_point(back, (RsPoint){cell.x - bounds.x, cell.y - bounds.y}, bounds.width,
                         bounds.height);
}

/* An end that the recipe leaves open is never put behind a secret. */
static void find_end(RsLevel *level, const RsFlood *steps)
{
    gboolean is_gated = rs_room_has_gates(level->room);
    g_autoptr(RsFlood) open =
        is_gated && level->end_node < 0 ? rs_level_measure_steps(level, FALSE) : NULL;
    level->end = rs_stairs_find_end(level, open ? open : steps, is_gated);
}

static gboolean finish(RsLevel *level, const RsPlan *plan, RsRandom *random, GError **error)
{
    if (!rs_locks_place(level, plan, error))
        return FALSE;
    g_autoptr(RsFlood) steps = rs_level_measure_steps(level, TRUE);
    find_end(level, steps);
    if (level->end.x < 0 && level->end_node >= 0 && rs_stairs_cut_niche(level, steps)) {
        rs_flood_free(steps);
        steps = rs_level_measure_steps(level, TRUE);
    }
    if (level->end.x < 0)
        return rs_plan_fail(plan, error,
                            "there is no floor for the end beside the start and out of the way: "
                            "make the %s larger",
                            level->end_node < 0 ? "level" : "end room");
    level->way = rs_flood_steps_inside(steps, level->end);
    level->end_node = rs_level_node_at(level, level->end.x, level->end.y);
    rs_stairs_paint(level);
    rs_spawns_choose(level, plan, steps, random);
    rs_level_prove(level, plan);
    return TRUE;
}

RsLevel *rs_level_draft(const RsRecipe *recipe, guint index, guint32 seed,
                        GCancellable *cancellable, GError **error)
{
    g_autofree guint8 *uses = rs_unique_deal(recipe, index, seed);
    RsPlan dealt = *(const RsPlan *)g_ptr_array_index(recipe->plans, index), *plan = &dealt;
    dealt.uses = uses;
    RsRandom random = rs_random_new(seed, index);
    guint32 room_seed = rs_random_next(&random) >> 1;
    if (g_cancellable_set_error_if_cancelled(cancellable, error))
        return NULL;
    g_autoptr(RsLevel) level = plan->architect->build(plan, &random, cancellable, error);
    if (!level || !finish(level, plan, &random, error))
        return NULL;
    level->room->seed = room_seed;
    level->room->end_is_amulet = index + 1 == recipe->plans->len;
    return g_steal_pointer(&level);
}

RsLevel *rs_level_build(const RsRecipe *recipe, guint index, guint32 seed,
                        GCancellable *cancellable, GError **error)
{
    g_autoptr(RsLevel) level = rs_level_draft(recipe, index, seed, cancellable, error);
    if (!level || !level->refusal)
        return g_steal_pointer(&level);
    rs_plan_fail(g_ptr_array_index(recipe->plans, index), error, "%s", level->refusal);
    return NULL;
}
