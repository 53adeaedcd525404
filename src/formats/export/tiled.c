#include "formats/export/tiled.h"

/* Memory that serves object after object. */
typedef struct {
    RsTiledLayers layers;
    GArray *points, *properties;
} Scratch;

static gpointer new_scratch(const RsExportRoom *export)
{
    Scratch *scratch = g_new0(Scratch, 1);
    scratch->points = g_array_new(FALSE, FALSE, sizeof(RsTiledPoint));
    scratch->properties = g_array_new(FALSE, FALSE, sizeof(RsTiledProperty));
    return scratch;
}

static void free_scratch(gpointer data)
{
    Scratch *scratch = data;
    rs_buffer_clear(&scratch->layers.entities);
    rs_buffer_clear(&scratch->layers.paths);
    g_array_unref(scratch->points);
    g_array_unref(scratch->properties);
    g_free(scratch);
}

static const RsExportCache scratch_cache = {new_scratch, free_scratch, FALSE};

static RsTiledObject begin_object(Scratch *scratch, guint id, const char *name, const char *type)
{
    return (RsTiledObject){id,
                           name,
                           type,
                           .points = g_array_set_size(scratch->points, 0),
                           .properties = g_array_set_size(scratch->properties, 0),
                           .entity = -1};
}

void rs_tiled_add_property(GArray *properties, const char *name, const char *type, const char *text)
{
    g_array_append_vals(properties, &(RsTiledProperty){name, type, text}, 1);
}

static void add_properties(GArray *properties, const GArray *ours)
{
    RS_ARRAY_EACH (const RsProperty, property, ours) {
        const char *type = rs_value_type_name(property->type);
        rs_tiled_add_property(properties, property->name,
                              property->type == RS_VALUE_STRING ? NULL : type, property->text);
    }
}

GArray *rs_tiled_map_properties(RsExportRoom *export)
{
    g_autoptr(GArray) ours = rs_export_map_properties(export);
    GArray *properties = g_array_sized_new(FALSE, FALSE, sizeof(RsTiledProperty), ours->len);
    add_properties(properties, ours);
    return properties;
}

void rs_tiled_write_colliders(RsExportRoom *export, RsTiledWrite write, RsBuffer *out)
{
    Scratch *scratch = rs_export_room_cached(export, &scratch_cache);
    guint id = 1;
    RS_ARRAY_EACH (const RsShape, shape, rs_export_room_colliders(export)) {
        RsTiledObject object = begin_object(scratch, id++, NULL, shape->kind);
        object.x = shape->rect.x;
        object.y = shape->rect.y;
        if (shape->type == RS_SHAPE_POLYGON) {
            object.shape = RS_TILED_POLYGON;
            for (int i = 0; i < shape->point_count; i++)
                g_array_append_vals(object.points,
                                    &(RsTiledPoint){shape->points[i].x, shape->points[i].y}, 1);
        } else {
            object.shape = shape->type == RS_SHAPE_RECT ? RS_TILED_RECT : RS_TILED_ELLIPSE;
            object.width = shape->rect.width;
            object.height = shape->rect.height;
        }
        write(export, &object, out);
    }
}

const RsTiledLayers *rs_tiled_write_entities(RsExportRoom *export, RsTiledWrite write)
{
    Scratch *scratch = rs_export_room_cached(export, &scratch_cache);
    RsTiledLayers *layers = &scratch->layers;
    const GArray *entities = rs_export_room_entities(export);
    guint first = rs_export_room_colliders(export)->len + 1;
    layers->entities.length = layers->paths.length = 0;
    layers->next_id = first + entities->len;
    for (guint i = 0; i < entities->len; i++) {
        const RsEntity *entity = &g_array_index(entities, RsEntity, i);
        RsTiledObject object = begin_object(scratch, first + i, entity->type, entity->type);
        object.entity = (int)i;
        object.x = entity->x;
        object.y = entity->y;
        g_autoptr(GArray) ours = rs_export_entity_properties(export, i, RS_PROPERTIES_ALL);
        add_properties(object.properties, ours);
        write(export, &object, &layers->entities);
    }
    return layers;
}
