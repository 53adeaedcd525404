#include "editor/library/legend_list.h"

#include "base/hash.h"
#include "editor/access.h"
#include "editor/display.h"
#include "editor/drawing.h"
#include "editor/library/marker_choice.h"
#include "editor/texture.h"
#include "editor/widget.h"
#include "io/text.h"
#include "session/library/import_choices.h"

#include <adwaita.h>

/* The rarer symbols are left to "Everything else". */
#define MOST_ROWS 100
#define MAP_ROWS 24
#define ROWS_PASSED 2
#define SAMPLE_PIXELS 30
/* How many runs of blanks a preview shows, and from what size of cell it names them. */
#define MOST_RUNS 20000
#define NAMED_CELL_PIXELS 14

typedef struct {
    RsLegend *legend;
    GPtrArray *choices; /* GtkDropDown, each with its RsImportChoice as "entry" */
    GArray *entries;    /* RsImportChoice */
    void (*changed)(gpointer data);
    gpointer data;
    GPtrArray *sets; /* RsMarkers */
    gboolean filling;
} Rows;

static const RsImportChoice rest = {{.key = RS_LEGEND_REST}};

static void rows_free(gpointer data)
{
    g_ptr_array_unref(((Rows *)data)->choices);
    g_array_unref(((Rows *)data)->entries);
    g_ptr_array_unref(((Rows *)data)->sets);
    g_free(data);
}

static void show_markers(Rows *rows)
{
    rows->filling = TRUE;
    RS_PTR_ARRAY_EACH (GtkWidget, choice, rows->choices) {
        const RsImportChoice *entry = g_object_get_data(G_OBJECT(choice), "entry");
        const char *marker = entry->is_sign ? rs_legend_get(rows->legend, entry->symbol.key)
                                            : rs_legend_marker(rows->legend, &entry->symbol);
        rs_marker_choice_set(GTK_DROP_DOWN(choice), marker);
        rs_display_style(choice, "unmapped", !marker && entry != &rest && !entry->is_sign);
    }
    rows->filling = FALSE;
}

