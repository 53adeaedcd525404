/* The controls that the forms of rolls, objects and slots share. */
#include "editor/access.h"
#include "editor/display.h"
#include "editor/room/roll_panels.h"
#include "editor/widget.h"
#include "session/room/roll_edits.h"

#define MOST_WEIGHT 1e6

G_DECLARE_FINAL_TYPE(RsOddsList, rs_odds_list, RS, ODDS_LIST, GtkBox)

struct _RsOddsList {
    GtkBox parent;
    GStrv names;
    GtkWidget *rows, *add;
};

RS_DEFINE_TEMPLATE_TYPE(RsOddsList, rs_odds_list, GTK_TYPE_BOX)

static gpointer part_of(GtkWidget *row, const char *name)
{
    return g_object_get_data(G_OBJECT(row), name);
}

static const char *chosen_text(GtkDropDown *choice)
{
    return gtk_string_object_get_string(gtk_drop_down_get_selected_item(choice));
}

void rs_odds_list_read(GtkWidget *list, GArray *odds)
{
    for (GtkWidget *row = gtk_widget_get_first_child(RS_ODDS_LIST(list)->rows); row;
         row = gtk_widget_get_next_sibling(row)) {
        gtk_spin_button_update(part_of(row, "weight"));
        RsOdds one = {g_strdup(chosen_text(part_of(row, "name"))),
                      gtk_spin_button_get_value(part_of(row, "weight"))};
        g_array_append_val(odds, one);
    }
}

static void show_shares(RsOddsList *self)
{
    GtkWidget *first = gtk_widget_get_first_child(self->rows);
    double total = 0;
    int count = 0;
    for (GtkWidget *row = first; row; row = gtk_widget_get_next_sibling(row), count++)
        total += gtk_spin_button_get_value(part_of(row, "weight"));
    for (GtkWidget *row = first; row; row = gtk_widget_get_next_sibling(row)) {
        double weight = gtk_spin_button_get_value(part_of(row, "weight"));
        rs_display_text(part_of(row, "share"), "%.3g%%", total > 0 ? 100 * weight / total : 0);
        gtk_widget_set_sensitive(part_of(row, "remove"), count > 1);
    }
    gtk_widget_set_sensitive(self->add, count < RS_ROLL_MAX);
}

static void on_remove(RsOddsList *self, GtkWidget *button)
{
    gtk_widget_grab_focus(self->add);
    gtk_box_remove(GTK_BOX(self->rows), gtk_widget_get_parent(button));
    show_shares(self);
}

/* A whole number needs no decimals. */
static gboolean on_output(GtkSpinButton *spin)
{
    g_autofree char *text = g_strdup_printf("%.10g", gtk_spin_button_get_value(spin));
    gtk_editable_set_text(GTK_EDITABLE(spin), text);
    return TRUE;
}

static gpointer put(GtkWidget *row, const char *name, GtkWidget *part)
{
    gtk_box_append(GTK_BOX(row), part);
    g_object_set_data(G_OBJECT(row), name, part);
    return part;
}

static void add_row(RsOddsList *self, const RsOdds *odds)
{
    GtkWidget *row = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 6);
    GtkWidget *name = put(row, "name", gtk_drop_down_new_from_strings((const char **)self->names));
    guint place = 0;
    while (self->names[place] && !g_str_equal(self->names[place], odds->name))
        place++;
    if (!self->names[place])
        gtk_string_list_append(GTK_STRING_LIST(gtk_drop_down_get_model(GTK_DROP_DOWN(name))),
                               odds->name);
    g_object_set(name, "selected", place, "hexpand", TRUE, NULL);
    rs_access_name(name, "Outcome");
    GtkWidget *weight =
        put(row, "weight", gtk_spin_button_new_with_range(0, MAX(MOST_WEIGHT, odds->weight), 1));
    g_signal_connect(weight, "output", G_CALLBACK(on_output), NULL);
    g_object_set(weight, "digits", 4, "width-chars", 4, "max-width-chars", 4, "value", odds->weight,
                 "tooltip-text", "Weight", NULL);
    put(row, "share", g_object_new(GTK_TYPE_LABEL, "width-chars", 6, "xalign", 1.0, NULL));
    GtkWidget *remove = put(row, "remove",
                            g_object_new(GTK_TYPE_BUTTON, "icon-name", "user-trash-symbolic",
                                         "tooltip-text", "Remove", "has-frame", FALSE, NULL));
    gtk_box_append(GTK_BOX(self->rows), row);
    rs_follow(self, weight, "value-changed", show_shares);
    rs_follow(self, remove, "clicked", on_remove);
    show_shares(self);
}

/* The first name that no row has yet. */
static void on_add(RsOddsList *self)
{
    g_autoptr(GArray) odds = rs_odds_new();
    g_autoptr(GHashTable) taken = g_hash_table_new(g_str_hash, g_str_equal);
    rs_odds_list_read(GTK_WIDGET(self), odds);
    RS_ARRAY_EACH (const RsOdds, one, odds)
        g_hash_table_add(taken, one->name);
    GStrv name = self->names;
    while (name[1] && g_hash_table_contains(taken, *name))
        name++;
    add_row(self, &(RsOdds){*name, 1});
}

static void finalize(GObject *object)
{
    g_strfreev(RS_ODDS_LIST(object)->names);
    G_OBJECT_CLASS(rs_odds_list_parent_class)->finalize(object);
}

static void rs_odds_list_class_init(RsOddsListClass *class)
{
    G_OBJECT_CLASS(class)->finalize = finalize;
    rs_template(class, "room_odds_list.ui");
    rs_template_children(class, RsOddsList, rows, add);
    rs_template_handlers(class, on_add);
}

GtkWidget *rs_odds_list_new(const char *const *names, const RsOdds *odds, guint count)
{
    RsOddsList *self = g_object_new(rs_odds_list_get_type(), NULL);
    self->names = g_strdupv((GStrv)names);
    for (guint i = 0; i < count; i++)
        add_row(self, &odds[i]);
    return GTK_WIDGET(self);
}

void rs_when_choice_show(GtkDropDown *choice, const RsRoom *room, const char *when)
{
    g_auto(GStrv) whens = rs_roll_list_whens(room, when);
    g_autofree const char **texts = g_new0(const char *, g_strv_length(whens) + 2);
    guint place = 0;
    texts[0] = "Always";
    for (guint i = 0; whens[i]; i++) {
        texts[i + 1] = whens[i];
        place = g_strcmp0(whens[i], when) == 0 ? i + 1 : place;
    }
    rs_display_choices(choice, texts);
    gtk_drop_down_set_selected(choice, place);
    gtk_widget_set_sensitive(GTK_WIDGET(choice), whens[0] != NULL);
}

const char *rs_when_choice_get(GtkDropDown *choice)
{
    return gtk_drop_down_get_selected(choice) ? chosen_text(choice) : NULL;
}
