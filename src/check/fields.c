/* bad-field and dangling-ref: the values of objects, of `at:` lines and of the room's header. */
#include "base/error.h"
#include "check/inspection.h"

/* Suggesting costs a pass over every id. */
#define MOST_HINTS 20

typedef struct {
    RsInspection *inspection;
    GHashTable *targets;   /* a given id -> its RsEntity; made when a ref is first met */
    const RsEntity *owner; /* of the value; NULL for the room */
} Values;

static GHashTable *targets_of(Values *values)
{
    if (values->targets)
        return values->targets;
    RsInspection *inspection = values->inspection;
    values->targets = g_hash_table_new(g_str_hash, g_str_equal);
    RS_ARRAY_EACH (const RsCellProperty, at, inspection->room->properties) {
        const RsEntity *entity = at->is_reserved && g_str_equal(at->key, "id")
                                     ? rs_inspection_entity_at(inspection, (RsPoint){at->x, at->y})
                                     : NULL;
        if (entity)
            g_hash_table_insert(values->targets, at->value, (gpointer)entity);
    }
    const GArray *entities = rs_inspection_entities(inspection);
    RS_ARRAY_EACH (const RsEntity, entity, entities)
        if (entity->id_is_given)
            g_hash_table_insert(values->targets, entity->id, (gpointer)entity);
    return values->targets;
}

