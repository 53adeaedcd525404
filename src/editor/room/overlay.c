#include "editor/room/overlay.h"

#include "editor/drawing.h"
#include "editor/room/roll_art.h"
#include "editor/texture.h"
#include "render/marker_art.h"

#include <math.h>

#define SMALLEST_DETAILED_CELL 10
#define MAX_DETAILED_RUNS 400
#define GRIP_LENGTH 28
#define GRIP_THICKNESS 6
#define GRIP_GAP 4

static const GdkRGBA white = {1, 1, 1, 0.9F}, grey = {0.55F, 0.55F, 0.6F, 0.8F};
static const GdkRGBA blue = {0.26F, 0.6F, 1, 1}, pale_blue = {0.26F, 0.6F, 1, 0.2F};
static const GdkRGBA red = {1, 0.2F, 0.25F, 1}, pale_red = {1, 0.2F, 0.25F, 0.35F};
static const GdkRGBA amber = {1, 0.78F, 0.1F, 1}, pale_amber = {1, 0.78F, 0.1F, 0.3F};

typedef struct {
    const RsRoomEditing *editing;
    const RsRoom *room;
    RsViewport *view;
    GtkSnapshot *snapshot;
    RsRect visible;
    graphene_size_t cell;
} Scene;

/* `swatches` keeps the textures of one size that a frame needs, by marker. */
static void draw_swatch(const Scene *scene, GHashTable *swatches, guint8 marker,
                        graphene_rect_t area)
{
    int scale = gtk_widget_get_scale_factor(GTK_WIDGET(scene->view));
    gpointer key = GUINT_TO_POINTER(marker);
    if (!g_hash_table_contains(swatches, key)) {
        g_autoptr(RsImage) image = rs_image_new(area.size.width * scale, area.size.height * scale);
        rs_marker_art_draw(scene->room->markers, marker, image, rs_image_bounds(image));
        g_hash_table_insert(swatches, key, rs_texture_new(image));
    }
    gtk_snapshot_append_texture(scene->snapshot, g_hash_table_lookup(swatches, key), &area);
}

static graphene_rect_t cell_area(const Scene *scene, int x, int y)
{
    return rs_viewport_area(scene->view, (RsRect){x, y, 1, 1});
}

static void draw_pill(const Scene *scene, graphene_rect_t area, const GdkRGBA *colour)
{
    rs_drawing_fill(scene->snapshot, area, MIN(area.size.width, area.size.height) / 2, *colour);
}

graphene_rect_t rs_overlay_grip(RsViewport *view, RsRect bounds, RsDirection side)
{
    graphene_rect_t room = rs_viewport_area(view, bounds);
    RsPoint step = rs_direction_step(side);
    float reach = GRIP_GAP + GRIP_THICKNESS / 2.0F;
    float x = room.origin.x + room.size.width / 2 + step.x * (room.size.width / 2 + reach);
    float y = room.origin.y + room.size.height / 2 + step.y * (room.size.height / 2 + reach);
    float width = step.x ? GRIP_THICKNESS : GRIP_LENGTH;
    float height = step.x ? GRIP_LENGTH : GRIP_THICKNESS;
    return GRAPHENE_RECT_INIT(roundf(x - width / 2), roundf(y - height / 2), width, height);
}

static void draw_size(const Scene *scene, RsRect cells)
{
    graphene_rect_t area = rs_viewport_area(scene->view, rs_rect_intersect(cells, scene->visible));
    g_autofree char *text = g_strdup_printf("%d × %d", cells.width, cells.height);
    rs_viewport_draw_tag(scene->view, scene->snapshot, area.origin.x + area.size.width / 2,
                         MAX(area.origin.y - 14, 14), text);
}

