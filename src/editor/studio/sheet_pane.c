#include "authoring/sheet_guess.h"
#include "editor/studio/pane.h"
#include "editor/studio/theme_dialogs.h"
#include "editor/studio/tile_grid.h"
#include "editor/widget.h"
#include "io/text.h"
#include "session/theme/theme_sheet.h"

G_DECLARE_FINAL_TYPE(RsSheetPane, rs_sheet_pane, RS, SHEET_PANE, GtkBox)

struct _RsSheetPane {
    GtkBox parent;
    RsStudio *studio;
    GtkDropDown *sheets;
    GtkMenuButton *measures;
    GtkSpinButton *tile_width, *tile_height, *margin, *margin_top, *spacing, *cell_width,
        *cell_height;
    GtkCheckButton *keyed;
    GtkEditable *key;
    RsTileGrid *sheet;
    GtkLabel *hint;
};

RS_DEFINE_TEMPLATE_TYPE(RsSheetPane, rs_sheet_pane, GTK_TYPE_BOX)

/* A sheet with no key is offered the colour that it seems to use as one, else its first pixel's. */
static guint32 offer_key(const RsImage *image)
{
    guint32 key = 0xff00ff;
    if (image && rs_sheet_key_guess(image, &key) == RS_KEY_NONE && image->pixels->a == 255)
        return image->pixels->r << 16 | image->pixels->g << 8 | image->pixels->b;
    return key;
}

static void show_settings(RsSheetPane *self, RsSheetGrid grid)
{
    RsStudio *studio = self->studio;
    RsPoint cell = rs_theme_sheet_cell_size(studio->document);
    gtk_spin_button_set_value(self->margin_top, grid.margin + grid.extra_top);
    gtk_spin_button_set_value(self->cell_width, cell.x);
    gtk_spin_button_set_value(self->cell_height, cell.y);
    guint32 key = 0;
    gboolean keyed = rs_theme_sheet_key(studio->document, studio->sheet, &key);
    gtk_check_button_set_active(self->keyed, keyed);
    g_autofree char *colour = g_strdup_printf("#%06x", keyed ? key : offer_key(studio->image));
    if (g_ascii_strcasecmp(colour, gtk_editable_get_text(self->key)) != 0)
        gtk_editable_set_text(self->key, colour);

    g_autoptr(GString) summary = g_string_new(NULL);
    g_string_printf(summary, "Grid %d×%d", grid.tile_width, grid.tile_height);
    if (keyed)
        g_string_append_printf(summary, ", key %s", colour);
    gtk_menu_button_set_label(self->measures, summary->str);
}

static void refresh(RsSheetPane *self)
{
    RsStudio *studio = self->studio;
    g_auto(GStrv) sheets = rs_theme_sheet_list(studio->document);
    rs_pane_offer(self->sheets, (const char *const *)sheets, studio->sheet);
    RsSheetGrid grid = rs_theme_sheet_grid(studio->document, studio->sheet);
    gtk_widget_set_sensitive(GTK_WIDGET(self->measures), studio->sheet != NULL);
    show_settings(self, grid);
    gtk_spin_button_set_value(self->tile_width, grid.tile_width);
    gtk_spin_button_set_value(self->tile_height, grid.tile_height);
    gtk_spin_button_set_value(self->margin, grid.margin);
    gtk_spin_button_set_value(self->spacing, grid.spacing);
    rs_tile_grid_set_picture(self->sheet, studio->image, grid, rs_studio_picked_cells(studio));
    rs_tile_grid_set_reach(self->sheet, rs_studio_pick_size(studio));
    g_autofree char *hint = rs_studio_hint(studio);
    gtk_label_set_text(self->hint, hint);
}

static void on_sheet_chosen(RsSheetPane *self)
{
    if (rs_pane_takes_input(self->studio) && rs_pane_chosen(self->sheets))
        rs_studio_show_sheet(self->studio, rs_pane_chosen(self->sheets));
}

