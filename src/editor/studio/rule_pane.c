#include "editor/studio/pane.h"
#include "editor/studio/tile_grid.h"
#include "editor/widget.h"
#include "session/theme/theme_json.h"
#include "session/theme/theme_picture.h"

#include <math.h>

#define PATTERN_CELL 24
#define LONGEST_NAME 24 /* characters, in the list of rules */

G_DECLARE_FINAL_TYPE(RsRulePane, rs_rule_pane, RS, RULE_PANE, GtkBox)

struct _RsRulePane {
    GtkBox parent;
    RsStudio *studio;
    GtkDropDown *rules, *brush, *layer;
    GtkWidget *earlier, *later, *remove_rule, *details, *no_rules;
    RsTileGrid *pattern;
    GtkCheckButton *negate, *mirror, *rotate;
    GtkSpinButton *chance;
    GtkBox *variant_place;
};

RS_DEFINE_TEMPLATE_TYPE(RsRulePane, rs_rule_pane, GTK_TYPE_BOX)

/* In the order of the template's brushes. */
static const char *const symbols[] = {"#", ".", "~", "+", "S", "E", "_", "?"};

static void show_list(RsRulePane *self)
{
    RsStudio *studio = self->studio;
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    int number = 1;
    for (const cJSON *rule = rs_theme_rule_get(studio->document, 0); rule; rule = rule->next) {
        const char *name = rs_theme_json_text(rule, "name");
        g_autofree char *valid = g_utf8_make_valid(name ? name : "unnamed", -1);
        g_autofree char *cut =
            g_utf8_substring(valid, 0, MIN(g_utf8_strlen(valid, -1), LONGEST_NAME));
        g_autofree char *label = g_strdup_printf("%d. %s", number++, cut);
        g_strv_builder_add(builder, label);
    }
    g_auto(GStrv) labels = g_strv_builder_end(builder);
    rs_pane_offer(self->rules, (const char *const *)labels, labels[studio->slot.rule]);
    gtk_widget_set_sensitive(self->earlier,
                             rs_theme_rule_can_swap(studio->document, studio->slot.rule - 1));
    gtk_widget_set_sensitive(self->later,
                             rs_theme_rule_can_swap(studio->document, studio->slot.rule));
    gtk_widget_set_sensitive(self->remove_rule, *labels != NULL);
    gtk_widget_set_visible(self->details, *labels != NULL);
    gtk_widget_set_visible(self->no_rules, *labels == NULL);
}

static void show_pattern(RsRulePane *self)
{
    RsRulePattern pattern;
    rs_theme_rule_read_pattern(self->studio->document, self->studio->slot.rule, &pattern);
    g_autoptr(RsImage) image =
        rs_theme_picture_draw_pattern(&pattern, self->studio->markers, PATTERN_CELL);
    GArray *marks = g_array_new(FALSE, FALSE, sizeof(RsRect));
    RsRect middle = {RS_RULE_SIDE / 2, RS_RULE_SIDE / 2, 1, 1};
    rs_tile_grid_set_picture(self->pattern, image, (RsSheetGrid){PATTERN_CELL, PATTERN_CELL},
                             g_array_append_val(marks, middle));
}

static void refresh(RsRulePane *self)
{
    RsStudio *studio = self->studio;
    gtk_widget_set_visible(GTK_WIDGET(self), studio->marker == NULL);
    if (studio->marker)
        return;
    show_list(self);
    show_pattern(self);
    const cJSON *rule = rs_theme_slot_entry(studio->document, studio->slot);
    const char *layer = rs_theme_json_text(rule, "layer");
    g_auto(GStrv) layers = rs_theme_rule_layers(studio->document);
    rs_pane_offer(self->layer, (const char *const *)layers, layer ? layer : "decor");
    gtk_spin_button_set_value(self->chance, 100 * rs_theme_json_number(rule, "chance", 1));
    gtk_check_button_set_active(self->mirror, cJSON_HasObjectItem(rule, "mirror"));
    gtk_check_button_set_active(self->rotate, cJSON_IsTrue(cJSON_GetObjectItem(rule, "rotate")));
}

