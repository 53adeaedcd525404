/* A game as the editor plays it: with its themes, its animations' clock and the way back to the
 * room that the player stands in. */
#pragma once

#include "play/course.h"
#include "play/game.h"

typedef struct {
    RsCourse *course;
    RsDungeon *dungeon;
    RsGame *game;
    GPtrArray *themes; /* RsTheme, by level */
    gboolean began_peaceful;
    double progress; /* of the animation that the game waits on, from 0 to 1 */

    /* See replay.h. */
    GString *script;       /* the keys that are still to play themselves */
    const char *last_word; /* said after the last of them */
    guint restarts;        /* goes up when `game` is replaced by a new one */
} RsPlaytest;

/* `theme` is for a lone room; a recipe names its own. Safe from any thread. */
RsPlaytest *rs_playtest_new(const RsCourse *course, const RsTheme *theme, RsGameOptions options,
                            GCancellable *cancellable, GError **error);
/* Has `task` return what rs_playtest_new() gives. A dungeon is built on another thread. */
void rs_playtest_build(GTask *task, const RsCourse *course, const RsTheme *theme,
                       RsGameOptions options);
void rs_playtest_free(RsPlaytest *playtest);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RsPlaytest, rs_playtest_free)

static inline const RsTheme *rs_playtest_theme(const RsPlaytest *playtest)
{
    return g_ptr_array_index(playtest->themes, playtest->game->depth);
}

/* Takes up the game of `before`, whose rooms have since been edited, where it stood. */
void rs_playtest_go_on_from(RsPlaytest *playtest, const RsPlaytest *before);

void rs_playtest_press(RsPlaytest *playtest, char key);
/* Lets time pass, and says whether the game went on. */
gboolean rs_playtest_advance(RsPlaytest *playtest, double seconds);
/* The animation of that sort which the game waits on, or NULL. */
const RsEvent *rs_playtest_animation(const RsPlaytest *playtest, RsAnimation animation);

/* The file of the room that the player stands in or nearest to, and the `cell` in that file. NULL
 * when that room has no file. The caller frees it. */
char *rs_playtest_locate(const RsPlaytest *playtest, RsPoint *cell);

/* The `roomsmith play` command that replays the game so far from the saved files; NULL once it has
 * been walked freely or carried over an edit. The caller frees it. */
char *rs_playtest_command(const RsPlaytest *playtest);
