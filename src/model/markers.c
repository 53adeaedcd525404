#include "model/markers.h"

#include "io/file.h"
#include "io/json.h"
#include "model/kinds.h"
#include "model/library.h"

#define DEFAULT_COLOUR 0x8f7fd0

static const RsMarker built_in[RS_BUILT_IN_MARKERS] = {
    {' ', "outside", 0x000000, RS_OUTSIDE, NULL}, {'#', "wall", 0xf28c28, RS_WALL, NULL},
    {'.', "floor", 0xd4d4d4, RS_FLOOR, NULL},     {'~', "pit", 0x454545, RS_PIT, NULL},
    {'+', "door", 0xf28c28, RS_DOOR, "door"},     {'S', "start", 0x2e9e57, RS_FLOOR, "start"},
    {'E', "end", 0xd0384a, RS_FLOOR, "end"},
};

/* In the order of RsBuiltInMarker, from RS_WALL. */
static const char *const behaviours[] = {"wall", "floor", "pit", "door", NULL};

static int by_exact_character(const RsMarkers *markers, gunichar character)
{
    for (int i = 0; i < markers->count; i++)
        if (markers->markers[i].character == character)
            return i;
    return -1;
}

int rs_markers_by_character(const RsMarkers *markers, gunichar character)
{
    int found = by_exact_character(markers, character);
    if (found >= 0)
        return found;
    return by_exact_character(markers, g_unichar_isupper(character) ? g_unichar_tolower(character)
                                                                    : g_unichar_toupper(character));
}

int rs_markers_by_name(const RsMarkers *markers, const char *name)
{
    for (int i = 0; i < markers->count; i++)
        if (g_str_equal(markers->markers[i].name, name))
            return i;
    return -1;
}

static void fill_tables(RsMarkers *markers)
{
    for (int i = 0; i < markers->count; i++)
        markers->behaves_as[i] = markers->markers[i].behaves_as;
    for (gunichar character = 0; character < G_N_ELEMENTS(markers->by_ascii); character++)
        markers->by_ascii[character] = (gint8)rs_markers_by_character(markers, character);
}

RsMarkers *rs_markers_new_built_in(void)
{
    RsMarkers *markers = g_atomic_rc_box_new0(RsMarkers);
    for (; markers->count < RS_BUILT_IN_MARKERS; markers->count++) {
        RsMarker *marker = &markers->markers[markers->count];
        *marker = built_in[markers->count];
        marker->name = g_strdup(marker->name);
        marker->entity = g_strdup(marker->entity);
    }
    fill_tables(markers);
    markers->kinds = rs_kinds_new_built_in();
    return markers;
}

RsMarkers *rs_markers_with_kinds(const RsMarkers *markers, const RsKinds *kinds)
{
    RsMarkers *copy = g_atomic_rc_box_dup(sizeof *markers, (RsMarkers *)markers);
    for (int i = 0; i < copy->count; i++) {
        copy->markers[i].name = g_strdup(markers->markers[i].name);
        copy->markers[i].entity = g_strdup(markers->markers[i].entity);
    }
    copy->path = g_strdup(markers->path);
    copy->kinds = rs_kinds_ref(kinds);
    return copy;
}

/* Programmers of every country type these keys from memory. */
static RsJson either(RsJson entry, const char *key, const char *other)
{
    RsJson value = rs_json_get(entry, key);
    return value.node ? value : rs_json_get(entry, other);
}

