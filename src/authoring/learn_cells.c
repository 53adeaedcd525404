/* Reads the examples: what each cell sees, and its look on each layer. */
#include "authoring/learner.h"

#include "base/error.h"
#include "base/hash.h"
#include "resolve/resolver.h"
#include "theme/roles.h"

/* Rows between two examples. */
#define GAP 16

static guint hash_view(gconstpointer data)
{
    const RsView *view = data;
    guint32 hash = 0;
    for (int i = 0; i < RS_VIEW_SIZE; i++)
        hash = hash * 31 + view->at[i];
    return rs_hash_mix(hash);
}

static gboolean equal_views(gconstpointer first, gconstpointer second)
{
    return memcmp(first, second, sizeof(RsView)) == 0;
}

static gboolean floors_end_at_outside(const GPtrArray *rooms)
{
    gint64 counts[RS_VIEW_BEHAVIOURS] = {0};
    RS_PTR_ARRAY_EACH (const RsRoom, room, rooms)
        RS_RECT_EACH (at, rs_rect_grow(rs_room_bounds(room), -1))
            for (int side = 0; side < 4 && rs_room_behaviour(room, at.x, at.y) == RS_FLOOR; side++)
                counts[rs_room_behaviour_beside(room, at, side)]++;
    return counts[RS_OUTSIDE] * 3 > counts[RS_WALL];
}

/* Whether there are doors, and each has floor below it and wall above. */
static gboolean doors_are_in_faces(const GPtrArray *rooms)
{
    gboolean has_door = FALSE;
    RS_PTR_ARRAY_EACH (const RsRoom, room, rooms) {
        RS_RECT_EACH (at, rs_room_bounds(room)) {
            if (rs_room_behaviour(room, at.x, at.y) != RS_DOOR)
                continue;
            if (rs_room_behaviour_beside(room, at, RS_NORTH) != RS_WALL ||
                rs_room_behaviour_beside(room, at, RS_SOUTH) != RS_FLOOR)
                return FALSE;
            has_door = TRUE;
        }
    }
    return has_door;
}

/* They say nothing of doors that face another way, which are better drawn as gaps in the wall. */
static GArray *wall_up_doors(const GPtrArray *rooms)
{
    GArray *narrow = g_array_new(FALSE, FALSE, sizeof(guint32));
    guint32 first = 0;
    RS_PTR_ARRAY_EACH (RsRoom, room, rooms) {
        g_autoptr(GArray) doors = rs_room_doors(room);
        RS_ARRAY_EACH (const RsDoor, door, doors) {
            RS_ARRAY_EACH (const RsPoint, at, door->cells) {
                guint32 cell = at->y * room->width + at->x;
                room->cells[cell] = RS_WALL;
                if (door->cells->len == 1)
                    g_array_append_vals(narrow, &(guint32){first + cell}, 1);
            }
        }
        first += room->width * room->height;
    }
    return narrow;
}

/* For each cell. Situations whose best role is the same are made one. */
static guint8 *door_situations(const RsRoom *room)
{
    guint8 *situations = g_new0(guint8, (gsize)room->width * room->height);
    g_autoptr(GArray) doors = rs_room_doors(room);
    RS_ARRAY_EACH (const RsDoor, door, doors)
        RS_ARRAY_EACH (const RsPoint, cell, door->cells)
            situations[cell->y * room->width + cell->x] =
                (guint8)rs_roles_door_kin(rs_door_situation_in(room, door, *cell));
    return situations;
}

