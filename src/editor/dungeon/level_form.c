#include "editor/dungeon/parts.h"
#include "editor/widget.h"
#include "session/recipe/recipe_json.h"

G_DECLARE_FINAL_TYPE(RsLevelForm, rs_level_form, RS, LEVEL_FORM, AdwBin)

struct _RsLevelForm {
    AdwBin parent;
    GtkGrid *grid;
    GtkDropDown *architect, *theme;
    GtkLabel *summary;
    AdwBin *rules;
    RsRecipeEditing *editing;
    gboolean filling;
};

RS_DEFINE_TEMPLATE_TYPE(RsLevelForm, rs_level_form, ADW_TYPE_BIN)

/* The rows before it are in the template. */
#define FIRST_SETTING_ROW 3

static void on_architect_chosen(RsLevelForm *self)
{
    guint chosen = gtk_drop_down_get_selected(self->architect);
    if (self->filling || chosen == GTK_INVALID_LIST_POSITION)
        return;
    rs_recipe_json_set_architect(rs_recipe_editing_level_json(self->editing),
                                 rs_architects[chosen]);
    rs_recipe_editing_restructure(self->editing, self->editing->level);
}

static void on_theme_chosen(RsLevelForm *self)
{
    GtkStringObject *chosen = gtk_drop_down_get_selected_item(self->theme);
    if (self->filling || !chosen)
        return;
    rs_json_set(rs_recipe_editing_level_json(self->editing), "theme",
                cJSON_CreateString(gtk_string_object_get_string(chosen)));
    rs_json_document_commit(self->editing->document, NULL);
}

static void fill_themes(RsLevelForm *self)
{
    RsRecipeEditing *editing = self->editing;
    const char *named = cJSON_GetStringValue(
        rs_recipe_json_setting(editing->document->json, editing->level, "theme"));
    named = named ? named : RS_DEFAULT_THEME;
    g_auto(GStrv) themes = rs_theme_list(rs_session_library(editing->session)->root);
    g_autoptr(GtkStringList) list = gtk_string_list_new((const char *const *)themes);
    guint place = 0;
    while (themes[place] && !g_str_equal(themes[place], named))
        place++;
    if (!themes[place])
        gtk_string_list_append(list, named);
    gtk_drop_down_set_model(self->theme, G_LIST_MODEL(list));
    gtk_drop_down_set_selected(self->theme, place);
}

static int add_settings(RsLevelForm *self, const RsSetting *const *settings, int row)
{
    for (; *settings; settings++) {
        if ((*settings)->kind == RS_SETTING_RULES)
            adw_bin_set_child(self->rules, rs_rule_list_new(self->editing));
        GtkWidget *control = rs_setting_control_new(self->editing, *settings);
        if (!control)
            continue;
        GtkWidget *label = g_object_new(GTK_TYPE_LABEL, "label", (*settings)->label, "xalign", 0.0,
                                        "wrap", TRUE, "max-width-chars", 12, NULL);
        gtk_grid_attach(self->grid, label, 0, row, 1, 1);
        gtk_grid_attach(self->grid, control, 1, row++, 1, 1);
    }
    return row;
}

static void fill(RsLevelForm *self)
{
    while (gtk_grid_get_child_at(self->grid, 0, FIRST_SETTING_ROW))
        gtk_grid_remove_row(self->grid, FIRST_SETTING_ROW);
    adw_bin_set_child(self->rules, NULL);
    const cJSON *level = rs_recipe_editing_level_json(self->editing);
    gtk_widget_set_visible(GTK_WIDGET(self), level != NULL);
    if (!level)
        return;
    const RsArchitect *architect = rs_architect_of(level);
    guint place = 0;
    while (rs_architects[place] && rs_architects[place] != architect)
        place++;
    self->filling = TRUE;
    gtk_drop_down_set_selected(self->architect, architect ? place : GTK_INVALID_LIST_POSITION);
    fill_themes(self);
    self->filling = FALSE;
    gtk_label_set_label(self->summary, architect ? architect->summary : "");
    if (architect)
        add_settings(self, rs_common_settings,
                     add_settings(self, architect->settings, FIRST_SETTING_ROW));
}

GtkWidget *rs_level_form_new(RsRecipeEditing *editing)
{
    RsLevelForm *self = g_object_new(rs_level_form_get_type(), NULL);
    self->editing = rs_recipe_editing_lend(editing, self);
    g_autoptr(GtkStringList) names = gtk_string_list_new(NULL);
    for (const RsArchitect *const *architect = rs_architects; *architect; architect++)
        gtk_string_list_append(names, (*architect)->name);
    self->filling = TRUE;
    gtk_drop_down_set_model(self->architect, G_LIST_MODEL(names));
    rs_follow(self, editing, "replaced", fill);
    fill(self);
    return GTK_WIDGET(self);
}

static void rs_level_form_class_init(RsLevelFormClass *class)
{
    rs_template(class, "dungeon_level_form.ui");
    rs_template_children(class, RsLevelForm, grid, architect, theme, summary, rules);
    rs_template_handlers(class, on_architect_chosen, on_theme_chosen);
}