/* Four thin sides, since a large border is slow to draw without a graphics card. */
static void draw_frame(const Scene *scene, RsRect resized)
{
    RsRect bounds = rs_room_bounds(scene->room);
    graphene_rect_t area =
        rs_viewport_area(scene->view, rs_rect_intersect(bounds, rs_rect_grow(scene->visible, 8)));
    float x = area.origin.x, y = area.origin.y, width = area.size.width, height = area.size.height;
    const graphene_rect_t sides[] = {{{x - 1, y - 1}, {width + 2, 1}},
                                     {{x - 1, y + height}, {width + 2, 1}},
                                     {{x - 1, y}, {1, height}},
                                     {{x + width, y}, {1, height}}};
    gboolean resizing = !rs_rect_is_empty(resized);
    for (RsDirection side = RS_NORTH; side <= RS_WEST; side++) {
        gtk_snapshot_append_color(scene->snapshot, &(GdkRGBA){0.55F, 0.55F, 0.6F, 0.35F},
                                  &sides[side]);
        draw_pill(scene, rs_overlay_grip(scene->view, resizing ? resized : bounds, side),
                  resizing ? &blue : &grey);
    }
    if (resizing) {
        rs_viewport_draw_box(scene->view, scene->snapshot, resized, &pale_blue, &blue);
        draw_size(scene, resized);
    }
}

static void draw_badges(const Scene *scene)
{
    g_autoptr(GHashTable) swatches = g_hash_table_new_full(NULL, NULL, NULL, g_object_unref);
    RsRect cells = rs_rect_intersect(scene->visible, rs_room_bounds(scene->room));
    const RsRoom *shown = rs_viewport_shown(scene->view);
    int side = CLAMP((int)scene->cell.width / 2, 9, 13);
    RS_RECT_EACH (cell, cells) {
        guint8 marker = rs_room_get(shown, cell.x, cell.y);
        const RsMarker *kind = &scene->room->markers->markers[marker];
        if (marker < RS_START || (marker > RS_END && !kind->entity))
            continue;
        graphene_rect_t area = cell_area(scene, cell.x, cell.y);
        area.size = GRAPHENE_SIZE_INIT(side, side);
        draw_swatch(scene, swatches, marker, area);
    }
}

static void draw_dot(const Scene *scene, int x, int y, gboolean top, const GdkRGBA *colour)
{
    if (!rs_rect_contains(scene->visible, x, y))
        return;
    graphene_rect_t area = cell_area(scene, x, y);
    draw_pill(scene,
              GRAPHENE_RECT_INIT(area.origin.x + area.size.width - 7,
                                 area.origin.y + (top ? 1 : area.size.height - 7), 6, 6),
              colour);
}

static void draw_notes(const Scene *scene)
{
    RS_ARRAY_EACH (const RsPin, pin, scene->room->pins)
        draw_dot(scene, pin->x, pin->y, TRUE, &blue);
    RS_ARRAY_EACH (const RsCellProperty, at, scene->room->properties)
        draw_dot(scene, at->x, at->y, FALSE, &white);
}

static void draw_problems(const Scene *scene)
{
    const GArray *problems = scene->editing->review->problems;
    RS_ARRAY_EACH (const RsProblem, problem, problems) {
        gboolean is_error = rs_problem_kind(problem->code)->is_error;
        if (problem->x >= 0 && rs_rect_contains(scene->visible, problem->x, problem->y))
            rs_viewport_draw_box(scene->view, scene->snapshot,
                                 (RsRect){problem->x, problem->y, 1, 1},
                                 is_error ? &pale_red : &pale_amber, is_error ? &red : &amber);
    }
}

static void draw_ghost(const Scene *scene)
{
    g_autoptr(GArray) runs = rs_painter_ghost(scene->editing->painter, scene->visible);
    g_autoptr(GHashTable) swatches = g_hash_table_new_full(NULL, NULL, NULL, g_object_unref);
    gboolean detailed = runs->len <= MAX_DETAILED_RUNS &&
                        MIN(scene->cell.width, scene->cell.height) >= SMALLEST_DETAILED_CELL;
    RS_ARRAY_EACH (const RsRun, run, runs) {
        RsRect cells = rs_rect_intersect((RsRect){run->x, run->y, run->length, 1}, scene->visible);
        GdkRGBA colour = rs_drawing_colour(scene->room->markers->markers[run->marker].colour, 0.6F);
        if (run->marker < RS_DOOR || !detailed) {
            rs_viewport_draw_box(scene->view, scene->snapshot, cells,
                                 run->marker == RS_OUTSIDE ? &pale_red : &colour, NULL);
            continue;
        }
        gtk_snapshot_push_opacity(scene->snapshot, 0.75);
        for (int x = cells.x; x < cells.x + cells.width; x++)
            draw_swatch(scene, swatches, run->marker, cell_area(scene, x, cells.y));
        gtk_snapshot_pop(scene->snapshot);
    }
}

