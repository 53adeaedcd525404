#include "editor/dialog.h"

#include "editor/display.h"
#include "editor/widget.h"

#define TICK_MS 80
/* Work that ends sooner than this shows no progress. */
#define PATIENCE (G_USEC_PER_SEC / 3)
#define REPORT_MAX_ERRORS 500
#define MESSAGE_LINES 5
#define TOOLTIP_LINES 20

struct RsJob {
    RsDialog *dialog;
    const RsJobKind *kind;
    gpointer data;
    GCancellable *cancellable;
    int done, total; /* atomic */
    gint64 began;
    guint ticker;
    void (*again)(gpointer data); /* or NULL */
};

struct _RsDialog {
    AdwWindow parent;
    GtkWidget *cancel, *confirm, *content, *message, *progress;
    GtkBuilder *builder;
    RsJob *job;
    gboolean ready, closed;
};

G_DEFINE_FINAL_TYPE(RsDialog, rs_dialog, ADW_TYPE_WINDOW)

static void update_controls(RsDialog *self)
{
    RsJobManner manner = self->job ? self->job->kind->manner : RS_JOB_ASIDE;
    gtk_widget_set_sensitive(self->content, manner == RS_JOB_ASIDE);
    gtk_widget_set_sensitive(self->cancel, manner != RS_JOB_CERTAIN);
    gtk_widget_set_sensitive(self->confirm, self->ready && !self->job);
}

static void leave_only_close(RsDialog *self)
{
    gtk_widget_hide(self->confirm);
    gtk_button_set_label(GTK_BUTTON(self->cancel), "_Close");
    self->ready = FALSE;
}

static void abandon(RsDialog *self)
{
    self->closed = TRUE;
    if (self->job)
        g_cancellable_cancel(self->job->cancellable);
}

/* A job can keep the dialog alive for longer than its parent, to which GTK holds a bare pointer. */
static void on_parent_destroyed(RsDialog *self)
{
    abandon(self);
    gtk_window_set_transient_for(GTK_WINDOW(self), NULL);
}

RsDialog *rs_dialog_new(GtkWidget *parent, const char *title, const char *confirm, const char *form)
{
    RsDialog *self = g_object_new(RS_TYPE_DIALOG, "title", title, "transient-for",
                                  gtk_widget_get_root(parent), NULL);
    rs_follow(self, gtk_widget_get_root(parent), "destroy", on_parent_destroyed);
    if (confirm)
        gtk_button_set_label(GTK_BUTTON(self->confirm), confirm);
    else if (form)
        leave_only_close(self);
    else
        gtk_widget_hide(self->confirm);
    if (form) {
        g_autofree char *resource = g_strconcat(RS_RESOURCES, form, ".ui", NULL);
        self->builder = gtk_builder_new_from_resource(resource);
        adw_bin_set_child(ADW_BIN(self->content), rs_dialog_get(self, "form"));
    }
    return self;
}

gpointer rs_dialog_get(RsDialog *self, const char *id)
{
    return gtk_builder_get_object(self->builder, id);
}

void rs_dialog_connect(RsDialog *self, const char *id, const char *signal, GCallback callback)
{
    gpointer data = g_object_get_data(G_OBJECT(self), "owned");
    g_signal_connect_swapped(rs_dialog_get(self, id), signal, callback, data);
}

void rs_dialog_own(RsDialog *self, gpointer data, GDestroyNotify free_data)
{
    g_object_set_data_full(G_OBJECT(self), "owned", data, free_data);
}

void rs_dialog_set_confirm(RsDialog *self, const char *confirm)
{
    gtk_button_set_label(GTK_BUTTON(self->confirm), confirm);
}

void rs_dialog_set_ready(RsDialog *self, gboolean ready)
{
    self->ready = ready;
    update_controls(self);
}

static char *first_lines(const char *text, guint most)
{
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    guint count = g_strv_length(lines);
    GString *kept = g_string_new(NULL);
    for (guint i = 0; i < (count > most ? most - 1 : count); i++)
        g_string_append_printf(kept, "%s%s", i ? "\n" : "", lines[i]);
    if (count > most)
        g_string_append_printf(kept, "\n…and %u more", count - most + 1);
    return g_string_free(kept, FALSE);
}

void rs_dialog_say(RsDialog *self, const char *text)
{
    g_autofree char *valid = g_utf8_make_valid(text ? text : "", -1);
    g_autofree char *shown = first_lines(valid, MESSAGE_LINES);
    g_autofree char *more = first_lines(valid, TOOLTIP_LINES);
    gtk_label_set_text(GTK_LABEL(self->message), shown);
    gtk_widget_set_tooltip_text(self->message, g_str_equal(shown, valid) ? NULL : more);
    gtk_widget_set_visible(self->message, text != NULL);
    gtk_widget_remove_css_class(self->message, "error");
}

void rs_dialog_complain(RsDialog *self, const GError *error)
{
    rs_dialog_say(self, error ? error->message : NULL);
    gtk_widget_add_css_class(self->message, "error");
}

void rs_dialog_report(RsDialog *self, const char *heading, const GPtrArray *errors)
{
    g_autoptr(GString) text = g_string_new(NULL);
    for (guint i = 0; i < MIN(errors->len, REPORT_MAX_ERRORS); i++)
        g_string_append_printf(text, "%s%s", i ? "\n\n" : "",
                               ((GError *)errors->pdata[i])->message);
    if (errors->len > REPORT_MAX_ERRORS)
        g_string_append_printf(text, "\n\n…and %u more", errors->len - REPORT_MAX_ERRORS);
    rs_dialog_report_text(self, heading, text->str);
}

