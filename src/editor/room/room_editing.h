/* What the parts of the room page share. The page owns all of it, and outlives them. */
#pragma once

#include "editor/workspace.h"
#include "session/room/painter.h"
#include "session/room/review.h"

typedef struct {
    RsWorkspace *workspace;
    RsPainter *painter;
    RsReview *review;
    RsPoint marked; /* the cell that was inspected or gone to, counted from the room's origin */
    gboolean has_mark;
} RsRoomEditing;

/* The room on the page, or NULL. */
static inline const RsRoom *rs_room_editing_room(const RsRoomEditing *editing)
{
    RsRoomDocument *document = editing->painter->document;
    return document ? rs_room_document_room(document) : NULL;
}

/* The marked cell, if there is one and it lies in the room. */
static inline gboolean rs_room_editing_mark(const RsRoomEditing *editing, RsPoint *cell)
{
    const RsRoom *room = rs_room_editing_room(editing);
    if (!room || !editing->has_mark)
        return FALSE;
    *cell = rs_point_add(editing->marked, room->origin);
    return rs_rect_contains(rs_room_bounds(room), cell->x, cell->y);
}
