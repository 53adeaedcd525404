#include "session/play/playtest.h"

#define SCRIPT_KEY_SECONDS 0.12

static const double animation_seconds[] = {
    [RS_ANIMATION_STRIKE] = 0.14,
    [RS_ANIMATION_FALL] = 0.22,
    [RS_ANIMATION_DISCARD] = 0.12,
    [RS_ANIMATION_STAIRS] = 0.35,
};

RsPlaytest *rs_playtest_new(const RsCourse *course, const RsTheme *theme, RsGameOptions options,
                            GCancellable *cancellable, GError **error)
{
    g_autoptr(RsPlaytest) playtest = g_new0(RsPlaytest, 1);
    playtest->course = g_atomic_rc_box_acquire((gpointer)course);
    playtest->themes = g_ptr_array_new_with_free_func((GDestroyNotify)rs_theme_unref);
    playtest->script = g_string_new(NULL);
    playtest->began_peaceful = options.peaceful;
    playtest->dungeon = rs_course_build(course, options.seed, cancellable, error);
    if (!playtest->dungeon)
        return NULL;
    for (guint i = 0; i < playtest->dungeon->levels->len; i++) {
        RsTheme *own =
            course->recipe ? rs_recipe_open_theme(course->recipe, i, error) : rs_theme_ref(theme);
        if (!own)
            return NULL;
        g_ptr_array_add(playtest->themes, own);
    }
    options.animated = TRUE;
    playtest->game = rs_game_new(course->data, playtest->dungeon, options);
    return g_steal_pointer(&playtest);
}

void rs_playtest_free(RsPlaytest *playtest)
{
    g_clear_pointer(&playtest->game, rs_game_free);
    g_clear_pointer(&playtest->dungeon, rs_dungeon_free);
    g_ptr_array_unref(playtest->themes);
    rs_course_unref(playtest->course);
    g_string_free(playtest->script, TRUE);
    g_free(playtest);
}

/* The player's cell, or the nearest within that room's bounds. */
static RsPoint player_in(const RsGame *game, int node)
{
    return rs_rect_nearest(rs_level_placement(game->board->level, node)->bounds,
                           game->player->cell);
}

/* Counted from the room's origin, a cell stays the same however the room is grown or turned. */
static RsPoint from_origin(const RsLevel *level, int node, RsPoint cell)
{
    const RsPlacement *placed = rs_level_placement(level, node);
    RsPoint origin =
        rs_point_subtract(placed->origin, (RsPoint){placed->bounds.x, placed->bounds.y});
    return rs_point_subtract(rs_level_cell_in_room(level, node, cell), origin);
}

/* The node of `level` that holds the same file, the same node if it can; or -1. */
static int find_again(const RsLevel *level, int node, const char *file)
{
    int count = (int)level->rooms->len;
    for (int i = 0; i < count; i++)
        if (g_strcmp0(rs_level_placement(level, (node + i) % count)->file, file) == 0)
            return (node + i) % count;
    return -1;
}

/* How far the player's place has moved in `level`; FALSE when its room is no longer there. */
static gboolean find_shift(const RsGame *before, const RsLevel *level, RsPoint *shift)
{
    const RsLevel *old = before->board->level;
    int node = rs_course_nearest_node(old, before->player->cell);
    *shift = rs_point_subtract(level->room->origin, old->room->origin);
    if (node < 0)
        return TRUE;
    int again = find_again(level, node, rs_level_placement(old, node)->file);
    if (again < 0)
        return FALSE;
    RsPoint stood = player_in(before, node);
    RsPoint wanted = from_origin(old, node, stood);
    RsRect bounds = rs_level_placement(level, again)->bounds;
    RS_RECT_EACH (cell, bounds) {
        if (rs_point_equal(from_origin(level, again, cell), wanted)) {
            *shift = rs_point_subtract(cell, stood);
            return TRUE;
        }
    }
    return FALSE;
}

void rs_playtest_go_on_from(RsPlaytest *playtest, const RsPlaytest *before)
{
    const RsGame *old = before->game;
    RsPoint shift;
    gboolean found = old->depth < (int)playtest->dungeon->levels->len &&
                     find_shift(old, rs_dungeon_level(playtest->dungeon, old->depth), &shift);
    rs_game_free(playtest->game);
    playtest->game =
        rs_game_resume(old, playtest->course->data, playtest->dungeon, found ? &shift : NULL);
}

