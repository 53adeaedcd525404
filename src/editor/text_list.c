#include "editor/text_list.h"

static GtkWidget *new_line(void)
{
    return g_object_new(GTK_TYPE_LABEL, "xalign", 0.0, "ellipsize", PANGO_ELLIPSIZE_END, NULL);
}

static void on_setup(GtkSignalListItemFactory *factory, GtkListItem *item, gpointer unused)
{
    GtkWidget *box = gtk_box_new(GTK_ORIENTATION_VERTICAL, 1), *rest = new_line();
    gtk_widget_add_css_class(rest, "caption");
    gtk_widget_add_css_class(rest, "dim-label");
    gtk_box_append(GTK_BOX(box), new_line());
    gtk_box_append(GTK_BOX(box), rest);
    gtk_list_item_set_child(item, box);
}

static void on_bind(GtkSignalListItemFactory *factory, GtkListItem *item, gpointer unused)
{
    GtkWidget *box = gtk_list_item_get_child(item);
    const char *text = gtk_string_object_get_string(gtk_list_item_get_item(item));
    gsize length = strcspn(text, "\n");
    g_autofree char *title = g_strndup(text, length);
    gtk_label_set_text(GTK_LABEL(gtk_widget_get_first_child(box)), title);
    gtk_label_set_text(GTK_LABEL(gtk_widget_get_last_child(box)),
                       text + length + (text[length] != '\0'));
    gtk_widget_set_tooltip_text(box, text);
}

GtkStringList *rs_text_list_attach(GtkListView *view)
{
    GtkStringList *list = gtk_string_list_new(NULL);
    g_autoptr(GtkSingleSelection) selection = gtk_single_selection_new(G_LIST_MODEL(list));
    g_autoptr(GtkListItemFactory) factory = gtk_signal_list_item_factory_new();
    g_signal_connect(factory, "setup", G_CALLBACK(on_setup), NULL);
    g_signal_connect(factory, "bind", G_CALLBACK(on_bind), NULL);
    g_object_set(view, "factory", factory, "model", selection, NULL);
    gtk_widget_add_css_class(GTK_WIDGET(view), "text-list");
    return list;
}

void rs_text_list_set(GtkStringList *list, const GPtrArray *rows)
{
    g_auto(GStrv) valid = g_new0(char *, rows->len + 1);
    for (guint i = 0; i < rows->len; i++)
        valid[i] = g_utf8_make_valid(rows->pdata[i], -1);
    gtk_string_list_splice(list, 0, g_list_model_get_n_items(G_LIST_MODEL(list)),
                           (const char *const *)valid);
}
