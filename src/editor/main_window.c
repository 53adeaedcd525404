#include "editor/main_window.h"

#include "editor/access.h"
#include "editor/display.h"
#include "editor/menu.h"
#include "editor/pages.h"
#include "editor/prompts.h"
#include "editor/widget.h"
#include "editor/window_actions.h"

static const struct {
    const char *name, *title, *icon;
    GtkWidget *(*build)(RsWorkspace *workspace);
} pages[] = {
    {"library", "Library", "page-library-symbolic", rs_library_page_new},
    {"room", "Room", "tool-brush-symbolic", rs_room_page_new},
    {"studio", "Studio", "page-studio-symbolic", rs_studio_page_new},
    {"dungeon", "Dungeon", "page-dungeon-symbolic", rs_dungeon_page_new},
    {"play", "Play", "page-play-symbolic", rs_play_page_new},
};

struct _RsMainWindow {
    AdwApplicationWindow parent;
    RsWorkspace *workspace;
    AdwViewStack *stack;
    GtkWidget *toast, *toast_text, *toast_button;
    guint toast_timer;
    GtkMenuButton *library_button, *main_button;
    GMenuModel *main_menu;
    GtkLabel *library_name;
    GMenu *recent;
    GtkDropDown *themes;
    GtkWidget *welcome, *theme_trouble;
    GtkLabel *theme_error;
    gboolean updating, has_all_actions;
};

G_DEFINE_FINAL_TYPE(RsMainWindow, rs_main_window, ADW_TYPE_APPLICATION_WINDOW)

static GtkWidget *build_page(RsMainWindow *self, const char *name)
{
    AdwBin *holder = ADW_BIN(adw_view_stack_get_child_by_name(self->stack, name));
    for (gsize i = 0; i < G_N_ELEMENTS(pages) && !adw_bin_get_child(holder); i++)
        if (g_str_equal(pages[i].name, name)) {
            adw_bin_set_child(holder, pages[i].build(self->workspace));
            rs_access_name_by_tooltips(GTK_WIDGET(holder));
        }
    return adw_bin_get_child(holder);
}

static GtkWidget *show_page(RsMainWindow *self, const char *name)
{
    GtkWidget *page = build_page(self, name);
    adw_view_stack_set_visible_child_name(self->stack, name);
    gtk_widget_grab_focus(page);
    return page;
}

static void on_page_switched(RsMainWindow *self)
{
    const char *name = adw_view_stack_get_visible_child_name(self->stack);
    if (name && !gtk_widget_in_destruction(GTK_WIDGET(self)))
        gtk_widget_grab_focus(build_page(self, name));
}

static void update_title(RsMainWindow *self)
{
    RsRoomDocument *document = self->workspace->session->document;
    g_autofree char *room = document ? rs_document_title(document) : NULL;
    g_autofree char *title = g_strdup_printf(
        "%s%s – Roomsmith", document && rs_document_is_unsaved(document) ? "• " : "",
        room ? room : gtk_label_get_text(self->library_name));
    gtk_window_set_title(GTK_WINDOW(self), title);
}

static void update_themes(RsMainWindow *self)
{
    g_auto(GStrv) specs = rs_session_theme_list(self->workspace->session);
    const char *spec = self->workspace->session->open_library->spec;
    guint chosen = 0;
    for (guint i = 0; specs[i]; i++)
        if (g_str_equal(specs[i], spec))
            chosen = i;
    self->updating = TRUE;
    rs_display_choices(self->themes, (const char *const *)specs);
    gtk_drop_down_set_selected(self->themes, chosen);
    self->updating = FALSE;

    const GError *error = self->workspace->session->open_library->theme_error;
    rs_display_text(self->theme_error, "%s", error ? error->message : "");
    gtk_widget_set_visible(self->theme_trouble, error != NULL);
}

static void on_theme_picked(RsMainWindow *self)
{
    GtkStringObject *spec = gtk_drop_down_get_selected_item(self->themes);
    if (self->updating || !spec || gtk_widget_in_destruction(GTK_WIDGET(self)))
        return;
    rs_session_set_theme(self->workspace->session, gtk_string_object_get_string(spec));
}

