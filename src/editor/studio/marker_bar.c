#include "editor/access.h"
#include "editor/studio/pane.h"
#include "editor/swatch.h"
#include "editor/widget.h"

#define MENU_COLUMNS 3

G_DECLARE_FINAL_TYPE(RsMarkerBar, rs_marker_bar, RS, MARKER_BAR, GtkBox)

struct _RsMarkerBar {
    GtkBox parent;
    RsStudio *studio;
    RsMarkers *markers; /* those that the buttons were made for */
    GtkBox *marker_place;
    GtkMenuButton *all_markers; /* for those that the bar has no room for */
    GtkGrid *marker_grid;
    GtkWidget *rules_view, *teach_view, *review_view, *theme_view;
    GtkWidget *buttons[RS_MARKERS_MAX];
    GtkWidget *signs[RS_DOOR + 1];
};

RS_DEFINE_TEMPLATE_TYPE(RsMarkerBar, rs_marker_bar, GTK_TYPE_BOX)

static void on_clicked(RsMarkerBar *self, GtkWidget *button)
{
    if (button == self->rules_view)
        rs_studio_select_rule(self->studio, self->studio->slot.rule);
    if (button == self->teach_view)
        rs_studio_show_view(self->studio, RS_STUDIO_TEACH);
    if (button == self->review_view)
        rs_studio_show_view(self->studio, RS_STUDIO_REVIEW);
    if (button == self->theme_view)
        rs_studio_show_view(self->studio, RS_STUDIO_THEME);
    for (int marker = 0; marker < self->markers->count; marker++)
        if (button == self->buttons[marker])
            rs_studio_select_marker(self->studio, marker);
}

/* The bar scrolls to the button that has the focus. */
static void on_menu_clicked(RsMarkerBar *self, GtkWidget *item)
{
    GtkWidget *button = g_object_get_data(G_OBJECT(item), "button");
    gtk_menu_button_popdown(self->all_markers);
    gtk_widget_grab_focus(button);
    on_clicked(self, button);
}

static void add_menu_item(RsMarkerBar *self, int marker, int place, const char *label)
{
    GtkBox *content = GTK_BOX(gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 6));
    gtk_box_append(content, rs_swatch_new(self->markers, marker, 16));
    gtk_box_append(content,
                   g_object_new(GTK_TYPE_LABEL, "label", label, "ellipsize", PANGO_ELLIPSIZE_END,
                                "max-width-chars", 18, "xalign", 0.0, "width-chars", 11, NULL));
    GtkWidget *item = g_object_new(GTK_TYPE_BUTTON, "child", content, "has-frame", FALSE, NULL);
    rs_access_name(item, label);
    g_object_set_data(G_OBJECT(item), "button", self->buttons[marker]);
    rs_follow(self, item, "clicked", on_menu_clicked);
    gtk_grid_attach(self->marker_grid, item, place % MENU_COLUMNS, place / MENU_COLUMNS, 1, 1);
}

static void add_button(RsMarkerBar *self, int place, GtkWidget *icon, const char *label)
{
    GtkBox *content = GTK_BOX(gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 6));
    gtk_box_append(content, icon);
    gtk_box_append(content, gtk_label_new(label));
    if (place >= RS_WALL && place <= RS_DOOR) {
        self->signs[place] = gtk_image_new();
        gtk_box_append(content, self->signs[place]);
    }
    GtkWidget *button =
        g_object_new(GTK_TYPE_TOGGLE_BUTTON, "child", content, "has-frame", FALSE, NULL);
    rs_access_name(button, label);
    g_signal_connect_swapped(button, "clicked", G_CALLBACK(on_clicked), self);
    gtk_box_append(self->marker_place, button);
    self->buttons[place] = button;
}

static void make_buttons(RsMarkerBar *self)
{
    for (GtkWidget *child; (child = gtk_widget_get_first_child(GTK_WIDGET(self->marker_place)));)
        gtk_box_remove(self->marker_place, child);
    for (int column = 0; column < MENU_COLUMNS; column++)
        gtk_grid_remove_column(self->marker_grid, 0);
    g_clear_pointer(&self->markers, rs_markers_unref);
    self->markers = rs_markers_ref(self->studio->markers);
    for (int place = 1; place <= self->markers->count; place++) {
        int marker = place % self->markers->count; /* outside comes last */
        g_autofree char *label =
            g_strdelimit(g_strdup(self->markers->markers[marker].name), "-", ' ');
        *label = g_ascii_toupper(*label);
        add_button(self, marker, rs_swatch_new(self->markers, marker, 16), label);
        add_menu_item(self, marker, place - 1, label);
    }
}

/* A tick takes the warning's place, so that no button moves under the pointer. */
static void set_sign(GtkWidget *sign, gboolean missing)
{
    gtk_image_set_from_icon_name(GTK_IMAGE(sign),
                                 missing ? "dialog-warning-symbolic" : "object-select-symbolic");
    gtk_widget_set_tooltip_text(sign, missing ? "No tile yet" : NULL);
    gtk_widget_set_css_classes(sign, (const char *[]){missing ? "warning" : "success", NULL});
}

static void refresh(RsMarkerBar *self)
{
    RsStudio *studio = self->studio;
    if (self->markers != studio->markers)
        make_buttons(self);
    gboolean has_slot = studio->view == RS_STUDIO_SLOT;
    for (int marker = 0; marker < self->markers->count; marker++)
        g_object_set(self->buttons[marker], "active",
                     has_slot && studio->marker == &self->markers->markers[marker], NULL);
    g_object_set(self->rules_view, "active", has_slot && !studio->marker, NULL);
    g_object_set(self->teach_view, "active", studio->view == RS_STUDIO_TEACH, NULL);
    g_object_set(self->review_view, "active", studio->view == RS_STUDIO_REVIEW, NULL);
    g_object_set(self->theme_view, "active", studio->view == RS_STUDIO_THEME, NULL);
    for (int marker = RS_WALL; marker <= RS_DOOR; marker++)
        set_sign(self->signs[marker], rs_studio_is_missing(studio, marker));
}

static void finalize(GObject *object)
{
    g_clear_pointer(&RS_MARKER_BAR(object)->markers, rs_markers_unref);
    G_OBJECT_CLASS(rs_marker_bar_parent_class)->finalize(object);
}

static void rs_marker_bar_class_init(RsMarkerBarClass *class)
{
    G_OBJECT_CLASS(class)->finalize = finalize;
    rs_template(class, "studio_marker_bar.ui");
    rs_template_children(class, RsMarkerBar, marker_place, all_markers, marker_grid, rules_view,
                         teach_view, review_view, theme_view);
    rs_template_handlers(class, on_clicked);
}

GtkWidget *rs_marker_bar_new(RsStudio *studio)
{
    RsMarkerBar *self = g_object_new(rs_marker_bar_get_type(), NULL);
    self->studio = studio;
    rs_follow(self, studio, "changed", refresh);
    return GTK_WIDGET(self);
}
