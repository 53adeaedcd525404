/* What a recipe gives over many seeds. */
#pragma once

#include "base/progress.h"
#include "dungeon/dungeon.h"

#define RS_SURVEY_MAX_RUNS 1000000

typedef struct {
    const char *architect;
    int failures;
    guint32 failed_seed; /* the first that did */
    char *failure;       /* its message, or NULL */
    /* The steps from start to end, over the seeds that worked. */
    int shortest_way, median_way, longest_way;
    guint32 shortest_seed, longest_seed;
} RsLevelSurvey;

typedef struct {
    char *file;
    char *reason;
} RsUnusedRoom;

typedef struct {
    guint32 first_seed;
    int runs;
    int failures;   /* seeds on which any level failed */
    int room_count; /* in the library; 0 when no level uses it */
    GArray *levels; /* RsLevelSurvey */
    GArray *unused; /* RsUnusedRoom */
} RsSurvey;

/* Builds the dungeons of `runs` seeds in a row. `progress` may be NULL. It gives NULL only when
 * cancelled. */
RsSurvey *rs_survey_run(const RsRecipe *recipe, guint32 first_seed, int runs, RsProgress progress,
                        gpointer data, GCancellable *cancellable);
void rs_survey_free(RsSurvey *survey);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RsSurvey, rs_survey_free)

/* For people, and as JSON. The caller frees the text. */
char *rs_survey_describe(const RsSurvey *survey);
char *rs_survey_print(const RsSurvey *survey);
