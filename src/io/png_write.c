#include "io/png_bands.h"

#include <libdeflate.h>
#include <png.h>

/* libdeflate is the quicker by far, but takes only whole pictures. Larger ones go in bands.
 */
#define WHOLE_PICTURE_SIZE (16 * 1024 * 1024)

struct RsPngWriter {
    struct libdeflate_compressor *compressors[10]; /* by level, made when first needed */
    RsBuffer rows, packed;
};

static int palette_place(RsPalette *palette, RsPixel pixel)
{
    guint32 key = pixel.r | pixel.g << 8 | pixel.b << 16 | (guint32)pixel.a << 24;
    guint slot = key * 0x9e3779b1U >> 16;
    for (;; slot++) {
        guint16 *place = &palette->slots[slot % G_N_ELEMENTS(palette->slots)];
        if (*place == 0) {
            if (palette->count == RS_PALETTE_MAX)
                return -1;
            palette->colours[palette->count] = pixel;
            *place = ++palette->count;
        }
        if (memcmp(&palette->colours[*place - 1], &pixel, sizeof pixel) == 0)
            return *place - 1;
    }
}

gboolean rs_palette_index(RsPalette *palette, const RsPixel *pixels, gsize count, guint8 *places)
{
    for (gsize i = 0; i < count; i++) {
        int place = palette_place(palette, pixels[i].a ? pixels[i] : (RsPixel){0});
        if (place < 0)
            return FALSE;
        places[i] = place;
    }
    return TRUE;
}

RsPngWriter *rs_png_writer_new(void)
{
    return g_new0(RsPngWriter, 1);
}

void rs_png_writer_free(RsPngWriter *writer)
{
    for (gsize i = 0; i < G_N_ELEMENTS(writer->compressors); i++)
        libdeflate_free_compressor(writer->compressors[i]);
    rs_buffer_clear(&writer->rows);
    rs_buffer_clear(&writer->packed);
    g_free(writer);
}

static void on_write(png_struct *png, png_byte *bytes, size_t size)
{
    rs_buffer_add(png_get_io_ptr(png), bytes, size);
}

/* With a sound source, libpng fails only for want of memory. */
static void on_error(png_struct *png, const char *message)
{
    g_error("%s", message);
}

static void write_head(png_struct *png, png_info *info, const RsPngSource *source)
{
    const RsPalette *palette = source->palette;
    png_set_IHDR(png, info, source->width, source->height, MIN(source->bits, 8),
                 palette ? PNG_COLOR_TYPE_PALETTE : PNG_COLOR_TYPE_RGBA, PNG_INTERLACE_NONE,
                 PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    png_color colours[RS_PALETTE_MAX];
    png_byte alphas[RS_PALETTE_MAX];
    int see_through = 0;
    for (int i = 0; palette && i < palette->count; i++) {
        RsPixel colour = palette->colours[i];
        colours[i] = (png_color){colour.r, colour.g, colour.b};
        alphas[i] = colour.a;
        if (colour.a < 255)
            see_through = i + 1;
    }
    if (palette)
        png_set_PLTE(png, info, colours, palette->count);
    if (see_through > 0)
        png_set_tRNS(png, info, alphas, see_through, NULL);
    png_write_info(png, info);
}

/* PNG's "Sub" filter, on the four bytes of a pixel at once. */
static void subtract_left(guint8 *row, int width)
{
    const guint32 high = 0x80808080U;
    guint32 left = 0;
    for (int x = 0; x < width; x++, row += sizeof left) {
        guint32 pixel;
        memcpy(&pixel, row, sizeof pixel);
        guint32 step = ((pixel | high) - (left & ~high)) ^ ((pixel ^ ~left) & high);
        memcpy(row, &step, sizeof step);
        left = pixel;
    }
}

void rs_png_fill_strip(const RsPngSource *source, gpointer data, int y, guint8 *rows, gsize stride)
{
    source->fill(y, rows + 1, stride, data);
    for (int row = 0; row < source->strip_height; row++, rows += stride) {
        rows[0] = source->smooth;
        if (source->smooth)
            subtract_left(rows + 1, source->width);
    }
}

static void write_whole(RsPngWriter *writer, const RsPngSource *source, gsize stride,
                        png_struct *png)
{
    gsize size = stride * source->height;
    guint8 *rows = (guint8 *)rs_buffer_reserve(&writer->rows, size);
    for (int y = 0; y < source->height; y += source->strip_height)
        rs_png_fill_strip(source, source->data, y, rows + y * stride, stride);
    struct libdeflate_compressor **compressor = &writer->compressors[source->level];
    if (!*compressor)
        *compressor = libdeflate_alloc_compressor(source->level);
    if (!*compressor)
        g_error("out of memory");
    gsize most = libdeflate_zlib_compress_bound(*compressor, size);
    guint8 *packed = (guint8 *)rs_buffer_reserve(&writer->packed, most);
    png_write_chunk(png, (const png_byte *)"IDAT", packed,
                    libdeflate_zlib_compress(*compressor, rows, size, packed, most));
}

static void write_piece(const RsBuffer *piece, gpointer png)
{
    png_write_chunk(png, (const png_byte *)"IDAT", (const png_byte *)piece->bytes, piece->length);
}

void rs_png_write(RsPngWriter *writer, const RsPngSource *source, RsBuffer *out)
{
    png_struct *png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, on_error, NULL);
    png_info *info = png_create_info_struct(png);
    if (!info)
        g_error("out of memory");
    png_set_write_fn(png, out, on_write, NULL);
    png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
    write_head(png, info, source);
    gsize stride = 1 + ((gsize)source->width * source->bits + 7) / 8;
    if (stride * source->height <= WHOLE_PICTURE_SIZE)
        write_whole(writer, source, stride, png);
    else
        rs_png_compress_bands(source, stride, write_piece, png);
    png_write_chunk(png, (const png_byte *)"IEND", NULL, 0);
    png_destroy_write_struct(&png, &info);
}

typedef struct {
    const guint8 *bytes;
    gsize row_size;
} Rows;

static void copy_row(int y, guint8 *row, gsize stride, gpointer data)
{
    const Rows *rows = data;
    memcpy(row, rows->bytes + y * rows->row_size, rows->row_size);
}

GBytes *rs_png_encode(const RsImage *image)
{
    gsize count = (gsize)image->width * image->height;
    g_autofree guint8 *places = g_malloc(count);
    RsPalette palette = {0};
    Rows rows = {places, image->width};
    RsPngSource source = {image->width, image->height, &palette, 8, 1, copy_row, &rows, .level = 4};
    if (!rs_palette_index(&palette, image->pixels, count, places)) {
        rows = (Rows){(const guint8 *)image->pixels, image->width * sizeof(RsPixel)};
        source.palette = NULL;
        source.bits = 32;
    }
    g_autoptr(RsPngWriter) writer = rs_png_writer_new();
    RsBuffer out = {0};
    rs_png_write(writer, &source, &out);
    return rs_buffer_steal(&out);
}
