#include "formats/export/tileset.h"

#include "base/hash.h"
#include "io/png_write.h"
#include "render/marker_art.h"

int rs_export_tileset_size(const RsTheme *theme)
{
    return theme->atlas_columns * (theme->atlas->height / theme->tile_height);
}

RsAtlas rs_export_atlas(const RsExportGroup *group, const RsExporter *exporter)
{
    const RsTheme *theme = group->theme;
    int margin = group->extrude == RS_EXTRUDE_DEFAULT ? exporter->extrude : group->extrude;
    RsAtlas atlas = {theme->tile_width, theme->tile_height, margin, 2 * margin, .suffix = ".png"};
    if (exporter->extrude)
        g_snprintf(atlas.suffix, sizeof atlas.suffix, ".%s.png", exporter->name);
    return rs_atlas_with_grid(atlas, theme->atlas_columns,
                              theme->atlas->height / theme->tile_height);
}

RsAtlas rs_atlas_with_grid(RsAtlas atlas, int columns, int rows)
{
    atlas.columns = columns;
    atlas.rows = rows;
    atlas.width = columns * (atlas.tile_width + atlas.spacing);
    atlas.height = rows * (atlas.tile_height + atlas.spacing);
    return atlas;
}

RsRect rs_atlas_rect(const RsAtlas *atlas, int place)
{
    return (RsRect){atlas->margin + place % atlas->columns * (atlas->tile_width + atlas->spacing),
                    atlas->margin + place / atlas->columns * (atlas->tile_height + atlas->spacing),
                    atlas->tile_width, atlas->tile_height};
}

/* The pixel of the plain sheet that shows at `at`, along one axis. */
static int source_pixel(const RsAtlas *atlas, int at, int side)
{
    int step = side + atlas->spacing, within = at % step - atlas->margin;
    return at / step * side + CLAMP(within, 0, side - 1);
}

GBytes *rs_atlas_encode(const RsAtlas *atlas, const RsImage *tiles)
{
    if (atlas->margin == 0)
        return rs_png_encode(tiles);
    g_autoptr(RsImage) sheet = rs_image_new(atlas->width, atlas->height);
    for (int y = 0; y < sheet->height; y++) {
        const RsPixel *row = rs_image_at(tiles, 0, source_pixel(atlas, y, atlas->tile_height));
        for (int x = 0; x < sheet->width; x++)
            *rs_image_at(sheet, x, y) = row[source_pixel(atlas, x, atlas->tile_width)];
    }
    return rs_png_encode(sheet);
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

void rs_export_tileset_add_atlas(const RsExportGroup *group, const RsExporter *exporter,
                                 GHashTable *files)
{
    RsAtlas atlas = rs_export_atlas(group, exporter);
    rs_export_tileset_add(files, group->theme->id, atlas.suffix,
                          rs_atlas_encode(&atlas, group->theme->atlas));
}

void rs_export_tileset_add_theme(const RsExportGroup *group, GHashTable *files)
{
    rs_export_tileset_add_atlas(group, &rs_exporter_json, files);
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
