/* The Import dialog's pictures: the map, its markers or its redrawing, and a room in its look. */
#include "editor/display.h"
#include "editor/drawing.h"
#include "editor/library/import_dialog.h"
#include "editor/library/legend_list.h"
#include "editor/library/marker_choice.h"
#include "editor/texture.h"
#include "io/text.h"
#include "session/library/import_choices.h"
#include "session/library/import_result.h"

#define MOST_SHAPES 5000
#define MOST_SURFACE_SIDE 32767

static gpointer get(RsImporting *importing, const char *id)
{
    return rs_dialog_get(importing->dialog, id);
}

const RsImportRoom *rs_importing_room(RsImporting *importing)
{
    guint index = (guint)gtk_spin_button_get_value_as_int(get(importing, "number")) - 1;
    return importing->import && index < importing->import->rooms->len
               ? &g_array_index(importing->import->rooms, RsImportRoom, index)
               : NULL;
}

static void draw_original(RsImporting *importing, const RsImportRoom *room)
{
    importing->drawn = room;
    g_clear_pointer(&importing->original, cairo_surface_destroy);
    g_clear_pointer(&importing->hovered, g_free);
    g_clear_error(&importing->drawing_error);
    g_autoptr(RsImage) image =
        room && !room->grid->header_is_whole
            ? rs_import_result_draw(room, importing->pictures, &importing->drawing_error)
            : NULL;
    if (!image || MAX(image->width, image->height) > MOST_SURFACE_SIDE)
        return;
    g_autoptr(GdkTexture) texture = rs_texture_new(image);
    cairo_surface_t *surface = importing->original =
        cairo_image_surface_create(CAIRO_FORMAT_ARGB32, image->width, image->height);
    gdk_texture_download(texture, cairo_image_surface_get_data(surface),
                         cairo_image_surface_get_stride(surface));
    cairo_surface_mark_dirty(surface);
}

static void show_caption(RsImporting *importing)
{
    const RsImportRoom *room = rs_importing_room(importing);
    g_autofree char *title = importing->hovered ? rs_import_choice_title(importing->hovered) : NULL;
    if (title)
        rs_display_text(get(importing, "caption"), "%s · %u cell%s", title,
                        importing->hovered_cells->len,
                        rs_text_plural(importing->hovered_cells->len));
    else if (importing->preview)
        rs_display_text(get(importing, "caption"), "%s · %d×%d", room->file,
                        importing->preview->width, importing->preview->height);
    else
        gtk_label_set_text(get(importing, "caption"), "");
    gtk_widget_queue_draw(get(importing, "map"));
    gtk_widget_queue_draw(get(importing, "preview"));
}

void rs_importing_show_room(RsImporting *importing, const RsMarkers *markers)
{
    const RsImportRoom *room = rs_importing_room(importing);
    const guint index = (guint)gtk_spin_button_get_value_as_int(get(importing, "number")) - 1;
    const gboolean is_another = room != importing->drawn;
    RsRoom *old = g_steal_pointer(&importing->preview);
    if (is_another)
        draw_original(importing, room);
    if (room && markers)
        importing->preview =
            rs_import_make_room(importing->import, index, importing->legend, markers);
    if (importing->preview && importing->theme &&
        gtk_check_button_get_active(get(importing, "pins")))
        rs_import_theme_pin(importing->theme, index, importing->preview);
    RsViewport *view = get(importing, "preview"), *map = get(importing, "map");
    const RsTheme *theme = importing->theme ? importing->theme->learned->theme
                                            : rs_session_theme(importing->workspace->session);
    const gboolean is_finished =
        importing->theme || gtk_check_button_get_active(get(importing, "finished"));
    /* The map lies over the same room, so that both zoom and pan alike. */
    for (int i = 0; i < 2; i++) {
        rs_viewport_set_room(i ? map : view, i && !importing->original ? NULL : importing->preview);
        rs_viewport_set_theme(i ? map : view, theme);
        rs_viewport_set_show_markers(i ? map : view, !is_finished);
        if (is_another)
            rs_viewport_fit(i ? map : view);
    }
    rs_room_free(old);
    gboolean has_map = room && room->grid->map && !room->grid->header_is_whole;
    gtk_widget_set_visible(get(importing, "map_pane"), importing->original != NULL);
    gtk_widget_set_visible(get(importing, "brush"), has_map && !importing->theme);
    gtk_widget_set_visible(get(importing, "preview_title"), importing->original != NULL);
    gtk_label_set_text(get(importing, "preview_title"), importing->theme ? "Redrawn" : "Markers");
    show_caption(importing);
}

