#include "io/text.h"

#include "base/error.h"
#include "io/file.h"

#define UTF8_BOM "\xef\xbb\xbf"
#define CONFLICT_MARK 7
#define LARGEST_IN_PAIR 1000000

static const char *utf16_name(RsEncoding encoding)
{
    return encoding == RS_ENCODING_UTF16BE || encoding == RS_ENCODING_UTF16BE_BOM ? "UTF-16BE"
                                                                                  : "UTF-16LE";
}

static gsize bom_size(RsEncoding encoding)
{
    if (encoding == RS_ENCODING_UTF8_BOM)
        return 3;
    return encoding == RS_ENCODING_UTF16LE_BOM || encoding == RS_ENCODING_UTF16BE_BOM ? 2 : 0;
}

static RsEncoding detect(const guint8 *bytes, gsize size)
{
    if (size >= 3 && memcmp(bytes, UTF8_BOM, 3) == 0)
        return RS_ENCODING_UTF8_BOM;
    if (size < 2)
        return RS_ENCODING_UTF8;
    if (bytes[0] == 0xff && bytes[1] == 0xfe)
        return RS_ENCODING_UTF16LE_BOM;
    if (bytes[0] == 0xfe && bytes[1] == 0xff)
        return RS_ENCODING_UTF16BE_BOM;
    /* With no mark: all of our formats begin with an ASCII character. */
    if (size % 2 == 0 && !bytes[0] != !bytes[1])
        return bytes[0] ? RS_ENCODING_UTF16LE : RS_ENCODING_UTF16BE;
    return RS_ENCODING_UTF8;
}

/* A tool that converts or joins files may put its own mark before the one that was there. */
static gsize drop_further_boms(char *text, gsize length)
{
    gsize start = 0;
    while (strncmp(text + start, UTF8_BOM, 3) == 0)
        start += 3;
    if (start)
        memmove(text, text + start, length - start + 1);
    return length - start;
}

static gboolean fail_at(const char *text, const char *at, const char *path, const char *cause,
                        GError **error)
{
    int line, column;
    rs_text_place(text, at - text, &line, &column);
    return rs_error_at(error, path, line, column, "%s", cause);
}

static const char *find_conflict(const char *text, const char *mark)
{
    for (const char *at = text; (at = strstr(at, mark)); at += CONFLICT_MARK + 1) {
        gboolean begins_line = at == text || at[-1] == '\n' || at[-1] == '\r';
        if (begins_line && g_ascii_isalnum(at[CONFLICT_MARK + 1]))
            return at;
    }
    return NULL;
}

static gboolean is_plain_ascii(const char *text, gsize length)
{
    guint8 seen = 0;
    for (gsize i = 0; i < length; i++)
        seen |= (guint8)text[i];
    return seen < 128 && strlen(text) == length;
}

static gboolean check_text(const char *text, gsize length, const char *path, GError **error)
{
    const char *end = NULL;
    if (!is_plain_ascii(text, length) && !g_utf8_validate_len(text, length, &end))
        return fail_at(text, end, path,
                       *end ? "this is not UTF-8 text; save the file as UTF-8"
                            : "there is a NUL byte, so this is not a text file",
                       error);
    const char *conflict = find_conflict(text, "<<<<<<< ");
    if (conflict || (conflict = find_conflict(text, ">>>>>>> ")))
        return fail_at(text, conflict, path,
                       "a merge conflict was left in the file; keep one side and delete the "
                       "<<<<<<<, ======= and >>>>>>> lines",
                       error);
    return TRUE;
}

gboolean rs_text_is_unicode(const void *bytes, gsize size)
{
    return detect(bytes, size) != RS_ENCODING_UTF8 || g_utf8_validate_len(bytes, size, NULL);
}

char *rs_text_decode(const void *bytes, gsize size, const char *path, RsEncoding *encoding,
                     gsize *length, GError **error)
{
    RsEncoding found = detect(bytes, size);
    const char *body = size ? (const char *)bytes + bom_size(found) : "";
    size -= bom_size(found);

    g_autofree char *text = NULL;
    if (found == RS_ENCODING_UTF8 || found == RS_ENCODING_UTF8_BOM) {
        text = memcpy(g_malloc(size + 1), body, size);
        text[size] = '\0';
    } else if (!(text = g_convert(body, (gssize)size, "UTF-8", utf16_name(found), NULL, &size,
                                  NULL))) {
        rs_error_at(error, path, 1, 1, "this is not valid UTF-16 text; save the file as UTF-8");
        return NULL;
    }
    size = drop_further_boms(text, size);
    if (!check_text(text, size, path, error))
        return NULL;
    if (encoding)
        *encoding = found;
    if (length)
        *length = size;
    return g_steal_pointer(&text);
}

