#include "editor/play/card_track.h"

#include "editor/display.h"
#include "editor/drawing.h"
#include "editor/play/card.h"

#include <math.h>

#define PITCH (RS_CARD_WIDTH + 14)
#define LIFT 14 /* of the first card, or the choice pointed at */
#define MOST_CHOICES 5
#define EASE_A_SECOND 16

typedef struct {
    GtkWidget *card;
    gint64 key; /* a thing's id; below 0 for a choice */
    int index;  /* on the track or among the choices; -1 once it is leaving */
    /* x is from the middle of the row, and y up from its line. */
    double x, y, opacity;
    double to_x, to_y;
} Dealt;

struct _RsCardTrack {
    GtkWidget parent;
    const RsStage *stage;
    guint serial;
    GArray *dealt;
    int places;
};

G_DEFINE_FINAL_TYPE(RsCardTrack, rs_card_track, GTK_TYPE_WIDGET)

static void dealt_clear(gpointer dealt)
{
    gtk_widget_unparent(((Dealt *)dealt)->card);
}

static RsCard *deal(RsCardTrack *self, gint64 key, int index, int place, gboolean lifted)
{
    double x = (place - (self->places - 1) / 2.0) * PITCH;
    guint i = 0;
    while (i < self->dealt->len && g_array_index(self->dealt, Dealt, i).key != key)
        i++;
    if (i == self->dealt->len) {
        Dealt fresh = {g_object_new(RS_TYPE_CARD, "opacity", 0.0, NULL), key, .x = x + PITCH / 2.0};
        gtk_widget_set_parent(fresh.card, GTK_WIDGET(self));
        g_array_append_val(self->dealt, fresh);
    }
    Dealt *dealt = &g_array_index(self->dealt, Dealt, i);
    dealt->index = index;
    dealt->to_x = x;
    dealt->to_y = lifted ? LIFT : 0;
    rs_display_style(dealt->card, "first", lifted);
    return RS_CARD(dealt->card);
}

static void deal_choices(RsCardTrack *self, const RsGame *game)
{
    const GArray *choices = game->cards.choices;
    int chosen = (int)game->cards.chosen;
    self->places = MIN((int)choices->len, MOST_CHOICES);
    int first = CLAMP(chosen - MOST_CHOICES / 2, 0, (int)choices->len - self->places);
    for (int i = first; i < first + self->places; i++)
        rs_card_show_choice(
            deal(self, -1 - i - ((gint64)game->turns << 16), i, i - first, i == chosen),
            self->stage, &g_array_index(choices, RsCardChoice, i));
}

void rs_card_track_show(RsCardTrack *self, const RsStage *stage)
{
    const RsGame *game = stage->playtest->game;
    self->stage = stage;
    if (self->serial != stage->serial)
        g_array_set_size(self->dealt, 0);
    self->serial = stage->serial;
    RS_ARRAY_EACH (Dealt, dealt, self->dealt)
        dealt->index = -1;
    self->places = game->data->cards.track;
    for (int i = 0; i < MIN((int)game->in_play->len, self->places); i++) {
        const RsThing *thing = g_ptr_array_index(game->in_play, i);
        rs_card_show_thing(deal(self, thing->id, i, i, i == 0), stage, thing);
    }
    if (game->cards.choices->len)
        deal_choices(self, game);
}

static gboolean ease(double *value, double to, double share, double near)
{
    gboolean moves = *value != to;
    *value = fabs(to - *value) < near ? to : *value + (to - *value) * share;
    return moves;
}

void rs_card_track_advance(RsCardTrack *self, double seconds)
{
    double share = 1 - exp(-EASE_A_SECOND * seconds);
    gboolean moves = self->stage && rs_game_animation(self->stage->playtest->game);
    for (guint i = self->dealt->len; i > 0; i--) {
        Dealt *dealt = &g_array_index(self->dealt, Dealt, i - 1);
        gboolean stays = dealt->index >= 0;
        moves |= ease(&dealt->x, dealt->to_x, share, 0.5);
        moves |= ease(&dealt->y, stays ? dealt->to_y : RS_CARD_HEIGHT / 3.0, share, 0.5);
        moves |= ease(&dealt->opacity, stays, share, 0.05);
        gtk_widget_set_opacity(dealt->card, dealt->opacity);
        if (!stays && dealt->opacity == 0)
            g_array_remove_index(self->dealt, i - 1);
    }
    if (moves)
        gtk_widget_queue_allocate(GTK_WIDGET(self));
}

/* A card that strikes dips towards the player, and one that is struck shakes. */
static graphene_point_t jolt(RsCardTrack *self, const Dealt *dealt)
{
    const RsPlaytest *playtest = self->stage->playtest;
    const RsEvent *strike = playtest ? rs_playtest_animation(playtest, RS_ANIMATION_STRIKE) : NULL;
    if (strike && strike->subject->id == dealt->key)
        return GRAPHENE_POINT_INIT(0, 34 * sin(G_PI * playtest->progress));
    if (strike && strike->target->id == dealt->key)
        return GRAPHENE_POINT_INIT(9 * sin(3 * G_PI * playtest->progress), 0);
    return GRAPHENE_POINT_INIT(0, 0);
}

