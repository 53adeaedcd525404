#include "io/json_original.h"

#include "io/file.h"
#include "io/json_splice.h"

void rs_json_original_clear(RsJsonOriginal *original)
{
    g_clear_pointer(&original->text, g_free);
}

cJSON *rs_json_original_load(RsJsonOriginal *original, const char *path, GError **error)
{
    gsize size = 0;
    g_autofree char *bytes = rs_file_read(path, &size, error);
    g_autoptr(RsJsonFile) file = bytes ? rs_json_parse(bytes, size, path, error) : NULL;
    if (!file || !rs_json_check_object(rs_json_root(file), NULL, error))
        return NULL;
    original->text = rs_text_decode(bytes, size, path, &original->encoding, NULL, NULL);
    return cJSON_Duplicate(rs_json_root(file).node, TRUE);
}

gboolean rs_json_original_is_outdated(const RsJsonOriginal *original, const char *path)
{
    g_autofree char *text = rs_text_load(path, NULL, NULL);
    return g_file_test(path, G_FILE_TEST_EXISTS) && g_strcmp0(text, original->text) != 0;
}

static char *text_for(const RsJsonOriginal *original, const cJSON *json)
{
    return original->text ? rs_json_splice(original->text, json) : rs_json_print(json);
}

GBytes *rs_json_original_print(const RsJsonOriginal *original, const cJSON *json)
{
    g_autofree char *text = text_for(original, json);
    return rs_text_encode(text, strlen(text), original->encoding);
}

gboolean rs_json_original_save(RsJsonOriginal *original, const cJSON *json, const char *path,
                               GError **error)
{
    g_autofree char *text = text_for(original, json);
    g_autoptr(GBytes) bytes = rs_text_encode(text, strlen(text), original->encoding);
    if (!rs_file_save_bytes(path, bytes, error))
        return FALSE;
    g_free(original->text);
    original->text = g_steal_pointer(&text);
    return TRUE;
}
