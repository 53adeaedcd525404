/* All that a room can come to while some of its choices are open: for each cell, the markers that
 * it can have. That may be more than any roll gives, and is never less. */
#pragma once

#include "model/room.h"
#include "roll/choice.h"

typedef enum {
    RS_ITEM_OBJECT,
    RS_ITEM_PROPERTY,
    RS_ITEM_SLOT,
} RsItemType;

/* An object, a property or a slot that can be there. Those of a part are listed once it is known
 * which part fills the slot, and how it is turned. */
typedef struct {
    RsItemType type;
    guint64 key;   /* the same while choices are fixed */
    guint64 owner; /* the key of the slot that it is in; 0 for the room's own */
    int open;      /* the first open choice that it rests on, or -1 */
    RsBox box;     /* in the outermost room */
    const RsObject *object;
    const RsCellProperty *property;
    guint64 ground;    /* the markers that an object may stand on, whichever kind it gets */
    gboolean is_point; /* with one of those kinds */
} RsPossibleItem;

typedef struct {
    int width, height;
    guint64 *markers; /* row by row: a bit for each that the cell can have */
    int *open;        /* row by row: the first open choice that the cell rests on, or -1 */
    GArray *choices;  /* RsOpenChoice */
    GArray *items;    /* RsPossibleItem */
    gint64 work;      /* the cells that it took to work this out */
} RsPossible;

/* `fixed` is a roller's. Without `parts`, every slot stays empty. Once `work` is past `most_work`
 * it stops, and is of no use. */
RsPossible *rs_possible_new(const RsRoom *room, GHashTable *fixed, gboolean parts,
                            gint64 most_work);
void rs_possible_free(RsPossible *possible);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RsPossible, rs_possible_free)

/* The room's own roll, with each other marker that a roll can have put on one cell that can have
 * it. It shows all that a theme must draw. */
RsRoom *rs_possible_sample(const RsRoom *room);

/* Beyond the grid is outside. */
static inline guint64 rs_possible_at(const RsPossible *possible, RsPoint cell)
{
    return rs_rect_contains((RsRect){0, 0, possible->width, possible->height}, cell.x, cell.y)
               ? possible->markers[cell.y * possible->width + cell.x]
               : (guint64)1 << RS_OUTSIDE;
}
