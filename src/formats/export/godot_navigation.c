/* Each cell is cut into 3x3 parts: its middle, and a rim as wide as the clearance. A part of the
 * rim is open when the cells that it touches are. Open parts are merged into rectangles. */
#include "formats/export/godot_navigation.h"

/* What a cell or a part belongs to. A door that leads out is FIRST_DOOR + its place. */
enum {
    BLOCKED,
    ROOM,
    FIRST_DOOR,
};

typedef struct {
    RsExportRoom *export;
    const RsRoom *room;
    guint *owners; /* for each cell */
} Map;

typedef struct {
    RsRect parts;
    guint owner;
} Patch;

static guint owner_at(const Map *map, int x, int y)
{
    return rs_rect_contains(rs_room_bounds(map->room), x, y) ? map->owners[y * map->room->width + x]
                                                             : BLOCKED;
}

/* A collider closes each cell that it reaches into, but for a door's, which a game opens. */
static void block_under(Map *map, RsRect pixels)
{
    int width = map->export->theme->tile_width, height = map->export->theme->tile_height;
    RsPoint first = {rs_divide_down(pixels.x, width), rs_divide_down(pixels.y, height)};
    RsPoint last = {rs_divide_down(pixels.x + pixels.width - 1, width),
                    rs_divide_down(pixels.y + pixels.height - 1, height)};
    RsRect cells = rs_rect_intersect(rs_rect_between(first, last), rs_room_bounds(map->room));
    RS_RECT_EACH (cell, cells)
        if (rs_room_behaviour(map->room, cell.x, cell.y) != RS_DOOR)
            map->owners[cell.y * map->room->width + cell.x] = BLOCKED;
}

static void find_owners(Map *map)
{
    const RsRoom *room = map->room;
    for (int i = 0; i < room->width * room->height; i++)
        map->owners[i] = rs_markers_walkable(room->markers, room->cells[i]) ? ROOM : BLOCKED;
    RS_ARRAY_EACH (const RsShape, shape, rs_export_room_colliders(map->export))
        block_under(map, shape->rect);
    const GArray *entities = rs_export_room_entities(map->export);
    for (guint i = 0; i < entities->len; i++) {
        const RsEntity *entity = &g_array_index(entities, RsEntity, i);
        g_autoptr(GArray) own =
            entity->scene ? NULL : rs_entity_colliders(entity, map->export->theme);
        for (guint shape = 0; own && shape < own->len; shape++)
            block_under(map, g_array_index(own, RsShape, shape).rect);
        const RsDoor *door = &entity->door;
        if (!door->cells || !door->leads_out)
            continue;
        RS_ARRAY_EACH (const RsPoint, cell, door->cells)
            map->owners[cell->y * room->width + cell->x] = FIRST_DOOR + i;
    }
}

static guint part_owner(const Map *map, int column, int row)
{
    RsPoint cell = {column / 3, row / 3}, side = {column % 3 - 1, row % 3 - 1};
    guint own = owner_at(map, cell.x, cell.y);
    if (own == BLOCKED)
        return BLOCKED;
    if (own >= FIRST_DOOR) {
        /* It reaches the room's edge, where it meets the door of the next room. */
        const GArray *entities = rs_export_room_entities(map->export);
        RsDirection facing = g_array_index(entities, RsEntity, own - FIRST_DOOR).door.facing;
        RsPoint out = rs_direction_step(facing);
        if (rs_room_behaviour_beside(map->room, cell, facing) == RS_OUTSIDE)
            side = (RsPoint){side.x == out.x ? 0 : side.x, side.y == out.y ? 0 : side.y};
    }
    guint across = owner_at(map, cell.x + side.x, cell.y);
    guint down = owner_at(map, cell.x, cell.y + side.y);
    guint corner = owner_at(map, cell.x + side.x, cell.y + side.y);
    if (across == BLOCKED || down == BLOCKED || corner == BLOCKED)
        return BLOCKED;
    return own >= FIRST_DOOR ? own : MAX(MAX(across, down), corner);
}

/* Each run of a row becomes a patch, or lengthens the same run of the row above. */
static GArray *merge_parts(const Map *map)
{
    int columns = 3 * map->room->width;
    GArray *patches = g_array_new(FALSE, FALSE, sizeof(Patch));
    g_autofree guint *latest = g_new0(guint, columns); /* that begins there, counted from 1 */
    for (int row = 0; row < 3 * map->room->height; row++) {
        for (int column = 0, end; column < columns; column = end) {
            guint owner = part_owner(map, column, row);
            end = column + 1;
            while (end < columns && part_owner(map, end, row) == owner)
                end++;
            if (owner == BLOCKED)
                continue;
            Patch patch = {{column, row, end - column, 1}, owner};
            Patch *above =
                latest[column] ? &g_array_index(patches, Patch, latest[column] - 1) : NULL;
            if (above && above->owner == owner && above->parts.width == patch.parts.width &&
                above->parts.y + above->parts.height == row)
                above->parts.height++;
            else
                latest[column] = g_array_append_val(patches, patch)->len;
        }
    }
    return patches;
}

