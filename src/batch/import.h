/* Bringing rooms in, in two steps: read the files and see which symbols they hold; then, with a
 * legend for those, write the rooms. Both steps may run on any thread, and call `progress` there.
 */
#pragma once

#include "base/progress.h"
#include "formats/import/legend.h"

#include <gio/gio.h>

/* Limits for one import. */
#define RS_IMPORT_MAX_CELLS (4096 * 4096 * 8)
#define RS_IMPORT_MAX_ROOMS 100000

/* All zero is a good start. */
typedef struct {
    const char *const *layers;        /* for reading: see RsSourceChoice */
    int split_width, split_height;    /* for reading: cuts grids into rooms of this size, or 0 */
    gboolean replace;                 /* for writing: may replace rooms that exist */
    const struct RsImportTheme *pins; /* for writing: pins the rooms (import_learn.h); or NULL */
    gboolean every_layer;             /* for reading: see RsSourceChoice */
    gboolean keeps_art;               /* for writing: a learned theme holds the visible tiles */
    RsProgress progress;              /* or NULL */
    gpointer progress_data;
    GCancellable *cancellable; /* or NULL */
} RsImportOptions;

/* A room to be: a grid, or a piece of one. */
typedef struct {
    char *file; /* below the output folder, with "/": "vault/round.room" */
    const RsSource *source;
    const RsSourceGrid *grid;
    RsRect part;
    gboolean is_piece; /* a piece that comes out all outside is not written */
} RsImportRoom;

typedef struct {
    GPtrArray *sources;  /* RsSource: the files that could be read */
    GPtrArray *problems; /* GError: one for each file that could not */
    GArray *symbols; /* RsSymbol, of all sources together, the commonest first; borrowed strings */
    GArray *rooms;   /* RsImportRoom */
    RsTally *left_out; /* the files that were passed over */
} RsImport;

/* Reads the NULL-terminated `paths`; a folder stands for the importable files in and below it. It
 * fails only when cancelled, with G_IO_ERROR_CANCELLED. */
RsImport *rs_import_read(const char *const *paths, const RsImportOptions *options, GError **error);
void rs_import_free(RsImport *import);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RsImport, rs_import_free)

/* How many of the symbols have no marker under `legend`, which may be NULL. */
int rs_import_count_unmapped(const RsImport *import, const RsLegend *legend);
/* Fails, naming them, when the source has such symbols. */
gboolean rs_import_check_mapped(const RsSource *source, const RsLegend *legend, GError **error);
/* A legend for the designer to confirm. For tile maps it is guessed from the signs that they show
 * (formats/import/signs.h); what cannot be guessed is a blank. */
RsLegend *rs_import_guess_legend(const RsImport *import);
/* The tile ids that mean different tiles in different maps -> the path of one such map; borrowed.
 */
GHashTable *rs_import_ambiguous_ids(const RsImport *import);
/* A legend to fill in: every symbol, with what `legend` (or NULL) makes of it, or a blank. */
RsLegend *rs_import_propose_legend(const RsImport *import, const RsLegend *legend);

/* The marker set that the rooms will have in the folder `out`: the one in force there, and after it
 * the markers that they need besides, taken from the sources, from the markers.json beside the
 * legend or a source, or from the bundled library. It fails on a marker that none of those has.
 * Its kinds are those in force there, with what the rooms' objects and fields need besides. */
RsMarkers *rs_import_markers(const RsImport *import, const RsLegend *legend, const char *out,
                             GError **error);
/* Makes `markers`, from rs_import_markers(), the set in force in the folder `out`, and adds a note
 * (char *) if that took a change. A markers.json or kinds.json that is there keeps its text. */
gboolean rs_import_save_markers(const RsMarkers *markers, const char *out, GPtrArray *notes,
                                GError **error);
/* Room `index` of `import->rooms`, also good for a preview: a symbol with no marker in `markers`
 * comes out as outside. */
RsRoom *rs_import_make_room(const RsImport *import, guint index, const RsLegend *legend,
                            const RsMarkers *markers);

typedef struct {
    GPtrArray *written; /* char *: the paths of the rooms written, or found there already */
    GPtrArray
        *problems;    /* GError: a source with unmapped symbols, a room in the way, a failed save */
    GPtrArray *notes; /* char *: such as the markers that were added to markers.json */
    int in_the_way;   /* how many of the problems `replace` would settle */
    RsTally *left_out, *changed; /* what did not come in, and what came in as something else */
} RsImportReport;

/* Writes the rooms below `out`, and a markers.json if they need one. A source with an unmapped
 * symbol writes nothing; the others still do. NULL when cancelled (rooms written by then stay), or
 * when rs_import_markers() fails. */
RsImportReport *rs_import_write(const RsImport *import, const RsLegend *legend, const char *out,
                                const RsImportOptions *options, GError **error);
void rs_import_report_free(RsImportReport *report);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RsImportReport, rs_import_report_free)
