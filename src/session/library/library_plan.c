#include "session/library/library_plan.h"

#include "base/error.h"
#include "io/file.h"
#include "io/system.h"
#include "io/text.h"
#include "model/entity.h"
#include "session/library/references.h"

#define MAX_STEM_LENGTH 48

char *rs_library_stem_for(const char *name)
{
    g_autofree char *lower = g_utf8_strdown(name, -1);
    g_autoptr(GString) stem = g_string_new(NULL);
    gboolean gap = FALSE;
    int length = 0;
    for (const char *at = lower; *at && length < MAX_STEM_LENGTH; at = g_utf8_next_char(at)) {
        gunichar character = g_utf8_get_char(at);
        gboolean kept =
            g_unichar_isalnum(character) || g_unichar_ismark(character) || character == '_';
        if (kept) {
            if (gap && length > 0)
                g_string_append_c(stem, '-');
            g_string_append_unichar(stem, character);
            length++;
        }
        gap = !kept && character != '\'';
    }
    return rs_file_safe_name(length > 0 ? stem->str : "room");
}

/* A name is one line of a header. */
static char *clean_name(const char *name)
{
    return g_strstrip(g_strdelimit(g_strdup(name), "\r\n\t", ' '));
}

char *rs_library_name_from_pattern(const char *pattern, const char *old_name, guint index,
                                   guint count)
{
    g_autofree char *all = g_strdup_printf("%u", count);
    g_autofree char *number = g_strdup_printf("%0*u", (int)strlen(all), index + 1);
    g_autoptr(GString) name = g_string_new(pattern);
    guint fields = g_string_replace(name, "{n}", number, 0);
    fields += g_string_replace(name, "{name}", old_name, 0);
    if (fields == 0 && count > 1)
        g_string_append_printf(name, " %s", number);
    return clean_name(name->str);
}

static char *shown_stem(const char *path)
{
    g_autofree char *stem = rs_file_stem(path);
    return g_utf8_make_valid(stem, -1);
}

/* "“crypt”" for one room and "3 rooms" for more. The caller frees it. */
static char *describe_rooms(const GPtrArray *rooms)
{
    if (rooms->len != 1)
        return g_strdup_printf("%u rooms", rooms->len);
    const RsLibraryEntry *entry = rooms->pdata[0];
    g_autofree char *stem = shown_stem(entry->path);
    return g_strdup_printf("“%s”", stem);
}

static RsLibraryChange *new_change(const char *root, const char *verb, const GPtrArray *rooms)
{
    g_autofree char *what = describe_rooms(rooms);
    return rs_library_change_new(root, "%s %s", verb, what);
}

/* The folders that a plan has looked at, and the paths in them that are taken. Each is the value of
 * its own folded text, since on Windows names that differ only in letter case are one file. */
static GHashTable *new_claims(void)
{
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
}

static void claim_listed(GHashTable *claims, const char *folder)
{
    if (!g_hash_table_insert(claims, g_strconcat(folder, "//", NULL), NULL))
        return;
    g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
    for (const char *name; listing && (name = g_dir_read_name(listing));) {
        char *path = g_build_filename(folder, name, NULL);
        g_hash_table_insert(claims, rs_text_fold(path), path);
    }
}

/* A path in `folder` that neither a file nor the plan has, or else `own`. `claims` owns it. */
static const char *claim_path(GHashTable *claims, const char *folder, const char *stem,
                              const char *own)
{
    claim_listed(claims, folder);
    for (int number = 1;; number++) {
        g_autofree char *name = number == 1 ? g_strdup_printf("%s.room", stem)
                                            : g_strdup_printf("%s-%d.room", stem, number);
        g_autofree char *path = g_build_filename(folder, name, NULL);
        g_autofree char *folded = rs_text_fold(path);
        const char *holder = g_hash_table_lookup(claims, folded);
        if (g_strcmp0(path, own) == 0)
            return own;
        /* A room may change the case of its own name. */
        if (!holder || (g_strcmp0(holder, own) == 0 && (!g_file_test(path, G_FILE_TEST_EXISTS) ||
                                                        rs_system_same_name(path, own)))) {
            g_hash_table_insert(claims, g_steal_pointer(&folded), path);
            return g_steal_pointer(&path);
        }
    }
}

RsLibraryChange *rs_library_plan_new_room(const char *root, const char *folder, const char *name,
                                          guint32 seed)
{
    g_autoptr(RsRoom) room = rs_room_new(RS_NEW_ROOM_WIDTH, RS_NEW_ROOM_HEIGHT, NULL);
    room->name = clean_name(name);
    room->seed = seed;
    g_autoptr(GBytes) bytes = rs_room_print(room);
    g_autoptr(GHashTable) claims = new_claims();
    g_autofree char *stem = rs_library_stem_for(name);
    RsLibraryChange *change = rs_library_change_new(root, "Created “%s”", room->name);
    rs_library_change_create(change, claim_path(claims, folder, stem, NULL), bytes);
    return change;
}

