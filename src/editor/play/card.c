#include "editor/play/card.h"

#include "editor/display.h"
#include "editor/widget.h"
#include "play/keyword.h"

struct _RsCard {
    GtkBox parent;
    GtkWidget *title, *sort, *picture, *text;
    GtkWidget *numbers, *health_icon, *health, *attack_icon, *attack;
};

RS_DEFINE_TEMPLATE_TYPE(RsCard, rs_card, GTK_TYPE_BOX)

/* `style` is also its colour, in play.css. */
static void show(RsCard *self, const RsStage *stage, const char *style, const char *sort,
                 const char *title, const char *sprite, const char *text)
{
    gtk_widget_add_css_class(GTK_WIDGET(self), style);
    rs_display_title(self->title, title);
    rs_display_text(self->sort, "%s", sort);
    rs_display_text(self->text, "%s", text);
    rs_sprites_show(stage->sprites, sprite, GTK_IMAGE(self->picture));
}

void rs_card_show_thing(RsCard *self, const RsStage *stage, const RsThing *thing)
{
    static const char *const roles[] = {"player", "monster", "item", "feature"};
    const RsGame *game = stage->playtest->game;
    const RsThingKind *kind = thing->kind;
    const char *sort = g_ptr_array_find(game->cards.own, kind, NULL) ? "yours" : roles[kind->role];
    g_autofree char *text = rs_keyword_describe(game, thing);
    show(self, stage, sort, sort, kind->title, kind->sprite, text);
    gtk_widget_set_visible(self->numbers, kind->role == RS_ROLE_MONSTER);
    rs_sprites_show(stage->sprites, "heart", GTK_IMAGE(self->health_icon));
    rs_sprites_show(stage->sprites, "sword", GTK_IMAGE(self->attack_icon));
    rs_display_text(self->health, "%d", thing->health);
    rs_display_text(self->attack, "%d", thing->attack);
}

static void show_reward(RsCard *self, const RsStage *stage, const RsCardChoice *choice)
{
    const RsGame *game = stage->playtest->game;
    gboolean upgrade = choice->type == RS_CHOICE_UPGRADE;
    RsThing sample = rs_thing_sample(game, upgrade ? choice->kind->upgrade : choice->kind);
    g_autofree char *text = rs_keyword_describe(game, &sample);
    g_autofree char *sort =
        upgrade ? g_strconcat("upgrade ", choice->kind->title, NULL) : g_strdup("add");
    show(self, stage, "yours", sort, sample.kind->title, sample.kind->sprite, text);
}

void rs_card_show_choice(RsCard *self, const RsStage *stage, const RsCardChoice *choice)
{
    const RsGame *game = stage->playtest->game;
    if (choice->type == RS_CHOICE_DOOR) {
        g_autofree char *title = rs_cards_room_title(game->board->level, choice->node);
        gboolean visited = g_array_index(game->cards.visited, gboolean, choice->node);
        show(self, stage, visited ? "feature" : "way", "door", title, "door",
             visited ? "You have been there." : "A new deck.");
    } else if (choice->type != RS_CHOICE_END) {
        show_reward(self, stage, choice);
    } else {
        const char *end = game->board->room->end_is_amulet ? "amulet" : "stairs";
        show(self, stage, "way", "the end", end, end,
             rs_game_on_last_level(game) ? "Take it to win." : "Down to the next level.");
    }
}

static void rs_card_class_init(RsCardClass *class)
{
    rs_template(class, "play_card.ui");
    rs_template_children(class, RsCard, title, sort, picture, text, numbers);
    rs_template_children(class, RsCard, health_icon, health, attack_icon, attack);
}
