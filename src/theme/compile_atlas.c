/* Cuts tiles into cell-sized pieces, and packs those into the theme's atlas. */
#include "theme/compiler.h"

#define MOST_ATLAS_PIXELS (32 * 1024 * 1024)
#define FEWEST_COLUMNS 8

/* Appends what each frame shows in one cell, whose top left is `corner` in the pictures. Returns
 * whether anything shows, and clears `opaque` unless all of it is. */
static gboolean append_pixels(RsCompiler *compiler, const GPtrArray *pictures, RsPoint corner,
                              gboolean *opaque)
{
    const RsTheme *theme = compiler->theme;
    int area = theme->tile_width * theme->tile_height;
    gboolean shows = FALSE;
    for (guint frame = 0; frame < pictures->len; frame++) {
        guint start = compiler->pixels->len;
        g_byte_array_set_size(compiler->pixels, start + area * sizeof(RsPixel));
        RsImage piece = {theme->tile_width, theme->tile_height,
                         memset(compiler->pixels->data + start, 0, area * sizeof(RsPixel))};
        rs_image_copy(&piece, 0, 0, pictures->pdata[frame],
                      (RsRect){corner.x, corner.y, piece.width, piece.height});
        for (int i = 0; i < area; i++) {
            shows |= piece.pixels[i].a != 0;
            *opaque &= piece.pixels[i].a == 255;
            if (!piece.pixels[i].a)
                piece.pixels[i] = (RsPixel){0};
        }
    }
    return shows;
}

static void append_pieces(RsCompiler *compiler, const char *tile, RsPoint cell,
                          const RsFrames *frames, gboolean opaque)
{
    for (int frame = 0; frame < frames->count; frame++) {
        g_autoptr(GString) name = g_string_new(tile);
        if (cell.x || cell.y)
            g_string_append_printf(name, "@%d,%d", cell.x, cell.y);
        if (frame)
            g_string_append_printf(name, "#%d", frame + 1);
        RsPiece piece = {
            .name = (char *)rs_program_keep(compiler->program, name->str),
            .tile = (int)compiler->tiles->len,
            .opaque = opaque,
            .frame_count = frame ? 1 : frames->count,
            .frame_ms = frames->durations[frame],
        };
        g_array_append_val(compiler->pieces, piece);
    }
    compiler->theme->animated |= frames->count > 1;
}

/* The cells that a picture whose top left is at `corner` covers, and its own. */
static RsRect covered_cells(const RsTheme *theme, const RsImage *picture, RsPoint corner)
{
    int left = rs_divide_down(corner.x, theme->tile_width);
    int top = rs_divide_down(corner.y, theme->tile_height);
    int right = rs_divide_down(corner.x + picture->width - 1, theme->tile_width);
    int bottom = rs_divide_down(corner.y + picture->height - 1, theme->tile_height);
    return rs_rect_union((RsRect){left, top, right - left + 1, bottom - top + 1},
                         (RsRect){0, 0, 1, 1});
}

static gboolean cut_pieces(RsCompiler *compiler, const GPtrArray *pictures, const RsFrames *frames,
                           RsTile *tile, RsArt *art)
{
    const RsTheme *theme = compiler->theme;
    const RsImage *first = pictures->pdata[0];
    RsPoint corner = {frames->offset.x, theme->tile_height - first->height + frames->offset.y};
    RsRect cells = covered_cells(theme, first, corner);
    if (MIN(cells.x, cells.y) < -RS_ART_REACH ||
        MAX(cells.x + cells.width, cells.y + cells.height) > RS_ART_REACH + 1)
        return rs_json_fail(frames->place, compiler->error,
                            "this tile reaches further than the limit of %d cells from its own; "
                            "check its size and offset, and the theme's tile_size",
                            RS_ART_REACH);
    art->pieces =
        rs_program_alloc(compiler->program, sizeof(RsArtPiece) * cells.width * cells.height);
    RS_RECT_EACH (at, cells) {
        guint before = compiler->pixels->len;
        gboolean opaque = TRUE, own = at.x == 0 && at.y == 0;
        RsPoint from = {at.x * theme->tile_width - corner.x, at.y * theme->tile_height - corner.y};
        if (!append_pixels(compiler, pictures, from, &opaque) && !own) {
            g_byte_array_set_size(compiler->pixels, before);
            continue;
        }
        int piece = (int)compiler->pieces->len + 1;
        append_pieces(compiler, tile->name, at, frames, opaque);
        if (compiler->pieces->len > RS_THEME_MAX_PIECES ||
            compiler->pixels->len / sizeof(RsPixel) > MOST_ATLAS_PIXELS)
            return rs_json_fail(frames->place, compiler->error,
                                "the tiles together are over the limit of %d cells of art or "
                                "%d pixels",
                                RS_THEME_MAX_PIECES, MOST_ATLAS_PIXELS);
        art->pieces[art->count++] = (RsArtPiece){(gint8)at.x, (gint8)at.y, piece};
        tile->piece = own ? piece : tile->piece;
    }
    return TRUE;
}

