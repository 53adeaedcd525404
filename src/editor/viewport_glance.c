/* A preview of a large room finishes only what shows: see resolve/glance.h. */
#include "editor/viewport_private.h"

#define LARGEST_WHOLE_ROOM (256 * 256)
#define TIME_IN_A_FRAME (20 * G_TIME_SPAN_MILLISECOND)

gboolean rs_viewport_glances(RsViewport *self)
{
    return self->is_preview && self->room && self->theme &&
           self->room->width * self->room->height > LARGEST_WHOLE_ROOM;
}

void rs_viewport_forget_glances(RsViewport *self)
{
    g_clear_pointer(&self->close_glance, rs_glance_free);
    g_clear_pointer(&self->far_glance, rs_glance_free);
}

void rs_viewport_set_preview(RsViewport *self)
{
    self->is_preview = TRUE;
}

static RsGlance *glance_of(RsViewport *self, int stride)
{
    RsGlance **glance = stride > 1 ? &self->far_glance : &self->close_glance;
    if (*glance && rs_glance_stride(*glance) != stride)
        g_clear_pointer(glance, rs_glance_free);
    if (!*glance)
        *glance = rs_glance_new(rs_viewport_shown(self), self->theme, stride);
    return *glance;
}

/* All the previews of a frame share its time. */
static gint64 deadline_of(RsViewport *self)
{
    static gint64 frame = -1, deadline;
    GdkFrameClock *clock = gtk_widget_get_frame_clock(GTK_WIDGET(self));
    if (frame != gdk_frame_clock_get_frame_counter(clock))
        deadline = g_get_monotonic_time() + TIME_IN_A_FRAME;
    frame = gdk_frame_clock_get_frame_counter(clock);
    return deadline;
}

gboolean rs_viewport_finish_style(RsViewport *self, RsRasterStyle *style)
{
    if (!rs_viewport_glances(self)) {
        style->finished = rs_viewport_finished(self);
        return TRUE;
    }
    const RsGlance *kept = style->stride > 1 ? self->far_glance : self->close_glance;
    style->deadline = deadline_of(self);
    if ((!kept || rs_glance_stride(kept) != style->stride) &&
        g_get_monotonic_time() >= style->deadline)
        return FALSE;
    style->glance = glance_of(self, style->stride);
    style->finished = rs_glance_at(style->glance, (RsRect){0});
    return TRUE;
}

const RsFinished *rs_viewport_finished_in(RsViewport *self, RsRect cells)
{
    return rs_viewport_glances(self) ? rs_glance_at(glance_of(self, 1), cells)
                                     : rs_viewport_finished(self);
}

RsRect rs_viewport_update_glances(RsViewport *self, RsRect changed)
{
    RsRect redraw = self->close_glance ? rs_glance_update(self->close_glance, changed) : changed;
    return self->far_glance ? rs_rect_union(redraw, rs_glance_update(self->far_glance, changed))
                            : redraw;
}
