#include "editor/studio/pane.h"
#include "editor/studio/tile_grid.h"
#include "editor/widget.h"
#include "session/theme/theme_picture.h"

#define PATTERN_CELL 24

G_DECLARE_FINAL_TYPE(RsPatternPane, rs_pattern_pane, RS, PATTERN_PANE, GtkBox)

struct _RsPatternPane {
    GtkBox parent;
    RsStudio *studio;
    GtkDropDown *brush;
    GtkCheckButton *negate;
    RsTileGrid *pattern;
};

RS_DEFINE_TEMPLATE_TYPE(RsPatternPane, rs_pattern_pane, GTK_TYPE_BOX)

static void refresh(RsPatternPane *self)
{
    RsStudio *studio = self->studio;
    if (studio->marker)
        return;
    g_auto(GStrv) sets = rs_theme_rule_sets(studio->markers);
    rs_pane_offer(self->brush, (const char *const *)sets, NULL);
    RsRulePattern pattern;
    rs_theme_pattern_read(studio->document, studio->slot.rule, &pattern);
    g_autoptr(RsImage) image = rs_theme_picture_draw_pattern(studio->document, studio->slot.rule,
                                                             studio->markers, PATTERN_CELL);
    GArray *marks = g_array_new(FALSE, FALSE, sizeof(RsRect));
    rs_tile_grid_set_picture(self->pattern, image, (RsSheetGrid){PATTERN_CELL, PATTERN_CELL},
                             g_array_append_val(marks, pattern.own));
}

static void on_painted(RsPatternPane *self, const RsRect *cells, gboolean shift)
{
    RsStudio *studio = self->studio;
    rs_theme_pattern_paint(studio->document, studio->markers, studio->slot.rule, *cells,
                           rs_pane_chosen(self->brush),
                           shift != gtk_check_button_get_active(self->negate));
    rs_studio_changed(studio);
}

static void rs_pattern_pane_class_init(RsPatternPaneClass *class)
{
    g_type_ensure(RS_TYPE_TILE_GRID);
    rs_template(class, "studio_pattern_pane.ui");
    rs_template_children(class, RsPatternPane, brush, negate, pattern);
    rs_template_handlers(class, on_painted);
}

GtkWidget *rs_pattern_pane_new(RsStudio *studio)
{
    RsPatternPane *self = g_object_new(rs_pattern_pane_get_type(), NULL);
    self->studio = studio;
    rs_pane_keep_narrow(self->brush);
    gtk_box_append(GTK_BOX(self), rs_field_form_new(studio, rs_studio_entry,
                                                    RS_PART_RULE | RS_PART_STAMP, RS_FORM_PLAIN));
    rs_follow(self, studio, "changed", refresh);
    return GTK_WIDGET(self);
}
