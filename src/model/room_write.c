/* Writes a room file. Every line of the room's source that still holds is copied as it stands, so
 * that a change shows in version control as that change alone. */
#include "model/room_text.h"

#include "base/error.h"
#include "io/file.h"

#define NEW_FILE "format: 1\n---\n"

typedef struct {
    const RsRoom *room;
    const char *source;
    RsRoomText parts;
    const char *line_end;
    GString *out;
    gunichar *rolled; /* for each cell its roll's character, or 0; NULL with no rolls */
} Writing;

/* `rolled` is that row's, or NULL. */
static void append_row(const RsRoom *room, int y, const gunichar *rolled, GString *text)
{
    for (int x = 0; x < room->width; x++) {
        gunichar character =
            rolled && rolled[x]
                ? rolled[x]
                : room->markers->markers[room->cells[y * room->width + x]].character;
        if (character < 128)
            g_string_append_c(text, (char)character);
        else
            g_string_append_unichar(text, character);
    }
}

void rs_room_append_row(const RsRoom *room, int y, GString *text)
{
    append_row(room, y, NULL, text);
}

/* The size that the rows alone would give, and whether the top row is in it. */
static RsPoint painted_extent(const RsRoom *room, gboolean *top_painted)
{
    RsPoint extent = {0, 0};
    for (int y = 0; y < room->height; y++) {
        int length = room->width;
        while (length > 0 && room->cells[y * room->width + length - 1] == RS_OUTSIDE)
            length--;
        if (y == 0)
            *top_painted = length > 0;
        if (length > 0)
            extent = (RsPoint){MAX(extent.x, length), y + 1};
    }
    return extent;
}

/* The source's last line may have no line end. */
static void begin_line(Writing *writing)
{
    GString *out = writing->out;
    if (out->len && out->str[out->len - 1] != '\n' && out->str[out->len - 1] != '\r')
        g_string_append(out, writing->line_end);
}

/* In a file with mixed line ends, an empty line's LF must not join the CR above it. */
static void append(GString *out, const char *text, gssize length)
{
    if (length > 0 && *text == '\n' && out->len && out->str[out->len - 1] == '\r')
        g_string_append_c(out, '\r');
    g_string_append_len(out, text, length);
}

static void copy_text(Writing *writing, const char *start, const char *end)
{
    if (end > start) {
        begin_line(writing);
        append(writing->out, start, end - start);
    }
}

static void add_line(Writing *writing, const char *text)
{
    begin_line(writing);
    g_string_append(writing->out, text);
    g_string_append(writing->out, writing->line_end);
}

/* The header lines that the room needs and that are not written yet. */
typedef struct {
    GPtrArray *lines;
    GHashTable *owed; /* line -> how many times */
    int format;
    GHashTable *searched; /* a key in lower case -> how many lines hold none of it that is owed */
} Wanted;

static gboolean take_wanted(Wanted *wanted, const char *line)
{
    gpointer key = NULL, count = NULL;
    if (!g_hash_table_lookup_extended(wanted->owed, line, &key, &count) || !count)
        return FALSE;
    g_hash_table_insert(wanted->owed, key, GINT_TO_POINTER(GPOINTER_TO_INT(count) - 1));
    return TRUE;
}

static void owe(Wanted *wanted, char *line)
{
    int count = GPOINTER_TO_INT(g_hash_table_lookup(wanted->owed, line));
    g_hash_table_insert(wanted->owed, line, GINT_TO_POINTER(count + 1));
}

