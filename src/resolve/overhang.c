#include "resolve/overhang.h"

#include "resolve/resolver.h"

/* The piece on a tile's own cell exists even where the tile shows nothing. */
static gboolean shows(const RsTheme *theme, RsCell cell)
{
    const RsPiece *piece = &theme->pieces[rs_cell_piece(cell) - 1];
    for (int frame = 0; frame < piece->frame_count; frame++)
        RS_RECT_EACH (at, piece[frame].rect)
            if (rs_image_at(theme->atlas, at.x, at.y)->a)
                return TRUE;
    return FALSE;
}

static void add_strip(const RsFinished *finished, RsRect strip, GArray *pieces)
{
    const RsTheme *theme = finished->theme;
    if (rs_rect_is_empty(strip))
        return;
    RsRect anchors = {0};
    for (int layer = 0; layer < theme->layer_count; layer++) {
        RsPoint offset = theme->program->sources[layer].offset;
        anchors =
            rs_rect_union(anchors, rs_rect_intersect(rs_rect_shift(strip, -offset.x, -offset.y),
                                                     rs_resolver_anchors(finished->resolver)));
    }
    gsize area = (gsize)strip.width * strip.height;
    g_autofree RsCell *cells = g_new0(RsCell, area * theme->layer_count + 1);
    RsCell *layers[RS_THEME_MAX_LAYERS];
    for (int layer = 0; layer < theme->layer_count; layer++)
        layers[layer] = cells + area * layer;
    rs_resolver_draw(finished->resolver, anchors, &(RsLayerGrids){strip, layers, NULL});
    const RsCell *cell = cells;
    for (int layer = 0; layer < theme->layer_count; layer++) {
        RS_RECT_EACH (at, strip) {
            if (*cell && shows(theme, *cell))
                g_array_append_vals(pieces, &(RsPatchCell){layer, at.x, at.y, *cell}, 1);
            cell++;
        }
    }
}

GArray *rs_finished_overhang(const RsFinished *finished)
{
    int width = finished->width, height = finished->height;
    RsRect anchors = rs_resolver_anchors(finished->resolver), all = {0, 0, width, height};
    for (int layer = 0; layer < finished->theme->layer_count; layer++)
        all = rs_rect_union(all,
                            rs_rect_move(anchors, finished->theme->program->sources[layer].offset));
    GArray *pieces = g_array_new(FALSE, FALSE, sizeof(RsPatchCell));
    add_strip(finished, (RsRect){all.x, all.y, all.width, -all.y}, pieces);
    add_strip(finished, (RsRect){all.x, 0, -all.x, height}, pieces);
    add_strip(finished, (RsRect){width, 0, all.x + all.width - width, height}, pieces);
    add_strip(finished, (RsRect){all.x, height, all.width, all.y + all.height - height}, pieces);
    return pieces;
}

RsRect rs_finished_art_bounds(const RsFinished *finished)
{
    RsRect bounds = rs_room_bounds(finished->room);
    g_autoptr(GArray) pieces = rs_finished_overhang(finished);
    RS_ARRAY_EACH (const RsPatchCell, piece, pieces)
        bounds = rs_rect_union(bounds, (RsRect){piece->x, piece->y, 1, 1});
    return bounds;
}
