#include "batch/guard.h"

#include "base/error.h"
#include "io/file.h"
#include "io/json.h"
#include "io/system.h"
#include "io/write.h"
#include "theme/theme.h"

/* How many folders up from a picture a theme may lie in any subfolder, and not just in themes/. */
#define NEAR_FOLDERS 3

struct RsGuard {
    GHashTable *in_use;   /* identities */
    GMutex mutex;         /* for the two below */
    GHashTable *sheets;   /* identities */
    GHashTable *searched; /* folders */
};

/* The first row that fits counts. A file that cannot be parsed is still known by its name. */
static const struct {
    RsSourceKind kind;
    const char *name, *keys[5];
} json_sources[] = {
    {RS_SOURCE_THEME, RS_THEME_FILE, {"sheets", "extends", "tile_size"}},
    {RS_SOURCE_RECIPE, "*.dungeon.json", {"levels"}},
    {RS_SOURCE_MARKERS, RS_MARKERS_FILE, {"markers"}},
    {RS_SOURCE_SETTINGS, RS_SETTINGS_FILE, {"checks_off", "export", "theme"}},
    {RS_SOURCE_SETTINGS, "game.json", {"player", "cards", "monsters"}},
    {RS_SOURCE_SETTINGS, RS_KINDS_FILE, {"kinds"}},
    {RS_SOURCE_LEGEND, "legend*.json"},
};

/* An exported room or map, an index of them or of tiles, an LDtk file, or a dungeon.json. */
static gboolean is_output(RsJson root)
{
    const cJSON *level = cJSON_GetArrayItem(rs_json_get(root, "levels").node, 0);
    return cJSON_IsNumber(rs_json_get(root, "width").node) ||
           cJSON_IsArray(rs_json_get(root, "rooms").node) ||
           cJSON_HasObjectItem(cJSON_GetArrayItem(rs_json_get(root, "tiles").node, 0), "image") ||
           rs_json_get(root, "jsonVersion").node || cJSON_HasObjectItem(level, "way");
}

static gboolean is_legend(RsJson root)
{
    RS_JSON_EACH (member, root)
        if (!cJSON_IsString(member.node) && !cJSON_IsNull(member.node) &&
            g_strcmp0(member.node->string, "format") != 0)
            return FALSE;
    return cJSON_IsObject(root.node) && root.node->child;
}

static RsSourceKind json_kind(const char *path, const char *name)
{
    g_autoptr(RsJsonFile) file = rs_json_load(path, NULL);
    RsJson root = file ? rs_json_root(file) : (RsJson){0};
    if (is_output(root))
        return RS_SOURCE_NONE;
    for (gsize i = 0; i < G_N_ELEMENTS(json_sources); i++) {
        gboolean fits = g_pattern_match_simple(json_sources[i].name, name);
        for (const char *const *key = json_sources[i].keys; *key; key++)
            fits |= rs_json_get(root, *key).node != NULL;
        if (fits)
            return json_sources[i].kind;
    }
    return is_legend(root) ? RS_SOURCE_LEGEND : RS_SOURCE_NONE;
}

static void add_file(GHashTable *files, const char *path)
{
    char *identity = rs_system_identity(path);
    if (identity)
        g_hash_table_add(files, identity);
}

static gboolean has_file(GHashTable *files, const char *path)
{
    g_autofree char *identity = rs_system_identity(path);
    return identity && g_hash_table_contains(files, identity);
}

/* A theme that does not load is taken to use every file that it has in quotes. */
static void add_sheets(RsGuard *guard, const char *folder, const char *entry)
{
    g_autofree char *file = g_build_filename(
        folder, entry, g_str_has_suffix(entry, ".json") ? NULL : RS_THEME_FILE, NULL);
    g_autofree char *text = rs_file_read(file, NULL, NULL);
    if (!text || (!strstr(text, "\"sheets\"") && !strstr(text, "\"extends\"")))
        return;
    g_autoptr(RsTheme) theme = rs_theme_load(file, NULL);
    for (guint i = 0; theme && i < theme->files->len; i++)
        add_file(guard->sheets, theme->files->pdata[i]);
    g_auto(GStrv) words = theme ? NULL : g_strsplit(text, "\"", -1);
    for (GStrv word = words; word && *word; word++) {
        g_autofree char *path = rs_file_beside(file, *word);
        add_file(guard->sheets, path);
    }
}

static void search(RsGuard *guard, const char *folder)
{
    g_autoptr(GDir) listing =
        g_hash_table_add(guard->searched, g_strdup(folder)) ? g_dir_open(folder, 0, NULL) : NULL;
    for (const char *entry; listing && (entry = g_dir_read_name(listing));)
        add_sheets(guard, folder, entry);
}

