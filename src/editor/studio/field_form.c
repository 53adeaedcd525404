#include "editor/access.h"
#include "editor/display.h"
#include "editor/studio/pane.h"
#include "editor/widget.h"

#define LABEL_WIDTH 92

G_DECLARE_FINAL_TYPE(RsFieldForm, rs_field_form, RS, FIELD_FORM, GtkBox)

typedef struct {
    RsFieldForm *form;
    const RsThemeField *field;
    GtkWidget *box, *control;
    GtkWidget *fold; /* or NULL */
} Row;

struct _RsFieldForm {
    GtkBox parent;
    RsStudio *studio;
    RsPartFunc part;
    GPtrArray *rows;
};

G_DEFINE_FINAL_TYPE(RsFieldForm, rs_field_form, GTK_TYPE_BOX)

static const char *text_of(const Row *row)
{
    if (GTK_IS_CHECK_BUTTON(row->control))
        return gtk_check_button_get_active(GTK_CHECK_BUTTON(row->control)) ? "yes" : "";
    if (!GTK_IS_DROP_DOWN(row->control))
        return gtk_editable_get_text(GTK_EDITABLE(row->control));
    GtkDropDown *list = GTK_DROP_DOWN(row->control);
    return gtk_drop_down_get_selected(list) == 0 ? "" : rs_pane_chosen(list);
}

static void on_entered(Row *row)
{
    RsStudio *studio = row->form->studio;
    if (!rs_pane_takes_input(studio) || !text_of(row))
        return;
    RsThemePart part = row->form->part(studio);
    g_autofree char *shown = rs_theme_field_get(studio->document, part, row->field);
    if (rs_theme_field_applies(studio->document, part, row->field) &&
        !g_str_equal(shown, text_of(row)))
        rs_studio_set_field(studio, part, row->field, text_of(row));
}

static GStrv words_of(const Row *row)
{
    GStrv words = g_strsplit(text_of(row), ",", -1);
    for (char **word = words; *word; word++)
        g_strstrip(*word);
    return words;
}

static void on_word_toggled(Row *row, GtkCheckButton *check)
{
    g_auto(GStrv) words = words_of(row);
    g_autoptr(GString) text = g_string_new(NULL);
    const char *toggled = gtk_check_button_get_label(check);
    for (char **word = words; *word; word++)
        if (!g_str_equal(*word, toggled))
            g_string_append_printf(text, "%s, ", *word);
    g_string_append(text, gtk_check_button_get_active(check) ? toggled : "");
    gtk_editable_set_text(GTK_EDITABLE(row->control), text->str);
    on_entered(row);
}

static void offer_words(GtkMenuButton *button, gpointer data)
{
    Row *row = data;
    RsStudio *studio = row->form->studio;
    g_auto(GStrv) choices = rs_theme_field_choices(studio->document, studio->markers, row->field);
    g_auto(GStrv) words = words_of(row);
    GtkWidget *list = gtk_box_new(GTK_ORIENTATION_VERTICAL, 0);
    for (char **choice = choices; *choice; choice++) {
        GtkWidget *check = g_object_new(GTK_TYPE_CHECK_BUTTON, "label", *choice, "active",
                                        g_strv_contains((const char *const *)words, *choice), NULL);
        g_signal_connect_swapped(check, "toggled", G_CALLBACK(on_word_toggled), row);
        gtk_box_append(GTK_BOX(list), check);
    }
    GtkWidget *scroller =
        g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", list, "hscrollbar-policy", GTK_POLICY_NEVER,
                     "propagate-natural-height", TRUE, "max-content-height", 280, NULL);
    gtk_menu_button_set_popover(button, g_object_new(GTK_TYPE_POPOVER, "child", scroller, NULL));
}

static GtkWidget *new_control(Row *row)
{
    const RsThemeField *field = row->field;
    GtkWidget *control = NULL;
    const char *signal = "activate";
    if (field->type == RS_THEME_FIELD_FLAG) {
        control = gtk_check_button_new();
        signal = "toggled";
    } else if (field->type == RS_THEME_FIELD_CHOICE || field->type == RS_THEME_FIELD_SHAPE) {
        control = gtk_drop_down_new(NULL, NULL);
        rs_pane_keep_narrow(GTK_DROP_DOWN(control));
        signal = "notify::selected";
    } else {
        control = g_object_new(GTK_TYPE_ENTRY, "placeholder-text", field->usual, "width-chars", 6,
                               "max-width-chars", 6, NULL);
        GtkEventController *focus = gtk_event_controller_focus_new();
        g_signal_connect_swapped(focus, "leave", G_CALLBACK(on_entered), row);
        gtk_widget_add_controller(control, focus);
    }
    g_signal_connect_swapped(control, signal, G_CALLBACK(on_entered), row);
    g_object_set(control, "hexpand", TRUE, "tooltip-text", field->tip, NULL);
    rs_access_name(control, field->label);
    return control;
}