int rs_compiler_add_tile(RsCompiler *compiler, const char *name, const GPtrArray *pictures,
                         const RsFrames *frames)
{
    RsProgram *program = compiler->program;
    RsTile tile = {.name = (char *)rs_program_keep(program, name)};
    RsArt art = {.tile = (int)compiler->tiles->len, .collider = -1, .layer = -1, .pin_track = -1};
    rs_compiler_place(compiler, frames->place, &tile.path, &tile.line, &tile.column);
    if (!cut_pieces(compiler, pictures, frames, &tile, &art))
        return -1;
    g_array_append_val(compiler->tiles, tile);
    g_array_append_val(program->art, art);
    g_hash_table_insert(program->tiles_by_name, tile.name, GINT_TO_POINTER(art.tile + 1));
    return art.tile + 1;
}

int rs_compiler_corner_art(RsCompiler *compiler, int art, RsJson place)
{
    if (rs_program_art(compiler->program, art)->count != 1 ||
        g_array_index(compiler->tiles, RsTile, art - 1).generated)
        return art;
    const RsTile *tile = &g_array_index(compiler->tiles, RsTile, art - 1);
    g_autofree char *name = g_strconcat(tile->name, ".corner", NULL);
    int made = GPOINTER_TO_INT(g_hash_table_lookup(compiler->program->tiles_by_name, name));
    if (made)
        return made;

    int width = compiler->theme->tile_width, height = compiler->theme->tile_height;
    const RsPiece *piece = &g_array_index(compiler->pieces, RsPiece, tile->piece - 1);
    RsFrames frames = {
        .count = piece->frame_count, .place = place, .offset = {-width / 2, -height / 2}};
    g_autoptr(GPtrArray) pictures = g_ptr_array_new_with_free_func((GDestroyNotify)rs_image_free);
    gsize size = sizeof(RsPixel) * width * height;
    for (int i = 0; i < frames.count; i++) {
        RsImage *picture = rs_image_new(width, height);
        memcpy(picture->pixels, compiler->pixels->data + (tile->piece - 1 + i) * size, size);
        g_ptr_array_add(pictures, picture);
        frames.durations[i] = piece[i].frame_ms;
    }
    if ((made = rs_compiler_add_tile(compiler, name, pictures, &frames)) > 0) {
        RsTile *copy = &g_array_index(compiler->tiles, RsTile, made - 1);
        copy->generated = copy->used = TRUE;
    }
    return made;
}

void rs_compiler_finish_atlas(RsCompiler *compiler)
{
    RsTheme *theme = compiler->theme;
    theme->tile_count = (int)compiler->tiles->len;
    theme->tiles = g_array_steal(compiler->tiles, NULL);
    theme->piece_count = (int)compiler->pieces->len;
    theme->pieces = g_array_steal(compiler->pieces, NULL);

    int columns = FEWEST_COLUMNS, width = theme->tile_width, height = theme->tile_height;
    while (columns * columns * 2 < theme->piece_count)
        columns *= 2;
    theme->atlas_columns = columns;
    int rows = MAX((theme->piece_count + columns - 1) / columns, 1);
    theme->atlas = rs_image_new(columns * width, rows * height);
    for (int i = 0; i < theme->piece_count; i++) {
        RsImage piece = {width, height, (RsPixel *)compiler->pixels->data + i * width * height};
        RsRect rect = {i % columns * width, i / columns * height, width, height};
        rs_image_copy(theme->atlas, rect.x, rect.y, &piece, rs_image_bounds(&piece));
        theme->pieces[i].rect = rect;
    }
}
