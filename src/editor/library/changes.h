/* The changes made to the library's files from the editor, in order, for undo and redo. It makes
 * them, off the main thread when they are large, and has the open rooms follow.
 *
 * Signal: "changed" (const RsLibraryChange *)  That change was applied or undone; with NULL, all
 *                                              were forgotten because another library was opened.
 */
#pragma once

#include "editor/workspace.h"
#include "session/library/library_change.h"

#define RS_TYPE_CHANGES (rs_changes_get_type())
G_DECLARE_FINAL_TYPE(RsChanges, rs_changes, RS, CHANGES, GObject)

/* The workspace's own, which the workspace owns. */
RsChanges *rs_changes_for(RsWorkspace *workspace);
/* Gives it the window for its dialogs, and the window the action behind its toasts' buttons. */
void rs_changes_install(RsChanges *self, GtkApplicationWindow *window);

/* Takes `change`, applies it and offers Undo. It reports its own failure, and `error` when `change`
 * is NULL. A small change has been made when this returns. */
void rs_changes_apply(RsChanges *self, RsLibraryChange *change, const GError *error);

/* The same with no offer to undo, for a new room that opens at once: there it would be taken for
 * the Undo of what is painted. */
void rs_changes_apply_quietly(RsChanges *self, RsLibraryChange *change);

/* Takes a change that has already been made by other means, and offers Undo. */
void rs_changes_record(RsChanges *self, RsLibraryChange *change);

/* The label of the change that would be undone or redone, or NULL. */
const char *rs_changes_undo_label(RsChanges *self);
const char *rs_changes_redo_label(RsChanges *self);
void rs_changes_undo(RsChanges *self);
void rs_changes_redo(RsChanges *self);

/* Whether none of `items` (RsRoomItem) has unsaved edits. If one has, it offers to save them, and
 * then activates `action` of `widget`. */
gboolean rs_changes_require_saved(RsChanges *self, const GPtrArray *items, GtkWidget *widget,
                                  const char *action);
