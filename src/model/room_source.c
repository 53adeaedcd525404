#include "model/room_source.h"

struct RsRoomSource {
    GHashTable *unsaved; /* RsRoom by canonical path */
    gboolean has_parts;  /* among those */
    GMutex mutex;
    GHashTable *parts; /* a library's root -> RsParts */
};

RsRoomSource *rs_room_source_new(const GPtrArray *unsaved)
{
    RsRoomSource *source = g_atomic_rc_box_new0(RsRoomSource);
    g_mutex_init(&source->mutex);
    source->parts =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)rs_parts_free);
    source->unsaved =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)rs_room_free);
    for (guint i = 0; i < unsaved->len; i++) {
        const RsRoom *room = unsaved->pdata[i];
        source->has_parts |= room->is_part;
        g_hash_table_insert(source->unsaved, g_canonicalize_filename(room->path, NULL),
                            rs_room_copy(room));
    }
    return source;
}

RsRoomSource *rs_room_source_ref(const RsRoomSource *source)
{
    return source ? g_atomic_rc_box_acquire((RsRoomSource *)source) : NULL;
}

static void clear_source(gpointer data)
{
    RsRoomSource *source = data;
    g_hash_table_unref(source->parts);
    g_hash_table_unref(source->unsaved);
    g_mutex_clear(&source->mutex);
}

void rs_room_source_unref(RsRoomSource *source)
{
    if (source)
        g_atomic_rc_box_release_full(source, clear_source);
}

const RsRoom *rs_room_source_unsaved(const RsRoomSource *source, const char *path)
{
    if (!source)
        return NULL;
    g_autofree char *canonical = g_canonicalize_filename(path, NULL);
    return g_hash_table_lookup(source->unsaved, canonical);
}

RsRoom *rs_room_source_load(const RsRoomSource *source, const char *path, const RsMarkers *markers,
                            GError **error)
{
    const RsRoom *unsaved = rs_room_source_unsaved(source, path);
    RsRoom *room = unsaved ? rs_room_copy(unsaved) : rs_room_load(path, markers, error);
    if (room && !markers && source)
        rs_room_bind_alone(room, source);
    return room;
}

RsParts *rs_room_source_parts(RsRoomSource *source, const char *root)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&source->mutex);
    RsParts *parts = g_hash_table_lookup(source->parts, root);
    if (!parts)
        g_hash_table_insert(source->parts, g_strdup(root), parts = rs_parts_new(root, source));
    return parts;
}

/* The parts of the entry's library, with the unsaved ones, if any room that is unsaved is one. */
static RsParts *parts_of(RsRoomSource *source, const RsLibraryEntry *entry)
{
    if (!source->has_parts && entry->parts)
        return entry->parts;
    g_autofree char *folder = g_path_get_dirname(entry->path);
    g_autofree char *root =
        entry->parts ? g_strdup(rs_parts_root(entry->parts)) : rs_library_root_of(folder);
    return rs_room_source_parts(source, root);
}

RsRoom *rs_room_source_load_entry(const RsRoomSource *source, const RsLibraryEntry *entry,
                                  GError **error)
{
    const RsRoom *unsaved = rs_room_source_unsaved(source, entry->path);
    RsRoom *room = unsaved ? rs_room_copy(unsaved) : rs_library_load_room(entry, error);
    if (room && source && room->slots->len)
        rs_parts_bind(parts_of((RsRoomSource *)source, entry), room);
    return room;
}
