/* What every page of the window shares: the open library, the theme, and the rooms being edited.
 * It watches their files and follows what other programs do to them. Main thread only.
 *
 * Signals, with the arguments that follow the workspace:
 *   "library-changed" ()            rs_workspace_library() is a new one: another folder was opened,
 *                                   or rooms, folders, settings or marker sets came or went. The
 *                                   old one stays valid until the handlers have run.
 *   "room-changed" (const char *)   The room at that path is different: after a gesture or an undo,
 *                                   or because its file changed.
 *   "room-saved" (const char *)     The room at that path has no unsaved edits any more.
 *   "current-room-changed" ()       rs_workspace_document() is another one.
 *   "cell-wanted" (const RsPoint *) The room page is to show that cell.
 *   "theme-changed" ()              rs_workspace_theme() or rs_workspace_theme_error() is
 * different.
 * The window serves the requests below through "page-wanted", "toast" and "report".
 *
 * Every path that the workspace gives out, those of the library's entries too, is absolute. */
#pragma once

#include "model/library.h"
#include "session/preferences.h"
#include "session/room/open_rooms.h"
#include "theme/theme.h"

#include <gtk/gtk.h>

#define RS_TYPE_WORKSPACE (rs_workspace_get_type())
G_DECLARE_FINAL_TYPE(RsWorkspace, rs_workspace, RS, WORKSPACE, GObject)

RsWorkspace *rs_workspace_new(void);
RsOpenRooms *rs_workspace_open_rooms(RsWorkspace *self);
/* It is saved when a library opens and when the workspace closes. */
RsPreferences *rs_workspace_preferences(RsWorkspace *self);
/* The last call before the program ends: it finishes the drafts of rooms that are still unsaved. */
void rs_workspace_close(RsWorkspace *self);

/* Opens a library, or a room and the library around it. On failure nothing changes. Unsaved edits
 * in the library that was open stay open. */
gboolean rs_workspace_open(RsWorkspace *self, const char *path, GError **error);

/* The library. Never NULL once a page exists; borrowed until the next "library-changed". A thread
 * needs its own copy of the paths and its own reference to the marker sets. */
RsLibrary *rs_workspace_library(RsWorkspace *self);
/* Lists the library again and reloads the open rooms whose files changed, before it returns. Call
 * it after writing files, rather than wait for the watcher. */
void rs_workspace_rescan(RsWorkspace *self);

/* The last theme that loaded; NULL only when none ever did. Borrowed until "theme-changed". */
const RsTheme *rs_workspace_theme(RsWorkspace *self);
/* Why the chosen theme does not load now, or NULL. The window shows it. */
const GError *rs_workspace_theme_error(RsWorkspace *self);
/* The chosen theme, as rs_theme_open() takes it with the library's root as the base. */
const char *rs_workspace_theme_spec(RsWorkspace *self);
/* The themes to choose from, the chosen one among them. The caller frees the list. */
GStrv rs_workspace_theme_list(RsWorkspace *self);
/* Chooses a theme, or loads the chosen one again. It becomes the library's `settings.theme`, which
 * is saved if the library has a settings file. */
void rs_workspace_set_theme(RsWorkspace *self, const char *spec);

/* The room on the room page, or NULL. */
RsRoomDocument *rs_workspace_document(RsWorkspace *self);
/* Its markers as they now stand, or NULL. Borrowed until the main loop runs again. */
const RsRoom *rs_workspace_room(RsWorkspace *self);
/* The room at `path` if it has unsaved edits, else NULL. Borrowed likewise. */
const RsRoom *rs_workspace_unsaved_room(RsWorkspace *self, const char *path);
/* The room at `path` as it now stands: with its unsaved edits, else from its file. */
RsRoom *rs_workspace_copy_room(RsWorkspace *self, const char *path, GError **error);
/* Shows a room on the room page, at `cell` unless that is NULL. It reports its own failure. */
gboolean rs_workspace_open_room(RsWorkspace *self, const char *path, const RsPoint *cell);
/* The open document for `path`, or NULL. Edits made through it can be undone on the room page. */
RsRoomDocument *rs_workspace_find_document(RsWorkspace *self, const char *path);
/* Call it after renaming a room's file, so that its edits and undo steps follow; with a NULL `to`
 * after deleting it. */
void rs_workspace_room_moved(RsWorkspace *self, const char *from, const char *to);
/* Saves one room, and reports its own failure. */
gboolean rs_workspace_save_room(RsWorkspace *self, RsRoomDocument *document);
/* Saves every room with unsaved edits. It reports its own failures. */
gboolean rs_workspace_save_rooms(RsWorkspace *self);

/* The cell of the current room under the pointer or the keyboard cursor, if there is one. */
gboolean rs_workspace_pointer_cell(RsWorkspace *self, RsPoint *cell);
void rs_workspace_set_pointer_cell(RsWorkspace *self, const RsPoint *cell);

/* Saves a page's own work, reports its own failure, and says whether it worked. */
typedef gboolean (*RsSaveFunc)(gpointer owner);
/* Makes closing the window ask about `owner`'s work, called `name`. A NULL `name` ends that. */
void rs_workspace_set_unsaved(RsWorkspace *self, gpointer owner, const char *name, RsSaveFunc save);
/* The names of all that is unsaved, rooms first. The caller frees the list. */
GStrv rs_workspace_unsaved_names(RsWorkspace *self);
/* Saves all of it, and says whether that worked. */
gboolean rs_workspace_save_all(RsWorkspace *self);

/* Shows the page "library", "room", "studio", "dungeon" or "play", and returns it. A page is built
 * when it is first shown. Its keys belong in a GtkShortcutController of its own with the managed
 * scope: they then work wherever the focus is, but only while the page shows. */
GtkWidget *rs_workspace_show_page(RsWorkspace *self, const char *name);

/* A passing message in plain text. */
void rs_workspace_toast(RsWorkspace *self, const char *format, ...) G_GNUC_PRINTF(2, 3);
/* The same with a button, such as Undo, that activates a detailed action of the window. */
void rs_workspace_toast_action(RsWorkspace *self, const char *text, const char *button,
                               const char *action);
/* A failure that must be read: a dialog with a heading such as "Could Not Export". */
void rs_workspace_report(RsWorkspace *self, const char *heading, const GError *error);
