#include "model/room_header.h"

#include "base/error.h"

#define NEWEST_FORMAT 1

/* Each reader returns FALSE when `value` is not what the key's row in `keys` describes. */
typedef gboolean (*ReadValue)(RsRoom *room, RsHeader *header, const char *value);

static gboolean parse_seed(const char *text, guint32 *seed)
{
    guint64 number = 0;
    if (!g_ascii_string_to_unsigned(text, 10, 0, G_MAXUINT32, &number, NULL))
        return FALSE;
    *seed = (guint32)number;
    return TRUE;
}

/* Splits off the next word. Double quotes keep spaces in it, and within them a backslash escapes.
 * `equals`, unless NULL, gets the place of its first "=" outside quotes, or -1. */
static char *take_word(const char **text, int *equals)
{
    const char *at = *text + strspn(*text, " \t");
    if (!*at)
        return NULL;
    GString *word = g_string_new(NULL);
    int first_equals = -1;
    gboolean quoted = FALSE;
    for (; *at && (quoted || (*at != ' ' && *at != '\t')); at++) {
        gboolean may_open = word->len == 0 || (int)word->len == first_equals + 1;
        if (*at == '"' && (quoted || may_open)) {
            quoted = !quoted;
        } else if (quoted && *at == '\\' && at[1] && strchr("\\\"nr", at[1])) {
            at++;
            g_string_append_c(word, *at == 'n' ? '\n' : (*at == 'r' ? '\r' : *at));
        } else {
            if (*at == '=' && !quoted && first_equals < 0)
                first_equals = (int)word->len;
            g_string_append_c(word, *at);
        }
    }
    *text = at;
    if (equals)
        *equals = first_equals;
    return g_string_free(word, FALSE);
}

static void append_word(GString *line, const char *word)
{
    if (*word && !word[strcspn(word, " \t\r\n\"=\f\v")]) {
        g_string_append(line, word);
        return;
    }
    g_string_append_c(line, '"');
    for (; *word; word++) {
        if (strchr("\\\"\n\r", *word))
            g_string_append_c(line, '\\');
        g_string_append_c(line, *word == '\n' ? 'n' : (*word == '\r' ? 'r' : *word));
    }
    g_string_append_c(line, '"');
}

/* Splits off "X,Y", which may have spaces around its comma. */
static gboolean take_cell(const char **text, int *x, int *y)
{
    const char *end = strchr(*text, ',');
    if (!end)
        return FALSE;
    end += 1 + strspn(end + 1, " \t");
    end += strcspn(end, " \t");
    g_autofree char *pair = g_strndup(*text, end - *text);
    *text = end;
    return rs_text_parse_pair(pair, ',', x, y);
}

static gboolean read_format(RsRoom *room, RsHeader *header, const char *value)
{
    return g_ascii_string_to_unsigned(value, 10, 1, NEWEST_FORMAT, NULL, NULL);
}

static gboolean read_name(RsRoom *room, RsHeader *header, const char *value)
{
    room->name = *value ? g_strdup(value) : NULL;
    return TRUE;
}

static gboolean read_tags(RsRoom *room, RsHeader *header, const char *value)
{
    g_strfreev(room->tags);
    room->tags = rs_tags_parse(value);
    return TRUE;
}

static gboolean read_checks_off(RsRoom *room, RsHeader *header, const char *value)
{
    g_strfreev(room->checks_off);
    room->checks_off = rs_tags_parse(value);
    return TRUE;
}

static gboolean read_seed(RsRoom *room, RsHeader *header, const char *value)
{
    return parse_seed(value, &room->seed);
}

static gboolean read_size(RsRoom *room, RsHeader *header, const char *value)
{
    RsPoint *size = &header->size;
    return rs_text_parse_pair(value, 'x', &size->x, &size->y) && MIN(size->x, size->y) >= 1 &&
           MAX(size->x, size->y) <= RS_ROOM_MAX_SIDE;
}

static gboolean read_origin(RsRoom *room, RsHeader *header, const char *value)
{
    return rs_text_parse_pair(value, ',', &room->origin.x, &room->origin.y);
}

static gboolean read_doors(RsRoom *room, RsHeader *header, const char *value)
{
    room->doors_any = rs_text_same(value, "any");
    return room->doors_any || rs_text_same(value, "painted");
}

static gboolean read_end(RsRoom *room, RsHeader *header, const char *value)
{
    room->end_is_amulet = rs_text_same(value, "amulet");
    return room->end_is_amulet || rs_text_same(value, "stairs");
}

static gboolean read_pin(RsRoom *room, RsHeader *header, const char *value)
{
    RsPin pin = {0};
    if (!take_cell(&value, &pin.x, &pin.y))
        return FALSE;
    pin.theme = take_word(&value, NULL);
    pin.tile = take_word(&value, NULL);
    gboolean valid = pin.tile != NULL;
    while (valid && *value) {
        g_autofree char *word = take_word(&value, NULL);
        valid = word && rs_pin_read_option(&pin, word);
    }
    g_array_append_val(room->pins, pin);
    return valid;
}

