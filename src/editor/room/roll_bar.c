#include "editor/display.h"
#include "editor/room/roll_panels.h"
#include "editor/widget.h"
#include "roll/roll.h"

G_DECLARE_FINAL_TYPE(RsRollBar, rs_roll_bar, RS, ROLL_BAR, GtkBox)

struct _RsRollBar {
    GtkBox parent;
    RsRoomEditing *editing;
    GtkWidget *rolling, *count, *users;
};

RS_DEFINE_TEMPLATE_TYPE(RsRollBar, rs_roll_bar, GTK_TYPE_BOX)

static void update(RsRollBar *self)
{
    const RsRoom *room = rs_room_editing_room(self->editing);
    const RsReview *review = self->editing->review;
    gboolean rolls = room && rs_room_rolls(room);
    gtk_widget_set_visible(self->rolling, rolls);
    rs_part_users_show(self->users, room && room->is_part ? room->path : NULL);
    if (!rolls)
        return;
    g_autofree char *count = rs_roll_describe_count(room);
    rs_display_style(self->count, "error", review->example != NULL);
    if (review->example)
        rs_display_text(self->count, "A roll with this problem");
    else if (review->rerolls)
        rs_display_text(self->count, "Seed %u · %s", room->seed + review->rerolls, count);
    else
        rs_display_text(self->count, "%s", count);
}

static void rs_roll_bar_class_init(RsRollBarClass *class)
{
    rs_template(class, "room_roll_bar.ui");
    rs_template_children(class, RsRollBar, rolling, count);
}

GtkWidget *rs_roll_bar_new(RsRoomEditing *editing)
{
    RsRollBar *self = g_object_new(rs_roll_bar_get_type(), NULL);
    RsSession *session = editing->workspace->session;
    self->editing = editing;
    self->users = rs_part_users_new(editing->workspace);
    gtk_box_prepend(GTK_BOX(self), self->users);
    rs_follow(self, session, "room-changed", update);
    rs_follow(self, editing->review, "roll-changed", update);
    rs_follow(self, editing->review, "changed", update);
    return GTK_WIDGET(self);
}
