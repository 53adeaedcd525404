#include "resolve/colliders.h"

#include "resolve/resolver.h"

/* An RsBody holds, from its lowest bit: the sides whose inset is left out, a bit for each
 * RsDirection; whether a tile gave it, until those sides are known; the marker's behaviour; the
 * turn; and the collider, counted from 1. */
enum {
    JOINED = 15,
    FROM_TILE = 16,
    BEHAVIOUR_SHIFT = 5,
    TURN_SHIFT = 8,
    COLLIDER_SHIFT = 11,
};

static const RsCollider *collider_of(const RsProgram *program, RsBody body)
{
    return &g_array_index(program->colliders, RsCollider, (body >> COLLIDER_SHIFT) - 1);
}

static RsBody make_body(const RsProgram *program, int collider, RsTurn turn, guint8 behaviour)
{
    if (collider < 0 || !g_array_index(program->colliders, RsCollider, collider).count)
        return 0;
    return (RsBody)(collider + 1) << COLLIDER_SHIFT | behaviour << BEHAVIOUR_SHIFT |
           (collider == RS_COLLIDER_FULL ? RS_TURN_NONE : turn) << TURN_SHIFT;
}

/* The sides that the body's insets take something from. */
static guint inset_sides(const RsProgram *program, RsBody body)
{
    return body ? collider_of(program, body)->inset_sides[body >> TURN_SHIFT & 7] : 0;
}

