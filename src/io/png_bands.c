/* Bands of rows are compressed apart, on all cores. Each ends on a whole byte, so that they join
 * into one stream. */
#include "io/png_bands.h"

#include "base/parallel.h"

#include <zlib.h>

#define BAND_SIZE (4 * 1024 * 1024)
#define BANDS_A_WORKER 16
#define CHUNK_SIZE 65536

typedef struct {
    RsBuffer packed;
    uLong checksum;
    gsize size;
} Band;

typedef struct {
    const RsPngSource *source;
    gsize stride;
    int band_height, first;
    gpointer *forks; /* for each worker */
    Band *bands;     /* those from the band `first` on */
} Round;

static void compress_band(guint index, guint worker, gpointer data)
{
    const Round *round = data;
    const RsPngSource *source = round->source;
    Band *band = &round->bands[index];
    int top = (round->first + (int)index) * round->band_height,
        end = MIN(top + round->band_height, source->height);
    gsize size = round->stride * source->strip_height;
    g_autofree guint8 *rows = g_malloc(size);
    z_stream stream = {0};
    if (deflateInit2(&stream, source->level, Z_DEFLATED, -MAX_WBITS, 8, Z_DEFAULT_STRATEGY) != Z_OK)
        g_error("out of memory");
    band->checksum = adler32(0, NULL, 0);
    band->size = round->stride * (end - top);
    for (int y = top; y < end; y += source->strip_height) {
        rs_png_fill_strip(source, round->forks[worker], y, rows, round->stride);
        band->checksum = adler32(band->checksum, rows, size);
        stream.next_in = rows;
        stream.avail_in = size;
        int last = end == source->height ? Z_FINISH : Z_SYNC_FLUSH;
        do {
            stream.next_out = (guint8 *)rs_buffer_reserve(&band->packed, CHUNK_SIZE);
            stream.avail_out = CHUNK_SIZE;
            deflate(&stream, y + source->strip_height < end ? Z_NO_FLUSH : last);
            band->packed.length += CHUNK_SIZE - stream.avail_out;
        } while (stream.avail_out == 0);
    }
    deflateEnd(&stream);
}

void rs_png_compress_bands(const RsPngSource *source, gsize stride,
                           void (*take)(const RsBuffer *piece, gpointer data), gpointer data)
{
    int step = MAX(source->fork_height, source->strip_height);
    int band_height = step * (int)MAX(BAND_SIZE / (stride * step), 1);
    int count = (source->height + band_height - 1) / band_height;
    int workers = source->fork ? (int)rs_parallel_workers(count, source->jobs) : 1,
        most = workers * BANDS_A_WORKER;
    g_autofree gpointer *forks = g_new(gpointer, workers);
    g_autofree Band *bands = g_new0(Band, most);
    for (int i = 0; i < workers; i++)
        forks[i] = i ? source->fork(source->data) : source->data;
    rs_buffer_add(&bands[0].packed, "\x78\x01", 2);
    uLong checksum = adler32(0, NULL, 0);
    for (int first = 0; first < count; first += most) {
        int now = MIN(most, count - first);
        rs_parallel_run(now, workers, compress_band,
                        &(Round){source, stride, band_height, first, forks, bands}, NULL);
        for (int i = 0; i < now; i++) {
            checksum = adler32_combine(checksum, bands[i].checksum, (z_off_t)bands[i].size);
            if (first + i == count - 1)
                rs_buffer_add(&bands[i].packed, &(guint32){GUINT32_TO_BE(checksum)},
                              sizeof(guint32));
            take(&bands[i].packed, data);
            rs_buffer_clear(&bands[i].packed);
            bands[i] = (Band){0};
        }
    }
    for (int i = 1; i < workers; i++)
        source->free_fork(forks[i]);
}
