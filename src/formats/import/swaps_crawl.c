/* The lines of a Crawl vault that replace its symbols:
 *
 *   SUBST: ? = x:20 ., ! : wl
 *   NSUBST: ? = 3:w / *:l
 *   SHUFFLE: def, 12/3?
 *   CLEAR: z
 */
#include "formats/import/swaps.h"

#include "base/array.h"

#define USUAL_WEIGHT 10
#define LONGEST_PART 1000

typedef struct {
    RsSwapSymbolFunc symbol;
    gpointer data;
} Symbols;

static gboolean add_keys(RsSwap *swap, const char *text, const char *end, Symbols symbols)
{
    for (; text < end; text = g_utf8_next_char(text)) {
        if (g_ascii_isspace(*text))
            continue;
        guint16 key = symbols.symbol(g_utf8_get_char(text), symbols.data);
        if (!key)
            return FALSE;
        g_array_append_val(swap->keys, key);
    }
    return swap->keys->len > 0;
}

static gboolean add_outcome(RsSwapShare *share, guint16 symbol, int weight)
{
    if (weight > 0)
        g_array_append_vals(share->outcomes, &(RsSwapOutcome){symbol, weight}, 1);
    return symbol != 0;
}

/* "x:20 .w": a word is one symbol with its weight, or several with the usual one. */
static gboolean read_outcomes(RsSwapShare *share, const char *text, Symbols symbols)
{
    g_auto(GStrv) words = g_strsplit_set(text, " \t", -1);
    for (char **word = words; *word; word++) {
        const char *colon = **word ? g_utf8_next_char(*word) : "";
        guint64 weight = USUAL_WEIGHT;
        gboolean has_weight = *colon == ':' && colon[1];
        if (has_weight &&
            !g_ascii_string_to_unsigned(colon + 1, 10, 0, RS_PLACE_MAX, &weight, NULL))
            return FALSE;
        for (const char *at = *word; *at && (!has_weight || at < colon); at = g_utf8_next_char(at))
            if (!add_outcome(share, symbols.symbol(g_utf8_get_char(at), symbols.data), (int)weight))
                return FALSE;
    }
    return share->outcomes->len > 0;
}

/* The first character is a key, whatever it is. */
static const char *find_sign(const char *text)
{
    return *text ? strpbrk(g_utf8_next_char(text), "=:") : NULL;
}

static gboolean read_subst(RsSwap *swap, const char *text, Symbols symbols)
{
    const char *sign = find_sign(text);
    return sign && add_keys(swap, text, sign, symbols) &&
           read_outcomes(rs_swap_add_share(swap, RS_SWAP_REST, *sign == ':'), sign + 1, symbols);
}

/* "3:w", "*=xy", or with no count one cell, and in the last share all the rest. */
static gboolean read_share(RsSwap *swap, const char *text, gboolean is_last, Symbols symbols)
{
    gsize digits = *text == '*' ? 1 : strspn(text, "0123456789");
    const char *sign = text + digits + strspn(text + digits, " \t");
    if (!digits || (*sign != '=' && *sign != ':'))
        return read_outcomes(rs_swap_add_share(swap, is_last ? RS_SWAP_REST : 1, FALSE), text,
                             symbols);
    int count =
        *text == '*' ? RS_SWAP_REST : (int)MIN(g_ascii_strtoull(text, NULL, 10), RS_PLACE_MAX);
    return read_outcomes(rs_swap_add_share(swap, count, *sign == ':'), sign + 1, symbols);
}

static gboolean read_nsubst(RsSwap *swap, const char *text, Symbols symbols)
{
    const char *sign = find_sign(text);
    if (!sign || !add_keys(swap, text, sign, symbols))
        return FALSE;
    g_auto(GStrv) shares = g_strsplit(sign + 1, "/", -1);
    for (char **share = shares; *share; share++) {
        if (!read_share(swap, g_strstrip(*share), !share[1], symbols))
            return FALSE;
        if (g_array_index(swap->shares, RsSwapShare, swap->shares->len - 1).count == RS_SWAP_REST)
            return TRUE;
    }
    /* The other cells stay as they are, which one roll can say of one key only. */
    return swap->keys->len == 1 && add_outcome(rs_swap_add_share(swap, RS_SWAP_REST, FALSE),
                                               g_array_index(swap->keys, guint16, 0), 1);
}

static gboolean read_shuffle(RsSwap *swap, const char *text, Symbols symbols)
{
    g_auto(GStrv) blocks = g_strsplit(text, "/", -1);
    for (guint i = 0; blocks[i]; i++) {
        if (!add_keys(swap, blocks[i], strchr(blocks[i], '\0'), symbols))
            return FALSE;
        if (i == 0)
            swap->block = blocks[1] ? swap->keys->len : 1;
        else if (swap->keys->len != (i + 1) * swap->block)
            return FALSE;
    }
    RsSwapShare *share = rs_swap_add_share(swap, RS_SWAP_REST, TRUE);
    RS_ARRAY_EACH (const guint16, key, swap->keys)
        add_outcome(share, *key, 1);
    return TRUE;
}

static gboolean read_clear(RsSwap *swap, const char *text, Symbols symbols)
{
    return add_keys(swap, text, strchr(text, '\0'), symbols) &&
           add_outcome(rs_swap_add_share(swap, RS_SWAP_REST, FALSE),
                       symbols.symbol(' ', symbols.data), 1);
}

RsCrawlLine rs_swaps_read_crawl(GArray *swaps, const char *line, RsSwapSymbolFunc symbol,
                                gpointer data)
{
    static const struct {
        const char *start;
        gboolean (*read)(RsSwap *swap, const char *text, Symbols symbols);
    } kinds[] = {{"SUBST:", read_subst},
                 {"NSUBST:", read_nsubst},
                 {"SHUFFLE:", read_shuffle},
                 {"CLEAR:", read_clear}};
    gsize kind = 0;
    while (kind < G_N_ELEMENTS(kinds) && !g_str_has_prefix(line, kinds[kind].start))
        kind++;
    if (kind == G_N_ELEMENTS(kinds))
        return RS_CRAWL_LINE_OTHER;
    RsCrawlLine result = RS_CRAWL_LINE_KEPT;
    g_auto(GStrv) parts = g_strsplit(line + strlen(kinds[kind].start), ",", -1);
    for (char **part = parts; *part; part++) {
        if (!*g_strstrip(*part))
            continue;
        RsSwap *swap = rs_swaps_add(swaps);
        if (swaps->len > RS_SWAPS_MAX || strlen(*part) > LONGEST_PART ||
            !kinds[kind].read(swap, *part, (Symbols){symbol, data})) {
            g_array_set_size(swaps, swaps->len - 1);
            result = RS_CRAWL_LINE_UNREAD;
        }
    }
    return result;
}
