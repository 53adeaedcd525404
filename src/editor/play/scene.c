#include "editor/play/scene.h"

#include "editor/drawing.h"
#include "editor/play/cast.h"
#include "editor/play/lighting.h"
#include "editor/viewport.h"
#include "play/effect.h"
#include "render/render.h"

#include <math.h>

#define ROWS_SHOWN 15
#define SMALLEST_ZOOM 0.5
#define IDLE_FRAME_SECONDS 0.11
#define NUMBER_SECONDS 0.8
#define PAN_A_SECOND 6 /* in card mode, as a share of the way left */

/* Damage or healing, rising from a cell. */
typedef struct {
    RsPoint cell;
    int amount;
    gboolean player;
    double age;
} Number;

struct _RsScene {
    GtkWidget parent;
    const RsStage *stage;
    guint serial; /* of the scenery that the next three belong to */
    RsCast *cast;
    RsLighting lighting;
    GArray *numbers;
    graphene_point_t camera; /* the middle, in cells */
    int zoom_steps;
    double clock, drawn_at; /* seconds */
};

G_DEFINE_FINAL_TYPE(RsScene, rs_scene, GTK_TYPE_WIDGET)

/* The part of the level that shows. */
typedef struct {
    double zoom;      /* widget pixels to a sheet pixel */
    double left, top; /* in the level's sheet pixels */
    RsRect cells;
} Frame;

static Frame frame_of(RsScene *self)
{
    const RsTheme *theme = self->stage->scenery->theme;
    int width = gtk_widget_get_width(GTK_WIDGET(self));
    int height = gtk_widget_get_height(GTK_WIDGET(self));
    double fit = (double)height / (ROWS_SHOWN * theme->tile_height) + self->zoom_steps;
    Frame frame = {.zoom =
                       fit < 0.7 && theme->tile_height > 32 ? SMALLEST_ZOOM : MAX(1, round(fit))};
    frame.left = round((double)self->camera.x * theme->tile_width) - floor(width / frame.zoom / 2);
    frame.top = round((double)self->camera.y * theme->tile_height) - floor(height / frame.zoom / 2);
    frame.cells = (RsRect){(int)floor(frame.left / theme->tile_width),
                           (int)floor(frame.top / theme->tile_height),
                           (int)(width / frame.zoom / theme->tile_width) + 2,
                           (int)(height / frame.zoom / theme->tile_height) + 2};
    return frame;
}

static gboolean deals_cards(RsScene *self)
{
    return self->stage->playtest->game->options.mode == RS_MODE_CARDS;
}

/* Moves the camera `share` of the way to the player, and says whether it moved. */
static gboolean aim_camera(RsScene *self, double share)
{
    graphene_point_t from = self->camera;
    graphene_point_t to = rs_cast_player_place(self->cast, self->stage);
    if (deals_cards(self)) {
        const RsGame *game = self->stage->playtest->game;
        RsRect room = rs_chambers_get(game->cards.chambers, game->cards.chamber)->bounds;
        to = GRAPHENE_POINT_INIT(room.x + (room.width - 1) / 2.0, room.y + (room.height - 1) / 2.0);
    }
    to = GRAPHENE_POINT_INIT(to.x + 0.5, to.y + 0.5);
    graphene_point_interpolate(&from, &to, graphene_point_near(&from, &to, 0.02F) ? 1 : share,
                               &self->camera);
    return !graphene_point_near(&from, &self->camera, 0.001F);
}

static void follow_stage(RsScene *self)
{
    if (self->serial == self->stage->serial)
        return;
    self->serial = self->stage->serial;
    g_hash_table_remove_all(self->cast);
    g_free(self->lighting.cells);
    RsRect bounds = rs_room_bounds(self->stage->scenery->room);
    self->lighting = (RsLighting){bounds, g_new0(guint8, bounds.width * bounds.height)};
    g_array_set_size(self->numbers, 0);
    aim_camera(self, 1);
}

