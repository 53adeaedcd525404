/* "Sometimes…", for cells and for objects. */
#include "editor/dialog.h"
#include "editor/room/roll_panels.h"
#include "session/room/roll_edits.h"

typedef struct {
    RsDialog *dialog;
    RsRoomEditing *editing;
    gunichar replaces;
    RsRect area;
    guint8 markers[RS_MARKERS_MAX + 1]; /* of each choice of cells; RS_OUTSIDE for all */
    GtkWidget *outcomes, *rest;         /* only a pick has the second */
    GStrv names;
} Form;

static void form_free(gpointer data)
{
    g_strfreev(((Form *)data)->names);
    g_free(data);
}

static Form *form_new(GtkWidget *parent, RsRoomEditing *editing, const char *file)
{
    Form *form = g_new0(Form, 1);
    form->dialog = rs_dialog_new(parent, "Sometimes", "Apply", file);
    form->editing = editing;
    rs_dialog_own(form->dialog, form, form_free);
    GtkWindow *window = GTK_WINDOW(form->dialog);
    gtk_window_set_focus(window, gtk_window_get_default_widget(window)); /* so that Enter applies */
    return form;
}

static gpointer get(Form *form, const char *id)
{
    return rs_dialog_get(form->dialog, id);
}

static int number(Form *form, const char *id)
{
    gtk_spin_button_update(get(form, id));
    return gtk_spin_button_get_value_as_int(get(form, id));
}

/* The first `picked` are a pick's own; 0 for another way. */
static void show_odds(Form *form, const RsOdds *odds, guint count, guint picked)
{
    const char **names = (const char **)form->names;
    form->outcomes = rs_odds_list_new(names, odds, picked ? picked : count);
    form->rest = picked ? rs_odds_list_new(names, odds + picked, count - picked) : NULL;
    adw_bin_set_child(get(form, "outcomes"), form->outcomes);
    adw_bin_set_child(get(form, "rest"), form->rest);
}

/* Returns how many of them are picked. */
static guint read_odds(Form *form, GArray *odds)
{
    rs_odds_list_read(form->outcomes, odds);
    guint picked = form->rest ? odds->len : 0;
    if (form->rest)
        rs_odds_list_read(form->rest, odds);
    return picked;
}

static void on_way(Form *form)
{
    static const char *const meanings[] = {
        "Each cell is rolled alone.",
        "All of the cells get the same outcome. Objects and parts can be tied to it.",
        "So many of the cells get one of these, and the others one of the rest.",
        "Outcomes are dealt to groups of cells, as many of each as its weight. Paint the groups.",
    };
    guint way = gtk_drop_down_get_selected(get(form, "way"));
    gtk_label_set_text(get(form, "meaning"), meanings[way]);
    gtk_widget_set_visible(get(form, "count_row"), way == RS_ROLL_PICK);
    gtk_widget_set_visible(get(form, "groups_row"), way == RS_ROLL_SHUFFLE);
    gtk_widget_set_visible(get(form, "else"), way == RS_ROLL_PICK);
    if ((way == RS_ROLL_PICK) == (form->rest != NULL))
        return;
    g_autoptr(GArray) odds = rs_odds_new();
    read_odds(form, odds);
    if (odds->len == 1)
        rs_odds_add(odds, "floor");
    show_odds(form, &g_array_index(odds, RsOdds, 0), odds->len,
              way == RS_ROLL_PICK ? odds->len - 1 : 0);
}

static void on_confirm(Form *form)
{
    RsPainter *painter = form->editing->painter;
    guint8 marker = form->markers[gtk_drop_down_get_selected(get(form, "cells"))];
    g_autoptr(GArray) cells =
        rs_roll_cells_in(rs_room_editing_room(form->editing), form->area, marker);
    g_autoptr(GArray) outcomes = rs_odds_new();
    RsRoll roll = {NULL, gtk_drop_down_get_selected(get(form, "way")), outcomes};
    roll.picked = read_odds(form, outcomes);
    roll.least = MIN(number(form, "least"), number(form, "most"));
    roll.most = MAX(number(form, "least"), number(form, "most"));
    g_autoptr(GError) error = NULL;
    gunichar character = rs_roll_edit_apply(
        painter->document, &(RsRollEdit){form->replaces, roll, number(form, "groups"), cells},
        &error);
    rs_dialog_complain(form->dialog, error);
    if (!character)
        return;
    rs_painter_choose_roll(painter, form->replaces ? form->replaces : character);
    gtk_window_destroy(GTK_WINDOW(form->dialog));
}

/* Returns the marker that the roll is most likely about: the commonest that is not floor. */
static guint8 offer_cells(Form *form, const RsRoom *room)
{
    guint counts[RS_MARKERS_MAX] = {0}, total = 0, choices = 1, most = 0;
    guint8 subject = RS_PIT;
    RS_RECT_EACH (cell, form->area)
        counts[rs_room_get(room, cell.x, cell.y)]++;
    g_autoptr(GtkStringList) list = gtk_string_list_new(NULL);
    for (int marker = RS_WALL; marker < room->markers->count; marker++) {
        if (!counts[marker])
            continue;
        g_autofree char *text =
            g_strdup_printf("Only %s (%u)", room->markers->markers[marker].name, counts[marker]);
        gtk_string_list_append(list, text);
        form->markers[choices++] = marker;
        total += counts[marker];
        if (marker != RS_FLOOR && counts[marker] > most)
            most = counts[subject = marker];
    }
    g_autofree char *all = g_strdup_printf("All selected (%u)", total);
    gtk_string_list_splice(list, 0, 0, (const char *[]){all, NULL});
    gtk_drop_down_set_model(get(form, "cells"), G_LIST_MODEL(list));
    gtk_widget_set_visible(get(form, "cells_row"), choices > 2);
    /* A box around pillars means the pillars, not the floor between them. */
    if (choices == 3 && counts[RS_FLOOR])
        gtk_drop_down_set_selected(get(form, "cells"), form->markers[1] == subject ? 1 : 2);
    return subject;
}

