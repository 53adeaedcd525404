/* One way to read an XML element and a JSON object. */
#include "base/error.h"
#include "formats/import/tiled.h"

RsTiledNode rs_tiled_child(RsTiledNode node, const char *name)
{
    RsJson member = rs_json_get(node.json, name);
    return (RsTiledNode){rs_xml_child(node.xml, name),
                         cJSON_IsNull(member.node) ? (RsJson){0} : member};
}

RsTiledNode rs_tiled_first(RsTiledNode node, const char *element, const char *list)
{
    RsJson items = rs_json_get(node.json, list);
    return (RsTiledNode){rs_xml_child(node.xml, element),
                         {items.file, items.node ? items.node->child : NULL}};
}

RsTiledNode rs_tiled_next(RsTiledNode node, const char *element)
{
    return (RsTiledNode){rs_xml_next(node.xml, element),
                         {node.json.file, node.json.node ? node.json.node->next : NULL}};
}

const char *rs_tiled_path(RsTiledNode node)
{
    return node.xml ? rs_xml_path(node.xml) : rs_json_path(node.json.file);
}

gboolean rs_tiled_locate(RsTiledNode node, GError **error)
{
    return node.xml ? rs_xml_locate(node.xml, error) : rs_json_locate(node.json, error);
}

gboolean rs_tiled_fail(RsTiledNode node, const char *cause, GError **error)
{
    rs_error_at(error, NULL, 0, 0, "%s", cause);
    return rs_tiled_locate(node, error);
}

const char *rs_tiled_text(RsTiledNode node, const char *key)
{
    const char *text = node.xml ? rs_xml_get(node.xml, key) : rs_source_text(node.json, key);
    return text && *text ? text : NULL;
}

gboolean rs_tiled_flag(RsTiledNode node, const char *key, gboolean otherwise)
{
    const char *text = rs_tiled_text(node, key);
    const cJSON *member = rs_json_get(node.json, key).node;
    if (text)
        return g_str_equal(text, "1") || g_str_equal(text, "true");
    if (cJSON_IsNumber(member))
        return member->valuedouble != 0;
    return cJSON_IsBool(member) ? cJSON_IsTrue(member) : otherwise;
}

gboolean rs_tiled_int(RsTiledNode node, const char *key, int least, int most, int *out,
                      GError **error)
{
    return node.xml ? rs_xml_read_int(node.xml, key, least, most, out, error)
                    : rs_json_read_int(rs_json_get(node.json, key), least, most, out, error);
}

gboolean rs_tiled_number(RsTiledNode node, const char *key, double *out, GError **error)
{
    const double most = RS_TILED_MAX_COORDINATE;
    return node.xml ? rs_xml_read_number(node.xml, key, -most, most, out, error)
                    : rs_json_read_number(rs_json_get(node.json, key), -most, most, out, error);
}

gboolean rs_tiled_colour(RsTiledNode node, const char *key, RsPixel *out)
{
    const char *text = rs_tiled_text(node, key);
    guint64 value;
    text = text && *text == '#' ? text + 1 : text;
    if (!text || (strlen(text) != 6 && strlen(text) != 8) ||
        !g_ascii_string_to_unsigned(text, 16, 0, G_MAXUINT32, &value, NULL))
        return FALSE;
    *out = rs_pixel_from_colour((guint32)value);
    out->a = strlen(text) == 8 ? (guint8)(value >> 24) : 255;
    return TRUE;
}

static RsMapType type_of(const char *name, const cJSON *value)
{
    static const char *const names[] = {
        [RS_MAP_TEXT] = "string", [RS_MAP_INT] = "int",      [RS_MAP_FLOAT] = "float",
        [RS_MAP_BOOL] = "bool",   [RS_MAP_COLOUR] = "color", [RS_MAP_REF] = "object"};
    for (gsize i = 0; name && i < G_N_ELEMENTS(names); i++) {
        if (g_strcmp0(names[i], name) == 0)
            return (RsMapType)i;
    }
    if (cJSON_IsNumber(value))
        return value->valuedouble == value->valueint ? RS_MAP_INT : RS_MAP_FLOAT;
    return cJSON_IsBool(value) ? RS_MAP_BOOL : RS_MAP_TEXT;
}

