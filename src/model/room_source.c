#include "model/room_source.h"

struct RsRoomSource {
    GHashTable *unsaved; /* RsRoom by canonical path */
};

RsRoomSource *rs_room_source_new(const GPtrArray *unsaved)
{
    RsRoomSource *source = g_atomic_rc_box_new(RsRoomSource);
    source->unsaved =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)rs_room_free);
    for (guint i = 0; i < unsaved->len; i++) {
        const RsRoom *room = unsaved->pdata[i];
        g_hash_table_insert(source->unsaved, g_canonicalize_filename(room->path, NULL),
                            rs_room_copy(room));
    }
    return source;
}

RsRoomSource *rs_room_source_ref(const RsRoomSource *source)
{
    return source ? g_atomic_rc_box_acquire((RsRoomSource *)source) : NULL;
}

static void clear_source(gpointer source)
{
    g_hash_table_unref(((RsRoomSource *)source)->unsaved);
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
    return unsaved ? rs_room_copy(unsaved) : rs_room_load(path, markers, error);
}

RsRoom *rs_room_source_load_entry(const RsRoomSource *source, const RsLibraryEntry *entry,
                                  GError **error)
{
    const RsRoom *unsaved = rs_room_source_unsaved(source, entry->path);
    return unsaved ? rs_room_copy(unsaved) : rs_library_load_room(entry, error);
}
