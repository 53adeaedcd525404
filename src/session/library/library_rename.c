#include "session/library/library_rename.h"

#include "base/error.h"
#include "io/file.h"
#include "session/library/references.h"
#include "session/theme/theme_save.h"

/* Takes `change`. */
static RsLibraryChange *finish(RsLibraryChange *change, const RsRenames *renames, GError **error)
{
    if (!rs_references_follow(change, renames, error))
        g_clear_pointer(&change, rs_library_change_free);
    return change;
}

RsLibraryChange *rs_library_plan_rename_tag(const char *root, const char *from, const char *to,
                                            GError **error)
{
    g_auto(GStrv) tags = rs_tags_parse(to);
    const char *fault = NULL;
    if (g_strv_length(tags) != 1 || strpbrk(to, "\r\n") || **tags == '!' ||
        rs_room_is_file_name(*tags))
        fault = "a tag has no comma, does not begin with \"!\" and does not end in \".room\"";
    else if (rs_text_same(from, "part") || rs_text_same(*tags, "part"))
        fault = "the tag \"part\" makes a room a part; add or remove it under Tags";
    if (fault) {
        rs_error_at(error, NULL, 0, 0, "%s", fault);
        return NULL;
    }
    return finish(rs_library_change_new(root, "Renamed the tag “%s” to “%s”", from, *tags),
                  &(RsRenames){.tag = {from, *tags}}, error);
}

gboolean rs_library_owns_theme(const char *root, const char *path)
{
    g_autofree char *way = rs_file_relative(root, path);
    g_autofree char *name = g_path_get_basename(path);
    return rs_file_stays_below(way) && g_str_equal(name, RS_THEME_FILE);
}

static const char *refuse_tile(const char *root, RsThemeDocument *document, const char *from,
                               const char *to)
{
    if (!rs_library_owns_theme(root, RS_DOCUMENT(document)->path))
        return "this theme lies outside the library; duplicate it first";
    if (cJSON_GetObjectItemCaseSensitive(cJSON_GetObjectItem(document->inherited, "tiles"), from))
        return "this tile comes from the theme that this one extends; rename it there";
    if (!rs_theme_document_entry(document, "tiles", from))
        return "this tile is a slot of a layout, which is named for its marker";
    if (!*to || rs_text_same(to, RS_PIN_BLANK) || strpbrk(to, "@#\r\n"))
        return "a tile's name is not \"none\", and has no \"@\" or \"#\"";
    const cJSON *taken = cJSON_GetObjectItem(cJSON_GetObjectItem(document->view, "tiles"), to);
    if ((taken && !g_str_equal(taken->string, from)) ||
        (!taken && rs_theme_tile(document->theme, to)))
        return "another tile has that name";
    return NULL;
}

RsLibraryChange *rs_library_plan_rename_tile(const char *root, const char *path, const char *from,
                                             const char *to, GError **error)
{
    RsThemeDocument *document = rs_theme_document_open(path, error);
    if (!document)
        return NULL;
    const char *fault = refuse_tile(root, document, from, to);
    g_object_unref(document);
    if (fault) {
        rs_error_at(error, NULL, 0, 0, "%s", fault);
        return NULL;
    }
    return finish(rs_library_change_new(root, "Renamed the tile “%s” to “%s”", from, to),
                  &(RsRenames){.tile = {from, to}, .theme_path = path}, error);
}

RsLibraryChange *rs_library_plan_rename_theme(const char *root, const char *path, const char *name,
                                              GError **error)
{
    RsLibraryChange *change = rs_library_change_new(root, "Renamed the theme to “%s”", name);
    g_autofree char *whole = g_canonicalize_filename(path, NULL);
    g_autofree char *folder = g_path_get_dirname(whole);
    g_autofree char *fresh = rs_theme_save_folder_for(name, root, folder);
    g_autofree char *way = rs_file_relative(fresh, folder);
    if (g_str_has_prefix(way, "../") && rs_file_stays_below(way + 3) && !strchr(way + 3, '/'))
        rs_library_change_move_folder(change, folder, fresh);
    return finish(change, &(RsRenames){.theme_path = path, .theme_name = name}, error);
}
