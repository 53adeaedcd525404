#include "io/png_read.h"

#include "base/error.h"
#include "io/file.h"

#include <png.h>

#define SIGNATURE_SIZE 8

typedef struct {
    const guint8 *bytes;
    gsize left;
    RsImage *image;
    char reason[160];
} Reading;

static void take_bytes(png_structp png, png_bytep into, size_t count)
{
    Reading *reading = png_get_io_ptr(png);
    if (count > reading->left)
        png_error(png, "the file ends too soon");
    memcpy(into, reading->bytes, count);
    reading->bytes += count;
    reading->left -= count;
}

static void on_error(png_structp png, png_const_charp message)
{
    Reading *reading = png_get_error_ptr(png);
    g_snprintf(reading->reason, sizeof reading->reason,
               "this PNG is damaged (%s); save it again from your paint program", message);
    png_longjmp(png, 1);
}

static void on_warning(png_structp png, png_const_charp message)
{
    /* libpng warns only of chunks that do not change the pixels. */
}

/* The classic API, since the simplified one alters files that have a gamma chunk or 16 bits. */
static gboolean read_pixels(png_structp png, png_infop info, Reading *reading)
{
    if (setjmp(png_jmpbuf(png)))
        return FALSE;
    png_set_read_fn(png, reading, take_bytes);
    png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, NULL, -1);
    png_read_info(png, info);
    guint32 width = png_get_image_width(png, info), height = png_get_image_height(png, info);
    if (width > RS_PNG_MAX_SIDE || height > RS_PNG_MAX_SIDE ||
        width * height > (guint32)RS_PNG_MAX_PIXELS) {
        g_snprintf(reading->reason, sizeof reading->reason,
                   "this %ux%u picture is over the limit of %d a side and 8192x8192 in all; "
                   "split it",
                   width, height, RS_PNG_MAX_SIDE);
        return FALSE;
    }
    png_set_expand(png);
    png_set_scale_16(png);
    png_set_gray_to_rgb(png);
    png_set_add_alpha(png, 0xffff, PNG_FILLER_AFTER);
    int passes = png_set_interlace_handling(png);
    png_read_update_info(png, info);

    reading->image = rs_image_new((int)width, (int)height);
    for (int pass = 0; pass < passes; pass++)
        for (int y = 0; y < reading->image->height; y++)
            png_read_row(png, (png_bytep)rs_image_at(reading->image, 0, y), NULL);
    return TRUE;
}

RsImage *rs_png_decode(const void *bytes, gsize size, const char *path, GError **error)
{
    if (size < SIGNATURE_SIZE || png_sig_cmp(bytes, 0, SIGNATURE_SIZE) != 0) {
        rs_error_at(error, path, 0, 0, "this is not a PNG file; save the picture as PNG");
        return NULL;
    }
    Reading reading = {bytes, size};
    png_structp png = png_create_read_struct(PNG_LIBPNG_VER_STRING, &reading, on_error, on_warning);
    png_infop info = png_create_info_struct(png);
    if (!read_pixels(png, info, &reading)) {
        rs_error_at(error, path, 0, 0, "%s", reading.reason);
        g_clear_pointer(&reading.image, rs_image_free);
    }
    png_destroy_read_struct(&png, &info, NULL);
    return reading.image;
}

RsImage *rs_png_load(const char *path, GError **error)
{
    gsize size = 0;
    g_autofree char *bytes = rs_file_read(path, &size, error);
    return bytes ? rs_png_decode(bytes, size, path, error) : NULL;
}

gboolean rs_png_measure(const char *path, int *width, int *height)
{
    gsize size;
    g_autofree guchar *bytes = (guchar *)rs_file_read(path, &size, NULL);
    if (!bytes || size < 24 || png_sig_cmp(bytes, 0, 8) != 0)
        return FALSE;
    *width = (int)MIN(png_get_uint_32(bytes + 16), RS_PNG_MAX_SIDE);
    *height = (int)MIN(png_get_uint_32(bytes + 20), RS_PNG_MAX_SIDE);
    return TRUE;
}
