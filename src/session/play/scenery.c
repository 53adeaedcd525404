#include "session/play/scenery.h"

#include "play/populate.h"

/* Resolves the marker in the middle of some floor, and compares that with plain floor. */
static void find_drawn(RsScenery *scenery)
{
    g_autoptr(RsRoom) sample = rs_room_new(3, 3, scenery->room->markers);
    sample->end_is_amulet = scenery->room->end_is_amulet;
    memset(sample->cells, RS_FLOOR, 9);
    g_autoptr(RsRoom) bare = rs_room_copy(sample);
    g_autoptr(RsFinished) floor = rs_resolve(bare, scenery->theme);
    for (int marker = RS_DOOR; marker < sample->markers->count; marker++) {
        rs_room_set(sample, 1, 1, marker);
        g_autoptr(RsFinished) finished = rs_resolve(sample, scenery->theme);
        for (int layer = 0; layer < scenery->theme->layer_count; layer++)
            scenery->drawn[marker] |=
                finished->layers[layer][4] && finished->layers[layer][4] != floor->layers[layer][4];
    }
}

RsScenery *rs_scenery_new(const RsGame *game, const RsTheme *theme)
{
    RsScenery *scenery = g_new0(RsScenery, 1);
    scenery->room = rs_room_copy(game->board->room);
    for (int gate = 0; gate < rs_board_gate_count(game->board); gate++) {
        const GArray *cells = rs_gates_gate(game->board->gates, gate)->entity->door.cells;
        if (cells && rs_board_hides(game->board, gate))
            RS_ARRAY_EACH (const RsPoint, cell, cells)
                rs_room_set(scenery->room, cell->x, cell->y, RS_WALL);
    }
    /* The game draws gates, keys and passages itself, as they change. */
    g_array_set_size(scenery->room->properties, 0);
    g_array_set_size(scenery->room->objects, 0);
    scenery->theme = rs_theme_ref(theme);
    scenery->finished = rs_resolve(scenery->room, theme);
    find_drawn(scenery);
    const RsMarkers *markers = scenery->room->markers;
    for (int marker = 0; marker < markers->count; marker++) {
        const RsTable *table = rs_populate_table(game->data, markers, marker);
        scenery->spawns[marker] = table != NULL;
        const RsThingKind *only =
            table && table->rows->len == 1 ? g_array_index(table->rows, RsTableRow, 0).kind : NULL;
        if (only && only->role != RS_ROLE_MONSTER)
            scenery->pictured[marker] = only;
    }
    return scenery;
}

void rs_scenery_free(RsScenery *scenery)
{
    rs_finished_free(scenery->finished);
    rs_theme_unref(scenery->theme);
    rs_room_free(scenery->room);
    g_free(scenery);
}

static gboolean is_cleared(const RsScenery *scenery, const RsBoard *board, RsPoint cell)
{
    guint8 marker = rs_room_get(scenery->room, cell.x, cell.y);
    if (scenery->room->markers->behaves_as[marker] == RS_DOOR)
        return !rs_board_is_shut(board, cell);
    if (!scenery->spawns[marker])
        return FALSE;
    const RsThingKind *pictured = scenery->pictured[marker];
    const RsThing *thing = rs_board_things(board, cell);
    while (thing && !(pictured ? thing->kind == pictured : rs_point_equal(thing->home, cell)))
        thing = thing->next_on_cell;
    return !thing;
}

void rs_scenery_update(RsScenery *scenery, const RsGame *game, RsRect cells)
{
    RsRect changed = {0};
    RS_RECT_EACH (cell, cells) {
        int gate = rs_board_gate_at(game->board, cell);
        gboolean is_found = gate >= 0 && !rs_board_hides(game->board, gate) &&
                            rs_room_get(scenery->room, cell.x, cell.y) == RS_WALL;
        if (is_found)
            rs_room_set(scenery->room, cell.x, cell.y,
                        rs_room_get(game->board->room, cell.x, cell.y));
        gboolean is_gone = is_cleared(scenery, game->board, cell);
        if (is_gone)
            rs_room_set(scenery->room, cell.x, cell.y, RS_FLOOR);
        if (is_found || is_gone) {
            changed = rs_rect_union(changed, (RsRect){cell.x, cell.y, 1, 1});
        }
    }
    if (!rs_rect_is_empty(changed))
        rs_finished_update(scenery->finished, changed);
}

gboolean rs_scenery_shows(const RsScenery *scenery, const RsThing *thing)
{
    guint8 marker = rs_room_get(scenery->room, thing->cell.x, thing->cell.y);
    return scenery->drawn[marker] && scenery->pictured[marker] == thing->kind;
}

const char *rs_scenery_stand_in(const RsScenery *scenery, RsPoint cell)
{
    guint8 marker = rs_room_get(scenery->room, cell.x, cell.y);
    if (scenery->drawn[marker])
        return NULL;
    if (marker == RS_END)
        return scenery->room->end_is_amulet ? "amulet" : "stairs";
    return scenery->room->markers->behaves_as[marker] == RS_DOOR ? "door" : NULL;
}