static void on_measured(RsSheetPane *self, GtkSpinButton *changed)
{
    RsStudio *studio = self->studio;
    if (!rs_pane_takes_input(studio) || !studio->sheet)
        return;
    RsSheetGrid old = rs_theme_sheet_grid(studio->document, studio->sheet);
    RsSheetGrid grid = {gtk_spin_button_get_value_as_int(self->tile_width),
                        gtk_spin_button_get_value_as_int(self->tile_height),
                        gtk_spin_button_get_value_as_int(self->margin),
                        gtk_spin_button_get_value_as_int(self->spacing)};
    /* Equal margins stay equal until the top one is set. */
    if (changed == self->margin_top || old.extra_top)
        grid.extra_top = gtk_spin_button_get_value_as_int(self->margin_top) - grid.margin;
    /* Square tiles stay square until their height is set. */
    if (changed == self->tile_width && old.tile_width == old.tile_height)
        grid.tile_height = grid.tile_width;
    rs_theme_sheet_set_grid(studio->document, studio->sheet, grid);
    rs_studio_changed(studio);
}

static void on_cell_sized(RsSheetPane *self, GtkSpinButton *changed)
{
    if (!rs_pane_takes_input(self->studio))
        return;
    RsPoint old = rs_theme_sheet_cell_size(self->studio->document);
    RsPoint cell = {gtk_spin_button_get_value_as_int(self->cell_width),
                    gtk_spin_button_get_value_as_int(self->cell_height)};
    if (changed == self->cell_width && old.x == old.y)
        cell.y = cell.x;
    rs_theme_sheet_set_cell_size(self->studio->document, cell);
    rs_studio_changed(self->studio);
}

/* Typing a whole colour switches the key on. */
static void on_keyed(RsSheetPane *self, gpointer changed)
{
    RsStudio *studio = self->studio;
    guint32 key = 0;
    gboolean wanted = changed == self->key || gtk_check_button_get_active(self->keyed);
    if (!rs_pane_takes_input(studio) || !studio->sheet ||
        (wanted && !rs_text_parse_colour(gtk_editable_get_text(self->key), &key)))
        return;
    rs_theme_sheet_set_key(studio->document, studio->sheet, wanted ? &key : NULL);
    rs_studio_changed(studio);
}

static void on_replace(RsSheetPane *self)
{
    rs_replace_sheet_dialog_open(GTK_WIDGET(self), self->studio);
}

static void on_picked(RsSheetPane *self, const RsRect *cells, gboolean shift)
{
    rs_studio_pick(self->studio, *cells, shift ? RS_PICK_VARIANT : self->studio->pick);
}

static void on_zoom_in(RsSheetPane *self)
{
    rs_tile_grid_zoom_by(self->sheet, 1);
}

static void on_zoom_out(RsSheetPane *self)
{
    rs_tile_grid_zoom_by(self->sheet, -1);
}

static gboolean on_scroll(RsSheetPane *self, double across, double down, GtkEventController *wheel)
{
    if (!(gtk_event_controller_get_current_event_state(wheel) & GDK_CONTROL_MASK))
        return GDK_EVENT_PROPAGATE;
    if (down != 0)
        rs_tile_grid_zoom_by(self->sheet, down < 0 ? 1 : -1);
    return GDK_EVENT_STOP;
}

static void rs_sheet_pane_class_init(RsSheetPaneClass *class)
{
    g_type_ensure(RS_TYPE_TILE_GRID);
    rs_template(class, "studio_sheet_pane.ui");
    rs_template_children(class, RsSheetPane, sheets, measures, tile_width, tile_height, margin,
                         spacing, sheet, hint);
    rs_template_children(class, RsSheetPane, margin_top, cell_width, cell_height, keyed, key);
    rs_template_handlers(class, on_cell_sized, on_keyed, on_replace);
    rs_template_handlers(class, on_sheet_chosen, on_measured, on_picked, on_zoom_in, on_zoom_out,
                         on_scroll);
}

GtkWidget *rs_sheet_pane_new(RsStudio *studio)
{
    RsSheetPane *self = g_object_new(rs_sheet_pane_get_type(), NULL);
    self->studio = studio;
    rs_follow(self, studio, "changed", refresh);
    return GTK_WIDGET(self);
}
