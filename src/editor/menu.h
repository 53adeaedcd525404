/* Menus whose widgets are built when they are first opened. */
#pragma once

#include <gtk/gtk.h>

/* In place of the button's "menu-model". */
void rs_menu_attach(GtkMenuButton *button, GMenuModel *model);
