/* Plans a change of kinds for a whole library. */
#include "batch/kinds_change.h"

#include "base/error.h"
#include "io/file.h"
#include "io/json_original.h"
#include "theme/theme.h"

typedef struct {
    const RsKindsChange *change;
    const RsLibrary *library;
    RsBulk *bulk;
    GPtrArray *others; /* RsKinds: the library's other sets, which share its themes */
} Planning;

static gboolean is_same_file(const char *a, const char *b)
{
    g_autofree char *first = a ? g_canonicalize_filename(a, NULL) : NULL;
    g_autofree char *second = b ? g_canonicalize_filename(b, NULL) : NULL;
    return g_strcmp0(first, second) == 0;
}

static gboolean uses_kinds(const RsKindsChange *change, const RsLibraryEntry *entry)
{
    if (entry->markers)
        return is_same_file(entry->markers->kinds->path, change->old->path);
    g_autofree char *folder = g_path_get_dirname(entry->path);
    g_autofree char *path = rs_library_find_file(folder, RS_KINDS_FILE);
    return is_same_file(path, change->old->path);
}

static GPtrArray *list_rooms(const RsKindsChange *change, const RsLibrary *library)
{
    GPtrArray *rooms = g_ptr_array_new();
    gboolean all_count = rs_kinds_change_reaches_rooms(change);
    RS_ARRAY_EACH (const RsLibraryEntry, entry, library->entries) {
        if (!uses_kinds(change, entry))
            continue;
        g_autoptr(RsRoom) room = all_count ? NULL : rs_library_load_room(entry, NULL);
        if (all_count || room)
            g_ptr_array_add(rooms, (gpointer)entry);
    }
    return rooms;
}

/* Takes `text`. */
static void warn(Planning *planning, const char *path, char *text)
{
    RsBulk *bulk = planning->bulk;
    RsBulkShortfall shortfall = {rs_file_relative(bulk->root, path), g_strdup(path),
                                 bulk->notes->len, 1};
    g_array_append_val(bulk->shortfalls, shortfall);
    g_ptr_array_add(bulk->notes, g_strdup_printf("%s: warning: %s", path, text));
    g_free(text);
}

static void rewrite(Planning *planning, const char *path, const RsJsonOriginal *original,
                    const cJSON *json, const char *description)
{
    g_autoptr(GBytes) before =
        rs_text_encode(original->text, strlen(original->text), original->encoding);
    g_autoptr(GBytes) after = rs_json_original_print(original, json);
    if (g_bytes_equal(before, after))
        return;
    RsBulkChange change = {
        .file = rs_file_relative(planning->bulk->root, path),
        .rewrite = {g_strdup(path), g_steal_pointer(&before), g_steal_pointer(&after)},
        .description = g_strdup(description),
    };
    g_array_append_val(planning->bulk->changes, change);
}

static gboolean plan_file(Planning *planning, GError **error)
{
    const RsKinds *old = planning->change->old;
    g_auto(RsJsonOriginal) original = {0};
    g_autoptr(cJSON) json = rs_json_original_load(&original, old->path, error);
    if (!json)
        return FALSE;
    g_autofree char *text = rs_json_print(json);
    if (!g_str_equal(text, old->text))
        return rs_error_at(error, old->path, 0, 0, "another program has changed it meanwhile");
    rewrite(planning, old->path, &original, planning->change->now->json, "the kinds");
    return TRUE;
}

static void follow_properties(Planning *planning, const char *path, const RsKind *kind,
                              cJSON *properties)
{
    const RsKindsChange *change = planning->change;
    const RsKind *fresh = rs_kinds_find(change->now, rs_kinds_change_kind(change, kind->name));
    for (cJSON *value = properties->child, *next; value; value = next) {
        next = value->next;
        const RsField *old = rs_kind_field(kind, value->string);
        if (!old)
            continue;
        const char *name = rs_kinds_change_field(change, kind->name, old->name);
        const RsField *now = name ? rs_kind_field(fresh, name) : NULL;
        gboolean loses = FALSE;
        g_autofree char *text = rs_field_text_of_json(old, value);
        g_autofree char *result = now ? rs_kinds_change_value(change, old, now, text, &loses)
                                      : g_strdup(name ? text : NULL);
        if (loses)
            warn(planning, path,
                 g_strdup_printf("%s's %s \"%s\" does not fit any more", kind->name, name, text));
        if (!result) {
            cJSON_Delete(cJSON_DetachItemViaPointer(properties, value));
            continue;
        }
        if (!g_str_equal(result, text)) {
            cJSON *other = now->type <= RS_FIELD_BOOL && !now->is_list
                               ? rs_kinds_edit_value(now, result)
                               : cJSON_CreateString(result);
            cJSON_ReplaceItemViaPointer(properties, value, other);
            value = other;
        }
        rs_kinds_edit_rename_member(value, name);
    }
}

