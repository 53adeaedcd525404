/* The kinds.json that imported rooms need where they land. What it already declares stays as it is,
 * but for new fields and new values of enums. */
#include "batch/import_room.h"

#include "base/error.h"
#include "io/file.h"
#include "io/json_splice.h"
#include "io/text.h"
#include "io/write.h"

#include <math.h>

typedef struct {
    const RsKinds *base;
    cJSON *json;
} Declaring;

/* The object `key` in `parent`, which is added if there is none. */
static cJSON *member_of(cJSON *parent, const char *key, gboolean exact)
{
    cJSON *member =
        exact ? cJSON_GetObjectItemCaseSensitive(parent, key) : cJSON_GetObjectItem(parent, key);
    return member ? member : cJSON_AddObjectToObject(parent, key);
}

static void add_choices(cJSON *choices, const GPtrArray *values)
{
    RS_PTR_ARRAY_EACH (const char, value, values) {
        const cJSON *choice = choices->child;
        while (choice && g_strcmp0(choice->valuestring, value) != 0)
            choice = choice->next;
        if (!choice && *value)
            cJSON_AddItemToArray(choices, cJSON_CreateString(value));
    }
}

/* Declares the enum with these values among its own, and gives its name, which `json` owns. */
static const char *declare_enum(Declaring *declaring, const char *name, const GPtrArray *values)
{
    g_autofree char *word = rs_import_kind_name(name);
    gboolean is_ours = g_strv_contains(rs_field_type_names, word) || g_str_equal(word, "comment") ||
                       g_str_equal(word, rs_enum_direction.name);
    g_autofree char *safe = g_strconcat(is_ours ? "own_" : "", word, NULL);
    cJSON *enums = member_of(declaring->json, "enums", FALSE);
    cJSON *choices = cJSON_GetObjectItemCaseSensitive(enums, safe);
    if (!choices)
        choices = cJSON_AddArrayToObject(enums, safe);
    add_choices(choices, values);
    return choices->string;
}

static const char *type_of(Declaring *declaring, const RsMapProperty *property)
{
    static const RsFieldType types[] = {
        [RS_MAP_TEXT] = RS_FIELD_TEXT,     [RS_MAP_INT] = RS_FIELD_INT,
        [RS_MAP_FLOAT] = RS_FIELD_FLOAT,   [RS_MAP_BOOL] = RS_FIELD_BOOL,
        [RS_MAP_COLOUR] = RS_FIELD_COLOUR, [RS_MAP_CELL] = RS_FIELD_CELL,
        [RS_MAP_REF] = RS_FIELD_REF,       [RS_MAP_ENUM] = RS_FIELD_TEXT};
    gboolean is_blank = property->values->len > 0 && !*(char *)property->values->pdata[0];
    if (property->type == RS_MAP_ENUM && !is_blank)
        return declare_enum(declaring, property->enum_name, property->values);
    if (property->type == RS_MAP_CELL && property->is_list)
        return "path";
    RsField field = {"", types[property->type], .is_list = property->is_list, .min = -INFINITY,
                     .max = INFINITY};
    g_autofree char *text = rs_import_field_text(&field, property);
    return rs_field_type_names[text ? field.type : RS_FIELD_TEXT];
}

static gboolean is_number(const char *type)
{
    return g_str_equal(type, "int") || g_str_equal(type, "float");
}

static cJSON *new_field(const char *type, const RsMapProperty *property, gboolean with_default)
{
    cJSON *field = cJSON_CreateObject();
    cJSON_AddStringToObject(field, "type", type);
    if (property->is_list && !g_str_equal(type, "path"))
        cJSON_AddTrueToObject(field, "list");
    gboolean has_range = is_number(type) && (!property->has_min || !property->has_max ||
                                             property->min <= property->max);
    if (has_range && property->has_min)
        cJSON_AddNumberToObject(field, "min", property->min);
    if (has_range && property->has_max)
        cJSON_AddNumberToObject(field, "max", property->max);
    const char *value = with_default && property->values->len ? property->values->pdata[0] : "";
    if (*value && is_number(type))
        cJSON_AddNumberToObject(field, "default", g_ascii_strtod(value, NULL));
    else if (*value && g_str_equal(type, "bool"))
        cJSON_AddBoolToObject(field, "default", g_str_equal(value, "true"));
    else if (*value && property->type != RS_MAP_REF)
        cJSON_AddStringToObject(field, "default", value);
    return field;
}

/* Makes a field of this import wide enough for the property too; FALSE when their types are too far
 * apart. */
