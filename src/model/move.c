#include "model/move.h"

#include <math.h>

#define PARTS 1000000

double rs_place_round(double cells)
{
    return round(cells * PARTS) / PARTS + 0.0; /* never -0 */
}

RsPoint rs_place_cell(RsPlace place)
{
    return (RsPoint){(int)floor(place.x), (int)floor(place.y)};
}

RsRect rs_box_cells(RsBox box)
{
    RsPoint first = rs_place_cell((RsPlace){box.x, box.y});
    int right = (int)ceil(rs_place_round(box.x + box.width));
    int bottom = (int)ceil(rs_place_round(box.y + box.height));
    return (RsRect){first.x, first.y, MAX(right - first.x, 1), MAX(bottom - first.y, 1)};
}

RsBox rs_move_box(const RsMove *move, RsBox box)
{
    gboolean swaps = move->turn & RS_TURN_DIAGONAL;
    if (swaps)
        box = (RsBox){box.y, box.x, box.height, box.width};
    if (move->turn & RS_TURN_FLIP_X)
        box.x = (swaps ? move->height : move->width) - box.x - box.width;
    if (move->turn & RS_TURN_FLIP_Y)
        box.y = (swaps ? move->width : move->height) - box.y - box.height;
    box.x = rs_place_round(box.x + move->shift.x);
    box.y = rs_place_round(box.y + move->shift.y);
    return box;
}

RsPlace rs_move_place(const RsMove *move, RsPlace place)
{
    RsBox box = rs_move_box(move, (RsBox){place.x, place.y, 1, 1});
    return (RsPlace){box.x, box.y};
}

RsRect rs_move_rect(const RsMove *move, RsRect rect)
{
    return rs_rect_move(rs_turn_rect(move->turn, rect, move->width, move->height),
                        rs_place_cell(move->shift));
}

RsDirection rs_move_direction(const RsMove *move, RsDirection direction)
{
    RsPoint step = rs_turn_point(move->turn, rs_direction_step(direction), 1, 1);
    return step.x ? (step.x > 0 ? RS_EAST : RS_WEST) : (step.y > 0 ? RS_SOUTH : RS_NORTH);
}

static const char *skip_blanks(const char *text)
{
    while (*text == ' ' || *text == '\t')
        text++;
    return text;
}

/* strtod() would read "0x2" as hexadecimal. */
gboolean rs_place_take_number(const char **text, double *cells)
{
    const char *at = skip_blanks(*text);
    double sign = *at == '-' ? -1 : 1, number = 0, unit = 1;
    at += *at == '-' || *at == '+';
    if (!g_ascii_isdigit(at[*at == '.']))
        return FALSE;
    for (; g_ascii_isdigit(*at); at++)
        number = number * 10 + (*at - '0');
    if (*at == '.') {
        for (at++; g_ascii_isdigit(*at); at++)
            number += (unit /= 10) * (*at - '0');
        number = rs_place_round(number);
    }
    *cells = sign * number + 0.0;
    *text = at;
    return number <= RS_PLACE_MAX;
}

gboolean rs_place_take(const char **text, char separator, RsPlace *place)
{
    const char *at = *text;
    if (!rs_place_take_number(&at, &place->x))
        return FALSE;
    at = skip_blanks(at);
    if (separator == 'x' && g_str_has_prefix(at, "×"))
        at += strlen("×");
    else if (g_ascii_tolower(*at++) != separator)
        return FALSE;
    if (!rs_place_take_number(&at, &place->y))
        return FALSE;
    *text = at;
    return TRUE;
}

void rs_place_append_number(GString *text, double cells)
{
    char digits[32], *end = digits + sizeof digits, *at = end;
    gint64 parts = llround(fabs(cells) * PARTS);
    int decimals = 6;
    for (; decimals > 0 && parts % 10 == 0; decimals--)
        parts /= 10;
    for (int written = 0; parts || written <= decimals; parts /= 10) {
        *--at = (char)('0' + parts % 10);
        if (++written == decimals)
            *--at = '.';
    }
    if (rs_place_round(cells) < 0)
        *--at = '-';
    g_string_append_len(text, at, end - at);
}

void rs_place_append(GString *text, char separator, RsPlace place)
{
    rs_place_append_number(text, place.x);
    g_string_append_c(text, separator);
    rs_place_append_number(text, place.y);
}

GArray *rs_places_parse(const char *text)
{
    g_autoptr(GArray) places = g_array_new(FALSE, FALSE, sizeof(RsPlace));
    for (text = skip_blanks(text); *text;) {
        RsPlace place;
        if (!rs_place_take(&text, ',', &place))
            return NULL;
        g_array_append_val(places, place);
        /* A comma between two places has a blank after it: 1,5,2,5 may be meant as 1.5,2.5. */
        const char *end = text;
        text += strspn(text, " \t,;");
        if (*text && strcspn(end, " \t;") >= (gsize)(text - end))
            return NULL;
    }
    return g_steal_pointer(&places);
}

void rs_places_append(GString *text, const GArray *places)
{
    for (guint i = 0; i < places->len; i++)
        rs_place_append(i ? g_string_append_c(text, ' ') : text, ',',
                        g_array_index(places, RsPlace, i));
}

int rs_direction_find(const char *name)
{
    for (RsDirection direction = RS_NORTH; direction <= RS_WEST; direction++)
        if (g_ascii_strcasecmp(name, rs_direction_name(direction)) == 0)
            return (int)direction;
    return -1;
}
