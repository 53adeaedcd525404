/* Parts of rooms, for stamps, moving and the clipboard. A clip is a small room that has only
 * markers, pins, properties and objects; its outside cells are see-through. */
#pragma once

#include "model/room.h"

RsRoom *rs_clip_take(const RsRoom *room, RsRect cells);
/* Clears the cells with their pins, properties and objects: to floor when the room lies all around
 * them, else to outside. */
void rs_clip_clear(RsRoom *room, RsRect cells);
/* Puts `clip` with its top left at `at`, and grows the room to hold it. */
void rs_clip_put(RsRoom *room, const RsRoom *clip, RsPoint at);

/* Its rows, under a header only if it has pins, properties or objects. rs_room_parse() reads it
 * back. The caller frees it. */
char *rs_clip_print(const RsRoom *clip);

/* The smallest rectangle around all that is not outside; empty for an empty room. */
RsRect rs_clip_content(const RsRoom *room);
