#include "editor/raster.h"

#include "editor/texture.h"
#include "render/marker_art.h"
#include "render/render.h"

#define CHUNK_SIDE 128
#define MAX_SPRITE_BYTES ((gsize)24 * 1024 * 1024)
#define RECENT_SPRITES 1024
#define SMALLEST_GRID_CELL 6

/* One cell as it shows, in GDK_MEMORY_DEFAULT. */
typedef struct {
    guint64 key;
    guint32 pixels[];
} Sprite;

typedef struct {
    RsRect area;  /* in the picture */
    RsRect stale; /* the part to repaint */
    gint64 next_frame;
    GskRenderNode *node;
    guint32 pixels[CHUNK_SIDE * CHUNK_SIDE];
} Chunk;

struct RsRaster {
    RsRasterStyle style;
    GHashTable *chunks;  /* by their place */
    GHashTable *sprites; /* a set, by key */
    const Sprite *recent[RECENT_SPRITES];
};

static void chunk_free(gpointer data)
{
    Chunk *chunk = data;
    g_clear_pointer(&chunk->node, gsk_render_node_unref);
    g_free(chunk);
}

RsRaster *rs_raster_new(void)
{
    RsRaster *raster = g_new0(RsRaster, 1);
    raster->chunks = g_hash_table_new_full(NULL, NULL, NULL, chunk_free);
    raster->sprites = g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, NULL);
    return raster;
}

void rs_raster_free(RsRaster *raster)
{
    g_hash_table_unref(raster->chunks);
    g_hash_table_unref(raster->sprites);
    g_free(raster);
}

static void forget_sprites(RsRaster *raster)
{
    g_hash_table_remove_all(raster->sprites);
    memset(raster->recent, 0, sizeof raster->recent);
}

void rs_raster_reset(RsRaster *raster)
{
    forget_sprites(raster);
    rs_raster_invalidate(raster, NULL);
}

static RsRect pixels_of(const RsRasterStyle *style, RsRect cells)
{
    int left = cells.x / style->stride, top = cells.y / style->stride;
    int right = (cells.x + cells.width + style->stride - 1) / style->stride;
    int bottom = (cells.y + cells.height + style->stride - 1) / style->stride;
    return (RsRect){left * style->cell_width, top * style->cell_height,
                    (right - left) * style->cell_width, (bottom - top) * style->cell_height};
}

void rs_raster_invalidate(RsRaster *raster, const RsRect *cells)
{
    if (!cells)
        g_hash_table_remove_all(raster->chunks);
    GHashTableIter iter;
    g_hash_table_iter_init(&iter, raster->chunks);
    for (gpointer data; g_hash_table_iter_next(&iter, NULL, &data);) {
        Chunk *chunk = data;
        RsRect part = rs_rect_intersect(chunk->area, pixels_of(&raster->style, *cells));
        chunk->stale = rs_rect_union(chunk->stale, part);
    }
}

/* Cells with one key look the same; 0 is an empty cell. It brings `*next_frame` forward. */
static guint64 key_of(const RsRasterStyle *style, int x, int y, gint64 time_ms, gint64 *next_frame)
{
    const RsFinished *finished = style->finished;
    if (!finished)
        return rs_room_get(style->room, x, y);
    guint64 key = 0;
    for (int layer = 0; layer < finished->theme->layer_count; layer++) {
        guint64 cell = finished->layers[layer][y * finished->width + x];
        if (!cell)
            continue;
        const RsPiece *piece = &finished->theme->pieces[rs_cell_piece(cell) - 1];
        if (piece->frame_count > 1) {
            gint64 until = 0;
            cell += rs_piece_frame(piece, time_ms, &until);
            *next_frame = MIN(*next_frame, until);
        }
        key = (key ^ cell) * G_GUINT64_CONSTANT(0x9e3779b97f4a7c15);
        key ^= key >> 29;
    }
    return key;
}

static RsImage *draw_cell(const RsRasterStyle *style, int x, int y, gint64 time_ms)
{
    if (!style->finished) {
        RsImage *image = rs_image_new(style->cell_width, style->cell_height);
        rs_marker_art_draw(style->room->markers, rs_room_get(style->room, x, y), image,
                           rs_image_bounds(image));
        return image;
    }
    const RsTheme *theme = style->finished->theme;
    g_autoptr(RsImage) tile = rs_image_new(theme->tile_width, theme->tile_height);
    rs_render_cells(style->finished, (RsRect){x, y, 1, 1}, RS_ALL_LAYERS, time_ms, tile, 0, 0);
    return rs_texture_resample(tile, rs_image_bounds(tile), style->cell_width, style->cell_height);
}

