#include "io/json_splice.h"

#include "io/json_scan.h"

#define BLANKS " \t\r\n"

typedef struct {
    const char *text;
    const char *bare; /* the same, with spaces in place of comments and trailing commas */
    const char *line_end;
    GString *out;
} Splice;

/* Where one member or item of the old text lies. */
typedef struct {
    const cJSON *node;
    gsize lead;  /* after the comma or bracket before it */
    gsize first; /* its key, or its value in a list */
    gsize value, end;
    gsize comma;
    gboolean taken;
} Piece;

static gsize skip_blanks(const char *bare, gsize at)
{
    return at + strspn(bare + at, BLANKS);
}

static gsize skip_string(const char *bare, gsize at)
{
    for (at++; bare[at] != '"'; at++)
        at += bare[at] == '\\';
    return at + 1;
}

static gsize skip_value(const char *bare, gsize at)
{
    if (!strchr("[{\"", bare[at]))
        return at + strcspn(bare + at, ",]}" BLANKS);
    int depth = 0;
    do {
        depth += (bare[at] == '[' || bare[at] == '{') - (bare[at] == ']' || bare[at] == '}');
        at = bare[at] == '"' ? skip_string(bare, at) : at + 1;
    } while (depth > 0);
    return at;
}

static GArray *find_pieces(const char *bare, gsize open, const cJSON *old)
{
    GArray *pieces = g_array_new(FALSE, FALSE, sizeof(Piece));
    gsize at = open;
    for (const cJSON *child = old->child; child; child = child->next) {
        Piece piece = {child, at + 1, skip_blanks(bare, at + 1)};
        piece.value = piece.first;
        if (cJSON_IsObject(old))
            piece.value = skip_blanks(bare, skip_blanks(bare, skip_string(bare, piece.first)) + 1);
        piece.end = skip_value(bare, piece.value);
        at = skip_blanks(bare, piece.end);
        piece.comma = child->next ? at : piece.end;
        g_array_append_val(pieces, piece);
    }
    return pieces;
}

/* cJSON_Compare() ignores the order of members, rounds numbers, and is slow on deep objects. */
static gboolean is_same(const cJSON *a, const cJSON *b)
{
    if (cJSON_IsNumber(a) && cJSON_IsNumber(b))
        return a->valuedouble == b->valuedouble;
    if (!cJSON_IsObject(a) && !cJSON_IsArray(a))
        return cJSON_Compare(a, b, TRUE);
    if ((a->type & 0xff) != (b->type & 0xff))
        return FALSE;
    const cJSON *x = a->child, *y = b->child;
    for (; x && y; x = x->next, y = y->next)
        if ((cJSON_IsObject(a) && !g_str_equal(x->string, y->string)) || !is_same(x, y))
            return FALSE;
    return !x && !y;
}

static gboolean has_same_key(const cJSON *a, const cJSON *b)
{
    return g_str_equal(a->string, b->string);
}

static gboolean has_same_name(const cJSON *a, const cJSON *b)
{
    return cJSON_Compare(cJSON_GetObjectItem(a, "name"), cJSON_GetObjectItem(b, "name"), TRUE);
}

static gboolean has_same_type(const cJSON *a, const cJSON *b)
{
    return (a->type & 0xff) == (b->type & 0xff) && !cJSON_GetObjectItem(a, "name");
}

/* Gives each child of `wanted` that has no piece yet the first free one that is `alike`. */
static void match(GArray *pieces, const cJSON *wanted, Piece **matches,
                  gboolean (*alike)(const cJSON *, const cJSON *))
{
    for (const cJSON *child = wanted->child; child; child = child->next, matches++) {
        for (guint i = 0; !*matches && i < pieces->len; i++) {
            Piece *piece = &g_array_index(pieces, Piece, i);
            if (!piece->taken && alike(piece->node, child)) {
                piece->taken = TRUE;
                *matches = piece;
            }
        }
    }
}

/* Gives each child that has no piece yet the one in its own place, if that is free and `alike`. */
static void match_in_place(GArray *pieces, const cJSON *wanted, Piece **matches,
                           gboolean (*alike)(const cJSON *, const cJSON *))
{
    const cJSON *child = wanted->child;
    for (guint i = 0; child && i < pieces->len; i++, child = child->next) {
        Piece *piece = &g_array_index(pieces, Piece, i);
        if (!matches[i] && !piece->taken && alike(piece->node, child)) {
            piece->taken = TRUE;
            matches[i] = piece;
        }
    }
}

/* Members under two keys that hold the same, or that have the same members. */
static gboolean is_renamed(const cJSON *a, const cJSON *b)
{
    if (!cJSON_IsObject(a) || !cJSON_IsObject(b))
        return is_same(a, b);
    const cJSON *x = a->child, *y = b->child;
    for (; x && y && has_same_key(x, y); y = y->next)
        x = x->next;
    return !x && !y;
}

static gboolean are_numbers(const cJSON *a, const cJSON *b)
{
    return cJSON_IsNumber(a) && cJSON_IsNumber(b);
}

static void copy(Splice *splice, gsize from, gsize to)
{
    g_string_append_len(splice->out, splice->text + from, (gssize)(to - from));
}

