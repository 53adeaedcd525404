/* A GIO module that the driver has the editor load. When the file $ROOMSMITH_PROBE.ask appears, it
 * waits until the editor has handled its input and laid itself out, and lists the widgets of the
 * topmost window or menu in $ROOMSMITH_PROBE. A line holds, with tabs between: x, y, width and
 * height on the screen, whether it is sensitive, and its names.
 *
 * Nothing comes or goes with time alone, so that a slow machine shows what a fast one does: no
 * tooltip pops up under the next click, and a toast stays until it is dismissed or replaced.
 * Animations are off, unless $ROOMSMITH_ANIMATE is set. With $ROOMSMITH_CONFINE set, file choosers
 * are cancelled before they take any input, and the actions that start other programs are off. */
#include <gdk/x11/gdkx.h>
#include <glib/gstdio.h>
#include <gtk/gtk.h>

static void add_name(GString *list, const char *name)
{
    g_autofree char *line = g_strdelimit(g_strdup(name ? name : ""), "\t\n", ' ');
    if (*line)
        g_string_append_printf(list, "\t%s", line);
}

static void add_names(GString *list, GtkWidget *widget)
{
    const char *id = gtk_buildable_get_buildable_id(GTK_BUILDABLE(widget));
    add_name(list, G_OBJECT_TYPE_NAME(widget));
    add_name(list, id && id[0] != '_' ? id : NULL);
    add_name(list, gtk_widget_get_tooltip_text(widget));
    if (GTK_IS_LABEL(widget))
        add_name(list, gtk_label_get_text(GTK_LABEL(widget)));
    if (GTK_IS_INSCRIPTION(widget))
        add_name(list, gtk_inscription_get_text(GTK_INSCRIPTION(widget)));
    if (GTK_IS_WINDOW(widget))
        add_name(list, gtk_window_get_title(GTK_WINDOW(widget)));
    if (GTK_IS_TEXT(widget)) {
        add_name(list, gtk_editable_get_text(GTK_EDITABLE(widget)));
        add_name(list, gtk_text_get_placeholder_text(GTK_TEXT(widget)));
    }
}

/* A round trip to the display, so it is asked once for all of a window's widgets. */
static graphene_point_t origin_of(GtkNative *native)
{
    GdkSurface *surface = gtk_native_get_surface(native);
    Display *display = gdk_x11_display_get_xdisplay(gdk_surface_get_display(surface));
    int left = 0, top = 0, scale = gdk_surface_get_scale_factor(surface);
    Window child = None;
    XTranslateCoordinates(display, gdk_x11_surface_get_xid(surface), DefaultRootWindow(display), 0,
                          0, &left, &top, &child);
    double dx = 0, dy = 0;
    gtk_native_get_surface_transform(native, &dx, &dy);
    return GRAPHENE_POINT_INIT(left + dx * scale, top + dy * scale);
}

static graphene_rect_t on_screen(GtkWidget *widget, graphene_point_t origin)
{
    int scale = gtk_widget_get_scale_factor(widget);
    graphene_rect_t bounds = {0};
    if (!gtk_widget_compute_bounds(widget, GTK_WIDGET(gtk_widget_get_native(widget)), &bounds))
        return bounds;
    return GRAPHENE_RECT_INIT(origin.x + bounds.origin.x * scale,
                              origin.y + bounds.origin.y * scale, bounds.size.width * scale,
                              bounds.size.height * scale);
}

static void add_widgets(GString *list, GtkWidget *widget, graphene_point_t origin)
{
    if (!gtk_widget_get_mapped(widget) ||
        g_str_equal(G_OBJECT_TYPE_NAME(widget), "GtkTooltipWindow"))
        return;
    if (GTK_IS_NATIVE(widget))
        origin = origin_of(GTK_NATIVE(widget));
    gtk_widget_set_has_tooltip(widget, FALSE);
    graphene_rect_t at = on_screen(widget, origin);
    g_string_append_printf(list, "%d\t%d\t%d\t%d\t%d", (int)at.origin.x, (int)at.origin.y,
                           (int)at.size.width, (int)at.size.height,
                           gtk_widget_is_sensitive(widget));
    add_names(list, widget);
    if (g_object_class_find_property(G_OBJECT_GET_CLASS(widget), "first-cell")) {
        graphene_rect_t *cell = NULL;
        int thousandths = 1000 * gtk_widget_get_scale_factor(widget);
        g_object_get(widget, "first-cell", &cell, NULL);
        g_string_append_printf(list, "\tcell %d %d %d %d", (int)(cell->origin.x * thousandths),
                               (int)(cell->origin.y * thousandths),
                               (int)(cell->size.width * thousandths),
                               (int)(cell->size.height * thousandths));
        graphene_rect_free(cell);
    }
    g_string_append_c(list, '\n');
    for (GtkWidget *child = gtk_widget_get_first_child(widget); child;
         child = gtk_widget_get_next_sibling(child))
        add_widgets(list, child, origin);
}

/* The innermost open menu at or below `widget`, or NULL. */
static GtkWidget *open_menu(GtkWidget *widget)
{
    if (!gtk_widget_get_mapped(widget))
        return NULL;
    for (GtkWidget *child = gtk_widget_get_first_child(widget); child;
         child = gtk_widget_get_next_sibling(child)) {
        GtkWidget *menu = open_menu(child);
        if (menu)
            return menu;
    }
    return GTK_IS_POPOVER(widget) && gtk_popover_get_autohide(GTK_POPOVER(widget)) ? widget : NULL;
}

