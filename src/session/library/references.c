#include "session/library/references.h"

#include "base/array.h"
#include "dungeon/recipe.h"
#include "io/file.h"
#include "io/json_original.h"
#include "model/library.h"
#include "theme/theme.h"

typedef void (*EditFunc)(RsReferences *self, cJSON *json, const char *path);

char *rs_references_moved(const RsReferences *self, const char *path)
{
    g_autofree char *head = g_strdup(path);
    for (char *end = head + strlen(head); end; end = strrchr(head, G_DIR_SEPARATOR)) {
        *end = '\0';
        const char *to = g_hash_table_lookup(self->moves, head);
        if (to)
            return g_strconcat(to, path + (end - head), NULL);
    }
    return g_strdup(path);
}

char *rs_references_new_way(const RsReferences *self, const char *base, const char *way)
{
    g_autofree char *plain = g_strdelimit(g_strdup(way), "\\", '/');
    g_autofree char *from = g_canonicalize_filename(base, NULL);
    g_autofree char *target = g_canonicalize_filename(plain, from);
    g_autofree char *new_base = rs_references_moved(self, from);
    g_autofree char *new_target = rs_references_moved(self, target);
    g_autofree char *reached = g_canonicalize_filename(plain, new_base);
    return g_str_equal(reached, new_target) ? NULL : rs_file_relative(new_base, new_target);
}

char *rs_references_new_room_way(const RsReferences *self, const char *base, const char *way)
{
    g_autofree char *file = rs_room_file_name(way);
    char *fresh = rs_references_new_way(self, base, file);
    if (fresh && !rs_room_is_file_name(way))
        fresh[strlen(fresh) - strlen(RS_ROOM_SUFFIX)] = '\0';
    return fresh;
}

void rs_references_follow_tags(const RsReferences *self, cJSON *tags)
{
    for (cJSON *tag = cJSON_IsArray(tags) ? tags->child : NULL; tag; tag = tag->next)
        rs_references_follow_tags(self, tag);
    const char *text = cJSON_GetStringValue(tags);
    const RsRename *tag = &self->renames->tag;
    if (!text || !tag->from || !rs_text_same(text + (*text == '!'), tag->from))
        return;
    g_autofree char *fresh = g_strconcat(*text == '!' ? "!" : "", tag->to, NULL);
    cJSON_SetValuestring(tags, fresh);
}

void rs_references_follow_spec(const RsReferences *self, cJSON *spec, const char *base)
{
    const char *text = cJSON_GetStringValue(spec);
    if (!text)
        return;
    g_autofree char *plain = g_strdelimit(g_strdup(text), "\\", '/');
    g_autofree char *given = g_canonicalize_filename(plain, base);
    g_autofree char *fresh = NULL;
    if (g_file_test(given, strpbrk(plain, "/.") ? G_FILE_TEST_EXISTS : G_FILE_TEST_IS_DIR)) {
        fresh = rs_references_new_way(self, base, text);
    } else if (strchr(plain, '/')) {
        fresh = rs_references_new_way(self, self->change->root, text);
    } else {
        g_autofree char *themes = g_build_filename(self->change->root, RS_THEMES_FOLDER, NULL);
        fresh = rs_references_new_way(self, themes, text);
    }
    if (fresh)
        cJSON_SetValuestring(spec, fresh);
}

void rs_references_follow_chosen_theme(const RsReferences *self, cJSON *object, const char *base)
{
    g_autoptr(cJSON) usual = cJSON_CreateString(RS_DEFAULT_THEME);
    cJSON *spec = cJSON_GetObjectItem(object, "theme");
    rs_references_follow_spec(self, spec ? spec : usual, base);
    if (!g_str_equal(usual->valuestring, RS_DEFAULT_THEME))
        rs_json_set_text(object, "theme", usual->valuestring);
}

static void in_settings(RsReferences *self, cJSON *json, const char *path)
{
    const char *root = self->change->root;
    rs_references_follow_chosen_theme(self, json, root);
    cJSON *themes = cJSON_GetObjectItem(cJSON_GetObjectItem(json, "export"), "themes");
    rs_references_follow_spec(self, themes, root);
    for (cJSON *theme = themes ? themes->child : NULL; theme; theme = theme->next)
        rs_references_follow_spec(self, theme, root);
}

