/* The cells of a Tiled layer, in each of the ways that they are stored. */
#include "base/error.h"
#include "formats/import/tiled.h"

#include <libdeflate.h>
#include <zstd.h>
#include <zstd_errors.h>

/* A finite layer is one chunk. */
typedef struct {
    RsRect bounds;
    guint32 *ids;
} Chunk;

static void chunk_clear(Chunk *chunk)
{
    g_free(chunk->ids);
}

static gboolean check_count(gsize found, gsize count, GError **error)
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
    return check_count(found, count, error);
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
    return check_count((gsize)length > count * 4 ? count + 1 : (gsize)length / 4, count, error);
}

static gboolean decode(const char *text, const char *encoding, const char *compression,
                       guint32 *ids, gsize count, GError **error)
{
    if (g_str_equal(encoding, "csv"))
        return decode_csv(text, ids, count, error);
    if (g_str_equal(encoding, "base64"))
        return decode_base64(text, compression, ids, count, error);
    return rs_error_at(error, NULL, 0, 0, "unknown encoding \"%s\"; use csv or base64", encoding);
}

static gboolean read_rect(RsTiledNode node, RsRect *rect, GError **error)
{
    const int most = RS_TILED_MAX_COORDINATE;
    return rs_tiled_int(node, "x", -most, most, &rect->x, error) &&
           rs_tiled_int(node, "y", -most, most, &rect->y, error) &&
           rs_tiled_int(node, "width", 0, most, &rect->width, error) &&
           rs_tiled_int(node, "height", 0, most, &rect->height, error);
}

/* `holder` is `data` itself, or a chunk in it. */
static gboolean read_xml_ids(const RsXml *data, const RsXml *holder, guint32 *ids, gsize count,
                             GError **error)
{
    const char *encoding = rs_xml_get(data, "encoding");
    if (encoding && *encoding)
        return decode(rs_xml_text(holder), encoding, rs_xml_get(data, "compression"), ids, count,
                      error) ||
               rs_xml_locate(holder, error);
    gsize found = 0;
    RS_XML_EACH (tile, holder, "tile") {
        if (found < count && !rs_xml_read_uint32(tile, "gid", &ids[found], error))
            return FALSE;
        found++;
    }
    return check_count(found, count, error) || rs_xml_locate(holder, error);
}

/* `holder` is `layer` itself, or a chunk in it. */
static gboolean read_json_ids(RsJson layer, RsJson holder, guint32 *ids, gsize count,
                              GError **error)
{
    RsJson data = rs_json_get(holder, "data");
    if (cJSON_IsString(data.node)) {
        const char *encoding = rs_source_text(layer, "encoding");
        return decode(data.node->valuestring, encoding ? encoding : "base64",
                      rs_source_text(layer, "compression"), ids, count, error) ||
               rs_json_locate(data, error);
    }
    if (!rs_json_require(holder, "data", error) || !rs_json_check_list(data, error))
        return FALSE;
    gsize found = 0;
    RS_JSON_EACH (cell, data) {
        double id = 0;
        /* Some writers give ids with flip bits as signed numbers. */
        if (!rs_json_read_number(cell, G_MININT32, G_MAXUINT32, &id, error))
            return FALSE;
        if (found < count)
            ids[found] = (guint32)(gint64)id;
        found++;
    }
    return check_count(found, count, error) || rs_json_locate(data, error);
}

static gboolean read_chunk(RsTiledReader *reader, RsTiledNode data, RsTiledNode holder, RsRect rect,
                           GArray *chunks, GError **error)
{
    if (!rs_source_count_layer(reader->source, rect.width, rect.height, error))
        return rs_tiled_locate(holder, error);
    gsize count = (gsize)rect.width * rect.height;
    Chunk chunk = {rect, g_new0(guint32, count)};
    g_array_append_val(chunks, chunk);
    return data.xml ? read_xml_ids(data.xml, holder.xml, chunk.ids, count, error)
                    : read_json_ids(data.json, holder.json, chunk.ids, count, error);
}

