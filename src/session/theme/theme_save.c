#include "session/theme/theme_save.h"

#include "io/file.h"
#include "io/write.h"
#include "session/theme/theme_json.h"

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

/* A copy of a bundled theme keeps its name, so that pins go on working; a new theme must not hide
 * one that exists. */
static char *choose_folder(const RsThemeDocument *document, const char *root)
{
    g_autofree char *lower = g_utf8_strdown(
        document->parent.original.text ? document->theme->id : document->theme->name, -1);
    g_autofree char *stem = rs_file_safe_name(g_strdelimit(lower, " .", '-'));
    g_auto(GStrv) known = rs_theme_list(root);
    for (int number = 1;; number++) {
        g_autofree char *name =
            number > 1 ? g_strdup_printf("%s-%d", stem, number) : g_strdup(stem);
        g_autofree char *folder = g_build_filename(root, RS_THEMES_FOLDER, name, NULL);
        g_autofree char *file = g_build_filename(folder, RS_THEME_FILE, NULL);
        if (!g_file_test(file, G_FILE_TEST_EXISTS) &&
            (document->parent.original.text || !g_strv_contains((const char *const *)known, name)))
            return g_canonicalize_filename(folder, NULL);
    }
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
