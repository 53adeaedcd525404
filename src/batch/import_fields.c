/* The names and texts that a map's properties get as fields. */
#include "batch/import_room.h"

#include "model/reserved.h"

char *rs_import_one_word(const char *name, const char *forbidden)
{
    GString *word = g_string_new(NULL);
    for (const char *at = name; *at; at = g_utf8_next_char(at)) {
        gunichar character = g_utf8_get_char(at);
        gboolean fits = g_unichar_isgraph(character) && !g_unichar_isspace(character) &&
                        !strchr(forbidden, *at);
        g_string_append_unichar(word, fits ? character : '_');
    }
    return g_string_free(word->len > 0 ? word : g_string_append_c(word, '_'), FALSE);
}

char *rs_import_kind_name(const char *class_name)
{
    g_autofree char *word = rs_import_one_word(class_name ? class_name : "object", "\"=*|,");
    return g_strconcat(rs_kinds_refuse_name(word) ? "own_" : "", word, NULL);
}

char *rs_import_field_name(const char *name, gboolean of_room, int attempt)
{
    g_autofree char *word = of_room && !rs_kinds_refuse_room_field_name(name)
                                ? g_strdup(name)
                                : rs_import_one_word(name, of_room ? ":" : "\"=");
    gboolean is_ours = of_room ? rs_kinds_refuse_room_field_name(word) || rs_reserved_is_key(word)
                               : rs_kinds_refuse_field_name(word) != NULL;
    return attempt > 1 ? g_strdup_printf("%s%s_%d", is_ours ? "own_" : "", word, attempt)
                       : g_strconcat(is_ours ? "own_" : "", word, NULL);
}

/* Tiled writes a colour's alpha first. */
char *rs_import_item_text(RsMapType type, const char *value)
{
    if (type != RS_MAP_COLOUR || strlen(value) != 9 || !g_str_is_ascii(value))
        return g_strdup(value);
    gboolean is_opaque = g_ascii_strncasecmp(value + 1, "ff", 2) == 0;
    return g_strdup_printf("#%s%.*s", value + 3, is_opaque ? 0 : 2, value + 1);
}

char *rs_import_field_text(const RsField *field, const RsMapProperty *property)
{
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    RS_PTR_ARRAY_EACH (const char, value, property->values) {
        g_autofree char *item = rs_import_item_text(property->type, value);
        g_strv_builder_add(builder, item);
    }
    g_auto(GStrv) items = g_strv_builder_end(builder);
    if (!items[0])
        return g_strdup("");
    /* Another tool's "passage" is not known to lead to another. */
    gboolean is_ours = field->to && g_strcmp0(*field->to, RS_KIND_PASSAGE) == 0;
    if (field->type == RS_FIELD_REF && (property->type != RS_MAP_REF || is_ours))
        return NULL;
    g_autofree char *text = NULL;
    if (property->type == RS_MAP_CELL && field->type != RS_FIELD_TEXT)
        text = g_strjoinv(" ", items);
    else if (field->is_list || items[1])
        text = rs_list_join((const char *const *)items);
    else
        text = g_strdup(items[0]);
    if (items[1] && field->type == RS_FIELD_REF && !field->is_list)
        return NULL;
    return rs_field_clean_in_range(field, text, NULL);
}
