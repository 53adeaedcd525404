/* The text of Godot's scenes and resources, and its values. */
#include "base/error.h"
#include "formats/import/godot.h"
#include "io/file.h"
#include "io/text.h"

#include <math.h>

#define WORD G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_+-."

typedef struct {
    const char *at;
    const char *problem; /* or NULL */
} Reader;

static void skip_space(Reader *reader)
{
    while (g_ascii_isspace(*reader->at) || *reader->at == ';')
        reader->at += *reader->at == ';' ? strcspn(reader->at, "\r\n") : 1;
}

static gboolean take(Reader *reader, char character)
{
    skip_space(reader);
    gboolean found = *reader->at == character;
    reader->at += found;
    return found;
}

static char *take_word(Reader *reader)
{
    skip_space(reader);
    char *word = g_strndup(reader->at, strspn(reader->at, WORD));
    reader->at += strlen(word);
    return word;
}

/* After the opening quote. */
static char *take_string(Reader *reader)
{
    static const char letters[] = "ntrbf", meanings[] = "\n\t\r\b\f";
    g_autoptr(GString) text = g_string_new(NULL);
    const char *at = reader->at;
    for (; *at && *at != '"'; at++) {
        if (*at != '\\' || !at[1]) {
            g_string_append_len(text, at, *at != '\r');
            continue;
        }
        const char *letter = strchr(letters, *++at);
        gunichar code = 0;
        for (int left = *at == 'u' ? 4 : 6 * (*at == 'U'); left && g_ascii_isxdigit(at[1]); left--)
            code = code * 16 + g_ascii_xdigit_value(*++at);
        if (code)
            g_string_append_unichar(text, g_unichar_validate(code) ? code : 0xfffd);
        else
            g_string_append_len(text, letter ? meanings + (letter - letters) : at, 1);
    }
    if (*at)
        reader->at = at + 1;
    else
        reader->problem = "this text has no closing quote";
    return g_strdup(text->str);
}

/* As a tree, a large layer's numbers would take gigabytes. */
static cJSON *take_bytes(Reader *reader)
{
    g_autoptr(GByteArray) bytes = g_byte_array_new();
    for (skip_space(reader); g_ascii_isdigit(*reader->at); skip_space(reader)) {
        guint8 byte = (guint8)g_ascii_strtoull(reader->at, (char **)&reader->at, 10);
        g_byte_array_append(bytes, &byte, 1);
        take(reader, ',');
    }
    g_autofree char *text = bytes->len ? g_base64_encode(bytes->data, bytes->len) : NULL;
    return text ? cJSON_CreateString(text) : NULL;
}

static cJSON *take_value(Reader *reader, int depth);

static cJSON *take_items(Reader *reader, cJSON *list, char end, int depth)
{
    while (!reader->problem && !take(reader, end)) {
        cJSON *item = take_value(reader, depth + 1);
        if (take(reader, ':') && end == '}') {
            cJSON_AddItemToObject(list, item->valuestring ? item->valuestring : "",
                                  take_value(reader, depth + 1));
            cJSON_Delete(item);
        } else if (end == '}') {
            cJSON_AddItemToObject(list, "", item);
        } else {
            cJSON_AddItemToArray(list, item);
        }
        take(reader, ',');
    }
    return list;
}

/* Never NULL, even with a problem. */
static cJSON *take_value(Reader *reader, int depth)
{
    if (depth > RS_SCENE_MAX_DEPTH)
        reader->problem = "the value is nested too deeply";
    if (reader->problem)
        return cJSON_CreateNull();
    if (take(reader, '['))
        return take_items(reader, cJSON_CreateArray(), ']', depth);
    if (take(reader, '{'))
        return take_items(reader, cJSON_CreateObject(), '}', depth);
    reader->at += *reader->at == '&' || *reader->at == '^';
    gboolean is_string = take(reader, '"');
    g_autofree char *word = is_string ? take_string(reader) : take_word(reader);
    if (is_string)
        return cJSON_CreateString(word);
    if (!*word)
        reader->problem = "a value should be here";
    gboolean is_typed = *word && *reader->at == '['; /* Array[int]([1, 2]) */
    if (is_typed)
        cJSON_Delete(take_value(reader, depth + 1));
    if (*reader->at != '(')
        return cJSON_CreateRaw(word);
    reader->at++;
    cJSON *call = cJSON_CreateRaw(word);
    call->type = cJSON_Array;
    if (g_str_equal(word, "PackedByteArray"))
        cJSON_AddItemToArray(call, take_bytes(reader));
    take_items(reader, call, ')', depth);
    if (!is_typed || !call->child)
        return call;
    cJSON *inner = cJSON_DetachItemFromArray(call, 0);
    cJSON_Delete(call);
    return inner;
}

static void section_free(gpointer data)
{
    RsGodotSection *section = data;
    g_free(section->tag);
    cJSON_Delete(section->head);
    cJSON_Delete(section->values);
    g_hash_table_unref(section->by_key);
    g_free(section);
}

