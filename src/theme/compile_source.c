/* Reads a theme's JSON file and those that it extends. */
#include "theme/compiler.h"

#include "base/error.h"
#include "io/file.h"

void rs_compiler_note_file(RsCompiler *compiler, const char *path)
{
    if (!g_ptr_array_find_with_equal_func(compiler->theme->files, path, g_str_equal, NULL))
        g_ptr_array_add(compiler->theme->files, g_strdup(path));
}

static gboolean is_same_file(const char *a, const char *b)
{
    g_autofree char *way = rs_file_relative(a, b);
    return g_str_equal(way, ".");
}

static gboolean fail_circle(RsCompiler *compiler, RsJson extends, const char *again)
{
    g_autoptr(GString) chain = g_string_new(NULL);
    for (guint i = 0; i < compiler->files->len; i++)
        g_string_append_printf(chain, "%s -> ", rs_json_path(compiler->files->pdata[i]));
    return rs_json_fail(extends, compiler->error,
                        "\"extends\" goes in a circle (%s%s); remove one of them", chain->str,
                        again);
}

/* A bare name may also be a theme beside this one, though never this one itself: a library's own
 * "dungeon" can extend the bundled one. */
static char *find_parent(const char *spec, const char *child, GError **error)
{
    g_autofree char *folder = g_path_get_dirname(child);
    g_autofree char *sibling = g_build_filename(folder, "..", spec, RS_THEME_FILE, NULL);
    g_autofree char *whole = g_canonicalize_filename(sibling, NULL);
    gboolean is_beside = !strpbrk(spec, "/\\") && g_file_test(whole, G_FILE_TEST_IS_REGULAR);
    if (is_beside && !is_same_file(whole, child))
        return g_steal_pointer(&whole);
    g_autofree char *found = rs_theme_find(spec, folder, is_beside ? NULL : error);
    if (!found && is_beside)
        return g_steal_pointer(&whole);
    return g_steal_pointer(&found);
}

static gboolean read_parent(RsCompiler *compiler, RsJson extends, const char *spec)
{
    g_autoptr(GError) missing = NULL;
    g_autofree char *path = find_parent(spec, rs_json_path(extends.file), &missing);
    if (!path)
        return rs_json_fail(extends, compiler->error, "cannot extend \"%s\": %s", spec,
                            rs_error_cause(missing));
    for (guint i = 0; i < compiler->files->len; i++)
        if (is_same_file(rs_json_path(compiler->files->pdata[i]), path))
            return fail_circle(compiler, extends, path);
    if (compiler->files->len == RS_EXTENDS_MAX)
        return rs_json_fail(extends, compiler->error,
                            "\"extends\" goes in a circle, or deeper than the limit of %d themes",
                            RS_EXTENDS_MAX);
    return rs_compiler_read_file(compiler, rs_json_load(path, compiler->error));
}

gboolean rs_compiler_read_file(RsCompiler *compiler, RsJsonFile *file)
{
    static const char *const keys[] = {
        "format",  "name",   "extends", "tile_size", "background", "layers", "sheets",   "tiles",
        "markers", "legend", "rules",   "stamps",    "sprites",    "kinds",  "overlays", NULL};
    if (!file)
        return FALSE;
    g_ptr_array_add(compiler->files, file);
    rs_compiler_note_file(compiler, rs_json_path(file));
    RsJson root = rs_json_root(file), extends = rs_json_get(root, "extends");
    compiler->root.parts[compiler->root.count++] = root;
    const char *parent = NULL;
    if (!rs_json_check_format(root, 1, compiler->error) ||
        !rs_json_check_object(root, keys, compiler->error) ||
        !rs_json_read_string(extends, &parent, compiler->error))
        return FALSE;
    return !parent || read_parent(compiler, extends, parent);
}

/* `extra` is the first value past the limit, if there is one. */
static gboolean check_count(RsCompiler *compiler, RsJson extra, const char *key, int most)
{
    return !extra.node ||
           rs_json_fail(extra, compiler->error, "more %s than the limit of %d", key, most);
}

