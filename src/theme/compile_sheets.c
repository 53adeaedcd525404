/* A theme's sheets. */
#include "theme/compiler.h"

#include "base/error.h"
#include "base/sheet_grid.h"
#include "io/file.h"
#include "io/png_read.h"

#define MOST_SHEET_PIXELS (RS_PNG_MAX_PIXELS * 3 / 2)
#define WIDEST_GAP 1024
#define LARGEST_SHEET_TILE 4096

gboolean rs_compiler_load_sheet(RsCompiler *compiler, RsSheet *sheet, const char *owner,
                                const char *image, const guint32 *transparent, RsJson place)
{
    g_autofree char *path = rs_file_beside(owner, image);
    rs_compiler_note_file(compiler, path);
    g_autoptr(GError) failure = NULL;
    const RsImage *given = compiler->images ? g_hash_table_lookup(compiler->images, image) : NULL;
    if (!(sheet->image = given ? rs_image_duplicate(given) : rs_png_load(path, &failure)))
        return rs_json_fail(place, compiler->error, "sheet %s: %s", path, rs_error_cause(failure));
    int count = sheet->image->width * sheet->image->height;
    if ((compiler->sheet_pixels += count) > MOST_SHEET_PIXELS)
        return rs_json_fail(place, compiler->error,
                            "the sheets together are over the limit of %d pixels",
                            MOST_SHEET_PIXELS);
    if (transparent)
        rs_image_clear_colour(sheet->image, *transparent);
    return TRUE;
}

static gboolean read_sheet(RsCompiler *compiler, RsJson source, RsSheet *sheet)
{
    static const char *const keys[] = {"image",     "margin",      "spacing",
                                       "tile_size", "transparent", NULL};
    GError **error = compiler->error;
    RsJson image = rs_json_get(source, "image"), transparent = rs_json_get(source, "transparent");
    const char *file = NULL;
    guint32 key = 0;
    sheet->tile = (RsPoint){compiler->theme->tile_width, compiler->theme->tile_height};
    if (!rs_json_check_object(source, keys, error) || !rs_json_require(source, "image", error) ||
        !rs_json_read_string(image, &file, error) ||
        !rs_compiler_read_pair(compiler, rs_json_get(source, "margin"), 0, WIDEST_GAP,
                               &sheet->margin) ||
        !rs_json_read_int(rs_json_get(source, "spacing"), 0, WIDEST_GAP, &sheet->spacing, error) ||
        !rs_compiler_read_pair(compiler, rs_json_get(source, "tile_size"), 1, LARGEST_SHEET_TILE,
                               &sheet->tile) ||
        !rs_json_read_colour(transparent, &key, error))
        return FALSE;
    return rs_compiler_load_sheet(compiler, sheet, rs_json_path(source.file), file,
                                  transparent.node ? &key : NULL, image);
}

gboolean rs_compiler_read_sheets(RsCompiler *compiler)
{
    g_autoptr(GArray) members = rs_compiler_members(compiler, "sheets");
    for (guint i = 0; members && i < members->len; i++) {
        const RsMerged *member = &g_array_index(members, RsMerged, i);
        g_array_append_vals(compiler->sheets, &(RsSheet){member->name}, 1);
        if (!read_sheet(compiler, member->parts[0], &g_array_index(compiler->sheets, RsSheet, i)))
            return FALSE;
    }
    return members != NULL;
}

/* The only sheet that the file of `place` can have meant, though a theme that extends it adds more.
 */
static const char *only_sheet(const RsCompiler *compiler, RsJson place)
{
    const char *only = NULL;
    gboolean reached = FALSE;
    for (int i = 0; i < compiler->root.count; i++) {
        reached |= compiler->root.parts[i].file == place.file;
        RS_JSON_EACH (sheet, rs_json_get(compiler->root.parts[i], "sheets")) {
            if (reached && only && !g_str_equal(only, sheet.node->string))
                return NULL;
            only = reached ? sheet.node->string : NULL;
        }
    }
    if (!only && compiler->sheets->len == 1)
        return g_array_index(compiler->sheets, RsSheet, 0).name;
    return only;
}

const RsSheet *rs_compiler_sheet(RsCompiler *compiler, RsJson name, RsJson place)
{
    const char *wanted = name.node ? NULL : only_sheet(compiler, place);
    if (!rs_json_read_string(name, &wanted, compiler->error))
        return NULL;
    if (!wanted) {
        rs_json_fail(place, compiler->error,
                     "\"sheet\" is missing; name one of those in \"sheets\"");
        return NULL;
    }
    g_autofree const char **names = g_new0(const char *, compiler->sheets->len + 1);
    for (guint i = 0; i < compiler->sheets->len; i++) {
        const RsSheet *sheet = &g_array_index(compiler->sheets, RsSheet, i);
        if (g_str_equal(sheet->name, wanted))
            return sheet;
        names[i] = sheet->name;
    }
    rs_json_fail_unknown(name, "sheet", wanted, names, compiler->error);
    return NULL;
}

static RsSheetGrid grid_of(const RsSheet *sheet)
{
    return (RsSheetGrid){sheet->tile.x, sheet->tile.y, sheet->margin.x, sheet->spacing,
                         sheet->margin.y - sheet->margin.x};
}

/* Where the art of that column and row lies. */
static RsPoint follow_move(const RsSheet *sheet, RsPoint cell)
{
    RS_JSON_EACH (move, sheet->moved) {
        const cJSON *from = move.node->child, *to = from->next->next;
        if (from->valueint == cell.x && from->next->valueint == cell.y)
            return (RsPoint){to->valueint, to->next->valueint};
    }
    return cell;
}

RsPoint rs_sheet_size(const RsSheet *sheet)
{
    return rs_sheet_grid_count(grid_of(sheet), sheet->image);
}

gboolean rs_compiler_check_on_sheet(RsCompiler *compiler, const RsSheet *sheet, RsRect cells,
                                    RsJson place)
{
    RsPoint size = rs_sheet_size(sheet);
    if (sheet->moved.node) {
        RsRect named = cells;
        cells = (RsRect){0, 0, 1, 1};
        RS_RECT_EACH (cell, named) {
            RsPoint at = follow_move(sheet, cell);
            cells = rs_rect_union(cells, (RsRect){at.x, at.y, 1, 1});
        }
    }
    gboolean too_wide = cells.x + cells.width > size.x;
    if (!too_wide && cells.y + cells.height <= size.y)
        return TRUE;
    return rs_json_fail(place, compiler->error,
                        "%s %d is off the sheet \"%s\", which has %d columns and %d rows, counted "
                        "from 0; check the position, tile size, margin and spacing",
                        too_wide ? "column" : "row",
                        (too_wide ? cells.x + cells.width : cells.y + cells.height) - 1,
                        sheet->name, size.x, size.y);
}

RsRect rs_sheet_cell(const RsSheet *sheet, int column, int row)
{
    RsPoint at = follow_move(sheet, (RsPoint){column, row});
    return rs_sheet_grid_area(grid_of(sheet), (RsRect){at.x, at.y, 1, 1});
}

RsImage *rs_sheet_cut(const RsSheet *sheet, RsRect cells)
{
    RsImage *picture = rs_image_new(cells.width * sheet->tile.x, cells.height * sheet->tile.y);
    RS_RECT_EACH (at, cells)
        rs_image_copy(picture, (at.x - cells.x) * sheet->tile.x, (at.y - cells.y) * sheet->tile.y,
                      sheet->image, rs_sheet_cell(sheet, at.x, at.y));
    return picture;
}
