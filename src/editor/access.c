#include "editor/access.h"

void rs_access_name(GtkWidget *widget, const char *name)
{
    gtk_accessible_update_property(GTK_ACCESSIBLE(widget), GTK_ACCESSIBLE_PROPERTY_LABEL, name, -1);
}

void rs_access_name_by_tooltips(GtkWidget *root)
{
    const char *tooltip = gtk_widget_get_tooltip_text(root);
    if (tooltip && !(GTK_IS_BUTTON(root) && gtk_button_get_label(GTK_BUTTON(root)))) {
        const char *key = g_strrstr(tooltip, " (");
        g_autofree char *name = g_strndup(tooltip, key ? (gsize)(key - tooltip) : strlen(tooltip));
        rs_access_name(root, name);
        if (GTK_IS_MENU_BUTTON(root) || GTK_IS_DROP_DOWN(root)) /* its button takes the focus */
            rs_access_name(gtk_widget_get_first_child(root), name);
    }
    for (GtkWidget *child = gtk_widget_get_first_child(root); child;
         child = gtk_widget_get_next_sibling(child))
        rs_access_name_by_tooltips(child);
}