static gboolean read_character(RsJson value, RsMarkers *markers, int place, GError **error)
{
    const char *text = NULL;
    if (!rs_json_read_string(value, &text, error))
        return FALSE;
    if (!text)
        return TRUE;
    gunichar character = g_utf8_get_char(text);
    if (g_utf8_strlen(text, -1) != 1 || !g_unichar_isgraph(character) || strchr("-:", *text))
        return rs_json_fail(value, error,
                            "a marker's character is one visible character other than - and :");
    int owner = by_exact_character(markers, character);
    if (owner >= 0 && owner != place)
        return rs_json_fail(value, error, "\"%s\" is already the character of %s; choose another",
                            text, markers->markers[owner].name);
    if (place < RS_BUILT_IN_MARKERS && owner != place)
        return rs_json_fail(value, error,
                            "%s is built in and keeps its character; add a marker that behaves "
                            "as it instead",
                            markers->markers[place].name);
    markers->markers[place].character = character;
    return TRUE;
}

static gboolean read_style(RsJson entry, RsMarker *marker, gboolean is_built_in, GError **error)
{

    RsJson behaves = either(entry, "behaves_as", "behaves");
    const char *entity = NULL;
    int behaviour = marker->behaves_as - RS_WALL;
    if (!rs_json_read_colour(either(entry, "colour", "color"), &marker->colour, error) ||
        !rs_json_read_choice(behaves, behaviours, &behaviour, error) ||
        !rs_json_read_string(rs_json_get(entry, "entity"), &entity, error))
        return FALSE;
    if (is_built_in && behaviour + RS_WALL != marker->behaves_as)
        return rs_json_fail(behaves, error, "%s is built in and always behaves as %s", marker->name,
                            built_in[marker->behaves_as].name);
    marker->behaves_as = behaviour + RS_WALL;
    if (entity) {
        g_free(marker->entity);
        marker->entity = *entity ? g_strdup(entity) : NULL;
    }
    return TRUE;
}

/* A name must be able to stand in a theme's sets. */
static gboolean is_usable_name(const char *name)
{
    static const char *const reserved[] = {"outside",  "any",    "walkable",
                                           "blocking", "amulet", NULL};
    return *name && *name != '!' && *name != '=' && !g_strv_contains(reserved, name);
}

static gboolean read_marker(RsJson entry, RsMarkers *markers, guint64 *seen, GError **error)
{
    static const char *const keys[] = {"character", "name",  "colour",  "behaves_as", "entity",
                                       "char",      "color", "behaves", NULL};
    const char *name = entry.node->string;
    RsJson character = either(entry, "character", "char");
    if (!rs_json_check_object(entry, keys, error) ||
        (!name && !rs_json_require(entry, "name", error)) ||
        !rs_json_read_string(rs_json_get(entry, "name"), &name, error))
        return FALSE;
    if (!is_usable_name(name))
        return rs_json_fail(entry, error, "\"%s\" cannot be a marker's name; choose another", name);

    int place = rs_markers_by_name(markers, name);
    if (place < 0) {
        if (markers->count == RS_MARKERS_MAX)
            return rs_json_fail(entry, error, "more markers than the limit of %d",
                                RS_MARKERS_MAX - 1);
        if (!character.node)
            return rs_json_require(entry, "character", error);
        place = markers->count++;
        markers->markers[place] = (RsMarker){0, g_strdup(name), DEFAULT_COLOUR, RS_FLOOR, NULL};
    }
    if (*seen >> place & 1)
        return rs_json_fail(entry, error, "duplicate marker \"%s\"; keep one of the two", name);
    *seen |= (guint64)1 << place;
    return read_character(character, markers, place, error) &&
           read_style(entry, &markers->markers[place], place < RS_BUILT_IN_MARKERS, error);
}

RsMarkers *rs_markers_parse(const void *bytes, gsize size, const char *path, GError **error)
{
    g_autoptr(RsJsonFile) file = rs_json_parse(bytes, size, path, error);
    if (!file)
        return NULL;
    RsJson root = rs_json_root(file), entries = rs_json_get(root, "markers");
    if (!rs_json_check_format(root, 1, error) ||
        !rs_json_check_object(root, (const char *const[]){"format", "markers", NULL}, error) ||
        (!cJSON_IsObject(entries.node) && !rs_json_check_list(entries, error)))
        return NULL;

    g_autoptr(RsMarkers) markers = rs_markers_new_built_in();
    markers->path = g_strdup(path);
    guint64 seen = 0;
    RS_JSON_EACH (entry, entries)
        if (!read_marker(entry, markers, &seen, error))
            return NULL;
    fill_tables(markers);
    return g_steal_pointer(&markers);
}