/* `bare` is a JSON value with no name or type around it, as old maps and classes' members have. */
static gboolean read_property(RsTiledNode node, gboolean bare, const char *name,
                              GPtrArray *properties, GError **error);

static gboolean read_members(RsTiledNode first, const char *prefix, GPtrArray *properties,
                             GError **error)
{
    for (RsTiledNode node = first; rs_tiled_exists(node); node = rs_tiled_next(node, "property")) {
        const char *key = node.json.node ? node.json.node->string : NULL;
        const char *name = key ? key : rs_tiled_text(node, "name");
        g_autofree char *whole = g_strconcat(prefix, *prefix ? "." : "", name, NULL);
        if (!read_property(node, key != NULL, whole, properties, error))
            return FALSE;
    }
    return TRUE;
}

static RsTiledNode first_property(RsTiledNode node)
{
    return node.xml ? rs_tiled_first(rs_tiled_child(node, "properties"), "property", "")
                    : rs_tiled_first(node, NULL, "properties");
}

static void add_value(RsMapProperty *property, RsTiledNode node, RsJson value)
{
    const char *attribute = rs_xml_get(node.xml, "value");
    char *text = node.xml ? g_strdup(attribute ? attribute : rs_xml_text(node.xml))
                          : rs_source_value_text(value);
    gboolean is_unset = !text || (property->type != RS_MAP_TEXT && !*text) ||
                        (property->type == RS_MAP_REF && g_str_equal(text, "0"));
    if (is_unset)
        g_free(text);
    else
        g_ptr_array_add(property->values, text);
}

/* A list of plain values of one type is a list. Any other is a property for each item. */
static gboolean read_list(RsTiledNode node, const char *name, GPtrArray *properties, GError **error)
{
    const char *type = rs_tiled_text(rs_tiled_first(node, "item", "value"), "type");
    gboolean is_plain = g_strcmp0(type, "class") != 0 && g_strcmp0(type, "list") != 0;
    RS_TILED_EACH (item, node, "item", "value")
        is_plain &= g_strcmp0(rs_tiled_text(item, "type"), type) == 0;
    RsMapProperty *list =
        is_plain ? rs_map_property_set(properties, name, type_of(type, NULL), NULL) : NULL;
    int number = 0;
    RS_TILED_EACH (item, node, "item", "value") {
        g_autofree char *item_name = g_strdup_printf("%s.%d", name, ++number);
        if (list)
            add_value(list, item, rs_json_get(item.json, "value"));
        else if (!read_property(item, FALSE, item_name, properties, error))
            return FALSE;
    }
    if (list)
        list->is_list = TRUE;
    return TRUE;
}

static gboolean read_property(RsTiledNode node, gboolean bare, const char *name,
                              GPtrArray *properties, GError **error)
{
    if (properties->len >= RS_SOURCE_MAX_PROPERTIES)
        return rs_tiled_fail(
            node, "one thing may have " G_STRINGIFY(RS_SOURCE_MAX_PROPERTIES) " properties", error);
    const char *type = bare ? NULL : rs_tiled_text(node, "type");
    RsJson value = bare ? node.json : rs_json_get(node.json, "value");
    if (g_strcmp0(type, "list") == 0)
        return read_list(node, name, properties, error);
    if (cJSON_IsObject(value.node))
        return read_members((RsTiledNode){.json = {value.file, value.node->child}}, name,
                            properties, error);
    if (g_strcmp0(type, "class") == 0)
        return read_members(first_property(node), name, properties, error);
    RsMapProperty *property =
        rs_map_property_set(properties, name, type_of(type, value.node), NULL);
    add_value(property, node, value);
    /* Maps and projects spell it differently. */
    const char *key = rs_tiled_text(node, "propertytype") ? "propertytype" : "propertyType";
    if (!bare && property->type == RS_MAP_TEXT && rs_tiled_text(node, key)) {
        property->type = RS_MAP_ENUM;
        property->enum_name = g_strdup(rs_tiled_text(node, key));
    }
    return TRUE;
}

gboolean rs_tiled_property(RsTiledNode node, const char *name, GPtrArray *properties,
                           GError **error)
{
    return read_property(node, FALSE, name, properties, error);
}

gboolean rs_tiled_properties(RsTiledNode node, GPtrArray *properties, GError **error)
{
    return read_members(first_property(node), "", properties, error);
}
