#include "session/theme/theme_field.h"

#include "base/error.h"
#include "session/theme/theme_json.h"
#include "session/theme/theme_marker.h"
#include "session/theme/theme_pattern.h"
#include "session/theme/theme_sheet.h"
#include "session/theme/theme_text.h"

#define SEVERAL_SHAPES "Several"

static const struct {
    const char *label, *word;
    gboolean has_numbers;
} shapes[] = {
    {"None", "none"},
    {"Whole Cell", "full"},
    {"Inset", "inset", TRUE},
    {"Rectangle", "rect", TRUE},
    {"Ellipse", "ellipse", TRUE},
    {"Polygon", "polygon", TRUE},
};

static const char *section_of(RsThemePart part)
{
    return part.type == RS_PART_TILE ? "tiles" : "kinds";
}

const cJSON *rs_theme_part_get(const RsThemeDocument *document, RsThemePart part)
{
    if (!part.type || part.type == RS_PART_THEME)
        return part.type ? document->view : NULL;
    return part.name ? rs_theme_document_entry(document, section_of(part), part.name)
                     : rs_theme_slot_entry(document, part.slot);
}

cJSON *rs_theme_part_own(RsThemeDocument *document, RsThemePart part)
{
    if (!part.type || part.type == RS_PART_THEME)
        return part.type ? document->parent.json : NULL;
    return part.name ? rs_theme_document_own_entry(document, section_of(part), part.name)
                     : rs_theme_slot_own(document, part.slot);
}

/* "collider/" is the member, if it is an object. */
static const cJSON *find(const cJSON *object, const char *key)
{
    const char *slash = strchr(key, '/');
    if (!cJSON_IsObject(object) || !*key)
        return cJSON_IsObject(object) ? object : NULL;
    g_autofree char *first = g_strndup(key, strcspn(key, "/"));
    const cJSON *member = cJSON_GetObjectItem(object, first);
    return slash ? find(member, slash + 1) : member;
}

/* Takes `value`. A member that is left empty goes too. */
static void store(cJSON *object, const char *key, cJSON *value)
{
    const char *slash = strchr(key, '/');
    if (!slash) {
        rs_json_set(object, key, value);
        return;
    }
    g_autofree char *first = g_strndup(key, slash - key);
    cJSON *member = rs_theme_json_object(object, first);
    store(member, slash + 1, value);
    if (!member->child)
        rs_json_set(object, first, NULL);
}

const cJSON *rs_theme_field_value(const RsThemeDocument *document, RsThemePart part,
                                  const char *key)
{
    return find(rs_theme_part_get(document, part), key);
}

gboolean rs_theme_field_applies(const RsThemeDocument *document, RsThemePart part,
                                const RsThemeField *field)
{
    if (!(field->parts & part.type))
        return FALSE;
    if (g_strcmp0(field->needs, "face") == 0)
        return rs_theme_marker_has_face(document, part.slot.marker);
    if (field->type == RS_THEME_FIELD_SHAPES)
        return cJSON_IsArray(rs_theme_field_value(document, part, field->key));
    return !field->needs || rs_theme_field_value(document, part, field->needs);
}

GStrv rs_theme_field_choices(const RsThemeDocument *document, const RsMarkers *markers,
                             const RsThemeField *field)
{
    g_autoptr(GStrvBuilder) choices = g_strv_builder_new();
    const char *source = field->choices ? field->choices : "";
    if (field->type != RS_THEME_FIELD_WORDS)
        g_strv_builder_add(choices, field->usual);
    for (gsize i = 0; field->type == RS_THEME_FIELD_SHAPE && i < G_N_ELEMENTS(shapes); i++)
        g_strv_builder_add(choices, shapes[i].label);
    if (field->type == RS_THEME_FIELD_SHAPE)
        g_strv_builder_add(choices, SEVERAL_SHAPES);
    g_auto(GStrv) listed = g_str_equal(source, "@layers") ? rs_theme_rule_layers(document)
                           : g_str_equal(source, "@sets")
                               ? rs_theme_rule_sets(markers)
                               : g_strsplit(*source == '@' ? "" : source, " ", -1);
    g_strv_builder_addv(choices, (const char **)listed);
    for (int i = RS_WALL; g_str_equal(source, "@entries") && i < markers->count; i++)
        g_strv_builder_add(choices, markers->markers[i].name);
    return g_strv_builder_end(choices);
}

static const char *shape_label(const cJSON *collider)
{
    for (gsize i = 0; i < G_N_ELEMENTS(shapes); i++)
        if (cJSON_IsString(collider) ? rs_text_same(collider->valuestring, shapes[i].word)
                                     : find(collider, shapes[i].word) != NULL)
            return shapes[i].label;
    return collider ? SEVERAL_SHAPES : "";
}

char *rs_theme_field_get(const RsThemeDocument *document, RsThemePart part,
                         const RsThemeField *field)
{
    const cJSON *value = rs_theme_field_value(document, part, field->key);
    if (g_str_equal(field->key, "under") && g_strcmp0(cJSON_GetStringValue(value), "none") == 0)
        value = NULL;
    if (g_str_equal(field->key, "tile_size") && !value)
        return g_strdup_printf("%d, %d", document->theme->tile_width, document->theme->tile_height);
    if (g_str_equal(field->key, "layers")) {
        g_auto(GStrv) layers = rs_theme_rule_layers(document);
        return g_strjoinv(", ", layers);
    }
    return field->type == RS_THEME_FIELD_SHAPE ? g_strdup(shape_label(value))
                                               : rs_theme_text_print(field, value);
}

