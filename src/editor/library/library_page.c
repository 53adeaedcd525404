#include "editor/pages.h"

#include "editor/display.h"
#include "editor/library/changes.h"
#include "editor/library/dialogs.h"
#include "editor/library/filter_panel.h"
#include "editor/library/room_actions.h"
#include "editor/library/room_card.h"
#include "editor/library/room_order.h"
#include "editor/library/side_pane.h"
#include "editor/menu.h"
#include "editor/widget.h"

G_DECLARE_FINAL_TYPE(RsLibraryPage, rs_library_page, RS, LIBRARY_PAGE, AdwBin)

struct _RsLibraryPage {
    AdwBin parent;
    GtkWidget *grid, *search, *status, *problems, *undo, *redo, *context_menu;
    GtkMenuButton *view_button, *library_button;
    GMenuModel *room_menu, *view_menu, *library_menu;
    GtkMenuButton *filter_button;
    GtkStack *stack;
    RsSidePane *side_pane;

    RsWorkspace *workspace;
    RsCatalog *catalog;
    RsFilterPanel *panel;
    GtkFilterListModel *filtered; /* the grid owns these three */
    GtkSortListModel *sorted;
    GtkSelectionModel *selection;
    RsFilter filter;   /* its search, folder and tags belong to the page */
    gboolean narrowed; /* by more than the folder */
};

RS_DEFINE_TEMPLATE_TYPE(RsLibraryPage, rs_library_page, ADW_TYPE_BIN)

/* Keys reach nothing while the focus is on a card or a button that has just gone. */
static void keep_focus(RsLibraryPage *self)
{
    GtkWidget *page = GTK_WIDGET(self);
    if (!gtk_widget_get_mapped(page))
        return;
    GtkWidget *focus = gtk_root_get_focus(gtk_widget_get_root(page));
    if (!focus || !gtk_widget_get_mapped(focus) || !gtk_widget_is_sensitive(focus))
        gtk_widget_grab_focus(page);
}

static void show_status(RsLibraryPage *self)
{
    guint all = self->catalog->items->len, unread = rs_catalog_unread(self->catalog);
    guint shown = g_list_model_get_n_items(G_LIST_MODEL(self->selection));
    g_autoptr(GtkBitset) selected = gtk_selection_model_get_selection(self->selection);
    g_autoptr(GString) text = g_string_new(NULL);
    if (shown < all)
        g_string_printf(text, "%u of ", shown);
    g_string_append_printf(text, "%u room%s", all, rs_text_plural(all));
    if (!gtk_bitset_is_empty(selected))
        g_string_append_printf(text, ", %u selected", (guint)gtk_bitset_get_size(selected));
    if (unread > 0 && all > 500)
        g_string_append(text, " · reading…");
    gtk_label_set_label(GTK_LABEL(self->status), text->str);

    const char *child = self->narrowed ? "no-match" : "empty";
    gtk_stack_set_visible_child_name(self->stack, shown > 0 || unread > 0 ? "rooms" : child);
    keep_focus(self);
}

static void show_problem_count(RsLibraryPage *self)
{
    const GPtrArray *items = self->catalog->items;
    guint count = 0;
    RS_PTR_ARRAY_EACH (const RsRoomItem, item, items)
        count += item->summary && item->summary->codes != 0;
    g_autofree char *label = g_strdup_printf("%u with problems", count);
    adw_button_content_set_label(
        ADW_BUTTON_CONTENT(gtk_button_get_child(GTK_BUTTON(self->problems))), label);
    gtk_widget_set_visible(self->problems, count > 0);
}

static void clear_filter(RsFilter *filter)
{
    g_free((char *)filter->search);
    g_free((char *)filter->folder);
    g_strfreev(filter->tags);
    *filter = (RsFilter){0};
}

static void refilter(gpointer data)
{
    RsLibraryPage *self = data;
    RsFilter *filter = &self->filter;
    clear_filter(filter);
    g_autoptr(GStrvBuilder) tags = g_strv_builder_new();
    rs_side_pane_add_tags(self->side_pane, tags);
    self->narrowed = rs_filter_panel_read(self->panel, filter, tags);
    filter->tags = g_strv_builder_end(tags);
    filter->search = g_strdup(gtk_editable_get_text(GTK_EDITABLE(self->search)));
    const char *folder = self->catalog->folder;
    filter->folder = *folder ? g_strdup(folder) : NULL;
    self->narrowed = self->narrowed || filter->tags[0] || *filter->search;

    rs_room_order_filter(self->filtered, self->narrowed || *folder ? filter : NULL);
    show_status(self);
    rs_room_actions_update(GTK_WIDGET(self));
}

