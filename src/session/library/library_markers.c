#include "session/library/library_markers.h"

#include "base/error.h"
#include "io/file.h"
#include "model/library.h"

typedef struct {
    const RsMarkers *old, *new;
    guint8 places[RS_MARKERS_MAX];
} Move;

static gboolean characters_change(const Move *move)
{
    for (int i = 0; i < move->old->count; i++) {
        if (move->old->markers[i].character != move->new->markers[move->places[i]].character)
            return TRUE;
    }
    return FALSE;
}

static gboolean plan_rooms(RsLibraryChange *change, const Move *move, GError **error)
{
    g_autoptr(RsLibrary) library = rs_library_open(change->root, error);
    if (!library)
        return FALSE;
    RS_ARRAY_EACH (const RsLibraryEntry, entry, library->entries) {
        if (!entry->markers || g_strcmp0(entry->markers->path, move->old->path) != 0)
            continue;
        g_autoptr(RsRoom) room = rs_room_load(entry->path, move->old, error);
        if (!room)
            return FALSE;
        rs_room_set_markers(room, move->new, move->places);
        g_autoptr(GBytes) bytes = rs_room_print(room);
        rs_library_change_rewrite(change, entry->path, room->source, bytes);
    }
    return TRUE;
}

static gboolean plan_file(RsLibraryChange *change, const Move *move, GBytes *bytes, GError **error)
{
    if (!move->old->path) {
        rs_library_change_create(change, move->new->path, bytes);
        return TRUE;
    }
    g_autoptr(GBytes) before = rs_file_read_bytes(move->old->path, error);
    g_autoptr(RsMarkers) now =
        before ? rs_markers_parse(g_bytes_get_data(before, NULL), g_bytes_get_size(before),
                                  move->old->path, error)
               : NULL;
    if (!now)
        return FALSE;
    if (!rs_markers_equal(now, move->old))
        return rs_error_at(error, move->old->path, 0, 0,
                           "another program has changed it meanwhile");
    rs_library_change_rewrite(change, move->old->path, before, bytes);
    return TRUE;
}

RsLibraryChange *rs_library_plan_markers(const char *root, const RsMarkers *old,
                                         const RsMarker *markers, int count, const int *places,
                                         GError **error)
{
    g_autofree char *folder = old->path ? g_path_get_dirname(old->path) : g_strdup(root);
    g_autofree char *path = g_build_filename(folder, RS_MARKERS_FILE, NULL);
    g_autofree char *text = rs_markers_print(markers, count);
    g_autoptr(RsMarkers) parsed = rs_markers_parse(text, strlen(text), path, error);
    if (!parsed)
        return NULL;

    Move move = {old, parsed};
    for (int i = 0; i < old->count; i++)
        move.places[i] = places[i] < 0 ? old->behaves_as[i] : places[i];
    g_autoptr(GBytes) bytes = rs_markers_reprint(path, markers, count);
    g_autoptr(RsLibraryChange) change = rs_library_change_new(folder, "Changed the markers");
    if (!plan_file(change, &move, bytes, error) ||
        (characters_change(&move) && !plan_rooms(change, &move, error)))
        return NULL;
    return g_steal_pointer(&change);
}