static Row *new_row(RsFieldForm *self, const RsThemeField *field)
{
    Row *row = g_new(Row, 1);
    *row = (Row){self, field, gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 4)};
    gtk_box_append(GTK_BOX(row->box), g_object_new(GTK_TYPE_LABEL, "label", field->label, "xalign",
                                                   0.0, "width-request", LABEL_WIDTH, NULL));
    gtk_box_append(GTK_BOX(row->box), row->control = new_control(row));
    if (g_strcmp0(field->choices, "@sets") == 0) {
        g_autofree char *tip = g_strdup_printf("Choose the markers for “%s”", field->label);
        GtkWidget *button = g_object_new(GTK_TYPE_MENU_BUTTON, "tooltip-text", tip, NULL);
        gtk_menu_button_set_create_popup_func(GTK_MENU_BUTTON(button), offer_words, row, NULL);
        rs_access_name(button, tip);
        gtk_box_append(GTK_BOX(row->box), button);
    }
    return row;
}

static void show_choice(const Row *row, const char *text)
{
    RsStudio *studio = row->form->studio;
    g_auto(GStrv) known = rs_theme_field_choices(studio->document, studio->markers, row->field);
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_addv(builder, (const char **)known);
    if (*text && !g_strv_contains((const char *const *)known, text))
        g_strv_builder_add(builder, text);
    g_auto(GStrv) choices = g_strv_builder_end(builder);
    rs_pane_offer(GTK_DROP_DOWN(row->control), (const char *const *)choices,
                  *text ? text : *choices);
}

/* Returns whether the field has a value. */
static gboolean show_row(const Row *row, RsThemePart part)
{
    g_autofree char *text = rs_theme_field_get(row->form->studio->document, part, row->field);
    if (GTK_IS_CHECK_BUTTON(row->control))
        gtk_check_button_set_active(GTK_CHECK_BUTTON(row->control), *text);
    else if (GTK_IS_DROP_DOWN(row->control))
        show_choice(row, text);
    else if (!g_str_equal(text, text_of(row)))
        gtk_editable_set_text(GTK_EDITABLE(row->control), text);
    return *text;
}

/* A fold's title is bold while one of its fields has a value. */
static void refresh(RsFieldForm *self)
{
    RsThemePart part = self->part(self->studio);
    gboolean any_shown = FALSE, any_set = FALSE;
    for (guint i = 0; i < self->rows->len; i++) {
        const Row *row = self->rows->pdata[i];
        gboolean applies = rs_theme_field_applies(self->studio->document, part, row->field);
        gtk_widget_set_visible(row->box, applies);
        any_shown |= applies;
        any_set |= applies && show_row(row, part);
        if (i + 1 < self->rows->len && ((Row *)self->rows->pdata[i + 1])->fold == row->fold)
            continue;
        if (row->fold) {
            gtk_widget_set_visible(row->fold, any_shown);
            rs_display_style(gtk_expander_get_label_widget(GTK_EXPANDER(row->fold)), "studio-set",
                             any_set);
        }
        any_shown = any_set = FALSE;
    }
}

static GtkWidget *add_fold(RsFieldForm *self, const char *title)
{
    GtkWidget *content = g_object_new(GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL,
                                      "spacing", 4, "margin-top", 4, "margin-bottom", 6, NULL);
    GtkWidget *fold = g_object_new(GTK_TYPE_EXPANDER, "label", title, "child", content, NULL);
    gtk_box_append(GTK_BOX(self), fold);
    return fold;
}

static void finalize(GObject *object)
{
    g_ptr_array_unref(RS_FIELD_FORM(object)->rows);
    G_OBJECT_CLASS(rs_field_form_parent_class)->finalize(object);
}

static void rs_field_form_class_init(RsFieldFormClass *class)
{
    G_OBJECT_CLASS(class)->finalize = finalize;
}

static void rs_field_form_init(RsFieldForm *self)
{
    self->rows = g_ptr_array_new_with_free_func(g_free);
    gtk_widget_add_css_class(GTK_WIDGET(self), "studio-form");
}

GtkWidget *rs_field_form_new(RsStudio *studio, RsPartFunc part, guint types, guint content)
{
    RsFieldForm *self = g_object_new(rs_field_form_get_type(), "orientation",
                                     GTK_ORIENTATION_VERTICAL, "spacing", 4, NULL);
    self->studio = studio;
    self->part = part;
    const Row *last = NULL;
    for (const RsThemeField *field = rs_theme_fields(); field->label; field++) {
        if (!(field->parts & types) || !(content & (field->group ? RS_FORM_FOLDS : RS_FORM_PLAIN)))
            continue;
        Row *row = new_row(self, field);
        if (field->group)
            row->fold = last && g_strcmp0(last->field->group, field->group) == 0
                            ? last->fold
                            : add_fold(self, field->group);
        GtkBox *place =
            GTK_BOX(row->fold ? gtk_expander_get_child(GTK_EXPANDER(row->fold)) : GTK_WIDGET(self));
        gtk_box_append(place, row->box);
        if (field->type == RS_THEME_FIELD_SHAPE)
            gtk_box_append(place, rs_collider_pad_new(studio, part));
        g_ptr_array_add(self->rows, row);
        last = row;
    }
    rs_follow(self, studio, "changed", refresh);
    return GTK_WIDGET(self);
}
