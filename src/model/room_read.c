/* Reads a room file. */
#include "model/room_text.h"

#include "base/error.h"
#include "io/file.h"
#include "model/parts.h"

#define MOST_HEADER_LINES 200000

gboolean rs_room_is_file_name(const char *name)
{
    gsize length = strlen(name), suffix = strlen(RS_ROOM_SUFFIX);
    return length > suffix && g_ascii_strcasecmp(name + length - suffix, RS_ROOM_SUFFIX) == 0;
}

gboolean rs_room_text_is_rule(const RsLine *line)
{
    int indent = (int)strspn(line->start, " \t");
    return line->trimmed - indent >= 3 &&
           (int)strspn(line->start + indent, "-") == line->trimmed - indent;
}

/* Neither "-" nor ":" can be a marker, so the header is what comes before the first other line,
 * unless a rule further down shows that line to be a mistake in the header. */
static void find_header(const char *text, RsRoomText *parts)
{
    parts->header_end = text;
    parts->body = (RsLine){.next = text};
    gboolean rule_ahead = strstr(text, "---") != NULL, keys_since_rule = FALSE;
    for (RsLine line = {.next = text}; rs_text_next_line(&line);) {
        if (rs_room_text_is_rule(&line)) {
            parts->header_end = line.start;
            parts->has_rule = TRUE;
            parts->body = line;
            if (keys_since_rule)
                return;
            rule_ahead = strstr(line.next, "---") != NULL;
        } else if (line.trimmed && g_ascii_isalpha(line.start[strspn(line.start, " \t")]) &&
                   memchr(line.start, ':', line.trimmed)) {
            keys_since_rule = TRUE;
            if (!parts->has_rule) {
                parts->header_end = line.next;
                parts->body = line;
            }
        } else if (line.trimmed && !rule_ahead) {
            return;
        }
    }
}

static void find_grid(RsRoomText *parts)
{
    int first = 0, last = parts->body.number;
    for (RsLine line = parts->body; rs_text_next_line(&line);) {
        if (line.trimmed) {
            first = first ? first : line.number;
            last = line.number;
        }
    }
    /* With a size, blank lines above the grid are its top margin, as far as there is room. */
    int blank = first ? first - 1 - parts->body.number : 0;
    int excess = last - parts->body.number - parts->header.size.y;
    int skipped = parts->header.size.y ? CLAMP(excess, 0, blank) : blank;
    parts->grid = parts->body;
    for (int i = 0; i < skipped; i++)
        rs_text_next_line(&parts->grid);
    parts->rows = last - parts->grid.number;
}

gboolean rs_room_text_split(const char *text, RsRoom *room, RsRoomText *parts, GError **error)
{
    *parts = (RsRoomText){0};
    find_header(text, parts);
    for (RsLine line = {.next = text};
         !parts->header.format && line.next < parts->header_end && rs_text_next_line(&line);)
        parts->header.format = rs_room_header_format(&line);
    for (RsLine line = {.next = text}; line.next < parts->header_end && rs_text_next_line(&line);) {
        if (line.number > MOST_HEADER_LINES)
            return rs_error_at(error, room->path, line.number, 1,
                               "the header is longer than the limit of %d lines",
                               MOST_HEADER_LINES);
        if (line.trimmed && !rs_room_text_is_rule(&line) &&
            !rs_room_header_read(room, &parts->header, &line, error))
            return FALSE;
        if (MAX(room->pins->len, room->properties->len) > RS_ROOM_MAX_NOTES)
            return rs_error_at(error, room->path, line.number, 1,
                               "more pins or properties than the limit of %d", RS_ROOM_MAX_NOTES);
        if (room->objects->len > RS_ROOM_MAX_NOTES)
            return rs_error_at(error, room->path, line.number, 1,
                               "more objects than the limit of %d", RS_ROOM_MAX_NOTES);
    }
    room->keeps_format_2 = parts->header.format > rs_room_format(room);
    find_grid(parts);
    return TRUE;
}

static gboolean fail_character(const char *at, const RsMarkers *markers, const char *path, int line,
                               int column, GError **error)
{
    if (*at == '\t')
        return rs_error_at(error, path, line, column,
                           "there is a tab in the grid, which could be any number of cells; "
                           "replace it with spaces");
    gunichar character = g_utf8_get_char(at);
    g_autofree char *shown = g_unichar_isgraph(character)
                                 ? g_strdup_printf("'%.*s'", (int)(g_utf8_next_char(at) - at), at)
                                 : g_strdup_printf("U+%04X", character);
    g_autofree char *known = rs_markers_describe(markers);
    return rs_error_at(error, path, line, column,
                       "unknown marker %s; use one of %s, or add it to " RS_MARKERS_FILE, shown,
                       known);
}

/* Marks at least the bytes that a roll's character begins with. */
static void list_first_bytes(const RsRoom *room, guint8 *bytes)
{
    memset(bytes, FALSE, 256);
    RS_ARRAY_EACH (const RsRoll, roll, room->rolls)
        for (const char *at = roll->characters; *at; at++)
            bytes[(guint8)*at] = TRUE;
}

