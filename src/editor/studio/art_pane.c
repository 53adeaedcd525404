#include "editor/display.h"
#include "editor/studio/pane.h"
#include "editor/widget.h"
#include "session/theme/theme_art.h"

G_DECLARE_FINAL_TYPE(RsArtPane, rs_art_pane, RS, ART_PANE, GtkBox)

typedef struct {
    GtkWidget *box, *name, *duration, *remove;
} Row;

struct _RsArtPane {
    GtkBox parent;
    RsStudio *studio;
    GtkWidget *no_art, *details, *rename, *copy, *animation;
    GtkDropDown *tiles;
    GtkBox *pad_place, *frames;
    GtkToggleButton *add_frames;
    GArray *rows; /* Row; those to spare are hidden, so that a control in use never goes away */
};

G_DEFINE_FINAL_TYPE(RsArtPane, rs_art_pane, GTK_TYPE_BOX)

static void on_row_used(RsArtPane *self, GtkWidget *control)
{
    RsStudio *studio = self->studio;
    if (!rs_pane_takes_input(studio))
        return;
    g_autoptr(GArray) frames = rs_theme_art_frames(studio->document, rs_studio_art(studio));
    if (frames->len < 2)
        return;
    for (guint i = 0; i < frames->len; i++) {
        const Row *row = &g_array_index(self->rows, Row, i);
        if (control == row->duration)
            g_array_index(frames, RsArtFrame, i).duration =
                gtk_spin_button_get_value_as_int(GTK_SPIN_BUTTON(control));
        else if (control == row->remove)
            g_array_remove_index(frames, i);
    }
    rs_theme_art_set_frames(studio->document, rs_studio_art(studio), frames);
    rs_studio_changed(studio);
}

static void add_row(RsArtPane *self)
{
    g_autoptr(GtkBuilder) builder = rs_build("studio_art_pane_row.ui");
    Row row = {rs_built(builder, "row"), rs_built(builder, "name"), rs_built(builder, "duration"),
               rs_built(builder, "remove")};
    g_autofree char *tip = g_strdup_printf("Milliseconds of frame %u", self->rows->len + 1);
    gtk_widget_set_tooltip_text(row.duration, tip);
    g_signal_connect_swapped(row.duration, "value-changed", G_CALLBACK(on_row_used), self);
    g_signal_connect_swapped(row.remove, "clicked", G_CALLBACK(on_row_used), self);
    gtk_box_append(self->frames, row.box);
    g_array_append_val(self->rows, row);
}

static void show_frames(RsArtPane *self, RsThemePart art)
{
    g_autoptr(GArray) frames = rs_theme_art_frames(self->studio->document, art);
    while (self->rows->len < frames->len)
        add_row(self);
    for (guint i = 0; i < self->rows->len; i++) {
        const Row *row = &g_array_index(self->rows, Row, i);
        gtk_widget_set_visible(row->box, i < frames->len && frames->len > 1);
        if (i >= frames->len)
            continue;
        RsArtFrame frame = g_array_index(frames, RsArtFrame, i);
        rs_display_text(row->name, "%u. At %d,%d", i + 1, frame.at.x, frame.at.y);
        gtk_spin_button_set_value(GTK_SPIN_BUTTON(row->duration), frame.duration);
    }
    gtk_widget_set_sensitive(GTK_WIDGET(self->add_frames), frames->len > 0);
    gtk_toggle_button_set_active(self->add_frames, self->studio->pick == RS_PICK_FRAME);
    rs_display_style(gtk_expander_get_label_widget(GTK_EXPANDER(self->animation)), "studio-set",
                     frames->len > 1);
}

static void refresh(RsArtPane *self)
{
    RsStudio *studio = self->studio;
    RsThemePart art = rs_studio_art(studio);
    gtk_widget_set_visible(self->no_art, !art.type);
    gtk_widget_set_visible(self->details, art.type != 0);
    gtk_widget_set_visible(self->rename, art.type == RS_PART_TILE);
    gtk_widget_set_sensitive(self->copy, art.type == RS_PART_TILE);
    g_autoptr(GArray) variants = rs_theme_slot_variants(studio->document, studio->slot);
    g_autofree const char **names = g_new0(const char *, variants->len + 1);
    for (guint i = 0; i < variants->len; i++)
        names[i] = g_array_index(variants, RsTileWeight, i).tile;
    rs_pane_offer(self->tiles, names, studio->tile);
    show_frames(self, art);
}

static void on_tile_chosen(RsArtPane *self)
{
    if (rs_pane_takes_input(self->studio) && rs_pane_chosen(self->tiles))
        rs_studio_select_tile(self->studio, rs_pane_chosen(self->tiles));
}

static void on_copy(RsArtPane *self)
{
    RsStudio *studio = self->studio;
    g_autofree char *copy = rs_theme_art_copy(studio->document, studio->slot, studio->tile);
    rs_studio_select_tile(studio, copy);
}

static void on_add_toggled(RsArtPane *self)
{
    if (!rs_pane_takes_input(self->studio))
        return;
    self->studio->pick =
        gtk_toggle_button_get_active(self->add_frames) ? RS_PICK_FRAME : RS_PICK_REPLACE;
    rs_studio_changed(self->studio);
}

static void finalize(GObject *object)
{
    g_array_unref(RS_ART_PANE(object)->rows);
    G_OBJECT_CLASS(rs_art_pane_parent_class)->finalize(object);
}

static void rs_art_pane_class_init(RsArtPaneClass *class)
{
    G_OBJECT_CLASS(class)->finalize = finalize;
    rs_template(class, "studio_art_pane.ui");
    rs_template_children(class, RsArtPane, no_art, details, copy, animation, tiles, pad_place,
                         frames, add_frames);
    rs_template_children(class, RsArtPane, rename);
    rs_template_handlers(class, on_tile_chosen, on_copy, on_add_toggled);
}

static void rs_art_pane_init(RsArtPane *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    rs_pane_keep_narrow(self->tiles);
    self->rows = g_array_new(FALSE, FALSE, sizeof(Row));
}

GtkWidget *rs_art_pane_new(RsStudio *studio)
{
    RsArtPane *self = g_object_new(rs_art_pane_get_type(), NULL);
    guint types = RS_PART_TILE | RS_PART_BLOCK;
    self->studio = studio;
    gtk_box_append(self->pad_place, rs_offset_pad_new(studio));
    gtk_box_append(self->pad_place, rs_field_form_new(studio, rs_studio_art, types, RS_FORM_PLAIN));
    gtk_box_append(GTK_BOX(self->details),
                   rs_field_form_new(studio, rs_studio_art, types, RS_FORM_FOLDS));
    rs_follow(self, studio, "changed", refresh);
    return GTK_WIDGET(self);
}
