#include "session/recipe/dungeon_preview.h"

#include "base/error.h"
#include "dungeon/plan.h"
#include "dungeon/unusable.h"
#include "io/text.h"

static void clear_level(RsPreviewLevel *level)
{
    rs_level_free(level->level);
    g_clear_pointer(&level->theme, rs_theme_unref);
    g_clear_error(&level->error);
    g_clear_pointer(&level->fault, rs_fault_free);
    g_ptr_array_unref(level->warnings);
    g_array_unref(level->unusable);
}

/* Gives each warning about a place in the recipe to the level there, or else to all. The others are
 * about rooms that are left out, which are counted apart. */
static void deal_warnings(RsDungeonPreview *preview, const char *text)
{
    const RsRecipe *recipe = preview->recipe;
    for (guint i = 0; i < recipe->warnings->len; i++) {
        const char *line = recipe->warnings->pdata[i];
        if (!g_str_has_prefix(line, recipe->path))
            continue;
        /* ":LINE:COLUMN: warning: CAUSE" */
        g_auto(GStrv) parts = g_strsplit(line + strlen(recipe->path), ":", 5);
        if (g_strv_length(parts) < 5)
            continue;
        g_autoptr(GError) warning = NULL;
        rs_error_at(&warning, recipe->path, (int)g_ascii_strtoll(parts[1], NULL, 10),
                    (int)g_ascii_strtoll(parts[2], NULL, 10), "%s", g_strchug(parts[4]));
        g_autoptr(RsFault) fault = rs_fault_find(text, warning);
        for (int level = 0; level < (int)preview->levels->len; level++)
            if (fault->level < 0 || fault->level == level)
                g_ptr_array_add(rs_dungeon_preview_level(preview, level)->warnings,
                                g_strdup(parts[4]));
    }
}

/* The error of an unwinnable level names cells. These are the links that never let anyone in. */
static void blame_shut_links(RsFault *fault, const RsLevel *level)
{
    RS_ARRAY_EACH (const RsLink, link, level->links) {
        RsPoint ends = {rs_level_number(level, link->from), rs_level_number(level, link->to)};
        if ((g_array_index(level->rooms, RsLevelRoom, link->from).stage < 0) !=
            (g_array_index(level->rooms, RsLevelRoom, link->to).stage < 0))
            g_array_append_val(fault->links, ends);
    }
}

static RsPreviewLevel build_level(const RsRecipe *recipe, const char *text, guint index,
                                  guint32 seed, GCancellable *cancellable)
{
    RsPreviewLevel built = {.warnings = g_ptr_array_new_with_free_func(g_free),
                            .unusable = rs_unusable_find(recipe, index)};
    const RsLevel *level = built.level =
        rs_level_draft(recipe, index, seed, cancellable, &built.error);
    if (level)
        built.theme = rs_recipe_open_theme(recipe, index, &built.error);
    if (level && level->refusal && !built.error)
        rs_plan_fail(recipe->plans->pdata[index], &built.error, "%s", level->refusal);
    if (built.error)
        built.fault = rs_fault_find(text, built.error);
    if (built.error && level)
        built.fault->graph = level->graph;
    if (built.error && level && level->proof && level->proof->verdict == RS_UNWINNABLE)
        blame_shut_links(built.fault, level);
    for (guint i = 0; level && i < level->warnings->len; i++)
        g_ptr_array_add(built.warnings, g_strdup(level->warnings->pdata[i]));
    return built;
}

RsDungeonPreview *rs_dungeon_preview_new(const char *text, const char *path,
                                         const RsRoomSource *rooms, guint32 seed,
                                         GCancellable *cancellable)
{
    RsDungeonPreview *preview = g_atomic_rc_box_new0(RsDungeonPreview);
    preview->levels = RS_ARRAY_NEW(RsPreviewLevel, clear_level);
    RsRecipe *recipe = preview->recipe =
        rs_recipe_parse(text, strlen(text), path, rooms, &preview->error);
    if (!recipe) {
        preview->fault = rs_fault_find(text, preview->error);
        return preview;
    }
    g_autoptr(RsDungeon) dungeon = g_new(RsDungeon, 1);
    *dungeon = (RsDungeon){seed, g_ptr_array_new()};
    for (guint i = 0; i < recipe->plans->len; i++) {
        RsPreviewLevel level = build_level(recipe, text, i, seed, cancellable);
        if (!level.error)
            g_ptr_array_add(dungeon->levels, level.level);
        g_array_append_val(preview->levels, level);
    }
    deal_warnings(preview, text);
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
    g_clear_pointer(&preview->fault, rs_fault_free);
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

const RsFault *rs_dungeon_preview_fault(const RsDungeonPreview *preview, int index)
{
    const RsPreviewLevel *built = rs_dungeon_preview_level(preview, index);
    if (built)
        return built->fault;
    return preview && preview->fault && preview->fault->level == index ? preview->fault : NULL;
}

const GArray *rs_preview_level_losing_order(const RsPreviewLevel *built)
{
    const RsProof *proof = built && built->level ? built->level->proof : NULL;
    return proof && proof->verdict == RS_SOFT_LOCK && proof->losing->len ? proof->losing : NULL;
}

char *rs_preview_level_count_notes(const RsPreviewLevel *built)
{
    GString *text = g_string_new(NULL);
    guint warnings = built->warnings->len, rooms = 0;
    RS_ARRAY_EACH (const RsUnusable, group, built->unusable)
        rooms += group->files->len;
    if (warnings)
        g_string_printf(text, "%u warning%s", warnings, rs_text_plural(warnings));
    if (rooms)
        g_string_append_printf(text, "%s%u room%s cannot be used", warnings ? " · " : "", rooms,
                               rs_text_plural(rooms));
    return g_string_free(text, FALSE);
}

char *rs_dungeon_preview_path(const RsDungeonPreview *preview, const char *file)
{
    g_autofree char *path = g_build_filename(preview->recipe->library, file, NULL);
    return g_canonicalize_filename(path, NULL);
}
