/* What the parts of the room page share. The page owns all of it, and outlives them. */
#pragma once

#include "edit/painter.h"
#include "edit/review.h"
#include "editor/workspace.h"

typedef struct {
    RsWorkspace *workspace;
    RsPainter *painter;
    RsReview *review;
    RsPoint marked; /* the cell that was inspected or gone to, counted from the room's origin */
    gboolean has_mark;
} RsEasel;

/* The room on the page, or NULL. */
static inline const RsRoom *rs_easel_room(const RsEasel *easel)
{
    RsDocument *document = rs_painter_document(easel->painter);
    return document ? rs_document_room(document) : NULL;
}

/* The marked cell, if there is one and it lies in the room. */
static inline gboolean rs_easel_mark(const RsEasel *easel, RsPoint *cell)
{
    const RsRoom *room = rs_easel_room(easel);
    if (!room || !easel->has_mark)
        return FALSE;
    *cell = (RsPoint){easel->marked.x + room->origin.x, easel->marked.y + room->origin.y};
    return rs_rect_contains(rs_room_bounds(room), cell->x, cell->y);
}

/* Takes `room`, an edited copy of the room on the page, as one undo step. */
static inline void rs_easel_replace(const RsEasel *easel, const char *label, RsRoom *room)
{
    rs_document_replace(rs_painter_document(easel->painter), label, room);
}
