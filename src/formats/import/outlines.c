#include "formats/import/outlines.h"

#include <math.h>

/* The map's cells, with a ring of one cell around them. */
typedef struct {
    int width, height;
    guint8 *cuts; /* 1: a line passes between a cell's middle and the next one right; 2: below */
    int *depths;  /* the fewest lines to cross from the ring, plus 1 */
} Field;

/* Notes where a segment, in cells from the ring's first middle, crosses the rows of middles. With
 * `turned`, x and y have changed places, and these are the columns. */
static void cut(Field *field, RsMapPoint a, RsMapPoint b, gboolean turned)
{
    const int rows = turned ? field->width : field->height;
    const int columns = turned ? field->height : field->width;
    const int first = (int)CLAMP(ceil(MIN(a.y, b.y)), 1, rows);
    for (int row = first; row < rows - 1 && row < MAX(a.y, b.y); row++) {
        double x = a.x + (row - a.y) / (b.y - a.y) * (b.x - a.x);
        int column = x > 0 ? (int)MIN(floor(x), columns - 2) : 0;
        field->cuts[turned ? column * field->width + row : row * field->width + column] |=
            turned ? 2 : 1;
    }
}

static void cut_along(Field *field, const RsTileMap *map, const RsMapObject *line)
{
    RsMapPoint from = {0};
    const guint count = line->points->len;
    for (guint i = 0; count > 0 && i < count + (line->shape == RS_MAP_POLYGON); i++) {
        RsMapPoint to =
            rs_map_object_rotate(line, g_array_index(line->points, RsMapPoint, i % count));
        /* A hair aside, so that no line runs exactly through a middle. */
        to = (RsMapPoint){to.x / map->cell_width + 0.50001, to.y / map->cell_height + 0.50003};
        if (i > 0 && isfinite(from.x + from.y + to.x + to.y)) {
            cut(field, from, to, FALSE);
            cut(field, (RsMapPoint){from.y, from.x}, (RsMapPoint){to.y, to.x}, TRUE);
        }
        from = to;
    }
}

/* Floods from the cells (int) of `open`, and adds those that lie across a line to `across`. */
static void flood(Field *field, GArray *open, GArray *across, int depth)
{
    while (open->len > 0) {
        const int at = g_array_index(open, int, open->len - 1);
        g_array_set_size(open, open->len - 1);
        if (field->depths[at])
            continue;
        field->depths[at] = depth;
        /* A step off a side lands on the other side's ring, which is all one region anyway. */
        const int steps[] = {1, -1, field->width, -field->width};
        for (int i = 0; i < 4; i++) {
            const int next = at + steps[i];
            if (next >= 0 && next < field->width * field->height && !field->depths[next])
                g_array_append_val(field->cuts[MIN(at, next)] & (i < 2 ? 1 : 2) ? across : open,
                                   next);
        }
    }
}

/* Returns the greatest depth. */
static int measure(Field *field)
{
    g_autoptr(GArray) open = g_array_new(FALSE, TRUE, sizeof(int));
    g_autoptr(GArray) across = g_array_new(FALSE, FALSE, sizeof(int));
    g_array_set_size(open, 1);
    for (int depth = 1; open->len > 0; depth++) {
        flood(field, open, across, depth);
        g_array_append_vals(open, across->data, across->len);
        g_array_set_size(across, 0);
    }
    int deepest = 0;
    for (int i = 0; i < field->width * field->height; i++)
        deepest = MAX(deepest, field->depths[i]);
    return deepest;
}

static int parity_at(const Field *field, int x, int y)
{
    return field->depths[(y + 1) * field->width + x + 1] % 2;
}

/* How many more point objects lie on the inner side than on the outer. */
static int inner_lead(const Field *field, const RsTileMap *map)
{
    int points[2] = {0};
    RS_PTR_ARRAY_EACH (const RsMapLayer, layer, map->layers) {
        RS_PTR_ARRAY_EACH (const RsMapObject, object, layer->objects) {
            const double x = object->x / map->cell_width, y = object->y / map->cell_height;
            if (object->shape == RS_MAP_POINT && x >= 0 && y >= 0 && x < map->width &&
                y < map->height)
                points[parity_at(field, (int)x, (int)y)]++;
        }
    }
    return points[0] - points[1];
}

guint8 *rs_outlines_shut_off(const RsTileMap *map, const RsMapLayer *layer, gboolean *hold_points)
{
    const gsize count = (gsize)(map->width + 2) * (map->height + 2);
    g_autofree guint8 *cuts = g_new0(guint8, count);
    g_autofree int *depths = g_new0(int, count);
    Field field = {map->width + 2, map->height + 2, cuts, depths};
    RS_PTR_ARRAY_EACH (const RsMapObject, object, layer->objects) {
        if (object->shape == RS_MAP_POLYLINE || object->shape == RS_MAP_POLYGON)
            cut_along(&field, map, object);
    }
    if (measure(&field) < 2)
        return NULL;
    const int lead = inner_lead(&field, map), open = lead < 0;
    if (hold_points)
        *hold_points = lead > 0;
    guint8 *shut = g_new(guint8, (gsize)map->width * map->height);
    RS_RECT_EACH (cell, ((RsRect){0, 0, map->width, map->height}))
        shut[cell.y * map->width + cell.x] = parity_at(&field, cell.x, cell.y) != open;
    return shut;
}
