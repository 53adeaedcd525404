#include "session/room/roll_edits.h"

#include "base/error.h"

gunichar rs_roll_character_at(const RsRoom *room, RsPoint cell)
{
    RS_ARRAY_EACH (const RsRolledCell, rolled, room->rolled)
        if (rolled->x == cell.x && rolled->y == cell.y)
            return rolled->character;
    return 0;
}

GArray *rs_roll_cells_in(const RsRoom *room, RsRect area, guint8 marker)
{
    GArray *cells = g_array_new(FALSE, FALSE, sizeof(RsPoint));
    RS_RECT_EACH (cell, area) {
        guint8 own = rs_room_get(room, cell.x, cell.y);
        if (own != RS_OUTSIDE && (own == marker || marker == RS_OUTSIDE))
            g_array_append_val(cells, cell);
    }
    return cells;
}

static gpointer key_of(RsPoint cell)
{
    return GINT_TO_POINTER(cell.y * (RS_ROOM_MAX_SIDE + 1) + cell.x);
}

gunichar rs_roll_shared_character(const RsRoom *room, const GArray *cells)
{
    gunichar first = cells->len ? rs_roll_character_at(room, g_array_index(cells, RsPoint, 0)) : 0;
    g_autoptr(GHashTable) own = g_hash_table_new(NULL, NULL);
    RS_ARRAY_EACH (const RsRolledCell, rolled, room->rolled)
        if (rolled->character == first)
            g_hash_table_add(own, key_of((RsPoint){rolled->x, rolled->y}));
    RS_ARRAY_EACH (const RsPoint, cell, cells)
        if (!g_hash_table_contains(own, key_of(*cell)))
            return 0;
    return first;
}

static gunichar character_in_place(const RsRoll *roll, glong place)
{
    return g_utf8_get_char(
        g_utf8_offset_to_pointer(roll->characters, place % g_utf8_strlen(roll->characters, -1)));
}

/* Moves the cells that are joined to `start` from the set `left` to `found`. */
static void take_patch(GHashTable *left, RsPoint start, GArray *found)
{
    g_array_append_val(found, start);
    for (guint i = found->len - 1; i < found->len; i++) {
        for (RsDirection side = RS_NORTH; side <= RS_WEST; side++) {
            RsPoint next = rs_point_step(g_array_index(found, RsPoint, i), side);
            if (g_hash_table_remove(left, key_of(next)))
                g_array_append_val(found, next);
        }
    }
}

static void give_cells(RsRoom *room, const RsRoll *roll, const GArray *cells)
{
    g_autoptr(GHashTable) left = g_hash_table_new(NULL, NULL);
    g_autoptr(GArray) patch = g_array_new(FALSE, FALSE, sizeof(RsPoint));
    glong patches = 0;
    rs_room_set_rolled(room, cells, 0);
    RS_ARRAY_EACH (const RsPoint, cell, cells)
        g_hash_table_add(left, key_of(*cell));
    RS_ARRAY_EACH (const RsPoint, cell, cells) {
        if (!g_hash_table_remove(left, key_of(*cell)))
            continue;
        gunichar character = character_in_place(roll, patches++);
        take_patch(left, *cell, g_array_set_size(patch, 0));
        RS_ARRAY_EACH (const RsPoint, own, patch)
            g_array_append_vals(room->rolled, &(RsRolledCell){own->x, own->y, character}, 1);
    }
    rs_room_drop_unused_rolls(room);
}

/* The cells of a character that goes get one of those that stay. */
static void set_groups(RsRoom *room, RsRoll *roll, int groups)
{
    while (g_utf8_strlen(roll->characters, -1) < groups) {
        GString *more = g_string_new(roll->characters);
        g_string_append_unichar(more, rs_room_spare_character(room, NULL));
        g_free(roll->characters);
        roll->characters = g_string_free(more, FALSE);
    }
    char *cut = g_utf8_offset_to_pointer(roll->characters, groups);
    RS_ARRAY_EACH (RsRolledCell, cell, room->rolled)
        if (g_utf8_strchr(cut, -1, cell->character))
            cell->character = g_utf8_get_char(roll->characters);
    *cut = '\0';
}

/* The reader of files is the judge of rolls. */
static gboolean reads_back(const RsRoom *room, GError **error)
{
    RsRoom fresh = *room;
    fresh.source = NULL;
    g_autoptr(GError) cause = NULL;
    g_autoptr(GBytes) bytes = rs_room_print(&fresh);
    g_autoptr(RsRoom) read = rs_room_parse(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes),
                                           NULL, room->markers, &cause);
    return read || rs_error_at(error, NULL, 0, 0, "%s", rs_error_cause(cause));
}

