#include "authoring/layout_guide.h"
#include "base/error.h"
#include "editor/studio/pane.h"
#include "editor/studio/tile_grid.h"
#include "editor/widget.h"
#include "session/theme/theme_marker.h"
#include "session/theme/theme_picture.h"
#include "session/theme/theme_wall.h"

#define GUIDE_TILE 32
#define PICTURE_WIDTH 292
#define PICTURE_CELL 22

G_DECLARE_FINAL_TYPE(RsDrawingPane, rs_drawing_pane, RS, DRAWING_PANE, GtkBox)

struct _RsDrawingPane {
    GtkBox parent;
    RsStudio *studio;
    GtkToggleButton *by_tile, *by_roles, *by_layout, *inner_corners, *face, *amulet, *blocks;
    GtkDropDown *roles, *layouts;
    RsTileGrid *role_picture;
    GtkInscription *note;
    GtkBox *variant_place;
    GtkWidget *ways, *trim, *raise;
    GtkButton *clear;
};

RS_DEFINE_TEMPLATE_TYPE(RsDrawingPane, rs_drawing_pane, GTK_TYPE_BOX)

/* The role or the layout's slot that a cell of the picture stands for, or NULL. */
static char *role_at(RsStudio *studio, RsPoint cell)
{
    if (studio->slot.way == RS_WAY_LAYOUT) {
        const RsLayout *layout = studio->layout;
        int mask = layout->masks ? layout->masks[cell.y * layout->columns + cell.x] : -1;
        return mask >= 0 ? g_strdup_printf("%d", mask) : NULL;
    }
    g_auto(GStrv) roles = rs_theme_picture_roles(rs_studio_family(studio), cell);
    return roles ? g_strdup(roles[0]) : NULL;
}

static void show_picture(RsDrawingPane *self, const RsImage *image, RsPoint cells)
{
    RsSheetGrid grid = {image->width / cells.x, image->height / cells.y};
    gtk_widget_set_size_request(GTK_WIDGET(self->role_picture), -1,
                                cells.y * MIN(PICTURE_CELL, PICTURE_WIDTH / cells.x));
    GArray *marks = g_array_new(FALSE, FALSE, sizeof(RsRect));
    for (int i = 0; i < cells.x * cells.y; i++) {
        RsRect cell = {i % cells.x, i / cells.x, 1, 1};
        g_autofree char *role = role_at(self->studio, (RsPoint){cell.x, cell.y});
        if (g_strcmp0(role, self->studio->slot.role) == 0)
            g_array_append_val(marks, cell);
    }
    rs_tile_grid_set_picture(self->role_picture, image, grid, marks);
}

static void show_roles(RsDrawingPane *self)
{
    RsStudio *studio = self->studio;
    RsRoleFamily family = rs_studio_family(studio);
    g_autoptr(RsImage) image =
        rs_theme_picture_draw_roles(studio->document, studio->slot, family, studio->marker);
    show_picture(self, image, rs_theme_picture_size(family));
    g_auto(GStrv) roles = rs_roles_list(family);
    guint count = g_strv_length(roles);
    char *fallback = roles[count - 1];
    memmove(roles + 1, roles, (count - 1) * sizeof *roles);
    roles[0] = fallback;
    rs_pane_offer(self->roles, (const char *const *)roles, studio->slot.role);
    gtk_inscription_set_text(self->note,
                             "Click a cell here, then its tile. Tinted cells borrow the nearest.");
}

static void show_layout(RsDrawingPane *self)
{
    const RsLayout *layout = self->studio->layout;
    g_autoptr(RsImage) image = rs_layout_guide_draw(
        layout, GUIDE_TILE, GUIDE_TILE, self->studio->markers->markers[RS_WALL].colour, FALSE);
    show_picture(self, image, (RsPoint){layout->columns, layout->rows});
    g_autoptr(GPtrArray) names = g_ptr_array_new_null_terminated(0, NULL, TRUE);
    for (const RsLayout *known = rs_layouts(); known->name; known++)
        g_ptr_array_add(names, (gpointer)known->name);
    rs_pane_offer(self->layouts, (const char *const *)names->pdata, layout->name);
    gtk_inscription_set_text(self->note, layout->summary);
}

