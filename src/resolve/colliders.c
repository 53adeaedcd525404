#include "resolve/colliders.h"

#include "resolve/resolver.h"

/* What decides a cell's shapes. Cells merge when it is equal. */
typedef struct {
    int collider;
    RsTurn turn;
    guint8 behaviour;
} Body;

/* A region's cells, each as 0 or its body's place counted from 1. */
typedef struct {
    const RsFinished *finished;
    RsRect region;
    guint16 *cells;
    GArray *bodies;
    guint16 by_marker[RS_MARKERS_MAX];
} Map;

static const RsCollider *collider_at(const Map *map, int place)
{
    return &g_array_index(map->finished->theme->program->colliders, RsCollider, place);
}

static guint16 place_body(Map *map, Body body)
{
    if (body.collider < 0 || !collider_at(map, body.collider)->count)
        return 0;
    if (body.collider == RS_COLLIDER_FULL)
        body.turn = RS_TURN_NONE;
    for (guint i = 0; i < map->bodies->len; i++) {
        const Body *known = &g_array_index(map->bodies, Body, i);
        if (known->collider == body.collider && known->turn == body.turn &&
            known->behaviour == body.behaviour)
            return i + 1;
    }
    return g_array_append_val(map->bodies, body)->len;
}

/* A marker's own collider, else that of what it behaves as. */
static int marker_collider(const RsResolver *resolver, guint8 marker)
{
    guint8 behaviour = resolver->room->markers->behaves_as[marker];
    const RsEntry *entry = rs_resolver_own_entry(resolver, marker);
    if (entry && entry->collider >= 0)
        return entry->collider;
    if (marker != behaviour)
        return marker_collider(resolver, behaviour);
    return behaviour == RS_WALL || behaviour == RS_PIT ? RS_COLLIDER_FULL : -1;
}

static void start_map(Map *map, const RsFinished *finished, RsRect region)
{
    const RsMarkers *markers = finished->room->markers;
    map->finished = finished;
    map->region = region;
    map->cells = g_new0(guint16, (gsize)region.width * region.height);
    map->bodies = g_array_new(FALSE, FALSE, sizeof(Body));
    for (int marker = 0; marker < markers->count; marker++)
        map->by_marker[marker] = place_body(map, (Body){marker_collider(finished->resolver, marker),
                                                        RS_TURN_NONE, markers->behaves_as[marker]});
}

static guint16 *map_cell(const Map *map, int x, int y)
{
    return &map->cells[(y - map->region.y) * map->region.width + x - map->region.x];
}

/* Lets the tile of `cell`, if it has a collider, replace what the cell has so far. */
static void apply_tile(Map *map, RsCell cell, guint8 behaviour, int x, int y)
{
    int collider = map->finished->theme->program->piece_colliders[rs_cell_piece(cell)];
    if (collider >= 0)
        *map_cell(map, x, y) = place_body(map, (Body){collider, rs_cell_turn(cell), behaviour});
}

static void add_shapes(const Map *map, const Body *body, RsRect cells, GArray *shapes)
{
    static const char *const kinds[] = {"outside", "wall", "floor", "pit", "door"};
    const RsTheme *theme = map->finished->theme;
    const RsCollider *collider = collider_at(map, body->collider);
    for (int i = 0; i < collider->count; i++) {
        RsShape shape = collider->shapes[body->turn][i];
        shape.kind = shape.kind ? shape.kind : kinds[body->behaviour];
        shape.rect.x += cells.x * theme->tile_width;
        shape.rect.y += cells.y * theme->tile_height;
        shape.rect.width += (cells.width - 1) * theme->tile_width;
        shape.rect.height += (cells.height - 1) * theme->tile_height;
        g_array_append_val(shapes, shape);
    }
}

/* How many cells across and down one body may take in: all, where its shapes span the cell. */
static RsPoint merge_limit(const Map *map, const Body *body)
{
    const RsTheme *theme = map->finished->theme;
    const RsCollider *collider = collider_at(map, body->collider);
    RsPoint limit = {G_MAXINT, G_MAXINT};
    for (int i = 0; i < collider->count; i++) {
        const RsShape *shape = &collider->shapes[body->turn][i];
        if (shape->type != RS_SHAPE_RECT || shape->rect.width < theme->tile_width)
            limit.x = 1;
        if (shape->type != RS_SHAPE_RECT || shape->rect.height < theme->tile_height)
            limit.y = 1;
    }
    return limit;
}

