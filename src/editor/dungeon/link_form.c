#include "editor/display.h"
#include "editor/dungeon/parts.h"
#include "editor/widget.h"
#include "session/recipe/graph_edits.h"
#include "session/recipe/graph_json.h"

G_DECLARE_FINAL_TYPE(RsLinkForm, rs_link_form, RS, LINK_FORM, AdwBin)

/* A check button's widget name is the key of the link that it edits. */
struct _RsLinkForm {
    AdwBin parent;
    GtkLabel *title;
    GtkCheckButton *locked, *one_way, *secret, *passage;
    GtkEditable *link_lock;
    GtkWidget *reverse;

    RsRecipeEditing *editing;
    gboolean filling, typing;
};

RS_DEFINE_TEMPLATE_TYPE(RsLinkForm, rs_link_form, ADW_TYPE_BIN)

static void fill(RsLinkForm *self)
{
    if (self->editing->link < 0)
        return;
    const RsDrawnLink *link = rs_drawn_graph_link(self->editing->drawn, self->editing->link);
    self->filling = TRUE;
    rs_display_text(self->title, "Link %d %s %d", link->from, link->kind.is_one_way ? "→" : "–",
                    link->to);
    gtk_check_button_set_active(self->locked, link->kind.lock != NULL);
    gtk_check_button_set_active(self->one_way, link->kind.is_one_way);
    gtk_check_button_set_active(self->secret, link->kind.is_secret);
    gtk_check_button_set_active(self->passage, link->kind.is_passage);
    if (!self->typing)
        gtk_editable_set_text(self->link_lock, link->kind.lock ? link->kind.lock : "");
    gtk_widget_set_sensitive(self->reverse, link->kind.is_one_way);
    self->filling = FALSE;
}

static gboolean may_edit(const RsLinkForm *self)
{
    return !self->filling && self->editing->link >= 0;
}

static void set(RsLinkForm *self, const char *key, cJSON *value, gconstpointer editor)
{
    RsRecipeEditing *editing = self->editing;
    rs_graph_json_set_link(rs_recipe_editing_graph_json(editing), editing->link, key, value);
    rs_recipe_editing_commit_graph(editing, editor);
}

static void on_toggled(RsLinkForm *self, GtkCheckButton *button)
{
    if (!may_edit(self))
        return;
    g_autofree char *name = rs_graph_edit_lock_name(self->editing);
    cJSON *value = NULL;
    if (gtk_check_button_get_active(button))
        value = button == self->locked ? cJSON_CreateString(name) : cJSON_CreateTrue();
    set(self, gtk_widget_get_name(GTK_WIDGET(button)), value, NULL);
}

static void on_lock_typed(RsLinkForm *self)
{
    if (!may_edit(self))
        return;
    g_autofree char *name = g_strstrip(g_strdup(gtk_editable_get_text(self->link_lock)));
    self->typing = TRUE;
    set(self, "lock", *name ? cJSON_CreateString(name) : NULL, self->link_lock);
    self->typing = FALSE;
}

static void on_reverse(RsLinkForm *self)
{
    if (!may_edit(self))
        return;
    rs_graph_json_reverse_link(rs_recipe_editing_graph_json(self->editing), self->editing->link);
    rs_recipe_editing_commit_graph(self->editing, NULL);
}

GtkWidget *rs_link_form_new(RsRecipeEditing *editing)
{
    RsLinkForm *self = g_object_new(rs_link_form_get_type(), NULL);
    self->editing = rs_recipe_editing_lend(editing, self);
    rs_follow(self, editing, "selected", fill);
    rs_follow(self, editing, "graph-edited", fill);
    return GTK_WIDGET(self);
}

static void rs_link_form_class_init(RsLinkFormClass *class)
{
    rs_template(class, "dungeon_link_form.ui");
    rs_template_children(class, RsLinkForm, title, locked, one_way, secret, passage, link_lock,
                         reverse);
    rs_template_handlers(class, on_toggled, on_lock_typed, on_reverse);
}
