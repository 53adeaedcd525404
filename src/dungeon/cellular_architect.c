/* `cellular`: random rock, smoothed into caves by a cellular automaton. */
#include "dungeon/cave.h"

/* A cell becomes rock when this many of the nine around and on it are. */
#define ROCK_MAJORITY 5
#define THROWS 10000

static const RsSetting rock_setting = {
    "rock",           "Rock",       "The share of cells that start as rock.",
    RS_SETTING_SHARE, .least = 0.1, .most = 0.9,
    .usual = {0.48}};
static const RsSetting passes_setting = {
    "passes",          "Passes",   "How often the automaton smooths the rock.",
    RS_SETTING_NUMBER, .most = 20, .usual = {4}};

static void smooth(const RsCave *cave, const guint8 *rock, guint8 *smoothed)
{
    int width = cave->level->room->width, count = width * cave->level->room->height;
    for (int cell = 0; cell < count; cell++) {
        int around = 0;
        for (int row = -width; row <= width && !cave->fixed[cell]; row += width)
            around += rock[cell + row - 1] + rock[cell + row] + rock[cell + row + 1];
        smoothed[cell] = cave->fixed[cell] || around >= ROCK_MAJORITY;
    }
}

static RsLevel *build(const RsPlan *plan, RsRandom *random, GCancellable *cancellable,
                      GError **error)
{
    g_auto(RsCave) cave = {0};
    if (!rs_cave_init(&cave, plan, random, error))
        return NULL;
    RsRoom *room = cave.level->room;
    int count = room->width * room->height, odds = rs_plan_share_of(plan, &rock_setting, THROWS);
    g_autofree guint8 *rock = g_malloc(count);
    g_autofree guint8 *smoothed = g_malloc(count);
    for (int cell = 0; cell < count; cell++)
        rock[cell] = cave.fixed[cell] || rs_random_between(random, 1, THROWS) <= odds;
    for (int pass = rs_plan_number(plan, &passes_setting); pass > 0; pass--) {
        if (g_cancellable_set_error_if_cancelled(cancellable, error))
            return NULL;
        smooth(&cave, rock, smoothed);
        memcpy(rock, smoothed, count);
    }
    /* The middle is always open, so that a small or rocky cave does not close up altogether. */
    RsRect middle = {room->width / 2 - 1, room->height / 2 - 1, 3, 3};
    RS_RECT_EACH (cell, middle) {
        rock[cell.y * room->width + cell.x] = FALSE;
    }
    for (int cell = 0; cell < count; cell++)
        if (!rock[cell] && !cave.fixed[cell])
            room->cells[cell] = RS_FLOOR;
    return rs_cave_finish(&cave, middle.width * middle.height, random, error);
}

const RsArchitect rs_architect_cellular = {
    "cellular", "Round caves, grown by a cellular automaton",
    (const RsSetting *const[]){&rs_setting_size, &rock_setting, &passes_setting, &rs_setting_vaults,
                               &rs_setting_rules, NULL},
    rs_cave_prepare, build};
