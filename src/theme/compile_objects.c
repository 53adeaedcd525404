/* The colliders and entities that a theme gives markers, tiles and rules. */
#include "theme/compiler.h"

#define MOST_SHAPES 32
#define COLLIDER_NONE 1

/* Points lie on the lines between pixels, so they turn as rectangles with no size. */
static RsShape turn_shape(RsCompiler *compiler, RsShape shape, RsTurn turn)
{
    RsPoint *points = rs_program_alloc(compiler->program, sizeof(RsPoint) * shape.point_count);
    for (int i = 0; i < shape.point_count; i++) {
        RsRect to = rs_turn_rect(turn, (RsRect){shape.points[i].x, shape.points[i].y, 0, 0},
                                 shape.rect.width, shape.rect.height);
        points[i] = (RsPoint){to.x, to.y};
    }
    shape.points = points;
    shape.rect =
        rs_turn_rect(turn, shape.rect, compiler->theme->tile_width, compiler->theme->tile_height);
    return shape;
}

static guint8 inset_sides(const RsTheme *theme, const RsShape *shape)
{
    RsRect rect = shape->rect;
    if (!shape->is_inset)
        return 0;
    return (rect.y > 0) << RS_NORTH | (rect.x + rect.width < theme->tile_width) << RS_EAST |
           (rect.y + rect.height < theme->tile_height) << RS_SOUTH | (rect.x > 0) << RS_WEST;
}

static int add_collider(RsCompiler *compiler, const RsShape *shapes, int count)
{
    RsCollider collider = {count};
    for (int turn = 0; turn < 8; turn++) {
        collider.shapes[turn] = rs_program_alloc(compiler->program, sizeof(RsShape) * count);
        for (int i = 0; i < count; i++) {
            collider.shapes[turn][i] = turn_shape(compiler, shapes[i], turn);
            collider.inset_sides[turn] |= inset_sides(compiler->theme, &collider.shapes[turn][i]);
        }
    }
    return (int)g_array_append_val(compiler->program->colliders, collider)->len - 1;
}

static RsShape whole_cell(const RsCompiler *compiler)
{
    return (RsShape){.rect = {0, 0, compiler->theme->tile_width, compiler->theme->tile_height}};
}

void rs_compiler_start_colliders(RsCompiler *compiler)
{
    RsShape full = whole_cell(compiler);
    add_collider(compiler, &full, 1);
    add_collider(compiler, NULL, 0);
}

static gboolean read_polygon(RsCompiler *compiler, RsJson value, RsShape *shape)
{
    int count = cJSON_IsArray(value.node) ? cJSON_GetArraySize(value.node) : 0;
    if (count < 3 || count > RS_SHAPE_MAX_POINTS)
        return rs_json_fail(value, compiler->error, "a polygon is a list of 3 to %d [x, y] points",
                            RS_SHAPE_MAX_POINTS);
    RsPoint *points = rs_program_alloc(compiler->program, sizeof(RsPoint) * count);
    RsRect bounds = {0};
    RS_JSON_EACH (item, value) {
        RsPoint *at = &points[shape->point_count++];
        if (!rs_compiler_read_point(compiler, item, -RS_OFFSET_MAX, RS_OFFSET_MAX, at))
            return FALSE;
        bounds = rs_rect_union(bounds, (RsRect){at->x, at->y, 1, 1});
    }
    for (int i = 0; i < count; i++)
        points[i] = (RsPoint){points[i].x - bounds.x, points[i].y - bounds.y};
    shape->type = RS_SHAPE_POLYGON;
    shape->points = points;
    shape->rect = (RsRect){bounds.x, bounds.y, bounds.width - 1, bounds.height - 1};
    return TRUE;
}

static gboolean read_inset(RsCompiler *compiler, RsJson value, RsShape *shape)
{
    int n[4];
    RsRect cell = shape->rect;
    if (!rs_json_read_ints(value, 4, 0, RS_THEME_MAX_TILE_SIDE, n, compiler->error))
        return FALSE;
    shape->is_inset = compiler->program->has_insets = TRUE;
    shape->rect = (RsRect){n[RS_WEST], n[RS_NORTH], cell.width - n[RS_WEST] - n[RS_EAST],
                           cell.height - n[RS_NORTH] - n[RS_SOUTH]};
    return !rs_rect_is_empty(shape->rect) ||
           rs_json_fail(
               value, compiler->error,
               "this is [top, right, bottom, left], and leaves nothing of a cell of %dx%d pixels",
               cell.width, cell.height);
}

