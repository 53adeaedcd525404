#include "session/theme/theme_door.h"

#include "session/theme/theme_json.h"
#include "session/theme/theme_sheet.h"

static gboolean runs_down(const char *role)
{
    return strstr(role, "east") || strstr(role, "west") || strstr(role, "vertical");
}

gboolean rs_theme_door_is_whole(const char *role, RsRect cells)
{
    gboolean is_part = g_regex_match_simple("-(left|right|top|bottom|middle)$", role, 0, 0);
    return is_part && (runs_down(role) ? cells.height : cells.width) > 1;
}

/* Where art of `size` pixels lies so that its inner edge is the cell's. */
static RsPoint outward_offset(const char *role, RsPoint size, RsPoint cell)
{
    return (RsPoint){g_str_has_prefix(role, "west") ? cell.x - size.x : 0,
                     g_str_has_prefix(role, "south") ? size.y - cell.y : 0};
}

static void set_offset(cJSON *tile, RsPoint offset)
{
    if (offset.x || offset.y)
        rs_theme_json_set_pair(tile, "offset", offset);
}

void rs_theme_door_reach_out(RsThemeDocument *document, const char *role, const char *tile)
{
    if (rs_theme_document_entry(document, "tiles", tile) ||
        !(g_str_equal(role, "south") || g_str_equal(role, "west")))
        return;
    cJSON *entry = rs_theme_document_own_entry(document, "tiles", tile);
    RsSheetGrid grid = rs_theme_sheet_grid(document, rs_theme_sheet_of(document, entry));
    RsRect cells = rs_theme_sheet_cells_of(entry);
    RsPoint extra = {(cells.width - 1) * grid.tile_width, (cells.height - 1) * grid.tile_height};
    set_offset(entry, outward_offset(role, extra, (RsPoint){0, 0}));
}

typedef struct {
    RsThemeDocument *document;
    const char *sheet, *marker, *stem; /* "north" */
    RsSheetGrid grid;
    RsPoint cell;
    gboolean down;
    cJSON *roles;
} Cutting;

static cJSON *add_tile(const Cutting *cutting, const char *ending)
{
    g_autofree char *role = g_strjoin("-", cutting->stem, ending, NULL);
    g_autofree char *stem = g_strjoin("-", cutting->marker, role, NULL);
    g_autofree char *name = rs_theme_document_free_name(cutting->document, "tiles", stem);
    cJSON *tile = rs_theme_document_own_entry(cutting->document, "tiles", name);
    cJSON_AddStringToObject(tile, "sheet", cutting->sheet);
    g_hash_table_add(cutting->document->made_tiles, g_strdup(name));
    rs_json_set_text(cutting->roles, role, name);
    return tile;
}

/* `count` columns (or rows) of `cells`, from `first`. The door's first end reaches back along the
 * wall, and its other end onwards. */
static void add_part(const Cutting *cutting, const char *ending, RsRect cells, int first, int count)
{
    RsRect part = cutting->down ? (RsRect){cells.x, cells.y + first, cells.width, count}
                                : (RsRect){cells.x + first, cells.y, count, cells.height};
    RsPoint size = {part.width * cutting->grid.tile_width, part.height * cutting->grid.tile_height};
    RsPoint offset = outward_offset(cutting->stem, size, cutting->cell);
    if (cutting->down && first > 0)
        offset.y = size.y - cutting->cell.y;
    else if (!cutting->down && first == 0)
        offset.x = cutting->cell.x - size.x;
    cJSON *tile = add_tile(cutting, ending);
    rs_theme_json_set_pair(tile, "at", (RsPoint){part.x, part.y});
    if (part.width * part.height > 1)
        rs_theme_json_set_pair(tile, "size", (RsPoint){part.width, part.height});
    set_offset(tile, offset);
}

/* The pixels around the line between the two halves. Gaps between the sheet's tiles would show in
 * them: so only the door's own row is taken from such a sheet, and nothing if its gaps are blank.
 */
static void add_centre(const Cutting *cutting, const RsImage *picture, RsRect cells)
{
    RsSheetGrid grid = cutting->grid;
    if (grid.spacing && cutting->down)
        cells = (RsRect){cells.x + (g_str_has_prefix(cutting->stem, "west") ? cells.width - 1 : 0),
                         cells.y, 1, cells.height};
    else if (grid.spacing)
        cells = (RsRect){
            cells.x, cells.y + (g_str_has_prefix(cutting->stem, "south") ? 0 : cells.height - 1),
            cells.width, 1};
    RsRect area = rs_sheet_grid_area(grid, cells);
    if (grid.spacing &&
        rs_image_at(picture, area.x + area.width / 2, area.y + area.height / 2)->a == 0)
        return;
    RsRect centre = cutting->down ? (RsRect){area.x, area.y + (area.height - cutting->cell.y) / 2,
                                             area.width, cutting->cell.y}
                                  : (RsRect){area.x + (area.width - cutting->cell.x) / 2, area.y,
                                             cutting->cell.x, area.height};
    cJSON *tile = add_tile(cutting, "middle");
    rs_json_set(tile, "rect",
                cJSON_CreateIntArray((int[]){centre.x, centre.y, centre.width, centre.height}, 4));
    set_offset(
        tile, outward_offset(cutting->stem, (RsPoint){centre.width, centre.height}, cutting->cell));
}

void rs_theme_door_set_whole(RsThemeDocument *document, RsThemeSlot slot, const char *sheet,
                             const RsImage *picture, RsRect cells)
{
    cJSON *entry = rs_theme_slot_own(document, slot);
    if (!cJSON_HasObjectItem(entry, "roles")) {
        cJSON *tile = cJSON_DetachItemFromObject(entry, "tile");
        rs_theme_json_drop_drawing(entry);
        rs_json_set(rs_theme_json_object(entry, "roles"), "default", tile);
    }
    g_autofree char *stem = g_strndup(slot.role, strrchr(slot.role, '-') - slot.role);
    Cutting cutting = {document,
                       sheet,
                       slot.marker,
                       stem,
                       rs_theme_sheet_grid(document, sheet),
                       rs_theme_sheet_cell_size(document),
                       runs_down(stem),
                       cJSON_GetObjectItem(entry, "roles")};
    int length = cutting.down ? cells.height : cells.width, half = length / 2;
    g_autofree char *middle = g_strconcat(stem, "-middle", NULL);
    rs_json_set(cutting.roles, middle, NULL);
    add_part(&cutting, cutting.down ? "top" : "left", cells, 0, half);
    add_part(&cutting, cutting.down ? "bottom" : "right", cells, length - half, half);
    if (length % 2)
        add_part(&cutting, "middle", cells, half, 1);
    else
        add_centre(&cutting, picture, cells);
    const char *narrow = rs_theme_json_text(cutting.roles, middle);
    if (!cJSON_HasObjectItem(cutting.roles, "default"))
        rs_json_set_text(cutting.roles, "default",
                         narrow ? narrow : rs_theme_json_text(cutting.roles, slot.role));
    rs_theme_document_commit(document);
}
