/* What overlays draw with. */
#include "editor/viewport.h"

#include "editor/drawing.h"

void rs_viewport_draw_box(RsViewport *self, GtkSnapshot *snapshot, RsRect cells,
                          const GdkRGBA *fill, const GdkRGBA *line)
{
    cells = rs_rect_intersect(cells, rs_rect_grow(rs_viewport_visible(self), 8));
    if (rs_rect_is_empty(cells))
        return;
    graphene_rect_t area = rs_viewport_area(self, cells);
    if (fill)
        gtk_snapshot_append_color(snapshot, fill, &area);
    if (!line)
        return;
    /* A box around tiny cells stays large enough to see. */
    graphene_rect_inset(&area, MIN(0, (area.size.width - 6) / 2),
                        MIN(0, (area.size.height - 6) / 2));
    rs_drawing_outline(snapshot, area, 0, 2, *line);
}

void rs_viewport_draw_tag(RsViewport *self, GtkSnapshot *snapshot, double x, double y,
                          const char *text)
{
    g_autoptr(PangoLayout) layout = gtk_widget_create_pango_layout(GTK_WIDGET(self), text);
    g_autoptr(PangoAttrList) style = pango_attr_list_new();
    pango_attr_list_insert(style, pango_attr_scale_new(PANGO_SCALE_SMALL));
    pango_attr_list_insert(style, pango_attr_weight_new(PANGO_WEIGHT_BOLD));
    pango_layout_set_attributes(layout, style);
    int width = 0, height = 0;
    pango_layout_get_pixel_size(layout, &width, &height);
    int left = (int)x - width / 2, top = (int)y - height / 2;
    rs_drawing_fill(snapshot, GRAPHENE_RECT_INIT(left - 7, top - 2, width + 14, height + 4), 7,
                    (GdkRGBA){0.08F, 0.08F, 0.1F, 0.82F});
    rs_drawing_text(snapshot, layout, left, top, (GdkRGBA){1, 1, 1, 1});
}
