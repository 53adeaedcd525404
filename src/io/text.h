/* Text as people save it. Every text format is read through here. */
#pragma once

#include <glib.h>

typedef enum {
    RS_ENCODING_UTF8,
    RS_ENCODING_UTF8_BOM,
    RS_ENCODING_UTF16LE_BOM,
    RS_ENCODING_UTF16BE_BOM,
    RS_ENCODING_UTF16LE,
    RS_ENCODING_UTF16BE,
} RsEncoding;

/* Whether the bytes are in one of these encodings. */
gboolean rs_text_is_unicode(const void *bytes, gsize size);
/* Turns a file's bytes into valid, NUL-terminated UTF-8 with no byte order mark; line ends stay as
 * they are. Bad UTF-8, a NUL and a merge conflict are errors at their place in `path`. `encoding`
 * and `length` may be NULL. The caller frees the result. */
char *rs_text_decode(const void *bytes, gsize size, const char *path, RsEncoding *encoding,
                     gsize *length, GError **error);
/* rs_file_read() and rs_text_decode() in one. */
char *rs_text_load(const char *path, gsize *length, GError **error);
/* The reverse of rs_text_decode(). */
GBytes *rs_text_encode(const char *text, gsize length, RsEncoding encoding);

/* One line of a text, which it borrows. LF, CRLF and CR all end a line. */
typedef struct {
    const char *start;
    int length;  /* in bytes, without the line end */
    int trimmed; /* the same without trailing spaces and tabs */
    int number;  /* from 1 */
    const char *next;
} RsLine;

/* Walks a text: for (RsLine line = {.next = text}; rs_text_next_line(&line);) ... */
gboolean rs_text_next_line(RsLine *line);

/* The line and the column, in characters, of byte `offset`. */
void rs_text_place(const char *text, gsize offset, int *line, int *column);

/* Whether two UTF-8 strings are equal but for letter case. */
gboolean rs_text_same(const char *a, const char *b);

/* The form in which two such strings are equal; `text` need not be UTF-8. The caller frees it. */
char *rs_text_fold(const char *text);
/* Makes `*field` a copy of `text`, and says whether it was different. Either may be NULL. */
gboolean rs_text_set(char **field, const char *text);

#define RS_NO_BREAK_SPACE "\xc2\xa0"
/* Makes each no-break space a space, in place, and returns `text`. */
char *rs_text_plain_spaces(char *text);

/* The ending of a noun that follows `count`. */
static inline const char *rs_text_plural(gint64 count)
{
    return count == 1 ? "" : "s";
}

/* Sorts strings by their bytes, so that the locale does not matter. */
void rs_text_sort(GPtrArray *strings);

/* Reads "A<separator>B", such as "3,2" or "16x16", with optional spaces. */
gboolean rs_text_parse_pair(const char *text, char separator, int *a, int *b);
/* Reads "#rrggbb" as 0xrrggbb. */
gboolean rs_text_parse_colour(const char *text, guint32 *colour);
