#include "editor/pages.h"

#include "editor/library/room_card.h"
#include "editor/library/room_order.h"
#include "editor/widget.h"

#include <adwaita.h>

#define THUMBNAIL_WIDTH 60

G_DECLARE_FINAL_TYPE(RsRoomList, rs_room_list, RS, ROOM_LIST, AdwBin)

struct _RsRoomList {
    AdwBin parent;
    GtkWidget *search, *list;
    RsWorkspace *workspace;
    GtkFilterListModel *filtered; /* the list owns these two */
    GtkSingleSelection *selection;
    RsFilter filter;
    gboolean following; /* the selection is being set, not chosen */
    guint scroller;
};

RS_DEFINE_TEMPLATE_TYPE(RsRoomList, rs_room_list, ADW_TYPE_BIN)

static void select_current(RsRoomList *self)
{
    const RsRoom *room = rs_session_room(self->workspace->session);
    RsRoomItem *current =
        room && room->path
            ? rs_catalog_find(rs_session_catalog(self->workspace->session), room->path)
            : NULL;
    if (gtk_single_selection_get_selected_item(self->selection) == current)
        return;
    guint position = GTK_INVALID_LIST_POSITION;
    for (guint i = g_list_model_get_n_items(G_LIST_MODEL(self->filtered)); current && i-- > 0;) {
        g_autoptr(RsRoomItem) item = g_list_model_get_item(G_LIST_MODEL(self->filtered), i);
        if (item == current)
            position = i;
    }
    self->following = TRUE;
    gtk_single_selection_set_selected(self->selection, position);
    self->following = FALSE;
}

/* A list can only scroll once it has a size. */
static gboolean scroll_to_current(GtkWidget *list, GdkFrameClock *clock, gpointer data)
{
    RsRoomList *self = data;
    if (gtk_widget_get_height(list) == 0)
        return G_SOURCE_CONTINUE;
    guint position = gtk_single_selection_get_selected(self->selection);
    if (position != GTK_INVALID_LIST_POSITION)
        gtk_widget_activate_action(list, "list.scroll-to-item", "u", position);
    self->scroller = 0;
    return G_SOURCE_REMOVE;
}

static void reveal_current(RsRoomList *self)
{
    select_current(self);
    if (!self->scroller && gtk_widget_get_mapped(self->list))
        self->scroller = gtk_widget_add_tick_callback(self->list, scroll_to_current, self, NULL);
}

static void refilter(RsRoomList *self)
{
    g_free((char *)self->filter.search);
    self->filter.search = g_strdup(gtk_editable_get_text(GTK_EDITABLE(self->search)));
    rs_room_order_filter(self->filtered, *self->filter.search ? &self->filter : NULL);
    select_current(self);
}

static void open_room(RsRoomList *self, guint position)
{
    g_autoptr(RsRoomItem) item = g_list_model_get_item(G_LIST_MODEL(self->filtered), position);
    if (item)
        rs_workspace_open_room(self->workspace, item->entry->path, NULL);
    select_current(self);
}

static void on_selection_changed(RsRoomList *self)
{
    if (!self->following)
        open_room(self, gtk_single_selection_get_selected(self->selection));
}

static void on_search_activated(RsRoomList *self)
{
    refilter(self);
    open_room(self, 0);
}

GtkWidget *rs_room_list_new(RsWorkspace *workspace)
{
    RsRoomList *self = g_object_new(rs_room_list_get_type(), NULL);
    self->workspace = g_object_ref(workspace);
    RsCatalog *catalog = rs_session_catalog(workspace->session);
    self->filtered = gtk_filter_list_model_new(g_object_ref(G_LIST_MODEL(catalog->store)), NULL);
    g_autoptr(GtkSingleSelection) selection =
        g_object_new(GTK_TYPE_SINGLE_SELECTION, "autoselect", FALSE, "can-unselect", TRUE, NULL);
    gtk_single_selection_set_model(selection, G_LIST_MODEL(self->filtered));
    g_object_unref(self->filtered);
    self->selection = selection;
    g_autoptr(GtkListItemFactory) factory =
        rs_room_card_factory_new(workspace, GTK_ORIENTATION_HORIZONTAL, THUMBNAIL_WIDTH);
    g_object_set(self->list, "factory", factory, "model", selection, NULL);

    rs_follow(self, selection, "selection-changed", on_selection_changed);
    rs_follow(self, catalog, "summarised", refilter);
    rs_follow(self, workspace->session, "current-room-changed", reveal_current);
    g_signal_connect_object(self->list, "map", G_CALLBACK(reveal_current), self,
                            G_CONNECT_SWAPPED | G_CONNECT_AFTER);
    return GTK_WIDGET(self);
}

static void finalize(GObject *object)
{
    RsRoomList *self = RS_ROOM_LIST(object);
    g_free((char *)self->filter.search);
    g_object_unref(self->workspace);
    G_OBJECT_CLASS(rs_room_list_parent_class)->finalize(object);
}

static void rs_room_list_class_init(RsRoomListClass *class)
{
    G_OBJECT_CLASS(class)->finalize = finalize;
    rs_template(class, "library_room_list.ui");
    rs_template_children(class, RsRoomList, search, list);
    rs_template_handlers(class, refilter, on_search_activated);
}
