
#include "batch/guard.h"
#include "editor/chooser.h"
#include "editor/display.h"
#include "editor/play/card_table.h"
#include "editor/play/event_tree.h"
#include "editor/play/heat_view.h"
#include "editor/play/hud.h"
#include "editor/play/page_parts.h"
#include "editor/play/scene.h"
#include "editor/viewport.h"
#include "editor/widget.h"
#include "play/mermaid.h"

#include <adwaita.h>

#define LONGEST_FRAME_SECONDS 0.1
#define CHART_DELAY_MS 80

static const double bot_pause_seconds[] = {[RS_MODE_GRID] = 0.07, [RS_MODE_CARDS] = 0.3};

G_DEFINE_FINAL_TYPE(RsPlayPage, rs_play_page, GTK_TYPE_BOX)

gboolean rs_play_page_is_playing(RsPlayPage *self)
{
    return self->stage.playtest &&
           g_str_equal(gtk_stack_get_visible_child_name(GTK_STACK(self->stack)), "game");
}

static void show_ending(RsPlayPage *self, const RsGame *game)
{
    gboolean ended = rs_game_is_over(game) && !rs_game_animation(game);
    gtk_widget_set_visible(self->ending, ended);
    if (!ended)
        return;
    gboolean won = game->state == RS_STATE_VICTORY;
    const char *prize = game->board->room->end_is_amulet ? "amulet" : "stairs";
    rs_sprites_show(self->stage.sprites, won ? prize : "bones", GTK_IMAGE(self->ending_picture));
    rs_display_text(self->ending_title, won ? "Victory" : "Game Over");
    rs_display_style(self->ending, "won", won);
    if (won)
        rs_display_text(self->ending_text, "You reached the %s on turn %d.", prize, game->turns);
    else if (game->last_hurt_by == game->player->kind)
        rs_display_text(self->ending_text, "You starved on level %d.", game->depth + 1);
    else
        rs_display_text(self->ending_text, "You fell to the %s on level %d.",
                        game->last_hurt_by->title, game->depth + 1);
}

static gboolean write_chart(gpointer data)
{
    RsPlayPage *self = data;
    self->chart_source = 0;
    g_autoptr(GError) error = NULL;
    if (!self->stage.playtest || !self->chart_path)
        return G_SOURCE_REMOVE;
    g_autofree char *chart = rs_mermaid_print(&self->stage.playtest->game->graph);
    if (!rs_guard_save(self->chart_path, chart, RS_SOURCE_NONE, &error)) {
        g_clear_pointer(&self->chart_path, g_free);
        rs_play_page_refresh(self);
        rs_workspace_report(self->workspace, "Could Not Write the Event Graph", error);
    }
    return G_SOURCE_REMOVE;
}

static void show_graph(RsPlayPage *self, const RsGame *game)
{
    if (gtk_widget_get_visible(self->graph_panel))
        rs_event_tree_show(RS_EVENT_TREE(self->event_tree), &game->graph);
    gtk_button_set_label(GTK_BUTTON(self->chart),
                         self->chart_path ? "Stop Writing" : "Write as Mermaid…");
    if (self->chart_path && !self->chart_source)
        self->chart_source = g_timeout_add(CHART_DELAY_MS, write_chart, self);
}

void rs_play_page_refresh(RsPlayPage *self)
{
    if (!self->stage.playtest)
        return;
    const RsGame *game = self->stage.playtest->game;
    if (self->stage.restarts != self->stage.playtest->restarts)
        g_clear_pointer(&self->bot, rs_bot_free);
    rs_stage_follow(&self->stage);
    rs_hud_show(RS_HUD(self->hud), &self->stage);
    gboolean cards = game->options.mode == RS_MODE_CARDS;
    show_ending(self, game);
    gtk_widget_set_visible(self->table, cards && !gtk_widget_get_visible(self->ending));
    if (cards)
        rs_card_table_show(RS_CARD_TABLE(self->table), &self->stage);
    show_graph(self, game);
    rs_controls_sync(self);
    gtk_widget_queue_draw(self->scene);
}

static void watch_event(const RsEvent *event, gpointer data)
{
    rs_scene_notice(RS_SCENE(((RsPlayPage *)data)->scene), event);
}

void rs_play_page_take(RsPlayPage *self, RsPlaytest *playtest)
{
    g_clear_pointer(&self->bot, rs_bot_free);
    rs_stage_set(&self->stage, playtest);
    gtk_widget_set_sensitive(self->game_tools, playtest != NULL);
    if (!playtest)
        return;
    playtest->game->watch = watch_event;
    playtest->game->watch_data = self;
    gboolean heat = gtk_toggle_button_get_active(GTK_TOGGLE_BUTTON(self->heat));
    if (heat)
        rs_heat_view_start(RS_HEAT_VIEW(self->heat_view), playtest);
    gtk_stack_set_visible_child_name(GTK_STACK(self->stack), heat ? "heat" : "game");
    rs_play_page_refresh(self);
}

void rs_play_page_press(RsPlayPage *self, char key)
{
    if (!rs_play_page_is_playing(self))
        return;
    rs_playtest_press(self->stage.playtest, key);
    rs_play_page_refresh(self);
}

