/* A recipe names its library, rooms, tags and themes. */
#include "session/library/references.h"

#include "base/array.h"
#include "io/file.h"
#include "io/text.h"
#include "model/library.h"

typedef struct {
    RsReferences *references;
    const char *folder, *library;
    gboolean is_ours; /* its rooms are among the library's */
} Recipe;

/* Of the rooms with one name, a recipe means the first. */
static gboolean is_first_called(const Recipe *recipe, const RsRename *rename)
{
    g_autoptr(RsLibrary) library = rs_library_open(recipe->library, NULL);
    g_autofree char *wanted = g_canonicalize_filename(rename->path, NULL);
    for (guint i = 0; library && i < library->entries->len; i++) {
        const RsLibraryEntry *entry = rs_library_entry(library, i);
        if (g_str_equal(entry->path, wanted))
            return TRUE;
        g_autoptr(RsRoom) room = rs_library_load_room(entry, NULL);
        if (room && room->name && rs_text_same(room->name, rename->from))
            return FALSE;
    }
    return FALSE;
}

/* A room goes by its file, with or without the suffix, and else by its name. */
static void follow_room(const Recipe *recipe, cJSON *value)
{
    const char *text = cJSON_GetStringValue(value);
    if (!text)
        return;
    g_autofree char *file = g_strdelimit(rs_room_file_name(text), "\\", '/');
    g_autofree char *path = g_canonicalize_filename(file, recipe->library);
    if (g_file_test(path, G_FILE_TEST_IS_REGULAR)) {
        g_autofree char *way =
            rs_references_new_room_way(recipe->references, recipe->library, text);
        if (way)
            cJSON_SetValuestring(value, way);
        return;
    }
    const GArray *rooms = recipe->references->renames->rooms;
    for (guint i = 0; rooms && i < rooms->len; i++) {
        const RsRename *rename = &g_array_index(rooms, RsRename, i);
        if (rs_text_same(rename->from, text) && is_first_called(recipe, rename)) {
            cJSON_SetValuestring(value, rename->to);
            return;
        }
    }
}

static gboolean has_key(const cJSON *value, const char *key)
{
    return value->string && g_ascii_strcasecmp(value->string, key) == 0;
}

static void follow_members(const Recipe *recipe, cJSON *parent);

static void follow_tags(const Recipe *recipe, cJSON *tags)
{
    if (recipe->is_ours)
        rs_references_follow_tags(recipe->references, tags);
}

/* A bare node is a room's file, or tags. */
static void follow_nodes(const Recipe *recipe, cJSON *nodes)
{
    for (cJSON *node = nodes->child; node; node = node->next) {
        if (cJSON_IsObject(node))
            follow_members(recipe, node);
        else if (cJSON_IsString(node) && rs_room_is_file_name(node->valuestring))
            follow_room(recipe, node);
        else
            follow_tags(recipe, node);
    }
}

static void follow_members(const Recipe *recipe, cJSON *parent)
{
    for (cJSON *value = parent->child; value; value = value->next) {
        if (has_key(value, "rooms") && has_key(parent, "graph")) {
            follow_nodes(recipe, value);
        } else if (has_key(value, "room") || has_key(value, "rooms")) {
            follow_room(recipe, value);
            for (cJSON *room = value->child; room; room = room->next)
                follow_room(recipe, room);
        } else if (has_key(value, "tag") || has_key(value, "tags") || has_key(value, "avoid")) {
            follow_tags(recipe, value);
        } else if (has_key(value, "theme")) {
            rs_references_follow_spec(recipe->references, value, recipe->folder);
        } else if (!has_key(value, "where")) { /* its keys are the rooms' own fields */
            follow_members(recipe, value);
        }
    }
}

void rs_references_in_recipe(RsReferences *self, cJSON *json, const char *path)
{
    g_autofree char *whole = g_canonicalize_filename(path, NULL);
    g_autofree char *folder = g_path_get_dirname(whole);
    const char *written = cJSON_GetStringValue(cJSON_GetObjectItem(json, "library"));
    g_autofree char *beside = rs_file_beside(whole, written ? written : ".");
    g_autofree char *library = g_canonicalize_filename(beside, NULL);
    g_autofree char *from_root = rs_file_relative(self->change->root, library);
    gboolean has_theme = cJSON_HasObjectItem(json, "theme");
    follow_members(&(Recipe){self, folder, library, !g_str_has_prefix(from_root, "../")}, json);
    if (!has_theme)
        rs_references_follow_chosen_theme(self, json, folder);
    g_autofree char *way = written ? rs_references_new_way(self, folder, written) : NULL;
    if (way)
        rs_json_set_text(json, "library", way);
}
