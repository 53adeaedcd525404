#include "dungeon/recipe.h"

#include "base/error.h"
#include "dungeon/unique.h"
#include "io/file.h"

#define NEWEST_FORMAT 1
#define MAX_ROOM_WARNINGS 10

static void clear_recipe(gpointer data)
{
    RsRecipe *recipe = data;
    g_clear_pointer(&recipe->unique, rs_unique_free);
    g_ptr_array_unref(recipe->plans);
    g_ptr_array_unref(recipe->warnings);
    g_clear_pointer(&recipe->stock, rs_stock_free);
    g_free(recipe->library);
    g_free(recipe->path);
}

void rs_recipe_unref(RsRecipe *recipe)
{
    g_atomic_rc_box_release_full(recipe, clear_recipe);
}

static void warn_of_unfit_rooms(RsRecipe *recipe)
{
    int count = 0;
    for (int i = 0; i < recipe->stock->count; i++) {
        const RsStockRoom *room = &recipe->stock->rooms[i];
        if (room->unfit && !room->is_passed_over && count++ < MAX_ROOM_WARNINGS)
            g_ptr_array_add(recipe->warnings, g_strdup_printf("%s: warning: left out because %s",
                                                              room->path, room->unfit));
    }
    if (count > MAX_ROOM_WARNINGS)
        g_ptr_array_add(recipe->warnings, g_strdup_printf("%s: warning: %d more rooms are left out",
                                                          recipe->path, count - MAX_ROOM_WARNINGS));
}

static gboolean read_levels(RsRecipe *recipe, RsJson root, GError **error)
{
    RsJson levels = rs_json_get(root, "levels");
    if (!rs_json_require(root, "levels", error) || !rs_json_check_list(levels, error))
        return FALSE;
    int count = cJSON_GetArraySize(levels.node);
    if (count < 1 || count > RS_RECIPE_MAX_LEVELS)
        return rs_json_fail(levels, error, "a recipe has from 1 to %d levels, not %d",
                            RS_RECIPE_MAX_LEVELS, count);
    gint64 cells = 0;
    RS_JSON_EACH (level, levels) {
        RsPlan *plan = rs_plan_read(level, root, (int)recipe->plans->len + 1, recipe->path,
                                    recipe->stock, recipe->warnings, error);
        if (!plan)
            return FALSE;
        g_ptr_array_add(recipe->plans, plan);
        RsPoint size = rs_plan_pair(plan, &rs_setting_size);
        cells += (gint64)size.x * size.y;
        if (cells > RS_RECIPE_MAX_CELLS)
            return rs_plan_fail(plan, error,
                                "the levels so far have more than %d cells: make them smaller",
                                RS_RECIPE_MAX_CELLS);
    }
    return TRUE;
}

static RsRecipe *read_recipe(const RsJsonFile *file, const RsRoomSource *source, GError **error)
{
    static const char *const keys[] = {"format",   "spent", "checks_off", "passages", "library",
                                       "levels",   "theme", "rotate",     "flip",     "tags",
                                       "corridor", "avoid", "spawns",     "rules",    NULL};
    RsJson root = rs_json_root(file);
    const char *library = ".";
    if (!rs_json_check_format(root, NEWEST_FORMAT, error) ||
        !rs_json_check_object(root, keys, error) ||
        !rs_json_read_string(rs_json_get(root, "library"), &library, error))
        return NULL;
    g_autoptr(RsRecipe) recipe = g_atomic_rc_box_new0(RsRecipe);
    recipe->path = g_strdup(rs_json_path(file));
    recipe->library = rs_file_beside(recipe->path, library);
    recipe->plans = g_ptr_array_new_with_free_func((GDestroyNotify)rs_plan_free);
    recipe->warnings = g_ptr_array_new_with_free_func(g_free);
    recipe->stock = rs_stock_new(recipe->library, source);
    if (!read_levels(recipe, root, error) || !rs_unique_prepare(recipe, error))
        return NULL;
    warn_of_unfit_rooms(recipe);
    return g_steal_pointer(&recipe);
}

RsRecipe *rs_recipe_load(const char *path, GError **error)
{
    g_autoptr(RsJsonFile) file = rs_json_load(path, error);
    return file ? read_recipe(file, NULL, error) : NULL;
}

RsRecipe *rs_recipe_parse(const void *bytes, gsize size, const char *path,
                          const RsRoomSource *source, GError **error)
{
    g_autoptr(RsJsonFile) file = rs_json_parse(bytes, size, path, error);
    return file ? read_recipe(file, source, error) : NULL;
}

char *rs_recipe_find_theme(const RsRecipe *recipe, guint index, GError **error)
{
    const RsPlan *plan = g_ptr_array_index(recipe->plans, index);
    g_autofree char *beside = g_path_get_dirname(recipe->path);
    g_autofree char *settings = rs_library_find_file(recipe->library, RS_SETTINGS_FILE);
    g_autofree char *root = settings ? g_path_get_dirname(settings) : g_strdup(recipe->library);
    g_autoptr(GError) missing = NULL;
    g_autofree char *path = rs_theme_find(plan->theme, beside, &missing);
    g_autofree char *bundled = rs_file_bundled(RS_THEMES_FOLDER);
    if (!path || g_str_has_prefix(path, bundled)) {
        char *of_library = rs_theme_find(plan->theme, root, NULL);
        if (of_library) {
            g_free(path);
            path = of_library;
        }
    }
    if (!path)
        rs_plan_fail(plan, error, "the theme \"%s\": %s", plan->theme, rs_error_cause(missing));
    return g_steal_pointer(&path);
}

RsTheme *rs_recipe_open_theme(const RsRecipe *recipe, guint index, GError **error)
{
    g_autofree char *path = rs_recipe_find_theme(recipe, index, error);
    return path ? rs_theme_load(path, error) : NULL;
}
