#include "render/render.h"

guint64 rs_render_layers_above(const RsTheme *theme)
{
    guint64 mask = 0;
    for (int layer = 0; layer < theme->layer_count; layer++)
        mask |= (guint64)(theme->layers[layer].above != FALSE) << layer;
    return mask;
}

void rs_render_cell(const RsTheme *theme, RsCell cell, gint64 time_ms, RsImage *target, int x,
                    int y)
{
    if (!cell)
        return;
    const RsPiece *piece = &theme->pieces[rs_cell_piece(cell) - 1];
    gboolean opaque = piece->opaque;
    if (piece->frame_count > 1)
        piece += rs_piece_frame(piece, time_ms, NULL);
    if (opaque && rs_cell_turn(cell) == RS_TURN_NONE)
        rs_image_copy(target, x, y, theme->atlas, piece->rect);
    else
        rs_image_draw(target, x, y, theme->atlas, piece->rect, rs_cell_turn(cell));
}

/* The highest shown layer whose piece hides all below it, or 0. */
static int lowest_visible(const RsFinished *finished, guint64 layers, int place)
{
    const RsTheme *theme = finished->theme;
    for (int layer = theme->layer_count - 1; layer > 0; layer--) {
        RsCell cell = finished->layers[layer][place];
        if (cell && layers >> layer & 1 && theme->pieces[rs_cell_piece(cell) - 1].opaque)
            return layer;
    }
    return 0;
}

void rs_render_cells(const RsFinished *finished, RsRect region, guint64 layers, gint64 time_ms,
                     RsImage *target, int x, int y)
{
    const RsTheme *theme = finished->theme;
    RsRect cells = rs_rect_intersect(region, (RsRect){0, 0, finished->width, finished->height});
    for (int row = cells.y; row < cells.y + cells.height; row++) {
        for (int column = cells.x; column < cells.x + cells.width; column++) {
            int place = row * finished->width + column;
            for (int layer = lowest_visible(finished, layers, place); layer < theme->layer_count;
                 layer++)
                if (layers >> layer & 1)
                    rs_render_cell(theme, finished->layers[layer][place], time_ms, target,
                                   x + (column - region.x) * theme->tile_width,
                                   y + (row - region.y) * theme->tile_height);
        }
    }
}

RsImage *rs_render(const RsFinished *finished, RsRect region)
{
    const RsTheme *theme = finished->theme;
    RsImage *image =
        rs_image_new(region.width * theme->tile_width, region.height * theme->tile_height);
    rs_render_cells(finished, region, RS_ALL_LAYERS, 0, image, 0, 0);
    return image;
}

/* The mean of the pixels in `area`, each counted by how opaque it is. */
static RsPixel mean_of(const RsImage *image, RsRect area)
{
    guint64 r = 0, g = 0, b = 0, a = 0;
    for (int y = area.y; y < area.y + area.height; y++) {
        const RsPixel *row = rs_image_at(image, area.x, y);
        for (int x = 0; x < area.width; x++) {
            r += (guint64)row[x].r * row[x].a;
            g += (guint64)row[x].g * row[x].a;
            b += (guint64)row[x].b * row[x].a;
            a += row[x].a;
        }
    }
    return a ? (RsPixel){r / a, g / a, b / a, a / ((guint64)area.width * area.height)}
             : (RsPixel){0};
}

/* The pixels, of `whole`, that the `index`th of `count` stands for; at most `most` of them. */
static RsPoint share_of(int index, int count, gint64 whole, int most)
{
    int first = (int)(index * whole / count), end = (int)((index + 1) * whole / count);
    return (RsPoint){first, MIN(end - first, most)};
}

RsImage *rs_render_thumbnail(const RsFinished *finished, int width, int height)
{
    const RsTheme *theme = finished->theme;
    int tile_width = theme->tile_width, tile_height = theme->tile_height;
    gint64 full_width = (gint64)finished->width * tile_width;
    gint64 full_height = (gint64)finished->height * tile_height;
    if (full_width <= width && full_height <= height)
        return rs_render(finished, (RsRect){0, 0, finished->width, finished->height});
    if (full_width * height > full_height * width)
        height = (int)MAX(full_height * width / full_width, 1);
    else
        width = (int)MAX(full_width * height / full_height, 1);

    /* Pixels are worked out in batches that need at most SPAN cells each way. None looks at more
     * than a cell's worth, so a huge room costs no more than its thumbnail's area. */
    enum {
        SPAN = 8
    };
    RsImage *thumbnail = rs_image_new(width, height);
    g_autoptr(RsImage) patch = rs_image_new(SPAN * tile_width, SPAN * tile_height);
    int across = (int)CLAMP((gint64)(SPAN - 2) * width / finished->width, 1, width);
    int down = (int)CLAMP((gint64)(SPAN - 2) * height / finished->height, 1, height);
    for (RsRect batch = {0};
         rs_rect_next_block(rs_image_bounds(thumbnail), across, down, &batch);) {
        RsPoint left = share_of(batch.x, width, full_width, tile_width);
        RsPoint top = share_of(batch.y, height, full_height, tile_height);
        RsPoint right = share_of(batch.x + batch.width - 1, width, full_width, tile_width);
        RsPoint bottom = share_of(batch.y + batch.height - 1, height, full_height, tile_height);
        RsRect cells = {left.x / tile_width, top.x / tile_height};
        cells.width = (right.x + right.y - 1) / tile_width - cells.x + 1;
        cells.height = (bottom.x + bottom.y - 1) / tile_height - cells.y + 1;
        rs_image_fill(patch, (RsRect){0, 0, cells.width * tile_width, cells.height * tile_height},
                      (RsPixel){0});
        rs_render_cells(finished, cells, RS_ALL_LAYERS, 0, patch, 0, 0);
        for (int y = batch.y; y < batch.y + batch.height; y++) {
            RsPoint rows = share_of(y, height, full_height, tile_height);
            for (int x = batch.x; x < batch.x + batch.width; x++) {
                RsPoint columns = share_of(x, width, full_width, tile_width);
                RsRect area = {columns.x - cells.x * tile_width, rows.x - cells.y * tile_height,
                               columns.y, rows.y};
                *rs_image_at(thumbnail, x, y) =
                    mean_of(patch, rs_rect_intersect(area, rs_image_bounds(patch)));
            }
        }
    }
    return thumbnail;
}
