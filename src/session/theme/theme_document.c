#include "session/theme/theme_document.h"

#include "io/file.h"
#include "session/theme/theme_json.h"
#include "session/theme/theme_save.h"
#include "theme/extends.h"

G_DEFINE_FINAL_TYPE(RsThemeDocument, rs_theme_document, RS_TYPE_JSON_DOCUMENT)

/* The sheets' paths become absolute, since they were written for another folder. */
static cJSON *read_ancestor(const char *path)
{
    g_auto(RsJsonOriginal) original = {0};
    cJSON *json = rs_json_original_load(&original, path, NULL);
    const cJSON *sheets = cJSON_GetObjectItem(json, "sheets");
    for (cJSON *sheet = sheets ? sheets->child : NULL; sheet; sheet = sheet->next) {
        const char *written = rs_theme_json_text(sheet, "image");
        g_autofree char *image = rs_file_beside(path, written ? written : "");
        g_autofree char *whole = g_canonicalize_filename(image, NULL);
        rs_json_set(sheet, "image", cJSON_CreateString(whole));
    }
    return json;
}

/* A theme's files begin with its own and those that it extends, nearest first. */
static GPtrArray *read_ancestors(const RsTheme *theme, const cJSON *child)
{
    GPtrArray *ancestors = g_ptr_array_new_with_free_func((GDestroyNotify)cJSON_Delete);
    for (guint i = 1; i < theme->files->len && cJSON_GetObjectItem(child, "extends"); i++) {
        child = read_ancestor(theme->files->pdata[i]);
        g_ptr_array_add(ancestors, (gpointer)child);
    }
    return ancestors;
}

void rs_theme_document_compile(RsThemeDocument *document)
{
    g_clear_error(&document->error);
    const char *state = rs_json_document_text(&document->parent);
    RsTheme *theme =
        rs_theme_parse(state, strlen(state), RS_DOCUMENT(document)->path, &document->error);
    if (theme) {
        g_clear_pointer(&document->theme, rs_theme_unref);
        document->theme = theme;
        cJSON_Delete(document->inherited);
        g_clear_pointer(&document->ancestors, g_ptr_array_unref);
        document->ancestors = read_ancestors(theme, document->parent.json);
        document->inherited = rs_extends_flatten(NULL, document->ancestors);
    }
    cJSON_Delete(document->view);
    document->view = rs_extends_flatten(document->parent.json, document->ancestors);
}

static void compile(RsJsonDocument *document)
{
    rs_theme_document_compile(RS_THEME_DOCUMENT(document));
}

static gboolean check_theme(RsDocument *document, const void *bytes, gsize size, GError **error)
{
    g_autoptr(RsTheme) theme = rs_theme_parse(bytes, size, document->path, error);
    return theme != NULL;
}

static gboolean load(RsDocument *document, GBytes *bytes, GError **error)
{
    return check_theme(document, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), error) &&
           ((RsDocumentClass *)rs_theme_document_parent_class)->load(document, bytes, error);
}

/* A draft need not compile, as long as there is a last theme that did. */
static gboolean restore(RsDocument *document, const RsDraft *draft, GError **error)
{
    return (RS_THEME_DOCUMENT(document)->theme ||
            check_theme(document, draft->text, strlen(draft->text), error)) &&
           ((RsDocumentClass *)rs_theme_document_parent_class)->restore(document, draft, error);
}

static char *title(RsDocument *document)
{
    return g_strdup(RS_THEME_DOCUMENT(document)->theme->name);
}

RsThemeDocument *rs_theme_document_open(const char *path, GError **error)
{
    g_autofree char *whole = g_canonicalize_filename(path, NULL);
    return rs_document_open(RS_TYPE_THEME_DOCUMENT, whole, error);
}

RsThemeDocument *rs_theme_document_new(const char *name, const char *root)
{
    g_autofree char *whole = g_canonicalize_filename(root, NULL);
    g_autofree char *path = g_canonicalize_filename(RS_NEW_THEME_FILE, whole);
    cJSON *json = cJSON_CreateObject();
    cJSON_AddNumberToObject(json, "format", 1);
    cJSON_AddStringToObject(json, "name", name);
    RsDocument *document = rs_json_document_new(RS_TYPE_THEME_DOCUMENT, path, json);
    document->root = g_steal_pointer(&whole);
    return RS_THEME_DOCUMENT(document);
}

