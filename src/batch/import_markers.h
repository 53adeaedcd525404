/* The markers.json that imported rooms need where they land. */
#pragma once

#include "batch/import.h"

/* Makes `markers`, from rs_import_markers(), the set in force in the folder `out`, and adds a note
 * (char *) if that took a change. A markers.json that is there keeps its text. */
gboolean rs_import_save_markers(const RsMarkers *markers, const char *out, GPtrArray *notes,
                                GError **error);