/* The first wanted line with the key of `line`; with `owed`, the first that is still owed. */
static const char *wanted_like(const Wanted *wanted, const RsLine *line, gboolean owed)
{
    char *key = g_strstrip(g_ascii_strdown(line->start, (gssize)strcspn(line->start, ":")));
    gsize length = strlen(key);
    guint i = owed ? GPOINTER_TO_UINT(g_hash_table_lookup(wanted->searched, key)) : 0;
    for (; i < wanted->lines->len; i++) {
        const char *candidate = wanted->lines->pdata[i];
        if (g_ascii_strncasecmp(candidate, key, length) == 0 && candidate[length] == ':' &&
            (!owed || g_hash_table_lookup(wanted->owed, candidate)))
            break;
    }
    g_hash_table_insert(wanted->searched, key, GUINT_TO_POINTER(owed ? i : 0));
    return i < wanted->lines->len ? wanted->lines->pdata[i] : NULL;
}

/* Whether all that a source line says is still wanted, which it then no longer is. */
static gboolean still_holds(const RsRoom *room, const RsLine *line, Wanted *wanted)
{
    if (!line->trimmed || rs_room_text_is_rule(line))
        return TRUE;
    if (rs_room_header_format(line))
        return rs_room_header_format(line) == wanted->format;
    g_autoptr(RsRoom) alone = rs_room_new(0, 0, room->markers);
    RsHeader header = {.format = wanted->format};
    if (!rs_room_header_read(alone, &header, line, NULL))
        return FALSE;
    alone->width = header.size.x;
    alone->height = header.size.y;
    g_autoptr(GPtrArray) says =
        rs_room_header_lines(alone, (header.size.x ? RS_HEADER_WITH_SIZE : 0) |
                                        (wanted->format == 2 ? RS_HEADER_AS_FORMAT_2 : 0));
    if (!says->len) /* it gives a default, such as `seed: 0` */
        return !wanted_like(wanted, line, FALSE);
    for (guint i = 0; i < says->len; i++)
        if (!g_hash_table_lookup(wanted->owed, says->pdata[i]))
            return FALSE;
    for (guint i = 0; i < says->len; i++)
        take_wanted(wanted, says->pdata[i]);
    return TRUE;
}

static void write_header(Writing *writing, gboolean with_size)
{
    g_autoptr(GPtrArray) lines =
        rs_room_header_lines(writing->room, with_size ? RS_HEADER_WITH_SIZE : 0);
    g_autoptr(GHashTable) owed = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) searched = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    Wanted wanted = {lines, owed, rs_room_format(writing->room), searched};
    const char *format_line = wanted.format == 2 ? "format: 2" : "format: 1";
    for (guint i = 0; i < lines->len; i++)
        owe(&wanted, lines->pdata[i]);

    const RsRoomText *parts = &writing->parts;
    g_autoptr(GArray) kept = g_array_new(FALSE, FALSE, sizeof(gboolean));
    RsLine first = {.next = writing->source};
    for (RsLine line = first; line.next < parts->header_end && rs_text_next_line(&line);) {
        gboolean holds = still_holds(writing->room, &line, &wanted);
        g_array_append_val(kept, holds);
    }
    gboolean added = wanted.format == 2 && !parts->header.format;
    if (added)
        add_line(writing, format_line);
    for (RsLine line = first; line.next < parts->header_end && rs_text_next_line(&line);) {
        const char *replacement = NULL;
        if (g_array_index(kept, gboolean, line.number - 1))
            copy_text(writing, line.start, line.next);
        else if (rs_room_header_format(&line))
            add_line(writing, format_line);
        else if ((replacement = wanted_like(&wanted, &line, TRUE)) &&
                 take_wanted(&wanted, replacement))
            add_line(writing, replacement);
    }
    for (guint i = 0; i < lines->len; i++) {
        if (take_wanted(&wanted, lines->pdata[i])) {
            add_line(writing, lines->pdata[i]);
            added = TRUE;
        }
    }
    if (parts->has_rule)
        copy_text(writing, parts->header_end, parts->body.next);
    else if (added)
        add_line(writing, "---");
}

