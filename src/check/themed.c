/* What is wrong with a room in one theme. */
#include "base/error.h"
#include "check/check.h"
#include "io/text.h"
#include "resolve/overhang.h"

static gboolean is_pinned_blank(const RsFinished *finished, int x, int y)
{
    RS_ARRAY_EACH (const RsPin, pin, finished->room->pins)
        if (pin->x == x && pin->y == y && rs_pin_is_blank(pin) &&
            rs_theme_is_called(finished->theme, pin->theme))
            return TRUE;
    return FALSE;
}

/* One problem for each marker, at its first such cell: the mend is one entry in the theme. */
static void check_cells(const RsFinished *finished, GArray *problems)
{
    const RsRoom *room = finished->room;
    int counts[RS_MARKERS_MAX] = {0};
    RsPoint first[RS_MARKERS_MAX];
    for (int y = 0; y < room->height; y++) {
        for (int x = 0; x < room->width; x++) {
            guint8 marker = rs_room_get(room, x, y);
            if (marker != RS_OUTSIDE && !rs_finished_is_drawn(finished, x, y) &&
                !is_pinned_blank(finished, x, y) && !counts[marker]++)
                first[marker] = (RsPoint){x, y};
        }
    }
    for (int marker = 0; marker < room->markers->count; marker++) {
        if (counts[marker] == 0)
            continue;
        const RsMarker *known = &room->markers->markers[marker];
        RsPoint cell = first[marker];
        rs_problems_add(problems, RS_PROBLEM_CELL_UNDRAWN, room, cell.x, cell.y,
                        "the theme \"%s\" draws nothing for the %s at %d,%d (%d such cell%s); give "
                        "its \"%s\" entry a tile, or a \"default\" role",
                        finished->theme->id, known->name, cell.x, cell.y, counts[marker],
                        rs_text_plural(counts[marker]),
                        room->markers->markers[known->behaves_as].name);
    }
}

static void check_markers(const RsFinished *finished, GArray *problems)
{
    const RsRoom *room = finished->room;
    for (int marker = RS_BUILT_IN_MARKERS; marker < room->markers->count; marker++) {
        const RsMarker *own = &room->markers->markers[marker];
        RsPoint cell = {-1, 0};
        if (rs_finished_shows_marker(finished, marker) || !rs_room_find_next(room, marker, &cell) ||
            !rs_finished_is_drawn(finished, cell.x, cell.y))
            continue;
        rs_problems_add(problems, RS_PROBLEM_MARKER_UNTHEMED, room, cell.x, cell.y,
                        "the theme \"%s\" draws the %s at %d,%d as plain %s, so nobody can see it; "
                        "give it a \"%s\" entry with a tile",
                        finished->theme->id, own->name, cell.x, cell.y,
                        room->markers->markers[own->behaves_as].name, own->name);
    }
}

/* One problem for the room, at the first cell whose art is cut off. */
static void check_overhang(const RsFinished *finished, GArray *problems)
{
    const RsTheme *theme = finished->theme;
    g_autoptr(GArray) pieces = rs_finished_overhang(finished);
    if (pieces->len == 0)
        return;
    const RsPatchCell *first = (RsPatchCell *)pieces->data;
    RsPoint cell = rs_rect_nearest(rs_room_bounds(finished->room), (RsPoint){first->x, first->y});
    rs_problems_add(
        problems, RS_PROBLEM_ART_CLIPPED, finished->room, cell.x, cell.y,
        "the tile \"%s\" of the theme \"%s\" reaches beyond the room at %d,%d, and is "
        "cut off (%u such piece%s); export with \"margin\": \"auto\", or add empty cells there",
        theme->tiles[theme->pieces[rs_cell_piece(first->cell) - 1].tile].name, theme->id, cell.x,
        cell.y, pieces->len, rs_text_plural(pieces->len));
}

static char *suggest_tile(const RsTheme *theme, const char *name)
{
    g_autofree const char **known = g_new0(const char *, theme->tile_count + 1);
    for (int i = 0, count = 0; i < theme->tile_count; i++)
        if (theme->tiles[i].pinnable)
            known[count++] = theme->tiles[i].name;
    return rs_error_suggest(name, known);
}

/* Why the pin does nothing, or NULL when it works. */
static char *find_pin_fault(const RsRoom *room, const RsTheme *theme, const RsPin *pin)
{
    const RsTile *tile = rs_theme_tile(theme, pin->tile);
    if (!rs_rect_contains(rs_room_bounds(room), pin->x, pin->y))
        return g_strdup("which is beyond the room; move the pin or remove it");
    if (rs_pin_is_blank(pin) || (tile && tile->pinnable))
        return g_strdup(rs_pin_fault(pin, theme));
    if (tile)
        return g_strdup("but that tile cannot stand alone; pin another or remove the pin");
    g_autofree char *hint = suggest_tile(theme, pin->tile);
    return g_strdup_printf("but the theme \"%s\" has no such tile; remove the pin, or: %s",
                           theme->id, hint);
}

static void check_pins(const RsRoom *room, const RsTheme *theme, GArray *problems)
{
    for (guint i = 0, found = 0; i < room->pins->len && found < RS_PROBLEMS_MAX_OF_CODE; i++) {
        const RsPin *pin = &g_array_index(room->pins, RsPin, i);
        g_autofree char *fault =
            rs_theme_is_called(theme, pin->theme) ? find_pin_fault(room, theme, pin) : NULL;
        if (!fault)
            continue;
        rs_problems_add(problems, RS_PROBLEM_PIN_STALE, room, pin->x, pin->y,
                        "\"%s\" is pinned at %d,%d, %s", pin->tile, pin->x, pin->y, fault);
        found++;
    }
}

void rs_check_finished(const RsFinished *finished, RsProblemSet off, GArray *problems)
{
    off |= rs_problem_set_from_names(finished->room->checks_off);
    rs_check_excuse_properties(finished, problems);
    if (!(off & RS_PROBLEM_BIT(RS_PROBLEM_CELL_UNDRAWN)))
        check_cells(finished, problems);
    if (!(off & RS_PROBLEM_BIT(RS_PROBLEM_PIN_STALE)))
        check_pins(finished->room, finished->theme, problems);
    if (!(off & RS_PROBLEM_BIT(RS_PROBLEM_MARKER_UNTHEMED)))
        check_markers(finished, problems);
    if (!(off & RS_PROBLEM_BIT(RS_PROBLEM_ART_CLIPPED)))
        check_overhang(finished, problems);
    rs_problems_sort(problems);
}
