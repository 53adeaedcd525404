/* `drunkard`: miners stagger through solid rock until enough of it is open. */
#include "dungeon/cave.h"

static const RsSetting stagger_setting = {
    "stagger",         "Stagger",  "The most steps that a miner takes.",
    RS_SETTING_NUMBER, .least = 1, .most = 1000000,
    .usual = {400}};
static const RsSetting open_setting = {"open",
                                       "Open",
                                       "The share of the map that is dug out.",
                                       RS_SETTING_SHARE,
                                       .least = 0.01,
                                       .most = 0.95,
                                       .usual = {0.333334}};

typedef struct {
    RsCave *cave;
    int sides[4];
    GArray *dug; /* int: cells, less some that have no rock left beside them */
    int open, wanted;
} Mine;

static gboolean is_rock(const Mine *mine, int cell)
{
    return !mine->cave->fixed[cell] && mine->cave->level->room->cells[cell] == RS_WALL;
}

static void dig(Mine *mine, int cell)
{
    if (!is_rock(mine, cell))
        return;
    mine->cave->level->room->cells[cell] = RS_FLOOR;
    g_array_append_val(mine->dug, cell);
    mine->open++;
}

/* A dug cell at the rock face, so that every miner is linked to the rest; -1 when none is left. */
static int find_face(Mine *mine, RsRandom *random)
{
    while (mine->dug->len > 0) {
        int last = (int)mine->dug->len - 1, place = rs_random_between(random, 0, last);
        int other = rs_random_between(random, 0, last);
        /* The newer of two lies further out, which makes the cave branch rather than swell. */
        place = MAX(place, other);
        int cell = g_array_index(mine->dug, int, place);
        for (int side = 0; side < 4; side++)
            if (is_rock(mine, cell + mine->sides[side]))
                return cell;
        g_array_remove_index_fast(mine->dug, place);
    }
    return -1;
}

/* A miner who reaches the border or a vault stops there. */
static void stagger(Mine *mine, int cell, int steps, RsRandom *random)
{
    for (; steps > 0 && mine->open < mine->wanted; steps--) {
        cell += mine->sides[rs_random_next(random) % 4];
        if (mine->cave->fixed[cell])
            return;
        dig(mine, cell);
    }
}

static int cells_wanted(const RsPlan *plan)
{
    RsPoint size = rs_plan_pair(plan, &rs_setting_size);
    int wanted = rs_plan_share_of(plan, &open_setting, size.x * size.y);
    return MAX(wanted, 2);
}

static RsLevel *build(const RsPlan *plan, RsRandom *random, GCancellable *cancellable,
                      GError **error)
{
    g_auto(RsCave) cave = {0};
    if (!rs_cave_init(&cave, plan, random, error))
        return NULL;
    const RsRoom *room = cave.level->room;
    g_autoptr(GArray) dug = g_array_new(FALSE, FALSE, sizeof(int));
    Mine mine = {&cave, {-room->width, 1, room->width, -1}, dug, .wanted = cells_wanted(plan)};
    for (int cell = 0; cell < room->width * room->height; cell++)
        mine.open += rs_markers_walkable(room->markers, room->cells[cell]);
    int first = room->height / 2 * room->width + room->width / 2;
    if (cave.fixed[first]) {
        RsPoint porch = g_array_index(cave.porches, RsPoint, 0);
        first = porch.y * room->width + porch.x;
    }
    dig(&mine, first);
    for (int cell; mine.open < mine.wanted && (cell = find_face(&mine, random)) >= 0;) {
        if (g_cancellable_set_error_if_cancelled(cancellable, error))
            return NULL;
        stagger(&mine, cell, rs_plan_number(plan, &stagger_setting), random);
    }
    return rs_cave_finish(&cave, 1, random, error);
}

static gboolean prepare(RsPlan *plan, RsJson level, GError **error)
{
    RsPoint size = rs_plan_pair(plan, &rs_setting_size);
    int inside = (size.x - 2) * (size.y - 2);
    if (cells_wanted(plan) > inside)
        return rs_plan_fail(plan, error,
                            "\"open\" asks for %d cells, but only %d lie inside the border: lower "
                            "it, or raise \"size\"",
                            cells_wanted(plan), inside);
    return rs_cave_prepare(plan, level, error);
}

const RsArchitect rs_architect_drunkard = {
    "drunkard", "A winding cave, dug by staggering miners",
    (const RsSetting *const[]){&rs_setting_size, &stagger_setting, &open_setting,
                               &rs_setting_vaults, &rs_setting_rules, NULL},
    prepare, build};
