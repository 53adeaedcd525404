#include "play/trial.h"

#include "base/parallel.h"
#include "play/bot.h"

#define TALLIES_SHOWN 10

static void tally_clear(gpointer tally)
{
    g_free(((RsTrialTally *)tally)->name);
}

static void heat_clear(RsHeat *heat)
{
    g_free(heat->walked);
    g_free(heat->died);
}

static RsTrial *trial_new(guint levels)
{
    RsTrial *trial = g_new0(RsTrial, 1);
    trial->deaths_by_level = g_array_set_size(g_array_new(FALSE, TRUE, sizeof(int)), levels);
    trial->deaths_by_room = RS_ARRAY_NEW(RsTrialTally, tally_clear);
    trial->deaths_by_cause = RS_ARRAY_NEW(RsTrialTally, tally_clear);
    return trial;
}

void rs_trial_free(RsTrial *trial)
{
    g_array_unref(trial->deaths_by_level);
    g_array_unref(trial->deaths_by_room);
    g_array_unref(trial->deaths_by_cause);
    g_clear_pointer(&trial->heat, g_array_unref);
    g_free(trial->endless);
    g_free(trial);
}

static int compare_tallies(gconstpointer a, gconstpointer b)
{
    const RsTrialTally *first = a, *second = b;
    return first->count != second->count ? second->count - first->count
                                         : strcmp(first->name, second->name);
}

static void tally(GArray *tallies, const char *name)
{
    guint i = 0;
    while (i < tallies->len && !g_str_equal(g_array_index(tallies, RsTrialTally, i).name, name))
        i++;
    if (i == tallies->len) {
        RsTrialTally first = {g_strdup(name), 0};
        g_array_append_val(tallies, first);
    }
    g_array_index(tallies, RsTrialTally, i).count++;
    g_array_sort(tallies, compare_tallies);
}

static char *room_of_player(const RsGame *game)
{
    const RsLevel *level = game->board->level;
    if (!level->architect)
        return g_path_get_basename(level->room->path ? level->room->path : "(the room)");
    int node = rs_level_node_at(level, game->player->cell.x, game->player->cell.y);
    if (node < 0)
        return g_strdup(level->links->len ? "(corridor)" : "(cave)");
    const char *file = rs_level_placement(level, node)->file;
    return g_strdup(file ? file : "(generated room)");
}

static void count_game(RsTrial *trial, const RsGame *game)
{
    trial->runs++;
    trial->turns += game->turns;
    trial->wins += game->state == RS_STATE_VICTORY;
    /* The first by its text, so that the order in which games end does not show. */
    if (game->graph.endless &&
        (!trial->endless || strcmp(game->graph.endless, trial->endless) < 0)) {
        g_free(trial->endless);
        trial->endless = g_strdup(game->graph.endless);
    }
    if (game->state != RS_STATE_GAME_OVER)
        return;
    trial->deaths++;
    g_array_index(trial->deaths_by_level, int, game->depth)++;
    g_autofree char *room = room_of_player(game);
    tally(trial->deaths_by_room, room);
    tally(trial->deaths_by_cause,
          game->last_hurt_by == game->player->kind ? "hunger" : game->last_hurt_by->name);
}

/* What the threads of one trial share. */
typedef struct {
    const RsCourse *course;
    RsGameOptions options;
    GCancellable *stop;
    GMutex lock;
    RsTrial *trial;
    GError *error; /* of the first run that failed */
    guint failed_run;
} Work;

static void play_run(guint run, guint worker, gpointer data)
{
    Work *work = data;
    RsGameOptions options = work->options;
    options.seed += run;
    g_autoptr(GError) error = NULL;
    g_autoptr(RsDungeon) dungeon = rs_course_build(work->course, options.seed, NULL, &error);
    g_autoptr(RsGame) game = dungeon ? rs_game_new(work->course->data, dungeon, options) : NULL;
    if (game)
        rs_bot_play(game, NULL, NULL);
    g_mutex_lock(&work->lock);
    if (game) {
        count_game(work->trial, game);
    } else if (!work->error || run < work->failed_run) {
        g_clear_error(&work->error);
        work->error = g_steal_pointer(&error);
        work->failed_run = run;
        g_cancellable_cancel(work->stop);
    }
    g_mutex_unlock(&work->lock);
}

