/* Text grids, a character a cell: bare ones parted by blank lines, and what the readers of
 * Angband's and Crawl's files share. */
#include "base/error.h"
#include "formats/import/text_reader.h"

/* Spaces after a row's last cell are a symbol apart, so that a legend's rest leaves them alone. */
#define TRAILING_SPACE 0x110000

gboolean rs_text_reader_starts(const RsLine *line, const char *prefix)
{
    return strncmp(line->start, prefix, strlen(prefix)) == 0;
}

gboolean rs_text_reader_is(const RsLine *line, const char *text)
{
    return line->trimmed == (int)strlen(text) && rs_text_reader_starts(line, text);
}

char *rs_text_reader_value(const RsLine *line)
{
    const char *value = strchr(line->start, ':') + 1;
    return g_strstrip(g_strndup(value, line->start + line->length - value));
}

/* 0 on failure. */
static guint find_symbol(RsTextReader *reader, gunichar character, int line, int column,
                         GError **error)
{
    guint place =
        GPOINTER_TO_UINT(g_hash_table_lookup(reader->places, GUINT_TO_POINTER(character)));
    const char *path = reader->source->path;
    RsSymbol *known = place ? rs_source_symbol(reader->source, place) : NULL;
    if (known && !known->line) {
        known->line = line;
        known->column = column;
    }
    if (known)
        return place;
    if (character == '\t')
        return rs_error_at(error, path, line, column,
                           "a tab in a grid could be any number of cells; use spaces");
    if (character != TRAILING_SPACE && g_unichar_iscntrl(character))
        return rs_error_at(error, path, line, column,
                           "the control character U+%04X cannot be a cell; is this a text grid?",
                           character);
    RsSymbol *symbol = rs_source_add_symbol(
        reader->source, rs_symbol_key(character == TRAILING_SPACE ? ' ' : character), error);
    if (!symbol)
        return rs_error_locate(error, path, line, column);
    symbol->line = line;
    symbol->column = column;
    symbol->hidden = symbol->is_empty = character == TRAILING_SPACE;
    if (character == ' ' || character == TRAILING_SPACE)
        symbol->stated = g_strdup("outside");
    place = reader->source->symbols->len - 1;
    g_hash_table_insert(reader->places, GUINT_TO_POINTER(character), GUINT_TO_POINTER(place));
    return place;
}

static gboolean read_row(RsTextReader *reader, const RsLine *row, guint16 *cells, GError **error)
{
    int column = reader->indent + 1;
    for (const char *at = row->start + reader->indent; at < row->start + row->length;
         at = g_utf8_next_char(at)) {
        gboolean trailing =
            at >= row->start + row->trimmed && column > reader->indent + reader->columns;
        *cells = (guint16)find_symbol(reader, trailing ? TRAILING_SPACE : g_utf8_get_char(at),
                                      row->number, column++, error);
        if (*cells++ == 0)
            return FALSE;
    }
    return TRUE;
}

gboolean rs_text_reader_add_row(RsTextReader *reader, const RsLine *line, GError **error)
{
    if (reader->rows->len == RS_SOURCE_MAX_SIDE)
        return rs_error_at(error, reader->source->path, line->number, 1, "a grid may have %d rows",
                           RS_SOURCE_MAX_SIDE);
    g_array_append_val(reader->rows, *line);
    return TRUE;
}

