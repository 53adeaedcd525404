/* A cell's art depends only on the doors near it. So each set of doors that share some cells is
 * walled up on a copy of the room and drawn there, smaller sets first, and keeps what those would
 * leave wrong. */
#include "resolve/seals.h"

#include "model/door.h"
#include "resolve/resolver.h"

#define COMBINATIONS_A_DOOR 16
/* The budget runs out before a set has more. */
#define MOST_DOORS 24

/* What a set of doors writes on one cell. The layer after the theme's last stands for bodies. */
typedef struct {
    int layer;
    RsPoint anchor;
    guint32 value;
} Change;

typedef struct {
    int count;
    guint doors[MOST_DOORS]; /* rising */
    RsRect anchors;          /* whose art depends on all of them */
    GArray *changes;
} Set;

typedef struct {
    const RsFinished *finished;
    const GArray *doors;
    GArray *seals;
    RsRect *reach; /* for each door, the anchors that depend on it; empty if it stays open */
    GArray *sets;  /* Set, smaller ones first */
    GArray *
        *written; /* for each door, the places of the sets that begin with it and have changes */
    RsRoom room;  /* these two are the finished room's, but for the cells and the doors' grid */
    RsResolver resolver;
} Sealing;

static const RsDoor *door_at(const Sealing *sealing, guint place)
{
    return &g_array_index(sealing->doors, RsDoor, place);
}

static void clear_seal(gpointer data)
{
    RsSeal *seal = data;
    g_clear_pointer(&seal->tiles, g_array_unref);
    g_clear_pointer(&seal->colliders, g_array_unref);
    g_clear_pointer(&seal->with, g_array_unref);
    g_clear_pointer(&seal->doors, g_array_unref);
}

static void clear_set(gpointer data)
{
    g_clear_pointer(&((Set *)data)->changes, g_array_unref);
}

/* Walling up a door can let `door` lead out through it, which changes its role. */
static void reach_along(Sealing *sealing, const RsDoor *door, RsPoint from, RsDirection way)
{
    const RsRoom *room = sealing->finished->room;
    if (rs_room_behaviour_beside(room, from, way) == RS_DOOR)
        return;
    for (RsPoint at = rs_room_through_walls(room, from, way);
         rs_room_behaviour(room, at.x, at.y) == RS_DOOR; at = rs_room_through_walls(room, at, way))
        for (guint i = 0; i < sealing->doors->len; i++)
            if (door_at(sealing, i)->leads_out &&
                rs_rect_contains(door_at(sealing, i)->bounds, at.x, at.y))
                sealing->reach[i] = rs_rect_union(sealing->reach[i], rs_rect_grow(door->bounds, 1));
}

static void find_reach(Sealing *sealing)
{
    const RsResolver *resolver = sealing->finished->resolver;
    for (guint i = 0; i < sealing->doors->len; i++)
        if (door_at(sealing, i)->leads_out)
            sealing->reach[i] =
                rs_rect_grow(door_at(sealing, i)->bounds,
                             resolver->program->reach + resolver->program->has_insets);
    for (guint i = 0; resolver->doors && i < 4 * sealing->doors->len; i++) {
        const RsDoor *door = door_at(sealing, i / 4);
        gboolean may_face = !door->has_floor;
        RS_ARRAY_EACH (const RsPoint, cell, door->cells)
            may_face |= rs_behaviour_is_ground(
                rs_room_behaviour_beside(resolver->room, *cell, rs_direction_opposite(i % 4)));
        for (guint k = 0; may_face && k < door->cells->len; k++)
            reach_along(sealing, door, g_array_index(door->cells, RsPoint, k), i % 4);
    }
    for (guint i = 0; i < sealing->doors->len; i++)
        sealing->reach[i] = rs_rect_intersect(sealing->reach[i], rs_resolver_anchors(resolver));
}

