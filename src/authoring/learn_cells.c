/* Reads the examples' maps: each cell's look on each layer. */
#include "authoring/learner.h"

#include "base/error.h"

int rs_learner_cover_layer(const RsLearner *learner, guint cell)
{
    int layer = (int)learner->layers->len - 1;
    while (layer >= 0 &&
           !rs_learner_look(learner, rs_learner_layer(learner, layer)->looks[cell])->opaque)
        layer--;
    return layer;
}

int rs_learner_cover(const RsLearner *learner, guint cell)
{
    int layer = rs_learner_cover_layer(learner, cell);
    return layer < 0 ? 0 : rs_learner_layer(learner, layer)->looks[cell];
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
