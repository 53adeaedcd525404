/* A modal dialog: a form between Cancel and one button that confirms it, a line for messages, and
 * work on another thread with its progress.
 *
 * Signal: "confirm" ()  The button was pressed. The dialog stays open until it is destroyed. */
#pragma once

#include "editor/workspace.h"

#include <adwaita.h>

#define RS_TYPE_DIALOG (rs_dialog_get_type())
G_DECLARE_FINAL_TYPE(RsDialog, rs_dialog, RS, DIALOG, AdwWindow)

/* Not shown yet. `form` names a file in ui/, without ".ui", whose object "form" is the content.
 * With a NULL `confirm` it only has a Close button; with a NULL `form` it only shows progress. */
RsDialog *rs_dialog_new(GtkWidget *parent, const char *title, const char *confirm,
                        const char *form);

/* The form's object with that id, borrowed. */
gpointer rs_dialog_get(RsDialog *self, const char *id);
/* Frees `data` once the dialog and its work are gone. */
void rs_dialog_own(RsDialog *self, gpointer data, GDestroyNotify free_data);
/* Connects a signal of the form's object `id` to `void callback(gpointer data)`, for that data. */
void rs_dialog_connect(RsDialog *self, const char *id, const char *signal, GCallback callback);

/* Renames the button that confirms it. */
void rs_dialog_set_confirm(RsDialog *self, const char *confirm);
/* Whether it can be confirmed. */
void rs_dialog_set_ready(RsDialog *self, gboolean ready);
/* Plain text under the form; NULL hides it. */
void rs_dialog_say(RsDialog *self, const char *text);
/* The same for an error, which may be NULL too. */
void rs_dialog_complain(RsDialog *self, const GError *error);
/* Shows how the work ended in place of the form: a heading over a list of GError. */
void rs_dialog_report(RsDialog *self, const char *heading, const GPtrArray *errors);
/* The same with any plain text. */
void rs_dialog_report_text(RsDialog *self, const char *heading, const char *text);
/* Destroys the dialog, and leaves a toast that offers to show the file or folder it wrote. */
void rs_dialog_finish(RsDialog *self, RsWorkspace *workspace, const char *text, const char *path);

typedef struct RsJob RsJob;

typedef enum {
    RS_JOB_STOPPABLE, /* the form waits; Cancel stops the work, and `done` is still called */
    RS_JOB_CERTAIN,   /* the form waits, and so does Cancel */
    RS_JOB_ASIDE,     /* the form stays in use; Cancel closes it, and `done` is then not called */
} RsJobManner;

typedef struct {
    const char *doing; /* "Exporting…" */
    RsJobManner manner;
    void (*work)(RsJob *job, gpointer data); /* on another thread */
    void (*done)(gpointer data);
} RsJobKind;

/* One job at a time. A dialog that is not shown comes up if the work takes a while. */
void rs_dialog_run(RsDialog *self, const RsJobKind *kind, gpointer data);
gboolean rs_dialog_is_working(RsDialog *self);
/* Whether a job is running. If so, `again` is called with its data in place of its `done`. */
gboolean rs_dialog_supersede(RsDialog *self, void (*again)(gpointer data));

/* For `work`. */
GCancellable *rs_job_cancellable(RsJob *job);
/* An RsProgress. */
void rs_job_progress(guint done, guint total, gpointer job);
