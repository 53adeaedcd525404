/* Patterns, and the legends that say what their characters mean. */
#include "theme/compiler.h"

#define SYMBOLS "#.~+SE_?"

static const char *const symbol_words[] = {"wall",  "floor", "pit",     "door",
                                           "start", "end",   "outside", "any"};

gboolean rs_compiler_check_legend(RsCompiler *compiler, RsJson legend)
{
    if (!rs_json_check_object(legend, NULL, compiler->error))
        return FALSE;
    RS_JSON_EACH (member, legend) {
        const char *symbol = member.node->string;
        int set = 0;
        if (g_utf8_strlen(symbol, -1) != 1 || strchr("![] ", *symbol))
            return rs_json_fail(member, compiler->error,
                                "a legend's key is one character other than ! [ ] and space");
        if (!rs_compiler_read_set(compiler, member, &set))
            return FALSE;
    }
    return TRUE;
}

static RsJson legend_entry(RsJson owner, const char *symbol)
{
    RsJson legend = rs_json_get(owner, "legend");
    return (RsJson){legend.file, cJSON_GetObjectItemCaseSensitive(legend.node, symbol)};
}

/* Reads the character at `*at`. */
static gboolean take_symbol(RsCompiler *compiler, RsJson rule, RsJson row, const char **at,
                            int *set)
{
    if (!**at)
        return rs_json_fail(row, compiler->error, "this row ends after a ! or inside [ ]");
    g_autofree char *symbol = g_utf8_substring(*at, 0, 1);
    *at = g_utf8_next_char(*at);
    RsJson meaning = legend_entry(rule, symbol);
    for (int i = 0; !meaning.node && i < compiler->root.count; i++)
        meaning = legend_entry(compiler->root.parts[i], symbol);
    if (meaning.node)
        return rs_compiler_read_set(compiler, meaning, set);
    const char *built_in = strchr(SYMBOLS, *symbol);
    if (built_in)
        return (*set = rs_compiler_set_of_word(compiler, symbol_words[built_in - SYMBOLS], row)) >=
               0;
    return rs_json_fail(row, compiler->error,
                        "unknown character '%s' in a pattern; use one of " SYMBOLS
                        " or give it a meaning in \"legend\"",
                        symbol);
}

static int take_cell(RsCompiler *compiler, RsJson rule, RsJson row, const char **at)
{
    gboolean negated = **at == '!';
    *at += negated;
    gboolean listed = **at == '[';
    *at += listed;
    int set = -1;
    do {
        int one = -1;
        if (!take_symbol(compiler, rule, row, at, &one))
            return -1;
        set = rs_compiler_set_combine(compiler, RS_SET_EITHER, set, one);
    } while (listed && **at != ']');
    *at += listed;
    return negated ? rs_compiler_set_combine(compiler, RS_SET_EXCEPT, RS_SET_ANY, set) : set;
}

static gboolean read_row(RsCompiler *compiler, RsJson rule, RsJson row, RsPatternGrid *grid)
{
    const char *at = "";
    if (!rs_json_read_string(row, &at, compiler->error))
        return FALSE;
    int width = 0;
    while (*(at += strspn(at, " "))) {
        if (width == RS_PATTERN_MAX_SIDE || grid->height == RS_PATTERN_MAX_SIDE)
            return rs_json_fail(row, compiler->error, "a pattern is at most %dx%d cells",
                                RS_PATTERN_MAX_SIDE, RS_PATTERN_MAX_SIDE);
        if ((grid->sets[grid->height][width++] = take_cell(compiler, rule, row, &at)) < 0)
            return FALSE;
    }
    if (!width)
        return rs_json_fail(row, compiler->error, "this row is empty; write _ for outside");
    if (grid->height++ && width != grid->width)
        return rs_json_fail(row, compiler->error,
                            "this row has %d cells and the first has %d; fill it out with ?", width,
                            grid->width);
    grid->width = width;
    return TRUE;
}

gboolean rs_compiler_read_pattern(RsCompiler *compiler, RsJson rule, RsPatternGrid *grid)
{
    *grid = (RsPatternGrid){0};
    RsJson pattern = rs_json_get(rule, "pattern");
    if (!rs_compiler_check_legend(compiler, rs_json_get(rule, "legend")))
        return FALSE;
    if (cJSON_IsString(pattern.node))
        return read_row(compiler, rule, pattern, grid);
    if (!rs_json_check_list(pattern, compiler->error))
        return FALSE;
    RS_JSON_EACH (row, pattern)
        if (!read_row(compiler, rule, row, grid))
            return FALSE;
    return TRUE;
}