static void draw_guides(const RsRasterStyle *style, RsImage *image, gboolean empty)
{
    int width = image->width, height = image->height;
    if (MIN(width, height) < SMALLEST_GRID_CELL)
        return;
    if (style->grid || (!style->finished && !empty)) {
        RsPixel line = style->finished || empty ? (RsPixel){170, 170, 180, 90}
                                                : (RsPixel){0, 0, 0, style->grid ? 70 : 14};
        rs_image_tint(image, (RsRect){0, 0, width, 1}, line);
        rs_image_tint(image, (RsRect){0, 1, 1, height - 1}, line);
    } else if (empty && style->dots && MIN(width, height) >= 2 * SMALLEST_GRID_CELL) {
        rs_image_tint(image, (RsRect){width / 2 - 1, height / 2 - 1, 2, 2},
                      (RsPixel){140, 140, 150, 80});
    }
}

static Sprite *make_sprite(RsRaster *raster, guint64 key, int x, int y, gint64 time_ms)
{
    const RsRasterStyle *style = &raster->style;
    gsize row = style->cell_width * sizeof(guint32), bytes = row * style->cell_height;
    if (g_hash_table_size(raster->sprites) * (bytes + 64) > MAX_SPRITE_BYTES)
        forget_sprites(raster);
    g_autoptr(RsImage) image = draw_cell(style, x, y, time_ms);
    draw_guides(style, image, key == 0);
    g_autoptr(GdkTexture) texture = rs_texture_new(image);
    Sprite *sprite = g_malloc(sizeof(Sprite) + bytes);
    sprite->key = key;
    gdk_texture_download(texture, (guchar *)sprite->pixels, row);
    g_hash_table_add(raster->sprites, sprite);
    return sprite;
}

static const Sprite *sprite_at(RsRaster *raster, int x, int y, gint64 time_ms, gint64 *next_frame)
{
    guint64 key = key_of(&raster->style, x, y, time_ms, next_frame);
    const Sprite *sprite = raster->recent[key % RECENT_SPRITES];
    if (!sprite || sprite->key != key)
        sprite = g_hash_table_lookup(raster->sprites, &key);
    if (!sprite)
        sprite = make_sprite(raster, key, x, y, time_ms);
    return raster->recent[key % RECENT_SPRITES] = sprite;
}

static void copy_sprite(Chunk *chunk, const Sprite *sprite, RsRect cell)
{
    RsRect stale = chunk->stale;
    int left = MAX(cell.x, stale.x), right = MIN(cell.x + cell.width, stale.x + stale.width);
    int top = MAX(cell.y, stale.y), bottom = MIN(cell.y + cell.height, stale.y + stale.height);
    for (int y = top; y < bottom; y++)
        memcpy(&chunk->pixels[(y - chunk->area.y) * chunk->area.width + left - chunk->area.x],
               &sprite->pixels[(y - cell.y) * cell.width + left - cell.x],
               (right - left) * sizeof(guint32));
}

static gboolean draws_with_cairo(void)
{
    g_autoptr(GtkNative) window = g_list_model_get_item(gtk_window_get_toplevels(), 0);
    return window && GSK_IS_CAIRO_RENDERER(gtk_native_get_renderer(window));
}

/* The cairo renderer converts every texture again in every frame, even one that it then clips
 * away; the others upload every cairo node again. */
