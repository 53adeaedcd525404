#include "model/settings.h"

#include "io/file.h"
#include "io/json_original.h"
#include "io/write.h"

/* An empty file is enough to mark a library's root. */
static gboolean is_blank(const char *text)
{
    return !text[strspn(text, " \t\r\n")];
}

static gboolean read_sheet_options(RsSettings *settings, RsJson export, GError **error)
{
    static const char *const margins[] = {"none", "auto", NULL};
    RsJson extrude = rs_json_get(export, "extrude");
    settings->has_export_extrude = extrude.node != NULL;
    return rs_json_read_int(extrude, 0, RS_EXPORT_MAX_EXTRUDE, &settings->export_extrude, error) &&
           rs_json_read_choice(rs_json_get(export, "margin"), margins, &settings->export_margin,
                               error) &&
           rs_json_read_bool(rs_json_get(export, "shared_tiles"), &settings->export_shared_tiles,
                             error);
}

gboolean rs_settings_load(RsSettings *settings, const char *path, GError **error)
{
    static const char *const keys[] = {"format", "theme", "checks_off", "export", NULL};
    static const char *const export_keys[] = {"themes",       "formats", "out",     "scale",
                                              "split_layers", "prune",   "extrude", "margin",
                                              "shared_tiles", "engine",  NULL};
    gsize length = 0;
    g_autofree char *text = rs_text_load(path, &length, error);
    if (!text)
        return FALSE;
    if (is_blank(text))
        return TRUE;
    g_autoptr(RsJsonFile) file = rs_json_parse(text, length, path, error);
    if (!file)
        return FALSE;
    RsJson root = rs_json_root(file), export = rs_json_get(root, "export");
    return rs_json_check_format(root, 1, error) && rs_json_check_object(root, keys, error) &&
           rs_json_read_copy(rs_json_get(root, "theme"), &settings->theme, error) &&
           rs_json_read_strings(rs_json_get(root, "checks_off"), &settings->checks_off, error) &&
           rs_json_check_object(export, export_keys, error) &&
           rs_json_read_strings(rs_json_get(export, "themes"), &settings->export_themes, error) &&
           rs_json_read_strings(rs_json_get(export, "formats"), &settings->export_formats, error) &&
           rs_json_read_copy(rs_json_get(export, "out"), &settings->export_out, error) &&
           rs_json_read_int(rs_json_get(export, "scale"), 1, RS_EXPORT_MAX_SCALE,
                            &settings->export_scale, error) &&
           rs_json_read_bool(rs_json_get(export, "split_layers"), &settings->export_split_layers,
                             error) &&
           rs_json_read_bool(rs_json_get(export, "prune"), &settings->export_prune, error) &&
           rs_json_read_copy(rs_json_get(export, "engine"), &settings->export_engine, error) &&
           read_sheet_options(settings, export, error);
}

/* The object to edit: the file's, or an empty one where there is nothing to keep. */
static cJSON *load_object(RsJsonOriginal *original, const char *path, GError **error)
{
    g_autofree char *text = rs_text_load(path, NULL, NULL);
    if (text ? is_blank(text) : !g_file_test(path, G_FILE_TEST_EXISTS))
        return cJSON_CreateObject();
    RsSettings stored = {0};
    gboolean readable = rs_settings_load(&stored, path, error);
    rs_settings_clear(&stored);
    return readable ? rs_json_original_load(original, path, error) : NULL;
}

static void set_export(cJSON *export, const RsSettings *settings)
{
    rs_json_set_text(export, "engine", settings->export_engine);
    rs_json_set_strings(export, "themes", settings->export_themes);
    rs_json_set_strings(export, "formats", settings->export_formats);
    rs_json_set_text(export, "out", settings->export_out);
    rs_json_set(export, "scale",
                settings->export_scale > 1 ? cJSON_CreateNumber(settings->export_scale) : NULL);
    rs_json_set(export, "split_layers", settings->export_split_layers ? cJSON_CreateTrue() : NULL);
    rs_json_set(export, "prune", settings->export_prune ? cJSON_CreateTrue() : NULL);
    rs_json_set(export, "extrude",
                settings->has_export_extrude ? cJSON_CreateNumber(settings->export_extrude) : NULL);
    rs_json_set_text(export, "margin", settings->export_margin ? "auto" : NULL);
    rs_json_set(export, "shared_tiles", settings->export_shared_tiles ? cJSON_CreateTrue() : NULL);
}

gboolean rs_settings_save(const RsSettings *settings, const char *path, GError **error)
{
    g_autoptr(GBytes) before = rs_file_read_bytes(path, NULL);
    g_auto(RsJsonOriginal) original = {0};
    g_autoptr(cJSON) root = load_object(&original, path, error);
    if (!root)
        return FALSE;
    const cJSON *old_export = cJSON_GetObjectItem(root, "export");
    g_autoptr(cJSON) export =
        cJSON_IsObject(old_export) ? cJSON_Duplicate(old_export, TRUE) : cJSON_CreateObject();
    set_export(export, settings);
    rs_json_set(root, "format", cJSON_CreateNumber(1));
    rs_json_set_text(root, "theme", settings->theme);
    rs_json_set_strings(root, "checks_off", settings->checks_off);
    rs_json_set(root, "export", export->child ? g_steal_pointer(&export) : NULL);
    g_autoptr(GBytes) bytes = rs_json_original_print(&original, root);
    return rs_write_source(path, before, bytes, error);
}

void rs_settings_clear(RsSettings *settings)
{
    g_free(settings->theme);
    g_strfreev(settings->checks_off);
    g_strfreev(settings->export_themes);
    g_strfreev(settings->export_formats);
    g_free(settings->export_out);
    g_free(settings->export_engine);
}