/* Fills the room's `cells`, from `first` on. */
static void read_room(RsLearner *learner, const RsRoom *room, int first, GHashTable *index)
{
    guint8 places[RS_MARKERS_MAX];
    rs_marker_list_add(&learner->markers, room, places);
    places[RS_OUTSIDE] = learner->outside_is_wall ? RS_WALL : RS_OUTSIDE;
    int top = first ? g_array_index(learner->cells, RsLearnCell, first - 1).at.y + GAP : 0;
    g_autofree guint8 *situations = door_situations(room);
    RS_RECT_EACH (at, rs_room_bounds(room)) {
        RsView view = rs_view_of(room, places, at);
        view.door = situations[at.y * room->width + at.x];
        guint place = GPOINTER_TO_UINT(g_hash_table_lookup(index, &view));
        if (!place) {
            place = g_array_append_val(learner->views, view)->len;
            g_hash_table_insert(index, g_memdup2(&view, sizeof view), GUINT_TO_POINTER(place));
        }
        RsLearnCell cell = {place - 1, .at = {at.x, top + at.y}};
        for (int side = 0; side < 4; side++) {
            RsPoint next = rs_point_step(at, side);
            cell.beside[side] = rs_rect_contains(rs_room_bounds(room), next.x, next.y)
                                    ? first + next.y * room->width + next.x
                                    : -1;
        }
        g_array_index(learner->cells, RsLearnCell, first + at.y * room->width + at.x) = cell;
        learner->shown |= rs_marker_bit(view.at[RS_VIEW_CENTRE]);
    }
}

void rs_learner_read_rooms(RsLearner *learner, const gboolean *walled)
{
    g_autoptr(GPtrArray) rooms = g_ptr_array_new_with_free_func((GDestroyNotify)rs_room_free);
    RS_ARRAY_EACH (const RsLearnExample, example, learner->examples) {
        RsRoom *room = rs_room_copy(example->room);
        g_ptr_array_add(rooms, room);
        for (int i = 0; walled && i < room->width * room->height; i++)
            room->cells[i] = *walled++ ? RS_WALL : room->cells[i];
    }
    g_clear_pointer(&learner->face_doors, g_array_unref);
    if (doors_are_in_faces(rooms))
        learner->face_doors = wall_up_doors(rooms);
    learner->floors_end_at_outside = floors_end_at_outside(rooms);
    learner->outside_is_wall = learner->floors_end_at_outside || walled;
    learner->shown = 0;
    g_array_set_size(learner->views, 0);
    g_autoptr(GHashTable) index = g_hash_table_new_full(hash_view, equal_views, g_free, NULL);
    int first = 0;
    RS_PTR_ARRAY_EACH (const RsRoom, room, rooms) {
        read_room(learner, room, first, index);
        first += room->width * room->height;
    }
}

guint64 rs_learner_complete(const RsLearner *learner, guint64 set)
{
    for (int behaviour = RS_PIT; behaviour <= RS_DOOR; behaviour++) {
        if (!rs_learner_shows(learner, behaviour))
            set = (set & ~rs_marker_bit(behaviour)) | (set >> RS_FLOOR & 1) << behaviour;
    }
    if (learner->outside_is_wall)
        set = (set & ~rs_marker_bit(RS_OUTSIDE)) | (set >> RS_WALL & 1) << RS_OUTSIDE;
    return set;
}

int rs_learner_cover(const RsLearner *learner, guint cell)
{
    int top = 0;
    RS_ARRAY_EACH (const RsLearnLayer, layer, learner->layers)
        top = rs_learner_look(learner, layer->looks[cell])->opaque ? layer->looks[cell] : top;
    return top;
}

/* One layer of a map, cut into cells: `grids` (guint16 *) holds its stacks from the bottom. */
typedef struct {
    const RsTileMap *map;
    GPtrArray *grids;
    gboolean too_deep;
} Stacks;

static void push(const RsLearner *learner, Stacks *stacks, int cell, int look)
{
    GPtrArray *grids = stacks->grids;
    guint depth = 0;
    /* What an opaque tile hides need not be learned. */
    for (guint i = 0; i < grids->len && ((guint16 *)grids->pdata[i])[cell]; i++) {
        if (rs_learner_look(learner, look)->opaque)
            ((guint16 *)grids->pdata[i])[cell] = 0;
        else
            depth++;
    }
    stacks->too_deep |= depth == RS_LEARN_MAX_LAYERS;
    if (stacks->too_deep)
        return;
    if (depth == grids->len)
        g_ptr_array_add(grids, g_new0(guint16, (gsize)stacks->map->width * stacks->map->height));
    ((guint16 *)grids->pdata[depth])[cell] = (guint16)look;
}

