#include "batch/dungeon_export.h"

#include "dungeon/manifest.h"
#include "dungeon/stock.h"

/* The theme of each level. Levels with one theme share it, and so its tileset. Without `load` it
 * only makes sure that they exist. */
static GPtrArray *open_themes(const RsRecipe *recipe, gboolean load, GError **error)
{
    g_autoptr(GPtrArray) themes = g_ptr_array_new_with_free_func((GDestroyNotify)rs_theme_unref);
    g_autoptr(GHashTable) by_path = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < recipe->plans->len; i++) {
        g_autofree char *path = rs_recipe_find_theme(recipe, i, error);
        if (!path)
            return NULL;
        if (!load)
            continue;
        RsTheme *theme = g_hash_table_lookup(by_path, path);
        theme = theme ? rs_theme_ref(theme) : rs_theme_load(path, error);
        if (!theme)
            return NULL;
        g_ptr_array_add(themes, theme);
        g_hash_table_insert(by_path, g_steal_pointer(&path), theme);
    }
    return g_steal_pointer(&themes);
}

static void add_markers(RsExport *job, const RsMarkers *markers)
{
    if (!markers->path)
        return;
    char *text = rs_markers_print(markers->markers, markers->count);
    g_autoptr(GBytes) bytes = g_bytes_new_take(text, strlen(text));
    rs_export_add_file(job, RS_MARKERS_FILE, bytes, NULL);
    rs_export_protect(job, markers->path);
}

/* A designer's own room may be called level-1.room too. */
static void protect_rooms(RsExport *job, const RsStock *stock)
{
    for (int i = 0; i < stock->count; i++)
        if (!stock->rooms[i].is_level && strstr(stock->rooms[i].file, "level-"))
            rs_export_protect(job, stock->rooms[i].path);
}

gboolean rs_export_add_dungeon(RsExport *job, const RsRecipe *recipe, const RsDungeon *dungeon,
                               gboolean drawn, GError **error)
{
    g_autoptr(GPtrArray) themes = open_themes(recipe, drawn, error);
    if (!themes)
        return FALSE;
    for (guint i = 0; i < dungeon->levels->len; i++) {
        const RsRoom *room = rs_dungeon_level(dungeon, i)->room;
        g_autofree char *file = rs_manifest_level_file(i);
        g_autoptr(GBytes) text = rs_room_print(room);
        rs_export_add_file(job, file, text, NULL);
        if (drawn)
            rs_export_add_room(job, file, room, themes->pdata[i]);
    }
    g_autoptr(GBytes) manifest = rs_manifest_print(dungeon);
    rs_export_add_file(job, RS_MANIFEST_FILE, manifest, NULL);
    add_markers(job, recipe->stock->markers);
    rs_export_protect(job, recipe->path);
    protect_rooms(job, recipe->stock);
    return TRUE;
}
