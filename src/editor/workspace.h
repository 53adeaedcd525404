/* What every page of the window shares: the session, and the way to show pages, toasts and reports.
 *
 * Signal: "cell-wanted" (const RsPoint *)  The room page is to show that cell.
 * The window serves the requests below through "page-wanted", "toast" and the session's "report".
 */
#pragma once

#include "editor/library/thumbnails.h"

#define RS_TYPE_WORKSPACE (rs_workspace_get_type())
G_DECLARE_FINAL_TYPE(RsWorkspace, rs_workspace, RS, WORKSPACE, GObject)

struct _RsWorkspace {
    GObject parent;
    RsSession *session;
    RsThumbnails *thumbnails;
    GtkWidget *window;                 /* weak */
    char *import_path, *import_legend; /* what was last imported, and with which legend; or NULL */
};

/* Does rs_session_open(), shows the first room or else the library, and saves the preferences. */
gboolean rs_workspace_open(RsWorkspace *self, const char *path, GError **error);
/* Shows a room on the room page, at `cell` unless that is NULL. It reports its own failure. */
gboolean rs_workspace_open_room(RsWorkspace *self, const char *path, const RsPoint *cell);
/* Saves an RsDocument, or all unsaved ones of the subclass `type`. They report their own failure.
 */
gboolean rs_workspace_save(RsWorkspace *self, gpointer document);
gboolean rs_workspace_save_all(RsWorkspace *self, GType type);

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
