#include "session/theme/theme_save.h"

#include "authoring/theme_new.h"
#include "base/error.h"
#include "io/file.h"
#include "io/write.h"
#include "session/theme/theme_json.h"
#include "session/theme/theme_sheet.h"

/* The way from `folder` down to `path`; NULL when that does not lie below it. */
static char *way_down(const char *folder, const char *path)
{
    g_autofree char *way = rs_file_relative(folder, path);
    return g_str_has_prefix(way, "../") ? NULL : g_steal_pointer(&way);
}

gboolean rs_theme_save_makes_folder(const RsThemeDocument *document)
{
    g_autofree char *bundled = rs_file_bundled(RS_THEMES_FOLDER);
    g_autofree char *way = way_down(bundled, RS_DOCUMENT(document)->path);
    return way || g_str_has_suffix(RS_DOCUMENT(document)->path, RS_NEW_THEME_FILE);
}

char *rs_theme_save_former_name(const RsThemeDocument *document)
{
    if (!document->parent.original.text)
        return NULL;
    g_autoptr(cJSON) saved = cJSON_Parse(document->parent.saved);
    const char *before = rs_theme_json_text(saved, "name");
    if (g_strcmp0(before, rs_theme_json_text(document->parent.json, "name")) == 0)
        return NULL;
    return g_strdup(before ? before : document->theme->id);
}

/* Only with `may_hide` can it have the name of a bundled theme. */
static char *find_folder(const char *wanted, const char *root, gboolean may_hide, const char *own)
{
    g_autofree char *lower = g_utf8_strdown(wanted, -1);
    g_autofree char *stem = rs_file_safe_name(g_strdelimit(lower, " .", '-'));
    g_auto(GStrv) known = rs_theme_list(root);
    for (int number = 1;; number++) {
        g_autofree char *name =
            number > 1 ? g_strdup_printf("%s-%d", stem, number) : g_strdup(stem);
        g_autofree char *folder = g_build_filename(root, RS_THEMES_FOLDER, name, NULL);
        g_autofree char *file = g_build_filename(folder, RS_THEME_FILE, NULL);
        g_autofree char *whole = g_canonicalize_filename(folder, NULL);
        if (g_strcmp0(whole, own) == 0 ||
            (!g_file_test(own ? folder : file, G_FILE_TEST_EXISTS) &&
             (may_hide || !g_strv_contains((const char *const *)known, name))))
            return g_steal_pointer(&whole);
    }
}

static char *free_folder(const char *name, const char *root)
{
    return find_folder(name, root, FALSE, NULL);
}

char *rs_theme_save_folder_for(const char *name, const char *root, const char *own)
{
    return find_folder(name, root, FALSE, own);
}

void rs_theme_save_restore_name(RsThemeDocument *document)
{
    g_autoptr(cJSON) saved = cJSON_Parse(document->parent.saved);
    rs_json_set_text(document->parent.json, "name", rs_theme_json_text(saved, "name"));
    rs_theme_document_commit(document);
}

/* A copy of a bundled theme takes its place, so that pins go on working, unless it was renamed. */
static char *choose_folder(const RsThemeDocument *document, const char *root)
{
    g_autofree char *former = rs_theme_save_former_name(document);
    gboolean replaces = document->parent.original.text && !former;
    return find_folder(replaces ? document->theme->id : document->theme->name, root, replaces,
                       NULL);
}

static gboolean copy_own_files(const RsThemeDocument *document, const char *folder, GError **error)
{
    g_autofree char *source = g_path_get_dirname(RS_DOCUMENT(document)->path);
    for (guint i = 1; i < document->theme->files->len; i++) {
        g_autofree char *way = way_down(source, document->theme->files->pdata[i]);
        if (!way)
            continue;
        g_autofree char *target = g_build_filename(folder, way, NULL);
        g_autoptr(GBytes) bytes = rs_file_read_bytes(document->theme->files->pdata[i], error);
        if (!bytes ||
            !(rs_file_holds(target, bytes) || rs_write_source(target, NULL, bytes, error)))
            return FALSE;
    }
    return TRUE;
}

