/* Reads kinds.json. */
#include "model/kinds.h"

#include "base/error.h"
#include "base/hash.h"
#include "io/file.h"
#include "io/json.h"

#include <math.h>

#define MOST_ANCESTORS 32

static const RsField key_fields[] = {{"opens", RS_FIELD_TEXT, .required = TRUE}, {NULL}};
static const RsField passage_fields[] = {
    {"to", RS_FIELD_REF, .required = TRUE, .to = (const char *const[]){RS_KIND_PASSAGE, NULL}},
    {"lock", RS_FIELD_TEXT},
    {"one_way", RS_FIELD_BOOL},
    {"secret", RS_FIELD_BOOL},
    {NULL},
};
static const struct {
    const char *name;
    guint32 colour;
    const RsField *fields;
} built_in[] = {{RS_KIND_KEY, 0xe5b93c, key_fields}, {RS_KIND_PASSAGE, 0x4fa3d1, passage_fields}};

/* For a kind that has none. */
static const guint32 colours[] = {0xd9534f, 0xe8833a, 0xc9a227, 0x5cab5c,
                                  0x2fa7a0, 0x4a90d9, 0x8f7fd0, 0xd063b0};

typedef struct {
    RsKinds *kinds;
    GHashTable *entries; /* name -> its cJSON in "kinds" */
    const RsJsonFile *file;
    GError **error;
} Reading;

static gpointer keep(RsKinds *kinds, gpointer block)
{
    g_ptr_array_add(kinds->blocks, block);
    return block;
}

static gboolean read_text(Reading *reading, RsJson value, const char **out)
{
    const char *text = NULL;
    if (!rs_json_read_string(value, &text, reading->error))
        return FALSE;
    if (text)
        *out = *text ? keep(reading->kinds, g_strdup(text)) : NULL;
    return TRUE;
}

static gboolean read_words(Reading *reading, RsJson value, const char *const **out)
{
    GStrv words = NULL;
    if (!rs_json_read_strings(value, &words, reading->error))
        return FALSE;
    for (char **word = words; word && *word; word++)
        keep(reading->kinds, *word);
    if (words)
        *out = keep(reading->kinds, words);
    return TRUE;
}

static gboolean check_name(Reading *reading, RsJson entry, const char *refusal)
{
    return !refusal || rs_json_fail(entry, reading->error, "\"%s\" cannot be used here: %s",
                                    entry.node->string, refusal);
}

static gboolean is_comment(RsJson entry)
{
    return g_str_equal(entry.node->string, "comment");
}

static gboolean read_enum(Reading *reading, RsJson entry)
{
    const char *name = entry.node->string;
    RsEnum *choices = keep(reading->kinds, g_new0(RsEnum, 1));
    choices->name = keep(reading->kinds, g_strdup(name));
    if (!check_name(reading, entry,
                    g_strv_contains(rs_field_type_names, name) ? "it is a built-in type"
                                                               : rs_kinds_refuse_name(name)) ||
        !rs_json_check_list(entry, reading->error) || !read_words(reading, entry, &choices->values))
        return FALSE;
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    RS_JSON_EACH (value, entry)
        if (!g_hash_table_add(seen, value.node->valuestring))
            return rs_json_fail(value, reading->error,
                                "duplicate value \"%s\"; keep one of the two",
                                value.node->valuestring);
    g_ptr_array_add(reading->kinds->enums, choices);
    return TRUE;
}

static gboolean read_type(Reading *reading, RsJson value, RsField *field)
{
    const char *name = NULL;
    if (!rs_json_read_string(value, &name, reading->error))
        return FALSE;
    const GPtrArray *enums = reading->kinds->enums;
    g_autofree const char **known = g_new0(const char *, RS_FIELD_ENUM + enums->len + 2);
    /* The user's enums come first, so that one may be called "Text" or "direction". */
    for (guint i = 0; i <= enums->len; i++) {
        const RsEnum *choices = i < enums->len ? enums->pdata[i] : &rs_enum_direction;
        if (g_str_equal(known[RS_FIELD_ENUM + i] = choices->name, name)) {
            field->type = RS_FIELD_ENUM;
            field->choices = choices;
            return TRUE;
        }
    }
    field->choices = NULL;
    for (field->type = 0; field->type < RS_FIELD_ENUM; field->type++)
        if (g_ascii_strcasecmp(known[field->type] = rs_field_type_names[field->type], name) == 0 ||
            (field->type == RS_FIELD_COLOUR && g_ascii_strcasecmp(name, "color") == 0))
            return TRUE;
    return rs_json_fail_unknown(value, "type", name, known, reading->error);
}

