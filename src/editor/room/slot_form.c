#include "editor/display.h"
#include "editor/room/roll_panels.h"
#include "editor/widget.h"
#include "roll/roll.h"
#include "session/room/slot_edits.h"

G_DECLARE_FINAL_TYPE(RsSlotForm, rs_slot_form, RS, SLOT_FORM, GtkBox)

struct _RsSlotForm {
    GtkBox parent;
    RsRoomEditing *editing;
    gboolean showing; /* the controls are being set */
    GtkWidget *nothing, *details, *fault, *users;
    GtkDropDown *source, *turn, *when;
    GtkSpinButton *chance;
    GPtrArray *sources; /* for each choice, "#" and a tag, or "/" and a file */
};

RS_DEFINE_TEMPLATE_TYPE(RsSlotForm, rs_slot_form, GTK_TYPE_BOX)

static const struct {
    const char *name;
    guint8 turns;
} turns[] = {
    {"As painted", RS_TURNS_NONE},
    {"Any way", RS_TURNS_ANY},
    {"90°", 1 << RS_TURN_90},
    {"180°", 1 << RS_TURN_180},
    {"270°", 1 << RS_TURN_270},
    {"Flipped in x", 1 << RS_TURN_FLIP_X},
    {"Flipped in y", 1 << RS_TURN_FLIP_Y},
};

static void show_turn(RsSlotForm *self, const RsPartSlot *slot)
{
    const char *names[G_N_ELEMENTS(turns) + 2] = {NULL};
    guint place = G_N_ELEMENTS(turns);
    for (guint i = 0; i < G_N_ELEMENTS(turns); i++) {
        names[i] = turns[i].name;
        place = turns[i].turns == slot->turns ? i : place;
    }
    if (!names[place])
        names[place] = "Other turns";
    rs_display_choices(self->turn, names);
    gtk_drop_down_set_selected(self->turn, place);
}

static void show_sources(RsSlotForm *self, const RsPartSlot *slot)
{
    RsSession *session = self->editing->workspace->session;
    g_autofree char *own =
        g_strconcat(slot->tag ? "#" : "/", slot->tag ? slot->tag : slot->file, NULL);
    g_clear_pointer(&self->sources, g_ptr_array_unref);
    self->sources = rs_catalog_list_parts(rs_session_catalog(session), slot->cells);
    guint place = self->sources->len;
    if (!g_ptr_array_find_with_equal_func(self->sources, own, g_str_equal, &place))
        g_ptr_array_add(self->sources, g_steal_pointer(&own));
    g_auto(GStrv) names = g_new0(char *, self->sources->len + 1);
    for (guint i = 0; i < self->sources->len; i++) {
        char *text = self->sources->pdata[i];
        g_autofree char *title = rs_slot_title(&(RsPartSlot){.file = text + 1});
        names[i] = *text == '#' ? g_strconcat("Any ", text, NULL) : g_utf8_make_valid(title, -1);
    }
    rs_display_choices(self->source, (const char **)names);
    gtk_drop_down_set_selected(self->source, place);
}

static void update(RsSlotForm *self)
{
    const RsRoom *room = rs_room_editing_room(self->editing);
    const RsPartSlot *slot = rs_painter_slot(self->editing->painter);
    gtk_widget_set_visible(self->nothing, !slot);
    gtk_widget_set_visible(self->details, slot != NULL);
    if (!slot)
        return;
    g_autofree char *fault = rs_slot_fault(room, slot);
    const RsPart *part = slot->parts && slot->parts->len == 1 ? slot->parts->pdata[0] : NULL;
    rs_display_text(self->fault, "%s", fault ? fault : "");
    gtk_widget_set_visible(self->fault, fault != NULL);
    rs_part_users_show(self->users, part ? part->room->path : NULL);
    if (self->showing)
        return;
    self->showing = TRUE;
    show_sources(self, slot);
    show_turn(self, slot);
    gtk_spin_button_set_value(self->chance, 100 * slot->chance);
    rs_when_choice_show(self->when, room, slot->when);
    self->showing = FALSE;
}

/* The control that was changed keeps its choices while it reports. */
static void put(RsSlotForm *self, const RsPartSlot *slot)
{
    RsPainter *painter = self->editing->painter;
    self->showing = TRUE;
    rs_slot_put(painter->document, "Change Part", painter->slot, slot);
    self->showing = FALSE;
}

static void on_choice(RsSlotForm *self, GParamSpec *spec, GtkDropDown *choice)
{
    const RsPartSlot *selected = self->editing ? rs_painter_slot(self->editing->painter) : NULL;
    guint place = gtk_drop_down_get_selected(choice);
    if (self->showing || !selected || place == GTK_INVALID_LIST_POSITION)
        return;
    RsPartSlot slot = *selected;
    if (choice == self->source) {
        char *text = self->sources->pdata[place];
        slot.tag = *text == '#' ? text + 1 : NULL;
        slot.file = slot.tag ? NULL : text + 1;
    } else if (choice == self->when) {
        slot.when = (char *)rs_when_choice_get(choice);
    } else if (place < G_N_ELEMENTS(turns)) {
        rs_slot_set_turns(&slot, turns[place].turns);
    }
    put(self, &slot);
}

static void on_chance(RsSlotForm *self)
{
    const RsPartSlot *selected = self->editing ? rs_painter_slot(self->editing->painter) : NULL;
    if (self->showing || !selected)
        return;
    RsPartSlot slot = *selected;
    slot.chance = gtk_spin_button_get_value(self->chance) / 100;
    put(self, &slot);
}

static void on_map(RsSlotForm *self)
{
    if (!g_object_get_data(G_OBJECT(self), "follows"))
        rs_follow(self, rs_session_catalog(self->editing->workspace->session), "summarised",
                  update);
    g_object_set_data(G_OBJECT(self), "follows", self);
}

static void finalize(GObject *object)
{
    g_clear_pointer(&RS_SLOT_FORM(object)->sources, g_ptr_array_unref);
    G_OBJECT_CLASS(rs_slot_form_parent_class)->finalize(object);
}

static void rs_slot_form_class_init(RsSlotFormClass *class)
{
    G_OBJECT_CLASS(class)->finalize = finalize;
    rs_template(class, "room_slot_form.ui");
    rs_template_children(class, RsSlotForm, nothing, details, fault, source, turn, when, chance);
    rs_template_handlers(class, on_choice, on_chance, on_map);
}

GtkWidget *rs_slot_form_new(RsRoomEditing *editing)
{
    RsSlotForm *self = g_object_new(rs_slot_form_get_type(), NULL);
    self->editing = editing;
    self->users = rs_part_users_new(editing->workspace);
    gtk_box_append(GTK_BOX(self->details), self->users);
    rs_follow(self, editing->painter, "options-changed", update);
    rs_follow(self, editing->workspace->session, "room-changed", update);
    return GTK_WIDGET(self);
}