static void draw_hovered(RsImporting *importing, RsViewport *view, GtkSnapshot *snapshot)
{
    const GdkRGBA fill = rs_drawing_colour(0xffe066, 0.35F), line = rs_drawing_colour(0xffe066, 1);
    const RsRect shown = rs_viewport_visible(view);
    for (guint i = 0, count = 0; importing->hovered && i < importing->hovered_cells->len; i++) {
        RsPoint cell = g_array_index(importing->hovered_cells, RsPoint, i);
        RsRect run = {cell.x, cell.y, 1, 1};
        while (i + 1 < importing->hovered_cells->len &&
               rs_point_equal(g_array_index(importing->hovered_cells, RsPoint, i + 1),
                              (RsPoint){run.x + run.width, run.y})) {
            run.width++;
            i++;
        }
        if (!rs_rect_is_empty(rs_rect_intersect(run, shown)) && count++ < MOST_SHAPES)
            rs_viewport_draw_box(view, snapshot, run, &fill, run.width == 1 ? &line : NULL);
    }
}

/* In the map's pixels. A point is half a cell large. */
static void outline_object(cairo_t *cairo, const RsTileMap *map, const RsMapObject *object)
{
    const double width = MAX(object->width, map->cell_width / 2.0);
    const double height = MAX(object->height, map->cell_height / 2.0);
    cairo_new_sub_path(cairo);
    for (guint i = 0; i < (object->points->len ? object->points->len : 4); i++) {
        RsMapPoint corner = {object->x + (object->width + (i == 1 || i == 2 ? width : -width)) / 2,
                             object->y + (object->height + (i >= 2 ? height : -height)) / 2};
        corner = rs_map_object_rotate(
            object, object->points->len ? g_array_index(object->points, RsMapPoint, i) : corner);
        cairo_line_to(cairo, corner.x, corner.y);
    }
    if (object->shape != RS_MAP_POLYLINE)
        cairo_close_path(cairo);
}

static void on_map_overlay(RsViewport *view, GtkSnapshot *snapshot, RsImporting *importing)
{
    if (!importing->original || !importing->preview)
        return;
    const RsImportRoom *room = importing->drawn;
    const RsTileMap *map = room->grid->map;
    graphene_rect_t area =
        rs_viewport_area(view, (RsRect){0, 0, room->part.width, room->part.height});
    cairo_t *cairo = gtk_snapshot_append_cairo(
        snapshot, &GRAPHENE_RECT_INIT(0, 0, gtk_widget_get_width(GTK_WIDGET(view)),
                                      gtk_widget_get_height(GTK_WIDGET(view))));
    double scale = area.size.width / cairo_image_surface_get_width(importing->original);
    cairo_rectangle(cairo, area.origin.x, area.origin.y, area.size.width, area.size.height);
    cairo_clip(cairo);
    cairo_set_source_rgb(cairo, 0.1, 0.1, 0.12);
    cairo_paint(cairo);
    cairo_translate(cairo, area.origin.x, area.origin.y);
    cairo_scale(cairo, scale,
                area.size.height / cairo_image_surface_get_height(importing->original));
    cairo_set_source_surface(cairo, importing->original, 0, 0);
    cairo_pattern_set_filter(cairo_get_source(cairo),
                             scale < 1 ? CAIRO_FILTER_GOOD : CAIRO_FILTER_NEAREST);
    cairo_paint(cairo);
    cairo_translate(cairo, -room->part.x * map->cell_width, -room->part.y * map->cell_height);
    RS_PTR_ARRAY_EACH (const RsMapLayer, layer, map->layers) {
        for (guint i = 0; !importing->theme && i < MIN(layer->objects->len, MOST_SHAPES); i++)
            outline_object(cairo, map, layer->objects->pdata[i]);
    }
    cairo_set_source_rgba(cairo, 0.45, 0.85, 1, 0.9);
    cairo_set_line_width(cairo, 1 / scale);
    cairo_stroke(cairo);
    cairo_destroy(cairo);
    draw_hovered(importing, view, snapshot);
}

static void on_preview_overlay(RsViewport *view, GtkSnapshot *snapshot, RsImporting *importing)
{
    if (!importing->preview || importing->theme)
        return;
    rs_legend_list_draw_blanks(view, snapshot, importing->drawn, importing->preview,
                               importing->legend);
    draw_hovered(importing, view, snapshot);
}