static void update_recent(RsMainWindow *self)
{
    const GPtrArray *recent = self->workspace->session->preferences->recent;
    g_menu_remove_all(self->recent);
    for (guint i = 0; i < recent->len; i++) {
        g_autofree char *parent = g_path_get_dirname(recent->pdata[i]);
        g_autofree char *above = g_filename_display_basename(parent);
        g_autofree char *name = g_filename_display_basename(recent->pdata[i]);
        g_autoptr(GString) label = g_string_new(NULL);
        g_string_printf(label, "%s  (in %s)", name, above);
        g_string_replace(label, "_", "__", 0);
        g_autoptr(GMenuItem) item = g_menu_item_new(label->str, NULL);
        g_menu_item_set_action_and_target_value(item, "win.open-recent",
                                                g_variant_new_bytestring(recent->pdata[i]));
        g_menu_append_item(self->recent, item);
    }
}

static void on_library_changed(RsMainWindow *self)
{
    if (!self->has_all_actions) {
        rs_library_actions_install(GTK_APPLICATION_WINDOW(self), self->workspace);
        rs_play_actions_install(GTK_APPLICATION_WINDOW(self), self->workspace);
        self->has_all_actions = TRUE;
    }
    g_autofree char *name =
        g_filename_display_basename(rs_session_library(self->workspace->session)->folder);
    /* The welcome speaks of the library that was open at the start. */
    if (!g_str_equal(gtk_label_get_text(self->library_name), name))
        gtk_widget_set_visible(self->welcome, FALSE);
    gtk_label_set_text(self->library_name, name);
    update_title(self);
    update_themes(self);
}

static void hide_toast(RsMainWindow *self)
{
    g_clear_handle_id(&self->toast_timer, g_source_remove);
    gtk_revealer_set_reveal_child(GTK_REVEALER(self->toast), FALSE);
}

static gboolean on_toast_timeout(gpointer data)
{
    RsMainWindow *self = data;
    if (!(gtk_widget_get_state_flags(self->toast) & GTK_STATE_FLAG_PRELIGHT))
        hide_toast(self);
    return G_SOURCE_CONTINUE;
}

/* News takes the place of older news in the one toast. AdwToastOverlay will not do: in libadwaita
 * 1.2 it frees a toast that is dismissed while sliding in, and then ends that slide. */
static void on_toast(RsMainWindow *self, const char *text, const char *label, const char *action)
{
    GtkActionable *button = GTK_ACTIONABLE(self->toast_button);
    rs_display_text(self->toast_text, "%s", text);
    gtk_widget_set_visible(self->toast_button, label != NULL);
    gtk_button_set_label(GTK_BUTTON(button), label ? label : "");
    gtk_actionable_set_action_name(button, NULL); /* the new target may not suit it */
    g_autofree char *name = NULL;
    g_autoptr(GVariant) target = NULL;
    if (action)
        g_action_parse_detailed_name(action, &name, &target, NULL);
    gtk_actionable_set_action_target_value(button, target);
    gtk_actionable_set_action_name(button, name);
    gtk_revealer_set_reveal_child(GTK_REVEALER(self->toast), TRUE);
    g_clear_handle_id(&self->toast_timer, g_source_remove);
    self->toast_timer =
        g_timeout_add_seconds(label || strlen(text) > 50 ? 8 : 3, on_toast_timeout, self);
}

static void on_conflict(RsMainWindow *self, RsDocument *document)
{
    rs_prompt_conflict(GTK_WINDOW(self), self->workspace, document);
}

static void on_welcome_closed(RsMainWindow *self)
{
    self->workspace->session->preferences->welcomed = TRUE;
    gtk_widget_set_visible(self->welcome, FALSE);
}

static void on_current_room_changed(RsMainWindow *self)
{
    if (gtk_widget_get_visible(self->welcome))
        on_welcome_closed(self);
    update_title(self);
}

static gboolean rs_main_window_close_request(GtkWindow *window)
{
    gtk_window_set_focus(window, NULL); /* so that a field being typed in hands over its text */
    return rs_prompt_close(window, RS_MAIN_WINDOW(window)->workspace);
}

