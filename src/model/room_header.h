/* The `key: value` lines of a room file. */
#pragma once

#include "io/text.h"
#include "model/room.h"

/* What header lines say besides what they set on the room. Start it zeroed. */
typedef struct {
    RsPoint size; /* 0,0 when there is no `size` */
    guint seen;   /* a bit for each key met so far */
} RsHeader;

/* Applies one line to `room`, whose `path` names it in errors. */
gboolean rs_room_header_read(RsRoom *room, RsHeader *header, const RsLine *line, GError **error);

/* The lines, without line ends, that give `room` its header. What has its default is left out, and
 * so is `format`. */
GPtrArray *rs_room_header_lines(const RsRoom *room, gboolean with_size);
