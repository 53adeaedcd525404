/* A markers.json as a document. Edit Markers saves it together with the rooms, by the plan of
 * session/library/library_markers.h; by itself it is saved only where no room needs rewriting. */
#pragma once

#include "model/markers.h"
#include "session/document/json_document.h"

#define RS_TYPE_MARKERS_DOCUMENT (rs_markers_document_get_type())
G_DECLARE_FINAL_TYPE(RsMarkersDocument, rs_markers_document, RS, MARKERS_DOCUMENT, RsJsonDocument)

/* The set as it is edited, and as the file had it. The caller frees them. */
RsMarkers *rs_markers_document_edited(RsMarkersDocument *self, GError **error);
RsMarkers *rs_markers_document_saved(RsMarkersDocument *self, GError **error);
/* Makes it say `markers`, as an edit. */
void rs_markers_document_set(RsMarkersDocument *self, const RsMarker *markers, int count);

/* Where the marker in that place of `old` is in `now`, or -1. It is known by its name. One that
 * kept its character and behaviour under a name that `old` lacks was renamed. */
int rs_markers_find_again(const RsMarkers *old, int place, const RsMarkers *now);
