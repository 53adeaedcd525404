#include "editor/library/marker_choice.h"

#include "base/array.h"
#include "editor/swatch.h"

#define SWATCH_SIZE 16

GPtrArray *rs_marker_choice_sets_new(void)
{
    return g_ptr_array_new_with_free_func((GDestroyNotify)rs_markers_unref);
}

void rs_marker_choice_sets_add(GPtrArray *sets, const RsMarkers *markers)
{
    if (markers && !g_ptr_array_find(sets, markers, NULL))
        g_ptr_array_add(sets, rs_markers_ref(markers));
}

static void on_bind(GtkSignalListItemFactory *factory, GtkListItem *item, GPtrArray *sets)
{
    const char *name = gtk_string_object_get_string(gtk_list_item_get_item(item));
    GtkWidget *box = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 8);
    for (guint i = 0; i < sets->len && !gtk_widget_get_first_child(box); i++) {
        int place = rs_markers_by_name(sets->pdata[i], name);
        if (place >= 0)
            gtk_box_append(GTK_BOX(box), rs_swatch_new(sets->pdata[i], place, SWATCH_SIZE));
    }
    gtk_box_append(GTK_BOX(box),
                   g_object_new(GTK_TYPE_LABEL, "label", name, "xalign", 0.0, "ellipsize",
                                PANGO_ELLIPSIZE_END, "max-width-chars", 16, NULL));
    /* It is replaced in the middle of a click, so the click must belong to its row. */
    gtk_widget_set_can_target(box, FALSE);
    gtk_list_item_set_child(item, box);
}

static guint find(GtkStringList *names, const char *name)
{
    guint place = 0;
    for (const char *other; (other = gtk_string_list_get_string(names, place)); place++) {
        if (g_str_equal(other, name))
            return place;
    }
    gtk_string_list_append(names, name);
    return place;
}

void rs_marker_choice_fill(GtkDropDown *choice, GPtrArray *sets, const char *blank)
{
    g_autoptr(GtkStringList) names = gtk_string_list_new((const char *[]){blank, NULL});
    RS_PTR_ARRAY_EACH (const RsMarkers, markers, sets) {
        for (int place = RS_WALL; place < markers->count; place++)
            find(names, markers->markers[place].name);
    }
    find(names, "outside");
    g_object_set_data(G_OBJECT(choice), "has-blank", GINT_TO_POINTER(blank != NULL));

    g_autoptr(GtkListItemFactory) factory = gtk_signal_list_item_factory_new();
    g_object_set_data_full(G_OBJECT(factory), "sets", g_ptr_array_ref(sets),
                           (GDestroyNotify)g_ptr_array_unref);
    g_signal_connect(factory, "bind", G_CALLBACK(on_bind), sets);
    gtk_drop_down_set_factory(choice, factory);
    gtk_drop_down_set_model(choice, G_LIST_MODEL(names));
}

const char *rs_marker_choice_get(GtkDropDown *choice)
{
    guint place = gtk_drop_down_get_selected(choice);
    if (place == 0 && g_object_get_data(G_OBJECT(choice), "has-blank"))
        return NULL;
    return gtk_string_list_get_string(GTK_STRING_LIST(gtk_drop_down_get_model(choice)), place);
}

void rs_marker_choice_set(GtkDropDown *choice, const char *name)
{
    GtkStringList *names = GTK_STRING_LIST(gtk_drop_down_get_model(choice));
    gtk_drop_down_set_selected(choice, name ? find(names, name) : 0);
}
