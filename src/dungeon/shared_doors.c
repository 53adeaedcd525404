#include "dungeon/shared_doors.h"

/* One room's share of the door. */
typedef struct {
    int node;
    const RsRoom *source;
    guint8 marker;
    GArray *lines; /* RsCellProperty, on the level's cells; only the value is their own */
} Side;

static void clear_line(RsCellProperty *line)
{
    g_free(line->value);
}

static Side read_side(const RsLevel *level, const RsDoor *door, int node, const RsRoom *source)
{
    Side side = {node, source, RS_DOOR, RS_ARRAY_NEW(RsCellProperty, clear_line)};
    RsRect bounds = rs_level_placement(level, node)->bounds;
    RsMove move = {g_array_index(level->rooms, RsLevelRoom, node).turn,
                   source->width,
                   source->height,
                   {bounds.x, bounds.y}};
    RS_ARRAY_EACH (const RsPoint, cell, door->cells) {
        RsPoint own = rs_level_cell_in_room(level, node, *cell);
        if (rs_room_behaviour(source, own.x, own.y) != RS_DOOR)
            continue;
        side.marker = MAX(side.marker, rs_room_get(source, own.x, own.y));
        RS_ARRAY_EACH (const RsCellProperty, at, source->properties) {
            if (at->x != own.x || at->y != own.y || (at->is_reserved && g_str_equal(at->key, "id")))
                continue;
            RsCellProperty line = {cell->x, cell->y, at->key, g_strdup(at->value), at->is_reserved};
            rs_field_move(rs_room_property_field(source, at), &move, &line.value);
            g_array_append_val(side.lines, line);
        }
    }
    return side;
}

static void warn(RsLevel *level, const RsDoor *door, const Side *sides, const char *what,
                 const char *lost, const char *kept)
{
    g_ptr_array_add(level->warnings,
                    g_strdup_printf("the doors of room %d (%s) and room %d (%s) become one at "
                                    "%d,%d, which keeps %s=%s and loses %s=%s",
                                    rs_level_number(level, sides[0].node),
                                    rs_level_placement(level, sides[0].node)->file,
                                    rs_level_number(level, sides[1].node),
                                    rs_level_placement(level, sides[1].node)->file, door->bounds.x,
                                    door->bounds.y, what, kept, what, lost));
}

static void merge(RsLevel *level, const RsDoor *door, const Side *sides)
{
    RsRoom *room = level->room;
    RS_ARRAY_EACH (const RsCellProperty, first, sides[0].lines) {
        RS_ARRAY_EACH (const RsCellProperty, second, sides[1].lines) {
            if (!g_str_equal(first->key, second->key) ||
                first->is_reserved != second->is_reserved ||
                g_str_equal(first->value, second->value))
                continue;
            warn(level, door, sides, first->key, first->value, second->value);
            if (first->x != second->x || first->y != second->y)
                rs_room_put_property(room, &(RsCellProperty){first->x, first->y, first->key, NULL,
                                                             first->is_reserved});
        }
    }
    guint8 kept = RS_DOOR;
    RS_ARRAY_EACH (const RsPoint, cell, door->cells)
        kept = MAX(kept, rs_room_get(room, cell->x, cell->y));
    for (int i = 0; i < 2; i++)
        if (sides[i].marker != RS_DOOR && sides[i].marker != kept)
            warn(level, door, sides, "marker", room->markers->markers[sides[i].marker].name,
                 room->markers->markers[kept].name);
}

static gboolean is_all_door(const RsRoom *room, const GArray *path)
{
    RS_ARRAY_EACH (const RsPoint, cell, path)
        if (rs_room_behaviour(room, cell->x, cell->y) != RS_DOOR)
            return FALSE;
    return TRUE;
}

void rs_shared_doors_merge(RsLevel *level, const GPtrArray *sources)
{
    RS_ARRAY_EACH (const RsLink, link, level->links) {
        if (!is_all_door(level->room, link->path))
            continue;
        RsPoint cell = g_array_index(link->path, RsPoint, 0);
        g_autoptr(GArray) doors = rs_room_doors_in(level->room, rs_rect_between(cell, cell));
        const RsDoor *door = &g_array_index(doors, RsDoor, 0);
        int first = MIN(link->from, link->to), second = MAX(link->from, link->to);
        Side sides[] = {read_side(level, door, first, sources->pdata[first]),
                        read_side(level, door, second, sources->pdata[second])};
        merge(level, door, sides);
        g_array_unref(sides[0].lines);
        g_array_unref(sides[1].lines);
    }
}