/* Cuts off the ending that a duplicate gets, so that a copy of a copy is numbered instead. */
static char *cut_copy_ending(char *name)
{
    g_auto(GStrv) parts =
        g_regex_split_simple("(?<=.)[- ]copy(?:[- ][0-9]+)?$", name, G_REGEX_RAW, 0);
    name[parts[0] ? strlen(parts[0]) : 0] = '\0';
    return name;
}

RsLibraryChange *rs_library_plan_duplicate(const char *root, const GPtrArray *rooms, GError **error)
{
    g_autoptr(RsLibraryChange) change = new_change(root, "Duplicated", rooms);
    g_autoptr(GHashTable) claims = new_claims();
    RS_PTR_ARRAY_EACH (const RsLibraryEntry, entry, rooms) {
        g_autoptr(RsRoom) room = rs_library_load_room(entry, error);
        if (!room)
            return NULL;
        g_autofree char *folder = g_path_get_dirname(entry->path);
        g_autofree char *stem = cut_copy_ending(rs_file_stem(entry->path));
        g_autofree char *copy_stem = g_strconcat(stem, "-copy", NULL);
        const char *path = claim_path(claims, folder, copy_stem, NULL);
        if (room->name) {
            g_autofree char *claimed = rs_file_stem(path);
            g_autofree char *old_name = cut_copy_ending(room->name);
            g_autofree char *ending = g_strdelimit(g_strdup(claimed + strlen(stem)), "-", ' ');
            room->name = g_strconcat(old_name, ending, NULL);
        }
        g_autoptr(GBytes) bytes = rs_room_print_for(room, room->markers, path, error);
        if (!bytes)
            return NULL;
        rs_library_change_create(change, path, bytes);
    }
    return g_steal_pointer(&change);
}

RsLibraryChange *rs_library_plan_rename(const char *root, const GPtrArray *rooms,
                                        const char *pattern, gboolean files_too, GError **error)
{
    g_autoptr(RsLibraryChange) change = new_change(root, "Renamed", rooms);
    g_autoptr(GHashTable) claims = new_claims();
    g_autoptr(GArray) names = g_array_new(FALSE, FALSE, sizeof(RsRename));
    g_autoptr(GStringChunk) words = g_string_chunk_new(256);
    for (guint i = 0; i < rooms->len; i++) {
        const RsLibraryEntry *entry = rooms->pdata[i];
        g_autoptr(RsRoom) room = rs_library_load_room(entry, error);
        if (!room)
            return NULL;
        g_autofree char *old_name = room->name ? room->name : shown_stem(entry->path);
        room->name = rs_library_name_from_pattern(pattern, old_name, i, rooms->len);
        RsRename name = {g_string_chunk_insert(words, old_name),
                         g_string_chunk_insert(words, room->name), entry->path};
        g_array_append_val(names, name);
        g_autoptr(GBytes) bytes = rs_room_print_for(room, room->markers, entry->path, error);
        if (!bytes)
            return NULL;
        rs_library_change_rewrite(change, entry->path, room->source, bytes);
        if (!files_too)
            continue;
        g_autofree char *folder = g_path_get_dirname(entry->path);
        g_autofree char *stem = rs_library_stem_for(room->name);
        const char *path = claim_path(claims, folder, stem, entry->path);
        if (!g_str_equal(path, entry->path))
            rs_library_change_move(change, entry->path, path);
    }
    return rs_references_follow(change, &(RsRenames){names}, error) ? g_steal_pointer(&change)
                                                                    : NULL;
}

/* Rewrites the room in the characters of `markers`. One that cannot be read where it is has no
 * meaning to lose. */
static gboolean keep_meaning(RsLibraryChange *change, const RsLibraryEntry *entry,
                             const RsMarkers *markers, GError **error)
{
    if (entry->markers && rs_markers_and_kinds_equal(entry->markers, markers))
        return TRUE;
    g_autoptr(RsRoom) room = rs_library_load_room(entry, NULL);
    if (!room)
        return TRUE;
    for (int i = 0; i < room->markers->count; i++) {
        const RsMarker *here = &room->markers->markers[i];
        int place = rs_markers_by_name(markers, here->name);
        const RsMarker *there = place < 0 ? NULL : &markers->markers[place];
        if ((!there || there->behaves_as != here->behaves_as ||
             g_strcmp0(there->entity, here->entity) != 0) &&
            rs_room_find_next(room, i, &(RsPoint){-1, 0}))
            return rs_error_at(error, entry->path, 0, 0,
                               "that folder has another marker set, in which \"%s\" %s", here->name,
                               there ? "behaves differently" : "is missing");
    }
    g_autoptr(GArray) entities = rs_room_entities(room);
    RS_ARRAY_EACH (const RsEntity, entity, entities) {
        const RsKind *there =
            entity->kind ? rs_kinds_find(markers->kinds, entity->kind->name) : NULL;
        if (entity->object && !rs_kind_same_fields(entity->kind, there))
            return rs_error_at(error, entry->path, 0, 0,
                               "that folder has other kinds, in which \"%s\" %s", entity->type,
                               there ? "has other fields" : "is missing");
    }
    g_autoptr(GBytes) bytes = rs_room_print_for(room, markers, entry->path, error);
    if (!bytes || g_bytes_equal(bytes, room->source))
        return bytes != NULL;
    if (g_file_test(entry->path, G_FILE_TEST_IS_SYMLINK))
        return rs_error_at(error, entry->path, 0, 0,
                           "that folder has another marker set, and this room is a link to a file "
                           "that must keep its characters");
    rs_library_change_rewrite(change, entry->path, room->source, bytes);
    return TRUE;
}