static void rs_main_window_unmap(GtkWidget *widget)
{
    RsPreferences *preferences = RS_MAIN_WINDOW(widget)->workspace->session->preferences;
    gtk_window_get_default_size(GTK_WINDOW(widget), &preferences->width, &preferences->height);
    preferences->maximized = gtk_window_is_maximized(GTK_WINDOW(widget));
    GTK_WIDGET_CLASS(rs_main_window_parent_class)->unmap(widget);
}

static void rs_main_window_dispose(GObject *object)
{
    g_clear_handle_id(&RS_MAIN_WINDOW(object)->toast_timer, g_source_remove);
    G_OBJECT_CLASS(rs_main_window_parent_class)->dispose(object);
}

static void rs_main_window_class_init(RsMainWindowClass *class)
{
    G_OBJECT_CLASS(class)->dispose = rs_main_window_dispose;
    GTK_WINDOW_CLASS(class)->close_request = rs_main_window_close_request;
    GTK_WIDGET_CLASS(class)->unmap = rs_main_window_unmap;
    rs_template(class, "main_window.ui");
    rs_template_children(class, RsMainWindow, stack, toast, toast_text, toast_button,
                         library_button, library_name);
    rs_template_children(class, RsMainWindow, main_button, main_menu);
    rs_template_children(class, RsMainWindow, recent, themes, welcome, theme_trouble, theme_error);
    rs_template_handlers(class, hide_toast, on_theme_picked, on_welcome_closed);
}

static void rs_main_window_init(RsMainWindow *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    rs_menu_attach(self->main_button, self->main_menu);
    for (gsize i = 0; i < G_N_ELEMENTS(pages); i++)
        adw_view_stack_add_titled_with_icon(self->stack, adw_bin_new(), pages[i].name,
                                            pages[i].title, pages[i].icon);
    rs_access_name_by_tooltips(GTK_WIDGET(self));
}

static void restore_size(RsMainWindow *self)
{
    const RsPreferences *preferences = self->workspace->session->preferences;
    GListModel *monitors = gdk_display_get_monitors(gtk_widget_get_display(GTK_WIDGET(self)));
    g_autoptr(GdkMonitor) monitor = g_list_model_get_item(monitors, 0);
    GdkRectangle screen = {0, 0, preferences->width, preferences->height};
    if (monitor)
        gdk_monitor_get_geometry(monitor, &screen);
    gtk_window_set_default_size(GTK_WINDOW(self), MIN(preferences->width, screen.width),
                                MIN(preferences->height, screen.height));
    if (preferences->maximized)
        gtk_window_maximize(GTK_WINDOW(self));
}

GtkWindow *rs_main_window_new(GtkApplication *application, RsWorkspace *workspace)
{
    RsMainWindow *self = g_object_new(RS_TYPE_MAIN_WINDOW, "application", application, NULL);
    self->workspace = workspace;
    restore_size(self);
    rs_window_actions_install(GTK_APPLICATION_WINDOW(self), workspace);
    rs_follow(self, workspace->session->open_library, "library-changed", on_library_changed);
    rs_follow(self, workspace->session->open_library, "theme-changed", update_themes);
    rs_follow(self, workspace->session, "room-changed", update_title);
    rs_follow(self, workspace->session, "current-room-changed", on_current_room_changed);
    rs_follow(self, workspace, "page-wanted", show_page);
    rs_follow(self, workspace, "toast", on_toast);
    rs_follow(self, workspace->session, "report", rs_prompt_report);
    rs_follow(self, workspace->session->documents, "conflict", on_conflict);
    rs_follow(self, self->stack, "notify::visible-child", on_page_switched);
    rs_follow(self, gtk_menu_button_get_popover(self->library_button), "show", update_recent);
    return GTK_WINDOW(self);
}

void rs_main_window_present(RsMainWindow *self, gboolean may_welcome)
{
    gtk_widget_set_visible(self->welcome, may_welcome && !self->workspace->session->document &&
                                              !self->workspace->session->preferences->welcomed);
    gtk_window_present(GTK_WINDOW(self));
    on_page_switched(self);
}
