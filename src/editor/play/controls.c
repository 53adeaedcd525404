/* The play page's keys, toolbar and "play." actions. */
#include "editor/play/heat_view.h"
#include "editor/play/page_parts.h"
#include "editor/play/scene.h"
#include "editor/widget.h"

#define NEW_SEEDS 1000000

static const guint direction_keys[][4] = {
    [RS_NORTH] = {GDK_KEY_Up, GDK_KEY_KP_Up, GDK_KEY_w, GDK_KEY_k},
    [RS_EAST] = {GDK_KEY_Right, GDK_KEY_KP_Right, GDK_KEY_d, GDK_KEY_l},
    [RS_SOUTH] = {GDK_KEY_Down, GDK_KEY_KP_Down, GDK_KEY_s, GDK_KEY_j},
    [RS_WEST] = {GDK_KEY_Left, GDK_KEY_KP_Left, GDK_KEY_a, GDK_KEY_h},
};

static gboolean is_on(GtkWidget *toggle)
{
    return gtk_toggle_button_get_active(GTK_TOGGLE_BUTTON(toggle));
}

static void set_on(GtkWidget *toggle, gboolean on)
{
    gtk_toggle_button_set_active(GTK_TOGGLE_BUTTON(toggle), on);
}

RsGameOptions rs_controls_options(RsPlayPage *self)
{
    return (RsGameOptions){
        .seed = (guint32)gtk_spin_button_get_value(GTK_SPIN_BUTTON(self->seed)),
        .mode = is_on(self->cards) ? RS_MODE_CARDS : RS_MODE_GRID,
        .peaceful = is_on(self->peaceful),
    };
}

void rs_controls_set_seed(RsPlayPage *self, guint32 seed)
{
    self->syncing = TRUE;
    gtk_spin_button_set_value(GTK_SPIN_BUTTON(self->seed), seed);
    self->syncing = FALSE;
}

void rs_controls_sync(RsPlayPage *self)
{
    const RsGame *game = self->stage.playtest->game;
    self->stage.roaming &= game->options.mode == RS_MODE_GRID;
    self->syncing = TRUE;
    set_on(self->watch, self->bot != NULL);
    set_on(self->roam, self->stage.roaming);
    if (self->stage.playtest->script->len) {
        set_on(self->grid, TRUE);
        set_on(self->peaceful, TRUE);
    }
    self->syncing = FALSE;
    gtk_widget_set_sensitive(self->roam, game->options.mode == RS_MODE_GRID);
}

static void show_heat(RsPlayPage *self)
{
    if (is_on(self->heat))
        rs_heat_view_start(RS_HEAT_VIEW(self->heat_view), self->stage.playtest);
    else
        rs_heat_view_stop(RS_HEAT_VIEW(self->heat_view));
    gtk_stack_set_visible_child_name(GTK_STACK(self->stack), is_on(self->heat) ? "heat" : "game");
}

static void switched(GtkWidget *control, RsPlayPage *self)
{
    if (self->syncing || !self->stage.playtest)
        return;
    if (control == self->seed || control == self->cards) {
        rs_launch_restart(self);
        return;
    }
    RsPlaytest *playtest = self->stage.playtest;
    if (control == self->watch || control == self->roam) {
        g_clear_pointer(&self->bot, rs_bot_free);
        self->bot = control == self->watch && is_on(control) ? rs_bot_new(playtest->game) : NULL;
        self->stage.roaming = control == self->roam && is_on(control);
    }
    if (is_on(self->peaceful) != playtest->game->options.peaceful)
        rs_playtest_press(playtest, RS_KEY_PEACE);
    if (control == self->heat)
        show_heat(self);
    self->stage.reveal = is_on(self->reveal);
    gtk_widget_set_visible(self->graph_panel, is_on(self->graph));
    rs_play_page_refresh(self);
}

static void copy_command(RsPlayPage *self)
{
    g_autofree char *command = rs_playtest_command(self->stage.playtest);
    if (command)
        gdk_clipboard_set_text(gtk_widget_get_clipboard(GTK_WIDGET(self)), command);
    rs_workspace_toast(self->workspace,
                       command ? "Copied the command that replays this game"
                               : "No keys replay a game after free walking or an edit");
}

static void activate(GtkWidget *widget, const char *action, GVariant *parameter)
{
    RsPlayPage *self = RS_PLAY_PAGE(widget);
    if (g_str_equal(action, "play.leave"))
        rs_launch_leave(self);
    else if (!self->stage.playtest)
        return;
    else if (g_str_equal(action, "play.press"))
        rs_play_page_press(self, (char)g_variant_get_byte(parameter));
    else if (g_str_equal(action, "play.skip"))
        rs_play_page_press(self, RS_KEY_SKIP);
    else if (g_str_equal(action, "play.copy"))
        copy_command(self);
    else if (g_str_equal(action, "play.restart"))
        rs_launch_restart(self);
    else
        gtk_spin_button_set_value(GTK_SPIN_BUTTON(self->seed), g_random_int_range(1, NEW_SEEDS));
}

void rs_controls_install(GtkWidgetClass *class)
{
    gtk_widget_class_install_action(class, "play.press", "y", activate);
    rs_install_actions(class, activate, "play.leave", "play.skip", "play.copy", "play.restart",
                       "play.new-seed");
}

static int direction_of(guint key)
{
    for (RsDirection way = RS_NORTH; way <= RS_WEST; way++)
        for (gsize i = 0; i < G_N_ELEMENTS(direction_keys[way]); i++)
            if (direction_keys[way][i] == gdk_keyval_to_lower(key))
                return (int)way;
    return -1;
}

