#include "editor/library/legend_list.h"

#include "base/hash.h"
#include "editor/access.h"
#include "editor/display.h"
#include "editor/drawing.h"
#include "editor/library/marker_choice.h"
#include "editor/widget.h"
#include "io/text.h"

#include <adwaita.h>

/* The rarer symbols are left to "Everything else". */
#define MOST_ROWS 100
/* How many runs of blanks a preview shows, and from what size of cell it names them. */
#define MOST_RUNS 20000
#define NAMED_CELL_PIXELS 14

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
    RS_PTR_ARRAY_EACH (GtkWidget, choice, rows->choices) {
        const RsSymbol *symbol = g_object_get_data(G_OBJECT(choice), "symbol");
        const char *marker = rs_legend_marker(rows->legend, symbol);
        rs_marker_choice_set(GTK_DROP_DOWN(choice), marker);
        rs_display_style(choice, "unmapped", !marker && symbol != &rest);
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

/* Its own, else a pale one that tells it from its neighbours. */
static GdkRGBA colour_of(const RsSymbol *symbol)
{
    GdkRGBA colour = rs_drawing_colour(symbol->colour, 1);
    if (!symbol->has_colour)
        gtk_hsv_to_rgb(rs_hash_mix(rs_hash_text(symbol->key)) % 360 / 360.0F, 0.35F, 0.95F,
                       &colour.red, &colour.green, &colour.blue);
    return colour;
}

static void draw_colour(GtkDrawingArea *area, cairo_t *cairo, int width, int height, gpointer data)
{
    gdk_cairo_set_source_rgba(cairo, data);
    cairo_paint(cairo);
}

static const char *shown_key(const RsSymbol *symbol)
{
    if (g_str_equal(symbol->key, "\\" RS_LEGEND_REST))
        return RS_LEGEND_REST;
    return g_str_equal(symbol->key, " ") ? "␣" : symbol->key;
}

static void show_sample(GtkBuilder *parts, const RsSymbol *symbol)
{
    GdkRGBA colour = symbol == &rest ? (GdkRGBA){0.85F, 0.85F, 0.85F, 1} : colour_of(symbol);
    gtk_drawing_area_set_draw_func(rs_built(parts, "colour"), draw_colour,
                                   g_memdup2(&colour, sizeof colour), g_free);
    if (!symbol->has_colour) {
        GtkWidget *label = gtk_label_new(symbol == &rest ? "…" : shown_key(symbol));
        gtk_overlay_add_overlay(rs_built(parts, "sample"), label);
        gtk_overlay_set_measure_overlay(rs_built(parts, "sample"), label, TRUE);
    }
}

static char *describe(const RsSymbol *symbol)
{
    if (symbol == &rest)
        return g_strdup("Everything else");
    const char *name = symbol->has_colour && !symbol->name ? symbol->key : symbol->name;
    return g_strdup_printf("%s%s%" G_GINT64_FORMAT " cell%s", name ? name : "", name ? " · " : "",
                           symbol->count, rs_text_plural(symbol->count));
}

static void add_row(GtkListBox *list, Rows *rows, const RsSymbol *symbol, GPtrArray *sets)
{
    g_autofree char *tooltip = symbol == &rest
                                   ? g_strdup("Marker for everything else")
                                   : g_strdup_printf("Marker for %s", shown_key(symbol));
    g_autoptr(GtkBuilder) parts = rs_build("library_legend_list_row.ui");
    GtkWidget *choice = rs_built(parts, "choice");
    gtk_widget_set_tooltip_text(choice, tooltip);
    rs_access_name(choice, tooltip);
    rs_marker_choice_fill(GTK_DROP_DOWN(choice), sets, "Choose…");
    g_object_set_data(G_OBJECT(choice), "symbol", (gpointer)symbol);
    g_signal_connect(choice, "notify::selected", G_CALLBACK(on_chosen), rows);
    g_ptr_array_add(rows->choices, choice);

    g_autofree char *text = describe(symbol);
    gtk_label_set_text(rs_built(parts, "text"), text);
    show_sample(parts, symbol);
    gtk_list_box_append(list, rs_built(parts, "row"));
}

void rs_legend_list_fill(GtkListBox *list, const RsImport *import, RsLegend *legend,
                         GPtrArray *sets, void (*changed)(gpointer data), gpointer data)
{
    rs_display_drop_rows(list, 0);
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

static void draw_blank(RsViewport *view, GtkSnapshot *snapshot, RsRect run, const RsSymbol *symbol)
{
    GdkRGBA colour = colour_of(symbol);
    rs_viewport_draw_box(view, snapshot, run, &colour, NULL);
    graphene_rect_t area = rs_viewport_area(view, run);
    float cell = area.size.width / run.width;
    if (symbol->has_colour || cell < NAMED_CELL_PIXELS)
        return;
    g_autoptr(PangoLayout) layout =
        gtk_widget_create_pango_layout(GTK_WIDGET(view), shown_key(symbol));
    int width, height;
    pango_layout_get_pixel_size(layout, &width, &height);
    for (int i = 0; i < run.width && width <= cell; i++)
        rs_drawing_text(snapshot, layout, area.origin.x + i * cell + (cell - width) / 2,
                        area.origin.y + (area.size.height - height) / 2, (GdkRGBA){0, 0, 0, 0.8F});
}

void rs_legend_list_draw_blanks(RsViewport *view, GtkSnapshot *snapshot, const RsImportRoom *room,
                                const RsLegend *legend)
{
    RsRect shown = rs_rect_intersect(rs_viewport_visible(view),
                                     (RsRect){0, 0, room->part.width, room->part.height});
    int runs = 0;
    for (int y = shown.y; y < shown.y + shown.height && runs < MOST_RUNS; y++) {
        const guint16 *row =
            room->grid->cells + (gsize)(room->part.y + y) * room->grid->width + room->part.x;
        for (int x = shown.x, end; x < shown.x + shown.width; x = end, runs++) {
            for (end = x + 1; end < shown.x + shown.width && row[end] == row[x];)
                end++;
            const RsSymbol *symbol = room->source->symbols->pdata[row[x]];
            if (!symbol->hidden && !rs_legend_marker(legend, symbol))
                draw_blank(view, snapshot, (RsRect){x, y, end - x, 1}, symbol);
        }
    }
}