char *rs_text_load(const char *path, gsize *length, GError **error)
{
    gsize size = 0;
    g_autofree char *bytes = rs_file_read(path, &size, error);
    return bytes ? rs_text_decode(bytes, size, path, NULL, length, error) : NULL;
}

GBytes *rs_text_encode(const char *text, gsize length, RsEncoding encoding)
{
    GString *marked = g_string_new(bom_size(encoding) ? UTF8_BOM : "");
    g_string_append_len(marked, text, (gssize)length);
    if (encoding == RS_ENCODING_UTF8 || encoding == RS_ENCODING_UTF8_BOM)
        return g_string_free_to_bytes(marked);

    char *bytes = g_convert(marked->str, (gssize)marked->len, utf16_name(encoding), "UTF-8", NULL,
                            &length, NULL);
    g_string_free(marked, TRUE);
    return g_bytes_new_take(bytes, bytes ? length : 0);
}

gboolean rs_text_next_line(RsLine *line)
{
    const char *start = line->next;
    if (!*start)
        return FALSE;
    line->start = start;
    line->length = line->trimmed = (int)strcspn(start, "\r\n");
    while (line->trimmed > 0 &&
           (start[line->trimmed - 1] == ' ' || start[line->trimmed - 1] == '\t'))
        line->trimmed--;
    const char *end = start + line->length;
    line->next = end + (end[0] == '\r' && end[1] == '\n' ? 2 : *end != '\0');
    line->number++;
    return TRUE;
}

void rs_text_place(const char *text, gsize offset, int *line, int *column)
{
    *line = *column = 1;
    for (gsize i = 0; i < offset; i++) {
        if (text[i] == '\n' || (text[i] == '\r' && text[i + 1] != '\n')) {
            (*line)++;
            *column = 1;
        } else if ((text[i] & 0xc0) != 0x80) {
            (*column)++;
        }
    }
}

gboolean rs_text_same(const char *a, const char *b)
{
    if (g_ascii_strcasecmp(a, b) == 0)
        return TRUE;
    if (g_str_is_ascii(a) || g_str_is_ascii(b) || !g_utf8_validate(a, -1, NULL) ||
        !g_utf8_validate(b, -1, NULL))
        return FALSE;
    g_autofree char *folded_a = g_utf8_casefold(a, -1);
    g_autofree char *folded_b = g_utf8_casefold(b, -1);
    return g_str_equal(folded_a, folded_b);
}

char *rs_text_fold(const char *text)
{
    return g_utf8_validate(text, -1, NULL) ? g_utf8_casefold(text, -1) : g_ascii_strdown(text, -1);
}

static int compare_strings(gconstpointer a, gconstpointer b)
{
    return strcmp(*(char *const *)a, *(char *const *)b);
}

void rs_text_sort(GPtrArray *strings)
{
    g_ptr_array_sort(strings, compare_strings);
}

static gboolean take_number(const char **text, int *number)
{
    char *end = NULL;
    gint64 value = g_ascii_strtoll(*text, &end, 10);
    if (end == *text || value < -LARGEST_IN_PAIR || value > LARGEST_IN_PAIR)
        return FALSE;
    *number = (int)value;
    *text = end + strspn(end, " \t");
    return TRUE;
}

gboolean rs_text_parse_pair(const char *text, char separator, int *a, int *b)
{
    if (!take_number(&text, a) || g_ascii_tolower(*text) != separator)
        return FALSE;
    text++;
    return take_number(&text, b) && !*text;
}

gboolean rs_text_parse_colour(const char *text, guint32 *colour)
{
    if (text[0] != '#' || strlen(text) != 7 || strspn(text + 1, "0123456789abcdefABCDEF") != 6)
        return FALSE;
    *colour = (guint32)g_ascii_strtoull(text + 1, NULL, 16);
    return TRUE;
}

gboolean rs_text_set(char **field, const char *text)
{
    if (g_strcmp0(*field, text) == 0)
        return FALSE;
    g_autofree char *old = *field; /* which `text` may lie in */
    *field = g_strdup(text);
    return TRUE;
}

char *rs_text_plain_spaces(char *text)
{
    char *to = strstr(text, RS_NO_BREAK_SPACE);
    if (!to)
        return text;
    for (const char *from = to; *from; from++) {
        gboolean is_space = from[0] == RS_NO_BREAK_SPACE[0] && from[1] == RS_NO_BREAK_SPACE[1];
        *to++ = (char)(is_space ? ' ' : *from);
        from += is_space;
    }
    *to = '\0';
    return text;
}
