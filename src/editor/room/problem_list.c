#include "editor/room/panels.h"

#include "editor/display.h"
#include "editor/widget.h"

#include <adwaita.h>

#define UPDATE_DELAY_MS 80

/* One row for each kind of problem. Each click on it goes to the next of its cells. */
G_DECLARE_FINAL_TYPE(RsProblemList, rs_problem_list, RS, PROBLEM_LIST, AdwBin)

struct _RsProblemList {
    AdwBin parent;
    RsRoomEditing *editing;
    GtkListBox *rows;
    GtkWidget *all_clear;
    guint timer, visits;
    char *shown; /* the text of the rows */
};

RS_DEFINE_TEMPLATE_TYPE(RsProblemList, rs_problem_list, ADW_TYPE_BIN)

/* The problem number `index` of that code, counting round; `*count` is how many there are. */
static const RsProblem *find(RsProblemList *self, RsProblemCode code, guint index, guint *count)
{
    const GArray *problems = self->editing->review->problems;
    g_autoptr(GPtrArray) found = g_ptr_array_new();
    for (guint i = 0; i < problems->len; i++)
        if (g_array_index(problems, RsProblem, i).code == code)
            g_ptr_array_add(found, &g_array_index(problems, RsProblem, i));
    *count = found->len;
    return found->len ? found->pdata[index % found->len] : NULL;
}

static GtkWidget *text_new(const char *text, const char *style)
{
    return g_object_new(GTK_TYPE_LABEL, "label", text, "xalign", 0.0, "wrap", TRUE, "wrap-mode",
                        PANGO_WRAP_WORD_CHAR, "hexpand", TRUE, "css-classes",
                        (const char *[]){style, NULL}, NULL);
}

static char *heading_of(const RsProblem *problem, guint count)
{
    g_autofree char *title = g_strconcat(problem->example ? "In some rolls: " : "",
                                         rs_problem_kind(problem->code)->title, NULL);
    if (count > 1)
        return g_strdup_printf("%s, %u places", title, count);
    return problem->x < 0 ? g_strdup(title)
                          : g_strdup_printf("%s at %d,%d", title, problem->x, problem->y);
}

static GtkWidget *row_new(const RsProblem *problem, guint count)
{
    gboolean is_error = rs_problem_kind(problem->code)->is_error;
    g_autofree char *heading = heading_of(problem, count);
    GtkGrid *grid = g_object_new(GTK_TYPE_GRID, "column-spacing", 8, "row-spacing", 2, NULL);
    GtkWidget *icon = gtk_image_new_from_icon_name(is_error ? "dialog-error-symbolic"
                                                            : "dialog-warning-symbolic");
    gtk_widget_add_css_class(icon, is_error ? "error" : "warning");
    gtk_grid_attach(grid, icon, 0, 0, 1, 1);
    gtk_grid_attach(grid, text_new(heading, "heading"), 1, 0, 1, 1);
    gtk_grid_attach(grid, text_new(problem->message, "caption"), 1, 1, 1, 1);
    GtkWidget *row = g_object_new(GTK_TYPE_LIST_BOX_ROW, "child", grid, NULL);
    g_object_set_data(G_OBJECT(row), "code", GINT_TO_POINTER(problem->code));
    return row;
}

static gboolean update(gpointer data)
{
    RsProblemList *self = data;
    g_autoptr(GString) text = g_string_new(NULL);
    g_autoptr(GPtrArray) rows = g_ptr_array_new_with_free_func(g_object_unref);
    self->timer = 0;
    for (RsProblemCode code = 0; code < RS_PROBLEM_CODES; code++) {
        guint count = 0;
        const RsProblem *first = find(self, code, 0, &count);
        if (first) {
            g_string_append_printf(text, "%u %d,%d %d %s\n", count, first->x, first->y,
                                   first->example != NULL, first->message);
            g_ptr_array_add(rows, g_object_ref_sink(row_new(first, count)));
        }
    }
    gtk_widget_set_visible(self->all_clear, !rs_review_is_pending(self->editing->review));
    if (g_strcmp0(text->str, self->shown) == 0)
        return G_SOURCE_REMOVE;
    rs_text_set(&self->shown, text->str);
    self->visits = 0;
    rs_display_drop_rows(self->rows, 0);
    for (guint i = 0; i < rows->len; i++)
        gtk_list_box_append(self->rows, rows->pdata[i]);
    return G_SOURCE_REMOVE;
}

static void on_review_changed(RsProblemList *self)
{
    if (!self->timer)
        self->timer = g_timeout_add(UPDATE_DELAY_MS, update, self);
}

/* Its form comes to the front, unless the row has more places to go to. */
static void select_object(RsProblemList *self, guint place, gboolean has_more)
{
    RsPainter *painter = self->editing->painter;
    rs_painter_choose_kind(painter, NULL);
    rs_object_selection_set(painter->objects, place, 1);
    if (has_more)
        gtk_stack_set_visible_child_name(
            GTK_STACK(gtk_widget_get_ancestor(GTK_WIDGET(self), GTK_TYPE_STACK)), "problems");
}

static void on_row_activated(RsProblemList *self, GObject *row)
{
    guint count = 0;
    const RsProblem *problem =
        find(self, GPOINTER_TO_INT(g_object_get_data(row, "code")), self->visits++, &count);
    if (problem)
        rs_review_show_example(self->editing->review, problem->example);
    if (problem && problem->x >= 0)
        g_signal_emit_by_name(self->editing->workspace, "cell-wanted",
                              &(RsPoint){problem->x, problem->y});
    if (problem && problem->object)
        select_object(self, problem->object - 1, count > 1);
}

static void rs_problem_list_dispose(GObject *object)
{
    RsProblemList *self = RS_PROBLEM_LIST(object);
    g_clear_handle_id(&self->timer, g_source_remove);
    g_clear_pointer(&self->shown, g_free);
    G_OBJECT_CLASS(rs_problem_list_parent_class)->dispose(object);
}

static void rs_problem_list_class_init(RsProblemListClass *class)
{
    G_OBJECT_CLASS(class)->dispose = rs_problem_list_dispose;
    rs_template(class, "room_problem_list.ui");
    rs_template_children(class, RsProblemList, rows, all_clear);
    rs_template_handlers(class, on_row_activated);
}

GtkWidget *rs_problem_list_new(RsRoomEditing *editing)
{
    RsProblemList *self = g_object_new(rs_problem_list_get_type(), NULL);
    self->editing = editing;
    rs_follow(self, editing->review, "changed", on_review_changed);
    return GTK_WIDGET(self);
}