/* The spaces that begin the line which holds `at`. */
static char *indent_at(const Splice *splice, gsize at)
{
    while (at > 0 && splice->text[at - 1] != '\n')
        at--;
    return g_strndup(splice->text + at, strspn(splice->text + at, " \t"));
}

static void print_new(Splice *splice, const cJSON *value, gsize beside)
{
    /* In a list, so that the writer keeps a short value on one line. */
    g_autoptr(cJSON) holder = cJSON_CreateArray();
    cJSON_AddItemToArray(holder, cJSON_Duplicate(value, TRUE));
    g_autofree char *printed = rs_json_print(holder);
    g_autofree char *indent = indent_at(splice, beside);
    g_autofree char *line_start = g_strconcat(splice->line_end, indent, NULL);
    printed[strlen(printed) - strlen("]\n")] = '\0';
    g_auto(GStrv) lines = g_strsplit(g_strstrip(printed + 1), "\n  ", -1);
    g_autofree char *joined = g_strjoinv(line_start, lines);
    g_string_append(splice->out, joined);
}

/* A new member goes on a line of its own where the last old one is on one. */
static void add_member(Splice *splice, const cJSON *wanted, const cJSON *child, const Piece *last)
{
    if (memchr(splice->text + last->lead, '\n', last->first - last->lead)) {
        g_autofree char *indent = indent_at(splice, last->first);
        g_string_append_printf(splice->out, "%s%s", splice->line_end, indent);
    } else if (child != wanted->child) {
        g_string_append_c(splice->out, ' ');
    }
    if (cJSON_IsObject(wanted)) {
        g_autoptr(cJSON) key = cJSON_CreateString(child->string);
        print_new(splice, key, last->first);
        g_string_append(splice->out, ": ");
    }
    print_new(splice, child, last->first);
}

static gboolean has_plain_lead(const Splice *splice, const Piece *piece)
{
    return piece->lead + strspn(splice->text + piece->lead, " ") == piece->first;
}

/* `spaced` is the old piece whose spaces suit the child's place. */
static void copy_to_value(Splice *splice, const Piece *piece, const Piece *spaced,
                          const cJSON *child)
{
    if (!has_plain_lead(splice, piece) || !has_plain_lead(splice, spaced))
        spaced = piece;
    copy(splice, spaced->lead, spaced->first);
    gsize from = piece->first;
    if (piece->first != piece->value && !has_same_key(piece->node, child)) {
        g_autoptr(cJSON) key = cJSON_CreateString(child->string);
        print_new(splice, key, piece->first);
        from = skip_string(splice->bare, piece->first);
    }
    copy(splice, from, piece->value);
}

static void splice_value(Splice *splice, gsize at, const cJSON *old, const cJSON *wanted)
{
    gsize end = skip_value(splice->bare, at);
    if (is_same(old, wanted)) {
        copy(splice, at, end);
        return;
    }
    if (!old->child || !wanted->child || cJSON_IsObject(old) != cJSON_IsObject(wanted)) {
        print_new(splice, wanted, at);
        return;
    }
    g_autoptr(GArray) pieces = find_pieces(splice->bare, at, old);
    g_autofree Piece **matches = g_new0(Piece *, cJSON_GetArraySize(wanted));
    if (cJSON_IsObject(old)) {
        match(pieces, wanted, matches, has_same_key);
        match_in_place(pieces, wanted, matches, is_renamed);
    } else {
        /* In a pair such as [0, 0] a number is known by its place. */
        if (cJSON_GetArraySize(wanted) == (int)pieces->len) {
            match_in_place(pieces, wanted, matches, are_numbers);
            match_in_place(pieces, wanted, matches, is_same);
        }
        match(pieces, wanted, matches, is_same);
        match(pieces, wanted, matches, has_same_name);
        match(pieces, wanted, matches, has_same_type);
    }
    const Piece *last = &g_array_index(pieces, Piece, pieces->len - 1);
    copy(splice, at, at + 1);
    Piece **piece = matches;
    for (const cJSON *child = wanted->child; child; child = child->next, piece++) {
        if (*piece) {
            const Piece *first = &g_array_index(pieces, Piece, 0);
            const Piece *later = *piece == first ? last : *piece;
            copy_to_value(splice, *piece, child == wanted->child ? first : later, child);
            splice_value(splice, (*piece)->value, (*piece)->node, child);
            copy(splice, (*piece)->end, (*piece)->comma);
        } else {
            add_member(splice, wanted, child, last);
        }
        if (child->next)
            g_string_append_c(splice->out, ',');
    }
    copy(splice, last->end, end);
}

char *rs_json_splice(const char *text, const cJSON *wanted)
{
    g_autoptr(RsJsonFile) old = rs_json_parse(text, strlen(text), NULL, NULL);
    g_autofree char *bare = g_strdup(text);
    g_autoptr(GArray) starts = old ? rs_json_scan(bare, NULL, NULL) : NULL;
    if (!starts)
        return rs_json_print(wanted);
    Splice splice = {text, bare, strstr(text, "\r\n") ? "\r\n" : "\n", g_string_new(NULL)};
    gsize root = g_array_index(starts, guint32, 0);
    copy(&splice, 0, root);
    splice_value(&splice, root, rs_json_root(old).node, wanted);
    copy(&splice, skip_value(bare, root), strlen(text));
    return g_string_free(splice.out, FALSE);
}