/* `path` is absolute. */
static gboolean is_sheet(RsGuard *guard, const char *path)
{
    g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(&guard->mutex);
    g_autofree char *folder = g_strdup(path);
    char *slash = NULL;
    for (int up = 0; (slash = strrchr(folder, '/')); up++) {
        *slash = '\0';
        g_autofree char *themes = g_strconcat(folder, "/themes", NULL);
        search(guard, themes);
        if (up < NEAR_FOLDERS)
            search(guard, folder);
    }
    return has_file(guard->sheets, path);
}

static RsSourceKind kind_of(RsGuard *guard, const char *path)
{
    g_autofree char *name = g_ascii_strdown(strrchr(path, '/') + 1, -1);
    g_autofree char *text = rs_file_read(path, NULL, NULL);
    if (rs_room_is_file_name(name))
        return RS_SOURCE_ROOM;
    if (text &&
        (g_str_has_prefix(text, "\x89PNG") || (strstr(text, "<tileset") && !strstr(text, "<map"))))
        return is_sheet(guard, path) ? RS_SOURCE_SHEET : RS_SOURCE_NONE;
    RsSourceKind kind = json_kind(path, name);
    /* Recorded keys can pass for a room, but have no wall. */
    g_autoptr(RsRoom) room = kind == RS_SOURCE_NONE ? rs_room_load(path, NULL, NULL) : NULL;
    /* It is a room still while its library's markers or kinds cannot be read. */
    if (!room && kind == RS_SOURCE_NONE) {
        g_autoptr(GBytes) whole = rs_file_read_bytes(path, NULL);
        room = whole ? rs_room_parse(g_bytes_get_data(whole, NULL), g_bytes_get_size(whole), path,
                                     NULL, NULL)
                     : NULL;
    }
    return room && rs_room_find_next(room, RS_WALL, &(RsPoint){-1, 0}) ? RS_SOURCE_ROOM : kind;
}

static gboolean refuse(const char *path, RsSourceKind kind, GError **error)
{
    static const char *const words[] = {
        [RS_SOURCE_NONE] = "part of the theme in use",
        [RS_SOURCE_ROOM] = "a room",
        [RS_SOURCE_THEME] = "a theme",
        [RS_SOURCE_SHEET] = "a theme's sheet",
        [RS_SOURCE_RECIPE] = "a recipe",
        [RS_SOURCE_MARKERS] = "a marker set",
        [RS_SOURCE_LEGEND] = "a legend",
        [RS_SOURCE_SETTINGS] = "settings",
    };
    return rs_error_at(error, path, 0, 0,
                       "this is one of the sources (%s), so it is not written over; move it, or "
                       "choose another place for the output",
                       words[kind]);
}

RsGuard *rs_guard_new(void)
{
    RsGuard *guard = g_new0(RsGuard, 1);
    g_mutex_init(&guard->mutex);
    guard->in_use = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    guard->sheets = g_hash_table_new_similar(guard->in_use);
    guard->searched = g_hash_table_new_similar(guard->in_use);
    return guard;
}

void rs_guard_free(RsGuard *guard)
{
    g_mutex_clear(&guard->mutex);
    g_hash_table_unref(guard->in_use);
    g_hash_table_unref(guard->sheets);
    g_hash_table_unref(guard->searched);
    g_free(guard);
}

void rs_guard_protect(RsGuard *guard, const GPtrArray *paths)
{
    for (guint i = 0; i < paths->len; i++)
        add_file(guard->in_use, paths->pdata[i]);
}

gboolean rs_guard_check_in_use(const RsGuard *guard, const char *path, GError **error)
{
    g_autofree char *name = g_path_get_basename(path);
    return !has_file(guard->in_use, path) || refuse(path, json_kind(path, name), error);
}

gboolean rs_guard_check(RsGuard *guard, const char *path, RsSourceKind asked, GError **error)
{
    g_autoptr(RsGuard) own = guard ? NULL : rs_guard_new();
    g_autofree char *real = rs_system_real_path(path);
    RsSourceKind kind = real ? kind_of(guard ? guard : own, real) : RS_SOURCE_NONE;
    return kind == RS_SOURCE_NONE || kind == asked || refuse(path, kind, error);
}

gboolean rs_guard_save(const char *path, const char *text, RsSourceKind asked, GError **error)
{
    return rs_guard_check(NULL, path, asked, error) &&
           rs_write_own(path, text, strlen(text), error);
}
