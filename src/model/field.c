#include "model/field.h"

#include "base/error.h"
#include "io/text.h"
#include "model/value.h"

#include <math.h>

const char *const rs_field_type_names[] = {"int",  "float", "bool", "text", "colour",
                                           "cell", "path",  "ref",  NULL};
const RsEnum rs_enum_direction = {"direction",
                                  (const char *const[]){"north", "east", "south", "west", NULL}};

const char *rs_field_type_name(const RsField *field)
{
    return field->choices ? field->choices->name : rs_field_type_names[field->type];
}

static char *refuse(const char *text, const char *expected, GError **error)
{
    g_autofree char *shown = g_utf8_substring(text, 0, MIN(g_utf8_strlen(text, -1), 80));
    g_strdelimit(shown, "\r\n", ' ');
    rs_error_at(error, NULL, 0, 0, "\"%s\" is not %s", shown, expected);
    return NULL;
}

static char *number_text(double number)
{
    g_auto(RsBuffer) out = {0};
    rs_buffer_number(&out, number + 0.0);
    return g_strdup(rs_buffer_string(&out));
}

static char *clean_number(const RsField *field, const char *text, GError **error)
{
    gsize digits = strspn(text, "0123456789");
    if (digits && digits < 10 && !text[digits] && (*text != '0' || digits == 1))
        return g_strdup(text);
    char *end = NULL;
    double number = g_ascii_strtod(text, &end);
    gboolean is_number = end > text && !*end && !strpbrk(text, "xX") && isfinite(number);
    if (field->type == RS_FIELD_FLOAT)
        return is_number ? number_text(number) : refuse(text, "a number, such as 1.5", error);
    if (!is_number || number != floor(number))
        return refuse(text, "a whole number", error);
    if (number < G_MININT32 || number > G_MAXINT32)
        return refuse(text, "a whole number that fits in 32 bits; use a float or a text", error);
    return number_text(number);
}

static char *clean_bool(const char *text, GError **error)
{
    if (rs_text_same(text, "true") || rs_text_same(text, "false"))
        return g_ascii_strdown(text, -1);
    return refuse(text, "true or false", error);
}

static char *clean_colour(const char *text, GError **error)
{
    gsize digits = *text == '#' ? strspn(text + 1, "0123456789abcdefABCDEF") : 0;
    if ((digits == 6 || digits == 8) && !text[digits + 1])
        return g_ascii_strdown(text, -1);
    return refuse(text, "a colour, such as #cc4444", error);
}

static char *clean_places(const char *text, gboolean several, GError **error)
{
    g_autoptr(GArray) places = rs_places_parse(text);
    if (!places || (!several && places->len != 1))
        return refuse(text, several ? "a row of cells, such as 2,1 6,1" : "a cell, such as 2,1",
                      error);
    GString *clean = g_string_new(NULL);
    rs_places_append(clean, places);
    return g_string_free(clean, FALSE);
}

static char *clean_choice(const RsEnum *choices, const char *text, GError **error)
{
    if (g_strv_contains(choices->values, text))
        return g_strdup(text);
    for (const char *const *value = choices->values; *value; value++)
        if (rs_text_same(*value, text))
            return g_strdup(*value);
    g_autofree char *hint = rs_error_suggest(text, choices->values);
    g_autofree char *expected = g_strdup_printf("a value of %s; %s", choices->name, hint);
    return refuse(text, expected, error);
}

static char *clean_item(const RsField *field, const char *text, GError **error)
{
    if (field->type == RS_FIELD_TEXT || field->type == RS_FIELD_REF)
        return g_strdup(text);
    if (field->type == RS_FIELD_ENUM)
        return clean_choice(field->choices, text, error);
    if (field->type == RS_FIELD_CELL || field->type == RS_FIELD_PATH)
        return clean_places(text, field->type == RS_FIELD_PATH || field->is_list, error);
    g_autofree char *bare = g_strstrip(g_strdup(text));
    if (field->type == RS_FIELD_BOOL)
        return clean_bool(bare, error);
    return field->type == RS_FIELD_COLOUR ? clean_colour(bare, error)
                                          : clean_number(field, bare, error);
}

char *rs_field_clean(const RsField *field, const char *text, GError **error)
{
    if (!field->is_list || field->type == RS_FIELD_CELL)
        return clean_item(field, text, error);
    g_auto(GStrv) items = rs_list_split(text);
    if (!items)
        return refuse(text, "a list, since a quote in it does not end with its item", error);
    for (char **item = items; *item; item++) {
        char *clean = clean_item(field, *item, error);
        if (!clean)
            return NULL;
        g_free(*item);
        *item = clean;
    }
    return rs_list_join((const char *const *)items);
}

