/* What lets an export pass over the rooms that have not changed: for each room, a hash of all that
 * its files rest on, and how those files were left. It lies in the user's cache folder, so an
 * export folder's bytes depend on its sources alone. Without it everything is exported, as the
 * first time.
 *
 * A file is known by its stamp (io/system.h). One that changed within a clock tick of being looked
 * at could change again with the same stamp, so such a room is exported again, and such an output
 * is compared by its checksum. */
#pragma once

#include "batch/export_job.h"
#include "batch/output.h"

typedef struct RsExportStamps RsExportStamps;

/* NULL for a group that cannot pass rooms over. */
RsExportStamps *rs_export_stamps_open(const RsExport *job, const RsPlannedGroup *group);
/* Saves what was kept or noted, and frees it. */
void rs_export_stamps_close(RsExportStamps *cache);

/* Finds the rooms whose files are as an export would leave them, before any room is read. */
void rs_export_stamps_compare(RsExportStamps *cache, GCancellable *cancellable);

/* What became of one room. */
typedef struct {
    gboolean seals_cut;
    RsFingerprint *prints; /* one for each of the group's parts */
} RsStampedRoom;

/* These are safe from any thread for different rooms. The first says whether the room is current.
 * It then fills in `stamped`, whose `prints` are the caller's, the item, and the index's entry. */
gboolean rs_export_stamps_recall(RsExportStamps *cache, guint place, RsStampedRoom *stamped);
/* For a room that was exported whole, or passed over as a part. */
void rs_export_stamps_note(RsExportStamps *cache, guint place, const RsStampedRoom *stamped);
