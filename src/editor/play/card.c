#include "editor/play/card.h"

#include "editor/display.h"
#include "editor/widget.h"
#include "play/keyword.h"
#include "play/locks.h"

struct _RsCard {
    GtkBox parent;
    GtkWidget *title, *sort, *picture, *text;
    GtkWidget *numbers, *health_icon, *health, *attack_icon, *attack;
};

RS_DEFINE_TEMPLATE_TYPE(RsCard, rs_card, GTK_TYPE_BOX)

/* `style` is also its colour, in play.css. */
static void show(RsCard *self, const RsStage *stage, const char *style, const char *sort,
                 const char *title, RsSpriteLook look, const char *text)
{
    gtk_widget_add_css_class(GTK_WIDGET(self), style);
    rs_display_title(self->title, title);
    rs_display_text(self->sort, "%s", sort);
    rs_display_text(self->text, "%s", text);
    rs_sprites_show_look(stage->sprites, look, GTK_IMAGE(self->picture));
}

void rs_card_show_thing(RsCard *self, const RsStage *stage, const RsThing *thing)
{
    static const char *const roles[] = {"player", "monster", "item", "feature"};
    const RsGame *game = stage->playtest->game;
    const RsThingKind *kind = thing->kind;
    const char *sort = g_ptr_array_find(game->cards.own, kind, NULL) ? "yours" : roles[kind->role];
    g_autofree char *text = rs_keyword_describe(game, thing);
    g_autofree char *title = rs_thing_title(thing);
    show(self, stage, sort, sort, title, rs_sprites_look(stage->sprites, thing), text);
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
    show(self, stage, "yours", sort, sample.kind->title, (RsSpriteLook){sample.kind->sprite}, text);
}

static void show_way(RsCard *self, const RsStage *stage, const RsChamberWay *way)
{
    const RsGame *game = stage->playtest->game;
    const RsBoard *board = game->board;
    const RsGate *gate = way->gate < 0 ? NULL : rs_gates_gate(board->gates, way->gate);
    gboolean visited = rs_chambers_get(game->cards.chambers, way->to)->is_visited;
    RsBar bar = rs_locks_bar(board, way->gate);
    const char *sort = gate && gate->to ? "passage" : "door";
    RsSpriteLook look = {bar == RS_BAR_NEEDS_LEVER ? "lock" : sort};
    gboolean is_locked = gate && rs_locks_is_locked(board, way->gate);
    if (is_locked)
        look = rs_look_of_key("lock", rs_gates_name(board->gates, gate->lock));
    g_autofree char *why = bar == RS_BAR_NONE && !is_locked
                               ? g_strdup(visited ? "You have been there." : "A new deck.")
                               : rs_locks_explain(board, way->gate, bar);
    g_autofree char *text =
        g_strconcat(why, gate && gate->is_one_way ? "\nOne way only." : "", NULL);
    g_autofree char *title = rs_cards_title(game, way->to);
    show(self, stage, visited || bar > RS_BAR_COSTS_KEY ? "feature" : "way", sort, title, look,
         text);
}

void rs_card_show_choice(RsCard *self, const RsStage *stage, const RsCardChoice *choice)
{
    const RsGame *game = stage->playtest->game;
    if (choice->type == RS_CHOICE_DOOR) {
        show_way(self, stage, choice->way);
    } else if (choice->type != RS_CHOICE_END) {
        show_reward(self, stage, choice);
    } else {
        const char *end = game->board->room->end_is_amulet ? "amulet" : "stairs";
        show(self, stage, "way", "the end", end, (RsSpriteLook){end},
             rs_game_on_last_level(game) ? "Take it to win." : "Down to the next level.");
    }
}

static void rs_card_class_init(RsCardClass *class)
{
    rs_template(class, "play_card.ui");
    rs_template_children(class, RsCard, title, sort, picture, text, numbers);
    rs_template_children(class, RsCard, health_icon, health, attack_icon, attack);
}
