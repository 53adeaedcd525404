#include "editor/access.h"
#include "editor/display.h"
#include "editor/room/panels.h"
#include "editor/texture.h"
#include "editor/widget.h"
#include "resolve/explain.h"

#include <adwaita.h>

#define MAX_CHOICES 240
#define CHOICE_SIDE 32

G_DECLARE_FINAL_TYPE(RsCellForm, rs_cell_form, RS, CELL_FORM, AdwBin)

struct _RsCellForm {
    AdwBin parent;
    RsRoomEditing *editing;
    RsFinishedFunc finished;
    gpointer finished_data;
    GtkWidget *no_cell, *details, *fields, *properties, *unpin, *origin;
    GtkLabel *heading;
    GtkEditable *tile_search;
    AdwBin *choices;
    RsTheme *theme; /* that the choices are of */
};

RS_DEFINE_TEMPLATE_TYPE(RsCellForm, rs_cell_form, ADW_TYPE_BIN)

char *rs_cell_describe(const RsFinished *finished, RsPoint cell, const char *separator)
{
    g_autoptr(GArray) verdicts = rs_finished_explain(finished, cell.x, cell.y);
    GString *text = g_string_new(NULL);
    for (guint i = verdicts->len; i-- > 0;) {
        const RsVerdict *verdict = &g_array_index(verdicts, RsVerdict, i);
        if (verdict->tile)
            g_string_append_printf(text, "%s%s from %s", text->len ? separator : "",
                                   verdict->tile->name, verdict->source);
    }
    return g_string_free(text, FALSE);
}

static const RsPin *pin_at(RsCellForm *self, RsPoint cell)
{
    const GArray *pins = rs_room_editing_room(self->editing)->pins;
    for (guint i = 0; self->theme && i < pins->len; i++) {
        const RsPin *pin = &g_array_index(pins, RsPin, i);
        if (pin->x == cell.x && pin->y == cell.y && rs_theme_is_called(self->theme, pin->theme))
            return pin;
    }
    return NULL;
}

/* A NULL `tile` removes the pin. */
static void set_pin(RsCellForm *self, const char *tile)
{
    RsPoint cell;
    if (!rs_room_editing_mark(self->editing, &cell))
        return;
    const RsPin *old = pin_at(self, cell);
    RsRoom *room = rs_room_copy(rs_room_editing_room(self->editing));
    rs_pins_put(room->pins, &(RsPin){cell.x, cell.y, old ? old->theme : self->theme->id,
                                     (char *)tile, old ? old->layer : NULL});
    rs_room_document_replace(self->editing->painter->document, tile ? "Pin" : "Unpin", room);
}

static void on_choice(RsCellForm *self, GtkWidget *button)
{
    g_autofree char *tile = g_strdup(gtk_widget_get_tooltip_text(button));
    set_pin(self, gtk_toggle_button_get_active(GTK_TOGGLE_BUTTON(button)) ? tile : NULL);
}

static void on_unpin(RsCellForm *self)
{
    set_pin(self, NULL);
}

static GtkWidget *choice_new(RsCellForm *self, const RsTile *tile)
{
    GtkWidget *picture = rs_texture_widget_new(
        self->theme->atlas, self->theme->pieces[tile->piece - 1].rect, CHOICE_SIDE);
    GtkWidget *button = g_object_new(GTK_TYPE_TOGGLE_BUTTON, "child", picture, "tooltip-text",
                                     tile->name, "focus-on-click", FALSE, NULL);
    rs_access_name(button, tile->name);
    rs_follow(self, button, "clicked", on_choice);
    return g_object_new(GTK_TYPE_FLOW_BOX_CHILD, "child", button, "focusable", FALSE, NULL);
}

/* The tiles that the theme names itself come before the slots of its layouts. */
static void build_choices(RsCellForm *self)
{
    GtkFlowBox *box = g_object_new(GTK_TYPE_FLOW_BOX, "selection-mode", GTK_SELECTION_NONE,
                                   "homogeneous", TRUE, "row-spacing", 2, "column-spacing", 2,
                                   "min-children-per-line", 6, "max-children-per-line", 6, NULL);
    const char *search = gtk_editable_get_text(self->tile_search);
    int count = 0;
    for (int generated = 0; self->theme && generated < 2; generated++)
        for (int i = 0; i < self->theme->tile_count && count < MAX_CHOICES; i++) {
            const RsTile *tile = &self->theme->tiles[i];
            if (tile->pinnable && tile->piece && !!tile->generated == generated &&
                g_str_match_string(search, tile->name, TRUE)) {
                gtk_flow_box_append(box, choice_new(self, tile));
                count++;
            }
        }
    adw_bin_set_child(self->choices, GTK_WIDGET(box));
}