/* Lists the sets, and says whether that is all of them. */
static gboolean find_sets(Sealing *sealing)
{
    guint count = sealing->doors->len;
    for (guint i = 0; i < count; i++)
        if (door_at(sealing, i)->leads_out)
            g_array_append_vals(sealing->sets, &(Set){1, {i}, sealing->reach[i]}, 1);
    guint singles = sealing->sets->len;
    guint most = singles * (1 + COMBINATIONS_A_DOOR) + RS_SEALS_MAX_COMBINATIONS;
    /* The highest row that this door or any later one reaches. */
    g_autofree int *tops = g_new(int, count + 1);
    tops[count] = G_MAXINT;
    for (guint i = count; i-- > 0;)
        tops[i] =
            door_at(sealing, i)->leads_out ? MIN(tops[i + 1], sealing->reach[i].y) : tops[i + 1];
    for (guint i = 0; i < sealing->sets->len; i++) {
        Set set = g_array_index(sealing->sets, Set, i);
        for (guint next = set.doors[set.count - 1] + 1;
             tops[next] < set.anchors.y + set.anchors.height; next++) {
            Set larger = set;
            larger.anchors = rs_rect_intersect(set.anchors, sealing->reach[next]);
            if (rs_rect_is_empty(larger.anchors))
                continue;
            if (sealing->sets->len == most || set.count == MOST_DOORS)
                return FALSE;
            larger.doors[larger.count++] = next;
            g_array_append_val(sealing->sets, larger);
        }
    }
    return TRUE;
}

/* Walls the set's doors up on the copy, or opens them again. */
static void set_walls(Sealing *sealing, const Set *set, gboolean walled)
{
    const RsRoom *open = sealing->finished->room;
    for (int i = 0; i < set->count; i++) {
        const RsDoor *door = door_at(sealing, set->doors[i]);
        RS_ARRAY_EACH (const RsPoint, at, door->cells)
            rs_room_set(&sealing->room, at->x, at->y,
                        walled ? RS_WALL : rs_room_get(open, at->x, at->y));
    }
    RsRect near = rs_rect_intersect(rs_rect_grow(set->anchors, 1), rs_room_bounds(open));
    if (sealing->resolver.doors && walled)
        rs_resolver_update_doors(&sealing->resolver, near);
}

static RsPoint layer_offset(const RsTheme *theme, int layer)
{
    return layer < theme->layer_count ? theme->program->sources[layer].offset : (RsPoint){0, 0};
}

static gsize place_in(RsRect rect, RsPoint at)
{
    return (gsize)(at.y - rect.y) * rect.width + at.x - rect.x;
}

/* Copies what `grids` has for each of `anchors` into `values`, layer after layer. */
static void read_values(const RsResolver *resolver, const RsLayerGrids *grids, RsRect anchors,
                        guint32 *values)
{
    const RsTheme *theme = resolver->theme;
    for (int layer = 0; layer < theme->layer_count; layer++) {
        RsRect all = rs_rect_move(anchors, layer_offset(theme, layer));
        RsRect cells = rs_rect_intersect(all, rs_room_bounds(resolver->room));
        for (RsPoint at = {cells.x, cells.y}; at.y < cells.y + cells.height; at.y++) {
            const RsCell *from = grids->layers[layer] + place_in(grids->bounds, at);
            guint32 *to = values + place_in(all, at);
            for (int x = 0; x < cells.width; x++)
                to[x] = from[x];
        }
        values += (gsize)anchors.width * anchors.height;
    }
    RsRect cells = rs_rect_intersect(anchors, resolver->frame);
    g_autofree RsBody *bodies = rs_resolver_bodies(resolver, grids, cells);
    for (int y = 0; y < cells.height; y++)
        memcpy(values + place_in(anchors, (RsPoint){cells.x, cells.y + y}),
               bodies + y * cells.width, cells.width * sizeof *bodies);
}

