#include "session/theme/theme_pattern.h"

#include "session/theme/theme_json.h"
#include "session/theme/theme_marker.h"
#include "theme/program.h"

#define MIDDLE (RS_RULE_SIDE / 2)
#define SQUARE ((RsRect){0, 0, RS_RULE_SIDE, RS_RULE_SIDE})
#define ANYTHING "?"
#define BUILT_IN "#.~+SE_?"
#define SPARE "abcdefghijklmnopqrstuvwxyzABCDFGHIJKLMNOPQRTUVWXYZ0123456789$%&*-/:;<=>@^{|}"

/* Cuts a row into its cells. */
static GStrv split_row(const char *row)
{
    g_autoptr(GStrvBuilder) cells = g_strv_builder_new();
    while (row && *(row += strspn(row, " "))) {
        const char *end = row + (*row == '!');
        if (*end == '[')
            end += strcspn(end, "]");
        if (*end)
            end = g_utf8_next_char(end);
        g_autofree char *cell = g_strndup(row, end - row);
        g_strv_builder_add(cells, cell);
        row = end;
    }
    return g_strv_builder_end(cells);
}

/* A stamp's size may be its tile's, which only the compiled theme knows. */
static RsRect own_cells(const RsThemeDocument *document, int rule)
{
    const RsProgram *program = document->theme->program;
    int place = rule - cJSON_GetArraySize(cJSON_GetObjectItem(document->view, "rules"));
    if (place < 0 || place >= program->stamp_count)
        return (RsRect){MIDDLE, MIDDLE, 1, 1};
    RsRect cells = rs_program_step(program, place)->footprint;
    return (RsRect){MIDDLE - cells.width / 2, MIDDLE - cells.height / 2, cells.width, cells.height};
}

static const char *anchor_key(const RsThemeDocument *document, int rule)
{
    return rs_theme_rule_is_stamp(document, rule) ? "corner" : "centre";
}

void rs_theme_pattern_read(const RsThemeDocument *document, int rule, RsRulePattern *pattern)
{
    RS_RECT_EACH (at, SQUARE)
        strcpy(pattern->cells[at.y][at.x], ANYTHING);
    RsRect own = pattern->own = own_cells(document, rule);
    const cJSON *entry = rs_theme_rule_get(document, rule);
    const cJSON *rows = cJSON_GetObjectItem(entry, "pattern");
    int height = cJSON_IsString(rows) ? 1 : cJSON_GetArraySize(rows);
    for (int y = 0; y < height; y++) {
        g_auto(GStrv) cells = split_row(
            cJSON_GetStringValue(cJSON_IsString(rows) ? rows : cJSON_GetArrayItem(rows, y)));
        int width = (int)g_strv_length(cells);
        RsPoint anchor =
            rs_theme_json_pair(entry, anchor_key(document, rule),
                               (RsPoint){(width - own.width) / 2, (height - own.height) / 2});
        for (int x = 0; x < width; x++) {
            RsPoint at = {x - anchor.x + own.x, y - anchor.y + own.y};
            if (rs_rect_contains(SQUARE, at.x, at.y))
                g_strlcpy(pattern->cells[at.y][at.x], cells[x], sizeof pattern->cells[0][0]);
        }
    }
}

/* The cells to store: a rule's lie evenly around it. */
static RsRect find_bounds(const RsRulePattern *pattern, gboolean is_stamp)
{
    RsRect bounds = pattern->own;
    RS_RECT_EACH (at, SQUARE) {
        RsPoint opposite = {2 * MIDDLE - at.x, 2 * MIDDLE - at.y};
        if (!g_str_equal(pattern->cells[at.y][at.x], ANYTHING))
            bounds = rs_rect_union(bounds, rs_rect_between(at, is_stamp ? at : opposite));
    }
    return bounds;
}

