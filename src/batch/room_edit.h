/* The edits that can be made to many rooms at once. */
#pragma once

#include "model/room.h"

typedef enum {
    RS_ROOM_EDIT_REPLACE,       /* every marker `word` becomes `other`; names or characters */
    RS_ROOM_EDIT_ADD_TAG,       /* `word` */
    RS_ROOM_EDIT_REMOVE_TAG,    /* `word` */
    RS_ROOM_EDIT_WIDEN_DOORS,   /* doors that lead out become at least `amount` wide */
    RS_ROOM_EDIT_THICKEN_WALLS, /* the outline grows outwards by `amount`, and its doors with it */
    RS_ROOM_EDIT_WIDEN_ALL_DOORS, /* inner doors too */
    RS_ROOM_EDIT_CLOSE_OUTLINE,   /* no floor touches the outside any more */
    RS_ROOM_EDIT_SET_HEADER,      /* the key `word` becomes `other`; an empty value removes it */
    RS_ROOM_EDIT_RESEED,          /* a new seed, from the old one, the file's name and the cells */
    /* The objects of the kind `word` that meet `where` get `other` as their `field`; an empty value
     * removes it. */
    RS_ROOM_EDIT_SET_FIELD,
    /* Every marker `word` becomes an object of the kind `other`, or with NULL of what it spawns. */
    RS_ROOM_EDIT_MAKE_OBJECTS,
    RS_ROOM_EDIT_CHANGE_KINDS, /* it follows `change` */
} RsRoomEditKind;

typedef struct RsKindsChange RsKindsChange; /* batch/kinds_change.h */

/* It borrows its strings. */
typedef struct {
    RsRoomEditKind kind;
    const char *word, *other;
    int amount;
    const char *field;
    const GArray *where; /* conditions (batch/contents.h), or NULL */
    const RsKindsChange *change;
} RsRoomEdit;

/* Edits the room in memory. What it could only do in part, such as a door with no space to widen,
 * is added to `notes` as whole "file:line:column: warning: ..." lines. After an error the room may
 * be half edited. */
gboolean rs_room_edit_apply(const RsRoomEdit *edit, RsRoom *room, GPtrArray *notes, GError **error);

/* For room_edit*.c. */
gboolean rs_room_edit_widen_doors(const RsRoomEdit *edit, RsRoom *room, GPtrArray *notes,
                                  GError **error);
gboolean rs_room_edit_thicken_walls(const RsRoomEdit *edit, RsRoom *room, GPtrArray *notes,
                                    GError **error);
gboolean rs_room_edit_close_outline(const RsRoomEdit *edit, RsRoom *room, GPtrArray *notes,
                                    GError **error);
gboolean rs_room_edit_set_header(const RsRoomEdit *edit, RsRoom *room, GPtrArray *notes,
                                 GError **error);
gboolean rs_room_edit_reseed(const RsRoomEdit *edit, RsRoom *room, GPtrArray *notes,
                             GError **error);
gboolean rs_room_edit_set_field(const RsRoomEdit *edit, RsRoom *room, GPtrArray *notes,
                                GError **error);
gboolean rs_room_edit_make_objects(const RsRoomEdit *edit, RsRoom *room, GPtrArray *notes,
                                   GError **error);
gboolean rs_room_edit_change_kinds(const RsRoomEdit *edit, RsRoom *room, GPtrArray *notes,
                                   GError **error);
gboolean rs_room_edit_find_marker(const RsRoom *room, const char *word, int *marker,
                                  GError **error);
typedef struct {
    RsPoint from, to;
} RsCellCopy;
/* For each of `pairs` (RsCellCopy), gives one cell the marker or the roll of another. */
void rs_room_edit_copy_cells(RsRoom *room, const GArray *pairs);
/* A `line` of 0 is left out. */
void rs_room_edit_note(GPtrArray *notes, const RsRoom *room, int line, int column,
                       const char *text);
gboolean rs_room_edit_is_one_line(const char *text);
