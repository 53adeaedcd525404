#include "editor/library/room_card.h"

#include "editor/access.h"
#include "editor/drawing.h"
#include "editor/widget.h"

#include <math.h>

#define STAGE_RADIUS 8
#define TEXT_GAP 6
#define TOOLTIP_PROBLEMS 4

typedef struct {
    RsWorkspace *workspace;
    GtkOrientation orientation;
    int width;
} Style;

G_DECLARE_FINAL_TYPE(RsRoomCard, rs_room_card, RS, ROOM_CARD, GtkWidget)

struct _RsRoomCard {
    GtkWidget parent;
    Style style;                  /* with a reference to the workspace */
    GtkListItem *list_item;       /* it owns the card */
    RsRoomItem *item;             /* or NULL */
    RsPoint box;                  /* of the thumbnail last asked for */
    PangoLayout *title, *details; /* made when first drawn */
    gboolean text_is_stale;
};

G_DEFINE_FINAL_TYPE(RsRoomCard, rs_room_card, GTK_TYPE_WIDGET)

static gboolean is_row(RsRoomCard *self)
{
    return self->style.orientation == GTK_ORIENTATION_HORIZONTAL;
}

static int stage_height(RsRoomCard *self)
{
    return self->style.width * 3 / 4;
}

static gboolean is_unsaved(RsRoomCard *self)
{
    return rs_session_unsaved_room(self->style.workspace->session, self->item->entry->path) != NULL;
}

static char *describe(const RsSummary *summary, gboolean with_tags)
{
    if (!summary || !summary->readable)
        return g_strdup(summary ? "Cannot be read" : "");
    GString *text = g_string_new(NULL);
    g_string_printf(text, "%d×%d", summary->width, summary->height);
    if (summary->exit_count > 0)
        g_string_append_printf(text, " · %d door%s", summary->exit_count,
                               rs_text_plural(summary->exit_count));
    if (summary->rolls)
        g_string_append(text, " · rolls");
    for (int i = 0; with_tags && summary->tags[i] && text->len < 200; i++)
        g_string_append_printf(text, "%s%s", i ? ", " : " · ", summary->tags[i]);
    return g_string_free(text, FALSE);
}

static PangoLayout *new_layout(RsRoomCard *self, double scale, PangoWeight weight)
{
    PangoLayout *layout = gtk_widget_create_pango_layout(GTK_WIDGET(self), NULL);
    g_autoptr(PangoAttrList) attributes = pango_attr_list_new();
    pango_attr_list_insert(attributes, pango_attr_scale_new(scale));
    pango_attr_list_insert(attributes, pango_attr_weight_new(weight));
    pango_layout_set_attributes(layout, attributes);
    pango_layout_set_ellipsize(layout, PANGO_ELLIPSIZE_END);
    pango_layout_set_single_paragraph_mode(layout, TRUE);
    return layout;
}

static void update_text(RsRoomCard *self)
{
    if (!self->title) {
        self->title = is_row(self) ? new_layout(self, 0.92, PANGO_WEIGHT_NORMAL)
                                   : new_layout(self, 0.95, PANGO_WEIGHT_BOLD);
        self->details = new_layout(self, 0.82, PANGO_WEIGHT_NORMAL);
    }
    g_autofree char *name = rs_room_item_title(self->item);
    g_autofree char *title = g_strdup_printf("%s%s", is_unsaved(self) ? "• " : "", name);
    g_autofree char *details = describe(self->item->summary, !is_row(self));
    if (!g_str_equal(title, pango_layout_get_text(self->title)))
        pango_layout_set_text(self->title, title, -1);
    if (!g_str_equal(details, pango_layout_get_text(self->details)))
        pango_layout_set_text(self->details, details, -1);
    self->text_is_stale = FALSE;
}

