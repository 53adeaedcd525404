/* Where the parts of a room file lie: what reading and writing one share. */
#pragma once

#include "model/room_header.h"

/* Lines are given as cursors: rs_text_next_line() on a copy yields the part's first line. */
typedef struct {
    const char *header_end; /* the last --- line, or where one would go */
    gboolean has_rule;      /* there is a --- line */
    RsLine body;            /* everything after the header */
    RsLine grid;            /* row 0 */
    int rows;               /* from row 0 to the last that is not blank */
    RsHeader header;
} RsRoomText;

/* Finds the parts of `text`, and applies its header to `room`. */
gboolean rs_room_text_split(const char *text, RsRoom *room, RsRoomText *parts, GError **error);

/* Whether the line is a rule: "---". */
gboolean rs_room_text_is_rule(const RsLine *line);

/* Reads a line as a row of at most `room->width` markers into `cells`, which starts zeroed, and the
 * characters of the room's rolls into `rolled`, which is NULL when it has none. */
gboolean rs_room_text_read_row(const RsLine *line, const RsRoom *room, guint8 *cells,
                               gunichar *rolled, GError **error);
