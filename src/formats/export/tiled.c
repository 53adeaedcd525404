#include "formats/export/tiled.h"

#include <math.h>

const char *const rs_tiled_layer_names[] = {"colliders", "entities", "paths", "entity colliders"};

/* Its memory serves room after room. */
typedef struct {
    RsTiledMap map;
    RsExportRoom *export;
    RsTiledWrite write;
    guint first_entity; /* its object's id */
    GHashTable *ids;    /* an entity's id -> its object's; filled by the first ref */
    RsBuffer text;
    /* An entity's, and those of a path or collider, which may be written in the middle of it. */
    GArray *points[2], *properties[2];
} Writer;

static gpointer new_writer(const RsExportRoom *export)
{
    Writer *writer = g_new0(Writer, 1);
    writer->map.properties = g_array_new(FALSE, FALSE, sizeof(RsTiledProperty));
    writer->ids = g_hash_table_new(g_str_hash, g_str_equal);
    for (int i = 0; i < 2; i++) {
        writer->points[i] = g_array_new(FALSE, FALSE, sizeof(RsPlace));
        writer->properties[i] = g_array_new(FALSE, FALSE, sizeof(RsTiledProperty));
    }
    return writer;
}

static void free_writer(gpointer data)
{
    Writer *writer = data;
    for (int i = 0; i < RS_TILED_LAYER_COUNT; i++)
        rs_buffer_clear(&writer->map.layers[i]);
    for (int i = 0; i < 2; i++) {
        g_array_unref(writer->points[i]);
        g_array_unref(writer->properties[i]);
    }
    g_array_unref(writer->map.properties);
    g_hash_table_unref(writer->ids);
    rs_buffer_clear(&writer->text);
    g_free(writer);
}

static Writer *begin_writer(RsExportRoom *export, RsTiledWrite write)
{
    static const RsExportCache cache = {new_writer, free_writer, FALSE};
    Writer *writer = rs_export_room_cached(export, &cache);
    writer->export = export;
    writer->write = write;
    return writer;
}

/* Keeps the writer's text for as long as the room, and empties it. */
static const char *keep(Writer *writer)
{
    const char *text = rs_buffer_string(&writer->text);
    writer->text.length = 0;
    return g_string_chunk_insert(writer->export->strings, text);
}

static RsTiledObject begin_object(Writer *writer, RsTiledLayer layer, guint id, const char *name,
                                  const char *type)
{
    int own = layer != RS_TILED_ENTITIES;
    writer->points[own]->len = writer->properties[own]->len = 0;
    return (RsTiledObject){layer,
                           id,
                           name,
                           type,
                           .points = writer->points[own],
                           .properties = writer->properties[own]};
}

void rs_tiled_add_property(GArray *properties, const char *name, const char *type, const char *text)
{
    g_array_append_vals(properties, &(RsTiledProperty){name, type, text}, 1);
}

static RsTiledProperty reference(Writer *writer, const char *name, guint id)
{
    rs_buffer_int(&writer->text, id);
    return (RsTiledProperty){name, "object", keep(writer)};
}

/* The id of its object, or 0. */
static guint find_entity(Writer *writer, const char *id)
{
    const GArray *entities = rs_export_room_entities(writer->export);
    for (guint i = g_hash_table_size(writer->ids) ? 0 : entities->len; i-- > 0;) {
        const RsEntity *entity = &g_array_index(entities, RsEntity, i);
        if (entity->id_is_given)
            g_hash_table_insert(writer->ids, entity->id,
                                GUINT_TO_POINTER(writer->first_entity + i));
    }
    return GPOINTER_TO_UINT(g_hash_table_lookup(writer->ids, id));
}

/* Returns the id of its object, or 0 for an empty path. Unity cannot make a line of one point. */
static guint write_path(Writer *writer, const RsProperty *property)
{
    const RsTheme *theme = writer->export->theme;
    g_autoptr(GArray) cells = rs_places_parse(property->text);
    if (!cells || cells->len == 0)
        return 0;
    RsTiledObject line = begin_object(writer, RS_TILED_PATHS, writer->map.next_id++, property->name,
                                      "roomsmith:path");
    RsPlace first = g_array_index(cells, RsPlace, 0);
    line.shape = cells->len > 1 ? RS_TILED_POLYLINE : RS_TILED_POINT;
    line.x = rs_place_round((first.x + 0.5) * theme->tile_width);
    line.y = rs_place_round((first.y + 0.5) * theme->tile_height);
    RS_ARRAY_EACH (const RsPlace, cell, cells) {
        RsPlace point = {rs_place_round((cell->x - first.x) * theme->tile_width),
                         rs_place_round((cell->y - first.y) * theme->tile_height)};
        g_array_append_val(line.points, point);
    }
    writer->write(writer->export, &line, &writer->map.layers[RS_TILED_PATHS]);
    return line.id;
}

