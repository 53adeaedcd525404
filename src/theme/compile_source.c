/* A theme's JSON files, and what `extends` makes of them. */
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

static RsJsonFile *load_parent(RsCompiler *compiler, RsJson extends, const char *spec)
{
    g_autoptr(GError) missing = NULL;
    g_autofree char *path = find_parent(spec, rs_json_path(extends.file), &missing);
    if (!path) {
        rs_json_fail(extends, compiler->error, "cannot extend \"%s\": %s", spec,
                     rs_error_cause(missing));
        return NULL;
    }
    for (guint i = 0; i < compiler->files->len; i++) {
        if (is_same_file(rs_json_path(compiler->files->pdata[i]), path)) {
            fail_circle(compiler, extends, path);
            return NULL;
        }
    }
    if (compiler->files->len == RS_EXTENDS_MAX) {
        rs_json_fail(extends, compiler->error,
                     "\"extends\" goes in a circle, or deeper than the limit of %d themes",
                     RS_EXTENDS_MAX);
        return NULL;
    }
    return rs_json_load(path, compiler->error);
}

gboolean rs_compiler_read_files(RsCompiler *compiler, const void *bytes, gsize size,
                                const char *path)
{
    static const char *const keys[] = {"format", "name",   "extends", "tile_size", "background",
                                       "layers", "sheets", "tiles",   "markers",   "legend",
                                       "rules",  "stamps", "sprites", NULL};
    RsJsonFile *file = rs_json_parse(bytes, size, path, compiler->error);
    while (file) {
        g_ptr_array_add(compiler->files, file);
        rs_compiler_note_file(compiler, rs_json_path(file));
        RsJson root = rs_json_root(file), extends = rs_json_get(root, "extends");
        compiler->root.parts[compiler->root.count++] = root;
        const char *parent = NULL;
        if (!rs_json_check_format(root, 1, compiler->error) ||
            !rs_json_check_object(root, keys, compiler->error) ||
            !rs_json_read_string(extends, &parent, compiler->error))
            return FALSE;
        if (!parent)
            return TRUE;
        file = load_parent(compiler, extends, parent);
    }
    return FALSE;
}

RsMerged rs_merged_of(RsJson object)
{
    return (RsMerged){.count = object.node != NULL, .parts = {object}};
}

RsJson rs_merged_get(const RsMerged *merged, const char *key)
{
    for (int i = 0; i < merged->count; i++) {
        RsJson value = rs_json_get(merged->parts[i], key);
        if (value.node)
            return value;
    }
    return (RsJson){merged->parts[0].file, NULL};
}

GArray *rs_compiler_members(RsCompiler *compiler, const char *key)
{
    g_autoptr(GArray) members = g_array_new(FALSE, TRUE, sizeof(RsMerged));
    g_autoptr(GHashTable) places = g_hash_table_new(g_str_hash, g_str_equal);
    for (int i = compiler->root.count; i-- > 0;) {
        RsJson object = rs_json_get(compiler->root.parts[i], key);
        if (!rs_json_check_object(object, NULL, compiler->error))
            return NULL;
        RS_JSON_EACH (member, object) {
            guint place = GPOINTER_TO_UINT(g_hash_table_lookup(places, member.node->string));
            if (!place && members->len == RS_THEME_MAX_PIECES) {
                rs_json_fail(member, compiler->error, "more %s than the limit of %d", key,
                             RS_THEME_MAX_PIECES);
                return NULL;
            }
            if (!place) {
                place = g_array_set_size(members, members->len + 1)->len;
                g_hash_table_insert(places, member.node->string, GUINT_TO_POINTER(place));
            }
            RsMerged *merged = &g_array_index(members, RsMerged, place - 1);
            memmove(merged->parts + 1, merged->parts, merged->count++ * sizeof(RsJson));
            merged->parts[0] = member;
            merged->name = member.node->string;
        }
    }
    return g_steal_pointer(&members);
}

/* The place of the item called `name`, or -1. */
static int find_item(const GArray *items, const char *name)
{
    for (guint i = 0; name && i < items->len; i++) {
        const cJSON *own = rs_json_get(g_array_index(items, RsJson, i), "name").node;
        if (own && g_str_equal(own->valuestring, name))
            return (int)i;
    }
    return -1;
}

/* Lays one file's list over `items`, which holds those of the themes it extends. */
static gboolean merge_items(RsCompiler *compiler, GArray *items, RsJson list)
{
    guint added = 0;
    RS_JSON_EACH (item, list) {
        const char *name = NULL;
        if (!rs_json_check_object(item, NULL, compiler->error) ||
            !rs_json_read_string(rs_json_get(item, "name"), &name, compiler->error))
            return FALSE;
        int place = find_item(items, name);
        if (place >= 0 && g_array_index(items, RsJson, place).file == item.file)
            return rs_json_fail(rs_json_get(item, "name"), compiler->error,
                                "there is already one called \"%s\"; rename one of the two", name);
        if (place >= 0)
            g_array_index(items, RsJson, place) = item;
        else if (items->len == RS_THEME_MAX_RULES)
            return rs_json_fail(item, compiler->error, "more %s than the limit of %d",
                                list.node->string, RS_THEME_MAX_RULES);
        else
            g_array_insert_vals(items, added++, &item, 1);
    }
    return TRUE;
}

GArray *rs_compiler_items(RsCompiler *compiler, const char *key)
{
    g_autoptr(GArray) items = g_array_new(FALSE, TRUE, sizeof(RsJson));
    for (int i = compiler->root.count; i-- > 0;) {
        RsJson list = rs_json_get(compiler->root.parts[i], key);
        if (!rs_json_check_list(list, compiler->error) || !merge_items(compiler, items, list))
            return NULL;
    }
    for (guint i = items->len; i-- > 0;) {
        gboolean off = FALSE;
        if (!rs_json_read_bool(rs_json_get(g_array_index(items, RsJson, i), "off"), &off,
                               compiler->error))
            return NULL;
        if (off)
            g_array_remove_index(items, i);
    }
    return g_steal_pointer(&items);
}

void rs_compiler_place(RsCompiler *compiler, RsJson value, const char **path, int *line,
                       int *column)
{
    *path = rs_program_keep(compiler->program, rs_json_path(value.file));
    rs_json_place(value, line, column);
}

gboolean rs_compiler_read_pair(RsCompiler *compiler, RsJson value, int least, int most,
                               RsPoint *pair)
{
    int both[2] = {pair->x, pair->y};
    gboolean is_one = cJSON_IsNumber(value.node);
    if (is_one ? !rs_json_read_int(value, least, most, both, compiler->error)
               : !rs_json_read_ints(value, 2, least, most, both, compiler->error))
        return FALSE;
    *pair = (RsPoint){both[0], both[!is_one]};
    return TRUE;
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
