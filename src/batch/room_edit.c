#include "batch/room_edit.h"

#include "base/error.h"
#include "batch/filter.h"

void rs_room_edit_note(GPtrArray *notes, const RsRoom *room, int line, int column, const char *text)
{
    g_ptr_array_add(notes,
                    line ? g_strdup_printf("%s:%d:%d: warning: %s", room->path, line, column, text)
                         : g_strdup_printf("%s: warning: %s", room->path, text));
}

gboolean rs_room_edit_find_marker(const RsRoom *room, const char *word, int *marker, GError **error)
{
    *marker = rs_filter_find_marker(room->markers, word);
    if (*marker >= 0)
        return TRUE;
    g_autofree char *known = rs_markers_describe(room->markers);
    return rs_error_at(error, room->path, 0, 0, "\"%s\" is not one of this room's markers: %s",
                       word, known);
}

static gboolean replace(const RsRoomEdit *edit, RsRoom *room, GPtrArray *notes, GError **error)
{
    int from, to;
    if (!rs_room_edit_find_marker(room, edit->word, &from, error) ||
        !rs_room_edit_find_marker(room, edit->other, &to, error))
        return FALSE;
    for (int i = 0; i < room->width * room->height; i++)
        if (room->cells[i] == from)
            room->cells[i] = to;
    const char *names[RS_MARKERS_MAX] = {NULL};
    names[from] = room->markers->markers[to].name;
    rs_room_rename_outcomes(room, names);
    rs_room_refresh_stand_ins(room);
    return TRUE;
}

void rs_room_edit_copy_cells(RsRoom *room, const GArray *pairs)
{
    g_autoptr(GHashTable) places = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < room->rolled->len; i++) {
        const RsRolledCell *cell = &g_array_index(room->rolled, RsRolledCell, i);
        g_hash_table_insert(places, GINT_TO_POINTER(cell->y * room->width + cell->x),
                            GUINT_TO_POINTER(i + 1));
    }
    RS_ARRAY_EACH (const RsCellCopy, pair, pairs) {
        RsPoint from = pair->from, to = pair->to;
        guint source = GPOINTER_TO_UINT(
            g_hash_table_lookup(places, GINT_TO_POINTER(from.y * room->width + from.x)));
        guint old = GPOINTER_TO_UINT(
            g_hash_table_lookup(places, GINT_TO_POINTER(to.y * room->width + to.x)));
        rs_room_set(room, to.x, to.y, rs_room_get(room, from.x, from.y));
        if (old)
            g_array_index(room->rolled, RsRolledCell, old - 1).character = 0;
        if (source) {
            RsRolledCell cell = {to.x, to.y,
                                 g_array_index(room->rolled, RsRolledCell, source - 1).character};
            g_array_append_val(room->rolled, cell);
        }
    }
    guint kept = 0;
    RS_ARRAY_EACH (const RsRolledCell, cell, room->rolled)
        if (cell->character)
            g_array_index(room->rolled, RsRolledCell, kept++) = *cell;
    g_array_set_size(room->rolled, kept);
}

gboolean rs_room_edit_is_one_line(const char *text)
{
    if (!g_utf8_validate(text, -1, NULL))
        return FALSE;
    for (; *text; text = g_utf8_next_char(text))
        if (g_unichar_iscntrl(g_utf8_get_char(text)))
            return FALSE;
    return TRUE;
}

static gboolean set_tags(const RsRoomEdit *edit, RsRoom *room, GPtrArray *notes, GError **error)
{
    g_auto(GStrv) tags = rs_room_edit_is_one_line(edit->word) ? rs_tags_parse(edit->word) : NULL;
    if (!tags || !*tags)
        return rs_error_at(error, room->path, 0, 0, "a tag must be some UTF-8 text on one line");
    for (GStrv tag = tags; *tag; tag++)
        rs_room_set_tag(room, *tag, edit->kind == RS_ROOM_EDIT_ADD_TAG);
    return TRUE;
}

static gboolean (*const edits[])(const RsRoomEdit *, RsRoom *, GPtrArray *, GError **) = {
    [RS_ROOM_EDIT_REPLACE] = replace,
    [RS_ROOM_EDIT_ADD_TAG] = set_tags,
    [RS_ROOM_EDIT_REMOVE_TAG] = set_tags,
    [RS_ROOM_EDIT_WIDEN_DOORS] = rs_room_edit_widen_doors,
    [RS_ROOM_EDIT_THICKEN_WALLS] = rs_room_edit_thicken_walls,
    [RS_ROOM_EDIT_WIDEN_ALL_DOORS] = rs_room_edit_widen_doors,
    [RS_ROOM_EDIT_CLOSE_OUTLINE] = rs_room_edit_close_outline,
    [RS_ROOM_EDIT_SET_HEADER] = rs_room_edit_set_header,
    [RS_ROOM_EDIT_RESEED] = rs_room_edit_reseed,
    [RS_ROOM_EDIT_SET_FIELD] = rs_room_edit_set_field,
    [RS_ROOM_EDIT_MAKE_OBJECTS] = rs_room_edit_make_objects,
    [RS_ROOM_EDIT_CHANGE_KINDS] = rs_room_edit_change_kinds,
};

gboolean rs_room_edit_apply(const RsRoomEdit *edit, RsRoom *room, GPtrArray *notes, GError **error)
{
    /* A part has no outline of its own, and must keep the size of its slots. */
    if (room->is_part &&
        (edit->kind == RS_ROOM_EDIT_THICKEN_WALLS || edit->kind == RS_ROOM_EDIT_CLOSE_OUTLINE ||
         edit->kind == RS_ROOM_EDIT_WIDEN_DOORS))
        return TRUE;
    return edits[edit->kind](edit, room, notes, error);
}