static gboolean is_declared_elsewhere(const Planning *planning, const char *name)
{
    RS_PTR_ARRAY_EACH (const RsKinds, kinds, planning->others)
        if (rs_kinds_find_declared(kinds, name))
            return TRUE;
    return FALSE;
}

/* The kinds that stay keep what the entry of one that goes gave them. Children come first, so that
 * the nearer entry wins. */
static void hand_down_entries(const RsKindsChange *change, cJSON *entries)
{
    RS_PTR_ARRAY_EACH (const RsKind, kind, change->old->kinds) {
        for (const RsKind *above = kind->parent;
             rs_kinds_change_kind(change, kind->name) && above &&
             !rs_kinds_change_kind(change, above->name);
             above = above->parent) {
            const cJSON *entry = cJSON_GetObjectItemCaseSensitive(entries, above->name);
            cJSON *own = cJSON_GetObjectItemCaseSensitive(entries, kind->name);
            if (cJSON_IsObject(entry))
                rs_kinds_edit_hand_down(entry,
                                        own ? own : cJSON_AddObjectToObject(entries, kind->name));
        }
    }
}

static gboolean plan_theme(Planning *planning, const char *path, GError **error)
{
    const RsKindsChange *change = planning->change;
    g_auto(RsJsonOriginal) original = {0};
    g_autoptr(cJSON) json = rs_json_original_load(&original, path, error);
    cJSON *entries = cJSON_GetObjectItem(json, "kinds");
    if (!cJSON_IsObject(entries))
        return json != NULL;
    hand_down_entries(change, entries);
    cJSON *fresh = cJSON_CreateObject();
    for (const cJSON *entry = entries->child; entry; entry = entry->next) {
        const RsKind *kind = rs_kinds_find_declared(change->old, entry->string);
        const char *name = rs_kinds_change_kind(change, entry->string);
        gboolean stays = kind && is_declared_elsewhere(planning, kind->name);
        if (stays && g_strcmp0(name, kind->name) != 0)
            cJSON_AddItemToObject(fresh, kind->name, cJSON_Duplicate(entry, TRUE));
        if (!name)
            continue;
        cJSON *copy = cJSON_Duplicate(entry, TRUE);
        cJSON_AddItemToObject(fresh, name, copy);
        if (kind && cJSON_IsObject(cJSON_GetObjectItem(copy, "properties")))
            follow_properties(planning, path, kind, cJSON_GetObjectItem(copy, "properties"));
        if (stays && g_str_equal(name, kind->name) && !cJSON_Compare(entry, copy, TRUE))
            warn(
                planning, path,
                g_strdup_printf("its \"%s\" changes, which another kinds.json declares too", name));
    }
    rs_json_set(json, "kinds", fresh);
    g_autofree char *text = rs_json_print(json);
    g_autoptr(GError) clash = NULL;
    g_autoptr(RsJsonFile) again = rs_json_parse(text, strlen(text), path, &clash);
    if (!again)
        return rs_error_at(error, path, 0, 0, "this theme has the new name already: %s",
                           rs_error_cause(clash));
    rewrite(planning, path, &original, json, "the theme's kinds");
    return TRUE;
}

/* Takes `path`, which may be NULL. */
static void add_theme(GPtrArray *paths, const char *root, char *path)
{
    g_autofree char *way = path ? rs_file_relative(root, path) : NULL;
    if (way && rs_file_stays_below(way) && g_file_test(path, G_FILE_TEST_IS_REGULAR) &&
        !g_ptr_array_find_with_equal_func(paths, path, (GEqualFunc)is_same_file, NULL))
        g_ptr_array_add(paths, path);
    else
        g_free(path);
}

