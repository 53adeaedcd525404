#include "editor/pages.h"

#include "batch/dungeon_export.h"
#include "editor/chooser.h"
#include "editor/display.h"
#include "editor/dungeon/parts.h"
#include "editor/library/export_dialog.h"
#include "editor/widget.h"
#include "io/file.h"
#include "session/recipe/recipe_json.h"

G_DECLARE_FINAL_TYPE(RsDungeonPage, rs_dungeon_page, RS, DUNGEON_PAGE, AdwBin)

/* Re-rolled seeds are short enough to remember. */
#define ROLLED_SEEDS 100000

struct _RsDungeonPage {
    AdwBin parent;
    GtkDropDown *recipes;
    GtkSpinButton *seed;
    AdwBin *level_list, *level_form;
    GtkPaned *paned;
    RsWorkspace *workspace;
    RsRecipeEditing *editing;
    gboolean filling;
};

G_DEFINE_FINAL_TYPE(RsDungeonPage, rs_dungeon_page, ADW_TYPE_BIN)

static void list_recipes(RsDungeonPage *self)
{
    const RsRecipeEditing *editing = self->editing;
    g_autoptr(GPtrArray) names = g_ptr_array_new_null_terminated(0, g_free, TRUE);
    guint chosen = 0;
    for (guint i = 0; i < editing->paths->len; i++) {
        g_autofree char *file = rs_file_relative(editing->folder, editing->paths->pdata[i]);
        file[strlen(file) - strlen(RS_RECIPE_SUFFIX)] = '\0';
        g_ptr_array_add(names, g_filename_display_name(file));
        chosen = g_str_equal(editing->paths->pdata[i], editing->path) ? i : chosen;
    }
    rs_display_choices(self->recipes, (const char *const *)names->pdata);
    gtk_drop_down_set_selected(self->recipes, chosen);
}

static void enable_actions(RsDungeonPage *self)
{
    GtkWidget *page = GTK_WIDGET(self);
    const RsRecipeEditing *editing = self->editing;
    RsJsonDocument *document = editing->document;
    const RsDungeonPreview *preview = editing->preview;
    int count = document ? rs_recipe_json_level_count(document->json) : 0;
    gtk_widget_action_set_enabled(
        page, "dungeon.save",
        document && (!document->original.text || rs_document_is_unsaved(document)));
    gtk_widget_action_set_enabled(page, "dungeon.undo",
                                  document && rs_document_step_label(document, -1));
    gtk_widget_action_set_enabled(page, "dungeon.redo",
                                  document && rs_document_step_label(document, 1));
    gtk_widget_action_set_enabled(page, "dungeon.add-level",
                                  document && count < RS_RECIPE_MAX_LEVELS);
    gtk_widget_action_set_enabled(page, "dungeon.remove-level", count > 1);
    gtk_widget_action_set_enabled(page, "dungeon.raise-level", editing->level > 0);
    gtk_widget_action_set_enabled(page, "dungeon.lower-level", editing->level + 1 < count);
    gtk_widget_action_set_enabled(page, "dungeon.survey", preview && preview->recipe);
    gtk_widget_action_set_enabled(page, "dungeon.export", preview && preview->dungeon);
}

static void on_changed(RsDungeonPage *self)
{
    const RsRecipeEditing *editing = self->editing;
    self->filling = TRUE;
    list_recipes(self);
    gtk_spin_button_set_value(self->seed, editing->seed);
    self->filling = FALSE;
    enable_actions(self);
    RsJsonDocument *document = editing->document;
    gboolean is_in_file =
        !document || (document->original.text && !rs_document_is_unsaved(document));
    rs_dungeon_choice_set(&editing->session->dungeon_choice, editing->path,
                          is_in_file ? NULL : rs_json_document_text(document), editing->seed);
}

static void on_recipe_chosen(RsDungeonPage *self)
{
    guint chosen = gtk_drop_down_get_selected(self->recipes);
    if (self->filling || chosen >= self->editing->paths->len)
        return;
    g_autofree char *path = g_strdup(self->editing->paths->pdata[chosen]);
    rs_recipe_editing_open(self->editing, path);
}

static void on_seed_spun(RsDungeonPage *self)
{
    if (!self->filling)
        rs_recipe_editing_set_seed(self->editing, (guint32)gtk_spin_button_get_value(self->seed));
}

static void on_name_chosen(const char *const *paths, gpointer data)
{
    RsDungeonPage *self = data;
    g_autoptr(GString) path = g_string_new(*paths);
    if (!g_str_has_suffix(path->str, RS_RECIPE_SUFFIX)) {
        if (g_str_has_suffix(path->str, ".json"))
            g_string_truncate(path, path->len - strlen(".json"));
        g_string_append(path, RS_RECIPE_SUFFIX);
    }
    g_autoptr(GError) error = NULL;
    if (!rs_recipe_editing_create(self->editing, path->str, &error))
        rs_workspace_report(self->workspace, "Could Not Make the Recipe", error);
}

static void add_to_export(RsExport *job, gpointer data)
{
    const RsDungeonPreview *preview = data;
    g_autoptr(GPtrArray) themes = g_ptr_array_new();
    for (guint i = 0; i < preview->levels->len; i++)
        g_ptr_array_add(themes, rs_dungeon_preview_level(preview, (int)i)->theme);
    rs_export_add_dungeon(job, preview->recipe, preview->dungeon, themes);
}

