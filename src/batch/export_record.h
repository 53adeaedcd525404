/* The list that an export folder keeps of what was written there, and for which room. It is how
 * pruning knows its own files, and how a library's scan knows to skip the folder. */
#pragma once

#include "batch/output.h"

/* The record's name in a folder that also holds source rooms, which a scan must not skip. */
#define RS_SHARED_EXPORT_RECORD ".roomsmith-written"

typedef struct RsExportRecord RsExportRecord;

/* Reads the folder's record, or starts one. `holds_sources` says that some of the rooms being
 * exported lie in the folder. */
RsExportRecord *rs_export_record_open(const char *folder, gboolean holds_sources, GError **error);
void rs_export_record_free(RsExportRecord *record);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RsExportRecord, rs_export_record_free)

/* Whether the folder is a library as well. */
gboolean rs_export_record_is_shared(const RsExportRecord *record);

gboolean rs_export_record_has(const RsExportRecord *record, const char *name);
/* Lets `folder` replace every file that is as the record lists it. */
void rs_export_record_vouch(const RsExportRecord *record, RsOutputFolder *folder);

/* Notes that the file `name` was written for the room `room_file`. One that is written for itself,
 * such as a level, is never pruned. */
void rs_export_record_add(RsExportRecord *record, const char *name, const char *room_file,
                          RsFingerprint print);

/* Removes and forgets the files of each room for which `is_gone` says so; one that was changed
 * since is only forgotten. It adds to `errors`, and returns how many it removed. */
guint rs_export_record_prune(RsExportRecord *record, RsOutputFolder *folder,
                             gboolean (*is_gone)(const char *room_file, gpointer data),
                             gpointer data, GPtrArray *errors);

gboolean rs_export_record_save(const RsExportRecord *record, RsOutput *output, GError **error);
