#include "formats/import/tiled_cells.h"

#include "base/error.h"

#include <libdeflate.h>
#include <zstd.h>
#include <zstd_errors.h>

/* The bits above say how a tile is flipped. */
#define ID_BITS 0x0fffffffU
#define MAX_GROUP_NAMES 120

typedef struct {
    RsRect bounds;
    guint32 *ids;
} Chunk;

RsTiledMap rs_tiled_map_begin(RsSource *source)
{
    return (RsTiledMap){.source = source,
                        .chunks = g_array_new(FALSE, FALSE, sizeof(Chunk)),
                        .names = g_hash_table_new_full(NULL, NULL, NULL, g_free),
                        .markers = g_hash_table_new_full(NULL, NULL, NULL, g_free)};
}

void rs_tiled_map_clear(RsTiledMap *tiled)
{
    for (guint i = 0; i < tiled->chunks->len; i++)
        g_free(g_array_index(tiled->chunks, Chunk, i).ids);
    g_array_unref(tiled->chunks);
    g_hash_table_unref(tiled->names);
    g_hash_table_unref(tiled->markers);
}

guint32 *rs_tiled_cells_add(RsTiledMap *tiled, RsRect chunk, GError **error)
{
    if (!rs_source_check_size(chunk.width, chunk.height, tiled->count, error))
        return NULL;
    Chunk added = {chunk, g_new0(guint32, (gsize)chunk.width * chunk.height)};
    tiled->count += (gint64)chunk.width * chunk.height;
    g_array_append_val(tiled->chunks, added);
    return added.ids;
}

gboolean rs_tiled_cells_check_count(gsize found, gsize count, GError **error)
{
    if (found > count)
        return rs_error_at(error, NULL, 0, 0,
                           "the layer holds more than the %" G_GSIZE_FORMAT " cells of its size",
                           count);
    return found == count || rs_error_at(error, NULL, 0, 0,
                                         "the layer holds %" G_GSIZE_FORMAT
                                         " cells, but its size calls for %" G_GSIZE_FORMAT,
                                         found, count);
}

static const char *skip_space(const char *at)
{
    while (g_ascii_isspace(*at))
        at++;
    return at;
}

static gboolean decode_csv(const char *text, guint32 *ids, gsize count, GError **error)
{
    gsize found = 0;
    for (const char *at = skip_space(text); *at && found <= count; found++) {
        const char *start = at;
        guint64 id = 0;
        for (; g_ascii_isdigit(*at) && id <= G_MAXUINT32; at++)
            id = id * 10 + (guint64)(*at - '0');
        if (at == start || id > G_MAXUINT32)
            return rs_error_at(error, NULL, 0, 0,
                               "cell %" G_GSIZE_FORMAT " of the layer is not a tile id", found + 1);
        if (found < count)
            ids[found] = (guint32)id;
        at = skip_space(at);
        at = skip_space(at + (*at == ','));
    }
    return rs_tiled_cells_check_count(found, count, error);
}

/* These return how many bytes came out, more than `room` when they did not fit, or -1. */

static gssize inflate_ids(const guchar *packed, gsize size, void *ids, gsize room)
{
    struct libdeflate_decompressor *inflater = libdeflate_alloc_decompressor();
    gsize length = 0;
    /* Tiled takes either wrapper under either name. */
    enum libdeflate_result result =
        size > 0 && packed[0] == 0x1f
            ? libdeflate_gzip_decompress(inflater, packed, size, ids, room, &length)
            : libdeflate_zlib_decompress(inflater, packed, size, ids, room, &length);
    libdeflate_free_decompressor(inflater);
    if (result == LIBDEFLATE_INSUFFICIENT_SPACE)
        return G_MAXSSIZE;
    return result == LIBDEFLATE_SUCCESS ? (gssize)length : -1;
}

static gssize unzstd_ids(const guchar *packed, gsize size, void *ids, gsize room)
{
    gsize length = ZSTD_decompress(ids, room, packed, size);
    if (!ZSTD_isError(length))
        return (gssize)length;
    return ZSTD_getErrorCode(length) == ZSTD_error_dstSize_tooSmall ? G_MAXSSIZE : -1;
}

