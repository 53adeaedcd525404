#include "session/theme/theme_picture.h"

#include "model/door.h"
#include "render/label.h"
#include "render/marker_art.h"
#include "render/render.h"

#define GROUND_COLOUR 0x2b2a33
#define OTHER_WALL_COLOUR 0x5d5b68
#define WASH 80

/* clang-format off */
static const char *const diagrams[][10] = {
    [RS_ROLES_WALL] = {"###########",
                       "#.......#.#",
                       "#.###...#.#",
                       "#.###.#####",
                       "#.###...#.#",
                       "#.........#",
                       "##..#..#..#",
                       "#......#..#",
                       "###########"},
    [RS_ROLES_EDGE] = {"~~~~~.~.~~~",
                       "~~~~~.~....",
                       "~~.~~.~.~~~",
                       "~~~~~...~~~",
                       "~~~~~.~.~~~"},
    [RS_ROLES_DOOR] = {"##+##+++###",
                       "#.........#",
                       "+.##+##...+",
                       "#.......#.#",
                       "+.......+.+",
                       "+.......#.+",
                       "+.........+",
                       "#.........#",
                       "##+##+++###"},
};

/* Each * is for one of the markers that the library adds. */
static const char sample[] = "###########\n"
                             "###+#######\n"
                             "#......####\n"
                             "#.S....####\n"
                             "#.........#\n"
                             "#.~~~...#.+\n"
                             "#.~~~~~...+\n"
                             "+.~~~~~...#\n"
                             "#...~~~.~.#\n"
                             "#.........#\n"
                             "####+##.###\n"
                             "#.........#\n"
                             "#.*.*.*.*.#\n"
                             "#.........#\n"
                             "#.*.*.###.#\n"
                             "#.*.*.###E#\n"
                             "#.....#####\n"
                             "###+###    \n";
/* clang-format on */

RsRoleFamily rs_theme_picture_family(const RsMarker *marker)
{
    return marker->behaves_as == RS_WALL   ? RS_ROLES_WALL
           : marker->behaves_as == RS_DOOR ? RS_ROLES_DOOR
                                           : RS_ROLES_EDGE;
}

RsPoint rs_theme_picture_size(RsRoleFamily family)
{
    return (RsPoint){(int)strlen(diagrams[family][0]), (int)g_strv_length((GStrv)diagrams[family])};
}

static char symbol_at(RsRoleFamily family, int x, int y)
{
    RsPoint size = rs_theme_picture_size(family);
    return rs_rect_contains((RsRect){0, 0, size.x, size.y}, x, y) ? diagrams[family][y][x] : ' ';
}

/* Patterns and the sample use these characters, whichever a library gives its markers. */
static int built_in_marker(char symbol)
{
    static const char symbols[] = "#.~+SE";
    const char *found = strchr(symbols, symbol);
    return found ? RS_WALL + (int)(found - symbols) : RS_OUTSIDE;
}

/* The mask of the neighbours whose behaviour is a bit of `behaviours`. */
static int mask_of(const RsRoom *room, RsPoint cell, guint behaviours)
{
    int mask = 0;
    for (int i = 0; i < 8; i++) {
        RsPoint near = rs_point_add(cell, rs_layout_neighbours[i]);
        mask |= (behaviours >> rs_room_behaviour(room, near.x, near.y) & 1) << i;
    }
    return mask;
}

/* The studio's rooms have no door that is more than one cell deep. */
static int door_situation(const RsRoom *room, RsPoint cell)
{
    g_autoptr(GArray) doors = rs_room_doors_in(room, (RsRect){cell.x, cell.y, 1, 1});
    const RsDoor *door = &g_array_index(doors, RsDoor, 0);
    int along = cell.x - door->bounds.x + cell.y - door->bounds.y;
    RsDoorPart part = along == 0                 ? RS_DOOR_FIRST
                      : along == door->width - 1 ? RS_DOOR_LAST
                                                 : RS_DOOR_MIDDLE;
    return rs_roles_door_situation(door->facing, door->width > 1 ? part : RS_DOOR_WHOLE,
                                   !door->leads_out, FALSE);
}

GStrv rs_theme_picture_roles_in(const RsRoom *room, RsPoint cell)
{
    guint8 behaviour = rs_room_behaviour(room, cell.x, cell.y);
    if (behaviour == RS_DOOR)
        return rs_roles_for(RS_ROLES_DOOR, door_situation(room, cell));
    if (behaviour == RS_WALL)
        return rs_roles_for(RS_ROLES_WALL, mask_of(room, cell, 1U << RS_FLOOR | 1U << RS_PIT));
    return rs_roles_for(RS_ROLES_EDGE, mask_of(room, cell, 1U << behaviour));
}

GStrv rs_theme_picture_roles(RsRoleFamily family, RsPoint cell)
{
    static const char shown[] = {
        [RS_ROLES_WALL] = '#', [RS_ROLES_EDGE] = '~', [RS_ROLES_DOOR] = '+'};
    if (symbol_at(family, cell.x, cell.y) != shown[family])
        return NULL;
    RsPoint size = rs_theme_picture_size(family);
    g_autoptr(RsRoom) room = rs_room_new(size.x, size.y, NULL);
    for (int i = 0; i < size.x * size.y; i++)
        room->cells[i] = built_in_marker(diagrams[family][i / size.x][i % size.x]);
    return rs_theme_picture_roles_in(room, cell);
}

