#include "editor/dungeon/gate_art.h"
#include "editor/dungeon/parts.h"
#include "editor/widget.h"
#include "session/recipe/graph_edits.h"
#include "session/recipe/recipe_json.h"

/* The name of the key that a part of a chip is for; empty for a new one. */
static const char *name_of(gpointer part)
{
    return g_object_get_data(part, "key");
}

static void draw_key(GtkDrawingArea *area, cairo_t *cairo, int width, int height, gpointer data)
{
    rs_gate_art_key(cairo, GRAPHENE_POINT_INIT(width / 2.0, height / 2.0), 8.5, name_of(area),
                    rs_recipe_editing_lent_to(area)->key_colours);
}

static GdkContentProvider *on_prepare(GtkDragSource *source, double x, double y, GtkWidget *sign)
{
    g_autoptr(GtkStringObject) key = gtk_string_object_new(name_of(sign));
    g_autoptr(GdkPaintable) icon = gtk_widget_paintable_new(sign);
    gtk_drag_source_set_icon(source, icon, 20, 20);
    return gdk_content_provider_new_typed(GTK_TYPE_STRING_OBJECT, key);
}

static void on_key_clicked(GtkButton *button, RsRecipeEditing *editing)
{
    rs_graph_edit_drop_key(editing, name_of(button));
}

static gboolean is_spent(RsRecipeEditing *editing, const char *name)
{
    return editing->document &&
           rs_recipe_json_is_spent(editing->document->json, editing->level, name);
}

static void on_use_clicked(GtkButton *button, RsRecipeEditing *editing)
{
    g_autofree char *name = g_strdup(name_of(button));
    rs_graph_edit_set_spent(editing, name, !is_spent(editing, name));
}

static GtkWidget *add_chip(GtkFlowBox *shelf, RsRecipeEditing *editing, const char *name)
{
    g_autoptr(GtkBuilder) parts = rs_build("dungeon_key_shelf_chip.ui");
    GtkWidget *chip = rs_built(parts, "chip"), *key = rs_built(parts, "key");
    GtkWidget *sign = rs_built(parts, "sign"), *use = rs_built(parts, "use");
    GtkWidget *named[] = {chip, key, sign, use};
    for (guint i = 0; i < G_N_ELEMENTS(named); i++)
        g_object_set_data_full(G_OBJECT(named[i]), "key", g_strdup(name), g_free);
    gtk_label_set_label(rs_built(parts, "key_name"), *name ? name : "New key");
    rs_recipe_editing_lend(editing, sign);
    rs_follow(sign, editing, "built", gtk_widget_queue_draw);
    gtk_drawing_area_set_draw_func(GTK_DRAWING_AREA(sign), draw_key, NULL, NULL);
    gtk_widget_set_visible(use, *name != '\0');
    g_signal_connect(rs_built(parts, "drag"), "prepare", G_CALLBACK(on_prepare), sign);
    g_signal_connect_object(key, "clicked", G_CALLBACK(on_key_clicked), editing, 0);
    g_signal_connect_object(use, "clicked", G_CALLBACK(on_use_clicked), editing, 0);
    gtk_flow_box_append(shelf, chip);
    return chip;
}

/* The first chip is the new key. Chips that stay are kept, since one may be in use. */
static void refresh(GtkFlowBox *shelf)
{
    RsRecipeEditing *editing = rs_recipe_editing_lent_to(shelf);
    g_auto(GStrv) names = rs_drawn_graph_key_names(editing->drawn);
    for (int i = 0;; i++) {
        GtkWidget *chip;
        while ((chip = GTK_WIDGET(gtk_flow_box_get_child_at_index(shelf, i + 1))) &&
               g_strcmp0(name_of(chip), names[i]) != 0)
            gtk_flow_box_remove(shelf, chip);
        if (!names[i])
            return;
        chip = chip ? chip : add_chip(shelf, editing, names[i]);
        gtk_button_set_label(
            GTK_BUTTON(gtk_widget_get_last_child(gtk_widget_get_first_child(chip))),
            is_spent(editing, names[i]) ? "spent" : "kept");
    }
}

GtkWidget *rs_key_shelf_new(RsRecipeEditing *editing)
{
    GtkFlowBox *shelf = g_object_new(GTK_TYPE_FLOW_BOX, "selection-mode", GTK_SELECTION_NONE,
                                     "min-children-per-line", 2, NULL);
    gtk_widget_add_css_class(GTK_WIDGET(shelf), "key-shelf");
    rs_recipe_editing_lend(editing, shelf);
    add_chip(shelf, editing, "");
    rs_follow(shelf, editing, "replaced", refresh);
    rs_follow(shelf, editing, "changed", refresh);
    refresh(shelf);
    return GTK_WIDGET(shelf);
}