void rs_dialog_report_text(RsDialog *self, const char *heading, const char *text)
{
    g_autoptr(GtkBuilder) builder = rs_build("dialog_report.ui");
    gtk_label_set_text(rs_built(builder, "heading"), heading);
    rs_display_text(gtk_builder_get_object(builder, "lines"), "%s", text);
    leave_only_close(self);
    gtk_widget_grab_focus(self->cancel);
    adw_bin_set_child(ADW_BIN(self->content), rs_built(builder, "form"));
    rs_dialog_say(self, NULL);
    gtk_window_present(GTK_WINDOW(self));
}

void rs_dialog_finish(RsDialog *self, RsWorkspace *workspace, const char *text, const char *path)
{
    g_autoptr(GVariant) target = g_variant_ref_sink(g_variant_new_bytestring(path));
    g_autofree char *show = g_action_print_detailed_name("win.show-file", target);
    rs_workspace_toast_action(workspace, text, "Show", show);
    gtk_window_destroy(GTK_WINDOW(self));
}

static gboolean show_progress(gpointer data)
{
    RsJob *job = data;
    RsDialog *self = job->dialog;
    if (self->closed || g_get_monotonic_time() - job->began < PATIENCE)
        return G_SOURCE_CONTINUE;
    GtkProgressBar *bar = GTK_PROGRESS_BAR(self->progress);
    int done = g_atomic_int_get(&job->done), total = g_atomic_int_get(&job->total);
    g_autofree char *counted = g_strdup_printf("%s %d of %d", job->kind->doing, done, total);
    gtk_progress_bar_set_text(bar, total > 1 ? counted : job->kind->doing);
    if (total > 1)
        gtk_progress_bar_set_fraction(bar, MIN((double)done / total, 1));
    else
        gtk_progress_bar_pulse(bar);
    gtk_widget_show(self->progress);
    if (!gtk_widget_get_visible(GTK_WIDGET(self)))
        gtk_window_present(GTK_WINDOW(self));
    return G_SOURCE_CONTINUE;
}

static void finish_job(GObject *source, GAsyncResult *result, gpointer data)
{
    g_autofree RsJob *job = data;
    g_autoptr(RsDialog) self = job->dialog;
    g_source_remove(job->ticker);
    g_object_unref(job->cancellable);
    self->job = NULL;
    if (!self->closed) {
        gtk_widget_hide(self->progress);
        update_controls(self);
        (job->again ? job->again : job->kind->done)(job->data);
    }
}

static void work(GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
    RsJob *job = data;
    job->kind->work(job, job->data);
    g_task_return_boolean(task, TRUE);
}

void rs_dialog_run(RsDialog *self, const RsJobKind *kind, gpointer data)
{
    g_return_if_fail(!self->job);
    self->job = g_new(RsJob, 1);
    *self->job = (RsJob){g_object_ref(self), kind, data, g_cancellable_new(),
                         .began = g_get_monotonic_time()};
    self->job->ticker = g_timeout_add(TICK_MS, show_progress, self->job);
    update_controls(self);
    /* The dialog is not the task's source, which the other thread might be the last to release. */
    g_autoptr(GTask) task = g_task_new(NULL, NULL, finish_job, self->job);
    g_task_set_task_data(task, self->job, NULL);
    g_task_run_in_thread(task, work);
}

gboolean rs_dialog_is_working(RsDialog *self)
{
    return self->job != NULL;
}

gboolean rs_dialog_supersede(RsDialog *self, void (*again)(gpointer data))
{
    if (self->job)
        self->job->again = again;
    return self->job != NULL;
}

GCancellable *rs_job_cancellable(RsJob *job)
{
    return job->cancellable;
}

void rs_job_progress(guint done, guint total, gpointer job)
{
    g_atomic_int_set(&((RsJob *)job)->done, (int)done);
    g_atomic_int_set(&((RsJob *)job)->total, (int)total);
}

static gboolean close_request(GtkWindow *window)
{
    RsJob *job = RS_DIALOG(window)->job;
    if (job && job->kind->manner == RS_JOB_STOPPABLE)
        g_cancellable_cancel(job->cancellable);
    return job && job->kind->manner != RS_JOB_ASIDE;
}

static void on_confirm(RsDialog *self)
{
    if (self->ready && !self->job)
        g_signal_emit_by_name(self, "confirm");
}

/* A window that is destroyed while a job holds it is not disposed until later, but is unrealized.
 */
static void unrealize(GtkWidget *widget)
{
    abandon(RS_DIALOG(widget));
    GTK_WIDGET_CLASS(rs_dialog_parent_class)->unrealize(widget);
}

static void finalize(GObject *object)
{
    g_clear_object(&RS_DIALOG(object)->builder);
    G_OBJECT_CLASS(rs_dialog_parent_class)->finalize(object);
}

static void rs_dialog_class_init(RsDialogClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    G_OBJECT_CLASS(class)->finalize = finalize;
    GTK_WINDOW_CLASS(class)->close_request = close_request;
    widget_class->unrealize = unrealize;
    rs_template(class, "dialog.ui");
    rs_template_children(class, RsDialog, cancel, confirm, content, message, progress);
    rs_template_handlers(class, on_confirm);
    gtk_widget_class_add_binding_action(widget_class, GDK_KEY_Escape, 0, "window.close", NULL);
    RS_SIGNAL(class, "confirm", 0);
}

static void rs_dialog_init(RsDialog *self)
{
    self->ready = TRUE;
    gtk_widget_init_template(GTK_WIDGET(self));
}
