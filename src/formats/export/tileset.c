#include "formats/export/tileset.h"

#include "base/hash.h"
#include "io/png_write.h"
#include "render/marker_art.h"

int rs_export_tileset_size(const RsTheme *theme)
{
    return theme->atlas_columns * (theme->atlas->height / theme->tile_height);
}

char *rs_export_tileset_name_markers(const RsMarkers *markers, const RsTheme *theme)
{
    g_autofree char *text = rs_markers_print(markers->markers, markers->count);
    guint32 hash = rs_hash_cell(rs_hash_text(text), theme->tile_width, theme->tile_height);
    return g_strdup_printf("markers-%08x", hash);
}

void rs_export_tileset_add(GHashTable *files, const char *name, const char *suffix, GBytes *bytes)
{
    g_hash_table_insert(files, g_strconcat(RS_TILESET_FOLDER, name, suffix, NULL), bytes);
}

void rs_export_tileset_add_theme(const RsExportGroup *group, GHashTable *files)
{
    rs_export_tileset_add(files, group->theme->id, ".png", rs_png_encode(group->theme->atlas));
}

void rs_export_tileset_add_markers(const RsExportGroup *group, GHashTable *files,
                                   const char *suffix,
                                   GBytes *(*describe)(const RsTheme *, const RsMarkers *,
                                                       const char *name))
{
    const RsTheme *theme = group->theme;
    for (guint i = 0; i < group->marker_sets->len; i++) {
        const RsMarkers *markers = g_ptr_array_index(group->marker_sets, i);
        g_autofree char *name = rs_export_tileset_name_markers(markers, theme);
        g_autoptr(RsImage) sheet =
            rs_marker_art_sheet(markers, theme->tile_width, theme->tile_height);
        rs_export_tileset_add(files, name, ".png", rs_png_encode(sheet));
        if (suffix)
            rs_export_tileset_add(files, name, suffix, describe(theme, markers, name));
    }
}