void rs_scene_advance(RsScene *self, double seconds)
{
    follow_stage(self);
    self->clock += seconds;
    gboolean busy = self->numbers->len || rs_game_animation(self->stage->playtest->game);
    busy |= rs_cast_advance(self->cast, self->stage, seconds) && !deals_cards(self);
    busy |= aim_camera(self, deals_cards(self) ? MIN(1, PAN_A_SECOND * seconds) : 1);
    busy |= rs_lighting_ease(&self->lighting, self->stage, rs_rect_grow(frame_of(self).cells, 1),
                             seconds);
    for (guint i = self->numbers->len; i > 0; i--) {
        Number *number = &g_array_index(self->numbers, Number, i - 1);
        number->age += seconds;
        if (number->age > NUMBER_SECONDS)
            g_array_remove_index(self->numbers, i - 1);
    }
    if (busy || (!deals_cards(self) && self->clock - self->drawn_at > IDLE_FRAME_SECONDS))
        gtk_widget_queue_draw(GTK_WIDGET(self));
}

void rs_scene_notice(RsScene *self, const RsEvent *event)
{
    gboolean hurt = event->type == &rs_effect_damage.event;
    if ((!hurt && event->type != &rs_effect_heal.event) || event->amount <= 0 || deals_cards(self))
        return;
    follow_stage(self);
    Number number = {event->target->cell, hurt ? -event->amount : event->amount,
                     event->target == self->stage->playtest->game->player};
    g_array_append_val(self->numbers, number);
    if (hurt)
        rs_cast_flinch(self->cast, event->target);
}

void rs_scene_zoom_by(RsScene *self, int steps)
{
    self->zoom_steps = CLAMP(self->zoom_steps + steps, -2, 4);
    gtk_widget_queue_draw(GTK_WIDGET(self));
}

static RsImage *paint(RsScene *self, RsRect cells)
{
    const RsStage *stage = self->stage;
    const RsTheme *theme = stage->scenery->theme;
    RsImage *picture =
        rs_image_new(cells.width * theme->tile_width, cells.height * theme->tile_height);
    rs_image_fill(picture, rs_image_bounds(picture), rs_pixel_from_colour(theme->background));
    RsRect inside = rs_rect_intersect(cells, rs_room_bounds(stage->scenery->room));
    rs_scenery_update(stage->scenery, stage->playtest->game, inside);
    int x = (inside.x - cells.x) * theme->tile_width, y = (inside.y - cells.y) * theme->tile_height;
    guint64 above = rs_render_layers_above(theme);
    gint64 time_ms = (gint64)(self->clock * 1000);
    rs_render_cells(stage->scenery->finished, inside, ~above, time_ms, picture, x, y);
    if (!deals_cards(self))
        rs_cast_draw(self->cast, stage, picture, cells, time_ms);
    rs_render_cells(stage->scenery->finished, inside, above, time_ms, picture, x, y);
    rs_lighting_apply(&self->lighting, picture, cells);
    return picture;
}

/* `picture` from x,y on, enlarged with hard edges, in the form that every renderer takes as it is.
 */
static GdkTexture *enlarge(const RsImage *picture, int x, int y, double zoom, int width, int height)
{
    guint32 *pixels = g_new(guint32, (gsize)width * height);
    g_autofree int *columns = g_new(int, width);
    for (int i = 0; i < width; i++)
        columns[i] = x + (int)(i / zoom);
    for (int row = 0; row < height; row++) {
        guint32 *out = pixels + (gsize)row * width;
        if (row && (int)(row / zoom) == (int)((row - 1) / zoom)) {
            memcpy(out, out - width, width * sizeof *out);
            continue;
        }
        const RsPixel *in = rs_image_at(picture, 0, y + (int)(row / zoom));
        for (int i = 0; i < width; i++)
            out[i] =
                0xffU << 24 | in[columns[i]].r << 16 | in[columns[i]].g << 8 | in[columns[i]].b;
    }
    g_autoptr(GBytes) bytes = g_bytes_new_take(pixels, (gsize)width * height * sizeof *pixels);
    return gdk_memory_texture_new(width, height, GDK_MEMORY_DEFAULT, bytes, width * sizeof *pixels);
}

static void draw_colliders(RsScene *self, GtkSnapshot *snapshot, const Frame *frame,
                           const graphene_rect_t *bounds)
{
    const RsStage *stage = self->stage;
    cairo_t *cr = gtk_snapshot_append_cairo(snapshot, bounds);
    cairo_scale(cr, frame->zoom, frame->zoom);
    cairo_translate(cr, -frame->left, -frame->top);
    cairo_set_line_width(cr, 2 / frame->zoom);
    rs_colliders_draw(cr, stage->scenery->finished, frame->cells, (GdkRGBA){1, 0.2F, 0.45F, 0});
    cairo_arc(cr, stage->body.x, stage->body.y, stage->body.radius, 0, 2 * G_PI);
    cairo_set_source_rgb(cr, 0.55, 1, 0.55);
    cairo_stroke(cr);
    cairo_destroy(cr);
}