static void draw_tile(const RsTheme *theme, const char *name, RsImage *target, int x, int y)
{
    const RsTile *tile = rs_theme_tile(theme, name);
    if (tile && tile->piece)
        rs_render_cell(theme, (RsCell)tile->piece, 0, target, x, y);
}

RsImage *rs_theme_picture_draw_tile(const RsTheme *theme, const char *tile)
{
    RsImage *image = rs_image_new(theme->tile_width, theme->tile_height);
    draw_tile(theme, tile, image, 0, 0);
    return image;
}

static void wash(RsImage *image, RsRect area, guint32 colour, int alpha)
{
    RsPixel tint = rs_pixel_from_colour(colour);
    tint.a = alpha;
    for (int y = area.y; y < area.y + area.height; y++)
        for (int x = area.x; x < area.x + area.width; x++)
            *rs_image_at(image, x, y) = rs_pixel_over(tint, *rs_image_at(image, x, y));
}

static void draw_role(const RsThemeDocument *document, const RsMarker *marker, GStrv roles,
                      RsImage *image, RsRect area)
{
    /* A pit's own colour is too near the ground's. */
    guint32 colour = marker->behaves_as == RS_PIT ? 0x8f8da0 : marker->colour;
    for (int i = 0; roles[i]; i++) {
        RsThemeSlot slot = {marker->name, .way = RS_WAY_ROLES, .role = roles[i]};
        g_autoptr(GArray) variants = rs_theme_slot_variants(document, slot);
        if (variants->len == 0)
            continue;
        draw_tile(document->theme, g_array_index(variants, RsTileWeight, 0).tile, image, area.x,
                  area.y);
        if (i > 0)
            wash(image, area, colour, WASH);
        return;
    }
    wash(image, area, colour, 255);
}

RsImage *rs_theme_picture_draw_roles(const RsThemeDocument *document, const RsMarker *marker)
{
    RsRoleFamily family = rs_theme_picture_family(marker);
    RsPoint size = rs_theme_picture_size(family);
    int width = document->theme->tile_width, height = document->theme->tile_height;
    RsImage *image = rs_image_new(size.x * width, size.y * height);
    for (int y = 0; y < size.y; y++) {
        for (int x = 0; x < size.x; x++) {
            RsRect area = {x * width, y * height, width, height};
            g_auto(GStrv) roles = rs_theme_picture_roles(family, (RsPoint){x, y});
            gboolean is_wall = !roles && symbol_at(family, x, y) == '#';
            wash(image, area, is_wall ? OTHER_WALL_COLOUR : GROUND_COLOUR, 255);
            if (roles)
                draw_role(document, marker, roles, image, area);
        }
    }
    return image;
}

static void draw_symbol(const char *symbol, const RsMarkers *markers, RsImage *image, RsRect area)
{
    gboolean negated = *symbol == '!';
    symbol += negated;
    int marker = strlen(symbol) == 1 ? built_in_marker(*symbol) : RS_OUTSIDE;
    if (marker != RS_OUTSIDE) {
        rs_marker_art_draw(markers, marker, image, area);
    } else if (!g_str_equal(symbol, "?")) {
        g_autofree char *label =
            rs_label_fit(g_str_equal(symbol, "_") ? "out" : symbol, area.width);
        rs_image_fill(image, area, rs_pixel_from_colour(*symbol == '_' ? 0x000000 : 0x3d6fb4));
        rs_label_draw(image, area.x + (area.width - rs_label_width(label)) / 2,
                      area.y + (area.height - RS_LABEL_CAPITAL_HEIGHT) / 2, label, 1,
                      rs_pixel_from_colour(0xffffff));
    }
    for (int i = 2; negated && i < area.width - 4; i++) {
        RsPixel red = rs_pixel_from_colour(0xc01c28);
        rs_image_fill(image, (RsRect){area.x + i, area.y + i, 3, 3}, red);
        rs_image_fill(image, (RsRect){area.x + area.width - i - 3, area.y + i, 3, 3}, red);
    }
}

RsImage *rs_theme_picture_draw_pattern(const RsRulePattern *pattern, const RsMarkers *markers,
                                       int size)
{
    RsImage *image = rs_image_new(RS_RULE_SIDE * size, RS_RULE_SIDE * size);
    rs_image_fill(image, rs_image_bounds(image), rs_pixel_from_colour(GROUND_COLOUR));
    for (int y = 0; y < RS_RULE_SIDE; y++)
        for (int x = 0; x < RS_RULE_SIDE; x++)
            draw_symbol(pattern->cells[y][x], markers, image,
                        (RsRect){x * size, y * size, size, size});
    return image;
}

RsRoom *rs_theme_picture_sample(const RsMarkers *markers)
{
    int width = (int)strcspn(sample, "\n"), next = RS_BUILT_IN_MARKERS;
    RsRoom *room = rs_room_new(width, (int)strlen(sample) / (width + 1), markers);
    for (int i = 0; i < room->width * room->height; i++) {
        char symbol = sample[i + i / width];
        if (symbol == '*')
            room->cells[i] = next < markers->count ? next++ : RS_FLOOR;
        else
            room->cells[i] = built_in_marker(symbol);
    }
    return room;
}
