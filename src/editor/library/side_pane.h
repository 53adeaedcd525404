/* The side of the library page: its folders and its tags, with how many rooms each has. Rooms can
 * be dropped on a folder.
 *
 * Signal: "changed" ()  Another folder, or other tags, were chosen. */
#pragma once

#include "editor/workspace.h"

#include <adwaita.h>

#define RS_TYPE_SIDE_PANE (rs_side_pane_get_type())
G_DECLARE_FINAL_TYPE(RsSidePane, rs_side_pane, RS, SIDE_PANE, AdwBin)

/* Call it once. */
void rs_side_pane_set_workspace(RsSidePane *self, RsWorkspace *workspace);

/* Adds the chosen tags to `tags`. The chosen folder is the catalog's `folder`. */
void rs_side_pane_add_tags(RsSidePane *self, GStrvBuilder *tags);
/* Chooses no tags; with `folder_too`, all rooms. */
void rs_side_pane_clear(RsSidePane *self, gboolean folder_too);

typedef struct {
    char *tag; /* as it was first met */
    guint rooms;
} RsTagCount;

/* The commonest tags (RsTagCount) of `items` (RsRoomItem), at most `most`, in alphabetical order.
 */
GArray *rs_side_pane_count_tags(const GPtrArray *items, guint most);