static gboolean read_shape(RsCompiler *compiler, RsJson value, RsShape *shape)
{
    static const char *const keys[] = {"rect", "ellipse", "polygon", "inset", "kind", NULL};
    RsJson rect = rs_json_get(value, "rect"), ellipse = rs_json_get(value, "ellipse");
    RsJson polygon = rs_json_get(value, "polygon"), box = rect.node ? rect : ellipse;
    RsJson inset = rs_json_get(value, "inset");
    *shape = whole_cell(compiler);
    int n[4] = {0, 0, shape->rect.width, shape->rect.height};
    if (!rs_json_check_object(value, keys, compiler->error) ||
        !rs_json_read_string(rs_json_get(value, "kind"), &shape->kind, compiler->error) ||
        !rs_json_read_ints(box, 4, -RS_OFFSET_MAX, RS_OFFSET_MAX, n, compiler->error))
        return FALSE;
    if (!!rect.node + !!ellipse.node + !!polygon.node + !!inset.node > 1)
        return rs_json_fail(
            value, compiler->error,
            "a shape has one of \"rect\", \"ellipse\", \"polygon\" and \"inset\"; use a list "
            "for several");
    shape->kind = rs_program_keep(compiler->program, shape->kind);
    shape->type = ellipse.node ? RS_SHAPE_ELLIPSE : RS_SHAPE_RECT;
    shape->rect = (RsRect){n[0], n[1], n[2], n[3]};
    if (rs_rect_is_empty(shape->rect))
        return rs_json_fail(box, compiler->error,
                            "this is [x, y, width, height], with a width and height above 0");
    if (inset.node)
        return read_inset(compiler, inset, shape);
    return !polygon.node || read_polygon(compiler, polygon, shape);
}

static int read_shapes(RsCompiler *compiler, RsJson value)
{
    RsShape shapes[MOST_SHAPES];
    int count = 0;
    if (!cJSON_IsArray(value.node))
        return read_shape(compiler, value, shapes) ? add_collider(compiler, shapes, 1) : -1;
    RS_JSON_EACH (item, value) {
        if (count == MOST_SHAPES) {
            rs_json_fail(item, compiler->error, "more shapes than the limit of %d", MOST_SHAPES);
            return -1;
        }
        if (!read_shape(compiler, item, &shapes[count++]))
            return -1;
    }
    return add_collider(compiler, shapes, count);
}

gboolean rs_compiler_read_collider(RsCompiler *compiler, RsJson value, int *collider)
{
    static const char *const words[] = {
        [RS_COLLIDER_FULL] = "full", [COLLIDER_NONE] = "none", NULL};
    if (!value.node || cJSON_IsString(value.node))
        return rs_json_read_choice(value, words, collider, compiler->error);
    /* Tiles with equal colliders share one, so that they merge across cells. */
    g_autofree char *text = rs_json_print(value.node);
    *collider = GPOINTER_TO_INT(g_hash_table_lookup(compiler->collider_index, text));
    if (!*collider && (*collider = read_shapes(compiler, value)) >= 0)
        g_hash_table_insert(compiler->collider_index, g_steal_pointer(&text),
                            GINT_TO_POINTER(*collider));
    return *collider >= 0;
}

gboolean rs_compiler_read_spawn(RsCompiler *compiler, RsJson value, const RsSpawn **spawn)
{
    static const char *const keys[] = {"type", "properties", "offset", NULL};
    return !value.node || (rs_json_check_object(value, keys, compiler->error) &&
                           rs_compiler_read_spawn_keys(compiler, value, spawn));
}

gboolean rs_compiler_read_spawn_keys(RsCompiler *compiler, RsJson value, const RsSpawn **spawn)
{
    RsJson properties = rs_json_get(value, "properties");
    RsSpawn *made = rs_program_alloc(compiler->program, sizeof(RsSpawn));
    if (!rs_json_read_string(rs_json_get(value, "type"), &made->type, compiler->error) ||
        !rs_compiler_read_point(compiler, rs_json_get(value, "offset"), -RS_OFFSET_MAX,
                                RS_OFFSET_MAX, &made->offset) ||
        !rs_json_check_object(properties, NULL, compiler->error))
        return FALSE;
    RS_JSON_EACH (property, properties) {
        double number = 0;
        if (cJSON_IsString(property.node) || cJSON_IsBool(property.node))
            continue;
        if (!rs_json_read_number(property, -G_MAXDOUBLE, G_MAXDOUBLE, &number, NULL))
            return rs_json_fail(property, compiler->error,
                                "a property is text, a number, true or false");
    }
    made->type = rs_program_keep(compiler->program, made->type);
    made->properties = cJSON_Duplicate(properties.node, TRUE);
    cJSON_AddItemToArray(compiler->program->properties, made->properties);
    *spawn = made;
    return TRUE;
}
