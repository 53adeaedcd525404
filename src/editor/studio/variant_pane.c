#include "editor/display.h"
#include "editor/studio/pane.h"
#include "editor/texture.h"
#include "editor/widget.h"
#include "session/theme/theme_picture.h"

#include <math.h>

G_DECLARE_FINAL_TYPE(RsVariantPane, rs_variant_pane, RS, VARIANT_PANE, GtkBox)

typedef struct {
    GtkWidget *box, *picture, *name, *share, *weight, *remove;
} Row;

struct _RsVariantPane {
    GtkBox parent;
    RsStudio *studio;
    GtkToggleButton *add_variant;
    GtkBox *variants;
    GtkWidget *no_variants, *nothing;
    GArray *rows; /* Row; those to spare are hidden, so that a control in use never goes away */
};

G_DEFINE_FINAL_TYPE(RsVariantPane, rs_variant_pane, GTK_TYPE_BOX)

static void on_row_used(RsVariantPane *self, GtkWidget *control)
{
    RsStudio *studio = self->studio;
    for (guint i = 0; rs_pane_takes_input(studio) && i < self->rows->len; i++) {
        const Row *row = &g_array_index(self->rows, Row, i);
        if (control != row->weight && control != row->remove)
            continue;
        double weight = round(100 * gtk_spin_button_get_value(GTK_SPIN_BUTTON(row->weight))) / 100;
        rs_theme_slot_weigh(studio->document, studio->slot,
                            gtk_label_get_text(GTK_LABEL(row->name)),
                            control == row->weight ? weight : 0);
        rs_studio_changed(studio);
        return;
    }
}

static void add_row(RsVariantPane *self)
{
    g_autoptr(GtkBuilder) builder = rs_build("studio_variant_pane_row.ui");
    Row row = {
        rs_built(builder, "row"),   rs_built(builder, "picture"), rs_built(builder, "name"),
        rs_built(builder, "share"), rs_built(builder, "weight"),  rs_built(builder, "remove"),
    };
    g_signal_connect_swapped(row.weight, "value-changed", G_CALLBACK(on_row_used), self);
    g_signal_connect_swapped(row.remove, "clicked", G_CALLBACK(on_row_used), self);
    gtk_box_append(self->variants, row.box);
    g_array_append_val(self->rows, row);
}

static void fill_row(const Row *row, const RsTheme *theme, const RsTileWeight *variant,
                     double total)
{
    g_autoptr(RsImage) tile = rs_theme_picture_draw_tile(theme, variant->tile);
    int side = 2 * gtk_image_get_pixel_size(GTK_IMAGE(row->picture));
    g_autoptr(RsImage) large = rs_texture_resample(tile, rs_image_bounds(tile), side, side);
    g_autoptr(GdkTexture) texture = rs_texture_new(large);
    gtk_image_set_from_paintable(GTK_IMAGE(row->picture), GDK_PAINTABLE(texture));
    gtk_label_set_text(GTK_LABEL(row->name), variant->tile);
    rs_display_text(row->share, "%.0f%%", total > 0 ? 100 * variant->weight / total : 0);
    gtk_spin_button_set_value(GTK_SPIN_BUTTON(row->weight), variant->weight);
}

static void refresh(RsVariantPane *self)
{
    RsStudio *studio = self->studio;
    g_autoptr(GArray) variants = rs_theme_slot_variants(studio->document, studio->slot);
    double total = 0;
    for (guint i = 0; i < variants->len; i++)
        total += g_array_index(variants, RsTileWeight, i).weight;
    while (self->rows->len < variants->len)
        add_row(self);
    for (guint i = 0; i < self->rows->len; i++) {
        const Row *row = &g_array_index(self->rows, Row, i);
        gtk_widget_set_visible(row->box, i < variants->len);
        gtk_widget_set_visible(row->weight, variants->len > 1);
        gtk_widget_set_visible(row->share, variants->len > 1);
        /* A layout's slot cannot be left with no tile. */
        gtk_widget_set_visible(row->remove, variants->len > 1 || studio->slot.way != RS_WAY_LAYOUT);
        if (i < variants->len)
            fill_row(row, studio->document->theme, &g_array_index(variants, RsTileWeight, i),
                     total);
    }
    gtk_widget_set_visible(self->no_variants, variants->len == 0);
    gtk_widget_set_sensitive(GTK_WIDGET(self->add_variant), variants->len > 0);
    gtk_widget_set_sensitive(
        self->nothing,
        variants->len > 0 ||
            (studio->slot.way == RS_WAY_ROLES &&
             cJSON_HasObjectItem(rs_theme_slot_entry(studio->document, studio->slot), "roles")));
    gtk_toggle_button_set_active(self->add_variant, studio->pick == RS_PICK_VARIANT);
}

static void on_nothing(RsVariantPane *self)
{
    RsStudio *studio = self->studio;
    if (studio->pick == RS_PICK_VARIANT)
        rs_theme_slot_weigh(studio->document, studio->slot, "none", 1);
    else
        rs_theme_slot_set(studio->document, studio->slot, "none");
    rs_studio_changed(studio);
}

static void on_add_toggled(RsVariantPane *self)
{
    if (!rs_pane_takes_input(self->studio))
        return;
    self->studio->pick =
        gtk_toggle_button_get_active(self->add_variant) ? RS_PICK_VARIANT : RS_PICK_REPLACE;
    rs_studio_changed(self->studio);
}

static void finalize(GObject *object)
{
    g_array_unref(RS_VARIANT_PANE(object)->rows);
    G_OBJECT_CLASS(rs_variant_pane_parent_class)->finalize(object);
}

static void rs_variant_pane_class_init(RsVariantPaneClass *class)
{
    G_OBJECT_CLASS(class)->finalize = finalize;
    rs_template(class, "studio_variant_pane.ui");
    rs_template_children(class, RsVariantPane, add_variant, variants, no_variants, nothing);
    rs_template_handlers(class, on_add_toggled, on_nothing);
}

static void rs_variant_pane_init(RsVariantPane *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    self->rows = g_array_new(FALSE, FALSE, sizeof(Row));
}

GtkWidget *rs_variant_pane_new(RsStudio *studio)
{
    RsVariantPane *self = g_object_new(rs_variant_pane_get_type(), NULL);
    self->studio = studio;
    rs_follow(self, studio, "changed", refresh);
    return GTK_WIDGET(self);
}
