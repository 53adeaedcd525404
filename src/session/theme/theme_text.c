#include "session/theme/theme_text.h"

#include "base/error.h"

#include <math.h>

#define SEPARATORS " ,;x()[]"

static void print_one(GString *text, const cJSON *value)
{
    char number[G_ASCII_DTOSTR_BUF_SIZE];
    if (cJSON_IsString(value))
        g_string_append(text, value->valuestring);
    else if (cJSON_IsNumber(value))
        g_string_append(text, g_ascii_formatd(number, sizeof number, "%.15g", value->valuedouble));
    else if (cJSON_IsBool(value))
        g_string_append(text, cJSON_IsTrue(value) ? "true" : "false");
}

static void print_list(GString *text, const cJSON *value, const char *between)
{
    print_one(text, value);
    for (const cJSON *item = value->child; item; item = item->next) {
        g_string_append(text, item == value->child ? "" : between);
        print_list(text, item, ",");
    }
}

/* A number, true or false; else NULL. */
static cJSON *parse_plain(const char *word)
{
    char *end = NULL;
    double number = g_ascii_strtod(word, &end);
    if (g_str_equal(word, "true") || g_str_equal(word, "false"))
        return cJSON_CreateBool(*word == 't');
    return *word && !*end && !word[strspn(word, "0123456789+-.eE")] && isfinite(number)
               ? cJSON_CreateNumber(number)
               : NULL;
}

/* In JSON's quotes where it would not be read back as that text. */
static void print_word(GString *text, const char *word)
{
    g_autoptr(cJSON) plain = parse_plain(word);
    g_autoptr(cJSON) string = cJSON_CreateString(word);
    g_autofree char *quoted = g_strchomp(rs_json_print(string));
    gboolean is_bare = *word && !plain && !strpbrk(word, " ,=") && !strchr(quoted, '\\');
    g_string_append(text, is_bare ? word : quoted);
}

static void print_shapes(GString *text, const cJSON *shapes)
{
    for (const cJSON *shape = cJSON_IsArray(shapes) ? shapes->child : NULL; shape;
         shape = shape->next) {
        g_string_append(text, text->len ? "; " : "");
        for (const cJSON *form = shape->child; form; form = form->next) {
            if (!cJSON_IsArray(form))
                continue;
            g_string_append_printf(text, "%s ", form->string);
            print_list(text, form, " ");
        }
        const char *kind = cJSON_GetStringValue(cJSON_GetObjectItem(shape, "kind"));
        if (kind)
            g_string_append_printf(text, " %s", kind);
    }
}

char *rs_theme_text_print(const RsThemeField *field, const cJSON *value)
{
    GString *text = g_string_new(NULL);
    if (!value)
        return g_string_free(text, FALSE);
    if (field->type == RS_THEME_FIELD_FLAG) {
        g_string_append(text, cJSON_IsTrue(value) ? "yes" : "");
    } else if (field->type == RS_THEME_FIELD_PERCENT) {
        g_autoptr(cJSON) percent = cJSON_CreateNumber(round(value->valuedouble * 1e8) / 1e6);
        print_one(text, percent);
        g_string_append_c(text, '%');
    } else if (field->type == RS_THEME_FIELD_SHAPES) {
        print_shapes(text, value);
    } else if (field->type == RS_THEME_FIELD_PROPERTIES) {
        for (const cJSON *item = cJSON_IsObject(value) ? value->child : NULL; item;
             item = item->next) {
            g_string_append(text, text->len ? ", " : "");
            print_word(text, item->string);
            g_string_append_c(text, '=');
            if (cJSON_IsString(item))
                print_word(text, item->valuestring);
            else
                print_one(text, item);
        }
    } else {
        print_list(text, value, field->type == RS_THEME_FIELD_POINTS ? " " : ", ");
    }
    return g_string_free(text, FALSE);
}

static cJSON *parse_numbers(const char *text)
{
    g_autoptr(GString) plain = g_string_new(text);
    g_string_replace(plain, "×", "x", 0);
    g_string_replace(plain, "−", "-", 0);
    g_auto(GStrv) words = g_strsplit_set(plain->str, SEPARATORS, -1);
    g_autoptr(cJSON) list = cJSON_CreateArray();
    for (char **word = words; *word; word++) {
        gint64 number = 0;
        if (!**word)
            continue;
        if (!g_ascii_string_to_signed(*word, 10, G_MININT, G_MAXINT, &number, NULL))
            return NULL;
        cJSON_AddItemToArray(list, cJSON_CreateNumber((double)number));
    }
    return g_steal_pointer(&list);
}

static cJSON *parse_points(const char *text)
{
    g_autoptr(cJSON) numbers = parse_numbers(text);
    if (!numbers || cJSON_GetArraySize(numbers) % 2)
        return NULL;
    cJSON *points = cJSON_CreateArray();
    for (const cJSON *x = numbers->child; x; x = x->next->next)
        cJSON_AddItemToArray(points,
                             cJSON_CreateIntArray((int[]){x->valueint, x->next->valueint}, 2));
    return points;
}