static GStrv list_outcomes(const RsRoom *room, const RsRoll *own)
{
    g_autoptr(GStrvBuilder) names = g_strv_builder_new();
    for (int marker = RS_WALL; marker < room->markers->count; marker++)
        g_strv_builder_add(names, room->markers->markers[marker].name);
    RS_ARRAY_EACH (const RsRoll, roll, room->rolls) {
        for (const char *at = roll->characters; roll != own && *at; at = g_utf8_next_char(at)) {
            g_autofree char *name = g_utf8_substring(at, 0, 1);
            g_strv_builder_add(names, name);
        }
    }
    return g_strv_builder_end(names);
}

void rs_roll_dialog_open(GtkWidget *parent, RsRoomEditing *editing, gunichar character)
{
    const RsRoom *room = rs_room_editing_room(editing);
    const RsRoll *roll = character ? rs_room_find_roll(room, character) : NULL;
    Form *form = form_new(parent, editing, "room_roll_dialog");
    form->replaces = roll ? character : 0;
    form->area = roll ? (RsRect){0} : rs_selection_cells(editing->painter->selection);
    const RsOdds fresh[] = {{room->markers->markers[offer_cells(form, room)].name, 1},
                            {room->markers->markers[RS_FLOOR].name, 1}};
    form->names = list_outcomes(room, roll);
    if (!roll) {
        show_odds(form, fresh, G_N_ELEMENTS(fresh), 0);
    } else {
        show_odds(form, &g_array_index(roll->outcomes, RsOdds, 0), roll->outcomes->len,
                  roll->picked);
        gtk_drop_down_set_selected(get(form, "way"), roll->mode);
        gtk_spin_button_set_value(get(form, "least"), roll->picked ? roll->least : 1);
        gtk_spin_button_set_value(get(form, "most"), roll->picked ? roll->most : 1);
        gtk_spin_button_set_value(get(form, "groups"), (double)g_utf8_strlen(roll->characters, -1));
    }
    rs_dialog_connect(form->dialog, "way", "notify::selected", G_CALLBACK(on_way));
    g_signal_connect_swapped(form->dialog, "confirm", G_CALLBACK(on_confirm), form);
    on_way(form);
    gtk_window_present(GTK_WINDOW(form->dialog));
}

static void on_confirm_objects(Form *form)
{
    RsObjectSelection *selection = form->editing->painter->objects;
    g_autoptr(GArray) kinds = rs_odds_new();
    g_autoptr(GArray) objects = rs_object_selection_objects(selection);
    rs_odds_list_read(form->outcomes, kinds);
    gboolean has_kind = FALSE;
    RS_ARRAY_EACH (const RsOdds, kind, kinds)
        has_kind |= kind->weight > 0 && !g_str_equal(kind->name, RS_NOTHING);
    if (!has_kind) {
        rs_dialog_say(form->dialog, "Give a kind a weight above 0, or delete the object.");
        return;
    }
    g_autofree char *joined = rs_roll_join_kinds(kinds);
    RS_ARRAY_EACH (RsObject, object, objects) {
        rs_text_set(&object->kind, joined);
        rs_object_set(object, "when", rs_when_choice_get(get(form, "when")));
    }
    rs_object_selection_replace(selection, "Sometimes", objects);
    gtk_window_destroy(GTK_WINDOW(form->dialog));
}

void rs_roll_dialog_open_objects(GtkWidget *parent, RsRoomEditing *editing)
{
    const RsRoom *room = rs_room_editing_room(editing);
    const RsObject *object = &g_array_index(
        room->objects, RsObject, g_array_index(editing->painter->objects->places, guint, 0));
    Form *form = form_new(parent, editing, "room_object_roll_dialog");
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    g_ptr_array_add(names, RS_NOTHING);
    RS_PTR_ARRAY_EACH (const RsKind, kind, room->markers->kinds->kinds)
        if (!kind->is_abstract && !g_str_equal(kind->name, "door"))
            g_ptr_array_add(names, (gpointer)kind->name);
    g_ptr_array_add(names, NULL);
    g_autoptr(GArray) kinds = rs_odds_split(object->kind);
    form->outcomes =
        rs_odds_list_new((const char **)names->pdata, &g_array_index(kinds, RsOdds, 0), kinds->len);
    adw_bin_set_child(get(form, "outcomes"), form->outcomes);
    rs_when_choice_show(get(form, "when"), room, object->when);
    g_signal_connect_swapped(form->dialog, "confirm", G_CALLBACK(on_confirm_objects), form);
    gtk_window_present(GTK_WINDOW(form->dialog));
}
