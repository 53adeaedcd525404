/* Header lines that are allowed, but probably do not say what was meant. */
#include "check/check.h"
#include "check/inspection.h"
#include "io/text.h"
#include "model/room_header.h"
#include "resolve/entities.h"
#include "roll/possible.h"

/* How far from a line's cell an entity is looked for. */
#define NEAR 3

/* Words that are one slip from a key of ours, and fair keys of their own. */
static const char *const own_words[] = {
    "game", "fame",  "same",  "tame",  "nave",  "speed", "need", "feed", "seen", "seek", "weed",
    "deed", "steed", "send",  "bags",  "tabs",  "taps",  "lags", "rags", "side", "site", "spend",
    "sent", "scent", "spelt", "spout", "faced", "place", "role", "port", NULL};

/* In lower case, with only its letters and digits. The caller frees it. */
static char *letters_of(const char *key)
{
    char *letters = rs_text_plain_spaces(g_ascii_strdown(key, -1)), *to = letters;
    for (const char *from = letters; *from; from++)
        if (g_ascii_isalnum(*from) || (guchar)*from > 127)
            *to++ = *from;
    *to = '\0';
    return letters;
}

static const char *find_meant_key(const RsRoom *room, const RsValue *extra)
{
    const RsKinds *kinds = room->markers->kinds;
    if (rs_room_header_is_key(extra->key) || rs_kinds_room_field(kinds, extra->key))
        return NULL;
    g_autofree char *typed = letters_of(extra->key);
    if (g_strv_contains(own_words, typed))
        return NULL;
    const char *key;
    for (guint i = 0; (key = rs_room_header_key(i)); i++) {
        g_autofree char *meant = letters_of(key);
        if (g_str_equal(typed, meant) ||
            (rs_error_is_typo(typed, meant) && rs_room_header_accepts(room, key, extra->value)))
            return key;
    }
    RS_PTR_ARRAY_EACH (const RsField, field, kinds->room) {
        g_autofree char *meant = letters_of(field->name);
        if (g_str_equal(typed, meant) || (strlen(meant) > 5 && rs_error_is_typo(typed, meant)))
            return field->name;
    }
    return NULL;
}

static void inspect_keys(RsInspection *inspection)
{
    RS_ARRAY_EACH (const RsValue, extra, inspection->room->extra_keys) {
        const char *meant = find_meant_key(inspection->room, extra);
        if (meant)
            rs_inspection_report_line(
                inspection, RS_PROBLEM_MISSPELT_KEY, NULL, (RsErrorPlace){NULL, extra->line, 1},
                "has the key \"%s\", which is kept as your own; did you mean \"%s\"?", extra->key,
                meant);
    }
}

static gboolean is_wrapped(const char *first, const char *last, const char *pair)
{
    return *first == pair[0] && g_str_has_suffix(last, pair + 1);
}

static int find_line(const RsRoom *room, const char *key)
{
    gsize size = 0;
    const void *bytes = room->source ? g_bytes_get_data(room->source, &size) : NULL;
    g_autofree char *text = bytes ? rs_text_decode(bytes, size, NULL, NULL, NULL, NULL) : NULL;
    for (RsLine line = {.next = text}; text && rs_text_next_line(&line);) {
        const char *start = line.start + strspn(line.start, " \t");
        if (g_ascii_strncasecmp(start, key, strlen(key)) == 0 && strchr(" \t:", start[strlen(key)]))
            return line.number;
    }
    return 0;
}

/* A list as other languages write it: in brackets, in quotes, or with semicolons. */
static void inspect_list(RsInspection *inspection, const char *key, GStrv words)
{
    const char *odd = NULL;
    for (char **word = words; *word && !odd; word++)
        if (strchr(*word, ';') || is_wrapped(*word, *word, "\"\"") ||
            is_wrapped(*word, *word, "''"))
            odd = *word;
    if (*words && is_wrapped(*words, words[g_strv_length(words) - 1], "[]"))
        odd = *words;
    if (!odd)
        return;
    g_autofree char *joined = g_strjoinv(",", words);
    g_auto(GStrv) meant = rs_tags_parse(g_strdelimit(joined, "[]\"';", ','));
    g_autofree char *line = g_strjoinv(", ", meant);
    rs_inspection_report_line(
        inspection, RS_PROBLEM_MISSPELT_LIST, NULL,
        (RsErrorPlace){NULL, find_line(inspection->room, key), 1},
        "has `%.80s` as one word, since only commas part a list; did you mean \"%s: %.200s\"?", odd,
        key, line);
}