static gboolean read_at(RsRoom *room, RsHeader *header, const char *value)
{
    int x, y, equals;
    if (!take_cell(&value, &x, &y) || !*value)
        return FALSE;
    while (*value) {
        g_autofree char *word = take_word(&value, &equals);
        if (!word || equals < 1)
            return FALSE;
        /* Words with no "=" belong to the value before them: `text=Keep out`. */
        GString *text = g_string_new(word + equals + 1);
        for (const char *ahead = value; *ahead; value = ahead) {
            int next_equals = 0;
            g_autofree char *next = take_word(&ahead, &next_equals);
            if (!next || next_equals > 0)
                break;
            g_string_append_printf(text, " %s", next);
        }
        RsCellProperty property = {x, y, g_strndup(word, equals), g_string_free(text, FALSE)};
        g_array_append_val(room->properties, property);
    }
    return TRUE;
}

static gboolean take_rect(const char **text, RsRect *rect)
{
    if (!take_cell(text, &rect->x, &rect->y))
        return FALSE;
    g_autofree char *size = take_word(text, NULL);
    return size && rs_text_parse_pair(size, 'x', &rect->width, &rect->height) &&
           !rs_rect_is_empty(*rect);
}

static gboolean read_parts(RsPlacement *placement, const char *text)
{
    if (!placement->parts)
        placement->parts = g_array_new(FALSE, FALSE, sizeof(RsRect));
    while (*text) {
        RsRect part;
        if (!take_rect(&text, &part))
            return FALSE;
        g_array_append_val(placement->parts, part);
    }
    return TRUE;
}

static gboolean read_placement_field(RsPlacement *placement, const char *key, const char *value)
{
    if (rs_text_same(key, "seed"))
        return parse_seed(value, &placement->seed);
    if (rs_text_same(key, "origin"))
        return rs_text_parse_pair(value, ',', &placement->origin.x, &placement->origin.y);
    if (rs_text_same(key, "parts"))
        return read_parts(placement, value);
    if (rs_text_same(key, "tags") && !placement->tags)
        return (placement->tags = rs_tags_parse(value)) != NULL;
    if (rs_text_same(key, "file") && !placement->file)
        return (placement->file = g_strdup(value)) != NULL;
    return FALSE;
}

static gboolean read_placement(RsRoom *room, RsHeader *header, const char *value)
{
    g_array_set_size(room->placements, room->placements->len + 1);
    RsPlacement *placement =
        &g_array_index(room->placements, RsPlacement, room->placements->len - 1);
    if (!take_rect(&value, &placement->bounds))
        return FALSE;
    placement->origin = (RsPoint){placement->bounds.x, placement->bounds.y};
    while (*value) {
        int equals = 0;
        g_autofree char *word = take_word(&value, &equals);
        if (!word || equals < 1)
            return FALSE;
        word[equals] = '\0';
        if (!read_placement_field(placement, word, word + equals + 1))
            return FALSE;
    }
    return TRUE;
}

static const struct {
    const char *key;
    ReadValue read;
    const char *expected;
    gboolean repeats;
} keys[] = {
    {"format", read_format, "1; a higher one is from a newer Roomsmith, so upgrade to open it"},
    {"name", read_name, "text"},
    {"tags", read_tags, "words between commas"},
    {"seed", read_seed, "a whole number from 0 to 4294967295"},
    {"size", read_size, "WIDTHxHEIGHT, from 1x1 to the limit of 4096x4096"},
    {"origin", read_origin, "a cell, such as 2,0"},
    {"doors", read_doors, "any or painted"},
    {"end", read_end, "stairs or amulet"},
    {"checks-off", read_checks_off, "codes between commas"},
    {"pin", read_pin,
     "a cell, a theme and a tile, such as 3,2 crypt cracked, then any of layer=decor flip=x "
     "rotate=90",
     TRUE},
    {"at", read_at, "a cell and a property, such as 4,0 key=red", TRUE},
    {"placed", read_placement, "like 3,9 9x5 seed=7 tags=hall file=a.room", TRUE},
};

