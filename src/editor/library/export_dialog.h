/* Exporting from the editor: the form, and the job with its progress and errors. Rooms go out as
 * they stand, unsaved edits included. */
#pragma once

#include "batch/export.h"
#include "editor/workspace.h"

/* Asks how to export the library, keeps the answers in its roomsmith.json, and exports it. */
void rs_export_dialog_open_library(GtkWidget *parent, RsWorkspace *workspace);
/* The same, but only `items` (RsRoomItem) are exported this time. */
void rs_export_dialog_open_rooms(GtkWidget *parent, RsWorkspace *workspace, const GPtrArray *items);

/* Whether the library's settings say where and how to export it. */
gboolean rs_export_dialog_can_repeat(RsWorkspace *workspace);
/* Exports the library by those settings, and returns the dialog, which stays hidden unless that is
 * slow or fails. The rooms whose paths are in the set `first` are written first. */
GtkWidget *rs_export_dialog_repeat(GtkWidget *parent, RsWorkspace *workspace, GHashTable *first);

/* Something else to export, whose rooms bring their own themes. */
typedef struct {
    const char *title;
    const char *out; /* the folder to suggest; it may be relative to the library's root */
    /* Adds the rooms and files, on the main thread, each time the form is confirmed. */
    void (*add)(RsExport *job, gpointer data);
    gpointer data;
    GDestroyNotify free_data; /* called when the dialog is gone; may be NULL */
} RsExportSubject;

/* The form starts from the library's settings, and does not change them. */
void rs_export_dialog_open(GtkWidget *parent, RsWorkspace *workspace,
                           const RsExportSubject *subject);