static void in_kinds(RsReferences *self, cJSON *json, const char *path)
{
    const cJSON *kinds = cJSON_GetObjectItem(json, "kinds");
    for (cJSON *kind = kinds ? kinds->child : NULL; kind; kind = kind->next)
        rs_references_follow_set(self, kind, "on");
}

/* The file's text, folded; empty when it has none. */
static char *folded_text(GBytes *bytes)
{
    gsize size = 0;
    const char *data = bytes ? g_bytes_get_data(bytes, &size) : NULL;
    g_autofree char *text = data ? rs_text_decode(data, size, NULL, NULL, NULL, NULL) : NULL;
    if (!text)
        text = g_utf8_make_valid(data ? data : "", (gssize)size);
    return rs_text_fold(text);
}

/* A file that cannot be read is in the way only if it mentions an old name. Takes `cause`. */
static gboolean pass_over(const RsReferences *self, GBytes *bytes, GError *cause, GError **error)
{
    g_autofree char *text = folded_text(bytes);
    RS_PTR_ARRAY_EACH (const char, word, self->words) {
        if (!strstr(text, word))
            continue;
        g_set_error(error, cause->domain, cause->code,
                    "%s\nThis file mentions “%s”, so mend it first.", cause->message, word);
        g_error_free(cause);
        return FALSE;
    }
    g_error_free(cause);
    return TRUE;
}

static gboolean edit_json(RsReferences *self, const char *path, EditFunc edit, GError **error)
{
    g_autoptr(GBytes) before = rs_file_read_bytes(path, NULL);
    if (!before)
        return TRUE;
    GError *cause = NULL;
    g_auto(RsJsonOriginal) original = {0};
    g_autoptr(cJSON) json = rs_json_original_load(&original, path, &cause);
    if (!json)
        return pass_over(self, before, cause, error);
    edit(self, json, path);
    g_autoptr(GBytes) after = rs_json_original_print(&original, json);
    rs_library_change_rewrite(self->change, path, before, after);
    return TRUE;
}

static gboolean edit_recipes(RsReferences *self, const char *folder, GError **error)
{
    g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
    for (const char *name; listing && (name = g_dir_read_name(listing));) {
        if (*name == '.' || !g_str_has_suffix(name, RS_RECIPE_SUFFIX))
            continue;
        g_autofree char *path = g_build_filename(folder, name, NULL);
        if (!edit_json(self, path, rs_references_in_recipe, error))
            return FALSE;
    }
    return TRUE;
}

static gboolean edit_folders(RsReferences *self, const RsLibrary *library, GError **error)
{
    const char *set = self->renames->markers_path;
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    RS_PTR_ARRAY_EACH (const char, below, library->folders) {
        g_autofree char *folder = g_build_filename(library->folder, below, NULL);
        g_autofree char *theme = g_build_filename(folder, RS_THEME_FILE, NULL);
        g_autofree char *markers = set ? rs_library_find_file(folder, RS_MARKERS_FILE) : NULL;
        char *kinds = markers && g_str_equal(markers, set)
                          ? rs_library_find_file(folder, RS_KINDS_FILE)
                          : NULL;
        if ((kinds && g_hash_table_add(seen, kinds) && !edit_json(self, kinds, in_kinds, error)) ||
            !edit_json(self, theme, rs_references_in_theme, error) ||
            !edit_recipes(self, folder, error))
            return FALSE;
    }
    return TRUE;
}

/* Parsing every room would take most of the time. */
static gboolean may_refer(const RsReferences *self, GBytes *bytes)
{
    g_autofree char *text = folded_text(bytes);
    return (self->renames->tag.from && strstr(text, "tag")) ||
           (self->themes->len > 0 && strstr(text, "pin")) ||
           (g_hash_table_size(self->moves) > 0 && strstr(text, "part"));
}

