#include "editor/display.h"

#include "base/error.h"

void rs_display_text(gpointer label, const char *format, ...)
{
    g_autofree char *text = RS_FORMAT_ARGUMENTS(format);
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    gtk_label_set_label(GTK_LABEL(label), valid);
}

void rs_display_title(GtkWidget *label, const char *text)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    char first[8] = "";
    g_unichar_to_utf8(g_unichar_totitle(g_utf8_get_char(valid)), first);
    rs_display_text(label, "%s%s", first, *valid ? g_utf8_next_char(valid) : "");
}

void rs_display_style(GtkWidget *widget, const char *style, gboolean on)
{
    if (on)
        gtk_widget_add_css_class(widget, style);
    else
        gtk_widget_remove_css_class(widget, style);
}

void rs_display_step(GtkWidget *button, const char *verb, const char *step, const char *keys)
{
    g_autofree char *text =
        g_strdup_printf("%s%s%s (%s)", verb, step ? ": " : "", step ? step : "", keys);
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    gtk_widget_set_tooltip_text(button, valid);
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

void rs_display_choices(GtkDropDown *list, const char *const *choices)
{
    if (offers(GTK_STRING_LIST(gtk_drop_down_get_model(list)), choices))
        return;
    g_autoptr(GListModel) model = G_LIST_MODEL(gtk_string_list_new(choices));
    gtk_drop_down_set_model(list, model);
}

void rs_display_drop_rows(GtkListBox *list, int first)
{
    for (GtkListBoxRow *row; (row = gtk_list_box_get_row_at_index(list, first));)
        gtk_list_box_remove(list, GTK_WIDGET(row));
}

static gboolean reveal(GtkWidget *widget, GdkFrameClock *clock, gpointer unused)
{
    GtkViewport *view = GTK_VIEWPORT(gtk_widget_get_ancestor(widget, GTK_TYPE_VIEWPORT));
    graphene_rect_t box;
    if (view && gtk_widget_get_height(widget) == 0)
        return G_SOURCE_CONTINUE;
    if (view && gtk_widget_compute_bounds(widget, gtk_viewport_get_child(view), &box))
        gtk_adjustment_clamp_page(gtk_scrollable_get_vadjustment(GTK_SCROLLABLE(view)),
                                  box.origin.y - 8, box.origin.y + box.size.height + 8);
    return G_SOURCE_REMOVE;
}

/* Scrolling during a layout would move the scrollbar, and not the rows. */
void rs_display_reveal(GtkWidget *widget)
{
    gtk_widget_add_tick_callback(widget, reveal, NULL, NULL);
}
