/* Hands presses, moves and releases on a document's cells to a tool, and mirrors what it paints.
 *
 * Signals, with the arguments that follow the painter:
 *   "options-changed" ()   Its options or its stamp are different.
 *   "ghost-changed" ()     The ghost, the selection or the pointer's cell may be different.
 *   "inspect" (int, int)   That cell was clicked with the inspect tool.
 *   "refused" (const char *, const char *)  A click did not suit that field, for that cause. */
#pragma once

#include "session/room/decoration.h"
#include "session/room/pointing.h"
#include "session/room/tool.h"

#define RS_TYPE_PAINTER (rs_painter_get_type())
G_DECLARE_FINAL_TYPE(RsPainter, rs_painter, RS, PAINTER, GObject)

typedef struct {
    const RsTool *tool;
    guint8 marker;
    gunichar roll; /* the roll character that is painted in its place, or 0 */
    int size;
    gboolean filled;
    gboolean mirror_x, mirror_y; /* left to right, and top to bottom */
} RsPainterOptions;

/* Read the fields freely; change them through the functions. */
/* Points count from the room's origin, so that they stay on their cells when the room grows. */
struct _RsPainter {
    GObject parent;
    RsRoomDocument *document;
    RsSelection *selection;
    RsPainterOptions options;
    RsRoom *stamp;
    RsDecoration decoration;
    RsObjectSelection *objects; /* the same for as long as the painter lives */
    char *kind;                 /* that the object tool places; NULL while it only selects */
    RsPointing *pointing;       /* while it is not NULL, clicks go to it and to no tool */
    RsRoom *part;               /* that the part tool places, in the room's markers; else NULL */
    char *part_file;
    int slot; /* see rs_painter_slot() */
    guint slot_count;
    RsPlace within; /* where the pointer is in its cell, from 0 to 1 */
    double reach;
    gboolean control;
    const RsTool *held; /* whose gesture is under way, or NULL */
    gpointer state;
    RsPoint pointer, pressed, last_painted;
    gboolean has_pointer, has_painted, shift;
    RsPoint mirror_sum; /* of a point and its mirror image */
};

/* It starts with a brush of one wall cell. */
RsPainter *rs_painter_new(void);

/* Keeps a reference. `document` may be NULL; then there is no selection either. */
void rs_painter_set_document(RsPainter *self, RsRoomDocument *document);

void rs_painter_set_options(RsPainter *self, RsPainterOptions options);
void rs_painter_choose_tool(RsPainter *self, const RsTool *tool);
/* Takes `stamp`, and the brush. */
void rs_painter_choose_stamp(RsPainter *self, RsRoom *stamp);
/* Also drops the stamp, and takes the brush if the tool would not paint the marker. */
void rs_painter_choose_marker(RsPainter *self, guint8 marker);
/* The same for a roll of the room. */
void rs_painter_choose_roll(RsPainter *self, gunichar character);
/* Takes the part tool, to place `part` once. `file` is as a slot names it. */
void rs_painter_choose_part(RsPainter *self, const RsRoom *part, const char *file);
/* By its place in the room's `slots`, or none for a negative one. It drops the chosen part. */
void rs_painter_select_slot(RsPainter *self, int place);
/* The selected slot, or NULL. It stays selected while the number of slots is the same. */
const RsPartSlot *rs_painter_slot(RsPainter *self);
/* Takes the object tool, to place objects of that kind; or, for NULL, to select them. */
void rs_painter_choose_kind(RsPainter *self, const char *kind);
/* Has the next clicks give a field of `owner` its value (pointing.h). A NULL `field` ends that, and
 * so does Escape, another tool, another selection or any other edit. */
void rs_painter_point(RsPainter *self, const RsOwner *owner, const RsField *field);
/* What the brush paints in place of the marker, or NULL. */
const RsRoom *rs_painter_stamp(RsPainter *self);

/* The pointer is at `cell`, with or without a button down. */
void rs_painter_move(RsPainter *self, RsPoint cell, gboolean shift);
/* After a move, for a pointer that is finer than cells: where it is in its cell, from 0 to 1; how
 * near to an edge it takes that, in cells; and whether Ctrl is down. */
void rs_painter_aim(RsPainter *self, RsPlace within, double reach, gboolean control);
void rs_painter_leave(RsPainter *self);
/* At the cell of the last move, with `tool` or, for NULL, the chosen one. */
void rs_painter_press(RsPainter *self, const RsTool *tool);
void rs_painter_release(RsPainter *self);
gboolean rs_painter_is_pressed(RsPainter *self);
/* Takes back the gesture under way, else ends the pointing, else drops the stamp, else the chosen
 * kind, else the selection. */
void rs_painter_escape(RsPainter *self);
/* Flips or rotates the stamp, else the selection, else the whole room. */
void rs_painter_turn(RsPainter *self, RsTurn turn);
/* Deletes what is selected, as the step `label`. */
void rs_painter_erase(RsPainter *self, const char *label);

/* The sum of any cell and its mirror image. A mirror stands in the middle of what was painted when
 * it was switched on. */
RsPoint rs_painter_mirror_sum(RsPainter *self);

gboolean rs_painter_pointer(RsPainter *self, RsPoint *cell);
/* What pressing or releasing now would paint (RsRun), at least as far as it lies in `limit`. */
GArray *rs_painter_ghost(RsPainter *self, RsRect limit);
/* The objects (RsObject) that pressing or releasing now would place, or the selected ones as it
 * would leave them. */
GArray *rs_painter_preview(RsPainter *self);
/* The edges of an area that a press would drag: on each axis -1 for the first, 1 for the last, or
 * 0.
 */
RsPoint rs_painter_edges(RsPainter *self);
/* The rectangle that is being dragged out or moved; else empty. */
RsRect rs_painter_dragged(RsPainter *self);

/* For hooks: paints the tool's plan and its mirror images as one step, or adds them to `runs`. */
void rs_painter_paint(RsGesture *gesture);
void rs_painter_plan(RsGesture *gesture, GArray *runs);