static RsGodotSection *take_head(Reader *reader, RsGodotFile *file, int line)
{
    RsGodotSection *section = g_new(RsGodotSection, 1);
    *section = (RsGodotSection){take_word(reader),
                                file,
                                line,
                                cJSON_CreateObject(),
                                cJSON_CreateObject(),
                                g_hash_table_new(g_str_hash, g_str_equal)};
    g_ptr_array_add(file->sections, section);
    while (!reader->problem && !take(reader, ']')) {
        g_autofree char *key = take_word(reader);
        if (take(reader, '='))
            cJSON_AddItemToObject(section->head, key, take_value(reader, 0));
        else
            reader->problem = "\"NAME=VALUE\" or \"]\" should be here";
    }
    if (g_str_has_suffix(section->tag, "_resource"))
        g_hash_table_insert(file->by_id,
                            g_strconcat(*section->tag == 'e' ? "ExtResource " : "SubResource ",
                                        rs_godot_head(section, "id"), NULL),
                            section);
    return section;
}

static void take_member(Reader *reader, RsGodotSection *section)
{
    gboolean is_quoted = take(reader, '"');
    g_autofree char *key =
        is_quoted ? take_string(reader) : g_strndup(reader->at, strcspn(reader->at, "= \t\r\n"));
    reader->at += is_quoted ? 0 : strlen(key);
    if (!section || !take(reader, '=')) {
        reader->problem = "\"[SECTION]\" or \"NAME = VALUE\" should be here";
        return;
    }
    cJSON *value = take_value(reader, 0);
    cJSON_AddItemToObject(section->values, key, value);
    g_hash_table_insert(section->by_key, value->string, value);
}

