/* A new marker set for a library, planned together with what it means for the rooms. */
#pragma once

#include "model/markers.h"
#include "session/library/library_change.h"

/* Plans the markers.json that holds `markers`, in place of the one that `old` was read from, or in
 * `root` when `old` is the built-in set. `places[N]` is where the marker in place N of `old` is
 * now, or -1 when it is gone.
 *
 * Every room that uses the set stays readable: it is rewritten where a marker has another
 * character, and a marker that is gone becomes the one it behaved as. What names a marker follows
 * its new name. The plan fails when the set is not valid, the file no longer says `old`, or a room
 * that may need rewriting cannot be read. */
RsLibraryChange *rs_library_plan_markers(const char *root, const RsMarkers *old,
                                         const RsMarker *markers, int count, const int *places,
                                         GError **error);

/* For a marker that joins these `count`: a free character, from its name if possible, and the
 * colour that is farthest from theirs. */
gunichar rs_library_marker_character(const RsMarker *markers, int count, const char *name);
guint32 rs_library_marker_colour(const RsMarker *markers, int count);