static void update_pin(RsCellForm *self, RsPoint cell)
{
    const RsTheme *theme = rs_session_theme(self->editing->workspace->session);
    if (theme != self->theme || !adw_bin_get_child(self->choices)) {
        g_clear_pointer(&self->theme, rs_theme_unref);
        self->theme = theme ? rs_theme_ref(theme) : NULL;
        build_choices(self);
    }
    const RsPin *pin = pin_at(self, cell);
    gtk_widget_set_sensitive(self->unpin, pin != NULL);
    for (GtkWidget *child = gtk_widget_get_first_child(adw_bin_get_child(self->choices)); child;
         child = gtk_widget_get_next_sibling(child)) {
        GtkWidget *button = gtk_widget_get_first_child(child);
        gtk_toggle_button_set_active(
            GTK_TOGGLE_BUTTON(button),
            pin && g_str_equal(pin->tile, gtk_widget_get_tooltip_text(button)));
    }
}

static gboolean takes_properties(const RsRoom *room, RsPoint cell)
{
    guint8 marker = rs_room_get(room, cell.x, cell.y);
    gboolean has_some = FALSE;
    RS_ARRAY_EACH (const RsCellProperty, at, room->properties)
        has_some |= at->x == cell.x && at->y == cell.y;
    return has_some || marker == RS_START || marker == RS_END ||
           room->markers->behaves_as[marker] == RS_DOOR || room->markers->markers[marker].entity;
}

void rs_cell_form_update(GtkWidget *form)
{
    RsCellForm *self = RS_CELL_FORM(form);
    RsPoint cell;
    rs_property_list_update(self->properties);
    gboolean has_cell = rs_room_editing_mark(self->editing, &cell);
    rs_field_rows_show(self->fields, &(RsOwner){has_cell ? RS_OWNER_CELL : RS_OWNER_NONE, NULL,
                                                self->editing->marked});
    gtk_widget_set_visible(self->no_cell, !has_cell);
    gtk_widget_set_visible(self->details, has_cell);
    if (!has_cell || !gtk_widget_get_mapped(form))
        return;
    const RsRoom *room = rs_room_editing_room(self->editing);
    const RsFinished *finished = self->finished(self->finished_data);
    g_autofree char *origin = finished ? rs_cell_describe(finished, cell, "\n") : NULL;
    rs_display_text(self->heading, "%s at %d,%d",
                    room->markers->markers[rs_room_get(room, cell.x, cell.y)].name, cell.x, cell.y);
    gtk_inscription_set_text(GTK_INSCRIPTION(self->origin),
                             origin && *origin ? origin : "Nothing is drawn here");
    gtk_widget_set_tooltip_text(self->origin, origin);
    gtk_widget_set_visible(self->properties, takes_properties(room, cell));
    update_pin(self, cell);
}

static void on_search(RsCellForm *self)
{
    adw_bin_set_child(self->choices, NULL);
    rs_cell_form_update(GTK_WIDGET(self));
}

static void rs_cell_form_dispose(GObject *object)
{
    g_clear_pointer(&RS_CELL_FORM(object)->theme, rs_theme_unref);
    G_OBJECT_CLASS(rs_cell_form_parent_class)->dispose(object);
}

static void rs_cell_form_class_init(RsCellFormClass *class)
{
    G_OBJECT_CLASS(class)->dispose = rs_cell_form_dispose;
    rs_template(class, "room_cell_form.ui");
    rs_template_children(class, RsCellForm, no_cell, details, unpin, heading, origin, tile_search,
                         choices);
    rs_template_handlers(class, on_unpin, on_search);
}

GtkWidget *rs_cell_form_new(RsRoomEditing *editing, RsFinishedFunc finished, gpointer data)
{
    RsCellForm *self = g_object_new(rs_cell_form_get_type(), NULL);
    self->editing = editing;
    self->finished = finished;
    self->finished_data = data;
    self->properties = rs_property_list_new(editing);
    gtk_box_insert_child_after(GTK_BOX(self->details), self->properties, self->origin);
    self->fields = rs_field_rows_new(editing);
    gtk_box_insert_child_after(GTK_BOX(self->details), self->fields, self->origin);
    g_signal_connect(self, "map", G_CALLBACK(rs_cell_form_update), NULL);
    return GTK_WIDGET(self);
}
