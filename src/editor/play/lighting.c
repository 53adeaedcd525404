#include "editor/play/lighting.h"

#define FULL 255
#define EDGE_OF_SIGHT 190
#define REMEMBERED 105
#define BACKDROP 135 /* behind the cards */
#define CHANGE_A_SECOND 1100

static const RsPixel darkness = {13, 11, 20, 255};

static int wanted(const RsStage *stage, RsPoint cell)
{
    const RsGame *game = stage->playtest->game;
    if (game->options.mode == RS_MODE_CARDS) {
        RsRect room = rs_chambers_get(game->cards.chambers, game->cards.chamber)->bounds;
        return rs_rect_contains(room, cell.x, cell.y) ? BACKDROP : rs_stage_knows(stage, cell) * 60;
    }
    if (stage->reveal)
        return FULL;
    if (!rs_board_has(game->board, cell, RS_SQUARE_IN_SIGHT))
        return rs_stage_knows(stage, cell) ? REMEMBERED : 0;
    int dx = cell.x - game->player->cell.x, dy = cell.y - game->player->cell.y;
    int sight = game->player->kind->sight;
    return MAX(EDGE_OF_SIGHT,
               FULL - (FULL - EDGE_OF_SIGHT) * (dx * dx + dy * dy) / (sight * sight));
}

gboolean rs_lighting_ease(RsLighting *lighting, const RsStage *stage, RsRect cells, double seconds)
{
    int most = MAX(1, (int)(CHANGE_A_SECOND * seconds));
    gboolean changed = FALSE;
    cells = rs_rect_intersect(cells, lighting->bounds);
    RS_RECT_EACH (cell, cells) {
        guint8 *light = &lighting->cells[cell.y * lighting->bounds.width + cell.x];
        int gap = wanted(stage, cell) - *light;
        *light += CLAMP(gap, -most, most);
        changed |= gap != 0;
    }
    return changed;
}

static int light_at(const RsLighting *lighting, int x, int y)
{
    return rs_rect_contains(lighting->bounds, x, y)
               ? lighting->cells[y * lighting->bounds.width + x]
               : 0;
}

/* A pixel lies between the middles of `cell` and the next; `share` of 256 goes to the next. The
 * blend keeps to the quarter cell on each side of their border. */
typedef struct {
    int cell, share;
} Between;

static Between between(int pixel, int side)
{
    int from_middle = (2 * pixel + 1 + side) * 128 / side;
    return (Between){from_middle / 256 - 1, CLAMP((from_middle % 256 - 64) * 2, 0, 256)};
}

static int mix(int from, int to, int share)
{
    return from + (to - from) * share / 256;
}

/* What is only remembered also loses its colour, and turns cold. */
static void shade(RsPixel *pixel, int light)
{
    int faded = CLAMP((EDGE_OF_SIGHT - light) * 2, 0, 150);
    int grey = (pixel->r * 77 + pixel->g * 150 + pixel->b * 29) / 256;
    pixel->r = mix(darkness.r, mix(pixel->r, grey * 7 / 8, faded), light);
    pixel->g = mix(darkness.g, mix(pixel->g, grey, faded), light);
    pixel->b = mix(darkness.b, mix(pixel->b, MIN(255, grey * 5 / 4), faded), light);
}

void rs_lighting_apply(const RsLighting *lighting, RsImage *picture, RsRect cells)
{
    g_autofree Between *columns = g_new(Between, picture->width);
    for (int x = 0; x < picture->width; x++)
        columns[x] = between(x, picture->width / cells.width);
    g_autofree int *row_lights = g_new(int, cells.width + 2); /* from the cell before the first */
    for (int y = 0; y < picture->height; y++) {
        Between row = between(y, picture->height / cells.height);
        for (int i = 0; i < cells.width + 2; i++)
            row_lights[i] =
                mix(light_at(lighting, cells.x + i - 1, cells.y + row.cell),
                    light_at(lighting, cells.x + i - 1, cells.y + row.cell + 1), row.share);
        RsPixel *pixels = rs_image_at(picture, 0, y);
        for (int x = 0; x < picture->width; x++) {
            const int *pair = row_lights + columns[x].cell + 1;
            int light = mix(pair[0], pair[1], columns[x].share);
            if (!light)
                pixels[x] = darkness;
            else if (light < FULL)
                shade(pixels + x, light);
        }
    }
}
