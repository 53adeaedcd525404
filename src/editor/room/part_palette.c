#include "editor/library/room_card.h"
#include "editor/room/roll_panels.h"
#include "editor/widget.h"
#include "io/file.h"

#define THUMBNAIL_WIDTH 72

G_DECLARE_FINAL_TYPE(RsPartPalette, rs_part_palette, RS, PART_PALETTE, GtkBox)

struct _RsPartPalette {
    GtkBox parent;
    RsRoomEditing *editing;
    RsCanvas *canvas;
    GtkFilterListModel *parts; /* the grid's; NULL until it first shows */
    GtkWidget *grid, *list, *none;
};

RS_DEFINE_TEMPLATE_TYPE(RsPartPalette, rs_part_palette, GTK_TYPE_BOX)

static gboolean is_part(gpointer item, gpointer unused)
{
    const RsSummary *summary = RS_ROOM_ITEM(item)->summary;
    return summary && summary->is_part;
}

static void refilter(RsPartPalette *self)
{
    gtk_filter_changed(gtk_filter_list_model_get_filter(self->parts), GTK_FILTER_CHANGE_DIFFERENT);
    gboolean has_parts = g_list_model_get_n_items(G_LIST_MODEL(self->parts)) > 0;
    gtk_widget_set_visible(self->list, has_parts);
    gtk_widget_set_visible(self->none, !has_parts);
}

static void on_map(RsPartPalette *self)
{
    if (self->parts)
        return;
    RsWorkspace *workspace = self->editing->workspace;
    RsCatalog *catalog = rs_session_catalog(workspace->session);
    self->parts = gtk_filter_list_model_new(g_object_ref(G_LIST_MODEL(catalog->store)),
                                            GTK_FILTER(gtk_custom_filter_new(is_part, NULL, NULL)));
    g_autoptr(GtkNoSelection) model = gtk_no_selection_new(G_LIST_MODEL(self->parts));
    g_autoptr(GtkListItemFactory) factory =
        rs_room_card_factory_new(workspace, GTK_ORIENTATION_VERTICAL, THUMBNAIL_WIDTH);
    g_object_set(self->grid, "factory", factory, "model", model, NULL);
    rs_follow(self, catalog, "summarised", refilter);
    refilter(self);
}

static void on_activate(RsPartPalette *self, guint position)
{
    RsWorkspace *workspace = self->editing->workspace;
    g_autoptr(RsRoomItem) item = g_list_model_get_item(G_LIST_MODEL(self->parts), position);
    g_autoptr(GError) error = NULL;
    g_autoptr(RsRoom) part =
        rs_room_source_load_entry(workspace->session->parts, item->entry, &error);
    g_autofree char *file =
        rs_file_relative(rs_session_library(workspace->session)->root, item->entry->path);
    if (part)
        rs_painter_choose_part(self->editing->painter, part, file);
    else
        rs_workspace_report(workspace, "Could Not Read the Part", error);
}

/* A press chooses the part, so that a drag carries its ghost and a click leaves it to place. */
static void on_drag_begin(RsPartPalette *self, double x, double y, GtkGesture *drag)
{
    guint position = rs_room_card_position_at(self->grid, x, y);
    gboolean is_card = position != GTK_INVALID_LIST_POSITION;
    gtk_gesture_set_state(drag, is_card ? GTK_EVENT_SEQUENCE_CLAIMED : GTK_EVENT_SEQUENCE_DENIED);
    if (!is_card)
        return;
    gtk_widget_grab_focus(GTK_WIDGET(self->canvas));
    on_activate(self, position);
}

static gboolean on_drag_update(RsPartPalette *self, double dx, double dy, GtkGestureDrag *drag)
{
    RsPainter *painter = self->editing->painter;
    GtkWidget *canvas = GTK_WIDGET(self->canvas);
    double x = 0, y = 0;
    gtk_gesture_drag_get_start_point(drag, &x, &y);
    gtk_widget_translate_coordinates(self->grid, canvas, x + dx, y + dy, &x, &y);
    GtkWidget *view = gtk_widget_pick(canvas, x, y, GTK_PICK_DEFAULT);
    if (!painter->part || !RS_IS_VIEWPORT(view)) {
        rs_painter_leave(painter);
        return FALSE;
    }
    gtk_widget_translate_coordinates(canvas, view, x, y, &x, &y);
    rs_painter_move(painter, rs_viewport_cell_at(RS_VIEWPORT(view), x, y), FALSE);
    return TRUE;
}

static void on_drag_end(RsPartPalette *self, double dx, double dy, GtkGestureDrag *drag)
{
    if (!on_drag_update(self, dx, dy, drag))
        return;
    rs_painter_press(self->editing->painter, NULL);
    rs_painter_release(self->editing->painter);
}

static void rs_part_palette_class_init(RsPartPaletteClass *class)
{
    rs_template(class, "room_part_palette.ui");
    rs_template_children(class, RsPartPalette, grid, list, none);
    rs_template_handlers(class, on_map, on_activate, on_drag_begin, on_drag_update, on_drag_end);
}

GtkWidget *rs_part_palette_new(RsRoomEditing *editing, RsCanvas *canvas)
{
    RsPartPalette *self = g_object_new(rs_part_palette_get_type(), NULL);
    self->editing = editing;
    self->canvas = canvas;
    return GTK_WIDGET(self);
}
