#include "model/room.h"

#include "base/error.h"

const char *const rs_roll_mode_names[] = {"each", "all", "pick", "shuffle", NULL};

#define EACH_CHARACTER(at, roll) \
    for (const char *(at) = (roll)->characters; *(at); (at) = g_utf8_next_char(at))

static void clear_weighted(RsOdds *weighted)
{
    g_free(weighted->name);
}

static void clear_roll(RsRoll *roll)
{
    g_free(roll->characters);
    g_array_unref(roll->outcomes);
}

static void clear_slot(RsPartSlot *slot)
{
    g_free(slot->tag);
    g_free(slot->file);
    g_free(slot->when);
    g_free(slot->fault);
    g_clear_pointer(&slot->parts, g_ptr_array_unref);
}

GArray *rs_odds_new(void)
{
    return RS_ARRAY_NEW(RsOdds, clear_weighted);
}

GArray *rs_rolls_new(void)
{
    return RS_ARRAY_NEW(RsRoll, clear_roll);
}

GArray *rs_part_slots_new(void)
{
    return RS_ARRAY_NEW(RsPartSlot, clear_slot);
}

RsRoll rs_roll_copy(const RsRoll *roll)
{
    RsRoll copy = *roll;
    copy.characters = g_strdup(roll->characters);
    copy.outcomes = g_array_append_vals(rs_odds_new(), roll->outcomes->data, roll->outcomes->len);
    RS_ARRAY_EACH (RsOdds, outcome, copy.outcomes)
        outcome->name = g_strdup(outcome->name);
    return copy;
}

RsPartSlot rs_part_slot_copy(const RsPartSlot *slot)
{
    RsPartSlot copy = *slot;
    copy.tag = g_strdup(slot->tag);
    copy.file = g_strdup(slot->file);
    copy.when = g_strdup(slot->when);
    copy.fault = g_strdup(slot->fault);
    copy.parts = slot->parts ? g_ptr_array_ref(slot->parts) : NULL;
    return copy;
}

void rs_odds_add(GArray *weighted, const char *word)
{
    const char *star = strrchr(word, '*'), *end = star ? star + 1 : NULL;
    double weight = 1;
    gboolean has_weight =
        star && star > word && rs_place_take_number(&end, &weight) && !*end && weight >= 0;
    RsOdds one = {has_weight ? g_strndup(word, star - word) : g_strdup(word),
                  has_weight ? weight : 1};
    g_array_append_val(weighted, one);
}

void rs_odds_append(GString *text, const RsOdds *weighted)
{
    g_string_append(text, weighted->name);
    if (weighted->weight != 1 || strchr(weighted->name + !!*weighted->name, '*'))
        rs_place_append_number(g_string_append_c(text, '*'), weighted->weight);
}

GArray *rs_odds_split(const char *kinds)
{
    g_auto(GStrv) words = g_strsplit(kinds, "|", RS_ROLL_MAX);
    GArray *weighted = rs_odds_new();
    for (char **word = words; *word; word++)
        rs_odds_add(weighted, *word);
    return weighted;
}

gboolean rs_room_rolls(const RsRoom *room)
{
    RS_ARRAY_EACH (const RsObject, object, room->objects)
        if (rs_object_rolls(object))
            return TRUE;
    return room->rolls->len || room->slots->len;
}

RsRoll *rs_room_find_roll(const RsRoom *room, gunichar character)
{
    RS_ARRAY_EACH (RsRoll, roll, room->rolls)
        EACH_CHARACTER(at, roll)
    if ((guchar)*at < 128 ? (guchar)*at == character : g_utf8_get_char(at) == character)
        return roll;
    return NULL;
}

gunichar rs_room_chained_character(const RsRoom *room, const char *outcome)
{
    gunichar character = *outcome && !*g_utf8_next_char(outcome) ? g_utf8_get_char(outcome) : 0;
    return character && rs_room_find_roll(room, character) ? character : 0;
}

/* Each character of a shuffle shows the outcome in its own place. */
static const char *likeliest(const RsRoll *roll, gunichar character)
{
    const RsOdds *outcomes = (RsOdds *)roll->outcomes->data, *best = outcomes + roll->picked;
    double place = (double)g_utf8_pointer_to_offset(roll->characters,
                                                    g_utf8_strchr(roll->characters, -1, character));
    for (guint i = roll->picked; i < roll->outcomes->len; i++) {
        if (roll->mode == RS_ROLL_SHUFFLE && (place -= outcomes[i].weight) < 0)
            return outcomes[i].name;
        best = outcomes[i].weight > best->weight ? &outcomes[i] : best;
    }
    return best->name;
}

guint8 rs_room_stand_in(const RsRoom *room, gunichar character)
{
    const char *outcome = "";
    for (int steps = 0; steps < RS_ROLL_MAX && rs_room_find_roll(room, character); steps++) {
        outcome = likeliest(rs_room_find_roll(room, character), character);
        character = rs_room_chained_character(room, outcome);
    }
    int marker = rs_markers_by_name(room->markers, outcome);
    return marker > RS_OUTSIDE ? marker : RS_FLOOR;
}

