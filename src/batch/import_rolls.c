/* The rolls of imported rooms, and the parts that their slots name. */
#include "batch/import_room.h"

#include "formats/import/swaps.h"
#include "model/library.h"

void rs_import_rename_outcomes(RsRoom *room, const int *table, const RsMarkers *markers)
{
    const char *names[RS_MARKERS_MAX] = {NULL};
    /* A room's symbols are its markers, after the padding. */
    for (int i = 0; room->rolls->len && i < room->markers->count; i++)
        names[i] = markers->markers[table[i + 1] < 0 ? RS_FLOOR : table[i + 1]].name;
    rs_room_rename_outcomes(room, names);
}

void rs_import_add_rolls(RsRoom *room, const RsImportRoom *plan, const int *table,
                         RsTally *left_out)
{
    const RsSourceGrid *grid = plan->grid;
    if (!plan->is_piece && grid->swaps && grid->swaps->len)
        rs_swaps_apply(plan->source, grid, table, room, left_out);
    rs_room_refresh_stand_ins(room);
    if (!plan->is_piece || plan->part.x + plan->part.y > 0)
        return;
    rs_tally_add(left_out, grid->header->rolls->len + (grid->swaps ? grid->swaps->len : 0), "roll",
                 "of a room that was split", grid->name);
    rs_tally_add(left_out, grid->header->slots->len, "part", "of a room that was split", NULL);
    rs_tally_add(left_out, grid->map ? 0 : grid->header->objects->len, "object",
                 "of a room that was split", NULL);
}

GHashTable *rs_import_list_parts(const RsImport *import)
{
    GHashTable *parts = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    RS_ARRAY_EACH (RsImportRoom, plan, import->rooms)
        if (plan->grid->header->is_part && !plan->is_piece)
            g_hash_table_insert(parts, g_canonicalize_filename(plan->source->path, NULL), plan);
    return parts;
}

static gboolean has_tagged(GHashTable *parts, const char *tag)
{
    GHashTableIter each;
    g_hash_table_iter_init(&each, parts);
    for (gpointer plan; g_hash_table_iter_next(&each, NULL, &plan);)
        if (rs_tags_contain(((RsImportRoom *)plan)->grid->header->tags, tag))
            return TRUE;
    return FALSE;
}

static char *root_of_file(const char *path)
{
    g_autofree char *folder = g_path_get_dirname(path);
    g_autofree char *root = rs_library_root_of(folder);
    return g_canonicalize_filename(root, NULL);
}

void rs_import_follow_parts(RsRoom *room, const RsImportRoom *plan, GHashTable *parts,
                            const char *out, RsTally *left_out)
{
    if (!room->slots->len)
        return;
    g_autofree char *old_root = root_of_file(plan->source->path);
    g_autofree char *root_path = rs_library_root_of(out);
    g_autoptr(GFile) root = g_file_new_for_path(root_path);
    RS_ARRAY_EACH (RsPartSlot, slot, room->slots) {
        g_autofree char *old = slot->file ? g_canonicalize_filename(slot->file, old_root) : NULL;
        const RsImportRoom *part = old ? g_hash_table_lookup(parts, old) : NULL;
        if (!part) {
            rs_tally_add(left_out, old || !has_tagged(parts, slot->tag), "part",
                         "that a room uses; import it with the room", old ? slot->file : slot->tag);
            continue;
        }
        g_autoptr(GFile) file = g_file_new_build_filename(out, part->file, NULL);
        char *fresh = g_file_get_relative_path(root, file);
        if (fresh) {
            g_free(slot->file);
            slot->file = g_strdelimit(fresh, G_DIR_SEPARATOR_S, '/');
        }
    }
}