static cJSON *parse_shapes(const char *text)
{
    g_auto(GStrv) pieces = g_strsplit(text, ";", -1);
    g_autoptr(cJSON) shapes = cJSON_CreateArray();
    for (char **piece = pieces; *piece; piece++) {
        if (!*g_strstrip(*piece))
            continue;
        g_auto(GStrv) parts = g_regex_split_simple("^(rect|ellipse|polygon|inset) ([-0-9, ]+)",
                                                   *piece, G_REGEX_CASELESS, 0);
        if (g_strv_length(parts) < 3)
            return NULL;
        cJSON *numbers =
            g_ascii_tolower(*parts[1]) == 'p' ? parse_points(parts[2]) : parse_numbers(parts[2]);
        if (!numbers)
            return NULL;
        cJSON *shape = cJSON_CreateObject();
        cJSON_AddItemToArray(shapes, shape);
        cJSON_AddItemToObject(shape, parts[1], numbers);
        rs_json_set_text(shape, "kind", parts[3]);
    }
    return g_steal_pointer(&shapes);
}

/* One number stands for each of a pair, or for each side. */
static cJSON *parse_counted(const RsThemeField *field, const char *text)
{
    g_autoptr(cJSON) numbers = parse_numbers(text);
    int count = cJSON_GetArraySize(numbers);
    if (count == 1 && field->count == 1)
        return cJSON_DetachItemFromArray(numbers, 0);
    if (count == 1 && (field->count == 2 || g_str_has_suffix(field->key, "inset")))
        for (; count < field->count; count++)
            cJSON_AddItemToArray(numbers, cJSON_Duplicate(numbers->child, FALSE));
    return count == field->count ? g_steal_pointer(&numbers) : NULL;
}

static cJSON *parse_percent(const char *text)
{
    g_autofree char *digits = g_strdelimit(g_strdelimit(g_strdup(text), "%", ' '), ",", '.');
    g_autoptr(cJSON) number = parse_plain(g_strstrip(digits));
    return cJSON_IsNumber(number) && number->valuedouble >= 0 && number->valuedouble <= 100
               ? cJSON_CreateNumber(round(number->valuedouble * 1e6) / 1e8)
               : NULL;
}

static cJSON *parse_words(const char *text)
{
    g_auto(GStrv) words = g_strsplit(text, ",", -1);
    cJSON *list = cJSON_CreateArray();
    for (char **word = words; *word; word++)
        if (*g_strstrip(*word))
            cJSON_AddItemToArray(list, cJSON_CreateString(*word));
    return list;
}

/* Reads text in quotes, or else up to one of `ends`. */
static cJSON *take_value(const char **at, const char *ends, gboolean is_text)
{
    *at += strspn(*at, " ");
    if (**at == '"')
        return cJSON_ParseWithOpts(*at, at, FALSE);
    gsize length = strcspn(*at, ends);
    g_autofree char *word = g_strstrip(g_strndup(*at, length));
    *at += length;
    cJSON *plain = is_text ? NULL : parse_plain(word);
    return plain || !*word ? plain : cJSON_CreateString(word);
}

static cJSON *parse_properties(const char *at)
{
    g_autoptr(cJSON) object = cJSON_CreateObject();
    while (*(at += strspn(at, " ,"))) {
        g_autoptr(cJSON) key = take_value(&at, "=,", TRUE);
        if (!key || *(at += strspn(at, " ")) != '=' ||
            cJSON_GetObjectItemCaseSensitive(object, key->valuestring))
            return NULL;
        at++;
        cJSON *value = take_value(&at, ",=", FALSE);
        if (!value)
            return NULL;
        cJSON_AddItemToObject(object, key->valuestring, value);
    }
    return g_steal_pointer(&object);
}

cJSON *rs_theme_text_parse(const RsThemeField *field, const char *text, GError **error)
{
    static const char *const counts[] = {
        [1] = "a whole number", [2] = "two whole numbers", [4] = "four whole numbers"};
    cJSON *value = NULL;
    const char *wanted = NULL;
    switch (field->type) {
    case RS_THEME_FIELD_FLAG:
        return cJSON_CreateTrue();
    case RS_THEME_FIELD_WORDS:
        return parse_words(text);
    case RS_THEME_FIELD_NUMBERS:
        value = parse_counted(field, text);
        wanted = counts[field->count];
        break;
    case RS_THEME_FIELD_PERCENT:
        value = parse_percent(text);
        wanted = "a percentage from 0 to 100";
        break;
    case RS_THEME_FIELD_POINTS:
        value = parse_points(text);
        wanted = "pairs of whole numbers, such as 0,4 16,4 8,16";
        break;
    case RS_THEME_FIELD_SHAPES:
        value = parse_shapes(text);
        wanted = "shapes such as rect 0 0 8 16; ellipse 8 8 8 8";
        break;
    case RS_THEME_FIELD_PROPERTIES:
        value = parse_properties(text);
        wanted = "name=value pairs with commas between, each name once";
        break;
    default:
        value = field->choices && g_ascii_isdigit(*field->choices) ? parse_plain(text) : NULL;
        return value ? value : cJSON_CreateString(text);
    }
    if (!value)
        rs_error_at(error, field->label, 0, 0, "%s takes %s, not “%s”", field->label, wanted, text);
    return value;
}