RsLibraryChange *rs_library_plan_move(const char *root, const GPtrArray *rooms, const char *folder,
                                      GError **error)
{
    g_autoptr(RsMarkers) markers = rs_markers_for_folder(folder, error);
    if (!markers)
        return NULL;
    g_autoptr(RsLibraryChange) change = new_change(root, "Moved", rooms);
    g_autoptr(GHashTable) claims = new_claims();
    RS_PTR_ARRAY_EACH (const RsLibraryEntry, entry, rooms) {
        if (!keep_meaning(change, entry, markers, error))
            return NULL;
        g_autofree char *stem = rs_file_stem(entry->path);
        const char *path = claim_path(claims, folder, stem, entry->path);
        if (!g_str_equal(path, entry->path))
            rs_library_change_move(change, entry->path, path);
    }
    return rs_references_follow(change, &(RsRenames){0}, error) ? g_steal_pointer(&change) : NULL;
}

RsLibraryChange *rs_library_plan_trash(const char *root, const GPtrArray *rooms)
{
    RsLibraryChange *change = new_change(root, "Trashed", rooms);
    for (guint i = 0; i < rooms->len; i++)
        rs_library_change_move(change, ((const RsLibraryEntry *)rooms->pdata[i])->path, NULL);
    return change;
}

RsLibraryChange *rs_library_plan_bulk(const RsBulk *bulk, const char *verb)
{
    guint count = bulk->changes->len;
    RsLibraryChange *change =
        rs_library_change_new(bulk->root, "%s %u room%s", verb, count, rs_text_plural(count));
    for (guint i = 0; i < count; i++) {
        const RsRewrite *rewrite = &g_array_index(bulk->changes, RsBulkChange, i).rewrite;
        rs_library_change_rewrite(change, rewrite->path, rewrite->before, rewrite->after);
    }
    g_autoptr(GStrvBuilder) concerned = g_strv_builder_new();
    RS_ARRAY_EACH (const RsBulkShortfall, shortfall, bulk->shortfalls)
        g_strv_builder_add(concerned, shortfall->path);
    change->concerned = g_strv_builder_end(concerned);
    return change;
}

static RsLibraryChange *plan_folder(const char *root, const char *label, const char *from,
                                    const char *parent, const char *name)
{
    g_autofree char *clean = clean_name(name);
    g_autofree char *safe = rs_file_safe_name(clean);
    g_autofree char *path = g_build_filename(parent, safe, NULL);
    /* A name that another has in other letter case is taken too, as it would be on Windows. */
    g_autoptr(GHashTable) claims = new_claims();
    claim_listed(claims, parent);
    g_autofree char *folded = rs_text_fold(path);
    const char *holder = g_hash_table_lookup(claims, folded);
    if (holder && g_strcmp0(holder, from) != 0)
        rs_text_set(&path, holder);
    RsLibraryChange *change = rs_library_change_new(root, "%s “%s”", label, safe);
    if (g_strcmp0(from, path) != 0)
        rs_library_change_move_folder(change, from, path);
    return change;
}

RsLibraryChange *rs_library_plan_new_folder(const char *root, const char *folder, const char *name)
{
    return plan_folder(root, "Created the folder", NULL, folder, name);
}

RsLibraryChange *rs_library_plan_rename_folder(const char *root, const char *folder,
                                               const char *name, GError **error)
{
    g_autofree char *parent = g_path_get_dirname(folder);
    g_autoptr(RsLibraryChange) change =
        plan_folder(root, "Renamed the folder to", folder, parent, name);
    return rs_references_follow(change, &(RsRenames){0}, error) ? g_steal_pointer(&change) : NULL;
}

RsLibraryChange *rs_library_plan_remove_folder(const char *root, const char *folder)
{
    g_autofree char *name = g_filename_display_basename(folder);
    RsLibraryChange *change = rs_library_change_new(root, "Removed the folder “%s”", name);
    rs_library_change_move_folder(change, folder, NULL);
    return change;
}