static void show_way(RsDrawingPane *self)
{
    RsStudio *studio = self->studio;
    RsWay way = studio->slot.way;
    GtkToggleButton *buttons[] = {self->by_tile, self->by_roles, self->by_layout};
    gtk_toggle_button_set_active(buttons[way], TRUE);
    gtk_widget_set_visible(GTK_WIDGET(self->roles), way == RS_WAY_ROLES);
    gtk_widget_set_visible(GTK_WIDGET(self->layouts), way == RS_WAY_LAYOUT);
    gtk_widget_set_visible(GTK_WIDGET(self->role_picture), way != RS_WAY_TILE);
    gtk_widget_set_visible(GTK_WIDGET(self->inner_corners),
                           way == RS_WAY_LAYOUT && studio->layout == rs_layout_find("box-3x3") &&
                               rs_theme_slot_layout(studio->document, studio->slot) ==
                                   studio->layout);
    gtk_toggle_button_set_active(self->inner_corners, studio->pick == RS_PICK_INNER);
    gtk_widget_set_visible(GTK_WIDGET(self->blocks),
                           way == RS_WAY_LAYOUT &&
                               rs_theme_slot_layout(studio->document, studio->slot) ==
                                   studio->layout);
    gtk_toggle_button_set_active(self->blocks, studio->pick == RS_PICK_BLOCK);
    if (way == RS_WAY_ROLES)
        show_roles(self);
    else if (way == RS_WAY_LAYOUT)
        show_layout(self);
    else
        gtk_inscription_set_text(self->note,
                                 "The same tile everywhere, or variants of it at random.");
}

static void refresh(RsDrawingPane *self)
{
    RsStudio *studio = self->studio;
    show_way(self);
    const RsMarker *marker = studio->marker;
    const cJSON *entry = rs_theme_slot_entry(studio->document, studio->slot);
    const RsMarker *usual = marker ? &studio->markers->markers[marker->behaves_as] : NULL;
    g_autofree char *borrowed =
        usual != marker
            ? g_strdup_printf("Drawn as %s until it has a tile of its own.", usual->name)
            : NULL;
    gboolean is_one_tile = studio->slot.way == RS_WAY_TILE, is_face = marker && studio->slot.face;
    if (is_face && is_one_tile)
        gtk_inscription_set_text(self->note,
                                 "The front of a wall, where it stands above open ground.");
    else if (!entry && borrowed && is_one_tile)
        gtk_inscription_set_text(self->note, borrowed);
    gtk_widget_set_sensitive(self->ways, rs_studio_entry(studio).type != RS_PART_STAMP);
    gtk_widget_set_visible(GTK_WIDGET(self->face),
                           marker && (marker->behaves_as == RS_WALL ||
                                      rs_theme_marker_has_face(studio->document, marker->name)));
    gtk_toggle_button_set_active(self->face, is_face);
    gtk_widget_set_visible(GTK_WIDGET(self->amulet), marker == &studio->markers->markers[RS_END]);
    gtk_toggle_button_set_active(self->amulet, g_strcmp0(studio->slot.marker, "amulet") == 0);
    gboolean is_wall = marker && marker->behaves_as == RS_WALL;
    gtk_widget_set_visible(self->trim, is_wall && !is_face && studio->slot.way != RS_WAY_TILE &&
                                           rs_theme_wall_can_trim(studio->document, marker->name));
    gtk_widget_set_visible(self->raise,
                           is_wall && rs_theme_wall_can_raise(studio->document, marker->name));
    gtk_widget_set_visible(GTK_WIDGET(self->clear), marker != NULL);
    gtk_button_set_label(self->clear, is_face ? "Remove Face" : "Clear Marker");
    gtk_widget_set_sensitive(GTK_WIDGET(self->clear),
                             is_face ? rs_theme_marker_has_face(studio->document, marker->name)
                                     : entry != NULL);
}

static void on_way_toggled(RsDrawingPane *self, GtkToggleButton *button)
{
    if (rs_pane_takes_input(self->studio) && gtk_toggle_button_get_active(button))
        rs_studio_select_way(self->studio, button == self->by_tile    ? RS_WAY_TILE
                                           : button == self->by_roles ? RS_WAY_ROLES
                                                                      : RS_WAY_LAYOUT);
}