/* Takes the widest run from x,y and as many equal rows under it as there are. */
static void take_rectangle(Map *map, int x, int y, GArray *shapes)
{
    guint16 *first = map_cell(map, x, y);
    const Body *body = &g_array_index(map->bodies, Body, *first - 1);
    RsPoint limit = merge_limit(map, body);
    int stride = map->region.width;
    int widest = MIN(limit.x, map->region.x + map->region.width - x);
    int tallest = MIN(limit.y, map->region.y + map->region.height - y);
    RsRect cells = {x, y, 1, 1};
    while (cells.width < widest && first[cells.width] == *first)
        cells.width++;
    gsize size = cells.width * sizeof *first;
    for (; cells.height < tallest && memcmp(first + cells.height * stride, first, size) == 0;
         cells.height++)
        memset(first + cells.height * stride, 0, size);
    memset(first, 0, size);
    add_shapes(map, body, cells, shapes);
}

/* Frees the map. */
static GArray *merge(Map *map)
{
    GArray *shapes = g_array_new(FALSE, FALSE, sizeof(RsShape));
    RsRect region = map->region;
    for (int y = region.y; y < region.y + region.height; y++) {
        const guint16 *row = map_cell(map, region.x, y);
        for (int x = 0; x < region.width; x++)
            if (row[x])
                take_rectangle(map, region.x + x, y, shapes);
    }
    g_free(map->cells);
    g_array_unref(map->bodies);
    return shapes;
}

GArray *rs_finished_colliders(const RsFinished *finished, RsRect region)
{
    const RsRoom *room = finished->room;
    region = rs_rect_intersect(region, finished->resolver->frame);
    Map map;
    start_map(&map, finished, region);
    const int *piece_colliders = finished->theme->program->piece_colliders;
    int tile_layers =
        finished->theme->program->has_tile_colliders ? finished->theme->layer_count : 0;
    for (int y = region.y; y < region.y + region.height; y++) {
        int start = y * room->width + region.x;
        guint16 *row = map_cell(&map, region.x, y);
        for (int x = 0; x < region.width; x++)
            row[x] = map.by_marker[room->cells[start + x]];
        for (int layer = 0; layer < tile_layers; layer++) {
            const RsCell *cells = finished->layers[layer] + start;
            for (int x = 0; x < region.width; x++)
                if (G_UNLIKELY(piece_colliders[rs_cell_piece(cells[x])] >= 0))
                    apply_tile(&map, cells[x], room->markers->behaves_as[room->cells[start + x]],
                               region.x + x, y);
        }
    }
    return merge(&map);
}

/* Fills `tiles`, which covers the map's region, with one layer as the patch leaves it. */
static void patch_layer(const Map *map, const GArray *patch, int layer, RsCell *tiles)
{
    RsRect region = map->region;
    for (int y = 0; y < region.height; y++)
        memcpy(tiles + y * region.width,
               map->finished->layers[layer] + (region.y + y) * map->finished->width + region.x,
               region.width * sizeof *tiles);
    RS_ARRAY_EACH (const RsPatchCell, cell, patch)
        if (cell->layer == layer && rs_rect_contains(region, cell->x, cell->y))
            tiles[map_cell(map, cell->x, cell->y) - map->cells] = cell->cell;
}

GArray *rs_finished_seal_colliders(const RsFinished *finished, const GArray *cells,
                                   const GArray *patch)
{
    Map map;
    start_map(&map, finished, rs_rect_around(cells));
    RS_ARRAY_EACH (const RsPoint, at, cells)
        *map_cell(&map, at->x, at->y) = map.by_marker[RS_WALL];
    if (!finished->theme->program->has_tile_colliders || cells->len == 0)
        return merge(&map);
    g_autofree RsCell *tiles = g_new(RsCell, (gsize)map.region.width * map.region.height);
    for (int layer = 0; layer < finished->theme->layer_count; layer++) {
        patch_layer(&map, patch, layer, tiles);
        RS_ARRAY_EACH (const RsPoint, at, cells)
            apply_tile(&map, tiles[map_cell(&map, at->x, at->y) - map.cells], RS_WALL, at->x,
                       at->y);
    }
    return merge(&map);
}
