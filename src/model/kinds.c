/* What a set of kinds answers. kinds_read.c makes one. */
#include "model/kinds.h"

#include "base/error.h"
#include "io/json.h"
#include "io/text.h"
#include "model/room_header.h"

RsKinds *rs_kinds_ref(const RsKinds *kinds)
{
    return g_atomic_rc_box_acquire((RsKinds *)kinds);
}

static void clear_kinds(gpointer data)
{
    RsKinds *kinds = data;
    g_hash_table_unref(kinds->by_name);
    g_ptr_array_unref(kinds->kinds);
    g_ptr_array_unref(kinds->enums);
    g_ptr_array_unref(kinds->room);
    g_ptr_array_unref(kinds->blocks);
    g_free(kinds->path);
    cJSON_Delete(kinds->json);
    g_free(kinds->text);
}

void rs_kinds_unref(RsKinds *kinds)
{
    if (kinds)
        g_atomic_rc_box_release_full(kinds, clear_kinds);
}

gboolean rs_kinds_equal(const RsKinds *a, const RsKinds *b)
{
    return a == b || g_str_equal(a->text, b->text);
}

static cJSON *section_of(cJSON *json, const char *key)
{
    cJSON *section = cJSON_GetObjectItem(json, key);
    return section ? section : cJSON_AddObjectToObject(json, key);
}

/* Its icons are found from any folder, or are left out. */
static cJSON *portable_json(const RsKinds *kinds, gboolean with_icons)
{
    cJSON *json = cJSON_Duplicate(kinds->json, TRUE), *entry;
    const cJSON *entries = cJSON_GetObjectItem(json, "kinds");
    cJSON_ArrayForEach (entry, entries) {
        const RsKind *kind = rs_kinds_find(kinds, entry->string);
        g_autofree char *icon =
            with_icons && kind && kind->icon ? g_canonicalize_filename(kind->icon, NULL) : NULL;
        if (cJSON_GetObjectItem(entry, "icon"))
            rs_json_set_text(entry, "icon", icon && g_utf8_validate(icon, -1, NULL) ? icon : NULL);
    }
    return json;
}

RsKinds *rs_kinds_unite(const RsKinds *kinds, const RsKinds *other, GError **error)
{
    static const char *const sections[] = {"enums", "room", "kinds"};
    g_autoptr(cJSON) json = portable_json(kinds, TRUE);
    g_autoptr(cJSON) more = portable_json(other, TRUE);
    for (gsize i = 0; i < G_N_ELEMENTS(sections); i++) {
        const cJSON *entries = cJSON_GetObjectItem(more, sections[i]), *entry;
        cJSON_ArrayForEach (entry, entries) {
            cJSON *section = section_of(json, sections[i]);
            if (!cJSON_GetObjectItemCaseSensitive(section, entry->string))
                cJSON_AddItemToObject(section, entry->string, cJSON_Duplicate(entry, TRUE));
        }
    }
    return rs_kinds_from_json(json, kinds->path ? kinds->path : other->path, error);
}

char *rs_kinds_print_without_icons(const RsKinds *kinds)
{
    g_autoptr(cJSON) json = portable_json(kinds, FALSE);
    rs_json_set(json, "$schema", NULL);
    return rs_json_print(json);
}

const RsKind *rs_kinds_find(const RsKinds *kinds, const char *name)
{
    return g_hash_table_lookup(kinds->by_name, name);
}

const RsKind *rs_kinds_find_declared(const RsKinds *kinds, const char *type)
{
    const RsKind *kind = rs_kinds_find(kinds, type);
    return kind && !kind->is_built_in ? kind : NULL;
}

const RsField *rs_kinds_room_field(const RsKinds *kinds, const char *key)
{
    const RsField *exact = rs_fields_find(kinds->room, key);
    for (guint i = 0; !exact && i < kinds->room->len; i++)
        if (rs_text_same(((const RsField *)kinds->room->pdata[i])->name, key))
            return kinds->room->pdata[i];
    return exact;
}

char *rs_kinds_suggest(const RsKinds *kinds, const char *name)
{
    g_autofree const char **known = g_new0(const char *, kinds->kinds->len + 1);
    for (guint i = 0, count = 0; i < kinds->kinds->len; i++) {
        const RsKind *kind = kinds->kinds->pdata[i];
        if (!kind->is_abstract)
            known[count++] = kind->name;
    }
    return rs_error_suggest(name, known);
}