/* Returns the name of the copy. It replaces no other picture. */
static char *copy_sheet(const char *image, const char *folder, GError **error)
{
    g_autoptr(GBytes) bytes = rs_file_read_bytes(image, error);
    g_autofree char *whole_stem = rs_file_stem(image);
    g_autofree char *stem = rs_file_safe_name(whole_stem);
    for (int number = 1; bytes; number++) {
        g_autofree char *name = number > 1 ? g_strdup_printf("%s-%d.png", stem, number)
                                           : g_strconcat(stem, ".png", NULL);
        g_autofree char *target = g_build_filename(folder, name, NULL);
        if (!g_file_test(target, G_FILE_TEST_EXISTS))
            return rs_write_source(target, NULL, bytes, error) ? g_steal_pointer(&name) : NULL;
        if (rs_file_holds(target, bytes))
            return g_steal_pointer(&name);
    }
    return NULL;
}

/* A sheet that was added has an absolute path until it is saved. */
static gboolean gather_sheets(const RsThemeDocument *document, cJSON *json, const char *folder,
                              GError **error)
{
    const cJSON *sheets = cJSON_GetObjectItem(json, "sheets");
    for (cJSON *sheet = sheets ? sheets->child : NULL; sheet; sheet = sheet->next) {
        const char *image = rs_theme_json_text(sheet, "image");
        if (!g_path_is_absolute(image) ||
            (document->parent.original.text && strstr(document->parent.original.text, image)))
            continue;
        g_autofree char *name = copy_sheet(image, folder, error);
        if (!name)
            return FALSE;
        rs_json_set(sheet, "image", cJSON_CreateString(name));
    }
    return TRUE;
}

char *rs_theme_save_spec(const RsThemeDocument *document, const char *root)
{
    g_autofree char *found = rs_theme_find(document->theme->id, root, NULL);
    g_autofree char *way = found ? rs_file_relative(found, RS_DOCUMENT(document)->path) : NULL;
    return g_strcmp0(way, ".") == 0 ? g_strdup(document->theme->id)
                                    : rs_file_relative(root, RS_DOCUMENT(document)->path);
}

gboolean rs_theme_save(RsDocument *base, GError **error)
{
    RsThemeDocument *document = RS_THEME_DOCUMENT(base);
    rs_theme_document_compile(document);
    if (document->error) {
        g_propagate_error(error, g_error_copy(document->error));
        return FALSE;
    }
    gboolean moves = rs_theme_save_makes_folder(document);
    g_autofree char *folder = moves ? choose_folder(document, base->root)
                                    : g_path_get_dirname(RS_DOCUMENT(document)->path);
    g_autofree char *path = moves ? g_build_filename(folder, RS_THEME_FILE, NULL)
                                  : g_strdup(RS_DOCUMENT(document)->path);
    g_autoptr(cJSON) before = cJSON_Duplicate(document->parent.json, TRUE);
    if ((!moves || copy_own_files(document, folder, error)) &&
        gather_sheets(document, document->parent.json, folder, error) &&
        rs_document_save_as(base, path, error))
        return TRUE;
    cJSON_Delete(document->parent.json);
    document->parent.json = g_steal_pointer(&before);
    return FALSE;
}

/* A file that lies outside the theme's folder is shared with the copy, so its path changes. */
static void follow_reference(cJSON *object, const char *key, const char *path, const char *folder)
{
    const char *written = rs_theme_json_text(object, key);
    if (!written || g_path_is_absolute(written))
        return;
    g_autofree char *source = g_path_get_dirname(path);
    g_autofree char *file = rs_file_beside(path, written);
    g_autofree char *below = way_down(source, file);
    g_autofree char *way = rs_file_relative(folder, file);
    if (!below)
        rs_json_set_text(object, key, way);
}

static void follow_references(cJSON *value, const char *path, const char *folder)
{
    follow_reference(cJSON_GetObjectItem(value, "wang"), "tileset", path, folder);
    for (cJSON *child = value->child; child; child = child->next) {
        if (g_strcmp0(value->string, "sheets") == 0)
            follow_reference(child, "image", path, folder);
        follow_references(child, path, folder);
    }
}