static void draw_text(RsRoomCard *self, GtkSnapshot *snapshot)
{
    GtkWidget *widget = GTK_WIDGET(self);
    if (self->text_is_stale)
        update_text(self);
    int x = is_row(self) ? self->style.width + TEXT_GAP + 2 : 2;
    int width = MAX(gtk_widget_get_width(widget) - x, 1) * PANGO_SCALE;
    pango_layout_set_width(self->title, width);
    pango_layout_set_width(self->details, width);
    int title_height, details_height;
    pango_layout_get_pixel_size(self->title, NULL, &title_height);
    pango_layout_get_pixel_size(self->details, NULL, &details_height);
    int y = is_row(self) ? (gtk_widget_get_height(widget) - title_height - details_height) / 2
                         : stage_height(self) + TEXT_GAP;

    GdkRGBA colour;
    gtk_style_context_get_color(gtk_widget_get_style_context(widget), &colour);
    rs_drawing_text(snapshot, self->title, x, y, colour);
    colour.alpha *= 0.68F;
    rs_drawing_text(snapshot, self->details, x, y + title_height, colour);
}

/* Errors and warnings differ in shape as well as in colour. */
static void draw_badge(RsRoomCard *self, GtkSnapshot *snapshot, int right)
{
    const RsSummary *summary = self->item->summary;
    if (!summary || summary->problems->len == 0)
        return;
    gboolean is_error = (summary->codes & rs_problem_set_errors()) != 0;
    g_autofree char *text =
        g_strdup_printf("%u %s%s", summary->problems->len, is_error ? "problem" : "warning",
                        rs_text_plural(summary->problems->len));
    g_autoptr(PangoLayout) layout = new_layout(self, 0.75, PANGO_WEIGHT_BOLD);
    pango_layout_set_text(layout, is_row(self) ? "!" : text, -1);
    int width, height, margin = is_row(self) ? 2 : 6;
    pango_layout_get_pixel_size(layout, &width, &height);
    int padding = is_row(self) ? MAX((height - width) / 2, 0) : 7;
    int left = right - margin - width - 2 * padding;
    rs_drawing_fill(snapshot, GRAPHENE_RECT_INIT(left, margin, width + 2 * padding, height),
                    is_error ? height / 2.0F : 3,
                    is_error ? (GdkRGBA){0.80F, 0.11F, 0.16F, 1}
                             : (GdkRGBA){0.97F, 0.79F, 0.22F, 1});
    rs_drawing_text(snapshot, layout, left + padding, margin,
                    is_error ? (GdkRGBA){1, 1, 1, 1} : (GdkRGBA){0.15F, 0.12F, 0, 1});
}

static void draw_sort(RsRoomCard *self, GtkSnapshot *snapshot)
{
    const RsSummary *summary = self->item->summary;
    if (!summary || !(summary->is_part || summary->rolls) || is_row(self) ||
        self->style.width < 100)
        return;
    g_autoptr(PangoLayout) layout = new_layout(self, 0.75, PANGO_WEIGHT_BOLD);
    pango_layout_set_text(layout, summary->is_part ? "Part" : "Rolls", -1);
    int width, height;
    pango_layout_get_pixel_size(layout, &width, &height);
    int top = stage_height(self) - height - 6;
    rs_drawing_fill(snapshot, GRAPHENE_RECT_INIT(6, top, width + 14, height), height / 2.0F,
                    rs_drawing_colour(summary->is_part ? 0x813d9c : 0x1a5fb4, 1));
    rs_drawing_text(snapshot, layout, 13, top, (GdkRGBA){1, 1, 1, 1});
}

static void draw_note(RsRoomCard *self, GtkSnapshot *snapshot, int stage_width, const char *note)
{
    g_autoptr(PangoLayout) layout = new_layout(self, is_row(self) ? 0.7 : 0.9, PANGO_WEIGHT_NORMAL);
    pango_layout_set_text(layout, note, -1);
    int width, height;
    pango_layout_get_pixel_size(layout, &width, &height);
    int left = (stage_width - width) / 2, top = (stage_height(self) - height) / 2;
    rs_drawing_text(snapshot, layout, left, top, (GdkRGBA){0.6F, 0.6F, 0.6F, 1});
}

