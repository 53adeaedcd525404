/* Copying a region of one room into another, turned or not, with all that is attached to it: pins,
 * properties, objects, rolls and slots. The clipboard, parts and a dungeon's levels all do it here.
 */
#pragma once

#include "model/room.h"

typedef struct {
    RsRect cells; /* of the room that it is copied from */
    RsTurn turn;
    RsPoint at; /* where its top left lands, once turned */
    /* FALSE paints its markers, but for outside, and replaces the pins and properties under them.
     * TRUE is for a room that has been painted already: pins and properties then go only to the
     * cells that have the marker that they had, and properties from a door to any door. */
    gboolean is_painted;
    const char *id_prefix; /* put before each id, so that each use has its own; or NULL */
    /* With NULL, a reference to something that was not copied stays. Else it is cut, an object that
     * needs it is left out, and this gets a sentence, to free, for each such loss. */
    GPtrArray *left_out;
} RsRegion;

/* Both rooms have the same markers, and `to` does not grow. An id that it has already gets a
 * number, and the region's references follow. */
void rs_region_copy(RsRoom *to, const RsRoom *from, const RsRegion *region);

/* Whether an object goes with `cells`: a point by its middle, an area when all of it that is on the
 * grid lies in them. Every object goes with the whole room. */
gboolean rs_region_holds(const RsRoom *room, RsRect cells, const RsObject *object);
/* Removes the pins, properties, objects, rolled cells and slots that go with `cells`. */
void rs_region_clear(RsRoom *room, RsRect cells);