/* Takes `path`. */
static char *write_new_theme(char *path, GBytes *bytes, GError **error)
{
    g_autofree char *own = path;
    g_autoptr(RsTheme) theme =
        rs_theme_parse(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), path, error);
    return theme && rs_write_source(path, NULL, bytes, error) ? g_steal_pointer(&own) : NULL;
}

char *rs_theme_save_copy(RsThemeDocument *document, const char *name, const char *root,
                         GError **error)
{
    rs_theme_document_compile(document);
    if (document->error) {
        g_propagate_error(error, g_error_copy(document->error));
        return NULL;
    }
    g_autofree char *folder = free_folder(name, root);
    g_autoptr(cJSON) json = cJSON_Duplicate(document->parent.json, TRUE);
    rs_json_set_text(json, "name", name);
    follow_reference(json, "extends", RS_DOCUMENT(document)->path, folder);
    follow_references(json, RS_DOCUMENT(document)->path, folder);
    if (!rs_file_make_folder(folder, error) || !copy_own_files(document, folder, error) ||
        !gather_sheets(document, json, folder, error))
        return NULL;
    g_autoptr(GBytes) bytes = rs_json_original_print(&document->parent.original, json);
    return write_new_theme(g_build_filename(folder, RS_THEME_FILE, NULL), bytes, error);
}

/* What "extends" in `folder` finds the document's file by. */
static char *spec_from(const RsThemeDocument *document, const char *folder)
{
    if (rs_theme_save_makes_folder(document))
        return g_strdup(document->theme->id);
    return rs_file_relative(folder, RS_DOCUMENT(document)->path);
}

char *rs_theme_save_new_look(RsThemeDocument *document, const char *name, const char *root,
                             GError **error)
{
    if (rs_document_is_unsaved(document) || !document->parent.original.text) {
        rs_error_at(error, NULL, 0, 0,
                    "save “%s” first: a new look takes its rules from the saved theme",
                    document->theme->name);
        return NULL;
    }
    g_autofree char *folder = free_folder(name, root);
    g_autofree char *spec = spec_from(document, folder);
    g_autoptr(cJSON) json = cJSON_CreateObject();
    cJSON_AddNumberToObject(json, "format", 1);
    cJSON_AddStringToObject(json, "name", name);
    cJSON_AddStringToObject(json, "extends", spec);
    cJSON *sheets = cJSON_AddObjectToObject(json, "sheets");
    g_auto(GStrv) names = rs_theme_sheet_list(document);
    for (GStrv sheet = names; *sheet; sheet++) {
        g_autofree char *image = rs_theme_sheet_path(document, *sheet);
        g_autofree char *copy = copy_sheet(image, folder, error);
        if (!copy)
            return NULL;
        cJSON *entry = cJSON_Duplicate(rs_theme_document_entry(document, "sheets", *sheet), TRUE);
        rs_json_set_text(entry, "image", copy);
        cJSON_AddItemToObject(sheets, *sheet, entry);
    }
    g_autoptr(GBytes) bytes = rs_json_original_print(&(RsJsonOriginal){0}, json);
    return write_new_theme(g_build_filename(folder, RS_THEME_FILE, NULL), bytes, error);
}

char *rs_theme_save_from_tileset(const char *tileset, const char *root, char **loss, GError **error)
{
    g_autofree char *stem = rs_file_stem(tileset);
    g_autofree char *name = g_filename_display_name(stem);
    g_autofree char *folder = free_folder(name, root);
    RsNewTheme plan = {.name = name, .sheet = tileset, .grid = {-1, -1, -1, -1}};
    for (int marker = 0; marker < RS_BUILT_IN_MARKERS; marker++)
        plan.places[marker].x = -1;
    if (!rs_theme_new_write(&plan, folder, error))
        return NULL;
    *loss = rs_theme_new_describe_loss(&plan);
    return g_build_filename(folder, RS_THEME_FILE, NULL);
}