/* A collider of the shape called `label`, with numbers to begin from and the `old` one's kind. */
static cJSON *new_collider(const RsTheme *theme, const char *label, const cJSON *old)
{
    gsize place = 0;
    while (place < G_N_ELEMENTS(shapes) && !g_str_equal(shapes[place].label, label))
        place++;
    if (place == G_N_ELEMENTS(shapes)) {
        cJSON *list = cJSON_CreateArray();
        cJSON_AddItemToArray(list, cJSON_IsObject(old) && !find(old, "inset")
                                       ? cJSON_Duplicate(old, TRUE)
                                       : new_collider(theme, "Rectangle", old));
        return list;
    }
    const char *word = shapes[place].word;
    if (!shapes[place].has_numbers)
        return cJSON_CreateString(word);
    int width = theme->tile_width, height = theme->tile_height;
    g_autofree char *numbers =
        g_str_equal(word, "inset") ? g_strdup_printf("[%d, 0, 0, 0]", height / 4)
        : g_str_equal(word, "polygon")
            ? g_strdup_printf("[[%d, 0], [%d, %d], [%d, %d], [0, %d]]", width / 2, width,
                              height / 2, width / 2, height, height / 2)
            : g_strdup_printf("[0, 0, %d, %d]", width, height);
    cJSON *collider = cJSON_CreateObject();
    cJSON_AddItemToObject(collider, word, cJSON_Parse(numbers));
    rs_json_set(collider, "kind", cJSON_Duplicate(find(old, "kind"), TRUE));
    return collider;
}

/* A tile is placed by its pixels or by its cells, never both. */
static void switch_placing(const RsThemeDocument *document, cJSON *tile, gboolean by_pixels)
{
    const cJSON *rect = find(tile, "rect");
    if (by_pixels) {
        static const char *const keys[] = {"at", "size", "frames", "duration"};
        for (gsize i = 0; i < G_N_ELEMENTS(keys); i++)
            rs_json_set(tile, keys[i], NULL);
    } else if (cJSON_GetArraySize(rect) == 4) {
        RsSheetGrid grid = rs_theme_sheet_grid(document, rs_theme_sheet_of(document, tile));
        RsRect first = rs_sheet_grid_area(grid, (RsRect){0, 0, 1, 1});
        RsRect second = rs_sheet_grid_area(grid, (RsRect){1, 1, 1, 1});
        rs_theme_json_set_pair(
            tile, "at",
            (RsPoint){MAX(rect->child->valueint - first.x, 0) / (second.x - first.x),
                      MAX(rect->child->next->valueint - first.y, 0) / (second.y - first.y)});
    }
}

/* What else must change for the field to have `value`. */
static void prepare(RsThemeDocument *document, const RsMarkers *markers, cJSON *own,
                    const RsThemeField *field, const cJSON *value)
{
    if (value && g_str_equal(field->key, "extends"))
        rs_theme_sheet_name_only(document);
    if (g_str_equal(field->key, "rect"))
        switch_placing(document, own, value != NULL);
    if (value && g_strcmp0(field->choices, "@entries") == 0 &&
        !rs_theme_document_entry(document, "markers", value->valuestring))
        rs_theme_document_own_entry(document, "markers", value->valuestring);
    if (value && g_strcmp0(field->choices, "@sets") == 0)
        for (const cJSON *word = value->child; word; word = word->next)
            rs_theme_marker_make_known(document, markers, word->valuestring);
}

gboolean rs_theme_field_set(RsThemeDocument *document, const RsMarkers *markers, RsThemePart part,
                            const RsThemeField *field, const char *text, GError **error)
{
    g_autofree char *typed = g_strstrip(g_strdup(text));
    g_autofree char *before = rs_theme_field_get(document, part, field);
    if (g_str_equal(typed, before))
        return TRUE;
    if (g_str_equal(field->key, "name"))
        return rs_theme_rule_rename(document, part.slot.rule, typed, error);
    g_autoptr(cJSON) value = NULL;
    if (*typed && field->type == RS_THEME_FIELD_SHAPE)
        value =
            new_collider(document->theme, typed, rs_theme_field_value(document, part, field->key));
    else if (*typed && !(value = rs_theme_text_parse(field, typed, error)))
        return FALSE;
    if (g_str_equal(field->key, "tile_size")) {
        if (value)
            rs_theme_sheet_set_cell_size(
                document, (RsPoint){value->child->valueint, value->child->next->valueint});
        return TRUE;
    }
    cJSON *own = rs_theme_part_own(document, part);
    if (!own) {
        rs_error_at(error, field->label, 0, 0,
                    "this comes from the theme that yours extends, and has no name to replace it "
                    "by; name it there");
        return FALSE;
    }
    prepare(document, markers, own, field, value);
    if (!value && g_str_equal(field->key, "under") &&
        find(cJSON_GetObjectItem(find(document->inherited, "markers"), part.slot.marker), "under"))
        value = cJSON_CreateString("none");
    store(own, field->key, g_steal_pointer(&value));
    /* A rule's cell would have to fit both "on" and the middle of its pattern. */
    if (*typed && part.type == RS_PART_RULE && g_str_equal(field->key, "on") &&
        find(own, "pattern"))
        rs_theme_pattern_write(document, part.slot.rule,
                               (RsRect){RS_RULE_SIDE / 2, RS_RULE_SIDE / 2, 1, 1}, "?");
    rs_theme_document_commit(document);
    return TRUE;
}
