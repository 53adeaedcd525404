#include "session/theme/sheet_use.h"

#include "base/array.h"
#include "session/theme/theme_json.h"
#include "theme/layout.h"

static RsPoint point_of(const cJSON *list)
{
    return list ? (RsPoint){list->child->valueint, list->child->next->valueint} : (RsPoint){0, 0};
}

static gboolean is_same(RsPoint a, RsPoint b)
{
    return a.x == b.x && a.y == b.y;
}

static RsPoint follow_move(const cJSON *moves, RsPoint cell)
{
    for (const cJSON *move = moves ? moves->child : NULL; move; move = move->next)
        if (is_same(point_of(move), cell))
            return (RsPoint){cJSON_GetArrayItem(move, 2)->valueint,
                             cJSON_GetArrayItem(move, 3)->valueint};
    return cell;
}

static void clear_block(RsUsedBlock *block)
{
    g_array_unref(block->cells);
}

static void add_block(GArray *blocks, const cJSON *entry, RsRect named, const gint16 *masks)
{
    RsUsedBlock block = {named, g_array_new(FALSE, FALSE, sizeof(RsUsedCell))};
    RS_RECT_EACH (at, named) {
        RsUsedCell cell = {{at.x - named.x, at.y - named.y},
                           follow_move(cJSON_GetObjectItem(entry, "moved"), at)};
        if (!masks || masks[cell.in_block.y * named.width + cell.in_block.x] >= 0)
            g_array_append_val(block.cells, cell);
    }
    g_array_append_val(blocks, block);
}

static RsPoint place_of(const cJSON *entry, int frame)
{
    const cJSON *frames = cJSON_GetObjectItem(entry, "frames");
    return point_of(frames ? cJSON_GetArrayItem(frames, frame) : cJSON_GetObjectItem(entry, "at"));
}

static int count_frames(const cJSON *entry)
{
    return MAX(cJSON_GetArraySize(cJSON_GetObjectItem(entry, "frames")), 1);
}

GArray *rs_sheet_use_read(const cJSON *entry, const cJSON *owner)
{
    GArray *blocks = RS_ARRAY_NEW(RsUsedBlock, clear_block);
    const char *name = rs_theme_json_text(owner, "layout");
    const RsLayout *layout = name ? rs_layout_find(name) : NULL;
    RsPoint size = layout ? (RsPoint){layout->columns, layout->rows}
                          : rs_theme_json_pair(entry, "size", (RsPoint){1, 1});
    for (int frame = 0; frame < count_frames(entry); frame++) {
        RsPoint at = place_of(entry, frame);
        add_block(blocks, entry, (RsRect){at.x, at.y, size.x, size.y},
                  layout ? layout->masks : NULL);
    }
    const cJSON *inner = cJSON_GetObjectItem(owner, "inner");
    RsPoint distance = rs_point_subtract(point_of(inner), place_of(owner, 0));
    for (int frame = 0; inner && frame < count_frames(entry); frame++) {
        RsPoint at = place_of(entry, frame);
        add_block(blocks, entry, (RsRect){at.x + distance.x, at.y + distance.y, 2, 2}, NULL);
    }
    return blocks;
}

static gboolean fits(const RsMatchedSheet *sheet, RsPoint corner, const RsUsedCell *cell)
{
    RsPoint at = {corner.x + cell->in_block.x, corner.y + cell->in_block.y};
    return rs_sheet_match_look(sheet, at) == rs_sheet_match_look(sheet, cell->source);
}

/* Of the places that its cells point to, the one where most of them look right. */
static RsPoint best_corner(const RsUsedBlock *block, const RsMatchedSheet *sheet)
{
    RsPoint best = {block->named.x, block->named.y};
    int most = 0;
    RS_ARRAY_EACH (const RsUsedCell, voter, block->cells) {
        RsPoint corner = rs_point_subtract(voter->source, voter->in_block);
        int count = 0;
        RS_ARRAY_EACH (const RsUsedCell, cell, block->cells)
            count += fits(sheet, corner, cell);
        if (count > most && MIN(corner.x, corner.y) >= 0) {
            most = count;
            best = corner;
        }
    }
    return best;
}

static void add_move(cJSON *moves, RsPoint from, RsPoint to)
{
    cJSON_AddItemToArray(moves, cJSON_CreateIntArray((int[]){from.x, from.y, to.x, to.y}, 4));
}

static cJSON *list_moves(const GArray *blocks, const RsPoint *corners, const RsMatchedSheet *sheet)
{
    cJSON *moves = cJSON_CreateArray();
    for (guint i = 0; i < blocks->len; i++) {
        const RsUsedBlock *block = &g_array_index(blocks, RsUsedBlock, i);
        RS_ARRAY_EACH (const RsUsedCell, cell, block->cells)
            if (!fits(sheet, corners[i], cell))
                add_move(
                    moves,
                    (RsPoint){corners[i].x + cell->in_block.x, corners[i].y + cell->in_block.y},
                    cell->source);
        /* Unused cells must lie on the sheet too. */
        RsRect cells = {corners[i].x, corners[i].y, block->named.width, block->named.height};
        RS_RECT_EACH (at, cells)
            if (rs_sheet_match_look(sheet, follow_move(moves, at)) < 0)
                add_move(moves, at, (RsPoint){0, 0});
    }
    return moves;
}

static void write_corners(cJSON *entry, const RsPoint *corners, guint count)
{
    int frame_count = count_frames(entry);
    cJSON *frames = cJSON_GetObjectItem(entry, "frames");
    for (int i = 0; frames && i < frame_count; i++)
        cJSON_ReplaceItemInArray(frames, i,
                                 cJSON_CreateIntArray((int[]){corners[i].x, corners[i].y}, 2));
    if (!frames)
        rs_theme_json_set_pair(entry, "at", corners[0]);
    if ((int)count > frame_count)
        rs_theme_json_set_pair(entry, "inner", corners[frame_count]);
}

void rs_sheet_use_write(cJSON *entry, const GArray *blocks, const RsMatchedSheet *sheet,
                        gboolean pinned)
{
    g_autofree RsPoint *corners = g_new0(RsPoint, blocks->len + 1);
    for (guint i = 0; i < blocks->len; i++)
        corners[i] = best_corner(&g_array_index(blocks, RsUsedBlock, i), sheet);
    cJSON *moves = list_moves(blocks, corners, sheet);
    /* Broken blocks could overlap at their new places, and one cell cannot move to two. */
    if (pinned || (moves->child && blocks->len > 1)) {
        for (guint i = 0; i < blocks->len; i++) {
            RsRect named = g_array_index(blocks, RsUsedBlock, i).named;
            corners[i] = (RsPoint){named.x, named.y};
        }
        cJSON_Delete(moves);
        moves = list_moves(blocks, corners, sheet);
    } else {
        write_corners(entry, corners, blocks->len);
    }
    if (!moves->child)
        g_clear_pointer(&moves, cJSON_Delete);
    rs_json_set(entry, "moved", moves);
}
