#include "session/theme/theme_rule.h"

#include "session/theme/theme_json.h"
#include "theme/words.h"

#define MIDDLE (RS_RULE_SIDE / 2)
#define ANYTHING "?"

int rs_theme_rule_count(const RsThemeDocument *document)
{
    return cJSON_GetArraySize(cJSON_GetObjectItem(document->view, "rules"));
}

const cJSON *rs_theme_rule_get(const RsThemeDocument *document, int rule)
{
    return cJSON_GetArrayItem(cJSON_GetObjectItem(document->view, "rules"), rule);
}

static gboolean is_inherited(const RsThemeDocument *document, const cJSON *rule)
{
    return rs_theme_json_find_named(cJSON_GetObjectItem(document->inherited, "rules"),
                                    rs_theme_json_text(rule, "name")) != NULL;
}

/* The rules that the theme adds come first, in its own order. */
static cJSON *find_added(const RsThemeDocument *document, int rule)
{
    cJSON *own = cJSON_GetArrayItem(cJSON_GetObjectItem(document->parent.json, "rules"), 0);
    for (; own; own = own->next)
        if (!is_inherited(document, own) && !cJSON_IsTrue(cJSON_GetObjectItem(own, "off")) &&
            rule-- == 0)
            break;
    return own;
}

static cJSON *own_rules(RsThemeDocument *document)
{
    cJSON *rules = cJSON_GetObjectItem(document->parent.json, "rules");
    return rules ? rules : cJSON_AddArrayToObject(document->parent.json, "rules");
}

cJSON *rs_theme_rule_own(RsThemeDocument *document, int rule)
{
    const cJSON *counting = rs_theme_rule_get(document, rule);
    if (!is_inherited(document, counting))
        return find_added(document, rule);
    cJSON *own =
        rs_theme_json_find_named(own_rules(document), rs_theme_json_text(counting, "name"));
    if (!own)
        cJSON_AddItemToArray(own_rules(document), own = cJSON_Duplicate(counting, TRUE));
    return own;
}

/* Takes `rule`. cJSON_InsertItemInArray() is broken in some releases of cJSON. */
static void insert_before(cJSON *rules, const cJSON *next, cJSON *rule)
{
    cJSON_AddItemToArray(rules, rule);
    for (cJSON *moved = (cJSON *)next, *after; moved && moved != rule; moved = after) {
        after = moved->next;
        cJSON_AddItemToArray(rules, cJSON_DetachItemViaPointer(rules, moved));
    }
}

void rs_theme_rule_add(RsThemeDocument *document)
{
    g_autofree char *name = rs_theme_document_free_name(document, "rules", "decor");
    cJSON *rule = cJSON_CreateObject();
    cJSON_AddStringToObject(rule, "name", name);
    cJSON_AddItemToObject(rule, "pattern", cJSON_CreateStringArray((const char *[]){"."}, 1));
    cJSON_AddNumberToObject(rule, "chance", 0.1);
    cJSON_AddStringToObject(rule, "tile", "none");
    insert_before(own_rules(document), own_rules(document)->child, rule);
    rs_theme_document_commit(document);
}

void rs_theme_rule_remove(RsThemeDocument *document, int rule)
{
    cJSON *own = rs_theme_rule_own(document, rule);
    if (!own)
        return;
    if (is_inherited(document, own)) {
        cJSON *off = cJSON_CreateObject();
        cJSON_AddStringToObject(off, "name", rs_theme_json_text(own, "name"));
        cJSON_AddTrueToObject(off, "off");
        cJSON_AddItemToArray(own_rules(document), off);
    }
    cJSON_Delete(cJSON_DetachItemViaPointer(own_rules(document), own));
    rs_theme_document_commit(document);
}

gboolean rs_theme_rule_can_swap(const RsThemeDocument *document, int rule)
{
    return rule >= 0 && find_added(document, rule + 1);
}

