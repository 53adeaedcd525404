#include "session/room/slot_edits.h"

#include "base/error.h"
#include "io/file.h"
#include "io/write.h"
#include "model/region.h"
#include "roll/throw.h"
#include "session/library/library_plan.h"
#include "session/room/clip.h"

#define PARTS_FOLDER "parts"

int rs_slot_at(const RsRoom *room, RsPoint cell)
{
    int place = (int)room->slots->len - 1;
    while (place >= 0 &&
           !rs_rect_contains(g_array_index(room->slots, RsPartSlot, place).cells, cell.x, cell.y))
        place--;
    return place;
}

char *rs_slot_title(const RsPartSlot *slot)
{
    return slot->tag ? g_strconcat("#", slot->tag, NULL) : rs_file_stem(slot->file);
}

const RsPart *rs_slot_part(const RsRoom *room, int place, guint32 seed, RsTurn *turn)
{
    RsPartSlot certain = g_array_index(room->slots, RsPartSlot, place);
    RsRoller roller = {seed};
    certain.chance = 1;
    certain.when = NULL;
    g_auto(RsThrow) throw;
    rs_throw_init(&throw, room, room->markers, &roller, 0);
    RsThrownSlot thrown = rs_throw_slot(&throw, &certain);
    if (!thrown.may_be_filled)
        return NULL;
    *turn = __builtin_ctz(thrown.turns);
    return certain.parts->pdata[thrown.part];
}

void rs_slot_put(RsRoomDocument *document, const char *label, int place, const RsPartSlot *slot)
{
    RsRoom *room = rs_room_copy(rs_room_document_room(document));
    RsPartSlot copy = rs_part_slot_copy(slot);
    if (place != RS_NO_SLOT)
        g_array_remove_index(room->slots, place);
    g_array_insert_val(room->slots, place == RS_NO_SLOT ? room->slots->len : (guint)place, copy);
    rs_room_document_replace(document, label, room);
}

void rs_slot_set_turns(RsPartSlot *slot, guint8 turns)
{
    RsRect old = slot->cells;
    slot->turns = turns;
    for (guint i = 0; slot->parts && i < slot->parts->len; i++)
        if (rs_part_turns(slot->parts->pdata[i], slot))
            return;
    if (slot->parts)
        slot->cells = (RsRect){old.x + (old.width - old.height) / 2,
                               old.y + (old.height - old.width) / 2, old.height, old.width};
}

void rs_slot_delete(RsRoomDocument *document, const char *label, int place)
{
    RsRoom *room = rs_room_copy(rs_room_document_room(document));
    g_array_remove_index(room->slots, place);
    rs_room_drop_unused_rolls(room);
    rs_room_document_replace(document, label, room);
}

void rs_slot_detach(RsRoomDocument *document, int place, guint32 seed)
{
    RsTurn turn = 0;
    const RsPart *part = rs_slot_part(rs_room_document_room(document), place, seed, &turn);
    if (!part)
        return;
    RsRoom *room = rs_room_copy(rs_room_document_room(document));
    RsRect cells = g_array_index(room->slots, RsPartSlot, place).cells;
    g_autoptr(RsRoom) content = rs_room_copy(part->room);
    guint8 places[RS_MARKERS_MAX];
    rs_part_places(part, room->markers, places);
    rs_room_set_markers(content, room->markers, places);
    g_array_remove_index(room->slots, place);
    rs_region_copy(room, content, &(RsRegion){rs_room_bounds(content), turn, {cells.x, cells.y}});
    rs_room_drop_unused_rolls(room);
    rs_room_document_replace(document, "Detach Part", room);
}

/* Beside the room, if the folder of parts has other markers. */
static char *folder_for_part(const RsRoom *room, const char *root)
{
    g_autofree char *parts = g_build_filename(root, PARTS_FOLDER, NULL);
    g_autoptr(RsMarkers) markers = rs_markers_for_folder(parts, NULL);
    return markers && rs_markers_and_kinds_equal(markers, room->markers)
               ? g_steal_pointer(&parts)
               : g_path_get_dirname(room->path);
}

/* No part may change the outline, so the room keeps its own. */
static void clear_under(RsRoom *room, RsRect cells)
{
    RS_RECT_EACH (cell, cells) {
        gboolean is_inner = TRUE;
        RS_RECT_EACH (near, ((RsRect){cell.x - 1, cell.y - 1, 3, 3}))
            is_inner &= rs_room_get(room, near.x, near.y) != RS_OUTSIDE;
        if (is_inner)
            rs_room_set(room, cell.x, cell.y, RS_FLOOR);
    }
    rs_region_clear(room, cells);
    rs_room_drop_unused_rolls(room);
}

gboolean rs_slot_make_part(RsRoomDocument *document, const char *root, RsRect cells,
                           const char *name, GError **error)
{
    const RsRoom *old = rs_room_document_room(document);
    g_autofree char *stem = rs_library_stem_for(name);
    g_autofree char *folder = folder_for_part(old, root);
    g_autofree char *base = rs_room_file_name(stem);
    g_autofree char *path = g_build_filename(folder, base, NULL);
    if (g_file_test(path, G_FILE_TEST_EXISTS))
        return rs_error_at(error, NULL, 0, 0, "%s is there already; choose another name", base);
    g_autoptr(RsRoom) part = rs_clip_take(old, cells);
    part->name = g_strdup(name);
    rs_room_set_tag(part, "part", TRUE);
    part->is_part = TRUE;
    g_autoptr(GBytes) bytes = rs_room_print_checked(part, path, error);
    if (!bytes || !rs_write_source(path, NULL, bytes, error))
        return FALSE;
    RsRoom *room = rs_room_copy(old);
    RsPartSlot slot = {cells, NULL, rs_file_relative(root, path), RS_TURNS_NONE, 1};
    clear_under(room, cells);
    g_array_append_val(room->slots, slot);
    rs_room_document_replace(document, "Make a Part", room);
    return TRUE;
}