static void finalize(GObject *object)
{
    RsThemeDocument *document = RS_THEME_DOCUMENT(object);
    g_clear_pointer(&document->ancestors, g_ptr_array_unref);
    cJSON_Delete(document->inherited);
    cJSON_Delete(document->view);
    g_clear_pointer(&document->theme, rs_theme_unref);
    g_clear_error(&document->error);
    g_hash_table_unref(document->made_tiles);
    G_OBJECT_CLASS(rs_theme_document_parent_class)->finalize(object);
}

static void rs_theme_document_class_init(RsThemeDocumentClass *class)
{
    G_OBJECT_CLASS(class)->finalize = finalize;
    class->parent_class.compile = compile;
    RsDocumentClass *document = &class->parent_class.parent;
    document->kind = "theme";
    document->title = title;
    document->load = load;
    document->restore = restore;
    document->save = rs_theme_save;
}

static void rs_theme_document_init(RsThemeDocument *document)
{
    document->made_tiles = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
}

/* Whether `name` stands where a tile can: as the value of "tile", or under "roles", "slots" or
 * "sprites". */
static gboolean names_tile(const cJSON *value, const char *name, gboolean in_choice)
{
    if (in_choice && g_strcmp0(cJSON_GetStringValue(value), name) == 0)
        return TRUE;
    for (const cJSON *child = value ? value->child : NULL; child; child = child->next) {
        const char *key = child->string ? child->string : "";
        gboolean opens = !g_ascii_strcasecmp(key, "tile") || !g_ascii_strcasecmp(key, "roles") ||
                         !g_ascii_strcasecmp(key, "slots") || !g_ascii_strcasecmp(key, "sprites");
        if ((in_choice && g_str_equal(key, name)) || names_tile(child, name, in_choice || opens))
            return TRUE;
    }
    return FALSE;
}

static void drop_unused_tiles(RsThemeDocument *document)
{
    GHashTableIter made;
    g_hash_table_iter_init(&made, document->made_tiles);
    for (gpointer name; g_hash_table_iter_next(&made, &name, NULL);)
        if (!names_tile(document->parent.json, name, FALSE))
            cJSON_DeleteItemFromObjectCaseSensitive(
                cJSON_GetObjectItem(document->parent.json, "tiles"), name);
}

void rs_theme_document_commit(RsThemeDocument *document)
{
    drop_unused_tiles(document);
    rs_json_document_commit(&document->parent, NULL);
}

void rs_theme_document_set_name(RsThemeDocument *document, const char *name)
{
    if (!*name || g_str_equal(name, document->theme->name))
        return;
    rs_json_set(document->parent.json, "name", cJSON_CreateString(name));
    rs_theme_document_commit(document);
}

const cJSON *rs_theme_document_entry(const RsThemeDocument *document, const char *section,
                                     const char *name)
{
    return cJSON_GetObjectItemCaseSensitive(cJSON_GetObjectItem(document->view, section), name);
}

cJSON *rs_theme_document_own_entry(RsThemeDocument *document, const char *section, const char *name)
{
    cJSON *entries = rs_theme_json_object(document->parent.json, section);
    cJSON *own = cJSON_GetObjectItemCaseSensitive(entries, name);
    if (!own)
        own = cJSON_AddObjectToObject(entries, name);
    const cJSON *counting = rs_theme_document_entry(document, section, name);
    for (const cJSON *member = counting ? counting->child : NULL; member; member = member->next)
        if (!cJSON_GetObjectItem(own, member->string))
            cJSON_AddItemToObject(own, member->string, cJSON_Duplicate(member, TRUE));
    return own;
}

char *rs_theme_document_free_name(const RsThemeDocument *document, const char *section,
                                  const char *stem)
{
    const cJSON *taken = cJSON_GetObjectItem(document->view, section);
    char *name = g_strdup(stem);
    for (int number = 2; cJSON_IsArray(taken) ? rs_theme_json_find_named(taken, name) != NULL
                                              : cJSON_GetObjectItem(taken, name) != NULL;
         number++) {
        g_free(name);
        name = g_strdup_printf("%s-%d", stem, number);
    }
    return name;
}
