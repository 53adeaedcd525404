#include "session/library/library_markers.h"

#include "base/error.h"
#include "io/file.h"
#include "io/text.h"
#include "model/library.h"
#include "session/library/references.h"

typedef struct {
    const RsMarkers *old, *new;
    guint8 places[RS_MARKERS_MAX];
} Move;

static gboolean characters_change(const Move *move)
{
    for (int i = 0; i < move->old->count; i++) {
        if (move->old->markers[i].character != move->new->markers[move->places[i]].character)
            return TRUE;
    }
    return FALSE;
}

static gboolean names_change(const Move *move)
{
    for (int i = 0; i < move->old->count; i++) {
        if (!g_str_equal(move->old->markers[i].name, move->new->markers[move->places[i]].name))
            return TRUE;
    }
    return FALSE;
}

static void follow_outcome(const Move *move, const RsRoom *room, char **name)
{
    int place = rs_room_chained_character(room, *name) ? -1 : rs_markers_by_name(move->old, *name);
    if (place >= 0)
        rs_text_set(name, move->new->markers[move->places[place]].name);
}

/* "2:water|pit" */
static void follow_when(const Move *move, const RsRoom *room, char **when)
{
    const char *colon = *when && **when ? g_utf8_next_char(*when) : "";
    if (*colon != ':')
        return;
    g_auto(GStrv) names = g_strsplit(colon + 1, "|", -1);
    for (GStrv name = names; *name; name++)
        follow_outcome(move, room, name);
    g_autofree char *joined = g_strjoinv("|", names);
    g_autofree char *old = *when;
    *when = g_strdup_printf("%.*s:%s", (int)(colon - old), old, joined);
}

static void follow_rolls(const Move *move, RsRoom *room)
{
    RS_ARRAY_EACH (RsRoll, roll, room->rolls)
        RS_ARRAY_EACH (RsOdds, outcome, roll->outcomes)
            follow_outcome(move, room, &outcome->name);
    RS_ARRAY_EACH (RsObject, object, room->objects)
        follow_when(move, room, &object->when);
    RS_ARRAY_EACH (RsPartSlot, slot, room->slots)
        follow_when(move, room, &slot->when);
}

static gboolean may_roll(const char *path)
{
    g_autofree char *text = rs_text_load(path, NULL, NULL);
    g_autofree char *folded = rs_text_fold(text ? text : "");
    return strstr(folded, "roll") != NULL;
}

static gboolean plan_rooms(RsLibraryChange *change, const Move *move, GError **error)
{
    g_autoptr(RsLibrary) library = rs_library_open(change->root, error);
    if (!library)
        return FALSE;
    gboolean cells_change = characters_change(move);
    RS_ARRAY_EACH (const RsLibraryEntry, entry, library->entries) {
        if (!entry->markers || g_strcmp0(entry->markers->path, move->old->path) != 0 ||
            !(cells_change || may_roll(entry->path)))
            continue;
        g_autoptr(RsRoom) room = rs_room_load(entry->path, move->old, error);
        if (!room)
            return FALSE;
        follow_rolls(move, room);
        rs_room_set_markers(room, move->new, move->places);
        g_autoptr(GBytes) bytes = rs_room_print(room);
        rs_library_change_rewrite(change, entry->path, room->source, bytes);
    }
    return TRUE;
}

static gboolean plan_file(RsLibraryChange *change, const Move *move, GBytes *bytes, GError **error)
{
    if (!move->old->path) {
        rs_library_change_create(change, move->new->path, bytes);
        return TRUE;
    }
    g_autoptr(GBytes) before = rs_file_read_bytes(move->old->path, error);
    g_autoptr(RsMarkers) now =
        before ? rs_markers_parse(g_bytes_get_data(before, NULL), g_bytes_get_size(before),
                                  move->old->path, error)
               : NULL;
    if (!now)
        return FALSE;
    if (!rs_markers_equal(now, move->old))
        return rs_error_at(error, move->old->path, 0, 0,
                           "another program has changed it meanwhile");
    rs_library_change_rewrite(change, move->old->path, before, bytes);
    return TRUE;
}

