/* The theme studio without its widgets: a document, what is selected in it, and what a click on the
 * sheet means there. Fields may be read; after editing the document or setting a field directly,
 * call rs_studio_changed().
 *
 * Signal: "changed" (). */
#pragma once

#include "resolve/finished.h"
#include "session/theme/theme_field.h"
#include "session/theme/theme_review.h"
#include "session/theme/theme_teaching.h"
#include "theme/roles.h"

#define RS_TYPE_STUDIO (rs_studio_get_type())
G_DECLARE_FINAL_TYPE(RsStudio, rs_studio, RS, STUDIO, GObject)

/* What the next click on the sheet does. */
typedef enum {
    RS_PICK_REPLACE, /* gives the slot that tile, or places the layout there */
    RS_PICK_VARIANT,
    RS_PICK_INNER, /* places a box layout's inner corners */
    RS_PICK_BLOCK, /* adds a block to a layout's variants, or removes it */
    RS_PICK_FRAME, /* adds frames to the selected art */
} RsPick;

/* What the pane beside the sheet is for. */
typedef enum {
    RS_STUDIO_SLOT, /* the selected marker or rule */
    RS_STUDIO_TEACH,
    RS_STUDIO_REVIEW,
    RS_STUDIO_THEME,
} RsStudioView;

struct _RsStudio {
    GObject parent;
    RsThemeDocument *document; /* NULL until one is set, and then all else is unset too */
    RsMarkers *markers;
    const RsMarker *marker; /* the selected one, or NULL while rules are */
    RsStudioView view;
    RsThemeSlot slot;
    char *tile;             /* the selected one of the slot's variants, or NULL */
    char *kind;             /* the selected kind of object, or NULL */
    const RsLayout *layout; /* the one that a click places */
    RsPick pick;
    char *sheet;    /* the one that shows, or NULL when the theme has none */
    RsImage *image; /* its picture, or NULL */
    char *image_path;
    RsRoom *room;  /* the preview; the sample has no path */
    RsPoint cell;  /* the one that is outlined in it, or -1,-1 */
    char *refusal; /* why the last input was not taken, or NULL; it lasts for one "changed" */
    RsThemeTeaching *teaching; /* it has a trial only in its own view */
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
/* The selected marker's wall face, or else its top. */
void rs_studio_select_face(RsStudio *self, gboolean face);
/* The entry "amulet", which draws the end of a room that has one; or else the end's own. */
void rs_studio_select_amulet(RsStudio *self, gboolean amulet);
/* What draws a cell of the preview: its marker's entry, with the role or slot there. */
void rs_studio_select_cell(RsStudio *self, const RsFinished *finished, RsPoint cell);
/* The topmost rule or stamp that draws on it, if one does. */
void rs_studio_select_rule_at(RsStudio *self, const RsFinished *finished, RsPoint cell);
/* The slot that would mend it. The view stays. */
void rs_studio_select_fallback(RsStudio *self, const RsFallback *fallback);
void rs_studio_select_tile(RsStudio *self, const char *tile);

void rs_studio_show_view(RsStudio *self, RsStudioView view);
/* Takes `room`, and outlines `cell` unless that is NULL. A NULL room is the sample. */
void rs_studio_show_room(RsStudio *self, RsRoom *room, const RsPoint *cell);
void rs_studio_show_sheet(RsStudio *self, const char *sheet);

/* The family of the selected slot's roles. */
RsRoleFamily rs_studio_family(RsStudio *self);
/* The selected marker, rule or stamp. */
RsThemePart rs_studio_entry(RsStudio *self);
/* The selected tile, or the layout's block that it is cut from. */
RsThemePart rs_studio_art(RsStudio *self);
RsThemePart rs_studio_theme(RsStudio *self);
RsThemePart rs_studio_kind(RsStudio *self);
/* rs_theme_field_set(), whose failure becomes `refusal`. */
void rs_studio_set_field(RsStudio *self, RsThemePart part, const RsThemeField *field,
                         const char *text);

/* studio_pick.c */

/* How many columns and rows the next click takes. */
RsPoint rs_studio_pick_size(RsStudio *self);
/* A click on the sheet, or a drag over a tile of several cells, up to 8x8. Floor goes under a
 * marker whose first tiles can be seen through. */
void rs_studio_pick(RsStudio *self, RsRect cells, RsPick pick);
/* Corrects the outlined cell, other than with a tile. */
void rs_studio_correct(RsStudio *self, RsCorrectionKind kind);
/* rs_theme_teaching_try(), whose failure becomes `refusal`. */
void rs_studio_try_corrections(RsStudio *self);
/* Call it after changing them: a trial is made again. */
void rs_studio_corrections_changed(RsStudio *self);

/* What the selected slot takes from the sheet that shows: an array of RsRect in columns and rows.
 */
GArray *rs_studio_picked_cells(RsStudio *self);

/* Whether the theme draws the marker itself. */
gboolean rs_studio_has_tile(RsStudio *self, int marker);
/* Whether a marker has no tile, neither its own nor that of the marker it behaves as. */
gboolean rs_studio_is_missing(RsStudio *self, int marker);
/* The library's own markers that look like what they behave as: "spikes, chest". NULL for none. The
 * caller frees it. */
char *rs_studio_list_unthemed(const RsFinished *finished);
/* What to do next, in a sentence. The caller frees it. */
char *rs_studio_hint(RsStudio *self);
