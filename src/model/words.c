#include "model/words.h"

#include "io/text.h"

char *rs_words_take(const char **text, int *equals)
{
    const char *at = *text + strspn(*text, " \t");
    if (!*at)
        return NULL;
    GString *word = g_string_new(NULL);
    int first_equals = -1;
    gboolean quoted = FALSE;
    for (; *at && (quoted || (*at != ' ' && *at != '\t')); at++) {
        gboolean may_open = word->len == 0 || (int)word->len == first_equals + 1;
        if (*at == '"' && (quoted || may_open)) {
            quoted = !quoted;
        } else if (quoted && *at == '\\' && at[1] && strchr("\\\"nr", at[1])) {
            at++;
            g_string_append_c(word, *at == 'n' ? '\n' : (*at == 'r' ? '\r' : *at));
        } else {
            if (*at == '=' && !quoted && first_equals < 0)
                first_equals = (int)word->len;
            g_string_append_c(word, *at);
        }
    }
    *text = at;
    if (equals)
        *equals = first_equals;
    return g_string_free(word, FALSE);
}

void rs_words_append(GString *line, const char *word)
{
    if (*word && !word[strcspn(word, " \t\r\n\"=\f\v")]) {
        g_string_append(line, word);
        return;
    }
    g_string_append_c(line, '"');
    for (; *word; word++) {
        if (strchr("\\\"\n\r", *word))
            g_string_append_c(line, '\\');
        g_string_append_c(line, *word == '\n' ? 'n' : (*word == '\r' ? 'r' : *word));
    }
    g_string_append_c(line, '"');
}

gboolean rs_words_take_cell(const char **text, int *x, int *y)
{
    const char *end = strchr(*text, ',');
    if (!end)
        return FALSE;
    end += 1 + strspn(end + 1, " \t");
    end += strcspn(end, " \t");
    g_autofree char *pair = g_strndup(*text, end - *text);
    *text = end;
    return rs_text_parse_pair(pair, ',', x, y);
}

static gboolean is_plain(const char *start, const char *end)
{
    return !memchr(start, '"', end - start);
}

gboolean rs_words_take_value(const char **text, RsValue *value)
{
    int equals = 0;
    const char *start = *text + strspn(*text, " \t"), *end = start + strcspn(start, " \t");
    const char *sign = memchr(start, '=', end - start);
    if (sign && sign > start && is_plain(start, end)) { /* nearly all are */
        *value = (RsValue){g_strndup(start, sign - start), g_strndup(sign + 1, end - sign - 1)};
        *text = end;
    } else {
        g_autofree char *word = rs_words_take(text, &equals);
        if (!word || equals < 1)
            return FALSE;
        *value = (RsValue){g_strndup(word, equals), g_strdup(word + equals + 1)};
    }
    GString *longer = NULL;
    for (const char *ahead = *text; *ahead; *text = ahead) {
        start = ahead + strspn(ahead, " \t");
        end = start + strcspn(start, " \t=\"");
        if (end > start && *end == '=')
            break;
        g_autofree char *next = rs_words_take(&ahead, &equals);
        if (!next || equals > 0)
            break;
        longer = longer ? longer : g_string_new(value->value);
        g_string_append(g_string_append_c(longer, ' '), next);
    }
    if (longer) {
        g_free(value->value);
        value->value = g_string_free(longer, FALSE);
    }
    return TRUE;
}

void rs_words_append_value(GString *line, const char *key, const char *value)
{
    rs_words_append(g_string_append_c(line, ' '), key);
    rs_words_append(g_string_append_c(line, '='), value);
}

gboolean rs_words_quotes_close(const char *text)
{
    gboolean quoted = FALSE;
    for (const char *at = strchr(text, '"'); at && *at; at++) {
        if (*at == '"' && (quoted || at == text || strchr(" \t=", at[-1])))
            quoted = !quoted;
        else if (quoted && *at == '\\' && at[1])
            at++;
    }
    return !quoted;
}
