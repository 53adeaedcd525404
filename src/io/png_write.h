/* Writes PNG files: with a palette when there are at most 256 colours, else as 8-bit RGBA. */
#pragma once

#include "base/image.h"
#include "io/buffer.h"

#define RS_PALETTE_MAX 256

GBytes *rs_png_encode(const RsImage *image);

/* The colours of a picture, in the order they were met. A zeroed one is empty. */
typedef struct {
    int count;
    RsPixel colours[RS_PALETTE_MAX];
    guint16 slots[4 * RS_PALETTE_MAX]; /* a hash table of places, counted from 1 */
} RsPalette;

/* Gives the place of each of `count` pixels, adding colours as needed. FALSE when they do not fit.
 */
gboolean rs_palette_index(RsPalette *palette, const RsPixel *pixels, gsize count, guint8 *places);

/* A picture that is asked for a strip at a time, so that it need never be whole in memory. */
typedef struct {
    int width, height;
    const RsPalette *palette; /* NULL for RGBA */
    int bits;                 /* a pixel: 4 (the left one high) or 8 with a palette, else 32 */
    int strip_height;         /* a divisor of `height` */
    /* Fills the `strip_height` rows from `y` down, which lie `stride` bytes apart. */
    void (*fill)(int y, guint8 *rows, gsize stride, gpointer data);
    gpointer data;
    int level;       /* deflate's, from 1 (quick) to 9 (small) */
    gboolean smooth; /* RGBA only: store the steps between pixels, which suits gradients */

    /* With these a huge picture is compressed on `jobs` threads (0 for one a core). A fork is
     * `data` for one more thread, which begins at a multiple of `fork_height`. */
    gpointer (*fork)(gconstpointer data);
    GDestroyNotify free_fork;
    int fork_height, jobs;
} RsPngSource;

/* Memory that one thread keeps from picture to picture. */
typedef struct RsPngWriter RsPngWriter;

RsPngWriter *rs_png_writer_new(void);
void rs_png_writer_free(RsPngWriter *writer);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RsPngWriter, rs_png_writer_free)

void rs_png_write(RsPngWriter *writer, const RsPngSource *source, RsBuffer *out);