static gboolean decode_base64(const char *text, const char *compression, guint32 *ids, gsize count,
                              GError **error)
{
    for (const char *at = text; *at; at++) {
        if (!g_ascii_isalnum(*at) && !g_ascii_isspace(*at) && !strchr("+/=", *at))
            return rs_error_at(error, NULL, 0, 0, "the layer's data is not base64");
    }
    gsize size = 0;
    g_autofree guchar *packed = g_base64_decode(text, &size);
    gssize length = (gssize)size;
    if (!compression || !*compression)
        memcpy(ids, packed, MIN(size, count * 4));
    else if (g_str_equal(compression, "zlib") || g_str_equal(compression, "gzip"))
        length = inflate_ids(packed, size, ids, count * 4);
    else if (g_str_equal(compression, "zstd"))
        length = unzstd_ids(packed, size, ids, count * 4);
    else
        return rs_error_at(error, NULL, 0, 0,
                           "unknown compression \"%s\"; use zlib, gzip, zstd or none", compression);
    if (length < 0)
        return rs_error_at(error, NULL, 0, 0, "the layer's %s data is damaged", compression);
    for (gsize i = 0; i < count; i++)
        ids[i] = GUINT32_FROM_LE(ids[i]);
    return rs_tiled_cells_check_count((gsize)length > count * 4 ? count + 1 : (gsize)length / 4,
                                      count, error);
}

gboolean rs_tiled_cells_decode(const char *text, const char *encoding, const char *compression,
                               guint32 *ids, gsize count, GError **error)
{
    if (g_str_equal(encoding, "csv"))
        return decode_csv(text, ids, count, error);
    if (g_str_equal(encoding, "base64"))
        return decode_base64(text, compression, ids, count, error);
    return rs_error_at(error, NULL, 0, 0, "unknown encoding \"%s\"; use csv or base64", encoding);
}

static RsRect find_bounds(const RsTiledMap *tiled, gboolean infinite)
{
    RsRect bounds = {0};
    RS_ARRAY_EACH (const Chunk, chunk, tiled->chunks) {
        RsRect at = chunk->bounds;
        if (!infinite)
            bounds = rs_rect_union(bounds, at);
        for (int cell = 0; infinite && cell < at.width * at.height; cell++) {
            if (chunk->ids[cell] & ID_BITS)
                bounds = rs_rect_union(
                    bounds, (RsRect){at.x + cell % at.width, at.y + cell / at.width, 1, 1});
        }
    }
    return bounds;
}

static gboolean copy_chunk(const Chunk *chunk, RsRect bounds, GHashTable *places,
                           const RsTiledMap *tiled, GError **error)
{
    RsSource *source = tiled->source;
    RsSourceGrid *grid = source->grids->pdata[0];
    RsRect at = chunk->bounds;
    for (int cell = 0; cell < at.width * at.height; cell++) {
        guint32 id = chunk->ids[cell] & ID_BITS;
        if (id == 0)
            continue;
        guint place = GPOINTER_TO_UINT(g_hash_table_lookup(places, GUINT_TO_POINTER(id)));
        if (place == 0) {
            place = source->symbols->len;
            RsSymbol *symbol = rs_source_add_symbol(source, g_strdup_printf("%u", id), error);
            if (!symbol)
                return FALSE;
            const char *name = g_hash_table_lookup(tiled->names, GUINT_TO_POINTER(id));
            symbol->stated = g_strdup(g_hash_table_lookup(tiled->markers, GUINT_TO_POINTER(id)));
            symbol->name = g_strdup(name ? name : symbol->stated);
            g_hash_table_insert(places, GUINT_TO_POINTER(id), GUINT_TO_POINTER(place));
        }
        int x = at.x + cell % at.width - bounds.x, y = at.y + cell / at.width - bounds.y;
        grid->cells[y * grid->width + x] = (guint16)place;
    }
    return TRUE;
}

RsSourceGrid *rs_tiled_cells_finish(const RsTiledMap *tiled, gboolean infinite, GError **error)
{
    RsSource *source = tiled->source;
    RsRect bounds = find_bounds(tiled, infinite);
    if (rs_rect_is_empty(bounds)) {
        rs_error_at(
            error, NULL, 0, 0,
            "the map is infinite and this layer has no tile, so there is no grid to import");
        return NULL;
    }
    RsSourceGrid *grid = rs_source_add_grid(source, NULL, bounds.width, bounds.height, error);
    if (!grid)
        return NULL;
    rs_symbol_set_empty(rs_source_add_symbol(source, g_strdup("0"), NULL));
    for (int cell = 0; cell < grid->width * grid->height; cell++)
        grid->cells[cell] = (guint16)(source->symbols->len - 1);
    g_autoptr(GHashTable) places = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < tiled->chunks->len; i++) {
        if (!copy_chunk(&g_array_index(tiled->chunks, Chunk, i), bounds, places, tiled, error))
            return NULL;
    }
    return grid;
}

char *rs_tiled_layer_name(const char *groups, const char *name)
{
    const char *slash = groups && strlen(groups) < MAX_GROUP_NAMES ? "/" : NULL;
    return g_strconcat(slash ? groups : "", slash ? slash : "", name, NULL);
}

void rs_tiled_note_orientation(RsSource *source, const char *orientation)
{
    if (g_strcmp0(orientation, "staggered") == 0 || g_strcmp0(orientation, "hexagonal") == 0)
        rs_source_note(source, "the map is %s; its cells were taken in rows and columns as stored",
                       orientation);
}
