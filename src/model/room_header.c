#include "model/room_header.h"

#include "base/error.h"
#include "model/reserved.h"
#include "model/words.h"

#define NEWEST_FORMAT 2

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
    for (char **tag = room->tags; header->format == 2 && *tag; tag++) {
        room->is_part |= rs_text_same(*tag, RS_PART_TAG);
        rs_reserved_unescape(*tag, rs_reserved_is_tag);
    }
    return TRUE;
}

static gboolean read_checks_off(RsRoom *room, RsHeader *header, const char *value)
{
    g_strfreev(room->checks_off);
    room->checks_off = rs_tags_parse(value);
    return TRUE;
}

static gboolean read_spent(RsRoom *room, RsHeader *header, const char *value)
{
    g_strfreev(room->spent);
    room->spent = rs_tags_parse(value);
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
    if (!rs_words_take_cell(&value, &pin.x, &pin.y))
        return FALSE;
    pin.theme = rs_words_take(&value, NULL);
    pin.tile = rs_words_take(&value, NULL);
    gboolean valid = pin.tile != NULL;
    while (valid && *value) {
        g_autofree char *word = rs_words_take(&value, NULL);
        valid = word && rs_pin_read_option(&pin, word);
    }
    g_array_append_val(room->pins, pin);
    return valid;
}

static gboolean read_at(RsRoom *room, RsHeader *header, const char *value)
{
    int x, y;
    if (!rs_words_take_cell(&value, &x, &y) || !*value)
        return FALSE;
    while (*value) {
        const char *start = value + strspn(value, " \t");
        RsValue read;
        if (!rs_words_take_value(&value, &read))
            return FALSE;
        gboolean is_reserved = header->format == 2 && *start != '"' && rs_reserved_field(read.key);
        RsCellProperty property = {x,
                                   y,
                                   read.key,
                                   read.value,
                                   is_reserved,
                                   header->line,
                                   rs_room_header_column(header, start)};
        g_array_append_val(room->properties, property);
    }
    return TRUE;
}

static gboolean take_rect(const char **text, RsRect *rect)
{
    if (!rs_words_take_cell(text, &rect->x, &rect->y))
        return FALSE;
    g_autofree char *size = rs_words_take(text, NULL);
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
        g_autofree char *word = rs_words_take(&value, &equals);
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
    int format; /* the first that has it, if that is not 1 */
} keys[] = {
    {"format", read_format,
     "1 or 2; a higher one is from a newer Roomsmith, so upgrade to open it"},
    {"name", read_name, "text"},
    {"tags", read_tags, "words between commas"},
    {"seed", read_seed, "a whole number from 0 to 4294967295"},
    {"size", read_size, "WIDTHxHEIGHT, from 1x1 to the limit of 4096x4096"},
    {"origin", read_origin, "a cell, such as 2,0"},
    {"doors", read_doors, "any or painted"},
    {"end", read_end, "stairs or amulet"},
    {"checks-off", read_checks_off, "codes between commas"},
    {"spent", read_spent, "keys' names between commas", FALSE, 2},
    {"pin", read_pin,
     "a cell, a theme and a tile, such as 3,2 crypt cracked, then any of layer=decor flip=x "
     "rotate=90 loose",
     TRUE},
    {"at", read_at, "a cell and a property, such as 4,0 key=red", TRUE},
    {"placed", read_placement, "like 3,9 9x5 seed=7 tags=hall file=a.room", TRUE},
    {"roll", rs_roll_line_read, "characters, a way and outcomes, such as 1 each obstacle floor*3",
     TRUE, 2},
    {"part", rs_part_slot_line_read,
     "a cell, a size and a tag or a room, such as 3,2 5x3 tag=altar", TRUE, 2},
    {"object", rs_object_line_read, "a kind, a place and fields, such as grunt 2,1 wave=2", TRUE,
     2},
};

static int find_key(const char *key, int format)
{
    for (guint i = 0; i < G_N_ELEMENTS(keys); i++)
        if (keys[i].format <= format && g_ascii_strcasecmp(key, keys[i].key) == 0)
            return (int)i;
    return -1;
}

gboolean rs_room_header_is_key(const char *key)
{
    return find_key(key, NEWEST_FORMAT) >= 0 || rs_reserved_is_key(key);
}

int rs_room_header_column(RsHeader *header, const char *at)
{
    header->column += (int)g_utf8_pointer_to_offset(header->counted, at);
    header->counted = at;
    return header->column;
}

gboolean rs_room_header_refuse(RsHeader *header, const char *at, const char *cause)
{
    rs_room_header_column(header, at + strspn(at, " \t"));
    header->cause = cause;
    return FALSE;
}

