/* A preview of a large room finishes only what shows: see resolve/glance.h. */
#include "editor/viewport_private.h"

#define LARGEST_WHOLE_ROOM (256 * 256)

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

void rs_viewport_finish_style(RsViewport *self, RsRasterStyle *style)
{
    style->glance = rs_viewport_glances(self) ? glance_of(self, style->stride) : NULL;
    style->finished =
        style->glance ? rs_glance_at(style->glance, (RsRect){0}) : rs_viewport_finished(self);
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
