/* A theme names markers, tiles, tags and the theme that it extends. */
#include "session/library/references.h"

#include "base/array.h"
#include "io/file.h"
#include "session/theme/theme_document.h"
#include "session/theme/theme_json.h"

static gboolean has_key(const cJSON *value, const char *key)
{
    return value->string && g_ascii_strcasecmp(value->string, key) == 0;
}

static void set_key(cJSON *member, const char *key)
{
    cJSON_free(member->string);
    member->string = strcpy(cJSON_malloc(strlen(key) + 1), key); // NOLINT: it was measured
}

/* The renamed marker whose name is the first `length` bytes of `text`, or NULL. */
static const RsRename *find_marker(const RsReferences *self, const char *text, gsize length,
                                   gboolean *is_kept)
{
    const GArray *markers = self->renames->markers;
    for (guint i = 0; markers && i < markers->len; i++) {
        const RsRename *marker = &g_array_index(markers, RsRename, i);
        *is_kept = (gboolean)(self->kept >> i & 1);
        if (strlen(marker->from) == length && strncmp(marker->from, text, length) == 0)
            return marker;
    }
    return NULL;
}

char *rs_references_new_tile(const RsReferences *self, const char *tile)
{
    if (g_strcmp0(tile, self->renames->tile.from) == 0)
        return g_strdup(self->renames->tile.to);
    gboolean is_kept = FALSE;
    for (const char *dot = strchr(tile, '.'); dot; dot = strchr(dot + 1, '.')) {
        const RsRename *marker = find_marker(self, tile, dot - tile, &is_kept);
        if (marker && !is_kept && (g_ascii_isdigit(dot[1]) || g_str_has_prefix(dot, ".face.")))
            return g_strconcat(marker->to, dot, NULL);
    }
    return NULL;
}

/* Appends what one word of a set becomes, and says whether that is anything else. */
static gboolean add_new_words(const RsReferences *self, const char *word, cJSON *words)
{
    int signs = (int)strspn(word, "!=");
    gboolean is_kept = FALSE;
    const RsRename *marker = find_marker(self, word + signs, strlen(word + signs), &is_kept);
    if (!marker || is_kept)
        cJSON_AddItemToArray(words, cJSON_CreateString(word));
    if (!marker)
        return FALSE;
    g_autofree char *fresh = g_strdup_printf("%.*s%s", signs, word, marker->to);
    return cJSON_AddItemToArray(words, cJSON_CreateString(fresh));
}

static void follow_set(const RsReferences *self, cJSON *object, cJSON *set)
{
    g_autoptr(cJSON) words = cJSON_CreateArray();
    gboolean changed = cJSON_IsString(set) && add_new_words(self, set->valuestring, words);
    for (const cJSON *word = cJSON_IsArray(set) ? set->child : NULL; word; word = word->next) {
        if (!cJSON_IsString(word))
            return;
        changed |= add_new_words(self, word->valuestring, words);
    }
    if (changed && cJSON_IsString(set) && !words->child->next) {
        cJSON_SetValuestring(set, words->child->valuestring);
    } else if (changed) {
        g_autofree char *key = g_strdup(set->string);
        cJSON_ReplaceItemInObjectCaseSensitive(object, key, g_steal_pointer(&words));
    }
}

void rs_references_follow_set(const RsReferences *self, cJSON *object, const char *key)
{
    follow_set(self, object, cJSON_GetObjectItem(object, key));
}

/* A name, a list of names, or names with weights. */
static void follow_choice(const RsReferences *self, cJSON *choice)
{
    g_autofree char *name =
        cJSON_IsString(choice) ? rs_references_new_tile(self, choice->valuestring) : NULL;
    if (name)
        cJSON_SetValuestring(choice, name);
    for (cJSON *item = choice->child; item; item = item->next) {
        g_autofree char *key = item->string ? rs_references_new_tile(self, item->string) : NULL;
        if (key)
            set_key(item, key);
        else if (!item->string)
            follow_choice(self, item);
    }
}

/* A marker's entry, a face, a rule, a stamp, or the theme itself. */
static void follow_entry(const RsReferences *self, cJSON *entry)
{
    for (cJSON *value = entry->child, *next; value; value = next) {
        next = value->next;
        gboolean is_kept = FALSE;
        if (has_key(value, "tile")) {
            follow_choice(self, value);
        } else if (has_key(value, "roles") || has_key(value, "slots") ||
                   has_key(value, "sprites")) {
            for (cJSON *choice = value->child; choice; choice = choice->next)
                follow_choice(self, choice);
        } else if (has_key(value, "on") || has_key(value, "joins") || has_key(value, "ground")) {
            follow_set(self, entry, value);
        } else if (has_key(value, "legend")) {
            for (cJSON *set = value->child, *after; set; set = after) {
                after = set->next;
                follow_set(self, value, set);
            }
        } else if (has_key(value, "under") && cJSON_IsString(value)) {
            const char *name = value->valuestring;
            const RsRename *marker = find_marker(self, name, strlen(name), &is_kept);
            if (marker)
                cJSON_SetValuestring(value, marker->to);
        } else if (has_key(value, "tags")) {
            rs_references_follow_tags(self, value);
        } else if (has_key(value, "face")) {
            follow_entry(self, value);
        }
    }
}

