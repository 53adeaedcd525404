#include "dungeon/dungeon.h"

#include "dungeon/plan.h"

static RsDungeon *build(const RsRecipe *recipe, guint32 seed, gboolean is_draft,
                        GCancellable *cancellable, GError **error)
{
    g_autoptr(RsDungeon) dungeon = g_new0(RsDungeon, 1);
    dungeon->seed = seed;
    dungeon->levels = g_ptr_array_new_with_free_func((GDestroyNotify)rs_level_free);
    int cells = 0;
    for (guint i = 0; i < recipe->plans->len; i++) {
        RsLevel *level =
            (is_draft ? rs_level_draft : rs_level_build)(recipe, i, seed, cancellable, error);
        if (!level)
            return NULL;
        g_ptr_array_add(dungeon->levels, level);
        cells += level->room->width * level->room->height;
        if (cells > RS_RECIPE_MAX_CELLS) {
            rs_plan_fail(g_ptr_array_index(recipe->plans, i), error,
                         "the levels so far have more than %d cells: use fewer rooms",
                         RS_RECIPE_MAX_CELLS);
            return NULL;
        }
    }
    return g_steal_pointer(&dungeon);
}

RsDungeon *rs_dungeon_build(const RsRecipe *recipe, guint32 seed, GCancellable *cancellable,
                            GError **error)
{
    return build(recipe, seed, FALSE, cancellable, error);
}

RsDungeon *rs_dungeon_draft(const RsRecipe *recipe, guint32 seed, GCancellable *cancellable,
                            GError **error)
{
    return build(recipe, seed, TRUE, cancellable, error);
}

RsPoint rs_dungeon_offset(const RsDungeon *dungeon, guint index)
{
    RsPoint offset = {0, 0};
    for (guint i = 1; i <= index; i++)
        offset = rs_point_add(offset, rs_point_subtract(rs_dungeon_level(dungeon, i - 1)->end,
                                                        rs_dungeon_level(dungeon, i)->start));
    return offset;
}

void rs_dungeon_free(RsDungeon *dungeon)
{
    if (!dungeon)
        return;
    g_ptr_array_unref(dungeon->levels);
    g_free(dungeon);
}