/* `planned` is the rewrite that the room has already, or NULL. */
static gboolean edit_room(RsReferences *self, const RsLibraryEntry *entry, RsRewrite *planned,
                          GError **error)
{
    g_autoptr(GBytes) before =
        planned ? g_bytes_ref(planned->after) : rs_file_read_bytes(entry->path, NULL);
    if (!before || !may_refer(self, before))
        return TRUE;
    GError *cause = NULL;
    g_autofree char *moved = rs_references_moved(self, entry->path);
    g_autofree char *folder = g_path_get_dirname(moved);
    g_autoptr(RsMarkers) there = NULL;
    if (planned && self->renames->new_markers)
        there = rs_markers_ref(self->renames->new_markers);
    else if (planned && g_file_test(folder, G_FILE_TEST_IS_DIR))
        there = rs_markers_for_folder(folder, NULL);
    g_autoptr(RsRoom) room =
        planned ? rs_room_parse(g_bytes_get_data(before, NULL), g_bytes_get_size(before),
                                entry->path, there ? there : entry->markers, &cause)
                : rs_library_load_room(entry, &cause);
    if (!room)
        return pass_over(self, before, cause, error);
    if (!rs_references_in_room(self, room))
        return TRUE;
    g_autoptr(GBytes) after = rs_room_print(room);
    if (planned) {
        g_bytes_unref(planned->after);
        planned->after = g_steal_pointer(&after);
    } else {
        rs_library_change_rewrite(self->change, entry->path, before, after);
    }
    return TRUE;
}

static gboolean edit_rooms(RsReferences *self, const RsLibrary *library, GError **error)
{
    GArray *rewrites = self->change->rewrites;
    g_autoptr(GHashTable) places = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < rewrites->len; i++)
        g_hash_table_insert(places, g_array_index(rewrites, RsRewrite, i).path,
                            GUINT_TO_POINTER(i + 1));
    RS_ARRAY_EACH (const RsLibraryEntry, entry, library->entries) {
        guint place = GPOINTER_TO_UINT(g_hash_table_lookup(places, entry->path));
        if (!edit_room(self, entry, place ? &g_array_index(rewrites, RsRewrite, place - 1) : NULL,
                       error))
            return FALSE;
    }
    return TRUE;
}

static void add_word(RsReferences *self, const char *word)
{
    if (word)
        g_ptr_array_add(self->words, rs_text_fold(word));
}

static void take_stock(RsReferences *self, const RsLibrary *library)
{
    const RsRenames *renames = self->renames;
    RS_ARRAY_EACH (const RsLibraryStep, step, self->change->steps) {
        if (!step->from || !step->to)
            continue;
        g_hash_table_insert(self->moves, g_canonicalize_filename(step->from, NULL),
                            g_canonicalize_filename(step->to, NULL));
        g_autofree char *name = g_path_get_basename(step->from);
        add_word(self, name);
    }
    add_word(self, renames->tag.from);
    add_word(self, renames->tile.from);
    for (guint i = 0; renames->rooms && i < renames->rooms->len; i++)
        add_word(self, g_array_index(renames->rooms, RsRename, i).from);
    for (guint i = 0; renames->markers && i < renames->markers->len; i++) {
        const char *name = g_array_index(renames->markers, RsRename, i).from;
        add_word(self, name);
        RS_PTR_ARRAY_EACH (const RsMarkers, set, library->marker_sets)
            if (set && g_strcmp0(set->path, renames->markers_path) != 0 &&
                rs_markers_by_name(set, name) >= 0)
                self->kept |= G_GUINT64_CONSTANT(1) << i;
    }
}

gboolean rs_references_follow(RsLibraryChange *change, const RsRenames *renames, GError **error)
{
    g_autoptr(RsLibrary) library = rs_library_open(change->root, error);
    if (!library)
        return FALSE;
    g_autoptr(GHashTable) moves = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    g_autoptr(GPtrArray) themes = g_ptr_array_new_with_free_func((GDestroyNotify)rs_theme_unref);
    g_autoptr(GPtrArray) words = g_ptr_array_new_with_free_func(g_free);
    RsReferences self = {change, renames, moves, themes, words};
    take_stock(&self, library);
    g_autofree char *settings = g_build_filename(change->root, RS_SETTINGS_FILE, NULL);
    return edit_folders(&self, library, error) && edit_rooms(&self, library, error) &&
           edit_json(&self, settings, in_settings, error);
}
