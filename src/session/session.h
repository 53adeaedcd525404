/* All that the editor knows, with no display: the open library, the theme, and the documents being
 * edited. It follows what other programs do to their files. Main thread only.
 *
 * Signals, with the arguments that follow the session:
 *   "room-changed" (const char *)   The room at that path is different: after a gesture or an undo,
 *                                   or because its file changed.
 *   "room-saved" (const char *)     ...and is open, with no unsaved edits.
 *   "parts-changed" (gboolean)      A part may be different; with TRUE, another program wrote one.
 *   "current-room-changed" ()       `document` is another one.
 *   "notice" (const char *)         A passing message for the designer, in plain text.
 *   "history-changed" (const RsLibraryChange *)
 *                                   That change was applied or undone; with NULL, all were
 *                                   forgotten because another library was opened.
 *   "report" (const char *, const char *)  The heading and text of a failure that must be read.
 * The parts have signals of their own.
 *
 * Every path that the session gives out, those of the library's entries too, is absolute. */
#pragma once

#include "session/document/documents.h"
#include "session/library/catalog.h"
#include "session/library/library_history.h"
#include "session/library/open_library.h"
#include "session/play/play_order.h"
#include "session/preferences.h"
#include "session/room/room_document.h"

#define RS_TYPE_SESSION (rs_session_get_type())
G_DECLARE_FINAL_TYPE(RsSession, rs_session, RS, SESSION, GObject)

/* It owns its parts. */
struct _RsSession {
    GObject parent;
    RsOpenLibrary *open_library;
    RsDocuments *documents;
    RsPreferences *preferences;
    RsRoomDocument *document; /* the current room, or NULL */
    RsPoint pointer;          /* its cell under the pointer or the keyboard cursor */
    gboolean has_pointer;
    RsLibraryHistory *history;
    RsDungeonChoice dungeon_choice;
    RsRoomSource *parts; /* the parts as they now stand: another with each "parts-changed" */
    RsCatalog *catalog;  /* NULL until rs_session_catalog() */
};

/* Preferences and drafts are kept in the user's state folder. */
RsSession *rs_session_new(void);
/* The last call before the program ends: it saves the preferences, and finishes the drafts of
 * documents that are still unsaved. */
void rs_session_close(RsSession *self);

/* Opens a library, or the library around a room, and recovers its drafts. `room` receives the path
 * of the room to show first, or NULL; the caller frees it. On failure nothing changes. Unsaved
 * edits in the library that was open stay open. */
gboolean rs_session_open(RsSession *self, const char *path, char **room, GError **error);
/* Never NULL once one was opened; borrowed until the next "library-changed". A thread needs its own
 * copy of the paths and its own reference to the marker sets. */
RsLibrary *rs_session_library(RsSession *self);
/* It is made, and starts to read every room, when it is first asked for. */
RsCatalog *rs_session_catalog(RsSession *self);
/* Lists the library again and reloads the open rooms whose files changed, before it returns. Call
 * it after writing files, rather than wait for the watcher. */
void rs_session_rescan(RsSession *self);

/* The last theme that loaded; NULL only when none ever did. Borrowed until "theme-changed". */
const RsTheme *rs_session_theme(RsSession *self);
/* The themes to choose from, the chosen one among them. The caller frees the list. */
GStrv rs_session_theme_list(RsSession *self);
/* Chooses a theme, or loads the chosen one again. It becomes the library's `settings.theme`, which
 * is saved if the library has a settings file. */
void rs_session_set_theme(RsSession *self, const char *spec);

/* Makes the room at `path` the current one. On failure nothing changes. */
gboolean rs_session_open_room(RsSession *self, const char *path, GError **error);
/* The current room as it now stands, or NULL. Borrowed until the main loop runs again. */
const RsRoom *rs_session_room(RsSession *self);
/* The room at `path` if it has unsaved edits, else NULL. Borrowed likewise. */
const RsRoom *rs_session_unsaved_room(RsSession *self, const char *path);
/* Every room as it now stands, saved or not, for any thread. The caller unrefs it. */
RsRoomSource *rs_session_rooms(RsSession *self);
/* The open library's parts, saved or not, for any thread that holds a reference to `parts`. */
RsParts *rs_session_parts(RsSession *self);
/* The open document for `path`, or NULL. Edits made through it can be undone on the room page. */
RsRoomDocument *rs_session_find_document(RsSession *self, const char *path);
/* Call it after renaming a room's file, so that its edits and undo steps follow; with a NULL `to`
 * after deleting it. */
void rs_session_room_moved(RsSession *self, const char *from, const char *to);