/* The whole row shrinks when it does not fit. */
static double scale_of(RsCardTrack *self)
{
    double width = gtk_widget_get_width(GTK_WIDGET(self));
    double height = gtk_widget_get_height(GTK_WIDGET(self));
    return MIN(1, MIN(width / (MAX(1, self->places) * PITCH), height / (RS_CARD_HEIGHT + LIFT)));
}

static void allocate(GtkWidget *widget, int width, int height, int baseline)
{
    RsCardTrack *self = RS_CARD_TRACK(widget);
    double scale = scale_of(self);
    RS_ARRAY_EACH (const Dealt, dealt, self->dealt) {
        graphene_point_t offset = jolt(self, dealt);
        int least_width = 0, least_height = 0;
        gtk_widget_measure(dealt->card, GTK_ORIENTATION_HORIZONTAL, -1, &least_width, NULL, NULL,
                           NULL);
        int card_width = MAX(least_width, RS_CARD_WIDTH);
        gtk_widget_measure(dealt->card, GTK_ORIENTATION_VERTICAL, card_width, &least_height, NULL,
                           NULL, NULL);
        graphene_point_t corner = GRAPHENE_POINT_INIT(
            round(width / 2.0 + (dealt->x + offset.x - RS_CARD_WIDTH / 2.0) * scale),
            round((LIFT - dealt->y + offset.y) * scale));
        gtk_widget_allocate(
            dealt->card, card_width, MAX(least_height, RS_CARD_HEIGHT), -1,
            gsk_transform_scale(gsk_transform_translate(NULL, &corner), scale, scale));
    }
}

static void snapshot_track(GtkWidget *widget, GtkSnapshot *snapshot)
{
    RsCardTrack *self = RS_CARD_TRACK(widget);
    const GdkRGBA line = {0.94F, 0.9F, 0.81F, 0.22F};
    double scale = scale_of(self);
    for (int place = 0; place < self->places; place++) {
        double left = (place - (self->places - 1) / 2.0) * PITCH - RS_CARD_WIDTH / 2.0;
        rs_drawing_outline(
            snapshot,
            GRAPHENE_RECT_INIT(round(gtk_widget_get_width(widget) / 2.0 + left * scale),
                               round(LIFT * scale), RS_CARD_WIDTH * scale, RS_CARD_HEIGHT * scale),
            10 * scale, 2, line);
    }
    GTK_WIDGET_CLASS(rs_card_track_parent_class)->snapshot(widget, snapshot);
}

static void measure(GtkWidget *widget, GtkOrientation orientation, int other, int *least,
                    int *natural, int *least_baseline, int *natural_baseline)
{
    *natural = orientation == GTK_ORIENTATION_VERTICAL ? RS_CARD_HEIGHT + LIFT : RS_CARD_WIDTH;
    *least = *natural / 2;
}

static void press(RsCardTrack *self, RsDirection direction)
{
    gtk_widget_activate_action(GTK_WIDGET(self), "play.press", "y", rs_game_key(direction));
}

static void take(RsCardTrack *self, int index)
{
    const RsGame *game = self->stage->playtest->game;
    const RsThing *first = rs_game_first_in_play(game);
    if (game->cards.choices->len && !rs_game_is_over(game)) {
        for (int i = (int)game->cards.chosen; i != index; i += index > i ? 1 : -1)
            press(self, index > i ? RS_EAST : RS_WEST);
        press(self, RS_NORTH);
    } else if (first && index == 0) {
        press(self, rs_thing_is_monster(first) ? RS_NORTH : RS_EAST);
    }
}

static void clicked(GtkGestureClick *click, int presses, double x, double y, RsCardTrack *self)
{
    GtkWidget *picked = gtk_widget_pick(GTK_WIDGET(self), x, y, GTK_PICK_DEFAULT);
    GtkWidget *card = picked ? gtk_widget_get_ancestor(picked, RS_TYPE_CARD) : NULL;
    RS_ARRAY_EACH (const Dealt, dealt, self->dealt) {
        if (dealt->card == card && dealt->index >= 0) {
            take(self, dealt->index);
            return;
        }
    }
}

static void dispose(GObject *object)
{
    g_clear_pointer(&RS_CARD_TRACK(object)->dealt, g_array_unref);
    G_OBJECT_CLASS(rs_card_track_parent_class)->dispose(object);
}

static void rs_card_track_class_init(RsCardTrackClass *class)
{
    G_OBJECT_CLASS(class)->dispose = dispose;
    GTK_WIDGET_CLASS(class)->measure = measure;
    GTK_WIDGET_CLASS(class)->snapshot = snapshot_track;
    GTK_WIDGET_CLASS(class)->size_allocate = allocate;
}

static void rs_card_track_init(RsCardTrack *self)
{
    self->dealt = RS_ARRAY_NEW(Dealt, dealt_clear);
    GtkGesture *click = gtk_gesture_click_new();
    g_signal_connect(click, "released", G_CALLBACK(clicked), self);
    gtk_widget_add_controller(GTK_WIDGET(self), GTK_EVENT_CONTROLLER(click));
}