static void draw_walled(Sealing *sealing, const Set *set, guint32 *values)
{
    const RsTheme *theme = sealing->finished->theme;
    RsRect anchors = rs_rect_intersect(rs_rect_grow(set->anchors, theme->program->has_insets),
                                       rs_resolver_anchors(&sealing->resolver));
    RsRect bounds = anchors;
    for (int layer = 0; layer < theme->layer_count; layer++)
        bounds = rs_rect_union(bounds, rs_rect_move(anchors, layer_offset(theme, layer)));
    gsize area = (gsize)bounds.width * bounds.height;
    g_autofree RsCell *cells = g_new0(RsCell, area * theme->layer_count + 1);
    RsCell *layers[RS_THEME_MAX_LAYERS];
    for (int layer = 0; layer < theme->layer_count; layer++)
        layers[layer] = cells + area * layer;
    RsLayerGrids grids = {bounds, layers, NULL};
    set_walls(sealing, set, TRUE);
    rs_resolver_draw(&sealing->resolver, anchors, &grids);
    read_values(&sealing->resolver, &grids, set->anchors, values);
    set_walls(sealing, set, FALSE);
}

static gboolean is_within(const Set *part, const Set *whole)
{
    int found = 0;
    for (int i = 0; i < whole->count && found < part->count; i++)
        found += whole->doors[i] == part->doors[found];
    return found == part->count;
}

/* Makes `had` differ from `wanted` wherever the smaller sets, in some order, leave a wrong tile, or
 * lack a body. */
static void apply_smaller(const Sealing *sealing, const Set *set, const guint32 *wanted,
                          guint32 *had)
{
    int layer_count = sealing->finished->theme->layer_count;
    gsize area = (gsize)set->anchors.width * set->anchors.height;
    g_autofree guint8 *settled = g_new0(guint8, area * (layer_count + 1));
    for (int i = 0; i < set->count; i++) {
        RS_ARRAY_EACH (const guint, place, sealing->written[set->doors[i]]) {
            const Set *part = &g_array_index(sealing->sets, Set, *place);
            for (guint k = 0; is_within(part, set) && k < part->changes->len; k++) {
                const Change *change = &g_array_index(part->changes, Change, k);
                if (!rs_rect_contains(set->anchors, change->anchor.x, change->anchor.y))
                    continue;
                gsize at = area * change->layer + place_in(set->anchors, change->anchor);
                if (settled[at] || (change->layer == layer_count && change->value != wanted[at]))
                    continue;
                had[at] = change->value;
                settled[at] = change->value != wanted[at];
            }
        }
    }
}

static void find_changes(Sealing *sealing, Set *set)
{
    const RsFinished *finished = sealing->finished;
    RsRect anchors = set->anchors;
    gsize area = (gsize)anchors.width * anchors.height;
    int layer_count = finished->theme->layer_count;
    gsize count = area * (layer_count + 1);
    g_autofree guint32 *wanted = g_new0(guint32, 2 * count);
    guint32 *had = wanted + count;
    draw_walled(sealing, set, wanted);
    read_values(finished->resolver,
                &(RsLayerGrids){rs_room_bounds(finished->room), finished->layers}, anchors, had);
    if (set->count > 1)
        apply_smaller(sealing, set, wanted, had);
    else
        RS_ARRAY_EACH (const RsPoint, at, door_at(sealing, set->doors[0])->cells)
            had[area * layer_count + place_in(anchors, *at)] = 0;
    set->changes = g_array_new(FALSE, FALSE, sizeof(Change));
    for (gsize i = 0; i < count; i++) {
        if (wanted[i] == had[i] || (i >= area * layer_count && !wanted[i]))
            continue;
        int within = (int)(i % area);
        RsPoint anchor = {anchors.x + within % anchors.width, anchors.y + within / anchors.width};
        g_array_append_vals(set->changes, &(Change){(int)(i / area), anchor, wanted[i]}, 1);
    }
}

/* A door's own seal has the colliders of its cells, and the insets that now join them. Any other
 * that a wall there brings goes with no other door. */
