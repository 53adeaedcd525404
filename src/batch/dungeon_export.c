#include "batch/dungeon_export.h"

#include "dungeon/manifest.h"
#include "dungeon/stock.h"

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

/* Levels with one theme share its tileset, although each may have loaded it anew. */
static const RsTheme *first_alike(const GPtrArray *themes, guint index)
{
    const RsTheme *own = themes->pdata[index];
    for (guint i = 0; i < index; i++)
        if (g_str_equal(((RsTheme *)themes->pdata[i])->path, own->path))
            return themes->pdata[i];
    return own;
}

void rs_export_add_dungeon(RsExport *job, const RsRecipe *recipe, const RsDungeon *dungeon,
                           const GPtrArray *themes)
{
    for (guint i = 0; i < dungeon->levels->len; i++) {
        const RsRoom *room = rs_dungeon_level(dungeon, i)->room;
        g_autofree char *file = rs_manifest_level_file(i);
        g_autoptr(GBytes) text = rs_room_print(room);
        rs_export_add_file(job, file, text, NULL);
        if (themes)
            rs_export_add_room(job, file, room, first_alike(themes, i));
    }
    g_autoptr(GBytes) manifest = rs_manifest_print(dungeon);
    rs_export_add_file(job, RS_MANIFEST_FILE, manifest, NULL);
    add_markers(job, recipe->stock->markers);
    rs_export_protect(job, recipe->path);
    protect_rooms(job, recipe->stock);
}