/* Where a part begins, in pixels. The rim of a tiny tile is a fraction of one. */
static double part_edge(int part, int side)
{
    int cell = part / 3;
    double rim = side < 3 ? side * 0.375 : (double)(int)(side * 0.375);
    return (double)cell * side + (part % 3 == 0 ? 0 : part % 3 == 1 ? rim : side - rim);
}

static gpointer corner_key(RsPoint corner)
{
    return GUINT_TO_POINTER((guint)corner.y << 16 | (guint)corner.x);
}

static void list_corners(RsRect rect, RsPoint corners[4])
{
    corners[0] = (RsPoint){rect.x, rect.y};
    corners[1] = (RsPoint){rect.x + rect.width, rect.y};
    corners[2] = (RsPoint){rect.x + rect.width, rect.y + rect.height};
    corners[3] = (RsPoint){rect.x, rect.y + rect.height};
}

/* Godot joins polygons only by whole edges, so each has a vertex at its neighbours' corners too. */
static void write_region(const RsTheme *theme, const Patch *patches, guint count,
                         GHashTable *all_corners, RsBuffer *out)
{
    g_autoptr(GHashTable) numbers = g_hash_table_new(NULL, NULL);
    g_auto(RsBuffer) polygons = {0};
    rs_buffer_text(out, "vertices = PackedVector2Array(");
    for (guint i = 0; i < count; i++) {
        RsPoint corners[4];
        list_corners(patches[i].parts, corners);
        const char *before = i ? "), PackedInt32Array(" : "PackedInt32Array(";
        for (int side = 0; side < 4; side++) {
            RsPoint to = corners[(side + 1) % 4];
            for (RsPoint at = corners[side]; !rs_point_equal(at, to);
                 at = rs_point_add(at, rs_point_towards(at, to))) {
                if (!g_hash_table_contains(all_corners, corner_key(at)))
                    continue;
                guint number = GPOINTER_TO_UINT(g_hash_table_lookup(numbers, corner_key(at)));
                if (!number) {
                    number = g_hash_table_size(numbers) + 1;
                    g_hash_table_insert(numbers, corner_key(at), GUINT_TO_POINTER(number));
                    rs_buffer_format(out, number > 1 ? ", %g, %g" : "%g, %g",
                                     part_edge(at.x, theme->tile_width),
                                     part_edge(at.y, theme->tile_height));
                }
                rs_buffer_format(&polygons, "%s%u", before, number - 1);
                before = ", ";
            }
        }
    }
    rs_buffer_format(out, ")\npolygons = Array[PackedInt32Array]([%s%s])\n",
                     rs_buffer_string(&polygons), count ? ")" : "");
}

static int compare_owners(gconstpointer first, gconstpointer second)
{
    return (int)((const Patch *)first)->owner - (int)((const Patch *)second)->owner;
}

void rs_godot_write_navigation(RsExportRoom *export, RsBuffer *out)
{
    const RsRoom *room = export->room;
    g_autofree guint *owners = g_new0(guint, (gsize)room->width * room->height);
    Map map = {export, room, owners};
    find_owners(&map);
    g_autoptr(GArray) patches = merge_parts(&map);
    g_array_sort(patches, compare_owners);
    g_autoptr(GHashTable) all_corners = g_hash_table_new(NULL, NULL);
    RS_ARRAY_EACH (const Patch, patch, patches) {
        RsPoint corners[4];
        list_corners(patch->parts, corners);
        for (int i = 0; i < 4; i++)
            g_hash_table_add(all_corners, corner_key(corners[i]));
    }
    /* The room may have no patch. A door always has its middle. */
    guint first = 0, owner = ROOM;
    do {
        guint end = first;
        while (end < patches->len && g_array_index(patches, Patch, end).owner == owner)
            end++;
        rs_buffer_format(out, "\n[sub_resource type='NavigationPolygon' id='navigation");
        if (owner >= FIRST_DOOR)
            rs_buffer_format(out, "_%u", owner - FIRST_DOOR + 1);
        rs_buffer_format(out, "']\n");
        write_region(export->theme, end > first ? &g_array_index(patches, Patch, first) : NULL,
                     end - first, all_corners, out);
        first = end;
        owner = first < patches->len ? g_array_index(patches, Patch, first).owner : BLOCKED;
    } while (owner != BLOCKED);
}
