#include "editor/field_control.h"

#include "editor/access.h"
#include "editor/display.h"
#include "editor/widget.h"
#include "io/text.h"

#include <math.h>

#define MIXED "Mixed"

struct _RsFieldControl {
    GtkBox parent;
    RsField field; /* its texts are the control's own */
    RsEnum choices;
    char *text;
    gboolean mixed, showing;
    /* Those that its type needs. */
    GtkWidget *entry, *toggle, *note, *drop_down, *colour, *pick, *rows;
    GPtrArray *items; /* RsFieldControl, of a list; spare ones are hidden */
    guint item_count;
};

G_DEFINE_FINAL_TYPE(RsFieldControl, rs_field_control, GTK_TYPE_BOX)

static const char *value_in_force(RsFieldControl *self)
{
    return self->text || self->mixed ? self->text : self->field.fallback;
}

static const char *entry_text(RsFieldControl *self)
{
    const char *text = GTK_IS_SPIN_BUTTON(self->entry) ? value_in_force(self) : self->text;
    return text ? text : "";
}

static void show_entry(RsFieldControl *self, const char *clean)
{
    const char *empty = self->field.fallback ? self->field.fallback : "";
    if (!*empty && self->field.required)
        empty = "Required";
    if (GTK_IS_SPIN_BUTTON(self->entry))
        gtk_spin_button_set_value(GTK_SPIN_BUTTON(self->entry),
                                  clean ? g_ascii_strtod(clean, NULL) : 0);
    gtk_editable_set_text(GTK_EDITABLE(self->entry), entry_text(self));
    gtk_text_set_placeholder_text(GTK_TEXT(gtk_editable_get_delegate(GTK_EDITABLE(self->entry))),
                                  self->mixed ? MIXED : empty);
}

/* Its first row is no value. A last one stands for mixed values, or for a mistake. */
static void show_choice(RsFieldControl *self, const char *clean)
{
    GtkDropDown *drop_down = GTK_DROP_DOWN(self->drop_down);
    GtkStringList *words = GTK_STRING_LIST(gtk_drop_down_get_model(drop_down));
    guint count = g_strv_length((GStrv)self->choices.values) + 1, place = 0;
    const char *odd[] = {self->mixed ? MIXED : NULL, NULL};
    if (self->text && !clean)
        odd[0] = self->text;
    for (guint i = 1; self->text && clean && i < count; i++)
        place = g_str_equal(self->choices.values[i - 1], clean) ? i : place;
    if (g_strcmp0(odd[0], gtk_string_list_get_string(words, count)) != 0)
        gtk_string_list_splice(words, count, g_list_model_get_n_items(G_LIST_MODEL(words)) - count,
                               odd);
    gtk_drop_down_set_selected(drop_down, odd[0] ? count : place);
}

static void add_row(RsFieldControl *self);

static void show_items(RsFieldControl *self)
{
    const char *value = value_in_force(self);
    g_auto(GStrv) items = value ? rs_field_items(&self->field, value) : NULL;
    self->item_count = items ? g_strv_length(items) : 0;
    while (self->items->len < self->item_count)
        add_row(self);
    for (guint i = 0; i < self->items->len; i++) {
        gtk_widget_set_visible(gtk_widget_get_parent(self->items->pdata[i]), i < self->item_count);
        rs_field_control_set_text(self->items->pdata[i],
                                  items && i < self->item_count ? items[i] : NULL);
    }
}

static void show(RsFieldControl *self)
{
    g_autoptr(GError) error = NULL;
    const char *value = value_in_force(self);
    g_autofree char *clean = value ? rs_field_clean_in_range(&self->field, value, &error) : NULL;
    GdkRGBA colour = {0};
    self->showing = TRUE;
    if (self->entry)
        show_entry(self, clean);
    if (self->toggle)
        gtk_switch_set_active(GTK_SWITCH(self->toggle), g_strcmp0(clean, "true") == 0);
    if (self->note)
        gtk_label_set_text(GTK_LABEL(self->note), self->mixed ? MIXED : error ? value : "");
    if (self->drop_down)
        show_choice(self, clean);
    if (self->colour && (!clean || gdk_rgba_parse(&colour, clean)))
        gtk_color_chooser_set_rgba(GTK_COLOR_CHOOSER(self->colour), &colour);
    if (self->rows)
        show_items(self);
    rs_display_style(self->entry ? self->entry : GTK_WIDGET(self), "error", error != NULL);
    gtk_widget_set_tooltip_text(GTK_WIDGET(self), error ? error->message : NULL);
    self->showing = FALSE;
}

