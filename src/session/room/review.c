#include "session/room/review.h"

#include "check/check.h"
#include "roll/possible.h"
#include "session/signal.h"

#include <gio/gio.h>

#define WHOLE_CHECK_DELAY_MS 60

typedef struct {
    RsRoom *room;
    RsTheme *theme;
    RsProblemSet off;
} Job;

G_DEFINE_FINAL_TYPE(RsReview, rs_review, G_TYPE_OBJECT)

static void drop_subject(RsReview *self)
{
    if (self->document)
        g_signal_handlers_disconnect_by_data(self->document, self);
    g_clear_object(&self->document);
    g_clear_pointer(&self->theme, rs_theme_unref);
    g_clear_handle_id(&self->timer, g_source_remove);
}

static void rs_review_finalize(GObject *object)
{
    RsReview *self = RS_REVIEW(object);
    drop_subject(self);
    g_clear_pointer(&self->example, rs_example_unref);
    g_array_unref(self->problems);
    G_OBJECT_CLASS(rs_review_parent_class)->finalize(object);
}

static void rs_review_class_init(RsReviewClass *class)
{
    G_OBJECT_CLASS(class)->finalize = rs_review_finalize;
    RS_SIGNAL(class, "changed", 0);
    RS_SIGNAL(class, "roll-changed", 0);
}

static void rs_review_init(RsReview *self)
{
    self->problems = rs_problems_new();
}

RsReview *rs_review_new(void)
{
    return g_object_new(RS_TYPE_REVIEW, NULL);
}

static void take_problems(RsReview *self, GArray *problems)
{
    g_array_unref(self->problems);
    self->problems = problems;
    g_signal_emit_by_name(self, "changed");
}

static void job_free(gpointer data)
{
    Job *job = data;
    rs_room_free(job->room);
    g_clear_pointer(&job->theme, rs_theme_unref);
    g_free(job);
}

static void check_in_thread(GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
    const Job *job = data;
    GArray *problems = rs_check_room(job->room, job->off);
    if (job->theme) {
        g_autoptr(RsRoom) sample = rs_room_rolls(job->room) ? rs_possible_sample(job->room) : NULL;
        g_autoptr(RsFinished) finished = rs_resolve(sample ? sample : job->room, job->theme);
        rs_check_finished(finished, job->off, problems);
        rs_problems_sort(problems);
    }
    g_task_return_pointer(task, problems, (GDestroyNotify)g_array_unref);
}

static void schedule(RsReview *self);

static void on_checked(GObject *source, GAsyncResult *result, gpointer data)
{
    RsReview *self = RS_REVIEW(source);
    g_autoptr(GArray) problems = g_task_propagate_pointer(G_TASK(result), NULL);
    self->running = FALSE;
    if (self->outdated)
        schedule(self);
    else
        take_problems(self, g_steal_pointer(&problems));
}

static gboolean start_check(gpointer data)
{
    RsReview *self = data;
    Job *job = g_new(Job, 1);
    *job = (Job){rs_room_copy(rs_room_document_room(self->document)),
                 self->theme ? rs_theme_ref(self->theme) : NULL, self->off};
    self->timer = 0;
    self->running = TRUE;
    self->outdated = FALSE;
    g_autoptr(GTask) task = g_task_new(self, NULL, on_checked, NULL);
    g_task_set_task_data(task, job, job_free);
    g_task_run_in_thread(task, check_in_thread);
    return G_SOURCE_REMOVE;
}

/* The check waits for a pause in the painting. */
static void schedule(RsReview *self)
{
    self->outdated = TRUE;
    g_clear_handle_id(&self->timer, g_source_remove);
    if (self->document && !self->running)
        self->timer = g_timeout_add(WHOLE_CHECK_DELAY_MS, start_check, self);
}

/* They would lie on the wrong cells. */
static void forget_problems(RsReview *self)
{
    self->width = self->document ? rs_room_document_room(self->document)->width : 0;
    self->height = self->document ? rs_room_document_room(self->document)->height : 0;
    take_problems(self, rs_problems_new());
}

void rs_review_show_example(RsReview *self, RsExample *example)
{
    if (example == self->example)
        return;
    g_clear_pointer(&self->example, rs_example_unref);
    self->example = example ? rs_example_ref(example) : NULL;
    g_signal_emit_by_name(self, "roll-changed");
}

void rs_review_set_rerolls(RsReview *self, guint32 rerolls)
{
    if (!self->example && rerolls == self->rerolls)
        return;
    g_clear_pointer(&self->example, rs_example_unref);
    self->rerolls = rerolls;
    g_signal_emit_by_name(self, "roll-changed");
}

static void on_room_changed(RsReview *self, const RsRect *cells)
{
    const RsRoom *room = rs_room_document_room(self->document);
    schedule(self);
    rs_review_show_example(self, NULL);
    if (room->width != self->width || room->height != self->height)
        forget_problems(self);
    else if (cells && rs_check_region(room, self->off, *cells, self->problems))
        g_signal_emit_by_name(self, "changed");
}

void rs_review_set(RsReview *self, RsRoomDocument *document, const RsTheme *theme, RsProblemSet off)
{
    gboolean same_room = document == self->document;
    RsTheme *new_theme = theme ? rs_theme_ref(theme) : NULL;
    RsRoomDocument *new_document = document ? g_object_ref(document) : NULL;
    drop_subject(self);
    self->document = new_document;
    self->theme = new_theme;
    self->off = off;
    if (document)
        g_signal_connect_swapped(document, "changed", G_CALLBACK(on_room_changed), self);
    schedule(self);
    if (same_room)
        return;
    forget_problems(self);
    rs_review_set_rerolls(self, 0);
}

gboolean rs_review_is_pending(RsReview *self)
{
    return self->timer || self->running;
}
