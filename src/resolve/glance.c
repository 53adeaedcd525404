#include "resolve/glance.h"

#include "resolve/resolver.h"

#define BLOCK_SIDE 16
#define BLOCKS_ACROSS (RS_ROOM_MAX_SIDE / BLOCK_SIDE)
/* After a larger edit, starting again costs less than following it. */
#define LARGEST_EDIT (128 * 128)

struct RsGlance {
    const RsRoom *room;
    int stride;
    RsRoom *miniature; /* NULL with a stride of 1 */
    RsFinished *finished;
    guint8 is_done[BLOCKS_ACROSS][BLOCKS_ACROSS];
};

/* The squares of that side which `cells` touch. */
static RsRect squares_of(RsRect cells, int side)
{
    int x = cells.x / side, y = cells.y / side;
    if (rs_rect_is_empty(cells))
        return (RsRect){0};
    return (RsRect){x, y, (cells.x + cells.width - 1) / side + 1 - x,
                    (cells.y + cells.height - 1) / side + 1 - y};
}

RsGlance *rs_glance_new(const RsRoom *room, const RsTheme *theme, int stride)
{
    RsGlance *glance = g_new0(RsGlance, 1);
    glance->room = room;
    glance->stride = stride;
    if (stride > 1) {
        RsRect bounds = squares_of(rs_room_bounds(room), stride);
        RsRoom *small = glance->miniature = rs_room_new(bounds.width, bounds.height, room->markers);
        small->seed = room->seed;
        small->end_is_amulet = room->end_is_amulet;
        g_strfreev(small->tags);
        small->tags = g_strdupv(room->tags);
    }
    glance->finished = rs_finished_new_blank(stride > 1 ? glance->miniature : room, theme);
    return glance;
}

void rs_glance_free(RsGlance *glance)
{
    rs_finished_free(glance->finished);
    rs_room_free(glance->miniature);
    g_free(glance);
}

int rs_glance_stride(const RsGlance *glance)
{
    return glance->stride;
}

static RsRect shown_for(const RsGlance *glance, RsRect cells)
{
    return squares_of(rs_rect_intersect(cells, rs_room_bounds(glance->room)), glance->stride);
}

static RsRect work_out(RsGlance *glance, RsRect shown)
{
    RsRoom *small = glance->miniature;
    for (int y = shown.y; small && y < shown.y + shown.height; y++) {
        const guint8 *row = glance->room->cells + (gsize)y * glance->stride * glance->room->width;
        for (int x = shown.x; x < shown.x + shown.width; x++)
            small->cells[y * small->width + x] = row[(gsize)x * glance->stride];
    }
    return rs_finished_update(glance->finished, shown);
}

const RsFinished *rs_glance_at(RsGlance *glance, RsRect cells)
{
    RsRect bounds = rs_room_bounds(glance->finished->room), lacking = {0};
    /* Art reaches in from the cells around, whose doors must be known. */
    RsRect near = rs_rect_grow(shown_for(glance, cells), RS_ART_REACH + 1);
    RsRect blocks = squares_of(rs_rect_intersect(near, bounds), BLOCK_SIDE);
    RS_RECT_EACH (block, blocks) {
        if (!glance->is_done[block.y][block.x])
            lacking = rs_rect_union(lacking, (RsRect){block.x * BLOCK_SIDE, block.y * BLOCK_SIDE,
                                                      BLOCK_SIDE, BLOCK_SIDE});
        glance->is_done[block.y][block.x] = TRUE;
    }
    work_out(glance, rs_rect_intersect(lacking, bounds));
    return glance->finished;
}

RsRect rs_glance_update(RsGlance *glance, RsRect changed)
{
    RsRect shown = shown_for(glance, changed);
    if (shown.width * shown.height > LARGEST_EDIT) {
        memset(glance->is_done, 0, sizeof glance->is_done);
        return rs_room_bounds(glance->room);
    }
    RsRect redrawn = work_out(glance, shown);
    int stride = glance->stride;
    return (RsRect){redrawn.x * stride, redrawn.y * stride, redrawn.width * stride,
                    redrawn.height * stride};
}