/* The user gave `text`, or NULL for no value. Only an item of a list may be left as it was. */
static void take(RsFieldControl *self, const char *text, gboolean is_checked)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(RsFieldControl) kept = g_object_ref(self);
    g_autofree char *clean = text ? rs_field_clean_in_range(&self->field, text, &error) : NULL;
    gboolean refused = error && is_checked;
    const char *value = clean ? clean : text;
    gboolean changed = !refused && (self->mixed || g_strcmp0(value, self->text) != 0);
    if (changed) {
        rs_text_set(&self->text, value);
        self->mixed = FALSE;
    }
    show(self);
    if (refused)
        g_signal_emit_by_name(kept, "refused", error->message);
    else if (changed)
        g_signal_emit_by_name(kept, "changed");
}

void rs_field_control_commit(RsFieldControl *self)
{
    for (guint i = 0; i < self->item_count; i++)
        rs_field_control_commit(self->items->pdata[i]);
    const char *typed = self->entry ? gtk_editable_get_text(GTK_EDITABLE(self->entry)) : NULL;
    if (self->showing || !typed || g_str_equal(typed, entry_text(self)))
        return;
    g_autofree char *text = g_strdup(typed);
    take(self, *text ? text : NULL, TRUE);
}

static void on_activate(RsFieldControl *self)
{
    g_autoptr(RsFieldControl) kept = g_object_ref(self);
    rs_field_control_commit(self);
    g_signal_emit_by_name(kept, "activate");
}

/* The field reads and writes a spin button's text, so that the locale plays no part. */
static int on_spin_input(RsFieldControl *self, double *value, GtkSpinButton *spin)
{
    rs_field_control_commit(self);
    *value = gtk_spin_button_get_value(spin);
    return TRUE;
}

static gboolean on_spin_output(RsFieldControl *self)
{
    return TRUE;
}

static void on_spun(RsFieldControl *self, GtkAdjustment *adjustment)
{
    char text[G_ASCII_DTOSTR_BUF_SIZE];
    g_ascii_formatd(text, sizeof text, "%.12g", gtk_adjustment_get_value(adjustment));
    if (!self->showing)
        take(self, text, TRUE);
}

static void on_toggled(RsFieldControl *self)
{
    if (!self->showing)
        take(self, gtk_switch_get_active(GTK_SWITCH(self->toggle)) ? "true" : "false", TRUE);
}

static void on_chosen(RsFieldControl *self)
{
    guint place = gtk_drop_down_get_selected(GTK_DROP_DOWN(self->drop_down));
    if (!self->showing && place <= g_strv_length((GStrv)self->choices.values))
        take(self, place ? self->choices.values[place - 1] : NULL, TRUE);
}

static void on_colour_set(RsFieldControl *self)
{
    GdkRGBA colour;
    gtk_color_chooser_get_rgba(GTK_COLOR_CHOOSER(self->colour), &colour);
    g_autofree char *text = g_strdup_printf("#%02lx%02lx%02lx%02lx", lroundf(colour.red * 255),
                                            lroundf(colour.green * 255), lroundf(colour.blue * 255),
                                            lroundf(colour.alpha * 255));
    /* With no colour so far, the chooser starts out clear. */
    if (colour.alpha == 1 || (colour.alpha == 0 && !value_in_force(self)))
        text[strlen("#rrggbb")] = '\0';
    take(self, text, TRUE);
}

