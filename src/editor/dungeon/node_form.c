#include "editor/display.h"
#include "editor/dungeon/parts.h"
#include "editor/widget.h"
#include "session/recipe/graph_edits.h"
#include "session/recipe/graph_json.h"
#include "session/recipe/recipe_json.h"
#include "session/recipe/typed_value.h"

G_DECLARE_FINAL_TYPE(RsNodeForm, rs_node_form, RS, NODE_FORM, AdwBin)

/* A control's widget name is the key of the node that it edits. */
struct _RsNodeForm {
    AdwBin parent;
    GtkLabel *title;
    GtkEditable *node_name, *node_asks, *node_gives, *node_links;
    GtkEditable *node_chance, *node_spawns, *node_avoid, *node_where;
    GtkCheckButton *node_start, *node_end;
    GtkDropDown *node_rotate, *node_flip;

    RsRecipeEditing *editing;
    gboolean busy; /* it is being filled in, or is making an edit */
};

RS_DEFINE_TEMPLATE_TYPE(RsNodeForm, rs_node_form, ADW_TYPE_BIN)

/* The items of the drop-downs. */
enum {
    AS_THE_LEVEL,
    ALLOWED,
    NEVER
};

static char *list_neighbours(const RsDrawnGraph *graph, int node)
{
    GString *text = g_string_new(NULL);
    RS_ARRAY_EACH (const RsDrawnLink, link, graph->links)
        if (link->from == node || link->to == node)
            g_string_append_printf(text, "%s%d", text->len ? ", " : "",
                                   link->from + link->to - node);
    return g_string_free(text, FALSE);
}

static const cJSON *value_of(RsNodeForm *self, gpointer control)
{
    RsRecipeEditing *editing = self->editing;
    return rs_graph_json_node_value(
        rs_recipe_json_graph(rs_recipe_editing_level_json(editing), editing->graph), editing->node,
        gtk_widget_get_name(control));
}

static void show_text(RsNodeForm *self, GtkEditable *entry, char *(*print)(const cJSON *))
{
    g_autofree char *text = print(value_of(self, entry));
    gtk_editable_set_text(entry, text);
}

static void show_choice(RsNodeForm *self, GtkDropDown *list)
{
    const cJSON *value = value_of(self, list);
    gtk_drop_down_set_selected(list, !value ? AS_THE_LEVEL : cJSON_IsTrue(value) ? ALLOWED : NEVER);
}

static void fill(RsNodeForm *self)
{
    const RsDrawnNode *node = rs_recipe_editing_node(self->editing);
    if (!node || self->busy)
        return;
    g_autofree char *links = list_neighbours(self->editing->drawn, self->editing->node);
    self->busy = TRUE;
    rs_display_text(self->title, "Node %d", self->editing->node);
    gtk_editable_set_text(self->node_asks, node->asks);
    gtk_editable_set_text(self->node_links, links);
    gtk_check_button_set_active(self->node_start, node->start);
    gtk_check_button_set_active(self->node_end, node->end);
    show_text(self, self->node_name, rs_recipe_json_join);
    show_text(self, self->node_gives, rs_recipe_json_join);
    show_text(self, self->node_avoid, rs_recipe_json_join);
    show_text(self, self->node_chance, rs_typed_number_print);
    show_text(self, self->node_spawns, rs_typed_number_print);
    show_text(self, self->node_where, rs_typed_where_print);
    show_choice(self, self->node_rotate);
    show_choice(self, self->node_flip);
    self->busy = FALSE;
}

static cJSON *read_control(RsNodeForm *self, gpointer control)
{
    if (GTK_IS_CHECK_BUTTON(control))
        return gtk_check_button_get_active(control) ? cJSON_CreateTrue() : NULL;
    if (GTK_IS_DROP_DOWN(control)) {
        guint chosen = gtk_drop_down_get_selected(control);
        return chosen == AS_THE_LEVEL ? NULL : cJSON_CreateBool(chosen == ALLOWED);
    }
    g_autofree char *text = g_strstrip(g_strdup(gtk_editable_get_text(control)));
    if (control == self->node_name)
        return *text ? cJSON_CreateString(text) : NULL;
    if (control == self->node_where)
        return rs_typed_where_read(text);
    if (control == self->node_chance || control == self->node_spawns)
        return rs_typed_number_read(text);
    g_auto(GStrv) words =
        control == self->node_avoid ? rs_tags_parse(text) : rs_recipe_json_split(text);
    return *words ? cJSON_CreateStringArray((const char *const *)words, (int)g_strv_length(words))
                  : NULL;
}

static void on_edited(RsNodeForm *self, gpointer control)
{
    RsRecipeEditing *editing = self->editing;
    if (self->busy || !editing || !rs_recipe_editing_node(editing))
        return;
    self->busy = TRUE;
    cJSON *graph = rs_recipe_editing_graph_json(editing);
    if (control == self->node_asks)
        rs_graph_json_set_asks(graph, editing->node, gtk_editable_get_text(control));
    else
        rs_graph_json_set_node(graph, editing->node, gtk_widget_get_name(control),
                               read_control(self, control));
    rs_recipe_editing_commit_graph(editing, GTK_IS_EDITABLE(control) ? control : NULL);
    self->busy = FALSE;
}

static void on_chosen(RsNodeForm *self, GParamSpec *property, GtkDropDown *list)
{
    on_edited(self, list);
}

static void on_links_typed(RsNodeForm *self)
{
    if (self->busy || !rs_recipe_editing_node(self->editing))
        return;
    rs_graph_edit_set_neighbours(self->editing, gtk_editable_get_text(self->node_links), NULL);
}

/* A link with a kind stays until Enter: if it went and came back, it would have lost its lock. */
static void on_links_changed(RsNodeForm *self)
{
    if (self->busy || !rs_recipe_editing_node(self->editing))
        return;
    const RsDrawnGraph *drawn = self->editing->drawn;
    g_autoptr(GString) text = g_string_new(gtk_editable_get_text(self->node_links));
    int node = self->editing->node;
    RS_ARRAY_EACH (const RsDrawnLink, link, drawn->links)
        if ((link->from == node || link->to == node) && rs_drawn_link_has_kind(link))
            g_string_append_printf(text, ",%d", link->from + link->to - node);
    self->busy = TRUE;
    rs_graph_edit_set_neighbours(self->editing, text->str, self->node_links);
    self->busy = FALSE;
}

GtkWidget *rs_node_form_new(RsRecipeEditing *editing)
{
    RsNodeForm *self = g_object_new(rs_node_form_get_type(), NULL);
    self->editing = rs_recipe_editing_lend(editing, self);
    rs_follow(self, editing, "selected", fill);
    rs_follow(self, editing, "graph-edited", fill);
    return GTK_WIDGET(self);
}

static void rs_node_form_class_init(RsNodeFormClass *class)
{
    rs_template(class, "dungeon_node_form.ui");
    rs_template_children(class, RsNodeForm, title, node_name, node_asks, node_gives, node_links,
                         node_start, node_end);
    rs_template_children(class, RsNodeForm, node_chance, node_spawns, node_avoid, node_where,
                         node_rotate, node_flip);
    rs_template_handlers(class, on_edited, on_chosen, on_links_changed, on_links_typed);
}