static gboolean read_limits(Reading *reading, RsJson entry, RsField *field)
{
    RsJson min = rs_json_get(entry, "min"), max = rs_json_get(entry, "max");
    RsJson to = rs_json_get(entry, "to");
    if ((min.node || max.node) && field->type > RS_FIELD_FLOAT)
        return rs_json_fail(min.node ? min : max, reading->error,
                            "only an int or a float has a range; remove this");
    if (to.node && field->type != RS_FIELD_REF)
        return rs_json_fail(to, reading->error, "only a ref has \"to\"; remove this");
    if (!rs_json_read_number(min, -G_MAXDOUBLE, G_MAXDOUBLE, &field->min, reading->error) ||
        !rs_json_read_number(max, -G_MAXDOUBLE, G_MAXDOUBLE, &field->max, reading->error) ||
        !read_words(reading, to, &field->to))
        return FALSE;
    return field->min <= field->max ||
           rs_json_fail(max.node ? max : min, reading->error, "\"min\" is above \"max\"");
}

static gboolean read_default(Reading *reading, RsJson entry, RsField *field)
{
    RsJson value = rs_json_get(entry, "default");
    if (cJSON_IsNull(value.node))
        field->fallback = NULL;
    if (cJSON_IsNull(value.node) || (!value.node && !field->fallback))
        return TRUE;
    if (cJSON_IsObject(value.node) ||
        (cJSON_IsArray(value.node) && !field->is_list && !rs_field_moves(field)))
        return rs_json_fail(value, reading->error, "this default is not one value of the type %s",
                            rs_field_type_name(field));
    g_autofree char *text =
        value.node ? rs_field_text_of_json(field, value.node) : g_strdup(field->fallback);
    char *clean = rs_field_clean_in_range(field, text, reading->error);
    field->fallback = keep(reading->kinds, clean);
    return clean || rs_json_locate(value.node ? value : entry, reading->error);
}

/* A field that `fields` has already is changed: a child may give it another default. */
static gboolean read_field(Reading *reading, RsJson entry, GPtrArray *fields)
{
    static const char *const keys[] = {"type", "default",  "min", "max",
                                       "list", "required", "to",  NULL};
    const char *name = entry.node->string;
    gboolean is_short = cJSON_IsString(entry.node);
    RsJson type = is_short ? entry : rs_json_get(entry, "type");
    const RsField *inherited = rs_fields_find(fields, name);
    RsField *field = keep(reading->kinds, g_new(RsField, 1));
    *field = inherited && !type.node ? *inherited : (RsField){.min = -INFINITY, .max = INFINITY};
    field->name = keep(reading->kinds, g_strdup(name));
    if ((!is_short && !rs_json_check_object(entry, keys, reading->error)) ||
        (!is_short && !inherited && !rs_json_require(entry, "type", reading->error)) ||
        (type.node && !read_type(reading, type, field)) ||
        !rs_json_read_bool(rs_json_get(entry, "list"), &field->is_list, reading->error) ||
        !rs_json_read_bool(rs_json_get(entry, "required"), &field->required, reading->error) ||
        !read_limits(reading, entry, field) || !read_default(reading, entry, field))
        return FALSE;
    guint place = 0;
    if (g_ptr_array_find(fields, inherited, &place))
        fields->pdata[place] = field;
    else
        g_ptr_array_add(fields, field);
    return fields->len <= RS_KIND_MAX_FIELDS ||
           rs_json_fail(entry, reading->error, "more fields than the limit of %d",
                        RS_KIND_MAX_FIELDS);
}

static gboolean read_fields(Reading *reading, RsJson entries, const char *(*refuse)(const char *),
                            GPtrArray *fields)
{
    if (!rs_json_check_object(entries, NULL, reading->error))
        return FALSE;
    RS_JSON_EACH (entry, entries) {
        /* A field may be called "comment", so a remark is told by not being a type. */
        RsField probe;
        Reading quiet = {reading->kinds};
        if (is_comment(entry) && cJSON_IsString(entry.node) && !read_type(&quiet, entry, &probe))
            continue;
        if (!check_name(reading, entry, refuse(entry.node->string)) ||
            !read_field(reading, entry, fields))
            return FALSE;
    }
    return TRUE;
}

static void free_kind(gpointer kind)
{
    g_ptr_array_unref(((RsKind *)kind)->fields);
    g_free(kind);
}

