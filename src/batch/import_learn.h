/* The step between reading an import and writing it that learns a theme from its maps. */
#pragma once

#include "authoring/learn.h"
#include "batch/import.h"

#define RS_GAPS_FILE "gaps.txt"

typedef struct RsImportTheme {
    RsLearned *learned; /* the theme, the share that it explains, and the gaps */
    int *examples;      /* for each of the import's rooms, its place among the examples, or -1 */
    guint without_map;  /* rooms from files that hold no tiles, such as text grids */
} RsImportTheme;

/* Learns the theme that would be `out`/themes/`name`, and writes nothing. `markers` come from
 * rs_import_markers(). It may run on any thread, and `cancellable` may be NULL. */
RsImportTheme *rs_import_learn(const RsImport *import, const RsLegend *legend,
                               const RsMarkers *markers, const char *out, const char *name,
                               GCancellable *cancellable, GError **error);
void rs_import_theme_free(RsImportTheme *theme);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RsImportTheme, rs_import_theme_free)

/* Pins room `index`, from rs_import_make_room(), so that the theme draws it as its map looks.
 * rs_import_write() does that when its options have the theme as `pins`. */
void rs_import_theme_pin(const RsImportTheme *theme, guint index, RsRoom *room);

/* Writes the theme's folder. Unless `replace`, it writes nothing where a file differs. */
gboolean rs_import_theme_write(const RsImportTheme *theme, gboolean replace, GError **error);

/* What was learned, in lines for a person to read. The caller frees it. */
char *rs_import_theme_describe(const RsImportTheme *theme, gboolean with_pins);