static gboolean row_holds(const RsRoom *room, int y, const gunichar *rolled, const RsLine *line)
{
    g_autofree guint8 *cells = g_new0(guint8, room->width);
    g_autofree gunichar *said = rolled ? g_new0(gunichar, room->width) : NULL;
    if (!rs_room_text_read_row(line, room, cells, said, NULL))
        return FALSE;
    for (int x = 0; said && x < room->width; x++)
        cells[x] = said[x] ? room->cells[y * room->width + x] : cells[x];
    return memcmp(cells, room->cells + y * room->width, room->width) == 0 &&
           (!said || memcmp(said, rolled, room->width * sizeof *said) == 0);
}

/* `line` is the source's line for that row, or NULL. */
static void write_row(Writing *writing, int y, const RsLine *line)
{
    const gunichar *rolled = writing->rolled ? writing->rolled + y * writing->room->width : NULL;
    if (line && row_holds(writing->room, y, rolled, line)) {
        copy_text(writing, line->start, line->next);
        return;
    }
    begin_line(writing);
    GString *out = writing->out;
    gsize start = out->len;
    append_row(writing->room, y, rolled, out);
    while (out->len > start && out->str[out->len - 1] == ' ')
        g_string_truncate(out, out->len - 1);
    if (line)
        append(out, line->start + line->length, line->next - line->start - line->length);
    else
        append(out, writing->line_end, (gssize)strlen(writing->line_end));
}

static void write_grid(Writing *writing, int painted_rows)
{
    const RsRoom *room = writing->room;
    const RsRoomText *parts = &writing->parts;
    /* Blank lines above a grid that stops short of its size would be read as its top rows. */
    if (painted_rows == room->height)
        copy_text(writing, parts->body.next, parts->grid.next);

    int source_rows = parts->header.size.y ? parts->header.size.y : parts->rows;
    RsLine line = parts->grid;
    for (int y = 0; y < MAX(room->height, source_rows); y++) {
        gboolean in_source = y < source_rows && rs_text_next_line(&line);
        if (y < room->height && (in_source || y < painted_rows || y >= source_rows))
            write_row(writing, y, in_source ? &line : NULL);
    }
    copy_text(writing, line.next, line.next + strlen(line.next));
}

static const char *line_end_of(const char *text)
{
    const char *end = text + strcspn(text, "\r\n");
    if (*end != '\r')
        return "\n";
    return end[1] == '\n' ? "\r\n" : "\r";
}

/* The text of `source`, or of a new file when it is NULL or unreadable, and its parts. */
static char *split_source(GBytes *source, const RsMarkers *markers, RsEncoding *encoding,
                          RsRoomText *parts)
{
    gsize size = strlen(NEW_FILE);
    const void *bytes = source ? g_bytes_get_data(source, &size) : NEW_FILE;
    g_autofree char *text = rs_text_decode(bytes, size, NULL, encoding, NULL, NULL);
    g_autoptr(RsRoom) header = rs_room_new(0, 0, markers);
    if (!text || !rs_room_text_split(text, header, parts, NULL))
        return split_source(NULL, markers, encoding, parts);
    return g_steal_pointer(&text);
}

static gunichar *map_rolled(const RsRoom *room)
{
    gunichar *rolled =
        room->rolls->len ? g_new0(gunichar, (gsize)room->width * room->height) : NULL;
    RS_ARRAY_EACH (const RsRolledCell, cell, room->rolled)
        if (rolled && rs_rect_contains(rs_room_bounds(room), cell->x, cell->y))
            rolled[cell->y * room->width + cell->x] = cell->character;
    return rolled;
}

/* A roll's character that hides a marker which is painted, or 0. */
static gunichar find_hiding(const RsRoom *room, const gunichar *rolled)
{
    guint64 painted = 0;
    for (int i = 0; rolled && i < room->width * room->height; i++)
        painted |= (guint64)!rolled[i] << room->cells[i];
    for (int i = 0; i < room->markers->count; i++)
        if (painted >> i & 1 && rs_room_find_roll(room, room->markers->markers[i].character))
            return room->markers->markers[i].character;
    return 0;
}