static gboolean is_own_body(const Sealing *sealing, const Set *set, const Change *change)
{
    const RsDoor *door = door_at(sealing, set->doors[0]);
    if (set->count > 1 || rs_body_has_inset(sealing->resolver.program, change->value))
        return TRUE;
    RS_ARRAY_EACH (const RsPoint, at, door->cells)
        if (rs_point_equal(*at, change->anchor))
            return TRUE;
    return FALSE;
}

static RsSeal make_seal(const Sealing *sealing, const Set *set, gboolean own)
{
    const RsTheme *theme = sealing->finished->theme;
    RsSeal seal = {g_array_new(FALSE, FALSE, sizeof(RsPatchCell))};
    g_autofree RsBody *bodies = g_new0(RsBody, (gsize)set->anchors.width * set->anchors.height);
    RS_ARRAY_EACH (const Change, change, set->changes) {
        RsPoint at = rs_point_add(change->anchor, layer_offset(theme, change->layer));
        if (change->layer < theme->layer_count && own)
            g_array_append_vals(
                seal.tiles, &(RsPatchCell){change->layer, at.x, at.y, (RsCell)change->value}, 1);
        else if (change->layer == theme->layer_count && is_own_body(sealing, set, change) == own)
            bodies[place_in(set->anchors, at)] = change->value;
    }
    seal.colliders = rs_bodies_merge(theme, bodies, set->anchors);
    return seal;
}

/* Gives each of the set's doors the seal, which it takes, with the others named. */
static void share_seal(Sealing *sealing, const Set *set, RsSeal seal)
{
    for (int i = 0; i < set->count && seal.tiles->len + seal.colliders->len > 0; i++) {
        RsSeal *owner = &g_array_index(sealing->seals, RsSeal, set->doors[i]);
        RsSeal copy = {g_array_ref(seal.tiles), g_array_ref(seal.colliders),
                       .doors = g_array_new(FALSE, FALSE, sizeof(RsPoint))};
        for (int other = 0; other < set->count; other++)
            if (other != i)
                g_array_append_vals(copy.doors, door_at(sealing, set->doors[other])->cells->data,
                                    1);
        owner->with = owner->with ? owner->with : RS_ARRAY_NEW(RsSeal, clear_seal);
        g_array_append_val(owner->with, copy);
    }
    clear_seal(&seal);
}

GArray *rs_finished_seals(const RsFinished *finished, const GArray *doors, gboolean *complete)
{
    gsize area = (gsize)finished->width * finished->height;
    g_autofree RsRect *reach = g_new0(RsRect, doors->len + 1);
    g_autoptr(GArray) sets = RS_ARRAY_NEW(Set, clear_set);
    g_autoptr(GPtrArray) written = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
    for (guint i = 0; i < doors->len; i++)
        g_ptr_array_add(written, g_array_new(FALSE, FALSE, sizeof(guint)));
    g_autofree guint8 *cells = g_memdup2(finished->room->cells, area);
    g_autofree guint8 *situations = g_memdup2(finished->resolver->doors, area);
    Sealing sealing = {finished,
                       doors,
                       RS_ARRAY_NEW(RsSeal, clear_seal),
                       reach,
                       sets,
                       (GArray **)written->pdata,
                       *finished->room,
                       *finished->resolver};
    sealing.room.cells = cells;
    sealing.resolver.room = &sealing.room;
    sealing.resolver.doors = situations;
    g_array_set_size(sealing.seals, doors->len);

    find_reach(&sealing);
    *complete = find_sets(&sealing);
    for (guint i = 0; i < sets->len; i++) {
        Set *set = &g_array_index(sets, Set, i);
        find_changes(&sealing, set);
        if (set->count == 1)
            g_array_index(sealing.seals, RsSeal, set->doors[0]) = make_seal(&sealing, set, TRUE);
        if (set->changes->len == 0)
            continue;
        g_array_append_val(sealing.written[set->doors[0]], i);
        share_seal(&sealing, set, make_seal(&sealing, set, set->count > 1));
    }
    return sealing.seals;
}
