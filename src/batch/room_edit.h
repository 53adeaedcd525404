/* The edits that can be made to many rooms at once. */
#pragma once

#include "model/room.h"

typedef enum {
    RS_ROOM_EDIT_REPLACE,       /* every marker `word` becomes `other`; names or characters */
    RS_ROOM_EDIT_ADD_TAG,       /* `word` */
    RS_ROOM_EDIT_REMOVE_TAG,    /* `word` */
    RS_ROOM_EDIT_WIDEN_DOORS,   /* doors that lead out become at least `amount` wide */
    RS_ROOM_EDIT_THICKEN_WALLS, /* the outline grows outwards by `amount`, and its doors with it */
} RsRoomEditKind;

/* It borrows its strings. */
typedef struct {
    RsRoomEditKind kind;
    const char *word, *other;
    int amount;
} RsRoomEdit;

/* Edits the room in memory. What it could only do in part, such as a door with no space to widen,
 * is added to `notes` as whole "file:line:column: warning: ..." lines. After an error the room may
 * be half edited. */
gboolean rs_room_edit_apply(const RsRoomEdit *edit, RsRoom *room, GPtrArray *notes, GError **error);

/* The edits that change a room's shape, a file each. */
gboolean rs_room_edit_widen_doors(const RsRoomEdit *edit, RsRoom *room, GPtrArray *notes,
                                  GError **error);
gboolean rs_room_edit_thicken_walls(const RsRoomEdit *edit, RsRoom *room, GPtrArray *notes,
                                    GError **error);