static void draw_number(RsScene *self, GtkSnapshot *snapshot, const Frame *frame,
                        const Number *number)
{
    const RsTheme *theme = self->stage->scenery->theme;
    double share = number->age / NUMBER_SECONDS;
    g_autofree char *text = g_strdup_printf("%+d", number->amount);
    g_autoptr(PangoLayout) layout = gtk_widget_create_pango_layout(GTK_WIDGET(self), text);
    int width = 0, height = 0;
    pango_layout_get_pixel_size(layout, &width, &height);
    double x = ((number->cell.x + 0.5) * theme->tile_width - frame->left) * frame->zoom;
    double y =
        ((number->cell.y - 0.6 * sqrt(share)) * theme->tile_height - frame->top) * frame->zoom;
    float alpha = MIN(1, 3 * (1 - share));
    GdkRGBA colour = number->amount > 0 ? (GdkRGBA){0.6F, 0.95F, 0.45F, alpha}
                     : number->player   ? (GdkRGBA){1, 0.35F, 0.35F, alpha}
                                        : (GdkRGBA){1, 0.9F, 0.5F, alpha};
    x -= width / 2.0;
    y -= height / 2.0;
    rs_drawing_text(snapshot, layout, x, y, (GdkRGBA){0.05F, 0.04F, 0.08F, alpha});
    rs_drawing_text(snapshot, layout, x - 2, y - 2, colour);
}

static void snapshot_scene(GtkWidget *widget, GtkSnapshot *snapshot)
{
    RsScene *self = RS_SCENE(widget);
    int width = gtk_widget_get_width(widget), height = gtk_widget_get_height(widget);
    if (!self->stage->playtest || !width || !height)
        return;
    follow_stage(self);
    self->drawn_at = self->clock;
    const RsTheme *theme = self->stage->scenery->theme;
    Frame frame = frame_of(self);
    int scale = gtk_widget_get_scale_factor(widget);
    g_autoptr(RsImage) picture = paint(self, frame.cells);
    g_autoptr(GdkTexture) texture =
        enlarge(picture, (int)frame.left - frame.cells.x * theme->tile_width,
                (int)frame.top - frame.cells.y * theme->tile_height, frame.zoom * scale,
                width * scale, height * scale);
    graphene_rect_t bounds = GRAPHENE_RECT_INIT(0, 0, width, height);
    gtk_snapshot_append_texture(snapshot, texture, &bounds);
    if (self->stage->roaming)
        draw_colliders(self, snapshot, &frame, &bounds);
    RS_ARRAY_EACH (const Number, number, self->numbers)
        draw_number(self, snapshot, &frame, number);
    if (rs_playtest_animation(self->stage->playtest, RS_ANIMATION_STAIRS))
        gtk_snapshot_append_color(
            snapshot, &(GdkRGBA){0.05F, 0.04F, 0.08F, self->stage->playtest->progress}, &bounds);
}

void rs_scene_set_stage(RsScene *self, const RsStage *stage)
{
    self->stage = stage;
}

static void finalize(GObject *object)
{
    RsScene *self = RS_SCENE(object);
    g_hash_table_unref(self->cast);
    g_free(self->lighting.cells);
    g_array_unref(self->numbers);
    G_OBJECT_CLASS(rs_scene_parent_class)->finalize(object);
}

static void rs_scene_class_init(RsSceneClass *class)
{
    G_OBJECT_CLASS(class)->finalize = finalize;
    GTK_WIDGET_CLASS(class)->snapshot = snapshot_scene;
    gtk_widget_class_set_css_name(GTK_WIDGET_CLASS(class), "scene");
}

static void rs_scene_init(RsScene *self)
{
    self->cast = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    self->numbers = g_array_new(FALSE, FALSE, sizeof(Number));
    gtk_widget_set_overflow(GTK_WIDGET(self), GTK_OVERFLOW_HIDDEN);
}