static gboolean cut_layer(RsLearner *learner, const RsMapLayer *layer, Stacks *stacks,
                          GError **error)
{
    const RsTileMap *map = stacks->map;
    RsPoint size = learner->cell_size;
    g_autoptr(GArray) placements = rs_map_layer_placements(map, layer);
    g_autoptr(GHashTable) sizes = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    RS_ARRAY_EACH (const RsMapPlacement, placed, placements) {
        const RsMapTile *tile = rs_tile_map_tile(map, placed->cell);
        RsRect *rect = g_hash_table_lookup(sizes, tile);
        if (!rect) {
            g_hash_table_insert(sizes, (gpointer)tile, rect = g_new(RsRect, 1));
            if (!rs_map_pictures_get(learner->pictures, tile, rect, error))
                return FALSE;
        }
        gboolean diagonal = placed->cell.turn & RS_TURN_DIAGONAL;
        RsPoint last = {placed->at.x + (diagonal ? rect->height : rect->width) - 1,
                        placed->at.y + (diagonal ? rect->width : rect->height) - 1};
        RsRect cells = rs_rect_between(
            (RsPoint){rs_divide_down(placed->at.x, size.x), rs_divide_down(placed->at.y, size.y)},
            (RsPoint){rs_divide_down(last.x, size.x), rs_divide_down(last.y, size.y)});
        RsPixel tint = layer->tint;
        tint.a = (guint8)(tint.a * layer->opacity * placed->opacity);
        RS_RECT_EACH (at, cells) {
            RsPoint corner = {placed->at.x - at.x * size.x, placed->at.y - at.y * size.y};
            int look = rs_learner_cut(learner, map, placed->cell, tint, corner, error);
            if (look < 0)
                return FALSE;
            if (look && layer->opacity < 1 && placed->opacity == 1) {
                int whole = rs_learner_cut(learner, map, placed->cell,
                                           rs_pixel_from_colour(0xffffff), corner, NULL);
                rs_learner_look(learner, look)->is_faded =
                    whole > 0 && rs_learner_look(learner, whole)->opaque;
            }
            if (look && rs_rect_contains((RsRect){0, 0, map->width, map->height}, at.x, at.y))
                push(learner, stacks, at.y * map->width + at.x, look);
            else
                learner->left_out += look > 0;
        }
    }
    return TRUE;
}

static gboolean is_layer_name(const RsLearner *learner, const char *name)
{
    RS_ARRAY_EACH (const RsLearnLayer, layer, learner->layers)
        if (g_ascii_strcasecmp(layer->name, name) == 0)
            return TRUE;
    return FALSE;
}

RsLearnLayer *rs_learner_insert_layer(RsLearner *learner, const char *name, int place)
{
    g_autofree char *stem = g_strstrip(g_utf8_make_valid(name, -1));
    RsLearnLayer layer = {g_strdup(*stem ? stem : "layer"), NULL,
                          g_new0(guint16, learner->cells->len)};
    for (int number = 2; is_layer_name(learner, layer.name); number++) {
        g_free(layer.name);
        layer.name = g_strdup_printf("%s-%d", *stem ? stem : "layer", number);
    }
    g_array_insert_val(learner->layers, place, layer);
    return rs_learner_layer(learner, place);
}

/* The first layer from `lowest` up that has that source, or else a new one there. When there are
 * too many, maps whose layers are named differently share them. -1 when none is left. */
static int layer_for(RsLearner *learner, const char *name, guint depth, guint lowest)
{
    g_autofree char *source = g_strdup_printf("%u %s", depth, name);
    for (guint i = lowest; i < learner->layers->len; i++)
        if (g_ascii_strcasecmp(rs_learner_layer(learner, (int)i)->source, source) == 0)
            return (int)i;
    if (learner->layers->len == RS_LEARN_MAX_LAYERS)
        return lowest < RS_LEARN_MAX_LAYERS ? (int)lowest : -1;
    rs_learner_insert_layer(learner, name, (int)lowest)->source = g_steal_pointer(&source);
    return (int)lowest;
}

