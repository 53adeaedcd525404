#include "dungeon/unusable.h"
#include "editor/display.h"
#include "editor/dungeon/parts.h"
#include "editor/widget.h"

G_DECLARE_FINAL_TYPE(RsLevelReport, rs_level_report, RS, LEVEL_REPORT, AdwBin)

/* Rooms that are named for each reason. */
#define NAMED_ROOMS 6

struct _RsLevelReport {
    AdwBin parent;
    GtkWidget *soft_lock, *notes;
    GtkListBox *steps;
    GtkActionable *replay;
    GtkLabel *counts, *details;
    RsRecipeEditing *editing;
};

RS_DEFINE_TEMPLATE_TYPE(RsLevelReport, rs_level_report, ADW_TYPE_BIN)

static void show_steps(RsLevelReport *self, const GArray *order)
{
    rs_display_drop_rows(self->steps, 0);
    gtk_widget_set_visible(self->soft_lock, order != NULL);
    gtk_actionable_set_action_target(self->replay, "i", self->editing->level);
    gtk_actionable_set_action_name(self->replay, "win.replay-soft-lock");
    for (guint i = 0; order && i < order->len; i++) {
        GtkWidget *label = g_object_new(GTK_TYPE_LABEL, "xalign", 0.0, "wrap", TRUE, "wrap-mode",
                                        PANGO_WRAP_WORD_CHAR, NULL);
        rs_display_text(label, "%u. %s%s", i + 1, g_array_index(order, RsOrderStep, i).text,
                        i + 1 == order->len ? ". The end is now out of reach." : "");
        gtk_list_box_append(self->steps, label);
    }
}

static void describe_unusable(GString *text, const RsUnusable *group)
{
    guint count = group->files->len;
    g_string_append_printf(text, "\n• %u room%s: %s (", count, rs_text_plural(count),
                           group->reason);
    for (guint i = 0; i < MIN(count, NAMED_ROOMS); i++)
        g_string_append_printf(text, "%s%s", i ? ", " : "", (char *)group->files->pdata[i]);
    g_string_append(text, count > NAMED_ROOMS ? ", …)" : ")");
}

static void show_notes(RsLevelReport *self, const RsPreviewLevel *built)
{
    g_autofree char *counts = built ? rs_preview_level_count_notes(built) : NULL;
    gtk_widget_set_visible(self->notes, counts && *counts);
    if (!counts || !*counts)
        return;
    g_autoptr(GString) text = g_string_new(NULL);
    for (guint i = 0; i < built->warnings->len; i++)
        g_string_append_printf(text, "\n• %s", (char *)built->warnings->pdata[i]);
    RS_ARRAY_EACH (const RsUnusable, group, built->unusable)
        describe_unusable(text, group);
    gtk_label_set_label(self->counts, counts);
    rs_display_style(GTK_WIDGET(self->counts), "warning", built->warnings->len > 0);
    rs_display_text(self->details, "%s", text->str + 1);
}

static void refresh(RsLevelReport *self)
{
    const RsPreviewLevel *built = rs_recipe_editing_built_level(self->editing);
    show_steps(self, rs_preview_level_losing_order(built));
    show_notes(self, built);
}

static void on_step_chosen(RsLevelReport *self, GtkListBoxRow *row)
{
    if (row)
        rs_recipe_editing_set_step(self->editing, gtk_list_box_row_get_index(row));
}

GtkWidget *rs_level_report_new(RsRecipeEditing *editing)
{
    RsLevelReport *self = g_object_new(rs_level_report_get_type(), NULL);
    self->editing = rs_recipe_editing_lend(editing, self);
    rs_follow(self, editing, "built", refresh);
    rs_follow(self, editing, "replaced", refresh);
    refresh(self);
    return GTK_WIDGET(self);
}

static void rs_level_report_class_init(RsLevelReportClass *class)
{
    rs_template(class, "dungeon_level_report.ui");
    rs_template_children(class, RsLevelReport, soft_lock, notes, steps, replay, counts, details);
    rs_template_handlers(class, on_step_chosen);
}
