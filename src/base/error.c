#include "base/error.h"

#define LABEL "error: "
#define MOST_LISTED 16
#define LONGEST_COMPARED 64

G_DEFINE_QUARK(rs_error, rs_error)

gboolean rs_error_at(GError **error, const char *path, int line, int column, const char *format,
                     ...)
{
    if (!error)
        return FALSE;
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *printed = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    /* A quotation that was cut short may end inside a character. */
    g_autofree char *cause = g_utf8_make_valid(printed, -1);

    g_autoptr(GString) place = g_string_new(NULL);
    if (path)
        g_string_append_printf(place, "%s:", path);
    if (line > 0)
        g_string_append_printf(place, "%d:%d:", line, column);
    g_set_error(error, RS_ERROR, RS_ERROR_INPUT, "%s%s" LABEL "%s", place->str,
                place->len ? " " : "", cause);
    return FALSE;
}

gboolean rs_error_file(GError **error, const char *path, const char *action, const char *reason)
{
    g_set_error(error, RS_ERROR, RS_ERROR_FILE, "%s: " LABEL "cannot %s: %s", path, action, reason);
    return FALSE;
}

const char *rs_error_cause(const GError *error)
{
    const char *label = strstr(error->message, LABEL);
    return label ? label + strlen(LABEL) : error->message;
}

const char *rs_error_system_reason(const GError *error)
{
    const char *last = g_strrstr(error->message, ": ");
    return last ? last + strlen(": ") : error->message;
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
