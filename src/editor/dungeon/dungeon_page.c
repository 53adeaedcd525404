#include "editor/dungeon/dungeon_page.h"

#include "base/file.h"
#include "batch/dungeon_export.h"
#include "edit/recipe_json.h"
#include "editor/chooser.h"
#include "editor/dungeon/parts.h"
#include "editor/library/export_dialog.h"
#include "editor/play/play_page.h"
#include "editor/widget.h"

#define RS_TYPE_DUNGEON_PAGE (rs_dungeon_page_get_type())
G_DECLARE_FINAL_TYPE(RsDungeonPage, rs_dungeon_page, RS, DUNGEON_PAGE, AdwBin)

/* Re-rolled seeds are short enough to remember. */
#define ROLLED_SEEDS 100000

struct _RsDungeonPage {
    AdwBin parent;
    GtkDropDown *recipes;
    GtkSpinButton *seed;
    AdwBin *level_list, *level_form;
    GtkPaned *paned;
    RsDrafting *drafting;
    char *listed; /* the recipes' names, as the list last showed them */
    gboolean filling;
};

G_DEFINE_FINAL_TYPE(RsDungeonPage, rs_dungeon_page, ADW_TYPE_BIN)

static void list_recipes(RsDungeonPage *self)
{
    const RsDrafting *drafting = self->drafting;
    g_autoptr(GPtrArray) names = g_ptr_array_new_null_terminated(0, g_free, TRUE);
    guint chosen = 0;
    for (guint i = 0; i < drafting->paths->len; i++) {
        g_autofree char *file = rs_file_relative(drafting->folder, drafting->paths->pdata[i]);
        file[strlen(file) - strlen(RS_RECIPE_SUFFIX)] = '\0';
        g_ptr_array_add(names, g_filename_display_name(file));
        chosen = g_str_equal(drafting->paths->pdata[i], drafting->path) ? i : chosen;
    }
    g_autofree char *before = self->listed;
    self->listed = g_strjoinv("/", (char **)names->pdata);
    if (g_strcmp0(before, self->listed) != 0) {
        g_autoptr(GtkStringList) list = gtk_string_list_new((const char *const *)names->pdata);
        gtk_drop_down_set_model(self->recipes, G_LIST_MODEL(list));
    }
    gtk_drop_down_set_selected(self->recipes, chosen);
}

static void enable_actions(RsDungeonPage *self)
{
    GtkWidget *page = GTK_WIDGET(self);
    const RsDrafting *drafting = self->drafting;
    const RsJsonDraft *draft = drafting->draft;
    const RsDungeonPreview *preview = drafting->preview;
    int count = draft ? rs_recipe_json_level_count(draft->json) : 0;
    gtk_widget_action_set_enabled(
        page, "dungeon.save",
        draft && (!draft->original.text || rs_json_history_is_unsaved(&draft->history)));
    gtk_widget_action_set_enabled(page, "dungeon.undo",
                                  draft && rs_json_history_can_step(&draft->history, -1));
    gtk_widget_action_set_enabled(page, "dungeon.redo",
                                  draft && rs_json_history_can_step(&draft->history, 1));
    gtk_widget_action_set_enabled(page, "dungeon.add-level", draft && count < RS_RECIPE_MAX_LEVELS);
    gtk_widget_action_set_enabled(page, "dungeon.remove-level", count > 1);
    gtk_widget_action_set_enabled(page, "dungeon.raise-level", drafting->level > 0);
    gtk_widget_action_set_enabled(page, "dungeon.lower-level", drafting->level + 1 < count);
    gtk_widget_action_set_enabled(page, "dungeon.survey", preview && preview->recipe);
    gtk_widget_action_set_enabled(page, "dungeon.export", preview && preview->dungeon);
}

static void on_changed(RsDungeonPage *self)
{
    const RsDrafting *drafting = self->drafting;
    self->filling = TRUE;
    list_recipes(self);
    gtk_spin_button_set_value(self->seed, drafting->seed);
    self->filling = FALSE;
    enable_actions(self);
    const RsJsonDraft *draft = drafting->draft;
    gboolean is_in_file =
        !draft || (draft->original.text && !rs_json_history_is_unsaved(&draft->history));
    rs_play_choose_dungeon(drafting->workspace, drafting->path,
                           is_in_file ? NULL : rs_json_history_text(&draft->history),
                           drafting->seed);
}

static void on_recipe_chosen(RsDungeonPage *self)
{
    guint chosen = gtk_drop_down_get_selected(self->recipes);
    if (self->filling || chosen >= self->drafting->paths->len)
        return;
    g_autofree char *path = g_strdup(self->drafting->paths->pdata[chosen]);
    rs_drafting_open(self->drafting, path);
}

static void on_seed_spun(RsDungeonPage *self)
{
    if (!self->filling)
        rs_drafting_set_seed(self->drafting, (guint32)gtk_spin_button_get_value(self->seed));
}

static void on_name_chosen(const char *const *paths, gpointer drafting)
{
    g_autoptr(GString) path = g_string_new(*paths);
    if (!g_str_has_suffix(path->str, RS_RECIPE_SUFFIX)) {
        if (g_str_has_suffix(path->str, ".json"))
            g_string_truncate(path, path->len - strlen(".json"));
        g_string_append(path, RS_RECIPE_SUFFIX);
    }
    rs_drafting_create(drafting, path->str);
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
                               rs_dungeon_preview_ref(self->drafting->preview),
                               (GDestroyNotify)rs_dungeon_preview_unref};
    rs_export_dialog_open(GTK_WIDGET(self), self->drafting->workspace, &subject);
}

