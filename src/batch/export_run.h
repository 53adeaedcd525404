/* An export under way: what export_run.c, which sees to the job as a whole, shares with
 * export_group.c, which writes its rooms. */
#pragma once

#include "batch/export_record.h"
#include "batch/export_stamps.h"

typedef enum {
    RS_FILE_NOT_WRITTEN,
    RS_FILE_WRITTEN,
    RS_FILE_UNCHANGED
} RsFileFate;

typedef struct {
    RsFileFate fate;
    RsFingerprint print;
} RsFileOutcome;

typedef struct {
    RsOutput *output;
    RsExportRoom room;
} RsExportWorker;

typedef struct {
    RsExport *job;
    RsExportReport *report;
    RsOutputFolder *folder;
    RsExportRecord *record;
    RsExportWorker *workers;

    GCancellable *cancellable;
    RsProgress progress;
    gpointer progress_data;
    int done;
    guint total;
    gint64 next_progress;
    gboolean refused;

    /* The group being written. */
    RsPlannedGroup *group;
    RsFileOutcome *outcomes; /* for each room, for each part */
    GPtrArray **errors;      /* for each room; NULL when it has none */
    gboolean *finished;      /* for each room */
    gboolean *seals_cut;     /* for each room */
    RsRoom **loaded;         /* for each room, from its survey until it is written */
    RsExportStamps *stamps;  /* or NULL */
    gboolean is_ahead;       /* it is writing the rooms that were put first */
    const RsExporter *surveyor;
    gpointer *surveys; /* for each room */
} RsExportRun;

/* Takes `error`, and makes the list if need be. */
void rs_errors_add(GPtrArray **errors, GError *error);
RsFileOutcome rs_export_end_file(RsOutput *output, GPtrArray **errors);
/* Counts the file, and records it if it is a room's. */
void rs_export_count_file(RsExportRun *run, RsFileOutcome outcome, const char *name,
                          const char *room_file);
/* Below the job's folder, for a room of the run's group. The caller frees it. */
char *rs_export_name_part(const RsExportRun *run, guint place, guint part);
gboolean rs_export_check_name(const RsExportRun *run, const char *name, GError **error);
gboolean rs_export_is_stopped(const RsExportRun *run);
/* Writes its rooms on all cores, and then its indexes. */
void rs_export_write_group(RsExportRun *run, RsPlannedGroup *group);
