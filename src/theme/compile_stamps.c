/* A theme's stamps. Each cell of a stamp gets a part of its art, so that once the stamps are
 * settled they are drawn cell by cell like everything else. */
#include "theme/compiler.h"

gboolean rs_compiler_read_stamps(RsCompiler *compiler)
{
    static const char *const keys[] = {RS_CONDITION_KEYS, "tile", "size", "solid", "corner", NULL};
    g_autoptr(GArray) stamps = rs_compiler_items(compiler, "stamps");
    for (guint i = 0; stamps && i < stamps->len; i++) {
        RsJson stamp = g_array_index(stamps, RsJson, i);
        if (!rs_json_check_object(stamp, keys, compiler->error) ||
            !rs_json_require(stamp, "tile", compiler->error) ||
            !rs_compiler_begin_rule(compiler, RS_STEP_STAMP, stamp))
            return FALSE;
        compiler->program->stamp_count++;
    }
    return stamps != NULL;
}

/* The cells that the choice's art covers, counted from the one it stands on. */
static RsRect art_extent(const RsProgram *program, const RsChoice *choice)
{
    RsRect extent = {0, 0, 1, 1};
    for (int i = 0; i < choice->count; i++) {
        const RsArt *art = rs_program_art(program, choice->variants[i].art);
        for (int j = 0; j < art->count; j++)
            extent = rs_rect_union(extent, (RsRect){art->pieces[j].dx, art->pieces[j].dy, 1, 1});
    }
    return extent;
}

/* Appends a part for each cell of `size`, and returns the first. */
static int cut_parts(RsProgram *program, int whole, RsPoint size)
{
    int first = (int)program->art->len;
    for (int cell = 0; cell < size.x * size.y; cell++) {
        const RsArt *art = rs_program_art(program, whole);
        RsArt part = {.tile = art->tile, .collider = -1, .pin_track = -1};
        part.pieces = rs_program_alloc(program, sizeof(RsArtPiece) * art->count);
        int x = cell % size.x, y = cell / size.x;
        for (int i = 0; i < art->count; i++) {
            RsPoint at = {art->pieces[i].dx, art->pieces[i].dy + size.y - 1};
            if (CLAMP(at.x, 0, size.x - 1) == x && CLAMP(at.y, 0, size.y - 1) == y)
                part.pieces[part.count++] =
                    (RsArtPiece){(gint8)(at.x - x), (gint8)(at.y - y), art->pieces[i].piece};
        }
        g_array_append_val(program->art, part);
    }
    return first;
}

static gboolean read_ground(RsCompiler *compiler, RsJson stamp, int *on)
{
    gboolean solid = FALSE;
    int blocking = rs_compiler_set_behaving(compiler, 1 << RS_WALL | 1 << RS_PIT, "blocking");
    if (!rs_json_read_bool(rs_json_get(stamp, "solid"), &solid, compiler->error))
        return FALSE;
    *on = rs_compiler_set_drawn_as(compiler, solid ? "wall" : "floor");
    if (!rs_compiler_read_set(compiler, rs_json_get(stamp, "on"), on))
        return FALSE;
    *on = solid ? rs_compiler_set_combine(compiler, RS_SET_BOTH, *on, blocking)
                : rs_compiler_set_combine(compiler, RS_SET_EXCEPT, *on, RS_SET_OUTSIDE);
    return TRUE;
}

/* Narrows the cells `area` of `grid` to `set`. */
static void require(RsCompiler *compiler, RsPatternGrid *grid, RsRect area, int set)
{
    RS_RECT_EACH (at, area)
        grid->sets[at.y][at.x] =
            rs_compiler_set_combine(compiler, RS_SET_BOTH, grid->sets[at.y][at.x], set);
}

/* One pattern says it all: the stamp's own, its cells on their set, and its art inside the room.
 * `cells` and `art` count from the stamp's top left cell. */
static gboolean build_pattern(RsCompiler *compiler, RsPendingStep *pending, RsRect cells,
                              RsRect art)
{
    RsJson stamp = pending->source.parts[0];
    RsPatternGrid own;
    int on = 0;
    if (!rs_compiler_read_pattern(compiler, stamp, &own) || !read_ground(compiler, stamp, &on))
        return FALSE;
    int corner[2] = {(own.width - cells.width) / 2, (own.height - cells.height) / 2};
    if (!rs_json_read_ints(rs_json_get(stamp, "corner"), 2, -RS_PATTERN_MAX_SIDE,
                           RS_PATTERN_MAX_SIDE, corner, compiler->error))
        return FALSE;
    RsRect written = {-corner[0], -corner[1], own.width, own.height};
    RsRect frame = rs_rect_union(rs_rect_union(cells, art), written);
    cells = rs_rect_shift(cells, -frame.x, -frame.y);
    RsPoint centre = rs_rect_nearest(cells, (RsPoint){frame.width / 2, frame.height / 2});
    if (MAX(MAX(centre.x, frame.width - 1 - centre.x), MAX(centre.y, frame.height - 1 - centre.y)) >
        RS_PATTERN_REACH)
        return rs_json_fail(
            stamp, compiler->error,
            "a stamp's art and pattern must lie within %d cells of one of the cells "
            "it stands on; make them smaller or its \"size\" larger",
            RS_PATTERN_REACH);

    RsPatternGrid grid = {frame.width, frame.height};
    written = rs_rect_shift(written, -frame.x, -frame.y);
    RS_RECT_EACH (at, written)
        grid.sets[at.y][at.x] = own.sets[at.y - written.y][at.x - written.x];
    require(compiler, &grid, rs_rect_shift(art, -frame.x, -frame.y),
            rs_compiler_set_combine(compiler, RS_SET_EXCEPT, RS_SET_ANY, RS_SET_OUTSIDE));
    require(compiler, &grid, cells, on);
    RsStep *step = pending->step;
    step->on = grid.sets[centre.y][centre.x];
    step->footprint = rs_rect_shift(cells, -centre.x, -centre.y);
    rs_compiler_add_pattern(compiler, step, &grid, centre, RS_TURN_NONE);
    return TRUE;
}

gboolean rs_compiler_finish_stamp(RsCompiler *compiler, RsPendingStep *pending)
{
    RsProgram *program = compiler->program;
    RsChoice *choice = (RsChoice *)pending->step->choices[0];
    RsRect art = art_extent(program, choice);
    RsPoint size = {MIN(art.x + art.width, RS_STAMP_MAX_SIDE), MIN(1 - art.y, RS_STAMP_MAX_SIDE)};
    if (!rs_compiler_read_pair(compiler, rs_merged_get(&pending->source, "size"), 1,
                               RS_STAMP_MAX_SIDE, &size))
        return FALSE;
    art.y += size.y - 1;
    for (int i = 0; i < choice->count; i++)
        choice->variants[i].art = cut_parts(program, choice->variants[i].art, size);
    program->stamp_reach = MAX(program->stamp_reach, MAX(size.x, size.y) - 1);
    return build_pattern(compiler, pending, (RsRect){0, 0, size.x, size.y}, art);
}
