#include "editor/dungeon/graph_canvas.h"

#include "editor/dungeon/graph_picture.h"
#include "editor/keys.h"
#include "editor/widget.h"

#include <math.h>

#define ZOOM_STEP 1.25
#define SMALLEST_SCALE 0.02
#define LARGEST_SCALE 4

struct _RsGraphCanvas {
    GtkDrawingArea parent;
    RsRecipeEditing *editing;
    RsGraphPicture picture;
    gboolean is_fitted;
    guint shown;                    /* tells one recipe, level and graph from another */
    int pressed;                    /* the node under a press, or -1 */
    graphene_point_t origin_before; /* that press */
    gboolean moved;
};

G_DEFINE_FINAL_TYPE(RsGraphCanvas, rs_graph_canvas, GTK_TYPE_DRAWING_AREA)

static void draw(GtkDrawingArea *area, cairo_t *cairo, int width, int height, gpointer data)
{
    RsGraphCanvas *self = RS_GRAPH_CANVAS(area);
    if (self->is_fitted)
        rs_graph_picture_fit(&self->picture);
    rs_graph_picture_draw(&self->picture, cairo);
}

static void redraw(RsGraphCanvas *self)
{
    gtk_widget_queue_draw(GTK_WIDGET(self));
}

void rs_graph_canvas_fit(RsGraphCanvas *self)
{
    self->is_fitted = TRUE;
    redraw(self);
}

static void zoom(RsGraphCanvas *self, double steps, graphene_point_t about)
{
    RsGraphPicture *picture = &self->picture;
    double wanted = picture->scale * pow(ZOOM_STEP, steps);
    double factor = CLAMP(wanted, SMALLEST_SCALE, LARGEST_SCALE) / picture->scale;
    picture->scale *= factor;
    picture->origin = GRAPHENE_POINT_INIT(about.x + (picture->origin.x - about.x) * factor,
                                          about.y + (picture->origin.y - about.y) * factor);
    self->is_fitted = FALSE;
    redraw(self);
}

static gboolean on_scroll(RsGraphCanvas *self, double dx, double dy)
{
    zoom(self, CLAMP(-dy, -1, 1), self->picture.pointer);
    return TRUE;
}

static void ask(RsGraphCanvas *self, RsGraphGesture gesture)
{
    g_signal_emit_by_name(self, "gesture", &gesture);
}

static void aim_at(RsGraphCanvas *self, int node, int link)
{
    if (node == self->picture.target && link == self->picture.target_link)
        return;
    self->picture.target = node;
    self->picture.target_link = link;
    redraw(self);
}

/* Chooses the node or link there, and says whether there is one. */
static gboolean choose_at(RsGraphCanvas *self, graphene_point_t point)
{
    int node = rs_graph_picture_node_at(&self->picture, point);
    int link = rs_graph_picture_link_at(&self->picture, point);
    if (node >= 0)
        rs_recipe_editing_set_node(self->editing, node);
    else if (link >= 0)
        rs_recipe_editing_set_link(self->editing, link);
    return node >= 0 || link >= 0;
}

static void on_motion(RsGraphCanvas *self, double x, double y)
{
    self->picture.pointer = GRAPHENE_POINT_INIT(x, y);
}

/* A press beside everything keeps the chosen node, for a double-click to link the new one to. */
static void on_pressed(RsGraphCanvas *self, int count, double x, double y)
{
    graphene_point_t point = GRAPHENE_POINT_INIT(x, y);
    gtk_widget_grab_focus(GTK_WIDGET(self));
    if (!choose_at(self, point) && count == 2)
        ask(self,
            (RsGraphGesture){RS_GRAPH_ADD, .at = rs_graph_picture_place(&self->picture, point)});
}

static void on_drag_begin(RsGraphCanvas *self, double x, double y, GtkGestureSingle *drag)
{
    self->pressed = gtk_gesture_single_get_current_button(drag) == GDK_BUTTON_PRIMARY
                        ? rs_graph_picture_node_at(&self->picture, GRAPHENE_POINT_INIT(x, y))
                        : -1;
    self->origin_before = self->picture.origin;
    self->moved = FALSE;
}

static void on_drag_update(RsGraphCanvas *self, double dx, double dy, GtkGestureDrag *drag)
{
    RsGraphPicture *picture = &self->picture;
    double x, y;
    self->moved |= fabs(dx) + fabs(dy) > 4;
    if (!self->moved || !gtk_gesture_drag_get_start_point(drag, &x, &y))
        return;
    picture->pointer = GRAPHENE_POINT_INIT(x + dx, y + dy);
    picture->dragged = self->pressed;
    if (self->pressed >= 0) {
        picture->target = rs_graph_picture_node_at(picture, picture->pointer);
    } else {
        picture->origin =
            GRAPHENE_POINT_INIT(self->origin_before.x + dx, self->origin_before.y + dy);
        self->is_fitted = FALSE;
    }
    redraw(self);
}