RsMarkers *rs_markers_load(const char *path, GError **error)
{
    gsize size = 0;
    g_autofree char *bytes = rs_file_read(path, &size, error);
    return bytes ? rs_markers_parse(bytes, size, path, error) : NULL;
}

RsMarkers *rs_markers_for_folder(const char *folder, GError **error)
{
    g_autofree char *path = rs_library_find_file(folder, RS_MARKERS_FILE);
    g_autofree char *kinds_path = rs_library_find_file(folder, RS_KINDS_FILE);
    g_autoptr(RsMarkers) markers = path ? rs_markers_load(path, error) : rs_markers_new_built_in();
    if (!markers || !kinds_path)
        return g_steal_pointer(&markers);
    g_autoptr(RsKinds) kinds = rs_kinds_load(kinds_path, error);
    return kinds ? rs_markers_with_kinds(markers, kinds) : NULL;
}

RsMarkers *rs_markers_ref(const RsMarkers *markers)
{
    return g_atomic_rc_box_acquire((RsMarkers *)markers);
}

static void clear_markers(gpointer data)
{
    RsMarkers *markers = data;
    for (int i = 0; i < markers->count; i++) {
        g_free(markers->markers[i].name);
        g_free(markers->markers[i].entity);
    }
    g_free(markers->path);
    rs_kinds_unref(markers->kinds);
}

void rs_markers_unref(RsMarkers *markers)
{
    if (markers)
        g_atomic_rc_box_release_full(markers, clear_markers);
}

gboolean rs_markers_equal(gconstpointer first, gconstpointer second)
{
    const RsMarkers *a = first, *b = second;
    gboolean same = a->count == b->count;
    for (int i = 0; same && a != b && i < a->count; i++) {
        const RsMarker *x = &a->markers[i], *y = &b->markers[i];
        same = x->character == y->character && x->colour == y->colour &&
               x->behaves_as == y->behaves_as && g_str_equal(x->name, y->name) &&
               g_strcmp0(x->entity, y->entity) == 0;
    }
    return same;
}

gboolean rs_markers_and_kinds_equal(gconstpointer first, gconstpointer second)
{
    const RsMarkers *a = first, *b = second;
    return rs_markers_equal(a, b) && rs_kinds_equal(a->kinds, b->kinds);
}

int rs_markers_behaviours_of_word(const char *word, const char **spelling)
{
    static const struct {
        const char *word;
        int behaviours;
    } words[] = {
        {"any", (1 << (RS_DOOR + 1)) - 1},
        {"outside", 1 << RS_OUTSIDE},
        {"wall", 1 << RS_WALL},
        {"floor", 1 << RS_FLOOR},
        {"pit", 1 << RS_PIT},
        {"door", 1 << RS_DOOR},
        {"walkable", 1 << RS_FLOOR | 1 << RS_DOOR},
        {"blocking", 1 << RS_WALL | 1 << RS_PIT},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(words); i++) {
        if (g_ascii_strcasecmp(word, words[i].word) != 0)
            continue;
        if (spelling)
            *spelling = words[i].word;
        return words[i].behaviours;
    }
    return 0;
}

char *rs_markers_describe(const RsMarkers *markers)
{
    GString *text = g_string_new(NULL);
    for (int i = RS_WALL; i < markers->count; i++) {
        g_string_append_unichar(text, markers->markers[i].character);
        g_string_append_printf(text, " %s, ", markers->markers[i].name);
    }
    g_string_append(text, "space outside");
    return g_string_free(text, FALSE);
}
