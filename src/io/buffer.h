/* Bytes written quickly at the end of a block of memory, with the escaping that keeps a user's text
 * text. The locale never matters. A zeroed RsBuffer is empty and ready. */
#pragma once

#include "base/grid.h"

#include <string.h>

typedef struct RsBuffer RsBuffer;
struct RsBuffer {
    char *bytes; /* not NUL-terminated */
    gsize length, capacity;
    /* When set, a large buffer hands over its bytes and starts again from empty rather than grow,
     * so that output of any size takes little memory. */
    void (*drain)(const char *bytes, gsize length, gpointer data);
    gpointer drain_data;
};

void rs_buffer_clear(RsBuffer *buffer);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(RsBuffer, rs_buffer_clear)

/* Takes the bytes, and leaves the buffer empty. A NUL follows them. */
GBytes *rs_buffer_steal(RsBuffer *buffer);

/* The slow half of rs_buffer_reserve(). */
void rs_buffer_grow(RsBuffer *buffer, gsize size);

/* Where up to `size` more bytes may be written. Add those that were to `length`. */
static inline char *rs_buffer_reserve(RsBuffer *buffer, gsize size)
{
    if (G_UNLIKELY(buffer->capacity - buffer->length <= size))
        rs_buffer_grow(buffer, size);
    return buffer->bytes + buffer->length;
}

static inline void rs_buffer_add(RsBuffer *buffer, const void *bytes, gsize size)
{
    memcpy(rs_buffer_reserve(buffer, size), bytes, size);
    buffer->length += size;
}

static inline void rs_buffer_text(RsBuffer *buffer, const char *text)
{
    rs_buffer_add(buffer, text, strlen(text));
}

static inline void rs_buffer_bytes(RsBuffer *buffer, GBytes *bytes)
{
    gsize size;
    const void *start = g_bytes_get_data(bytes, &size);
    if (size > 0)
        rs_buffer_add(buffer, start, size);
}

/* The bytes with a NUL after them, until more are written. */
static inline const char *rs_buffer_string(RsBuffer *buffer)
{
    *rs_buffer_reserve(buffer, 1) = '\0';
    return buffer->bytes;
}

void rs_buffer_int(RsBuffer *buffer, gint64 value);
/* The shortest of 15 or 17 digits that reads back as `value`. No format has a word for infinity,
 * which is how 1e999 is read, so that becomes the largest double; NaN becomes 0. */
void rs_buffer_number(RsBuffer *buffer, double value);
/* A JSON string, with its quotes. Bytes that are not UTF-8 become U+FFFD, here and in XML. */
void rs_buffer_json(RsBuffer *buffer, const char *text);
/* A JSON list of [x, y], each moved by `offset`. */
void rs_buffer_points(RsBuffer *buffer, const RsPoint *points, guint count, RsPoint offset);
/* Text for an XML attribute or element. A character that XML cannot hold becomes U+FFFD. */
void rs_buffer_xml(RsBuffer *buffer, const char *text);

/* A quick printf that knows only %d (int), %u (unsigned), %g (double, as rs_buffer_number), %s (as
 * it is), %j (rs_buffer_json), %J (the same with \t and the like for \u0009), %x (text for XML)
 * and %%. A ' in `format` is written as ". */
void rs_buffer_format(RsBuffer *buffer, const char *format, ...);