static void on_role_chosen(RsDrawingPane *self)
{
    if (rs_pane_takes_input(self->studio) && rs_pane_chosen(self->roles))
        rs_studio_select_role(self->studio, rs_pane_chosen(self->roles));
}

static void on_layout_chosen(RsDrawingPane *self)
{
    if (rs_pane_takes_input(self->studio) && rs_pane_chosen(self->layouts))
        rs_studio_select_layout(self->studio, rs_layout_find(rs_pane_chosen(self->layouts)));
}

static void on_role_picked(RsDrawingPane *self, const RsRect *cells)
{
    g_autofree char *role = role_at(self->studio, (RsPoint){cells->x, cells->y});
    if (role)
        rs_studio_select_role(self->studio, role);
}

static gboolean on_role_tooltip(RsDrawingPane *self, int x, int y, gboolean by_key,
                                GtkTooltip *tooltip)
{
    RsPoint cell;
    g_autofree char *role =
        rs_tile_grid_cell_at(self->role_picture, x, y, &cell) ? role_at(self->studio, cell) : NULL;
    gtk_tooltip_set_text(tooltip, role);
    return role != NULL;
}

static void on_pick_toggled(RsDrawingPane *self, GtkToggleButton *button)
{
    if (!rs_pane_takes_input(self->studio))
        return;
    RsPick pick = button == self->blocks ? RS_PICK_BLOCK : RS_PICK_INNER;
    self->studio->pick = gtk_toggle_button_get_active(button) ? pick : RS_PICK_REPLACE;
    rs_studio_changed(self->studio);
}

static void on_amulet_toggled(RsDrawingPane *self)
{
    if (rs_pane_takes_input(self->studio))
        rs_studio_select_amulet(self->studio, gtk_toggle_button_get_active(self->amulet));
}

static void on_trim(RsDrawingPane *self)
{
    RsStudio *studio = self->studio;
    g_autoptr(GError) error = NULL;
    if (!rs_theme_wall_trim_floor(studio->document, studio->marker->name, &error))
        rs_text_set(&studio->refusal, rs_error_cause(error));
    rs_studio_changed(studio);
}

static void on_raise(RsDrawingPane *self)
{
    rs_theme_wall_raise_top(self->studio->document, self->studio->marker->name);
    rs_studio_select_face(self->studio, FALSE);
}

static void on_face_toggled(RsDrawingPane *self)
{
    if (rs_pane_takes_input(self->studio) && self->studio->marker)
        rs_studio_select_face(self->studio, gtk_toggle_button_get_active(self->face));
}

static void on_clear(RsDrawingPane *self)
{
    if (self->studio->slot.face)
        rs_theme_marker_remove_face(self->studio->document, self->studio->marker->name);
    else
        rs_theme_marker_clear(self->studio->document, self->studio->slot.marker);
    rs_studio_changed(self->studio);
}

static void rs_drawing_pane_class_init(RsDrawingPaneClass *class)
{
    g_type_ensure(RS_TYPE_TILE_GRID);
    rs_template(class, "studio_drawing_pane.ui");
    rs_template_children(class, RsDrawingPane, by_tile, by_roles, by_layout, inner_corners, roles,
                         layouts);
    rs_template_children(class, RsDrawingPane, face, ways, role_picture, note, variant_place,
                         clear);
    rs_template_handlers(class, on_way_toggled, on_role_chosen, on_layout_chosen, on_role_picked,
                         on_role_tooltip);
    rs_template_children(class, RsDrawingPane, amulet, blocks, trim, raise);
    rs_template_handlers(class, on_pick_toggled, on_face_toggled, on_amulet_toggled, on_trim,
                         on_raise, on_clear);
}

GtkWidget *rs_drawing_pane_new(RsStudio *studio)
{
    RsDrawingPane *self = g_object_new(rs_drawing_pane_get_type(), NULL);
    self->studio = studio;
    gtk_box_append(self->variant_place, rs_variant_pane_new(studio));
    rs_follow(self, studio, "changed", refresh);
    return GTK_WIDGET(self);
}