static const char *first_item(const RsField *field, char *number, int size)
{
    switch (field->type) {
    case RS_FIELD_INT:
    case RS_FIELD_FLOAT:
        return g_ascii_formatd(number, size, "%.12g", CLAMP(0, field->min, field->max));
    case RS_FIELD_BOOL:
        return "false";
    case RS_FIELD_COLOUR:
        return "#ffffff";
    case RS_FIELD_ENUM:
        return field->choices->values[0];
    default:
        return "";
    }
}

/* Takes the list's items less `removed`, and a new one if `adds`. */
static void take_items(RsFieldControl *self, gpointer removed, gboolean adds)
{
    char number[G_ASCII_DTOSTR_BUF_SIZE];
    const char *first = first_item(&self->field, number, sizeof number);
    g_autoptr(GPtrArray) items = g_ptr_array_new();
    for (guint i = 0; i < self->item_count; i++) {
        RsFieldControl *item = self->items->pdata[i];
        if (item != removed)
            g_ptr_array_add(items, item->text ? item->text : (char *)first);
    }
    if (adds)
        g_ptr_array_add(items, (char *)first);
    gboolean is_none = items->len == 0 && !self->field.fallback;
    g_ptr_array_add(items, NULL);
    g_autofree char *text = rs_field_join(&self->field, (const char *const *)items->pdata);
    take(self, is_none ? NULL : text, FALSE);
}

static void on_item_changed(RsFieldControl *self)
{
    take_items(self, NULL, FALSE);
}

static void on_item_refused(RsFieldControl *self, const char *cause)
{
    g_signal_emit_by_name(self, "refused", cause);
}

static void on_remove(RsFieldControl *self, GtkWidget *button)
{
    rs_field_control_commit(self);
    take_items(self, gtk_widget_get_prev_sibling(button), FALSE);
}

static void on_add(RsFieldControl *self)
{
    rs_field_control_commit(self);
    take_items(self, NULL, TRUE);
    if (self->item_count)
        gtk_widget_child_focus(self->items->pdata[self->item_count - 1], GTK_DIR_TAB_FORWARD);
}

static GtkWidget *button_new(GType type, const char *icon, const char *tooltip, const char *name)
{
    g_autofree char *label = g_strdup_printf("%s: %s", name, tooltip);
    GtkWidget *button = g_object_new(type, "icon-name", icon, "tooltip-text", tooltip, "has-frame",
                                     FALSE, "valign", GTK_ALIGN_CENTER, NULL);
    rs_access_name(button, label);
    return button;
}

static void add_row(RsFieldControl *self)
{
    RsField field = self->field;
    field.is_list = FALSE;
    field.required = TRUE;
    field.fallback = NULL;
    RsFieldControl *item = rs_field_control_new(&field);
    GtkWidget *row = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 2);
    GtkWidget *remove = button_new(GTK_TYPE_BUTTON, "list-remove-symbolic", "Remove", field.name);
    gtk_box_append(GTK_BOX(row), GTK_WIDGET(item));
    gtk_box_append(GTK_BOX(row), remove);
    gtk_box_insert_child_after(GTK_BOX(self->rows), row,
                               gtk_widget_get_prev_sibling(gtk_widget_get_last_child(self->rows)));
    rs_follow(self, item, "changed", on_item_changed);
    rs_follow(self, item, "refused", on_item_refused);
    rs_follow(self, item, "activate", on_activate);
    rs_follow(self, remove, "clicked", on_remove);
    g_ptr_array_add(self->items, item);
}

static GtkWidget *add(RsFieldControl *self, GtkWidget *part)
{
    rs_access_name(part, self->field.name);
    gtk_box_append(GTK_BOX(self), part);
    return part;
}

static GtkWidget *note_new(void)
{
    return g_object_new(GTK_TYPE_LABEL, "xalign", 0.0, "hexpand", TRUE, "ellipsize",
                        PANGO_ELLIPSIZE_END, "css-classes", (const char *[]){"dim-label", NULL},
                        NULL);
}