static gboolean plan_references(RsLibraryChange *change, const Move *move, const int *places,
                                GError **error)
{
    g_autoptr(GArray) names = g_array_new(FALSE, FALSE, sizeof(RsRename));
    for (int i = RS_BUILT_IN_MARKERS; i < move->old->count; i++) {
        RsRename name = {move->old->markers[i].name, move->new->markers[move->places[i]].name};
        if (places[i] >= 0 && !g_str_equal(name.from, name.to))
            g_array_append_val(names, name);
    }
    RsRenames renames = {
        .markers = names, .markers_path = move->old->path, .new_markers = move->new};
    return names->len == 0 || rs_references_follow(change, &renames, error);
}

RsLibraryChange *rs_library_plan_markers(const char *root, const RsMarkers *old,
                                         const RsMarker *markers, int count, const int *places,
                                         GError **error)
{
    g_autofree char *folder = old->path ? g_path_get_dirname(old->path) : g_strdup(root);
    g_autofree char *path = g_build_filename(folder, RS_MARKERS_FILE, NULL);
    g_autofree char *text = rs_markers_print(markers, count);
    g_autoptr(RsMarkers) parsed = rs_markers_parse(text, strlen(text), path, error);
    if (!parsed)
        return NULL;

    Move move = {old, parsed};
    for (int i = 0; i < old->count; i++)
        move.places[i] = places[i] < 0 ? old->behaves_as[i] : places[i];
    g_autoptr(GBytes) bytes = rs_markers_reprint(path, markers, count);
    g_autofree char *way = rs_file_relative(root, folder);
    g_autoptr(RsLibraryChange) change =
        rs_library_change_new(rs_file_stays_below(way) ? root : folder, "Changed the markers");
    if (!plan_file(change, &move, bytes, error) ||
        ((characters_change(&move) || names_change(&move)) && !plan_rooms(change, &move, error)) ||
        !plan_references(change, &move, places, error))
        return NULL;
    return g_steal_pointer(&change);
}

static gboolean is_free(const RsMarker *markers, int count, gunichar character)
{
    for (int i = 0; i < count; i++)
        if (g_unichar_toupper(markers[i].character) == character)
            return FALSE;
    return TRUE;
}

gunichar rs_library_marker_character(const RsMarker *markers, int count, const char *name)
{
    g_autoptr(GString) offers = g_string_new(NULL);
    gboolean begins_word = TRUE;
    for (const char *at = name; *at; at = g_utf8_next_char(at)) {
        if (begins_word)
            g_string_append_unichar(offers, g_utf8_get_char(at));
        begins_word = !g_unichar_isalnum(g_utf8_get_char(at));
    }
    g_string_append_printf(offers, "%sABCDFGHIJKLMNOPQRTUVWXYZ", name);
    for (const char *at = offers->str; *at; at = g_utf8_next_char(at)) {
        gunichar letter = g_unichar_toupper(g_utf8_get_char(at));
        if (g_unichar_isalpha(letter) && !g_unichar_iswide(letter) &&
            is_free(markers, count, letter))
            return letter;
    }
    /* Digits come last, since rolls take them first. */
    for (const char *at = "@$%&*^?!/;<>=()[]{}|_'`\",\\9876543210"; *at; at++)
        if (is_free(markers, count, *at))
            return *at;
    return 0;
}

/* Roughly as the eye weighs the channels. */
static int colour_distance(guint32 a, guint32 b)
{
    static const int weights[] = {2, 4, 3};
    int sum = 0;
    for (int i = 0; i < 3; i++) {
        int gap = (int)(a >> 8 * i & 255) - (int)(b >> 8 * i & 255);
        sum += weights[i] * gap * gap;
    }
    return sum;
}

guint32 rs_library_marker_colour(const RsMarker *markers, int count)
{
    static const guint32 levels[] = {0x38, 0x60, 0x88, 0xb0, 0xd8};
    guint32 best = 0;
    int widest = -1;
    for (int mix = 0; mix < 125; mix++) {
        int red = mix / 25, green = mix / 5 % 5, blue = mix % 5;
        if (MAX(red, MAX(green, blue)) - MIN(red, MIN(green, blue)) < 2) /* greys are for walls */
            continue;
        guint32 colour = levels[red] << 16 | levels[green] << 8 | levels[blue];
        int nearest = G_MAXINT;
        for (int i = 0; i < count; i++)
            nearest = MIN(nearest, colour_distance(colour, markers[i].colour));
        if (nearest > widest) {
            widest = nearest;
            best = colour;
        }
    }
    return best;
}