void rs_playtest_press(RsPlaytest *playtest, char key)
{
    playtest->progress = 0;
    g_string_truncate(playtest->script, 0);
    rs_game_press(playtest->game, key);
}

static gboolean play_script(RsPlaytest *playtest, double seconds)
{
    playtest->progress += seconds / SCRIPT_KEY_SECONDS;
    if (playtest->progress < 1)
        return FALSE;
    playtest->progress = 0;
    rs_game_press(playtest->game, playtest->script->str[0]);
    if (!g_string_erase(playtest->script, 0, 1)->len)
        rs_game_say(playtest->game, "%s", playtest->last_word);
    return TRUE;
}

gboolean rs_playtest_advance(RsPlaytest *playtest, double seconds)
{
    const RsEvent *animation = rs_game_animation(playtest->game);
    if (!animation)
        return playtest->script->len && play_script(playtest, seconds);
    playtest->progress += seconds / animation_seconds[animation->amount];
    if (playtest->progress < 1)
        return FALSE;
    playtest->progress = 0;
    rs_game_go_on(playtest->game);
    return TRUE;
}

const RsEvent *rs_playtest_animation(const RsPlaytest *playtest, RsAnimation animation)
{
    const RsEvent *event = rs_game_animation(playtest->game);
    return event && event->amount == (int)animation ? event : NULL;
}

char *rs_playtest_locate(const RsPlaytest *playtest, RsPoint *cell)
{
    const RsGame *game = playtest->game;
    const RsLevel *level = game->board->level;
    *cell = game->player->cell;
    if (playtest->course->room)
        return g_strdup(playtest->course->room->path);
    int node = rs_course_nearest_node(level, *cell);
    const char *file = node < 0 ? NULL : rs_level_placement(level, node)->file;
    if (!file)
        return NULL;
    *cell = rs_level_cell_in_room(level, node, player_in(game, node));
    g_autofree char *path = g_build_filename(playtest->course->recipe->library, file, NULL);
    return g_canonicalize_filename(path, NULL);
}

char *rs_playtest_command(const RsPlaytest *playtest)
{
    const RsCourse *course = playtest->course;
    const RsGame *game = playtest->game;
    const char *path = course->recipe ? course->recipe->path : course->room->path;
    if (!game->keys || !path)
        return NULL;
    g_autofree char *quoted = g_shell_quote(path);
    GString *command = g_string_new(NULL);
    g_string_printf(command, "roomsmith play %s --seed %u --mode %s", quoted, game->options.seed,
                    rs_mode_names[game->options.mode]);
    if (course->room)
        g_string_append_printf(command, " --at %d,%d", course->start.x, course->start.y);
    g_string_append_printf(command, "%s --keys '%s'", playtest->began_peaceful ? " --peaceful" : "",
                           game->keys->str);
    return g_string_free(command, FALSE);
}

typedef struct {
    RsCourse *course;
    RsTheme *theme;
    RsGameOptions options;
} Job;

static void job_free(gpointer pointer)
{
    Job *job = pointer;
    rs_course_unref(job->course);
    g_clear_pointer(&job->theme, rs_theme_unref);
    g_free(job);
}

static void build(GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
    const Job *job = data;
    GError *error = NULL;
    RsPlaytest *playtest =
        rs_playtest_new(job->course, job->theme, job->options, cancellable, &error);
    if (playtest)
        g_task_return_pointer(task, playtest, (GDestroyNotify)rs_playtest_free);
    else
        g_task_return_error(task, error);
}

void rs_playtest_build(GTask *task, const RsCourse *course, const RsTheme *theme,
                       RsGameOptions options)
{
    Job *job = g_new(Job, 1);
    *job = (Job){g_atomic_rc_box_acquire((gpointer)course), theme ? rs_theme_ref(theme) : NULL,
                 options};
    g_task_set_task_data(task, job, job_free);
    if (course->recipe)
        g_task_run_in_thread(task, build);
    else
        build(task, NULL, job, g_task_get_cancellable(task));
}