char *rs_field_clean_in_range(const RsField *field, const char *text, GError **error)
{
    g_autofree char *clean = rs_field_clean(field, text, error);
    if (!clean || field->type > RS_FIELD_FLOAT)
        return g_steal_pointer(&clean);
    for (char *at = clean; *at; at += *at == ',') {
        double number = g_ascii_strtod(at, &at);
        if (number >= field->min && number <= field->max)
            continue;
        gboolean is_low = number < field->min;
        g_autofree char *given = number_text(number);
        g_autofree char *bound = number_text(is_low ? field->min : field->max);
        rs_error_at(error, NULL, 0, 0, "%s is out of range; the %s is %s", given,
                    is_low ? "least" : "most", bound);
        return NULL;
    }
    return g_steal_pointer(&clean);
}

GStrv rs_field_items(const RsField *field, const char *clean)
{
    if (!field->is_list)
        return g_strdupv((char *[]){(char *)clean, NULL});
    return field->type == RS_FIELD_CELL ? g_strsplit(clean, " ", -1) : rs_list_split(clean);
}

char *rs_field_join(const RsField *field, const char *const *items)
{
    return field->is_list && field->type != RS_FIELD_CELL ? rs_list_join(items)
                                                          : g_strjoinv(" ", (char **)items);
}

static void write_json_item(const RsField *field, const char *text, RsBuffer *out)
{
    if (field->type <= RS_FIELD_BOOL) {
        rs_buffer_text(out, text);
    } else if (field->type == RS_FIELD_CELL || field->type == RS_FIELD_PATH) {
        g_autoptr(GArray) places = rs_places_parse(text);
        rs_buffer_text(out, field->type == RS_FIELD_PATH ? "[" : "");
        for (guint i = 0; i < places->len; i++) {
            RsPlace place = g_array_index(places, RsPlace, i);
            rs_buffer_format(out, "%s[%g, %g]", i ? ", " : "", place.x, place.y);
        }
        rs_buffer_text(out, field->type == RS_FIELD_PATH ? "]" : "");
    } else {
        rs_buffer_json(out, text);
    }
}

void rs_field_write_json(const RsField *field, const char *clean, RsBuffer *out)
{
    if (!field->is_list) {
        write_json_item(field, clean, out);
        return;
    }
    g_auto(GStrv) items = rs_field_items(field, clean);
    rs_buffer_text(out, "[");
    for (int i = 0; items[i]; i++) {
        rs_buffer_text(out, i ? ", " : "");
        write_json_item(field, items[i], out);
    }
    rs_buffer_text(out, "]");
}

/* Numbers in a list are a cell, and lists in a list a path. */
static char *text_of_json_item(const cJSON *json)
{
    if (cJSON_IsNumber(json))
        return number_text(json->valuedouble);
    if (cJSON_IsString(json))
        return g_strdup(json->valuestring);
    if (!cJSON_IsArray(json))
        return g_strdup(cJSON_IsBool(json) ? (cJSON_IsTrue(json) ? "true" : "false") : "{...}");
    GString *text = g_string_new(NULL);
    for (const cJSON *item = json->child; item; item = item->next) {
        g_autofree char *part = text_of_json_item(item);
        g_string_append(text, item == json->child ? "" : (cJSON_IsNumber(item) ? "," : " "));
        g_string_append(text, part);
    }
    return g_string_free(text, FALSE);
}

char *rs_field_text_of_json(const RsField *field, const cJSON *json)
{
    if (!field->is_list || !cJSON_IsArray(json))
        return text_of_json_item(json);
    g_autoptr(GPtrArray) items = g_ptr_array_new_with_free_func(g_free);
    for (const cJSON *item = json->child; item; item = item->next)
        g_ptr_array_add(items, text_of_json_item(item));
    g_ptr_array_add(items, NULL);
    return rs_field_join(field, (const char *const *)items->pdata);
}

gboolean rs_field_moves(const RsField *field)
{
    return field->type == RS_FIELD_CELL || field->type == RS_FIELD_PATH ||
           field->choices == &rs_enum_direction;
}

static char *moved_item(const RsField *field, const RsMove *move, const char *item)
{
    if (field->choices)
        return g_strdup(rs_direction_name(rs_move_direction(move, rs_direction_find(item))));
    g_autoptr(GArray) places = rs_places_parse(item);
    RS_ARRAY_EACH (RsPlace, place, places)
        *place = rs_move_place(move, *place);
    GString *text = g_string_new(NULL);
    rs_places_append(text, places);
    return g_string_free(text, FALSE);
}

void rs_field_move(const RsField *field, const RsMove *move, char **text)
{
    if (!field || !rs_field_moves(field) || (!move->turn && !move->shift.x && !move->shift.y))
        return;
    g_autofree char *clean = rs_field_clean(field, *text, NULL);
    if (!clean)
        return;
    g_auto(GStrv) items = rs_field_items(field, clean);
    for (char **item = items; *item; item++) {
        g_autofree char *old = *item;
        *item = moved_item(field, move, old);
    }
    g_free(*text);
    *text = rs_field_join(field, (const char *const *)items);
}

const RsField *rs_fields_find(const GPtrArray *fields, const char *name)
{
    for (guint i = 0; i < fields->len; i++)
        if (g_str_equal(((const RsField *)fields->pdata[i])->name, name))
            return fields->pdata[i];
    return NULL;
}