static void scroll_to(RsLibraryPage *self, guint position)
{
    if (position < g_list_model_get_n_items(G_LIST_MODEL(self->selection)))
        gtk_widget_activate_action(self->grid, "list.scroll-to-item", "u", position);
}

static void on_filter_changed(gpointer data)
{
    refilter(data);
    scroll_to(data, 0);
}

static void on_summarised(RsLibraryPage *self)
{
    refilter(self);
    GtkSorter *sorter = gtk_sort_list_model_get_sorter(self->sorted);
    if (sorter)
        gtk_sorter_changed(sorter, GTK_SORTER_CHANGE_DIFFERENT);
    show_problem_count(self);
}

/* Selects the rooms that a change made, moved or brought back, or could not finish. */
static void select_arrivals(RsLibraryPage *self, const RsLibraryChange *change)
{
    g_autoptr(GHashTable) arrivals = g_hash_table_new(g_str_hash, g_str_equal);
    RS_ARRAY_EACH (const RsLibraryStep, step, change->steps) {
        char *path = change->applied ? step->to : step->from;
        if (path)
            g_hash_table_add(arrivals, path);
    }
    for (GStrv path = change->concerned; change->applied && path && *path; path++)
        g_hash_table_add(arrivals, *path);
    guint count = g_list_model_get_n_items(G_LIST_MODEL(self->selection));
    g_autoptr(GtkBitset) selected = gtk_bitset_new_empty();
    for (guint i = 0; i < count && g_hash_table_size(arrivals) > 0; i++) {
        g_autoptr(RsRoomItem) item = g_list_model_get_item(G_LIST_MODEL(self->selection), i);
        if (g_hash_table_remove(arrivals, item->entry->path))
            gtk_bitset_add(selected, i);
    }
    if (gtk_bitset_is_empty(selected))
        return;
    g_autoptr(GtkBitset) all = gtk_bitset_new_range(0, count);
    gtk_selection_model_set_selection(self->selection, selected, all);
    scroll_to(self, gtk_bitset_get_minimum(selected));
}

static void on_change_made(RsLibraryPage *self, const RsLibraryChange *change)
{
    const RsLibraryChange *undo = rs_library_history_to_undo(self->workspace->session->history);
    const RsLibraryChange *redo = rs_library_history_to_redo(self->workspace->session->history);
    gtk_widget_action_set_enabled(GTK_WIDGET(self), "library.undo", undo != NULL);
    gtk_widget_action_set_enabled(GTK_WIDGET(self), "library.redo", redo != NULL);
    rs_display_step(self->undo, "Undo", undo ? undo->label : NULL, "Ctrl+Z");
    rs_display_step(self->redo, "Redo", redo ? redo->label : NULL, "Ctrl+Shift+Z");
    if (change)
        select_arrivals(self, change);
    keep_focus(self);
}

static void on_room_activated(RsLibraryPage *self, guint position)
{
    g_autoptr(RsRoomItem) item = g_list_model_get_item(G_LIST_MODEL(self->selection), position);
    if (item)
        rs_workspace_open_room(self->workspace, item->entry->path, NULL);
}

static void on_search_activated(RsLibraryPage *self)
{
    refilter(self);
    on_room_activated(self, 0);
}

static void on_search_stopped(RsLibraryPage *self)
{
    gtk_editable_set_text(GTK_EDITABLE(self->search), "");
    gtk_widget_grab_focus(GTK_WIDGET(self));
}

/* Typing searches. The entry's own capture would also take Delete. */
static gboolean on_grid_key(RsLibraryPage *self, guint key, guint code, GdkModifierType modifiers)
{
    char text[8] = {0};
    gunichar character = gdk_keyval_to_unicode(key);
    if (!g_unichar_isgraph(character) || modifiers & (GDK_CONTROL_MASK | GDK_ALT_MASK))
        return FALSE;
    g_unichar_to_utf8(character, text);
    gtk_widget_grab_focus(self->search);
    gtk_editable_set_text(GTK_EDITABLE(self->search), text);
    gtk_editable_set_position(GTK_EDITABLE(self->search), -1);
    return TRUE;
}

/* What is done to a room that is not selected is done to it alone. */
static gboolean select_card_at(RsLibraryPage *self, double x, double y)
{
    guint position = rs_room_card_position_at(self->grid, x, y);
    gboolean found = position != GTK_INVALID_LIST_POSITION;
    if (found && !gtk_selection_model_is_selected(self->selection, position))
        gtk_selection_model_select_item(self->selection, position, TRUE);
    return found;
}

