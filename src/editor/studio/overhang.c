#include "editor/studio/overhang.h"

#include "editor/texture.h"
#include "render/render.h"
#include "resolve/overhang.h"

struct RsOverhang {
    RsRoom *room; /* with a margin */
    RsFinished *finished;
    RsRect bounds, frame; /* of it, and of the room without one, in that room's cells */
};

RsOverhang *rs_overhang_new(const RsFinished *finished)
{
    RsRect bounds = rs_finished_art_bounds(finished), frame = rs_room_bounds(finished->room);
    if ((bounds.width == frame.width && bounds.height == frame.height) ||
        MAX(bounds.width, bounds.height) > RS_ROOM_MAX_SIDE)
        return NULL;
    RsOverhang *overhang = g_new(RsOverhang, 1);
    *overhang = (RsOverhang){rs_room_copy(finished->room), .bounds = bounds, .frame = frame};
    rs_room_reframe(overhang->room, bounds);
    overhang->finished = rs_resolve_within(
        overhang->room, finished->theme, (RsRect){-bounds.x, -bounds.y, frame.width, frame.height});
    return overhang;
}

void rs_overhang_free(RsOverhang *overhang)
{
    rs_finished_free(overhang->finished);
    rs_room_free(overhang->room);
    g_free(overhang);
}

static void draw_strip(const RsOverhang *overhang, RsRect cells, RsViewport *viewport,
                       GtkSnapshot *snapshot)
{
    cells = rs_rect_intersect(cells, rs_viewport_visible(viewport));
    graphene_rect_t area = rs_viewport_area(viewport, cells);
    if (rs_rect_is_empty(cells) || area.size.width < (float)cells.width || area.size.height < 1)
        return;
    const RsTheme *theme = overhang->finished->theme;
    g_autoptr(RsImage) image =
        rs_image_new(cells.width * theme->tile_width, cells.height * theme->tile_height);
    cells.x -= overhang->bounds.x;
    cells.y -= overhang->bounds.y;
    rs_render_cells(overhang->finished, cells, RS_ALL_LAYERS, 0, image, 0, 0);
    int scale = gtk_widget_get_scale_factor(GTK_WIDGET(viewport));
    g_autoptr(RsImage) shown = rs_texture_resample(
        image, rs_image_bounds(image), (int)area.size.width * scale, (int)area.size.height * scale);
    g_autoptr(GdkTexture) texture = rs_texture_new(shown);
    gtk_snapshot_append_texture(snapshot, texture, &area);
}

void rs_overhang_draw(const RsOverhang *overhang, RsViewport *viewport, GtkSnapshot *snapshot)
{
    RsRect all = overhang->bounds, room = overhang->frame;
    const RsRect strips[] = {
        {all.x, all.y, all.width, -all.y},
        {all.x, room.height, all.width, all.y + all.height - room.height},
        {all.x, 0, -all.x, room.height},
        {room.width, 0, all.x + all.width - room.width, room.height},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(strips); i++)
        draw_strip(overhang, strips[i], viewport, snapshot);
}
