/* A legend: which marker each symbol of a source is. On disk it is a JSON object from a symbol to a
 * marker's name or "outside". "*" is the rest, "\\*" an asterisk, and "" a blank to fill in. */
#pragma once

#include "formats/import/importer.h"

#define RS_LEGEND_REST "*"
#define RS_LEGEND_MAX_ENTRIES 200000

typedef struct RsLegend RsLegend;

RsLegend *rs_legend_new(void);
RsLegend *rs_legend_load(const char *path, GError **error);
/* `path` names the bytes in errors. */
RsLegend *rs_legend_parse(const void *bytes, gsize size, const char *path, GError **error);
/* The legend in the file `name`, or else the stock legend of that name. */
RsLegend *rs_legend_open(const char *name, GError **error);
void rs_legend_free(RsLegend *legend);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RsLegend, rs_legend_free)

/* The file it was read from, or NULL. */
const char *rs_legend_path(const RsLegend *legend);

/* Maps a symbol's `key`, or RS_LEGEND_REST, to a marker's name. NULL makes it a blank. */
void rs_legend_set(RsLegend *legend, const char *key, const char *marker);
/* Makes the entry of `key`, which is set, the one at `place`. */
void rs_legend_move(RsLegend *legend, const char *key, int place);
/* These take a NULL `legend`. Entries count from 0, in the order they were set. */
int rs_legend_count(const RsLegend *legend);
const char *rs_legend_key(const RsLegend *legend, int entry);
/* The entry with just that key, and its marker; -1 and NULL for none, and for a blank. */
int rs_legend_find(const RsLegend *legend, const char *key);
const char *rs_legend_get(const RsLegend *legend, const char *key);
/* The name of the symbol's marker, borrowed; NULL when nothing says which it is. In order: the
 * entry for its key, the entry for its name, that for 1 if it is 1.0, the rest, what the source
 * states. `legend` may be NULL. */
const char *rs_legend_marker(const RsLegend *legend, const RsSymbol *symbol);
/* Sets an error at the first entry that names `marker`, and returns FALSE. */
gboolean rs_legend_fail(const RsLegend *legend, const char *marker, GError **error,
                        const char *what);
/* The text of its file: an entry a line, in the order they were set. The caller frees it. */
char *rs_legend_print(const RsLegend *legend);

typedef struct {
    const char *name;    /* "crawl" */
    const char *summary; /* "Dungeon Crawl Stone Soup vaults" */
    /* The characters that stand for each built-in marker, and the marker of all others or NULL. */
    const char *characters[RS_BUILT_IN_MARKERS];
    const char *rest;
} RsStockLegend;

/* The table ends with a NULL name. */
const RsStockLegend *rs_stock_legends(void);
RsLegend *rs_legend_new_stock(const RsStockLegend *stock);
