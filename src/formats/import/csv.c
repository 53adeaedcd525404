/* CSV and TSV: a value a cell. Our own export says what its values are in a table beside it. */
#include "base/error.h"
#include "formats/import/source.h"
#include "io/file.h"
#include "io/text.h"

#define TABLE_SUFFIX ".objects.csv"
#define TABLE_HEAD "what,id,name,x,y,width,height,value"
#define TILES_HEAD "id,name,x,y,width,height,frames,duration"

enum {
    COLUMN_WHAT,
    COLUMN_ID,
    COLUMN_NAME,
    COLUMN_VALUE = 7
};

typedef struct {
    const char *path, *text;
    const char *at; /* the next value */
    char separator;
    GString *value;
    gboolean ends_row; /* the value last read does */
} Reader;

static gboolean fail_at(const Reader *reader, const char *at, GError **error)
{
    int line, column;
    rs_text_place(reader->text, at - reader->text, &line, &column);
    return rs_error_locate(error, reader->path, line, column);
}

static gboolean ends_value(const Reader *reader, char byte)
{
    return !byte || byte == reader->separator || byte == '\n' || byte == '\r';
}

/* Spaces around a value do not count, unless they are in its quotes. */
static gboolean read_value(Reader *reader, GError **error)
{
    const char *at = reader->at + strspn(reader->at, " ");
    g_string_truncate(reader->value, 0);
    if (*at == '"') {
        for (at++; *at && (*at != '"' || at[1] == '"'); at++) {
            at += *at == '"';
            g_string_append_c(reader->value, *at);
        }
        if (*at)
            at += 1 + strspn(at + 1, " ");
        else
            at = reader->at + strspn(reader->at, " ");
        if (!ends_value(reader, *at)) {
            rs_error_at(error, NULL, 0, 0,
                        "the quotes around this value are not closed at its end");
            return fail_at(reader, reader->at, error);
        }
    } else {
        for (; !ends_value(reader, *at); at++)
            g_string_append_c(reader->value, *at);
        g_string_truncate(reader->value, strlen(g_strchomp(reader->value->str)));
    }
    reader->ends_row = *at != reader->separator;
    reader->at = at + (*at != 0) + (at[0] == '\r' && at[1] == '\n');
    return TRUE;
}

/* The one that is named in a first line "sep=;", or else the commonest outside quotes. Where
 * semicolons part the values, commas may be decimal points, so a tie goes to the former. */
static char find_separator(Reader *reader)
{
    RsLine first = {.next = reader->text};
    if (rs_text_next_line(&first) && first.length == 5 && g_str_has_prefix(first.start, "sep=")) {
        reader->at = first.next ? first.next : first.start + first.length;
        return first.start[4];
    }
    gsize counts[256] = {0};
    gboolean quoted = FALSE;
    for (const char *at = reader->text; *at; at++) {
        quoted = *at != '\n' && quoted != (*at == '"');
        counts[(guchar)*at] += !quoted;
    }
    if (counts['\t'] > counts[','] && counts['\t'] >= counts[';'])
        return '\t';
    if (counts['\t'] > 0 && g_str_has_suffix(reader->path, ".tsv"))
        return '\t';
    return counts[';'] > 0 && counts[';'] * 2 >= counts[','] ? ';' : ',';
}

/* 0 on failure. */
static guint16 find_symbol(RsSource *source, const Reader *reader, const char *at, GError **error)
{
    const char *key = reader->value->len > 0 ? reader->value->str : " ";
    guint place = GPOINTER_TO_UINT(g_hash_table_lookup(source->symbol_places, key));
    if (place)
        return (guint16)place;
    RsSymbol *symbol = rs_source_add_symbol(
        source, g_str_equal(key, "*") ? rs_symbol_key('*') : g_strdup(key), error);
    if (!symbol)
        return (guint16)fail_at(reader, at, error);
    /* Finding a place reads the text up to it, and only the first few are ever shown. */
    if (source->symbols->len < 256)
        rs_text_place(reader->text, at - reader->text, &symbol->line, &symbol->column);
    if (g_str_equal(key, " "))
        rs_symbol_set_empty(symbol);
    else if (g_str_equal(key, "-1")) /* Tiled's empty cell */
        symbol->stated = g_strdup("outside");
    place = source->symbols->len - 1;
    g_hash_table_insert(source->symbol_places, g_strdup(key), GUINT_TO_POINTER(place));
    return (guint16)place;
}

/* Fills `cells`, where 0 ends each row, and gives the grid's size. Empty values at the ends of all
 * rows, and empty lines around them, do not count. */
static gboolean read_cells(RsSource *source, Reader *reader, GArray *cells, RsPoint *size,
                           GError **error)
{
    reader->at += strspn(reader->at, "\r\n");
    for (RsPoint cell = {0}; *reader->at;) {
        const char *start = reader->at;
        guint16 place[2] = {0};
        if (!read_value(reader, error))
            return FALSE;
        place[0] = find_symbol(source, reader, start, error);
        if (place[0] == 0)
            return FALSE;
        if (reader->value->len > 0 && size->y > 0 && cell.y > size->y)
            rs_source_note(source, "row %d of the grid is empty, so it is outside", size->y + 1);
        if (reader->value->len > 0)
            *size = (RsPoint){MAX(size->x, cell.x + 1), cell.y + 1};
        g_array_append_vals(cells, place, reader->ends_row ? 2 : 1);
        cell = reader->ends_row ? (RsPoint){0, cell.y + 1} : (RsPoint){cell.x + 1, cell.y};
    }
    return TRUE;
}