static void build_list(RsFieldControl *self)
{
    GtkWidget *last = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 6);
    GtkWidget *more = button_new(GTK_TYPE_BUTTON, "list-add-symbolic", "Add", self->field.name);
    gtk_box_append(GTK_BOX(last), more);
    gtk_box_append(GTK_BOX(last), self->note = note_new());
    self->rows = add(self, gtk_box_new(GTK_ORIENTATION_VERTICAL, 3));
    gtk_box_append(GTK_BOX(self->rows), last);
    rs_follow(self, more, "clicked", on_add);
}

static void build_entry(RsFieldControl *self)
{
    const RsField *field = &self->field;
    if (field->type == RS_FIELD_INT || field->type == RS_FIELD_FLOAT) {
        gboolean is_whole = field->type == RS_FIELD_INT;
        double step = is_whole || field->max - field->min > 10 ? 1 : 0.1;
        GtkAdjustment *range = gtk_adjustment_new(
            0, MAX(field->min, is_whole ? G_MININT32 : -G_MAXFLOAT),
            MIN(field->max, is_whole ? G_MAXINT32 : G_MAXFLOAT), step, 10 * step, 0);
        self->entry = gtk_spin_button_new(range, 0, 0);
        rs_follow(self, self->entry, "input", on_spin_input);
        rs_follow(self, self->entry, "output", on_spin_output);
        rs_follow(self, range, "value-changed", on_spun);
    } else {
        self->entry = gtk_entry_new();
    }
    g_object_set(add(self, self->entry), "width-chars", 3, "max-width-chars", 3, "hexpand", TRUE,
                 NULL);
    GtkEventController *focus = gtk_event_controller_focus_new();
    rs_follow(self, focus, "leave", rs_field_control_commit);
    rs_follow(self, gtk_editable_get_delegate(GTK_EDITABLE(self->entry)), "activate", on_activate);
    gtk_widget_add_controller(self->entry, focus);
    if (field->type == RS_FIELD_COLOUR) {
        self->colour = add(self, g_object_new(GTK_TYPE_COLOR_BUTTON, "use-alpha", TRUE, NULL));
        rs_follow(self, self->colour, "color-set", on_colour_set);
    }
}

/* Labels that shorten, so that a long word never widens the form. */
static void set_up_word(GtkListItemFactory *factory, GtkListItem *item)
{
    GtkWidget *label =
        g_object_new(GTK_TYPE_LABEL, "xalign", 0.0, "ellipsize", PANGO_ELLIPSIZE_END, NULL);
    GtkExpression *word = gtk_property_expression_new(
        GTK_TYPE_STRING_OBJECT, gtk_property_expression_new(GTK_TYPE_LIST_ITEM, NULL, "item"),
        "string");
    gtk_expression_bind(word, label, "label", item);
    gtk_list_item_set_child(item, label);
}

static void build_drop_down(RsFieldControl *self)
{
    const char *fallback = self->field.fallback;
    g_autofree char *none = fallback ? g_strdup_printf("%s (default)", fallback) : g_strdup("—");
    GtkStringList *words = gtk_string_list_new((const char *[]){none, NULL});
    gtk_string_list_splice(words, 1, 0, self->choices.values);
    g_autoptr(GtkListItemFactory) factory = gtk_signal_list_item_factory_new();
    g_signal_connect(factory, "setup", G_CALLBACK(set_up_word), NULL);
    self->drop_down = add(self, gtk_drop_down_new(G_LIST_MODEL(words), NULL));
    g_object_set(self->drop_down, "factory", factory, "hexpand", TRUE, NULL);
    rs_follow(self, self->drop_down, "notify::selected", on_chosen);
}

static gboolean is_pointed_at(const RsField *field)
{
    return field->type == RS_FIELD_CELL || field->type == RS_FIELD_PATH ||
           field->type == RS_FIELD_REF;
}

