#include "model/reserved.h"

#include "io/text.h"

#define OWN " (own)"

static const RsField fields[] = {
    {"id", RS_FIELD_TEXT},
    {"lock", RS_FIELD_TEXT},
    {"one_way", RS_FIELD_ENUM, &rs_enum_direction},
    {"secret", RS_FIELD_BOOL},
    {"socket", RS_FIELD_TEXT},
};

const RsField *rs_reserved_field(const char *key)
{
    for (gsize i = 0; i < G_N_ELEMENTS(fields); i++)
        if (g_str_equal(fields[i].name, key))
            return &fields[i];
    return NULL;
}

gboolean rs_reserved_is_key(const char *word)
{
    static const char *const keys[] = {"object", "roll", "part", "spent"};
    for (gsize i = 0; i < G_N_ELEMENTS(keys); i++)
        if (g_ascii_strcasecmp(keys[i], word) == 0)
            return TRUE;
    return FALSE;
}

gboolean rs_reserved_is_tag(const char *word)
{
    return rs_text_same(word, RS_PART_TAG);
}

/* A word that reads as an escaped one is escaped too. */
static gboolean needs_escape(const char *word, RsIsReserved is_reserved)
{
    gsize length = strlen(word);
    while (length >= strlen(OWN) && strncmp(word + length - strlen(OWN), OWN, strlen(OWN)) == 0)
        length -= strlen(OWN);
    g_autofree char *stem = g_strndup(word, length);
    return is_reserved(stem);
}

char *rs_reserved_escape(const char *word, RsIsReserved is_reserved)
{
    return g_strconcat(word, needs_escape(word, is_reserved) ? OWN : "", NULL);
}

void rs_reserved_unescape(char *word, RsIsReserved is_reserved)
{
    if (g_str_has_suffix(word, OWN) && needs_escape(word, is_reserved))
        word[strlen(word) - strlen(OWN)] = '\0';
}
