/* Pictures with one pixel a cell. */
#include "base/error.h"
#include "formats/import/source.h"
#include "io/png_read.h"

#define TRANSPARENT 0x1000000U

static guint32 colour_of(RsPixel pixel)
{
    return pixel.a == 0 ? TRANSPARENT : (guint32)pixel.r << 16 | pixel.g << 8 | pixel.b;
}

static gboolean add_colour(RsSource *source, guint32 colour, GError **error)
{
    gboolean seen = colour != TRANSPARENT;
    RsSymbol *symbol = rs_source_add_symbol(
        source, seen ? g_strdup_printf("#%06x", colour) : g_strdup("transparent"), error);
    if (!symbol)
        return FALSE;
    symbol->has_colour = seen;
    symbol->colour = colour;
    if (!seen)
        rs_symbol_set_empty(symbol);
    return TRUE;
}

static gboolean read_pixels(RsSource *source, const RsImage *image, GError **error)
{
    RsSourceGrid *grid = rs_source_add_grid(source, NULL, image->width, image->height, error);
    if (!grid)
        return FALSE;
    g_autoptr(GHashTable) places = g_hash_table_new(NULL, NULL);
    for (int i = 0; i < image->width * image->height; i++) {
        guint32 colour = colour_of(image->pixels[i]);
        guint place = GPOINTER_TO_UINT(g_hash_table_lookup(places, GUINT_TO_POINTER(colour)));
        if (place == 0) {
            place = source->symbols->len;
            if (!add_colour(source, colour, error))
                return FALSE;
            g_hash_table_insert(places, GUINT_TO_POINTER(colour), GUINT_TO_POINTER(place));
        }
        grid->cells[i] = (guint16)place;
    }
    return TRUE;
}

static gboolean read_png(RsSource *source, const char *bytes, gsize size, RsSourceChoice choice,
                         GError **error)
{
    g_autoptr(RsImage) image = rs_png_decode(bytes, size, source->path, error);
    return image &&
           (read_pixels(source, image, error) || rs_error_locate(error, source->path, 0, 0));
}

static gboolean is_png(const char *start)
{
    return g_str_has_prefix(start, "PNGIHDR");
}

const RsImporter rs_importer_png = {
    .extensions = "png",
    .recognises = is_png,
    .read = read_png,
};
