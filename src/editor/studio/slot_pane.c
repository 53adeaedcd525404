#include "editor/studio/pane.h"
#include "editor/widget.h"
#include "session/theme/theme_json.h"
#include "session/theme/theme_rule.h"

G_DECLARE_FINAL_TYPE(RsSlotPane, rs_slot_pane, RS, SLOT_PANE, GtkBox)

struct _RsSlotPane {
    GtkBox parent;
    RsStudio *studio;
    GtkWidget *rule_bar, *earlier, *later, *remove_rule, *no_rules, *add_stamp;
    GtkDropDown *rules;
    GtkNotebook *tabs;
    GtkWidget *pattern_tab;
};

RS_DEFINE_TEMPLATE_TYPE(RsSlotPane, rs_slot_pane, GTK_TYPE_BOX)

static void show_rules(RsSlotPane *self)
{
    const RsThemeDocument *document = self->studio->document;
    int chosen = self->studio->slot.rule, count = rs_theme_rule_count(document);
    g_auto(GStrv) labels = g_new0(char *, count + 1);
    for (int rule = 0; rule < count; rule++) {
        const char *name = rs_theme_json_text(rs_theme_rule_get(document, rule), "name");
        labels[rule] = g_strdup_printf("%d. %s%s", rule + 1, name ? name : "unnamed",
                                       rs_theme_rule_is_stamp(document, rule) ? " (stamp)" : "");
    }
    rs_pane_offer(self->rules, (const char *const *)labels, labels[chosen]);
    gtk_widget_set_sensitive(self->earlier, rs_theme_rule_can_swap(document, chosen - 1));
    gtk_widget_set_sensitive(self->later, rs_theme_rule_can_swap(document, chosen));
    gtk_widget_set_sensitive(self->remove_rule, count > 0);
}

static void refresh(RsSlotPane *self)
{
    RsStudio *studio = self->studio;
    gboolean is_rule = studio->marker == NULL, is_empty = !rs_studio_entry(studio).type;
    gboolean was_rule = gtk_widget_get_visible(self->pattern_tab);
    gtk_widget_set_visible(GTK_WIDGET(self), studio->view == RS_STUDIO_SLOT);
    gtk_widget_set_visible(self->rule_bar, is_rule);
    gtk_widget_set_visible(self->no_rules, is_empty);
    gtk_widget_set_visible(GTK_WIDGET(self->tabs), !is_empty);
    gtk_widget_set_visible(self->pattern_tab, is_rule);
    if (is_rule != was_rule)
        gtk_notebook_set_current_page(self->tabs, is_rule ? 0 : 1);
    if (is_rule)
        show_rules(self);
}

static void on_rule_chosen(RsSlotPane *self)
{
    if (rs_pane_takes_input(self->studio) && rs_pane_chosen(self->rules))
        rs_studio_select_rule(self->studio, (int)gtk_drop_down_get_selected(self->rules));
}

static void on_add(RsSlotPane *self, GtkWidget *button)
{
    int rule = rs_theme_rule_add(self->studio->document, button == self->add_stamp);
    rs_studio_select_rule(self->studio, rule);
    gtk_notebook_set_current_page(self->tabs, 0);
}

static void on_remove(RsSlotPane *self)
{
    RsStudio *studio = self->studio;
    rs_theme_rule_remove(studio->document, studio->slot.rule);
    rs_studio_select_rule(studio,
                          MIN(studio->slot.rule, rs_theme_rule_count(studio->document) - 1));
}

static void on_move(RsSlotPane *self, GtkWidget *button)
{
    int from = self->studio->slot.rule, to = from + (button == self->later ? 1 : -1);
    rs_theme_rule_swap(self->studio->document, MIN(from, to));
    rs_studio_select_rule(self->studio, to);
}

/* A mode of the sheet ends when its button goes out of sight. */
static void on_tab_switched(RsSlotPane *self)
{
    if (!rs_pane_takes_input(self->studio) || self->studio->pick == RS_PICK_REPLACE)
        return;
    self->studio->pick = RS_PICK_REPLACE;
    rs_studio_changed(self->studio);
}

static GtkWidget *add_tab(RsSlotPane *self, const char *title, gboolean visible, GtkWidget *content)
{
    gtk_widget_add_css_class(content, "studio-side");
    GtkWidget *tab = g_object_new(GTK_TYPE_SCROLLED_WINDOW, "hscrollbar-policy", GTK_POLICY_NEVER,
                                  "child", content, "visible", visible, NULL);
    gtk_notebook_append_page(self->tabs, tab, gtk_label_new(title));
    g_object_set(gtk_notebook_get_page(self->tabs, tab), "tab-expand", TRUE, NULL);
    return tab;
}

static void rs_slot_pane_class_init(RsSlotPaneClass *class)
{
    rs_template(class, "studio_slot_pane.ui");
    rs_template_children(class, RsSlotPane, rule_bar, earlier, later, remove_rule, no_rules,
                         add_stamp, rules, tabs);
    rs_template_handlers(class, on_rule_chosen, on_add, on_remove, on_move, on_tab_switched);
}

GtkWidget *rs_slot_pane_new(RsStudio *studio)
{
    RsSlotPane *self = g_object_new(rs_slot_pane_get_type(), NULL);
    self->studio = studio;
    rs_pane_keep_narrow(self->rules);
    self->pattern_tab = add_tab(self, "Pattern", FALSE, rs_pattern_pane_new(studio));
    add_tab(self, "Draw", TRUE, rs_drawing_pane_new(studio));
    add_tab(self, "Adjust", TRUE, rs_art_pane_new(studio));
    add_tab(self, "More", TRUE,
            rs_field_form_new(studio, rs_studio_entry,
                              RS_PART_MARKER | RS_PART_RULE | RS_PART_STAMP, RS_FORM_FOLDS));
    rs_follow(self, studio, "changed", refresh);
    return GTK_WIDGET(self);
}
