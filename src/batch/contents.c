#include "batch/contents.h"

#include "base/error.h"
#include "batch/summary.h"
#include "io/text.h"
#include "model/entity.h"

typedef struct {
    char *name, *value;
    gboolean below, same, above; /* which orders of a field's value and `value` meet it */
} Condition;

static const RsField own_fields[] = {{"id", RS_FIELD_TEXT},
                                     {"facing", RS_FIELD_ENUM, &rs_enum_direction}};

static void add_text(GString *out, const char *text)
{
    g_string_append_len(out, text, (gssize)strlen(text) + 1);
}

static void add_pair(GString *out, const char *key, const char *value)
{
    if (!*key || !value)
        return;
    add_text(out, key);
    add_text(out, value);
}

static void add_object(GString *out, const char *kind, const RsObject *object)
{
    add_text(out, kind);
    for (gsize i = 0; i < G_N_ELEMENTS(own_fields); i++)
        add_pair(out, own_fields[i].name, rs_object_get(object, own_fields[i].name));
    RS_ARRAY_EACH (const RsValue, value, object->values)
        add_pair(out, value->key, value->value);
    add_text(out, "");
}

/* Entities of one type that were given nothing share a record. */
static void add_entities(GString *out, const RsRoom *room)
{
    g_autoptr(GArray) entities = rs_room_entities(room);
    g_autoptr(GHashTable) plain = g_hash_table_new(g_str_hash, g_str_equal);
    RS_ARRAY_EACH (const RsEntity, entity, entities) {
        if (entity->object)
            break;
        gsize start = out->len;
        add_text(out, entity->type);
        gsize bare = out->len;
        add_pair(out, "id", entity->id_is_given ? entity->id : NULL);
        RS_ARRAY_EACH (const RsProperty, property, entity->properties)
            add_pair(out, property->name, property->is_given ? property->text : NULL);
        if (out->len == bare && !g_hash_table_add(plain, (gpointer)entity->type))
            g_string_truncate(out, start);
        else
            add_text(out, "");
    }
}

GBytes *rs_contents_new(const RsRoom *room, guint64 markers_used)
{
    GString *out = g_string_new(NULL);
    add_text(out, "room");
    RS_ARRAY_EACH (const RsValue, value, room->extra_keys)
        add_pair(out, value->key, value->value);
    add_text(out, "");
    RS_ARRAY_EACH (const RsObject, object, room->objects) {
        g_auto(GStrv) names = g_strsplit(object->kind, "|", -1);
        for (GStrv name = names; *name; name++)
            if (!g_str_equal(g_strdelimit(*name, "*", '\0'), RS_NOTHING))
                add_object(out, *name, object);
    }
    if (room->properties->len > 0)
        add_entities(out, room);
    for (int i = 0; room->properties->len == 0 && i < room->markers->count; i++) {
        const RsMarker *marker = &room->markers->markers[i];
        const char *type =
            marker->entity || marker->behaves_as != RS_DOOR ? marker->entity : "door";
        if (type && markers_used >> i & 1) {
            add_text(out, type);
            add_text(out, "");
        }
    }
    GBytes *contents = g_bytes_new(out->str, out->len);
    g_string_free(out, TRUE);
    return contents;
}

static const char *after(const char *text)
{
    return text + strlen(text) + 1;
}

static const char *next_record(const char *record)
{
    for (record = after(record); *record;)
        record = after(after(record));
    return record + 1;
}

static const char *end_of(GBytes *contents)
{
    return (const char *)g_bytes_get_data(contents, NULL) + g_bytes_get_size(contents);
}

static const char *value_in(const char *record, const char *name, gboolean any_case)
{
    for (const char *key = after(record); *key; key = after(after(key)))
        if (any_case ? rs_text_same(key, name) : g_str_equal(key, name))
            return after(key);
    return NULL;
}

static void clear_condition(Condition *condition)
{
    g_free(condition->name);
    g_free(condition->value);
}

GArray *rs_conditions_new(void)
{
    return RS_ARRAY_NEW(Condition, clear_condition);
}

