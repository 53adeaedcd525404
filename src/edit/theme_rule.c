#include "edit/theme_rule.h"

#include "edit/theme_json.h"
#include "model/theme_words.h"

#define MIDDLE (RS_RULE_SIDE / 2)
#define ANYTHING "?"

int rs_theme_rule_count(const RsThemeDraft *draft)
{
    return cJSON_GetArraySize(cJSON_GetObjectItem(draft->view, "rules"));
}

const cJSON *rs_theme_rule_get(const RsThemeDraft *draft, int rule)
{
    return cJSON_GetArrayItem(cJSON_GetObjectItem(draft->view, "rules"), rule);
}

static gboolean is_inherited(const RsThemeDraft *draft, const cJSON *rule)
{
    return rs_theme_json_find_named(cJSON_GetObjectItem(draft->inherited, "rules"),
                                    rs_theme_json_text(rule, "name")) != NULL;
}

/* The rules that the theme adds come first, in its own order. */
static cJSON *find_added(const RsThemeDraft *draft, int rule)
{
    cJSON *own = cJSON_GetArrayItem(cJSON_GetObjectItem(draft->json, "rules"), 0);
    for (; own; own = own->next)
        if (!is_inherited(draft, own) && !cJSON_IsTrue(cJSON_GetObjectItem(own, "off")) &&
            rule-- == 0)
            break;
    return own;
}

static cJSON *own_rules(RsThemeDraft *draft)
{
    cJSON *rules = cJSON_GetObjectItem(draft->json, "rules");
    return rules ? rules : cJSON_AddArrayToObject(draft->json, "rules");
}

cJSON *rs_theme_rule_own(RsThemeDraft *draft, int rule)
{
    const cJSON *counting = rs_theme_rule_get(draft, rule);
    if (!is_inherited(draft, counting))
        return find_added(draft, rule);
    cJSON *own = rs_theme_json_find_named(own_rules(draft), rs_theme_json_text(counting, "name"));
    if (!own)
        cJSON_AddItemToArray(own_rules(draft), own = cJSON_Duplicate(counting, TRUE));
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

void rs_theme_rule_add(RsThemeDraft *draft)
{
    g_autofree char *name = rs_theme_draft_free_name(draft, "rules", "decor");
    cJSON *rule = cJSON_CreateObject();
    cJSON_AddStringToObject(rule, "name", name);
    cJSON_AddItemToObject(rule, "pattern", cJSON_CreateStringArray((const char *[]){"."}, 1));
    cJSON_AddNumberToObject(rule, "chance", 0.1);
    cJSON_AddStringToObject(rule, "tile", "none");
    insert_before(own_rules(draft), own_rules(draft)->child, rule);
    rs_theme_draft_commit(draft);
}

void rs_theme_rule_remove(RsThemeDraft *draft, int rule)
{
    cJSON *own = rs_theme_rule_own(draft, rule);
    if (!own)
        return;
    if (is_inherited(draft, own)) {
        cJSON *off = cJSON_CreateObject();
        cJSON_AddStringToObject(off, "name", rs_theme_json_text(own, "name"));
        cJSON_AddTrueToObject(off, "off");
        cJSON_AddItemToArray(own_rules(draft), off);
    }
    cJSON_Delete(cJSON_DetachItemViaPointer(own_rules(draft), own));
    rs_theme_draft_commit(draft);
}

gboolean rs_theme_rule_can_swap(const RsThemeDraft *draft, int rule)
{
    return rule >= 0 && find_added(draft, rule + 1);
}

void rs_theme_rule_swap(RsThemeDraft *draft, int rule)
{
    if (!rs_theme_rule_can_swap(draft, rule))
        return;
    cJSON *first = find_added(draft, rule), *second = find_added(draft, rule + 1);
    insert_before(own_rules(draft), first, cJSON_DetachItemViaPointer(own_rules(draft), second));
    rs_theme_draft_commit(draft);
}

void rs_theme_rule_set(RsThemeDraft *draft, int rule, const char *key, cJSON *value)
{
    cJSON *own = rs_theme_rule_own(draft, rule);
    if (!own) {
        cJSON_Delete(value);
        return;
    }
    rs_json_set(own, key, value);
    rs_theme_draft_commit(draft);
}

GStrv rs_theme_rule_layers(const RsThemeDraft *draft)
{
    const cJSON *layers = cJSON_GetObjectItem(draft->view, "layers");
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

void rs_theme_rule_read_pattern(const RsThemeDraft *draft, int rule, RsRulePattern *pattern)
{
    for (int i = 0; i < RS_RULE_SIDE * RS_RULE_SIDE; i++)
        strcpy(pattern->cells[i / RS_RULE_SIDE][i % RS_RULE_SIDE], ANYTHING);
    const cJSON *entry = rs_theme_rule_get(draft, rule);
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

void rs_theme_rule_paint(RsThemeDraft *draft, int rule, RsRect cells, const char *symbol)
{
    RsRulePattern pattern;
    rs_theme_rule_read_pattern(draft, rule, &pattern);
    cJSON *own = rs_theme_rule_own(draft, rule);
    if (!own)
        return;
    for (int y = cells.y; y < cells.y + cells.height; y++)
        for (int x = cells.x; x < cells.x + cells.width; x++)
            g_strlcpy(pattern.cells[y][x], symbol, sizeof pattern.cells[0][0]);
    rs_json_set(own, "centre", NULL);
    rs_theme_rule_set(draft, rule, "pattern", print_pattern(&pattern));
}