static void on_recipe_action(GtkWidget *widget, const char *action, GVariant *parameter)
{
    RsDungeonPage *self = RS_DUNGEON_PAGE(widget);
    RsDrafting *drafting = self->drafting;
    RsChooser choice = {RS_CHOOSE_SAVE, "New Recipe", drafting->folder, "new" RS_RECIPE_SUFFIX};
    if (g_str_equal(action, "dungeon.new"))
        rs_chooser_ask(widget, &choice, on_name_chosen, drafting);
    else if (g_str_equal(action, "dungeon.save"))
        rs_drafting_save(drafting);
    else if (g_str_equal(action, "dungeon.reroll"))
        rs_drafting_set_seed(drafting,
                             (drafting->seed + g_random_int_range(1, ROLLED_SEEDS)) % ROLLED_SEEDS);
    else if (g_str_equal(action, "dungeon.survey"))
        rs_survey_dialog_open(widget, drafting);
    else if (g_str_equal(action, "dungeon.export"))
        export(self);
    else
        rs_drafting_step(drafting, g_str_equal(action, "dungeon.undo") ? -1 : 1);
}

static void on_level_action(GtkWidget *widget, const char *action, GVariant *parameter)
{
    RsDrafting *drafting = RS_DUNGEON_PAGE(widget)->drafting;
    int level = drafting->level;
    if (g_str_equal(action, "dungeon.add-level")) {
        rs_recipe_json_add_level(drafting->draft->json, level++);
    } else if (g_str_equal(action, "dungeon.remove-level")) {
        rs_recipe_json_remove_level(drafting->draft->json, level);
    } else {
        level += g_str_equal(action, "dungeon.raise-level") ? -1 : 1;
        rs_recipe_json_move_level(drafting->draft->json, drafting->level, level);
    }
    rs_drafting_restructure(drafting, level);
}

static void on_go_to_level(GtkWidget *widget, const char *action, GVariant *steps)
{
    RsDrafting *drafting = RS_DUNGEON_PAGE(widget)->drafting;
    rs_drafting_set_level(drafting, drafting->level + g_variant_get_int32(steps));
}

static void on_mapped(GtkWidget *page)
{
    rs_drafting_set_shown(RS_DUNGEON_PAGE(page)->drafting, gtk_widget_get_mapped(page));
}

GtkWidget *rs_dungeon_page_new(RsWorkspace *workspace)
{
    RsDungeonPage *self = g_object_new(RS_TYPE_DUNGEON_PAGE, NULL);
    g_autoptr(RsDrafting) drafting = rs_drafting_new(workspace);
    self->drafting = rs_drafting_lend(drafting, self);
    adw_bin_set_child(self->level_list, rs_level_list_new(drafting));
    adw_bin_set_child(self->level_form, rs_level_form_new(drafting));
    gtk_paned_set_start_child(self->paned, rs_level_view_new(drafting));
    gtk_paned_set_end_child(self->paned, rs_graph_editor_new(drafting));
    rs_follow(self, drafting, "changed", on_changed);
    rs_follow(self, drafting, "built", enable_actions);
    g_signal_connect_after(self, "map", G_CALLBACK(on_mapped), NULL);
    g_signal_connect_after(self, "unmap", G_CALLBACK(on_mapped), NULL);
    on_changed(self);
    return GTK_WIDGET(self);
}

static gboolean grab_focus(GtkWidget *widget)
{
    return gtk_widget_grab_focus(gtk_paned_get_start_child(RS_DUNGEON_PAGE(widget)->paned));
}

static void finalize(GObject *object)
{
    g_free(RS_DUNGEON_PAGE(object)->listed);
    G_OBJECT_CLASS(rs_dungeon_page_parent_class)->finalize(object);
}

static void rs_dungeon_page_class_init(RsDungeonPageClass *class)
{
    static const char *const recipe_actions[] = {
        "dungeon.new",    "dungeon.save",   "dungeon.undo",  "dungeon.redo",
        "dungeon.reroll", "dungeon.survey", "dungeon.export"};
    static const char *const level_actions[] = {"dungeon.add-level", "dungeon.remove-level",
                                                "dungeon.raise-level", "dungeon.lower-level"};
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    G_OBJECT_CLASS(class)->finalize = finalize;
    widget_class->grab_focus = grab_focus;
    gtk_widget_class_set_template_from_resource(widget_class, RS_RESOURCES "dungeon_page.ui");
    gtk_widget_class_bind_template_child(widget_class, RsDungeonPage, recipes);
    gtk_widget_class_bind_template_child(widget_class, RsDungeonPage, seed);
    gtk_widget_class_bind_template_child(widget_class, RsDungeonPage, level_list);
    gtk_widget_class_bind_template_child(widget_class, RsDungeonPage, level_form);
    gtk_widget_class_bind_template_child(widget_class, RsDungeonPage, paned);
    gtk_widget_class_bind_template_callback(widget_class, on_recipe_chosen);
    gtk_widget_class_bind_template_callback(widget_class, on_seed_spun);
    for (guint i = 0; i < G_N_ELEMENTS(recipe_actions); i++)
        gtk_widget_class_install_action(widget_class, recipe_actions[i], NULL, on_recipe_action);
    for (guint i = 0; i < G_N_ELEMENTS(level_actions); i++)
        gtk_widget_class_install_action(widget_class, level_actions[i], NULL, on_level_action);
    gtk_widget_class_install_action(widget_class, "dungeon.go-to-level", "i", on_go_to_level);
}

static void rs_dungeon_page_init(RsDungeonPage *self)
{
    self->filling = TRUE;
    gtk_widget_init_template(GTK_WIDGET(self));
}
