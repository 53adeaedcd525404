#include "render/marker_art.h"

#include "render/label.h"

static RsPixel lighter(RsPixel pixel)
{
    return rs_pixel_over((RsPixel){255, 255, 255, 170}, pixel);
}

static RsPixel ink_on(RsPixel pixel)
{
    gboolean light = 3 * pixel.r + 6 * pixel.g + pixel.b > 1600;
    return rs_pixel_from_colour(light ? 0x241f1c : 0xffffff);
}

/* Two stripes a cell, so that they run on from one door cell into the next. */
static void draw_stripes(RsImage *target, RsRect cell, RsPixel colour)
{
    RsRect seen = rs_rect_intersect(cell, rs_image_bounds(target));
    int period = cell.width >= 8 ? cell.width / 2 : MAX(cell.width, 2);
    RS_RECT_EACH (at, seen)
        if ((at.x - cell.x + at.y - cell.y) % period < period / 2)
            *rs_image_at(target, at.x, at.y) = colour;
}

static void draw_character(RsImage *target, RsRect cell, gunichar character, RsPixel colour)
{
    int side = MIN(cell.width, cell.height);
    if (side < RS_LABEL_HEIGHT)
        return;
    char text[8] = {0};
    g_unichar_to_utf8(character, text);
    int scale = MAX((side + 2) / RS_LABEL_HEIGHT * 3 / 4, 1);
    rs_label_draw(target, cell.x + (cell.width - rs_label_width(text) * scale) / 2,
                  cell.y + (cell.height - RS_LABEL_CAPITAL_HEIGHT * scale) / 2, text, scale,
                  colour);
}

void rs_marker_art_draw(const RsMarkers *markers, int marker, RsImage *target, RsRect cell)
{
    const RsMarker *style = &markers->markers[marker];
    RsPixel colour = marker == RS_OUTSIDE ? (RsPixel){0} : rs_pixel_from_colour(style->colour);
    gboolean striped = style->behaves_as == RS_DOOR;
    rs_image_fill(target, cell, colour);
    if (striped)
        draw_stripes(target, cell, lighter(colour));
    if (marker >= RS_START)
        draw_character(target, cell, style->character, ink_on(striped ? lighter(colour) : colour));
}

RsImage *rs_marker_art_sheet(const RsMarkers *markers, int cell_width, int cell_height)
{
    RsImage *sheet = rs_image_new((markers->count - 1) * cell_width, cell_height);
    for (int marker = 1; marker < markers->count; marker++)
        rs_marker_art_draw(markers, marker, sheet,
                           (RsRect){(marker - 1) * cell_width, 0, cell_width, cell_height});
    return sheet;
}

RsImage *rs_marker_art_room(const RsRoom *room, int width, int height, int largest_cell)
{
    double fit = MIN((double)width / room->width, (double)height / room->height);
    int side = CLAMP((int)fit, 1, largest_cell);
    int columns = fit < 1 ? MAX((int)(room->width * fit), 1) : room->width;
    int rows = fit < 1 ? MAX((int)(room->height * fit), 1) : room->height;
    g_autoptr(RsImage) sheet = rs_marker_art_sheet(room->markers, side, side);
    RsImage *picture = rs_image_new(columns * side, rows * side);
    RS_RECT_EACH (at, ((RsRect){0, 0, columns, rows})) {
        int marker = rs_room_get(room, at.x * room->width / columns, at.y * room->height / rows);
        if (marker != RS_OUTSIDE)
            rs_image_copy(picture, at.x * side, at.y * side, sheet,
                          (RsRect){(marker - 1) * side, 0, side, side});
    }
    return picture;
}
