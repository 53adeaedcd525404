/* A room's undo steps. A step keeps only the cells it changed, until something else changes too:
 * then it keeps the whole room. The oldest steps go when they outgrow RS_HISTORY_MAX_BYTES. */
#pragma once

#include "model/room.h"

#define RS_HISTORY_MAX_BYTES ((gsize)128 * 1024 * 1024)

typedef struct RsHistory RsHistory;

/* Borrows `room`, which from now on changes only inside a step. */
RsHistory *rs_history_new(RsRoom *room);
void rs_history_free(RsHistory *history);

void rs_history_open(RsHistory *history, const char *label);
/* Sets a cell of the room, and says whether it was different. */
gboolean rs_history_set_cell(RsHistory *history, int x, int y, guint8 marker);
/* Call it before changing the room in any other way. */
void rs_history_keep_room(RsHistory *history);
/* Takes `room` and moves its content, but not its path and source, into the history's room. */
void rs_history_replace(RsHistory *history, RsRoom *room);
/* Says whether the step changed anything. */
gboolean rs_history_close(RsHistory *history);

/* These two return the cells that changed: an empty rectangle when anything may have. */
RsRect rs_history_cancel(RsHistory *history);
/* `steps` is -1 for undo and 1 for redo. */
RsRect rs_history_step(RsHistory *history, int steps);

/* NULL when there is no such step. */
const char *rs_history_step_label(RsHistory *history, int steps);
/* A number that is the same whenever undo and redo have led back to the same room. */
guint rs_history_state(const RsHistory *history);

/* Moves the room and every step to another marker set. */
void rs_history_set_markers(RsHistory *history, const RsMarkers *markers);