static RsKind *add_kind(RsKinds *kinds, const char *name, const RsKind *parent)
{
    RsKind *kind = g_new(RsKind, 1);
    *kind = parent ? *parent
                   : (RsKind){.size = {1, 1},
                              .colour = colours[rs_hash_text(name) % G_N_ELEMENTS(colours)]};
    kind->name = keep(kinds, g_strdup(name));
    kind->parent = parent;
    kind->is_abstract = kind->is_built_in = FALSE;
    kind->fields = parent ? g_ptr_array_copy(parent->fields, NULL, NULL) : g_ptr_array_new();
    g_ptr_array_add(kinds->kinds, kind);
    g_hash_table_insert(kinds->by_name, (gpointer)kind->name, kind);
    return kind;
}

/* Gives a kind of a built-in name its fields. Where kinds.json has the name, it may be something of
 * the user's own, so none is required. */
static void add_built_in_fields(RsKinds *kinds, RsKind *kind)
{
    for (gsize i = 0; i < G_N_ELEMENTS(built_in); i++) {
        if (!g_str_equal(kind->name, built_in[i].name) ||
            rs_kind_field(kind, built_in[i].fields->name))
            continue;
        kind->colour = built_in[i].colour;
        for (const RsField *own = built_in[i].fields; own->name; own++) {
            if (rs_kind_field(kind, own->name))
                continue;
            RsField *field = keep(kinds, g_memdup2(own, sizeof(RsField)));
            field->required &= kind->is_built_in;
            g_ptr_array_add(kind->fields, field);
        }
    }
}

static gboolean read_look(Reading *reading, RsJson entry, RsKind *kind)
{
    static const char *const shapes[] = {"point", "area", NULL};
    RsJson colour = rs_json_get(entry, "colour"), icon = rs_json_get(entry, "icon");
    int size[2] = {(int)kind->size.x, (int)kind->size.y};
    if (!rs_json_read_colour(colour.node ? colour : rs_json_get(entry, "color"), &kind->colour,
                             reading->error) ||
        !rs_json_read_choice(rs_json_get(entry, "shape"), shapes, &kind->is_area, reading->error) ||
        !rs_json_read_ints(rs_json_get(entry, "size"), 2, 1, RS_PLACE_MAX, size, reading->error) ||
        !read_text(reading, icon, &kind->icon) ||
        !read_text(reading, rs_json_get(entry, "group"), &kind->group) ||
        !read_text(reading, rs_json_get(entry, "scene"), &kind->scene))
        return FALSE;
    kind->size = (RsPlace){size[0], size[1]};
    if (icon.node && kind->icon && reading->kinds->path) {
        g_autofree char *folder = g_path_get_dirname(reading->kinds->path);
        g_autofree char *base = g_canonicalize_filename(folder, NULL);
        g_autofree char *plain = g_strdelimit(g_strdup(kind->icon), "\\", '/');
        kind->icon = keep(reading->kinds, g_canonicalize_filename(plain, base));
    }
    return TRUE;
}

static const RsKind *read_kind(Reading *reading, RsJson entry, int depth);

static const RsKind *read_parent(Reading *reading, RsJson value, const char *name, int depth)
{
    RsJson entry = {reading->file, g_hash_table_lookup(reading->entries, name)};
    if (depth == MOST_ANCESTORS) {
        rs_json_fail(value, reading->error,
                     "\"extends\" goes in a circle, or past the limit of %d steps", MOST_ANCESTORS);
        return NULL;
    }
    if (entry.node)
        return read_kind(reading, entry, depth + 1);
    const RsKind *parent = rs_kinds_find(reading->kinds, name);
    if (!parent) {
        g_autoptr(GPtrArray) known = g_ptr_array_new();
        RS_JSON_EACH (other, rs_json_get(rs_json_root(reading->file), "kinds"))
            g_ptr_array_add(known, other.node->string);
        g_ptr_array_add(known, NULL);
        rs_json_fail_unknown(value, "kind", name, (const char *const *)known->pdata,
                             reading->error);
    }
    return parent;
}

static const RsKind *read_kind(Reading *reading, RsJson entry, int depth)
{
    static const char *const keys[] = {"extends", "abstract", "shape", "size",  "on",     "colour",
                                       "color",   "icon",     "group", "scene", "fields", NULL};
    const char *name = entry.node->string, *extends = NULL;
    const RsKind *parent = NULL, *known = rs_kinds_find(reading->kinds, name);
    if (known)
        return known;
    if (!check_name(reading, entry, rs_kinds_refuse_name(name)) ||
        !rs_json_check_object(entry, keys, reading->error) ||
        !rs_json_read_string(rs_json_get(entry, "extends"), &extends, reading->error) ||
        (extends &&
         !(parent = read_parent(reading, rs_json_get(entry, "extends"), extends, depth))))
        return NULL;
    RsKind *kind = add_kind(reading->kinds, name, parent);
    add_built_in_fields(reading->kinds, kind);
    return rs_json_read_bool(rs_json_get(entry, "abstract"), &kind->is_abstract, reading->error) &&
                   read_words(reading, rs_json_get(entry, "on"), &kind->on) &&
                   read_look(reading, entry, kind) &&
                   read_fields(reading, rs_json_get(entry, "fields"), rs_kinds_refuse_field_name,
                               kind->fields)
               ? kind
               : NULL;
}

