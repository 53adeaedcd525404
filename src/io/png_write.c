#include "io/png_write.h"

#include "io/file.h"

#include <libdeflate.h>
#include <zlib.h>

/* libdeflate is the quicker by far, but takes only whole pictures. Larger ones go through zlib. */
#define WHOLE_PICTURE_SIZE (16 * 1024 * 1024)
#define CHUNK_SIZE (256 * 1024)

struct RsPngWriter {
    struct libdeflate_compressor *compressors[10]; /* by level, made when first needed */
    RsBuffer rows;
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
    g_free(writer);
}

static void put_number(void *at, guint32 value)
{
    value = GUINT32_TO_BE(value);
    memcpy(at, &value, sizeof value);
}

/* Where a chunk's data goes. Nothing else may be written before end_chunk(). */
static guint8 *begin_chunk(RsBuffer *out, const char type[4], gsize most)
{
    guint8 *start = (guint8 *)rs_buffer_reserve(out, most + 12);
    memcpy(start + 4, type, 4);
    return start + 8;
}

static void end_chunk(RsBuffer *out, gsize size)
{
    char *start = out->bytes + out->length;
    put_number(start, size);
    put_number(start + 8 + size, libdeflate_crc32(0, start + 4, size + 4));
    out->length += size + 12;
}

static void write_head(const RsPngSource *source, RsBuffer *out)
{
    const RsPalette *palette = source->palette;
    rs_buffer_text(out, "\x89PNG\r\n\x1a\n");
    guint8 *data = begin_chunk(out, "IHDR", 13);
    put_number(data, source->width);
    put_number(data + 4, source->height);
    memcpy(data + 8, (guint8[5]){MIN(source->bits, 8), palette ? 3 : 6}, 5);
    end_chunk(out, 13);
    if (!palette)
        return;

    int see_through = 0;
    data = begin_chunk(out, "PLTE", 3 * RS_PALETTE_MAX);
    for (int i = 0; i < palette->count; i++) {
        memcpy(data + 3 * i, &palette->colours[i], 3);
        if (palette->colours[i].a < 255)
            see_through = i + 1;
    }
    end_chunk(out, 3 * palette->count);
    if (see_through == 0)
        return;
    data = begin_chunk(out, "tRNS", see_through);
    for (int i = 0; i < see_through; i++)
        data[i] = palette->colours[i].a;
    end_chunk(out, see_through);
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

/* Each row begins with the number of its filter. */
static void fill_strip(const RsPngSource *source, int y, guint8 *rows, gsize stride)
{
    source->fill(y, rows + 1, stride, source->data);
    for (int row = 0; row < source->strip_height; row++, rows += stride) {
        rows[0] = source->smooth;
        if (source->smooth)
            subtract_left(rows + 1, source->width);
    }
}

static void write_whole(RsPngWriter *writer, const RsPngSource *source, gsize stride, RsBuffer *out)
{
    gsize size = stride * source->height;
    guint8 *rows = (guint8 *)rs_buffer_reserve(&writer->rows, size);
    for (int y = 0; y < source->height; y += source->strip_height)
        fill_strip(source, y, rows + y * stride, stride);
    struct libdeflate_compressor **compressor = &writer->compressors[source->level];
    if (!*compressor)
        *compressor = libdeflate_alloc_compressor(source->level);
    if (!*compressor)
        g_error("out of memory");
    gsize most = libdeflate_zlib_compress_bound(*compressor, size);
    guint8 *data = begin_chunk(out, "IDAT", most);
    end_chunk(out, libdeflate_zlib_compress(*compressor, rows, size, data, most));
}

static void write_strips(RsPngWriter *writer, const RsPngSource *source, gsize stride,
                         RsBuffer *out)
{
    gsize size = stride * source->strip_height;
    guint8 *rows = (guint8 *)rs_buffer_reserve(&writer->rows, size);
    z_stream stream = {0};
    if (deflateInit(&stream, source->level) != Z_OK)
        g_error("out of memory");
    for (int y = 0; y < source->height; y += source->strip_height) {
        fill_strip(source, y, rows, stride);
        stream.next_in = rows;
        stream.avail_in = size;
        do {
            stream.next_out = begin_chunk(out, "IDAT", CHUNK_SIZE);
            stream.avail_out = CHUNK_SIZE;
            deflate(&stream, y + source->strip_height < source->height ? Z_NO_FLUSH : Z_FINISH);
            if (stream.avail_out < CHUNK_SIZE)
                end_chunk(out, CHUNK_SIZE - stream.avail_out);
        } while (stream.avail_out == 0);
    }
    deflateEnd(&stream);
}

void rs_png_write(RsPngWriter *writer, const RsPngSource *source, RsBuffer *out)
{
    gsize stride = 1 + ((gsize)source->width * source->bits + 7) / 8;
    write_head(source, out);
    if (stride * source->height <= WHOLE_PICTURE_SIZE)
        write_whole(writer, source, stride, out);
    else
        write_strips(writer, source, stride, out);
    begin_chunk(out, "IEND", 0);
    end_chunk(out, 0);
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

gboolean rs_png_save(const RsImage *image, const char *path, GError **error)
{
    g_autoptr(GBytes) bytes = rs_png_encode(image);
    return rs_file_save_bytes(path, bytes, error);
}
