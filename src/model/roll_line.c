/* The lines of rolls and of slots for parts:
 *
 *   roll: 3 pick 1-2 chest else floor
 *   part: 3,2 5x3 tag=altar turn=any chance=0.5 when=2:floor
 */
#include "model/room_header.h"
#include "model/words.h"

#include <math.h>

/* By RsTurn. A flip comes before a rotation. */
static const char *const turn_names[] = {"none",   "flip-y-90", "flip-y", "270",
                                         "flip-x", "90",        "180",    "flip-x-90"};

static gboolean read_characters(RsRoll *roll, RsHeader *header, const char *start)
{
    for (const char *at = roll->characters; *at; at = g_utf8_next_char(at))
        if (!g_unichar_isgraph(g_utf8_get_char(at)) || g_unichar_isspace(g_utf8_get_char(at)) ||
            strchr("-:|", *at))
            return rs_room_header_refuse(
                header, start, "a roll's character is a visible one other than - : and |");
    return *roll->characters != '\0';
}

static gboolean take_count(const char **text, RsRoll *roll)
{
    double least = 0, most = 0;
    const char *at = *text;
    if (!rs_place_take_number(&at, &least))
        return FALSE;
    const char *dash = at + strspn(at, " \t");
    most = least;
    if (*dash == '-' || g_str_has_prefix(dash, "–")) {
        at = g_utf8_next_char(dash);
        if (!rs_place_take_number(&at, &most))
            return FALSE;
    }
    roll->least = (int)least;
    roll->most = (int)most;
    if (least < 0 || least > most || least != roll->least || most != roll->most ||
        (*at && *at != ' ' && *at != '\t'))
        return FALSE;
    *text = at;
    return TRUE;
}

static void take_outcomes(const char *text, RsRoll *roll)
{
    while (*text && roll->outcomes->len <= RS_ROLL_MAX) {
        gboolean is_bare = text[strspn(text, " \t")] != '"';
        g_autofree char *word = rs_words_take(&text, NULL);
        if (!word)
            break;
        if (is_bare && strlen(word) > 1 && g_str_has_suffix(word, ","))
            word[strlen(word) - 1] = '\0';
        if (is_bare && roll->mode == RS_ROLL_PICK && !roll->picked && roll->outcomes->len &&
            rs_text_same(word, "else"))
            roll->picked = roll->outcomes->len;
        else
            rs_odds_add(roll->outcomes, word);
    }
    if (roll->mode == RS_ROLL_PICK && !roll->picked)
        roll->picked = 1;
}

static double total_weight(const RsRoll *roll, guint from, guint to)
{
    double total = 0;
    for (guint i = from; i < MIN(to, roll->outcomes->len); i++) {
        double weight = g_array_index(roll->outcomes, RsOdds, i).weight;
        total += roll->mode == RS_ROLL_SHUFFLE && weight != floor(weight) ? -INFINITY : weight;
    }
    return total;
}

static const char *refuse_outcomes(const RsRoll *roll)
{
    double rest = total_weight(roll, roll->picked, roll->outcomes->len);
    if (roll->outcomes->len > RS_ROLL_MAX)
        return "more outcomes than the limit of " G_STRINGIFY(RS_ROLL_MAX);
    if (roll->mode == RS_ROLL_PICK && (rest <= 0 || total_weight(roll, 0, roll->picked) <= 0))
        return "a pick needs an outcome for its cells and one for the rest, such as chest else "
               "floor";
    if (roll->mode == RS_ROLL_SHUFFLE && rest < (double)g_utf8_strlen(roll->characters, -1))
        return "a shuffle needs an outcome for each of its characters; floor*2 counts as two";
    return rest > 0 ? NULL
                    : "a roll needs an outcome with a weight above 0, such as obstacle floor*3";
}

gboolean rs_roll_line_read(RsRoom *room, RsHeader *header, const char *value)
{
    const char *start = value;
    RsRoll made = {rs_words_take(&value, NULL), .outcomes = rs_odds_new(), .line = header->line,
                   .column = header->column};
    g_array_append_val(room->rolls, made);
    RsRoll *roll = &g_array_index(room->rolls, RsRoll, room->rolls->len - 1);
    const char *at_mode = value;
    g_autofree char *mode = rs_words_take(&value, NULL);
    if (!mode || !read_characters(roll, header, start))
        return FALSE;
    while (rs_roll_mode_names[roll->mode] && !rs_text_same(rs_roll_mode_names[roll->mode], mode))
        roll->mode++;
    if (!rs_roll_mode_names[roll->mode])
        return rs_room_header_refuse(header, at_mode,
                                     "each, all, pick or shuffle follows a roll's characters");
    if (roll->mode == RS_ROLL_PICK && !take_count(&value, roll))
        return rs_room_header_refuse(header, value,
                                     "a pick says how many cells it takes, such as 2 or 1-3");
    take_outcomes(value, roll);
    const char *refusal = room->rolls->len > RS_ROLL_MAX
                              ? "more rolls than the limit of " G_STRINGIFY(RS_ROLL_MAX)
                              : refuse_outcomes(roll);
    return !refusal || rs_room_header_refuse(header, value, refusal);
}

