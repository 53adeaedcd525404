#include "editor/display.h"
#include "editor/dungeon/graph_canvas.h"
#include "editor/dungeon/parts.h"
#include "editor/widget.h"

G_DECLARE_FINAL_TYPE(RsGraphEditor, rs_graph_editor, RS, GRAPH_EDITOR, AdwBin)

struct _RsGraphEditor {
    AdwBin parent;
    RsGraphCanvas *canvas;
    GtkStack *below;
    GtkLabel *title;
    GtkEditable *node_name, *node_asks, *node_links;
    GtkCheckButton *node_start, *node_end;

    RsRecipeEditing *editing;
    RsDrawnGraph *graph;
    gboolean filling;
};

RS_DEFINE_TEMPLATE_TYPE(RsGraphEditor, rs_graph_editor, ADW_TYPE_BIN)

/* To edit: it is made if the level lacks one. */
static cJSON *graph_json(RsGraphEditor *self)
{
    cJSON *level = rs_recipe_editing_level_json(self->editing);
    if (!cJSON_IsObject(cJSON_GetObjectItem(level, "graph")))
        rs_json_set(level, "graph", cJSON_CreateObject());
    return cJSON_GetObjectItem(level, "graph");
}

static int chosen_node(const RsGraphEditor *self)
{
    return (guint)self->editing->node < self->graph->nodes->len ? self->editing->node : -1;
}

static char *list_neighbours(const RsDrawnGraph *graph, int node)
{
    GString *text = g_string_new(NULL);
    RS_ARRAY_EACH (const RsPoint, link, graph->links)
        if (link->x == node || link->y == node)
            g_string_append_printf(text, "%s%d", text->len ? ", " : "", link->x + link->y - node);
    return g_string_free(text, FALSE);
}

static void show_node(RsGraphEditor *self)
{
    int node = chosen_node(self);
    rs_graph_canvas_show(self->canvas, self->graph, node);
    gtk_stack_set_visible_child_name(self->below, node < 0 ? "hint" : "node");
    gtk_widget_action_set_enabled(GTK_WIDGET(self), "graph.remove", node >= 0);
    if (node < 0)
        return;
    const RsNode *asks = &rs_drawn_graph_node(self->graph, node)->asks;
    g_autofree char *wanted = asks->room   ? rs_room_file_name(asks->room)
                              : asks->tags ? g_strjoinv(", ", asks->tags)
                                           : g_strdup("");
    g_autofree char *links = list_neighbours(self->graph, node);
    self->filling = TRUE;
    rs_display_text(self->title, "Node %d", node);
    gtk_editable_set_text(self->node_name, asks->name ? asks->name : "");
    gtk_editable_set_text(self->node_asks, wanted);
    gtk_editable_set_text(self->node_links, links);
    gtk_check_button_set_active(self->node_start, asks->start);
    gtk_check_button_set_active(self->node_end, asks->end);
    self->filling = FALSE;
}

static void read_graph(RsGraphEditor *self)
{
    const cJSON *level = rs_recipe_editing_level_json(self->editing);
    gboolean has_graph = level && rs_architect_of(level) == &rs_architect_graph;
    RsDrawnGraph *old = self->graph;
    self->graph = rs_graph_json_read(has_graph ? cJSON_GetObjectItem(level, "graph") : NULL);
    rs_graph_canvas_show(self->canvas, self->graph, chosen_node(self));
    g_clear_pointer(&old, rs_drawn_graph_free);
    gtk_widget_set_visible(GTK_WIDGET(self), has_graph);
}

static void on_replaced(RsGraphEditor *self)
{
    read_graph(self);
    show_node(self);
}

/* Ends an edit that did not come from the node's form. */
static void commit(RsGraphEditor *self, int chosen)
{
    read_graph(self);
    rs_recipe_editing_set_node(self->editing, chosen);
    show_node(self);
    rs_json_document_commit(self->editing->document, NULL);
}

static void on_node_edited(RsGraphEditor *self, gpointer control)
{
    if (self->filling || chosen_node(self) < 0)
        return;
    g_autofree char *name = g_strstrip(g_strdup(gtk_editable_get_text(self->node_name)));
    g_autofree char *wanted = g_strstrip(g_strdup(gtk_editable_get_text(self->node_asks)));
    gboolean is_room = rs_room_is_file_name(wanted);
    g_auto(GStrv) tags = is_room ? NULL : rs_tags_parse(wanted);
    RsNode asks = {*name ? name : NULL, is_room ? wanted : NULL, tags,
                   gtk_check_button_get_active(self->node_start),
                   gtk_check_button_get_active(self->node_end)};
    rs_graph_json_set_node(graph_json(self), chosen_node(self), &asks);
    read_graph(self);
    rs_json_document_commit(self->editing->document, control);
}

