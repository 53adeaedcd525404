/* A pin names a tile, so art that is picked on a sheet must first be one of its theme's tiles. */
#pragma once

#include "session/session.h"

/* The name of a tile that can be pinned, for those cells of a sheet of the session's theme. If the
 * theme has none, it gains one and is saved, a bundled theme as the library's own copy; then
 * `*added` is set. The caller frees the name. */
char *rs_pin_tile_find(RsSession *session, const char *sheet, RsRect cells, gboolean *added,
                       GError **error);
