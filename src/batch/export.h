/* An export job: rooms x themes x formats into one folder, on all cores. Fill it in on any thread
 * and run it on any one thread; it keeps its own copy of, or reference to, all that it is given.
 *
 * A file is replaced whole or not at all, and only when its bytes change. A room that has not
 * changed since the last export to the folder is not read: see export_stamps.h. */
#pragma once

#include "base/progress.h"
#include "formats/export/exporter.h"
#include "model/room_source.h"

#include <gio/gio.h>

#define RS_EXPORT_MAX_ROLLS 100000

typedef struct {
    const char *out;       /* the folder, which is made if need be */
    RsFormats formats;     /* may be 0 when there are only rs_export_add_file() files */
    int scale;             /* of PNG pictures; 0 means 1 */
    gboolean split_layers; /* PNG also gives each layer alone */
    gboolean prune;        /* remove what earlier exports wrote for rooms that are gone */
    int jobs;              /* 0 for one a core */
    RsRoomSource *rooms;   /* where a library's rooms are read from */
    gboolean has_extrude;  /* without it, as the folder has it, else as each format wants it */
    int extrude;           /* how often each tile's edge pixels are repeated around it */
    gboolean margin;       /* grow each room by the cells that its overhanging art needs */
    gboolean shared_tiles; /* JSON has its table of tiles once a theme, not in each room */
    gboolean renumber;     /* forget the tile ids that the folder has given out */
    int rolls;             /* that many seeds of each room, as NAME-SEED; 0 for its own, as NAME */
} RsExportOptions;

/* The options that a library's settings give: all but `out`, `formats`, `jobs` and `rooms`. */
RsExportOptions rs_export_options_from(const RsSettings *settings);

typedef struct {
    guint rooms;                       /* exported whole; a room counts once for each theme */
    guint current;                     /* of those, how many were known to be up to date */
    guint written, unchanged, removed; /* files */
    gboolean cancelled;
    gboolean used_parts; /* so it rests on files anywhere in a library */
    GPtrArray *errors;   /* GError, in the order of the rooms; empty when all went well */
    GPtrArray *notes;    /* sentences about what is no error, but should be known */
} RsExportReport;

typedef struct RsExport RsExport;

RsExport *rs_export_new(const RsExportOptions *options);
void rs_export_free(RsExport *job);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RsExport, rs_export_free)

/* Rooms with no theme of their own are drawn in each theme added here: straight in the folder when
 * there is one, and under its id when there are several. */
void rs_export_add_theme(RsExport *job, const RsTheme *theme);

/* Adds a library's rooms, to be read when the job runs. `only` lists the `file` of those wanted,
 * NULL-terminated; NULL means all. The parts of a folder are passed over. */
void rs_export_add_library(RsExport *job, const RsLibrary *library, const char *const *only);

/* Has the files of the rooms added so far whose paths are in this set written before the others are
 * looked at. It changes nothing but the order. */
void rs_export_put_first(RsExport *job, GHashTable *paths);

/* Adds a room in memory as `file` ("level-1.room", "halls/a.room"), which names its outputs. It is
 * drawn in `theme` alone, straight in the folder. */
void rs_export_add_room(RsExport *job, const char *file, const RsRoom *room, const RsTheme *theme);

/* Adds a file to be written as it is; `name` is below the folder, with "/". `room_file` is the room
 * that it belongs to and is pruned with, or NULL. */
void rs_export_add_file(RsExport *job, const char *name, GBytes *bytes, const char *room_file);

/* Runs the job, once. One bad room is reported and the rest are still written; two outputs with
 * one name stop it before anything is. `cancellable` and `progress` may be NULL. Never NULL. */
RsExportReport *rs_export_run(RsExport *job, GCancellable *cancellable, RsProgress progress,
                              gpointer data);

void rs_export_report_free(RsExportReport *report);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RsExportReport, rs_export_report_free)

/* "60 rooms: 12 files written, 110 unchanged". The caller frees it. */
char *rs_export_report_describe(const RsExportReport *report);