gboolean rs_body_has_inset(const RsProgram *program, RsBody body)
{
    return inset_sides(program, body) != 0;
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

/* Each cell's body, with no side joined yet. */
static RsBody *find_bodies(const RsResolver *resolver, const RsLayerGrids *grids, RsRect region)
{
    const RsRoom *room = resolver->room;
    const RsProgram *program = resolver->program;
    const guint8 *behaves_as = room->markers->behaves_as;
    RsBody by_marker[RS_MARKERS_MAX];
    for (int marker = 0; marker < room->markers->count; marker++)
        by_marker[marker] =
            make_body(program, marker_collider(resolver, marker), RS_TURN_NONE, behaves_as[marker]);
    RsBody *bodies = g_new(RsBody, (gsize)region.width * region.height + 1), *row = bodies;
    int tile_layers = program->has_tile_colliders ? resolver->theme->layer_count : 0;
    RsBody from_tile = program->has_insets ? FROM_TILE : 0;
    for (int y = region.y; y < region.y + region.height; y++, row += region.width) {
        const guint8 *markers = room->cells + y * room->width + region.x;
        for (int x = 0; x < region.width; x++)
            row[x] = by_marker[markers[x]];
        for (int layer = 0; layer < tile_layers; layer++) {
            const RsCell *cells = grids->layers[layer] +
                                  (y - grids->bounds.y) * grids->bounds.width + region.x -
                                  grids->bounds.x;
            for (int x = 0; x < region.width; x++) {
                int collider = program->piece_colliders[rs_cell_piece(cells[x])];
                if (G_LIKELY(collider < 0))
                    continue;
                row[x] =
                    make_body(program, collider, rs_cell_turn(cells[x]), behaves_as[markers[x]]);
                row[x] |= row[x] ? from_tile : 0;
            }
        }
    }
    return bodies;
}

/* A side joins a cell with the same collider, or one that the marker's art joins. A tile on the
 * floor does not join the floor around it. */
static gboolean joins(const RsResolver *resolver, RsPoint at, RsBody body, RsPoint next,
                      RsBody other)
{
    if (body >> COLLIDER_SHIFT == other >> COLLIDER_SHIFT)
        return TRUE;
    guint8 marker = rs_room_get(resolver->room, at.x, at.y);
    const RsEntry *entry = resolver->drawn_as[marker];
    gboolean on_floor = resolver->room->markers->behaves_as[marker] == RS_FLOOR;
    if (on_floor && (body & FROM_TILE || !other))
        return FALSE;
    return entry && entry->joins >= 0 && rs_resolver_is_in(resolver, entry->joins, next.x, next.y);
}

RsBody *rs_resolver_bodies(const RsResolver *resolver, const RsLayerGrids *grids, RsRect region)
{
    if (!resolver->program->has_insets)
        return find_bodies(resolver, grids, region);
    RsRect around = rs_rect_intersect(rs_rect_grow(region, 1), resolver->frame);
    g_autofree RsBody *plain = find_bodies(resolver, grids, around);
    RsBody *bodies = g_new(RsBody, (gsize)region.width * region.height + 1), *body = bodies;
    RS_RECT_EACH (at, region) {
        RsBody own = plain[(at.y - around.y) * around.width + at.x - around.x];
        guint sides = inset_sides(resolver->program, own);
        *body = own & ~(RsBody)FROM_TILE;
        for (RsDirection side = RS_NORTH; sides && side <= RS_WEST; side++) {
            RsPoint next = rs_point_step(at, side);
            RsBody other = rs_rect_contains(around, next.x, next.y)
                               ? plain[(next.y - around.y) * around.width + next.x - around.x]
                               : 0;
            if (sides >> side & 1 && joins(resolver, at, own, next, other))
                *body |= 1U << side;
        }
        body++;
    }
    return bodies;
}

/* One of the body's shapes, within its cell. */
static RsShape shape_of(const RsTheme *theme, RsBody body, int place)
{
    static const char *const kinds[] = {"outside", "wall", "floor", "pit", "door"};
    RsShape shape = collider_of(theme->program, body)->shapes[body >> TURN_SHIFT & 7][place];
    shape.kind = shape.kind ? shape.kind : kinds[body >> BEHAVIOUR_SHIFT & 7];
    if (!shape.is_inset || !(body & JOINED))
        return shape;
    RsRect rect = shape.rect;
    int left = body >> RS_WEST & 1 ? 0 : rect.x, top = body >> RS_NORTH & 1 ? 0 : rect.y;
    int right = body >> RS_EAST & 1 ? theme->tile_width : rect.x + rect.width;
    int bottom = body >> RS_SOUTH & 1 ? theme->tile_height : rect.y + rect.height;
    shape.rect = (RsRect){left, top, right - left, bottom - top};
    return shape;
}

/* Takes the widest run from `first` and as many equal rows under it as there are, as far as `most`
 * allows and the body's shapes span the cell. Returns how many cells across and down that is. */
static RsPoint take_rectangle(const RsTheme *theme, RsBody *first, int stride, RsPoint most)
{
    for (int i = 0; i < collider_of(theme->program, *first)->count; i++) {
        RsShape shape = shape_of(theme, *first, i);
        if (shape.type != RS_SHAPE_RECT || shape.rect.width < theme->tile_width)
            most.x = 1;
        if (shape.type != RS_SHAPE_RECT || shape.rect.height < theme->tile_height)
            most.y = 1;
    }
    RsPoint cells = {1, 1};
    while (cells.x < most.x && first[cells.x] == *first)
        cells.x++;
    gsize size = cells.x * sizeof *first;
    for (; cells.y < most.y && memcmp(first + cells.y * stride, first, size) == 0; cells.y++)
        memset(first + cells.y * stride, 0, size);
    memset(first, 0, size);
    return cells;
}

GArray *rs_bodies_merge(const RsTheme *theme, RsBody *bodies, RsRect region)
{
    GArray *shapes = g_array_new(FALSE, FALSE, sizeof(RsShape));
    for (int y = 0; y < region.height; y++) {
        RsBody *row = bodies + y * region.width;
        for (int x = 0; x < region.width; x++) {
            RsBody body = row[x];
            if (!body)
                continue;
            RsPoint cells = take_rectangle(theme, row + x, region.width,
                                           (RsPoint){region.width - x, region.height - y});
            for (int i = 0; i < collider_of(theme->program, body)->count; i++) {
                RsShape shape = shape_of(theme, body, i);
                shape.rect.x += (region.x + x) * theme->tile_width;
                shape.rect.y += (region.y + y) * theme->tile_height;
                shape.rect.width += (cells.x - 1) * theme->tile_width;
                shape.rect.height += (cells.y - 1) * theme->tile_height;
                g_array_append_val(shapes, shape);
            }
        }
    }
    return shapes;
}

GArray *rs_finished_colliders(const RsFinished *finished, RsRect region)
{
    region = rs_rect_intersect(region, finished->resolver->frame);
    RsLayerGrids grids = {rs_room_bounds(finished->room), finished->layers};
    g_autofree RsBody *bodies = rs_resolver_bodies(finished->resolver, &grids, region);
    return rs_bodies_merge(finished->theme, bodies, region);
}

/* The longest stretch between the first and last of `shapes` that none of them covers. */
static int widest_gap(const GArray *shapes, gboolean across)
{
    int widest = 0;
    RS_ARRAY_EACH (const RsShape, shape, shapes) {
        int end = across ? shape->rect.x + shape->rect.width : shape->rect.y + shape->rect.height;
        int next = G_MAXINT;
        RS_ARRAY_EACH (const RsShape, other, shapes) {
            int start = across ? other->rect.x : other->rect.y;
            if (start + (across ? other->rect.width : other->rect.height) > end)
                next = MIN(next, start);
        }
        widest = next == G_MAXINT ? widest : MAX(widest, next - end);
    }
    return widest;
}

int rs_theme_wall_gap(const RsTheme *theme, gboolean *across)
{
    const int side = 9;
    g_autoptr(RsRoom) room = rs_room_new(side, side, NULL);
    RS_RECT_EACH (at, rs_room_bounds(room))
        rs_room_set(room, at.x, at.y, at.x % (side - 1) && at.y % (side - 1) ? RS_FLOOR : RS_WALL);
    g_autoptr(RsFinished) finished = rs_resolve(room, theme);
    int widest = 0;
    for (int i = 0; i < 4; i++) {
        int line = i / 2 * (side - 1);
        g_autoptr(GArray) shapes = rs_finished_colliders(
            finished, i % 2 ? (RsRect){0, line, side, 1} : (RsRect){line, 0, 1, side});
        int gap = widest_gap(shapes, i % 2);
        *across = gap > widest ? i % 2 : *across;
        widest = MAX(widest, gap);
    }
    return widest;
}