static void draw_thumbnail(RsRoomCard *self, GtkSnapshot *snapshot, int stage_width)
{
    GtkWidget *widget = GTK_WIDGET(self);
    int scale = gtk_widget_get_scale_factor(widget), inset = is_row(self) ? 4 : 8;
    self->box =
        (RsPoint){(self->style.width - inset) * scale, (stage_height(self) - inset) * scale};
    GdkFrameClock *clock = gtk_widget_get_frame_clock(widget);
    GdkTexture *texture =
        rs_thumbnails_get(self->style.workspace->thumbnails, self->item, self->box,
                          clock ? gdk_frame_clock_get_frame_time(clock) : 0);
    if (!texture)
        return;
    float width = (float)gdk_texture_get_width(texture) / scale;
    float height = (float)gdk_texture_get_height(texture) / scale;
    gtk_snapshot_append_texture(snapshot, texture,
                                &GRAPHENE_RECT_INIT(floorf((stage_width - width) / 2),
                                                    floorf((stage_height(self) - height) / 2),
                                                    width, height));
}

static void snapshot_card(GtkWidget *widget, GtkSnapshot *snapshot)
{
    RsRoomCard *self = RS_ROOM_CARD(widget);
    if (!self->item)
        return;
    const RsTheme *theme = rs_session_theme(self->style.workspace->session);

    int stage_width = is_row(self) ? self->style.width : gtk_widget_get_width(widget);
    rs_drawing_fill(snapshot, GRAPHENE_RECT_INIT(0, 0, stage_width, stage_height(self)),
                    is_row(self) ? STAGE_RADIUS / 2.0F : STAGE_RADIUS,
                    rs_drawing_colour(theme ? theme->background : 0x202024, 1));

    const RsSummary *summary = self->item->summary;
    if (summary && !summary->readable)
        draw_note(self, snapshot, stage_width, "?");
    else if (summary && (summary->markers_used >> RS_WALL) == 0)
        draw_note(self, snapshot, stage_width, "Empty");
    else
        draw_thumbnail(self, snapshot, stage_width);
    draw_badge(self, snapshot, stage_width);
    draw_sort(self, snapshot);
    draw_text(self, snapshot);
}

static void measure(GtkWidget *widget, GtkOrientation orientation, int for_size, int *minimum,
                    int *natural, int *minimum_baseline, int *natural_baseline)
{
    RsRoomCard *self = RS_ROOM_CARD(widget);
    if (orientation == GTK_ORIENTATION_HORIZONTAL) {
        *minimum = *natural = self->style.width;
        return;
    }
    /* Two lines take about two and a half times the font's size. */
    const PangoFontDescription *font =
        pango_context_get_font_description(gtk_widget_get_pango_context(widget));
    double size = pango_units_to_double(pango_font_description_get_size(font));
    int text = (int)(size * (pango_font_description_get_size_is_absolute(font) ? 2.5 : 3.3));
    *minimum = *natural =
        is_row(self) ? MAX(stage_height(self), text) : stage_height(self) + TEXT_GAP + text;
}

static char *write_tooltip(RsRoomCard *self)
{
    g_autofree char *title = rs_room_item_title(self->item);
    g_autofree char *file = g_utf8_make_valid(self->item->entry->file, -1);
    GString *text = g_string_new(NULL);
    g_string_printf(text, "%s (%s)", title, file);
    const RsSummary *summary = self->item->summary;
    if (!summary)
        return g_string_free(text, FALSE);
    g_autofree char *details = describe(summary, TRUE);
    g_string_append_printf(text, "\n%s%s", details, is_unsaved(self) ? "\nNot saved yet" : "");
    for (guint i = 0; i < MIN(summary->problems->len, TOOLTIP_PROBLEMS); i++) {
        const RsProblem *problem = &g_array_index(summary->problems, RsProblem, i);
        if (problem->x >= 0)
            g_string_append_printf(text, "\n%s at %d,%d", rs_problem_kind(problem->code)->title,
                                   problem->x, problem->y);
        else
            g_string_append_printf(text, "\n%s", problem->message);
    }
    return g_string_free(text, FALSE);
}