static void on_rule_chosen(RsRulePane *self)
{
    if (rs_pane_takes_input(self->studio) && rs_pane_chosen(self->rules))
        rs_studio_select_rule(self->studio, (int)gtk_drop_down_get_selected(self->rules));
}

static void on_add(RsRulePane *self)
{
    rs_theme_rule_add(self->studio->document);
    rs_studio_select_rule(self->studio, 0);
}

static void on_remove(RsRulePane *self)
{
    rs_theme_rule_remove(self->studio->document, self->studio->slot.rule);
    rs_studio_changed(self->studio);
}

static void on_move(RsRulePane *self, GtkWidget *button)
{
    int from = self->studio->slot.rule, to = from + (button == self->later ? 1 : -1);
    rs_theme_rule_swap(self->studio->document, MIN(from, to));
    rs_studio_select_rule(self->studio, to);
}

/* Painting a cell with what it holds already clears it. */
static void on_painted(RsRulePane *self, const RsRect *cells, gboolean shift)
{
    RsStudio *studio = self->studio;
    const char *brush = symbols[gtk_drop_down_get_selected(self->brush)];
    gboolean negated = *brush != '?' && shift != gtk_check_button_get_active(self->negate);
    g_autofree char *symbol = g_strconcat(negated ? "!" : "", brush, NULL);
    RsRulePattern pattern;
    rs_theme_rule_read_pattern(studio->document, studio->slot.rule, &pattern);
    rs_theme_rule_paint(studio->document, studio->slot.rule, *cells,
                        g_str_equal(pattern.cells[cells->y][cells->x], symbol) ? "?" : symbol);
    rs_studio_changed(studio);
}

/* Takes `value`. */
static void set_key(RsRulePane *self, const char *key, cJSON *value)
{
    if (!rs_pane_takes_input(self->studio) || self->studio->marker) {
        cJSON_Delete(value);
        return;
    }
    rs_theme_rule_set(self->studio->document, self->studio->slot.rule, key, value);
    rs_studio_changed(self->studio);
}

static void on_chance(RsRulePane *self)
{
    double percent = round(gtk_spin_button_get_value(self->chance));
    set_key(self, "chance", percent < 100 ? cJSON_CreateNumber(percent / 100) : NULL);
}

static void on_layer(RsRulePane *self)
{
    if (rs_pane_chosen(self->layer))
        set_key(self, "layer", cJSON_CreateString(rs_pane_chosen(self->layer)));
}

static void on_mirror(RsRulePane *self)
{
    set_key(self, "mirror",
            gtk_check_button_get_active(self->mirror) ? cJSON_CreateString("x") : NULL);
}

static void on_rotate(RsRulePane *self)
{
    set_key(self, "rotate", gtk_check_button_get_active(self->rotate) ? cJSON_CreateTrue() : NULL);
}

static void rs_rule_pane_class_init(RsRulePaneClass *class)
{
    g_type_ensure(RS_TYPE_TILE_GRID);
    rs_template(class, "studio_rule_pane.ui");
    rs_template_children(class, RsRulePane, rules, brush, layer, earlier, later, remove_rule,
                         details);
    rs_template_children(class, RsRulePane, no_rules, pattern, negate, mirror, rotate, chance,
                         variant_place);
    rs_template_handlers(class, on_rule_chosen, on_add, on_remove, on_move, on_painted);
    rs_template_handlers(class, on_chance, on_layer, on_mirror, on_rotate);
}

GtkWidget *rs_rule_pane_new(RsStudio *studio)
{
    RsRulePane *self = g_object_new(rs_rule_pane_get_type(), NULL);
    self->studio = studio;
    gtk_box_append(self->variant_place, rs_variant_pane_new(studio));
    rs_follow(self, studio, "changed", refresh);
    return GTK_WIDGET(self);
}