/* Checks the shape of what each file has under `key`, and that merging it will take little time. */
static gboolean check_parts(RsCompiler *compiler, const char *key, gboolean is_list, int most)
{
    for (int i = compiler->root.count; i-- > 0;) {
        RsJson part = rs_json_get(compiler->root.parts[i], key);
        if (is_list ? !rs_json_check_list(part, compiler->error)
                    : !rs_json_check_object(part, NULL, compiler->error))
            return FALSE;
        if (!check_count(compiler, (RsJson){part.file, cJSON_GetArrayItem(part.node, most)}, key,
                         most))
            return FALSE;
    }
    return TRUE;
}

GArray *rs_compiler_members(RsCompiler *compiler, const char *key)
{
    const guint most = RS_THEME_MAX_PIECES;
    if (!check_parts(compiler, key, FALSE, most))
        return NULL;
    g_autoptr(GArray) members = rs_merged_members(&compiler->root, key);
    if (members->len > most &&
        !check_count(compiler, g_array_index(members, RsMerged, most).parts[0], key, most))
        return NULL;
    return g_steal_pointer(&members);
}

static gboolean check_items(RsCompiler *compiler, RsJson list)
{
    g_autoptr(GHashTable) names = g_hash_table_new(g_str_hash, g_str_equal);
    RS_JSON_EACH (item, list) {
        const char *name = NULL;
        gboolean off = FALSE;
        if (!rs_json_check_object(item, NULL, compiler->error) ||
            !rs_json_read_string(rs_json_get(item, "name"), &name, compiler->error) ||
            !rs_json_read_bool(rs_json_get(item, "off"), &off, compiler->error))
            return FALSE;
        if (name && !g_hash_table_add(names, (gpointer)name))
            return rs_json_fail(rs_json_get(item, "name"), compiler->error,
                                "there is already one called \"%s\"; rename one of the two", name);
    }
    return TRUE;
}

GArray *rs_compiler_items(RsCompiler *compiler, const char *key)
{
    const guint most = RS_THEME_MAX_RULES;
    if (!check_parts(compiler, key, TRUE, most))
        return NULL;
    for (int i = compiler->root.count; i-- > 0;)
        if (!check_items(compiler, rs_json_get(compiler->root.parts[i], key)))
            return NULL;
    g_autoptr(GArray) items = rs_merged_items(&compiler->root, key);
    if (items->len > most && !check_count(compiler, g_array_index(items, RsJson, most), key, most))
        return NULL;
    return g_steal_pointer(&items);
}

void rs_compiler_place(RsCompiler *compiler, RsJson value, const char **path, int *line,
                       int *column)
{
    *path = rs_program_keep(compiler->program, rs_json_path(value.file));
    rs_json_place(value, line, column);
}

gboolean rs_compiler_read_point(RsCompiler *compiler, RsJson value, int least, int most,
                                RsPoint *point)
{
    int both[2] = {point->x, point->y};
    gboolean sound = rs_json_read_ints(value, 2, least, most, both, compiler->error);
    *point = (RsPoint){both[0], both[1]};
    return sound;
}

gboolean rs_compiler_read_pair(RsCompiler *compiler, RsJson value, int least, int most,
                               RsPoint *pair)
{
    if (!cJSON_IsNumber(value.node))
        return rs_compiler_read_point(compiler, value, least, most, pair);
    gboolean sound = rs_json_read_int(value, least, most, &pair->x, compiler->error);
    pair->y = pair->x;
    return sound;
}

gboolean rs_compiler_read_flip(RsCompiler *compiler, RsJson value, RsTurn *flip)
{
    static const char *const names[] = {"none", "x", "y", "xy", NULL};
    static const RsTurn flips[] = {RS_TURN_NONE, RS_TURN_FLIP_X, RS_TURN_FLIP_Y, RS_TURN_180};
    int choice = cJSON_IsTrue(value.node);
    if (!cJSON_IsBool(value.node) && !rs_json_read_choice(value, names, &choice, compiler->error))
        return FALSE;
    *flip = flips[choice];
    return TRUE;
}