gboolean rs_text_reader_finish_grid(RsTextReader *reader, GError **error)
{
    const RsLine *rows = (RsLine *)(void *)reader->rows->data;
    guint height = reader->rows->len;
    while (height > 0 && rows[height - 1].trimmed == 0)
        height--;
    glong width = 0;
    for (guint y = 0; y < height; y++)
        width = MAX(width, g_utf8_strlen(rows[y].start, rows[y].length) - reader->indent);
    if (width > 0) {
        RsSourceGrid *grid = rs_source_add_grid(reader->source, reader->name, width, height, error);
        if (!grid)
            return rs_error_locate(error, reader->source->path, rows[0].number, 1);
        rs_source_take_property(reader->source, grid, "name", reader->name);
        rs_source_take_property(reader->source, grid, "tags", reader->tags->str);
        for (guint y = 0; y < height; y++) {
            if (!read_row(reader, &rows[y], grid->cells + y * width, error))
                return FALSE;
            /* In Angband's records, "%" is a wall where a corridor may join. */
            grid->header->doors_any |=
                reader->indent > 0 && memchr(rows[y].start, '%', rows[y].length) != NULL;
        }
    }
    reader->columns = 0;
    g_array_set_size(reader->rows, 0);
    g_string_truncate(reader->tags, 0);
    g_clear_pointer(&reader->name, g_free);
    return TRUE;
}

guint16 rs_text_reader_swap_symbol(gunichar character, gpointer reader)
{
    guint place = find_symbol(reader, character, 0, 0, NULL);
    if (place)
        rs_source_symbol(((RsTextReader *)reader)->source, place)->is_outcome = TRUE;
    return (guint16)place;
}

/* A line of spaces as long as the row above belongs to a padded grid. */
static gboolean parts_grids(const RsTextReader *reader, const RsLine *line)
{
    const RsLine *above = &g_array_index(reader->rows, RsLine, reader->rows->len - 1);
    return line->trimmed == 0 && line->length < g_utf8_strlen(above->start, above->length);
}

static gboolean read_bare(RsTextReader *reader, const char *text, gboolean one_grid, GError **error)
{
    for (RsLine line = {.next = text}; rs_text_next_line(&line);) {
        if (line.trimmed == 0 && reader->rows->len == 0)
            continue;
        gboolean parts = !one_grid && reader->rows->len > 0 && parts_grids(reader, &line);
        if (!(parts ? rs_text_reader_finish_grid(reader, error)
                    : rs_text_reader_add_row(reader, &line, error)))
            return FALSE;
    }
    if (!rs_text_reader_finish_grid(reader, error))
        return FALSE;
    if (reader->source->grids->len > 1)
        rs_source_note(reader->source, "blank lines part it into %u rooms",
                       reader->source->grids->len);
    return TRUE;
}

static gboolean read_text(RsSource *source, const char *bytes, gsize size, RsSourceChoice choice,
                          GError **error)
{
    g_autofree char *decoded = rs_text_decode(bytes, size, source->path, NULL, NULL, error);
    if (!decoded)
        return FALSE;
    if (strstr(decoded, RS_NO_BREAK_SPACE))
        rs_source_note(source, "read its no-break spaces as spaces");
    const char *text = rs_text_plain_spaces(decoded);
    gboolean named = FALSE, angband = FALSE, crawl = FALSE;
    for (RsLine line = {.next = text}; rs_text_next_line(&line);) {
        named |= rs_text_reader_starts(&line, "name:");
        angband |= named && rs_text_reader_starts(&line, "D:");
        crawl |= rs_text_reader_is(&line, "MAP") || rs_text_reader_is(&line, "ENDMAP");
    }
    g_autoptr(GHashTable) places = g_hash_table_new(NULL, NULL);
    g_autoptr(GArray) rows = g_array_new(FALSE, FALSE, sizeof(RsLine));
    g_autoptr(GString) tags = g_string_new(NULL);
    RsTextReader reader = {.source = source, .places = places, .rows = rows, .tags = tags};
    gboolean ok;
    if (angband)
        ok = rs_text_read_angband(&reader, text, error);
    else if (crawl)
        ok = rs_text_read_crawl(&reader, text, error);
    else
        ok = read_bare(&reader, text, choice.one_grid, error);
    g_free(reader.name);
    return ok;
}

const RsImporter rs_importer_text = {
    .extensions = "txt des",
    .read = read_text,
};