static void take_row(RsSource *source, RsSourceGrid *grid, char **row)
{
    const char *what = row[COLUMN_WHAT];
    guint place = GPOINTER_TO_UINT(g_hash_table_lookup(source->symbol_places, row[COLUMN_ID]));
    if (g_str_equal(what, "room-property") || g_str_equal(what, "source")) {
        guint64 seed;
        rs_source_take_property(source, grid, row[COLUMN_NAME], row[COLUMN_VALUE]);
        if (g_str_equal(row[COLUMN_NAME], "seed") && !grid->header_is_whole &&
            g_ascii_string_to_unsigned(row[COLUMN_VALUE], 10, 0, G_MAXUINT32, &seed, NULL))
            grid->header->seed = (guint32)seed;
    } else if (g_str_equal(what, "marker") && place > 0) {
        RsSymbol *symbol = rs_source_symbol(source, place);
        rs_text_set(&symbol->name, row[COLUMN_NAME]);
        rs_text_set(&symbol->stated, row[COLUMN_NAME]);
        symbol->is_empty = g_str_equal(row[COLUMN_NAME], "outside");
    } else if (g_str_equal(what, "tileset")) {
        g_autofree char *tiles = rs_source_add_part(source, source->path, row[COLUMN_VALUE]);
        g_autofree char *stem = rs_file_stem(tiles);
        g_autofree char *sheet = g_strconcat(stem, ".png", NULL);
        g_free(rs_source_add_part(source, tiles, sheet));
    }
}

/* The path of the table that our export writes beside the grid at `path`, less `extensions`. */
static char *table_path(const char *path, int extensions)
{
    g_autofree char *stem = g_path_get_basename(path);
    for (char *dot = strrchr(stem, '.'); dot && extensions-- > 0; dot = strrchr(stem, '.'))
        *dot = 0;
    g_autofree char *name = g_strconcat(stem, TABLE_SUFFIX, NULL);
    g_autofree char *folder = g_path_get_dirname(path);
    return g_build_filename(folder, name, NULL);
}

static gboolean read_table(RsSource *source, RsSourceGrid *grid, GError **error)
{
    g_autofree char *path = table_path(source->path, 1);
    g_autofree char *text = rs_text_load(path, NULL, NULL);
    if (!text || !g_str_has_prefix(text, TABLE_HEAD))
        return TRUE;
    g_autoptr(GString) value = g_string_new(NULL);
    g_autoptr(GPtrArray) row = g_ptr_array_new_with_free_func(g_free);
    for (Reader reader = {path, text, text, ',', value}; *reader.at;) {
        if (!read_value(&reader, error))
            return FALSE;
        /* The export puts an apostrophe before what a spreadsheet would run. */
        const char *rest = value->str + strspn(value->str, "' ");
        gboolean is_guarded = *value->str == '\'' && *rest && strchr("-=+@\t\r\n", *rest);
        g_ptr_array_add(row, g_strdup(value->str + is_guarded));
        if (reader.ends_row && row->len > COLUMN_VALUE)
            take_row(source, grid, (char **)row->pdata);
        if (reader.ends_row)
            g_ptr_array_set_size(row, 0);
    }
    if (!grid->header_is_whole)
        rs_source_note(source, "of its header, the export holds only the name, tags and seed");
    return TRUE;
}

static gboolean is_part_of_an_export(const char *path, const char *text)
{
    g_autofree char *own = table_path(path, 1), *rooms = table_path(path, 2);
    return g_str_has_prefix(text, TABLE_HEAD) || g_str_has_prefix(text, TILES_HEAD) ||
           (!g_file_test(own, G_FILE_TEST_EXISTS) && g_file_test(rooms, G_FILE_TEST_EXISTS));
}

static gboolean read_csv(RsSource *source, const char *bytes, gsize size, RsSourceChoice choice,
                         GError **error)
{
    g_autofree char *text = rs_text_decode(bytes, size, source->path, NULL, NULL, error);
    if (!text)
        return FALSE;
    rs_text_plain_spaces(text);
    if (is_part_of_an_export(source->path, text)) {
        source->only_part = "a layer or table of a CSV export";
        return TRUE;
    }
    g_autoptr(GString) value = g_string_new(NULL);
    g_autoptr(GArray) cells = g_array_new(FALSE, FALSE, sizeof(guint16));
    Reader reader = {source->path, text, text, .value = value};
    reader.separator = find_separator(&reader);
    RsPoint extent = {0}, cell = {0};
    if (!read_cells(source, &reader, cells, &extent, error))
        return FALSE;
    if (extent.x == 0)
        return TRUE;
    RsSourceGrid *grid = rs_source_add_grid(source, NULL, extent.x, extent.y, error);
    if (!grid)
        return rs_error_locate(error, source->path, 1, 1);
    RS_ARRAY_EACH (const guint16, place, cells) {
        if (cell.x < extent.x && cell.y < extent.y)
            grid->cells[cell.y * extent.x + cell.x] = *place;
        cell = *place ? (RsPoint){cell.x + 1, cell.y} : (RsPoint){0, cell.y + 1};
    }
    return read_table(source, grid, error);
}

const RsImporter rs_importer_csv = {
    .extensions = "csv tsv",
    .read = read_csv,
};