static void on_chosen(GtkDropDown *choice, GParamSpec *unused, Rows *rows)
{
    if (rows->filling)
        return;
    const RsImportChoice *entry = g_object_get_data(G_OBJECT(choice), "entry");
    rs_import_choice_set(rows->legend, entry->symbol.key, rs_marker_choice_get(choice));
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

/* A tile's picture, a sign's icon, or a symbol in its colour. */
static void show_sample(GtkBuilder *parts, const RsImportChoice *entry, RsMapPictures *pictures)
{
    const RsSymbol *symbol = &entry->symbol;
    RsRect rect = {0};
    const RsImage *sheet =
        entry->tile ? rs_map_pictures_get(pictures, entry->tile, &rect, NULL) : NULL;
    if (sheet && !rs_rect_is_empty(rect)) {
        gtk_overlay_set_child(rs_built(parts, "sample"),
                              rs_texture_widget_new(sheet, rect, SAMPLE_PIXELS));
        return;
    }
    if (entry->is_sign) {
        const char *icon = g_str_has_prefix(symbol->key, "object")  ? "mark-location-symbolic"
                           : g_str_has_prefix(symbol->key, "layer") ? "view-paged-symbolic"
                                                                    : "view-grid-symbolic";
        gtk_overlay_set_child(rs_built(parts, "sample"), gtk_image_new_from_icon_name(icon));
        rs_display_style(rs_built(parts, "sample"), "sign", TRUE);
        return;
    }
    GdkRGBA colour = entry == &rest ? (GdkRGBA){0.85F, 0.85F, 0.85F, 1} : colour_of(symbol);
    gtk_drawing_area_set_draw_func(rs_built(parts, "colour"), draw_colour,
                                   g_memdup2(&colour, sizeof colour), g_free);
    if (!symbol->has_colour) {
        GtkWidget *label = gtk_label_new(entry == &rest ? "…" : shown_key(symbol));
        gtk_overlay_add_overlay(rs_built(parts, "sample"), label);
        gtk_overlay_set_measure_overlay(rs_built(parts, "sample"), label, TRUE);
    }
}

static char *describe(const RsImportChoice *entry)
{
    const RsSymbol *symbol = &entry->symbol;
    if (entry == &rest)
        return g_strdup("Everything else");
    if (entry->is_sign)
        return symbol->name ? g_strdup(symbol->name) : rs_import_choice_title(symbol->key);
    const char *name = symbol->has_colour && !symbol->name ? symbol->key : symbol->name;
    return g_strdup_printf("%s%s%" G_GINT64_FORMAT " cell%s", name ? name : "", name ? " · " : "",
                           symbol->count, rs_text_plural(symbol->count));
}

/* Returns the row's drop-down. */
static GtkWidget *new_row(GtkListBox *list, Rows *rows, const RsImportChoice *entry,
                          RsMapPictures *pictures)
{
    g_autofree char *tooltip = entry == &rest
                                   ? g_strdup("Marker for everything else")
                                   : g_strdup_printf("Marker for %s", shown_key(&entry->symbol));
    g_autoptr(GtkBuilder) parts = rs_build("library_legend_list_row.ui");
    GtkWidget *choice = rs_built(parts, "choice");
    gtk_widget_set_tooltip_text(choice, tooltip);
    rs_access_name(choice, tooltip);
    rs_marker_choice_fill(GTK_DROP_DOWN(choice), rows->sets, entry->is_sign ? "—" : "Choose…");
    g_signal_connect(choice, "notify::selected", G_CALLBACK(on_chosen), rows);

    g_autofree char *text = describe(entry);
    rs_display_text(rs_built(parts, "text"), "%s", text);
    show_sample(parts, entry, pictures);
    gtk_list_box_insert(list, rs_built(parts, "row"), (int)rows->choices->len);
    return choice;
}

/* Rows are slow to make, so one of the `old` drop-downs (in order) is kept if it is the entry's.
 * Those that it passes over are dropped. */
static void add_row(GtkListBox *list, Rows *rows, const RsImportChoice *entry,
                    RsMapPictures *pictures, GPtrArray *old)
{
    GtkWidget *choice = NULL;
    for (guint i = 0; i < MIN(old->len, ROWS_PASSED + 1) && !choice; i++) {
        const RsImportChoice *other = g_object_get_data(old->pdata[i], "entry");
        if (other->is_sign != entry->is_sign || other->tile != entry->tile ||
            !g_str_equal(other->symbol.key, entry->symbol.key))
            continue;
        choice = old->pdata[i];
        for (guint passed = 0; passed < i; passed++)
            gtk_list_box_remove(list,
                                gtk_widget_get_ancestor(old->pdata[passed], GTK_TYPE_LIST_BOX_ROW));
        g_ptr_array_remove_range(old, 0, i + 1);
    }
    if (!choice)
        choice = new_row(list, rows, entry, pictures);
    g_object_set_data(G_OBJECT(choice), "entry", (gpointer)entry);
    g_ptr_array_add(rows->choices, choice);
}

void rs_legend_list_update(GtkListBox *list, const RsImport *import, RsMapPictures *pictures)
{
    if (!import || import->symbols->len == 0)
        return;
    Rows *rows = g_object_get_data(G_OBJECT(list), "rows");
    g_autoptr(GPtrArray) old = rows->choices;
    GArray *old_entries = rows->entries;
    /* A map's other tiles are a click away. */
    const gboolean has_maps = rs_import_choices_have_maps(import);
    rows->choices = g_ptr_array_new();
    rows->entries = rs_import_choices_list(
        import, rows->legend,
        has_maps ? MIN(rs_legend_count(rows->legend) + MAP_ROWS, MOST_ROWS) : MOST_ROWS);
    if (has_maps)
        add_row(list, rows, &rest, pictures, old);
    RS_ARRAY_EACH (const RsImportChoice, entry, rows->entries)
        add_row(list, rows, entry, pictures, old);
    if (!has_maps)
        add_row(list, rows, &rest, pictures, old);
    rs_display_drop_rows(list, (int)rows->choices->len);
    g_array_unref(old_entries);
    show_markers(rows);
}

void rs_legend_list_fill(GtkListBox *list, const RsImport *import, RsLegend *legend,
                         RsMapPictures *pictures, GPtrArray *sets, void (*changed)(gpointer data),
                         gpointer data)
{
    rs_display_drop_rows(list, 0);
    Rows rows = {
        legend, g_ptr_array_new(),    g_array_new(FALSE, FALSE, sizeof(RsImportChoice)), changed,
        data,   g_ptr_array_ref(sets)};
    g_object_set_data_full(G_OBJECT(list), "rows", g_memdup2(&rows, sizeof rows), rows_free);
    rs_legend_list_update(list, import, pictures);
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
                                const RsRoom *made, const RsLegend *legend)
{
    RsRect shown = rs_rect_intersect(rs_viewport_visible(view),
                                     (RsRect){0, 0, room->part.width, room->part.height});
    int runs = 0;
    for (int y = shown.y; y < shown.y + shown.height && runs < MOST_RUNS; y++) {
        const guint16 *row =
            room->grid->cells + (gsize)(room->part.y + y) * room->grid->width + room->part.x;
        for (int x = shown.x, end; x < shown.x + shown.width; x = end, runs++) {
            const guint8 marker = rs_room_get(made, x, y);
            for (end = x + 1; end < shown.x + shown.width && row[end] == row[x] &&
                              rs_room_get(made, end, y) == marker;)
                end++;
            const RsSymbol *symbol = room->source->symbols->pdata[row[x]];
            if (marker == RS_OUTSIDE && !symbol->hidden && !rs_legend_marker(legend, symbol) &&
                !rs_legend_get(legend, symbol->sign))
                draw_blank(view, snapshot, (RsRect){x, y, end - x, 1}, symbol);
        }
    }
}