/* `inherited` is what a theme from outside the library says, laid under this one; or NULL. */
static void rename_entries(const RsReferences *self, cJSON *json, const cJSON *inherited)
{
    const GArray *renamed = self->renames->markers;
    for (guint i = 0; inherited && renamed && i < renamed->len; i++) {
        const char *name = g_array_index(renamed, RsRename, i).from;
        const cJSON *entry =
            cJSON_GetObjectItemCaseSensitive(cJSON_GetObjectItem(inherited, "markers"), name);
        if (entry)
            rs_json_set(rs_theme_json_object(json, "markers"), name, cJSON_Duplicate(entry, TRUE));
    }
    cJSON *markers = cJSON_GetObjectItem(json, "markers");
    g_autoptr(GPtrArray) fresh = g_ptr_array_new();
    for (cJSON *entry = cJSON_IsObject(markers) ? markers->child : NULL; entry;
         entry = entry->next) {
        gboolean is_kept = FALSE;
        const RsRename *marker = find_marker(self, entry->string, strlen(entry->string), &is_kept);
        if (!marker)
            continue;
        if (is_kept)
            cJSON_InsertItemInArray(markers, 0, cJSON_Duplicate(entry, TRUE));
        set_key(entry, marker->to);
        g_ptr_array_add(fresh, entry);
    }
    /* An entry that the new name had already was for no marker of this set. */
    for (cJSON *entry = fresh->len ? markers->child : NULL, *next; entry; entry = next) {
        next = entry->next;
        gboolean is_displaced = FALSE;
        RS_PTR_ARRAY_EACH (const cJSON, other, fresh)
            is_displaced |= other != entry && g_str_equal(other->string, entry->string);
        if (is_displaced)
            cJSON_Delete(cJSON_DetachItemViaPointer(markers, entry));
    }
}

/* A rule with no name is named for its first tile, and that name seeds its choices. */
static void keep_rule_name(const RsReferences *self, cJSON *rules, cJSON *rule)
{
    const cJSON *tile = cJSON_GetObjectItem(rule, "tile");
    const char *first = cJSON_GetStringValue(tile);
    if (tile && tile->child)
        first = tile->child->string ? tile->child->string : cJSON_GetStringValue(tile->child);
    if (first && g_strcmp0(first, self->renames->tile.from) == 0 &&
        !cJSON_HasObjectItem(rule, "name") && !rs_theme_json_find_named(rules, first))
        cJSON_AddStringToObject(rule, "name", first);
}

static void follow_entries(const RsReferences *self, cJSON *json)
{
    static const char *const sections[] = {"markers", "rules", "stamps"};
    follow_entry(self, json);
    for (gsize i = 0; i < G_N_ELEMENTS(sections); i++) {
        cJSON *entries = cJSON_GetObjectItem(json, sections[i]);
        for (cJSON *entry = entries ? entries->child : NULL; entry; entry = entry->next) {
            if (cJSON_IsArray(entries) && !cJSON_HasObjectItem(json, "extends"))
                keep_rule_name(self, entries, entry);
            follow_entry(self, entry);
        }
    }
    const RsRename *tile = &self->renames->tile;
    cJSON *own = tile->from ? cJSON_GetObjectItemCaseSensitive(cJSON_GetObjectItem(json, "tiles"),
                                                               tile->from)
                            : NULL;
    if (own)
        set_key(own, tile->to);
}

static gboolean is_same_file(const char *path, const char *other)
{
    g_autofree char *way = other ? rs_file_relative(path, other) : NULL;
    return g_strcmp0(way, ".") == 0;
}

static gboolean is_built_from(const RsTheme *theme, const char *path)
{
    RS_PTR_ARRAY_EACH (const char, file, theme->files)
        if (is_same_file(file, path))
            return TRUE;
    return FALSE;
}

static gboolean extends_foreign_theme(const RsReferences *self, const RsThemeDocument *document)
{
    if (!document || document->ancestors->len == 0)
        return FALSE;
    g_autofree char *way = rs_file_relative(self->change->root, document->theme->files->pdata[1]);
    return g_str_has_prefix(way, "../");
}

void rs_references_in_theme(RsReferences *self, cJSON *json, const char *path)
{
    const RsRenames *renames = self->renames;
    RsThemeDocument *document =
        renames->markers || renames->theme_path ? rs_theme_document_open(path, NULL) : NULL;
    gboolean is_it = is_same_file(path, renames->theme_path);
    gboolean has_tile =
        renames->tile.from &&
        (is_it || (document && is_built_from(document->theme, renames->theme_path)));
    if (document && (is_it || has_tile || renames->markers))
        g_ptr_array_add(self->themes, rs_theme_ref(document->theme));
    rename_entries(self, json, extends_foreign_theme(self, document) ? document->view : NULL);
    g_clear_object(&document);
    if (has_tile || !renames->tile.from)
        follow_entries(self, json);
    if (is_it && renames->theme_name)
        rs_json_set_text(json, "name", renames->theme_name);

    /* A bare name here is a bundled theme's, whatever the library has. */
    const char *parent = rs_theme_json_text(json, "extends");
    g_autofree char *folder = g_path_get_dirname(path);
    g_autofree char *way =
        parent && strpbrk(parent, "/\\") ? rs_references_new_way(self, folder, parent) : NULL;
    if (way)
        rs_json_set_text(json, "extends", way);
}