void rs_room_refresh_stand_ins(RsRoom *room)
{
    gunichar last = 0;
    guint8 marker = RS_FLOOR;
    RS_ARRAY_EACH (const RsRolledCell, cell, room->rolled) {
        if (cell->character != last)
            marker = rs_room_stand_in(room, last = cell->character);
        rs_room_set(room, cell->x, cell->y, marker);
    }
}

void rs_room_set_rolled(RsRoom *room, const GArray *cells, gunichar character)
{
    g_autoptr(GHashTable) set = g_hash_table_new(NULL, NULL);
    GArray *fresh = g_array_new(FALSE, FALSE, sizeof(RsRolledCell));
    RS_ARRAY_EACH (const RsPoint, cell, cells)
        if (rs_rect_contains(rs_room_bounds(room), cell->x, cell->y) &&
            g_hash_table_add(set, GINT_TO_POINTER(cell->y * room->width + cell->x)) && character)
            g_array_append_vals(fresh, &(RsRolledCell){cell->x, cell->y, character}, 1);
    RS_ARRAY_EACH (const RsRolledCell, old, room->rolled)
        if (!g_hash_table_contains(set, GINT_TO_POINTER(old->y * room->width + old->x)))
            g_array_append_vals(fresh, old, 1);
    g_array_unref(room->rolled);
    room->rolled = fresh;
    rs_room_refresh_stand_ins(room);
}

gunichar rs_room_spare_character(const RsRoom *room, const RsRoom *other)
{
    static const char usual[] = "123456789abcdfghijkmnpqrtuvxyz0";
    for (gunichar i = 0;; i++) {
        gunichar character = i < strlen(usual) ? (gunichar)usual[i] : 0x3b1 + i - strlen(usual);
        char name[8] = {0};
        g_unichar_to_utf8(character, name);
        if (g_unichar_isalnum(character) && rs_markers_by_character(room->markers, character) < 0 &&
            rs_markers_by_name(room->markers, name) < 0 && !rs_room_find_roll(room, character) &&
            !(other && rs_room_find_roll(other, character)))
            return character;
    }
}

/* Replaces the character that begins at `*text + offset`. */
static void replace_at(char **text, gsize offset, gunichar to)
{
    GString *fresh = g_string_append_unichar(g_string_new_len(*text, (gssize)offset), to);
    g_string_append(fresh, g_utf8_next_char(*text + offset));
    g_free(*text);
    *text = g_string_free(fresh, FALSE);
}

static void rename_in_when(const RsRoom *room, char **when, gunichar from, gunichar to)
{
    const char *rest = *when ? g_utf8_next_char(*when) : "";
    if (*rest != ':')
        return;
    g_auto(GStrv) names = g_strsplit(rest + 1, "|", -1);
    for (char **name = names; *name; name++)
        if (rs_room_chained_character(room, *name) == from)
            replace_at(name, 0, to);
    g_autofree char *joined = g_strjoinv("|", names);
    g_autofree char *old = *when;
    *when = g_strdup_printf("%.*s:%s", (int)(rest - old), old, joined);
    if (g_utf8_get_char(*when) == from)
        replace_at(when, 0, to);
}

void rs_room_rename_character(RsRoom *room, gunichar from, gunichar to)
{
    RS_ARRAY_EACH (RsRolledCell, cell, room->rolled)
        cell->character = cell->character == from ? to : cell->character;
    RS_ARRAY_EACH (RsObject, object, room->objects)
        rename_in_when(room, &object->when, from, to);
    RS_ARRAY_EACH (RsPartSlot, slot, room->slots)
        rename_in_when(room, &slot->when, from, to);
    RS_ARRAY_EACH (RsRoll, roll, room->rolls)
        RS_ARRAY_EACH (RsOdds, outcome, roll->outcomes)
            if (rs_room_chained_character(room, outcome->name) == from)
                replace_at(&outcome->name, 0, to);
    RsRoll *own = rs_room_find_roll(room, from);
    if (own)
        replace_at(&own->characters, g_utf8_strchr(own->characters, -1, from) - own->characters,
                   to);
}

static void mark_needed(const RsRoom *room, gunichar character, GHashTable *needed)
{
    RsRoll *roll = rs_room_find_roll(room, character);
    if (roll && g_hash_table_add(needed, roll->outcomes))
        RS_ARRAY_EACH (const RsOdds, outcome, roll->outcomes)
            mark_needed(room, rs_room_chained_character(room, outcome->name), needed);
}

void rs_room_drop_unused_rolls(RsRoom *room)
{
    g_autoptr(GHashTable) needed = g_hash_table_new(NULL, NULL);
    RS_ARRAY_EACH (const RsRolledCell, cell, room->rolled)
        mark_needed(room, cell->character, needed);
    RS_ARRAY_EACH (const RsObject, object, room->objects)
        mark_needed(room, object->when ? g_utf8_get_char(object->when) : 0, needed);
    RS_ARRAY_EACH (const RsPartSlot, slot, room->slots)
        mark_needed(room, slot->when ? g_utf8_get_char(slot->when) : 0, needed);
    for (guint i = room->rolls->len; i-- > 0;)
        if (!g_hash_table_contains(needed, g_array_index(room->rolls, RsRoll, i).outcomes))
            g_array_remove_index(room->rolls, i);
}