static void on_secondary_click(RsLibraryPage *self, int presses, double x, double y)
{
    if (!select_card_at(self, x, y))
        return;
    gtk_widget_translate_coordinates(self->grid, gtk_widget_get_parent(self->context_menu), x, y,
                                     &x, &y);
    gtk_popover_menu_set_menu_model(GTK_POPOVER_MENU(self->context_menu), self->room_menu);
    gtk_popover_set_pointing_to(GTK_POPOVER(self->context_menu), &(GdkRectangle){x, y, 1, 1});
    gtk_popover_popup(GTK_POPOVER(self->context_menu));
}

static void on_primary_click(RsLibraryPage *self, int presses, double x, double y)
{
    if (gtk_widget_pick(self->grid, x, y, GTK_PICK_DEFAULT) == self->grid)
        gtk_selection_model_unselect_all(self->selection);
}

static GdkContentProvider *on_drag_prepare(GtkDragSource *source, double x, double y,
                                           RsLibraryPage *self)
{
    if (!select_card_at(self, x, y))
        return NULL;
    g_autoptr(GPtrArray) items = rs_room_actions_selected(self->selection);
    g_autoptr(GPtrArray) rooms = rs_room_items_copy_entries(items);
    return gdk_content_provider_new_typed(G_TYPE_PTR_ARRAY, rooms);
}

static void on_drag_begin(GtkDragSource *source, GdkDrag *drag, RsLibraryPage *self)
{
    g_autoptr(GPtrArray) items = rs_room_actions_selected(self->selection);
    g_autofree char *text = items->len == 1 ? rs_room_item_title(items->pdata[0])
                                            : g_strdup_printf("%u rooms", items->len);
    GtkWidget *label = gtk_label_new(text);
    gtk_widget_add_css_class(label, "dragged-rooms");
    gtk_drag_icon_set_child(GTK_DRAG_ICON(gtk_drag_icon_get_for_drag(drag)), label);
    /* Clear of the pointer, and of the name of the folder under it. */
    gdk_drag_set_hotspot(drag, -16, -12);
}

static gboolean on_files_dropped(RsLibraryPage *self, const GValue *value)
{
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    for (const GSList *link = g_value_get_boxed(value); link; link = link->next) {
        if (g_file_peek_path(link->data))
            g_strv_builder_add(builder, g_file_peek_path(link->data));
    }
    g_auto(GStrv) paths = g_strv_builder_end(builder);
    if (paths[0])
        rs_import_dialog_open(GTK_WIDGET(self), self->workspace, (const char *const *)paths);
    return paths[0] != NULL;
}

static void on_page_action(GtkWidget *widget, const char *action, GVariant *unused)
{
    RsLibraryPage *self = RS_LIBRARY_PAGE(widget);
    if (g_str_equal(action, "library.undo")) {
        rs_changes_step(self->workspace, TRUE);
    } else if (g_str_equal(action, "library.redo")) {
        rs_changes_step(self->workspace, FALSE);
    } else if (g_str_equal(action, "library.save")) {
        rs_workspace_save_all(self->workspace, RS_TYPE_ROOM_DOCUMENT);
    } else if (g_str_equal(action, "library.search")) {
        gtk_widget_grab_focus(self->search);
    } else if (g_str_equal(action, "library.select-all")) {
        gtk_selection_model_select_all(self->selection);
    } else if (g_str_equal(action, "library.select-none")) {
        gtk_selection_model_unselect_all(self->selection);
    } else {
        gtk_editable_set_text(GTK_EDITABLE(self->search), "");
        rs_filter_panel_clear(self->panel);
        rs_side_pane_clear(self->side_pane, g_str_equal(action, "library.show-problems"));
        if (g_str_equal(action, "library.show-problems"))
            rs_filter_panel_show_problems(self->panel);
    }
}

static void on_size_chosen(GSimpleAction *action, GVariant *width, gpointer data)
{
    RsLibraryPage *self = data;
    g_simple_action_set_state(action, width);
    g_autoptr(GtkListItemFactory) factory = rs_room_card_factory_new(
        self->workspace, GTK_ORIENTATION_VERTICAL, g_variant_get_int32(width));
    gtk_grid_view_set_factory(GTK_GRID_VIEW(self->grid), factory);
}

static void on_order_chosen(GSimpleAction *action, GVariant *order, gpointer data)
{
    RsLibraryPage *self = data;
    g_simple_action_set_state(action, order);
    g_autoptr(GtkSorter) sorter = rs_room_order_sorter_new(g_variant_get_string(order, NULL));
    gtk_sort_list_model_set_sorter(self->sorted, sorter);
    scroll_to(self, 0);
}