static RsTiledProperty convert(Writer *writer, const RsProperty *property)
{
    const RsField *field = property->field;
    const char *name = property->name, *text = property->text;
    if (property->type != RS_VALUE_STRING)
        return (RsTiledProperty){name, rs_value_type_name(property->type), text};
    guint id = 0;
    switch (!field ? RS_FIELD_TEXT : field->is_list ? RS_FIELD_CELL : field->type) {
    case RS_FIELD_ENUM:
        return (RsTiledProperty){name, NULL, text, field->choices->name};
    case RS_FIELD_COLOUR:
        /* Tiled has the alpha first. */
        rs_buffer_format(&writer->text, "#%s", strlen(text) > 7 ? text + 7 : "ff");
        rs_buffer_add(&writer->text, text + 1, 6);
        return (RsTiledProperty){name, "color", keep(writer)};
    case RS_FIELD_REF:
        id = find_entity(writer, text);
        return id ? reference(writer, name, id) : (RsTiledProperty){name, NULL, text};
    case RS_FIELD_PATH:
        id = write_path(writer, property);
        return id ? reference(writer, name, id) : (RsTiledProperty){name, NULL, "[]"};
    case RS_FIELD_CELL:
        rs_property_write_json(property, &writer->text);
        return (RsTiledProperty){name, NULL, keep(writer)};
    default:
        return (RsTiledProperty){name, NULL, text};
    }
}

static void add_properties(Writer *writer, GArray *properties, const GArray *ours)
{
    RS_ARRAY_EACH (const RsProperty, property, ours) {
        RsTiledProperty converted = convert(writer, property);
        g_array_append_val(properties, converted);
    }
}

static void set_collider(RsTiledObject *object, const RsShape *shape)
{
    object->x = shape->rect.x;
    object->y = shape->rect.y;
    if (shape->type == RS_SHAPE_POLYGON) {
        object->shape = RS_TILED_POLYGON;
        for (int i = 0; i < shape->point_count; i++)
            g_array_append_vals(object->points, &(RsPlace){shape->points[i].x, shape->points[i].y},
                                1);
    } else {
        object->shape = shape->type == RS_SHAPE_RECT ? RS_TILED_RECT : RS_TILED_ELLIPSE;
        object->width = shape->rect.width;
        object->height = shape->rect.height;
    }
}

void rs_tiled_write_colliders(RsExportRoom *export, RsTiledWrite write, RsBuffer *out)
{
    Writer *writer = begin_writer(export, write);
    guint id = 1;
    RS_ARRAY_EACH (const RsShape, shape, rs_export_room_colliders(export)) {
        RsTiledObject object = begin_object(writer, RS_TILED_COLLIDERS, id++, NULL, shape->kind);
        set_collider(&object, shape);
        write(export, &object, out);
    }
}

static void write_entity_colliders(Writer *writer, const RsEntity *entity, guint owner)
{
    g_autoptr(GArray) shapes = rs_entity_colliders(entity, writer->export->theme);
    for (guint i = 0; shapes && i < shapes->len; i++) {
        const RsShape *shape = &g_array_index(shapes, RsShape, i);
        RsTiledObject object = begin_object(writer, RS_TILED_ENTITY_COLLIDERS,
                                            writer->map.next_id++, NULL, shape->kind);
        set_collider(&object, shape);
        RsTiledProperty link = reference(writer, "entity", owner);
        g_array_append_val(object.properties, link);
        writer->write(writer->export, &object, &writer->map.layers[object.layer]);
    }
}