int rs_room_header_format(const RsLine *line)
{
    const char *key = line->start + strspn(line->start, " \t");
    if (g_ascii_strncasecmp(key, "format", strlen("format")) != 0)
        return 0;
    const char *colon = key + strlen("format") + strspn(key + strlen("format"), " \t");
    return *colon == ':' ? (g_ascii_strtoll(colon + 1, NULL, 10) == 2 ? 2 : 1) : 0;
}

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
    char *key = g_strstrip(text);
    *header = (RsHeader){header->size, header->seen, header->format, line->number, column, value};

    int i = find_key(key, header->format);
    if (i < 0) {
        if (header->format == 2)
            rs_reserved_unescape(key, rs_reserved_is_key);
        RsValue extra = {g_strdup(key), g_strdup(value), line->number, column};
        g_array_append_val(room->extra_keys, extra);
        return TRUE;
    }
    if (header->seen >> i & 1 && !keys[i].repeats)
        return rs_error_at(error, room->path, line->number, 1,
                           "duplicate key \"%s\"; keep one of the two lines", keys[i].key);
    header->seen |= 1U << i;
    if (keys[i].read(room, header, value))
        return TRUE;
    const char *odd_space = strstr(value, RS_NO_BREAK_SPACE);
    if (odd_space)
        return rs_error_at(error, room->path, line->number,
                           column + (int)g_utf8_pointer_to_offset(value, odd_space),
                           "there is a no-break space in this line; type a plain space");
    if (header->cause)
        return rs_error_at(error, room->path, line->number, header->column, "%s", header->cause);
    g_autofree char *shown = g_utf8_substring(value, 0, MIN(g_utf8_strlen(value, -1), 80));
    return rs_error_at(error, room->path, line->number, column, "%s is \"%s\" but must be %s",
                       keys[i].key, shown, keys[i].expected);
}

const char *rs_room_header_key(guint index)
{
    return index < G_N_ELEMENTS(keys) ? keys[index].key : NULL;
}

gboolean rs_room_header_accepts(const RsRoom *room, const char *key, const char *value)
{
    int i = find_key(key, 2);
    if (i < 0)
        return FALSE;
    g_autoptr(RsRoom) scratch = rs_room_new(0, 0, room->markers);
    return keys[i].read(scratch, &(RsHeader){.format = 2, .counted = value}, value);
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

static void add_tags(GPtrArray *lines, const RsRoom *room, int format)
{
    g_auto(GStrv) tags = g_strdupv(room->tags);
    for (char **tag = tags; format == 2 && *tag; tag++) {
        if (room->is_part && rs_text_same(*tag, RS_PART_TAG))
            continue;
        g_autofree char *plain = *tag;
        *tag = rs_reserved_escape(plain, rs_reserved_is_tag);
    }
    add_list(lines, "tags", tags);
}

static char *property_line(const RsCellProperty *at, int format)
{
    GString *line = g_string_new(NULL);
    g_string_printf(line, "at: %d,%d", at->x, at->y);
    if (format == 2 && !at->is_reserved && rs_reserved_field(at->key)) {
        g_string_append_printf(line, " \"%s\"=", at->key);
        rs_words_append(line, at->value);
    } else {
        rs_words_append_value(line, at->key, at->value);
    }
    return g_string_free(line, FALSE);
}

static char *pin_line(const RsPin *pin)
{
    GString *line = g_string_new(NULL);
    g_string_printf(line, "pin: %d,%d ", pin->x, pin->y);
    rs_words_append(line, pin->theme);
    rs_words_append(g_string_append_c(line, ' '), pin->tile);
    if (pin->layer)
        rs_words_append(g_string_append(line, " layer="), pin->layer);
    rs_pin_append_options(pin, line);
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
        rs_words_append(g_string_append(line, " tags="), tags);
    }
    if (placement->file) {
        g_autofree char *file = g_utf8_make_valid(placement->file, -1);
        rs_words_append(g_string_append(line, " file="), file);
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

GPtrArray *rs_room_header_lines(const RsRoom *room, RsHeaderLines which)
{
    int format = which & RS_HEADER_AS_FORMAT_2 ? 2 : rs_room_format(room);
    GPtrArray *lines = g_ptr_array_new_with_free_func(g_free);
    if (room->name && *room->name)
        add_text(lines, "name", room->name);
    add_tags(lines, room, format);
    if (room->seed)
        g_ptr_array_add(lines, g_strdup_printf("seed: %u", room->seed));
    if (which & RS_HEADER_WITH_SIZE)
        g_ptr_array_add(lines, g_strdup_printf("size: %dx%d", room->width, room->height));
    if (room->origin.x || room->origin.y)
        g_ptr_array_add(lines, g_strdup_printf("origin: %d,%d", room->origin.x, room->origin.y));
    if (room->doors_any)
        add_text(lines, "doors", "any");
    if (room->end_is_amulet)
        add_text(lines, "end", "amulet");
    add_list(lines, "checks-off", room->checks_off);
    add_list(lines, "spent", room->spent);
    RS_ARRAY_EACH (const RsValue, extra, room->extra_keys) {
        g_autofree char *key =
            format == 2 ? rs_reserved_escape(extra->key, rs_reserved_is_key) : NULL;
        add_text(lines, key ? key : extra->key, extra->value);
    }
    for (guint i = 0; i < room->placements->len; i++)
        g_ptr_array_add(lines, placement_line(&g_array_index(room->placements, RsPlacement, i)));
    RS_ARRAY_EACH (const RsPin, pin, room->pins)
        g_ptr_array_add(lines, pin_line(pin));
    RS_ARRAY_EACH (const RsCellProperty, at, room->properties)
        g_ptr_array_add(lines, property_line(at, format));
    RS_ARRAY_EACH (const RsRoll, roll, room->rolls)
        g_ptr_array_add(lines, rs_roll_line(roll));
    RS_ARRAY_EACH (const RsPartSlot, slot, room->slots)
        g_ptr_array_add(lines, rs_part_slot_line(slot));
    for (guint i = 0; !(which & RS_HEADER_WITHOUT_OBJECTS) && i < room->objects->len; i++)
        g_ptr_array_add(lines, rs_object_line(&g_array_index(room->objects, RsObject, i)));
    return lines;
}