static GtkWidget *topmost_window(void)
{
    GListModel *windows = gtk_window_get_toplevels();
    for (guint i = g_list_model_get_n_items(windows); i-- > 0;) {
        g_autoptr(GtkWidget) window = g_list_model_get_item(windows, i);
        if (gtk_widget_get_mapped(window))
            return window;
    }
    return NULL;
}

/* With no window manager, the probe hands the keyboard to the topmost window as one would. */
static void give_focus(GtkWidget *window)
{
    GdkSurface *surface = gtk_native_get_surface(GTK_NATIVE(window));
    GdkDisplay *display = gdk_surface_get_display(surface);
    if (gtk_window_is_active(GTK_WINDOW(window)))
        return;
    gdk_x11_display_error_trap_push(display);
    XSetInputFocus(gdk_x11_display_get_xdisplay(display), gdk_x11_surface_get_xid(surface),
                   RevertToPointerRoot, CurrentTime);
    gdk_x11_display_error_trap_pop_ignored(display);
}

static gboolean on_tick(GtkWidget *widget, GdkFrameClock *clock, gpointer data)
{
    return G_SOURCE_REMOVE;
}

static gint64 frame_of(GtkWidget *window)
{
    return gdk_frame_clock_get_frame_counter(gtk_widget_get_frame_clock(window));
}

static void answer(GtkWidget *window, const char *path)
{
    GtkWidget *menu = open_menu(window);
    g_autoptr(GString) list = g_string_new(NULL);
    add_widgets(list, menu ? menu : window, GRAPHENE_POINT_INIT(0, 0));
    g_file_set_contents_full(path, list->str, (gssize)list->len, G_FILE_SET_CONTENTS_CONSISTENT,
                             0600, NULL);
}

/* The editor leaves a toast alone while the pointer is on it. */
static void hold_toast(GtkWidget *toast)
{
    gtk_widget_set_state_flags(toast, GTK_STATE_FLAG_PRELIGHT, FALSE);
}

static gboolean on_realize(GSignalInvocationHint *hint, guint count, const GValue *values,
                           gpointer data)
{
    GtkWidget *widget = g_value_get_object(values);
    if (g_getenv("ROOMSMITH_CONFINE") &&
        g_str_equal(G_OBJECT_TYPE_NAME(widget), "GtkFileChooserDialog"))
        gtk_widget_set_sensitive(widget, FALSE);
    if (g_strcmp0(gtk_buildable_get_buildable_id(GTK_BUILDABLE(widget)), "toast") == 0) {
        g_signal_connect(widget, "state-flags-changed", G_CALLBACK(hold_toast), NULL);
        hold_toast(widget);
    }
    return TRUE;
}

static void confine(GtkWidget *window)
{
    static const char *const launchers[] = {"show-file", "about"};
    for (gsize i = 0; G_IS_ACTION_MAP(window) && i < G_N_ELEMENTS(launchers); i++) {
        GAction *action = g_action_map_lookup_action(G_ACTION_MAP(window), launchers[i]);
        if (action)
            g_simple_action_set_enabled(G_SIMPLE_ACTION(action), FALSE);
    }
}

static gboolean on_poll(gpointer data)
{
    static GtkWidget *asked; /* only compared */
    static gint64 asked_frame;
    const char *path = g_getenv("ROOMSMITH_PROBE");
    g_autofree char *question = g_strconcat(path, ".ask", NULL);
    GtkWidget *window = g_file_test(question, G_FILE_TEST_EXISTS) ? topmost_window() : NULL;
    if (!window)
        return G_SOURCE_CONTINUE;
    g_object_set(gtk_settings_get_default(), "gtk-enable-animations",
                 g_getenv("ROOMSMITH_ANIMATE") != NULL, "gtk-cursor-blink", FALSE, NULL);
    if (g_getenv("ROOMSMITH_CONFINE"))
        confine(window);
    if (!gtk_widget_get_sensitive(window) &&
        g_str_equal(G_OBJECT_TYPE_NAME(window), "GtkFileChooserDialog")) {
        g_signal_emit_by_name(window, "response", GTK_RESPONSE_CANCEL);
        return G_SOURCE_CONTINUE;
    }
    GdkDisplay *display = gtk_widget_get_display(window);
    gdk_display_sync(display);
    if (window != asked || XPending(gdk_x11_display_get_xdisplay(display))) {
        give_focus(window);
        asked = window;
        asked_frame = frame_of(window);
        gtk_widget_add_tick_callback(window, on_tick, NULL, NULL);
    } else if (frame_of(window) > asked_frame) {
        asked = NULL;
        g_remove(question);
        answer(window, path);
    }
    return G_SOURCE_CONTINUE;
}

G_MODULE_EXPORT void g_io_module_load(GIOModule *module)
{
    g_type_module_use(G_TYPE_MODULE(module));
    g_type_class_ref(GTK_TYPE_WIDGET);
    g_signal_add_emission_hook(g_signal_lookup("realize", GTK_TYPE_WIDGET), 0, on_realize, NULL,
                               NULL);
    g_timeout_add_full(GDK_PRIORITY_REDRAW + 1, 8, on_poll, NULL, NULL);
}

G_MODULE_EXPORT void g_io_module_unload(GIOModule *module)
{
}
