#include "session/room/selection.h"

#include "session/room/clip.h"

struct RsSelection {
    RsRoomDocument *document;
    RsRect place;         /* counted from the room's origin */
    RsRoom *clip, *under; /* while it floats */
    gboolean editing;
};

static void stop_floating(RsSelection *selection)
{
    g_clear_pointer(&selection->clip, rs_room_free);
    g_clear_pointer(&selection->under, rs_room_free);
}

static void on_changed(RsSelection *selection)
{
    if (!selection->editing)
        stop_floating(selection);
}

RsSelection *rs_selection_new(RsRoomDocument *document)
{
    RsSelection *selection = g_new0(RsSelection, 1);
    selection->document = document;
    g_signal_connect_swapped(document, "changed", G_CALLBACK(on_changed), selection);
    return selection;
}

void rs_selection_free(RsSelection *selection)
{
    g_signal_handlers_disconnect_by_data(selection->document, selection);
    stop_floating(selection);
    g_free(selection);
}

RsRect rs_selection_cells(const RsSelection *selection)
{
    const RsRoom *room = rs_room_document_room(selection->document);
    RsRect cells = rs_rect_shift(selection->place, room->origin.x, room->origin.y);
    return rs_rect_intersect(cells, rs_room_bounds(room));
}

static void set_place(RsSelection *selection, RsRect cells)
{
    RsPoint origin = rs_room_document_room(selection->document)->origin;
    selection->place = rs_rect_shift(cells, -origin.x, -origin.y);
}

void rs_selection_set(RsSelection *selection, RsRect cells)
{
    stop_floating(selection);
    set_place(selection,
              rs_rect_intersect(cells, rs_room_bounds(rs_room_document_room(selection->document))));
}

RsRoom *rs_selection_copy(const RsSelection *selection)
{
    if (selection->clip)
        return rs_room_copy(selection->clip);
    RsRect cells = rs_selection_cells(selection);
    if (rs_rect_is_empty(cells))
        return NULL;
    return rs_clip_take(rs_room_document_room(selection->document), cells);
}

/* Makes it float, unless nothing is selected. */
static gboolean lift(RsSelection *selection)
{
    RsRect cells = rs_selection_cells(selection);
    if (!selection->clip && !rs_rect_is_empty(cells)) {
        set_place(selection, cells);
        selection->clip = rs_selection_copy(selection);
        selection->under = rs_room_copy(rs_room_document_room(selection->document));
        rs_clip_clear(selection->under, cells);
    }
    return selection->clip != NULL;
}

static void put_down(RsSelection *selection, const char *label)
{
    RsRoom *room = rs_room_copy(selection->under);
    RsPoint at = {selection->place.x + room->origin.x, selection->place.y + room->origin.y};
    rs_clip_put(room, selection->clip, at);
    selection->editing = TRUE;
    rs_room_document_replace(selection->document, label, room);
    selection->editing = FALSE;
}

void rs_selection_delete(RsSelection *selection, const char *label)
{
    if (!lift(selection))
        return;
    RsRoom *under = g_steal_pointer(&selection->under);
    rs_selection_set(selection, (RsRect){0});
    rs_room_drop_unused_rolls(under);
    rs_room_document_replace(selection->document, label, under);
}

void rs_selection_move(RsSelection *selection, int dx, int dy)
{
    if ((dx == 0 && dy == 0) || !lift(selection))
        return;
    selection->place.x += dx;
    selection->place.y += dy;
    put_down(selection, "Move");
}

gboolean rs_selection_turn(RsSelection *selection, RsTurn turn)
{
    if (rs_rect_is_empty(rs_selection_cells(selection)) || !lift(selection))
        return FALSE;
    rs_room_turn(selection->clip, turn);
    RsRect old = selection->place;
    int width = selection->clip->width, height = selection->clip->height;
    selection->place =
        (RsRect){old.x + (old.width - width) / 2, old.y + (old.height - height) / 2, width, height};
    put_down(selection, turn & RS_TURN_DIAGONAL ? "Rotate" : "Flip");
    return TRUE;
}

gboolean rs_selection_paste(RsSelection *selection, const char *text, RsPoint at, GError **error)
{
    const RsRoom *room = rs_room_document_room(selection->document);
    g_autoptr(RsRoom) read = rs_room_parse(text, strlen(text), "clipboard", room->markers, error);
    if (!read)
        return FALSE;
    stop_floating(selection);
    selection->clip = rs_clip_take(read, rs_room_bounds(read));
    selection->under = rs_room_copy(room);
    set_place(selection, (RsRect){at.x, at.y, read->width, read->height});
    put_down(selection, "Paste");
    return TRUE;
}