static void on_item_changed(RsRoomCard *self)
{
    GtkWidget *widget = GTK_WIDGET(self);
    g_autofree char *written = write_tooltip(self);
    g_autofree char *tooltip = g_utf8_make_valid(written, -1);
    if (g_strcmp0(tooltip, gtk_widget_get_tooltip_text(widget)) != 0) {
        /* For a visible widget, GTK asks the display where the pointer is and waits for it. */
        gtk_widget_set_visible(widget, gtk_widget_get_mapped(widget));
        gtk_widget_set_tooltip_text(widget, tooltip);
        gtk_widget_set_visible(widget, TRUE);
        /* It is the view's own widget around the card that takes the focus. */
        GtkWidget *named = gtk_widget_get_parent(widget) ? gtk_widget_get_parent(widget) : widget;
        rs_access_name(named, tooltip);
    }
    self->text_is_stale = TRUE;
    gtk_widget_queue_draw(widget);
}

static void release_item(RsRoomCard *self)
{
    if (!self->item)
        return;
    rs_thumbnails_withdraw(self->style.workspace->thumbnails, self->item, self->box);
    g_signal_handlers_disconnect_by_data(self->item, self);
    g_clear_object(&self->item);
}

static void on_setup(GtkSignalListItemFactory *factory, GtkListItem *list_item, Style *style)
{
    RsRoomCard *self = g_object_new(rs_room_card_get_type(), NULL);
    self->style = *style;
    self->list_item = list_item;
    g_object_ref(style->workspace);
    rs_follow(self, style->workspace->session->open_library, "theme-changed",
              gtk_widget_queue_draw);
    gtk_list_item_set_child(list_item, GTK_WIDGET(self));
}

static void on_bind(GtkSignalListItemFactory *factory, GtkListItem *list_item, gpointer unused)
{
    RsRoomCard *self = RS_ROOM_CARD(gtk_list_item_get_child(list_item));
    self->item = g_object_ref(gtk_list_item_get_item(list_item));
    g_signal_connect_swapped(self->item, "changed", G_CALLBACK(on_item_changed), self);
    on_item_changed(self);
}

static void on_unbind(GtkSignalListItemFactory *factory, GtkListItem *list_item, gpointer unused)
{
    release_item(RS_ROOM_CARD(gtk_list_item_get_child(list_item)));
}

GtkListItemFactory *rs_room_card_factory_new(RsWorkspace *workspace, GtkOrientation orientation,
                                             int width)
{
    GtkListItemFactory *factory = gtk_signal_list_item_factory_new();
    Style *style = g_memdup2(&(Style){workspace, orientation, width}, sizeof(Style));
    g_object_set_data_full(G_OBJECT(factory), "style", style, g_free);
    g_signal_connect(factory, "setup", G_CALLBACK(on_setup), style);
    g_signal_connect(factory, "bind", G_CALLBACK(on_bind), NULL);
    g_signal_connect(factory, "unbind", G_CALLBACK(on_unbind), NULL);
    return factory;
}

guint rs_room_card_position_at(GtkWidget *view, double x, double y)
{
    GtkWidget *picked = gtk_widget_pick(view, x, y, GTK_PICK_DEFAULT);
    if (picked && picked != view && !RS_IS_ROOM_CARD(picked))
        picked = gtk_widget_get_first_child(picked);
    return RS_IS_ROOM_CARD(picked) ? gtk_list_item_get_position(RS_ROOM_CARD(picked)->list_item)
                                   : GTK_INVALID_LIST_POSITION;
}

static void finalize(GObject *object)
{
    RsRoomCard *self = RS_ROOM_CARD(object);
    release_item(self);
    g_clear_object(&self->title);
    g_clear_object(&self->details);
    g_object_unref(self->style.workspace);
    G_OBJECT_CLASS(rs_room_card_parent_class)->finalize(object);
}

static void rs_room_card_class_init(RsRoomCardClass *class)
{
    G_OBJECT_CLASS(class)->finalize = finalize;
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    widget_class->measure = measure;
    widget_class->snapshot = snapshot_card;
    gtk_widget_class_set_css_name(widget_class, "room-card");
    gtk_widget_class_set_accessible_role(widget_class, GTK_ACCESSIBLE_ROLE_IMG);
}

static void rs_room_card_init(RsRoomCard *self)
{
}
