/* Rooms of another library. */
#include "base/array.h"
#include "formats/import/source.h"

static gboolean read_room(RsSource *source, const char *bytes, gsize size, RsSourceChoice choice,
                          GError **error)
{
    g_autofree char *folder = g_path_get_dirname(source->path);
    g_autoptr(RsMarkers) markers = rs_markers_for_folder(folder, error);
    g_autoptr(RsRoom) room =
        markers ? rs_room_parse(bytes, size, source->path, markers, error) : NULL;
    if (!room)
        return FALSE;
    for (int i = 0; i < room->markers->count; i++) {
        const RsMarker *marker = &room->markers->markers[i];
        RsSymbol *symbol = rs_source_add_symbol(source, rs_symbol_key(marker->character), NULL);
        symbol->name = g_strdup(marker->name);
        symbol->stated = g_strdup(marker->name);
        symbol->is_empty = i == RS_OUTSIDE;
    }
    RS_ARRAY_EACH (const RsRoll, roll, room->rolls) {
        RS_ARRAY_EACH (const RsOdds, outcome, roll->outcomes) {
            int marker = rs_markers_by_name(room->markers, outcome->name);
            if (marker >= 0)
                rs_source_symbol(source, marker + 1)->is_outcome = TRUE;
        }
    }
    RsSourceGrid *grid = rs_source_add_grid(source, NULL, room->width, room->height, NULL);
    for (int i = 0; i < room->width * room->height; i++)
        grid->cells[i] = room->cells[i] + 1;
    g_ptr_array_add(source->kind_sets, rs_kinds_ref(markers->kinds));
    rs_room_free(grid->header);
    grid->header = g_steal_pointer(&room);
    grid->header_is_whole = TRUE;
    return TRUE;
}

const RsImporter rs_importer_room = {
    .extensions = "room",
    .read = read_room,
};
