/* Giving a field its value by clicks in the room: a cell, the stops of a path, or the target of a
 * reference. Each click is one undo step. */
#pragma once

#include "session/room/object_selection.h"
#include "session/room/owner.h"

/* Read the fields freely. */
typedef struct {
    RsObjectSelection *objects; /* borrowed: its document is edited */
    RsOwner owner;
    RsKinds *kinds; /* that `field` borrows from */
    const RsField *field;
    GArray *stops;   /* RsPlace: those clicked so far */
    GArray *targets; /* RsBox: what a reference may name */
    char *before;    /* the value that it had, or NULL */
    gboolean is_editing;
} RsPointing;

/* `field` is one of the owner's, of the type cell, path or ref. */
RsPointing *rs_pointing_new(RsObjectSelection *objects, const RsOwner *owner, const RsField *field);
void rs_pointing_free(RsPointing *pointing);

/* A click at `place`, in cells from the room's top left corner. Returns whether more clicks are
 * wanted. After a click on nothing that fits, `error` has a cause with no place. */
gboolean rs_pointing_click(RsPointing *pointing, RsPlace place, GError **error);
/* What to tell the designer meanwhile. The caller frees it. */
char *rs_pointing_hint(const RsPointing *pointing);