/* A fast drag skips cells, so this goes through those on the way to the pointer. */
static void give_markers(RsImporting *importing, const RsPointerEvent *event, RsImportClick click)
{
    const char *marker =
        event->button == GDK_BUTTON_PRIMARY ? rs_marker_choice_get(get(importing, "marker")) : NULL;
    RsPoint from = event->phase == RS_POINTER_PRESS ? event->cell : importing->dragged;
    RsPoint way = rs_point_subtract(event->cell, from);
    g_autofree char *last = NULL;
    for (int steps = MAX(MAX(ABS(way.x), ABS(way.y)), 1), i = 1; i <= steps; i++) {
        RsPoint cell = {from.x + way.x * i / steps, from.y + way.y * i / steps};
        g_autofree char *key =
            rs_import_choice_at(importing->drawn, importing->pictures, cell, click);
        if (rs_text_set(&last, key) && key)
            rs_import_choice_set_at(importing->legend, key, marker, importing->drawn, cell);
    }
    importing->dragged = event->cell;
    rs_importing_show_preview(importing);
}

/* The left button gives what is under it the brush's marker, and the right takes its marker away.
 */
static void on_pointer(RsViewport *view, const RsPointerEvent *event, RsImporting *importing)
{
    if (!importing->preview || !gtk_widget_get_visible(get(importing, "brush")))
        return;
    RsImportClick click = (RsImportClick)gtk_drop_down_get_selected(get(importing, "click"));
    g_autofree char *key =
        event->phase == RS_POINTER_LEAVE
            ? NULL
            : rs_import_choice_at(importing->drawn, importing->pictures, event->cell, click);
    gboolean is_another = rs_text_set(&importing->hovered, key);
    if (is_another && key) {
        g_clear_pointer(&importing->hovered_cells, g_array_unref);
        importing->hovered_cells = rs_import_choice_cells(importing->drawn, key);
    }
    if (event->phase == RS_POINTER_PRESS ||
        (event->phase == RS_POINTER_DRAG && !rs_point_equal(event->cell, importing->dragged))) {
        give_markers(importing, event, click);
    } else if (event->phase == RS_POINTER_RELEASE) {
        rs_legend_list_update(get(importing, "symbols"), importing->import, importing->pictures);
        show_caption(importing);
    } else if (is_another) {
        show_caption(importing);
    }
}

static void on_moved(RsViewport *view, RsImporting *importing)
{
    RsViewport *other = get(importing, view == get(importing, "map") ? "preview" : "map");
    if (!rs_viewport_is_fitted(view))
        rs_viewport_follow(other, view);
}

static void show_another_sample(RsImporting *importing)
{
    RsRoom *old = importing->sample;
    importing->sample = rs_import_result_sample(importing->sample_number++);
    RsViewport *view = get(importing, "sample");
    rs_viewport_set_room(view, importing->sample);
    rs_room_free(old);
    rs_viewport_set_theme(view, importing->theme->learned->theme);
    rs_viewport_fit(view);
}

void rs_importing_turn_page(RsImporting *importing)
{
    static const char *const of_legend[] = {"legend_pane", "settings", "finished"};
    static const char *const of_look[] = {"sample_pane", "back", "pins", "another"};
    for (gsize i = 0; i < G_N_ELEMENTS(of_legend); i++)
        gtk_widget_set_visible(get(importing, of_legend[i]), !importing->theme);
    for (gsize i = 0; i < G_N_ELEMENTS(of_look); i++)
        gtk_widget_set_visible(get(importing, of_look[i]), importing->theme != NULL);
    gtk_widget_set_visible(get(importing, "wall_faces"),
                           importing->theme && importing->theme->learned->floor_faces->len > 0);
    if (importing->theme)
        show_another_sample(importing);
    importing->drawn = NULL;
    rs_importing_show_preview(importing);
}

static void on_back(RsImporting *importing)
{
    g_clear_pointer(&importing->theme, rs_import_theme_free);
    rs_importing_turn_page(importing);
}

static void on_wall_faces(RsImporting *importing)
{
    RS_PTR_ARRAY_EACH (const char, sign, importing->theme->learned->floor_faces) {
        rs_legend_set(importing->legend, sign, "wall");
        rs_legend_move(importing->legend, sign, 0);
    }
    on_back(importing);
    rs_importing_show_legend(importing);
}

void rs_importing_connect_views(RsImporting *importing)
{
    for (int i = 0; i < 2; i++) {
        RsViewport *view = get(importing, i ? "map" : "preview");
        g_signal_connect(view, "overlay", G_CALLBACK(i ? on_map_overlay : on_preview_overlay),
                         importing);
        g_signal_connect(view, "pointer", G_CALLBACK(on_pointer), importing);
        g_signal_connect(view, "moved", G_CALLBACK(on_moved), importing);
    }
    rs_dialog_connect(importing->dialog, "back", "clicked", G_CALLBACK(on_back));
    rs_dialog_connect(importing->dialog, "wall_faces", "clicked", G_CALLBACK(on_wall_faces));
    rs_dialog_connect(importing->dialog, "another", "clicked", G_CALLBACK(show_another_sample));
}
