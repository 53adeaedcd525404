#include "formats/import/importer.h"

#include "base/error.h"
#include "formats/import/other_formats.h"
#include "formats/import/source.h"
#include "io/file.h"

#define SNIFFED_BYTES 512

extern const RsImporter rs_importer_csv, rs_importer_godot, rs_importer_unity, rs_importer_ldtk,
    rs_importer_png, rs_importer_room, rs_importer_text, rs_importer_tmj, rs_importer_tmx;

/* Where two could read a file, the earlier does. */
static const RsImporter *const importers[] = {
    &rs_importer_png,   &rs_importer_tmx,  &rs_importer_ldtk, &rs_importer_tmj,  &rs_importer_unity,
    &rs_importer_godot, &rs_importer_room, &rs_importer_csv,  &rs_importer_text, NULL};

static const RsImporter *find_by_extension(const char *path)
{
    const char *dot = strrchr(path, '.');
    for (const RsImporter *const *importer = importers; dot && *importer; importer++) {
        g_auto(GStrv) extensions = g_strsplit((*importer)->extensions, " ", -1);
        for (char **extension = extensions; *extension; extension++) {
            if (g_ascii_strcasecmp(dot + 1, *extension) == 0)
                return *importer;
        }
    }
    return NULL;
}

gboolean rs_importers_take(const char *path)
{
    return find_by_extension(path) != NULL;
}

/* Keeping only printable ASCII drops byte order marks and the zeros of UTF-16 too. */
static const RsImporter *find_by_content(const char *bytes, gsize size)
{
    char start[SNIFFED_BYTES + 1] = "";
    for (gsize i = 0, length = 0; i < MIN(size, SNIFFED_BYTES); i++) {
        if (g_ascii_isgraph(bytes[i]))
            start[length++] = bytes[i];
    }
    for (const RsImporter *const *importer = importers; *importer; importer++) {
        if ((*importer)->recognises && (*importer)->recognises(start))
            return *importer;
    }
    return NULL;
}

static const RsImporter *find_importer(const char *bytes, gsize size, const char *path)
{
    const RsImporter *by_extension = find_by_extension(path);
    /* Tiled and LDtk have both written ".json". */
    if (by_extension && !g_str_has_suffix(path, ".json"))
        return by_extension;
    const RsImporter *by_content = find_by_content(bytes, size);
    if (by_content)
        return by_content;
    return by_extension ? by_extension : &rs_importer_text;
}

static void count_symbols(RsSource *source)
{
    RS_PTR_ARRAY_EACH (const RsSourceGrid, grid, source->grids) {
        for (int cell = 0; cell < grid->width * grid->height; cell++)
            rs_source_symbol(source, grid->cells[cell])->count++;
    }
}

GHashTable *rs_source_projects_new(void)
{
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free,
                                 (GDestroyNotify)g_hash_table_unref);
}

RsSource *rs_source_load(const char *path, RsSourceChoice choice, GError **error)
{
    gsize size;
    g_autofree char *bytes = rs_file_read(path, &size, error);
    g_autoptr(RsSource) source = rs_source_new(path);
    if (!bytes)
        return NULL;
    const RsImporter *importer = find_importer(bytes, size, path);
    if (!rs_other_formats_check(path, bytes, size, importer != &rs_importer_png, error) ||
        !importer->read(source, bytes, size, choice, error))
        return NULL;
    if (source->grids->len == 0 && !source->only_part) {
        rs_error_at(error, path, 1, 1, "the file holds no grid to import");
        return NULL;
    }
    count_symbols(source);
    return g_steal_pointer(&source);
}
