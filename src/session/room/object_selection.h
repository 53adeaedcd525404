/* The selected objects of a document, and the edits made to them. Each edit is one undo step. The
 * selection outlasts any other change that leaves the number of objects as it was.
 *
 * The signal "changed" says that the selection or the view is different. */
#pragma once

#include "session/room/object_view.h"
#include "session/room/room_document.h"

#define RS_TYPE_OBJECT_SELECTION (rs_object_selection_get_type())
G_DECLARE_FINAL_TYPE(RsObjectSelection, rs_object_selection, RS, OBJECT_SELECTION, GObject)

/* Read the fields freely; change them through the functions. */
struct _RsObjectSelection {
    GObject parent;
    RsRoomDocument *document;
    GArray *places; /* guint: in the room's `objects`, ascending */
    RsObjectView view;
    guint revision; /* another whenever the objects may look different */
    guint object_count, property_count;
};

RsObjectSelection *rs_object_selection_new(void);
/* Keeps a reference. `document` may be NULL. */
void rs_object_selection_set_document(RsObjectSelection *self, RsRoomDocument *document);
/* Keeps a copy. */
void rs_object_selection_set_view(RsObjectSelection *self, RsObjectView view);

gboolean rs_object_selection_has(const RsObjectSelection *self, guint place);
/* A selected object shows, whatever the view. */
gboolean rs_object_selection_shows(const RsObjectSelection *self, guint place);
/* NULL unless exactly one is selected. */
const RsObject *rs_object_selection_single(const RsObjectSelection *self);
/* Copies of the selected objects (RsObject). */
GArray *rs_object_selection_objects(const RsObjectSelection *self);

/* `count` objects from the place `first` on; 0 selects none. */
void rs_object_selection_set(RsObjectSelection *self, guint first, guint count);
void rs_object_selection_toggle(RsObjectSelection *self, guint place);
/* Adds those that show and go with `cells`. */
void rs_object_selection_add_in(RsObjectSelection *self, RsRect cells);

/* Takes the content of `object`, adds it to the room and selects it. */
void rs_object_selection_place(RsObjectSelection *self, RsObject *object);
/* Puts edited copies, as rs_object_selection_objects() gave them, in place of the selected ones. */
void rs_object_selection_replace(RsObjectSelection *self, const char *label, const GArray *objects);

/* These do nothing while nothing is selected. */
void rs_object_selection_move(RsObjectSelection *self, int dx, int dy);
/* About their middle. A lone point that faces nowhere gets a facing when it is rotated. */
void rs_object_selection_turn(RsObjectSelection *self, RsTurn turn);
void rs_object_selection_duplicate(RsObjectSelection *self);
void rs_object_selection_delete(RsObjectSelection *self, const char *label);

/* A clip (clip.h) of nothing but the selected objects; NULL when there are none. */
RsRoom *rs_object_selection_copy(const RsObjectSelection *self);
/* Adds the objects of `clip`, with its top left at `at`, and selects them. */
void rs_object_selection_paste(RsObjectSelection *self, const RsRoom *clip, RsPoint at);

/* Moves one object among the cells: its paths go with it, and the cells that it points at stay. */
void rs_object_carry(RsObject *object, const RsKinds *kinds, const RsMove *move);
/* Gives an area another box. A polygon is stretched. */
void rs_object_resize(RsObject *object, RsBox box);
