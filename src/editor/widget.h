/* What every widget of the editor is put together with. */
#pragma once

#include "session/signal.h"

#include <gtk/gtk.h>

/* Where the files of ui/ are, among the program's resources. */
#define RS_RESOURCES "/app/roomsmith/Roomsmith/"

/* G_DEFINE_FINAL_TYPE for a widget that needs no more than its template to begin with. */
#define RS_DEFINE_TEMPLATE_TYPE(Type, type, PARENT) \
    G_DEFINE_FINAL_TYPE(Type, type, PARENT)         \
    static void type##_init(__typeof__(Type) *self) \
    {                                               \
        gtk_widget_init_template(GTK_WIDGET(self)); \
    }

/* Builds the objects of `file` in ui/. The caller owns the GtkBuilder. */
#define rs_build(file) gtk_builder_new_from_resource(RS_RESOURCES file)

/* The builder's object with that id, borrowed. */
#define rs_built(builder, id) ((gpointer)gtk_builder_get_object((builder), (id)))

/* Has `handler` serve up to eight actions that take no parameter. */
#define rs_install_actions(class, handler, ...) RS_EACH(RS_INSTALL, class, handler, __VA_ARGS__)

/* For class_init: gives the widget its template, which `file` names in ui/. */
#define rs_template(class, file) \
    gtk_widget_class_set_template_from_resource(GTK_WIDGET_CLASS(class), RS_RESOURCES file)

/* Fills up to eight fields of `Type` with the template's objects that have those ids. */
#define rs_template_children(class, Type, ...) RS_EACH(RS_BIND_CHILD, class, Type, __VA_ARGS__)

/* Lets the template name up to eight functions as signal handlers. */
#define rs_template_handlers(class, ...) RS_EACH(RS_BIND_HANDLER, class, , __VA_ARGS__)

#define RS_INSTALL(class, handler, name) \
    gtk_widget_class_install_action(GTK_WIDGET_CLASS(class), name, NULL, handler)
#define RS_BIND_CHILD(class, Type, name) \
    gtk_widget_class_bind_template_child(GTK_WIDGET_CLASS(class), Type, name)
#define RS_BIND_HANDLER(class, Type, name) \
    gtk_widget_class_bind_template_callback(GTK_WIDGET_CLASS(class), name)

/* Calls f(c, t, name) for each name. */
#define RS_EACH(f, c, t, ...) \
    G_PASTE(RS_EACH_, RS_NINTH(__VA_ARGS__, 8, 7, 6, 5, 4, 3, 2, 1, 0))(f, c, t, __VA_ARGS__)
#define RS_NINTH(a, b, c, d, e, f, g, h, ninth, ...) ninth
#define RS_EACH_1(f, c, t, name) f(c, t, name)
#define RS_EACH_2(f, c, t, name, ...) f(c, t, name), RS_EACH_1(f, c, t, __VA_ARGS__)
#define RS_EACH_3(f, c, t, name, ...) f(c, t, name), RS_EACH_2(f, c, t, __VA_ARGS__)
#define RS_EACH_4(f, c, t, name, ...) f(c, t, name), RS_EACH_3(f, c, t, __VA_ARGS__)
#define RS_EACH_5(f, c, t, name, ...) f(c, t, name), RS_EACH_4(f, c, t, __VA_ARGS__)
#define RS_EACH_6(f, c, t, name, ...) f(c, t, name), RS_EACH_5(f, c, t, __VA_ARGS__)
#define RS_EACH_7(f, c, t, name, ...) f(c, t, name), RS_EACH_6(f, c, t, __VA_ARGS__)
#define RS_EACH_8(f, c, t, name, ...) f(c, t, name), RS_EACH_7(f, c, t, __VA_ARGS__)
