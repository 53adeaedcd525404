#include "editor/access.h"
#include "editor/dungeon/parts.h"
#include "editor/widget.h"
#include "session/recipe/recipe_json.h"
#include "theme/theme.h"

static GtkWidget *new_row(int index)
{
    g_autofree char *title = g_strdup_printf("Level %d", index + 1);
    GtkWidget *box = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 10);
    gtk_box_append(GTK_BOX(box), gtk_label_new(title));
    GtkWidget *about = g_object_new(GTK_TYPE_LABEL, "xalign", 0.0, "hexpand", TRUE, "ellipsize",
                                    PANGO_ELLIPSIZE_END, NULL);
    gtk_widget_add_css_class(about, "dim-label");
    gtk_box_append(GTK_BOX(box), about);
    GtkWidget *warning = gtk_image_new_from_icon_name("dialog-warning-symbolic");
    gtk_widget_add_css_class(warning, "error");
    gtk_box_append(GTK_BOX(box), warning);
    return box;
}

static void describe(GtkListBoxRow *row, const RsRecipeEditing *editing, int index)
{
    const cJSON *recipe = editing->document->json;
    const RsArchitect *architect = rs_architect_of(rs_recipe_json_level(recipe, index));
    const char *theme = cJSON_GetStringValue(rs_recipe_json_setting(recipe, index, "theme"));
    g_autofree char *about = g_strdup_printf("%s · %s", architect ? architect->name : "?",
                                             theme ? theme : RS_DEFAULT_THEME);
    const RsPreviewLevel *built = rs_dungeon_preview_level(editing->preview, index);
    GtkWidget *warning = gtk_widget_get_last_child(gtk_list_box_row_get_child(row));
    gtk_label_set_label(GTK_LABEL(gtk_widget_get_prev_sibling(warning)), about);
    gtk_widget_set_visible(warning, built && built->error);
}

static void on_row_selected(GtkListBox *list, GtkListBoxRow *row)
{
    if (row)
        rs_recipe_editing_set_level(rs_recipe_editing_lent_to(list),
                                    gtk_list_box_row_get_index(row));
}

static void refresh(GtkListBox *list)
{
    RsRecipeEditing *editing = rs_recipe_editing_lent_to(list);
    int count = editing->document ? rs_recipe_json_level_count(editing->document->json) : 0;
    for (GtkListBoxRow *spare; (spare = gtk_list_box_get_row_at_index(list, count));)
        gtk_list_box_remove(list, GTK_WIDGET(spare));
    for (int i = 0; i < count; i++) {
        if (!gtk_list_box_get_row_at_index(list, i))
            gtk_list_box_append(list, new_row(i));
        describe(gtk_list_box_get_row_at_index(list, i), editing, i);
    }
    gtk_list_box_select_row(list, gtk_list_box_get_row_at_index(list, editing->level));
}

GtkWidget *rs_level_list_new(RsRecipeEditing *editing)
{
    GtkWidget *list = gtk_list_box_new();
    gtk_widget_add_css_class(list, "navigation-sidebar");
    rs_access_name(list, "Levels");
    rs_recipe_editing_lend(editing, list);
    refresh(GTK_LIST_BOX(list));
    g_signal_connect(list, "row-selected", G_CALLBACK(on_row_selected), NULL);
    rs_follow(list, editing, "changed", refresh);
    rs_follow(list, editing, "built", refresh);
    return list;
}