char *rs_fields_suggest(const GPtrArray *fields, const char *name)
{
    g_autofree const char **known = g_new0(const char *, fields->len + 3);
    for (guint i = 0; i < fields->len; i++)
        known[i] = ((const RsField *)fields->pdata[i])->name;
    known[fields->len] = "id";
    known[fields->len + 1] = "facing";
    return rs_error_suggest(name, known);
}

static gboolean is_one_word(const char *name, const char *forbidden)
{
    for (const char *at = name; *at; at = g_utf8_next_char(at))
        if (!g_unichar_isgraph(g_utf8_get_char(at)) || g_unichar_isspace(g_utf8_get_char(at)))
            return FALSE;
    return *name && !strpbrk(name, forbidden);
}

const char *rs_kinds_refuse_name(const char *name)
{
    if (!is_one_word(name, "\"=*|,"))
        return "a name is one word, without \" = * | or a comma";
    return g_str_equal(name, "nothing") ? "a roll gives that word a meaning of its own" : NULL;
}

const char *rs_kinds_refuse_field_name(const char *name)
{
    if (!is_one_word(name, "\"="))
        return "a field's name is one word, without \" or =";
    return g_strv_contains((const char *const[]){"id", "facing", "when", NULL}, name)
               ? "every object has that already"
               : NULL;
}

const char *rs_kinds_refuse_room_field_name(const char *name)
{
    g_autofree char *joined = g_strdelimit(g_strstrip(g_strdup(name)), " ", '_');
    if (strlen(joined) != strlen(name) || !is_one_word(joined, ":") || *name == '-')
        return "a room field's name has no colon, and begins with no hyphen";
    return rs_room_header_is_key(name) ? "a room's header has that key already" : NULL;
}

const RsField *rs_kind_field(const RsKind *kind, const char *name)
{
    return kind ? rs_fields_find(kind->fields, name) : NULL;
}

gboolean rs_kind_is(const RsKind *kind, const char *name)
{
    while (kind && !g_str_equal(kind->name, name))
        kind = kind->parent;
    return kind != NULL;
}

gboolean rs_kind_same_fields(const RsKind *a, const RsKind *b)
{
    if (!a || !b || a->fields->len != b->fields->len || a->is_area != b->is_area)
        return a == b;
    for (guint i = 0; i < a->fields->len; i++) {
        const RsField *x = a->fields->pdata[i], *y = rs_kind_field(b, x->name);
        if (!y || x->type != y->type || x->is_list != y->is_list ||
            g_strcmp0(x->fallback, y->fallback) != 0 ||
            (x->choices && !g_strv_equal(x->choices->values, y->choices->values)))
            return FALSE;
    }
    return TRUE;
}

static guint64 markers_of_word(const RsMarkers *markers, const char *word)
{
    gboolean exact = *word == '=';
    int place = rs_markers_by_name(markers, word + exact);
    int behaviours = rs_markers_behaviours_of_word(word + exact, NULL);
    if (place >= 0 && (exact || !behaviours))
        return (guint64)1 << place;
    guint64 set = 0;
    for (int i = 0; i < markers->count; i++)
        set |= (guint64)(behaviours >> markers->behaves_as[i] & 1) << i;
    return set;
}

guint64 rs_kind_ground(const RsKind *kind, gboolean is_area, const RsMarkers *markers,
                       const char **unknown)
{
    const char *usual[] = {is_area ? "any" : "walkable", NULL}, *stranger = NULL;
    guint64 wanted = 0, unwanted = 0;
    gboolean any_wanted = FALSE;
    for (const char *const *word = kind && kind->on ? kind->on : usual; *word; word++) {
        gboolean negated = **word == '!';
        guint64 named = markers_of_word(markers, *word + negated);
        *(negated ? &unwanted : &wanted) |= named;
        any_wanted |= !negated;
        stranger = named ? stranger : *word + negated;
    }
    if (unknown)
        *unknown = stranger;
    return (any_wanted ? wanted : G_MAXUINT64) & ~unwanted;
}