static gboolean check_outcome(const RsRoom *room, const RsRoll *roll, const char *name,
                              GError **error)
{
    if (rs_room_chained_character(room, name) || rs_markers_by_name(room->markers, name) >= 0)
        return TRUE;
    const char *known[RS_MARKERS_MAX + 1] = {NULL};
    for (int i = 0; i < room->markers->count; i++)
        known[i] = room->markers->markers[i].name;
    int meant = g_utf8_strlen(name, -1) == 1
                    ? rs_markers_by_character(room->markers, g_utf8_get_char(name))
                    : -1;
    g_autofree char *hint = rs_error_suggest(meant < 0 ? name : known[meant], known);
    return rs_error_at(error, room->path, roll->line, roll->column,
                       "the outcome \"%s\" is no marker's name and no roll's character; %s", name,
                       hint);
}

/* `seen` has a bit for each roll that is known not to lead to `goal`. */
static gboolean leads_to(const RsRoom *room, const RsRoll *from, const RsRoll *goal, guint64 *seen)
{
    RS_ARRAY_EACH (const RsOdds, outcome, from->outcomes) {
        const RsRoll *next =
            rs_room_find_roll(room, rs_room_chained_character(room, outcome->name));
        guint64 bit = next ? (guint64)1 << (next - (RsRoll *)room->rolls->data) : 0;
        if (next == goal)
            return TRUE;
        if (!(bit & ~*seen))
            continue;
        *seen |= bit;
        if (leads_to(room, next, goal, seen))
            return TRUE;
    }
    return FALSE;
}

gboolean rs_room_check_rolls(const RsRoom *room, GError **error)
{
    int count = 0;
    RS_ARRAY_EACH (const RsRoll, roll, room->rolls) {
        EACH_CHARACTER(at, roll)
        {
            gunichar character = g_utf8_get_char(at);
            if (++count > RS_ROLL_MAX)
                return rs_error_at(error, room->path, roll->line, roll->column,
                                   "more roll characters than the limit of %d", RS_ROLL_MAX);
            if (rs_room_find_roll(room, character) != roll ||
                g_utf8_strchr(roll->characters, -1, character) != at)
                return rs_error_at(error, room->path, roll->line, roll->column,
                                   "the character '%.*s' is given twice; give each roll its own",
                                   (int)(g_utf8_next_char(at) - at), at);
        }
    }
    RS_ARRAY_EACH (const RsRoll, roll, room->rolls) {
        RS_ARRAY_EACH (const RsOdds, outcome, roll->outcomes)
            if (!check_outcome(room, roll, outcome->name, error))
                return FALSE;
        if (leads_to(room, roll, roll, &(guint64){0}))
            return rs_error_at(
                error, room->path, roll->line, roll->column,
                "this roll's outcomes lead back to it in a circle; name a marker instead");
    }
    return TRUE;
}

gboolean rs_room_read_when(const RsRoom *room, const char *when, gunichar *character,
                           guint64 *outcomes, GError **error)
{
    const char *colon = g_utf8_next_char(when);
    const RsRoll *roll = rs_room_find_roll(room, *character = g_utf8_get_char(when));
    if (*colon != ':' || !colon[1])
        return rs_error_at(error, NULL, 0, 0,
                           "\"%s\" is not a roll and its outcome, such as 2:floor", when);
    if (!roll || (roll->mode != RS_ROLL_ALL && roll->mode != RS_ROLL_SHUFFLE))
        return rs_error_at(error, NULL, 0, 0,
                           "'%.*s' is not the character of an `all` or a `shuffle` roll",
                           (int)(colon - when), when);
    const char *known[RS_ROLL_MAX + 1] = {NULL};
    g_auto(GStrv) names = g_strsplit(colon + 1, "|", -1);
    *outcomes = 0;
    for (char **name = names; *name; name++) {
        guint64 named = 0;
        for (guint i = 0; i < roll->outcomes->len; i++) {
            known[i] = g_array_index(roll->outcomes, RsOdds, i).name;
            named |= (guint64)g_str_equal(known[i], *name) << i;
        }
        g_autofree char *hint = named ? NULL : rs_error_suggest(*name, known);
        if (!named)
            return rs_error_at(error, NULL, 0, 0, "that roll has no outcome \"%s\"; %s", *name,
                               hint);
        *outcomes |= named;
    }
    return TRUE;
}

guint8 rs_turns_then(guint8 turns, RsTurn turn)
{
    guint8 turned = 0;
    for (RsTurn first = 0; first < 8; first++)
        turned |= (turns >> first & 1) << rs_turn_then(first, turn);
    return turned;
}