static gboolean press_switch_key(RsPlayPage *self, guint key)
{
    const struct {
        guint key;
        GtkWidget *toggle;
    } toggles[] = {
        {GDK_KEY_c, is_on(self->cards) ? self->grid : self->cards},
        {GDK_KEY_v, self->reveal},
        {GDK_KEY_p, self->peaceful},
        {GDK_KEY_f, self->roam},
        {GDK_KEY_b, self->watch},
        {GDK_KEY_m, self->heat},
        {GDK_KEY_g, self->graph},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(toggles); i++) {
        if (toggles[i].key == key && gtk_widget_is_sensitive(toggles[i].toggle)) {
            set_on(toggles[i].toggle, !is_on(toggles[i].toggle));
            return TRUE;
        }
    }
    if (key != GDK_KEY_r && key != GDK_KEY_n)
        return FALSE;
    activate(GTK_WIDGET(self), key == GDK_KEY_r ? "play.restart" : "play.new-seed", NULL);
    return TRUE;
}

/* Enter takes what is in front of the player: the same seed, a choice, a fight or the next card. */
static void press_enter(RsPlayPage *self)
{
    const RsGame *game = self->stage.playtest->game;
    const RsThing *first = rs_game_first_in_play(game);
    if (rs_game_is_over(game))
        rs_launch_restart(self);
    else if (game->options.mode == RS_MODE_CARDS)
        rs_play_page_press(self,
                           rs_game_key(first && !rs_thing_is_monster(first) ? RS_EAST : RS_NORTH));
}

static gboolean press_game_key(RsPlayPage *self, guint key, gboolean on_button)
{
    int direction = direction_of(key);
    gunichar typed = gdk_keyval_to_unicode(key);
    if (direction >= 0 && self->stage.roaming)
        self->held |= 1U << direction;
    else if (direction >= 0)
        rs_play_page_press(self, rs_game_key(direction));
    else if (typed && typed < 128 && strchr(RS_GAME_KEYS, (int)typed))
        rs_play_page_press(self, (char)typed);
    else if (typed == '+' || typed == '=' || typed == '-')
        rs_scene_zoom_by(RS_SCENE(self->scene), typed == '-' ? -1 : 1);
    else if (typed == ' ' && !on_button)
        rs_play_page_press(self, RS_KEY_WAIT);
    else if ((key == GDK_KEY_Return || key == GDK_KEY_KP_Enter) && !on_button)
        press_enter(self);
    else
        return FALSE;
    return TRUE;
}

/* The keys are caught at the window, so that they work wherever its focus is. */
static gboolean key_pressed(GtkEventControllerKey *keys, guint key, guint code,
                            GdkModifierType modifiers, RsPlayPage *self)
{
    GtkWidget *page = GTK_WIDGET(self);
    GtkWidget *focus = gtk_root_get_focus(gtk_widget_get_root(page));
    if (modifiers & (GDK_CONTROL_MASK | GDK_ALT_MASK | GDK_SUPER_MASK) ||
        (focus && gtk_widget_get_native(focus) != gtk_widget_get_native(page)))
        return FALSE;
    if (focus && GTK_IS_EDITABLE(focus)) {
        if (key == GDK_KEY_Return || key == GDK_KEY_KP_Enter || key == GDK_KEY_Escape)
            return gtk_widget_grab_focus(page);
        return FALSE;
    }
    if (key == GDK_KEY_Escape) {
        rs_launch_leave(self);
        return TRUE;
    }
    return press_switch_key(self, gdk_keyval_to_lower(key)) ||
           (rs_play_page_is_playing(self) && press_game_key(self, key, GTK_IS_BUTTON(focus)));
}

static void key_released(GtkEventControllerKey *keys, guint key, guint code,
                         GdkModifierType modifiers, RsPlayPage *self)
{
    if (direction_of(key) >= 0)
        self->held &= ~(1U << direction_of(key));
}

static void let_go(RsPlayPage *self)
{
    self->held = 0;
}

static void catch_keys(RsPlayPage *self)
{
    GtkWidget *window = GTK_WIDGET(gtk_widget_get_root(GTK_WIDGET(self)));
    self->keys = gtk_event_controller_key_new();
    gtk_event_controller_set_propagation_phase(self->keys, GTK_PHASE_CAPTURE);
    g_signal_connect(self->keys, "key-pressed", G_CALLBACK(key_pressed), self);
    g_signal_connect(self->keys, "key-released", G_CALLBACK(key_released), self);
    g_signal_connect_swapped(window, "notify::is-active", G_CALLBACK(let_go), self);
    gtk_widget_add_controller(window, self->keys);
}

static void release_keys(RsPlayPage *self)
{
    GtkWidget *window = gtk_event_controller_get_widget(self->keys);
    g_signal_handlers_disconnect_by_func(window, let_go, self);
    gtk_widget_remove_controller(window, g_steal_pointer(&self->keys));
    let_go(self);
}

void rs_controls_connect(RsPlayPage *self)
{
    GtkWidget *const toggles[] = {self->cards, self->reveal, self->peaceful, self->roam,
                                  self->watch, self->heat,   self->graph};
    for (gsize i = 0; i < G_N_ELEMENTS(toggles); i++)
        g_signal_connect(toggles[i], "toggled", G_CALLBACK(switched), self);
    g_signal_connect(self->seed, "value-changed", G_CALLBACK(switched), self);
    g_signal_connect(self, "map", G_CALLBACK(catch_keys), NULL);
    g_signal_connect(self, "unmap", G_CALLBACK(release_keys), NULL);
    GtkGesture *click = gtk_gesture_click_new();
    g_signal_connect_swapped(click, "pressed", G_CALLBACK(gtk_widget_grab_focus), self);
    gtk_widget_add_controller(self->scene, GTK_EVENT_CONTROLLER(click));
}
