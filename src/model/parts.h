/* A library's parts, and binding a room's slots to them. A room that is loaded from a file is bound
 * already; one that is parsed or edited needs rs_parts_bind(). Each part is read once, when a slot
 * first needs it, so make a new RsParts when a part may have changed. Safe from any thread. */
#pragma once

#include "model/room.h"

/* How deep parts may hold parts, and how many one room may come to with those inside them. */
#define RS_PARTS_MAX_DEPTH 8
#define RS_PARTS_MAX_PLACED 10000

/* It never changes. */
struct RsPart {
    char *file;   /* from the library's root, with "/" */
    RsRoom *room; /* bound; its `path` is the part's file */
    int depth;    /* 1 with no part in it */
    int placed;   /* the most parts that one use comes to, with itself */
};

typedef struct RsParts RsParts;
typedef struct RsRoomSource RsRoomSource;

/* `source`, which may be NULL, gives the parts that are not saved. It is borrowed. */
RsParts *rs_parts_new(const char *root, const RsRoomSource *source);
void rs_parts_free(RsParts *parts);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RsParts, rs_parts_free)

const char *rs_parts_root(const RsParts *parts);
/* Gives each slot its parts, or its fault. */
void rs_parts_bind(RsParts *parts, RsRoom *room);
/* The same with the parts of the library that the room's `path` lies in. */
void rs_room_bind_alone(RsRoom *room, const RsRoomSource *source);

/* The turns, of the slot's, in which the part has the slot's size. */
guint8 rs_part_turns(const RsPart *part, const RsPartSlot *slot);
/* For each marker of the part, its place in `markers`; floor for one that is not there. */
void rs_part_places(const RsPart *part, const RsMarkers *markers, guint8 *places);
/* Adds every part that a bound room can come to (RsPart, borrowed) to the set `found`. */
void rs_room_list_parts(const RsRoom *room, GHashTable *found);
