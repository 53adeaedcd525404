/* What a designer does to a library's rooms and folders, each planned as one RsLibraryChange.
 * Planning reads files and writes none, and may happen on any thread. `rooms` holds const
 * RsLibraryEntry *, and `folder` is a path. A file name that is taken gets a number. What names a
 * room or folder follows when that is renamed or moved (session/library/references.h). */
#pragma once

#include "batch/bulk.h"
#include "session/library/library_change.h"

#define RS_NEW_ROOM_WIDTH 24
#define RS_NEW_ROOM_HEIGHT 16

/* "Flooded Hall!" as "flooded-hall": the stem of its file. The caller frees it. */
char *rs_library_stem_for(const char *name);
/* The name that `pattern` gives the room in place `index` of `count`. "{name}" is its old name and
 * "{n}" its number; several rooms are numbered when there is neither. The caller frees it. */
char *rs_library_name_from_pattern(const char *pattern, const char *old_name, guint index,
                                   guint count);

/* An empty room. */
RsLibraryChange *rs_library_plan_new_room(const char *root, const char *folder, const char *name,
                                          guint32 seed);
RsLibraryChange *rs_library_plan_duplicate(const char *root, const GPtrArray *rooms,
                                           GError **error);
/* With `files_too` each file follows its room's new name. */
RsLibraryChange *rs_library_plan_rename(const char *root, const GPtrArray *rooms,
                                        const char *pattern, gboolean files_too, GError **error);
/* Under another marker set a room gets the characters of the markers with the same names. It
 * refuses when one that is painted is missing there, or behaves differently. */
RsLibraryChange *rs_library_plan_move(const char *root, const GPtrArray *rooms, const char *folder,
                                      GError **error);
RsLibraryChange *rs_library_plan_trash(const char *root, const GPtrArray *rooms);
/* The rewrites of a bulk edit, labelled "VERB 3 rooms". */
RsLibraryChange *rs_library_plan_bulk(const RsBulk *bulk, const char *verb);

RsLibraryChange *rs_library_plan_new_folder(const char *root, const char *folder, const char *name);
RsLibraryChange *rs_library_plan_rename_folder(const char *root, const char *folder,
                                               const char *name, GError **error);
RsLibraryChange *rs_library_plan_remove_folder(const char *root, const char *folder);