static gboolean plan_themes(Planning *planning, GError **error)
{
    const RsLibrary *library = planning->library;
    const char *root = library->root;
    g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(g_free);
    RS_PTR_ARRAY_EACH (const char, folder, library->folders)
        add_theme(paths, root, g_build_filename(library->folder, folder, RS_THEME_FILE, NULL));
    if (library->settings.theme)
        add_theme(paths, root, rs_theme_find(library->settings.theme, root, NULL));
    for (GStrv spec = library->settings.export_themes; spec && *spec; spec++)
        add_theme(paths, root, rs_theme_find(*spec, root, NULL));
    RS_PTR_ARRAY_EACH (const char, path, paths)
        if (!plan_theme(planning, path, error))
            return FALSE;
    return TRUE;
}

/* `rules`, a game.json, may be NULL. */
static gboolean has_thing(const RsJsonFile *rules, const char *name)
{
    static const char *const sections[] = {"monsters", "items", "features", "tables"};
    for (gsize i = 0; rules && i < G_N_ELEMENTS(sections); i++)
        if (rs_json_get(rs_json_get(rs_json_root(rules), sections[i]), name).node)
            return TRUE;
    return FALSE;
}

/* Markers and the playtest's things go by a kind's name too, but have lives of their own. */
static void warn_of_namesakes(Planning *planning)
{
    const RsKindsChange *change = planning->change;
    g_autofree char *game = rs_library_find_file(planning->library->folder, "game.json");
    g_autoptr(RsJsonFile) rules = game ? rs_json_load(game, NULL) : NULL;
    g_autofree char *bundled_game = rs_file_bundled("rooms/game.json");
    g_autoptr(RsJsonFile) bundled = rs_json_load(bundled_game, NULL);
    RS_PTR_ARRAY_EACH (const RsKind, kind, change->old->kinds) {
        const char *name = rs_kinds_change_kind(change, kind->name);
        if (!name || g_str_equal(name, kind->name))
            continue;
        if (has_thing(rules, kind->name) || has_thing(bundled, kind->name))
            warn(planning, change->now->path,
                 g_strdup_printf("the playtest's \"%s\" keeps its name in game.json, and is no "
                                 "longer what %s plays as",
                                 kind->name, name));
        const RsMarker *spawner = NULL;
        RS_PTR_ARRAY_EACH (const RsMarkers, markers, planning->library->marker_sets)
            for (int i = 0;
                 is_same_file(markers->kinds->path, change->old->path) && i < markers->count; i++)
                if (g_strcmp0(markers->markers[i].entity, kind->name) == 0)
                    spawner = &markers->markers[i];
        if (spawner)
            warn(planning, change->now->path,
                 g_strdup_printf("the marker \"%s\" still spawns \"%s\", which has no fields now; "
                                 "have it spawn \"%s\"",
                                 spawner->name, kind->name, name));
    }
}

RsBulk *rs_kinds_change_plan(const RsKindsChange *change, const char *root, GError **error)
{
    g_autoptr(RsLibrary) library = rs_library_open(root, error);
    if (!library)
        return NULL;
    g_autoptr(GPtrArray) rooms = list_rooms(change, library);
    RsRoomEdit edit = {RS_ROOM_EDIT_CHANGE_KINDS, .change = change};
    g_autoptr(RsBulk) bulk = rs_bulk_plan(root, rooms, &edit, 1, error);
    g_autoptr(GPtrArray) others = g_ptr_array_new();
    RS_PTR_ARRAY_EACH (const RsMarkers, markers, library->marker_sets)
        if (!is_same_file(markers->kinds->path, change->old->path))
            g_ptr_array_add(others, markers->kinds);
    Planning planning = {change, library, bulk, others};
    if (!bulk || (change->old->path && !plan_file(&planning, error)) ||
        (rs_kinds_change_reaches_rooms(change) && !plan_themes(&planning, error)))
        return NULL;
    warn_of_namesakes(&planning);
    return g_steal_pointer(&bulk);
}