gboolean rs_room_header_read(RsRoom *room, RsHeader *header, const RsLine *line, GError **error)
{
    g_autofree char *text = g_strndup(line->start, line->trimmed);
    char *colon = strchr(text, ':');
    if (!colon)
        return rs_error_at(error, room->path, line->number, 1,
                           "a header line is \"key: value\"; the grid goes below the --- line");
    *colon = '\0';
    const char *value = colon + 1 + strspn(colon + 1, " \t");
    int column = (int)g_utf8_strlen(line->start, value - text) + 1;
    const char *key = g_strstrip(text);

    for (guint i = 0; i < G_N_ELEMENTS(keys); i++) {
        if (g_ascii_strcasecmp(key, keys[i].key) != 0)
            continue;
        if (header->seen >> i & 1 && !keys[i].repeats)
            return rs_error_at(error, room->path, line->number, 1,
                               "duplicate key \"%s\"; keep one of the two lines", keys[i].key);
        header->seen |= 1U << i;
        return keys[i].read(room, header, value) ||
               rs_error_at(error, room->path, line->number, column,
                           "%s is \"%.80s\" but must be %s", keys[i].key, value, keys[i].expected);
    }
    RsExtraKey extra = {g_strdup(key), g_strdup(value)};
    g_array_append_val(room->extra_keys, extra);
    return TRUE;
}

static void add_text(GPtrArray *lines, const char *key, const char *value)
{
    g_autofree char *plain = g_strstrip(g_strdelimit(g_utf8_make_valid(value, -1), "\r\n", ' '));
    g_ptr_array_add(lines, g_strdup_printf("%s:%s%s", key, *plain ? " " : "", plain));
}

static void add_list(GPtrArray *lines, const char *key, GStrv words)
{
    g_autofree char *joined = g_strjoinv(", ", words);
    if (*joined)
        add_text(lines, key, joined);
}

static void add_cell_line(GPtrArray *lines, const char *key, RsPoint cell, const char *first,
                          char between, const char *second)
{
    GString *line = g_string_new(NULL);
    g_string_printf(line, "%s: %d,%d ", key, cell.x, cell.y);
    append_word(line, first);
    g_string_append_c(line, between);
    append_word(line, second);
    g_ptr_array_add(lines, g_string_free(line, FALSE));
}

static char *pin_line(const RsPin *pin)
{
    GString *line = g_string_new(NULL);
    g_string_printf(line, "pin: %d,%d ", pin->x, pin->y);
    append_word(line, pin->theme);
    append_word(g_string_append_c(line, ' '), pin->tile);
    if (pin->layer)
        append_word(g_string_append(line, " layer="), pin->layer);
    rs_pin_append_turn(pin, line);
    return g_string_free(line, FALSE);
}

static void append_rect(GString *line, RsRect rect)
{
    g_string_append_printf(line, "%d,%d %dx%d", rect.x, rect.y, rect.width, rect.height);
}

static char *placement_line(const RsPlacement *placement)
{
    GString *line = g_string_new("placed: ");
    append_rect(line, placement->bounds);
    g_string_append_printf(line, " seed=%u", placement->seed);
    if (placement->origin.x != placement->bounds.x || placement->origin.y != placement->bounds.y)
        g_string_append_printf(line, " origin=%d,%d", placement->origin.x, placement->origin.y);
    if (placement->tags && *placement->tags) {
        g_autofree char *tags = g_strjoinv(",", placement->tags);
        append_word(g_string_append(line, " tags="), tags);
    }
    if (placement->file) {
        g_autofree char *file = g_utf8_make_valid(placement->file, -1);
        append_word(g_string_append(line, " file="), file);
    }
    if (placement->parts) {
        g_string_append(line, " parts=\"");
        for (guint i = 0; i < placement->parts->len; i++)
            append_rect(g_string_append(line, i ? " " : ""),
                        g_array_index(placement->parts, RsRect, i));
        g_string_append_c(line, '"');
    }
    return g_string_free(line, FALSE);
}

GPtrArray *rs_room_header_lines(const RsRoom *room, gboolean with_size)
{
    GPtrArray *lines = g_ptr_array_new_with_free_func(g_free);
    if (room->name && *room->name)
        add_text(lines, "name", room->name);
    add_list(lines, "tags", room->tags);
    if (room->seed)
        g_ptr_array_add(lines, g_strdup_printf("seed: %u", room->seed));
    if (with_size)
        g_ptr_array_add(lines, g_strdup_printf("size: %dx%d", room->width, room->height));
    if (room->origin.x || room->origin.y)
        g_ptr_array_add(lines, g_strdup_printf("origin: %d,%d", room->origin.x, room->origin.y));
    if (room->doors_any)
        add_text(lines, "doors", "any");
    if (room->end_is_amulet)
        add_text(lines, "end", "amulet");
    add_list(lines, "checks-off", room->checks_off);
    RS_ARRAY_EACH (const RsExtraKey, extra, room->extra_keys)
        add_text(lines, extra->key, extra->value);
    for (guint i = 0; i < room->placements->len; i++)
        g_ptr_array_add(lines, placement_line(&g_array_index(room->placements, RsPlacement, i)));
    RS_ARRAY_EACH (const RsPin, pin, room->pins)
        g_ptr_array_add(lines, pin_line(pin));
    RS_ARRAY_EACH (const RsCellProperty, at, room->properties)
        add_cell_line(lines, "at", (RsPoint){at->x, at->y}, at->key, '=', at->value);
    return lines;
}