gboolean rs_conditions_add(GArray *conditions, const char *text, GError **error)
{
    gsize length = strcspn(text, "!<=>");
    const char *sign = text + length;
    if (!g_utf8_validate(text, -1, NULL) || length == 0 || !*sign ||
        (*sign == '!' && sign[1] != '='))
        return rs_error_at(error, NULL, 0, 0,
                           "a condition is a field, one of = != < <= > >=, and a value, such as "
                           "difficulty>=3");
    Condition condition = {
        g_strstrip(g_strndup(text, length)),
        g_strstrip(g_strdup(sign + 1 + (sign[1] == '='))),
        .below = *sign == '<' || *sign == '!',
        .same = *sign == '=' || (*sign != '!' && sign[1] == '='),
        .above = *sign == '>' || *sign == '!',
    };
    g_array_append_val(conditions, condition);
    return TRUE;
}

gboolean rs_conditions_add_all(GArray *conditions, const char *text, GError **error)
{
    g_auto(GStrv) parts = g_regex_split_simple(",(?=[^,]*[<=>]|\\s*$)", text, 0, 0);
    for (GStrv part = parts; *part; part++)
        if (*g_strstrip(*part) && !rs_conditions_add(conditions, *part, error))
            return FALSE;
    return TRUE;
}

static gboolean read_number(const char *text, double *number)
{
    char *end = NULL;
    *number = g_ascii_strtod(text, &end);
    return end > text && !*end;
}

/* Both are clean. A value that nothing declares is a number if it reads as one. */
static int compare(const RsField *field, const char *a, const char *b)
{
    double x, y;
    if ((!field || field->type <= RS_FIELD_FLOAT) && read_number(a, &x) && read_number(b, &y))
        return (x > y) - (x < y);
    if (field && field->choices && !g_str_equal(a, b))
        for (const char *const *value = field->choices->values; *value; value++)
            if (g_str_equal(*value, a) || g_str_equal(*value, b))
                return g_str_equal(*value, a) ? -1 : 1;
    g_autofree char *first = rs_text_fold(a), *second = rs_text_fold(b);
    return strcmp(first, second);
}

static char *clean_wanted(const RsField *field, const char *text, GError **error)
{
    if (!field)
        return g_strdup(text);
    RsField one = *field;
    one.is_list = FALSE;
    one.type = one.type == RS_FIELD_INT ? RS_FIELD_FLOAT : one.type;
    return rs_field_clean(&one, text, error);
}

/* One item of a list is enough, and != asks that none is equal. */
static gboolean meets(const Condition *condition, const RsField *field, const char *text)
{
    gboolean is_negated = condition->below && condition->above;
    text = text || !field ? text : field->fallback;
    if (!*condition->value)
        return text && *text ? is_negated : condition->same;
    g_autofree char *clean = field && text ? rs_field_clean(field, text, NULL) : g_strdup(text);
    g_autofree char *wanted = clean_wanted(field, condition->value, NULL);
    if (!clean || !wanted)
        return is_negated;
    g_auto(GStrv) items = rs_field_items(field ? field : &own_fields[0], clean);
    for (GStrv item = items; *item; item++) {
        int order = compare(field, *item, wanted);
        if (order == 0 && (is_negated || condition->same))
            return !is_negated;
        if (order != 0 && !is_negated && (order < 0 ? condition->below : condition->above))
            return TRUE;
    }
    return is_negated;
}

/* What follows "OWNER." in `name`, or NULL. */
static const char *after_owner(const char *name, const char *owner)
{
    return g_str_has_prefix(name, owner) && name[strlen(owner)] == '.' ? name + strlen(owner) + 1
                                                                       : NULL;
}

static const char *header_key(const char *name)
{
    return after_owner(name, "room") ? after_owner(name, "room") : name;
}

