/* Many games by the bot: how often it wins, and where it dies. */
#pragma once

#include "play/course.h"
#include "play/game.h"

#define RS_TRIAL_MAX_RUNS 1000000

typedef struct {
    char *name;
    int count;
} RsTrialTally;

/* Where the bot walked and died on one level: a count for each cell, row by row. */
typedef struct {
    guint32 *walked, *died;
    guint32 most_walked;
} RsHeat;

typedef struct {
    int runs, wins, deaths; /* in the other runs it found no way on */
    gint64 turns;
    GArray *deaths_by_level; /* int, one for each level */
    /* RsTrialTally, the highest first. A room is its file in the library. */
    GArray *deaths_by_room, *deaths_by_cause;
    GArray *heat;  /* RsHeat by level; NULL unless all runs were in one dungeon */
    char *endless; /* an endless chain of reactions that was met, or NULL */
} RsTrial;

/* Plays the seeds from `options.seed` on, each in its own dungeon. It fails when one cannot be
 * built. */
RsTrial *rs_trial_run(const RsCourse *course, RsGameOptions options, int runs, GError **error);
/* Plays `dungeon` with the dice of those seeds, and keeps the heat. NULL once cancelled. */
RsTrial *rs_trial_run_in(const RsGameData *data, const RsDungeon *dungeon, RsGameOptions options,
                         int runs, GCancellable *cancellable);
void rs_trial_free(RsTrial *trial);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RsTrial, rs_trial_free)

/* The figures as lines for a person. The caller frees it. */
char *rs_trial_describe(const RsTrial *trial);
