/* LDtk's entities, fields and enums. */
#include "formats/import/ldtk.h"
#include "io/text.h"

#include <math.h>

double rs_ldtk_number(RsJson object, const char *key, double otherwise)
{
    double number = cJSON_GetNumberValue(rs_json_get(object, key).node);
    return fabs(number) <= RS_LDTK_MAX_PIXELS ? number : otherwise;
}

RsJson rs_ldtk_definition(RsJson definitions, const char *key, RsJson uid)
{
    RS_JSON_EACH (item, rs_json_get(definitions, key)) {
        if (rs_ldtk_number(item, "uid", -1) == cJSON_GetNumberValue(uid.node))
            return item;
    }
    return (RsJson){0};
}

/* `field` is a definition or an instance, and `name_key` the member that names it. */
static RsMapProperty *add_field(RsJson field, const char *name_key, GPtrArray *properties,
                                GError **error)
{
    static const char *const names[] = {
        [RS_MAP_TEXT] = "String",  [RS_MAP_INT] = "Int",      [RS_MAP_FLOAT] = "Float",
        [RS_MAP_BOOL] = "Bool",    [RS_MAP_COLOUR] = "Color", [RS_MAP_CELL] = "Point",
        [RS_MAP_REF] = "EntityRef"};
    if (properties->len >= RS_SOURCE_MAX_PROPERTIES) {
        rs_json_fail(field, error, "one thing may have %d fields", RS_SOURCE_MAX_PROPERTIES);
        return NULL;
    }
    const char *name = rs_source_text(field, name_key), *whole = rs_source_text(field, "__type");
    RsMapProperty *property = rs_map_property_set(properties, name ? name : "", RS_MAP_TEXT, NULL);
    property->is_list = whole && g_str_has_prefix(whole, "Array<") && g_str_has_suffix(whole, ">");
    g_autofree char *type =
        property->is_list ? g_strndup(whole + 6, strlen(whole) - 7) : g_strdup(whole ? whole : "");
    for (gsize i = 0; i < G_N_ELEMENTS(names); i++) {
        if (g_str_equal(type, names[i]))
            property->type = (RsMapType)i;
    }
    if (strstr(type, "Enum.")) {
        property->type = RS_MAP_ENUM;
        property->enum_name = g_strdup(strchr(type, '.') + 1);
    }
    return property;
}

static void add_value(RsMapProperty *property, RsJson value, double scale)
{
    char *text;
    if (property->type == RS_MAP_CELL && cJSON_IsObject(value.node))
        text = g_strdup_printf("%.0f,%.0f", floor((rs_ldtk_number(value, "cx", 0) + 0.5) * scale),
                               floor((rs_ldtk_number(value, "cy", 0) + 0.5) * scale));
    else if (property->type == RS_MAP_REF)
        text = g_strdup(rs_source_text(value, "entityIid"));
    else if (property->type == RS_MAP_COLOUR && cJSON_IsNumber(value.node))
        text = g_strdup_printf("#%06x", value.node->valueint & 0xffffff);
    else
        text = rs_source_value_text(value);
    if (text)
        g_ptr_array_add(property->values, text);
}

gboolean rs_ldtk_read_fields(RsJson owner, double scale, GPtrArray *properties, GError **error)
{
    RS_JSON_EACH (field, rs_json_get(owner, "fieldInstances")) {
        RsMapProperty *property = add_field(field, "__identifier", properties, error);
        if (!property)
            return FALSE;
        RsJson value = rs_json_get(field, "__value");
        if (!property->is_list) {
            add_value(property, value, scale);
            continue;
        }
        RS_JSON_EACH (item, value)
            add_value(property, item, scale);
    }
    return TRUE;
}

static gboolean declare_fields(RsJson list, GPtrArray *fields, GError **error)
{
    RS_JSON_EACH (field, list) {
        RsMapProperty *property = add_field(field, "identifier", fields, error);
        if (!property)
            return FALSE;
        const cJSON *least = rs_json_get(field, "min").node, *most = rs_json_get(field, "max").node;
        property->has_min = cJSON_IsNumber(least);
        property->has_max = cJSON_IsNumber(most);
        property->min = property->has_min ? least->valuedouble : 0;
        property->max = property->has_max ? most->valuedouble : 0;
        /* A list's default is that of a new item. */
        RS_JSON_EACH (value, rs_json_get(rs_json_get(field, "defaultOverride"), "params")) {
            if (!property->is_list && property->values->len == 0)
                add_value(property, value, 1);
        }
    }
    return TRUE;
}