gunichar rs_roll_edit_apply(RsRoomDocument *document, const RsRollEdit *edit, GError **error)
{
    g_autoptr(RsRoom) room = rs_room_copy(rs_room_document_room(document));
    if (edit->replaces && !rs_room_find_roll(room, edit->replaces))
        return rs_error_at(error, NULL, 0, 0, "the room no longer has this roll");
    if (!edit->replaces)
        g_array_append_vals(room->rolls, &(RsRoll){g_strdup(""), .outcomes = rs_odds_new()}, 1);
    RsRoll *roll = edit->replaces ? rs_room_find_roll(room, edit->replaces)
                                  : &g_array_index(room->rolls, RsRoll, room->rolls->len - 1);
    RsRoll old = *roll, wanted = edit->roll;
    wanted.characters = old.characters;
    wanted.line = old.line;
    wanted.column = old.column;
    *roll = rs_roll_copy(&wanted);
    g_free(old.characters);
    g_array_unref(old.outcomes);
    if (roll->mode == RS_ROLL_SHUFFLE || !edit->replaces)
        set_groups(room, roll, roll->mode == RS_ROLL_SHUFFLE ? MAX(edit->groups, 1) : 1);
    gunichar first = g_utf8_get_char(roll->characters);
    if (!edit->replaces)
        give_cells(room, roll, edit->cells);
    if (!reads_back(room, error))
        return 0;
    rs_room_refresh_stand_ins(room);
    rs_room_document_replace(document, edit->replaces ? "Change Roll" : "Sometimes",
                             g_steal_pointer(&room));
    return first;
}

char *rs_roll_title(const RsRoom *room, gunichar character)
{
    GString *title = g_string_new(NULL);
    RS_ARRAY_EACH (const RsOdds, outcome, rs_room_find_roll(room, character)->outcomes)
        g_string_append_printf(title, "%s%s", title->len ? " / " : "", outcome->name);
    return g_string_free(title, FALSE);
}

static guint64 find_markers(const RsRoom *room, gunichar character, GHashTable *seen)
{
    const RsRoll *roll = rs_room_find_roll(room, character);
    guint64 markers = 0;
    if (!roll || !g_hash_table_add(seen, (gpointer)roll))
        return 0;
    RS_ARRAY_EACH (const RsOdds, outcome, roll->outcomes) {
        gunichar next = rs_room_chained_character(room, outcome->name);
        int marker = next ? -1 : rs_markers_by_name(room->markers, outcome->name);
        markers |= marker < 0 ? find_markers(room, next, seen) : (guint64)1 << marker;
    }
    return markers;
}

int rs_roll_colours(const RsRoom *room, gunichar character, guint32 *colours)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    guint64 markers = find_markers(room, character, seen);
    int count = 0;
    for (int i = 0; i < room->markers->count && count < RS_ROLL_MAX_COLOURS; i++)
        if (markers >> i & 1)
            colours[count++] = room->markers->markers[i].colour;
    return count;
}

GStrv rs_roll_list_whens(const RsRoom *room, const char *own)
{
    GPtrArray *whens = g_ptr_array_new();
    RS_ARRAY_EACH (const RsRoll, roll, room->rolls) {
        gboolean is_one_outcome = roll->mode == RS_ROLL_ALL || roll->mode == RS_ROLL_SHUFFLE;
        for (const char *at = roll->characters; is_one_outcome && *at; at = g_utf8_next_char(at))
            RS_ARRAY_EACH (const RsOdds, outcome, roll->outcomes)
                g_ptr_array_add(whens, g_strdup_printf("%.*s:%s", (int)(g_utf8_next_char(at) - at),
                                                       at, outcome->name));
    }
    if (own && !g_ptr_array_find_with_equal_func(whens, own, g_str_equal, NULL))
        g_ptr_array_add(whens, g_strdup(own));
    g_ptr_array_add(whens, NULL);
    return (GStrv)g_ptr_array_free(whens, FALSE);
}

char *rs_roll_join_kinds(const GArray *kinds)
{
    GString *text = g_string_new(NULL);
    RS_ARRAY_EACH (const RsOdds, kind, kinds)
        rs_odds_append(g_string_append(text, text->len ? "|" : ""),
                       &(RsOdds){kind->name, kinds->len == 1 ? 1 : kind->weight});
    return g_string_free(text, FALSE);
}
