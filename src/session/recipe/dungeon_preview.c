#include "session/recipe/dungeon_preview.h"

static void clear_level(RsPreviewLevel *level)
{
    rs_level_free(level->level);
    g_clear_pointer(&level->theme, rs_theme_unref);
    g_clear_error(&level->error);
}

RsDungeonPreview *rs_dungeon_preview_new(const char *text, const char *path,
                                         const RsRoomSource *rooms, guint32 seed,
                                         GCancellable *cancellable)
{
    RsDungeonPreview *preview = g_atomic_rc_box_new0(RsDungeonPreview);
    preview->levels = RS_ARRAY_NEW(RsPreviewLevel, clear_level);
    RsRecipe *recipe = preview->recipe =
        rs_recipe_parse(text, strlen(text), path, rooms, &preview->error);
    if (!recipe)
        return preview;
    g_autoptr(RsDungeon) dungeon = g_new(RsDungeon, 1);
    *dungeon = (RsDungeon){seed, g_ptr_array_new()};
    for (guint i = 0; i < recipe->plans->len; i++) {
        RsPreviewLevel level = {0};
        level.level = rs_level_build(recipe, i, seed, cancellable, &level.error);
        if (level.level)
            level.theme = rs_recipe_open_theme(recipe, i, &level.error);
        if (!level.error)
            g_ptr_array_add(dungeon->levels, level.level);
        g_array_append_val(preview->levels, level);
    }
    if (dungeon->levels->len == recipe->plans->len)
        preview->dungeon = g_steal_pointer(&dungeon);
    return preview;
}

static void clear_preview(gpointer data)
{
    RsDungeonPreview *preview = data;
    rs_dungeon_free(preview->dungeon);
    g_array_unref(preview->levels);
    g_clear_pointer(&preview->recipe, rs_recipe_unref);
    g_clear_error(&preview->error);
}

void rs_dungeon_preview_unref(RsDungeonPreview *preview)
{
    g_atomic_rc_box_release_full(preview, clear_preview);
}

const RsPreviewLevel *rs_dungeon_preview_level(const RsDungeonPreview *preview, int index)
{
    if (!preview || (guint)index >= preview->levels->len)
        return NULL;
    return &g_array_index(preview->levels, RsPreviewLevel, index);
}

char *rs_dungeon_preview_path(const RsDungeonPreview *preview, const char *file)
{
    g_autofree char *path = g_build_filename(preview->recipe->library, file, NULL);
    return g_canonicalize_filename(path, NULL);
}
