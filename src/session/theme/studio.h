/* The theme studio without its widgets: a document, what is selected in it, and what a click on the
 * sheet means there. Fields may be read; after editing the document or setting a field directly,
 * call rs_studio_changed().
 *
 * Signal: "changed" (). */
#pragma once

#include "session/theme/theme_slot.h"

#define RS_TYPE_STUDIO (rs_studio_get_type())
G_DECLARE_FINAL_TYPE(RsStudio, rs_studio, RS, STUDIO, GObject)

/* What the next click on the sheet does. */
typedef enum {
    RS_PICK_REPLACE, /* gives the slot that tile, or places the layout there */
    RS_PICK_VARIANT,
    RS_PICK_INNER, /* places a box layout's inner corners */
} RsPick;

struct _RsStudio {
    GObject parent;
    RsThemeDocument *document; /* NULL until one is set, and then all else is unset too */
    RsMarkers *markers;
    const RsMarker *marker; /* the selected one, or NULL while rules are */
    RsThemeSlot slot;
    const RsLayout *layout; /* the one that a click places */
    RsPick pick;
    char *sheet;    /* the one that shows, or NULL when the theme has none */
    RsImage *image; /* its picture, or NULL */
    char *image_path;
    gboolean shows_colliders;
    gboolean announcing; /* "changed" is being emitted */
};

RsStudio *rs_studio_new(const RsMarkers *markers);
void rs_studio_changed(RsStudio *self);

/* Takes `document`. */
void rs_studio_set_document(RsStudio *self, RsThemeDocument *document);
/* Begins a new theme with the sheet `path`, for the library at `root`. */
gboolean rs_studio_start(RsStudio *self, const char *path, const char *root, GError **error);
/* Reads the sheets again, and takes the library's marker set. */
void rs_studio_reload(RsStudio *self, const RsMarkers *markers);

/* Each selects a slot, and shows the sheet that its tile lies on. */
void rs_studio_select_marker(RsStudio *self, int marker);
void rs_studio_select_rule(RsStudio *self, int rule);
void rs_studio_select_way(RsStudio *self, RsWay way);
void rs_studio_select_layout(RsStudio *self, const RsLayout *layout);
void rs_studio_select_role(RsStudio *self, const char *role);
/* The marker on that cell, and its role there. */
void rs_studio_select_cell(RsStudio *self, const RsRoom *room, RsPoint cell);
void rs_studio_show_sheet(RsStudio *self, const char *sheet);

/* How many columns and rows the next click takes. */
RsPoint rs_studio_pick_size(RsStudio *self);
/* A click on the sheet, or a drag over a tile of several cells, up to 8x8. Floor goes under a
 * marker whose first tiles can be seen through. */
void rs_studio_pick(RsStudio *self, RsRect cells, RsPick pick);
/* What the selected slot takes from the sheet that shows: an array of RsRect in columns and rows.
 */
GArray *rs_studio_picked_cells(RsStudio *self);

/* Whether the theme draws the marker itself. */
gboolean rs_studio_has_tile(RsStudio *self, int marker);
/* Whether a marker has no tile, neither its own nor that of the marker it behaves as. */
gboolean rs_studio_is_missing(RsStudio *self, int marker);
/* What to do next, in a sentence. The caller frees it. */
char *rs_studio_hint(RsStudio *self);
