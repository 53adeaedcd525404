/* The play page from within: play_page.c shows the game, launch.c starts and resumes it, and
 * controls.c takes the keys and the toolbar. */
#pragma once

#include "editor/pages.h"
#include "editor/play/stage.h"
#include "play/bot.h"

#define RS_TYPE_PLAY_PAGE (rs_play_page_get_type())
G_DECLARE_FINAL_TYPE(RsPlayPage, rs_play_page, RS, PLAY_PAGE, GtkBox)

struct _RsPlayPage {
    GtkBox parent;
    RsWorkspace *workspace;
    RsStage stage;

    RsPlayOrder order;
    GCancellable *loading; /* while a game is being built */
    gboolean stale;        /* rooms were edited after it was */
    gboolean resumes;      /* the game being built takes up the one that shows */
    int replayed;          /* the level, from 1, whose soft-lock that game plays out; or 0 */
    guint resume_source;
    RsPoint pointer;   /* the room page's, when play began */
    RsRoom *startless; /* the room in `picker` */

    GtkEventController *keys; /* on the window, while the page shows */
    guint held;               /* a bit for each RsDirection, for free walking */
    gboolean syncing;         /* the toolbar is being set from the game */
    RsBot *bot;               /* while it plays */
    double bot_wait;
    guint tick;
    gint64 frame_time;
    char *chart_path; /* where the event graph is written, or NULL */
    guint chart_source;

    GtkWidget *stack, *notice, *picker, *from_pointer;
    GtkWidget *game_tools, *title, *seed, *grid, *cards, *reveal, *peaceful, *roam, *watch, *heat,
        *graph;
    GtkWidget *scene, *hud, *table, *heat_view, *graph_panel, *event_tree, *chart;
    GtkWidget *ending, *ending_picture, *ending_title, *ending_text;
};

/* play_page.c */

/* Takes `playtest`, and shows it. */
void rs_play_page_take(RsPlayPage *self, RsPlaytest *playtest);
/* Shows the game after it went on. */
void rs_play_page_refresh(RsPlayPage *self);
void rs_play_page_press(RsPlayPage *self, char key);
/* Whether a game shows, and so takes keys. */
gboolean rs_play_page_is_playing(RsPlayPage *self);

/* launch.c */

void rs_launch_connect(RsPlayPage *self);
void rs_launch_clear(RsPlayPage *self);
/* Plays `order` from its beginning, with the toolbar's seed and mode. */
void rs_launch_restart(RsPlayPage *self);
/* Shows the room that the player stands in. */
void rs_launch_leave(RsPlayPage *self);

/* controls.c */

void rs_controls_install(GtkWidgetClass *class);
void rs_controls_connect(RsPlayPage *self);
/* Sets the toolbar from the game. */
void rs_controls_sync(RsPlayPage *self);
void rs_controls_set_seed(RsPlayPage *self, guint32 seed);
RsGameOptions rs_controls_options(RsPlayPage *self);
