#include "io/json_scan.h"

#include "base/error.h"
#include "io/json.h"
#include "io/text.h"

#define LONGEST_NUMBER 60 /* cJSON reads no more than 63 characters of one */

typedef struct {
    char *text, *at;
    const char *path;
    GArray *offsets;
    GError **error;
} Scan;

static gboolean fail(const Scan *scan, const char *at, const char *cause)
{
    int line, column;
    rs_text_place(scan->text, at - scan->text, &line, &column);
    return rs_error_at(scan->error, scan->path, line, column, "%s%s",
                       *at ? "" : "the file ends too soon: ", cause);
}

/* Line ends stay, so that every place keeps its line. */
static void blank_to(Scan *scan, const char *end)
{
    for (; scan->at < end; scan->at++)
        if (*scan->at != '\n' && *scan->at != '\r')
            *scan->at = ' ';
}

static gboolean skip_space(Scan *scan)
{
    for (;;) {
        while (*scan->at == ' ' || *scan->at == '\n' || *scan->at == '\r' || *scan->at == '\t')
            scan->at++;
        if (scan->at[0] != '/' || (scan->at[1] != '/' && scan->at[1] != '*'))
            return TRUE;
        if (scan->at[1] == '/') {
            blank_to(scan, scan->at + strcspn(scan->at, "\r\n"));
            continue;
        }
        const char *end = strstr(scan->at + 2, "*/");
        if (!end)
            return fail(scan, scan->at, "this comment is never closed; add */");
        blank_to(scan, end + 2);
    }
}

/* The code unit of the \uXXXX at `at`, or -1. */
static int escaped_unit(const char *at)
{
    if (at[0] != '\\' || at[1] != 'u')
        return -1;
    int unit = 0;
    for (int i = 2; i < 6; i++) {
        if (!g_ascii_isxdigit(at[i]))
            return -1;
        unit = unit * 16 + g_ascii_xdigit_value(at[i]);
    }
    return unit;
}

static gboolean scan_escape(Scan *scan)
{
    if (scan->at[1] && strchr("\"\\/bfnrt", scan->at[1])) {
        scan->at += 2;
        return TRUE;
    }
    int unit = escaped_unit(scan->at);
    if (unit < 0)
        return fail(scan, scan->at, "bad escape; write a backslash as \\\\, or use / in a path");
    gboolean paired = (unit & 0xfc00) == 0xd800 && (escaped_unit(scan->at + 6) & 0xfc00) == 0xdc00;
    if (unit == 0 || ((unit & 0xf800) == 0xd800 && !paired))
        return fail(scan, scan->at, "this \\u escape is not a character that text can hold");
    scan->at += paired ? 12 : 6;
    return TRUE;
}

static gboolean scan_string(Scan *scan)
{
    const char *start = scan->at++;
    while (*scan->at != '"') {
        if (!*scan->at || *scan->at == '\n' || *scan->at == '\r')
            return fail(scan, start, "this string is never closed; add \"");
        if (*scan->at != '\\')
            scan->at++;
        else if (!scan_escape(scan))
            return FALSE;
    }
    scan->at++;
    return TRUE;
}

static gboolean skip_digits(Scan *scan)
{
    const char *start = scan->at;
    while (g_ascii_isdigit(*scan->at))
        scan->at++;
    return scan->at > start;
}

static gboolean scan_number(Scan *scan)
{
    const char *start = scan->at;
    scan->at += *scan->at == '-';
    gboolean sound = skip_digits(scan);
    if (sound && *scan->at == '.') {
        scan->at++;
        sound = skip_digits(scan);
    }
    if (sound && g_ascii_tolower(*scan->at) == 'e') {
        scan->at += scan->at[1] == '+' || scan->at[1] == '-' ? 2 : 1;
        sound = skip_digits(scan);
    }
    return (sound && scan->at - start <= LONGEST_NUMBER) ||
           fail(scan, start, "this is not a number; write one like 12 or 0.5");
}

static gboolean scan_key(Scan *scan)
{
    if (*scan->at != '"')
        return fail(scan, scan->at, "expected a key in double quotes, or }");
    if (!scan_string(scan) || !skip_space(scan))
        return FALSE;
    if (*scan->at != ':')
        return fail(scan, scan->at, "expected : after the key");
    scan->at++;
    return skip_space(scan);
}

static gboolean scan_value(Scan *scan, const char *place, int depth);

static gboolean scan_children(Scan *scan, int depth)
{
    char closer = *scan->at == '{' ? '}' : ']';
    if (depth >= RS_JSON_MAX_DEPTH)
        return fail(scan, scan->at,
                    "nested deeper than the limit of " G_STRINGIFY(RS_JSON_MAX_DEPTH));
    scan->at++;
    if (!skip_space(scan))
        return FALSE;
    while (*scan->at != closer) {
        const char *place = scan->at;
        if ((closer == '}' && !scan_key(scan)) || !scan_value(scan, place, depth + 1) ||
            !skip_space(scan))
            return FALSE;
        if (*scan->at == closer)
            break;
        if (*scan->at != ',')
            return fail(scan, scan->at, closer == '}' ? "expected , or }" : "expected , or ]");
        char *comma = scan->at++;
        if (!skip_space(scan))
            return FALSE;
        if (*scan->at == closer)
            *comma = ' ';
    }
    scan->at++;
    return TRUE;
}

static gboolean scan_value(Scan *scan, const char *place, int depth)
{
    if (scan->offsets->len >= RS_JSON_MAX_VALUES)
        return fail(scan, place, "more values than the limit of " G_STRINGIFY(RS_JSON_MAX_VALUES));
    guint32 offset = (guint32)(place - scan->text);
    g_array_append_val(scan->offsets, offset);

    if (*scan->at == '{' || *scan->at == '[')
        return scan_children(scan, depth);
    if (*scan->at == '"')
        return scan_string(scan);
    if (*scan->at == '-' || g_ascii_isdigit(*scan->at))
        return scan_number(scan);
    static const char *const words[] = {"true", "false", "null"};
    for (gsize i = 0; i < G_N_ELEMENTS(words); i++) {
        if (strncmp(scan->at, words[i], strlen(words[i])) == 0) {
            scan->at += strlen(words[i]);
            return TRUE;
        }
    }
    return fail(scan, scan->at,
                "expected a value: text in double quotes, a number, true, false, [ or {");
}

GArray *rs_json_scan(char *text, const char *path, GError **error)
{
    g_autoptr(GArray) offsets = g_array_new(FALSE, FALSE, sizeof(guint32));
    Scan scan = {text, text, path, offsets, error};
    if (!skip_space(&scan) || !scan_value(&scan, scan.at, 0) || !skip_space(&scan))
        return NULL;
    if (*scan.at) {
        fail(&scan, scan.at, "there is more after the end of the JSON; check the brackets above");
        return NULL;
    }
    return g_steal_pointer(&offsets);
}