static void set_shape(RsTiledObject *object, const RsEntity *entity, const RsTheme *theme)
{
    object->x = entity->middle.x;
    object->y = entity->middle.y;
    if (entity->shape == RS_OBJECT_POINT)
        return;
    RsPlace size = rs_entity_size(entity, theme);
    object->x = rs_place_round(object->x - size.x / 2);
    object->y = rs_place_round(object->y - size.y / 2);
    if (entity->shape != RS_OBJECT_POLYGON) {
        object->shape = entity->shape == RS_OBJECT_ELLIPSE ? RS_TILED_ELLIPSE : RS_TILED_RECT;
        object->width = size.x;
        object->height = size.y;
        return;
    }
    object->shape = RS_TILED_POLYGON;
    RS_ARRAY_EACH (const RsPlace, corner, entity->object->points) {
        RsPlace point = {rs_place_round(corner->x * theme->tile_width),
                         rs_place_round(corner->y * theme->tile_height)};
        g_array_append_val(object->points, point);
    }
}

static void add_word(RsBuffer *text, const char *word)
{
    if (text->length > 0)
        rs_buffer_text(text, " ");
    rs_buffer_text(text, word);
}

/* With what an import needs to make the object's line again. */
static void add_object_properties(Writer *writer, GArray *properties, const RsEntity *entity)
{
    const RsTheme *theme = writer->export->theme;
    if (entity->facing != RS_NO_FACING)
        rs_tiled_add_property(properties, "facing", NULL, rs_direction_name(entity->facing));
    add_properties(writer, properties, entity->properties);

    if (entity->id_is_given)
        add_word(&writer->text, "id");
    if (entity->facing != RS_NO_FACING)
        add_word(&writer->text, "facing");
    RS_ARRAY_EACH (const RsValue, value, entity->object->values)
        add_word(&writer->text, value->key);
    rs_tiled_add_property(properties, RS_GIVEN_PROPERTY, NULL, keep(writer));

    RsBox box = entity->box;
    double x = entity->middle.x - (box.x + box.width / 2) * theme->tile_width;
    double y = entity->middle.y - (box.y + box.height / 2) * theme->tile_height;
    /* An offset is in whole pixels; less is left over from rounding. */
    if (ABS(x) + ABS(y) > 0.5) {
        rs_buffer_format(&writer->text, "[%d, %d]", (int)lround(x), (int)lround(y));
        rs_tiled_add_property(properties, RS_OFFSET_PROPERTY, NULL, keep(writer));
    }
}

static void write_entity(Writer *writer, const RsEntity *entity, guint place)
{
    RsTiledObject object = begin_object(writer, RS_TILED_ENTITIES, writer->first_entity + place,
                                        entity->object ? entity->id : entity->type, entity->type);
    object.entity = place;
    set_shape(&object, entity, writer->export->theme);
    if (entity->object) {
        add_object_properties(writer, object.properties, entity);
    } else {
        g_autoptr(GArray) ours =
            rs_export_entity_properties(writer->export, place, RS_PROPERTIES_ALL);
        add_properties(writer, object.properties, ours);
        if (entity->id_is_given)
            rs_tiled_add_property(object.properties, "roomsmith:id", NULL, entity->id);
    }
    writer->write(writer->export, &object, &writer->map.layers[RS_TILED_ENTITIES]);
    write_entity_colliders(writer, entity, object.id);
}

gboolean rs_tiled_has_layer(const RsTiledMap *map, RsTiledLayer layer)
{
    return layer <= RS_TILED_ENTITIES || map->layers[layer].length > 0;
}

const RsTiledMap *rs_tiled_prepare(RsExportRoom *export, RsTiledWrite write)
{
    Writer *writer = begin_writer(export, write);
    RsTiledMap *map = &writer->map;
    const GArray *entities = rs_export_room_entities(export);
    for (int i = 0; i < RS_TILED_LAYER_COUNT; i++)
        map->layers[i].length = 0;
    g_hash_table_remove_all(writer->ids);
    writer->first_entity = rs_export_room_colliders(export)->len + 1;
    map->next_id = writer->first_entity + entities->len;
    for (guint i = 0; i < entities->len; i++)
        write_entity(writer, &g_array_index(entities, RsEntity, i), i);

    g_autoptr(GArray) ours = rs_export_map_properties(export);
    add_properties(writer, g_array_set_size(map->properties, 0), ours);
    if (export->room->markers->kinds->path)
        rs_tiled_add_property(map->properties, RS_KINDS_PROPERTY, NULL,
                              rs_export_room_kinds(export));
    map->layer_count = 0;
    for (int i = 0; i < RS_TILED_LAYER_COUNT; i++)
        map->layer_count += rs_tiled_has_layer(map, i);
    return map;
}