static void export(RsDungeonPage *self)
{
    RsExportSubject subject = {"Export Dungeon", "dungeon", add_to_export,
                               g_atomic_rc_box_acquire(self->editing->preview),
                               (GDestroyNotify)rs_dungeon_preview_unref};
    rs_export_dialog_open(GTK_WIDGET(self), self->workspace, &subject);
}

static void on_recipe_action(GtkWidget *widget, const char *action, GVariant *parameter)
{
    RsDungeonPage *self = RS_DUNGEON_PAGE(widget);
    RsRecipeEditing *editing = self->editing;
    RsChooser choice = {RS_CHOOSE_SAVE, "New Recipe", editing->folder, "new" RS_RECIPE_SUFFIX};
    if (g_str_equal(action, "dungeon.new"))
        rs_chooser_ask(widget, &choice, on_name_chosen, self);
    else if (g_str_equal(action, "dungeon.save"))
        rs_workspace_save(self->workspace, editing->document);
    else if (g_str_equal(action, "dungeon.reroll"))
        rs_recipe_editing_set_seed(editing, (editing->seed + g_random_int_range(1, ROLLED_SEEDS)) %
                                                ROLLED_SEEDS);
    else if (g_str_equal(action, "dungeon.survey"))
        rs_survey_dialog_open(widget, editing);
    else if (g_str_equal(action, "dungeon.export"))
        export(self);
    else
        rs_document_step(editing->document, g_str_equal(action, "dungeon.undo") ? -1 : 1);
}

static void on_level_action(GtkWidget *widget, const char *action, GVariant *parameter)
{
    RsRecipeEditing *editing = RS_DUNGEON_PAGE(widget)->editing;
    int level = editing->level;
    if (g_str_equal(action, "dungeon.add-level")) {
        rs_recipe_json_add_level(editing->document->json, level++);
    } else if (g_str_equal(action, "dungeon.remove-level")) {
        rs_recipe_json_remove_level(editing->document->json, level);
    } else {
        level += g_str_equal(action, "dungeon.raise-level") ? -1 : 1;
        rs_recipe_json_move_level(editing->document->json, editing->level, level);
    }
    rs_recipe_editing_restructure(editing, level);
}

static void on_go_to_level(GtkWidget *widget, const char *action, GVariant *steps)
{
    RsRecipeEditing *editing = RS_DUNGEON_PAGE(widget)->editing;
    rs_recipe_editing_set_level(editing, editing->level + g_variant_get_int32(steps));
}

static void on_mapped(GtkWidget *page)
{
    rs_recipe_editing_set_shown(RS_DUNGEON_PAGE(page)->editing, gtk_widget_get_mapped(page));
}

GtkWidget *rs_dungeon_page_new(RsWorkspace *workspace)
{
    RsDungeonPage *self = g_object_new(rs_dungeon_page_get_type(), NULL);
    self->workspace = workspace;
    g_autoptr(RsRecipeEditing) editing = rs_recipe_editing_new(workspace->session);
    self->editing = rs_recipe_editing_lend(editing, self);
    adw_bin_set_child(self->level_list, rs_level_list_new(editing));
    adw_bin_set_child(self->level_form, rs_level_form_new(editing));
    gtk_paned_set_start_child(self->paned, rs_level_view_new(editing));
    gtk_paned_set_end_child(self->paned, rs_graph_editor_new(editing));
    rs_follow(self, editing, "changed", on_changed);
    rs_follow(self, editing, "built", enable_actions);
    rs_follow(workspace, editing, "room-wanted", rs_workspace_open_room);
    g_signal_connect_after(self, "map", G_CALLBACK(on_mapped), NULL);
    g_signal_connect_after(self, "unmap", G_CALLBACK(on_mapped), NULL);
    on_changed(self);
    return GTK_WIDGET(self);
}

static gboolean grab_focus(GtkWidget *widget)
{
    return gtk_widget_grab_focus(gtk_paned_get_start_child(RS_DUNGEON_PAGE(widget)->paned));
}

static void rs_dungeon_page_class_init(RsDungeonPageClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    widget_class->grab_focus = grab_focus;
    rs_template(class, "dungeon_page.ui");
    rs_template_children(class, RsDungeonPage, recipes, seed, level_list, level_form, paned);
    rs_template_handlers(class, on_recipe_chosen, on_seed_spun);
    rs_install_actions(class, on_recipe_action, "dungeon.new", "dungeon.save", "dungeon.undo",
                       "dungeon.redo", "dungeon.reroll", "dungeon.survey", "dungeon.export");
    rs_install_actions(class, on_level_action, "dungeon.add-level", "dungeon.remove-level",
                       "dungeon.raise-level", "dungeon.lower-level");
    gtk_widget_class_install_action(widget_class, "dungeon.go-to-level", "i", on_go_to_level);
}

static void rs_dungeon_page_init(RsDungeonPage *self)
{
    self->filling = TRUE;
    gtk_widget_init_template(GTK_WIDGET(self));
}