/* Hands a grid of a map to the `count` rooms that are made of it. */
static void share_out(RsLearner *learner, const RsLearnExample *examples, guint count,
                      const guint16 *grid, guint16 *looks)
{
    const RsTileMap *map = examples->map;
    for (int i = 0; i < map->width * map->height; i++)
        learner->left_out += grid[i] != 0;
    for (const RsLearnExample *example = examples; example < examples + count; example++) {
        RS_RECT_EACH (cell, rs_room_bounds(example->room)) {
            RsPoint at = rs_point_add(cell, example->corner);
            if (rs_rect_contains((RsRect){0, 0, map->width, map->height}, at.x, at.y))
                *looks = grid[at.y * map->width + at.x];
            learner->left_out -= *looks++ != 0;
        }
    }
}

static gboolean read_map(RsLearner *learner, const RsLearnExample *examples, guint count,
                         guint first_cell, GError **error)
{
    const RsTileMap *map = examples->map;
    if (!map->is_orthogonal)
        return rs_error_at(error, NULL, 0, 0, "a theme is learned only from a square grid");
    if (map->cell_width != learner->cell_size.x || map->cell_height != learner->cell_size.y)
        return rs_error_at(error, NULL, 0, 0,
                           "its cells are %dx%d pixels, and the first map's %dx%d; learn a theme "
                           "for each size",
                           map->cell_width, map->cell_height, learner->cell_size.x,
                           learner->cell_size.y);
    int place = -1;
    for (guint i = 0; i < map->layers->len; i++) {
        const RsMapLayer *layer = map->layers->pdata[i];
        g_autoptr(GPtrArray) grids = g_ptr_array_new_with_free_func(g_free);
        Stacks stacks = {map, grids};
        if (layer->visible && layer->problem)
            return rs_error_at(error, NULL, 0, 0, "%s", rs_error_cause(layer->problem));
        if (layer->visible && !cut_layer(learner, layer, &stacks, error))
            return FALSE;
        for (guint depth = 0; depth < grids->len; depth++) {
            place = layer_for(learner, rs_map_layer_short_name(layer), depth, place + 1);
            if (place < 0 || stacks.too_deep)
                return rs_error_at(error, NULL, 0, 0,
                                   "with \"%s\" the tiles need more than %d layers; merge or hide "
                                   "some",
                                   layer->name, RS_LEARN_MAX_LAYERS);
            share_out(learner, examples, count, grids->pdata[depth],
                      rs_learner_layer(learner, place)->looks + first_cell);
        }
    }
    return TRUE;
}

gboolean rs_learner_read(RsLearner *learner, GError **error)
{
    RS_ARRAY_EACH (const RsLearnExample, example, learner->examples) {
        const RsRoom *room = example->room;
        if ((gint64)learner->cells->len + (gint64)room->width * room->height >
            (gint64)RS_LEARN_MAX_CELLS)
            return rs_error_at(error, example->path, 0, 0,
                               "a theme is learned from at most %d cells; give it fewer maps",
                               RS_LEARN_MAX_CELLS);
        g_array_set_size(learner->cells, learner->cells->len + room->width * room->height);
    }
    const RsLearnExample *examples = (const RsLearnExample *)(gpointer)learner->examples->data;
    for (guint first = 0, next = 0, cell = 0; first < learner->examples->len; first = next) {
        guint first_cell = cell;
        for (; next < learner->examples->len && examples[next].map == examples[first].map; next++)
            cell += examples[next].room->width * examples[next].room->height;
        g_autoptr(GError) cause = NULL;
        if (read_map(learner, examples + first, next - first, first_cell, &cause))
            continue;
        return rs_error_at(error, examples[first].path, 0, 0, "cannot learn its look: %s%s%s",
                           rs_error_place(cause).file ? rs_error_place(cause).file : "",
                           rs_error_place(cause).file ? ": " : "", rs_error_cause(cause));
    }
    rs_learner_read_rooms(learner, NULL);
    return TRUE;
}