static void drop_gesture(RsGraphCanvas *self)
{
    self->pressed = self->picture.dragged = self->picture.target = self->picture.target_link = -1;
    redraw(self);
}

static void on_drag_end(RsGraphCanvas *self, double dx, double dy, GtkGestureDrag *drag)
{
    const RsGraphPicture *picture = &self->picture;
    on_drag_update(self, dx, dy, drag);
    RsGraphGesture gesture = {picture->target >= 0 ? RS_GRAPH_LINK : RS_GRAPH_MOVE,
                              picture->dragged, picture->target,
                              rs_graph_picture_place(picture, picture->pointer)};
    drop_gesture(self);
    if (gesture.node >= 0)
        ask(self, gesture);
}

static GdkDragAction on_key_carried(RsGraphCanvas *self, double x, double y)
{
    graphene_point_t point = GRAPHENE_POINT_INIT(x, y);
    int node = rs_graph_picture_node_at(&self->picture, point);
    aim_at(self, node, node < 0 ? rs_graph_picture_link_at(&self->picture, point) : -1);
    return GDK_ACTION_COPY;
}

static gboolean on_key_dropped(RsGraphCanvas *self, const GValue *key, double x, double y)
{
    drop_gesture(self);
    if (!choose_at(self, GRAPHENE_POINT_INIT(x, y)))
        return FALSE;
    ask(self, (RsGraphGesture){RS_GRAPH_DROP,
                               .key = gtk_string_object_get_string(g_value_get_object(key))});
    return TRUE;
}

static int next_of(int chosen, int step, guint count)
{
    return (guint)chosen < count ? (chosen + step + (int)count) % (int)count : count ? 0 : -1;
}

static gboolean on_key(RsGraphCanvas *self, guint key)
{
    RsRecipeEditing *editing = self->editing;
    RsPoint arrow = rs_keys_arrow(key);
    guint32 typed = gdk_keyval_to_unicode(key);
    graphene_point_t middle = GRAPHENE_POINT_INIT(gtk_widget_get_width(GTK_WIDGET(self)) / 2.0,
                                                  gtk_widget_get_height(GTK_WIDGET(self)) / 2.0);
    if (arrow.x)
        rs_recipe_editing_set_node(editing,
                                   next_of(editing->node, arrow.x, editing->drawn->nodes->len));
    else if (arrow.y)
        rs_recipe_editing_set_link(editing,
                                   next_of(editing->link, arrow.y, editing->drawn->links->len));
    else if (typed == '+' || typed == '=' || typed == '-')
        zoom(self, typed == '-' ? -1 : 1, middle);
    else if (typed == '0')
        rs_graph_canvas_fit(self);
    else
        return FALSE;
    return TRUE;
}

/* An undo keeps the zoom; another graph is fitted. */
static void on_replaced(RsGraphCanvas *self)
{
    const RsRecipeEditing *editing = self->editing;
    guint shown = g_str_hash(editing->path) + editing->level * 1000 + editing->graph;
    self->is_fitted |= shown != self->shown;
    self->shown = shown;
    drop_gesture(self);
}

void rs_graph_canvas_follow(RsGraphCanvas *self, RsRecipeEditing *editing)
{
    self->picture.editing = self->editing = rs_recipe_editing_lend(editing, self);
    gtk_drawing_area_set_draw_func(GTK_DRAWING_AREA(self), draw, NULL, NULL);
    rs_follow(self, editing, "replaced", on_replaced);
    rs_follow(self, editing, "graph-edited", drop_gesture);
    rs_follow(self, editing, "selected", redraw);
    rs_follow(self, editing, "built", redraw);
    on_replaced(self);
}

static void rs_graph_canvas_class_init(RsGraphCanvasClass *class)
{
    rs_template(class, "dungeon_graph_canvas.ui");
    rs_template_handlers(class, on_pressed, on_drag_begin, on_drag_update, on_drag_end, on_key,
                         on_motion, on_scroll);
    RS_SIGNAL(class, "gesture", 1, G_TYPE_POINTER);
}

static void rs_graph_canvas_init(RsGraphCanvas *self)
{
    self->picture = (RsGraphPicture){GTK_WIDGET(self), .scale = 1};
    self->is_fitted = TRUE;
    gtk_widget_init_template(GTK_WIDGET(self));
    GtkDropTarget *keys = gtk_drop_target_new(GTK_TYPE_STRING_OBJECT, GDK_ACTION_COPY);
    g_signal_connect_swapped(keys, "motion", G_CALLBACK(on_key_carried), self);
    g_signal_connect_swapped(keys, "leave", G_CALLBACK(drop_gesture), self);
    g_signal_connect_swapped(keys, "drop", G_CALLBACK(on_key_dropped), self);
    gtk_widget_add_controller(GTK_WIDGET(self), GTK_EVENT_CONTROLLER(keys));
}