char *rs_roll_line(const RsRoll *roll)
{
    GString *line = g_string_new("roll: ");
    rs_words_append(line, roll->characters);
    g_string_append_printf(line, " %s", rs_roll_mode_names[roll->mode]);
    if (roll->mode == RS_ROLL_PICK)
        g_string_append_printf(line, roll->least == roll->most ? " %d" : " %d-%d", roll->least,
                               roll->most);
    for (guint i = 0; i < roll->outcomes->len; i++) {
        g_autoptr(GString) word = g_string_new(NULL);
        rs_odds_append(word, &g_array_index(roll->outcomes, RsOdds, i));
        if (rs_text_same(word->str, "else") || (word->len > 1 && g_str_has_suffix(word->str, ",")))
            g_string_append(word, "*1");
        rs_words_append(g_string_append(line, i && i == roll->picked ? " else " : " "), word->str);
    }
    return g_string_free(line, FALSE);
}

static gboolean read_turns(const char *text, guint8 *turns)
{
    g_auto(GStrv) words = g_strsplit_set(text, "|,", -1);
    *turns = 0;
    for (char **word = words; *word; word++) {
        guint8 named =
            rs_text_same(g_strstrip(*word), "any") ? RS_TURNS_ANY : g_str_equal(*word, "0");
        for (guint turn = 0; turn < G_N_ELEMENTS(turn_names); turn++)
            named |= rs_text_same(*word, turn_names[turn]) << turn;
        if (!named)
            return FALSE;
        *turns |= named;
    }
    return *turns != 0;
}

static gboolean read_chance(const char *text, double *chance)
{
    if (!rs_place_take_number(&text, chance))
        return FALSE;
    if (g_str_equal(text, "%"))
        *chance = rs_place_round(*chance / 100);
    return (!*text || g_str_equal(text, "%")) && *chance >= 0 && *chance <= 1;
}

/* NULL, or why the option is refused. */
static const char *read_option(RsPartSlot *slot, const char *key, const char *value)
{
    if (rs_text_same(key, "turn"))
        return read_turns(value, &slot->turns)
                   ? NULL
                   : "a turn is any, none, 90, 180, 270, flip-x, flip-y, flip-x-90 or flip-y-90, "
                     "or several between |";
    if (rs_text_same(key, "chance"))
        return read_chance(value, &slot->chance) ? NULL : "a chance is from 0 to 1, such as 0.5";
    char **text =
        rs_text_same(key, "tag") ? &slot->tag : (rs_text_same(key, "room") ? &slot->file : NULL);
    if (!text && !rs_text_same(key, "when"))
        return "a part takes tag, room, turn, chance and when";
    if (text ? slot->tag || slot->file : slot->when != NULL)
        return "a part has one tag or one room, and one when";
    *(text ? text : &slot->when) =
        text == &slot->file ? g_strdelimit(g_strdup(value), "\\", '/') : g_strdup(value);
    return *value ? NULL : "this needs a value after its =";
}

gboolean rs_part_slot_line_read(RsRoom *room, RsHeader *header, const char *value)
{
    RsPlace place, size;
    if (!rs_place_take(&value, ',', &place) || !rs_place_take(&value, 'x', &size))
        return FALSE;
    RsRect cells = {(int)place.x, (int)place.y, (int)size.x, (int)size.y};
    if (cells.x != place.x || cells.y != place.y || cells.width != size.x ||
        cells.height != size.y || rs_rect_is_empty(cells))
        return FALSE;
    RsPartSlot made = {cells, .turns = RS_TURNS_NONE, .chance = 1, .line = header->line,
                       .column = header->column};
    g_array_append_val(room->slots, made);
    RsPartSlot *slot = &g_array_index(room->slots, RsPartSlot, room->slots->len - 1);
    if (room->slots->len > RS_ROOM_MAX_SLOTS)
        return rs_room_header_refuse(
            header, value, "more parts than the limit of " G_STRINGIFY(RS_ROOM_MAX_SLOTS));
    while (*value) {
        const char *start = value;
        RsValue option;
        if (!rs_words_take_value(&value, &option))
            return FALSE;
        const char *refusal = read_option(slot, option.key, option.value);
        g_free(option.key);
        g_free(option.value);
        if (refusal)
            return rs_room_header_refuse(header, start, refusal);
    }
    return slot->tag || slot->file;
}

char *rs_part_slot_line(const RsPartSlot *slot)
{
    GString *line = g_string_new(NULL);
    g_string_printf(line, "part: %d,%d %dx%d", slot->cells.x, slot->cells.y, slot->cells.width,
                    slot->cells.height);
    rs_words_append_value(line, slot->tag ? "tag" : "room", slot->tag ? slot->tag : slot->file);
    const char *before = " turn=";
    if (slot->turns == RS_TURNS_ANY)
        g_string_append(line, " turn=any");
    for (guint turn = 0; slot->turns != RS_TURNS_ANY && slot->turns != RS_TURNS_NONE && turn < 8;
         turn++) {
        if (slot->turns >> turn & 1) {
            g_string_append(g_string_append(line, before), turn_names[turn]);
            before = "|";
        }
    }
    if (slot->chance != 1)
        rs_place_append_number(g_string_append(line, " chance="), slot->chance);
    if (slot->when)
        rs_words_append_value(line, "when", slot->when);
    return g_string_free(line, FALSE);
}
