/* PNG: the room's picture, and on request each layer alone. */
#include "base/error.h"
#include "formats/export/exporter.h"
#include "formats/export/values.h"
#include "render/png_renderer.h"

static gboolean list_suffixes(const RsExportGroup *group, GPtrArray *suffixes, GError **error)
{
    g_ptr_array_add(suffixes, g_strdup(".png"));
    if (group->split_layers)
        rs_export_layer_suffixes(group->theme, ".png", suffixes);
    return TRUE;
}

static gboolean check_room(const RsExportRoom *export, GError **error)
{
    int width = export->room->width * export->theme->tile_width * export->group->scale;
    int height = export->room->height * export->theme->tile_height * export->group->scale;
    if (width <= RS_PNG_RENDERER_MAX_SIDE && height <= RS_PNG_RENDERER_MAX_SIDE)
        return TRUE;
    return rs_error_at(error, rs_export_room_source(export), 0, 0,
                       "its picture would be %dx%d pixels, and the limit is %d a side; use a "
                       "smaller scale, or split the room",
                       width, height, RS_PNG_RENDERER_MAX_SIDE);
}

static gpointer make_renderer(const RsExportRoom *export)
{
    RsPngRenderer *renderer = rs_png_renderer_new(export->theme);
    rs_png_renderer_set_jobs(renderer, export->group->jobs);
    return renderer;
}

static void write_room(RsExportRoom *export, guint part, RsBuffer *out)
{
    static const RsExportCache renderer = {make_renderer, (GDestroyNotify)rs_png_renderer_free};
    guint64 layers = part == 0 ? RS_ALL_LAYERS : (guint64)1 << (part - 1);
    rs_png_renderer_write(rs_export_room_cached(export, &renderer), export->finished, layers,
                          export->group->scale, out);
}

const RsExporter rs_exporter_png = {
    .name = "png",
    .title = "PNG picture",
    .summary = "A picture of each room",
    .list_suffixes = list_suffixes,
    .check_room = check_room,
    .write_room = write_room,
};
