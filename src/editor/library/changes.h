/* Making, undoing and redoing changes to the library's files from the window: off the main thread
 * when they are large, with a toast that offers to reverse them. The session keeps their history.
 */
#pragma once

#include "editor/workspace.h"

/* Gives the window the action behind the toasts' buttons, and has it offer to finish a bulk edit
 * that was interrupted. */
void rs_changes_install(RsWorkspace *workspace);

/* Takes `change`, applies it and offers Undo. It reports its own failure, and `error` when `change`
 * is NULL. A small change has been made when this returns. */
void rs_changes_apply(RsWorkspace *workspace, RsLibraryChange *change, const GError *error);

/* The same with no offer to undo, for a new room that opens at once: there it would be taken for
 * the Undo of what is painted. */
void rs_changes_apply_quietly(RsWorkspace *workspace, RsLibraryChange *change);

/* Takes `change`, which may be NULL, and gives it back unless it would rewrite a file that has
 * unsaved edits, other than that of `spared`. */
RsLibraryChange *rs_changes_spare_unsaved(RsWorkspace *workspace, RsLibraryChange *change,
                                          gconstpointer spared, GError **error);

/* Takes a change that has already been made by other means, and offers Undo. */
void rs_changes_record(RsWorkspace *workspace, RsLibraryChange *change);

/* Undoes or redoes a change, if there is one. */
void rs_changes_step(RsWorkspace *workspace, gboolean undo);

/* Whether none of `items` (RsRoomItem) has unsaved edits. If one has, it offers to save them, and
 * then activates `action` of `widget`. */
gboolean rs_changes_require_saved(RsWorkspace *workspace, const GPtrArray *items, GtkWidget *widget,
                                  const char *action);
