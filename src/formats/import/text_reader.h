/* What the readers of text grids share. */
#pragma once

#include "formats/import/source.h"
#include "io/text.h"

typedef struct {
    RsSource *source;
    GHashTable *places; /* character -> place in the source's symbols */
    GArray *rows;       /* RsLine: of the grid being gathered */
    int indent;         /* bytes before each row's first cell */
    int columns;        /* the width that a record states, which keeps a blank margin; or 0 */
    char *name;         /* of the grid being gathered, or NULL */
    GString *tags;
} RsTextReader;

gboolean rs_text_reader_starts(const RsLine *line, const char *prefix);
gboolean rs_text_reader_is(const RsLine *line, const char *text);
/* What follows the line's colon. The caller frees it. */
char *rs_text_reader_value(const RsLine *line);

gboolean rs_text_reader_add_row(RsTextReader *reader, const RsLine *line, GError **error);
/* Makes a grid of the rows gathered, if there are any. */
gboolean rs_text_reader_finish_grid(RsTextReader *reader, GError **error);
/* An RsSwapSymbolFunc, whose data is the reader. */
guint16 rs_text_reader_swap_symbol(gunichar character, gpointer reader);

/* In text_angband.c and text_crawl.c. */
gboolean rs_text_read_angband(RsTextReader *reader, const char *text, GError **error);
gboolean rs_text_read_crawl(RsTextReader *reader, const char *text, GError **error);
