#include "base/error.h"

#define MOST_LISTED 16
#define LONGEST_COMPARED 64

typedef struct {
    char *file, *cause;
    int line, column;
} RsErrorPrivate;

static void rs_error_private_init(RsErrorPrivate *parts)
{
    *parts = (RsErrorPrivate){0};
}

static void rs_error_private_copy(const RsErrorPrivate *from, RsErrorPrivate *to)
{
    *to = (RsErrorPrivate){g_strdup(from->file), g_strdup(from->cause), from->line, from->column};
}

static void rs_error_private_clear(RsErrorPrivate *parts)
{
    g_free(parts->file);
    g_free(parts->cause);
}

G_DEFINE_EXTENDED_ERROR(RsError, rs_error)

gboolean rs_error_set(GError **error, RsErrorCode code, RsErrorPlace place, const char *cause)
{
    if (!error)
        return FALSE;
    g_autoptr(GString) start = g_string_new(NULL);
    if (place.file)
        g_string_append_printf(start, "%s:", place.file);
    if (place.line > 0)
        g_string_append_printf(start, "%d:", place.line);
    if (place.line > 0 && place.column > 0)
        g_string_append_printf(start, "%d:", place.column);
    GError *made =
        g_error_new(RS_ERROR, code, "%s%serror: %s", start->str, start->len ? " " : "", cause);
    *rs_error_get_private(made) =
        (RsErrorPrivate){g_strdup(place.file), g_strdup(cause), place.line, place.column};
    g_propagate_error(error, made);
    return FALSE;
}

gboolean rs_error_at(GError **error, const char *path, int line, int column, const char *format,
                     ...)
{
    if (!error)
        return FALSE;
    g_autofree char *printed = RS_FORMAT_ARGUMENTS(format);
    /* A quotation that was cut short may end inside a character. */
    g_autofree char *cause = g_utf8_make_valid(printed, -1);
    return rs_error_set(error, RS_ERROR_INPUT, (RsErrorPlace){path, line, column}, cause);
}

gboolean rs_error_file(GError **error, const char *path, const char *action, const char *reason)
{
    g_autofree char *cause = g_strdup_printf("cannot %s: %s", action, reason);
    return rs_error_set(error, RS_ERROR_FILE, (RsErrorPlace){path}, cause);
}

gboolean rs_error_locate(GError **error, const char *path, int line, int column)
{
    g_autoptr(GError) old = error ? g_steal_pointer(error) : NULL;
    return old &&
           rs_error_set(error, old->code, (RsErrorPlace){path, line, column}, rs_error_cause(old));
}

RsErrorPlace rs_error_place(const GError *error)
{
    if (error->domain != RS_ERROR)
        return (RsErrorPlace){0};
    const RsErrorPrivate *parts = rs_error_get_private(error);
    return (RsErrorPlace){parts->file, parts->line, parts->column};
}

const char *rs_error_cause(const GError *error)
{
    const char *cause = error->domain == RS_ERROR ? rs_error_get_private(error)->cause : NULL;
    return cause ? cause : error->message;
}

const char *rs_error_system_reason(const GError *error)
{
    gboolean has_errno = error->domain == G_FILE_ERROR && error->code != G_FILE_ERROR_FAILED;
    for (int number = 1; has_errno && number <= G_MAXUINT8; number++)
        if ((int)g_file_error_from_errno(number) == error->code)
            return g_strerror(number);
    return error->message;
}

/* Edits from one word to the other, counting a swap of neighbours as one and letter case as none.
 */
static int edit_distance(const char *a, int a_length, const char *b, int b_length)
{
    int cost[LONGEST_COMPARED + 1][LONGEST_COMPARED + 1];
    for (int i = 0; i <= a_length; i++) {
        for (int j = 0; j <= b_length; j++) {
            if (i == 0 || j == 0) {
                cost[i][j] = i + j;
                continue;
            }
            int differs = g_ascii_tolower(a[i - 1]) != g_ascii_tolower(b[j - 1]);
            int best = MIN(MIN(cost[i - 1][j], cost[i][j - 1]) + 1, cost[i - 1][j - 1] + differs);
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                best = MIN(best, cost[i - 2][j - 2] + 1);
            cost[i][j] = best;
        }
    }
    return cost[a_length][b_length];
}

gboolean rs_error_is_typo(const char *typed, const char *meant)
{
    return edit_distance(typed, MIN(strlen(typed), LONGEST_COMPARED), meant,
                         MIN(strlen(meant), LONGEST_COMPARED)) == 1;
}

static const char *nearest(const char *name, const char *const *known)
{
    int length = (int)MIN(strlen(name), LONGEST_COMPARED);
    const char *best = NULL;
    int too_far = length / 3 + (length > 3 ? 2 : 1);
    for (; *known; known++) {
        int distance = edit_distance(name, length, *known, MIN(strlen(*known), LONGEST_COMPARED));
        if (distance < too_far) {
            too_far = distance;
            best = *known;
        }
    }
    return best;
}

char *rs_error_suggest(const char *name, const char *const *known)
{
    const char *near = nearest(name, known);
    if (near)
        return g_strdup_printf("did you mean \"%s\"?", near);
    if (!*known)
        return g_strdup("there are none to choose from");
    GString *text = g_string_new("use one of: ");
    for (int i = 0; known[i] && i <= MOST_LISTED; i++)
        g_string_append_printf(text, "%s%s", i ? ", " : "", i < MOST_LISTED ? known[i] : "...");
    return g_string_free(text, FALSE);
}