static void declare_enums(RsMapCatalogue *catalogue, RsJson list)
{
    RS_JSON_EACH (item, list) {
        const char *name = rs_source_text(item, "identifier");
        RsMapEnum *declared = rs_map_catalogue_add_enum(catalogue, name ? name : "");
        RS_JSON_EACH (value, rs_json_get(item, "values")) {
            if (rs_source_text(value, "id"))
                g_ptr_array_add(declared->values, g_strdup(rs_source_text(value, "id")));
        }
    }
}

static gboolean is_resizable(RsJson declared)
{
    return cJSON_IsTrue(rs_json_get(declared, "resizableX").node) ||
           cJSON_IsTrue(rs_json_get(declared, "resizableY").node);
}

gboolean rs_ldtk_read_definitions(RsSource *source, RsJson definitions, GError **error)
{
    RsMapCatalogue *catalogue = source->catalogue;
    declare_enums(catalogue, rs_json_get(definitions, "enums"));
    declare_enums(catalogue, rs_json_get(definitions, "externalEnums"));
    RS_JSON_EACH (entity, rs_json_get(definitions, "entities")) {
        const char *name = rs_source_text(entity, "identifier");
        const char *colour = rs_source_text(entity, "color");
        RsMapClass *declared = rs_map_catalogue_add_class(catalogue, name ? name : "");
        RS_JSON_EACH (tag, rs_json_get(entity, "tags"))
            g_ptr_array_add(declared->tags, g_strdup(cJSON_GetStringValue(tag.node)));
        declared->is_area = is_resizable(entity);
        declared->has_colour = colour && rs_text_parse_colour(colour, &declared->colour);
        if (!declare_fields(rs_json_get(entity, "fieldDefs"), declared->fields, error))
            return FALSE;
    }
    return declare_fields(rs_json_get(definitions, "levelFields"), catalogue->map_fields, error);
}

static RsMapPoint read_pair(RsJson list)
{
    double x = cJSON_GetNumberValue(cJSON_GetArrayItem(list.node, 0));
    double y = cJSON_GetNumberValue(cJSON_GetArrayItem(list.node, 1));
    return fabs(x) + fabs(y) <= RS_LDTK_MAX_PIXELS ? (RsMapPoint){x, y} : (RsMapPoint){0};
}

gboolean rs_ldtk_read_entities(RsSource *source, RsJson definitions, RsJson instance,
                               const RsTileMap *map, RsMapLayer *layer, GError **error)
{
    RS_JSON_EACH (entity, rs_json_get(instance, "entityInstances")) {
        if (!rs_source_count_object(source, error))
            return rs_json_locate(entity, error);
        RsJson declared =
            rs_ldtk_definition(definitions, "entities", rs_json_get(entity, "defUid"));
        RsMapObject *object = rs_map_object_add(layer->objects);
        object->id = g_strdup(rs_source_text(entity, "iid"));
        object->class_name = g_strdup(rs_source_text(entity, "__identifier"));
        object->shape = g_strcmp0(rs_source_text(declared, "renderMode"), "Ellipse") == 0
                            ? RS_MAP_ELLIPSE
                            : RS_MAP_RECTANGLE;
        object->width = MAX(rs_ldtk_number(entity, "width", layer->cell_width), 0);
        object->height = MAX(rs_ldtk_number(entity, "height", layer->cell_height), 0);
        object->has_fixed_size = declared.node && !is_resizable(declared);
        RsMapPoint at = read_pair(rs_json_get(entity, "px"));
        RsMapPoint pivot = read_pair(rs_json_get(entity, "__pivot"));
        object->pivot = (RsMapPoint){at.x + layer->offset.x, at.y + layer->offset.y};
        object->x = object->pivot.x - CLAMP(pivot.x, 0, 1) * object->width;
        object->y = object->pivot.y - CLAMP(pivot.y, 0, 1) * object->height;
        if (!rs_ldtk_read_fields(entity, (double)layer->cell_width / map->cell_width,
                                 object->properties, error))
            return FALSE;
    }
    return TRUE;
}
