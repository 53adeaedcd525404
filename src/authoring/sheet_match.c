#include "authoring/sheet_match.h"

#include "authoring/sheet_guess.h"

/* A repainted tile is known again when at least one pixel in so many is as it was. */
#define KEPT_SHARE 2

/* So that all transparent pixels compare equal. */
static void clear_unseen(RsImage *image)
{
    for (gsize i = 0; i < (gsize)image->width * image->height; i++)
        if (image->pixels[i].a == 0)
            image->pixels[i] = (RsPixel){0};
}

static RsRect area_of(const RsMatchedSheet *sheet, RsPoint cell)
{
    return rs_sheet_grid_area(sheet->grid, (RsRect){cell.x, cell.y, 1, 1});
}

static RsRect cells_of(const RsMatchedSheet *sheet)
{
    return (RsRect){0, 0, sheet->count.x, sheet->count.y};
}

/* `known` maps pixels to looks, which count from 1. */
static int look_up(GHashTable *known, const RsImage *tile)
{
    g_autoptr(GBytes) pixels =
        g_bytes_new(tile->pixels, sizeof(RsPixel) * tile->width * tile->height);
    if (!g_hash_table_contains(known, pixels))
        g_hash_table_insert(known, g_bytes_ref(pixels),
                            GUINT_TO_POINTER(g_hash_table_size(known) + 1));
    return GPOINTER_TO_INT(g_hash_table_lookup(known, pixels));
}

static void cut(RsMatchedSheet *sheet, RsSheetGrid grid, GHashTable *known)
{
    sheet->grid = grid;
    sheet->count = rs_sheet_grid_count(grid, sheet->image);
    sheet->looks = g_renew(int, sheet->looks, (gsize)sheet->count.x * sheet->count.y + 1);
    g_autoptr(RsImage) tile = rs_image_new(grid.tile_width, grid.tile_height);
    RS_RECT_EACH (cell, cells_of(sheet)) {
        rs_image_copy(tile, 0, 0, sheet->image, area_of(sheet, cell));
        sheet->looks[cell.y * sheet->count.x + cell.x] = look_up(known, tile);
    }
}

/* The grid that suits the new sheet best. Looks up to `last_old` are the old sheet's. */
static RsSheetGrid choose_grid(RsSheetMatch *match, GHashTable *known, int last_old)
{
    RsMatchedSheet *after = &match->after;
    RsSheetGrid old = match->before.grid, guess = rs_sheet_grid_guess(after->image);
    gboolean resized = after->image->width != match->before.image->width ||
                       after->image->height != match->before.image->height;
    RsSheetGrid best = resized && guess.tile_width == old.tile_width ? guess : old;
    const RsSheetGrid grids[] = {
        best, old, guess, {0}, {.spacing = 1}, {.margin = 1, .spacing = 2}};
    int most = -1;
    for (gsize i = 0; i < G_N_ELEMENTS(grids); i++) {
        RsSheetGrid grid = {old.tile_width, old.tile_height, grids[i].margin, grids[i].spacing,
                            grids[i].extra_top};
        cut(after, grid, known);
        g_autofree guint8 *met = g_new0(guint8, last_old + 1);
        int found = 0;
        RS_RECT_EACH (cell, cells_of(after)) {
            int look = rs_sheet_match_look(after, cell);
            if (look <= last_old && look != match->blank && !met[look]) {
                met[look] = TRUE;
                found++;
            }
        }
        if (found > most) {
            most = found;
            best = grid;
        }
    }
    return best;
}

RsSheetMatch *rs_sheet_match_new(RsImage *before, RsSheetGrid grid, RsImage *after)
{
    RsSheetMatch *match = g_new(RsSheetMatch, 1);
    g_autoptr(GHashTable) known =
        g_hash_table_new_full(g_bytes_hash, g_bytes_equal, (GDestroyNotify)g_bytes_unref, NULL);
    g_autoptr(RsImage) empty = rs_image_new(grid.tile_width, grid.tile_height);
    *match = (RsSheetMatch){{before}, {after}, look_up(known, empty)};
    clear_unseen(before);
    clear_unseen(after);
    cut(&match->before, grid, known);
    cut(&match->after, choose_grid(match, known, (int)g_hash_table_size(known)), known);
    return match;
}