static int compare_names(gconstpointer a, gconstpointer b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

static char *suggest_target(Values *values, const char *id)
{
    guint count = 0;
    if (values->inspection->counts[RS_PROBLEM_DANGLING_REF] >= MOST_HINTS)
        return g_strdup("give its target that id");
    g_autofree const char **ids =
        (const char **)g_hash_table_get_keys_as_array(values->targets, &count);
    qsort(ids, count, sizeof *ids, compare_names);
    return count ? rs_error_suggest(id, ids) : g_strdup("give its target that id");
}

static void inspect_target(Values *values, const RsField *field, const char *id, RsErrorPlace place)
{
    const RsEntity *target = g_hash_table_lookup(targets_of(values), id);
    if (!target) {
        g_autofree char *hint = suggest_target(values, id);
        rs_inspection_report_line(values->inspection, RS_PROBLEM_DANGLING_REF, values->owner, place,
                                  "has %s=%s, but nothing has that id; %s", field->name, id, hint);
        return;
    }
    for (const char *const *to = field->to; to && *to; to++)
        if (rs_entity_is(target, *to))
            return;
    g_autofree char *wanted = field->to ? g_strjoinv(" or ", (char **)field->to) : NULL;
    if (wanted && *wanted)
        rs_inspection_report_line(values->inspection, RS_PROBLEM_BAD_FIELD, values->owner, place,
                                  "has %s=%s, which is a %s; it must name a %s", field->name, id,
                                  target->type, wanted);
}

static void inspect_value(Values *values, const RsField *field, const char *text,
                          RsErrorPlace place)
{
    g_autoptr(GError) error = NULL;
    g_autofree char *clean = rs_field_clean_in_range(field, text, &error);
    if (!clean)
        rs_inspection_report_line(values->inspection, RS_PROBLEM_BAD_FIELD, values->owner, place,
                                  "has a bad %s: %s", field->name, rs_error_cause(error));
    g_auto(GStrv) ids = clean && field->type == RS_FIELD_REF ? rs_field_items(field, clean) : NULL;
    for (char **id = ids; id && *id; id++)
        if (**id)
            inspect_target(values, field, *id, place);
}

static void inspect_required(Values *values, const GPtrArray *fields, const GArray *properties,
                             RsErrorPlace place)
{
    for (guint i = 0; i < fields->len; i++) {
        const RsField *field = fields->pdata[i];
        const RsProperty *given =
            field->required ? rs_properties_find(properties, field->name) : NULL;
        if (field->required && (!given || (given->field && !*given->text)))
            rs_inspection_report_line(values->inspection, RS_PROBLEM_BAD_FIELD, values->owner,
                                      place, "lacks its field \"%s\"; give it one of the type %s",
                                      field->name, rs_field_type_name(field));
    }
}

static void inspect_object_value(Values *values, const RsObject *object, const RsValue *value)
{
    static const RsField facing = {"facing", RS_FIELD_ENUM, &rs_enum_direction};
    const RsKind *kind = values->owner->kind;
    RsErrorPlace place = {.line = value->line ? value->line : object->line,
                          .column = value->line ? value->column : object->column};
    const RsField *field =
        g_str_equal(value->key, "facing") ? &facing : rs_kind_field(kind, value->key);
    const char *first = rs_object_get(object, value->key);
    if (first && first != value->value) {
        rs_inspection_report_line(values->inspection, RS_PROBLEM_BAD_FIELD, values->owner, place,
                                  "has \"%s\" twice; keep one of the two", value->key);
    } else if (field) {
        inspect_value(values, field, value->value, place);
    } else if (!first) {
        rs_inspection_report_line(values->inspection, RS_PROBLEM_BAD_FIELD, values->owner, place,
                                  "has an empty \"%s\"; fill it in, or remove it", value->key);
    } else if (kind) {
        g_autofree char *hint = rs_fields_suggest(kind->fields, value->key);
        rs_inspection_report_line(values->inspection, RS_PROBLEM_BAD_FIELD, values->owner, place,
                                  "has no field \"%s\"; %s", value->key, hint);
    }
}

static void inspect_entity(Values *values, const RsEntity *entity)
{
    const RsObject *object = entity->object;
    values->owner = entity;
    for (guint i = 0; object && i < object->values->len; i++)
        inspect_object_value(values, object, &g_array_index(object->values, RsValue, i));
    if (entity->kind)
        inspect_required(
            values, entity->kind->fields, entity->properties,
            (RsErrorPlace){NULL, object ? object->line : 0, object ? object->column : 0});
}

static void inspect_properties(Values *values)
{
    const RsRoom *room = values->inspection->room;
    RS_ARRAY_EACH (const RsCellProperty, at, room->properties) {
        values->owner = rs_inspection_entity_at(values->inspection, (RsPoint){at->x, at->y});
        const RsField *field = at->is_reserved || !values->owner
                                   ? rs_room_property_field(room, at)
                                   : rs_kind_field(values->owner->kind, at->key);
        if (field)
            inspect_value(values, field, at->value, (RsErrorPlace){NULL, at->line, at->column});
    }
}

static void inspect_header(Values *values)
{
    const RsRoom *room = values->inspection->room;
    const RsKinds *kinds = room->markers->kinds;
    values->owner = NULL;
    RS_ARRAY_EACH (const RsValue, extra, room->extra_keys) {
        const RsField *field = rs_kinds_room_field(kinds, extra->key);
        RsErrorPlace place = {NULL, extra->line, extra->column};
        if (field && rs_room_value(room, extra->key) != extra->value)
            rs_inspection_report_line(values->inspection, RS_PROBLEM_BAD_FIELD, NULL, place,
                                      "has \"%s\" twice; keep one of the two lines", field->name);
        else if (field)
            inspect_value(values, field, extra->value, place);
    }
    g_autoptr(GArray) all = rs_room_values(room);
    inspect_required(values, kinds->room, all, (RsErrorPlace){NULL, 1, 1});
}

void rs_inspect_fields(RsInspection *inspection)
{
    const RsRoom *room = inspection->room;
    if (!room->markers->kinds->json->child && rs_room_format(room) < 2)
        return;
    Values values = {inspection};
    inspect_header(&values);
    inspect_properties(&values);
    const GArray *entities = rs_inspection_entities(inspection);
    RS_ARRAY_EACH (const RsEntity, entity, entities)
        inspect_entity(&values, entity);
    g_clear_pointer(&values.targets, g_hash_table_unref);
}
