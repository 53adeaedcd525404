#include "play/populate.h"

#include "play/objects.h"
#include "play/table.h"

static const RsTable *marker_table(const RsGameData *data, const char *name)
{
    return rs_game_data_is_fallback(data, name) ? NULL : rs_game_data_table(data, name);
}

const RsTable *rs_populate_table(const RsGameData *data, const RsMarkers *markers, guint8 marker)
{
    const RsMarker *painted = &markers->markers[marker];
    if (marker < RS_BUILT_IN_MARKERS || painted->behaves_as != RS_FLOOR || !painted->entity)
        return NULL;
    const RsTable *table = marker_table(data, painted->entity);
    return table ? table : marker_table(data, painted->name);
}

static void spawn_at(RsGame *game, const RsTable *table, RsPoint cell)
{
    RsRandom random = rs_random_new(rs_hash_cell(game->options.seed, cell.x, cell.y), game->depth);
    const RsThingKind *kind = rs_table_roll(table, game->depth, &random);
    if (rs_point_equal(cell, game->player->cell) || rs_board_things(game->board, cell))
        return;
    RsThing *thing = rs_thing_new(game, kind, cell);
    if (!thing)
        return;
    thing->home = cell;
    if (!game->options.peaceful || kind->role != RS_ROLE_MONSTER)
        rs_thing_put(game, thing, RS_ZONE_BOARD);
}

/* The tables that `at: X,Y kind=NAME` lines choose, by the index of their cell. */
static GHashTable *chosen_tables(RsGame *game)
{
    const RsRoom *room = game->board->room;
    GHashTable *chosen = g_hash_table_new(NULL, NULL);
    RS_ARRAY_EACH (const RsCellProperty, line, room->properties) {
        if (!g_str_equal(line->key, RS_POPULATE_KIND_PROPERTY) ||
            !rs_populate_table(game->data, room->markers, rs_room_get(room, line->x, line->y)))
            continue;
        const RsTable *table = rs_game_data_table(game->data, line->value);
        if (table)
            g_hash_table_insert(chosen, GINT_TO_POINTER(line->y * room->width + line->x),
                                (gpointer)table);
        else
            rs_game_say(game, "The game data has no \"%s\" for %d,%d.", line->value, line->x,
                        line->y);
    }
    return chosen;
}

void rs_populate(RsGame *game)
{
    const RsLevel *level = game->board->level;
    const RsRoom *room = level->room;
    const RsTable *tables[RS_MARKERS_MAX] = {NULL};
    for (int marker = 0; marker < room->markers->count; marker++)
        tables[marker] = rs_populate_table(game->data, room->markers, marker);
    g_autoptr(GHashTable) chosen = chosen_tables(game);
    for (int i = 0; i < room->width * room->height; i++) {
        if (!tables[room->cells[i]])
            continue;
        const RsTable *table = g_hash_table_lookup(chosen, GINT_TO_POINTER(i));
        spawn_at(game, table ? table : tables[room->cells[i]],
                 (RsPoint){i % room->width, i / room->width});
    }
    rs_objects_spawn(game);
    for (guint i = 0; i < level->spawns->len; i++)
        spawn_at(game, rs_game_data_table(game->data, RS_TABLE_SPAWN),
                 g_array_index(level->spawns, RsPoint, i));
}