void rs_sheet_match_free(RsSheetMatch *match)
{
    if (!match)
        return;
    rs_image_free(match->before.image);
    rs_image_free(match->after.image);
    g_free(match->before.looks);
    g_free(match->after.looks);
    g_free(match);
}

int rs_sheet_match_look(const RsMatchedSheet *sheet, RsPoint cell)
{
    return rs_rect_contains(cells_of(sheet), cell.x, cell.y)
               ? sheet->looks[cell.y * sheet->count.x + cell.x]
               : -1;
}

gboolean rs_sheet_match_find(const RsSheetMatch *match, int look, RsPoint near, RsPoint *found)
{
    int least = G_MAXINT;
    RS_RECT_EACH (cell, cells_of(&match->after)) {
        int distance = ABS(cell.x - near.x) + ABS(cell.y - near.y);
        if (distance < least && rs_sheet_match_look(&match->after, cell) == look) {
            least = distance;
            *found = cell;
        }
    }
    return least < G_MAXINT;
}

/* Of the pixels that show in either cell, the share in 256ths that both have. */
static int likeness(const RsSheetMatch *match, RsPoint old_cell, RsPoint new_cell)
{
    RsRect from = area_of(&match->before, old_cell), to = area_of(&match->after, new_cell);
    gint64 same = 0, shown = 1;
    RS_RECT_EACH (at, from) {
        const RsPixel *a = rs_image_at(match->before.image, at.x, at.y);
        const RsPixel *b =
            rs_image_at(match->after.image, at.x - from.x + to.x, at.y - from.y + to.y);
        shown += a->a || b->a;
        same += a->a && memcmp(a, b, sizeof *a) == 0;
    }
    return (int)(256 * same / shown);
}

RsPoint rs_sheet_match_suggest(const RsSheetMatch *match, RsPoint cell, RsPoint otherwise)
{
    int last_old = match->blank;
    RS_RECT_EACH (old, cells_of(&match->before))
        last_old = MAX(last_old, rs_sheet_match_look(&match->before, old));
    RsPoint best = {CLAMP(otherwise.x, 0, match->after.count.x - 1),
                    CLAMP(otherwise.y, 0, match->after.count.y - 1)};
    int most = 256 / KEPT_SHARE;
    if (rs_sheet_match_look(&match->after, best) > last_old)
        most = MAX(most, likeness(match, cell, best));
    RS_RECT_EACH (other, cells_of(&match->after)) {
        int share =
            rs_sheet_match_look(&match->after, other) > last_old ? likeness(match, cell, other) : 0;
        if (share > most) {
            most = share;
            best = other;
        }
    }
    return best;
}

static gboolean lies_at(const RsSheetMatch *match, RsRect pixels, RsPoint at)
{
    const RsImage *image = match->after.image;
    if (at.x + pixels.width > image->width || at.y + pixels.height > image->height)
        return FALSE;
    for (int y = 0; y < pixels.height; y++)
        if (memcmp(rs_image_at(match->before.image, pixels.x, pixels.y + y),
                   rs_image_at(image, at.x, at.y + y), sizeof(RsPixel) * pixels.width) != 0)
            return FALSE;
    return TRUE;
}

gboolean rs_sheet_match_find_pixels(const RsSheetMatch *match, RsRect pixels, RsPoint *found)
{
    *found = (RsPoint){pixels.x, pixels.y};
    if (lies_at(match, pixels, *found))
        return TRUE;
    RS_RECT_EACH (at, rs_image_bounds(match->after.image)) {
        *found = at;
        if (lies_at(match, pixels, at))
            return TRUE;
    }
    return FALSE;
}