/* Whether `name` is a field of such an entity. `record` may be NULL, and `*field` may become so. */
static gboolean applies(const char *name, const RsKinds *kinds, const RsKind *kind,
                        const char *record, const RsField **field, const char **key)
{
    *key = record ? after_owner(name, record) : NULL;
    for (const RsKind *above = kind; above && !*key; above = above->parent)
        *key = after_owner(name, above->name);
    if (!*key && rs_kinds_room_field(kinds, name))
        return FALSE;
    *key = *key ? *key : name;
    *field = rs_kind_field(kind, *key);
    for (gsize i = 0; i < G_N_ELEMENTS(own_fields); i++)
        *field = g_str_equal(*key, own_fields[i].name) ? &own_fields[i] : *field;
    return *field || (record && value_in(record, *key, FALSE));
}

/* `needed`, unless NULL, is a condition that must apply to it. */
static gboolean fits(const char *record, const RsKinds *kinds, const GArray *conditions,
                     const Condition *needed)
{
    const RsKind *kind = rs_kinds_find(kinds, record);
    for (guint i = 0; conditions && i < conditions->len; i++) {
        const Condition *condition = &g_array_index(conditions, Condition, i);
        const RsField *field;
        const char *key;
        if (applies(condition->name, kinds, kind, record, &field, &key)
                ? !meets(condition, field, value_in(record, key, FALSE))
                : condition == needed)
            return FALSE;
    }
    return TRUE;
}

static gboolean has_fitting(GBytes *contents, const RsKinds *kinds, const char *kind,
                            const GArray *conditions, const Condition *needed)
{
    for (const char *record = next_record(g_bytes_get_data(contents, NULL));
         record < end_of(contents); record = next_record(record))
        if ((!kind || g_str_equal(record, kind) ||
             rs_kind_is(rs_kinds_find(kinds, record), kind)) &&
            fits(record, kinds, conditions, needed))
            return TRUE;
    return FALSE;
}

gboolean rs_contents_match(GBytes *contents, const RsKinds *kinds, GStrv wanted,
                           const GArray *conditions)
{
    for (; wanted && *wanted; wanted++) {
        gboolean is_negated = **wanted == '!' && (*wanted)[1];
        if (has_fitting(contents, kinds, *wanted + is_negated, conditions, NULL) == is_negated)
            return FALSE;
    }
    for (guint i = 0; conditions && i < conditions->len; i++) {
        const Condition *condition = &g_array_index(conditions, Condition, i);
        const char *key = header_key(condition->name);
        const RsField *field = rs_kinds_room_field(kinds, key);
        const char *text = value_in(g_bytes_get_data(contents, NULL), key, TRUE);
        if (field || text || key != condition->name
                ? !meets(condition, field, text)
                : !has_fitting(contents, kinds, NULL, conditions, condition))
            return FALSE;
    }
    return TRUE;
}

gboolean rs_conditions_pick_object(const GArray *conditions, const RsKinds *kinds,
                                   const RsKind *kind, const RsObject *object)
{
    g_autoptr(GString) record = g_string_new(NULL);
    add_object(record, kind->name, object);
    return fits(record->str, kinds, conditions, NULL);
}

typedef struct {
    GHashTable *kinds;  /* a set of names */
    GHashTable *fields; /* each way to name one -> GPtrArray of its RsField */
} Known;

static void know_field(Known *known, const char *owner, const char *name, const RsField *field)
{
    char *key = owner ? g_strconcat(owner, ".", name, NULL) : g_strdup(name);
    GPtrArray *fields = g_hash_table_lookup(known->fields, key);
    if (fields)
        g_free(key);
    else
        g_hash_table_insert(known->fields, key, fields = g_ptr_array_new());
    if (field)
        g_ptr_array_add(fields, (gpointer)field);
    if (owner)
        know_field(known, NULL, name, field);
}

static void know_kind(Known *known, const RsKind *kind)
{
    for (gsize i = 0; i < G_N_ELEMENTS(own_fields); i++)
        know_field(known, kind->name, own_fields[i].name, &own_fields[i]);
    RS_PTR_ARRAY_EACH (const RsField, field, kind->fields)
        know_field(known, kind->name, field->name, field);
}