RsTrial *rs_trial_run(const RsCourse *course, RsGameOptions options, int runs, GError **error)
{
    g_autoptr(RsTrial) trial = trial_new(course->recipe ? course->recipe->plans->len : 1);
    g_autoptr(GCancellable) stop = g_cancellable_new();
    Work work = {course, options, stop, .trial = trial};
    g_mutex_init(&work.lock);
    rs_parallel_run(runs, 0, play_run, &work, stop);
    g_mutex_clear(&work.lock);
    if (work.error) {
        g_propagate_error(error, work.error);
        return NULL;
    }
    return g_steal_pointer(&trial);
}

static void warm(const RsGame *game, gpointer trial)
{
    RsHeat *heat = &g_array_index(((RsTrial *)trial)->heat, RsHeat, game->depth);
    int index = game->player->cell.y * game->board->room->width + game->player->cell.x;
    heat->walked[index]++;
    heat->most_walked = MAX(heat->most_walked, heat->walked[index]);
    heat->died[index] += game->state == RS_STATE_GAME_OVER;
}

RsTrial *rs_trial_run_in(const RsGameData *data, const RsDungeon *dungeon, RsGameOptions options,
                         int runs, GCancellable *cancellable)
{
    g_autoptr(RsTrial) trial = trial_new(dungeon->levels->len);
    trial->heat = RS_ARRAY_NEW(RsHeat, heat_clear);
    for (guint i = 0; i < dungeon->levels->len; i++) {
        const RsRoom *room = rs_dungeon_level(dungeon, i)->room;
        int cells = room->width * room->height;
        RsHeat heat = {g_new0(guint32, cells), g_new0(guint32, cells)};
        g_array_append_val(trial->heat, heat);
    }
    options.animated = FALSE;
    for (int run = 0; run < runs; run++, options.seed++) {
        if (g_cancellable_is_cancelled(cancellable))
            return NULL;
        g_autoptr(RsGame) game = rs_game_new(data, dungeon, options);
        rs_bot_play(game, warm, trial);
        count_game(trial, game);
    }
    return g_steal_pointer(&trial);
}

static void append_tallies(GString *text, const char *title, const GArray *tallies)
{
    g_string_append_printf(text, "%s:\n", title);
    for (guint i = 0; i < MIN(tallies->len, TALLIES_SHOWN); i++) {
        const RsTrialTally *row = &g_array_index(tallies, RsTrialTally, i);
        g_string_append_printf(text, "%6d  %s\n", row->count, row->name);
    }
    if (tallies->len > TALLIES_SHOWN)
        g_string_append_printf(text, "        and %u more\n", tallies->len - TALLIES_SHOWN);
}

char *rs_trial_describe(const RsTrial *trial)
{
    GString *text = g_string_new(NULL);
    int permille = trial->wins * 1000 / trial->runs;
    g_string_append_printf(text, "Won %d of %d (%d.%d%%)\nMean turns: %d\n", trial->wins,
                           trial->runs, permille / 10, permille % 10,
                           (int)(trial->turns / trial->runs));
    if (trial->runs > trial->wins + trial->deaths)
        g_string_append_printf(text, "Found no way on: %d\n",
                               trial->runs - trial->wins - trial->deaths);
    if (trial->deaths) {
        g_string_append(text, "Deaths by level:\n");
        for (guint i = 0; i < trial->deaths_by_level->len; i++)
            g_string_append_printf(text, "%6d  level %u\n",
                                   g_array_index(trial->deaths_by_level, int, i), i + 1);
        append_tallies(text, "Deaths by room", trial->deaths_by_room);
        append_tallies(text, "Deaths by cause", trial->deaths_by_cause);
    }
    return g_string_free(text, FALSE);
}
