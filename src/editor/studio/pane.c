#include "editor/studio/pane.h"

gboolean rs_pane_takes_input(const RsStudio *studio)
{
    return studio && studio->document && !studio->announcing;
}

static gboolean offers(GtkStringList *model, const char *const *choices)
{
    guint count = g_strv_length((GStrv)choices);
    if (!model || g_list_model_get_n_items(G_LIST_MODEL(model)) != count)
        return FALSE;
    for (guint i = 0; i < count; i++)
        if (!g_str_equal(gtk_string_list_get_string(model, i), choices[i]))
            return FALSE;
    return TRUE;
}

void rs_pane_offer(GtkDropDown *list, const char *const *choices, const char *chosen)
{
    if (!offers(GTK_STRING_LIST(gtk_drop_down_get_model(list)), choices)) {
        g_autoptr(GListModel) model = G_LIST_MODEL(gtk_string_list_new(choices));
        gtk_drop_down_set_model(list, model);
    }
    for (guint i = 0; chosen && choices[i]; i++)
        if (g_str_equal(choices[i], chosen))
            gtk_drop_down_set_selected(list, i);
}

const char *rs_pane_chosen(GtkDropDown *list)
{
    GtkStringObject *item = gtk_drop_down_get_selected_item(list);
    return item ? gtk_string_object_get_string(item) : NULL;
}
