#include "editor/play/event_tree.h"

#include "editor/display.h"

#define MOST_ROWS 80
#define INDENT 12
#define DEEPEST 12

typedef struct {
    GtkWidget *label;
    int parent; /* its row; -1 for the root */
    int depth;
    const RsEvent *event; /* only while the rows are being filled */
} Row;

struct _RsEventTree {
    GtkBox parent;
    Row rows[MOST_ROWS];
    int count;
};

G_DEFINE_FINAL_TYPE(RsEventTree, rs_event_tree, GTK_TYPE_BOX)

static void add_row(RsEventTree *self, const RsEvent *event)
{
    Row *row = &self->rows[self->count];
    if (!row->label) {
        row->label =
            g_object_new(GTK_TYPE_LABEL, "halign", GTK_ALIGN_START, "xalign", 0.0, "wrap", TRUE,
                         "wrap-mode", PANGO_WRAP_WORD_CHAR, "max-width-chars", 32, NULL);
        gtk_box_append(GTK_BOX(self), row->label);
    }
    row->event = event;
    row->parent = self->count++ - 1;
    while (row->parent >= 0 && self->rows[row->parent].event != event->parent)
        row->parent--;
    row->depth = row->parent < 0 ? 0 : MIN(self->rows[row->parent].depth + 1, DEEPEST);
    g_autofree char *text = rs_event_label(event);
    rs_display_text(row->label, "%s", self->count < MOST_ROWS ? text : "and more");
    gtk_widget_set_margin_start(row->label, row->depth * INDENT);
    rs_display_style(row->label, "reaction", event->keyword != NULL);
    rs_display_style(row->label, "animation", event->type == &rs_event_animation);
    rs_display_style(row->label, "pending", event->phase == RS_PHASE_PENDING);
    rs_display_style(row->label, "running",
                     event->phase > RS_PHASE_PENDING && event->phase < RS_PHASE_COMPLETE);
    rs_display_style(row->label, "stopped", event->phase == RS_PHASE_STOPPED);
}

void rs_event_tree_show(RsEventTree *self, const RsEventGraph *graph)
{
    self->count = 0;
    for (const RsEvent *event = rs_event_root(graph); event && self->count < MOST_ROWS;
         event = rs_event_next(event))
        add_row(self, event);
    for (int i = 0; i < MOST_ROWS && self->rows[i].label; i++)
        gtk_widget_set_visible(self->rows[i].label, i < self->count);
    gtk_widget_queue_draw(GTK_WIDGET(self));
}

static void snapshot_tree(GtkWidget *widget, GtkSnapshot *snapshot)
{
    static const GdkRGBA line = {0.55F, 0.55F, 0.6F, 1};
    RsEventTree *self = RS_EVENT_TREE(widget);
    for (int i = 1; i < self->count; i++) {
        graphene_rect_t from, to;
        if (!gtk_widget_compute_bounds(self->rows[self->rows[i].parent].label, widget, &from) ||
            !gtk_widget_compute_bounds(self->rows[i].label, widget, &to))
            continue;
        float x = from.origin.x + INDENT / 2.0F, top = from.origin.y + from.size.height;
        float y = to.origin.y + (float)(int)(to.size.height / 2);
        gtk_snapshot_append_color(snapshot, &line, &GRAPHENE_RECT_INIT(x, top, 1, y - top));
        gtk_snapshot_append_color(snapshot, &line,
                                  &GRAPHENE_RECT_INIT(x, y, MAX(0, to.origin.x - x), 1));
    }
    GTK_WIDGET_CLASS(rs_event_tree_parent_class)->snapshot(widget, snapshot);
}

static void rs_event_tree_class_init(RsEventTreeClass *class)
{
    GTK_WIDGET_CLASS(class)->snapshot = snapshot_tree;
}

static void rs_event_tree_init(RsEventTree *self)
{
    gtk_orientable_set_orientation(GTK_ORIENTABLE(self), GTK_ORIENTATION_VERTICAL);
    gtk_box_set_spacing(GTK_BOX(self), 5);
}
