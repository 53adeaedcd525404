/* Replacing markers in a room's rolls. */
#include "model/room.h"

static gboolean is_tied_to(const RsRoll *roll, const char *when)
{
    return when && g_utf8_strchr(roll->characters, -1, g_utf8_get_char(when));
}

/* The `when`s (char **) that name the roll. */
static GPtrArray *list_whens(RsRoom *room, const RsRoll *roll)
{
    GPtrArray *whens = g_ptr_array_new();
    RS_ARRAY_EACH (RsObject, object, room->objects)
        if (is_tied_to(roll, object->when))
            g_ptr_array_add(whens, &object->when);
    RS_ARRAY_EACH (RsPartSlot, slot, room->slots)
        if (is_tied_to(roll, slot->when))
            g_ptr_array_add(whens, &slot->when);
    return whens;
}

static void rename_in_when(char **when, GHashTable *renamed)
{
    const char *colon = g_utf8_next_char(*when);
    if (*colon != ':')
        return;
    g_auto(GStrv) names = g_strsplit(colon + 1, "|", -1);
    GString *text = g_string_new_len(*when, colon - *when);
    for (char **name = names; *name; name++) {
        const char *fresh = g_hash_table_lookup(renamed, *name);
        g_string_append_printf(text, "%c%s", name == names ? ':' : '|', fresh ? fresh : *name);
    }
    g_free(*when);
    *when = g_string_free(text, FALSE);
}

static const char *new_name(const RsRoom *room, const char *const *names, const char *outcome)
{
    int marker = rs_markers_by_name(room->markers, outcome);
    return marker < 0 || !names[marker] || rs_room_chained_character(room, outcome) ? outcome
                                                                                    : names[marker];
}

static gboolean meets_another(const RsRoom *room, const char *const *names, const RsRoll *roll,
                              const char *outcome)
{
    RS_ARRAY_EACH (const RsOdds, other, roll->outcomes)
        if (!g_str_equal(other->name, outcome) &&
            g_str_equal(new_name(room, names, other->name), new_name(room, names, outcome)))
            return TRUE;
    return FALSE;
}

/* A roll that always gives `marker`, so that a `when` can tell it from that marker. Returns its
 * character. */
static char *add_sure_roll(RsRoom *room, const char *marker)
{
    gunichar character = rs_room_spare_character(room, NULL);
    RsRoll roll = {g_ucs4_to_utf8(&character, 1, NULL, NULL, NULL), RS_ROLL_ALL, rs_odds_new()};
    g_array_append_vals(roll.outcomes, &(RsOdds){g_strdup(marker), 1}, 1);
    g_array_append_val(room->rolls, roll);
    return g_strdup(roll.characters);
}

void rs_room_rename_outcomes(RsRoom *room, const char *const *names)
{
    for (guint i = 0, count = room->rolls->len; i < count; i++) {
        RsRoll roll = g_array_index(room->rolls, RsRoll, i);
        g_autoptr(GPtrArray) whens = list_whens(room, &roll);
        g_autoptr(GHashTable) renamed =
            g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
        RS_ARRAY_EACH (const RsOdds, outcome, roll.outcomes) {
            const char *name = new_name(room, names, outcome->name);
            if (g_str_equal(name, outcome->name) || g_hash_table_contains(renamed, outcome->name))
                continue;
            g_hash_table_insert(renamed, g_strdup(outcome->name),
                                whens->len && meets_another(room, names, &roll, outcome->name)
                                    ? add_sure_roll(room, name)
                                    : g_strdup(name));
        }
        RS_ARRAY_EACH (RsOdds, outcome, roll.outcomes) {
            const char *name = g_hash_table_lookup(renamed, outcome->name);
            if (name) {
                g_free(outcome->name);
                outcome->name = g_strdup(name);
            }
        }
        RS_PTR_ARRAY_EACH (char *, when, whens)
            rename_in_when(when, renamed);
    }
}