static void set_up_grid(RsLibraryPage *self)
{
    static const GActionEntry entries[] = {
        {"size", NULL, "i", "188", on_size_chosen},
        {"order", NULL, "s", "'file'", on_order_chosen},
    };
    g_autoptr(GSimpleActionGroup) view = g_simple_action_group_new();
    g_action_map_add_action_entries(G_ACTION_MAP(view), entries, G_N_ELEMENTS(entries), self);
    gtk_widget_insert_action_group(GTK_WIDGET(self), "grid", G_ACTION_GROUP(view));
    g_autoptr(GVariant) size = g_action_group_get_action_state(G_ACTION_GROUP(view), "size");
    g_action_group_change_action_state(G_ACTION_GROUP(view), "size", size);

    self->filtered =
        gtk_filter_list_model_new(g_object_ref(G_LIST_MODEL(self->catalog->store)), NULL);
    self->sorted = gtk_sort_list_model_new(G_LIST_MODEL(self->filtered), NULL);
    self->selection = GTK_SELECTION_MODEL(gtk_multi_selection_new(G_LIST_MODEL(self->sorted)));
    gtk_grid_view_set_model(GTK_GRID_VIEW(self->grid), self->selection);
    g_object_unref(self->selection);
    rs_follow(self, self->selection, "selection-changed", show_status);
}

GtkWidget *rs_library_page_new(RsWorkspace *workspace)
{
    RsLibraryPage *self = g_object_new(rs_library_page_get_type(), NULL);
    self->workspace = g_object_ref(workspace);
    self->catalog = rs_session_catalog(workspace->session);
    self->panel = rs_filter_panel_attach(self->filter_button, workspace, on_filter_changed, self);
    rs_side_pane_set_workspace(self->side_pane, workspace);
    rs_menu_attach(self->view_button, self->view_menu);
    rs_menu_attach(self->library_button, self->library_menu);
    set_up_grid(self);
    rs_room_actions_install(GTK_WIDGET(self), workspace, self->selection);

    GtkDropTarget *target = gtk_drop_target_new(GDK_TYPE_FILE_LIST, GDK_ACTION_COPY);
    g_signal_connect_swapped(target, "drop", G_CALLBACK(on_files_dropped), self);
    gtk_widget_add_controller(GTK_WIDGET(self->stack), GTK_EVENT_CONTROLLER(target));

    rs_follow(self, self->catalog, "summarised", on_summarised);
    rs_follow(self, workspace->session, "history-changed", on_change_made);
    on_summarised(self);
    on_change_made(self, NULL);
    return GTK_WIDGET(self);
}

static gboolean grab_focus(GtkWidget *widget)
{
    RsLibraryPage *self = RS_LIBRARY_PAGE(widget);
    GtkWidget *shown = gtk_stack_get_visible_child(self->stack);
    if (gtk_widget_is_ancestor(self->grid, shown))
        return gtk_widget_grab_focus(self->grid);
    return gtk_widget_child_focus(shown, GTK_DIR_TAB_FORWARD);
}

static void finalize(GObject *object)
{
    RsLibraryPage *self = RS_LIBRARY_PAGE(object);
    clear_filter(&self->filter);
    g_object_unref(self->workspace);
    G_OBJECT_CLASS(rs_library_page_parent_class)->finalize(object);
}

static void rs_library_page_class_init(RsLibraryPageClass *class)
{
    G_OBJECT_CLASS(class)->finalize = finalize;
    GTK_WIDGET_CLASS(class)->grab_focus = grab_focus;
    g_type_ensure(RS_TYPE_SIDE_PANE);
    rs_template(class, "library_page.ui");
    rs_template_children(class, RsLibraryPage, grid, search, status, problems, undo);
    rs_template_children(class, RsLibraryPage, redo, context_menu, filter_button, stack, side_pane);
    rs_template_children(class, RsLibraryPage, view_button, library_button, room_menu, view_menu,
                         library_menu);
    rs_template_handlers(class, on_filter_changed, on_room_activated, on_search_activated,
                         on_search_stopped, on_grid_key);
    rs_template_handlers(class, on_primary_click, on_secondary_click, on_drag_prepare,
                         on_drag_begin);

    rs_install_actions(class, on_page_action, "library.undo", "library.redo", "library.save",
                       "library.search", "library.select-all", "library.select-none",
                       "library.clear-filters", "library.show-problems");
}
