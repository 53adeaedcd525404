#include "authoring/layout_guide.h"
#include "editor/display.h"
#include "editor/studio/pane.h"
#include "editor/studio/tile_grid.h"
#include "editor/widget.h"
#include "session/theme/theme_marker.h"
#include "session/theme/theme_picture.h"

#define GUIDE_TILE 32
#define PICTURE_WIDTH 292
#define PICTURE_CELL 27

G_DECLARE_FINAL_TYPE(RsMarkerPane, rs_marker_pane, RS, MARKER_PANE, GtkBox)

struct _RsMarkerPane {
    GtkBox parent;
    RsStudio *studio;
    GtkToggleButton *by_tile, *by_roles, *by_layout, *inner_corners;
    GtkDropDown *roles, *layouts, *collider;
    RsTileGrid *role_picture;
    GtkLabel *note;
    GtkBox *variant_place;
    GtkCheckButton *under;
    GtkWidget *shape, *clear;
    GtkSpinButton *shape_x, *shape_y, *shape_width, *shape_height;
};

RS_DEFINE_TEMPLATE_TYPE(RsMarkerPane, rs_marker_pane, GTK_TYPE_BOX)

/* The role or the layout's slot that a cell of the picture stands for, or NULL. */
static char *role_at(const RsStudio *studio, RsPoint cell)
{
    if (studio->slot.way == RS_WAY_LAYOUT) {
        const RsLayout *layout = studio->layout;
        int mask = layout->masks ? layout->masks[cell.y * layout->columns + cell.x] : -1;
        return mask >= 0 ? g_strdup_printf("%d", mask) : NULL;
    }
    g_auto(GStrv) roles = rs_theme_picture_roles(rs_theme_picture_family(studio->marker), cell);
    return roles ? g_strdup(roles[0]) : NULL;
}

static void show_picture(RsMarkerPane *self, const RsImage *image, RsPoint cells)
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

static void show_roles(RsMarkerPane *self)
{
    RsStudio *studio = self->studio;
    RsRoleFamily family = rs_theme_picture_family(studio->marker);
    g_autoptr(RsImage) image = rs_theme_picture_draw_roles(studio->document, studio->marker);
    show_picture(self, image, rs_theme_picture_size(family));
    g_auto(GStrv) roles = rs_roles_list(family);
    guint count = g_strv_length(roles);
    char *fallback = roles[count - 1];
    memmove(roles + 1, roles, (count - 1) * sizeof *roles);
    roles[0] = fallback;
    rs_pane_offer(self->roles, (const char *const *)roles, studio->slot.role);
    gtk_label_set_text(self->note, "Click a cell here, then its tile. Tinted cells have none of "
                                   "their own, and borrow the nearest.");
}

static void show_layout(RsMarkerPane *self)
{
    const RsLayout *layout = self->studio->layout;
    g_autoptr(RsImage) image = rs_layout_guide_draw(
        layout, GUIDE_TILE, GUIDE_TILE, self->studio->markers->markers[RS_WALL].colour, FALSE);
    show_picture(self, image, (RsPoint){layout->columns, layout->rows});
    g_autoptr(GPtrArray) names = g_ptr_array_new_null_terminated(0, NULL, TRUE);
    for (const RsLayout *known = rs_layouts(); known->name; known++)
        g_ptr_array_add(names, (gpointer)known->name);
    rs_pane_offer(self->layouts, (const char *const *)names->pdata, layout->name);
    gtk_label_set_text(self->note, layout->summary);
}

static void show_collider(RsMarkerPane *self)
{
    static const char *const names[] = {"Usual",     "None",    "Whole Cell",
                                        "Rectangle", "Ellipse", "As Written"};
    RsRect box;
    RsColliderChoice choice =
        rs_theme_marker_collider(self->studio->document, self->studio->marker->name, &box);
    const char *offered[G_N_ELEMENTS(names) + 1] = {NULL};
    memcpy(offered, names,
           sizeof *names * (RS_COLLIDER_AS_OTHER + (choice == RS_COLLIDER_AS_OTHER)));
    rs_pane_offer(self->collider, offered, names[choice]);
    gtk_widget_set_visible(self->shape,
                           choice == RS_COLLIDER_AS_RECT || choice == RS_COLLIDER_AS_ELLIPSE);
    gtk_spin_button_set_value(self->shape_x, box.x);
    gtk_spin_button_set_value(self->shape_y, box.y);
    gtk_spin_button_set_value(self->shape_width, box.width);
    gtk_spin_button_set_value(self->shape_height, box.height);
}

static void show_way(RsMarkerPane *self)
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
                               rs_theme_marker_layout(studio->document, studio->marker->name) ==
                                   studio->layout);
    gtk_toggle_button_set_active(self->inner_corners, studio->pick == RS_PICK_INNER);
    if (way == RS_WAY_ROLES)
        show_roles(self);
    else if (way == RS_WAY_LAYOUT)
        show_layout(self);
    else
        gtk_label_set_text(self->note, "The same tile everywhere, or variants of it at random.");
}