static RsPoint cell_of(const Chunk *chunk, int place)
{
    RsRect at = chunk->bounds;
    return (RsPoint){at.x + place % at.width, at.y + place / at.width};
}

static RsRect find_bounds(const GArray *chunks, gboolean infinite)
{
    RsRect bounds = {0};
    RS_ARRAY_EACH (const Chunk, chunk, chunks) {
        if (!infinite)
            bounds = rs_rect_union(bounds, chunk->bounds);
        for (int i = 0; infinite && i < chunk->bounds.width * chunk->bounds.height; i++) {
            RsPoint cell = cell_of(chunk, i);
            if (chunk->ids[i] & RS_TILED_ID_BITS)
                bounds = rs_rect_union(bounds, (RsRect){cell.x, cell.y, 1, 1});
        }
    }
    return bounds;
}

static gboolean copy_chunk(RsTiledReader *reader, const Chunk *chunk, RsRect bounds,
                           RsMapCell *cells, GError **error)
{
    guint32 last = 0;
    RsMapCell cell = {0};
    for (int i = 0; i < chunk->bounds.width * chunk->bounds.height; i++) {
        if ((chunk->ids[i] & RS_TILED_ID_BITS) == 0)
            continue;
        if (chunk->ids[i] != last &&
            !rs_tiled_cell(reader, (RsTiledNode){0}, chunk->ids[i], &cell, error))
            return FALSE;
        last = chunk->ids[i];
        RsPoint at = cell_of(chunk, i);
        cells[(at.y - bounds.y) * bounds.width + at.x - bounds.x] = cell;
    }
    return TRUE;
}

gboolean rs_tiled_read_cells(RsTiledReader *reader, RsTiledNode node, RsRect size,
                             gboolean infinite, RsMapLayer *layer, GError **error)
{
    RsTiledNode data = node.xml ? rs_tiled_child(node, "data") : node;
    if (!rs_tiled_exists(data))
        return rs_tiled_fail(node, "the layer has no <data>", error);
    gboolean in_chunks = node.xml ? infinite || rs_xml_child(data.xml, "chunk")
                                  : rs_json_get(node.json, "chunks").node != NULL;
    g_autoptr(GArray) chunks = RS_ARRAY_NEW(Chunk, chunk_clear);
    if (!in_chunks &&
        (!read_rect(node, &size, error) || !read_chunk(reader, data, data, size, chunks, error)))
        return FALSE;
    RS_TILED_EACH (chunk, data, "chunk", "chunks") {
        RsRect rect = {0};
        if (!read_rect(chunk, &rect, error) ||
            !read_chunk(reader, data, chunk, rect, chunks, error))
            return FALSE;
    }
    RsRect bounds = find_bounds(chunks, infinite);
    if (rs_rect_is_empty(bounds))
        return TRUE;
    if (in_chunks && !rs_source_count_layer(reader->source, bounds.width, bounds.height, error))
        return rs_tiled_locate(node, error);
    gint64 x = layer->offset.x + (gint64)bounds.x * layer->cell_width;
    gint64 y = layer->offset.y + (gint64)bounds.y * layer->cell_height;
    if (MAX(ABS(x), ABS(y)) > RS_TILED_MAX_COORDINATE)
        return rs_tiled_fail(node, "the layer lies too far from 0,0", error);
    g_autofree RsMapCell *cells = g_new0(RsMapCell, (gsize)bounds.width * bounds.height);
    RS_ARRAY_EACH (const Chunk, chunk, chunks) {
        if (!copy_chunk(reader, chunk, bounds, cells, error))
            return FALSE;
    }
    layer->offset = (RsPoint){(int)x, (int)y};
    layer->width = bounds.width;
    layer->height = bounds.height;
    layer->cells = g_steal_pointer(&cells);
    return TRUE;
}
