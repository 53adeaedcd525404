#include "editor/display.h"
#include "editor/dungeon/graph_canvas.h"
#include "editor/dungeon/parts.h"
#include "editor/widget.h"
#include "session/recipe/graph_edits.h"
#include "session/recipe/graph_json.h"
#include "session/recipe/recipe_json.h"
#include "session/recipe/typed_value.h"

G_DECLARE_FINAL_TYPE(RsGraphEditor, rs_graph_editor, RS, GRAPH_EDITOR, AdwBin)

struct _RsGraphEditor {
    AdwBin parent;
    RsGraphCanvas *canvas;
    GtkStack *below;
    AdwBin *shelf;
    GtkWidget *several;
    GtkDropDown *graphs;
    GtkEditable *graph_weight;

    RsRecipeEditing *editing;
    gboolean filling;
};

RS_DEFINE_TEMPLATE_TYPE(RsGraphEditor, rs_graph_editor, ADW_TYPE_BIN)

static void show_chosen(RsGraphEditor *self)
{
    const char *form = self->editing->link >= 0                ? "link"
                       : rs_recipe_editing_node(self->editing) ? "node"
                                                               : NULL;
    gtk_stack_set_visible_child_name(self->below, form ? form : "hint");
    gtk_widget_action_set_enabled(GTK_WIDGET(self), "graph.remove", form != NULL);
}

static void list_graphs(RsGraphEditor *self, const cJSON *level)
{
    int count = rs_recipe_json_graph_count(level), chosen = self->editing->graph;
    g_autoptr(GPtrArray) names = g_ptr_array_new_null_terminated(0, g_free, TRUE);
    for (int i = 0; i < count; i++)
        g_ptr_array_add(names, g_strdup_printf("Graph %d", i + 1));
    g_autofree char *weight =
        rs_typed_number_print(cJSON_GetObjectItem(rs_recipe_json_graph(level, chosen), "weight"));
    self->filling = TRUE;
    rs_display_choices(self->graphs, (const char *const *)names->pdata);
    gtk_drop_down_set_selected(self->graphs, chosen);
    gtk_editable_set_text(self->graph_weight, weight);
    self->filling = FALSE;
    gtk_widget_set_visible(self->several, cJSON_HasObjectItem(level, "graphs"));
    gtk_widget_action_set_enabled(GTK_WIDGET(self), "graph.remove-graph", count > 1);
}

static void on_replaced(RsGraphEditor *self)
{
    const cJSON *level = rs_recipe_editing_level_json(self->editing);
    gtk_widget_set_visible(GTK_WIDGET(self),
                           level && rs_architect_of(level) == &rs_architect_graph);
    list_graphs(self, level);
    show_chosen(self);
}

static void on_graph_chosen(RsGraphEditor *self)
{
    if (!self->filling)
        rs_recipe_editing_set_graph(self->editing, (int)gtk_drop_down_get_selected(self->graphs));
}

static void on_weight_edited(RsGraphEditor *self)
{
    if (self->filling)
        return;
    rs_json_set(rs_recipe_editing_graph_json(self->editing), "weight",
                rs_typed_number_read(gtk_editable_get_text(self->graph_weight)));
    rs_json_document_commit(self->editing->document, self->graph_weight);
}

static void on_gesture(RsGraphEditor *self, const RsGraphGesture *gesture)
{
    RsRecipeEditing *editing = self->editing;
    switch (gesture->kind) {
    case RS_GRAPH_ADD:
        rs_graph_edit_add_node(editing, &gesture->at);
        break;
    case RS_GRAPH_MOVE:
        rs_graph_json_move_node(rs_recipe_editing_graph_json(editing), gesture->node, gesture->at);
        rs_recipe_editing_commit_graph(editing, NULL);
        break;
    case RS_GRAPH_LINK:
        rs_graph_edit_toggle_link(editing, gesture->node, gesture->other);
        break;
    case RS_GRAPH_DROP:
        rs_graph_edit_drop_key(editing, gesture->key);
        break;
    }
}

static void on_action(GtkWidget *widget, const char *action, GVariant *parameter)
{
    RsRecipeEditing *editing = RS_GRAPH_EDITOR(widget)->editing;
    if (g_str_equal(action, "graph.add")) {
        rs_graph_edit_add_node(editing, NULL);
    } else if (g_str_equal(action, "graph.remove")) {
        rs_graph_edit_remove_chosen(editing);
    } else if (g_str_equal(action, "graph.add-graph")) {
        rs_graph_edit_add_graph(editing);
    } else if (g_str_equal(action, "graph.remove-graph")) {
        rs_recipe_json_remove_graph(rs_recipe_editing_level_json(editing), editing->graph);
        rs_recipe_editing_restructure(editing, editing->level);
    } else {
        if (g_str_equal(action, "graph.tidy")) {
            rs_graph_json_tidy(rs_recipe_editing_graph_json(editing));
            rs_recipe_editing_commit_graph(editing, NULL);
        }
        rs_graph_canvas_fit(RS_GRAPH_EDITOR(widget)->canvas);
    }
}

GtkWidget *rs_graph_editor_new(RsRecipeEditing *editing)
{
    RsGraphEditor *self = g_object_new(rs_graph_editor_get_type(), NULL);
    self->editing = rs_recipe_editing_lend(editing, self);
    rs_graph_canvas_follow(self->canvas, editing);
    adw_bin_set_child(self->shelf, rs_key_shelf_new(editing));
    gtk_stack_add_named(self->below, rs_node_form_new(editing), "node");
    gtk_stack_add_named(self->below, rs_link_form_new(editing), "link");
    rs_follow(self, editing, "replaced", on_replaced);
    rs_follow(self, editing, "selected", show_chosen);
    on_replaced(self);
    return GTK_WIDGET(self);
}

static void rs_graph_editor_class_init(RsGraphEditorClass *class)
{
    g_type_ensure(RS_TYPE_GRAPH_CANVAS);
    rs_template(class, "dungeon_graph_editor.ui");
    rs_template_children(class, RsGraphEditor, canvas, below, shelf, several, graphs, graph_weight);
    rs_template_handlers(class, on_gesture, on_graph_chosen, on_weight_edited);
    rs_install_actions(class, on_action, "graph.add", "graph.remove", "graph.tidy", "graph.fit",
                       "graph.add-graph", "graph.remove-graph");
}