static void draw_axes(const Scene *scene)
{
    RsPainterOptions options = scene->editing->painter->options;
    RsPoint sum = rs_painter_mirror_sum(scene->editing->painter);
    graphene_rect_t both = rs_viewport_area(scene->view, (RsRect){0, 0, sum.x + 1, sum.y + 1});
    int width = gtk_widget_get_width(GTK_WIDGET(scene->view));
    int height = gtk_widget_get_height(GTK_WIDGET(scene->view));
    graphene_point_t middle = {both.origin.x + both.size.width / 2,
                               both.origin.y + both.size.height / 2};
    if (options.mirror_x)
        gtk_snapshot_append_color(scene->snapshot, &blue,
                                  &GRAPHENE_RECT_INIT(floorf(middle.x), 0, 1, height));
    if (options.mirror_y)
        gtk_snapshot_append_color(scene->snapshot, &blue,
                                  &GRAPHENE_RECT_INIT(0, floorf(middle.y), width, 1));
}

static void draw_cursors(const Scene *scene)
{
    RsPainter *painter = scene->editing->painter;
    RsRect dragged = rs_painter_dragged(painter);
    RsPoint cell;
    rs_viewport_draw_box(scene->view, scene->snapshot, rs_selection_cells(painter->selection),
                         &pale_blue, &blue);
    if (painter->options.tool != &rs_tool_object && rs_room_editing_mark(scene->editing, &cell))
        rs_viewport_draw_box(scene->view, scene->snapshot, (RsRect){cell.x, cell.y, 1, 1}, NULL,
                             &blue);
    if (dragged.width * dragged.height > 1) {
        rs_viewport_draw_box(scene->view, scene->snapshot, dragged, NULL, &blue);
        draw_size(scene, dragged);
    } else if (rs_painter_pointer(painter, &cell)) {
        rs_viewport_draw_box(scene->view, scene->snapshot, (RsRect){cell.x, cell.y, 1, 1}, NULL,
                             &blue);
    }
}

void rs_overlay_draw(const RsRoomEditing *editing, RsViewport *view, RsObjectLayer *objects,
                     GtkSnapshot *snapshot, gboolean finished, RsRect resized)
{
    Scene scene = {editing, rs_room_editing_room(editing), view, snapshot,
                   rs_viewport_visible(view)};
    scene.cell = cell_area(&scene, 0, 0).size;
    if (editing->workspace->session->preferences->colliders)
        rs_viewport_draw_colliders(view, snapshot);
    rs_roll_art_draw(editing->painter, view, snapshot, finished || editing->review->example);
    if (MIN(scene.cell.width, scene.cell.height) >= SMALLEST_DETAILED_CELL) {
        if (finished)
            draw_badges(&scene);
        draw_notes(&scene);
    }
    rs_object_layer_draw(objects, editing->painter, view, snapshot);
    draw_ghost(&scene);
    draw_problems(&scene);
    draw_axes(&scene);
    draw_cursors(&scene);
    draw_frame(&scene, resized);
}

void rs_overlay_draw_bare(const RsRoomEditing *editing, RsViewport *view, RsObjectLayer *objects,
                          GtkSnapshot *snapshot)
{
    Scene scene = {editing, rs_room_editing_room(editing), view, snapshot,
                   rs_viewport_visible(view)};
    scene.cell = cell_area(&scene, 0, 0).size;
    rs_object_layer_draw(objects, editing->painter, view, snapshot);
    draw_ghost(&scene);
    draw_cursors(&scene);
}