static gboolean widen(cJSON *field, const char *type, const RsMapProperty *property)
{
    const char *was = cJSON_GetStringValue(cJSON_GetObjectItem(field, "type"));
    if ((!g_str_equal(was, type) && !(is_number(was) && is_number(type))) ||
        cJSON_HasObjectItem(field, "list") != (property->is_list && !g_str_equal(type, "path")))
        return g_str_equal(was, "text") && property->type != RS_MAP_REF;
    if (g_str_equal(type, "float"))
        rs_json_set_text(field, "type", type);
    RS_PTR_ARRAY_EACH (const char, value, property->values) {
        if (g_ascii_strtod(value, NULL) < cJSON_GetNumberValue(cJSON_GetObjectItem(field, "min")))
            rs_json_set(field, "min", NULL);
        if (g_ascii_strtod(value, NULL) > cJSON_GetNumberValue(cJSON_GetObjectItem(field, "max")))
            rs_json_set(field, "max", NULL);
    }
    return TRUE;
}

/* Says whether the field `name` of a kind, or with a NULL `kind` of the room, now takes the
 * property.
 */
static gboolean declare_as(Declaring *declaring, const char *kind, const char *name,
                           const RsMapProperty *property, gboolean with_default)
{
    const RsKind *known = kind ? rs_kinds_find(declaring->base, kind) : NULL;
    const RsField *old =
        kind ? rs_kind_field(known, name) : rs_kinds_room_field(declaring->base, name);
    const char *type = type_of(declaring, property);
    if (old) {
        g_autofree char *text = rs_import_field_text(old, property);
        return text || (old->choices && g_str_equal(old->choices->name, type) &&
                        (old->is_list || property->values->len < 2));
    }
    cJSON *fields =
        kind ? member_of(member_of(member_of(declaring->json, "kinds", FALSE), kind, TRUE),
                         "fields", FALSE)
             : member_of(declaring->json, "room", FALSE);
    cJSON *field =
        kind ? cJSON_GetObjectItemCaseSensitive(fields, name) : cJSON_GetObjectItem(fields, name);
    if (!field && cJSON_GetArraySize(fields) >= RS_KIND_MAX_FIELDS - 1)
        return TRUE;
    if (!field)
        cJSON_AddItemToObject(fields, name, field = new_field(type, property, with_default));
    return cJSON_IsObject(field) && widen(field, type, property);
}

static void declare_fields(Declaring *declaring, const char *kind, const GPtrArray *properties,
                           gboolean with_defaults)
{
    g_autoptr(GHashTable) used = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    RS_PTR_ARRAY_EACH (const RsMapProperty, property, properties) {
        for (int attempt = 1;; attempt++) {
            g_autofree char *name = rs_import_field_name(property->name, !kind, attempt);
            g_autofree char *key = kind ? g_strdup(name) : rs_text_fold(name);
            if (!g_hash_table_contains(used, key) &&
                declare_as(declaring, kind, name, property, with_defaults)) {
                g_hash_table_add(used, g_steal_pointer(&key));
                break;
            }
        }
    }
}

/* Other tools let anything stand anywhere, so a new kind does too. NULL for one that `base` has. */
static cJSON *declare_kind(Declaring *declaring, const char *name, gboolean is_area)
{
    if (rs_kinds_find_declared(declaring->base, name))
        return NULL;
    cJSON *kind = member_of(member_of(declaring->json, "kinds", FALSE), name, TRUE);
    if (!kind->child && is_area)
        rs_json_set_text(kind, "shape", "area");
    if (!is_area)
        rs_json_set(kind, "shape", NULL);
    rs_json_set_text(kind, "on", "any");
    return kind;
}

static void declare_class(Declaring *declaring, const RsMapClass *declared)
{
    g_autofree char *name = rs_import_kind_name(declared->name);
    const cJSON *kinds = cJSON_GetObjectItem(declaring->json, "kinds");
    cJSON *kind = cJSON_GetObjectItemCaseSensitive(kinds, name)
                      ? NULL
                      : declare_kind(declaring, name, declared->is_area);
    g_autofree char *colour = g_strdup_printf("#%06x", declared->colour);
    if (kind && declared->has_colour)
        rs_json_set_text(kind, "colour", colour);
    declare_fields(declaring, name, declared->fields, TRUE);
}

static void declare_room(Declaring *declaring, const RsSourceGrid *grid, const GPtrArray *all,
                         gboolean with_defaults)
{
    g_autoptr(GPtrArray) values = g_ptr_array_new();
    RS_PTR_ARRAY_EACH (RsMapProperty, property, all) {
        if (rs_import_is_room_value(grid, property))
            g_ptr_array_add(values, property);
    }
    declare_fields(declaring, NULL, values, with_defaults);
}