gboolean rs_room_text_read_row(const RsLine *line, const RsRoom *room, guint8 *cells,
                               gunichar *rolled, GError **error)
{
    const RsMarkers *markers = room->markers;
    const char *at = line->start, *end = at + line->trimmed, *path = room->path;
    guint8 may_roll[256];
    if (rolled)
        list_first_bytes(room, may_roll);
    for (int x = 0, width = room->width; at < end; x++) {
        guint8 byte = (guint8)*at;
        int marker = byte < 128 ? markers->by_ascii[byte]
                                : rs_markers_by_character(markers, g_utf8_get_char(at));
        if (G_UNLIKELY(rolled) && may_roll[byte] && x < width &&
            rs_room_find_roll(room, g_utf8_get_char(at))) {
            rolled[x] = g_utf8_get_char(at);
            marker = RS_FLOOR;
        }
        if (marker < 0)
            return fail_character(at, markers, path, line->number, x + 1, error);
        if (x == width)
            return rs_error_at(error, path, line->number, x + 1,
                               width == RS_ROOM_MAX_SIDE
                                   ? "this row is longer than the limit of %d cells"
                                   : "this row is longer than the %d cells that size gives; "
                                     "correct or delete the size line",
                               width);
        cells[x] = (guint8)marker;
        at = byte < 128 ? at + 1 : g_utf8_next_char(at);
    }
    return TRUE;
}

static int widest_row(const RsRoomText *parts)
{
    int widest = 0;
    for (RsLine line = parts->grid; rs_text_next_line(&line);)
        if (line.trimmed > widest)
            widest = MAX(widest, (int)g_utf8_strlen(line.start, line.trimmed));
    return MIN(widest, RS_ROOM_MAX_SIDE);
}

static gboolean read_grid(RsRoom *room, const RsRoomText *parts, GError **error)
{
    RsPoint size = parts->header.size;
    room->grid_line = parts->grid.number + 1;
    if (!size.y && !parts->rows)
        return rs_error_at(error, room->path, room->grid_line, 1,
                           "there is no grid; add rows of markers, or a line such as size: 9x7");
    if (size.y && parts->rows > size.y)
        return rs_error_at(error, room->path, room->grid_line + size.y, 1,
                           "there are more rows than the %d that size gives; correct or delete "
                           "the size line",
                           size.y);
    if (parts->rows > RS_ROOM_MAX_SIDE)
        return rs_error_at(error, room->path, room->grid_line + RS_ROOM_MAX_SIDE, 1,
                           "there are more rows than the limit of %d", RS_ROOM_MAX_SIDE);

    room->width = size.x ? size.x : widest_row(parts);
    room->height = size.y ? size.y : parts->rows;
    g_free(room->cells);
    room->cells = g_new0(guint8, (gsize)room->width * room->height);
    RsLine line = parts->grid;
    g_autofree gunichar *rolled = room->rolls->len ? g_new0(gunichar, room->width) : NULL;
    for (int y = 0; y < parts->rows && rs_text_next_line(&line); y++) {
        if (!rs_room_text_read_row(&line, room, room->cells + y * room->width, rolled, error))
            return FALSE;
        for (int x = 0; rolled && x < room->width; rolled[x++] = 0)
            if (rolled[x])
                g_array_append_vals(room->rolled, &(RsRolledCell){x, y, rolled[x]}, 1);
        if (room->rolled->len > RS_ROOM_MAX_ROLLED_CELLS)
            return rs_error_at(error, room->path, line.number, 1,
                               "more rolled cells than the limit of %d", RS_ROOM_MAX_ROLLED_CELLS);
    }
    rs_room_refresh_stand_ins(room);
    return TRUE;
}

static gboolean check_entity_cells(const RsRoom *room, GError **error)
{
    int area = room->width * room->height, count = 0;
    if (area <= RS_ROOM_MAX_ENTITY_CELLS)
        return TRUE;
    guint8 spawns[RS_MARKERS_MAX];
    for (int i = 0; i < room->markers->count; i++)
        spawns[i] = room->markers->markers[i].entity || room->markers->behaves_as[i] == RS_DOOR;
    for (int i = 0; i < area; i++)
        if ((count += spawns[room->cells[i]]) > RS_ROOM_MAX_ENTITY_CELLS)
            return rs_error_at(error, room->path, room->grid_line + i / room->width,
                               i % room->width + 1,
                               "more door and entity cells than the limit of %d; split the room",
                               RS_ROOM_MAX_ENTITY_CELLS);
    return TRUE;
}

/* Takes `source`. */
static RsRoom *read_room(GBytes *source, const char *path, const RsMarkers *markers, GError **error)
{
    g_autoptr(RsRoom) room = rs_room_new(0, 0, markers);
    room->path = g_strdup(path);
    room->source = source;
    gsize size = 0;
    const void *bytes = g_bytes_get_data(source, &size);
    g_autofree char *text = rs_text_decode(bytes, size, path, NULL, NULL, error);
    RsRoomText parts;
    if (!text || !rs_room_text_split(text, room, &parts, error) ||
        !rs_room_check_rolls(room, error) || !read_grid(room, &parts, error) ||
        !check_entity_cells(room, error))
        return NULL;
    return g_steal_pointer(&room);
}

RsRoom *rs_room_parse(const void *bytes, gsize size, const char *path, const RsMarkers *markers,
                      GError **error)
{
    return read_room(g_bytes_new(bytes, size), path, markers, error);
}

RsRoom *rs_room_load(const char *path, const RsMarkers *markers, GError **error)
{
    g_autoptr(RsMarkers) nearest = NULL;
    if (!markers) {
        g_autofree char *folder = g_path_get_dirname(path);
        if (!(markers = nearest = rs_markers_for_folder(folder, error)))
            return NULL;
    }
    GBytes *source = rs_file_read_bytes(path, error);
    RsRoom *room = source ? read_room(source, path, markers, error) : NULL;
    if (room && nearest)
        rs_room_bind_alone(room, NULL);
    return room;
}