static GskRenderNode *new_node(Chunk *chunk)
{
    RsRect at = chunk->area;
    graphene_rect_t bounds = GRAPHENE_RECT_INIT(at.x, at.y, at.width, at.height);
    int row_bytes = at.width * (int)sizeof(guint32);
    if (!draws_with_cairo()) {
        g_autoptr(GBytes) bytes = g_bytes_new(chunk->pixels, (gsize)row_bytes * at.height);
        g_autoptr(GdkTexture) texture =
            gdk_memory_texture_new(at.width, at.height, GDK_MEMORY_DEFAULT, bytes, row_bytes);
        return gsk_texture_node_new(texture, &bounds);
    }
    cairo_surface_t *surface = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, at.width, at.height);
    memcpy(cairo_image_surface_get_data(surface), chunk->pixels, (gsize)row_bytes * at.height);
    cairo_surface_mark_dirty(surface);
    GskRenderNode *node = gsk_cairo_node_new(&bounds);
    cairo_t *cairo = gsk_cairo_node_get_draw_context(node);
    cairo_set_source_surface(cairo, surface, at.x, at.y);
    cairo_paint(cairo);
    cairo_destroy(cairo);
    cairo_surface_destroy(surface);
    return node;
}

static void repaint(RsRaster *raster, Chunk *chunk, gint64 time_ms)
{
    int width = raster->style.cell_width, height = raster->style.cell_height;
    int stride = raster->style.stride;
    RsRect stale = chunk->stale;
    if (raster->style.glance) {
        rs_glance_at(raster->style.glance,
                     (RsRect){stale.x / width * stride, stale.y / height * stride,
                              (stale.width / width + 2) * stride,
                              (stale.height / height + 2) * stride});
        stride = 1;
    }
    for (int row = stale.y / height; row * height < stale.y + stale.height; row++)
        for (int column = stale.x / width; column * width < stale.x + stale.width; column++)
            copy_sprite(
                chunk,
                sprite_at(raster, column * stride, row * stride, time_ms, &chunk->next_frame),
                (RsRect){column * width, row * height, width, height});
    chunk->stale = (RsRect){0};

    g_clear_pointer(&chunk->node, gsk_render_node_unref);
    chunk->node = new_node(chunk);
}

static Chunk *fresh_chunk(RsRaster *raster, int column, int row, RsRect picture, gint64 time_ms)
{
    gpointer place = GUINT_TO_POINTER((guint)row << 16 | (guint)column);
    Chunk *chunk = g_hash_table_lookup(raster->chunks, place);
    if (!chunk) {
        chunk = g_new0(Chunk, 1);
        chunk->area = rs_rect_intersect(
            picture, (RsRect){column * CHUNK_SIDE, row * CHUNK_SIDE, CHUNK_SIDE, CHUNK_SIDE});
        g_hash_table_insert(raster->chunks, place, chunk);
    }
    if (time_ms >= chunk->next_frame) {
        chunk->stale = chunk->area;
        chunk->next_frame = G_MAXINT64;
    }
    if (!rs_rect_is_empty(chunk->stale) &&
        (!raster->style.glance || g_get_monotonic_time() < raster->style.deadline))
        repaint(raster, chunk, time_ms);
    return chunk;
}

static gboolean is_beyond(gpointer place, gpointer chunk, gpointer area)
{
    return rs_rect_is_empty(rs_rect_intersect(((Chunk *)chunk)->area, *(RsRect *)area));
}

static gboolean looks_same(const RsRasterStyle *a, const RsRasterStyle *b)
{
    return !a->finished == !b->finished && !a->glance == !b->glance &&
           a->cell_width == b->cell_width && a->cell_height == b->cell_height &&
           a->stride == b->stride && a->grid == b->grid && a->dots == b->dots;
}

gint64 rs_raster_draw(RsRaster *raster, const RsRasterStyle *style, RsRect area, gint64 time_ms,
                      GtkSnapshot *snapshot)
{
    if (!looks_same(style, &raster->style))
        rs_raster_reset(raster);
    raster->style = *style;
    RsRect picture = pixels_of(style, rs_room_bounds(style->room));
    area = rs_rect_intersect(area, picture);
    g_hash_table_foreach_remove(raster->chunks, is_beyond, &area);
    gint64 next_frame = G_MAXINT64;
    for (int row = area.y / CHUNK_SIDE; row * CHUNK_SIDE < area.y + area.height; row++) {
        for (int column = area.x / CHUNK_SIDE; column * CHUNK_SIDE < area.x + area.width;
             column++) {
            const Chunk *chunk = fresh_chunk(raster, column, row, picture, time_ms);
            if (chunk->node)
                gtk_snapshot_append_node(snapshot, chunk->node);
            next_frame =
                MIN(next_frame, rs_rect_is_empty(chunk->stale) ? chunk->next_frame : time_ms);
        }
    }
    return next_frame;
}
