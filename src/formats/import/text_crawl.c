/* Crawl's vault files: for each NAME, its lines and its MAP to ENDMAP block. */
#include "base/error.h"
#include "formats/import/swaps.h"
#include "formats/import/text_reader.h"

typedef struct {
    char *name;
    GArray *swaps;
    RsSourceGrid *grid; /* NULL before its ENDMAP */
    int conditions;     /* the Lua blocks that are open */
    gboolean has_lua;
} Vault;

static void clear_vault(Vault *vault)
{
    g_free(vault->name);
    g_clear_pointer(&vault->swaps, g_array_unref);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Vault, clear_vault)

/* Ends one vault, and begins the next, which takes `name`. */
static void next_vault(RsTextReader *reader, Vault *vault, char *name)
{
    RsTally *left_out = reader->source->left_out;
    rs_tally_add(left_out, vault->name && !vault->grid, "vault", "with no MAP", vault->name);
    rs_tally_add(left_out, vault->grid && vault->has_lua, "Lua script", "", vault->name);
    if (vault->grid)
        vault->grid->swaps = g_steal_pointer(&vault->swaps);
    clear_vault(vault);
    *vault = (Vault){name, rs_swaps_new()};
}

/* How many blocks a line of Lua opens, less those that it closes. */
static int count_blocks(const char *lua)
{
    int count = 0;
    while (*lua && !g_str_has_prefix(lua, "--")) {
        gsize length = strspn(lua, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_");
        g_autofree char *word = g_strndup(lua, length);
        count += g_strv_contains((const char *[]){"if", "do", "function", NULL}, word);
        count -= g_str_equal(word, "end");
        const char *quote_end = *lua == '"' || *lua == '\'' ? strchr(lua + 1, *lua) : NULL;
        lua = quote_end ? quote_end + 1 : lua + MAX(length, 1);
    }
    return count;
}

/* The line, joined with those that a backslash continues it on. The caller frees it. */
static char *take_line(RsLine *line)
{
    GString *text = g_string_new(NULL);
    for (;;) {
        int indent = MIN((int)strspn(line->start, " \t"), line->trimmed);
        gboolean continues = line->trimmed > 0 && line->start[line->trimmed - 1] == '\\';
        g_string_append_len(text, line->start + indent, line->trimmed - indent - continues);
        RsLine next = *line;
        if (!continues || !rs_text_next_line(&next) || rs_text_reader_is(&next, "MAP"))
            return g_string_free(text, FALSE);
        *line = next;
    }
}

/* "{{", alone or after a word such as "validate", begins Lua that runs up to "}}". */
static gboolean skip_lua(RsLine *line)
{
    const char *at = line->start + strspn(line->start, G_CSET_a_2_z " \t");
    if (!g_str_has_prefix(at, "{{"))
        return FALSE;
    for (RsLine next = *line;
         !(line->trimmed >= 2 && g_str_has_prefix(line->start + line->trimmed - 2, "}}")) &&
         rs_text_next_line(&next) && !rs_text_reader_starts(&next, "NAME:") &&
         !rs_text_reader_is(&next, "MAP");)
        *line = next;
    return TRUE;
}

static void read_line(RsTextReader *reader, Vault *vault, const char *line)
{
    RsTally *left_out = reader->source->left_out;
    g_autoptr(GArray) passed_over = vault->conditions > 0 ? rs_swaps_new() : NULL;
    RsCrawlLine kind = rs_swaps_read_crawl(passed_over ? passed_over : vault->swaps, line,
                                           rs_text_reader_swap_symbol, reader);
    g_autofree char *key = g_strndup(line, strspn(line, G_CSET_A_2_Z));
    if (kind != RS_CRAWL_LINE_OTHER) {
        rs_tally_add(left_out, passed_over || kind == RS_CRAWL_LINE_UNREAD, "variation",
                     passed_over ? "under a Lua condition" : "that no roll can say", vault->name);
    } else if (*line == ':') {
        vault->conditions += count_blocks(line + 1);
        vault->has_lua = TRUE;
    } else if (g_str_has_prefix(line, "TAGS:")) {
        g_autofree char *tags = g_strdup(line + strlen("TAGS:"));
        g_string_append_printf(reader->tags, ",%s", g_strdelimit(tags, " \t\\", ','));
    } else if (g_str_has_prefix(line, "KFEAT:")) {
        rs_tally_add(left_out, 1, "KFEAT line", "whose symbols go by the legend", vault->name);
    } else if (*key && line[strlen(key)] == ':') {
        rs_tally_add(left_out, 1, "other line", "of vaults", key);
    }
}

static gboolean read_map(RsTextReader *reader, Vault *vault, RsLine *line, GError **error)
{
    GPtrArray *grids = reader->source->grids;
    guint before = grids->len;
    int first = line->number;
    if (vault->grid)
        next_vault(reader, vault, NULL);
    while (rs_text_next_line(line)) {
        if (rs_text_reader_is(line, "ENDMAP")) {
            gboolean finished = rs_text_reader_finish_grid(reader, error);
            vault->grid = grids->len > before ? grids->pdata[before] : NULL;
            return finished;
        }
        if (!rs_text_reader_add_row(reader, line, error))
            return FALSE;
    }
    return rs_error_at(error, reader->source->path, first, 1, "this MAP has no ENDMAP");
}

gboolean rs_text_read_crawl(RsTextReader *reader, const char *text, GError **error)
{
    g_auto(Vault) vault = {.swaps = rs_swaps_new()};
    for (RsLine line = {.next = text}; rs_text_next_line(&line);) {
        if (rs_text_reader_is(&line, "MAP")) {
            if (!read_map(reader, &vault, &line, error))
                return FALSE;
        } else if (rs_text_reader_starts(&line, "NAME:")) {
            next_vault(reader, &vault, rs_text_reader_value(&line));
            rs_text_set(&reader->name, vault.name);
            g_string_truncate(reader->tags, 0);
        } else if (skip_lua(&line)) {
            vault.has_lua = TRUE;
        } else if (*line.start != '#') {
            g_autofree char *whole = take_line(&line);
            read_line(reader, &vault, whole);
        }
    }
    next_vault(reader, &vault, NULL);
    return TRUE;
}
