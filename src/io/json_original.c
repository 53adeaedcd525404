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

GBytes *rs_json_original_print(const RsJsonOriginal *original, const cJSON *json)
{
    g_autofree char *text =
        original->text ? rs_json_splice(original->text, json) : rs_json_print(json);
    return rs_text_encode(text, strlen(text), original->encoding);
}
