/* The `key: value` lines of a room file. */
#pragma once

#include "io/text.h"
#include "model/room.h"

/* What header lines say besides what they set on the room. Start it zeroed, but for `format`. */
typedef struct {
    RsPoint size; /* 0,0 when there is no `size` */
    guint seen;   /* a bit for each key met so far */
    int format;   /* in which to read the lines; 0 is 1 */

    /* Of the line that is being read. */
    int line, column;
    const char *counted; /* what `column` is the column of */
    const char *cause;   /* of a refusal, or NULL */
} RsHeader;

/* The format that a `format:` line asks for; 0 for any other line. */
int rs_room_header_format(const RsLine *line);
/* Applies one line to `room`, whose `path` names it in errors. */
gboolean rs_room_header_read(RsRoom *room, RsHeader *header, const RsLine *line, GError **error);
/* Whether any format gives the key a meaning. */
gboolean rs_room_header_is_key(const char *key);
/* Our keys in turn, then NULL. */
const char *rs_room_header_key(guint index);
/* Whether `key` is ours, and `value` would be a good value of it in format 2. */
gboolean rs_room_header_accepts(const RsRoom *room, const char *key, const char *value);

/* For the reader of one key: the column of `at`, which lies in its value. */
int rs_room_header_column(RsHeader *header, const char *at);
/* Refuses the value at `at`, for a `cause` that lasts, and returns FALSE. */
gboolean rs_room_header_refuse(RsHeader *header, const char *at, const char *cause);

/* The `object:` line, in object_line.c, and the `roll:` and `part:` lines, in roll_line.c. */
gboolean rs_roll_line_read(RsRoom *room, RsHeader *header, const char *value);
gboolean rs_part_slot_line_read(RsRoom *room, RsHeader *header, const char *value);
gboolean rs_object_line_read(RsRoom *room, RsHeader *header, const char *value);

typedef enum {
    RS_HEADER_WITH_SIZE = 1,
    RS_HEADER_WITHOUT_OBJECTS = 2,
    RS_HEADER_AS_FORMAT_2 = 4, /* though the room does not need it */
} RsHeaderLines;

/* The lines, without line ends, that give `room` its header in its rs_room_format(). What has its
 * default is left out, and so is `format`. */
GPtrArray *rs_room_header_lines(const RsRoom *room, RsHeaderLines which);
