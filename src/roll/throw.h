/* One throw of one room's own choices: its cells, then its objects and slots, which may be tied to
 * them. roll.c makes a room of a throw, and possible.c all that an open one can come to. */
#pragma once

#include "model/parts.h"
#include "roll/choice.h"

/* What a rolled cell comes to. */
typedef struct {
    guint64 markers;    /* a bit for each that it can be; one, unless a choice is open */
    int open;           /* the first open choice that it rests on, or -1 */
    guint64 characters; /* private */
} RsThrownCell;

typedef struct {
    const RsRoom *room;
    const RsMarkers *markers; /* those of the outermost room */
    RsRoller *roller;
    guint64 key;         /* of the slot that the room fills; 0 for the outermost */
    RsThrownCell *cells; /* one for each of `room->rolled` */

    /* Private. */
    int character_count;
    struct {
        gunichar character;
        int outcome, open; /* of an `all` or a shuffle */
    } characters[RS_ROLL_MAX];
    GHashTable *repeats;
} RsThrow;

/* Rolls the cells. */
void rs_throw_init(RsThrow *throw, const RsRoom *room, const RsMarkers *markers, RsRoller *roller,
                   guint64 key);
void rs_throw_clear(RsThrow *throw);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(RsThrow, rs_throw_clear)

/* Ask for each object, and for each slot, once and in the room's order. */
typedef struct {
    guint64 key;
    GArray *kinds;   /* RsOdds; NULL for an object that does not roll. The caller frees it. */
    guint64 allowed; /* a bit for each that it can be; 0 when it is left out */
    int open;        /* the first open choice that it rests on, or -1 */
} RsThrownObject;

RsThrownObject rs_throw_object(RsThrow *throw, const RsObject *object);

typedef struct {
    guint64 key;
    gboolean may_be_empty, may_be_filled;
    int part;     /* its place among the slot's; or RS_OPEN */
    guint8 turns; /* that it can have; one, unless a choice is open */
    int open;     /* the first open choice that it rests on, or -1 */
} RsThrownSlot;

RsThrownSlot rs_throw_slot(RsThrow *throw, const RsPartSlot *slot);
/* The key for the throw of the part that fills a slot. */
guint64 rs_thrown_slot_key(const RsThrownSlot *slot, const RsPart *part);

/* For throw.c, from throw_cells.c. */
void rs_throw_cells(RsThrow *throw);
