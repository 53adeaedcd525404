#include "editor/play/heat_view.h"

#include "editor/display.h"
#include "editor/drawing.h"
#include "editor/viewport.h"
#include "editor/widget.h"
#include "play/trial.h"

#include <math.h>

#define RUNS 200
#define SMALLEST_DEATH 9 /* pixels across */

/* The thread builds the dungeon again for itself, so that the game can go on or end meanwhile. */
typedef struct {
    RsCourse *course;
    RsTheme *theme;
    RsGameOptions options;
    int depth; /* shown first */
    RsPlaytest *playtest;
    RsTrial *trial;
} Job;

struct _RsHeatView {
    GtkBox parent;
    GtkWidget *viewport, *spinner, *headline, *report, *level_row, *level;
    GTask *task; /* the latest, which owns its Job */
    const Job *done;
    RsRoom *meanwhile; /* the level that shows until then */
};

RS_DEFINE_TEMPLATE_TYPE(RsHeatView, rs_heat_view, GTK_TYPE_BOX)

static void job_free(gpointer pointer)
{
    Job *job = pointer;
    rs_course_unref(job->course);
    rs_theme_unref(job->theme);
    g_clear_pointer(&job->playtest, rs_playtest_free);
    g_clear_pointer(&job->trial, rs_trial_free);
    g_free(job);
}

static void work(GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
    Job *job = data;
    GError *error = NULL;
    job->playtest = rs_playtest_new(job->course, job->theme, job->options, cancellable, &error);
    if (!job->playtest) {
        g_task_return_error(task, error);
        return;
    }
    job->trial =
        rs_trial_run_in(job->course->data, job->playtest->dungeon, job->options, RUNS, cancellable);
    g_task_return_boolean(task, TRUE);
}

static int shown_depth(RsHeatView *self)
{
    return gtk_spin_button_get_value_as_int(GTK_SPIN_BUTTON(self->level)) - 1;
}

static void show_room(RsHeatView *self, const RsRoom *room, const RsTheme *theme)
{
    RsViewport *viewport = RS_VIEWPORT(self->viewport);
    rs_viewport_set_room(viewport, room);
    rs_viewport_set_theme(viewport, theme);
    rs_viewport_fit(viewport);
}

static void show_level(RsHeatView *self)
{
    if (!self->done)
        return;
    const RsPlaytest *playtest = self->done->playtest;
    show_room(self, rs_dungeon_level(playtest->dungeon, shown_depth(self))->room,
              g_ptr_array_index(playtest->themes, shown_depth(self)));
}

static void finished(GObject *source, GAsyncResult *result, gpointer data)
{
    RsHeatView *self = RS_HEAT_VIEW(source);
    g_autoptr(GError) error = NULL;
    gboolean worked = g_task_propagate_boolean(G_TASK(result), &error);
    if (G_TASK(result) != self->task)
        return;
    gtk_widget_set_visible(self->spinner, FALSE);
    if (!worked) {
        rs_display_text(self->headline, "%s", error->message);
        return;
    }
    const Job *job = g_task_get_task_data(self->task);
    guint levels = job->playtest->dungeon->levels->len;
    gtk_spin_button_set_range(GTK_SPIN_BUTTON(self->level), 1, levels);
    gtk_spin_button_set_value(GTK_SPIN_BUTTON(self->level), job->depth + 1);
    gtk_widget_set_visible(self->level_row, levels > 1);
    g_autofree char *report = rs_trial_describe(job->trial);
    g_auto(GStrv) lines = g_strsplit(g_strchomp(report), "\n", 2);
    rs_display_text(self->headline, "%s", lines[0]);
    rs_display_text(self->report, "%s", lines[1]);
    self->done = job;
    show_level(self);
}

void rs_heat_view_stop(RsHeatView *self)
{
    if (!self->task)
        return;
    rs_viewport_set_room(RS_VIEWPORT(self->viewport), NULL);
    g_cancellable_cancel(g_task_get_cancellable(self->task));
    g_clear_object(&self->task);
    g_clear_pointer(&self->meanwhile, rs_room_free);
    self->done = NULL;
}

