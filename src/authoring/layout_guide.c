#include "authoring/layout_guide.h"

#include "render/label.h"

static RsPixel shade(guint32 colour, int percent)
{
    RsPixel pixel = rs_pixel_from_colour(colour);
    return (RsPixel){pixel.r * percent / 100, pixel.g * percent / 100, pixel.b * percent / 100,
                     255};
}

/* The bit of the neighbour at dx,dy. */
static int neighbour_bit(int dx, int dy)
{
    static const int bits[3][3] = {{RS_NW, RS_N, RS_NE}, {RS_W, 0, RS_E}, {RS_SW, RS_S, RS_SE}};
    return bits[dy + 1][dx + 1];
}

static int rim_width(const RsImage *tile)
{
    return MAX(MIN(tile->width, tile->height) / 8, 1);
}

static gboolean is_rim(const RsImage *tile, RsLayoutKind kind, int mask, int x, int y)
{
    int rim = rim_width(tile);
    int dx = (x >= tile->width - rim) - (x < rim), dy = (y >= tile->height - rim) - (y < rim);
    int needed = neighbour_bit(dx, 0) | neighbour_bit(0, dy);
    if (kind == RS_LAYOUT_BLOB)
        needed |= neighbour_bit(dx, dy);
    return (mask & needed) != needed;
}

/* In a tile of a dual grid, each quarter lies over one cell. */
static gboolean is_covered(const RsImage *tile, int mask, int x, int y)
{
    return mask & neighbour_bit(x < tile->width / 2 ? -1 : 1, y < tile->height / 2 ? -1 : 1);
}

static void draw_tile(RsImage *tile, RsLayoutKind kind, int mask, guint32 colour)
{
    int rim = rim_width(tile);
    RS_RECT_EACH (at, rs_image_bounds(tile)) {
        RsPixel *pixel = rs_image_at(tile, at.x, at.y);
        gboolean dark = kind != RS_LAYOUT_CORNERS && is_rim(tile, kind, mask, at.x, at.y);
        for (int near = 0; kind == RS_LAYOUT_CORNERS && near < 4; near++)
            dark |= !is_covered(tile, mask, at.x + (near & 1 ? rim : -rim),
                                at.y + (near & 2 ? rim : -rim));
        *pixel = shade(colour, dark ? 45 : 100);
        if (kind == RS_LAYOUT_CORNERS && !is_covered(tile, mask, at.x, at.y))
            *pixel = (RsPixel){0};
    }
}

static void draw_whole_tiles(RsImage *guide, const RsLayout *layout, RsImage *tile, guint32 colour,
                             gboolean numbered)
{
    int scale = MAX(MIN(tile->width, tile->height) / 32, 1);
    for (int i = 0; i < layout->columns * layout->rows; i++) {
        int mask = layout->masks[i];
        if (mask < 0)
            continue;
        draw_tile(tile, layout->kind, mask, colour);
        g_autofree char *number = g_strdup_printf("%d", mask);
        /* On a dual grid a number would lie half over the floor. */
        if (numbered && layout->kind != RS_LAYOUT_CORNERS)
            rs_label_draw(tile, (tile->width - scale * rs_label_width(number) + 1) / 2,
                          (tile->height - scale * RS_LABEL_CAPITAL_HEIGHT) / 2, number, scale,
                          rs_pixel_from_colour(0xffffff));
        rs_image_copy(guide, i % layout->columns * tile->width, i / layout->columns * tile->height,
                      tile, rs_image_bounds(tile));
    }
}

/* Puts each quarter of each tile where the layout would take it from. Fuller masks come last, so
 * that a quarter which serves several shows the case it was made for. */
static void draw_quarters(RsImage *guide, const RsLayout *layout, RsImage *tile, guint32 colour,
                          int top)
{
    int width = tile->width / 2, height = tile->height / 2;
    for (int mask = 0; mask < 256; mask++) {
        if (rs_layout_slot(layout->kind, mask) != mask)
            continue;
        draw_tile(tile, layout->kind, mask, colour);
        for (int quarter = 0; quarter < 4; quarter++) {
            RsPoint from = layout->quarter(mask, quarter % 2, quarter / 2, NULL);
            rs_image_copy(guide, from.x * width, top + from.y * height, tile,
                          (RsRect){quarter % 2 * width, quarter / 2 * height, width, height});
        }
    }
}

/* Shows where one tile ends and the next begins. */
static void chequer(RsImage *guide, const RsImage *tile)
{
    RS_RECT_EACH (at, rs_image_bounds(guide)) {
        RsPixel *pixel = rs_image_at(guide, at.x, at.y);
        if (pixel->a && (at.x / tile->width + at.y / tile->height) % 2)
            *pixel = rs_pixel_over((RsPixel){0, 0, 0, 24}, *pixel);
    }
}

RsImage *rs_layout_guide_draw(const RsLayout *layout, int tile_width, int tile_height,
                              guint32 colour, gboolean numbered)
{
    RsImage *guide = rs_image_new(layout->columns * tile_width, layout->rows * tile_height);
    g_autoptr(RsImage) tile = rs_image_new(tile_width, tile_height);
    if (layout->masks)
        draw_whole_tiles(guide, layout, tile, colour, numbered);
    else
        draw_quarters(guide, layout, tile, colour, 0);
    if (layout->face)
        draw_quarters(guide, rs_layout_find(layout->face), tile, colour - (colour >> 2 & 0x3f3f3f),
                      layout->face_row * tile_height);
    chequer(guide, tile);
    return guide;
}