RsGodotFile *rs_godot_parse(const char *text, const char *path, GError **error)
{
    g_autoptr(RsGodotFile) file = g_new(RsGodotFile, 1);
    *file = (RsGodotFile){g_strdup(path), g_ptr_array_new_with_free_func(section_free),
                          g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
    Reader reader = {text};
    RsGodotSection *section = NULL;
    const char *counted = text;
    int line = 1, column;
    for (skip_space(&reader); !reader.problem && (*reader.at || !section); skip_space(&reader)) {
        for (; counted < reader.at; counted++)
            line += *counted == '\n';
        if (take(&reader, '['))
            section = take_head(&reader, file, line);
        else
            take_member(&reader, section);
    }
    if (!reader.problem)
        return g_steal_pointer(&file);
    rs_text_place(text, reader.at - text, &line, &column);
    rs_error_at(error, path, line, column, "the Godot file is damaged: %s", reader.problem);
    return NULL;
}

void rs_godot_file_free(RsGodotFile *file)
{
    if (!file)
        return;
    g_free(file->path);
    g_ptr_array_unref(file->sections);
    g_hash_table_unref(file->by_id);
    g_free(file);
}

/* The section, or the first of its bases, that has the key; or NULL. */
static const RsGodotSection *holder_of(const RsGodotSection *section, const char *key)
{
    while (section && !g_hash_table_contains(section->by_key, key))
        section = section->base;
    return section;
}

const cJSON *rs_godot_get(const RsGodotSection *section, const char *format, ...)
{
    g_autofree char *key = RS_FORMAT_ARGUMENTS(format);
    section = holder_of(section, key);
    return section ? g_hash_table_lookup(section->by_key, key) : NULL;
}

const char *rs_godot_head(const RsGodotSection *section, const char *key)
{
    while (section && !rs_scene_get(section->head, key))
        section = section->base;
    const cJSON *value = section ? rs_scene_get(section->head, key) : NULL;
    return value && value->valuestring ? value->valuestring : "";
}

GPtrArray *rs_godot_values(const RsGodotSection *section)
{
    GPtrArray *values = g_ptr_array_new();
    for (const RsGodotSection *at = section; at; at = at->base) {
        cJSON *value;
        cJSON_ArrayForEach (value, at->values) {
            if (holder_of(section, value->string) == at)
                g_ptr_array_add(values, value);
        }
    }
    return values;
}

const char *rs_godot_metadata_name(const cJSON *value)
{
    const char *key = value->string;
    return g_str_has_prefix(key, "metadata/") && !g_str_has_prefix(key, "metadata/_")
               ? key + strlen("metadata/")
               : NULL;
}

const RsGodotSection *rs_godot_resource(const RsGodotSection *section, const char *key)
{
    section = holder_of(section, key);
    return section ? rs_godot_follow(section->file, rs_godot_get(section, "%s", key)) : NULL;
}

const char *rs_godot_scene_name(const RsGodotSection *section)
{
    while (section->base && !rs_scene_get(section->head, "instance"))
        section = section->base;
    return rs_godot_head(rs_godot_follow(section->file, rs_scene_get(section->head, "instance")),
                         "path");
}

/* "res://" is the nearest folder above that has the file, up to the one with project.godot. */
char *rs_godot_find_file(const char *owner, const char *reference)
{
    if (!g_str_has_prefix(reference, "res://"))
        return rs_file_beside(owner, reference);
    g_autofree char *at = g_canonicalize_filename(owner, NULL);
    g_autofree char *best = NULL;
    while (*g_path_skip_root(at)) {
        g_autofree char *path = rs_file_beside(at, reference + strlen("res://"));
        g_autofree char *project = rs_file_beside(at, "project.godot");
        gboolean is_root = g_file_test(project, G_FILE_TEST_EXISTS);
        if (is_root || (!best && g_file_test(path, G_FILE_TEST_EXISTS)))
            rs_text_set(&best, at);
        if (is_root)
            break;
        g_autofree char *below = at;
        at = g_path_get_dirname(below);
    }
    return rs_file_beside(best ? best : owner, reference + strlen("res://"));
}

const RsGodotSection *rs_godot_follow(const RsGodotFile *file, const cJSON *reference)
{
    if (!cJSON_IsArray(reference) || !reference->valuestring || !reference->child)
        return NULL;
    g_autofree char *id =
        g_strconcat(reference->valuestring, " ", reference->child->valuestring, NULL);
    return g_hash_table_lookup(file->by_id, id);
}

gboolean rs_godot_is_call(const cJSON *value, const char *name)
{
    return cJSON_IsArray(value) && g_strcmp0(value->valuestring, name) == 0;
}

gboolean rs_godot_flag(const cJSON *value, gboolean otherwise)
{
    return cJSON_IsRaw(value) ? g_str_equal(value->valuestring, "true") : otherwise;
}

static double number_at(const cJSON *value, int place, double otherwise)
{
    return rs_scene_number(cJSON_GetArrayItem(value, place), otherwise);
}

RsMapPoint rs_godot_pair(const cJSON *value, double otherwise)
{
    return (RsMapPoint){number_at(value, 0, otherwise), number_at(value, 1, otherwise)};
}

static RsPixel colour_of(const cJSON *value)
{
    return rs_scene_pixel(number_at(value, 0, 1), number_at(value, 1, 1), number_at(value, 2, 1),
                          number_at(value, 3, 1));
}

RsPixel rs_godot_tint(RsPixel tint, const cJSON *value)
{
    return rs_map_tint_join(tint, colour_of(value));
}

void rs_godot_points(const cJSON *value, int step, GArray *points)
{
    int count = 0;
    for (const cJSON *x = value ? value->child : NULL; x && x->next; x = x->next->next) {
        RsMapPoint point = {rs_scene_number(x, 0), rs_scene_number(x->next, 0)};
        if (++count % step == 0)
            g_array_append_val(points, point);
    }
}

static char *path_from_root(const char *node, const char *relative)
{
    g_autofree char *folder = g_strconcat("/", node, NULL);
    g_autofree char *whole = g_canonicalize_filename(relative, folder);
    return g_strdelimit(g_strdup(whole + 1), G_DIR_SEPARATOR_S, '/');
}

/* NULL for a value that no property can hold. */
static char *text_of(const cJSON *value, const char *node, RsMapType *type)
{
    *type = RS_MAP_TEXT;
    if (rs_godot_is_call(value, "Color")) {
        RsPixel pixel = colour_of(value);
        *type = RS_MAP_COLOUR;
        return g_strdup_printf("#%02x%02x%02x%02x", pixel.a, pixel.r, pixel.g, pixel.b);
    }
    if (rs_godot_is_call(value, "NodePath") && cJSON_IsString(value->child)) {
        *type = RS_MAP_REF;
        return path_from_root(node, value->child->valuestring);
    }
    if ((rs_godot_is_call(value, "Vector2") || rs_godot_is_call(value, "Vector2i")) &&
        cJSON_IsRaw(value->child) && cJSON_IsRaw(value->child->next))
        return g_strconcat(value->child->valuestring, ",", value->child->next->valuestring, NULL);
    if (cJSON_IsRaw(value) && !isnan(rs_scene_number(value, NAN)))
        *type = strpbrk(value->valuestring, ".e") ? RS_MAP_FLOAT : RS_MAP_INT;
    else if (cJSON_IsRaw(value) && strchr("tf", *value->valuestring))
        *type = RS_MAP_BOOL;
    return cJSON_IsArray(value) ? NULL : g_strdup(value->valuestring);
}

void rs_godot_set_property(RsSource *source, GPtrArray *properties, const char *name,
                           const cJSON *value, const char *node)
{
    if (!value || (cJSON_IsRaw(value) && g_str_equal(value->valuestring, "null")))
        return;
    gboolean is_list = (cJSON_IsArray(value) && !value->valuestring) ||
                       rs_godot_is_call(value, "PackedStringArray");
    RsMapProperty *property = rs_map_property_set(properties, name, RS_MAP_TEXT, NULL);
    property->is_list = is_list;
    for (const cJSON *item = is_list ? value->child : value; item;
         item = is_list ? item->next : NULL) {
        char *text = properties->len <= RS_SOURCE_MAX_PROPERTIES
                         ? text_of(item, node, &property->type)
                         : NULL;
        if (!text) {
            rs_tally_add(source->left_out, 1, "value", "of a type that no field has", name);
            g_ptr_array_remove(properties, property);
            return;
        }
        g_ptr_array_add(property->values, text);
    }
}