void rs_theme_pattern_write(RsThemeDocument *document, int rule, RsRect cells, const char *symbol)
{
    RsRulePattern pattern;
    rs_theme_pattern_read(document, rule, &pattern);
    cJSON *own = rs_theme_rule_own(document, rule);
    if (!own)
        return;
    RS_RECT_EACH (at, cells)
        g_strlcpy(pattern.cells[at.y][at.x], symbol, sizeof pattern.cells[0][0]);
    gboolean is_stamp = rs_theme_rule_is_stamp(document, rule);
    RsRect bounds = find_bounds(&pattern, is_stamp);
    cJSON *rows = cJSON_CreateArray();
    for (int y = bounds.y; y < bounds.y + bounds.height; y++) {
        g_autoptr(GString) row = g_string_new(NULL);
        for (int x = bounds.x; x < bounds.x + bounds.width; x++)
            g_string_append(row, pattern.cells[y][x]);
        cJSON_AddItemToArray(rows, cJSON_CreateString(row->str));
    }
    if (is_stamp)
        rs_theme_json_set_pair(own, "corner",
                               (RsPoint){pattern.own.x - bounds.x, pattern.own.y - bounds.y});
    else
        rs_json_set(own, "centre", NULL);
    rs_theme_rule_set(document, rule, "pattern", rows);
}

static const cJSON *legend_entry(const RsThemeDocument *document, int rule, const char *symbol)
{
    const cJSON *entry = cJSON_GetObjectItemCaseSensitive(
        cJSON_GetObjectItem(rs_theme_rule_get(document, rule), "legend"), symbol);
    return entry ? entry : rs_theme_document_entry(document, "legend", symbol);
}

const char *rs_theme_pattern_meaning(const RsThemeDocument *document, int rule, const char *symbol)
{
    static const char *const sets[] = {"wall",  "floor", "pit",     "door",
                                       "start", "end",   "outside", "any"};
    const cJSON *entry = legend_entry(document, rule, symbol);
    if (entry)
        return cJSON_GetStringValue(cJSON_GetArraySize(entry) == 1 ? entry->child : entry);
    const char *built_in = strlen(symbol) == 1 ? strchr(BUILT_IN, *symbol) : NULL;
    return built_in ? sets[built_in - BUILT_IN] : NULL;
}

/* The character for `set`, or 0 when none is left. A marker's own is preferred. */
static char find_symbol(RsThemeDocument *document, const RsMarkers *markers, int rule,
                        const char *set)
{
    for (const char *next = BUILT_IN SPARE; *next; next++)
        if (g_strcmp0(rs_theme_pattern_meaning(document, rule, (char[]){*next, 0}), set) == 0)
            return *next;
    int marker = rs_markers_by_name(markers, set);
    gunichar liked = marker > 0 ? markers->markers[marker].character : 0;
    g_autofree char *spare = g_strdup_printf(
        "%c%s", liked && liked < 128 && strchr(SPARE, (int)liked) ? (int)liked : 'a', SPARE);
    for (const char *next = spare; *next; next++) {
        char symbol[] = {*next, 0};
        if (legend_entry(document, rule, symbol))
            continue;
        cJSON_AddStringToObject(rs_theme_json_object(rs_theme_rule_own(document, rule), "legend"),
                                symbol, set);
        rs_theme_marker_make_known(document, markers, set);
        return *next;
    }
    return 0;
}

void rs_theme_pattern_paint(RsThemeDocument *document, const RsMarkers *markers, int rule,
                            RsRect cells, const char *set, gboolean negated)
{
    if (!rs_theme_rule_own(document, rule))
        return;
    char symbol[] = {'!', find_symbol(document, markers, rule, set), 0};
    const char *painted = symbol + (!negated || g_str_equal(set, "any"));
    if (!rs_theme_rule_is_stamp(document, rule) && rs_rect_contains(cells, MIDDLE, MIDDLE))
        rs_json_set(rs_theme_rule_own(document, rule), "on", NULL);
    RsRulePattern pattern;
    rs_theme_pattern_read(document, rule, &pattern);
    gboolean clears = !symbol[1] || g_str_equal(pattern.cells[cells.y][cells.x], painted);
    rs_theme_pattern_write(document, rule, cells, clears ? ANYTHING : painted);
}