static void declare_grid(Declaring *declaring, const RsSourceGrid *grid, const RsMarks *marks)
{
    declare_room(declaring, grid, grid->map->properties, FALSE);
    RS_PTR_ARRAY_EACH (const RsMapLayer, layer, grid->map->layers) {
        RS_PTR_ARRAY_EACH (const RsMapObject, object, layer->objects) {
            if (rs_import_is_exported(grid, layer, object) ||
                (marks && g_hash_table_contains(marks->objects, object)))
                continue;
            g_autofree char *name = rs_import_kind_name(object->class_name);
            g_autoptr(GPtrArray) made = rs_map_properties_new();
            g_autoptr(GPtrArray) values = rs_import_object_values(grid->map, layer, object, made);
            declare_kind(declaring, name, rs_import_is_area(grid->map, object));
            declare_fields(declaring, name, values, FALSE);
        }
    }
}

static void declare_source(Declaring *declaring, const RsSource *source, const RsLegend *legend)
{
    const RsSourceGrid *first = source->grids->pdata[0];
    if (!first->header_is_whole) {
        RS_PTR_ARRAY_EACH (const RsMapEnum, declared, source->catalogue->enums)
            declare_enum(declaring, declared->name, declared->values);
        RS_PTR_ARRAY_EACH (const RsMapClass, declared, source->catalogue->classes)
            declare_class(declaring, declared);
        declare_room(declaring, first, source->catalogue->map_fields, TRUE);
    }
    RS_PTR_ARRAY_EACH (const RsSourceGrid, grid, source->grids) {
        if (!grid->map)
            continue;
        g_autoptr(RsMarks) marks = rs_signs_mark(legend, source, grid);
        declare_grid(declaring, grid, marks);
    }
}

/* `base` and the sets that rooms and our own exports carry. */
static RsKinds *unite_carried(const RsImport *import, const RsKinds *base, GError **error)
{
    g_autoptr(RsKinds) kinds = rs_kinds_ref(base);
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    RS_PTR_ARRAY_EACH (const RsSource, source, import->sources) {
        RS_PTR_ARRAY_EACH (const RsKinds, carried, source->kind_sets) {
            if (!carried->json->child || !g_hash_table_add(seen, carried->text))
                continue;
            g_autoptr(RsKinds) before = g_steal_pointer(&kinds);
            kinds = rs_kinds_unite(before, carried, error);
            if (!kinds)
                return NULL;
        }
    }
    return g_steal_pointer(&kinds);
}

RsKinds *rs_import_kinds(const RsImport *import, const RsLegend *legend, const RsKinds *base,
                         GError **error)
{
    g_autoptr(RsKinds) united = unite_carried(import, base, error);
    if (!united)
        return NULL;
    g_autoptr(cJSON) json = cJSON_Duplicate(united->json, TRUE);
    Declaring declaring = {united, json};
    RS_PTR_ARRAY_EACH (const RsSource, source, import->sources)
        declare_source(&declaring, source, legend);
    if (cJSON_Compare(json, base->json, TRUE))
        return rs_kinds_ref(base);
    if (!cJSON_HasObjectItem(json, "format")) {
        cJSON *format =
            cJSON_DetachItemViaPointer(json, cJSON_AddNumberToObject(json, "format", 1));
        cJSON_InsertItemInArray(json, 0, format);
    }
    RsKinds *kinds = rs_kinds_from_json(json, base->path, error);
    if (!kinds)
        rs_error_locate(error, RS_KINDS_FILE, 0, 0);
    return kinds;
}

gboolean rs_import_save_kinds(const RsKinds *kinds, const RsKinds *base, const char *out,
                              GPtrArray *notes, GError **error)
{
    if (rs_kinds_equal(kinds, base))
        return TRUE;
    g_autofree char *path = g_build_filename(out, RS_KINDS_FILE, NULL);
    g_autoptr(GBytes) old = rs_file_read_bytes(path, NULL);
    RsEncoding encoding = RS_ENCODING_UTF8;
    g_autofree char *typed =
        old ? rs_text_decode(g_bytes_get_data(old, NULL), g_bytes_get_size(old), path, &encoding,
                             NULL, NULL)
            : NULL;
    g_autofree char *text =
        typed ? rs_json_splice(typed, kinds->json) : rs_kinds_print_without_icons(kinds);
    g_autoptr(GBytes) bytes = rs_text_encode(text, strlen(text), encoding);
    if (!rs_write_source(path, old, bytes, error))
        return FALSE;
    guint added = 0;
    RS_PTR_ARRAY_EACH (const RsKind, kind, kinds->kinds)
        added += !kind->is_built_in && !rs_kinds_find_declared(base, kind->name);
    g_ptr_array_add(notes,
                    g_strdup_printf("%s: note: added %u kind%s, and the fields that the rooms "
                                    "need",
                                    path, added, rs_text_plural(added)));
    return TRUE;
}
