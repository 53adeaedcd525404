#include "session/theme/theme_rule.h"

#include "base/error.h"
#include "session/theme/theme_json.h"
#include "theme/words.h"

static int count_of(const RsThemeDocument *document, const char *list)
{
    return cJSON_GetArraySize(cJSON_GetObjectItem(document->view, list));
}

int rs_theme_rule_count(const RsThemeDocument *document)
{
    return count_of(document, "rules") + count_of(document, "stamps");
}

gboolean rs_theme_rule_is_stamp(const RsThemeDocument *document, int rule)
{
    return rule >= count_of(document, "rules");
}

static const char *list_of(const RsThemeDocument *document, int rule)
{
    return rs_theme_rule_is_stamp(document, rule) ? "stamps" : "rules";
}

static int place_in_list(const RsThemeDocument *document, int rule)
{
    return rs_theme_rule_is_stamp(document, rule) ? rule - count_of(document, "rules") : rule;
}

const cJSON *rs_theme_rule_get(const RsThemeDocument *document, int rule)
{
    return cJSON_GetArrayItem(cJSON_GetObjectItem(document->view, list_of(document, rule)),
                              place_in_list(document, rule));
}

static gboolean is_inherited(const RsThemeDocument *document, const char *list, const char *name)
{
    return rs_theme_json_find_named(cJSON_GetObjectItem(document->inherited, list), name) != NULL;
}

/* The rules that the theme adds come first, in its own order. */
static cJSON *find_added(const RsThemeDocument *document, int rule)
{
    const char *list = list_of(document, rule);
    int place = place_in_list(document, rule);
    cJSON *own = cJSON_GetArrayItem(cJSON_GetObjectItem(document->parent.json, list), 0);
    for (; own; own = own->next)
        if (!is_inherited(document, list, rs_theme_json_text(own, "name")) &&
            !cJSON_IsTrue(cJSON_GetObjectItem(own, "off")) && place-- == 0)
            break;
    return own;
}

static cJSON *own_list(RsThemeDocument *document, const char *list)
{
    cJSON *rules = cJSON_GetObjectItem(document->parent.json, list);
    return rules ? rules : cJSON_AddArrayToObject(document->parent.json, list);
}

cJSON *rs_theme_rule_own(RsThemeDocument *document, int rule)
{
    const cJSON *counting = rs_theme_rule_get(document, rule);
    const char *list = list_of(document, rule), *name = rs_theme_json_text(counting, "name");
    if (!is_inherited(document, list, name))
        return find_added(document, rule);
    cJSON *own = rs_theme_json_find_named(own_list(document, list), name);
    if (!own)
        cJSON_AddItemToArray(own_list(document, list), own = cJSON_Duplicate(counting, TRUE));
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

void rs_theme_rule_prepend(RsThemeDocument *document, cJSON *rule)
{
    insert_before(own_list(document, "rules"), own_list(document, "rules")->child, rule);
}

int rs_theme_rule_add(RsThemeDocument *document, gboolean stamp)
{
    const char *list = stamp ? "stamps" : "rules";
    g_autofree char *name = rs_theme_document_free_name(document, list, stamp ? "prop" : "decor");
    cJSON *rule = cJSON_CreateObject();
    cJSON_AddStringToObject(rule, "name", name);
    if (!stamp)
        cJSON_AddItemToObject(rule, "pattern", cJSON_CreateStringArray((const char *[]){"."}, 1));
    cJSON_AddNumberToObject(rule, "chance", stamp ? 0.03 : 0.1);
    cJSON_AddStringToObject(rule, "tile", "none");
    insert_before(own_list(document, list), own_list(document, list)->child, rule);
    rs_theme_document_commit(document);
    return stamp ? count_of(document, "rules") : 0;
}

void rs_theme_rule_remove(RsThemeDocument *document, int rule)
{
    cJSON *own = rs_theme_rule_own(document, rule);
    if (!own)
        return;
    const char *list = list_of(document, rule), *name = rs_theme_json_text(own, "name");
    if (is_inherited(document, list, name)) {
        cJSON *off = cJSON_CreateObject();
        cJSON_AddStringToObject(off, "name", name);
        cJSON_AddTrueToObject(off, "off");
        cJSON_AddItemToArray(own_list(document, list), off);
    }
    cJSON_Delete(cJSON_DetachItemViaPointer(own_list(document, list), own));
    rs_theme_document_commit(document);
}

/* A layout's tiles are named after its rule: "moss.255". */
static void rename_tile(const RsTheme *theme, char **tile, const char *from, const char *to)
{
    const RsTile *known = *tile ? rs_theme_tile(theme, *tile) : NULL;
    if (!known || !known->generated || !g_str_has_prefix(*tile, from) ||
        (*tile)[strlen(from)] != '.')
        return;
    g_autofree char *name = g_strconcat(to, *tile + strlen(from), NULL);
    cJSON_free(*tile);
    *tile = memcpy(cJSON_malloc(strlen(name) + 1), name, strlen(name) + 1);
}

static void rename_tiles(const RsTheme *theme, cJSON *value, const char *from, const char *to)
{
    rename_tile(theme, &value->string, from, to);
    rename_tile(theme, &value->valuestring, from, to);
    for (cJSON *child = value->child; child; child = child->next)
        rename_tiles(theme, child, from, to);
}

gboolean rs_theme_rule_rename(RsThemeDocument *document, int rule, const char *name, GError **error)
{
    const char *list = list_of(document, rule);
    const char *old = rs_theme_json_text(rs_theme_rule_get(document, rule), "name");
    cJSON *own = find_added(document, rule);
    gboolean is_taken = is_inherited(document, list, name) ||
                        rs_theme_json_find_named(cJSON_GetObjectItem(document->view, list), name);
    if (!own || !*name || is_taken) {
        rs_error_at(error, list, 0, 0, "%s",
                    !own     ? "this comes from the theme that yours extends; rename it there"
                    : !*name ? "a name cannot be empty"
                             : "another has that name already");
        return FALSE;
    }
    if (old)
        rename_tiles(document->theme, document->parent.json, old, name);
    rs_theme_rule_set(document, rule, "name", cJSON_CreateString(name));
    return TRUE;
}

gboolean rs_theme_rule_can_swap(const RsThemeDocument *document, int rule)
{
    return rule >= 0 && place_in_list(document, rule + 1) > 0 && find_added(document, rule + 1);
}

void rs_theme_rule_swap(RsThemeDocument *document, int rule)
{
    if (!rs_theme_rule_can_swap(document, rule))
        return;
    cJSON *first = find_added(document, rule), *second = find_added(document, rule + 1);
    cJSON *list = own_list(document, list_of(document, rule));
    insert_before(list, first, cJSON_DetachItemViaPointer(list, second));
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

GStrv rs_theme_rule_sets(const RsMarkers *markers)
{
    g_autoptr(GStrvBuilder) sets = g_strv_builder_new();
    for (int marker = RS_WALL; marker < markers->count; marker++)
        g_strv_builder_add(sets, markers->markers[marker].name);
    g_strv_builder_add_many(sets, "outside", "=wall", "=floor", "=pit", "=door", "walkable",
                            "blocking", "any", NULL);
    return g_strv_builder_end(sets);
}
