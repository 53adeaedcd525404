#include "editor/access.h"
#include "editor/display.h"
#include "editor/dungeon/parts.h"
#include "editor/widget.h"
#include "session/recipe/recipe_json.h"

static void add_row(GtkListBox *list, int index)
{
    g_autoptr(GtkBuilder) parts = rs_build("dungeon_level_list_row.ui");
    rs_display_text(rs_built(parts, "title"), "Level %d", index + 1);
    gtk_list_box_append(list, rs_built(parts, "row"));
}

static void describe(GtkListBoxRow *row, const RsRecipeEditing *editing, int index)
{
    const cJSON *recipe = editing->document->json;
    const RsArchitect *architect = rs_architect_of(rs_recipe_json_level(recipe, index));
    const char *theme = cJSON_GetStringValue(rs_recipe_json_setting(recipe, index, "theme"));
    GtkWidget *warning = gtk_widget_get_last_child(gtk_list_box_row_get_child(row));
    rs_display_text(gtk_widget_get_prev_sibling(warning), "%s · %s",
                    architect ? architect->name : "?", theme ? theme : RS_DEFAULT_THEME);
    gtk_widget_set_visible(warning, rs_dungeon_preview_fault(editing->preview, index) != NULL);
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
    rs_display_drop_rows(list, count);
    for (int i = 0; i < count; i++) {
        if (!gtk_list_box_get_row_at_index(list, i))
            add_row(list, i);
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