void rs_heat_view_start(RsHeatView *self, const RsPlaytest *playtest)
{
    rs_heat_view_stop(self);
    Job *job = g_new(Job, 1);
    *job = (Job){g_atomic_rc_box_acquire((gpointer)playtest->course),
                 rs_theme_ref(rs_playtest_theme(playtest)), playtest->game->options,
                 playtest->game->depth};
    self->meanwhile = rs_room_copy(playtest->game->board->room);
    show_room(self, self->meanwhile, job->theme);
    gtk_widget_set_visible(self->spinner, TRUE);
    gtk_widget_set_visible(self->level_row, FALSE);
    rs_display_text(self->headline, "Playing %d games…", RUNS);
    rs_display_text(self->report, "%s", "");
    g_autoptr(GCancellable) cancellable = g_cancellable_new();
    self->task = g_task_new(self, cancellable, finished, NULL);
    g_task_set_task_data(self->task, job, job_free);
    g_task_run_in_thread(self->task, work);
}

/* From blue through yellow to orange, on a scale that keeps rare visits in view. */
static GdkRGBA warmth(guint32 walked, guint32 most)
{
    float share = (float)pow((double)walked / most, 0.45);
    if (share < 0.5F)
        return (GdkRGBA){0.15F + 1.7F * share, 0.45F + share, 1 - 1.5F * share,
                         0.35F + share * 0.7F};
    return (GdkRGBA){1, 1.4F - 0.9F * share, 0.4F - 0.3F * share, 0.6F + share * 0.25F};
}

static void draw_death(GtkSnapshot *snapshot, graphene_rect_t cell, guint32 deaths)
{
    float radius = MAX(cell.size.width * 0.6F, SMALLEST_DEATH) / 2 + 1.5F * sqrtf(deaths - 1.0F);
    graphene_point_t middle;
    graphene_rect_get_center(&cell, &middle);
    graphene_rect_t dot =
        GRAPHENE_RECT_INIT(middle.x - radius, middle.y - radius, 2 * radius, 2 * radius);
    rs_drawing_fill(snapshot, dot, radius, (GdkRGBA){0.85F, 0.05F, 0.2F, 1});
    rs_drawing_outline(snapshot, dot, radius, 1.5F, (GdkRGBA){1, 1, 1, 1});
}

static void draw_heat(RsViewport *viewport, GtkSnapshot *snapshot, RsHeatView *self)
{
    if (!self->done)
        return;
    const RsRoom *room = rs_dungeon_level(self->done->playtest->dungeon, shown_depth(self))->room;
    const RsHeat *heat = &g_array_index(self->done->trial->heat, RsHeat, shown_depth(self));
    RsRect cells = rs_rect_intersect(rs_viewport_visible(viewport), rs_room_bounds(room));
    rs_viewport_draw_box(viewport, snapshot, rs_viewport_visible(viewport),
                         &(GdkRGBA){0.05F, 0.04F, 0.08F, 0.35F}, NULL);
    for (gboolean deaths = FALSE; deaths <= TRUE; deaths++) {
        RS_RECT_EACH (cell, cells) {
            guint32 count = (deaths ? heat->died : heat->walked)[cell.y * room->width + cell.x];
            if (!count)
                continue;
            graphene_rect_t area = rs_viewport_area(viewport, (RsRect){cell.x, cell.y, 1, 1});
            GdkRGBA colour = warmth(count, heat->most_walked);
            if (deaths)
                draw_death(snapshot, area, count);
            else
                gtk_snapshot_append_color(snapshot, &colour, &area);
        }
    }
}

static void rs_heat_view_class_init(RsHeatViewClass *class)
{
    g_type_ensure(RS_TYPE_VIEWPORT);
    rs_template(class, "play_heat_view.ui");
    rs_template_children(class, RsHeatView, viewport, spinner, headline, report, level_row, level);
    rs_template_handlers(class, draw_heat, show_level);
}
