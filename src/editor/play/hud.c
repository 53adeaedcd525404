#include "editor/play/hud.h"

#include "editor/display.h"
#include "editor/play/minimap.h"
#include "editor/widget.h"
#include "play/keyword.h"
#include "play/objects.h"

#define HEARTS 10
#define MESSAGES 4
#define KEY_ROWS 8

typedef struct {
    GtkWidget *button, *picture, *count;
} Slot;

struct _RsHud {
    GtkBox parent;
    GtkWidget *heart_row, *health, *fullness_icon, *fullness_bar, *fullness, *attack_icon, *attack;
    GtkWidget *level, *turn, *minimap, *message_list, *hint, *slot_row, *key_list, *inert;
    GtkWidget *hearts[HEARTS], *messages[MESSAGES];
    Slot slots[RS_INVENTORY_SLOTS];
};

G_DEFINE_FINAL_TYPE(RsHud, rs_hud, GTK_TYPE_BOX)

static void show_vitals(RsHud *self, const RsStage *stage)
{
    const RsGame *game = stage->playtest->game;
    const RsThing *player = game->player;
    int hearts = MIN(player->most_health, HEARTS);
    for (int i = 0; i < HEARTS; i++) {
        rs_sprites_show(stage->sprites,
                        i * player->most_health < player->health * hearts ? "heart" : "lost-heart",
                        GTK_IMAGE(self->hearts[i]));
        gtk_widget_set_visible(self->hearts[i], i < hearts);
    }
    rs_display_text(self->health, "Health %d/%d", player->health, player->most_health);
    rs_sprites_show(stage->sprites, "meat", GTK_IMAGE(self->fullness_icon));
    gtk_progress_bar_set_fraction(GTK_PROGRESS_BAR(self->fullness_bar),
                                  (double)game->fullness / game->data->fullness);
    rs_display_text(self->fullness, "Fullness %d", game->fullness);
    rs_sprites_show(stage->sprites, game->weapon ? game->weapon->kind->sprite : "dagger",
                    GTK_IMAGE(self->attack_icon));
    rs_display_text(self->attack, "Attack %d", rs_thing_strength(game, player));
}

static void show_slots(RsHud *self, const RsStage *stage)
{
    const RsGame *game = stage->playtest->game;
    RsSlot slots[RS_INVENTORY_SLOTS];
    int used = rs_thing_slots(game, slots);
    for (int i = 0; i < RS_INVENTORY_SLOTS; i++) {
        const Slot *slot = &self->slots[i];
        gtk_widget_set_visible(slot->button, i < MAX(used, 4));
        gtk_widget_set_can_target(slot->button, i < used);
        gtk_widget_set_visible(slot->count, i < used && slots[i].count > 1);
        g_autofree char *tip = NULL;
        if (i < used) {
            g_autofree char *text = rs_keyword_describe(game, slots[i].thing);
            tip = g_strdup_printf("%s\n%s", slots[i].thing->kind->title, text);
            rs_sprites_show(stage->sprites, slots[i].thing->kind->sprite, GTK_IMAGE(slot->picture));
            rs_display_text(slot->count, "%d", slots[i].count);
        } else {
            gtk_image_clear(GTK_IMAGE(slot->picture));
        }
        if (g_strcmp0(tip, gtk_widget_get_tooltip_text(slot->button)) != 0)
            gtk_widget_set_tooltip_text(slot->button, tip);
    }
}

static void add_key(RsHud *self, const RsStage *stage, const RsLockName *name, int count)
{
    GtkWidget *row = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 8);
    GtkWidget *picture = g_object_new(GTK_TYPE_IMAGE, "pixel-size", 16, NULL);
    GtkWidget *label =
        g_object_new(GTK_TYPE_LABEL, "ellipsize", PANGO_ELLIPSIZE_END, "max-width-chars", 28, NULL);
    gtk_box_append(GTK_BOX(row), picture);
    gtk_box_append(GTK_BOX(row), label);
    gtk_box_append(GTK_BOX(self->key_list), row);
    rs_sprites_show_look(stage->sprites, rs_look_of_key("key", name), GTK_IMAGE(picture));
    if (count > 1)
        rs_display_text(label, "Key: %s × %d", name->name, count);
    else
        rs_display_text(label, "Key: %s", name->name);
}

