#include "io/buffer.h"

#include <math.h>

/* Large enough for a usual file to be written whole, small enough to stay in the cache. */
#define DRAIN_SIZE (256 * 1024)
#define REPLACEMENT_CHARACTER "\xef\xbf\xbd"

void rs_buffer_clear(RsBuffer *buffer)
{
    g_clear_pointer(&buffer->bytes, g_free);
    buffer->length = buffer->capacity = 0;
}

GBytes *rs_buffer_steal(RsBuffer *buffer)
{
    char *bytes = g_realloc(g_steal_pointer(&buffer->bytes), buffer->length + 1);
    gsize length = buffer->length;
    bytes[length] = '\0';
    rs_buffer_clear(buffer);
    return g_bytes_new_take(bytes, length);
}

void rs_buffer_grow(RsBuffer *buffer, gsize size)
{
    if (buffer->drain && buffer->length >= DRAIN_SIZE) {
        buffer->drain(buffer->bytes, buffer->length, buffer->drain_data);
        buffer->length = 0;
    }
    if (buffer->capacity - buffer->length > size)
        return;
    buffer->capacity = MAX(buffer->capacity * 2, buffer->length + size + 256);
    buffer->bytes = g_realloc(buffer->bytes, buffer->capacity);
}

void rs_buffer_int(RsBuffer *buffer, gint64 value)
{
    char *start = rs_buffer_reserve(buffer, 20), *end = start;
    guint64 rest = value < 0 ? -(guint64)value : (guint64)value;
    if (value < 0)
        *end++ = '-';
    for (guint64 left = rest; left >= 10; left /= 10)
        end++;
    buffer->length += end + 1 - start;
    do
        *end-- = (char)('0' + rest % 10);
    while (rest /= 10);
}

void rs_buffer_number(RsBuffer *buffer, double value)
{
    value = isnan(value) ? 0 : CLAMP(value, -G_MAXDOUBLE, G_MAXDOUBLE);
    if (fabs(value) < 1e15 && value == floor(value)) {
        rs_buffer_int(buffer, (gint64)value);
        return;
    }
    char text[G_ASCII_DTOSTR_BUF_SIZE];
    if (g_ascii_strtod(g_ascii_formatd(text, sizeof text, "%.15g", value), NULL) != value)
        g_ascii_formatd(text, sizeof text, "%.17g", value);
    rs_buffer_text(buffer, text);
}

/* Writes the character beyond ASCII at `text`, and returns its length. */
static int add_wide_character(RsBuffer *buffer, const char *text, gboolean for_xml)
{
    gunichar character = g_utf8_get_char_validated(text, -1);
    gboolean valid = g_unichar_validate(character);
    int length = valid ? g_utf8_next_char(text) - text : 1;
    if (!valid || (for_xml && (character == 0xfffe || character == 0xffff)))
        rs_buffer_text(buffer, REPLACEMENT_CHARACTER);
    else
        rs_buffer_add(buffer, text, length);
    return length;
}

/* Files spell only a new line with a letter, and reports every control character that has one. */
static void add_json(RsBuffer *buffer, const char *text, gboolean for_report)
{
    static const char letters[' '] = {
        ['\b'] = 'b', ['\t'] = 't', ['\n'] = 'n', ['\f'] = 'f', ['\r'] = 'r'};
    rs_buffer_text(buffer, "\"");
    while (*text) {
        guchar byte = *text;
        if (byte >= 0x80) {
            text += add_wide_character(buffer, text, FALSE);
            continue;
        }
        if (byte == '"' || byte == '\\')
            rs_buffer_add(buffer, (char[]){'\\', *text}, 2);
        else if (byte == '\n' || (for_report && byte < ' ' && letters[byte]))
            rs_buffer_add(buffer, (char[]){'\\', letters[byte]}, 2);
        else if (byte < ' ')
            buffer->length += g_snprintf(rs_buffer_reserve(buffer, 7), 7, "\\u%04x", byte);
        else
            rs_buffer_add(buffer, text, 1);
        text++;
    }
    rs_buffer_text(buffer, "\"");
}

void rs_buffer_json(RsBuffer *buffer, const char *text)
{
    add_json(buffer, text, FALSE);
}

void rs_buffer_xml(RsBuffer *buffer, const char *text)
{
    enum {
        PLAIN_RUN = 64
    };
    static const char *const entities[0x80] = {
        ['&'] = "&amp;", ['<'] = "&lt;",   ['>'] = "&gt;",   ['"'] = "&quot;",
        ['\t'] = "&#9;", ['\n'] = "&#10;", ['\r'] = "&#13;",
    };
    while (*text) {
        guchar byte = *text;
        char *start = rs_buffer_reserve(buffer, PLAIN_RUN), *at = start;
        for (; at < start + PLAIN_RUN && byte >= ' ' && byte < 0x80 && !entities[byte];
             byte = *++text)
            *at++ = (char)byte;
        buffer->length += at - start;
        if (at > start)
            continue;
        if (byte >= 0x80) {
            text += add_wide_character(buffer, text, TRUE);
            continue;
        }
        rs_buffer_text(buffer, entities[byte] ? entities[byte] : REPLACEMENT_CHARACTER);
        text++;
    }
}

static void add_argument(RsBuffer *buffer, char letter, va_list *arguments)
{
    switch (letter) {
    case 'd':
        rs_buffer_int(buffer, va_arg(*arguments, int));
        break;
    case 'u': {
        unsigned value = va_arg(*arguments, unsigned);
        rs_buffer_int(buffer, value);
        break;
    }
    case 'g':
        rs_buffer_number(buffer, va_arg(*arguments, double));
        break;
    case 's':
        rs_buffer_text(buffer, va_arg(*arguments, const char *));
        break;
    case 'j':
    case 'J':
        add_json(buffer, va_arg(*arguments, const char *), letter == 'J');
        break;
    case 'x':
        rs_buffer_xml(buffer, va_arg(*arguments, const char *));
        break;
    default:
        g_assert(letter == '%');
        rs_buffer_text(buffer, "%");
    }
}

void rs_buffer_format(RsBuffer *buffer, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *end = format + strlen(format);
    while (format < end) {
        char *start = rs_buffer_reserve(buffer, end - format), *at = start;
        for (; format < end && *format != '%'; format++)
            *at++ = *format == '\'' ? '"' : *format;
        buffer->length += at - start;
        if (format < end) {
            add_argument(buffer, format[1], &arguments);
            format += 2;
        }
    }
    va_end(arguments);
}

void rs_buffer_points(RsBuffer *buffer, const RsPoint *points, guint count, RsPoint offset)
{
    rs_buffer_text(buffer, "[");
    for (guint i = 0; i < count; i++)
        rs_buffer_format(buffer, i ? ", [%d, %d]" : "[%d, %d]", points[i].x + offset.x,
                         points[i].y + offset.y);
    rs_buffer_text(buffer, "]");
}