static void let_bot_play(RsPlayPage *self, double seconds)
{
    const RsGame *game = self->stage.playtest->game;
    self->bot_wait -= seconds;
    if (self->bot_wait > 0 || rs_game_animation(game))
        return;
    self->bot_wait = bot_pause_seconds[game->options.mode];
    char key = rs_bot_key(self->bot);
    if (key) {
        rs_play_page_press(self, key);
        return;
    }
    if (!rs_game_is_over(game))
        rs_workspace_toast(self->workspace, "The bot found no way to an end");
    g_clear_pointer(&self->bot, rs_bot_free);
    rs_controls_sync(self);
}

static int held_along(RsPlayPage *self, RsDirection more, RsDirection less)
{
    return (int)(self->held >> more & 1) - (int)(self->held >> less & 1);
}

static gboolean tick(GtkWidget *widget, GdkFrameClock *clock, gpointer data)
{
    RsPlayPage *self = RS_PLAY_PAGE(widget);
    gint64 now = gdk_frame_clock_get_frame_time(clock);
    double seconds = MIN((now - self->frame_time) / 1e6, LONGEST_FRAME_SECONDS);
    self->frame_time = now;
    if (!rs_play_page_is_playing(self))
        return G_SOURCE_CONTINUE;
    gboolean went_on = rs_playtest_advance(self->stage.playtest, seconds);
    if (!went_on && self->stage.roaming)
        went_on = rs_stage_roam(&self->stage, held_along(self, RS_EAST, RS_WEST),
                                held_along(self, RS_SOUTH, RS_NORTH), seconds);
    if (went_on)
        rs_play_page_refresh(self);
    if (self->bot)
        let_bot_play(self, seconds);
    rs_scene_advance(RS_SCENE(self->scene), seconds);
    if (gtk_widget_get_visible(self->table))
        rs_card_table_advance(RS_CARD_TABLE(self->table), seconds);
    return G_SOURCE_CONTINUE;
}

static void chart_chosen(const char *const *paths, gpointer data)
{
    RsPlayPage *self = data;
    g_free(self->chart_path);
    self->chart_path = g_strdup(paths[0]);
    rs_play_page_refresh(self);
    gtk_widget_grab_focus(GTK_WIDGET(self));
}

static void chart_clicked(RsPlayPage *self)
{
    RsChooser choice = {RS_CHOOSE_SAVE, "Write the Event Graph as You Play", .name = "events.mmd"};
    if (!self->chart_path)
        rs_chooser_ask(GTK_WIDGET(self), &choice, chart_chosen, self);
    g_clear_pointer(&self->chart_path, g_free);
    rs_play_page_refresh(self);
}

/* The clock runs only while the page shows. */
static void map(GtkWidget *widget)
{
    GTK_WIDGET_CLASS(rs_play_page_parent_class)->map(widget);
    RS_PLAY_PAGE(widget)->tick = gtk_widget_add_tick_callback(widget, tick, NULL, NULL);
}

static void unmap(GtkWidget *widget)
{
    gtk_widget_remove_tick_callback(widget, RS_PLAY_PAGE(widget)->tick);
    GTK_WIDGET_CLASS(rs_play_page_parent_class)->unmap(widget);
}

static gboolean grab_focus(GtkWidget *widget)
{
    return gtk_widget_grab_focus(RS_PLAY_PAGE(widget)->stack);
}

static void dispose(GObject *object)
{
    RsPlayPage *self = RS_PLAY_PAGE(object);
    if (self->workspace) {
        rs_launch_clear(self);
        rs_heat_view_stop(RS_HEAT_VIEW(self->heat_view));
        rs_play_page_take(self, NULL);
    }
    g_clear_handle_id(&self->chart_source, g_source_remove);
    g_clear_pointer(&self->chart_path, g_free);
    g_clear_object(&self->workspace);
    G_OBJECT_CLASS(rs_play_page_parent_class)->dispose(object);
}

static void rs_play_page_class_init(RsPlayPageClass *class)
{
    GtkWidgetClass *widget = GTK_WIDGET_CLASS(class);
    G_OBJECT_CLASS(class)->dispose = dispose;
    widget->map = map;
    widget->unmap = unmap;
    widget->grab_focus = grab_focus;
    const GType parts[] = {RS_TYPE_SCENE,     RS_TYPE_HUD,        RS_TYPE_CARD_TABLE,
                           RS_TYPE_HEAT_VIEW, RS_TYPE_EVENT_TREE, RS_TYPE_VIEWPORT};
    for (gsize i = 0; i < G_N_ELEMENTS(parts); i++)
        g_type_ensure(parts[i]);
    rs_controls_install(widget);
    rs_template(class, "play_page.ui");
    rs_template_children(class, RsPlayPage, stack, notice, picker, from_pointer, game_tools, title,
                         seed);
    rs_template_children(class, RsPlayPage, grid, cards, reveal, peaceful, roam, watch, heat);
    rs_template_children(class, RsPlayPage, graph, scene, hud, table, heat_view, graph_panel,
                         event_tree);
    rs_template_children(class, RsPlayPage, chart, ending, ending_picture, ending_title,
                         ending_text);
}

static void rs_play_page_init(RsPlayPage *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    rs_scene_set_stage(RS_SCENE(self->scene), &self->stage);
    g_signal_connect_swapped(self->chart, "clicked", G_CALLBACK(chart_clicked), self);
}

GtkWidget *rs_play_page_new(RsWorkspace *workspace)
{
    RsPlayPage *self = g_object_new(RS_TYPE_PLAY_PAGE, NULL);
    self->workspace = g_object_ref(workspace);
    rs_launch_connect(self);
    rs_controls_connect(self);
    return GTK_WIDGET(self);
}