static void refresh(RsMarkerPane *self)
{
    RsStudio *studio = self->studio;
    gtk_widget_set_visible(GTK_WIDGET(self), studio->marker != NULL);
    if (!studio->marker)
        return;
    show_way(self);
    show_collider(self);
    const cJSON *entry = rs_theme_slot_entry(studio->document, studio->slot);
    const RsMarker *usual = &studio->markers->markers[studio->marker->behaves_as];
    if (!entry && usual != studio->marker && studio->slot.way == RS_WAY_TILE) {
        rs_display_text(self->note, "Drawn as %s until it has a tile of its own.", usual->name);
    }
    gtk_widget_set_visible(GTK_WIDGET(self->under),
                           studio->marker != &studio->markers->markers[RS_FLOOR]);
    gtk_widget_set_sensitive(GTK_WIDGET(self->under), entry != NULL);
    gtk_check_button_set_active(self->under, cJSON_HasObjectItem(entry, "under"));
    gtk_widget_set_sensitive(self->clear, entry != NULL);
}

static void on_way_toggled(RsMarkerPane *self, GtkToggleButton *button)
{
    if (rs_pane_takes_input(self->studio) && gtk_toggle_button_get_active(button))
        rs_studio_select_way(self->studio, button == self->by_tile    ? RS_WAY_TILE
                                           : button == self->by_roles ? RS_WAY_ROLES
                                                                      : RS_WAY_LAYOUT);
}

static void on_role_chosen(RsMarkerPane *self)
{
    if (rs_pane_takes_input(self->studio) && rs_pane_chosen(self->roles))
        rs_studio_select_role(self->studio, rs_pane_chosen(self->roles));
}

static void on_layout_chosen(RsMarkerPane *self)
{
    if (rs_pane_takes_input(self->studio) && rs_pane_chosen(self->layouts))
        rs_studio_select_layout(self->studio, rs_layout_find(rs_pane_chosen(self->layouts)));
}

static void on_role_picked(RsMarkerPane *self, const RsRect *cells)
{
    g_autofree char *role = role_at(self->studio, (RsPoint){cells->x, cells->y});
    if (role)
        rs_studio_select_role(self->studio, role);
}

static gboolean on_role_tooltip(RsMarkerPane *self, int x, int y, gboolean by_key,
                                GtkTooltip *tooltip)
{
    RsPoint cell;
    g_autofree char *role =
        self->studio->marker && rs_tile_grid_cell_at(self->role_picture, x, y, &cell)
            ? role_at(self->studio, cell)
            : NULL;
    gtk_tooltip_set_text(tooltip, role);
    return role != NULL;
}

static void on_inner_toggled(RsMarkerPane *self)
{
    if (!rs_pane_takes_input(self->studio))
        return;
    self->studio->pick =
        gtk_toggle_button_get_active(self->inner_corners) ? RS_PICK_INNER : RS_PICK_REPLACE;
    rs_studio_changed(self->studio);
}

static void on_under_toggled(RsMarkerPane *self)
{
    RsStudio *studio = self->studio;
    if (!rs_pane_takes_input(studio) || !studio->marker)
        return;
    rs_theme_marker_set_under(studio->document, studio->marker->name,
                              gtk_check_button_get_active(self->under));
    rs_theme_document_commit(studio->document);
    rs_studio_changed(studio);
}

static void on_collider_changed(RsMarkerPane *self)
{
    RsStudio *studio = self->studio;
    if (!rs_pane_takes_input(studio) || !studio->marker || !rs_pane_chosen(self->collider))
        return;
    RsRect box = {gtk_spin_button_get_value_as_int(self->shape_x),
                  gtk_spin_button_get_value_as_int(self->shape_y),
                  gtk_spin_button_get_value_as_int(self->shape_width),
                  gtk_spin_button_get_value_as_int(self->shape_height)};
    rs_theme_marker_set_collider(studio->document, studio->marker->name,
                                 gtk_drop_down_get_selected(self->collider), box);
    studio->shows_colliders = TRUE;
    rs_studio_changed(studio);
}

static void on_clear(RsMarkerPane *self)
{
    rs_theme_marker_clear(self->studio->document, self->studio->marker->name);
    rs_studio_changed(self->studio);
}

static void rs_marker_pane_class_init(RsMarkerPaneClass *class)
{
    g_type_ensure(RS_TYPE_TILE_GRID);
    rs_template(class, "studio_marker_pane.ui");
    rs_template_children(class, RsMarkerPane, by_tile, by_roles, by_layout, inner_corners, roles,
                         layouts);
    rs_template_children(class, RsMarkerPane, collider, role_picture, note, variant_place, under,
                         shape);
    rs_template_children(class, RsMarkerPane, clear, shape_x, shape_y, shape_width, shape_height);
    rs_template_handlers(class, on_way_toggled, on_role_chosen, on_layout_chosen, on_role_picked,
                         on_role_tooltip);
    rs_template_handlers(class, on_inner_toggled, on_under_toggled, on_collider_changed, on_clear);
}

GtkWidget *rs_marker_pane_new(RsStudio *studio)
{
    RsMarkerPane *self = g_object_new(rs_marker_pane_get_type(), NULL);
    self->studio = studio;
    gtk_box_append(self->variant_place, rs_variant_pane_new(studio));
    rs_follow(self, studio, "changed", refresh);
    return GTK_WIDGET(self);
}
