/* Where rooms are read from: a snapshot of the unsaved ones, which stand in for their files, and
 * the files for all others. It never changes once made, so threads may share it. A NULL source is
 * valid everywhere, and reads files only. */
#pragma once

#include "model/library.h"

typedef struct RsRoomSource RsRoomSource;

/* It copies the `unsaved` rooms (RsRoom), each of which stands in for the file at its `path`. */
RsRoomSource *rs_room_source_new(const GPtrArray *unsaved);
RsRoomSource *rs_room_source_ref(const RsRoomSource *source);
void rs_room_source_unref(RsRoomSource *source);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RsRoomSource, rs_room_source_unref)

/* The room that stands in for `path`, borrowed; or NULL. The path may be relative or hold "..". */
const RsRoom *rs_room_source_unsaved(const RsRoomSource *source, const char *path);
/* A copy of that room, or else what rs_room_load() gives. */
RsRoom *rs_room_source_load(const RsRoomSource *source, const char *path, const RsMarkers *markers,
                            GError **error);
/* A copy of that room, or else what rs_library_load_room() gives. */
RsRoom *rs_room_source_load_entry(const RsRoomSource *source, const RsLibraryEntry *entry,
                                  GError **error);
/* The parts of the library at `root`, with the unsaved ones. `source` is not NULL, and owns them.
 */
RsParts *rs_room_source_parts(RsRoomSource *source, const char *root);
