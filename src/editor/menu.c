#include "editor/menu.h"

static void build(GtkMenuButton *button, gpointer model)
{
    if (!gtk_menu_button_get_popover(button))
        gtk_menu_button_set_menu_model(button, model);
}

void rs_menu_attach(GtkMenuButton *button, GMenuModel *model)
{
    gtk_menu_button_set_create_popup_func(button, build, g_object_ref(model), g_object_unref);
}