RsFieldControl *rs_field_control_new(const RsField *field)
{
    RsFieldControl *self = g_object_new(RS_TYPE_FIELD_CONTROL, "spacing", 3, "hexpand", TRUE, NULL);
    self->field = *field;
    self->field.name = g_strdup(field->name);
    self->field.fallback = g_strdup(field->fallback);
    self->field.to = NULL;
    if (field->choices) {
        self->choices = (RsEnum){g_strdup(field->choices->name),
                                 (const char *const *)g_strdupv((GStrv)field->choices->values)};
        self->field.choices = &self->choices;
    }
    if (field->is_list && !is_pointed_at(field)) {
        build_list(self);
    } else if (field->type == RS_FIELD_BOOL) {
        self->toggle = add(self, g_object_new(GTK_TYPE_SWITCH, "valign", GTK_ALIGN_CENTER, NULL));
        gtk_box_append(GTK_BOX(self), self->note = note_new());
        rs_follow(self, self->toggle, "notify::active", on_toggled);
    } else if (field->type == RS_FIELD_ENUM) {
        build_drop_down(self);
    } else {
        build_entry(self);
    }
    show(self);
    return self;
}

static void hold(RsFieldControl *self, const char *text, gboolean mixed)
{
    if (mixed == self->mixed && g_strcmp0(text, self->text) == 0)
        return;
    rs_text_set(&self->text, text);
    self->mixed = mixed;
    show(self);
}

void rs_field_control_set_text(RsFieldControl *self, const char *text)
{
    hold(self, text, FALSE);
}

void rs_field_control_set_mixed(RsFieldControl *self)
{
    hold(self, NULL, TRUE);
}

const char *rs_field_control_text(RsFieldControl *self)
{
    return self->text;
}

static void on_pick(RsFieldControl *self)
{
    rs_field_control_commit(self);
    g_signal_emit_by_name(self, "pick");
}

void rs_field_control_offer_pick(RsFieldControl *self)
{
    if (self->pick || !is_pointed_at(&self->field))
        return;
    gboolean is_path = self->field.type == RS_FIELD_PATH;
    self->pick = button_new(
        GTK_TYPE_TOGGLE_BUTTON, is_path ? "field-path-symbolic" : "field-target-symbolic",
        is_path ? "Draw It in the Room" : "Point at It in the Room", self->field.name);
    gtk_widget_set_focus_on_click(self->pick, FALSE);
    gtk_box_append(GTK_BOX(self), self->pick);
    rs_follow(self, self->pick, "clicked", on_pick);
}

void rs_field_control_set_picking(RsFieldControl *self, gboolean picking)
{
    if (self->pick)
        gtk_toggle_button_set_active(GTK_TOGGLE_BUTTON(self->pick), picking);
}

static void rs_field_control_dispose(GObject *object)
{
    RsFieldControl *self = RS_FIELD_CONTROL(object);
    self->entry = self->toggle = self->note = self->drop_down = NULL;
    self->colour = self->pick = self->rows = NULL;
    self->item_count = 0;
    G_OBJECT_CLASS(rs_field_control_parent_class)->dispose(object);
}

static void rs_field_control_finalize(GObject *object)
{
    RsFieldControl *self = RS_FIELD_CONTROL(object);
    g_free((char *)self->field.name);
    g_free((char *)self->field.fallback);
    g_free((char *)self->choices.name);
    g_strfreev((GStrv)self->choices.values);
    g_free(self->text);
    g_ptr_array_unref(self->items);
    G_OBJECT_CLASS(rs_field_control_parent_class)->finalize(object);
}

static void rs_field_control_class_init(RsFieldControlClass *class)
{
    G_OBJECT_CLASS(class)->dispose = rs_field_control_dispose;
    G_OBJECT_CLASS(class)->finalize = rs_field_control_finalize;
    RS_SIGNAL(class, "changed", 0);
    RS_SIGNAL(class, "refused", 1, G_TYPE_STRING);
    RS_SIGNAL(class, "activate", 0);
    RS_SIGNAL(class, "pick", 0);
}

static void rs_field_control_init(RsFieldControl *self)
{
    self->items = g_ptr_array_new();
    gtk_widget_add_css_class(GTK_WIDGET(self), "field-control");
}