static void know_kinds(Known *known, const RsMarkers *markers)
{
    for (int i = 0; i < markers->count; i++)
        if (markers->markers[i].entity)
            g_hash_table_add(known->kinds, markers->markers[i].entity);
    RS_PTR_ARRAY_EACH (const RsField, field, markers->kinds->room)
        know_field(known, "room", field->name, field);
    RS_PTR_ARRAY_EACH (const RsKind, kind, markers->kinds->kinds) {
        g_hash_table_add(known->kinds, (gpointer)kind->name);
        know_kind(known, kind);
    }
}

static void know_contents(Known *known, const RsSummary *summary)
{
    GBytes *contents = summary->contents;
    const char *header = g_bytes_get_data(contents, NULL);
    for (const char *record = header; record < end_of(contents); record = next_record(record)) {
        if (record != header)
            g_hash_table_add(known->kinds, (gpointer)record);
        for (const char *key = after(record); *key; key = after(after(key)))
            if (record != header || !rs_kinds_room_field(summary->markers->kinds, key))
                know_field(known, record, key, NULL);
    }
}

static gboolean refuse_unknown(GHashTable *names, const char *what, const char *name,
                               GError **error)
{
    g_autoptr(GPtrArray) alike = g_ptr_array_new();
    GHashTableIter iter;
    g_hash_table_iter_init(&iter, names);
    for (gpointer key; g_hash_table_iter_next(&iter, &key, NULL);)
        if (!strchr(key, '.') == !strchr(name, '.'))
            g_ptr_array_add(alike, key);
    rs_text_sort(alike);
    g_ptr_array_add(alike, NULL);
    g_autofree char *hint = rs_error_suggest(name, (const char *const *)alike->pdata);
    return rs_error_at(error, NULL, 0, 0, "unknown %s \"%s\"; %s", what, name, hint);
}

static gboolean check_condition(const Known *known, const Condition *condition, GError **error)
{
    const GPtrArray *fields = g_hash_table_lookup(known->fields, condition->name);
    if (!fields)
        return refuse_unknown(known->fields, "field", condition->name, error);
    for (guint i = fields->len; *condition->value && i-- > 0;) {
        g_autofree char *clean = clean_wanted(fields->pdata[i], condition->value, i ? NULL : error);
        if (clean || i == 0)
            return clean != NULL;
    }
    return TRUE;
}

static gboolean check_all(const Known *known, const GArray *conditions, GStrv wanted,
                          GError **error)
{
    for (; wanted && *wanted; wanted++) {
        const char *name = *wanted + (**wanted == '!' && (*wanted)[1]);
        if (!g_hash_table_contains(known->kinds, name))
            return refuse_unknown(known->kinds, "kind", name, error);
    }
    for (guint i = 0; conditions && i < conditions->len; i++)
        if (!check_condition(known, &g_array_index(conditions, Condition, i), error))
            return FALSE;
    return TRUE;
}

gboolean rs_conditions_check(const GArray *conditions, GStrv wanted, const GPtrArray *summaries,
                             GError **error)
{
    g_autoptr(GHashTable) kinds = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) fields =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_ptr_array_unref);
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    Known known = {kinds, fields};
    RS_PTR_ARRAY_EACH (const RsSummary, summary, summaries)
        if (summary->readable && g_hash_table_add(seen, summary->markers))
            know_kinds(&known, summary->markers);
    if (g_hash_table_size(seen) == 0 || check_all(&known, conditions, wanted, NULL))
        return TRUE;
    RS_PTR_ARRAY_EACH (const RsSummary, summary, summaries)
        if (summary->readable)
            know_contents(&known, summary);
    return check_all(&known, conditions, wanted, error);
}

gboolean rs_conditions_check_kind(const GArray *conditions, const RsKind *kind, GError **error)
{
    g_autoptr(GHashTable) fields =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_ptr_array_unref);
    Known known = {.fields = fields};
    know_kind(&known, kind);
    return check_all(&known, conditions, NULL, error);
}