static void on_links_edited(RsGraphEditor *self)
{
    int node = chosen_node(self), count = (int)self->graph->nodes->len;
    if (self->filling || node < 0)
        return;
    g_autofree guint8 *wanted = g_new0(guint8, count);
    g_auto(GStrv) words = g_strsplit_set(gtk_editable_get_text(self->node_links), ", ", -1);
    gint64 other;
    for (char **word = words; *word; word++)
        if (g_ascii_string_to_signed(*word, 10, 0, count - 1, &other, NULL))
            wanted[other] = TRUE;
    for (int i = 0; i < count; i++)
        if (wanted[i] != rs_drawn_graph_links(self->graph, node, i))
            rs_graph_json_set_link(graph_json(self), node, i, wanted[i]);
    read_graph(self);
    rs_json_document_commit(self->editing->document, self->node_links);
}

/* It is linked to the chosen node, or else to the nearest, so that the graph stays in one piece. */
static void add_node(RsGraphEditor *self, const RsPoint *at)
{
    int count = (int)self->graph->nodes->len;
    int parent = chosen_node(self);
    if (parent < 0)
        parent = at ? rs_drawn_graph_nearest(self->graph, *at) : count - 1;
    if (count == RS_GRAPH_MAX_NODES)
        return;
    int node = rs_graph_json_add_node(graph_json(self),
                                      at ? *at : rs_drawn_graph_free_place(self->graph, parent));
    if (parent >= 0)
        rs_graph_json_set_link(graph_json(self), parent, node, TRUE);
    commit(self, node);
}

static void on_gesture(RsGraphEditor *self, const RsGraphGesture *gesture)
{
    switch (gesture->kind) {
    case RS_GRAPH_SELECT:
        rs_recipe_editing_set_node(self->editing, gesture->node);
        return;
    case RS_GRAPH_ADD:
        add_node(self, &gesture->at);
        return;
    case RS_GRAPH_MOVE:
        rs_graph_json_move_node(graph_json(self), gesture->node, gesture->at);
        break;
    case RS_GRAPH_LINK:
        rs_graph_json_set_link(graph_json(self), gesture->node, gesture->other,
                               !rs_drawn_graph_links(self->graph, gesture->node, gesture->other));
        break;
    }
    commit(self, gesture->node);
}

static void on_action(GtkWidget *widget, const char *action, GVariant *parameter)
{
    RsGraphEditor *self = RS_GRAPH_EDITOR(widget);
    if (g_str_equal(action, "graph.add")) {
        add_node(self, NULL);
    } else if (g_str_equal(action, "graph.remove")) {
        rs_graph_json_remove_node(graph_json(self), chosen_node(self));
        commit(self, -1);
    } else {
        rs_graph_json_tidy(graph_json(self));
        commit(self, chosen_node(self));
    }
}

GtkWidget *rs_graph_editor_new(RsRecipeEditing *editing)
{
    RsGraphEditor *self = g_object_new(rs_graph_editor_get_type(), NULL);
    self->editing = rs_recipe_editing_lend(editing, self);
    rs_follow(self, editing, "replaced", on_replaced);
    rs_follow(self, editing, "selected", show_node);
    on_replaced(self);
    return GTK_WIDGET(self);
}

static void finalize(GObject *object)
{
    rs_drawn_graph_free(RS_GRAPH_EDITOR(object)->graph);
    G_OBJECT_CLASS(rs_graph_editor_parent_class)->finalize(object);
}

static void rs_graph_editor_class_init(RsGraphEditorClass *class)
{
    G_OBJECT_CLASS(class)->finalize = finalize;
    g_type_ensure(RS_TYPE_GRAPH_CANVAS);
    rs_template(class, "dungeon_graph_editor.ui");
    rs_template_children(class, RsGraphEditor, canvas, below, title, node_name, node_asks,
                         node_links, node_start, node_end);
    rs_template_handlers(class, on_gesture, on_node_edited, on_links_edited);
    rs_install_actions(class, on_action, "graph.add", "graph.remove", "graph.tidy");
}
