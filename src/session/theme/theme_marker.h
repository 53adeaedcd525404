/* A marker's entry in a document, apart from its slots and fields. */
#pragma once

#include "model/markers.h"
#include "session/theme/theme_document.h"

/* Whether it has a wall face: its own, or one from its layout's block. */
gboolean rs_theme_marker_has_face(const RsThemeDocument *document, const char *marker);

/* Draws floor under the marker. The caller commits. */
void rs_theme_marker_put_on_floor(RsThemeDocument *document, const char *marker);
/* Has the wall's roles take the marker for floor. The caller commits. */
void rs_theme_marker_count_as_ground(RsThemeDocument *document, const char *marker);
/* Gives one of the library's own markers the roles and layer of what it behaves as. The caller
 * commits. */
void rs_theme_marker_set_like(RsThemeDocument *document, const RsMarkers *markers, int marker);
/* Adds the entry that a word of a set needs in order to name one of the library's own markers. The
 * caller commits. */
void rs_theme_marker_make_known(RsThemeDocument *document, const RsMarkers *markers,
                                const char *word);

/* Removes the theme's own entry, so that the marker is drawn as inherited or as what it behaves
 * as. */
void rs_theme_marker_clear(RsThemeDocument *document, const char *marker);
void rs_theme_marker_remove_face(RsThemeDocument *document, const char *marker);
