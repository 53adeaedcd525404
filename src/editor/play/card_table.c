#include "editor/play/card_table.h"

#include "editor/display.h"
#include "editor/play/card_track.h"
#include "editor/widget.h"

struct _RsCardTable {
    GtkBox parent;
    GtkWidget *heading, *detail, *track, *fight, *move, *wait, *take;
};

G_DEFINE_FINAL_TYPE(RsCardTable, rs_card_table, GTK_TYPE_BOX)

static void show_heading(RsCardTable *self, const RsGame *game)
{
    const RsCards *cards = &game->cards;
    g_autofree char *room = rs_cards_title(game, cards->chamber);
    if (!cards->choices->len)
        rs_display_title(self->heading, room);
    else if (g_array_index(cards->choices, RsCardChoice, 0).type >= RS_CHOICE_ADD)
        rs_display_title(self->heading, "Choose a card for later decks");
    else
        rs_display_title(self->heading, "Choose a way on");
    g_autoptr(GString) detail = g_string_new(NULL);
    g_string_printf(detail, "Deck %u · Discard %u · Graveyard %u", cards->deck->len,
                    cards->discards->len, game->graveyard->len);
    for (guint i = 0; i < cards->own->len; i++)
        g_string_append_printf(detail, "%s%s", i ? ", " : " · Your cards: ",
                               ((const RsThingKind *)cards->own->pdata[i])->title);
    rs_display_text(self->detail, "%s", detail->str);
}

void rs_card_table_show(RsCardTable *self, const RsStage *stage)
{
    const RsGame *game = stage->playtest->game;
    const RsThing *first = rs_game_first_in_play(game);
    gboolean choosing = game->cards.choices->len > 0;
    gboolean faced = first && rs_thing_is_monster(first);
    show_heading(self, game);
    rs_card_track_show(RS_CARD_TRACK(self->track), stage);
    gtk_widget_set_visible(self->take, choosing);
    gboolean searches = !first && rs_board_gate_count(game->board);
    gtk_widget_set_visible(self->wait, !choosing || searches);
    gtk_button_set_label(GTK_BUTTON(self->wait), searches ? "Search" : "Wait");
    gtk_widget_set_visible(self->move, !choosing);
    gtk_widget_set_visible(self->fight, faced);
    g_autofree char *run =
        faced ? g_strdup_printf("→  Run Past (−%d)", first->kind->pace ? first->attack : 0) : NULL;
    gtk_button_set_label(GTK_BUTTON(self->move), run ? run : "→  Move On");
}

void rs_card_table_advance(RsCardTable *self, double seconds)
{
    rs_card_track_advance(RS_CARD_TRACK(self->track), seconds);
}

static void rs_card_table_init(RsCardTable *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    GtkWidget *const buttons[] = {self->fight, self->move, self->wait, self->take};
    const char keys[] = {rs_game_key(RS_NORTH), rs_game_key(RS_EAST), RS_KEY_WAIT,
                         rs_game_key(RS_NORTH)};
    for (gsize i = 0; i < G_N_ELEMENTS(buttons); i++)
        g_object_set(buttons[i], "can-focus", FALSE, "action-target", g_variant_new_byte(keys[i]),
                     "action-name", "play.press", NULL);
}

static void rs_card_table_class_init(RsCardTableClass *class)
{
    g_type_ensure(RS_TYPE_CARD_TRACK);
    rs_template(class, "play_card_table.ui");
    rs_template_children(class, RsCardTable, heading, detail, track, fight, move, wait, take);
}
