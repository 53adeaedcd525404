#include "session/theme/theme_picture.h"

#include "render/label.h"
#include "render/marker_art.h"
#include "render/render.h"
#include "resolve/role.h"
#include "theme/program.h"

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
/* clang-format on */

RsPoint rs_theme_picture_size(RsRoleFamily family)
{
    return (RsPoint){(int)strlen(diagrams[family][0]), (int)g_strv_length((GStrv)diagrams[family])};
}

static char symbol_at(RsRoleFamily family, int x, int y)
{
    RsPoint size = rs_theme_picture_size(family);
    return rs_rect_contains((RsRect){0, 0, size.x, size.y}, x, y) ? diagrams[family][y][x] : ' ';
}

/* The diagrams use these characters, whichever a library gives its markers. */
static int built_in_marker(char symbol)
{
    static const char symbols[] = "#.~+SE";
    const char *found = strchr(symbols, symbol);
    return found ? RS_WALL + (int)(found - symbols) : RS_OUTSIDE;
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
    return rs_roles_for(family, rs_role_in_room(room, cell).situation);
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

RsImage *rs_theme_picture_draw_art(const RsTheme *theme, const char *name, int reach,
                                   gint64 time_ms)
{
    int width = theme->tile_width, height = theme->tile_height, side = 2 * reach + 1;
    RsImage *image = rs_image_new(side * width, side * height);
    RS_RECT_EACH (at, ((RsRect){0, 0, side, side}))
        wash(image, (RsRect){at.x * width, at.y * height, width, height},
             (at.x + at.y) % 2 ? OTHER_WALL_COLOUR : 0x6b6977, 255);
    const RsTile *tile = rs_theme_tile(theme, name);
    const RsArt *art = rs_program_art(theme->program, tile ? (int)(tile - theme->tiles) + 1 : 0);
    for (int i = 0; i < art->count; i++) {
        RsArtPiece piece = art->pieces[i];
        if (ABS(piece.dx) <= reach && ABS(piece.dy) <= reach)
            rs_render_cell(theme, piece.piece, time_ms, image, (reach + piece.dx) * width,
                           (reach + piece.dy) * height);
    }
    return image;
}

static void draw_role(const RsThemeDocument *document, RsThemeSlot slot, guint32 colour,
                      GStrv roles, RsImage *image, RsRect area)
{
    for (int i = 0; roles[i]; i++) {
        slot.role = roles[i];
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

RsImage *rs_theme_picture_draw_roles(const RsThemeDocument *document, RsThemeSlot slot,
                                     RsRoleFamily family, const RsMarker *marker)
{
    /* A pit's own colour is too near the ground's. */
    guint32 colour = !marker || marker->behaves_as == RS_PIT ? 0x8f8da0 : marker->colour;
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
                draw_role(document, slot, colour, roles, image, area);
        }
    }
    return image;
}

/* `set` is NULL for one that has no single name. */
static void draw_set(const char *set, const char *symbol, const RsMarkers *markers, RsImage *image,
                     RsRect area)
{
    int marker = set ? rs_markers_by_name(markers, set + (*set == '=')) : -1;
    if (marker > RS_OUTSIDE) {
        rs_marker_art_draw(markers, marker, image, area);
        for (int bar = -3; *set == '=' && bar <= 1; bar += 4)
            rs_image_fill(image,
                          (RsRect){area.x + area.width / 4, area.y + area.height / 2 + bar,
                                   area.width / 2, 2},
                          rs_pixel_from_colour(0x000000));
    } else if (g_strcmp0(set, "any") != 0) {
        const char *word = set ? set : symbol;
        g_autofree char *start = g_utf8_substring(word, 0, MIN(g_utf8_strlen(word, -1), 3));
        g_autofree char *label = rs_label_fit(start, area.width);
        rs_image_fill(image, area,
                      rs_pixel_from_colour(marker == RS_OUTSIDE ? 0x000000 : 0x3d6fb4));
        if (area.width == area.height)
            rs_label_draw(image, area.x + (area.width - rs_label_width(label)) / 2,
                          area.y + (area.height - RS_LABEL_CAPITAL_HEIGHT) / 2, label, 1,
                          rs_pixel_from_colour(0xffffff));
    }
}

/* Each of several sets gets a band of the cell. */
static void draw_symbol(const RsThemeDocument *document, int rule, const char *symbol,
                        const RsMarkers *markers, RsImage *image, RsRect area)
{
    gboolean negated = *symbol == '!';
    symbol += negated;
    gboolean listed = *symbol == '[';
    int count = listed ? (int)g_utf8_strlen(symbol, -1) - 2 : 1;
    for (int i = 0; i < count; i++) {
        g_autofree char *one = g_utf8_substring(symbol, listed + i, listed + i + (*symbol != 0));
        int left = i * area.width / count, right = (i + 1) * area.width / count;
        draw_set(rs_theme_pattern_meaning(document, rule, one), one, markers, image,
                 (RsRect){area.x + left, area.y, MAX(right - left, 1), area.height});
    }
    for (int i = 2; negated && i < area.width - 4; i++) {
        RsPixel red = rs_pixel_from_colour(0xc01c28);
        rs_image_fill(image, (RsRect){area.x + i, area.y + i, 3, 3}, red);
        rs_image_fill(image, (RsRect){area.x + area.width - i - 3, area.y + i, 3, 3}, red);
    }
}

RsImage *rs_theme_picture_draw_pattern(const RsThemeDocument *document, int rule,
                                       const RsMarkers *markers, int size)
{
    RsRulePattern pattern;
    rs_theme_pattern_read(document, rule, &pattern);
    RsImage *image = rs_image_new(RS_RULE_SIDE * size, RS_RULE_SIDE * size);
    rs_image_fill(image, rs_image_bounds(image), rs_pixel_from_colour(GROUND_COLOUR));
    const cJSON *on = cJSON_GetObjectItem(rs_theme_rule_get(document, rule), "on");
    RS_RECT_EACH (at, ((RsRect){0, 0, RS_RULE_SIDE, RS_RULE_SIDE})) {
        RsRect area = {at.x * size, at.y * size, size, size};
        if (on && rs_rect_contains(pattern.own, at.x, at.y))
            draw_set(cJSON_GetStringValue(cJSON_GetArraySize(on) == 1 ? on->child : on), "on",
                     markers, image, area);
        draw_symbol(document, rule, pattern.cells[at.y][at.x], markers, image, area);
    }
    return image;
}
