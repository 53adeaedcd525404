#include "editor/library/room_order.h"

#include "session/library/room_item.h"

static gint64 area_of(RsRoomItem *item)
{
    return item->summary ? item->summary->width * item->summary->height : 0;
}

static gint64 doors_of(RsRoomItem *item)
{
    return item->summary ? item->summary->exit_count : 0;
}

static gint64 age_of(RsRoomItem *item)
{
    return -item->modified;
}

static GtkExpression *key(GType type, GCallback get)
{
    return gtk_cclosure_expression_new(type, NULL, 0, NULL, get, NULL, NULL);
}

GtkSorter *rs_room_order_sorter_new(const char *order)
{
    static const struct {
        const char *order;
        gint64 (*get)(RsRoomItem *item);
    } numbers[] = {{"size", area_of}, {"doors", doors_of}, {"changed", age_of}};
    for (guint i = 0; i < G_N_ELEMENTS(numbers); i++) {
        if (g_str_equal(order, numbers[i].order))
            return GTK_SORTER(
                gtk_numeric_sorter_new(key(G_TYPE_INT64, G_CALLBACK(numbers[i].get))));
    }
    if (g_str_equal(order, "name"))
        return GTK_SORTER(
            gtk_string_sorter_new(key(G_TYPE_STRING, G_CALLBACK(rs_room_item_title))));
    return NULL;
}

static gboolean item_matches(gpointer item, gpointer filter)
{
    const RsSummary *summary = ((RsRoomItem *)item)->summary;
    return summary && rs_filter_matches(filter, summary);
}

void rs_room_order_filter(GtkFilterListModel *model, const RsFilter *filter)
{
    g_autoptr(GtkFilter) picker =
        filter ? GTK_FILTER(gtk_custom_filter_new(item_matches, (gpointer)filter, NULL)) : NULL;
    gtk_filter_list_model_set_filter(model, picker);
}
