/* A room's shapes in Godot: colliders, as bodies and as what stops light, and areas. */
#include "formats/export/godot_scene.h"
#include "formats/export/values.h"

#include <math.h>

#define ELLIPSE_POINTS 16
#define AREA_ELLIPSE_POINTS 32
G_STATIC_ASSERT(ELLIPSE_POINTS <= RS_SHAPE_MAX_POINTS);

typedef struct {
    int count;
    struct {
        double x, y;
    } points[RS_SHAPE_MAX_POINTS];
} Outline;

static void add_point(Outline *outline, RsRect rect, double x, double y)
{
    outline->points[outline->count].x = rect.x + x;
    outline->points[outline->count++].y = rect.y + y;
}

static Outline outline_of(const RsShape *shape)
{
    Outline outline = {0};
    RsRect rect = shape->rect;
    for (int i = 0; shape->type == RS_SHAPE_RECT && i < 4; i++)
        add_point(&outline, rect, i == 1 || i == 2 ? rect.width : 0, i >= 2 ? rect.height : 0);
    for (int i = 0; shape->type == RS_SHAPE_POLYGON && i < shape->point_count; i++)
        add_point(&outline, rect, shape->points[i].x, shape->points[i].y);
    for (int i = 0; shape->type == RS_SHAPE_ELLIPSE && i < ELLIPSE_POINTS; i++) {
        double angle = 2 * G_PI * i / ELLIPSE_POINTS;
        add_point(&outline, rect, round(rect.width * (1 + cos(angle)) * 8) / 16,
                  round(rect.height * (1 + sin(angle)) * 8) / 16);
    }
    return outline;
}

static void write_outline(const Outline *outline, RsBuffer *out)
{
    rs_buffer_text(out, "polygon = PackedVector2Array(");
    for (int i = 0; i < outline->count; i++)
        rs_buffer_format(out, i ? ", %g, %g" : "%g, %g", outline->points[i].x,
                         outline->points[i].y);
    rs_buffer_text(out, ")\n");
}

void rs_godot_write_polygon(RsGodotScene *scene, const RsShape *shape, guint number,
                            const char *parent)
{
    rs_buffer_format(&scene->nodes,
                     "\n[node name='Shape%u' type='CollisionPolygon2D' parent='%s']\n", number,
                     parent);
    Outline outline = outline_of(shape);
    write_outline(&outline, &scene->nodes);
}

static void write_area_polygon(const RsEntity *area, const RsTheme *theme, RsBuffer *out)
{
    const GArray *corners = area->shape == RS_OBJECT_POLYGON ? area->object->points : NULL;
    RsPlace half = {area->box.width / 2, area->box.height / 2};
    rs_buffer_text(out, "polygon = PackedVector2Array(");
    for (guint i = 0; i < (corners ? corners->len : AREA_ELLIPSE_POINTS); i++) {
        double angle = 2 * G_PI * i / AREA_ELLIPSE_POINTS;
        RsPlace at = corners ? g_array_index(corners, RsPlace, i)
                             : (RsPlace){half.x * (1 + cos(angle)), half.y * (1 + sin(angle))};
        rs_buffer_format(out, i ? ", %g, %g" : "%g, %g",
                         rs_place_round((at.x - half.x) * theme->tile_width),
                         rs_place_round((at.y - half.y) * theme->tile_height));
    }
    rs_buffer_text(out, ")\n");
}

void rs_godot_write_area_shape(RsGodotScene *scene, const RsEntity *area, const char *path)
{
    const RsTheme *theme = scene->export->theme;
    double width = area->box.width * theme->tile_width,
           height = area->box.height * theme->tile_height;
    gboolean is_circle = area->shape == RS_OBJECT_ELLIPSE && width == height;
    if (area->shape != RS_OBJECT_RECTANGLE && !is_circle) {
        rs_buffer_format(&scene->nodes,
                         "\n[node name='Shape' type='CollisionPolygon2D' parent='%s']\n", path);
        write_area_polygon(area, theme, &scene->nodes);
        return;
    }
    guint id = ++scene->resource_count;
    if (is_circle)
        rs_buffer_format(&scene->resources,
                         "\n[sub_resource type='CircleShape2D' id='%u']\nradius = %g\n", id,
                         width / 2);
    else
        rs_buffer_format(
            &scene->resources,
            "\n[sub_resource type='RectangleShape2D' id='%u']\nsize = Vector2(%g, %g)\n", id, width,
            height);
    rs_buffer_format(
        &scene->nodes,
        "\n[node name='Shape' type='CollisionShape2D' parent='%s']\nshape = SubResource('%u')\n",
        path, id);
}

/* A body for each kind. Walls are on physics layer 1, pits on 2 and the rest on 3. */
void rs_godot_write_colliders(RsGodotScene *scene, const GArray *colliders, const char *parent,
                              RsPlace origin)
{
    g_autoptr(GPtrArray) kinds = g_ptr_array_new();
    const RsShape *shapes = (const RsShape *)colliders->data;
    for (guint i = 0; i < colliders->len; i++)
        if (!g_ptr_array_find_with_equal_func(kinds, shapes[i].kind, g_str_equal, NULL))
            g_ptr_array_add(kinds, (gpointer)shapes[i].kind);
    g_autoptr(GPtrArray) names = rs_export_identifiers(kinds);
    rs_buffer_format(&scene->nodes, "\n[node name='Colliders' type='Node2D' parent='%s']\n",
                     parent ? parent : ".");
    if (parent)
        rs_buffer_format(&scene->nodes, "position = Vector2(%g, %g)\n", 0 - origin.x, 0 - origin.y);
    g_autofree char *path =
        parent ? g_strconcat(parent, "/Colliders", NULL) : g_strdup("Colliders");
    for (guint k = 0; k < kinds->len; k++) {
        const char *kind = g_ptr_array_index(kinds, k), *name = g_ptr_array_index(names, k);
        int layer = g_str_equal(kind, "wall") ? 1 : g_str_equal(kind, "pit") ? 2 : 4;
        rs_buffer_format(&scene->nodes,
                         "\n[node name='%s' type='StaticBody2D' parent='%s']\n"
                         "collision_layer = %d\nmetadata/kind = %j\n",
                         name, path, layer, kind);
        g_autofree char *body = g_strconcat(path, "/", name, NULL);
        for (guint i = 0; i < colliders->len; i++)
            if (g_str_equal(shapes[i].kind, kind))
                rs_godot_write_polygon(scene, &shapes[i], i + 1, body);
    }
}

void rs_godot_write_occluders(RsGodotScene *scene, const GArray *colliders, const char *parent)
{
    for (guint i = 0; i < colliders->len; i++) {
        const RsShape *shape = &g_array_index(colliders, RsShape, i);
        if (!g_str_equal(shape->kind, "wall"))
            continue;
        Outline outline = outline_of(shape);
        guint id = ++scene->resource_count;
        rs_buffer_format(&scene->resources, "\n[sub_resource type='OccluderPolygon2D' id='%u']\n",
                         id);
        write_outline(&outline, &scene->resources);
        rs_buffer_format(&scene->nodes,
                         "\n[node name='Occluder%u' type='LightOccluder2D' parent='%s']\n"
                         "occluder = SubResource('%u')\n",
                         i + 1, parent, id);
    }
}