/* `possible` is NULL for a room that does not roll. */
static gboolean may_have_entity(const RsRoom *room, const RsPossible *possible, RsPoint cell)
{
    guint64 markers =
        possible ? rs_possible_at(possible, cell) : (guint64)1 << rs_room_get(room, cell.x, cell.y);
    for (int i = 0; i < room->markers->count; i++)
        if (markers >> i & 1 &&
            (room->markers->markers[i].entity || room->markers->behaves_as[i] == RS_DOOR))
            return TRUE;
    return FALSE;
}

static char *advise(const RsRoom *room, const RsPossible *possible, RsPoint cell)
{
    RS_ARRAY_EACH (const RsObject, object, room->objects) {
        RsPoint begins = rs_place_cell((RsPlace){object->box.x, object->box.y});
        if (begins.x == cell.x && begins.y == cell.y)
            return g_strdup_printf("for the %s there, put it on that object's line", object->kind);
    }
    RsPoint best = {cell.y, cell.x};
    int least = may_have_entity(room, possible, best) ? NEAR : G_MAXINT;
    RsRect around = rs_rect_grow((RsRect){cell.x, cell.y, 1, 1}, NEAR);
    RS_RECT_EACH (near, around) {
        int steps = ABS(near.x - cell.x) + ABS(near.y - cell.y);
        if (steps < least && may_have_entity(room, possible, near)) {
            least = steps;
            best = near;
        }
    }
    return least < G_MAXINT
               ? g_strdup_printf("did you mean \"at: %d,%d\"?", best.x, best.y)
               : g_strdup("move the line to a door or an entity's marker, or remove it");
}

static void inspect_properties(RsInspection *inspection)
{
    const RsRoom *room = inspection->room;
    RsRect bounds = rs_room_bounds(room);
    gboolean rolls = room->rolls->len || room->slots->len;
    g_autoptr(RsPossible) possible = rolls ? rs_possible_new(room, NULL, TRUE, G_MAXINT64) : NULL;
    RsPoint last = {G_MININT, 0};
    guint found = 0;
    RS_ARRAY_EACH (const RsCellProperty, at, room->properties) {
        RsPoint cell = {at->x, at->y};
        gboolean is_inside = rs_rect_contains(bounds, cell.x, cell.y);
        if (may_have_entity(room, possible, cell) || (cell.x == last.x && cell.y == last.y))
            continue;
        if (found++ == RS_PROBLEMS_MAX_OF_CODE)
            return;
        last = cell;
        g_autofree char *advice = advise(room, possible, cell);
        RsProblem *problem = rs_problems_add(
            inspection->problems, RS_PROBLEM_PROPERTY_UNUSED, room, is_inside ? cell.x : -1,
            is_inside ? cell.y : -1, "\"%s\" is set at %d,%d, %s; %s", at->key, cell.x, cell.y,
            is_inside ? "where there is no entity" : "which is beyond the room", advice);
        if (at->line && room->source) {
            problem->line = at->line;
            problem->column = at->column;
        }
    }
}

void rs_inspect_near_misses(RsInspection *inspection)
{
    const RsRoom *room = inspection->room;
    inspect_keys(inspection);
    inspect_list(inspection, "tags", room->tags);
    inspect_list(inspection, "spent", room->spent);
    if (room->properties->len && !(inspection->off & RS_PROBLEM_BIT(RS_PROBLEM_PROPERTY_UNUSED)))
        inspect_properties(inspection);
}

void rs_check_excuse_properties(const RsFinished *finished, GArray *problems)
{
    if (!(rs_problems_codes(problems) & RS_PROBLEM_BIT(RS_PROBLEM_PROPERTY_UNUSED)))
        return;
    const RsRoom *room = finished->room;
    g_autoptr(GArray) entities = rs_finished_entities(finished);
    g_autoptr(GHashTable) cells = g_hash_table_new(NULL, NULL);
    RS_ARRAY_EACH (const RsEntity, entity, entities)
        if (!entity->object)
            g_hash_table_add(cells, GINT_TO_POINTER(entity->cell.y * room->width + entity->cell.x));
    for (guint i = problems->len; i-- > 0;) {
        const RsProblem *problem = &g_array_index(problems, RsProblem, i);
        if (problem->code == RS_PROBLEM_PROPERTY_UNUSED && problem->x >= 0 &&
            g_hash_table_contains(cells, GINT_TO_POINTER(problem->y * room->width + problem->x)))
            g_array_remove_index(problems, i);
    }
}