/* Those of the built-in kinds that are not among `entries`, which may be NULL. */
static void add_built_in_kinds(RsKinds *kinds, GHashTable *entries)
{
    for (gsize i = 0; i < G_N_ELEMENTS(built_in); i++) {
        if (entries && g_hash_table_contains(entries, built_in[i].name))
            continue;
        RsKind *kind = add_kind(kinds, built_in[i].name, NULL);
        kind->is_built_in = TRUE;
        kind->group = "Dungeon";
        add_built_in_fields(kinds, kind);
    }
}

static gboolean read_sections(Reading *reading, RsJson root)
{
    static const char *const keys[] = {"format", "enums", "room", "kinds", NULL};
    RsJson enums = rs_json_get(root, "enums"), entries = rs_json_get(root, "kinds");
    if (!rs_json_check_format(root, 1, reading->error) ||
        !rs_json_check_object(root, keys, reading->error) ||
        !rs_json_check_object(enums, NULL, reading->error) ||
        !rs_json_check_object(entries, NULL, reading->error))
        return FALSE;
    RS_JSON_EACH (entry, enums)
        if (!(is_comment(entry) && cJSON_IsString(entry.node)) && !read_enum(reading, entry))
            return FALSE;
    RS_JSON_EACH (entry, entries) {
        g_hash_table_insert(reading->entries, entry.node->string, (gpointer)entry.node);
        if (g_hash_table_size(reading->entries) > RS_KINDS_MAX)
            return rs_json_fail(entry, reading->error, "more kinds than the limit of %d",
                                RS_KINDS_MAX);
    }
    add_built_in_kinds(reading->kinds, reading->entries);
    RS_JSON_EACH (entry, entries)
        if (!(is_comment(entry) && cJSON_IsString(entry.node)) && !read_kind(reading, entry, 0))
            return FALSE;
    return read_fields(reading, rs_json_get(root, "room"), rs_kinds_refuse_room_field_name,
                       reading->kinds->room);
}

/* Takes `json`. */
static RsKinds *new_kinds(cJSON *json, const char *path)
{
    RsKinds *kinds = g_atomic_rc_box_new(RsKinds);
    *kinds = (RsKinds){
        .kinds = g_ptr_array_new_with_free_func(free_kind),
        .enums = g_ptr_array_new(),
        .room = g_ptr_array_new(),
        .path = g_strdup(path),
        .json = json,
        .text = rs_json_print(json),
        .by_name = g_hash_table_new(g_str_hash, g_str_equal),
        .blocks = g_ptr_array_new_with_free_func(g_free),
    };
    return kinds;
}

RsKinds *rs_kinds_new_built_in(void)
{
    RsKinds *kinds = new_kinds(cJSON_CreateObject(), NULL);
    add_built_in_kinds(kinds, NULL);
    return kinds;
}

RsKinds *rs_kinds_parse(const void *bytes, gsize size, const char *path, GError **error)
{
    g_autoptr(RsJsonFile) file = rs_json_parse(bytes, size, path, error);
    if (!file)
        return NULL;
    g_autoptr(RsKinds) kinds = new_kinds(cJSON_Duplicate(rs_json_root(file).node, TRUE), path);
    g_autoptr(GHashTable) entries = g_hash_table_new(g_str_hash, g_str_equal);
    Reading reading = {kinds, entries, file, error};
    return read_sections(&reading, rs_json_root(file)) ? g_steal_pointer(&kinds) : NULL;
}

RsKinds *rs_kinds_from_json(const cJSON *json, const char *path, GError **error)
{
    g_autofree char *text = rs_json_print(json);
    return rs_kinds_parse(text, strlen(text), path, error);
}

RsKinds *rs_kinds_load(const char *path, GError **error)
{
    gsize size = 0;
    g_autofree char *bytes = rs_file_read(path, &size, error);
    return bytes ? rs_kinds_parse(bytes, size, path, error) : NULL;
}