void rs_theme_rule_swap(RsThemeDocument *document, int rule)
{
    if (!rs_theme_rule_can_swap(document, rule))
        return;
    cJSON *first = find_added(document, rule), *second = find_added(document, rule + 1);
    insert_before(own_rules(document), first,
                  cJSON_DetachItemViaPointer(own_rules(document), second));
    rs_theme_document_commit(document);
}

void rs_theme_rule_set(RsThemeDocument *document, int rule, const char *key, cJSON *value)
{
    cJSON *own = rs_theme_rule_own(document, rule);
    if (!own) {
        cJSON_Delete(value);
        return;
    }
    rs_json_set(own, key, value);
    rs_theme_document_commit(document);
}

GStrv rs_theme_rule_layers(const RsThemeDocument *document)
{
    const cJSON *layers = cJSON_GetObjectItem(document->view, "layers");
    if (!layers)
        return g_strdupv((char *[]){RS_USUAL_LAYERS, NULL});
    g_autoptr(GStrvBuilder) names = g_strv_builder_new();
    for (const cJSON *layer = layers->child; layer; layer = layer->next)
        if (cJSON_IsString(layer))
            g_strv_builder_add(names, layer->valuestring);
    return g_strv_builder_end(names);
}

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

void rs_theme_rule_read_pattern(const RsThemeDocument *document, int rule, RsRulePattern *pattern)
{
    for (int i = 0; i < RS_RULE_SIDE * RS_RULE_SIDE; i++)
        strcpy(pattern->cells[i / RS_RULE_SIDE][i % RS_RULE_SIDE], ANYTHING);
    const cJSON *entry = rs_theme_rule_get(document, rule);
    const cJSON *rows = cJSON_GetObjectItem(entry, "pattern");
    int height = cJSON_IsString(rows) ? 1 : cJSON_GetArraySize(rows);
    for (int y = 0; y < height; y++) {
        g_auto(GStrv) cells = split_row(
            cJSON_GetStringValue(cJSON_IsString(rows) ? rows : cJSON_GetArrayItem(rows, y)));
        int width = (int)g_strv_length(cells);
        RsPoint centre = rs_theme_json_pair(entry, "centre", (RsPoint){width / 2, height / 2});
        for (int x = 0; x < width; x++) {
            RsPoint at = {x - centre.x + MIDDLE, y - centre.y + MIDDLE};
            if (rs_rect_contains((RsRect){0, 0, RS_RULE_SIDE, RS_RULE_SIDE}, at.x, at.y))
                g_strlcpy(pattern->cells[at.y][at.x], cells[x], sizeof pattern->cells[0][0]);
        }
    }
}

static cJSON *print_pattern(const RsRulePattern *pattern)
{
    RsPoint reach = {0, 0};
    for (int y = 0; y < RS_RULE_SIDE; y++)
        for (int x = 0; x < RS_RULE_SIDE; x++)
            if (!g_str_equal(pattern->cells[y][x], ANYTHING))
                reach = (RsPoint){MAX(reach.x, ABS(x - MIDDLE)), MAX(reach.y, ABS(y - MIDDLE))};
    cJSON *rows = cJSON_CreateArray();
    for (int y = MIDDLE - reach.y; y <= MIDDLE + reach.y; y++) {
        g_autoptr(GString) row = g_string_new(NULL);
        for (int x = MIDDLE - reach.x; x <= MIDDLE + reach.x; x++)
            g_string_append(row, pattern->cells[y][x]);
        cJSON_AddItemToArray(rows, cJSON_CreateString(row->str));
    }
    return rows;
}

void rs_theme_rule_paint(RsThemeDocument *document, int rule, RsRect cells, const char *symbol)
{
    RsRulePattern pattern;
    rs_theme_rule_read_pattern(document, rule, &pattern);
    cJSON *own = rs_theme_rule_own(document, rule);
    if (!own)
        return;
    for (int y = cells.y; y < cells.y + cells.height; y++)
        for (int x = cells.x; x < cells.x + cells.width; x++)
            g_strlcpy(pattern.cells[y][x], symbol, sizeof pattern.cells[0][0]);
    rs_json_set(own, "centre", NULL);
    rs_theme_rule_set(document, rule, "pattern", print_pattern(&pattern));
}