/* The newest names, where there are more than fit. */
static void show_keys(RsHud *self, const RsStage *stage)
{
    const RsGame *game = stage->playtest->game;
    for (GtkWidget *row; (row = gtk_widget_get_first_child(self->key_list));)
        gtk_box_remove(GTK_BOX(self->key_list), row);
    g_autoptr(GPtrArray) shown = g_ptr_array_new();
    for (guint i = game->inventory->len; i > 0 && shown->len < KEY_ROWS; i--) {
        const RsThing *key = g_ptr_array_index(game->inventory, i - 1);
        if (!key->opens || g_ptr_array_find(shown, key->opens, NULL))
            continue;
        g_ptr_array_add(shown, (gpointer)key->opens);
        add_key(self, stage, key->opens,
                game->board->held[rs_gates_key(game->board->gates, key->key)->name]);
    }
    gtk_widget_set_visible(self->key_list, shown->len > 0);
}

static void show_inert(RsHud *self, const RsGame *game)
{
    g_autofree char *names = rs_objects_inert_names(game);
    gtk_widget_set_visible(self->inert, names != NULL);
    if (names)
        rs_display_text(self->inert, "Inert, as game.json has no such thing: %s", names);
}

void rs_hud_show(RsHud *self, const RsStage *stage)
{
    static const char *const states[] = {"your move",  "your turn", "monsters’ turn",
                                         "next level", "game over", "victory"};
    const RsGame *game = stage->playtest->game;
    show_vitals(self, stage);
    show_slots(self, stage);
    show_keys(self, stage);
    show_inert(self, game);
    rs_display_text(self->level, "Dungeon Level: %d", game->depth + 1);
    rs_display_text(self->turn, "Turn %d · %d,%d · %s", game->turns, game->player->cell.x,
                    game->player->cell.y, states[game->state]);
    rs_minimap_show(RS_MINIMAP(self->minimap), stage);
    for (int age = 0; age < MESSAGES; age++) {
        const char *message = rs_game_message(game, age);
        gtk_label_set_label(GTK_LABEL(self->messages[age]), message ? message : "");
        gtk_widget_set_visible(self->messages[age], message != NULL);
    }
    gboolean hints = !game->turns && game->options.mode == RS_MODE_GRID;
    gtk_widget_set_visible(self->hint, hints);
    gtk_widget_set_opacity(self->message_list,
                           hints || game->message_count || gtk_widget_get_visible(self->inert));
}

static Slot add_slot(RsHud *self, char key)
{
    g_autoptr(GtkBuilder) parts = rs_build("play_hud_slot.ui");
    Slot slot = {rs_built(parts, "button"), rs_built(parts, "picture"), rs_built(parts, "count")};
    rs_display_text(rs_built(parts, "key"), "%c", key);
    g_object_set(slot.button, "action-target", g_variant_new_byte(key), "action-name", "play.press",
                 NULL);
    gtk_box_append(GTK_BOX(self->slot_row), slot.button);
    return slot;
}

static void rs_hud_init(RsHud *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    for (int i = 0; i < HEARTS; i++) {
        self->hearts[i] = g_object_new(GTK_TYPE_IMAGE, "pixel-size", 16, NULL);
        gtk_box_append(GTK_BOX(self->heart_row), self->hearts[i]);
    }
    for (int age = 0; age < MESSAGES; age++) {
        self->messages[age] = g_object_new(GTK_TYPE_LABEL, "xalign", 0.0, "wrap", TRUE,
                                           "max-width-chars", 50, "opacity", 1 - 0.2 * age, NULL);
        gtk_box_prepend(GTK_BOX(self->message_list), self->messages[age]);
    }
    for (int i = 0; i < RS_INVENTORY_SLOTS; i++)
        self->slots[i] = add_slot(self, (char)(RS_KEY_FIRST_SLOT + i));
}

/* Only its panels take clicks: what lies under the rest of it gets them. */
static gboolean contains(GtkWidget *widget, double x, double y)
{
    return FALSE;
}

static void rs_hud_class_init(RsHudClass *class)
{
    GTK_WIDGET_CLASS(class)->contains = contains;
    g_type_ensure(RS_TYPE_MINIMAP);
    rs_template(class, "play_hud.ui");
    rs_template_children(class, RsHud, heart_row, health, fullness_icon, fullness_bar, fullness,
                         attack_icon, attack);
    rs_template_children(class, RsHud, level, turn, minimap, message_list, hint, slot_row, key_list,
                         inert);
}