static GBytes *print_with_other_character(const RsRoom *room, gunichar hiding)
{
    g_autoptr(RsRoom) copy = rs_room_copy(room);
    rs_room_rename_character(copy, hiding, rs_room_spare_character(room, NULL));
    return rs_room_print(copy);
}

GBytes *rs_room_print(const RsRoom *room)
{
    g_autofree gunichar *rolled = map_rolled(room);
    gunichar hiding = find_hiding(room, rolled);
    if (hiding)
        return print_with_other_character(room, hiding);
    RsEncoding encoding = RS_ENCODING_UTF8;
    g_autoptr(GString) out = g_string_sized_new((gsize)(room->width + 1) * room->height + 128);
    Writing writing = {.room = room, .out = out, .rolled = rolled};
    g_autofree char *source = split_source(room->source, room->markers, &encoding, &writing.parts);
    writing.source = source;
    writing.line_end = line_end_of(source);

    gboolean top_painted = FALSE;
    RsPoint extent = painted_extent(room, &top_painted);
    write_header(&writing, writing.parts.header.size.y || !top_painted || extent.x < room->width ||
                               extent.y < room->height);
    write_grid(&writing, extent.y);
    /* Unchanged, it keeps even a repeated byte order mark. */
    if (room->source && g_str_equal(out->str, source) && !g_str_equal(source, NEW_FILE))
        return g_bytes_ref(room->source);
    return rs_text_encode(out->str, out->len, encoding);
}

/* A copy whose markers are those of the same names in `markers`. */
static RsRoom *translate(const RsRoom *room, const RsMarkers *markers, const char *path,
                         GError **error)
{
    guint8 places[RS_MARKERS_MAX] = {0};
    for (int i = 0; i < room->markers->count; i++) {
        const char *name = room->markers->markers[i].name;
        int place = i < RS_BUILT_IN_MARKERS ? i : rs_markers_by_name(markers, name);
        RsPoint cell = {-1, 0};
        if (place < 0 && rs_room_find_next(room, i, &cell)) {
            rs_error_at(error, path, 0, 0,
                        "the marker \"%s\" at %d,%d is not in %s; add it there, or paint over it",
                        name, cell.x, cell.y,
                        markers->path ? markers->path : "any " RS_MARKERS_FILE " for this folder");
            return NULL;
        }
        places[i] = MAX(place, 0);
    }
    RsRoom *copy = rs_room_copy(room);
    rs_room_set_markers(copy, markers, places);
    return copy;
}

GBytes *rs_room_print_for(const RsRoom *room, const RsMarkers *markers, const char *path,
                          GError **error)
{
    g_autoptr(RsRoom) translated = NULL;
    if (markers != room->markers && !(room = translated = translate(room, markers, path, error)))
        return NULL;
    g_autoptr(GBytes) bytes = rs_room_print(room);
    gsize size = 0;
    const void *data = g_bytes_get_data(bytes, &size);
    g_autoptr(GError) cause = NULL;
    g_autoptr(RsRoom) back = rs_room_parse(data, size, path, markers, &cause);
    if (back && size <= (gsize)RS_FILE_MAX_SIZE)
        return g_steal_pointer(&bytes);
    rs_error_at(error, path, 0, 0, "this room could not be read back, so it was not written: %s",
                cause ? rs_error_cause(cause) : "it is larger than the limit of 128 MB");
    return NULL;
}

GBytes *rs_room_print_checked(const RsRoom *room, const char *path, GError **error)
{
    g_autofree char *folder = g_path_get_dirname(path);
    g_autoptr(RsMarkers) markers = rs_markers_for_folder(folder, error);
    return markers ? rs_room_print_for(room, markers, path, error) : NULL;
}

void rs_room_set_source(RsRoom *room, GBytes *source)
{
    g_clear_pointer(&room->source, g_bytes_unref);
    room->source = g_bytes_ref(source);
    RsRoomText parts;
    g_free(split_source(room->source, room->markers, NULL, &parts));
    room->grid_line = parts.grid.number + 1;
}
