#include "editor/library/legend_list.h"

#include "editor/library/marker_choice.h"

#include <adwaita.h>

/* The rarer symbols are left to "Everything else". */
#define MOST_ROWS 100

typedef struct {
    RsLegend *legend;
    GPtrArray *choices; /* GtkDropDown, each with its RsSymbol as "symbol" */
    void (*changed)(gpointer data);
    gpointer data;
    gboolean filling;
} Rows;

static const RsSymbol rest = {.key = RS_LEGEND_REST};

static void rows_free(gpointer data)
{
    g_ptr_array_unref(((Rows *)data)->choices);
    g_free(data);
}

static void show_markers(Rows *rows)
{
    rows->filling = TRUE;
    for (guint i = 0; i < rows->choices->len; i++) {
        GtkWidget *choice = rows->choices->pdata[i];
        const RsSymbol *symbol = g_object_get_data(G_OBJECT(choice), "symbol");
        const char *marker = rs_legend_marker(rows->legend, symbol);
        rs_marker_choice_set(GTK_DROP_DOWN(choice), marker);
        (marker || symbol == &rest ? gtk_widget_remove_css_class
                                   : gtk_widget_add_css_class)(choice, "unmapped");
    }
    rows->filling = FALSE;
}

static void on_chosen(GtkDropDown *choice, GParamSpec *unused, Rows *rows)
{
    if (rows->filling)
        return;
    const RsSymbol *symbol = g_object_get_data(G_OBJECT(choice), "symbol");
    rs_legend_set(rows->legend, symbol->key, rs_marker_choice_get(choice));
    show_markers(rows);
    rows->changed(rows->data);
}

static void draw_colour(GtkDrawingArea *area, cairo_t *cairo, int width, int height, gpointer data)
{
    guint32 colour = GPOINTER_TO_UINT(data);
    cairo_set_source_rgb(cairo, (colour >> 16) / 255.0, (colour >> 8 & 255) / 255.0,
                         (colour & 255) / 255.0);
    cairo_paint(cairo);
}

static const char *shown_key(const RsSymbol *symbol)
{
    if (g_str_equal(symbol->key, "\\" RS_LEGEND_REST))
        return RS_LEGEND_REST;
    return g_str_equal(symbol->key, " ") ? "␣" : symbol->key;
}

static GtkWidget *new_sample(const RsSymbol *symbol)
{
    GtkWidget *sample;
    if (symbol->has_colour) {
        sample = gtk_drawing_area_new();
        gtk_drawing_area_set_draw_func(GTK_DRAWING_AREA(sample), draw_colour,
                                       GUINT_TO_POINTER(symbol->colour), NULL);
    } else {
        sample = gtk_label_new(symbol == &rest ? "…" : shown_key(symbol));
    }
    gtk_widget_set_valign(sample, GTK_ALIGN_CENTER);
    gtk_widget_set_overflow(sample, GTK_OVERFLOW_HIDDEN);
    gtk_widget_add_css_class(sample, "legend-symbol");
    return sample;
}

static char *describe(const RsSymbol *symbol)
{
    if (symbol == &rest)
        return g_strdup("Everything else");
    const char *name = symbol->has_colour && !symbol->name ? symbol->key : symbol->name;
    return g_strdup_printf("%s%s%" G_GINT64_FORMAT " cell%s", name ? name : "", name ? " · " : "",
                           symbol->count, symbol->count == 1 ? "" : "s");
}

static void add_row(GtkListBox *list, Rows *rows, const RsSymbol *symbol, GPtrArray *sets)
{
    g_autofree char *tooltip = symbol == &rest
                                   ? g_strdup("Marker for everything else")
                                   : g_strdup_printf("Marker for %s", shown_key(symbol));
    GtkWidget *choice = g_object_new(GTK_TYPE_DROP_DOWN, "valign", GTK_ALIGN_CENTER,
                                     "width-request", 140, "tooltip-text", tooltip, NULL);
    gtk_accessible_update_property(GTK_ACCESSIBLE(choice), GTK_ACCESSIBLE_PROPERTY_LABEL, tooltip,
                                   -1);
    rs_marker_choice_fill(GTK_DROP_DOWN(choice), sets, "Choose…");
    g_object_set_data(G_OBJECT(choice), "symbol", (gpointer)symbol);
    g_signal_connect(choice, "notify::selected", G_CALLBACK(on_chosen), rows);
    g_ptr_array_add(rows->choices, choice);

    g_autofree char *text = describe(symbol);
    GtkWidget *box = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 10);
    gtk_box_append(GTK_BOX(box), new_sample(symbol));
    gtk_box_append(GTK_BOX(box),
                   g_object_new(GTK_TYPE_LABEL, "label", text, "xalign", 0.0, "hexpand", TRUE,
                                "ellipsize", PANGO_ELLIPSIZE_MIDDLE, NULL));
    gtk_box_append(GTK_BOX(box), choice);
    gtk_list_box_append(list, g_object_new(GTK_TYPE_LIST_BOX_ROW, "child", box, "activatable",
                                           FALSE, "focusable", FALSE, NULL));
}

void rs_legend_list_fill(GtkListBox *list, const RsImport *import, RsLegend *legend,
                         GPtrArray *sets, void (*changed)(gpointer data), gpointer data)
{
    for (GtkListBoxRow *row; (row = gtk_list_box_get_row_at_index(list, 0));)
        gtk_list_box_remove(list, GTK_WIDGET(row));
    if (!import || import->symbols->len == 0)
        return;
    Rows *rows = g_memdup2(&(Rows){legend, g_ptr_array_new(), changed, data}, sizeof(Rows));
    g_object_set_data_full(G_OBJECT(list), "rows", rows, rows_free);
    for (guint i = 0; i < import->symbols->len && rows->choices->len < MOST_ROWS; i++) {
        const RsSymbol *symbol = &g_array_index(import->symbols, RsSymbol, i);
        if (!symbol->hidden)
            add_row(list, rows, symbol, sets);
    }
    add_row(list, rows, &rest, sets);
    show_markers(rows);
}
